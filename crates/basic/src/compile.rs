//! From the rows of a program to its image.
//!
//! `lines` makes the stored lines, with `numbering`, `escapes`, the crate's `syntax`, `include` and
//! `remark_code`. Then `assemble` puts them in an image, as the `directives` say.

pub(crate) mod assemble;
pub(crate) mod directives;
pub(crate) mod escapes;
pub(crate) mod include;
pub(crate) mod lines;
pub(crate) mod numbering;
pub(crate) mod remark_code;
pub(crate) mod source_map;
