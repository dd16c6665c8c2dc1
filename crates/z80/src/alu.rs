//! Arithmetic and logic, with their flags.

use crate::flags::*;
use crate::{Bus, Executor, Pair};

impl Executor<'_> {
    #[inline(always)]
    pub(crate) fn carry(&self) -> u8 {
        self.f() & CARRY
    }

    /// The operation on A that bits 3-5 of an opcode name.
    #[inline(always)]
    pub(crate) fn accumulate(&mut self, opcode: u8, value: u8) {
        match opcode >> 3 & 7 {
            0 => self.add(value, 0),
            1 => self.add(value, self.carry()),
            2 => self.subtract(value, 0),
            3 => self.subtract(value, self.carry()),
            4 => self.logic(self.a() & value, HALF_CARRY),
            5 => self.logic(self.a() ^ value, 0),
            6 => self.logic(self.a() | value, 0),
            _ => self.compare(value),
        }
    }

    #[inline(always)]
    fn add(&mut self, value: u8, carry: u8) {
        let (result, flags) = sum(self.a(), value, carry);
        self.set_a(result);
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, value: u8, borrow: u8) {
        let (result, flags) = difference(self.a(), value, borrow);
        self.set_a(result);
        self.set_flags(flags);
    }

    /// Unlike SUB, CP copies bits 3 and 5 from its operand.
    #[inline(always)]
    fn compare(&mut self, value: u8) {
        let (_, flags) = difference(self.a(), value, 0);
        self.set_flags(flags & !COPIED | value & COPIED);
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, half_carry: u8) {
        self.set_a(result);
        self.set_flags(sign_zero_parity(result) | half_carry);
    }

    #[inline(always)]
    pub(crate) fn increment(&mut self, value: u8) -> u8 {
        const FLAGS: [u8; 256] = flags_of_counting(1);
        self.set_flags(FLAGS[usize::from(value)] | self.carry());
        value.wrapping_add(1)
    }

    #[inline(always)]
    pub(crate) fn decrement(&mut self, value: u8) -> u8 {
        const FLAGS: [u8; 256] = flags_of_counting(-1);
        self.set_flags(FLAGS[usize::from(value)] | self.carry());
        value.wrapping_sub(1)
    }

    /// `ADD HL,rr` and its indexed forms.
    #[inline(always)]
    pub(crate) fn add_words(&mut self, bus: &mut impl Bus, left: u16, right: u16) -> u16 {
        self.begin_word_arithmetic(bus, left);
        let wide = u32::from(left) + u32::from(right);
        let half_carry = ((left ^ right ^ wide as u16) >> 8) as u8 & HALF_CARRY;
        let flags = half_carry | (wide >> 8) as u8 & COPIED | (wide >> 16) as u8;
        self.set_flags(self.f() & SIGN_ZERO_PARITY | flags);
        wide as u16
    }

    /// `ADC HL,rr` and `SBC HL,rr`. The flags are those of the high bytes, but for zero.
    #[inline(always)]
    pub(crate) fn hl_with_carry(&mut self, bus: &mut impl Bus, right: u16, subtracts: bool) {
        let (left, carry) = (self.hl(), u32::from(self.carry()));
        self.begin_word_arithmetic(bus, left);
        let wide = if subtracts {
            u32::from(left).wrapping_sub(u32::from(right) + carry)
        } else {
            u32::from(left) + u32::from(right) + carry
        };
        let carries = carry_flags((u32::from(left ^ right) ^ wide) >> 8);
        let result = (wide >> 8) as u8 & (SIGN | COPIED) | when(wide as u16 == 0, ZERO);
        self.set_flags(result | carries | when(subtracts, SUBTRACT));
        self.set_pair(Pair::HL, wide as u16);
    }

    #[inline(always)]
    fn begin_word_arithmetic(&mut self, bus: &mut impl Bus, left: u16) {
        self.stretch_fetch(bus, 7);
        self.cpu.memptr = left.wrapping_add(1);
    }

    /// RLCA, RRCA, RLA and RRA.
    #[inline(always)]
    pub(crate) fn rotate_a(&mut self, opcode: u8) {
        let (result, carry) = shift(opcode, self.a(), self.carry());
        self.set_a(result);
        self.set_flags(self.f() & SIGN_ZERO_PARITY | result & COPIED | carry);
    }

    #[inline(always)]
    pub(crate) fn decimal_adjust(&mut self) {
        let (a, flags) = (self.a(), self.f());
        let carry = flags & CARRY != 0 || a > 0x99;
        let correction = when(flags & HALF_CARRY != 0 || a & 0x0F > 9, 0x06) | when(carry, 0x60);
        let result = if flags & SUBTRACT == 0 {
            a.wrapping_add(correction)
        } else {
            a.wrapping_sub(correction)
        };
        self.set_a(result);
        let half_carry = (a ^ result) & HALF_CARRY;
        self.set_flags(
            sign_zero_parity(result) | half_carry | flags & SUBTRACT | when(carry, CARRY),
        );
    }

    #[inline(always)]
    pub(crate) fn complement(&mut self) {
        self.set_a(!self.a());
        let kept = self.f() & (SIGN_ZERO_PARITY | CARRY);
        self.set_flags(kept | self.a() & COPIED | HALF_CARRY | SUBTRACT);
    }

    /// SCF and CCF. Bits 3 and 5 of F survive unless the instruction before set flags.
    #[inline(always)]
    pub(crate) fn replace_carries(&mut self, carries: u8, previous_q: u8) {
        let copied = ((previous_q ^ self.f()) | self.a()) & COPIED;
        self.set_flags(self.f() & SIGN_ZERO_PARITY | copied | carries);
    }
}

