//! Whatever a tape holds, a run of it ends within its limit, and has a picture.

use std::fs;

use rayon::prelude::*;
use zeddy_basic::listing::{BuildOptions, build};
use zeddy_machine::T_STATES_PER_SECOND;
use zeddy_session::{Emulator, Options};
use zeddy_test_support::Folder;

const CASES: u64 = 24;
/// The 30 s that a load may take, the run's own second, and a little for the last instruction.
const LIMIT: u64 = 31 * T_STATES_PER_SECOND + T_STATES_PER_SECOND / 10;

fn tape_of(listing: &str) -> Vec<u8> {
    build(listing.as_bytes(), &BuildOptions::default())
        .unwrap()
        .image
}

/// Random machine code, or a program with wrong bytes in its system variables or elsewhere.
fn random_tape(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    if seed.is_multiple_of(3) {
        let code: String = (0..200)
            .map(|_| format!("\\{:02X}", random.u8(..)))
            .collect();
        return tape_of(&format!("1 REM {code}\n2 RAND USR 16514"));
    }
    let mut tape = tape_of("10 FOR I=1 TO 9\n20 PRINT I\n30 NEXT I\n40 GOTO 10");
    let reach = if seed % 3 == 1 { 60 } else { tape.len() };
    for _ in 0..random.usize(1..6) {
        tape[random.usize(..reach)] = random.u8(..);
    }
    tape
}

#[test]
fn random_code_and_damaged_tapes_end_within_their_limit_in_every_front_end() {
    let has_run = |seed: &u64| {
        let folder = Folder::new();
        let path = |name: &str| folder.root().join(name);
        let zeddy = |args: &str| {
            let output = folder.zeddy_reading(args, "continue\ncontinue\n");
            assert!(
                matches!(output.status, 0 | 1 | 3..=6),
                "seed {seed}, {args}: {output:?}"
            );
            output
        };
        fs::write(path("a.p"), random_tape(*seed)).unwrap();
        fs::write(
            path("a.toml"),
            "program = 'a.p'\ntimeout = 1\nstep.expect.picture = 'none.png'",
        )
        .unwrap();
        let report: serde_json::Value =
            serde_json::from_str(&zeddy("test a.toml --json").stdout).unwrap();
        let scenario = &report["scenarios"][0];
        assert!(scenario["status"] != "passed" && scenario["t_states"].as_u64().unwrap() < LIMIT);

        // A tape that is refused outright has no run to show.
        let is_refused = zeddy_session::Source::open(&path("a.p"), &Options::default()).is_err();
        let limit = ["--timeout=1", "--frames=10"][*seed as usize % 2];
        for command in ["run", "debug"].into_iter().filter(|_| !is_refused) {
            let outputs =
                format!("--screenshot={command}.png --gif={command}.gif --save-state={command}");
            zeddy(&format!("{command} a.p --headless {limit} {outputs}"));
            let end = Emulator::open_state(&path(command), &Options::default()).unwrap();
            assert!(end.t_states() < LIMIT, "seed {seed}, {command}");
            assert!(
                path(&format!("{command}.png")).exists()
                    && path(&format!("{command}.gif")).exists()
            );
        }
        !is_refused
    };
    let run = (0..CASES).into_par_iter().filter(has_run).count();
    assert!(run as u64 > CASES / 2, "only {run} were run");
}

#[test]
fn a_tape_whose_load_crashes_is_called_damaged() {
    let folder = Folder::new();
    fs::write(folder.path("a.p"), include_bytes!("../data/hang-load.p")).unwrap();
    fs::write(folder.path("a.toml"), "program = 'a.p'").unwrap();
    for args in ["--timeout=1", "--frames=1", "--real-tape"] {
        let outcome = folder.zeddy_with(&["run", "a.p", "--headless", args]);
        assert!(
            outcome.status == 1 && outcome.stderr.contains("damaged"),
            "{args}: {}",
            outcome.stderr
        );
    }
    let outcome = folder.zeddy_with(&["test"]);
    assert!(outcome.status == 1 && outcome.screen().concat().contains("damaged"));
}
