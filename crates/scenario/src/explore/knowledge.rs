//! What the runs so far have learnt, against which a run tells what is new.

use std::collections::BTreeMap;

use super::fault::Fault;
use super::inputs::Site;
use super::path::{Action, Cost};
use super::targets::{Target, Targets};

const SIGHT_BITS: usize = 1 << 19;
const MAX_FRUITFUL: usize = 24;

/// Things that a run has come upon.
#[derive(Clone, Default)]
pub(super) struct News {
    pub targets: Vec<Target>,
    /// Outcomes of IFs that it came nearer to than any run before.
    pub distances: BTreeMap<Target, f64>,
    /// Hashes of things that are worth going on from but need no test, such as a variable's value.
    pub sights: Vec<u32>,
}

impl News {
    pub(super) fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.distances.is_empty() && self.sights.is_empty()
    }

    pub(super) fn add(&mut self, other: Self) {
        self.targets.extend(other.targets);
        self.distances.extend(other.distances);
        self.sights.extend(other.sights);
    }
}

/// What is known of a place where the program takes an input.
#[derive(Clone, Default)]
pub(super) struct Habits {
    /// The actions that have reached new targets from here.
    pub fruitful: Vec<Action>,
    /// The longest that the program was then busy for.
    pub busy_frames: u64,
}

#[derive(Clone)]
pub(super) struct Knowledge {
    pub reached: Targets,
    distances: BTreeMap<Target, f64>,
    sights: Vec<u64>,
    sight_count: usize,
    pub habits: BTreeMap<Site, Habits>,
    /// The cost of the simplest path to each.
    pub faults: BTreeMap<Fault, Cost>,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            reached: Targets::default(),
            distances: BTreeMap::new(),
            sights: vec![0; SIGHT_BITS / 64],
            sight_count: 0,
            habits: BTreeMap::new(),
            faults: BTreeMap::new(),
        }
    }
}

impl Knowledge {
    /// Takes out of `news` all that is known.
    pub(super) fn sift(&self, news: &mut News) {
        news.targets.retain(|&it| !self.reached.contains(it));
        news.sights.retain(|&sight| !self.has_seen(sight));
        news.distances.retain(|target, distance| {
            // Smaller gains could go on for ever.
            let is_nearer = |least: &f64| *distance <= (least - 1.0).max(least * 0.9);
            *distance > 0.0
                && !self.reached.contains(*target)
                && self.distances.get(target).is_none_or(is_nearer)
        });
    }

    pub(super) fn has_seen(&self, sight: u32) -> bool {
        let bit = sight as usize % SIGHT_BITS;
        self.sights[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub(super) fn learn(&mut self, news: &News) {
        for &target in &news.targets {
            self.reached.insert(target);
        }
        self.distances.extend(&news.distances);
        self.sight_count += news.sights.len();
        // In a long search the table would fill, and then nothing would look new.
        if self.sight_count > SIGHT_BITS / 4 {
            self.sights.fill(0);
            self.sight_count = 0;
        }
        for &sight in &news.sights {
            let bit = sight as usize % SIGHT_BITS;
            self.sights[bit / 64] |= 1 << (bit % 64);
        }
    }

    pub(super) fn credit(&mut self, site: Site, action: Option<&Action>, busy_frames: u64) {
        let habits = self.habits.entry(site).or_default();
        habits.busy_frames = habits.busy_frames.max(busy_frames);
        if let Some(action) = action.filter(|it| it.is_input() && !habits.fruitful.contains(it)) {
            habits.fruitful.insert(0, action.clone());
            habits.fruitful.truncate(MAX_FRUITFUL);
        }
    }
}