#[inline(always)]
const fn sum(left: u8, right: u8, carry: u8) -> (u8, u8) {
    with_flags(left, right, left as u32 + right as u32 + carry as u32, 0)
}

#[inline(always)]
pub(crate) const fn difference(left: u8, right: u8, borrow: u8) -> (u8, u8) {
    let wide = (left as u32).wrapping_sub(right as u32 + borrow as u32);
    with_flags(left, right, wide, SUBTRACT)
}

#[inline(always)]
const fn with_flags(left: u8, right: u8, wide: u32, subtract: u8) -> (u8, u8) {
    let (result, carries) = (wide as u8, left as u32 ^ right as u32 ^ wide);
    (result, sign_zero(result) | carry_flags(carries) | subtract)
}

/// Bit n of `carries` is the carry into bit n. Overflow is a carry into the sign but not out.
#[inline(always)]
const fn carry_flags(carries: u32) -> u8 {
    const CARRY_FLAGS: [u8; 32] = {
        let mut table = [0; 32];
        let mut carries = 0;
        while carries < table.len() {
            let (into_sign, out) = (carries & 8 != 0, carries & 16 != 0);
            table[carries] = when(carries & 1 != 0, HALF_CARRY)
                | when(into_sign != out, PARITY)
                | when(out, CARRY);
            carries += 1;
        }
        table
    };
    CARRY_FLAGS[(carries >> 4 & 31) as usize]
}

/// The flags of INC or DEC, less the carry, for each value before it.
const fn flags_of_counting(step: i8) -> [u8; 256] {
    let mut table = [0; 256];
    let mut value = 0;
    while value < table.len() {
        let before = value as u8;
        let (_, flags) = if step > 0 {
            sum(before, 1, 0)
        } else {
            difference(before, 1, 0)
        };
        table[value] = flags & !CARRY;
        value += 1;
    }
    table
}

/// The rotation or shift that bits 3-5 of an opcode name: the result and the bit shifted out.
#[inline(always)]
pub(crate) fn shift(opcode: u8, value: u8, carry: u8) -> (u8, u8) {
    let (top, bottom) = (value >> 7, value & 1);
    match opcode >> 3 & 7 {
        0 => (value.rotate_left(1), top),         // RLC
        1 => (value.rotate_right(1), bottom),     // RRC
        2 => (value << 1 | carry, top),           // RL
        3 => (value >> 1 | carry << 7, bottom),   // RR
        4 => (value << 1, top),                   // SLA
        5 => (value >> 1 | value & 0x80, bottom), // SRA
        6 => (value << 1 | 1, top),               // SLL, undocumented
        _ => (value >> 1, bottom),                // SRL
    }
}
