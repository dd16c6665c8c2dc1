//! Each ROM that has a profile, found by its checksum in the folder that ZEDDY_FAMILY_ROMS names.

use std::path::{Path, PathBuf};

use zeddy_basic::{charset, program};
use zeddy_machine::{Border, Firmware, Input, Stroke};
use zeddy_session::{Emulator, Model, Options, Ram, Stop};
use zeddy_test_support::data;

use crate::family::{assert_resumes, zx80_program};

const EDITION_1: u32 = 0xFCBB_D617;
const EDITION_3: u32 = 0x4B1D_D6EB;
const ZX80: u32 = 0x4C7F_C597;
const BASICS: [u32; 6] = [
    EDITION_1,
    0x522C_37B8,
    EDITION_3,
    0x7DD1_9C48,
    0x8972_D756,
    0xB9C5_ABEC,
];
const FORTHS: [u32; 2] = [0x257D_5A32, 0x7161_6238];

fn find_rom(path: &Path, checksum: u32) -> Option<PathBuf> {
    if path.is_dir() {
        let mut entries = path.read_dir().unwrap().flatten();
        return entries.find_map(|entry| find_rom(&entry.path(), checksum));
    }
    let firmware = Firmware::from_image(&std::fs::read(path).unwrap()).ok()?;
    (firmware.checksum() == checksum).then(|| path.to_owned())
}

fn on(checksum: u32) -> Options {
    let folder = data::family_roms();
    let path = find_rom(folder.as_ref(), checksum);
    let path = path.unwrap_or_else(|| panic!("no ROM has the CRC-32 {checksum:08x}"));
    Options::default().rom(path).timeout_seconds(200)
}

