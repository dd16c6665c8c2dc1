//! From what a user names to a machine that has it: opening the file, choosing the machine and its
//! ROMs, and launching the program or going on from a saved state.

mod board_roms;
mod boot;
mod colour_files;
mod foreign_roms;
pub(crate) mod launch;
mod open;
mod reader;
mod resume;
pub(crate) mod roms;
pub(crate) mod source;
pub(crate) mod state_file;
