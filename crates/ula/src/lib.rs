//! The ZX81's ULA, its keyboard, and the TV that turns its sync and pixels into frames.
//!
//! The ULA makes no picture by itself. Software runs the display file as code, and the ULA
//! steals each fetched byte, looks up a row of its shape during the refresh, and shifts that
//! out. What the ULA does own is a line timer (HSYNC), a latch that also sends HSYNC to the
//! processor's NMI pin, a VSYNC latch, and a three-bit count of lines.
//!
//! Times are T-states since power-on. A T-state is two pixels.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod canvas;
mod frame;
mod keyboard;
mod model;
mod tv;
mod ula;
mod zx80;

pub use canvas::Canvas;
pub use frame::{Border, Frame, Picture};
pub use keyboard::Keys;
pub use model::{LINE_T_STATES, Model, T_STATES_PER_SECOND};
pub use tv::{LONGEST_FRAME_T_STATES, Tv};
pub use ula::{HSYNC_T_STATES, SteadyLine, Ula};
pub use zx80::Zx80Sync;
