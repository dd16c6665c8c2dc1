//! Hosts a [`zeddy_player::Player`] in a web page, as a WebAssembly module.
//!
//! The page's script, in `site/`, has the devices: keys, picture, sound, files and the clock. It
//! makes one instance of this module for each player, and sends it requests.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod entry;
mod files;
mod keys;
mod listing;
mod message;
mod opening;
mod page;
mod publishing;
mod tag;
mod view;
