//! Running out of memory: report 4 must come at the same byte as on the original.

use rayon::prelude::*;
use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{Report, charset, sysvars};
use zeddy_machine::{Firmware, Ram};

use crate::console::{Console, Stop, codes, original_firmware};
use crate::expressions::Generator;
use crate::pair::{Difference, Pair};
use crate::{boot, boot_with_variables, put_program, run_program, search};

const KINDS: &str = include_str!("room.txt");
/// What each kind of statement finds. The last line needs the least to spare.
const SETUP: &str = "2 LET A=2\n3 LET A$=\"HELLO\"\n4 DIM D$(2,3)\n5 DIM N(3)";
const MEMORY_FULL: u8 = 4;
/// The fewest bytes that DIM will leave between E_LINE and the stack.
const LEAST_FREE: u16 = 52;

/// Statements with " : " between them, and the longest REM that leaves them room in 1K.
fn kinds() -> Vec<(&'static str, usize)> {
    let rows = KINDS.lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| {
        let (longest, statements) = row.split_once(' ').unwrap();
        (statements, longest.parse().unwrap())
    })
    .collect()
}

fn image(statements: &str, padding: usize) -> Vec<u8> {
    let lines = (10..).zip(statements.split(" : "));
    let lines: String = lines.map(|(n, text)| format!("{n} {text}\n")).collect();
    let text = format!("1 REM {}\n{SETUP}\n{lines}", "X".repeat(padding));
    let options = BuildOptions {
        dialect: Some(Dialect::Zeddy),
        margin: Some(sysvars::MARGIN_50_HZ),
        collapsed_screen: true,
        ..Default::default()
    };
    listing::build(text.as_bytes(), &options).unwrap().image
}

/// Whether the statements run to their end behind a REM of this length.
fn fits(console: &Console, statements: &str, padding: usize) -> bool {
    let mut console = console.clone();
    console.load(&image(statements, padding));
    let mut stop = console.enter("RUN");
    if stop == Stop::Input {
        stop = console.reply("12");
    }
    match stop {
        Stop::Report(Report { code: 0 | 9, .. }) => true,
        // A reply is refused when there is no room to check it.
        Stop::Report(Report {
            code: MEMORY_FULL, ..
        })
        | Stop::Refused => false,
        stop => panic!("`{statements}` behind {padding} bytes gave {stop:?}"),
    }
}

