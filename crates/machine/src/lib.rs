//! A whole ZX81 behind one facade, [`Machine`]: load, type, run until, look.
//!
//! It takes bytes and returns values. There are no files, threads or wall clocks here, so equal
//! inputs give equal states.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod activity;
mod board;
mod board_bus;
mod bus;
mod cartridge;
mod checkpoint;
mod deck;
mod dispatch;
mod event;
mod expansion;
mod fast;
mod fast_bus;
mod firmware;
mod font_cache;
mod hooks;
mod instruction;
mod keymap;
mod launch;
mod machine;
mod memory;
mod ports;
mod profile;
mod ram;
mod ringo;
mod row;
mod run;
pub mod saved;
mod scan_lines;
mod state;
mod typist;
mod video;
mod view;
mod zones;
mod zx80;

pub use activity::{Activity, Prompt};
pub use bus::{Probe, Transfer};
pub use cartridge::Cartridge;
pub use checkpoint::Checkpoint;
pub use event::{Event, Input, RomNeed};
pub use firmware::{Firmware, FirmwareKind, RomSizeError, Table};
pub use keymap::{Cursor, Keymap, keys_for, legend};
pub use launch::{Load, Start};
pub use machine::{Config, Machine};
pub use profile::Profile;
pub use ram::Ram;
pub use state::State;
pub use typist::{Reply, Stroke};
pub use view::BasicMemory;
pub use zeddy_addons as addons;
pub use zeddy_ula::{Border, Frame, Keys, Model, Picture, T_STATES_PER_SECOND};
pub use zeddy_z80 as z80;
