//! SAVE: at once, inside its folder, and losing nothing.

use crate::folder::{Folder, MODELS, Tapes};

pub(crate) fn a_saved_program_resumes(folder: &Folder, rom: &str) {
    folder.write("a.bas", "10 LET A=42\n20 SAVE \"GAME\"\n30 PRINT A");
    for (model, speed) in MODELS.into_iter().zip(["", "--real-tape"]) {
        let saved = format!("{model}/GAME.p");
        let outcome = folder.run(&format!(
            "a.bas --model {model} --save-dir {model} {speed} {rom}"
        ));
        outcome.shows("42").says("saved").says("GAME.p");
        assert_eq!(folder.names_in(model), ["GAME.p"]);
        folder
            .run(&format!("{saved} --save-dir {model} {rom}"))
            .shows("42");
        assert_eq!(folder.names_in(model), ["GAME.p"]);
    }
}

#[test]
fn a_saved_program_resumes_with_its_variables() {
    a_saved_program_resumes(&Folder::new(), "");
}

#[test]
fn an_unknown_roms_save_is_heard_from_its_signal() {
    let folder = Folder::new();
    folder.unknown_rom(zeddy_roms::IMAGE);
    a_saved_program_resumes(&folder, "--rom other.rom");
}

#[test]
fn the_file_is_written_at_once_in_the_current_folder() {
    let folder = Folder::new();
    folder.write("a.bas", "10 SAVE \"NOW\"\n20 GOTO 20");
    folder.run("a.bas --frames 10").ends_with(0);
    assert_eq!(folder.names_in("."), ["NOW.p", "a.bas"]);
}

#[test]
fn a_name_cannot_leave_the_folder() {
    let folder = Folder::new();
    let names = ["../UP", "/TMP/X", "..", " ", "C:X", "NUL", "-RF", "MY GAME"];
    let listing: String = (1..)
        .zip(names)
        .map(|(line, name)| format!("{line} SAVE \"{name}\"\n"))
        .collect();
    folder.write("a.bas", listing);
    folder.run("a.bas --save-dir saves/new").ends_with(0);
    assert_eq!(folder.names_in("saves"), ["new"]);
    assert_eq!(
        folder.names_in("saves/new"),
        [
            "C_X.p",
            "MY GAME.p",
            "NUL_.p",
            "_.p",
            "_RF.p",
            "_TMP_X.p",
            "__.p",
            "___UP.p"
        ]
    );
}

#[test]
fn no_existing_file_is_lost() {
    let folder = Folder::new();
    folder.write("GAME.p", "precious");
    folder.write("a.bas", "10 SAVE \"GAME\"\n20 SAVE \"GAME\"");
    folder
        .run("a.bas")
        .ends_with(0)
        .says("GAME-2.p, as GAME.p exists already");
    assert_eq!(
        folder.names_in("."),
        ["GAME-2.p", "GAME-3.p", "GAME.p", "a.bas"]
    );
    assert_eq!(folder.read("GAME.p"), b"precious");
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed_out_of_the_folder() {
    let folder = Folder::new();
    folder.write("saves/a.bas", "10 SAVE \"GAME\"");
    std::os::unix::fs::symlink("../outside.p", folder.path("saves/GAME.p")).unwrap();
    folder.run("saves/a.bas --save-dir saves").says("GAME-2.p");
    assert_eq!(folder.names_in("."), ["saves"]);
}

#[test]
fn load_gives_back_what_was_last_saved_under_that_name() {
    let folder = Folder::new();
    folder.write("X.p", "an older file");
    let keys = "LET A=1\\nSAVE \"X\"\\nLET A=2\\nSAVE \"X\"\\nCLEAR\\nLOAD \"X\"\\nPRINT A\\n";
    folder
        .zeddy_with(&["run", "--headless", "--keys", keys])
        .shows("2");
}

fn type_keys(folder: &Folder, args: &str, keys: &str) -> zeddy_test_support::Outcome {
    let mut all = vec!["run", "--headless", "--keys", keys];
    all.extend(args.split_whitespace());
    folder.zeddy_with(&all)
}

#[test]
fn a_later_run_loads_the_latest_save_and_the_earlier_ones_stay() {
    let folder = Folder::new();
    // The last is the same as the first, byte for byte.
    for value in (1..=11).chain([1]) {
        type_keys(&folder, "", &format!("LET A={value}\\nSAVE \"X\"\\n")).ends_with(0);
        type_keys(&folder, "", "LOAD \"X\"\\nPRINT A\\n").shows(&value.to_string());
    }
    assert_eq!(folder.names_in(".").len(), 12);
    std::fs::remove_file(folder.path("X-2.p")).unwrap();
    type_keys(&folder, "", "LET A=20\\nSAVE \"X\"\\n").says("X-13.p");
    // Not even the tape in the deck, which has that name too, comes before it.
    type_keys(&folder, "X.p", "LOAD \"X\"\\nPRINT A\\n").shows("20");
    folder.write("games/x.bas", "10 REM");
    type_keys(&folder, "games/x.bas", "LOAD \"X\"\\nPRINT A\\n").shows("20");
}

#[test]
fn a_name_that_ends_in_a_number_is_not_taken_for_a_later_save() {
    for names in [["X", "X-2", "X", "X-2"], ["X-2", "X", "X-2", "X"]] {
        let folder = Folder::new();
        for (value, name) in names.iter().enumerate() {
            type_keys(&folder, "", &format!("LET A={value}\\nSAVE \"{name}\"\\n"));
            for (value, name) in names.iter().enumerate().take(value + 1).rev().take(2) {
                type_keys(&folder, "", &format!("LOAD \"{name}\"\\nPRINT A\\n"))
                    .shows(&value.to_string());
            }
        }
    }
}

#[test]
fn a_save_that_cannot_be_written_fails_the_run() {
    let folder = Folder::new();
    folder.write("a.bas", "10 SAVE \"GAME\"");
    folder
        .run("a.bas --save-dir a.bas")
        .ends_with(1)
        .says("SAVE \"GAME\" wrote no file: a.bas: this is a file");
}
