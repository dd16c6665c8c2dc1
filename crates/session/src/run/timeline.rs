//! A run's past: every input, and checkpoints of the machine. Any earlier clock is reached by
//! running on from the checkpoint before it, with the inputs that were given since.
//!
//! Checkpoints are kept only on request. There is always an anchor, from which the run can be made
//! again with other add-ons. A saved state holds it, so a resumed run fits as the unbroken one does.

use std::sync::Arc;

use zeddy_machine::{Checkpoint, Input, Machine, T_STATES_PER_SECOND};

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
    pub(crate) fn clock(&self) -> u64 {
        self.checkpoint.state().clock()
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) checkpoint: Arc<Checkpoint>,
    /// How many inputs had been given.
    pub(super) inputs: usize,
    /// It follows a change that running on from the entry before would not make.
    pub(super) follows_change: bool,
    pub(super) anchors: Vec<Anchor>,
}

impl Entry {
    pub(super) fn clock(&self) -> u64 {
        self.checkpoint.state().clock()
    }
}

/// The inputs of one emulator and, once its history is started, its checkpoints.
#[derive(Clone, Default)]
pub struct Timeline {
    pub(super) inputs: Vec<(u64, Input)>,
    pub(super) entries: Vec<Entry>,
    /// The first is the one to use. A resumed run has a second, where it was resumed, in case the
    /// files that were read before then are not to be had.
    pub(super) anchors: Vec<Anchor>,
    pub(super) launch: Option<Anchor>,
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

    pub(super) fn push(&mut self, machine: &Machine, follows_change: bool) {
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
