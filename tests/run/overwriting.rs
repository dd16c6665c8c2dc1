//! No output takes the place of the user's work, and a bad one is refused before the run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zeddy_session::{Emulator, Options};
use zeddy_test_support::Folder;

/// It would leave a file behind if it ran.
const LISTING: &str = "10 LPRINT 1\n20 SAVE \"RAN\"\n";
/// Each command, up to the name of the file that it writes.
const RUN_OUTPUTS: [&str; 7] = [
    "--screenshot=",
    "--dump-memory=",
    "--save-state=",
    "--gif=",
    "--printer=",
    "--sound-file=",
    "--profile=",
];

fn work() -> Folder {
    let folder = Folder::new();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.root().join(name), bytes).unwrap();
    let tape = zeddy_programs::ALL[0].tape;
    for name in ["a.bas", "b.bas", "typed-in.txt"] {
        write(name, LISTING.as_bytes());
    }
    for name in ["a.p", "b.p", "TAPE"] {
        write(name, tape);
    }
    for name in ["s.toml", "other.toml"] {
        write(name, b"program = 'a.bas'");
    }
    write("own.rom", zeddy_roms::IMAGE);
    write(
        "game.state",
        &Emulator::power_on(&Options::default())
            .unwrap()
            .save_state(),
    );
    assert_eq!(
        folder
            .zeddy_with(&["convert", "a.bas", "cassette.wav"])
            .status,
        0
    );
    for name in ["kept", "kept.p"] {
        write(name, b"");
        let mut permissions = folder.root().join(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.root().join(name), permissions).unwrap();
    }
    folder
}

fn sizes_and_times(folder: &Path) -> BTreeMap<PathBuf, (u64, std::time::SystemTime)> {
    let entries = folder.read_dir().unwrap().flatten();
    let facts = |file: fs::Metadata| (file.len(), file.modified().unwrap());
    entries
        .map(|it| (it.path(), facts(it.metadata().unwrap())))
        .collect()
}

#[track_caller]
fn assert_refused(folder: &Folder, command: &str, cause: &str) {
    let before = sizes_and_times(folder.root());
    let outcome = folder.zeddy_reading(command, "continue\n");
    assert!(
        outcome.status == 1 && outcome.stderr.contains(cause) && outcome.screen().is_empty(),
        "{command}: {}, {}",
        outcome.status,
        outcome.stderr
    );
    assert_eq!(sizes_and_times(folder.root()), before, "{command}");
}

/// It reads every kind of file that a run can.
const RUN: &str = "run game.bas --headless --trace --rom=own.rom --board-rom=board.rom@8192 \
                   --card=card";
const READ_BY_RUN: &[&str] = &[
    "game.bas",
    "code.bin",
    "game.col",
    "game.sym",
    "game.asm",
    "own.rom",
    "board.rom",
    "card/DATA.BIN",
];
const TEST: &str = "test game.toml --rom=own.rom --coverage=-";
const READ_BY_TEST: &[&str] = &[
    "game.toml",
    "game.bas",
    "code.bin",
    "game.asm",
    "screen.txt",
    "own.rom",
];

