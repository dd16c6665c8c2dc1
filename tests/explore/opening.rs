//! Programs that need a setting before they take any input.

use zeddy_test_support::Folder;

/// It holds A=7, and fails unless its string is the first variable, as it is after RUN.
const WANTS_RUN: &str = "#!basic-vars:[102,131,96,0,0,0]\n10 LET A$=\"X\"\n\
    20 IF PEEK (PEEK 16400+256*PEEK 16401)<>70 THEN RETURN\n30 INPUT B$\n40 PRINT B$";
const WRECKS_THE_STACK: &str =
    "10 FOR I=32700 TO 32767\n20 POKE I,0\n30 NEXT I\n40 INPUT B$\n50 PRINT B$";
const TESTS_RAMTOP: &str = "10 IF PEEK 16389>120 THEN STOP\n20 INPUT B$\n30 PRINT B$";

fn with_tape(listing: &str) -> Folder {
    let folder = Folder::with(&[("game.bas", listing)]);
    (folder.zeddy("build game.bas -o game.p")).ends_with(0);
    folder
}

#[test]
fn the_setting_that_gets_a_program_started_is_used_told_and_written() {
    for (listing, flag, key) in [
        (WANTS_RUN, "--start=run", "start = \"run\""),
        (WRECKS_THE_STACK, "--ramtop 32700", "ramtop = 32700"),
        (TESTS_RAMTOP, "--ramtop 30720", "ramtop = 30720"),
    ] {
        let folder = with_tape(listing);
        let outcome = folder.zeddy("explore game.p --out out --runs 10");
        outcome.assert(0, &["(100%)", &format!("it was played with {flag}")]);
        assert!(folder.read_text("out/suite.toml").contains(key), "{key}");
        folder.zeddy("test out/suite.toml").ends_with(0);
    }
}

#[test]
fn what_the_user_gives_stands() {
    let outcome = with_tape(WANTS_RUN).zeddy("explore game.p --out out --runs 10 --start=10");
    outcome.assert(3, &["report 7/20"]);
    let folder = with_tape(TESTS_RAMTOP);
    let outcome = folder.zeddy("explore game.p --out out --runs 10 --ramtop 32000");
    outcome.assert(0, &["Not reached: 20-30"]);
}

#[test]
fn a_fault_of_the_programs_own_is_not_explained_away() {
    for (listing, report) in [
        ("10 DIM A(5000)\n20 INPUT B$", "report 4/10"),
        (
            "#!basic-vars:[102,131,96,0,0,0]\n10 PRINT A\n20 RETURN",
            "report 7/20",
        ),
    ] {
        let outcome = with_tape(listing).zeddy("explore game.p --out out --runs 10");
        assert!(!outcome.assert(3, &[report]).stderr.contains("played with"));
    }
    // A listing's variables were put there on purpose.
    crate::explore(WANTS_RUN, 10).1.assert(3, &["report 7/20"]);
}
