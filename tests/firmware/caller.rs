//! Machine code of our own that calls the ROM.

use zeddy_basic::{charset, sysvars};
use zeddy_session::Options;
use zeddy_z80::{Pair, Register, Registers};

use crate::support::Desk;

pub(crate) const CODE: u16 = 30000;
/// Free memory for what a routine is given.
pub(crate) const DATA: u16 = CODE + 16;
pub(crate) const CARRY: u16 = 0x01;
pub(crate) const ZERO: u16 = 0x40;
const LISTING: &str = "10 FAST\n20 LET A$=\"TEXT\"\n30 RAND USR 30000";

/// A program stopped at the start of its machine code.
pub(crate) struct Caller(pub Desk);

impl Caller {
    pub(crate) fn new(options: &Options) -> Self {
        Self::within(LISTING, options)
    }

    /// `listing` must come to `USR 30000`.
    pub(crate) fn within(listing: &str, options: &Options) -> Self {
        let mut desk = Desk::starting(listing, options);
        desk.run_to(CODE);
        Self(desk)
    }

    /// Makes the next instruction a call of `address`.
    pub(crate) fn begin(&mut self, address: u16, registers: &[(Pair, u16)]) -> &mut Desk {
        let [low, high] = address.to_le_bytes();
        self.0.0.poke(CODE, &[0xCD, low, high, 0xC9]);
        let cpu = self.0.machine_mut().cpu_mut();
        cpu.pc = CODE;
        for &(pair, value) in registers {
            cpu.main.set_pair(pair, value);
        }
        &mut self.0
    }

    /// Calls a routine, and gives the registers that it returns.
    pub(crate) fn call(&mut self, address: u16, registers: &[(Pair, u16)]) -> Registers {
        self.begin(address, registers).run_to(CODE + 3);
        self.0.machine().cpu().main
    }

    pub(crate) fn print(&mut self, text: &str) {
        for code in codes(text) {
            self.call(0x0010, &[in_a(code)]);
        }
    }

    /// Puts a line's text at [`DATA`], and points CH_ADD at it.
    pub(crate) fn point_at(&mut self, text: &[u8]) -> &mut Self {
        self.0.0.poke(DATA, &[text, &[charset::NEWLINE]].concat());
        self.0.0.poke(sysvars::CH_ADD, &DATA.to_le_bytes());
        self
    }

    /// Pushes a whole number on the calculator stack.
    pub(crate) fn push(&mut self, number: i16) -> &mut Self {
        let pushed = self.call(0x1520, &[(Pair::BC, number.unsigned_abs())]);
        let sign = pushed.pair(Pair::HL) + 1;
        let byte = self.0.byte(sign) | u8::from(number < 0) << 7;
        self.0.0.poke(sign, &[byte]);
        self
    }

    pub(crate) fn pop(&mut self) -> u16 {
        self.call(0x0EA7, &[]).pair(Pair::BC)
    }

    pub(crate) fn pop_string(&mut self) -> String {
        let string = self.call(0x13F8, &[]);
        self.text(string.pair(Pair::DE), string.pair(Pair::BC))
    }

    pub(crate) fn text(&self, address: u16, length: u16) -> String {
        charset::to_text(&self.0.0.memory()[address.into()..][..length.into()])
    }
}

pub(crate) fn codes(text: &str) -> Vec<u8> {
    charset::from_screen_text(text).unwrap()
}

pub(crate) fn in_a(value: u8) -> (Pair, u16) {
    (Pair::AF, u16::from(value) << 8)
}

pub(crate) fn a(registers: Registers) -> u8 {
    registers[Register::A]
}

pub(crate) fn has(registers: Registers, flag: u16) -> bool {
    registers.pair(Pair::AF) & flag != 0
}
