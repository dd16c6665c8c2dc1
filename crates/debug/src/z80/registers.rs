//! The Z80's registers and flags, by name.

use zeddy_z80::{Pair, Z80};

/// Some bits of one of the processor's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: &'static str,
    word: Word,
    shift: u8,
    bits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Pc,
    Sp,
    Ix,
    Iy,
    /// I, and R below it.
    Ir,
    Main(Pair),
    Alternate(Pair),
}

const fn field(name: &'static str, word: Word, shift: u8, bits: u8) -> Register {
    Register {
        name,
        word,
        shift,
        bits,
    }
}

const AF: Word = Word::Main(Pair::AF);
const BC: Word = Word::Main(Pair::BC);
const DE: Word = Word::Main(Pair::DE);
const HL: Word = Word::Main(Pair::HL);

impl Register {
    #[rustfmt::skip]
    pub const ALL: [Self; 28] = [
        field("pc", Word::Pc, 0, 16), field("sp", Word::Sp, 0, 16),
        field("af", AF, 0, 16), field("bc", BC, 0, 16), field("de", DE, 0, 16), field("hl", HL, 0, 16),
        field("ix", Word::Ix, 0, 16), field("iy", Word::Iy, 0, 16),
        field("af'", Word::Alternate(Pair::AF), 0, 16), field("bc'", Word::Alternate(Pair::BC), 0, 16),
        field("de'", Word::Alternate(Pair::DE), 0, 16), field("hl'", Word::Alternate(Pair::HL), 0, 16),
        field("a", AF, 8, 8), field("f", AF, 0, 8), field("b", BC, 8, 8), field("c", BC, 0, 8),
        field("d", DE, 8, 8), field("e", DE, 0, 8), field("h", HL, 8, 8), field("l", HL, 0, 8),
        field("i", Word::Ir, 8, 8), field("r", Word::Ir, 0, 8),
        field("sf", AF, 7, 1), field("zf", AF, 6, 1), field("hf", AF, 4, 1),
        field("pf", AF, 2, 1), field("nf", AF, 1, 1), field("cf", AF, 0, 1),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
    }

    pub fn is_pair(self) -> bool {
        self.bits == 16
    }

    pub fn is_flag(self) -> bool {
        self.bits == 1
    }

    pub fn get(self, cpu: &Z80) -> u16 {
        self.whole(cpu) >> self.shift & self.largest()
    }

    pub(crate) fn set(self, cpu: &mut Z80, value: u16) -> Result<(), String> {
        if value > self.largest() {
            return Err(format!(
                "{} holds a value from 0 to {}",
                self.name,
                self.largest()
            ));
        }
        let whole = self.whole(cpu) & !(self.largest() << self.shift) | value << self.shift;
        match self.word {
            Word::Pc => (cpu.pc, cpu.halted) = (whole, false),
            Word::Sp => cpu.sp = whole,
            Word::Ix => cpu.ix = whole,
            Word::Iy => cpu.iy = whole,
            Word::Ir => {
                cpu.i = (whole >> 8) as u8;
                cpu.set_r(whole as u8);
            }
            Word::Main(pair) => cpu.main.set_pair(pair, whole),
            Word::Alternate(pair) => cpu.alternate.set_pair(pair, whole),
        }
        Ok(())
    }

    fn largest(self) -> u16 {
        u16::MAX >> (16 - self.bits)
    }

    fn whole(self, cpu: &Z80) -> u16 {
        match self.word {
            Word::Pc => cpu.pc,
            Word::Sp => cpu.sp,
            Word::Ix => cpu.ix,
            Word::Iy => cpu.iy,
            Word::Ir => u16::from_be_bytes([cpu.i, cpu.r()]),
            Word::Main(pair) => cpu.main.pair(pair),
            Word::Alternate(pair) => cpu.alternate.pair(pair),
        }
    }
}
