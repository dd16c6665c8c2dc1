//! The unprefixed opcodes.

use crate::flags::*;
use crate::{Bus, Executor, Flow, Pair, Register};

impl Executor<'_> {
    /// Runs an opcode that has been fetched.
    ///
    /// Everything is inlined, so a caller that passes a constant gets the code of that one
    /// instruction. For any other caller, the one jump here is nearly all the decoding. Ranges
    /// would be compiled as comparisons, so there are none.
    ///
    /// An unoptimised build would copy the whole of a group for each opcode, so it inlines none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[cfg_attr(debug_assertions, inline)]
    #[rustfmt::skip]
    pub(crate) fn execute(&mut self, opcode: u8, bus: &mut impl Bus) -> Flow {
        let previous_q = std::mem::take(&mut self.cpu.q);
        match opcode {
            0x00 => {} // NOP

            // 8-bit loads
            0x40 | 0x41 | 0x42 | 0x43 | 0x44 | 0x45 | 0x47 => self.set(Register::B, self.source(opcode)),
            0x48 | 0x49 | 0x4A | 0x4B | 0x4C | 0x4D | 0x4F => self.set(Register::C, self.source(opcode)),
            0x50 | 0x51 | 0x52 | 0x53 | 0x54 | 0x55 | 0x57 => self.set(Register::D, self.source(opcode)),
            0x58 | 0x59 | 0x5A | 0x5B | 0x5C | 0x5D | 0x5F => self.set(Register::E, self.source(opcode)),
            0x60 | 0x61 | 0x62 | 0x63 | 0x64 | 0x65 | 0x67 => self.set(Register::H, self.source(opcode)),
            0x68 | 0x69 | 0x6A | 0x6B | 0x6C | 0x6D | 0x6F => self.set(Register::L, self.source(opcode)),
            0x78 | 0x79 | 0x7A | 0x7B | 0x7C | 0x7D | 0x7F => self.set(Register::A, self.source(opcode)),
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E => self.set(Register::target(opcode), bus.read(self.hl())),
            0x7E => self.set_a(bus.read(self.hl())),
            0x70 | 0x71 | 0x72 | 0x73 | 0x74 | 0x75 | 0x77 => bus.write(self.hl(), self.source(opcode)),
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x3E => { let value = self.read_operand(bus); self.set(Register::target(opcode), value) }
            0x36 => { let value = self.read_operand(bus); bus.write(self.hl(), value) }
            0x0A => self.load_a(bus, self.pair(Pair::BC)),
            0x1A => self.load_a(bus, self.pair(Pair::DE)),
            0x3A => { let address = self.read_word_operand(bus); self.load_a(bus, address) }
            0x02 => self.store_a(bus, self.pair(Pair::BC)),
            0x12 => self.store_a(bus, self.pair(Pair::DE)),
            0x32 => { let address = self.read_word_operand(bus); self.store_a(bus, address) }

            // 16-bit loads and the stack
            0x01 => self.load_word_operand(bus, 0x01),
            0x11 => self.load_word_operand(bus, 0x11),
            0x21 => self.load_word_operand(bus, 0x21),
            0x31 => self.load_word_operand(bus, 0x31),
            0x2A => { let value = self.load_word(bus); self.set_hl(value) }
            0x22 => self.store_word(bus, self.hl()),
            0xF9 => { self.stretch_fetch(bus, 2); self.cpu.sp = self.hl() }
            0xC1 => self.pop_pair(bus, Pair::BC),
            0xD1 => self.pop_pair(bus, Pair::DE),
            0xE1 => self.pop_pair(bus, Pair::HL),
            0xF1 => self.pop_pair(bus, Pair::AF),
            0xC5 => self.push_register(bus, self.pair(Pair::BC)),
            0xD5 => self.push_register(bus, self.pair(Pair::DE)),
            0xE5 => self.push_register(bus, self.pair(Pair::HL)),
            0xF5 => self.push_register(bus, self.pair(Pair::AF)),

            // Exchanges
            0x08 => self.exchange_af(),
            0xD9 => self.exchange_pairs(),
            0xEB => self.exchange_de_hl(),
            0xE3 => { let value = self.exchange_with_stack(bus, self.hl()); self.set_hl(value) }

            // ADD, ADC, SUB, SBC, AND, XOR, OR and CP: with a register, (HL) and a byte
            0x80 | 0x81 | 0x82 | 0x83 | 0x84 | 0x85 | 0x87 => self.accumulate(0x80, self.source(opcode)),
            0x88 | 0x89 | 0x8A | 0x8B | 0x8C | 0x8D | 0x8F => self.accumulate(0x88, self.source(opcode)),
            0x90 | 0x91 | 0x92 | 0x93 | 0x94 | 0x95 | 0x97 => self.accumulate(0x90, self.source(opcode)),
            0x98 | 0x99 | 0x9A | 0x9B | 0x9C | 0x9D | 0x9F => self.accumulate(0x98, self.source(opcode)),
            0xA0 | 0xA1 | 0xA2 | 0xA3 | 0xA4 | 0xA5 | 0xA7 => self.accumulate(0xA0, self.source(opcode)),
            0xA8 | 0xA9 | 0xAA | 0xAB | 0xAC | 0xAD | 0xAF => self.accumulate(0xA8, self.source(opcode)),
            0xB0 | 0xB1 | 0xB2 | 0xB3 | 0xB4 | 0xB5 | 0xB7 => self.accumulate(0xB0, self.source(opcode)),
            0xB8 | 0xB9 | 0xBA | 0xBB | 0xBC | 0xBD | 0xBF => self.accumulate(0xB8, self.source(opcode)),
            0x86 => self.accumulate(0x86, bus.read(self.hl())),
            0x8E => self.accumulate(0x8E, bus.read(self.hl())),
            0x96 => self.accumulate(0x96, bus.read(self.hl())),
            0x9E => self.accumulate(0x9E, bus.read(self.hl())),
            0xA6 => self.accumulate(0xA6, bus.read(self.hl())),
            0xAE => self.accumulate(0xAE, bus.read(self.hl())),
            0xB6 => self.accumulate(0xB6, bus.read(self.hl())),
            0xBE => self.accumulate(0xBE, bus.read(self.hl())),
            0xC6 => self.accumulate_operand(bus, 0xC6),
            0xCE => self.accumulate_operand(bus, 0xCE),
            0xD6 => self.accumulate_operand(bus, 0xD6),
            0xDE => self.accumulate_operand(bus, 0xDE),
            0xE6 => self.accumulate_operand(bus, 0xE6),
            0xEE => self.accumulate_operand(bus, 0xEE),
            0xF6 => self.accumulate_operand(bus, 0xF6),
            0xFE => self.accumulate_operand(bus, 0xFE),

            // Other 8-bit arithmetic
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x3C => self.change(Register::target(opcode), Self::increment),
            0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x3D => self.change(Register::target(opcode), Self::decrement),
            0x34 => _ = self.modify(bus, self.hl(), Self::increment),
            0x35 => _ = self.modify(bus, self.hl(), Self::decrement),
            0x07 => self.rotate_a(0x07),
            0x0F => self.rotate_a(0x0F),
            0x17 => self.rotate_a(0x17),
            0x1F => self.rotate_a(0x1F),
            0x27 => self.decimal_adjust(),
            0x2F => self.complement(),
            0x37 => self.replace_carries(CARRY, previous_q),
            0x3F => self.replace_carries(if self.is(CARRY) { HALF_CARRY } else { CARRY }, previous_q),

            // 16-bit arithmetic
            0x09 => self.add_to_hl(bus, 0x09),
            0x19 => self.add_to_hl(bus, 0x19),
            0x29 => self.add_to_hl(bus, 0x29),
            0x39 => self.add_to_hl(bus, 0x39),
            0x03 => self.count_word(bus, 0x03, 1),
            0x13 => self.count_word(bus, 0x13, 1),
            0x23 => self.count_word(bus, 0x23, 1),
            0x33 => self.count_word(bus, 0x33, 1),
            0x0B => self.count_word(bus, 0x0B, -1),
            0x1B => self.count_word(bus, 0x1B, -1),
            0x2B => self.count_word(bus, 0x2B, -1),
            0x3B => self.count_word(bus, 0x3B, -1),

            // Jumps, calls and returns
            0x10 => self.djnz(bus),
            0x18 => self.jump_relative_if(bus, true),
            0x20 => self.jump_relative_if(bus, !self.is(ZERO)),
            0x28 => self.jump_relative_if(bus, self.is(ZERO)),
            0x30 => self.jump_relative_if(bus, !self.is(CARRY)),
            0x38 => self.jump_relative_if(bus, self.is(CARRY)),
            0xC3 => self.jump_if(bus, true),
            0xE9 => self.hot.pc = self.hl(),
            0xCD => self.call_if(bus, true),
            0xC9 => self.ret(bus),
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => self.jump_if(bus, self.condition(opcode)),
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => self.call_if(bus, self.condition(opcode)),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => self.ret_if(bus, self.condition(opcode)),
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => self.restart(bus, u16::from(opcode & 0x38)),

            // Ports and interrupts
            0xDB => self.input_a(bus),
            0xD3 => self.output_a(bus),
            0x76 => { self.cpu.halted = true; return Flow::Attention }
            0xF3 => (self.cpu.iff1, self.cpu.iff2) = (false, false),
            0xFB => { (self.cpu.iff1, self.cpu.iff2, self.cpu.after_ei) = (true, true, true); return Flow::Attention }

            // Prefixes
            0xCB => { let opcode = self.fetch_opcode(bus); self.execute_bits(opcode, bus) }
            0xED => { let opcode = self.fetch_opcode(bus); return self.execute_extended(opcode, bus) }
            0xDD | 0xFD => { let next = self.fetch_opcode(bus); return self.execute_indexed(opcode, next, previous_q, bus) }
        }
        Flow::Straight
    }

    #[inline(always)]
    fn is(&self, flag: u8) -> bool {
        self.f() & flag != 0
    }

    /// NZ, Z, NC, C, PO, PE, P or M, by bits 3-5 of an opcode.
    #[inline(always)]
    fn condition(&self, opcode: u8) -> bool {
        const TESTED: [u8; 4] = [ZERO, CARRY, PARITY, SIGN];
        self.is(TESTED[usize::from(opcode >> 4 & 3)]) == (opcode & 0x08 != 0)
    }

    #[inline(always)]
    fn source(&self, opcode: u8) -> u8 {
        self.get(Register::source(opcode))
    }

    #[inline(always)]
    fn set_hl(&mut self, value: u16) {
        self.set_pair(Pair::HL, value);
    }

    #[inline(always)]
    fn change(&mut self, register: Register, change: impl FnOnce(&mut Self, u8) -> u8) {
        let value = change(self, self.get(register));
        self.set(register, value);
    }

    #[inline(always)]
    fn accumulate_operand(&mut self, bus: &mut impl Bus, opcode: u8) {
        let value = self.read_operand(bus);
        self.accumulate(opcode, value);
    }

    #[inline(always)]
    fn load_word_operand(&mut self, bus: &mut impl Bus, opcode: u8) {
        let value = self.read_word_operand(bus);
        self.set_word(opcode, value);
    }

    #[inline(always)]
    fn pop_pair(&mut self, bus: &mut impl Bus, pair: Pair) {
        let value = self.pop(bus);
        self.set_pair(pair, value);
    }

    #[inline(always)]
    fn add_to_hl(&mut self, bus: &mut impl Bus, opcode: u8) {
        let sum = self.add_words(bus, self.hl(), self.word(opcode));
        self.set_hl(sum);
    }

    #[inline(always)]
    fn count_word(&mut self, bus: &mut impl Bus, opcode: u8, step: i16) {
        self.stretch_fetch(bus, 2);
        self.set_word(opcode, self.word(opcode).wrapping_add_signed(step));
    }

    #[inline(always)]
    fn exchange_de_hl(&mut self) {
        let de = self.pair(Pair::DE);
        self.set_pair(Pair::DE, self.hl());
        self.set_hl(de);
    }

    /// `IN A,(n)`. A supplies the high half of the port.
    #[inline(always)]
    fn input_a(&mut self, bus: &mut impl Bus) {
        let port = u16::from_be_bytes([self.a(), self.read_operand(bus)]);
        self.set_a(bus.input(port));
        self.cpu.memptr = port.wrapping_add(1);
    }

    /// `OUT (n),A`.
    #[inline(always)]
    fn output_a(&mut self, bus: &mut impl Bus) {
        let port = u16::from_be_bytes([self.a(), self.read_operand(bus)]);
        bus.output(port, self.a());
        self.latch_after_a_is_sent(port);
    }
}
