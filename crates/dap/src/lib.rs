//! The Debug Adapter Protocol: an editor's requests become the debugger's commands, and its
//! pauses become events.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod adapter;
mod client;
mod listing;
mod paths;
mod remedies;

pub use adapter::Adapter;
pub use client::{Client, Request};
pub use listing::TapeListings;
pub use remedies::as_launch_key;
