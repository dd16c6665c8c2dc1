//! A run that is saved and resumed is the run that never stopped, whatever fits itself later.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use zeddy_addons::{Addon, Fitted};
use zeddy_machine::{Input, Keys};
use zeddy_session::{Emulator, Options, Source};
use zeddy_tape::{Signal, Tape};
use zeddy_test_support::{Folder, data};

use crate::{fitted, program, with};

const KEYS: [&str; 8] = ["NEWLINE", "1", "0", "5", "S", "Y", "P", "8"];
const FRAMES_PER_KEY: u64 = 10;

/// Runs through these frames since the launch, and presses keys by their numbers.
fn play(zx81: &mut Emulator, launch: u64, frames: std::ops::Range<u64>) {
    for frame in frames {
        if frame % FRAMES_PER_KEY == 0 {
            let turn = (frame / FRAMES_PER_KEY) as usize;
            let key = Keys::named(KEYS[turn / 2 % KEYS.len()]).filter(|_| turn % 2 == 1);
            zx81.apply(Input::Hold(key.unwrap_or(Keys::NONE)));
        }
        let end = launch + (frame + 1) * zx81.frame_t_states();
        while zx81.advance(end).is_some() {}
    }
}

/// Plays for `frames`, and gives the first of `stops` from which a resumed run ends otherwise.
fn first_bad_stop(path: &Path, source: Source, stops: &[u64], frames: u64) -> Option<u64> {
    let options = Options::default();
    let mut unbroken = Emulator::launch(Some(Arc::new(source)), &options).ok()?;
    let (launch, mut last, mut states) = (unbroken.t_states(), 0, Vec::new());
    for &stop in stops {
        play(&mut unbroken, launch, last..stop);
        states.push((stop, unbroken.save_state()));
        last = stop;
    }
    play(&mut unbroken, launch, last..frames);
    let differs = |(stop, state): &(u64, Vec<u8>)| {
        let mut resumed = Emulator::load_state(state, &options).unwrap();
        resumed.find_program_beside(path).unwrap();
        play(&mut resumed, launch, *stop..frames);
        resumed.machine().state() != unbroken.machine().state()
            || resumed.machine().paper() != unbroken.machine().paper()
    };
    states.into_iter().find(differs).map(|(stop, _)| stop)
}

#[test]
fn each_of_our_programs_resumes_from_any_frame() {
    let mut rng = fastrand::Rng::with_seed(26);
    let paths = data::files_under(program("wrx").parent().unwrap());
    let is_program = |path: &&_| Path::extension(path).is_some_and(|it| it == "p" || it == "bas");
    let paths = Vec::from_iter(paths.iter().map(|it| it.as_path()).filter(is_program));
    assert!(paths.len() > 15);
    for path in paths.into_iter().chain([Path::new("fifteen")]) {
        let source = Source::open(path, &Options::default()).unwrap();
        let stops = [0, rng.u64(1..10), rng.u64(10..30), rng.u64(30..60)];
        let bad = first_bad_stop(path, source, &stops, 80);
        assert_eq!(bad, None, "{}", path.display());
    }
}

