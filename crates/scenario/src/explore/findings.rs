//! The paths that a search hands on: to each fault, and to all that it reached.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use zeddy_session::Error;

use super::fault::Fault;
use super::path::Path;
use super::targets::Targets;

const MAX_OBSTACLES: usize = 5;
const MAX_FAULTS: usize = 200;

#[derive(Default)]
pub(super) struct Findings {
    pub paths: Vec<Path>,
    /// How many paths there were when those that are not needed were last taken out.
    needed: usize,
    pub faults: BTreeMap<Fault, Path>,
    pub obstacles: Vec<Error>,
}

impl Findings {
    /// Returns true if it is kept.
    pub(super) fn add_fault(&mut self, fault: Fault, path: Path) -> bool {
        let is_kept = match self.faults.get(&fault) {
            Some(known) => path.cost() < known.cost(),
            None => self.faults.len() < MAX_FAULTS,
        };
        if is_kept {
            self.faults.insert(fault, path);
        }
        is_kept
    }

    pub(super) fn add_obstacle(&mut self, error: Error) {
        let is_known = |known: &Error| known.to_string() == error.to_string();
        if self.obstacles.len() < MAX_OBSTACLES && !self.obstacles.iter().any(is_known) {
            self.obstacles.push(error);
        }
    }

    pub(super) fn add_path(&mut self, path: Path) {
        // A path is most often the one before it, taken further.
        self.paths
            .pop_if(|last| path.reached.has_all(&last.reached));
        self.paths.push(path);
        if self.paths.len() > self.needed + self.needed / 2 + 8 {
            self.paths = cover(&self.paths)
                .into_iter()
                .map(|(path, _)| path)
                .collect();
            self.needed = self.paths.len();
        }
    }

    /// The frames of the longest path, and of all together.
    pub(super) fn frames(&self) -> (u64, u64) {
        let frames = self
            .paths
            .iter()
            .chain(self.faults.values())
            .map(|it| it.frames);
        (frames.clone().max().unwrap_or(0), frames.sum())
    }
}

/// Few paths that reach all that was reached, the quickest first, each with the targets that
/// no path before it has.
pub(super) fn cover(paths: &[Path]) -> Vec<(Path, Targets)> {
    let mut paths = Vec::from_iter(paths);
    paths.sort_by_key(|path| Reverse(path.frames));
    // The slowest go first, wherever the quicker ones and those that are kept have all they have.
    let mut quicker = vec![Targets::default()];
    for path in paths.iter().rev() {
        let mut all = quicker[quicker.len() - 1].clone();
        all.add(&path.reached);
        quicker.push(all);
    }
    let (mut kept, mut slower) = (Vec::new(), Targets::default());
    for (path, quicker) in paths.into_iter().zip(quicker.iter().rev().skip(1)) {
        if !slower.has_all(&path.reached.without(quicker)) {
            slower.add(&path.reached);
            kept.push(path);
        }
    }
    let mut before = Targets::default();
    let share = |path: &Path| {
        let own = path.reached.without(&before);
        before.add(&own);
        (path.clone(), own)
    };
    kept.into_iter().rev().map(share).collect()
}
