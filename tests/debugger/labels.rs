//! A listing with no numbers is known by its labels and rows, and can name an assembler's symbols.

use zeddy_test_support::Folder;

use crate::{Bench, assert_in_order};

const LABELS: &str = include_str!("projects/labels.bas");

#[test]
fn the_debugger_takes_and_gives_labels_and_rows() {
    Bench::new(LABELS, false).expect(
        "test.bas:2  PRINT \"START\"
        (zeddy) break @loop
        Breakpoint 1 at test.bas:3.
        (zeddy) break test.bas:4
        Breakpoint 2 at test.bas:4.
        (zeddy) break @lop
        error: there is no label @lop; did you mean @loop?
        (zeddy) break 4
        error: there is no line 4; for that row of the file, write test.bas:4
        (zeddy) watch SCORE
        Watchpoint 3 when SCORE changes.
        (zeddy) continue
        Breakpoint 1.
        test.bas:3  @loop: LET SCORE=1
        (zeddy) continue
        Watchpoint 3: test.bas:3 changed SCORE from nothing to 1.
        Breakpoint 2.
        test.bas:4  PRINT SCROE
        (zeddy) list test.bas:4,5
        => test.bas:4  PRINT SCROE
        test.bas:5  GOTO @loop",
    );
}

#[test]
fn a_report_and_a_profile_give_rows() {
    let folder = Folder::with(&[("labels.bas", LABELS)]);
    let texts = [
        "2/14: ",
        ", labels.bas:4\n",
        "%  labels.bas:3  @loop: LET SCORE=1\n",
    ];
    folder.run("labels.bas --profile").assert(3, &texts);
}

#[test]
fn a_tape_starts_at_a_label_or_a_row_and_is_debugged_by_its_listing() {
    let folder = Folder::with(&[("labels.bas", LABELS)]);
    for start in ["@loop", "labels.bas:3"] {
        folder
            .zeddy(&format!("build labels.bas -o labels.p --autostart {start}"))
            .ends_with(0);
        let found = folder.zeddy("debug labels.p --headless").stdout;
        assert_eq!(found, "labels.bas:3  @loop: LET SCORE=1\n");
    }
    let wrong = folder.zeddy("build labels.bas -o labels.p --autostart @lop");
    wrong.assert(2, &["did you mean @loop?"]);
}

/// Its lines are given the numbers from 8710 on, which nothing else that zeddy prints here has.
const UNNUMBERED: &str = "\
#!basic-start=@ask
8710+2
PRINT \"SKIPPED\"
PRINT \"SKIPPED\"
@ask: INPUT A$
IF A$=\"H\" THEN GOTO @hang
IF A$=\"B\" THEN PRINT T
IF A$=\"Q\" THEN GOTO @end
GOTO @ask
@hang: GOTO @hang
@end: STOP
LET T=1
PRINT T
";

/// The machine's own report, such as 2/8718, and the name of a fault's file are left aside.
#[test]
fn no_tool_gives_a_number_that_is_not_in_the_listing() {
    let folder = Folder::with(&[("game.bas", UNNUMBERED)]);
    folder.zeddy("build game.bas -o game.p").ends_with(0);
    let wrong = "[[scenario]]\nname = 'a'\nstep = [{ until = 'input', expect.line = '@end' }]\n\
                 [[scenario]]\nname = 'b'\nstep = [{ until.line = '@end', timeout = 1 }]\n\
                 [[scenario]]\nname = 'c'\nstep = [{ reply = 'Q', expect.report = '9/@end' }]\n\
                 [[scenario]]\nname = 'd'\nallow = ['2/game.bas:7']\nstep = [{ reply = 'B' }]";
    folder.write("a.toml", format!("program = 'game.bas'\n{wrong}"));
    let expect_no_number = |text: &str| {
        let mut before = text.match_indices("871").chain(text.match_indices("872"));
        let is_alone =
            |&(at, _): &(usize, _)| text[..at].ends_with("line ") || text[..at].ends_with("= ");
        assert_eq!(before.find(is_alone), None, "{text}");
    };
    for (command, texts) in [
        (
            "check game.bas",
            &["row 12 sets it", "reaches rows 12 to 13"][..],
        ),
        ("info game.bas", &["Autostart:  game.bas:5"]),
        (
            "run game.bas --headless --profile",
            &["game.bas:5 waits at INPUT", "bytes, in game.bas:5."],
        ),
        ("run game.p --headless --input B", &[", game.bas:7\n"]),
        (
            "test a.toml --coverage lcov",
            &[
                "game.bas:11",
                "\ngame.bas:5  @ask: INPUT A$",
                "2 passed, 2 failed",
            ],
        ),
        (
            "explore game.bas --out found --runs 200",
            &[
                "Not reached: game.bas:3-4",
                "a loop at game.bas:10",
                " at game.bas:7: ",
            ],
        ),
        ("test found", &["hangs at game.bas:10", " PASS found"]),
    ] {
        let outcome = folder.zeddy(command);
        let all = format!("{}{}", outcome.stdout, outcome.stderr);
        expect_no_number(&all);
        texts.iter().for_each(|text| assert_in_order(&all, &[text]));
    }
    for name in folder.names_in("found") {
        expect_no_number(&folder.read_text(&format!("found/{name}")));
    }
}

