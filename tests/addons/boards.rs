//! Boards with a ROM, and the files that colour a tape.

use std::fs;
use std::path::Path;

use zeddy_addons::{BoardRom, KnownBoard};
use zeddy_machine::{Border, Config, Firmware, Input, Machine, Model};
use zeddy_session::{Emulator, Options};

use crate::{fitted, on_original_rom, play, start, with, with_board};

/// The place of each pixel that is not like most.
fn ink(zx81: &Emulator) -> Vec<(usize, usize)> {
    let pixels = zx81.picture(Border::None).pixels;
    let is_dark = pixels.iter().filter(|&&pixel| pixel == 0).count() > pixels.len() / 2;
    let inked = (0..pixels.len()).filter(|&place| (pixels[place] == 0) != is_dark);
    inked.map(|place| (place % 256, place / 256)).collect()
}

/// A ROM like a graphics board's: a font in which A is a dot, and a routine that chooses that font.
fn write_font_rom(folder: &Path) -> String {
    let mut rom = vec![0; 0x400];
    rom[0x26 * 8 + 2] = 0x10;
    // LD A,$20; LD I,A; RET
    rom[0x200..0x205].copy_from_slice(&[0x3E, 0x20, 0xED, 0x47, 0xC9]);
    fs::write(folder.join("font.rom"), rom).unwrap();
    folder.join("font.rom").to_str().unwrap().into()
}

#[test]
fn a_rom_is_run_and_shown_at_its_address_and_a_state_asks_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options::default().board_rom(write_font_rom(folder.path()) + "@$2000");
    let listing = "10 POKE 8192,9\n20 RAND USR 8704\n30 PRINT \" A\";PEEK 8192\n40 GOTO 40";
    let mut zx81 = Emulator::from_listing(listing, &options).unwrap();
    zx81.run_frames(50).unwrap();
    assert_eq!((&*zx81.screen()[0], &*fitted(&zx81)), (" A0", "none"));
    assert_eq!(ink(&zx81), [(11, 2)]);

    let state = zx81.save_state();
    let resumed = Emulator::load_state(&state, &options).unwrap();
    assert_eq!(resumed.machine().state(), zx81.machine().state());
    let error = Emulator::load_state(&state, &Options::default())
        .err()
        .unwrap();
    let error = error.notice().worded(zeddy_cli::as_flag);
    assert!(error.ends_with("with --board-rom"), "{error}");
}

