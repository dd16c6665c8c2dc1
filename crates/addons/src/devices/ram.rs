//! RAM below and above the usual 16K. The machine's memory map is the hardware.
//!
//! Ordinary programs scatter stray writes above and below their RAM. A weak clue costs a trial,
//! so it is heeded only at a few counts.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use zeddy_basic::sysvars;

use super::shapes::{CHARACTER_BYTES, HIGH, QS_CHARACTERS};
use crate::addon::Addon;
use crate::device::{Access, Clue, Device};
use crate::watch::{Condition, Watcher};

const LOW: Range<u16> = 0x2000..0x4000;
/// This many writes in a row, each next to the last, are meant. Above RAM it takes more, since a
/// block move may just overrun.
const LOW_BLOCK_WRITES: u8 = 16;
const HIGH_BLOCK_WRITES: u8 = u8::MAX;

/// The writes to one area. The counts stop at 255.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Writes {
    pub count: u8,
    pub last_address: u16,
    /// How many in a row have each been next to the last.
    pub in_block: u8,
}

impl Writes {
    /// Gives the new count, unless it was already at its limit.
    fn add(&mut self, address: u16) -> Option<u8> {
        let step = address.abs_diff(std::mem::replace(&mut self.last_address, address));
        self.in_block = match step {
            1 => self.in_block.saturating_add(1),
            _ => 1,
        };
        self.count = self.count.checked_add(1)?;
        Some(self.count)
    }
}

/// RAM at 8-16K.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LowRam {
    pub writes: Writes,
    /// The picture has been drawn from there since the last review.
    pub is_shown: bool,
}

impl Device for LowRam {
    const ADDON: Addon = Addon::LowRam;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        let condition = match clue {
            Clue::LostWrite {
                access,
                is_from_card,
            } if LOW.contains(&access.address) => match self.writes.add(access.address) {
                _ if is_from_card || self.writes.in_block >= LOW_BLOCK_WRITES => Condition::None,
                Some(1) if access.from_program => Condition::RunsDiffer,
                Some(CHARACTER_BYTES | u8::MAX) => Condition::RunsDiffer,
                _ => return,
            },
            Clue::Code { address, .. } if LOW.contains(&address) && watcher.is_written(address) => {
                Condition::None
            }
            Clue::Shown {
                page: 0x20..0x40, ..
            } => return self.is_shown = true,
            Clue::Review if self.is_shown => {
                self.is_shown = false;
                if self.writes.count == 0 || watcher.fitted.has_low_ram() {
                    return;
                }
                Condition::None
            }
            _ => return,
        };
        watcher.want(Self::ADDON, condition);
    }
}

/// RAM at 32-48K.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HighRam {
    pub writes: Writes,
}

impl Device for HighRam {
    const ADDON: Addon = Addon::HighRam;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        let condition = match clue {
            Clue::LostWrite {
                access,
                is_from_card,
            } if HIGH.contains(&access.address) => match self.writes.add(access.address) {
                _ if watcher.has_written_only(QS_CHARACTERS, HIGH) => return,
                _ if is_from_card || self.writes.in_block == HIGH_BLOCK_WRITES => Condition::None,
                Some(u8::MAX) => Condition::RunsDiffer,
                // A search for the end of RAM is to find the usual end, if that will do.
                Some(1) => Condition::GivesUp,
                _ => return,
            },
            Clue::Code { address, .. }
                if HIGH.contains(&address) && watcher.is_written(address) =>
            {
                Condition::None
            }
            _ => return,
        };
        if watcher.watch.may_add_high_ram {
            watcher.want(Self::ADDON, condition);
        }
    }
}

/// RAM at 32-64K. A write through the mirror at 48-64K always makes a difference, and some
/// programs mean it. One that keeps data up there reads it from there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TopRam {
    pub writes: Writes,
}

impl TopRam {
    /// POKE is the only thing that makes the firmware write up here.
    fn weigh(&mut self, access: Access) -> Option<Condition> {
        // That is how a stack is written, which a crash can take anywhere.
        let is_downwards = access.address == self.writes.last_address.wrapping_sub(1);
        if is_downwards && !access.from_program {
            self.writes.count = u8::MAX;
        }
        // A block here wrecks the system variables, and the crash would give clues of its own.
        let block = if access.address < 0x8000 + sysvars::PROGRAM {
            CHARACTER_BYTES
        } else {
            HIGH_BLOCK_WRITES
        };
        match (self.writes.add(access.address), access.from_program) {
            _ if self.writes.in_block == block && !is_downwards => Some(Condition::None),
            (Some(CHARACTER_BYTES), false) => Some(Condition::None),
            (Some(1), false) | (Some(CHARACTER_BYTES | u8::MAX), true) => {
                Some(Condition::ReadsBack)
            }
            _ => None,
        }
    }
}

impl Device for TopRam {
    const ADDON: Addon = Addon::TopRam;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        if let Clue::MirroredWrite(access) = clue
            && watcher.watch.may_add_high_ram
            && let Some(condition) = self.weigh(access)
        {
            watcher.want(Self::ADDON, condition);
        }
    }
}
