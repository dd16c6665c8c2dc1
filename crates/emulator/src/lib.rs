//! A Sinclair ZX81 or Timex Sinclair 1000 to drive from Rust.
//!
//! It needs no ROM, display or files, and equal inputs always give equal results.
//!
//! ```
//! use zeddy_emulator::{Emulator, Options, Stop};
//!
//! let listing = "10 INPUT N\n20 LET S=N*N\n30 PRINT \"SQUARE \";S";
//! let mut zx81 = Emulator::from_listing(listing, &Options::default())?;
//! assert_eq!(zx81.run()?, Stop::Input);
//! zx81.reply("12")?;
//! assert_eq!(zx81.screen()[0], "SQUARE 144");
//! assert_eq!(zx81.number("S"), Some(144.0));
//! assert_eq!(zx81.report().unwrap().to_string(), "0/30");
//! # Ok::<(), zeddy_emulator::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Start | [`Emulator::open`], [`Emulator::from_listing`], [`Emulator::power_on`], [`Emulator::load_state`], with [`Options`] |
//! | Act | [`reply`](Emulator::reply), [`type_text`](Emulator::type_text), [`hold_keys`](Emulator::hold_keys), [`hold_joystick`](Emulator::hold_joystick), [`poke`](Emulator::poke), [`call`](Emulator::call) |
//! | Run | [`run`](Emulator::run), [`run_frames`](Emulator::run_frames), [`run_until_text`](Emulator::run_until_text), [`run_until_line`](Emulator::run_until_line), [`run_until_address`](Emulator::run_until_address) |
//! | Look | [`screen`](Emulator::screen), [`report`](Emulator::report), [`number`](Emulator::number), [`numbers`](Emulator::numbers), [`string`](Emulator::string), [`memory`](Emulator::memory), [`t_states`](Emulator::t_states), [`pixels`](Emulator::pixels), [`addons`](Emulator::addons) |
//! | Keep | [`save_screenshot`](Emulator::save_screenshot), [`save_state`](Emulator::save_state) |
//! | Name addresses | [`Symbols`] |
//!
//! Every wait has a limit in emulated time, so a test can't hang. Each kind of machine is booted
//! once in a process, so an [`Emulator`] for each test costs little.
//!
//! What is documented here keeps working in later releases. Hidden items are zeddy's own.

#![warn(missing_docs)]

mod boards;
mod boot;
mod call;
mod card;
mod colour_files;
mod drive;
mod emulator;
mod error;
mod files;
mod fitting;
mod goal;
mod inspect;
mod memory_advice;
mod namesakes;
mod observer;
mod options;
#[allow(missing_docs, reason = "internal")]
mod output;
mod pattern;
#[allow(missing_docs, reason = "internal")]
mod program;
#[allow(missing_docs, reason = "internal")]
mod recorders;
mod rom_advice;
#[allow(missing_docs, reason = "internal")]
mod session;
mod state_file;
#[allow(missing_docs, reason = "internal")]
mod storage;
mod symbols;
mod tape_files;
#[allow(missing_docs, reason = "internal")]
mod text;
mod text_file;
mod timeline;

pub use call::{Registers, Returned};
pub use drive::Stop;
pub use emulator::Emulator;
pub use error::{Error, ErrorKind};
pub use options::Options;
pub use symbols::Symbols;
pub use zeddy_basic::Report;
pub use zeddy_machine::{Model, Ram};

/// For zeddy's other crates. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::boot::roms::{MOST_ROM_BYTES, read_firmware};
    pub use crate::call::Call;
    pub use crate::files::{encode_png, write_atomically};
    pub use crate::goal::{EventCheck, Goal, MemoryValue};
    pub use crate::namesakes::{file_stem_for, stream_new};
    pub use crate::observer::Observer;
    pub use crate::options::StartChoice;
    pub use crate::output::{Content, Output, Outputs};
    pub use crate::pattern::{Pattern, screen_codes};
    pub use crate::program::{LISTING_EXTENSIONS, Origin, Source, is_named_as_program};
    pub use crate::recorders::{
        Gif, GifFile, MemoryFile, PaperFile, Screenshot, SoundFile, StateFile, paper_picture,
    };
    pub use crate::session::{End, Limit, Session, StopRequest};
    pub use crate::storage::{Storage, read_start};
    pub use crate::symbols::{Symbols, parse_number};
    pub use crate::text::{keys_named, reply, strokes};
    pub use crate::text_file::{read_bytes, read_included, read_text};
    pub use crate::timeline::{Timeline, replay};
}
