//! The processor's state.

use crate::{HotRegisters, Registers};

/// Whether an instruction needs anything from the caller before the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The next instruction may follow at once.
    Straight,
    /// It halted, left an opcode pending, or changed how interrupts are taken: go on with [`Z80::step`].
    Attention,
}

/// Everything that a Z80 remembers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Z80 {
    pub main: Registers,
    /// AF', BC', DE' and HL'.
    pub alternate: Registers,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    /// The internal address latch, which shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    pub i: u8,
    /// Bits 0-6 of R. Bit 7 is left to overflow so that a fetch needs only an increment.
    refresh_count: u8,
    pub(crate) refresh_bit_7: u8,
    /// F if the last instruction set flags, else 0. It shows in the flags of SCF and CCF.
    pub q: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    /// PC is then the address after the HALT.
    pub halted: bool,
    /// The last instruction was EI, which holds off /INT for one more.
    pub after_ei: bool,
    /// The last instruction was `LD A,I` or `LD A,R`, whose parity flag an interrupt clears.
    pub after_iff2_read: bool,
    /// An opcode that has been fetched after a DD or FD that means nothing to it. It runs in the
    /// next step, so that even an endless chain of prefixes takes steps that end.
    pub pending_opcode: Option<u8>,
}

impl Default for Z80 {
    /// The state after power-on.
    fn default() -> Self {
        Self {
            main: Registers::POWER_ON,
            alternate: Registers::POWER_ON,
            ix: 0xFFFF,
            iy: 0xFFFF,
            sp: 0xFFFF,
            pc: 0,
            memptr: 0,
            i: 0,
            refresh_count: 0,
            refresh_bit_7: 0,
            q: 0,
            iff1: false,
            iff2: false,
            interrupt_mode: 0,
            halted: false,
            after_ei: false,
            after_iff2_read: false,
            pending_opcode: None,
        }
    }
}

impl Z80 {
    #[inline(always)]
    pub fn hot(&self) -> HotRegisters {
        let (bc_de, hl) = self.main.pairs();
        HotRegisters {
            pc: self.pc,
            hl,
            bc_de,
            refresh_count: self.refresh_count,
        }
    }

    #[inline(always)]
    pub fn set_hot(&mut self, hot: HotRegisters) {
        (self.pc, self.refresh_count) = (hot.pc, hot.refresh_count);
        self.main.set_pairs(hot.bc_de, hot.hl);
    }

    /// Forgets what held only until the end of the last instruction.
    #[inline(always)]
    pub fn begin_instruction(&mut self) {
        self.after_ei = false;
        self.after_iff2_read = false;
    }

    /// Leaves the processor as `count` NOPs would, or as many fetches of a HALT. The caller
    /// accounts for their bus cycles.
    #[inline(always)]
    pub fn skip_fetches(&mut self, count: u64) {
        if !self.halted {
            self.pc = self.pc.wrapping_add(count as u16);
        }
        self.refresh_count = self.refresh_count.wrapping_add(count as u8);
        self.q = 0;
        self.begin_instruction();
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.refresh_count & 0x7F | self.refresh_bit_7
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.refresh_count = value;
        self.refresh_bit_7 = value & 0x80;
    }

    /// Drops the one bit that has no meaning, so that equal processors compare equal.
    pub fn normalize(&mut self) {
        self.set_r(self.r());
    }

    /// I and R as the refresh of the fetch `ahead` fetches after the next one will show them.
    #[inline(always)]
    pub fn refresh_address(&self, ahead: u8) -> u16 {
        let count = self.refresh_count.wrapping_add(ahead);
        u16::from_be_bytes([self.i, count & 0x7F | self.refresh_bit_7])
    }
}
