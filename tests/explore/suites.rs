//! What it reaches, the suite that it writes, and its budget.

use zeddy_test_support::{Folder, data};

use crate::explore;

/// Each choice needs an input of another kind, and most of what it prints is soon wiped out.
const MENU: &str = r#"10 DIM W$(3,5)
20 LET W$(1)="NORTH"
30 LET W$(2)="XYZZY"
40 LET W$(3)="UP"
50 LET G$="WELL DONE"
100 CLS
110 PRINT "MENU"
120 LET K$=INKEY$
130 IF K$="" THEN GOTO 120
140 IF K$="G" THEN GOSUB 200
150 IF CODE K$=60 THEN GOSUB 300
160 IF K$="+" THEN GOSUB 400
170 IF K$="Q" THEN STOP
180 GOTO 100
190 PRINT "NEVER"
200 LET N=INT (RND*9000)+1000
210 PRINT "GUESS"
220 INPUT G
230 IF G=N THEN PRINT G$
240 IF G=-31415 THEN PRINT "PI"
250 RETURN
300 INPUT A$
310 IF A$="OPEN SESAME" THEN PRINT "OPEN"
320 FOR I=1 TO 3
330 IF (A$+"     ")( TO 5)=W$(I) AND I=2 THEN PRINT "MAGIC"
340 NEXT I
350 RETURN
400 PRINT AT 5,0;"ONE"
410 PRINT AT 5,0;"TWO"
420 PRINT AT 5,0;"TWO"
430 PRINT AT 6,0;"   "
440 PRINT AT 6,0;"SIX"
450 LPRINT "PAPER"
460 SAVE "MENU"
470 RETURN
"#;

#[test]
fn the_suite_reaches_what_the_program_compares_and_pins_all_that_it_prints() {
    let (folder, outcome) = explore(MENU, 300);
    outcome.assert(0, &["reached 34 of 35 lines", "Not reached: 190\n"]);
    assert!(!outcome.stdout.contains("IFs that"), "{}", outcome.stdout);
    assert_eq!(folder.names_in(""), ["game.bas", "out"]);
    let suite = folder.read_text("out/suite.toml");
    assert!(
        !suite.contains("frames") && !suite.contains("t_states"),
        "{suite}"
    );
    folder.zeddy("test out --coverage lcov.info").ends_with(0);
    assert!(folder.read_text("lcov.info").contains("LF:35\nLH:34\n"));

    let prints =
        |line: &&str| line.contains("PRINT") && line.contains('"') && !line.starts_with("190");
    for line in MENU
        .lines()
        .filter(prints)
        .chain(["50 LET G$=\"WELL DONE\""])
    {
        let changed = format!("{}Z\"", &line[..line.len() - 2]);
        folder.write("game.bas", MENU.replace(line, &changed));
        assert_eq!(folder.zeddy("test out -q").status, 1, "{changed}\n{suite}");
    }
    // It waits for the program, so one that takes longer still passes.
    folder.write("game.bas", format!("1 FOR J=1 TO 50\n2 NEXT J\n{MENU}"));
    folder.zeddy("test out").ends_with(0);
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_is_explored_as_well_needs_data() {
    let folder = Folder::with(&[("game.bas", MENU)]);
    let rom = data::original_rom();
    let arguments = [
        "explore",
        "game.bas",
        "-o",
        "out",
        "--runs",
        "300",
        "--rom",
        rom.to_str().unwrap(),
    ];
    let outcome = folder.zeddy_with(&arguments);
    outcome.assert(0, &["Not reached: 190\n"]);
    assert!(!outcome.stdout.contains("IFs that"), "{}", outcome.stdout);
    folder.zeddy("test out").ends_with(0);
}

#[test]
fn runs_and_a_seed_decide_the_result_whatever_the_threads() {
    let folder = Folder::with(&[("game.bas", MENU)]);
    let suite = |options: &str| {
        (folder.zeddy(&format!("explore game.bas --out out --runs 40 {options}"))).ends_with(0);
        folder.read_text("out/suite.toml")
    };
    let first = suite("--seed 7 -j 1");
    assert_eq!(suite("--seed 7 -j 5"), first);
    assert_ne!(suite("--seed 8"), first);
}

#[test]
fn a_count_is_climbed_to_the_if_that_waits_for_it() {
    let listing = "10 LET S=0\n20 INPUT A$\n30 IF A$=\"UP\" THEN LET S=S+1\n\
                   40 IF A$<>\"UP\" THEN LET S=0\n50 IF S<25 THEN GOTO 20\n60 PRINT \"TOP\"";
    explore(listing, 150).1.assert(0, &["6 of 6 lines"]);
}

#[test]
fn a_program_that_takes_no_input_is_followed_to_its_end_and_no_longer() {
    let folder = Folder::with(&[("game.bas", "10 FOR I=1 TO 3000\n20 NEXT I\n30 PRINT I")]);
    (folder.zeddy("explore game.bas --out out --seconds 100000")).assert(0, &["3 of 3 lines"]);
    assert!(folder.read_text("out/suite.toml").contains("\n3001\n"));
}

#[test]
fn a_program_that_never_stops_ends_with_the_budget() {
    let folder = Folder::with(&[("game.bas", "10 LET A=0\n20 LET A=A+1\n30 GOTO 20")]);
    (folder.zeddy("explore game.bas --out out --seconds 1")).assert(0, &["3 of 3 lines"]);
    folder.zeddy("test out").ends_with(0);
}

#[test]
fn another_file_in_the_suites_place_is_left_alone() {
    let folder = Folder::with(&[("out/suite.toml", "[package]\nname = \"mine\"\n")]);
    folder
        .zeddy("explore fifteen --out out")
        .assert(1, &["suite.toml", "--force"]);
    assert!(folder.read_text("out/suite.toml").contains("mine"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[("game.bas", MENU)]);
    let mut command =
        folder.command(&["explore", "game.bas", "--out", "out", "--seconds", "100000"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let has_begun = zeddy_test_support::eventually(|| folder.path("out").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(has_begun);
    folder.zeddy("test out").ends_with(0);
}
