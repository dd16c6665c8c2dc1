//! Text from files and their names reaches the terminal as text.

use zeddy_test_support::{Folder, Outcome};

/// A colour, a bell, the one-byte form of `ESC [`, and an override of direction.
const ODD: &str = "\u{1b}[31m\u{7}\u{9b}\u{202e}";
const ESCAPED: &str = r"\u001b[31m\u0007\u009b\u202e";

#[track_caller]
fn assert_is_text(outcome: &Outcome) -> String {
    let all = outcome.stdout.clone() + &outcome.stderr;
    let is_obeyed = |it: char| (it.is_control() && it != '\n') || it == '\u{202e}';
    assert!(!all.contains(is_obeyed), "{all:?}");
    all
}

#[test]
fn every_command_escapes_a_files_name() {
    let [good, bad, missing, scenario] =
        ["good.bas", "bad.bas", "missing.p", "s.toml"].map(|name| format!("{ODD}{name}"));
    let folder = Folder::with(&[
        (&good, "10 PRINT \"lower\""),
        (&bad, "10 PRINT +"),
        (&scenario, "program = \"fifteen\"\n[[step]]\nframes = 1"),
    ]);
    let commands: [&[&str]; 11] = [
        &["run", &good, "--headless"],
        &["run", &bad, "--headless"],
        &["run", &missing, "--headless"],
        &["debug", &good, "--headless"],
        &["build", &good, "-o", "out.p"],
        &["build", &bad, "-o", "out.p"],
        &["convert", &missing, "out.tzx"],
        &["list", &good, "fifteen"],
        &["info", &good],
        &["test", &scenario],
        &["test", &scenario, "--json"],
    ];
    for arguments in commands {
        let all = assert_is_text(&folder.zeddy_with(arguments));
        assert!(all.contains(ESCAPED), "{arguments:?}: {all}");
    }
    let surplus = assert_is_text(&folder.zeddy_with(&["run", "fifteen", &good]));
    assert!(surplus.contains(r"\u202egood.bas"), "{surplus}");

    let json = folder.zeddy_with(&["test", &scenario, "--json"]).stdout;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["scenarios"][0]["file"], scenario);
}

#[test]
fn a_newline_in_a_name_starts_no_line() {
    let folder = Folder::with(&[("a\nb.bas", "10 STOP")]);
    let info = folder.zeddy_with(&["info", "a\nb.bas"]);
    info.assert(0, &[r"a\u000ab.bas: listing"]);
    let missing = folder.zeddy_with(&["run", "c\nd.p", "--headless"]);
    missing.assert(1, &[r"c\u000ad.p: no such file"]);
}

#[test]
fn symbols_and_source_lines_are_escaped_and_split_no_folded_stack() {
    let symbols = format!(
        "|SLD.data.version|1\ngame.asm|1||0|0|16514|L|,a;b{ODD},,+used\ngame.asm|1||0|0|16514|T|\n"
    );
    let folder = Folder::with(&[
        ("game.bas", "1 REM \\C9\n10 RAND USR 16514"),
        ("game.sld", &symbols),
        ("game.asm", &format!("start: ret ; {ODD}\n")),
    ]);
    let debugger = folder.zeddy_reading(
        "debug game.bas --headless --symbols game.sld",
        "break *16514\ncontinue\nlist\nbacktrace\n",
    );
    let all = assert_is_text(&debugger);
    assert!(all.contains(&format!("a;b{ESCAPED}")), "{all}");
    assert!(all.contains(&format!("ret ; {ESCAPED}")), "{all}");

    let profile =
        folder.run("game.bas --symbols game.sld --trace --profile --folded-stacks=folded");
    assert!(assert_is_text(&profile).contains(ESCAPED), "{profile:?}");
    let folded = folder.read_text("folded");
    assert!(folded.starts_with(&format!("a:b{ESCAPED} ")), "{folded}");
}
