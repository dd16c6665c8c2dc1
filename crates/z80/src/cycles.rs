//! The runs of machine cycles that many instructions share: operands, the stack and jumps.

use crate::{Bus, Executor, Register};

impl Executor<'_> {
    #[inline(always)]
    pub(crate) fn fetch_opcode(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.hot.pc;
        self.hot.pc = address.wrapping_add(1);
        let refresh = self.next_refresh_address();
        bus.fetch(address, refresh)
    }

    /// Lengthens the opcode fetch that has just ended.
    #[inline(always)]
    pub(crate) fn stretch_fetch(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle(self.last_refresh_address(), t_states);
    }

    /// Lengthens the operand read that has just ended.
    #[inline(always)]
    pub(crate) fn stretch_operand(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle(self.hot.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    pub(crate) fn read_operand(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.hot.pc;
        self.hot.pc = address.wrapping_add(1);
        bus.read(address)
    }

    #[inline(always)]
    pub(crate) fn read_word_operand(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.hot.pc;
        self.hot.pc = address.wrapping_add(2);
        bus.read_word(address)
    }

    /// The value of `LD rr,(nn)`.
    #[inline(always)]
    pub(crate) fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.read_word_operand(bus);
        self.cpu.memptr = address.wrapping_add(1);
        bus.read_word(address)
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub(crate) fn store_word(&mut self, bus: &mut impl Bus, value: u16) {
        let address = self.read_word_operand(bus);
        self.cpu.memptr = address.wrapping_add(1);
        bus.write_word(address, value);
    }

    #[inline(always)]
    pub(crate) fn load_a(&mut self, bus: &mut impl Bus, address: u16) {
        self.set_a(bus.read(address));
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(crate) fn store_a(&mut self, bus: &mut impl Bus, address: u16) {
        bus.write(address, self.a());
        self.latch_after_a_is_sent(address);
    }

    /// Sending A out leaves it in the high half of MEMPTR.
    #[inline(always)]
    pub(crate) fn latch_after_a_is_sent(&mut self, address: u16) {
        self.cpu.memptr = u16::from(self.a()) << 8 | address.wrapping_add(1) & 0xFF;
    }

    /// Reads a byte, takes one T-state to change it, and writes it back.
    #[inline(always)]
    pub(crate) fn modify(
        &mut self,
        bus: &mut impl Bus,
        address: u16,
        change: impl FnOnce(&mut Self, u8) -> u8,
    ) -> u8 {
        let value = bus.read(address);
        bus.idle(address, 1);
        let result = change(self, value);
        bus.write(address, result);
        result
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, bus: &mut impl Bus, value: u16) {
        let top = self.cpu.sp.wrapping_sub(2);
        self.cpu.sp = top;
        bus.push_word(top, value);
    }

    /// `PUSH rr`, whose fetch is stretched while SP is decremented.
    #[inline(always)]
    pub(crate) fn push_register(&mut self, bus: &mut impl Bus, value: u16) {
        self.stretch_fetch(bus, 1);
        self.push(bus, value);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let top = self.cpu.sp;
        self.cpu.sp = top.wrapping_add(2);
        bus.read_word(top)
    }

    /// `EX (SP),rr`: returns the word that was on the stack.
    #[inline(always)]
    pub(crate) fn exchange_with_stack(&mut self, bus: &mut impl Bus, value: u16) -> u16 {
        let stacked = self.pop(bus);
        bus.idle(self.cpu.sp.wrapping_sub(1), 1);
        self.push(bus, value);
        bus.idle(self.cpu.sp, 2);
        self.cpu.memptr = stacked;
        stacked
    }

    #[inline(always)]
    pub(crate) fn jump_to(&mut self, address: u16) {
        self.hot.pc = address;
        self.cpu.memptr = address;
    }

    /// `JP cc,nn`: 10 T either way.
    #[inline(always)]
    pub(crate) fn jump_if(&mut self, bus: &mut impl Bus, condition: bool) {
        let target = self.read_word_operand(bus);
        self.cpu.memptr = target;
        if condition {
            self.hot.pc = target;
        }
    }

    /// `JR cc,e`: 12 T when it jumps, else 7.
    #[inline(always)]
    pub(crate) fn jump_relative_if(&mut self, bus: &mut impl Bus, condition: bool) {
        let offset = self.read_operand(bus).cast_signed();
        if condition {
            self.stretch_operand(bus, 5);
            self.jump_to(self.hot.pc.wrapping_add_signed(offset.into()));
        }
    }

    /// `DJNZ e`: 13 T when it jumps, 8 when B reaches zero.
    #[inline(always)]
    pub(crate) fn djnz(&mut self, bus: &mut impl Bus) {
        self.stretch_fetch(bus, 1);
        let count = self.get(Register::B).wrapping_sub(1);
        self.set(Register::B, count);
        self.jump_relative_if(bus, count != 0);
    }

    /// `CALL cc,nn`: 17 T when it calls, else 10.
    #[inline(always)]
    pub(crate) fn call_if(&mut self, bus: &mut impl Bus, condition: bool) {
        let target = self.read_word_operand(bus);
        self.cpu.memptr = target;
        if condition {
            self.stretch_operand(bus, 1);
            self.push(bus, self.hot.pc);
            self.hot.pc = target;
        }
    }

    #[inline(always)]
    pub(crate) fn ret(&mut self, bus: &mut impl Bus) {
        let address = self.pop(bus);
        self.jump_to(address);
    }

    /// `RET cc`: 11 T when it returns, else 5.
    #[inline(always)]
    pub(crate) fn ret_if(&mut self, bus: &mut impl Bus, condition: bool) {
        self.stretch_fetch(bus, 1);
        if condition {
            self.ret(bus);
        }
    }

    /// `RST n`, and the end of an interrupt response.
    #[inline(always)]
    pub(crate) fn restart(&mut self, bus: &mut impl Bus, address: u16) {
        self.push_register(bus, self.hot.pc);
        self.jump_to(address);
    }
}
