//! Generated expressions and programs, run on our firmware and on the original side by side.
//!
//! A case is made from its seed alone. ZEDDY_SEEDS=17..18 runs just that one, and a wider range
//! searches further than the default.

#[path = "../console/mod.rs"]
mod console;
mod expressions;
mod pair;
mod programs;
mod room;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use console::{Console, Stop, codes, original_firmware};
use expressions::{Generator, MACHINE_CODE, VARIABLES};
use pair::{Difference, Pair};
use rayon::prelude::*;
use zeddy_basic::charset::{self, token};
use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{Report, sysvars};
use zeddy_machine::{Firmware, Ram};

const DIFFERENCES_SHOWN: usize = 40;
/// A program is cut off after this many lines, or this many reports and replies.
const LINES_RUN: usize = 150;
const STOPS: usize = 14;
const ROOM_FOR_COMMANDS: usize = 200;
const CORNER_CODE: u16 = 30000;

fn boot(reference: Firmware, ram: Ram) -> Pair {
    let boot = |firmware| {
        let mut console = Console::boot(firmware, ram);
        console.enter_all(["FAST"]);
        console
    };
    Pair {
        ours: boot(Firmware::default()),
        reference: boot(reference),
        reports: Vec::new(),
    }
}

/// Machines with every variable that expressions use.
fn boot_with_variables(reference: Firmware, ram: Ram) -> Pair {
    let mut pair = boot(reference, ram);
    let values = [
        "LET N(2)=1/3",
        "LET M(2,1)=-7",
        "LET C$=A$",
        "LET D$(2)=A$",
        "LET T$(2,1)=B$",
    ];
    for console in [&mut pair.ours, &mut pair.reference] {
        console.enter_all([MACHINE_CODE, "RAND 1"]);
        console.enter_all(VARIABLES.iter().copied().chain(values));
    }
    pair
}

