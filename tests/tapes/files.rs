//! `convert` and `info`, and the files that every command refuses.

use zeddy_tape::{Program, Tape};

use crate::folder::{Folder, Tapes, program, starting};

fn game() -> Program {
    starting("GAME", "10 PRINT \"GAME\";PI*2.5\n20 DIM A(400)")
}

fn compilation() -> Tape {
    Tape::from_iter([game(), program("A/B", "10 CLS"), program("GAME", "10 STOP")])
}

#[test]
fn a_p_file_survives_each_format_exactly() {
    let folder = Folder::new();
    folder.write("game.p", [game().image(), &[0x0B]].concat());
    for other in ["b.tzx", "b.P81", "b.81", "b.wav"] {
        folder
            .zeddy(&format!("convert game.p {other}"))
            .ends_with(0);
        folder
            .zeddy(&format!("convert {other} back.p"))
            .ends_with(0);
        assert_eq!(folder.read("back.p"), game().image(), "{other}");
    }
}

#[test]
fn listings_convert_in_and_out() {
    let folder = Folder::new();
    folder.write("a.txt", "10 print \"HI\"\r\n");
    folder
        .zeddy("convert a.txt a.tzx --model zx81")
        .ends_with(0);
    folder.zeddy("convert a.tzx b.bas").ends_with(0);
    assert!(
        String::from_utf8(folder.read("b.bas"))
            .unwrap()
            .starts_with("10 PRINT \"HI\"\n")
    );
    assert!(folder.zeddy("info b.bas").stdout.contains("ZX81 (50 Hz)"));
}

#[test]
fn out_dir_splits_a_tape_and_replaces_nothing() {
    let folder = Folder::new();
    folder.tape("all.tzx", compilation());
    folder.write("out/A_B.p", "precious");
    for _ in 0..2 {
        folder
            .zeddy("convert all.tzx --out-dir out")
            .ends_with(0)
            .says("GAME-2.p");
        assert_eq!(
            folder.names_in("out"),
            ["A_B-2.p", "A_B.p", "GAME-2.p", "GAME.p"]
        );
    }
    let files = ["out/GAME.p", "out/A_B-2.p", "out/GAME-2.p"].map(|name| folder.read(name));
    assert!(
        compilation()
            .programs()
            .iter()
            .map(Program::image)
            .eq(&files)
    );
    assert_eq!(folder.read("out/A_B.p"), b"precious");
}

#[test]
fn one_of_several_programs_must_be_chosen_for_a_p_file() {
    let folder = Folder::new();
    folder.tape("all.tzx", compilation());
    folder
        .zeddy("convert all.tzx a.p")
        .ends_with(1)
        .says("this tape has 3; choose one with --program");
    assert_eq!(folder.names_in("."), ["all.tzx"]);
    folder.zeddy("convert all.tzx a.p --program 2").ends_with(0);
    assert_eq!(folder.read("a.p"), compilation().programs()[1].image());
}

#[test]
fn wrong_arguments_to_convert_have_status_2() {
    let folder = Folder::new();
    folder.tape("a.p", game());
    folder.zeddy("convert a.p").ends_with(2).says("--out-dir");
    folder
        .zeddy("convert a.p a.p b.p")
        .ends_with(2)
        .says("--out-dir");
    folder
        .zeddy("convert a.p b.t81")
        .ends_with(2)
        .says("cannot write that format");
}

#[test]
fn info_describes_each_program() {
    let folder = Folder::new();
    folder.tape("two.tzx", Tape::from_iter([game(), program("B", "10 CLS")]));
    let expected = "\
two.tzx: .tzx file with 2 programs
  1 \"GAME\"
    Size:       184 bytes, 2 lines
    RAM needed: 16K with its arrays (loads in 1K)
    Autostart:  line 10
    Variables:  none
    Machine:    TS1000 (60 Hz)
    Bytes:      program 42 (hidden numbers 12), variables 1, screen 25, system 125
    Small RAM:  loads in 1K, loads in 2K
  2 \"B\"
    Size:       148 bytes, 1 line
    RAM needed: 1K
    Autostart:  none; start it with RUN
    Variables:  none
    Machine:    TS1000 (60 Hz)
    Bytes:      program 6 (hidden numbers 0), variables 1, screen 25, system 125
    Small RAM:  loads in 1K, loads in 2K
";
    assert_eq!(folder.zeddy("info two.tzx").ends_with(0).stdout, expected);
}

#[test]
fn info_shows_saved_variables() {
    let folder = Folder::new();
    folder.write(
        "a.bas",
        "10 LET N=3\n20 LET A$=\"HI\"\n30 DIM B(2,4)\n40 SAVE \"V\"",
    );
    folder.run("a.bas").ends_with(0);
    assert!(
        folder
            .zeddy("info V.p")
            .stdout
            .contains("Variables:  N=3, A$=\"HI\", B(2,4)\n")
    );
}

#[test]
fn a_folder_is_searched_past_bad_files_and_counted() {
    let folder = Folder::new();
    folder.write("in/a.p", "");
    folder.tape("in/b.p", game());
    folder.tape("in/deeper/c.tzx", game());
    folder.write("in/no-extension", game().image());
    folder.write("in/README.txt", "Some games.");

    let info = folder
        .zeddy("info in")
        .ends_with(1)
        .says("a.p: the file is empty");
    assert_eq!(info.stdout.matches("RAM needed").count(), 3);
    assert!(
        info.stderr
            .ends_with("4 files: 3 read, 1 failed; skipped 1 other file with no ZX81 program\n")
    );

    folder
        .zeddy("convert in --out-dir out --to tzx")
        .ends_with(1)
        .says("4 files: 3 converted, 1 failed");
    assert_eq!(
        folder.names_in("out"),
        ["b.tzx", "c.tzx", "no-extension.tzx"]
    );
    folder
        .zeddy("info in/b.p out/c.tzx")
        .ends_with(0)
        .says("2 files: 2 read, 0 failed");
    folder
        .zeddy("info missing.p in/b.p")
        .ends_with(1)
        .says("2 files: 1 read, 1 failed");
}

#[test]
fn every_command_refuses_a_bad_file_with_its_cause() {
    let folder = Folder::new();
    let spectrum = b"ZXTape!\x1A\x01\x14\x10\xE8\x03\x03\x00\xFF\x01\xFE";
    let game = game();
    let files: [(&[u8], &str); 5] = [
        (b"", "empty"),
        (&game.image()[..150], "cut off"),
        (spectrum, "ZX Spectrum"),
        (
            b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0",
            "not a ZX81 program",
        ),
        (b"Dear diary,\nnothing today.\n", "not a ZX81 listing"),
    ];
    let refuses = |cause| {
        for command in ["run --headless bad", "info bad", "convert bad out.p"] {
            folder.zeddy(command).ends_with(1).says("bad: ").says(cause);
        }
    };
    for (bytes, cause) in files {
        folder.write("bad", bytes);
        refuses(cause);
    }
    std::fs::File::create(folder.path("bad"))
        .unwrap()
        .set_len(17 << 20)
        .unwrap();
    refuses("limit of 16 MB");
    assert_eq!(folder.names_in("."), ["bad"]);
}
