//! The line timer and the two latches.

use crate::{Canvas, LINE_T_STATES, Tv};

pub const HSYNC_T_STATES: u64 = 16;
/// From the start of the response to /INT to the HSYNC that it causes.
const INTERRUPT_TO_HSYNC: u64 = 20;

/// From the start of the TV's line to the next HSYNC, while the TV follows the line timer.
const LINE_TO_HSYNC: u64 = LINE_T_STATES - HSYNC_T_STATES;
/// When a ZX80's timer fires: later than any clock, and far from overflow.
pub(crate) const NEVER: u64 = 1 << 62;

/// A line in which nothing happened but one HSYNC, which the TV followed.
#[derive(Clone, Copy, Debug)]
pub struct SteadyLine {
    t_states: u8,
    sync_t_states: u8,
}

/// The ULA, and the TV on its output.
///
/// Nothing here ticks. The owner calls [`Self::advance`] before it looks or acts, and the edges
/// that fell due are then dealt with in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ula {
    /// When the pulse began if `in_hsync`, else when the next one will.
    pub hsync_start: u64,
    pub in_hsync: bool,
    pub in_vsync: bool,
    /// The NMI generator's latch.
    pub nmi_enabled: bool,
    /// An NMI edge that the processor has yet to answer.
    pub nmi_pending: bool,
    /// The row of a character's shape, 0 to 7.
    pub line_counter: u8,
    pub tv: Tv,
}

impl Default for Ula {
    fn default() -> Self {
        Self {
            hsync_start: LINE_TO_HSYNC,
            in_hsync: false,
            in_vsync: false,
            nmi_enabled: false,
            nmi_pending: false,
            line_counter: 0,
            tv: Tv::default(),
        }
    }
}

impl Ula {
    /// Whether a ULA that had been advanced to `now` could be in this state.
    pub fn is_possible_at(&self, now: u64) -> bool {
        let hsync_is_near = if self.in_hsync {
            self.hsync_start < now && now - self.hsync_start < HSYNC_T_STATES
        } else {
            (now..=now + LINE_T_STATES).contains(&self.hsync_start)
        };
        hsync_is_near && self.line_counter < 8 && self.tv.is_possible_at(now)
    }

    /// Deals with every edge of HSYNC that came before `now`.
    #[inline(always)]
    pub fn advance(&mut self, now: u64, canvas: &mut Canvas) {
        if now > self.hsync_start {
            self.pass_edges(now, canvas);
        }
    }

    /// [`Self::advance`], with a short cut for one whole pulse that the TV is locked to.
    #[inline(always)]
    pub fn advance_line(&mut self, now: u64, canvas: &mut Canvas) {
        let end = self.hsync_start + HSYNC_T_STATES;
        let passes_one = (end..=self.hsync_start + LINE_T_STATES).contains(&now);
        if passes_one
            && !self.in_hsync
            && !self.in_vsync
            && self.tv.line_start + LINE_T_STATES == end
        {
            self.begin_hsync();
            self.in_hsync = false;
            self.tv.next_line(end, canvas);
            self.hsync_start += LINE_T_STATES;
        } else {
            self.advance(now, canvas);
        }
    }

    /// Whether no sync is being sent, and the TV follows the line timer, if there is one.
    #[inline(always)]
    pub fn is_steady(&self) -> bool {
        let is_in_step = [self.tv.line_start + LINE_TO_HSYNC, NEVER].contains(&self.hsync_start);
        is_in_step && !self.in_hsync && !self.in_vsync
    }

    /// The line that has passed since `earlier`, if it was a steady one. No port may have been used.
    pub fn line_since(&self, earlier: &Self) -> Option<SteadyLine> {
        let has_one_pulse = self.line_counter == (earlier.line_counter + 1) & 7;
        let is_steady = self.is_steady() && earlier.is_steady();
        (is_steady && has_one_pulse && self.tv.is_line_after(&earlier.tv)).then(|| SteadyLine {
            t_states: (self.tv.line_start - earlier.tv.line_start) as u8,
            sync_t_states: (self.tv.line_start - self.tv.sync_start) as u8,
        })
    }

    /// Does again what [`Self::line_since`] saw, on the same line of another frame.
    #[inline(always)]
    pub fn repeat_line(&mut self, line: SteadyLine) {
        self.line_counter = (self.line_counter + 1) & 7;
        self.tv.line += 1;
        self.tv.line_start += u64::from(line.t_states);
        self.tv.sync_start = self.tv.line_start - u64::from(line.sync_t_states);
        self.hsync_start = self.hsync_start.max(self.tv.line_start + LINE_TO_HSYNC);
    }

    #[inline]
    fn pass_edges(&mut self, now: u64, canvas: &mut Canvas) {
        while now > self.hsync_start {
            if !self.in_hsync {
                self.begin_hsync();
            }
            let end = self.hsync_start + HSYNC_T_STATES;
            if now < end {
                return;
            }
            self.end_hsync(end, canvas);
            self.hsync_start += LINE_T_STATES;
            if self.in_vsync && now >= end + 2 * LINE_T_STATES {
                // Under VSYNC the TV sees no pulses, so the last whole one stands for them all.
                self.hsync_start += ((now - end) / LINE_T_STATES - 1) * LINE_T_STATES;
            }
        }
    }