/// Runs a case for each seed, and gives what each returned. None may differ.
fn search<T: Send>(
    default: Range<u64>,
    case: impl Fn(u64) -> Result<T, Difference> + Sync,
) -> Vec<T> {
    let seeds = std::env::var("ZEDDY_SEEDS").map_or(default, |range| {
        let (start, end) = range.split_once("..").expect("ZEDDY_SEEDS is START..END");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let results: Vec<_> = seeds
        .into_par_iter()
        .map(|seed| (seed, case(seed)))
        .collect();
    let (count, mut agreed, mut differences) = (results.len(), Vec::new(), Vec::new());
    for (seed, result) in results {
        match result {
            Ok(value) => agreed.push(value),
            Err(Difference(difference)) => differences.push(format!("seed {seed}: {difference}")),
        }
    }
    differences.sort_by_key(|difference| difference.len());
    for difference in differences.iter().take(DIFFERENCES_SHOWN) {
        println!("{difference}");
    }
    assert!(
        differences.is_empty(),
        "{} of {} cases differ",
        differences.len(),
        count
    );
    agreed
}

/// A command that keeps an expression's every bit in a variable, or prints it.
fn expression_command(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let depth = generator.rng.u32(1..4);
    match generator.rng.u32(..8) {
        0..4 => format!("LET R={}", generator.number(depth)),
        4 | 5 => format!("PRINT {}", generator.number(depth)),
        _ => format!("LET R$={}", generator.string(depth)),
    }
}

fn compare_expressions(reference: Firmware, seeds: Range<u64>) {
    let pair = boot_with_variables(reference, Ram::K16);
    let stops = search(seeds, |seed| pair.clone().enter(&expression_command(seed)));
    let valued = stops
        .iter()
        .filter(|stop| matches!(stop, Stop::Report(Report { code: 0, .. })))
        .count();
    println!(
        "{} expressions agree: {valued} in a value, the rest in an error",
        stops.len()
    );
    assert!(
        valued * 2 > stops.len(),
        "the generator makes too many errors"
    );
}

/// Gets a program into both machines. Loading is much quicker, as typing lists it after each line.
fn put_program(pair: &mut Pair, listing: &[String], typed: bool) -> Result<(), Difference> {
    if typed {
        return listing
            .iter()
            .try_for_each(|line| pair.enter(line).map(drop));
    }
    let ram = pair.ours.machine.ram().kilobytes() * 1024;
    let options = BuildOptions {
        dialect: Some(Dialect::Zeddy),
        margin: Some(sysvars::MARGIN_50_HZ),
        collapsed_screen: ram < 16 * 1024,
        ..Default::default()
    };
    // Leave out any line that is bad syntax, and then lines from the end until the rest loads.
    let build = |lines: &[&str]| listing::build(lines.join("\n").as_bytes(), &options);
    let mut lines: Vec<_> = listing
        .iter()
        .map(String::as_str)
        .filter(|line| build(&[line]).is_ok())
        .collect();
    let image = loop {
        match build(&lines).unwrap().image {
            image if image.len() + ROOM_FOR_COMMANDS <= ram => break image,
            _ => lines.pop(),
        };
    };
    pair.both("LOAD", |console| console.load(&image))?;
    pair.enter("FAST").map(drop)
}

/// Runs the program, answering each INPUT and going on after each report.
fn run_program(pair: &mut Pair, generator: &mut Generator) -> Result<(), Difference> {
    pair.limit_lines(LINES_RUN);
    let mut stop = pair.enter("RUN")?;
    for _ in 0..STOPS {
        stop = match stop {
            Stop::Input => pair.reply(&generator.reply())?,
            Stop::Report(Report { code: 0, .. }) => break,
            Stop::Report(Report { code: 5 | 9, .. }) => pair.enter("CONT")?,
            Stop::Report(Report { line, .. }) => pair.enter(&format!("GOTO {}", line + 1))?,
            _ => break,
        };
    }
    Ok(())
}

/// Gives how often each report was met.
fn compare_programs(reference: Firmware, seeds: Range<u64>) -> BTreeMap<u8, usize> {
    let pairs = [Ram::K16, Ram::K2, Ram::K1].map(|ram| boot(reference.clone(), ram));
    let runs = search(seeds, |seed| {
        let mut generator = Generator::new(seed);
        let (pair, listing, typed) = match seed % 8 {
            0 => (&pairs[1], generator.program(16, true), false),
            1 => (&pairs[2], generator.program(6, false), false),
            kind => (&pairs[0], generator.program(20, true), kind == 2),
        };
        let mut pair = pair.clone();
        let result = put_program(&mut pair, &listing, typed)
            .and_then(|()| run_program(&mut pair, &mut generator));
        let ram = pair.ours.machine.ram();
        result.map(|()| pair.reports).map_err(|difference| {
            difference.in_listing(&format!("{ram:?}\n{}", listing.join("\n")))
        })
    });
    let mut reports = BTreeMap::new();
    for &code in runs.iter().flatten() {
        *reports.entry(code).or_default() += 1;
    }
    println!(
        "{} programs agree; times each report was met: {reports:?}",
        runs.len()
    );
    reports
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn expressions_give_the_original_results_needs_data() {
    compare_expressions(original_firmware(), 0..100_000);
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn programs_give_the_original_results_needs_data() {
    compare_programs(original_firmware(), 0..2_000);
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn spoilt_lines_are_marked_where_the_original_marks_them_needs_data() {
    let pair = boot(original_firmware(), Ram::K16);
    let stops = search(0..10_000, |seed| {
        let mut generator = Generator::new(seed);
        let mut statement = codes(&generator.any_statement());
        generator.spoil(&mut statement);
        let line = [codes("10"), statement].concat();
        pair.clone().both(&charset::to_text(&line), |console| {
            console.enter_codes(&line)
        })
    });
    println!("{} lines agree", stops.len());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn chosen_corners_give_the_original_results_needs_data() {
    let pair = boot(original_firmware(), Ram::K16);
    let file = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/differential/corners.txt"
    ))
    .unwrap();
    let cases: Vec<_> = file.split("\n\n").collect();
    search(0..cases.len() as u64, |index| {
        let (case, mut pair) = (cases.get(index as usize).unwrap_or(&""), pair.clone());
        let mut lines = case.lines().filter(|line| !line.starts_with('#'));
        let result = lines.try_for_each(|line| match line.split_at(1) {
            (">", reply) => pair.reply(reply).map(drop),
            ("@", hex) => {
                let byte = |digits| u8::from_str_radix(digits, 16).unwrap();
                pair.poke(
                    CORNER_CODE,
                    &hex.split_whitespace().map(byte).collect::<Vec<_>>(),
                );
                Ok(())
            }
            _ => pair.enter(line).map(drop),
        });
        result.map_err(|difference| difference.in_listing(case))
    });
}

/// With no original to hand, a second copy of our firmware keeps the generator and the comparison
/// working, and shows that nothing generated hangs it.
#[test]
fn generated_cases_run_to_an_end_and_reach_the_common_reports() {
    compare_expressions(Firmware::default(), 0..200);
    let reports = compare_programs(Firmware::default(), 0..24);
    assert!(
        [0, 2, 3, 5, 9, 0xB]
            .iter()
            .all(|code| reports.contains_key(code)),
        "{reports:?}"
    );
}

#[test]
fn one_wrong_bit_in_a_variable_is_a_difference() {
    let mut pair = boot(Firmware::default(), Ram::K16);
    pair.ours.enter_all(["LET A=1/2"]);
    pair.reference.enter_all(["LET A=1/2+1/4294967296"]);
    let Err(Difference(difference)) = pair.enter("PRINT A") else {
        panic!("they agree")
    };
    assert!(
        difference.contains("original variables 668000000001"),
        "{difference}"
    );
}

#[test]
fn programs_use_every_statement_and_function() {
    let listing = (0..300).flat_map(|seed| Generator::new(seed).program(16, true));
    let outside_strings = |line: String| {
        let line = codes(line.split("REM ").next().unwrap());
        line.split(|&code| code == charset::QUOTE)
            .step_by(2)
            .flatten()
            .copied()
            .collect::<Vec<_>>()
    };
    let mut used: BTreeSet<u8> = listing.flat_map(outside_strings).collect();
    used.extend([token::REM, charset::QUOTE_IMAGE]);
    let keywords = (0..=u8::MAX)
        .filter(|code| !used.contains(code))
        .filter_map(token::spelling);
    assert_eq!(keywords.collect::<Vec<_>>(), [""; 0]);
}