#[track_caller]
fn enter(machine: &mut Emulator, text: &str) -> Stop {
    machine.type_text(text).unwrap();
    machine.run().unwrap()
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn each_basic_loads_takes_keys_saves_and_reports_needs_data() {
    let listing = "10 PAUSE 4E4\n15 POKE 16437,255\n20 LET K$=INKEY$\n30 IF K$<>\"B\" THEN GOTO 20\n\
                   40 POKE 16507,201\n50 RAND USR 16507\n60 INPUT N\n70 PRINT K$;N;\" \";PEEK 16389\n\
                   80 SAVE \"P\"\n90 PRINT 1/0";
    for checksum in BASICS {
        let mut screens = Vec::new();
        for real_tape in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let mut options = on(checksum).ram(Ram::K32).save_dir(folder.path());
            options.real_tape = real_tape;
            let mut machine = Emulator::from_listing(listing, &options).unwrap();
            assert_eq!(enter(&mut machine, "AB"), Stop::Input, "{checksum:08x}");
            assert!(machine.reply("1+").is_err());
            machine.reply("INT PI").unwrap();
            assert_eq!(
                machine.report().unwrap().to_string(),
                "6/90",
                "{checksum:08x}"
            );
            assert!(machine.screen()[0].starts_with("B3 "));
            screens.push(machine.screen());

            // What any of them saves is a ZX81's tape.
            let mut saved = Emulator::open(folder.path().join("P.p"), &Options::default()).unwrap();
            saved.run().unwrap();
            assert_eq!(
                program::line(saved.memory(), 20).unwrap().text(),
                "LET K$=INKEY$"
            );
        }
        assert_eq!(screens[0], screens[1], "{checksum:08x}");
    }
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn each_basic_can_be_typed_all_that_its_keys_give_needs_data() {
    for checksum in BASICS {
        let mut machine = Emulator::power_on(&on(checksum)).unwrap();
        let keymap = machine.machine().firmware().keymap();
        let is_typed = |&code: &u8| {
            !(charset::UP..=charset::CURSOR).contains(&code)
                && code != charset::QUOTE
                && keymap.keys_for(code).is_some()
        };
        let codes: Vec<u8> = (0..=255).filter(is_typed).collect();
        // The editor lists the whole line again after each key, so it is kept short.
        for codes in codes.chunks(20) {
            enter(&mut machine, "FAST\n1 PRINT \"");
            machine.apply(Input::Type(
                codes.iter().copied().map(Stroke::Code).collect(),
            ));
            enter(&mut machine, "\"\n");
            let memory = machine.machine().basic_memory();
            let line = program::line(&memory, 1).unwrap().bytes;
            assert_eq!(line[2..line.len() - 2], *codes, "{checksum:08x}");
        }
    }
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn only_the_first_edition_gets_a_square_root_wrong_needs_data() {
    for checksum in BASICS {
        let mut machine = Emulator::from_listing("10 PRINT SQR .25", &on(checksum)).unwrap();
        machine.run().unwrap();
        let root = if checksum == EDITION_1 {
            "1.3591409"
        } else {
            "0.5"
        };
        assert_eq!(machine.screen()[0], root);
    }
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn a_forth_takes_keys_and_its_screen_is_read_needs_data() {
    for checksum in FORTHS {
        let mut machine = Emulator::power_on(&on(checksum)).unwrap();
        machine.type_text("11 22 + .\n").unwrap();
        machine.run_frames(250).unwrap();
        assert_eq!(machine.screen()[3..5], ["11 22 + .", " 33 OK"]);
    }
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn the_zx80_is_typed_at_and_saves_needs_data() {
    let folder = tempfile::tempdir().unwrap();
    let options = on(ZX80).save_dir(folder.path());
    let mut zx80 = Emulator::power_on(&options).unwrap();
    let lines =
        "10 INPUT N\n20 INPUT A$\n30 IF NOT N>9 THEN PRINT A$;ABS(N)*2**3;CHR$(38)\n40 PRINT Z\n";
    assert_eq!(enter(&mut zx80, lines), Stop::Editor);
    assert_eq!(enter(&mut zx80, "RUN\n"), Stop::Input);
    assert!(zx80.reply("1+").is_err());
    zx80.reply("-11").unwrap();
    zx80.reply("HI ").unwrap();
    assert_eq!(zx80.screen()[0], "HI 88A");
    assert_eq!(zx80.screen()[23], "2/40");
    assert_eq!(zx80.report().unwrap().to_string(), "2/40");
    assert_eq!(
        (zx80.number("N"), zx80.string("A$")),
        (Some(-11.0), Some("HI ".into()))
    );
    enter(&mut zx80, "SAVE\n");
    assert_resumes(zx80, &options);

    let mut again = Emulator::open(folder.path().join("PROGRAM.o"), &options).unwrap();
    assert_eq!(
        (again.run().unwrap(), again.number("N")),
        (Stop::Input, Some(-11.0))
    );
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn the_zx80_loads_at_once_or_from_the_signal_needs_data() {
    for real_tape in [false, true] {
        let mut options = on(ZX80).ram(Ram::K1);
        options.real_tape = real_tape;
        let mut zx80 = Emulator::from_bytes(&zx80_program(), &options).unwrap();
        zx80.run_until(&zeddy_session::Goal::Line(20)).unwrap();
        zx80.run().unwrap();
        assert_eq!(zx80.screen()[..2], ["A-2", "A-2"]);
        assert_eq!(zx80.report().unwrap().to_string(), "5/10");
        assert_eq!(zx80.numbers("D"), Some(vec![7.0]));
        assert_eq!(zx80.machine().next_frame().lines(), 310);
    }
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn a_zx80_with_the_8k_rom_is_a_zx81_held_in_fast_mode_needs_data() {
    let [on_zx80, on_zx81] = [Model::Zx80, Model::Zx81].map(|model| {
        let listing = "10 SLOW\n20 PRINT \"HELLO\";AT 21,31;\"X\"";
        let mut machine = Emulator::from_listing(listing, &on(EDITION_3).model(model)).unwrap();
        machine.run().unwrap();
        let is_slow = machine.memory()[0x403B] & 0x80 != 0;
        (is_slow, machine.picture(Border::Small))
    });
    assert_eq!((on_zx80.0, on_zx81.0), (false, true));
    assert!(on_zx80.1 == on_zx81.1);
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn the_rom_of_another_machine_is_refused_with_its_name_needs_data() {
    for (file, machine) in [
        ("lambda8300.rom", "Lambda 8300"),
        ("lambda8300colour.rom", "Lambda 8300"),
        ("pc8300timex.rom", "Lambda 8300"),
        ("jupiterace.rom", "Jupiter Ace"),
        ("spectrum48.rom", "ZX Spectrum"),
        ("interface1.edition2.rom", "ZX Spectrum"),
    ] {
        let rom = zeddy_test_support::data::family_roms().join(file);
        let run = crate::headless("10 REM", &["--rom", rom.to_str().unwrap()], "");
        run.assert(1, &[machine, "does not emulate"]);
    }
}
