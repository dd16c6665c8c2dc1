//! The processor as its instructions see it.

use crate::{Bus, Flow, HotRegisters, Pair, Register, Z80};

/// Runs instructions on a [`Z80`] whose hot registers have been taken out. The copies of those
/// that remain in it are neither read nor written.
pub struct Executor<'a> {
    pub hot: HotRegisters,
    pub(crate) cpu: &'a mut Z80,
}

impl Z80 {
    /// Runs one instruction, or one fetch of a HALT. The caller then offers any interrupt.
    pub fn step(&mut self, bus: &mut impl Bus) -> Flow {
        self.begin_instruction();
        self.execute(
            #[inline(always)]
            |executor| executor.step(bus),
        )
    }

    /// Lends the processor to an [`Executor`].
    #[inline(always)]
    pub fn execute<T>(&mut self, run: impl FnOnce(&mut Executor) -> T) -> T {
        let mut executor = Executor::new(self.hot(), self);
        let result = run(&mut executor);
        let hot = executor.hot;
        self.set_hot(hot);
        result
    }
}

impl<'a> Executor<'a> {
    #[inline(always)]
    pub fn new(hot: HotRegisters, cpu: &'a mut Z80) -> Self {
        Self { hot, cpu }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self, bus: &mut impl Bus) -> Flow {
        if self.cpu.halted {
            let refresh = self.next_refresh_address();
            bus.fetch_halted(self.hot.pc, refresh);
            return Flow::Attention;
        }
        let opcode = match self.cpu.pending_opcode.take() {
            Some(opcode) => opcode,
            None => self.fetch_opcode(bus),
        };
        self.execute(opcode, bus)
    }

    /// Runs the instruction at PC, which the caller knows to begin with `opcode`. The processor
    /// must not be halted or in a prefix, and must have been through [`Z80::begin_instruction`]
    /// since the last [`Flow::Attention`].
    #[inline(always)]
    pub fn run(&mut self, opcode: u8, bus: &mut impl Bus) -> Flow {
        self.fetch_opcode(bus);
        self.execute(opcode, bus)
    }

    /// [`Self::run`] for CB and `opcode`.
    #[inline(always)]
    pub fn run_bits(&mut self, opcode: u8, bus: &mut impl Bus) -> Flow {
        self.fetch_prefixed(bus);
        self.execute_bits(opcode, bus);
        Flow::Straight
    }

    /// [`Self::run`] for ED and `opcode`.
    #[inline(always)]
    pub fn run_extended(&mut self, opcode: u8, bus: &mut impl Bus) -> Flow {
        self.fetch_prefixed(bus);
        self.execute_extended(opcode, bus)
    }

    /// [`Self::run`] for DD or FD, and `opcode`.
    #[inline(always)]
    pub fn run_indexed(&mut self, opcode: u8, bus: &mut impl Bus) -> Flow {
        let previous_q = self.cpu.q;
        let prefix = self.fetch_prefixed(bus);
        self.execute_indexed(prefix, opcode, previous_q, bus)
    }

    /// Returns the prefix.
    #[inline(always)]
    fn fetch_prefixed(&mut self, bus: &mut impl Bus) -> u8 {
        self.cpu.q = 0;
        let prefix = self.fetch_opcode(bus);
        self.fetch_opcode(bus);
        prefix
    }

    #[inline(always)]
    pub(crate) fn r(&self) -> u8 {
        self.hot.refresh_count & 0x7F | self.cpu.refresh_bit_7 & 0x80
    }

    #[inline(always)]
    pub(crate) fn set_r(&mut self, value: u8) {
        self.hot.refresh_count = value;
        self.cpu.refresh_bit_7 = value & 0x80;
    }

    /// What the last fetch left on the address bus.
    #[inline(always)]
    pub(crate) fn last_refresh_address(&self) -> u16 {
        let count = self.hot.refresh_count.wrapping_sub(1);
        u16::from(self.cpu.i) << 8 | u16::from(count & 0x7F | self.cpu.refresh_bit_7 & 0x80)
    }

    #[inline(always)]
    pub(crate) fn next_refresh_address(&mut self) -> u16 {
        self.hot.refresh_count = self.hot.refresh_count.wrapping_add(1);
        self.last_refresh_address()
    }

    #[inline(always)]
    pub(crate) fn get(&self, register: Register) -> u8 {
        match register {
            Register::A => self.cpu.main[Register::A],
            Register::F => self.cpu.main[Register::F],
            Register::H => (self.hot.hl >> 8) as u8,
            Register::L => self.hot.hl as u8,
            _ => (self.hot.bc_de >> shift_in_bc_de(register)) as u8,
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, register: Register, value: u8) {
        let HotRegisters { hl, bc_de, .. } = &mut self.hot;
        match register {
            Register::A => self.cpu.main[Register::A] = value,
            Register::F => self.cpu.main[Register::F] = value,
            Register::H => *hl = *hl & 0x00FF | u16::from(value) << 8,
            Register::L => *hl = *hl & 0xFF00 | u16::from(value),
            _ => {
                let shift = shift_in_bc_de(register);
                *bc_de = *bc_de & !(0xFF << shift) | u32::from(value) << shift;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn pair(&self, pair: Pair) -> u16 {
        match pair {
            Pair::BC => (self.hot.bc_de >> 16) as u16,
            Pair::DE => self.hot.bc_de as u16,
            Pair::HL => self.hot.hl,
            _ => self.cpu.main.pair(Pair::AF),
        }
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, pair: Pair, value: u16) {
        let HotRegisters { hl, bc_de, .. } = &mut self.hot;
        match pair {
            Pair::BC => *bc_de = *bc_de & 0x0000_FFFF | u32::from(value) << 16,
            Pair::DE => *bc_de = *bc_de & 0xFFFF_0000 | u32::from(value),
            Pair::HL => *hl = value,
            _ => self.cpu.main.set_pair(Pair::AF, value),
        }
    }

    /// `EX AF,AF'`.
    #[inline(always)]
    pub(crate) fn exchange_af(&mut self) {
        for register in [Register::A, Register::F] {
            std::mem::swap(
                &mut self.cpu.main[register],
                &mut self.cpu.alternate[register],
            );
        }
    }

    /// `EXX`.
    #[inline(always)]
    pub(crate) fn exchange_pairs(&mut self) {
        let alternate = self.cpu.alternate.pairs();
        self.cpu.alternate.set_pairs(self.hot.bc_de, self.hot.hl);
        (self.hot.bc_de, self.hot.hl) = alternate;
    }

    #[inline(always)]
    pub(crate) fn a(&self) -> u8 {
        self.cpu.main[Register::A]
    }

    #[inline(always)]
    pub(crate) fn set_a(&mut self, value: u8) {
        self.cpu.main[Register::A] = value;
    }

    #[inline(always)]
    pub(crate) fn f(&self) -> u8 {
        self.cpu.main[Register::F]
    }

    /// Sets F as the ALU does. `POP AF` and `EX AF,AF'` bypass it, and so leave Q at 0.
    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self.cpu.main[Register::F] = flags;
        self.cpu.q = flags;
    }

    #[inline(always)]
    pub(crate) fn hl(&self) -> u16 {
        self.hot.hl
    }

    /// Adds to a pair, and returns what it held before.
    #[inline(always)]
    pub(crate) fn advance(&mut self, pair: Pair, amount: i16) -> u16 {
        let before = self.pair(pair);
        self.set_pair(pair, before.wrapping_add_signed(amount));
        before
    }
}

#[inline(always)]
fn shift_in_bc_de(register: Register) -> u8 {
    24 - 8 * register.0
}
