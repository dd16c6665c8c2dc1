//! The DD and FD groups: IX or IY stands in for HL, and `(IX+d)` for `(HL)`.

use crate::{Bus, Executor, Flow, Register};

pub(crate) const IX_PREFIX: u8 = 0xDD;

impl Executor<'_> {
    /// Runs the opcode after a prefix, or leaves it pending if the prefix does not change it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[cfg_attr(debug_assertions, inline)]
    pub(crate) fn execute_indexed(
        &mut self,
        prefix: u8,
        opcode: u8,
        previous_q: u8,
        bus: &mut impl Bus,
    ) -> Flow {
        if self.try_indexed(bus, prefix, opcode) {
            return Flow::Straight;
        }
        (self.cpu.pending_opcode, self.cpu.q) = (Some(opcode), previous_q);
        Flow::Attention
    }

    #[inline(always)]
    fn try_indexed(&mut self, bus: &mut impl Bus, prefix: u8, opcode: u8) -> bool {
        let mut index = if prefix == IX_PREFIX {
            self.cpu.ix
        } else {
            self.cpu.iy
        };
        let (source, target) = (Register::source(opcode), Register::target(opcode));
        match opcode {
            0xCB => {
                let address = self.displace(bus, index);
                self.execute_indexed_bits(bus, address);
            }
            0x34 | 0x35 => {
                let address = self.indexed_address(bus, index);
                self.modify(bus, address, |cpu, value| cpu.count(opcode, value));
            }
            0x36 => {
                // The addition overlaps the read of the value.
                let address = self.displace(bus, index);
                let value = self.read_operand(bus);
                self.stretch_operand(bus, 2);
                bus.write(address, value);
            }
            0x76 => return false,
            // Beside (IX+d), H and L mean themselves.
            0x70..=0x77 => {
                let address = self.indexed_address(bus, index);
                bus.write(address, self.get(source));
            }
            0x40..=0xBF if source == Register::MEMORY => {
                let address = self.indexed_address(bus, index);
                let value = bus.read(address);
                if opcode < 0x80 {
                    self.set(target, value);
                } else {
                    self.accumulate(opcode, value);
                }
            }
            0x40..=0x7F => {
                let value = self.half(index, source);
                self.set_half(&mut index, target, value);
            }
            0x80..=0xBF => self.accumulate(opcode, self.half(index, source)),
            0x24 | 0x25 | 0x2C | 0x2D => {
                let value = self.count(opcode, self.half(index, target));
                self.set_half(&mut index, target, value);
            }
            0x26 | 0x2E => {
                let value = self.read_operand(bus);
                self.set_half(&mut index, target, value);
            }
            0x09 | 0x19 | 0x39 => index = self.add_words(bus, index, self.word(opcode)),
            0x29 => index = self.add_words(bus, index, index),
            0x21 => index = self.read_word_operand(bus),
            0x22 => self.store_word(bus, index),
            0x2A => index = self.load_word(bus),
            0x23 | 0x2B => {
                self.stretch_fetch(bus, 2);
                index = index.wrapping_add_signed(if opcode == 0x23 { 1 } else { -1 });
            }
            0xE1 => index = self.pop(bus),
            0xE3 => index = self.exchange_with_stack(bus, index),
            0xE5 => self.push_register(bus, index),
            0xE9 => self.hot.pc = index,
            0xF9 => {
                self.stretch_fetch(bus, 2);
                self.cpu.sp = index;
            }
            _ => return false,
        }
        *(if prefix == IX_PREFIX {
            &mut self.cpu.ix
        } else {
            &mut self.cpu.iy
        }) = index;
        true
    }

    /// INC or DEC, by bit 0 of the opcode.
    #[inline(always)]
    fn count(&mut self, opcode: u8, value: u8) -> u8 {
        if opcode & 1 == 0 {
            self.increment(value)
        } else {
            self.decrement(value)
        }
    }

    #[inline(always)]
    fn displace(&mut self, bus: &mut impl Bus, index: u16) -> u16 {
        self.cpu.memptr = index.wrapping_add_signed(self.read_operand(bus).cast_signed().into());
        self.cpu.memptr
    }

    /// Reads the displacement, and takes 5 T to add it.
    #[inline(always)]
    fn indexed_address(&mut self, bus: &mut impl Bus, index: u16) -> u16 {
        let address = self.displace(bus, index);
        self.stretch_operand(bus, 5);
        address
    }

    /// Undocumented: H and L name the halves of the index register.
    #[inline(always)]
    fn half(&self, index: u16, register: Register) -> u8 {
        match register {
            Register::H => (index >> 8) as u8,
            Register::L => index as u8,
            _ => self.get(register),
        }
    }

    #[inline(always)]
    fn set_half(&mut self, index: &mut u16, register: Register, value: u8) {
        match register {
            Register::H => *index = u16::from_be_bytes([value, *index as u8]),
            Register::L => *index = *index & 0xFF00 | u16::from(value),
            _ => self.set(register, value),
        }
    }
}
