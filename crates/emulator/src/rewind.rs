//! Going back in time.
//!
//! A copy of the machine is kept for each half second. Any frame between two copies is reached
//! by running on from the earlier one, with the inputs that the log says were given.

use std::collections::VecDeque;

use zeddy_machine::{Checkpoint, T_STATES_PER_SECOND};

use crate::Emulator;

const COPY_INTERVAL: u64 = T_STATES_PER_SECOND / 2;
/// Five and a half minutes at the machine's own pace, in 45 MB. When the machine runs flat out
/// they are one recorded frame apart, and cover far longer.
const COPIES_KEPT: usize = 660;

/// A recorded instant: the clock, and how many inputs had been given.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    clock: u64,
    inputs: usize,
}

struct Stretch {
    start: Checkpoint,
    /// The first is the checkpoint's own.
    marks: Vec<Mark>,
}

/// The recent past of one [`Emulator`].
#[derive(Default)]
pub struct Rewind {
    stretches: VecDeque<Stretch>,
}

impl Rewind {
    /// Notes the present as a place to come back to. Call it once for each frame that is shown,
    /// and after changing the machine other than by an input, call [`Self::record_afresh`].
    pub fn record(&mut self, emulator: &Emulator) {
        let mark = mark_of(emulator);
        match self.stretches.back_mut() {
            Some(stretch) if stretch.marks.last() == Some(&mark) => {}
            Some(stretch)
                if stretch
                    .marks
                    .last()
                    .is_some_and(|last| last.clock <= mark.clock && last.inputs <= mark.inputs)
                    && mark.clock - stretch.marks[0].clock < COPY_INTERVAL
                    && stretch.start.can_lead_to(&emulator.machine) =>
            {
                stretch.marks.push(mark);
            }
            _ => self.record_afresh(emulator),
        }
    }

    /// [`Self::record`], with a whole copy of the machine.
    pub fn record_afresh(&mut self, emulator: &Emulator) {
        if self.stretches.len() == COPIES_KEPT {
            self.stretches.pop_front();
        }
        self.stretches.push_back(Stretch {
            start: emulator.machine.checkpoint(),
            marks: vec![mark_of(emulator)],
        });
    }

    /// Goes to the latest recorded instant before the present, and drops the inputs since.
    /// Returns false if there is none.
    pub fn step_back(&mut self, emulator: &mut Emulator) -> bool {
        self.steps_back(emulator, 1)
    }

    /// [`Self::step_back`] up to `count` times, for the cost of once.
    pub fn steps_back(&mut self, emulator: &mut Emulator, count: usize) -> bool {
        let latest = self
            .stretches
            .back()
            .and_then(|stretch| stretch.marks.last());
        let at_latest = latest == Some(&mark_of(emulator));
        let to_drop = if at_latest {
            count
        } else {
            count.saturating_sub(1)
        };
        let dropped = (0..to_drop).take_while(|_| self.drop_latest()).count();
        if at_latest && dropped == 0 {
            return false;
        }
        let Some(Stretch { start, marks }) = self.stretches.back() else {
            return false;
        };
        let target = marks[marks.len() - 1];
        // A silent copy does the running, and its events are dropped: they have all happened.
        let mut past = start.to_machine();
        for (clock, input) in emulator
            .input_log()
            .get(marks[0].inputs..target.inputs)
            .unwrap_or_default()
        {
            while past.run_until(*clock).is_some() {}
            past.apply(input.clone());
        }
        while past.run_until(target.clock).is_some() {}
        emulator.go_back_to(&past.checkpoint(), target.inputs);
        true
    }

    /// Keeps the oldest, whatever happens.
    fn drop_latest(&mut self) -> bool {
        let is_only_stretch = self.stretches.len() == 1;
        match self.stretches.back_mut() {
            Some(stretch) if stretch.marks.len() > 1 => stretch.marks.pop().is_some(),
            _ => !is_only_stretch && self.stretches.pop_back().is_some(),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let stretch =
            |it: &Stretch| size_of_val(it.start.state()) + it.marks.capacity() * size_of::<Mark>();
        self.stretches.iter().map(stretch).sum::<usize>()
            + self.stretches.capacity() * size_of::<Stretch>()
    }

    /// How far back it can go, in T-states.
    pub fn reach(&self, emulator: &Emulator) -> u64 {
        self.stretches.front().map_or(0, |oldest| {
            emulator.t_states().saturating_sub(oldest.marks[0].clock)
        })
    }
}

impl Emulator {
    /// Returns to a point in this run, at which so many inputs had been given.
    #[doc(hidden)]
    pub fn go_back_to(&mut self, checkpoint: &Checkpoint, inputs: usize) {
        self.machine.resume(checkpoint);
        self.timeline.truncate_inputs(inputs);
    }
}

fn mark_of(emulator: &Emulator) -> Mark {
    Mark {
        clock: emulator.t_states(),
        inputs: emulator.input_log().len(),
    }
}
