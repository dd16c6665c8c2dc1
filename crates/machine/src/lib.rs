//! A whole ZX81 behind one facade, [`Machine`]: load, type, run until, look.
//!
//! It takes bytes and returns values. There are no files, threads or wall clocks here, so equal
//! inputs give equal states.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod bus;
mod event;
mod expansion;
mod fast;
mod firmware;
mod input;
mod machine;
pub mod saved;
mod state;
mod tape;
mod zx80;

pub use bus::plain::{Probe, Transfer};
pub use bus::ram::Ram;
pub use event::{Event, Input, RomNeed};
pub use firmware::activity::{Activity, Prompt};
pub use firmware::cartridge::Cartridge;
pub use firmware::profile::Profile;
pub use firmware::table::{FirmwareKind, Table};
pub use firmware::view::BasicMemory;
pub use firmware::{Firmware, RomSizeError};
pub use input::dwell::{Dwell, Seen};
pub use input::finder::KeyFinder;
pub use input::keymap::{Cursor, Keymap, keys_for, legend};
pub use input::motion::Direction;
pub use input::typist::{Reply, Stroke};
pub use machine::Machine;
pub use saved::checkpoint::Checkpoint;
pub use state::{Config, State};
pub use tape::progress::{Load, Start};
pub use zeddy_ula::{Border, Frame, Keys, Model, Picture, T_STATES_PER_SECOND};
