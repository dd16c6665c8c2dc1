//! What the window and the terminal both give a player: files, real time and a speaker.
//!
//! This crate is internal to zeddy: its interface may change in any release.

#[cfg(not(feature = "sound"))]
mod no_speaker;
mod real_time;
#[cfg(feature = "sound")]
mod sound;
mod store;

pub use real_time::RealTime;
pub use store::Store;
