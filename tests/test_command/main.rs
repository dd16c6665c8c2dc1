//! `zeddy test` and `zeddy run --record`, run as a user runs them.

mod failures;
mod format;
mod machine_code;
mod manual;
mod outcomes;
mod recording;
mod reports;
mod snapshots;
