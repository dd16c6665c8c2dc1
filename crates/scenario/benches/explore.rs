//! `cargo bench -p zeddy-scenario --bench explore -- [--seconds N] [PROGRAM]...`
//!
//! Measures what a step of `drive` costs beyond its emulation, and how much of each program is
//! explored. The budget is in processor seconds, so that a busy machine gives the same figures:
//! the default of 20 is 10 seconds on two cores.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use cpu_time::ProcessTime;
use zeddy_scenario::drive::drive;
use zeddy_scenario::explore::{Budget, explore, ranges};
use zeddy_session::{Emulator, Error, Options, Source, StopRequest};

/// The rest of the budget is left for shortening and writing, as `zeddy explore` leaves it.
const SEARCH_SHARE: f64 = 0.8;

fn main() -> Result<(), Error> {
    let mut programs = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    let seconds = match programs.iter().position(|it| it == "--seconds") {
        Some(place) => programs
            .drain(place..place + 2)
            .next_back()
            .and_then(|it| it.parse().ok()),
        None => Some(20.0),
    };
    let seconds = seconds.expect("--seconds takes a number");
    if programs.is_empty() {
        measure_drive()?;
        programs.push("fifteen".into());
    }
    let (mut all_reached, mut all_lines, mut shares) = (0, 0, 0.0);
    for program in &programs {
        let (reached, lines) = measure_explore(program, seconds)?;
        (all_reached, all_lines) = (all_reached + reached, all_lines + lines);
        shares += reached as f64 / lines.max(1) as f64;
    }
    println!(
        "{all_reached} of {all_lines} lines in all ({:.1}%); {:.1}% for the mean program",
        100.0 * all_reached as f64 / all_lines as f64,
        100.0 * shares / programs.len() as f64
    );
    Ok(())
}

fn open(program: &str) -> Result<Arc<Source>, Error> {
    Source::open(program.as_ref(), &Options::default()).map(Arc::new)
}

fn measure_explore(program: &str, seconds: f64) -> Result<(usize, usize), Error> {
    let (budget, started) = (Budget::default(), ProcessTime::now());
    let mut searched = 0.0;
    let found = explore(
        open(program)?,
        &Options::default(),
        Path::new("."),
        &budget,
        &mut |_| {
            searched = started.elapsed().as_secs_f64();
            if searched > SEARCH_SHARE * seconds {
                budget.stop.0.store(1, Ordering::Relaxed);
            }
        },
    )?;
    let (lines, reached) = (found.lines.len(), found.lines.len() - found.unreached.len());
    println!(
        "{program}: {reached} of {lines} lines; {} scenarios, {} left out; {} faults; \
         {:.0} runs a processor second; {:.1} s\n  not reached: {}",
        found.scenarios,
        found.left_out.len(),
        found.faults.len(),
        found.runs as f64 / searched,
        started.elapsed().as_secs_f64(),
        ranges(&found.unreached, &found.lines, &found.listing).join(" "),
    );
    Ok((reached, lines))
}

fn measure_drive() -> Result<(), Error> {
    const STEPS: u32 = 5000;
    let launch = || Emulator::launch(Some(open("fifteen")?), &Options::default());
    let mut emulator = launch()?;
    emulator.run()?;
    let started = ProcessTime::now();
    emulator.run_frames(STEPS)?;
    let emulation = started.elapsed() / STEPS;
    for line in [
        r#"{"frames": 1}"#,
        r#"{"frames": 1, "get": ["variables", "registers"], "peek": {"16384": 256}}"#,
        r#"{"restore": "a", "frames": 1, "keep": "a"}"#,
    ] {
        let each = drive(
            launch()?,
            Vec::new(),
            |_| None,
            &StopRequest::default(),
            |driver| {
                let mut answer = |line| driver.answer(line, &mut |_, _| Ok(()));
                answer(r#"{"until": "input", "keep": "a"}"#);
                let started = ProcessTime::now();
                (0..STEPS).for_each(|_| assert!(answer(line).contains(r#""ok":true"#)));
                started.elapsed() / STEPS
            },
        )?;
        println!(
            "{line}: {:.1?} beyond {emulation:.1?} of emulation",
            each.saturating_sub(emulation)
        );
    }
    Ok(())
}
