//! What the machine gives out: its picture, its sound and its printer's paper.

pub(crate) mod picture;
pub(crate) mod printout;
pub(crate) mod sound;
