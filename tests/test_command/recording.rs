//! Sessions become readable scenarios that pass, and that fail when the program changes.

use zeddy_machine::{Input, Keys, Stroke};
use zeddy_session::{Emulator, Options};
use zeddy_test_support::{Folder, Outcome};

const SUMS: &str = "10 INPUT N$\n20 INPUT A\n30 LET B=A/3\n40 PRINT N$;B";
const STEERING: &str = "10 LET X=0\n20 LET X=X+(INKEY$=\"8\")-(INKEY$=\"5\")\n30 IF INKEY$<>\"Q\" THEN GOTO 20\n40 PRINT X";

/// Plays a session as a window gives it, an input at a time, and returns its scenario.
fn recorded(listing: &str, play: impl FnOnce(&mut Emulator)) -> String {
    let project = Folder::with(&[("p.bas", listing)]);
    let mut emulator = Emulator::open(project.path("p.bas"), &Options::default()).unwrap();
    play(&mut emulator);
    let recording = zeddy_scenario::record(&emulator, &project.path("t.toml")).unwrap();
    assert_eq!(recording.fault, None, "{}", recording.text);
    project.write("t.toml", &recording.text);
    project.zeddy_with(&["test"]).assert(0, &[]);
    recording.text
}

fn wait(emulator: &mut Emulator, t_states: u64) {
    let end = emulator.t_states() + t_states;
    while emulator.advance(end).is_some() {}
}

fn type_slowly(emulator: &mut Emulator, keys: &[&str]) {
    for key in keys {
        emulator.run_frames(14).unwrap();
        emulator.type_text(key).unwrap();
    }
}

#[test]
fn a_headless_game_is_recorded_as_its_replies() {
    let project = Folder::with(&[("games/p.bas", SUMS), ("tests/.keep", "")]);
    let command = project.command(&[
        "run",
        "--headless",
        "games/p.bas",
        "--record",
        "tests/t.toml",
    ]);
    Outcome::of(command, "AL\n2*5\n").assert(0, &["recorded tests/t.toml"]);
    let text = project.read_text("tests/t.toml");
    for line in [
        "program = \"../games/p.bas\"",
        "reply = [\"AL\", \"2*5\"]",
        "expect.report = \"0/40\"",
        "B = 3.3333333",
    ] {
        assert!(text.contains(&format!("{line}\n")), "{text}");
    }
    project.zeddy_with(&["test"]).assert(0, &[]);
    project.write("games/p.bas", SUMS.replace("/3", "/4"));
    project.zeddy_with(&["test"]).assert(1, &["+  0│AL2.5"]);
}

#[test]
fn however_a_headless_run_ends_its_recording_passes() {
    let project = Folder::with(&[("sums.bas", SUMS), ("steering.bas", STEERING)]);
    let runs: [&[&str]; 9] = [
        &["sums.bas"],
        &["sums.bas", "--input=A", "--input=1", "--input=UNUSED"],
        &["sums.bas", "--input=A", "--input=X"],
        &["sums.bas", "--input=A", "--input=1+"],
        &["sums.bas", "--input=A", "--input=USR 0"],
        &["steering.bas", "--keys=885Q", "--model=zx81", "--ram=2k"],
        &["steering.bas", "--frames=30", "--with=zonx"],
        &["--keys=PRINT X\\n10 PRINT \"%A▞\"\\nRUN\\n"],
        &["fifteen", "--seed=3", "--input=1"],
    ];
    for args in runs {
        let run =
            project.zeddy_with(&[&["run", "--headless", "--record", "t.toml"], args].concat());
        assert!(
            run.stderr.contains("recorded t.toml"),
            "{args:?}: {}",
            run.stderr
        );
        project.zeddy_with(&["test"]).assert(0, &[]);
    }
}

#[test]
fn keys_typed_one_by_one_become_replies_without_their_slips() {
    let text = recorded(SUMS, |zx81| {
        type_slowly(zx81, &["A", "X", "\\77", "L", "\n", "9", "\n"])
    });
    assert!(text.contains("reply = [\"AL\", \"9\"]\n"), "{text}");
}

#[test]
fn held_keys_are_timed_in_frames() {
    let text = recorded(STEERING, |zx81| {
        for keys in [&["8"][..], &[], &["5"], &["Q"]] {
            zx81.hold_keys(keys).unwrap();
            zx81.run_frames(if keys == ["8"] { 40 } else { 10 })
                .unwrap();
        }
    });
    assert!(
        text.contains("hold = \"8\"\nframes = 40\n\n[[step]]\nrelease = \"8\"\nframes = 10\n"),
        "{text}"
    );
}

#[test]
fn a_game_that_feels_every_t_state_is_recorded_exactly() {
    // It counts turns of a loop until a key of the half-row 1 to 5 is down.
    let counter = r"1 REM \01\00\00\03\3E\F7\DB\FE\0F\38\F8\C9
10 FAST
20 PRINT USR 16514";
    let text = recorded(counter, |zx81| {
        wait(zx81, 1_234_567);
        zx81.apply(Input::Hold(Keys::named("1").unwrap()));
        wait(zx81, 100);
        zx81.apply(Input::Hold(Keys::NONE));
        zx81.apply(Input::Type(vec![Stroke::Keys(
            Keys::SHIFT | Keys::named("P").unwrap(),
        )]));
        wait(zx81, 3_000_000);
    });
    assert!(
        text.contains("t_states = 12345") && text.contains("press = \"SHIFT+P\""),
        "{text}"
    );
}

#[test]
fn a_seed_taken_from_the_clock_is_kept_by_timing_the_reply() {
    let text = recorded("10 INPUT A\n20 RAND\n30 PRINT RND", |zx81| {
        type_slowly(zx81, &["1", "2", "3", "\n"])
    });
    assert!(text.contains("type = \"123\""), "{text}");
}

#[test]
fn what_was_rewound_is_not_recorded() {
    let text = recorded(SUMS, |zx81| {
        zx81.reply("AL").unwrap();
        let earlier = zx81.clone();
        zx81.reply("1").unwrap();
        *zx81 = earlier;
        zx81.reply("2").unwrap();
    });
    assert!(text.contains("reply = [\"AL\", \"2\"]\n"), "{text}");
}

#[test]
fn a_saved_state_is_refused_before_the_game() {
    let project = Folder::with(&[("p.bas", SUMS)]);
    project
        .zeddy_with(&[
            "run",
            "--headless",
            "p.bas",
            "--input=AL",
            "--save-state",
            "s.state",
        ])
        .assert(4, &[]);
    let run = project.zeddy_with(&[
        "run",
        "--headless",
        "--state",
        "s.state",
        "--record",
        "t.toml",
    ]);
    assert_eq!(run.assert(1, &["saved state"]).stdout, "");
}

#[test]
fn a_bad_destination_is_refused_before_the_game() {
    let project = Folder::with(&[("p.bas", SUMS)]);
    project
        .zeddy_with(&["run", "--headless", "--record", "p.bas"])
        .assert(2, &["must end in .toml"]);
    project
        .zeddy_with(&["run", "--headless", "p.bas", "--record", "none/t.toml"])
        .assert(1, &["folder does not exist"]);
    assert_eq!(project.read_text("p.bas"), SUMS);
}
