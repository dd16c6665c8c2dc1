//! The ED group.

use crate::flags::*;
use crate::{Bus, Executor, Flow, Pair, Register};

impl Executor<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[cfg_attr(debug_assertions, inline)]
    pub(crate) fn execute_extended(&mut self, opcode: u8, bus: &mut impl Bus) -> Flow {
        match opcode {
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => {
                self.input_register(bus, Register::target(opcode))
            }
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => {
                self.output_register(bus, Register::target(opcode))
            }
            0x42 | 0x52 | 0x62 | 0x72 => self.hl_with_carry(bus, self.word(opcode), true),
            0x4A | 0x5A | 0x6A | 0x7A => self.hl_with_carry(bus, self.word(opcode), false),
            0x43 | 0x53 | 0x63 | 0x73 => self.store_word(bus, self.word(opcode)),
            0x4B | 0x5B | 0x6B | 0x7B => {
                let value = self.load_word(bus);
                self.set_word(opcode, value);
            }
            // NEG
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => {
                let value = self.a();
                self.set_a(0);
                self.subtract(value, 0);
            }
            // RETN and RETI
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                self.cpu.iff1 = self.cpu.iff2;
                self.ret(bus);
                return Flow::Attention;
            }
            0x46 | 0x4E | 0x66 | 0x6E => self.cpu.interrupt_mode = 0,
            0x56 | 0x76 => self.cpu.interrupt_mode = 1,
            0x5E | 0x7E => self.cpu.interrupt_mode = 2,
            0x47 => {
                self.stretch_fetch(bus, 1);
                self.cpu.i = self.a();
            }
            0x4F => {
                self.stretch_fetch(bus, 1);
                self.set_r(self.a());
            }
            0x57 | 0x5F => {
                self.load_a_with_iff2(bus, if opcode == 0x57 { self.cpu.i } else { self.r() });
                return Flow::Attention;
            }
            0x67 => self.rotate_digits(bus, |a, byte| (byte & 0x0F, a << 4 | byte >> 4)), // RRD
            0x6F => self.rotate_digits(bus, |a, byte| (byte >> 4, byte << 4 | a & 0x0F)), // RLD
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_load(bus, opcode),
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(bus, opcode),
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(bus, opcode),
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(bus, opcode),
            _ => {}
        }
        Flow::Straight
    }

    /// BC, DE, HL or SP, by bits 4-5 of an opcode.
    #[inline(always)]
    pub(crate) fn word(&self, opcode: u8) -> u16 {
        match opcode >> 4 & 3 {
            0 => self.pair(Pair::BC),
            1 => self.pair(Pair::DE),
            2 => self.hl(),
            _ => self.cpu.sp,
        }
    }

    #[inline(always)]
    pub(crate) fn set_word(&mut self, opcode: u8, value: u16) {
        match opcode >> 4 & 3 {
            0 => self.set_pair(Pair::BC, value),
            1 => self.set_pair(Pair::DE, value),
            2 => self.set_pair(Pair::HL, value),
            _ => self.cpu.sp = value,
        }
    }

    /// `IN r,(C)`. In the place of `(HL)` it only sets the flags.
    #[inline(always)]
    fn input_register(&mut self, bus: &mut impl Bus, register: Register) {
        let port = self.pair(Pair::BC);
        let value = bus.input(port);
        let flags = sign_zero_parity(value) | self.carry();
        self.set(register, value);
        self.set_flags(flags);
        self.cpu.memptr = port.wrapping_add(1);
    }

    /// `OUT (C),r`. In the place of `(HL)` the NMOS chip sends 0.
    #[inline(always)]
    fn output_register(&mut self, bus: &mut impl Bus, register: Register) {
        let port = self.pair(Pair::BC);
        bus.output(port, when(register != Register::MEMORY, self.get(register)));
        self.cpu.memptr = port.wrapping_add(1);
    }

    /// `LD A,I` and `LD A,R`.
    #[inline(always)]
    fn load_a_with_iff2(&mut self, bus: &mut impl Bus, value: u8) {
        self.stretch_fetch(bus, 1);
        self.set_a(value);
        self.set_flags(sign_zero(value) | when(self.cpu.iff2, PARITY) | self.carry());
        self.cpu.after_iff2_read = true;
    }

    /// `rotate` takes A and `(HL)`, and gives the new low digit of A and the new `(HL)`.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, rotate: impl FnOnce(u8, u8) -> (u8, u8)) {
        let address = self.hl();
        let (digit, byte) = rotate(self.a(), bus.read(address));
        bus.idle(address, 4);
        bus.write(address, byte);
        self.set_a(self.a() & 0xF0 | digit);
        self.set_flags(sign_zero_parity(self.a()) | self.carry());
        self.cpu.memptr = address.wrapping_add(1);
    }
}
