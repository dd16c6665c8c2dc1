//! Running a machine: the emulator, the session that advances it, and what they can be asked.

pub(crate) mod call;
pub(crate) mod drive;
pub(crate) mod emulator;
pub(crate) mod goal;
mod inspect;
pub(crate) mod observer;
pub(crate) mod session;
mod tape_files;
