//! The files that a run reads and writes.

use std::fs;

use zeddy_session::{Emulator, Options, Ram};
use zeddy_test_support::Folder;

const FIFTEEN: &[u8] = include_bytes!("../../programs/fifteen.p");

#[test]
fn a_file_that_cannot_be_used_gets_one_line_and_status_1() {
    let folder = Folder::new();
    for (name, bytes) in [
        ("empty.p", &[][..]),
        ("cut.p", &FIFTEEN[..1000]),
        ("short.rom", &[0; 4000]),
        ("blank.rom", &[0; 8192]),
    ] {
        fs::write(folder.root().join(name), bytes).unwrap();
    }
    for (args, cause) in [
        (&["missing.p"][..], "missing.p: no such file"),
        (&["empty.p"], "empty.p: the file is empty"),
        (&["cut.p"], "cut off"),
        (&["."], "folder"),
        (&["fifteen", "--rom", "short.rom"], "has 4000"),
        (&["fifteen", "--rom", "blank.rom"], "K cursor"),
        (&["fifteen", "--rom", "missing.rom"], "missing.rom"),
        (&["fifteen", "--ram", "2k"], "needs 16K"),
        (&["--screenshot", "no/such.png"], "folder does not exist"),
    ] {
        let run = folder.zeddy_with(&[&["run", "--headless"], args].concat());
        assert_eq!(
            (run.status, run.stderr.lines().count()),
            (1, 1),
            "{args:?}: {}",
            run.stderr
        );
        assert!(run.stderr.contains(cause), "{args:?}: {}", run.stderr);
    }
}

#[test]
fn the_screenshot_and_the_dump_are_written_however_a_run_ends() {
    let folder = Folder::new();
    for (ending, status) in [
        ("--input=0", 0),
        ("--input=Q", 3),
        ("--seed=0", 4),
        ("--timeout=1", 5),
        ("--frames=9", 0),
    ] {
        let args = [
            "fifteen",
            "--headless",
            "--screenshot=a.png",
            "--dump-memory=a.bin",
            ending,
        ];
        assert_eq!(folder.zeddy_with(&args).status, status);
        let take = |name| {
            let bytes = fs::read(folder.root().join(name)).unwrap();
            fs::remove_file(folder.root().join(name)).unwrap();
            bytes
        };
        let png = png::Decoder::new(std::io::Cursor::new(take("a.png")))
            .read_info()
            .unwrap();
        assert_eq!(png.info().size(), (320, 240));
        let memory = take("a.bin");
        assert_eq!(
            (memory.len(), &memory[16509..16609]),
            (0x10000, &FIFTEEN[116..216])
        );
    }
}

#[test]
fn ramtop_follows_the_ram_and_rises_for_a_long_program() {
    let ramtop = "9000 LET R=PEEK 16388+256*PEEK 16389\n";
    let long: String = (1..=200)
        .map(|line| format!("{line} REM {}\n", "X".repeat(90)))
        .collect();
    for (program, ram, expected) in [
        ("", Some(Ram::K1), 0x4400),
        ("", Some(Ram::K2), 0x4800),
        ("", None, 0x8000),
        ("", Some(Ram::K48), 0x8000),
        (&long, None, 0xC000),
    ] {
        let mut options = Options::default();
        options.ram = ram;
        let mut zx81 = Emulator::from_listing(&format!("{program}{ramtop}"), &options).unwrap();
        zx81.run().unwrap();
        assert_eq!(zx81.number("R"), Some(expected.into()), "{ram:?}");
    }
}

#[test]
fn a_rom_that_zeddy_does_not_know_loads_by_ear_and_takes_timed_keys() {
    let folder = Folder::new();
    let mut rom = zeddy_roms::IMAGE.to_vec();
    // One pixel of the letter Z.
    rom[0x1FF8] ^= 1;
    fs::write(folder.path("other.rom"), rom).unwrap();
    fs::write(
        folder.path("add.bas"),
        "10 INPUT A\n20 INPUT B\n30 PRINT A+B\n40 PRINT Q",
    )
    .unwrap();
    let run = folder.zeddy_reading("add.bas --headless --rom=other.rom", "100\n11\n");
    assert_eq!(
        (run.status, run.screen()[0], run.screen()[23]),
        (3, "111", "2/40"),
        "{}",
        run.stderr
    );
}
