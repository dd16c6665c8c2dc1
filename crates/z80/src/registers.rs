//! The main register set, which opcodes index directly.

use std::ops::{Index, IndexMut};

/// An 8-bit register, numbered as in opcodes. Their 6 means `(HL)`, so F takes that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub(crate) u8);

impl Register {
    pub const B: Self = Self(0);
    pub const C: Self = Self(1);
    pub const D: Self = Self(2);
    pub const E: Self = Self(3);
    pub const H: Self = Self(4);
    pub const L: Self = Self(5);
    pub const F: Self = Self(6);
    pub const A: Self = Self(7);
    pub(crate) const MEMORY: Self = Self::F;

    /// The register named by bits 0-2 of an opcode.
    #[inline(always)]
    pub(crate) const fn source(opcode: u8) -> Self {
        Self(opcode & 7)
    }

    /// The register named by bits 3-5 of an opcode.
    #[inline(always)]
    pub(crate) const fn target(opcode: u8) -> Self {
        Self(opcode >> 3 & 7)
    }

    /// Where it is in [`Registers`].
    #[inline(always)]
    const fn place(self) -> usize {
        [3, 2, 1, 0, 5, 4, 6, 7][self.0 as usize]
    }
}

/// Two registers used as one word: the high half, then the low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(Register, Register);

impl Pair {
    pub const BC: Self = Self(Register::B, Register::C);
    pub const DE: Self = Self(Register::D, Register::E);
    pub const HL: Self = Self(Register::H, Register::L);
    pub const AF: Self = Self(Register::A, Register::F);
}

/// A, F, B, C, D, E, H and L. They are stored as E, D, C, B, L, H, F, A, so that the pairs can be
/// moved as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers([u8; 8]);

impl Registers {
    pub(crate) const POWER_ON: Self = Self([0xFF; 8]);

    /// BC above DE, and HL.
    #[inline(always)]
    pub(crate) fn pairs(&self) -> (u32, u16) {
        let [bc_de @ .., l, h, _, _] = self.0;
        (u32::from_le_bytes(bc_de), u16::from_le_bytes([l, h]))
    }

    #[inline(always)]
    pub(crate) fn set_pairs(&mut self, bc_de: u32, hl: u16) {
        self.0[..4].copy_from_slice(&bc_de.to_le_bytes());
        self.0[4..6].copy_from_slice(&hl.to_le_bytes());
    }

    #[inline(always)]
    pub fn pair(&self, Pair(high, low): Pair) -> u16 {
        u16::from_le_bytes([self[low], self[high]])
    }

    #[inline(always)]
    pub fn set_pair(&mut self, Pair(high, low): Pair, value: u16) {
        [self[low], self[high]] = value.to_le_bytes();
    }
}

impl Index<Register> for Registers {
    type Output = u8;

    #[inline(always)]
    fn index(&self, register: Register) -> &u8 {
        &self.0[register.place()]
    }
}

impl IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut u8 {
        &mut self.0[register.place()]
    }
}

/// The registers that a caller may keep in the host's own from one instruction to the next.
#[derive(Clone, Copy, Debug)]
pub struct HotRegisters {
    pub pc: u16,
    pub hl: u16,
    /// BC above DE.
    pub bc_de: u32,
    /// Bits 0-6 of R. Bit 7 means nothing.
    pub refresh_count: u8,
}