#[test]
fn a_rom_that_cannot_be_fitted_gets_a_message_that_names_what_is_wanted() {
    let folder = tempfile::tempdir().unwrap();
    let rom = write_font_rom(folder.path());
    let damaged = folder.path().join("2k.rom").to_str().unwrap().to_owned();
    fs::write(&damaged, [1; 2048]).unwrap();
    for (names, wanted) in [
        (vec![rom.clone() + "x"], "give a board's ROM file"),
        (
            vec![damaged.clone()],
            "G007's ROM (2048 bytes, CRC-32 b640d740)",
        ),
        (vec![rom.clone() + "@g007"], "is not the G007's ROM"),
        (vec![damaged + "@g007"], "third-edition ROM"),
        (vec![rom.clone() + "@16384"], "8192-16383"),
        (vec![rom.clone() + "@8200"], "a multiple of 1024"),
        (
            vec![rom.clone() + "@8192", rom + "@0x2000"],
            "leave one of them out",
        ),
    ] {
        let options = names.iter().fold(Options::default(), Options::board_rom);
        let error = Emulator::power_on(&options).err().unwrap().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

/// A machine with a board whose ROM is blank, and which runs `code` at $4400.
fn bare_board(name: &str, code: &[u8]) -> Machine {
    let board = KnownBoard::named(name).unwrap();
    let mut machine = Machine::new(Config {
        model: Model::Zx81,
        // Nothing is watched for in a ROM that is not known.
        firmware: Firmware::from_image(&[0; 0x2000]).unwrap(),
        ..Config::default()
    });
    machine.fit_boards(&[BoardRom::on_board(&vec![0x5A; board.size], board).unwrap()]);
    let (address, bytes) = (0x4400, code.to_vec());
    machine.apply(Input::Poke { address, bytes });
    machine.cpu_mut().pc = address;
    machine
}

#[test]
fn the_memotech_and_the_g007_put_ram_in_the_firmwares_place_while_i_is_odd() {
    for (name, ram, patched) in [("memotech", 0x00, 0), ("g007", 0x20, 0x5A)] {
        for (i, found) in [(0x1E, 0), (0x1F, 7)] {
            // LD A,7; LD (ram),A; LD A,(0); LD ($5000),A; LD A,($0C00); LD ($5001),A; JR $
            let code = [
                0x3E, 7, 0x32, 0, ram, 0x3A, 0, 0, 0x32, 0, 0x50, 0x3A, 0, 0x0C, 0x32, 1, 0x50,
                0x18, 0xFE,
            ];
            let mut machine = bare_board(name, &code);
            machine.cpu_mut().i = i;
            machine.run_until(200);
            assert_eq!(machine.memory()[0x5000..0x5002], [found, patched], "{name}");
        }
    }
}

#[test]
fn each_hi_res_board_shows_its_own_pixels() {
    // Each turns the board on, and then jumps to a display file of $C9, which is otherwise RET.
    let cases: [(&str, &[u8], u8); 4] = [
        ("g007", &[], 0xC9),
        // LD A,mode; IN A,($5F)
        ("memotech", &[0x3E, 2, 0xDB, 0x5F], 0xC9),
        ("memotech", &[0x3E, 3, 0xDB, 0x5F], !0xC9),
        // LD A,($2800)
        ("quicksilva", &[0x3A, 0, 0x28], 0x8D),
    ];
    for (name, turn_on, pixels) in cases {
        let mut machine = bare_board(name, &[turn_on, &[0xC3, 0x00, 0xD0]].concat());
        for (address, bytes) in [(0x5000, vec![0xC9; 0x3000]), (0xA000, vec![0x8D; 0x1800])] {
            machine.apply(Input::Poke { address, bytes });
        }
        machine.cpu_mut().i = 0x1F;
        machine.set_drawing(true);
        let mut plain = machine.clone();
        while machine.frames_shown() == 0 {
            machine.run_until(machine.clock() + 1000);
        }
        while plain.run_plainly_until(machine.clock()).is_some() {}
        assert_eq!(plain.state(), machine.state());
        let picture = machine.frame().unwrap().picture(Model::Zx81, Border::None);
        let bit = |pixel: &u32| if *pixel == 0 { '1' } else { '0' };
        let line: String = picture.pixels[..256].iter().map(bit).collect();
        assert!(
            line.contains(&format!("{pixels:08b}").repeat(20)),
            "{name}: {line}"
        );
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_FAMILY_ROMS"]
fn each_hi_res_board_plots_where_it_is_told_with_board_roms_needs_data() {
    let cases = [
        (
            "g007hrg.rom",
            "#!unchecked\n1 CLS 2\n#!unchecked\n2 SLOW 2\n\
             #!unchecked\n3 PLOT 10,100,50\n#!unchecked\n4 PLOT 10,110,70",
            0,
        ),
        (
            "memotechhrg.rom",
            "1 LET V=19000\n2 LET Z$=\"STARCH\"\n3 RAND USR 8192\n4 LET Z$=\"PLOT\"\n5 LET X=100\n\
             6 LET Y=50\n7 RAND USR 8192\n8 LET X=110\n9 LET Y=70\n10 RAND USR 8192",
            8,
        ),
        (
            "quicksilvahires.rom",
            "1 LET A=100\n2 LET B=141\n3 LET C=110\n4 LET D=121\n5 RAND USR 10240\n\
             6 REM BL CL MO A B DR A B MO C D DR C D",
            0,
        ),
    ];
    for (rom, listing, left) in cases {
        let options = with_board(Options::default(), &format!("Graphics/{rom}"));
        let mut zx81 = Emulator::from_listing(&format!("{listing}\n99 GOTO 99"), &options).unwrap();
        zx81.run_frames(200).unwrap();
        assert_eq!(ink(&zx81), [(110 + left, 121), (100 + left, 141)], "{rom}");
        let resumed = Emulator::load_state(&zx81.save_state(), &options).unwrap();
        assert_eq!(resumed.machine().state(), zx81.machine().state(), "{rom}");
    }
}

fn check_late_ei(options: fn(Options) -> Options) {
    for (names, addons, is_in_sync) in [("none", "none", false), ("auto", "refresh-int", true)] {
        let mut zx81 = start("late-ei", &options(with(names)));
        play(&mut zx81, 50);
        assert_eq!(
            (&*fitted(&zx81), zx81.machine().is_in_sync()),
            (addons, is_in_sync)
        );
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn a_program_that_needs_other_emulators_int_gets_it_on_the_original_rom_needs_data() {
    check_late_ei(on_original_rom);
}

#[test]
fn a_program_that_needs_other_emulators_int_gets_it() {
    check_late_ei(|options| options);
}

const XML: &str = "\u{FEFF}<?xml version=\"1.0\"?>\r\n<colourisation>
  <border><colour>1</colour><bright>0</bright></border>
  <entry code=\"37\" quantity=\"2\"><line index=\"0\">
    <paper><colour>2</colour><bright>1</bright></paper><ink><colour>4</colour></ink>
  </line></entry>
  <entry code=\"128\"><line index=\"0\"><ink><colour>6</colour></ink></line></entry>
</colourisation>";

/// Shows A and a black square, with this file beside the program.
fn run_beside(name: &str, contents: &[u8], addons: &str) -> Emulator {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.bas"), "10 PRINT \"A█\"").unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    let mut zx81 = Emulator::open(folder.path().join("game.bas"), &with(addons)).unwrap();
    zx81.run().unwrap();
    zx81
}

#[test]
fn colours_beside_a_tape_are_used_in_either_form() {
    let mut table = vec![0xF0; 1024];
    (table[0x26 * 8], table[64 * 8]) = (0xA4, 0xF6);
    table[..4].copy_from_slice(b"<p>p");
    table.push(1);
    for (name, contents) in [("game.col", XML.as_bytes()), ("game.COL", &table)] {
        let mut zx81 = run_beside(name, contents, "auto");
        let pixels = zx81.picture(Border::Normal).pixels;
        let found = [0, 24 * 320 + 32, 24 * 320 + 40].map(|place| pixels[place]);
        assert_eq!(found, [0x0000AA, 0xFF0000, 0xAAAA00], "{name}");
        let notice = crate::said(&mut zx81).concat();
        assert!(notice.starts_with("fitted Chroma") && notice.to_lowercase().ends_with("game.col"));
        assert_eq!(fitted(&run_beside(name, contents, "none")), "none");
    }
}

#[test]
fn characters_beside_a_tape_are_used() {
    let mut shapes = [0; 1024];
    shapes[0x26 * 8 + 3] = 0x80;
    shapes[64 * 8..65 * 8].fill(0xFF);
    assert_eq!(ink(&run_beside("game.chr", &shapes, "auto")), [(0, 3)]);
}

#[test]
fn a_damaged_file_beside_a_tape_is_left_out_and_the_reason_is_given() {
    let nested = format!("<colourisation>{}", "<a>".repeat(100_000));
    // As long as a table.
    let page = |text| format!("{text:1024}");
    for (name, contents, reason) in [
        ("game.chr", "short", "5 bytes, not 1024"),
        ("game.col", "short", "neither"),
        ("game.col", &XML[..200], "game.col is not used"),
        ("game.col", &XML.replace(">6<", ">8<"), "line 7 has \"8\""),
        ("game.col", &nested, "too deeply"),
        (
            "game.col",
            &page("<!DOCTYPE html><p>Not found"),
            "a web page",
        ),
        ("game.chr", &page("<h1>Not found</h1>"), "a web page"),
        ("game.col", &page("<palette ink=\"1\"/>"), "a web page"),
        ("game.col", &XML.replace("entry", "cell"), "gives no colour"),
        ("game.col", "<colourisation/>", "gives no colour"),
    ] {
        let mut zx81 = run_beside(name, contents.as_bytes(), "auto");
        let notice = crate::said(&mut zx81).concat();
        assert!(notice.contains(reason), "{notice}");
        assert_eq!(fitted(&zx81), "none");
    }
}