#[test]
fn the_largest_program_that_fits_1k_is_the_originals() {
    let console = Console::boot(Firmware::default(), Ram::K1);
    for (statements, longest) in kinds() {
        let found = [longest, longest + 1].map(|padding| fits(&console, statements, padding));
        assert_eq!(found, [true, false], "{statements}");
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn a_search_finds_the_pinned_largest_programs_on_both_firmwares_needs_data() {
    for firmware in [original_firmware(), Firmware::default()] {
        let console = Console::boot(firmware.clone(), Ram::K1);
        let wrong_row = |(statements, pinned)| {
            let loadable = 1024 - 100 - image(statements, 0).len();
            let paddings = Vec::from_iter(1..loadable);
            let longest = paddings.partition_point(|&it| fits(&console, statements, it));
            (longest != pinned).then(|| format!("{longest} {statements}\n"))
        };
        let wrong: String = kinds().into_par_iter().filter_map(wrong_row).collect();
        assert!(wrong.is_empty(), "{firmware:?} gives\n{wrong}");
    }
}

/// The size of the array P$ that leaves this many bytes between E_LINE and the stack. The screen
/// must hold nothing but the report 0/0.
fn filler_size(pair: &Pair, free: u16) -> u16 {
    /// The array's name, length and dimension, less the report that will be cleared away.
    const OVERHEAD: u16 = 6 - 3;
    pair.ours.word(sysvars::ERR_SP) - pair.ours.word(sysvars::E_LINE) - OVERHEAD - free
}

/// Asserts that a good share of the cases ran out of memory, and a good share did not.
fn assert_some_ran_out(reports: &[Vec<u8>]) {
    let ran_out = |codes: &&Vec<u8>| codes.contains(&MEMORY_FULL);
    let (count, ran_out) = (reports.len(), reports.iter().filter(ran_out).count());
    println!("{count} cases agree, {ran_out} of them with report 4");
    assert!(count < 100 || (count / 10..count * 9 / 10).contains(&ran_out));
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn any_statement_runs_out_of_memory_where_it_does_on_the_original_needs_data() {
    let pair = boot_with_variables(original_firmware(), Ram::K2);
    assert_some_ran_out(&search(0..4_000, |seed| {
        let (mut generator, mut pair) = (Generator::new(seed), pair.clone());
        let statement = match seed % 2 {
            0 => crate::expression_command(seed),
            _ => generator.any_statement(),
        };
        // The line itself takes the last bytes, since a command could not be typed in so few.
        let free = generator.rng.u16(LEAST_FREE..140);
        let listing = format!("20 {statement}\nwith {free} bytes free");
        let mut run = || {
            pair.enter(&format!("20 {statement}"))?;
            pair.enter("10 DIM P$(PEEK 16507+256*PEEK 16508)")?;
            // In SLOW the display's interrupts use the stack too.
            pair.enter(if seed % 8 < 2 { "SLOW" } else { "FAST" })?;
            let size = filler_size(&pair, free);
            pair.poke(16507, &size.to_le_bytes());
            pair.limit_lines(2);
            if pair.enter("GOTO 10")? == Stop::Input {
                pair.reply(&generator.reply())?;
            }
            Ok(pair.reports.clone())
        };
        run().map_err(|difference: Difference| difference.in_listing(&listing))
    }));
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn programs_that_nearly_fill_1k_take_the_original_course_needs_data() {
    let pair = boot(original_firmware(), Ram::K1);
    assert_some_ran_out(&search(0..400, |seed| {
        let (mut generator, mut pair) = (Generator::new(seed), pair.clone());
        let listing = generator.program(20, false);
        put_program(&mut pair, &listing, false)
            .and_then(|()| run_program(&mut pair, &mut generator))
            .map(|()| pair.reports)
            .map_err(|difference| difference.in_listing(&listing.join("\n")))
    }));
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn the_editor_copes_with_a_full_memory_as_the_original_does_needs_data() {
    /// Up, down, left, right, EDIT and RUBOUT.
    const ACTIONS: [u8; 6] = [0x70, 0x71, 0x72, 0x73, 0x75, 0x77];
    const LINES: [&str; 8] = [
        "10 PRINT \"HELLO\";A",
        "20 IF A=1.5 THEN GOTO 10",
        "30 REM A REMARK THAT IS LONGER THAN ONE ROW",
        "15 CLS",
        "20",
        "PRINT 1",
        "LET B=PI",
        "25 DIM Q(2,3)",
    ];
    let mut pair = boot(original_firmware(), Ram::K1);
    for line in &LINES[..3] {
        pair.enter(line).unwrap();
    }
    // See the last of the differences in docs/firmware.md.
    pair.poke(sysvars::S_TOP, &[10, 0]);
    search(0..250, |seed| {
        let (mut rng, mut pair) = (fastrand::Rng::with_seed(seed), pair.clone());
        let (free, mut keys) = (rng.u16(LEAST_FREE..220), Vec::new());
        for _ in 0..3 {
            match rng.choice(LINES).filter(|_| rng.bool()) {
                Some(line) => keys.extend(codes(line)),
                None => keys.extend([0; 3].map(|_| rng.choice(ACTIONS).unwrap())),
            }
            keys.push(charset::NEWLINE);
        }
        pair.enter("CLS")?;
        pair.enter(&format!("DIM P$({})", filler_size(&pair, free)))?;
        let mut typed = String::new();
        keys.iter().try_for_each(|&key| {
            typed += &format!("{key:02X} ");
            let pressed = pair.press(key).map(drop);
            pressed.map_err(|it| it.in_listing(&format!("{typed}with {free} bytes free")))
        })
    });
}
