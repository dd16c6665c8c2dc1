//! Names and source lines, and the tools' files that they are read from.

pub(crate) mod c_variables;
pub(crate) mod debug_info;
pub(crate) mod source_map;
pub mod toolchain;
