//! One file system. Everything between the core and the hosts reaches files through [`Files`], so
//! the same code serves the disk, a web page and a test, and what has been read is known.

mod disk;
mod handle;
mod included;
mod memory;
pub(crate) mod numbered;
mod system;
mod whole;
mod zip;

pub use handle::Files;
pub use included::read_included;
pub use memory::MemoryFiles;
pub use numbered::{file_stem_for, write_numbered};
pub use system::{Contents, Entry, FileKind, FileSystem, IfExists, Metadata, Scratch, from_top};
pub(crate) use whole::cannot_write;
pub use zeddy_tape::Seekable;
pub(crate) use zip::ZipFiles;
