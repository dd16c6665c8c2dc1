//! `zeddy explore`, `zeddy drive`, and the commands for an archive.

mod drive;
mod faults;
mod info;
mod opening;
mod pictures;
mod suites;

use zeddy_test_support::{Folder, Outcome};

/// Explores a listing, which is `game.bas` in a folder of its own, into `out`.
fn explore(listing: &str, runs: u32) -> (Folder, Outcome) {
    let folder = Folder::with(&[("game.bas", listing)]);
    let outcome = folder.zeddy(&format!("explore game.bas --out out --runs {runs}"));
    (folder, outcome)
}

/// A listing that calls this machine code, which is at 16514.
fn calling(hex: &str) -> String {
    let codes = String::from_iter(hex.split_whitespace().map(|byte| format!("\\{byte}")));
    format!("1 REM {codes}\n20 RAND USR 16514\n")
}
