//! Playing a program by itself, as a coverage-guided fuzzer would, and writing what it did as
//! scenarios.
//!
//! A `walk` plays actions up to each place where the program takes a reply, a key or a seed. A
//! `rollout` is a walk whose `inputs` are drawn from the program's `outline`, variables and screen.
//! The `search` keeps in its `corpus` the states in which a rollout had news, and branches from
//! them. At the end, paths are `shorten`ed and `write`n, and each scenario is run from its text.

mod budget;
mod clues;
mod corpus;
mod evaluate;
mod fault;
mod findings;
mod inputs;
mod knowledge;
mod opening;
mod outline;
mod path;
mod pins;
mod portrait;
mod results;
mod rollout;
mod script;
mod search;
mod shorten;
mod sights;
mod subject;
mod targets;
mod walk;
mod write;

use std::path::Path;
use std::sync::Arc;

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use zeddy_session::{Error, ErrorKind, Options, Source};

pub use budget::Budget;
pub use fault::{Fault, FaultKind};
pub use portrait::{Portrait, portrait};
pub use results::{Exploration, FoundFault, SUITE_FILE, ranges};

use crate::record;
use budget::Clock;
use findings::cover;
use results::Lines;
use search::Search;
use shorten::{Purpose, shorten};
use subject::Subject;

/// How far an exploration has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub runs: u64,
    pub lines_reached: usize,
    pub lines: usize,
    pub faults: usize,
}

/// Explores a program, for scenarios that will be kept in `folder`. It writes no file.
pub fn explore(
    source: Arc<Source>,
    options: &Options,
    folder: &Path,
    budget: &Budget,
    show: &mut dyn FnMut(&dyn Fn() -> Progress),
) -> Result<Exploration, Error> {
    let mut clock = Clock::start(budget);
    if source.machine.is_some() {
        let error = Error::in_file(
            source.name.as_ref(),
            "a scenario can't start from a saved state",
        );
        return Err(error.advise("explore the program's tape or listing"));
    }
    let (subject, adjustment) = opening::prepare(&source, options)?;
    let suite_path = folder.join(SUITE_FILE);
    let settings = record::settings(&subject.launch(None)?.session.emulator, 0, &suite_path)?;
    let pool = ThreadPoolBuilder::new().num_threads(budget.threads.map_or(0, Into::into));
    let pool = (pool.build()).map_err(|error| Error::new(ErrorKind::File, error.to_string()))?;

    let mut search = Search::new(&subject, budget.seed);
    search.run(
        &subject,
        &pool,
        budget.runs.unwrap_or(u64::MAX),
        &mut |search| {
            show(&|| progress(&subject, search));
            clock.allows_search(
                search.frames,
                search.findings.frames(),
                pool.current_num_threads(),
            )
        },
    );

    let faults = search.findings.faults.iter();
    let faults = faults.map(|(&fault, path)| (path.clone(), Purpose::Fault(fault)));
    let tasks = Vec::from_iter(faults.chain(tests_for(&search.findings.paths)));
    let frames = clock.begin_shortening(search.frames) / tasks.len().max(1) as u64;
    let forks = search.corpus.forks();
    let shortened = in_parallel(&pool, tasks, |(path, purpose)| {
        let has_time = || clock.allows_shortening();
        (
            shorten(&subject, path, &purpose, &forks, frames, &has_time),
            purpose,
        )
    });
    // What is left of a slow path may still reach all that a quicker one was kept for.
    let (mut tasks, tests): (Vec<_>, Vec<_>) =
        (shortened.into_iter()).partition(|(_, purpose)| matches!(purpose, Purpose::Fault(_)));
    let paths = Vec::from_iter(tests.into_iter().map(|(path, _)| path));
    tasks.extend(tests_for(&paths));
    let written = in_parallel(&pool, tasks, |(path, purpose)| {
        write::write(&subject, &path, &purpose, &settings, &suite_path)
    });
    let written = written.into_iter().collect::<Result<_, _>>()?;
    Ok(Exploration::of(
        &subject, adjustment, &settings, written, search,
    ))
}

fn tests_for(paths: &[path::Path]) -> impl Iterator<Item = (path::Path, Purpose)> + use<> {
    (cover(paths).into_iter()).map(|(path, own)| (path, Purpose::Reach(own)))
}

fn progress(subject: &Subject, search: &Search) -> Progress {
    let lines = Lines::of(&subject.outline, &search.knowledge.reached);
    Progress {
        runs: search.runs,
        lines_reached: lines.all.len() - lines.unreached.len(),
        lines: lines.all.len(),
        faults: search.findings.faults.len(),
    }
}

fn in_parallel<T: Send, U: Send>(
    pool: &ThreadPool,
    tasks: Vec<T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let mut results = Vec::from_iter(tasks.iter().map(|_| None));
    pool.scope_fifo(|scope| {
        for (task, result) in tasks.into_iter().zip(&mut results) {
            scope.spawn_fifo(|_| *result = Some(work(task)));
        }
    });
    results.into_iter().flatten().collect()
}
