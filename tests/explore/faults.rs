//! The faults that it finds, and those that it must not.

use zeddy_test_support::Folder;

use crate::{calling, explore};

/// Counts presses of 8, each of which must be let go. At the third it runs the code that follows.
const THIRD_PRESS: &str = "06 03 \
    3E EF DB FE E6 04 20 F8 \
    3E EF DB FE E6 04 28 F8 \
    2A 0C 40 23 34 10 E9";

fn replies_in(scenario: &str) -> usize {
    let lists = scenario.lines().filter(|line| line.starts_with("reply"));
    lists.map(|list| list.split(',').count()).sum()
}

#[test]
fn fifteens_two_faults_are_found_and_fail_until_it_is_mended() {
    let folder = Folder::new();
    (folder.zeddy("explore fifteen --out out --runs 300")).assert(3, &["Not reached: 830-900"]);
    for report in ["3/210", "5/185"] {
        let name = format!("out/fault-{}.toml", report.replace('/', "-"));
        let scenario = folder.read_text(&name);
        assert!((1..=6).contains(&replies_in(&scenario)), "{scenario}");
        (folder.zeddy(&format!("test {name}"))).assert(1, &[&format!("with report {report}")]);
        folder.write(&name, scenario.replace("\"fifteen\"", "\"fifteen-mended\""));
        folder.zeddy(&format!("test {name}")).ends_with(0);
    }
    folder.zeddy("test out/suite.toml").ends_with(0);
}

#[test]
fn the_mended_fifteen_has_none() {
    let outcome = Folder::new().zeddy("explore fifteen-mended --out out --runs 150");
    outcome.assert(0, &["No fault was found"]);
}

#[test]
fn a_fault_has_only_the_replies_that_it_needs() {
    let (folder, outcome) = explore(
        "10 LET K=0\n20 INPUT A$\n30 IF A$=\"KEY\" THEN LET K=1\n\
         40 IF A$=\"DOOR\" AND K THEN RETURN\n50 GOTO 20",
        40,
    );
    outcome.assert(3, &["report 7/40", "Inputs: \"KEY\", \"DOOR\"\n"]);
    assert!((folder.read_text("out/fault-7-40.toml")).ends_with("reply = [\"KEY\", \"DOOR\"]\n"));
}

#[test]
fn a_letter_at_a_numeric_input_is_told_once_and_is_no_fault() {
    let (folder, outcome) = explore("10 INPUT A\n20 INPUT B\n30 PRINT A>B", 20);
    assert_eq!(
        outcome
            .assert(0, &["10, 20"])
            .stdout
            .matches("A letter")
            .count(),
        1
    );
    assert_eq!(folder.names_in("out"), ["suite.toml"]);
}

#[test]
fn a_fault_that_needs_a_seed_has_it() {
    for start in ["", "5 RAND\n"] {
        let listing = format!("{start}10 DIM A(9)\n20 LET A(INT (RND*9.5)+1)=1");
        let (folder, outcome) = explore(&listing, 200);
        outcome.assert(3, &["report 3/20"]);
        folder
            .zeddy("test out/fault-3-20.toml")
            .assert(1, &["report 3/20"]);
    }
}

#[test]
fn a_loop_that_nothing_leaves_fails_until_it_has_a_way_out() {
    let listing = "10 IF INKEY$<>\"Q\" THEN GOTO 10\n20 LET A=1\n30 IF A THEN GOTO 20\n40 GOTO 10";
    let (folder, outcome) = explore(listing, 30);
    outcome.assert(3, &["a loop at line 20", "Inputs: key Q\n"]);
    folder
        .zeddy("test out/fault-hang-20.toml")
        .assert(1, &["hangs at line 20"]);
    folder.zeddy("test out/suite.toml").ends_with(0);
    folder.write("game.bas", listing.replace("A=1", "A=0"));
    folder.zeddy("test out").ends_with(0);
}

#[test]
fn a_loop_that_waits_or_works_is_no_hang() {
    let waits_for_x = calling("3E FE DB FE E6 04 20 F8 C9");
    for listing in [
        "10 IF PEEK 16437>200 THEN GOTO 10",
        "10 PRINT AT 0,0;\"A\"\n20 PRINT AT 0,0;\"B\"\n30 GOTO 10",
        "10 FOR I=1 TO 2000\n20 NEXT I",
        &waits_for_x,
    ] {
        explore(listing, 6).1.assert(0, &["No fault was found"]);
    }
}

#[test]
fn a_crash_that_is_planted_in_machine_code_is_found() {
    for (code, file, words) in [
        ("C7", "fault-reset-20.toml", "reset the machine"),
        ("18 FE", "fault-hang-20.toml", "hangs at line 20"),
        ("C3 00 21", "fault-crash-20.toml", "$2100"),
    ] {
        let (folder, outcome) = explore(&calling(&format!("{THIRD_PRESS} {code}")), 40);
        outcome.assert(3, &[file]);
        folder
            .zeddy(&format!("test out/{file}"))
            .assert(1, &[words]);
        folder.zeddy("test out/suite.toml").ends_with(0);
        folder.write("game.bas", calling(&format!("{THIRD_PRESS} 18 E7")));
        folder.zeddy(&format!("test out/{file}")).ends_with(0);
    }
}

#[test]
fn a_missing_tape_is_told_and_is_no_fault() {
    let (folder, outcome) = explore("10 PRINT \"ONE\"\n20 LOAD \"TWO\"", 5);
    outcome.assert(0, &["could not go on", "LOAD \"TWO\""]);
    folder.zeddy("test out").ends_with(0);
}
