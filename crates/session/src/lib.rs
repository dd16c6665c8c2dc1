//! One run of a machine, whichever front end asks for it: loading, files, settings, notices and
//! recorders.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod board_roms;
mod boot;
mod card;
mod crash;
pub mod files;
mod fitting;
mod notices;
mod options;
mod output;
mod pattern;
mod program;
mod recorders;
mod rerun;
mod rom_advice;
mod run;
pub mod settings;
mod state_file;
mod symbols;
mod text;
mod timeline;

pub use boot::roms::{MAX_ROM_BYTES, read_firmware};
pub use notices::error::{Error, ErrorKind};
pub use notices::notice::{Notice, Phrase};
pub use notices::printable::{printable, printable_line};
pub use notices::remedy::{Remedy, Wording};
pub use options::Options;
pub use options::StartChoice;
pub use output::{Content, Output, Outputs};
pub use pattern::{Pattern, screen_codes};
pub use program::{LISTING_EXTENSIONS, Origin, Source, is_named_as_program};
pub use recorders::{
    GifFile, MemoryFile, PaperFile, Screenshot, SoundFile, StateFile, encode_png, paper_picture,
    paper_png,
};
pub use run::call::Call;
pub use run::call::{Registers, Returned};
pub use run::drive::Stop;
pub use run::emulator::{Emulator, seed_notice};
pub use run::goal::{EventCheck, Goal, MemoryValue};
pub use run::observer::Observer;
pub use run::session::{End, Limit, Session, StopRequest};
pub use state_file::path_in_old_state;
pub use symbols::Symbols;
pub use symbols::parse_number;
pub use text::{keys_named, reply, strokes};
pub use timeline::{Timeline, replay};
pub use zeddy_basic::Report;
pub use zeddy_machine::{Model, Ram};
