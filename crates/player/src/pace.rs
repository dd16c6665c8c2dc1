//! How far the machine runs, forwards or back, in each frame of real time.

use std::collections::VecDeque;

use zeddy_machine::{Activity, Event, Machine};
use zeddy_session::settings::Speed;
use zeddy_session::{End, Session};

/// Rewinding starts at the pace of play, and gains that much again after each of these.
const FRAMES_PER_GEAR: u32 = 30;
const TOP_GEAR: u32 = 16;
/// Five and a half minutes at 60 Hz.
const FRAMES_REMEMBERED: usize = 19_800;

/// Runs a session to a deadline or an event. This is [`Session::advance`], unless a debugger has
/// something in its place. To return no event short of the deadline is to halt the machine.
pub type Advance<'a> = &'a mut dyn FnMut(&mut Session, u64) -> Result<Option<Event>, End>;

/// How the machine ran in the last frame of real time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// By the user, or while the menu is open.
    Paused,
    /// By a debugger, which may change it meanwhile.
    Halted,
    Rewinding,
    /// This many times as fast as the real machine.
    Times(f64),
    FlatOut,
}

impl Default for Pace {
    fn default() -> Self {
        Self::Times(1.0)
    }
}

impl Pace {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Times(_) | Self::FlatOut)
    }
}

/// The controls for time, as on a tape recorder.
#[derive(Debug, Default)]
pub(crate) struct Transport {
    pub pace: Pace,
    pub closing: bool,
    pub paused: bool,
    pub fast_forward: bool,
    /// Fast forward was asked for during a load, and is to end with it.
    hurries_load: bool,
    /// How many frames the rewind key has been held for.
    pub rewinding_for: Option<u32>,
    /// The machine's clock at each frame that was shown. Rewind goes back through these.
    pub shown: VecDeque<u64>,
}

impl Transport {
    pub(crate) fn toggle_fast_forward(&mut self, machine: &Machine) {
        self.fast_forward ^= true;
        self.hurries_load = is_loading(machine);
    }

    /// Returns true if it has just done so.
    pub(crate) fn end_hurry_after_load(&mut self, machine: &Machine) -> bool {
        let is_over = self.fast_forward && self.hurries_load && !is_loading(machine);
        self.fast_forward &= !is_over;
        is_over
    }

    pub(crate) fn note_shown(&mut self, clock: u64) {
        if self.shown.len() == FRAMES_REMEMBERED {
            self.shown.pop_front();
        }
        self.forget_from(clock);
        self.shown.push_back(clock);
    }

    /// How many frames to go back by in this one, if the rewind key is held.
    pub(crate) fn rewind_step(&mut self) -> Option<u32> {
        let frames = self.rewinding_for.as_mut()?;
        *frames += 1;
        Some((1 + *frames / FRAMES_PER_GEAR).min(TOP_GEAR))
    }

    /// The clock that was shown this many frames before `now`, or else the earliest.
    pub(crate) fn clock_before(&mut self, now: u64, frames: u32) -> Option<u64> {
        self.forget_from(now);
        let place = self.shown.len().saturating_sub(frames.max(1) as usize);
        self.shown.get(place).copied()
    }

    fn forget_from(&mut self, clock: u64) {
        while self.shown.pop_back_if(|shown| *shown >= clock).is_some() {}
    }
}

fn is_loading(machine: &Machine) -> bool {
    machine.tape_progress().is_some() || machine.activity() == Activity::Loading
}

/// Whether the machine should run flat out just now.
pub(crate) fn is_in_a_hurry(machine: &Machine, speed: Speed, has_keys_waiting: bool) -> bool {
    match speed {
        Speed::Max => true,
        Speed::Auto => machine.prompt().is_none() && !machine.polls_keyboard(),
        // The editor takes a few keys a second, and people type faster than that.
        Speed::Times(_) => {
            matches!(
                machine.activity(),
                Activity::Waiting(_) | Activity::Editing | Activity::Refusing
            ) && machine.prompt().is_none()
                && (machine.is_typing() || has_keys_waiting)
        }
    }
}
