//! From text as people save it to the rows of a program.
//!
//! The steps are a module each: `source`, `html`, `rows`, `wrapped`, `prose` and `flattened`.

pub(crate) mod flattened;
pub(crate) mod html;
pub(crate) mod margin;
pub(crate) mod passage;
pub(crate) mod place;
pub(crate) mod prose;
pub(crate) mod rows;
pub(crate) mod source;
pub(crate) mod wrapped;
