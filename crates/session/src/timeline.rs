//! A run's past: every input, and checkpoints of the machine. Any earlier clock is reached by
//! running on from the checkpoint before it, with the inputs that were given since.
//!
//! Checkpoints are kept only on request. There is always an anchor, from which the run can be made
//! again with other add-ons. A saved state holds it, so a resumed run fits as the unbroken one does.

use std::sync::Arc;

use zeddy_machine::{Checkpoint, Input, Machine, T_STATES_PER_SECOND};

use crate::Emulator;

const CHECKPOINT_INTERVAL: u64 = T_STATES_PER_SECOND / 2;
/// About 35 MB. Beyond that the older ones are thinned out, so the start stays in reach.
const MAX_CHECKPOINTS: usize = 512;
/// An anchor moves on at the next input once it is this old or this far behind. That bounds the
/// time that fitting takes, and the size of a saved state.
const ANCHOR_AGE: u64 = 10 * 60 * T_STATES_PER_SECOND;
const ANCHOR_INPUTS: usize = 10_000;
/// With no input it stays, until it is out of reach.
const MAX_ANCHOR_AGE: u64 = 6 * ANCHOR_AGE;

/// A machine from which the inputs alone lead to the present.
#[derive(Clone)]
pub(crate) struct Anchor {
    pub checkpoint: Arc<Checkpoint>,
    /// How many inputs had been given.
    inputs: usize,
}

impl Anchor {
    pub fn clock(&self) -> u64 {
        self.checkpoint.state().clock()
    }
}

#[derive(Clone)]
struct Entry {
    checkpoint: Arc<Checkpoint>,
    /// How many inputs had been given.
    inputs: usize,
    /// It follows a change that running on from the entry before would not make.
    follows_change: bool,
    anchors: Vec<Anchor>,
}

impl Entry {
    fn clock(&self) -> u64 {
        self.checkpoint.state().clock()
    }
}

/// The inputs of one [`Emulator`] and, once [`Emulator::start_history`] is called, its checkpoints.
#[derive(Clone, Default)]
pub struct Timeline {
    inputs: Vec<(u64, Input)>,
    entries: Vec<Entry>,
    /// The first is the one to use. A resumed run has a second, where it was resumed, in case the
    /// files that were read before then are not to be had.
    anchors: Vec<Anchor>,
    launch: Option<Anchor>,
}

/// Anchors.
impl Timeline {
    /// The past of a saved state: an anchor at `machine`, and the inputs since.
    pub(crate) fn since(machine: &Machine, inputs: Vec<(u64, Input)>) -> Self {
        let mut timeline = Self::default();
        timeline.add_anchor(machine);
        Self { inputs, ..timeline }
    }

    pub(crate) fn anchor(&self) -> &Anchor {
        self.anchors.first().expect("every run begins with one")
    }

    /// The anchor at which the program began to load, unless the run came from a saved state.
    pub(crate) fn launch(&self) -> Option<&Anchor> {
        self.launch.as_ref()
    }

    pub(crate) fn anchors_in_reach(&self, now: u64) -> impl Iterator<Item = &Anchor> {
        let reach = now.saturating_sub(MAX_ANCHOR_AGE)..=now;
        self.anchors
            .iter()
            .filter(move |it| reach.contains(&it.clock()))
    }

    pub(crate) fn inputs_since(&self, anchor: &Anchor) -> &[(u64, Input)] {
        &self.inputs[anchor.inputs..]
    }

    /// A timeline with only the inputs that were given before `anchor`.
    pub(crate) fn inputs_before(&self, anchor: &Anchor) -> Self {
        Self {
            inputs: self.inputs[..anchor.inputs].to_vec(),
            ..Self::default()
        }
    }

    pub(crate) fn add_anchor(&mut self, machine: &Machine) {
        self.anchors.push(Anchor {
            checkpoint: Arc::new(machine.checkpoint()),
            inputs: self.inputs.len(),
        });
    }

    /// Makes the machine, as it is now, the only anchor.
    pub(crate) fn move_anchor(&mut self, machine: &Machine) {
        self.anchors.clear();
        self.add_anchor(machine);
    }

