//! Going back over an emulator's timeline.

use std::cell::Cell;

use zeddy_machine::{Input, Machine};

use crate::Emulator;
use crate::run::timeline::Timeline;

/// Gives `emulator` each of `inputs` at its clock, and takes it on to `end`. `run` must bring it
/// to the clock that it is given. Every replay is made by this.
pub fn replay(
    emulator: &mut Emulator,
    inputs: &[(u64, Input)],
    end: u64,
    mut run: impl FnMut(&mut Emulator, u64),
) {
    for (clock, input) in inputs {
        run(emulator, end.min(*clock));
        emulator.apply(input.clone());
    }
    run(emulator, end);
}

impl Emulator {
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Keeps checkpoints from now on, and forgets any earlier ones.
    pub fn start_history(&mut self) {
        self.timeline.entries.clear();
        self.timeline.push(&self.machine, true);
    }

    /// Must follow a change that was not an input, such as setting a register, so that history
    /// has it too.
    pub fn note_change(&mut self) {
        self.timeline.move_anchor(&self.machine);
        self.timeline.record(&self.machine, true);
    }

    /// Runs the past again on a silent copy: from the last checkpoint at or before `from`, up to
    /// `to`, and short of any input given at `to`. `run` must take the machine to the clock that it
    /// is given. Returns the copy, with its own history, or `None` if no history is kept or the
    /// replay was cancelled. That is asked once a frame, so `run` has no need to.
    pub fn replay_history(
        &self,
        from: u64,
        to: u64,
        is_cancelled: impl Fn() -> bool,
        mut run: impl FnMut(&mut Machine, u64),
    ) -> Option<Self> {
        let Timeline {
            inputs,
            entries,
            launch,
            ..
        } = &self.timeline;
        let first = entries
            .iter()
            .rposition(|entry| entry.clock() <= from && entry.clock() < to)
            .unwrap_or(0);
        let start = entries.get(first)?;
        let machine = start.checkpoint.to_machine();
        let mut past = Self::around(machine, self.source.clone(), self.options.clone());
        past.timeline = Timeline {
            inputs: inputs[..start.inputs].to_vec(),
            entries: entries[..=first].to_vec(),
            anchors: start.anchors.clone(),
            launch: launch.clone(),
        };
        // The checkpoints made on the way make the next step back cheap.
        let was_cancelled = Cell::new(false);
        let mut run = |past: &mut Self, end: u64| {
            while !was_cancelled.get() {
                let until = end.min(past.t_states() + past.frame_t_states());
                run(&mut past.machine, until);
                past.timeline.record(&past.machine, false);
                was_cancelled.set(is_cancelled());
                if until == end {
                    break;
                }
            }
        };
        let changes = entries[first + 1..]
            .iter()
            .filter(|entry| entry.follows_change && entry.clock() < to);
        for change in changes {
            let given = &inputs[past.timeline.inputs.len()..change.inputs];
            replay(&mut past, given, change.clock(), &mut run);
            past.machine.resume(&change.checkpoint);
            past.timeline.entries.push(change.clone());
            past.timeline.anchors.clone_from(&change.anchors);
        }
        let rest = &inputs[past.timeline.inputs.len()..];
        let given = &rest[..rest.partition_point(|(clock, _)| *clock < to)];
        replay(&mut past, given, to, &mut run);
        (!was_cancelled.get()).then_some(past)
    }

    /// Returns to the first instruction boundary at or after `clock`, or to the start of history
    /// if that is later. What came after is forgotten.
    pub fn go_back(&mut self, clock: u64) {
        let clock = clock.min(self.t_states());
        // The events are dropped, since they have all happened.
        let run = |machine: &mut Machine, until| while machine.run_until(until).is_some() {};
        if let Some(past) = self.replay_history(clock, clock, || false, run) {
            self.machine.resume(&past.machine.checkpoint());
            self.timeline = past.timeline;
        }
    }
}
