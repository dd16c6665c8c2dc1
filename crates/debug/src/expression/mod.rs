//! Expressions, in BASIC and in an assembler's arithmetic. Nothing here changes the machine.

pub(crate) mod assignment;
pub(crate) mod basic;
pub(crate) mod evaluation;
mod scratch;
pub(crate) mod variable_part;
