//! The TS1500, the ZX80 and other ROMs, as far as they can be tested with no one else's ROM.

use std::path::Path;

use zeddy_session::{Emulator, Model, Options, Ram};
use zeddy_test_support::{Folder, Outcome};

use crate::headless;

const ZX80_ROM: &str = "the ZX80's ROM (4096 bytes, CRC-32 4c7fc597)";

/// `10 PRINT "A";B` and `20 GO TO 10`, with B=-2, the string C$="A" and DIM D(1).
pub(crate) fn zx80_program() -> Vec<u8> {
    let lines = [
        0, 10, 0xF4, 1, 0x26, 1, 0xD7, 0x27, 0x76, 0, 20, 0xEC, 0x1D, 0x1C, 0x76,
    ];
    let variables = [0x67, 0xFE, 0xFF, 0x88, 0x26, 1, 0xA9, 1, 5, 0, 7, 0, 0x80];
    let mut image = [&[0; 0x28][..], &lines, &variables].concat();
    let (vars, end) = (0x4028 + lines.len() as u16, 0x4000 + image.len() as u16);
    image[0] = 0xFF;
    for (place, word) in (8..).step_by(2).zip([vars, end, end + 1, end + 2, end + 2]) {
        image[place..][..2].copy_from_slice(&word.to_le_bytes());
    }
    image
}

/// Prints the first character of its second part, and of its third.
fn cartridge() -> Vec<u8> {
    const RST_10: u8 = 0xD7;
    let code = [
        0x01, 0, 0, 0x3A, 0, 0x80, RST_10, 0x3A, 0, 0xA0, RST_10, 0xC9,
    ];
    let mut image = vec![0; 0x6000];
    image[..code.len()].copy_from_slice(&code);
    (image[0x2000], image[0x4000]) = (0x2D, 0x2E);
    image
}

/// A ROM that is no BASIC. It keeps the column of the last key at $4000.
fn key_reader(size: usize) -> Vec<u8> {
    #[rustfmt::skip]
    let mut image = vec![
        0xAF, 0xDB, 0xFE, 0xD3, 0xFD,   // XOR A; IN A,($FE); OUT ($FD),A
        0x2F, 0xE6, 0x1F, 0x28, 0x03,   // CPL; AND $1F; JR Z,+3
        0x32, 0x00, 0x40, 0xAF,         // LD ($4000),A; XOR A
        0x18, 0xF1,                     // JR 1
    ];
    image.resize(size, 0);
    image
}

fn folder() -> Folder {
    let folder = Folder::new();
    for (name, bytes) in [
        ("game.o", zx80_program()),
        ("hi.rom", cartridge()),
        ("4k.rom", key_reader(0x1000)),
        ("short.rom", key_reader(0x0FFF)),
    ] {
        std::fs::write(folder.root().join(name), bytes).unwrap();
    }
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, args: &str, words: &[&str]) {
    let Outcome { status, stderr, .. } = folder.zeddy(args);
    assert!(matches!(status, 1 | 2), "{args}: status {status}: {stderr}");
    for word in words {
        assert!(stderr.contains(word), "{args}: no `{word}` in: {stderr}");
    }
}

#[test]
fn the_ts1500_has_no_mirrors_of_its_rom() {
    let listing = "10 PRINT PEEK 8192=PEEK 0;PEEK 32768=PEEK 0;\" \";PEEK 16424\n\
                   20 IF PEEK 8192=255 AND PEEK 45000=255 THEN PRINT \"EMPTY\"";
    assert_eq!(
        headless(listing, &["--model", "ts1500"], "").screen()[..2],
        ["00 31", "EMPTY"]
    );
    assert_eq!(
        headless(listing, &["--model", "ts1000"], "").screen()[..2],
        ["11 31", ""]
    );
}

#[test]
fn a_cartridge_runs_on_each_machine_that_can_take_it() {
    let folder = folder();
    for options in ["", " --model zx81", " --ram 48k"] {
        let outcome = folder.zeddy(&format!("run hi.rom --headless{options}"));
        assert_eq!(
            (outcome.status, outcome.screen()[0]),
            (0, "HI"),
            "{options}: {}",
            outcome.stderr
        );
    }
    assert!(folder.zeddy("info hi.rom").screen()[0].contains("cartridge of 24K"));
    assert_refused(&folder, "run hi.rom --headless --ram 2k", &["--ram 16k"]);
    assert_refused(&folder, "list hi.rom", &["cartridge"]);
    assert_refused(&folder, "convert hi.rom hi.p", &["cartridge"]);
}

#[test]
fn a_cartridge_may_clear_err_nr_and_go_on_with_basic() {
    #[rustfmt::skip]
    let mut image = vec![
        0x01, 0, 0, 0xAF, 0x32, 0x00, 0x40,     // LD BC,0; XOR A; LD (ERR_NR),A
        0x2A, 0x0C, 0x40, 0x54, 0x5D,           // LD HL,(D_FILE); LD D,H; LD E,L
        0xC3, 0x6C, 0x06,                       // an empty statement, and no more lines
    ];
    image.resize(0x2000, 0);
    let mut machine = Emulator::from_bytes(&image, &Options::default()).unwrap();
    machine.run().unwrap();
    assert_eq!(machine.report().unwrap().to_string(), "0/0");
}

#[test]
fn a_rom_that_is_no_basic_takes_keys_at_any_size() {
    let folder = Folder::new();
    for (size, model) in [
        (0x1000, Model::Zx80),
        (0x1000, Model::Zx81),
        (0x2000, Model::Ts1500),
        (0x2800, Model::Ts1000),
    ] {
        let path = folder.path("keys.rom");
        std::fs::write(&path, key_reader(size)).unwrap();
        let mut machine = Emulator::power_on(&Options::default().model(model).rom(path)).unwrap();
        for (key, column) in [("B", 0x10), ("2", 0x02)] {
            machine.type_text(key).unwrap();
            machine.run_frames(20).unwrap();
            assert_eq!(
                machine.memory()[0x4000],
                column,
                "{key} on a {model} with {size} bytes"
            );
        }
    }
}

