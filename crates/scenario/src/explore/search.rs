//! Handing runs to threads, and taking in what they find.
//!
//! Each run is planned from what the runs up to a fixed distance before it have found, and results
//! are taken in the order of planning. So nothing depends on how many threads there are.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use fastrand::Rng;
use rayon_core::ThreadPool;

use super::corpus::{Corpus, Ticket};
use super::findings::Findings;
use super::knowledge::Knowledge;
use super::rollout::{self, Harvest, Job, Origin};
use super::subject::Subject;

const TICK: Duration = Duration::from_millis(20);

pub(super) struct Search {
    random: Rng,
    pub corpus: Corpus,
    pub knowledge: Arc<Knowledge>,
    pub findings: Findings,
    pub runs: u64,
    pub frames: u64,
}

impl Search {
    pub(super) fn new(subject: &Subject, seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            corpus: Corpus::new(subject.depends_on_seed()),
            knowledge: Arc::default(),
            findings: Findings::default(),
            runs: 0,
            frames: 0,
        }
    }

    /// Searches until it has made `max_runs`, nothing is left to try, or `goes_on` says no.
    pub(super) fn run(
        &mut self,
        subject: &Subject,
        pool: &ThreadPool,
        max_runs: u64,
        goes_on: &mut dyn FnMut(&Self) -> bool,
    ) {
        let stop = &AtomicBool::new(false);
        pool.in_place_scope_fifo(|scope| {
            let mut pending = VecDeque::new();
            loop {
                while (pending.len() as u64) < self.runs_ahead().min(max_runs - self.runs)
                    && !stop.load(Ordering::Relaxed)
                    && let Some((job, ticket)) = self.plan(self.runs == 0)
                {
                    let (sender, receiver) = mpsc::channel();
                    scope.spawn_fifo(move |_| _ = sender.send(rollout::run(subject, job, stop)));
                    pending.push_back((receiver, ticket));
                }
                let Some((receiver, ticket)) = pending.pop_front() else {
                    return;
                };
                let harvest = loop {
                    stop.fetch_or(!goes_on(self), Ordering::Relaxed);
                    match receiver.recv_timeout(TICK) {
                        Ok(harvest) => break harvest,
                        Err(RecvTimeoutError::Timeout) => {}
                        // The run has panicked, and the scope will pass that on.
                        Err(RecvTimeoutError::Disconnected) => return,
                    }
                };
                self.take_in(harvest, ticket);
            }
        });
    }

    /// While news comes thick and fast, a run should not be planned long before it is made.
    fn runs_ahead(&self) -> u64 {
        (1 + self.runs).min(16 + self.runs / 256).min(128)
    }

    fn plan(&mut self, is_first: bool) -> Option<(Job, Option<Ticket>)> {
        let (origin, ticket) = match is_first {
            true => (Origin::Launch(None), None),
            false => (self.corpus.pick(&mut self.random)).map(|(it, ticket)| (it, Some(ticket)))?,
        };
        let job = Job {
            origin,
            knowledge: self.knowledge.clone(),
            seed: self.random.u64(..),
        };
        Some((job, ticket))
    }

    fn take_in(&mut self, harvest: Harvest, ticket: Option<Ticket>) {
        self.runs += 1;
        self.frames += harvest.frames;
        if let Some(ticket) = ticket {
            self.corpus.charge(&ticket, harvest.frames);
        }
        for mut find in harvest.finds {
            self.knowledge.sift(&mut find.news);
            if find.news.is_empty() {
                continue;
            }
            let (knowledge, place) = (Arc::make_mut(&mut self.knowledge), &find.fork.place);
            knowledge.learn(&find.news);
            if !find.news.targets.is_empty() {
                knowledge.credit(find.cause.0, find.cause.1.as_ref(), place.busy_frames);
                self.findings.add_path(place.path.clone());
            }
            (self.corpus).add(find.fork, find.site, &find.news, &knowledge.reached);
        }
        if let Some((fault, path)) = harvest.fault {
            let cost = path.cost();
            if self.findings.add_fault(fault, path) {
                Arc::make_mut(&mut self.knowledge)
                    .faults
                    .insert(fault, cost);
            }
        }
        if let Some(error) = harvest.obstacle {
            self.findings.add_obstacle(error);
        }
    }
}
