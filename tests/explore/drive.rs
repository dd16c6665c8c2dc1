//! `zeddy drive`.

use serde_json::{Value, json};
use zeddy_test_support::{Folder, Outcome, executable};

const SQUARE: &str = "10 INPUT N\n20 LET S=N*N\n30 PRINT \"SQUARE \";S\n";

fn answers(folder: &Folder, arguments: &str, lines: &[&str]) -> Vec<Value> {
    let outcome = folder.zeddy_reading(&format!("drive{arguments}"), lines.join("\n") + "\n");
    let outcome = outcome.ends_with(0);
    let answers = outcome
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let answers = Vec::from_iter(answers);
    assert_eq!(answers.len(), lines.len());
    answers
}

fn drive(listing: &str, lines: &[&str]) -> Vec<Value> {
    answers(&Folder::with(&[("game.bas", listing)]), " game.bas", lines)
}

#[test]
fn each_step_is_answered_with_the_screen_and_the_state() {
    let all = drive(
        SQUARE,
        &["{}", r#"{"reply": 12, "expect": {"text": "144"}}"#],
    );
    let facts = |it: &Value| json!([it["ok"], it["state"], it["report"], it["line"]]);
    assert_eq!(facts(&all[0]), json!([true, "input", null, 10]));
    assert_eq!(facts(&all[1]), json!([true, "report", "0/30", 30]));
    assert_eq!(all[1]["screen"].as_array().unwrap().len(), 24);
    assert_eq!(all[1]["screen"][0], "SQUARE 144");
}

#[test]
fn with_no_program_it_starts_at_the_cursor() {
    let all = answers(
        &Folder::new(),
        " --ram 1k",
        &[r#"{"type": "PRINT PEEK 16389\n"}"#],
    );
    assert_eq!(all[0]["screen"][0], "68");
}

#[test]
fn a_bad_line_gets_an_error_and_the_machine_goes_on() {
    let bad = [
        ("", "not JSON"),
        ("reply 5", "not JSON"),
        ("[1]", "one object"),
        (r#"{"repyl": 5}"#, "did you mean `reply`?"),
        (r#"{"reply": null}"#, "`reply` is null"),
        (r#"{"reply": "a!"}"#, "no character `!`"),
        (r#"{"frames": -1}"#, "whole number"),
        (r#"{"reply": 1, "restore": "x"}"#, "no state has been kept"),
        (r#"{"peek": {"65535": 2}}"#, "from 1 to 1"),
        (r#"{"get": "all"}"#, "`variables`"),
        (r#"{"expect": {"text": "NO"}}"#, "not on the screen"),
        (r#"{"expect": {"sound": false}}"#, "a step that runs"),
        (r#"{"screenshot": "game.bas"}"#, "game.bas"),
        (r#"{"screenshot": "-"}"#, "standard output"),
    ];
    let lines = Vec::from_iter(bad.iter().map(|it| it.0).chain([r#"{"reply": 3}"#]));
    let all = drive(SQUARE, &lines);
    for ((line, words), answer) in bad.iter().zip(&all) {
        assert_eq!(answer["ok"], false, "{line}");
        assert!(
            answer["error"].as_str().unwrap().contains(words),
            "{line}: {answer}"
        );
    }
    assert_eq!(all[bad.len()]["screen"][0], "SQUARE 9");
}

#[test]
fn a_step_fails_as_in_a_scenario_and_leaves_no_reply_behind() {
    let all = drive(
        SQUARE,
        &[
            r#"{"reply": "X"}"#,
            r#"{"reply": 7}"#,
            r#"{"type": "RUN\n"}"#,
            r#"{"reply": "X", "expect": {"report": "2"}}"#,
        ],
    );
    let facts = Vec::from_iter(
        all.iter()
            .map(|it| json!([it["ok"], it["state"], it["report"]])),
    );
    let expected = json!([
        [false, "report", "2/10"],
        [false, "report", "2/10"],
        [true, "input", null],
        [true, "report", "2/10"]
    ]);
    assert_eq!(json!(facts), expected);
}

#[test]
fn it_gives_variables_memory_and_registers() {
    let listing = "1 REM \\78\\81\\C9\n10 LET A=1/2\n20 DIM A(2,2)\n30 LET A(2,1)=7\n\
                   40 DIM B$(2,2)\n50 LET B$(1)=\"HI\"\n60 LET C$=\"\\\"\"";
    let all = drive(
        listing,
        &[
            r#"{"until": "report", "get": "variables", "peek": {"16514": 3, "RAMTOP+1": 1}}"#,
            r#"{"call": 16514, "registers": {"B": 200, "C": 57}, "get": ["registers"]}"#,
        ],
    );
    let variables = json!({"A": 0.5, "A()": [[0, 0], [7, 0]], "B$": ["HI", "  "], "C$": "\""});
    assert_eq!(all[0]["variables"], variables);
    assert_eq!(
        all[0]["memory"],
        json!({"16514": [0x78, 0x81, 0xC9], "RAMTOP+1": [128]})
    );
    let registers = &all[1]["registers"];
    assert_eq!(
        json!([registers["A"], registers["carry"], all[1]["t_states"]]),
        json!([1, true, 18])
    );
}

#[test]
fn a_state_is_kept_and_restored_and_a_screenshot_is_taken() {
    let folder = Folder::with(&[("game.bas", SQUARE)]);
    let all = answers(
        &folder,
        " game.bas",
        &[
            r#"{"until": "input", "keep": "asking"}"#,
            r#"{"reply": 2, "screenshot": "two.png"}"#,
            r#"{"restore": "asking", "reply": 3, "screenshot": "again.png"}"#,
            r#"{"restore": "asking", "reply": 2, "screenshot": "again.png", "expect": {"picture": "two.png"}}"#,
        ],
    );
    assert_eq!(all[2]["screen"][0], "SQUARE 9");
    assert_eq!(all[3], all[1]);
    assert_eq!(folder.read("again.png"), folder.read("two.png"));
}

#[test]
#[ignore = "needs python3"]
fn the_manuals_python_client_runs() {
    let manual = include_str!("../../docs/exploring.md");
    let client = manual
        .split("```python\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    assert!(client.lines().count() <= 10);
    let mut python = Folder::new().program("python3");
    let folders = std::env::var_os("PATH").unwrap();
    let folders = [executable("zeddy").with_file_name("")]
        .into_iter()
        .chain(std::env::split_paths(&folders));
    python
        .current_dir(".")
        .args(["-c", client])
        .env("PATH", std::env::join_paths(folders).unwrap());
    Outcome::of(python, "").assert(0, &["FIFTEEN PUZZLE", "9/155"]);
}