    pub(crate) fn keep_only(&mut self, anchor: Anchor) {
        self.anchors = vec![anchor];
    }

    pub(crate) fn note_launch(&mut self, machine: &Machine) {
        self.move_anchor(machine);
        self.launch = self.anchors.first().cloned();
    }
}

impl Timeline {
    /// Every input since the launch, or the anchor of a saved state, with the clock at which it was given.
    pub fn inputs(&self) -> &[(u64, Input)] {
        &self.inputs
    }

    /// The earliest clock that can be returned to, if history is being kept.
    pub fn start(&self) -> Option<u64> {
        self.entries.first().map(Entry::clock)
    }

    /// The clock of the last checkpoint before `clock`.
    pub fn checkpoint_before(&self, clock: u64) -> Option<u64> {
        self.entries
            .iter()
            .map(Entry::clock)
            .rfind(|&it| it < clock)
    }

    /// The memory that the checkpoints hold.
    pub fn bytes(&self) -> usize {
        let size = |entry: &Entry| size_of_val(entry.checkpoint.state());
        self.entries.iter().map(size).sum()
    }

    /// `machine` is about to be given `input`.
    pub(crate) fn log(&mut self, machine: &Machine, input: Input) {
        let (anchor, now) = (self.anchor(), machine.clock());
        let is_far = now.saturating_sub(anchor.clock()) > ANCHOR_AGE
            || self.inputs_since(anchor).len() >= ANCHOR_INPUTS;
        if is_far && machine.addons().need().is_none() {
            self.move_anchor(machine);
        }
        self.inputs.push((now, input));
    }

    /// Keeps a checkpoint if one is due, or if the machine has `changed` other than by an input.
    pub(crate) fn record(&mut self, machine: &Machine, changed: bool) {
        let Some(last) = self.entries.last() else {
            return;
        };
        let changed = changed || !last.checkpoint.can_lead_to(machine);
        if changed || machine.clock() >= last.clock() + CHECKPOINT_INTERVAL {
            self.push(machine, changed);
        }
    }

    fn push(&mut self, machine: &Machine, follows_change: bool) {
        self.entries.push(Entry {
            checkpoint: Arc::new(machine.checkpoint()),
            inputs: self.inputs.len(),
            follows_change,
            anchors: self.anchors.clone(),
        });
        if self.entries.len() > MAX_CHECKPOINTS {
            let least_useful = self.least_useful(machine.clock());
            self.entries.remove(least_useful.unwrap_or(0));
        }
    }

    /// The entry whose loss leaves the smallest gap for its age. That keeps the recent past dense.
    fn least_useful(&self, now: u64) -> Option<usize> {
        let gap_for_age = |three: &[Entry]| {
            let gap = three[2].clock().saturating_sub(three[0].clock());
            gap as f64 / (now.saturating_sub(three[1].clock()) + 1) as f64
        };
        let spare = (1..)
            .zip(self.entries.windows(3))
            .filter(|(_, three)| !three[1].follows_change);
        spare
            .map(|(index, three)| (index, gap_for_age(three)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}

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
    /// is given. Returns the copy, with its own history, or `None` if no history is kept.
    pub fn replay_history(
        &self,
        from: u64,
        to: u64,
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
        let mut run = |past: &mut Self, end: u64| loop {
            let until = end.min(past.t_states() + CHECKPOINT_INTERVAL);
            run(&mut past.machine, until);
            past.timeline.record(&past.machine, false);
            if until == end {
                break;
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
        Some(past)
    }

    /// Returns to the first instruction boundary at or after `clock`, or to the start of history
    /// if that is later. What came after is forgotten.
    pub fn go_back(&mut self, clock: u64) {
        let clock = clock.min(self.t_states());
        // The events are dropped, since they have all happened.
        let run = |machine: &mut Machine, until| while machine.run_until(until).is_some() {};
        if let Some(past) = self.replay_history(clock, clock, run) {
            self.machine.resume(&past.machine.checkpoint());
            self.timeline = past.timeline;
        }
    }
}
