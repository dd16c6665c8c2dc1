//! `zeddy info --json`.

use serde_json::{Value, json};
use zeddy_test_support::Folder;

fn files(folder: &Folder, arguments: &str, status: i32) -> Vec<Value> {
    let outcome = folder
        .zeddy(&format!("info --json {arguments}"))
        .ends_with(status);
    let document: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(document["version"], 1);
    document["files"].as_array().unwrap().clone()
}

#[test]
fn a_hash_is_the_same_under_any_name_and_in_any_container() {
    let folder = Folder::with(&[
        ("all/a.bas", "10 PRINT 1"),
        ("all/z.bas", "10 PRINT 2"),
        ("all/bad.p", "?"),
    ]);
    for name in ["b.p", "c.tzx --model zx81", "d.wav", "e.p81"] {
        folder
            .zeddy(&format!("convert all/a.bas all/{name}"))
            .ends_with(0);
    }
    let files = files(&folder, "all", 1);
    let mut hashes = Vec::from_iter(
        files
            .iter()
            .map(|it| it["programs"][0]["hash"].as_str().unwrap()),
    );
    assert_eq!(hashes.len(), 6);
    hashes.dedup();
    assert_eq!(hashes.len(), 2, "{hashes:?}");
    assert_eq!(
        json!([files[2]["kind"], files[2]["format"]]),
        json!(["tape", "tzx"])
    );
}

#[test]
fn nothing_is_cut_short() {
    let long = "LONG".repeat(20);
    let numbers = String::from_iter((1..=25).map(|it| format!("{it} LET V{it}={it}\n")));
    let rest = format!(
        "30 LET A$=\"{long}\"\n40 DIM B(2,1)\n50 FOR I=1 TO 9 STEP 2\n60 SAVE \"KEPT\"\n70 STOP"
    );
    let folder = Folder::with(&[("game.bas", &(numbers + &rest))]);
    folder.run("game.bas").ends_with(0);
    let saved = folder
        .names_in("")
        .into_iter()
        .find(|it| it.ends_with(".p"))
        .unwrap();
    folder
        .zeddy(&format!("info {saved}"))
        .assert(0, &["and 8 more", "line 70"]);
    let program = &files(&folder, &saved, 0)[0]["programs"][0];
    assert_eq!(
        json!([program["lines"], program["autostart"]]),
        json!([30, 70])
    );
    assert_eq!(program["bytes"], folder.read(&saved).len());
    let sizes = &program["sizes"];
    assert_eq!(sizes["lines"][25]["text"], format!("LET A$=\"{long}\""));
    let counted = format!(
        "program {} (hidden numbers {})",
        sizes["program"], sizes["hidden_numbers"]
    );
    folder
        .zeddy(&format!("info {saved}"))
        .assert(0, &[&counted, &format!("1K by {} bytes", sizes["over_1k"])]);
    let expected = json!([
        {"name": "V25", "value": 25},
        {"name": "A$", "value": long},
        {"name": "B", "dimensions": [2, 1], "value": [[0], [0]]},
        {"name": "I", "value": 1, "limit": 9, "step": 2},
    ]);
    assert_eq!(
        json!(program["variables"].as_array().unwrap()[24..]),
        expected
    );
}
