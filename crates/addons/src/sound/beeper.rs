//! Telling music from a picture.
//!
//! With no sound chip, a program makes a note by switching VSYNC on and off. A picture switches
//! it too: once a frame, and in pseudo hi-res briefly on every line. A real TV buzzes with that.
//! Here a pulse is heard only when the last few have come at the pace of a note.

const LINE_T_STATES: u64 = 207;
/// A pulse that only clears the line counter is shorter than this.
const BLIP_T_STATES: u64 = 100;
/// LOAD switches VSYNC faster than this while it listens, which is above hearing.
const LISTENING_T_STATES: u64 = 250;
/// Above 108 Hz nothing can be a frame. Below it, a note has to be roughly square.
const FRAME_LIKE_T_STATES: u64 = 30_000;
/// The printer's routine switches VSYNC once a row, at 21 Hz.
const LOWEST_NOTE_T_STATES: u64 = 3_250_000 / 30;
/// A hi-res frame can have three gaps in a row that pass for cycles of a note.
const CYCLES_BEFORE_HEARD: u8 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Beeper {
    is_on: bool,
    began_at: u64,
    ended_at: u64,
    /// How many cycles in a row have been like a note's.
    cycles: u8,
}

impl Beeper {
    /// Takes the state of VSYNC. Returns it again if it has changed, and is to be heard.
    pub(super) fn follow(&mut self, is_on: bool, from_program: bool, time: u64) -> Option<bool> {
        if std::mem::replace(&mut self.is_on, is_on) == is_on {
            return None;
        }
        if is_on {
            let (period, pulse) = (
                time.saturating_sub(self.began_at),
                self.ended_at.saturating_sub(self.began_at),
            );
            self.cycles = if is_like_a_note(period, pulse, from_program) {
                self.cycles.saturating_add(1)
            } else {
                0
            };
            self.began_at = time;
        } else {
            self.ended_at = time;
        }
        (self.cycles >= CYCLES_BEFORE_HEARD).then_some(is_on)
    }
}

fn is_like_a_note(period: u64, pulse: u64, from_program: bool) -> bool {
    // A driver may make its lines a little long or short, or send its blip only on some.
    let keeps_to_lines = period.abs_diff(LINE_T_STATES) <= 15 || (period + 2) % LINE_T_STATES <= 4;
    match period {
        _ if keeps_to_lines && pulse < BLIP_T_STATES => false,
        ..LISTENING_T_STATES => from_program,
        LISTENING_T_STATES..FRAME_LIKE_T_STATES => true,
        FRAME_LIKE_T_STATES..LOWEST_NOTE_T_STATES => (period / 4..period * 3 / 4).contains(&pulse),
        _ => false,
    }
}
