//! Headless ZX81 tests as TOML files: reading them, running them, reporting, and recording them.
//! A program can also be explored for its tests, or driven by a script in the same steps.
//!
//! This crate is internal to zeddy and may change in any release. The files' format does not; it
//! is described in `docs/testing.md`.

mod cache;
mod case;
mod check;
mod coverage;
mod discover;
pub mod drive;
mod event_log;
pub mod explore;
mod key_presser;
mod outcome;
mod pictures;
mod play;
mod program;
mod read;
mod record;
pub mod report;
mod runner;
mod scenario;
mod settings;
mod update;

pub use coverage::Coverage;
pub use discover::{Found, discover};
pub use outcome::{Failure, Outcome, Verdict};
pub use read::first_options;
pub use record::{RecordedScenario, ScenarioFile, record};
pub use runner::{Summary, run};
pub use settings::Settings;
