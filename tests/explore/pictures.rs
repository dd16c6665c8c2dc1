//! `zeddy pictures`.

use zeddy_test_support::Folder;

const BOARD: &str = "100 CLS\n110 FOR I=0 TO 9\n120 PRINT AT I,I;\"GAME\"\n130 NEXT I\n";

#[test]
fn every_program_in_a_folder_is_pictured_past_its_title() {
    let title = |wait: &str| format!("10 PRINT \"TITLE\"\n{wait}\n{BOARD}140 GOTO 140");
    let folder = Folder::with(&[
        ("tapes/plain.bas", &format!("{BOARD}140 GOTO 140")),
        ("tapes/key.bas", &title("20 IF INKEY$<>\"S\" THEN GOTO 20")),
        ("tapes/more/key.bas", &title("20 PAUSE 4E4")),
        (
            "tapes/more/reply.bas",
            &title("20 INPUT A$\n30 IF A$<>\"GO\" THEN GOTO 20"),
        ),
        ("tapes/notes.txt", "No program."),
        ("tapes/bad.p", "?"),
    ]);
    folder
        .zeddy("pictures tapes --out shots")
        .assert(1, &["bad.p", "4 pictured, 1 failed"]);
    assert_eq!(
        folder.names_in("shots"),
        ["key.bas.png", "more", "plain.bas.png"]
    );
    folder
        .zeddy("run tapes/plain.bas --headless --frames 200 --screenshot game.png")
        .ends_with(0);
    for name in ["plain.bas", "key.bas", "more/key.bas", "more/reply.bas"] {
        assert!(
            folder.read(&format!("shots/{name}.png")) == folder.read("game.png"),
            "{name}"
        );
    }
    folder
        .zeddy("pictures tapes/key.bas --out shots")
        .ends_with(0);
}
