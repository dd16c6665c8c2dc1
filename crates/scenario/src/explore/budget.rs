//! Sharing the time between searching, shortening and writing.

use std::num::NonZero;
use std::time::{Duration, Instant};

use zeddy_session::StopRequest;

/// Shortening gets this part of the time, up to a limit.
const SHORTENING_SHARE: f64 = 0.12;
const MAX_SHORTENING: Duration = Duration::from_secs(30);
const SHORTENING_WHEN_STOPPED: Duration = Duration::from_secs(1);
/// In frames, it gets a fifth of what the search had, within these.
const SHORTENING_FRAMES: (u64, u64) = (40_000, 3_000_000);
/// Each path is played to write it and again to check it, and more slowly than in the search.
const REPLAYS: f64 = 2.4;

/// How long to explore: until either limit is reached, or nothing is left to try.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// For the whole exploration, writing included.
    pub time: Option<Duration>,
    /// With no limit in time, this and the seed decide the result.
    pub runs: Option<u64>,
    pub seed: u64,
    /// None is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Ends the search early, with all that it has found.
    pub stop: StopRequest,
}

pub(super) struct Clock<'a> {
    budget: &'a Budget,
    started: Instant,
    /// What writing the paths that have been found is likely to take.
    writing: Duration,
    shortening_began: Duration,
}

impl<'a> Clock<'a> {
    pub(super) fn start(budget: &'a Budget) -> Self {
        Self {
            budget,
            started: Instant::now(),
            writing: Duration::ZERO,
            shortening_began: Duration::ZERO,
        }
    }

    /// `searched` is the frames run so far, and the others are those of the paths found.
    pub(super) fn allows_search(
        &mut self,
        searched: u64,
        (longest, all): (u64, u64),
        threads: usize,
    ) -> bool {
        let elapsed = self.started.elapsed();
        let frames = (longest * threads as u64).max(all).min(searched);
        self.writing = elapsed.mul_f64(REPLAYS * frames as f64 / searched.max(1) as f64);
        let has_room = |time: Duration| {
            elapsed + time.mul_f64(SHORTENING_SHARE).min(MAX_SHORTENING) + self.writing < time
        };
        self.budget.stop.cause().is_none() && self.budget.time.is_none_or(has_room)
    }

    /// Gives the frames that all the shortening may take.
    pub(super) fn begin_shortening(&mut self, searched: u64) -> u64 {
        self.shortening_began = self.started.elapsed();
        (searched / 5).clamp(SHORTENING_FRAMES.0, SHORTENING_FRAMES.1)
    }

    pub(super) fn allows_shortening(&self) -> bool {
        let elapsed = self.started.elapsed();
        let is_stopped = self.budget.stop.cause().is_some()
            && elapsed > self.shortening_began + SHORTENING_WHEN_STOPPED;
        !is_stopped
            && (self.budget.time).is_none_or(|time| elapsed + self.writing < time.mul_f64(0.98))
    }
}
