//! The ZX80's sync, which is a few flip-flops where the ZX81 has a line timer.
//!
//! Opcode fetches clock them. HSYNC begins at the second fetch after the response to /INT and ends
//! at the fourth, so a line is as long as the code makes it, and there is none while BASIC
//! computes. VSYNC and the pixels are as on the ZX81, so the rest of its state is a [`Ula`] whose
//! timer never fires.

use crate::ula::NEVER;
use crate::{Canvas, HSYNC_T_STATES, Model, Ula};

/// A response to /INT is followed by this many fetches, and the last two are under HSYNC.
const FETCHES_TO_SYNC_END: u8 = 4;
const FETCHES_IN_SYNC: u8 = 2;

impl Ula {
    /// At power-on.
    pub fn of(model: Model) -> Self {
        let mut ula = Self::default();
        if model == Model::Zx80 {
            ula.hsync_start = NEVER;
        }
        ula
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zx80Sync {
    /// The fetches that have yet to begin before HSYNC is over.
    pub fetches_left: u8,
}

impl Zx80Sync {
    /// Whether a ZX80 could be in this state at `now`.
    pub fn is_possible_at(self, now: u64, ula: &Ula) -> bool {
        let has_no_timer = ula.hsync_start == NEVER && !ula.nmi_enabled && !ula.nmi_pending;
        has_no_timer
            && self.fetches_left <= FETCHES_TO_SYNC_END
            && ula.line_counter < 8
            && ula.tv.is_possible_at(now)
    }

    /// The first clock at which a fetch does anything, so the owner may leave out those before it.
    /// It is 0 while fetches are being counted. At other times one may be told of twice.
    #[inline]
    pub fn next_due(self, ula: &Ula) -> u64 {
        if self.fetches_left > 0 || ula.in_hsync {
            0
        } else {
            ula.tv.flyback_due() + 1
        }
    }

    /// The response is itself a fetch, as far as the flip-flops can tell.
    pub fn acknowledge_interrupt(&mut self, now: u64, ula: &mut Ula, canvas: &mut Canvas) {
        self.fetch(now, ula, canvas);
        self.fetches_left = FETCHES_TO_SYNC_END;
    }

    /// An opcode fetch begins.
    #[inline]
    pub fn fetch(&mut self, now: u64, ula: &mut Ula, canvas: &mut Canvas) {
        // The flip-flops turn over as the last cycle ends.
        let now = now.saturating_sub(1);
        ula.tv.run_free(now, ula.in_hsync || ula.in_vsync, canvas);
        self.fetches_left = self.fetches_left.saturating_sub(1);
        let in_hsync = (1..=FETCHES_IN_SYNC).contains(&self.fetches_left);
        if std::mem::replace(&mut ula.in_hsync, in_hsync) == in_hsync || ula.in_vsync {
            return;
        }
        if in_hsync {
            ula.line_counter = (ula.line_counter + 1) & 7;
            ula.tv.begin_sync(now);
        } else {
            // What is longer than the ZX81's pulse is off the edge of a real screen.
            if now - ula.tv.sync_start < 2 * HSYNC_T_STATES {
                ula.tv.sync_start = ula.tv.sync_start.max(now.saturating_sub(HSYNC_T_STATES));
            }
            ula.tv.end_sync(now, canvas);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hsync_lasts_from_the_second_fetch_after_an_interrupt_to_the_fourth() {
        let (mut sync, mut canvas) = (Zx80Sync::default(), Canvas::default());
        let mut ula = Ula::of(Model::Zx80);
        sync.acknowledge_interrupt(170, &mut ula, &mut canvas);
        let levels = [183, 187, 197, 207, 212].map(|now| {
            sync.fetch(now, &mut ula, &mut canvas);
            ula.in_hsync
        });
        assert_eq!(levels, [false, true, true, false, false]);
        assert_eq!((ula.line_counter, ula.tv.line), (1, 1));
    }

    #[test]
    fn with_no_interrupts_the_tv_rolls_on_and_the_line_counter_stands_still() {
        let (mut sync, mut canvas) = (Zx80Sync::default(), Canvas::default());
        let mut ula = Ula::of(Model::Zx80);
        for now in (0..=2 * crate::LONGEST_FRAME_T_STATES + 4).step_by(4) {
            sync.fetch(now, &mut ula, &mut canvas);
        }
        assert_eq!(
            (ula.tv.frames, ula.tv.locked, ula.line_counter),
            (2, false, 0)
        );
    }
}
