//! What a suite costs: the time around each scenario, the gain from threads, and the peak memory.
//!
//! Run with `cargo bench -p zeddy-scenario`.
#![allow(clippy::disallowed_methods, reason = "it uses the disk itself")]

use std::hint::black_box;
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use cpu_time::ProcessTime;
use tempfile::TempDir;
use zeddy_scenario::Settings;
use zeddy_session::Source;
use zeddy_session::{Emulator, Options};

/// Makes this program run one suite and print its peak memory, so that each has a fresh process.
const MEMORY_OF: &str = "--memory-of";
const ROUNDS: usize = 5;

const QUICK_LISTING: &str = "10 LET A=6*7\n20 PRINT A";
const QUICK: &str = "program = 'quick.bas'\n[[step]]\nexpect.text = '42'\nexpect.variables.A = 42";
const GAME: &str = "program = 'fifteen'\n[[step]]\nreply = 0\nexpect.report = '9/155'";

fn main() {
    let args: Vec<_> = env::args().collect();
    match &args[1..] {
        [flag, folder] if flag == MEMORY_OF => print_peak_memory(folder.as_ref()),
        _ => {
            overhead();
            memory();
            scaling();
        }
    }
}

/// Processor time for a suite, less that of the same emulation, from the typing of RUN on.
fn overhead() {
    const COUNT: u32 = 1000;
    let folder = suite(QUICK, COUNT);
    let options = Options::default();
    let source = Source::from_bytes(QUICK_LISTING.as_bytes(), "quick", &options).unwrap();
    let loaded = Emulator::launch(Some(source.into()), &options).unwrap();
    let cpu_time = |work: &dyn Fn()| {
        let start = ProcessTime::now();
        work();
        start.elapsed()
    };
    let emulation = least(|| {
        let time_one = |_| {
            let mut machine = loaded.clone();
            let start = ProcessTime::now();
            black_box(machine.run().unwrap());
            start.elapsed()
        };
        (0..COUNT).map(time_one).sum()
    });
    let whole = least(|| cpu_time(&|| run(folder.path(), 1)));
    let (whole, emulation) = (whole / COUNT, emulation / COUNT);
    println!(
        "a scenario takes {whole:.2?} of processor time: {emulation:.2?} of emulation, and {:.2?} for",
        whole.saturating_sub(emulation)
    );
    println!("finding and reading it, making the machine, loading, and checking");
}

fn scaling() {
    let folder = suite(GAME, 40);
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (threads, best) in (1..).zip(&mut best) {
            let start = Instant::now();
            run(folder.path(), threads);
            *best = start.elapsed().min(*best);
        }
    }
    let [one, two] = best;
    println!(
        "40 games take {one:.2?} on one thread and {two:.2?} on two: {:.2} times as fast",
        one.div_duration_f64(two)
    );
}

fn memory() {
    for count in [100, 1000, 10_000] {
        let folder = suite(QUICK, count);
        let output = Command::new(env::current_exe().unwrap())
            .arg(MEMORY_OF)
            .arg(folder.path())
            .output()
            .unwrap();
        assert!(output.status.success());
        println!(
            "peak memory for {count} scenario files: {}",
            String::from_utf8_lossy(&output.stdout).trim()
        );
    }
}

fn print_peak_memory(folder: &Path) {
    run(folder, 2);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("{}", peak.unwrap_or("measured only on Linux"));
}

/// A folder with a file for each of `count` seeds.
fn suite(scenario: &str, count: u32) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("quick.bas"), QUICK_LISTING).unwrap();
    for seed in 0..count {
        fs::write(
            folder.path().join(format!("{seed}.toml")),
            format!("seed = {seed}\n{scenario}"),
        )
        .unwrap();
    }
    folder
}

fn run(folder: &Path, threads: usize) {
    let files = zeddy_scenario::discover(&[folder.into()]).unwrap();
    let settings = Settings {
        threads: NonZero::new(threads),
        ..Settings::default()
    };
    assert!(zeddy_scenario::run(&files, &settings, |_| {}).is_success());
}

/// The least of several measurements, which is the one that other work disturbed least.
fn least(measure: impl Fn() -> Duration) -> Duration {
    (0..ROUNDS).map(|_| measure()).min().unwrap_or_default()
}
