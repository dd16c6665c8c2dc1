//! No output takes the place of the user's work, and a bad one is refused before the run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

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

#[test]
fn no_output_of_a_run_replaces_an_input_or_other_work() {
    let folder = work();
    let runs = RUN_OUTPUTS.map(|option| format!("run a.bas --headless --rom=own.rom {option}"));
    let others = [
        "debug a.bas --headless --rom=own.rom --gif=",
        "test s.toml --rom=own.rom --junit=",
        "test s.toml --rom=own.rom --coverage=",
    ];
    for command in runs.iter().map(|it| &**it).chain(others) {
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
            if !(command.ends_with("--save-state=") && file == "game.state") {
                assert_refused(&folder, &format!("{command}{file}"), cause);
            }
        }
    }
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
