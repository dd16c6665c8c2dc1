//! How long a key must stay down, or up, for a program to see that once.
//!
//! A loop may test for each of its keys at a place of its own, so one read is not enough: the key
//! stays until every place has had it, and goes before any has it again. Only a copy of the machine
//! that runs ahead can tell when that is.

use super::lookout::{Lookout, Read, Sight, frames};
use crate::{Input, Keys, Machine};

/// A program that reads nothing for this long is not waiting for keys.
const PATIENCE_FRAMES: u64 = 150;
/// About as long as a finger's tap, which a program can count on to last from one read to the next.
const TAP_FRAMES: u64 = 7;
/// Machine code may want two scans that agree.
const DEBOUNCE_FRAMES: u64 = 3;

/// The watch on one change of the keys or the joystick.
pub struct Dwell {
    keys: Keys,
    has_joystick: bool,
    changed: Lookout,
    /// Shows which places belong to the loop that the program was in. Those that the key leads to,
    /// such as the next page's wait, are not to have it.
    unchanged: Option<Lookout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Never,
    By {
        clock: u64,
        /// The program is in a slow loop that takes the keys as it finds them. Any other may have
        /// to see a key come up before it takes the next.
        is_sampling: bool,
    },
}

impl Dwell {
    /// `keys`, and perhaps the joystick, have just changed in `machine`. If they have gone down,
    /// `undo` would lift them again.
    pub fn new(machine: &Machine, keys: Keys, has_joystick: bool, undo: &[Input]) -> Self {
        let copy = machine.checkpoint().to_machine();
        let unchanged = (machine.is_in_basic() && !undo.is_empty()).then(|| {
            let mut copy = copy.clone();
            undo.iter().for_each(|input| copy.apply(input.clone()));
            Lookout::new(copy)
        });
        Self {
            keys,
            has_joystick,
            changed: Lookout::new(copy),
            unchanged,
        }
    }

    /// Runs the copies on as far as `deadline`, and gives the answer once there is one.
    pub fn look_until(&mut self, deadline: u64) -> Option<Seen> {
        let frame = frames(&self.changed.machine, 1);
        loop {
            let now = self.changed.machine.clock();
            let reads = self.reads_of_one_tap();
            let last = reads.last().map(|read| read.clock);
            let has_passed_all = self.unchanged.as_ref().is_some_and(|it| {
                let has_passed = |read: &Read| self.changed.has_read_at(read.site);
                it.is_done() && it.reads.iter().all(has_passed)
            });
            let is_over = has_passed_all && last.is_some_and(|it| now > it + TAP_FRAMES * frame);
            let first = self.changed.reads.first();
            let since = first.map_or(self.changed.began, |read| read.clock);
            if self.changed.is_done() || is_over || now > since + PATIENCE_FRAMES * frame {
                return Some(self.seen(reads, frame));
            }
            if now >= deadline {
                return None;
            }
            self.changed.run_until(now + frame);
            if let Some(unchanged) = &mut self.unchanged {
                unchanged.run_until(now + frame);
            }
        }
    }

    /// Whether the program has been seen to read anything yet.
    pub fn has_reads(&self) -> bool {
        !self.changed.reads.is_empty()
    }

    /// The reads in the program's loop, and any that follow hard upon them.
    fn reads_of_one_tap(&self) -> &[Read] {
        let (reads, tap) = (
            &self.changed.reads,
            frames(&self.changed.machine, TAP_FRAMES),
        );
        let is_too_late = |pair: &[Read]| {
            pair[1].clock - pair[0].clock > tap
                && (self.unchanged.as_ref()).is_some_and(|it| !it.has_read_at(pair[1].site))
        };
        let end = reads.windows(2).position(is_too_late);
        &reads[..end.map_or(reads.len(), |place| place + 1)]
    }

    fn seen(&self, reads: &[Read], frame: u64) -> Seen {
        let sees = |read: &&Read| read.site.sight.takes_in(self.keys, self.has_joystick);
        let Some(last) = reads.iter().rfind(sees) else {
            return Seen::Never;
        };
        // The picture may come between the start of a read and its end.
        let mut clock = last.clock + frame;
        if last.site.in_text == 0 && last.site.sight != Sight::Joystick {
            clock = clock.max(self.changed.began + DEBOUNCE_FRAMES * frame);
        }
        let is_sampling = self.unchanged.as_ref().is_some_and(|it| {
            let pass = (it.came_round.zip(it.reads.first())).map(|(end, read)| end - read.clock);
            let is_usual = |read: &Read| it.has_read_at(read.site);
            pass.is_none_or(|pass| pass > TAP_FRAMES * frame)
                && self.changed.reads.iter().all(is_usual)
        });
        Seen::By {
            clock: clock.min(self.changed.came_round.unwrap_or(u64::MAX)),
            is_sampling,
        }
    }
}
