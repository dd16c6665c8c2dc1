//! What zeddy's tests share: a folder to run the command in, and other people's data.
//!
//! It uses no other crate of zeddy's, so that the tests of any of them can use it.

pub mod data;
mod folder;
mod outcome;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use folder::Folder;
pub use outcome::Outcome;

/// How long a test waits for another process. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Where Cargo has built one of the commands, for the root package's tests.
pub fn executable(name: &str) -> PathBuf {
    assert_cmd::cargo::cargo_bin(name)
}

/// Waits for another process to bring something about, and says whether it did.
#[must_use]
pub fn eventually(mut is_done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_done() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    true
}

/// Lets the commands that are started from now on hear SIGHUP, even if the tests run under `nohup`.
/// A child inherits a signal that is ignored, and not one that is caught.
#[cfg(unix)]
pub fn stop_ignoring_hang_ups() {
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
}
