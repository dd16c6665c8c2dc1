//! A TV that runs its own beam, and lets sync pulses hurry it.
//!
//! A pulse that ends inside a window starts the next line, or the next frame if it was long.
//! Earlier ones are only drawn, as black. At the end of a window the beam flies back unasked.
//! Rolling, tearing and the stripes of LOAD all follow from that. No pulse can hold the beam back,
//! so a frame is completed within [`LONGEST_FRAME_T_STATES`] whatever the signal.

use std::ops::Range;

use crate::frame::{LINES, VISIBLE_T_STATES};
use crate::{Canvas, LINE_T_STATES};

const SHORTEST_LINE_SYNC: u64 = 8;
/// H.E.R.O. makes do with 174 T, and the brief pulses of pseudo hi-res must not count.
const SHORTEST_FRAME_SYNC: u64 = 160;
const LINE_WINDOW: Range<u64> = LINE_T_STATES - 15..LINE_T_STATES + 15;
/// A frame pulse upsets the line oscillator, which finds sync again before the picture begins.
const FLYBACK_LINES: u16 = 8;
/// Wide enough for both standards, and for games that make odd frames.
const FRAME_WINDOW: Range<u16> = 200..LINES as u16;
/// The frame of a TV that hears no sync at all.
pub const LONGEST_FRAME_T_STATES: u64 = FRAME_WINDOW.end as u64 * LINE_WINDOW.end;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tv {
    /// When the beam left the left edge.
    pub line_start: u64,
    /// Lines since the beam left the top.
    pub line: u16,
    /// When the latest sync pulse began.
    pub sync_start: u64,
    /// Frames completed since power-on.
    pub frames: u64,
    /// Whether the last frame was ended by a sync pulse.
    pub locked: bool,
}

impl Tv {
    pub(crate) fn is_possible_at(&self, now: u64) -> bool {
        let line_is_recent = self.line_start <= now && now - self.line_start < 4 * LINE_T_STATES;
        line_is_recent && self.sync_start.max(self.frames) <= now && self.line < FRAME_WINDOW.end
    }

    #[inline(always)]
    pub(crate) fn begin_sync(&mut self, now: u64) {
        self.sync_start = now;
    }

    #[inline(always)]
    pub(crate) fn end_sync(&mut self, now: u64, canvas: &mut Canvas) {
        let in_blanking = self.sync_start >= self.line_start + VISIBLE_T_STATES;
        let in_window = now - self.line_start < LINE_WINDOW.end;
        if in_blanking && in_window && now - self.sync_start >= SHORTEST_LINE_SYNC {
            self.next_line(now, canvas);
        } else {
            self.end_unusual_sync(now, canvas);
        }
    }

    #[cold]
    fn end_unusual_sync(&mut self, now: u64, canvas: &mut Canvas) {
        self.hold_sync(now, canvas);
        let length = now - self.sync_start;
        // The end of a frame pulse says nothing of where lines start.
        if length >= SHORTEST_FRAME_SYNC {
            if FRAME_WINDOW.contains(&self.line) {
                self.next_frame(true, canvas);
            }
        } else if length >= SHORTEST_LINE_SYNC {
            let (age, in_flyback) = (now - self.line_start, self.line < FLYBACK_LINES);
            if LINE_WINDOW.contains(&age) || (in_flyback && age > LINE_T_STATES / 2) {
                self.next_line(now, canvas);
            }
        }
    }

    /// When the beam will fly back, if no pulse comes.
    #[inline(always)]
    pub(crate) fn flyback_due(&self) -> u64 {
        self.line_start + LINE_WINDOW.end
    }

    /// Whether one pulse that could not be seen has moved the beam down a line from `earlier`.
    pub(crate) fn is_line_after(&self, earlier: &Self) -> bool {
        (self.frames, self.line) == (earlier.frames, earlier.line + 1)
            && self.line_start < earlier.flyback_due()
            && (earlier.line_start + VISIBLE_T_STATES..self.line_start).contains(&self.sync_start)
    }

    /// Runs the beam up to `now`, for a machine that may send no edge for a long time.
    pub(crate) fn run_free(&mut self, now: u64, in_sync: bool, canvas: &mut Canvas) {
        while now - self.line_start >= LINE_WINDOW.end {
            if in_sync {
                self.hold_sync(now, canvas);
            } else {
                self.next_line(self.line_start + LINE_WINDOW.end, canvas);
            }
        }
    }

    /// Runs the beam up to `now`, under a sync pulse that began at `sync_start`.
    #[cold]
    pub(crate) fn hold_sync(&mut self, now: u64, canvas: &mut Canvas) {
        loop {
            let black_from = self.sync_start.saturating_sub(self.line_start);
            canvas.blacken(self.line, black_from..now - self.line_start);
            if now - self.line_start < LINE_WINDOW.end {
                return;
            }
            // A level that stays low pulls neither way, so the line oscillator keeps its phase.
            let held = black_from < LINE_T_STATES
                && now - self.sync_start > LINE_WINDOW.end - LINE_WINDOW.start;
            let length = if held { LINE_T_STATES } else { LINE_WINDOW.end };
            self.next_line(self.line_start + length, canvas);
            if self.sync_start <= self.line_start {
                self.hold_whole_lines(now, canvas);
            }
        }
    }

