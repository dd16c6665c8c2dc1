//! Choosing scenarios, the exit status, and the reports.

use serde_json::{Value, json};
use zeddy_test_support::{Folder, Outcome};

const MIXED: &str = r#"
listing = "10 FOR I=1 TO RND*5000\n20 NEXT I\n30 PRINT \"▞<🮐\""

[[scenario]]
name = "slow & <steady> ▞"
seed = [20, 1, 10, 2]

[[scenario]]
name = "wrong \"🮐\""
step = [{ expect.text = "<▚>" }]

[[scenario]]
name = "on the user's ROM"
rom = "$ZEDDY_ROM"
"#;

fn mixed() -> Folder {
    Folder::with(&[
        ("tests/mixed.toml", MIXED),
        ("tests/deeper/broken.toml", "listing = '&\u{1}'"),
    ])
}

#[test]
fn results_are_the_same_bytes_with_any_number_of_threads() {
    let project = mixed();
    let results = |threads| {
        let run = project.zeddy_with(&["test", "-j", threads, "--junit", "junit.xml"]);
        let json = project.zeddy_with(&["test", "-j", threads, "--json"]);
        run.assert(1, &["4 passed, 1 failed, 1 could not run, 1 skipped"]);
        [
            run.stdout,
            run.stderr,
            json.stdout,
            project.read_text("junit.xml"),
        ]
    };
    let alone = results("1");
    assert_eq!([results("2"), results("7")], [alone.clone(), alone]);
}

#[test]
fn zeddy_rom_matters_only_to_a_scenario_that_asks_for_it() {
    let project = mixed();
    let with_rom = |filter| {
        let mut command = project.command(&["test", "tests/mixed.toml", "--filter", filter]);
        command.env("ZEDDY_ROM", "none.rom");
        Outcome::of(command, "")
    };
    assert_eq!(
        with_rom("slow").assert(0, &[]).stdout,
        project
            .zeddy_with(&["test", "tests/mixed.toml", "--filter", "slow"])
            .stdout
    );
    with_rom("user's").assert(1, &["none.rom"]);
}

#[test]
fn the_status_is_0_only_if_all_passed_and_one_ran() {
    let project = mixed();
    let filtered = |filter| project.zeddy_with(&["test", "tests/mixed.toml", "--filter", filter]);
    filtered("SEED=1]").assert(0, &["\n1 passed\n"]);
    filtered("wrong").assert(1, &["0 passed, 1 failed"]);
    filtered("no such").assert(1, &["--filter"]);
    filtered("user's").assert(1, &["all were skipped"]);
    project
        .zeddy_with(&["test", "--filter", "slow"])
        .assert(1, &["ERROR tests/deeper/broken.toml"]);
    project
        .zeddy_with(&["test", "absent"])
        .assert(1, &["absent: there is no such file or folder"]);
    Folder::with(&[])
        .zeddy_with(&["test"])
        .assert(1, &["no scenario was found"]);
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let project = mixed();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.command(&["test"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn json_is_one_document() {
    let report: Value =
        serde_json::from_str(&mixed().zeddy_with(&["test", "--json"]).stdout).unwrap();
    let summary = json!({ "success": false, "passed": 4, "failed": 1, "errors": 1, "skipped": 1, "updated": [] });
    assert_eq!(report["summary"], summary);
    let failure = &report["scenarios"][5]["failure"];
    assert_eq!(
        [
            &failure["line"],
            &failure["basic_line"],
            &failure["screen"][0]
        ],
        [&json!(10), &json!(30), &json!("▞<🮐")]
    );
}

#[test]
fn a_junit_parser_reads_names_and_messages_with_markup_and_graphics() {
    let project = mixed();
    project
        .zeddy_with(&["test", "--junit", "junit.xml"])
        .assert(1, &[]);
    let report = junit_parser::from_reader(project.read_text("junit.xml").as_bytes()).unwrap();
    assert_eq!((report.tests, report.failures, report.errors), (7, 1, 1));
    let cases = &report.suites[1].cases;
    assert_eq!(cases[0].original_name, "slow & <steady> ▞ [seed=20]");
    assert_eq!(cases[4].original_name, "wrong \"🮐\"");
    assert_eq!(
        cases[4].status.failure_as_ref().message,
        "the text \"<▚>\" is not on the screen"
    );
    assert!(cases[5].status.is_skipped() && report.suites[0].cases[0].status.is_error());
}

#[test]
fn coverage_counts_runs_against_the_listings_text_lines() {
    let listing =
        "# a comment\n5 REM NOT COUNTED\n10 FOR I=1 TO 3\n20 NEXT I\n\n30 STOP\n40 PRINT\n";
    let project = Folder::with(&[
        ("p.bas", listing),
        ("a.toml", "program = 'p.bas'"),
        ("more/b.toml", "program = '../p.bas'"),
    ]);
    project
        .zeddy_with(&["test", "--coverage", "lcov.info"])
        .assert(0, &["p.bas: 3 of 4 lines ran; never run: 40"]);
    let lcov = "TN:\nSF:p.bas\nDA:3,2\nDA:4,6\nDA:6,2\nDA:7,0\nLF:4\nLH:3\nend_of_record\n";
    assert_eq!(project.read_text("lcov.info"), lcov);
}
