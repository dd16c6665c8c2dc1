//! Running a machine: the emulator, the session that advances it, and what they can be asked.

pub(crate) mod call;
pub(crate) mod card;
pub(crate) mod drive;
pub(crate) mod emulator;
mod fitting;
pub(crate) mod goal;
pub(crate) mod history;
mod inspect;
pub(crate) mod observer;
pub(crate) mod pattern;
pub(crate) mod rerun;
pub(crate) mod session;
mod tape_files;
pub(crate) mod text;
pub(crate) mod timeline;
mod trial;
