//! The programs of `tests/conformance/`, entered into the firmware's own editor and run.

mod console;

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use console::{Console, Stop, hex, original_firmware};
use rayon::prelude::*;
use serde::Deserialize;
use zeddy_basic::analysis::{self, Document, Numbering};
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::variables::{self, Value, Variable};
use zeddy_basic::{program, screen};
use zeddy_machine::{Firmware, Ram};

const PROGRAM_COUNT: usize = 120;
/// Games have no clock but the interpreter, so ours must run at about the original's pace.
const PACE: std::ops::RangeInclusive<f64> = 0.75..=1.25;

/// What the original ROM made of a program.
#[derive(Deserialize)]
struct Record {
    inputs: Vec<String>,
    program: String,
    screen: Vec<String>,
    report: String,
    variables: String,
}

struct Case {
    name: String,
    listing: String,
    record: Record,
}

fn cases() -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut cases: Vec<Case> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "bas"))
        .map(|path| Case {
            name: path.file_stem().unwrap().to_string_lossy().into(),
            listing: fs::read_to_string(&path).unwrap(),
            record: serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap())
                .unwrap(),
        })
        .collect();
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    assert_eq!(cases.len(), PROGRAM_COUNT);
    cases
}

impl Case {
    /// Gives the T-states from RUN to the report, or the first way in which the record is not met.
    fn run(&self, mut console: Console) -> Result<u64, String> {
        let record = &self.record;
        // FAST only shortens the listing that follows each line.
        console.enter_all(["FAST"]);
        for line in self
            .listing
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            self.expect(line, console.enter(line), Stop::Editor)?;
        }
        console.enter_all(["SLOW"]);
        self.expect(
            "program",
            &hex(program::area(console.memory())),
            &record.program,
        )?;

        let started = console.machine.clock();
        let mut stop = console.enter("RUN");
        for reply in &record.inputs {
            self.expect("wait for a reply", stop, Stop::Input)?;
            stop = console.reply(reply);
        }
        let Stop::Report(report) = stop else {
            return Err(format!(
                "{}: ended with {stop:?}, not {}",
                self.name, record.report
            ));
        };
        self.expect("report", &report.to_string(), &record.report)?;
        self.expect("screen", &screen::rows(console.memory()), &record.screen)?;
        self.expect(
            "variables",
            &hex(variables::area(console.memory())),
            &record.variables,
        )?;
        Ok(console.machine.clock() - started)
    }

    fn expect<T: PartialEq + Debug>(&self, what: &str, got: T, due: T) -> Result<(), String> {
        if got == due {
            return Ok(());
        }
        Err(format!(
            "{}: {what}\n       got {got:?}\n  recorded {due:?}",
            self.name
        ))
    }
}

/// The T-states that each case took. All must meet their records.
fn run_all(firmware: Firmware, cases: &[Case]) -> Vec<u64> {
    let console = Console::boot(firmware, Ram::K16);
    let results: Vec<_> = cases
        .par_iter()
        .map(|case| case.run(console.clone()))
        .collect();
    let failures: Vec<_> = results
        .iter()
        .filter_map(|result| result.clone().err())
        .collect();
    assert!(
        failures.is_empty(),
        "{} programs differ:\n{}",
        failures.len(),
        failures.join("\n")
    );
    results.into_iter().flatten().collect()
}