#[test]
#[ignore = "needs ZEDDY_REAL_PROGRAMS"]
fn every_pinned_real_program_resumes_from_a_random_frame_needs_data() {
    const FRAMES: u64 = 600;
    let rows = include_str!("../firmware/real_programs.txt").lines();
    let checksum = |row: &str| u32::from_str_radix(row.get(..8)?, 16).ok();
    let mut pinned: HashSet<u32> = rows.filter_map(checksum).collect();
    let (count, mut subjects) = (pinned.len(), Vec::new());
    for path in data::files_under(&data::real_programs()) {
        let name = path.to_string_lossy().to_lowercase();
        let is_tape = [".p", ".81", ".p81", ".t81", ".tzx"]
            .iter()
            .any(|it| name.ends_with(it));
        let Some(Ok(source)) = is_tape.then(|| Source::open(&path, &Options::default())) else {
            continue;
        };
        for source in (0..).map_while(|index| source.choose(index)) {
            let checksum = crc32fast::hash(source.program().image());
            if pinned.remove(&checksum) {
                subjects.push((path.clone(), source, checksum));
            }
        }
    }
    println!("{} of the {count} pinned programs are here", subjects.len());
    assert!(!subjects.is_empty());
    let check = |(path, source, checksum): (std::path::PathBuf, Source, u32)| {
        // Most add-ons are fitted in the first moments, so one stop is early.
        let mut rng = fastrand::Rng::with_seed(checksum.into());
        let stops = [rng.u64(..30), rng.u64(30..FRAMES)];
        let stop = first_bad_stop(&path, source, &stops, FRAMES)?;
        Some(format!("{} at frame {stop}", path.display()))
    };
    let failures: Vec<_> = subjects.into_par_iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn bytes_that_follow_a_program_on_its_tape_are_kept() {
    let image = std::fs::read(program("kempston")).unwrap();
    // A .t81: a name and a length, and then the name in ZX81 codes, the program and the rest.
    let data = [&[0xA6], &image[..], &[7; 300]].concat();
    let header = format!("EO81{:\0<32}{:\0<16}", "A", data.len());
    let bytes = [header.as_bytes(), &data].concat();
    let source = Source::from_bytes(&bytes, "a.t81", &Options::default()).unwrap();
    let zx81 = Emulator::launch(Some(Arc::new(source)), &Options::default()).unwrap();
    let resumed = Emulator::load_state(&zx81.save_state(), &Options::default()).unwrap();
    let length = |tape: &Tape| Signal::new(tape).length();
    let tape = zx81.machine().tape();
    assert!(length(tape) > length(&tape.programs()[0].clone().into()));
    assert_eq!(length(resumed.machine().tape()), length(tape));
}

#[test]
fn the_command_resumes_with_the_writes_that_came_before() {
    let folder = Folder::with(&[("a.bas", include_str!("data/resume-lowram.bas"))]);
    folder.run("a.bas --frames 100 --save-state s").ends_with(0);
    let run = folder.run("--state s").shows("42 1");
    assert!(!run.stderr.contains("late"), "{}", run.stderr);
}

/// Writes to `address` and reads it, and after a reply shows what it needs there.
fn late_need(address: u32, count: u32) -> String {
    format!(
        "10 POKE {address},42\n20 LET A=PEEK {address}\n30 INPUT B\n35 FAST\n40 FOR I=1 TO {count}\n\
         50 POKE {address}+I,B\n60 NEXT I\n65 PAUSE 2\n70 PRINT A;\" \";PEEK {address};\" \";PEEK ({address}+1)"
    )
}

#[test]
fn an_add_on_that_fits_itself_after_a_resume_has_been_there_from_the_start() {
    for (address, count, addon) in [
        (8192, 20, "lowram"),
        (40000, 260, "highram"),
        (33792, 9, "qs-chars"),
    ] {
        let mut unbroken =
            Emulator::from_listing(&late_need(address, count), &with("auto")).unwrap();
        unbroken.run().unwrap();
        assert_eq!(fitted(&unbroken), "none");
        let mut resumed = Emulator::load_state(&unbroken.save_state(), &with("auto")).unwrap();
        for zx81 in [&mut unbroken, &mut resumed] {
            zx81.reply("7").unwrap();
            assert_eq!((&*zx81.screen()[0], &*fitted(zx81)), ("42 42 7", addon));
        }
        assert!(resumed.save_state() == unbroken.save_state(), "{addon}");
    }
}

#[test]
fn the_machine_keeps_its_writes_for_when_the_past_cannot_be_made_again() {
    let folder = Folder::with(&[
        ("first.bas", "10 POKE 9000,5\n20 LOAD \"SECOND\""),
        (
            "second.bas",
            &format!("#!basic-start=10\n{};PEEK 9000", late_need(8192, 20)),
        ),
    ]);
    folder.run("first.bas --save-state s").ends_with(4);
    std::fs::remove_file(folder.path("second.bas")).unwrap();
    let run = folder.run("--state s --input 7").ends_with(0);
    assert!(run.screen()[0].ends_with(" 42 75"), "{run:?}");
}

#[test]
fn a_later_part_gets_its_ram_after_a_resume_unless_ramtop_was_chosen() {
    let remarks: String = (1..=80)
        .map(|line| format!("{line} REM {}\n", "X".repeat(250)))
        .collect();
    let second = format!("#!basic-start=90\n{remarks}90 PRINT PEEK 16389");
    let folder = Folder::with(&[("a.bas", "10 INPUT A$\n20 LOAD A$"), ("b.bas", &second)]);
    folder.run("a.bas --save-state open").ends_with(4);
    folder.run("--state open --input B").shows("192");
    folder
        .run("a.bas --ramtop 30000 --save-state set")
        .ends_with(4);
    folder.run("--state set --input B").ends_with(1);
}

#[test]
fn a_state_holds_its_programs_name_and_reads_only_where_the_user_points() {
    let listing = "10 INPUT A\n20 LOAD \"DATA.BIN;30000\"\n30 PRINT CHR$ (PEEK 30000-20)";
    let folder = Folder::with(&[("private/game.bas", listing), ("private/data.bin", ":")]);
    let program = folder.path("private/game.bas");
    let arguments = [
        "run",
        "--headless",
        program.to_str().unwrap(),
        "--save-state",
        "s",
    ];
    folder.zeddy_with(&arguments).ends_with(4);
    let state = folder.read("s");
    assert!(!state.windows(7).any(|bytes| bytes == b"private"));
    let resumed = Emulator::load_state(&state, &Options::default()).unwrap();
    assert_eq!(resumed.source().unwrap().name, "game.bas");

    folder
        .run("--state s --input 1")
        .ends_with(3)
        .says("there is no card");
    folder.run("--state s --input 1 --card private").shows("A");
    folder.write("private/s", &state);
    folder.run("--state private/s --input 1").shows("A");
    folder.run("private/s --input 1").shows("A");
}

#[test]
fn a_printer_is_plugged_in_with_nothing_lost() {
    let mut zx81 =
        Emulator::from_listing("10 INPUT N$\n20 INPUT A\n30 LPRINT N$", &with("auto")).unwrap();
    zx81.reply("ANN").unwrap();
    let before = *zx81.memory();
    zx81.plug_in(Fitted::NONE.with(Addon::Printer));
    assert!(*zx81.memory() == before && zx81.options().addons.fitted.has(Addon::Printer));
    zx81.reply("1").unwrap();
    let paper = zx81.machine().paper();
    assert!(paper.len() == 8 && paper.iter().any(|row| row[2] != 0));
}
