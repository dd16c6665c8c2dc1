//! `zeddy dap` as editors use it, and with bytes that none would send. editors/vscode/test has the
//! rest.

use std::path::PathBuf;

use serde_json::{Value, json};
use zeddy_test_support::Folder;

use crate::Bench;
use crate::editor::Editor;

const COUNT: &str = "# Counts.\n10 FOR I=1 TO 5\n20 PRINT I\n30 NEXT I\n40 PRINT 1/0\n";

fn path_of(source: &Value) -> PathBuf {
    source["source"]["path"].as_str().unwrap().into()
}

#[test]
fn each_tape_has_a_listing_of_its_own_that_keeps_its_breakpoints() {
    let folder = Folder::with(&[("count.bas", COUNT)]);
    for tape in ["a.p", "b.p"] {
        folder
            .zeddy(&format!("build count.bas -o {tape}"))
            .ends_with(0);
    }
    let listing =
        path_of(&Editor::launch(&folder, &folder.path("a.p"), json!({})).event("loadedSource"));
    assert!(
        std::fs::read_to_string(&listing)
            .unwrap()
            .contains("  20 PRINT I\n")
    );

    // The second run is started from the listing's own tab.
    for program in [folder.path("a.p"), listing.clone()] {
        let mut editor = Editor::launch(&folder, &program, json!({}));
        assert_eq!(path_of(&editor.event("loadedSource")), listing);
        assert!(editor.break_at(&listing, json!({"line": 2})));
        editor.ask("configurationDone", json!({}));
        let frame = editor.stop();
        assert_eq!(
            (path_of(&frame), &frame["line"]),
            (listing.clone(), &json!(2))
        );
    }

    let mut editor = Editor::launch(&folder, &folder.path("b.p"), json!({}));
    assert!(!editor.break_at(&listing, json!({"line": 2})));
    editor.ask("configurationDone", json!({}));
    assert_eq!(editor.stop()["name"], "40 PRINT 1/0");
}

#[test]
fn a_breakpoint_in_a_listing_holds_in_its_tape_until_the_two_differ() {
    for name in ["a.bas", "src/count.bas"] {
        let folder = Folder::with(&[(name, COUNT)]);
        folder.zeddy(&format!("build {name} -o a.p")).ends_with(0);
        let (listing, tape) = (folder.path(name), folder.path("a.p"));
        let mut editor = Editor::launch(&folder, &tape, json!({}));
        assert!(editor.break_at(&listing, json!({"line": 3, "hitCondition": "4"})));
        editor.ask("configurationDone", json!({}));
        let frame = editor.stop();
        assert_eq!(
            (path_of(&frame), &frame["line"]),
            (listing.clone(), &json!(3))
        );
        assert_eq!(editor.type_in_console("I"), "4");

        folder.write(name, COUNT.replace('5', "6"));
        assert!(!Editor::launch(&folder, &tape, json!({})).break_at(&listing, json!({"line": 3})));
    }
}

#[test]
fn the_console_takes_the_prompts_commands() {
    let folder = Folder::with(&[("count.bas", COUNT)]);
    let listing = folder.path("count.bas");
    let mut editor = Editor::launch(&folder, &listing, json!({}));
    assert!(editor.break_at(&listing, json!({"line": 4})));
    editor.ask("configurationDone", json!({}));
    editor.stop();
    assert_eq!(editor.type_in_console("screen"), "1");
    assert_eq!(editor.type_in_console("bt"), "#0   30 NEXT I");
    assert_eq!(
        [editor.type_in_console("i"), editor.type_in_console("p I+1")],
        ["1", "2"]
    );
    editor.type_in_console("delete");
    assert_eq!(editor.event("breakpoint")["reason"], "removed");
    editor.type_in_console("until");
    editor.event("continued");
    assert_eq!(editor.stop()["line"], 5);
}

#[test]
fn a_run_without_debugging_stops_at_nothing() {
    let folder = Folder::with(&[("count.bas", COUNT)]);
    let listing = folder.path("count.bas");
    let mut editor = Editor::launch(&folder, &listing, json!({"noDebug": true}));
    assert!(!editor.break_at(&listing, json!({"line": 3})));
    editor.ask("configurationDone", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 3);
    assert!(editor.unread.iter().all(|it| it["event"] != "stopped"));
}

#[cfg(unix)]
#[test]
fn files_behind_a_link_keep_the_editors_paths() {
    let bench = crate::source::game(false);
    let link = bench.folder.home().join("link");
    std::os::unix::fs::symlink(bench.folder.root(), &link).unwrap();
    let mut editor = Editor::launch(&bench.folder, &link.join("test.bas"), json!({}));
    assert!(editor.break_at(&link.join("draw.inc"), json!({"line": 2})));
    editor.ask("configurationDone", json!({}));
    editor.stop();
    let frames = editor.ask("stackTrace", json!({}));
    let paths = Vec::from_iter(
        frames["stackFrames"]
            .as_array()
            .unwrap()
            .iter()
            .map(path_of),
    );
    assert_eq!(
        paths,
        ["draw.inc", "game.asm", "test.bas"].map(|it| link.join(it))
    );
}

#[test]
fn going_back_ends_when_the_editor_pauses_or_leaves() {
    let folder = Folder::with(&[("long.bas", crate::endings::LONG)]);
    let listing = folder.path("long.bas");
    let mut editor = Editor::launch(&folder, &listing, json!({"saveState": "end.state"}));
    assert!(editor.break_at(&listing, json!({"line": 3})));
    editor.ask("configurationDone", json!({}));
    editor.stop();
    editor.type_in_console("watch port 7");
    editor.ask("reverseContinue", json!({}));
    editor.ask("pause", json!({}));
    assert_eq!(editor.event("stopped")["reason"], "pause");
    editor.ask("reverseContinue", json!({}));
    editor.ask("disconnect", json!({}));
    assert!(!folder.read("end.state").is_empty());
}

#[test]
fn each_malformed_message_gets_an_error_and_the_next_is_still_read() {
    let framed = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let malformed = [
        framed("{not json"),
        framed("[1]"),
        framed(r#"{"seq":1,"type":"request"}"#),
        "Content-Length: many\r\n\r\n{}".into(),
        "Content-Length: 99999999999\r\n\r\n".into(),
        "no header\r\n\r\n".into(),
    ];
    let good = framed(r#"{"seq":7,"type":"request","command":"initialize"}"#);
    let input: String = malformed.iter().map(|bad| format!("{bad}{good}")).collect();
    let output = Bench::new("", false).zeddy("dap", &input);
    assert!(output.status == 0);
    let text = output.stdout;
    let bodies = text
        .split("\r\n\r\n")
        .skip(1)
        .map(|it| it.split("Content-Length: ").next().unwrap());
    let successes =
        bodies.map(|body| serde_json::from_str::<Value>(body).unwrap()["success"] == true);
    assert_eq!(
        Vec::from_iter(successes),
        [false, true].repeat(malformed.len())
    );
}