#[test]
fn a_zx80_program_is_listed_and_described_with_no_rom() {
    let folder = folder();
    let listing = ["# A ZX80 program", "10 PRINT \"A\";B", "20 GO TO 10"];
    assert_eq!(folder.zeddy("list game.o").screen(), listing);
    let info = folder.zeddy("info game.o").screen().join("\n");
    for fact in [
        "68 bytes, 2 lines",
        "B=-2, C$=\"A\", D(1)",
        "ZX80",
        "GOTO 10",
    ] {
        assert!(info.contains(fact), "no `{fact}` in: {info}");
    }
}

#[test]
fn a_zx80_program_survives_each_format_that_can_hold_it() {
    let folder = folder();
    for step in [
        "game.o a.tzx",
        "a.tzx b.wav",
        "b.wav c.80",
        "c.80 --out-dir out",
    ] {
        let outcome = folder.zeddy(&format!("convert {step}"));
        assert_eq!(outcome.status, 0, "{step}: {}", outcome.stderr);
    }
    assert_eq!(
        std::fs::read(folder.path("out/c.o")).unwrap(),
        zx80_program()
    );
    assert_refused(&folder, "convert game.o game.p", &["ZX80", ".o"]);
    assert_refused(&folder, "convert fifteen game.80", &["ZX81", ".p"]);
    std::fs::write(folder.path("cut.o"), &zx80_program()[..50]).unwrap();
    assert_refused(&folder, "list cut.o", &["cut off", "50 of its 68"]);
}

#[test]
fn a_missing_wrong_or_damaged_rom_is_answered_with_the_one_wanted() {
    let folder = folder();
    for (args, words) in [
        ("game.o", &["game.o", "ZX80 program", ZX80_ROM][..]),
        ("--model zx80", &[ZX80_ROM]),
        ("game.o --model zx81", &["--model zx80", ZX80_ROM]),
        ("game.o --rom none.rom", &["none.rom", ZX80_ROM]),
        ("game.o --rom short.rom", &["4095", ZX80_ROM]),
        (
            "game.o --rom 4k.rom",
            &["no ROM that zeddy knows", ZX80_ROM],
        ),
        (
            "--model ts1500 --rom short.rom",
            &["the TS1500's ROM", "7dd19c48"],
        ),
        ("fifteen --rom 4k.rom", &["K cursor", "4b1dd6eb"]),
    ] {
        assert_refused(&folder, &format!("run --headless {args}"), words);
    }
}

#[test]
fn tools_for_zx81_basic_refuse_the_zx80() {
    let folder = folder();
    assert_refused(
        &folder,
        "build fifteen --model zx80 -o x.p",
        &["only ZX81 BASIC"],
    );
    assert_refused(
        &folder,
        "list game.o --dialect zmakebas",
        &["only ZX81 BASIC"],
    );
}

fn version_of(state: &[u8]) -> u8 {
    state[b"ZEDDY STATE\x1A".len()]
}

/// Saves at awkward moments, and checks that each copy goes on as the original does.
pub(crate) fn assert_resumes(mut machine: Emulator, options: &Options) {
    for _ in 0..20 {
        let until = machine.t_states() + 10_007;
        while machine.machine_mut().run_until(until).is_some() {}
        let mut copy = Emulator::load_state(&machine.save_state(), options).unwrap();
        for either in [&mut machine, &mut copy] {
            while either.machine_mut().run_until(until + 1000).is_some() {}
        }
        assert_eq!(copy.machine().state(), machine.machine().state());
    }
}

#[test]
fn every_model_is_saved_as_the_newest_version() {
    let folder = folder();
    let ours = Options::default();
    let zx80 = Options::default()
        .model(Model::Zx80)
        .rom(folder.path("4k.rom"));
    let ts1500 = ours.clone().model(Model::Ts1500).ram(Ram::K32);
    let zx81 = ours.clone().model(Model::Zx81);
    for (machine, options) in [
        (Emulator::open("fifteen", &ours), &ours),
        (Emulator::open("fifteen", &ts1500), &ours),
        (Emulator::open(folder.path("hi.rom"), &zx81), &ours),
        (Emulator::power_on(&zx80), &zx80),
    ] {
        let machine = machine.unwrap();
        assert_eq!(version_of(&machine.save_state()), 3);
        assert_resumes(machine, options);
    }
}

/// The files hold [`cartridge`] before it starts, and a ZX80 with [`key_reader`] after the key B.
#[test]
fn states_of_version_2_still_open() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let path = data.join("version-2.state");
    assert_eq!(version_of(&std::fs::read(&path).unwrap()), 2);
    let mut ts1500 = Emulator::open_state(&path, &Options::default()).unwrap();
    ts1500.run().unwrap();
    assert_eq!(
        (ts1500.machine().model(), &*ts1500.screen()[0]),
        (Model::Ts1500, "HI")
    );

    let folder = folder();
    let options = Options::default().rom(folder.path("4k.rom"));
    let mut zx80 = Emulator::open_state(&data.join("version-2-zx80.state"), &options).unwrap();
    assert_eq!(
        (zx80.machine().model(), zx80.memory()[0x4000]),
        (Model::Zx80, 0x10)
    );
    zx80.type_text("2").unwrap();
    zx80.run_frames(40).unwrap();
    assert_eq!(zx80.memory()[0x4000], 0x02);
}
