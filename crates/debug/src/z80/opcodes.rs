//! The few things that following a program needs to know of an instruction, without its text.

use zeddy_basic::Memory;

/// The bytes in `CALL nn`, and in `JP nn`.
pub(crate) const CALL_LENGTH: u16 = 3;

/// A way out of straight code, other than a relative jump, which stays within a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branch {
    /// CALL or RST.
    Call,
    Return,
    Jump,
    /// `JP (HL)`, `JP (IX)` or `JP (IY)`.
    IndirectJump,
}

impl Branch {
    /// What the instruction at an address does, if its condition holds.
    #[inline]
    pub(crate) fn at(memory: &Memory, address: u16) -> Option<Self> {
        let second = || memory[usize::from(address.wrapping_add(1))];
        match memory[usize::from(address)] {
            ..0xC0 => None,
            0xCD => Some(Self::Call),
            0xC9 => Some(Self::Return),
            0xC3 => Some(Self::Jump),
            0xE9 => Some(Self::IndirectJump),
            0xDD | 0xFD if second() == 0xE9 => Some(Self::IndirectJump),
            0xED if second() & 0xC7 == 0x45 => Some(Self::Return),
            opcode => match opcode & 7 {
                0 => Some(Self::Return),
                2 => Some(Self::Jump),
                4 | 7 => Some(Self::Call),
                _ => None,
            },
        }
    }

    /// Whether it is a CALL, as opposed to an RST.
    pub(crate) fn is_long_call(memory: &Memory, address: u16) -> bool {
        Self::at(memory, address) == Some(Self::Call) && memory[usize::from(address)] & 7 != 7
    }
}

/// Whether it is LDIR or one of its like, which PC comes back to for each byte.
pub(crate) fn repeats(memory: &Memory, address: u16) -> bool {
    memory[usize::from(address)] == 0xED
        && memory[usize::from(address.wrapping_add(1))] & 0xF4 == 0xB0
}