    /// BASIC in FAST mode holds sync all the time, so the lines that it covers are done together.
    fn hold_whole_lines(&mut self, now: u64, canvas: &mut Canvas) {
        while let Some(spare) = (now - self.line_start).checked_sub(LINE_WINDOW.end) {
            let count = (spare / LINE_T_STATES + 1).min((FRAME_WINDOW.end - self.line).into());
            let last = self.line + count as u16 - 1;
            if let Some(frame) = canvas.drawn_frame() {
                (self.line..=last).for_each(|line| frame.blacken(line, 0..LINE_WINDOW.end));
            }
            self.line = last;
            self.next_line(self.line_start + count * LINE_T_STATES, canvas);
        }
    }

    #[inline(always)]
    pub(crate) fn next_line(&mut self, now: u64, canvas: &mut Canvas) {
        self.line_start = now;
        self.line += 1;
        if self.line >= FRAME_WINDOW.end {
            self.next_frame(false, canvas);
        }
    }

    #[cold]
    fn next_frame(&mut self, locked: bool, canvas: &mut Canvas) {
        canvas.finish_frame(self.line);
        self.line = 0;
        self.frames += 1;
        self.locked = locked;
    }

    /// For when the beam has been put back: rubs out all that it will draw again after `now`.
    pub fn erase_ahead(&self, now: u64, canvas: &mut Canvas) {
        if let Some(frame) = canvas.drawn_frame() {
            // The pixels of a byte follow its fetch by 4 T.
            frame.erase_from(self.line, now + 4 - self.line_start);
        }
    }

    /// Draws 8 pixels from each byte, one every 4 T from `start`. The TV's state does not depend
    /// on what is drawn, so a caller that needs no picture may leave this out.
    #[inline(always)]
    pub(crate) fn draw(&self, start: u64, pixels: &[u8], colours: &[u8], canvas: &mut Canvas) {
        let age = start - self.line_start;
        if age + 4 * pixels.len() as u64 <= LINE_WINDOW.end {
            canvas.draw(self.line, age, pixels, colours);
        } else {
            self.draw_across_flyback(age, pixels, colours, canvas);
        }
    }

    #[inline(always)]
    pub(crate) fn whole_bytes<'a, const COUNT: usize>(
        &self,
        start: u64,
        canvas: &'a mut Canvas,
    ) -> Option<&'a mut [u8; COUNT]> {
        let age = start - self.line_start;
        if age + 4 * COUNT as u64 > LINE_WINDOW.end {
            return None;
        }
        canvas.drawn_frame()?.whole_bytes(self.line, age)
    }

    #[cold]
    fn draw_across_flyback(&self, age: u64, pixels: &[u8], colours: &[u8], canvas: &mut Canvas) {
        for (place, age) in (age..).step_by(4).take(pixels.len()).enumerate() {
            let line = self.line + (age / LINE_WINDOW.end) as u16;
            let colour = colours.get(place..=place).unwrap_or_default();
            canvas.draw(line, age % LINE_WINDOW.end, &pixels[place..=place], colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Canvas, LONGEST_FRAME_T_STATES, Ula};

    /// Sends `frames` frames of `lines` lines, and returns how many the TV showed and if locked.
    fn watch(frames: u64, lines: u64, vsync_t_states: u64) -> (u64, bool) {
        let (mut ula, mut canvas) = (Ula::default(), Canvas::default());
        for frame in 1..=frames {
            let end = frame * lines * 207 + 50;
            ula.read_port(end - vsync_t_states, 0xFE, &mut canvas);
            ula.write_port(end, 0xFF, &mut canvas);
        }
        (ula.tv.frames, ula.tv.locked)
    }

    #[test]
    fn it_locks_to_both_standards_and_to_long_frames() {
        for lines in [262, 310, 380] {
            assert_eq!(watch(20, lines, 1232), (20, true), "{lines} lines");
        }
    }

    #[test]
    fn it_locks_to_a_frame_sync_shorter_than_a_line() {
        assert_eq!(watch(20, 310, 174), (20, true));
    }

    #[test]
    fn it_completes_frames_under_pulses_of_any_length_and_rate() {
        for length in [1, 8, 11, 30, 100, 159, 160, 400] {
            for gap in [1, 11, 25, 60, 92, 150, 207, 1000] {
                let (mut ula, mut canvas) = (Ula::default(), Canvas::default());
                let end = 3 * LONGEST_FRAME_T_STATES;
                for now in (0..end).step_by((length + gap) as usize) {
                    ula.read_port(now, 0xFE, &mut canvas);
                    ula.write_port(now + length, 0xFF, &mut canvas);
                }
                assert!(ula.tv.frames >= 2, "{length} T pulses, {gap} T apart");
            }
        }
    }

    #[test]
    fn it_rolls_when_frame_sync_is_too_short() {
        assert_eq!(watch(40, 310, 100), (31, false));
    }

    #[test]
    fn it_ignores_frame_sync_that_comes_early() {
        assert_eq!(watch(30, 100, 1232), (15, true));
    }

    #[test]
    fn it_finds_line_sync_again_after_a_jump() {
        for jump in 0..207 {
            let (mut ula, mut canvas) = (Ula::default(), Canvas::default());
            ula.acknowledge_interrupt(1000 + jump, &mut canvas);
            ula.advance(1000 + jump + 36 + 20 * 207, &mut canvas);
            assert_eq!(ula.tv.line_start + 191, ula.hsync_start, "jump {jump}");
        }
    }
}
