//! The processor as a debugger sees it: instructions, registers, calls and an assembler's arithmetic.

pub(crate) mod arithmetic;
pub(crate) mod calls;
pub(crate) mod disassembler;
pub(crate) mod opcodes;
pub(crate) mod registers;
