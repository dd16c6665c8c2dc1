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
//! | Act | [`reply`](Emulator::reply), [`queue_reply`](Emulator::queue_reply), [`type_text`](Emulator::type_text), [`hold_keys`](Emulator::hold_keys), [`hold_joystick`](Emulator::hold_joystick), [`poke`](Emulator::poke), [`set_number`](Emulator::set_number), [`set_string`](Emulator::set_string), [`call`](Emulator::call), [`call_with`](Emulator::call_with) |
//! | Run | [`run`](Emulator::run), [`run_frames`](Emulator::run_frames), [`run_until_text`](Emulator::run_until_text), [`run_until_line`](Emulator::run_until_line), [`run_until_address`](Emulator::run_until_address) |
//! | Look | [`screen`](Emulator::screen), [`report`](Emulator::report), [`number`](Emulator::number), [`numbers`](Emulator::numbers), [`string`](Emulator::string), [`memory`](Emulator::memory), [`registers`](Emulator::registers), [`t_states`](Emulator::t_states), [`pixels`](Emulator::pixels), [`addons`](Emulator::addons) |
//! | Keep | [`save_screenshot`](Emulator::save_screenshot), [`save_state`](Emulator::save_state) |
//! | Name addresses | [`Symbols`] |
//!
//! Every wait has a limit in emulated time, so a test can't hang. Each kind of machine is booted
//! once in a process, so an [`Emulator`] for each test costs little.
//!
//! What is documented here keeps working in later releases.

#![warn(missing_docs)]

mod call;
mod emulator;
mod error;
mod hardware;
mod options;
mod symbols;

pub use call::{AllRegisters, Call};
pub use emulator::Emulator;
pub use error::{Error, ErrorKind};
pub use hardware::{Model, Ram};
pub use options::Options;
pub use symbols::Symbols;
// These are plain values, and all that they have is documented.
#[doc(inline)]
pub use zeddy_session::{Registers, Report, Returned, Stop};