    #[inline(always)]
    fn begin_hsync(&mut self) {
        self.in_hsync = true;
        self.nmi_pending |= self.nmi_enabled;
        if !self.in_vsync {
            self.line_counter = (self.line_counter + 1) & 7;
            self.tv.begin_sync(self.hsync_start);
        }
    }

    #[inline(always)]
    fn end_hsync(&mut self, now: u64, canvas: &mut Canvas) {
        self.in_hsync = false;
        if self.in_vsync {
            self.tv.hold_sync(now, canvas);
        } else {
            self.tv.end_sync(now, canvas);
        }
    }

    /// When /WAIT, which follows /NMI, will next be released, if it is active in T-state `now`.
    /// The ULA must have been advanced past `now`, or to the start of the same machine cycle.
    #[inline(always)]
    pub fn wait_ends(&self, now: u64) -> Option<u64> {
        let end = self.hsync_start + HSYNC_T_STATES;
        (self.nmi_enabled && (self.hsync_start..end).contains(&now)).then_some(end)
    }

    /// The response to /INT resets the line timer, which is how software places HSYNC.
    #[inline(always)]
    pub fn acknowledge_interrupt(&mut self, now: u64, canvas: &mut Canvas) {
        self.advance(now, canvas);
        if self.in_hsync {
            self.end_hsync(now, canvas);
        }
        self.hsync_start = now + INTERRUPT_TO_HSYNC;
    }

    /// A read with A0 low starts VSYNC, unless the NMI generator is on.
    pub fn read_port(&mut self, now: u64, port: u16, canvas: &mut Canvas) {
        self.advance(now, canvas);
        if port & 1 == 0 && !self.nmi_enabled && !self.in_vsync {
            self.in_vsync = true;
            self.line_counter = 0;
            if !self.in_hsync {
                self.tv.begin_sync(now);
            }
        }
    }

    /// Any write ends VSYNC. A0 low turns the NMI generator on, and A1 low turns it off.
    pub fn write_port(&mut self, now: u64, port: u16, canvas: &mut Canvas) {
        self.advance(now, canvas);
        if self.in_vsync {
            self.in_vsync = false;
            if !self.in_hsync {
                self.tv.end_sync(now, canvas);
            }
        }
        if port & 2 == 0 {
            self.nmi_enabled = false;
        }
        if port & 1 == 0 && !self.nmi_enabled {
            self.nmi_enabled = true;
            self.nmi_pending |= self.in_hsync;
        }
    }

    /// A short cut for [`Self::shift_out`] without colour: the frame's own bytes for those pixels,
    /// if they fall on whole ones, as standard text does.
    #[inline(always)]
    pub fn whole_bytes<'a, const COUNT: usize>(
        &self,
        fetch_start: u64,
        canvas: &'a mut Canvas,
    ) -> Option<&'a mut [u8; COUNT]> {
        if self.in_vsync {
            None
        } else {
            self.tv.whole_bytes(fetch_start + 4, canvas)
        }
    }

    /// Sends out the pixels of bytes fetched every 4 T from `fetch_start`, with Chroma's colours
    /// if `colours` is not empty. No edge of HSYNC may fall among those fetches.
    #[inline(always)]
    pub fn shift_out(&self, fetch_start: u64, pixels: &[u8], colours: &[u8], canvas: &mut Canvas) {
        if !self.in_vsync {
            self.tv.draw(fetch_start + 4, pixels, colours, canvas);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_counter_steps_on_hsync_and_vsync_holds_it_at_zero() {
        let (mut ula, mut canvas) = (Ula::default(), Canvas::default());
        ula.advance(11 * 207, &mut canvas);
        assert_eq!(ula.line_counter, 3);
        ula.read_port(11 * 207, 0xFE, &mut canvas);
        ula.write_port(14 * 207, 0xFF, &mut canvas);
        assert_eq!(ula.line_counter, 0);
        assert_eq!(
            ula.hsync_start,
            15 * 207 - 16,
            "VSYNC leaves the line timer alone"
        );
    }

    #[test]
    fn turning_the_generator_on_during_hsync_makes_an_nmi_at_once() {
        for (now, pending) in [(190, false), (195, true), (207, false)] {
            let (mut ula, mut canvas) = (Ula::default(), Canvas::default());
            ula.write_port(now, 0xFE, &mut canvas);
            assert_eq!(ula.nmi_pending, pending, "at {now}");
            assert_eq!(ula.wait_ends(now), pending.then_some(207));
        }
    }

    #[test]
    fn reading_the_keys_makes_no_vsync_while_the_generator_is_on() {
        let (mut ula, mut canvas) = (Ula::default(), Canvas::default());
        ula.write_port(0, 0xFE, &mut canvas);
        ula.read_port(10, 0xFE, &mut canvas);
        assert!(!ula.in_vsync);
    }
}
