//! What the add-ons' detectors have in common.
//!
//! An add-on that only answers a port is plugged in at the access that asks for it. One that
//! changes the memory map can't be, since the program has already run without it: that is a
//! [`Need`], which the machine's owner meets. All of this is state, and none of it looks at the
//! picture or the sound, so a run fits the same things at the same clocks however it is watched.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::addon::{Addon, Fitted};

/// An add-on that changes the memory map, and when the program first showed that it needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub addon: Addon,
    pub clock: u64,
    pub condition: Condition,
}

/// A clue may have been a slip. This is what a trial with the add-on must show for it to be kept.
/// They go from the surest clue to the weakest, and saved states hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Condition {
    /// Nothing: the clue is sure.
    None = 0,
    /// The program runs differently.
    RunsDiffer = 1,
    /// The program reads back what it wrote there.
    ReadsBack = 2,
    /// The program gives up without it, and not with it.
    GivesUp = 3,
    /// The TV finds sync with it, and not without it.
    FindsSync = 4,
}

/// What the owner of the machine should hear of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct News {
    /// These have plugged themselves in.
    pub plugged: Fitted,
    /// The firmware looked for a printer and found none. Told once.
    pub printer_missed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Watch {
    /// Only the first of the surest is kept. What a program does after that may be a crash.
    pub need: Option<Need>,
    /// Those of the fitted add-ons that plugged themselves in.
    pub plugged: Fitted,
    pub news: News,
    pub may_add_high_ram: bool,
    /// The program has crashed, so what the processor does is no clue.
    pub is_suspended: bool,
    /// The last byte written to each address that has no RAM of its own, for RAM that is fitted
    /// later. Checkpoints share it.
    pub kept_writes: Arc<BTreeMap<u16, u8>>,
}

/// What a detector can ask and do.
pub(crate) struct Watcher<'a> {
    pub fitted: &'a mut Fitted,
    pub watch: &'a mut Watch,
    pub clock: u64,
}

impl Watcher<'_> {
    /// Whether the add-on was asked for, and did not plug itself in.
    pub(crate) fn is_chosen(&self, addon: Addon) -> bool {
        (*self.fitted - self.watch.plugged).has(addon)
    }

    /// Whether the program has written to `address`, where there is no RAM.
    pub(crate) fn is_written(&self, address: u16) -> bool {
        self.watch.kept_writes.contains_key(&address)
    }

    /// Whether it has written in `area`, and only to its `part`.
    pub(crate) fn has_written_only(&self, part: Range<u16>, area: Range<u16>) -> bool {
        let mut written = self.watch.kept_writes.range(area);
        let is_in_part = |(address, _)| part.contains(address);
        written.next().is_some_and(is_in_part) && written.next_back().is_none_or(is_in_part)
    }

    /// Fits an add-on that leaves the memory map as it is.
    #[inline]
    pub(crate) fn plug_in(&mut self, addon: Addon) {
        if !self.fitted.has(addon) {
            *self.fitted = self.fitted.with(addon);
            self.watch.plugged = self.watch.plugged.with(addon);
            self.watch.news.plugged = self.watch.news.plugged.with(addon);
        }
    }

    /// Asks the machine's owner for an add-on that changes the memory map.
    pub(crate) fn want(&mut self, addon: Addon, condition: Condition) {
        let is_surest = |need: Need| condition < need.condition;
        if !self.fitted.has(addon) && self.watch.need.is_none_or(is_surest) {
            self.watch.need = Some(Need {
                addon,
                clock: self.clock,
                condition,
            });
        }
    }
}
