//! One run of a machine, whichever front end asks for it: loading, files, settings, notices and
//! recorders.
//!
//! This crate is internal to zeddy: its interface may change in any release.

pub mod files;
mod load;
mod notices;
mod recorders;
mod run;
pub mod settings;
mod symbols;

pub use load::launch::seed_notice;
pub use load::roms::{MAX_ROM_BYTES, read_firmware};
pub use load::source::{Origin, Source, is_named_as_program};
pub use load::state_file::path_in_old_state;
pub use notices::error::{Error, ErrorKind};
pub use notices::notice::{Notice, Phrase};
pub use notices::printable::{printable, printable_line};
pub use notices::remedy::{Remedy, Wording};
pub use recorders::output::{Content, Output, Outputs};
pub use recorders::{
    GifFile, MemoryFile, PaperFile, Screenshot, SoundFile, StateFile, encode_png, paper_picture,
    paper_png,
};
pub use run::call::{Call, Registers, Returned, registers_in};
pub use run::drive::Stop;
pub use run::emulator::Emulator;
pub use run::goal::{EventCheck, Goal, MemoryValue};
pub use run::history::replay;
pub use run::observer::Observer;
pub use run::pattern::{Pattern, screen_codes, string_expression};
pub use run::session::{End, Limit, Session, StopRequest};
pub use run::text::{keys_named, reply, strokes};
pub use run::timeline::Timeline;
pub use settings::number::parse_number;
pub use settings::options::{Options, StartChoice};
pub use symbols::listing::{LISTING_EXTENSIONS, Listing};
pub use symbols::search::{program_parts, symbols_beside, symbols_named_in, with_extensions};
pub use symbols::spelling::closest;
pub use symbols::table::Symbols;
pub use zeddy_basic::Report;
pub use zeddy_machine::{Model, Ram};