#[test]
fn a_run_starts_at_a_label_or_a_row() {
    let folder = Folder::with(&[("a.bas", "PRINT 1\n@go: PRINT 2")]);
    folder.zeddy("build a.bas -o a.p").ends_with(0);
    folder.zeddy("build a.bas -o alone.p").ends_with(0);
    for run in [
        "a.bas --start=@go",
        "a.bas --start=a.bas:2",
        "a.p --start=@go",
    ] {
        assert!(folder.run(run).stdout.starts_with("2\n"), "{run}");
    }
    folder.run("a.bas --start=@og").assert(2, &["no label @og"]);
    folder.run("alone.p --start=@go").assert(2, &["no listing"]);
    folder
        .zeddy("explore a.bas --start=@go --out found --runs 5")
        .ends_with(0);
    assert_in_order(&folder.read_text("found/suite.toml"), &["start = \"@go\""]);
    folder.zeddy("test found").assert(0, &["1 passed"]);
}

#[test]
fn the_directive_that_starts_a_tape_follows_its_label() {
    let folder = Folder::with(&[("a.bas", "#!basic-start=@go\nPRINT 1\n@go: PRINT 2")]);
    folder
        .zeddy("renumber a.bas -o b.bas --start 500")
        .ends_with(0);
    for listing in ["a.bas", "b.bas"] {
        assert!(folder.run(listing).stdout.starts_with("2\n"));
    }
    for (label, problem) in [("og", "there is no label @og"), ("end", "no line follows")] {
        folder.write(
            "a.bas",
            format!("#!basic-start=@{label}\n@go: PRINT 2\n@end:"),
        );
        folder.run("a.bas").assert(1, &[problem]);
    }
}

/// A listing, the code that it includes, and what the assembler left beside that.
pub(crate) fn with_included_code() -> Folder {
    let folder = Folder::with(&[
        (
            "game.bas",
            "#!include code/draw.bin\n1 REM\n10 PRINT USR @invert\n",
        ),
        (
            "code/draw.asm",
            " org 16514\nstart ret\ninvert ld bc,(total)\n ret\ntotal dw 300\n",
        ),
        (
            "code/draw.sym",
            "start EQU 04082H\ninvert EQU 04083H\ntotal EQU 04088H\n",
        ),
    ]);
    folder.write(
        "code/draw.bin",
        [0xC9, 0xED, 0x4B, 0x88, 0x40, 0xC9, 0x2C, 0x01],
    );
    folder
}

#[test]
fn symbols_beside_an_included_file_serve_basic_the_debugger_and_the_profile() {
    let folder = with_included_code();
    folder.zeddy("build game.bas -o game.p").ends_with(0);
    folder.zeddy("check game.bas").ends_with(0);
    folder
        .zeddy("renumber game.bas -o again.bas --start 100")
        .ends_with(0);
    assert!(
        folder
            .read_text("again.bas")
            .contains("110 PRINT USR @invert")
    );
    for program in ["game.bas", "game.p"] {
        let profiled = folder.run(&format!("{program} --profile"));
        profiled.shows("300").says("%  invert\n");
        let commands = "break invert\nc\nprint total";
        let found = folder.zeddy_reading(&format!("debug {program} --headless"), commands);
        assert_in_order(&found.stdout, &["draw.asm:3  invert", "which holds 300"]);
    }
    folder.write(
        "game.bas",
        "#!include code/draw.bin\n1 REM\n10 PRINT USR @invret\n",
    );
    folder
        .run("game.bas")
        .assert(1, &["there is no label @invret"]);
}

#[test]
fn a_scenario_runs_to_a_label_or_a_row_and_gives_rows() {
    let steps =
        "{ until.line = '@loop' }, { until.line = 'labels.bas:4', expect.variables.SCORE = 1 }";
    let folder = Folder::with(&[("labels.bas", LABELS)]);
    let test = |steps: &str| {
        folder.write(
            "a.toml",
            format!("program = 'labels.bas'\nstep = [{steps}]"),
        );
        folder.zeddy("test a.toml --coverage lcov")
    };
    test(steps).assert(0, &["never run: labels.bas:5"]);
    test("{ until = 'wait' }").assert(1, &["report 2/14 at labels.bas:4"]);
    assert_in_order(
        &test("{ until.line = '@lop' }").stdout,
        &["did you mean @loop?"],
    );
}

#[test]
fn a_scenario_finds_symbols_as_the_debugger_does() {
    let folder = with_included_code();
    let scenario = "program = 'game.bas'\n[[step]]\ncall = 'invert'\nexpect.registers.BC = 300";
    folder.write("a.toml", scenario);
    folder.zeddy("test a.toml").assert(0, &["1 passed"]);
}

#[test]
fn a_scenario_sets_a_variable_before_the_first_line() {
    let step = "variables = { K = 2 }\nuntil = 'report'\nexpect.text = '2'";
    let scenario = format!("listing = '10 PRINT K'\n[[step]]\n{step}");
    Folder::with(&[("a.toml", &scenario)])
        .zeddy("test a.toml")
        .assert(0, &["1 passed"]);
}
