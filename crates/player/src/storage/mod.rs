//! What a player keeps between runs, and the file that it watches.

pub(crate) mod kept;
pub(crate) mod library;
pub(crate) mod settings_file;
pub(crate) mod shelf;
pub(crate) mod slots;
mod toml_file;
pub(crate) mod undo;
pub(crate) mod watch;