/// Each output: its command up to the file's name, a name for what it writes, and what it reads.
fn every_output() -> Vec<(String, &'static str, &'static [&'static str])> {
    let of_run = [
        ("screenshot", "out.png"),
        ("printer", "out.png"),
        ("gif", "out.gif"),
        ("dump-memory", "out.bin"),
        ("save-state", "out.state"),
        ("sound-file", "out.wav"),
        ("profile", "out.profile"),
        ("folded-stacks", "out.folded"),
        ("record", "out.toml"),
    ];
    let of_run = of_run.map(|(option, own)| (format!("{RUN} --{option}="), own, READ_BY_RUN));
    let built: &[_] = &["game.bas", "code.bin"];
    let others = [
        (format!("{TEST} --junit="), "out.xml", READ_BY_TEST),
        (TEST.replace("=-", "="), "out.lcov", READ_BY_TEST),
        ("build game.bas -o ".into(), "out.p", built),
        ("convert game.bas --to=tzx ".into(), "out.tzx", built),
        ("convert game.bas --to=wav ".into(), "tape.wav", built),
        ("convert game.bas --to=bas ".into(), "out.txt", built),
        (
            "debug a.bas --headless -x=commands --symbols=named.sym --gif=".into(),
            "out.gif",
            &["a.bas", "commands", "named.sym"],
        ),
    ];
    [&of_run[..], &others].concat()
}

fn project() -> Folder {
    let folder = work();
    let listing = "#!include code.bin\n1 REM\n10 LOAD \"DATA.BIN;30000\"\n20 LPRINT USR 16514\n";
    folder.write("game.bas", listing);
    folder.write("code.bin", [0x01, 7, 0, 0xC9]);
    folder.write("game.asm", " org 16514\nstart: ld bc,7\n ret\n");
    folder.write("game.sym", "start EQU 04082H\n");
    folder.write("named.sym", "other EQU 04085H\n");
    folder.write("game.col", [0xF0; 1024]);
    folder.write("board.rom", [0xC9; 2048]);
    folder.write("card/DATA.BIN", [1, 2, 3]);
    folder.write("commands", "continue\n");
    folder.write("screen.txt", "\n".repeat(23) + "0/20\n");
    let scenario =
        "program = 'game.bas'\ncard = 'card'\n[[step]]\nexpect.snapshot = 'screen.txt'\n";
    folder.write("game.toml", scenario);
    folder
}

/// The user's own files, of kinds that zeddy does not write, though some are much like them.
fn write_other_work(folder: &Folder) -> [&'static str; 9] {
    folder.write(
        "Cargo.toml",
        "[package]\nname = 'x'\n[tool]\nprogram = 'y'\n",
    );
    folder.write("notes.md", "Type this:\n\n10 PRINT 1\n\nThen RUN it.\n");
    folder.write("shopping.txt", "eggs 12\nmilk 2\n");
    folder.write("other.asm", " ret\n");
    folder.write("eprom.bin", [0xFF; 0x10000]);
    folder.write("pascal.p", "program x; begin end.\n");
    folder.write("side-a.flac", b"fLaC\0\0\0\x22\x80\x01\x02");
    folder.write("pom.xml", "<?xml version=\"1.0\"?>\n<project/>\n");
    // A real tape, in the very format of --sound-file.
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(folder.path("side-b.wav"), spec).unwrap();
    for &level in &folder.read("cassette.wav")[44..] {
        wav.write_sample((i16::from(level) - 128) * 200).unwrap();
    }
    wav.finalize().unwrap();
    [
        "Cargo.toml",
        "notes.md",
        "shopping.txt",
        "other.asm",
        "eprom.bin",
        "pascal.p",
        "side-a.flac",
        "pom.xml",
        "side-b.wav",
    ]
}

#[test]
fn every_output_spares_what_its_command_reads_and_every_other_kind_of_file() {
    let (folder, outputs) = (project(), every_output());
    let mut kinds = BTreeSet::from(write_other_work(&folder));
    for (command, own, _) in &outputs {
        // The second time, it replaces its own kind.
        for _ in 0..2 {
            folder.zeddy(&format!("{command}{own}")).assert(0, &[]);
        }
        kinds.insert(own);
    }
    outputs
        .par_iter()
        .enumerate()
        .for_each(|(number, (command, own, read))| {
            // Under another name, which suits this output.
            let link = format!("link-{number}-{own}");
            let run_over = |file: &str, force: &str, cause: &str| {
                let before = folder.read(file);
                fs::hard_link(folder.path(file), folder.path(&link)).unwrap();
                let outcome = folder.zeddy(&format!("{command}{link} {force}"));
                let is_spared = outcome.status == 1 && outcome.stderr.contains(cause);
                assert!(is_spared, "{command}{file} {force}: {}", outcome.stderr);
                assert_eq!(folder.read(&link), before, "{command}{file} {force}");
                fs::remove_file(folder.path(&link)).unwrap();
            };
            for file in *read {
                run_over(file, "--force", "is being read");
            }
            for file in kinds.iter().filter(|kind| *kind != own) {
                run_over(file, "", "or replace it with --force");
            }
            for (old, force) in [("", ""), ("Precious", "--force")] {
                folder.write(&link, old);
                folder
                    .zeddy(&format!("{command}{link} {force}"))
                    .assert(0, &[]);
                assert!(folder.read(&link).len() > old.len(), "{command}");
            }
        });
}

#[test]
fn a_bad_output_is_refused_before_the_run_and_the_reason_is_given() {
    let folder = work();
    for (file, cause) in [
        ("own.rom", "is being read"),
        ("./a.bas", "a.bas: this file is"),
        ("b.bas", "is a listing"),
        ("typed-in.txt", "is a listing"),
        ("b.p", "is a tape"),
        ("TAPE", "is a tape"),
        ("cassette.wav", "is a tape"),
        ("other.toml", "is a scenario"),
        ("game.state", "is a saved state"),
        ("kept", "read-only"),
        ("missing/out", "folder does not exist"),
        ("a.bas/out", "a.bas/out: "),
        (".", "name a file"),
    ] {
        for command in ["run a.bas --headless --sound-file", "test s.toml --junit"] {
            assert_refused(&folder, &format!("{command}={file} --rom=own.rom"), cause);
        }
    }
}

#[test]
fn a_profile_may_have_the_name_of_a_file_that_symbols_are_looked_for_in() {
    let folder = work();
    for _ in 0..2 {
        folder.run("a.bas --profile=a.log").assert(0, &[]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_that_is_killed_as_it_writes_leaves_nothing_behind() {
    let folder = Folder::with(&[("long.bas", &format!("1 REM {}", "X".repeat(15_000)))]);
    // The limit on a file's size kills it, a good way into the recording.
    let mut shell = folder.program("sh");
    shell.args([
        "-c",
        "ulimit -c 0; ulimit -f 100; exec \"$0\" convert long.bas long.wav",
    ]);
    let status = shell
        .arg(zeddy_test_support::executable("zeddy"))
        .output()
        .unwrap()
        .status;
    assert_eq!(status.code(), None);
    assert_eq!(folder.names_in(""), ["long.bas"]);
}

#[test]
fn the_slips_that_people_make_are_refused() {
    let folder = work();
    for (command, cause) in [
        (
            "run --headless --screenshot a.p",
            "a.p: this file is a tape",
        ),
        ("run a.bas --dump-memory a.bas", "is being read"),
        (
            "run a.bas --gif out --screenshot ./out",
            "--screenshot writes there too",
        ),
        ("run a.bas --gif - --screenshot -", "writes there too"),
        (
            "run --state game.state --screenshot game.state",
            "is a saved state",
        ),
        ("test --junit s.toml", "is being read"),
        ("test --json --junit -", "--json writes there too"),
        ("convert a.p b.p --to bas", "is a tape"),
        ("convert a.bas a.bas", "is being read"),
        ("convert a.p kept.p", "read-only"),
        ("build a.bas -o game.state", "is a saved state"),
        ("build a.bas -o kept.p", "read-only"),
    ] {
        assert_refused(&folder, command, cause);
    }
}

#[test]
fn a_command_can_be_repeated_and_a_state_carried_on() {
    let folder = work();
    let outputs = RUN_OUTPUTS
        .iter()
        .zip(["1.png", "2.bin", "3", "4.gif", "5.png", "6.wav", "7.txt"]);
    let outputs: String = outputs
        .map(|(option, file)| format!(" {option}{file}"))
        .collect();
    for command in [
        &*format!("run a.bas --headless{outputs}"),
        "run a.bas --headless --real-tape --frames=1 --sound-file=tape.wav",
        "run a.bas --headless --record other.toml",
        "run --headless --state game.state --save-state game.state",
        "test s.toml --junit junit.xml --coverage lcov.txt",
        "build a.bas -o b.p",
        "convert a.p b.bas",
    ] {
        for _ in 0..2 {
            let outcome = folder.zeddy(command);
            assert_eq!(outcome.status, 0, "{command}: {}", outcome.stderr);
        }
    }
}

#[test]
fn a_dash_is_standard_output_which_then_carries_nothing_else() {
    let folder = work();
    for (command, start) in [
        ("run a.bas --headless --screenshot -", &b"\x89PNG"[..]),
        ("run a.bas --headless --record -", b"version = 1"),
        ("test s.toml --junit -", b"<?xml"),
        ("convert a.p - --to p", zeddy_programs::ALL[0].tape),
        ("build a.bas -o -", b"\0"),
    ] {
        let output = folder
            .command(&Vec::from_iter(command.split(' ')))
            .output()
            .unwrap();
        assert!(output.status.success(), "{command}");
        assert!(output.stdout.starts_with(start), "{command}");
        assert!(!folder.path("-").exists(), "{command}");
    }
}
