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
mod card;
mod chunks;
mod connector;
mod device;
mod devices;
mod fields;
mod hi_res;
mod joystick;
mod sound;
mod stored;
mod watch;
mod zxpand;

pub use addon::{Addon, Fitted, Selection};
pub use board_rom::{BoardRom, BoardRomError, Circuit, KnownBoard};
pub use card::ZXPAND_CALLS;
pub use chunks::{ChunkError, Chunks};
pub use connector::Addons;
pub use device::{Access, AddonOutputs, PAPER_DOTS, Row};
pub use devices::printer::ROLL_ROWS;
pub use devices::{Colour, QS_CHARACTERS, Shapes};
pub use hi_res::{HiRes, RAM_COVER_END, Shown};
pub use joystick::Joystick;
pub use sound::{Mixer, SAMPLE_RATE, SoundChips};
pub use watch::{Condition, Need, News};
pub use zxpand::{
    CardFolder, CardNews, Change, Entry, Failure, Kind, MAX_CARD_BYTES, is_name_character,
    is_short_name,
};

/// Writes from here to $7FFF must reach [`Addons::write`], though there is RAM there.
pub const WATCHED_TOP_OF_RAM: u16 = ay::QS_DATA;
/// Where Chroma finds colours that go by a character's code.
pub const CHROMA_COLOURS: u16 = 0xC000;
