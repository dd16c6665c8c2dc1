//! What can be plugged into the ZX81's edge connector.
//!
//! The machine sees all of it through [`Addons`]: it passes on port accesses and the writes that
//! plain RAM does not take, and asks what is fitted when it maps memory or makes pixels. Sound and
//! paper go to [`AddonOutputs`], which the machine's state never depends on.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod addon;
mod ay;
mod board_rom;
mod chroma;
mod connector;
mod hi_res;
mod joystick;
mod printer;
mod sound;
mod stored;
mod watch;
mod zxpand;

pub use addon::{Addon, Fitted, Selection};
pub use board_rom::{BoardRom, BoardRomError, Circuit, KnownBoard};
pub use chroma::Colour;
pub use connector::{Access, AddonOutputs, Addons, Shapes};
pub use hi_res::{HiRes, Shown};
pub use joystick::Joystick;
pub use printer::{PAPER_DOTS, Row};
pub use sound::{Mixer, SAMPLE_RATE};
pub use stored::StoredError;
pub use watch::{Condition, Need, News};
pub use zxpand::{
    CardFolder, CardNews, Change, Entry, Failure, Kind, MOST_CARD_BYTES, ZXPAND_CALLS,
    is_name_character, is_short_name,
};

/// Writes from here to $7FFF must reach [`Addons::write`], though there is RAM there.
pub const WATCHED_TOP_OF_RAM: u16 = ay::QS_DATA;
/// The RAM of the Quicksilva character board.
pub const QS_CHARACTERS: std::ops::Range<u16> = 0x8400..0x8800;
/// Where Chroma finds colours that go by a character's code.
pub const CHROMA_COLOURS: u16 = 0xC000;
