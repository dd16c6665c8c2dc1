//! The things that a program can be made to do, and sets of them.

use zeddy_basic::program::HIGHEST_STORED_LINE;

const LINES: usize = HIGHEST_STORED_LINE as usize + 1;
const FIRST_ADDRESS: usize = 2 * 3 * LINES;
const WORDS: usize = (FIRST_ADDRESS + 0x10000) / 64;

/// How far a line has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Begun,
    /// It has done its work, which for an IF means that its condition held.
    Done,
    /// Its condition did not hold.
    Skipped,
}

/// A stage of a line, or an instruction of machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target(usize);

impl Target {
    /// The programs that the first one loads share a second range of line numbers.
    pub(super) fn line(is_first_program: bool, number: u16, stage: Stage) -> Self {
        let line = usize::from(!is_first_program) * LINES + usize::from(number);
        Self(3 * line + stage as usize)
    }

    pub(super) fn address(address: u16) -> Self {
        Self(FIRST_ADDRESS + usize::from(address))
    }

    pub(super) fn is_address(self) -> bool {
        self.0 >= FIRST_ADDRESS
    }

    pub(super) fn is_stage_of(self, number: u16, stage: Stage) -> bool {
        [true, false]
            .iter()
            .any(|&it| self == Self::line(it, number, stage))
    }

    /// The number of its line, if it is in the first program.
    pub(super) fn line_number(self) -> Option<u16> {
        (self.0 < 3 * LINES).then_some((self.0 / 3) as u16)
    }
}

#[derive(Clone)]
pub(super) struct Targets(Box<[u64]>);

impl Default for Targets {
    fn default() -> Self {
        Self(vec![0; WORDS].into())
    }
}

impl Targets {
    pub(super) fn contains(&self, Target(index): Target) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Returns true if it is new.
    pub(super) fn insert(&mut self, target: Target) -> bool {
        let is_new = !self.contains(target);
        self.0[target.0 / 64] |= 1 << (target.0 % 64);
        is_new
    }

    pub(super) fn add(&mut self, other: &Self) {
        (self.0.iter_mut().zip(&other.0)).for_each(|(word, other)| *word |= other);
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    pub(super) fn has_all(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| b & !a == 0)
    }

    pub(super) fn complement(&self) -> Self {
        Self(self.0.iter().map(|word| !word).collect())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Target> {
        let words = self.0.iter().enumerate().filter(|(_, word)| **word != 0);
        let candidates = words.flat_map(|(place, _)| (64 * place..64 * (place + 1)).map(Target));
        candidates.filter(|target| self.contains(*target))
    }
}
