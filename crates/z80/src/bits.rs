//! The CB group: shifts, BIT, RES and SET.

use crate::alu::shift;
use crate::flags::*;
use crate::{Bus, Executor, Register};

impl Executor<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[cfg_attr(debug_assertions, inline)]
    pub(crate) fn execute_bits(&mut self, opcode: u8, bus: &mut impl Bus) {
        let register = Register::source(opcode);
        if register == Register::MEMORY {
            self.bits_in_memory(bus, opcode, self.hl());
        } else if is_test(opcode) {
            self.test_bit(opcode, self.get(register), self.get(register));
        } else {
            let result = self.change_bits(opcode, self.get(register));
            self.set(register, result);
        }
    }

    /// `DD CB d op`. The opcode comes last, in an ordinary read, so R does not count it.
    #[inline(always)]
    pub(crate) fn execute_indexed_bits(&mut self, bus: &mut impl Bus, address: u16) {
        let opcode = self.read_operand(bus);
        self.stretch_operand(bus, 2);
        let register = Register::source(opcode);
        if let Some(result) = self.bits_in_memory(bus, opcode, address)
            && register != Register::MEMORY
        {
            // Undocumented: the register that the opcode names gets a copy.
            self.set(register, result);
        }
    }

    /// Returns what was written, if anything.
    #[inline(always)]
    fn bits_in_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) -> Option<u8> {
        if !is_test(opcode) {
            return Some(self.modify(bus, address, |cpu, value| cpu.change_bits(opcode, value)));
        }
        let value = bus.read(address);
        bus.idle(address, 1);
        self.test_bit(opcode, value, (self.cpu.memptr >> 8) as u8);
        None
    }

    #[inline(always)]
    fn test_bit(&mut self, opcode: u8, value: u8, copied_from: u8) {
        let bit = value & mask(opcode);
        let result = bit & SIGN | when(bit == 0, ZERO | PARITY);
        self.set_flags(result | copied_from & COPIED | HALF_CARRY | self.carry());
    }

    #[inline(always)]
    fn change_bits(&mut self, opcode: u8, value: u8) -> u8 {
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(opcode, value, self.carry());
                self.set_flags(sign_zero_parity(result) | carry);
                result
            }
            2 => value & !mask(opcode),
            _ => value | mask(opcode),
        }
    }
}

#[inline(always)]
fn is_test(opcode: u8) -> bool {
    opcode & 0xC0 == 0x40
}

#[inline(always)]
fn mask(opcode: u8) -> u8 {
    1 << (opcode >> 3 & 7)
}