#[test]
fn our_firmware_gives_the_recorded_results() {
    run_all(Firmware::default(), &cases());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_gives_the_recorded_results_needs_data() {
    run_all(original_firmware(), &cases());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn applications_keep_the_original_pace_needs_data() {
    let mut cases = cases();
    cases.retain(|case| case.name.starts_with("app-"));
    let ours = run_all(Firmware::default(), &cases);
    let original = run_all(original_firmware(), &cases);
    let ratios: Vec<f64> = ours
        .iter()
        .zip(original)
        .map(|(&a, b)| a as f64 / b as f64)
        .collect();
    for (case, ratio) in cases.iter().zip(&ratios) {
        println!("{:20} {ratio:.2}", case.name);
    }
    assert!(
        ratios.iter().all(|ratio| PACE.contains(ratio)),
        "a ratio is outside {PACE:?}"
    );
}

/// What the record says, or the same of a changed image, without what holds a line's number.
fn outcome(
    mut screen: Vec<String>,
    report: &str,
    variables: &[u8],
) -> impl PartialEq + Debug + use<> {
    screen.pop();
    let summary = |variable: Variable| match variable.value {
        Value::Loop {
            value, limit, step, ..
        } => (
            variable.name,
            Value::Loop {
                value,
                limit,
                step,
                line: 0,
            },
        ),
        value => (variable.name, value),
    };
    let variables = Vec::from_iter(variables::parse(variables, 0).into_iter().map(summary));
    (screen, report.chars().next(), variables)
}

/// Runs each program as `change` makes it, and gives the names of those that it refused and of
/// those that then differ from their records.
fn run_changed(
    firmware: Firmware,
    change: impl Fn(&str) -> Option<Vec<u8>> + Sync,
) -> [Vec<String>; 2] {
    let console = Console::boot(firmware, Ram::K16);
    let is_same = |case: &Case| {
        let (mut console, record) = (console.clone(), &case.record);
        console.load(&change(&case.listing)?);
        let mut stop = console.enter("RUN");
        for reply in &record.inputs {
            stop = console.reply(reply);
        }
        let Stop::Report(report) = stop else {
            return Some(false);
        };
        let byte = |at| u8::from_str_radix(&record.variables[at..at + 2], 16).unwrap();
        let recorded = Vec::from_iter((0..record.variables.len()).step_by(2).map(byte));
        let (memory, report) = (console.memory(), report.to_string());
        let got = outcome(screen::rows(memory), &report, variables::area(memory));
        Some(got == outcome(record.screen.clone(), &record.report, &recorded))
    };
    let cases = cases();
    let results: Vec<_> = cases.par_iter().map(is_same).collect();
    [None, Some(false)].map(|wanted| {
        let named = cases.iter().zip(&results).filter(|it| *it.1 == wanted);
        named.map(|(case, _)| case.name.clone()).collect()
    })
}

fn image_of(listing: &[u8]) -> Vec<u8> {
    listing::build(listing, &BuildOptions::default())
        .unwrap()
        .image
}

fn squeezed(listing: &str) -> Option<Vec<u8>> {
    analysis::squeeze(&image_of(listing.as_bytes()), &Default::default()).ok()
}

#[test]
fn squeezing_changes_no_result() {
    let [refused, different] = run_changed(Firmware::default(), squeezed);
    assert_eq!(different, [""; 0]);
    // These keep a pointer, use their own addresses, call machine code or list themselves.
    assert_eq!(
        refused.join(" "),
        "app-maze app-road-race error-8-input flow-pause-modes memory-display-file \
         memory-lower-screen memory-own-program memory-system-variables print-list print-list-from \
         print-scroll-short-rows usr-invert-screen usr-multiply usr-return-bc usr-rom-calculator \
         usr-rom-cls-at usr-rom-error usr-rom-hypotenuse usr-rom-print var-replace"
    );
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn squeezing_changes_no_result_on_the_original_rom_needs_data() {
    let [_, different] = run_changed(original_firmware(), squeezed);
    assert_eq!(different, [""; 0]);
}

#[test]
fn renumbering_changes_no_result() {
    let renumbered = |listing: &str| {
        let (bytes, options) = (listing.as_bytes(), BuildOptions::default());
        let documents = Document::read_all(bytes, &options, &listing::no_files).unwrap();
        let numbering = Numbering {
            start: Some(95),
            step: 7.try_into().ok(),
            labels: false,
        };
        let edits = analysis::renumber(&documents, numbering).ok()?;
        Some(image_of(&analysis::edit_file(
            bytes,
            documents[0].text(),
            &edits,
        )))
    };
    let [refused, different] = run_changed(Firmware::default(), renumbered);
    // Three work their jumps out, and one reads its line's number.
    assert_eq!(
        refused.join(" "),
        "app-adventure flow-computed-jumps flow-missing-line memory-system-variables"
    );
    // These show their own text.
    assert_eq!(
        different.join(" "),
        "memory-own-program print-list print-list-from"
    );
}
