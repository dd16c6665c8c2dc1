//! LDI, CPI, INI, OUTI and their decrementing and repeating forms.
//!
//! A repeating form does one byte and steps PC back, so interrupts come between bytes.

use crate::alu::difference;
use crate::flags::*;
use crate::{Bus, Executor, Pair, Register};

#[inline(always)]
fn direction(opcode: u8) -> i16 {
    if opcode & 0x08 == 0 { 1 } else { -1 }
}

#[inline(always)]
fn repeats(opcode: u8) -> bool {
    opcode & 0x10 != 0
}

/// Transfers and searches show bits 3 and 1 of an internal sum as flags 3 and 5.
#[inline(always)]
fn copied_from_sum(sum: u8) -> u8 {
    sum & BIT_3 | sum << 4 & BIT_5
}

impl Executor<'_> {
    #[inline(always)]
    pub(crate) fn block_load(&mut self, bus: &mut impl Bus, opcode: u8) {
        let value = bus.read(self.advance(Pair::HL, direction(opcode)));
        let target = self.advance(Pair::DE, direction(opcode));
        bus.write(target, value);
        bus.idle(target, 2);
        let more = self.advance(Pair::BC, -1) != 1;
        let kept = self.f() & (SIGN | ZERO | CARRY);
        self.set_flags(kept | when(more, PARITY) | copied_from_sum(value.wrapping_add(self.a())));
        if repeats(opcode) && more {
            self.repeat(bus, target);
        }
    }

    #[inline(always)]
    pub(crate) fn block_compare(&mut self, bus: &mut impl Bus, opcode: u8) {
        let source = self.advance(Pair::HL, direction(opcode));
        let (result, flags) = difference(self.a(), bus.read(source), 0);
        bus.idle(source, 5);
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(direction(opcode));
        let more = self.advance(Pair::BC, -1) != 1;
        let copied = copied_from_sum(result.wrapping_sub(u8::from(flags & HALF_CARRY != 0)));
        let compared = flags & (SIGN | ZERO | HALF_CARRY | SUBTRACT);
        self.set_flags(compared | copied | when(more, PARITY) | self.carry());
        if repeats(opcode) && more && result != 0 {
            self.repeat(bus, source);
        }
    }

    #[inline(always)]
    pub(crate) fn block_input(&mut self, bus: &mut impl Bus, opcode: u8) {
        self.stretch_fetch(bus, 1);
        let port = self.advance(Pair::BC, -0x100);
        let value = bus.input(port);
        let target = self.advance(Pair::HL, direction(opcode));
        bus.write(target, value);
        self.cpu.memptr = port.wrapping_add_signed(direction(opcode));
        self.finish_block_io(bus, opcode, value, self.cpu.memptr as u8, target);
    }

    #[inline(always)]
    pub(crate) fn block_output(&mut self, bus: &mut impl Bus, opcode: u8) {
        self.stretch_fetch(bus, 1);
        let value = bus.read(self.advance(Pair::HL, direction(opcode)));
        self.advance(Pair::BC, -0x100);
        let port = self.pair(Pair::BC);
        bus.output(port, value);
        self.cpu.memptr = port.wrapping_add_signed(direction(opcode));
        self.finish_block_io(bus, opcode, value, self.get(Register::L), port);
    }

    /// The flags come from B, and from adding the byte moved to `addend`.
    #[inline(always)]
    fn finish_block_io(
        &mut self,
        bus: &mut impl Bus,
        opcode: u8,
        value: u8,
        addend: u8,
        address: u16,
    ) {
        let count = self.get(Register::B);
        let (sum, carry) = value.overflowing_add(addend);
        let negative = value & 0x80 != 0;
        let common = sign_zero(count) | when(negative, SUBTRACT) | when(carry, CARRY);
        let parity_with = |extra: u8| sign_zero_parity((sum ^ extra) & 7 ^ count) & PARITY;
        if !repeats(opcode) || count == 0 {
            self.set_flags(common | when(carry, HALF_CARRY) | parity_with(0));
            return;
        }
        // The cycles that step PC back also pass B through the ALU once more.
        let adjusted = match (carry, negative) {
            (false, _) => count,
            (true, false) => count.wrapping_add(1),
            (true, true) => count.wrapping_sub(1),
        };
        let parity = parity_with(adjusted);
        self.set_flags(common | (adjusted ^ count) & HALF_CARRY | parity);
        self.repeat(bus, address);
    }

    #[inline(always)]
    fn repeat(&mut self, bus: &mut impl Bus, address: u16) {
        bus.idle(address, 5);
        self.hot.pc = self.hot.pc.wrapping_sub(2);
        self.cpu.memptr = self.hot.pc.wrapping_add(1);
        self.set_flags(self.f() & !COPIED | (self.hot.pc >> 8) as u8 & COPIED);
    }
}
