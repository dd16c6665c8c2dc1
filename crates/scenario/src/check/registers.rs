//! The Z80's registers and flags, by name.

use std::fmt;

use zeddy_z80::{Pair, Z80};

/// What holds a register or flag.
#[derive(Clone, Copy, Debug)]
enum Word {
    Main(Pair),
    Alternate(Pair),
    Ix,
    Iy,
    Sp,
    Pc,
    I,
}

/// Some adjacent bits of a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Register {
    name: &'static str,
    word: Word,
    mask: u16,
}

const HIGH: u16 = 0xFF00;
const LOW: u16 = 0x00FF;
const BOTH: u16 = 0xFFFF;
const AF: Word = Word::Main(Pair::AF);
const BC: Word = Word::Main(Pair::BC);
const DE: Word = Word::Main(Pair::DE);
const HL: Word = Word::Main(Pair::HL);

#[rustfmt::skip]
const ALL: [(&str, Word, u16); 27] = [
    ("A", AF, HIGH), ("F", AF, LOW), ("AF", AF, BOTH),
    ("B", BC, HIGH), ("C", BC, LOW), ("BC", BC, BOTH),
    ("D", DE, HIGH), ("E", DE, LOW), ("DE", DE, BOTH),
    ("H", HL, HIGH), ("L", HL, LOW), ("HL", HL, BOTH),
    ("AF'", Word::Alternate(Pair::AF), BOTH), ("BC'", Word::Alternate(Pair::BC), BOTH),
    ("DE'", Word::Alternate(Pair::DE), BOTH), ("HL'", Word::Alternate(Pair::HL), BOTH),
    ("IX", Word::Ix, BOTH), ("IY", Word::Iy, BOTH), ("SP", Word::Sp, BOTH), ("PC", Word::Pc, BOTH),
    ("I", Word::I, LOW),
    ("sign", AF, 0x80), ("zero", AF, 0x40), ("half_carry", AF, 0x10),
    ("parity", AF, 0x04), ("subtract", AF, 0x02), ("carry", AF, 0x01),
];

impl Register {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|known| known.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        ALL.into_iter().map(|known| known.0)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (ALL.into_iter()).map(|(name, word, mask)| Self { name, word, mask })
    }

    pub(crate) fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn max(self) -> u16 {
        self.mask >> self.mask.trailing_zeros()
    }

    pub(crate) fn get(self, cpu: &Z80) -> u16 {
        (self.whole_word(cpu) & self.mask) >> self.mask.trailing_zeros()
    }

    pub(crate) fn set(self, cpu: &mut Z80, value: u16) {
        let word = self.whole_word(cpu) & !self.mask | value << self.mask.trailing_zeros();
        match self.word {
            Word::Main(pair) => cpu.main.set_pair(pair, word),
            Word::Alternate(pair) => cpu.alternate.set_pair(pair, word),
            Word::Ix => cpu.ix = word,
            Word::Iy => cpu.iy = word,
            Word::Sp => cpu.sp = word,
            Word::Pc => cpu.pc = word,
            Word::I => cpu.i = word as u8,
        }
    }

    fn whole_word(self, cpu: &Z80) -> u16 {
        match self.word {
            Word::Main(pair) => cpu.main.pair(pair),
            Word::Alternate(pair) => cpu.alternate.pair(pair),
            Word::Ix => cpu.ix,
            Word::Iy => cpu.iy,
            Word::Sp => cpu.sp,
            Word::Pc => cpu.pc,
            Word::I => cpu.i.into(),
        }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.max() {
            1 => write!(formatter, "the {} flag", self.name),
            _ => write!(formatter, "register {}", self.name),
        }
    }
}
