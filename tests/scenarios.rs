//! Runs the scenarios in `tests/scenarios`, as `zeddy test tests/scenarios` does.

use std::path::PathBuf;

use zeddy_scenario::report::text;
use zeddy_scenario::{Settings, Summary, Verdict};
use zeddy_test_support::data;

fn run(folder: &str, settings: &Settings) -> Summary {
    let files = zeddy_scenario::discover(&[PathBuf::from("tests/scenarios").join(folder)]).unwrap();
    let summary = zeddy_scenario::run(&files, settings, |outcome| {
        if let Verdict::Failed(failure) | Verdict::Error(failure) = &outcome.verdict {
            println!(
                "{}\n{}\n",
                outcome.name,
                text::explanation(&outcome.file, failure).join("\n")
            );
        }
    });
    assert!(
        summary.is_success() && summary.skipped == 0,
        "{:?}",
        text::summary(&summary)
    );
    summary
}

#[test]
fn the_fifteen_scenarios_pass_and_run_every_line_but_those_that_save_it() {
    let summary = run(
        "fifteen",
        &Settings {
            coverage: true,
            ..Settings::default()
        },
    );
    let listings: Vec<_> = summary
        .coverage
        .listings()
        .map(|(name, _, missed)| (name, missed))
        .collect();
    assert_eq!(
        listings,
        [("programs/fifteen.bas".into(), vec![880, 890, 900])]
    );
}

#[test]
fn the_machine_scenarios_pass() {
    run("machine", &Settings::default());
}

#[test]
fn the_games_scenarios_pass() {
    run("games", &Settings::default());
}

#[test]
fn the_machine_code_scenarios_pass() {
    run("machine-code", &Settings::default());
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn every_scenario_passes_on_the_original_rom_needs_data() {
    let rom = data::original_rom();
    run(
        "",
        &Settings {
            rom: Some(rom),
            ..Settings::default()
        },
    );
}
