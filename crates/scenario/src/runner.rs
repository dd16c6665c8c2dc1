//! Running many scenarios on many threads, with their outcomes in the order of their files.
//!
//! Files are read as threads come free, and outcomes are handed on as they arrive, so the memory
//! needed does not grow with the number of scenarios.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use zeddy_basic::text::decode;
use zeddy_session::files::Files;

use crate::case::{Case, Finished};
use crate::outcome::{Failure, Outcome, Verdict};
use crate::program::SourceCache;
use crate::read::{self, SymbolCache};
use crate::scenario::{File, shown};
use crate::update::Updates;
use crate::{Coverage, Found, Settings};

/// How many outcomes may wait for a slow reader before the threads pause.
const BACKLOG: usize = 256;

#[derive(Debug, Default)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
    pub skipped: usize,
    pub t_states: u64,
    /// The files whose snapshots were rewritten.
    pub updated: Vec<String>,
    /// Why others could not be.
    pub update_errors: Vec<String>,
    pub coverage: Coverage,
}

impl Summary {
    /// Whether all passed, and at least one ran.
    pub fn is_success(&self) -> bool {
        self.passed > 0 && self.failed + self.errors == 0 && self.update_errors.is_empty()
    }
}

struct Job {
    file_index: usize,
    /// A file that gives no scenarios gives its verdict.
    case: Result<Case, Verdict>,
}

/// Runs the scenarios in `files`, and gives each outcome to `report` on this thread.
pub fn run(files: &[Found], settings: &Settings, mut report: impl FnMut(&Outcome)) -> Summary {
    let (symbols, sources) = (SymbolCache::default(), SourceCache::default());
    let filters: Vec<_> = settings
        .filters
        .iter()
        .map(|filter| filter.to_lowercase())
        .collect();
    let is_wanted = |name: &str| {
        filters.is_empty()
            || filters
                .iter()
                .any(|filter| name.to_lowercase().contains(filter))
    };
    let jobs = files.iter().enumerate().flat_map(|(file_index, file)| {
        cases_in(file, &symbols).map(move |case| Job { file_index, case })
    });
    // A broken file is reported whatever the filter, since no one can tell what names it holds.
    let jobs = jobs.filter(|job| match &job.case {
        Ok(case) => is_wanted(&case.name),
        Err(Verdict::Skipped(_)) => filters.is_empty(),
        Err(_) => true,
    });
    let jobs = Mutex::new(
        jobs.take_while(|_| settings.stop.cause().is_none())
            .enumerate(),
    );
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();

    let (mut summary, mut updates) = (Summary::default(), Updates::default());
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let threads = settings
            .threads
            .or(thread::available_parallelism().ok())
            .map_or(1, NonZero::get);
        for _ in 0..threads {
            let (sender, sources) = (sender.clone(), &sources);
            scope.spawn(move || {
                let mut spare_dir = None;
                while let Some((place, job)) = next_job() {
                    let finished = match &job.case {
                        Ok(case) => case.run(settings, sources, &mut spare_dir),
                        Err(verdict) => verdict.clone().into(),
                    };
                    if sender.send((place, (job, finished))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut next_place) = (BTreeMap::new(), 0);
        for (place, result) in receiver {
            early.insert(place, result);
            while let Some((job, finished)) = early.remove(&next_place) {
                report(&conclude(files, job, finished, &mut summary, &mut updates));
                next_place += 1;
            }
        }
    });
    for result in updates.write() {
        match result {
            Ok(name) => summary.updated.push(name),
            Err(error) => summary.update_errors.push(error.to_string()),
        }
    }
    summary
}

fn cases_in(
    found: &Found,
    symbols: &SymbolCache,
) -> impl Iterator<Item = Result<Case, Verdict>> + use<> {
    let scenarios = match Files::disk().read_bytes(&found.path) {
        Err(error) => Err(Verdict::Error(Box::new(Failure {
            line: 1,
            message: error.to_string(),
            ..Failure::default()
        }))),
        Ok(bytes) => {
            let file = Arc::new(File {
                path: found.path.clone(),
                text: decode(&bytes),
            });
            read::scenarios(&file, symbols).map_err(|problem| {
                if !found.is_named && read::is_foreign(&file.text) {
                    return Verdict::Skipped(
                        "it is not a scenario: it has no `program` or `step`".into(),
                    );
                }
                Verdict::Error(Failure::at(&file, problem.at, problem.message))
            })
        }
    };
    let verdict = scenarios.as_ref().err().cloned();
    let cases = scenarios
        .into_iter()
        .flatten()
        .map(Arc::new)
        .flat_map(|scenario| {
            (0..scenario.variant_count()).map(move |index| {
                let variant = scenario.variant(index);
                Ok(Case {
                    name: scenario.title(&variant),
                    scenario: Arc::clone(&scenario),
                    variant,
                })
            })
        });
    cases.chain(verdict.map(Err))
}

fn conclude(
    files: &[Found],
    job: Job,
    finished: Finished,
    summary: &mut Summary,
    updates: &mut Updates,
) -> Outcome {
    let Finished {
        mut verdict,
        t_states,
        snapshots,
        line_counts,
        source_counts,
        coverage_notes,
    } = finished;
    let file = shown(&files[job.file_index].path);
    if let Ok(Case { scenario, name, .. }) = &job.case {
        for snapshot in snapshots {
            if let Err(message) = updates.claim(snapshot, name) {
                verdict = Verdict::Failed(Failure::at(&scenario.file, scenario.at, message));
            }
        }
    }
    if let Some((source, counts)) = line_counts {
        summary.coverage.add(&source, &counts);
    }
    summary.coverage.add_sources(source_counts);
    summary.coverage.notes.extend(coverage_notes);
    summary.t_states += t_states;
    *match verdict {
        Verdict::Passed => &mut summary.passed,
        Verdict::Skipped(_) => &mut summary.skipped,
        Verdict::Failed(_) => &mut summary.failed,
        Verdict::Error(_) => &mut summary.errors,
    } += 1;
    let name = job.case.map_or_else(|_| file.clone(), |case| case.name);
    Outcome {
        file,
        name,
        verdict,
        t_states,
        file_index: job.file_index,
    }
}
