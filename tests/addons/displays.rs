//! Each kind of picture against what it should be, worked out here pixel by pixel.

use zeddy_machine::Border;
use zeddy_session::{Emulator, Model, Options, Ram};

use crate::{FONT, fitted, on_original_rom, play, start, with};

const BLACK_ON_WHITE: u8 = 0xF0;

/// Eight pixels, and their colours as paper << 4 | ink.
type Cell = (u8, u8);

struct Display {
    program: &'static str,
    /// What is fitted with no help.
    needs: &'static str,
    /// The cell in a column and a line of the standard 256 by 192.
    cell: fn(&Emulator, usize, usize) -> Cell,
    border: u8,
}

const DISPLAYS: [Display; 8] = [
    Display {
        program: "wrx",
        needs: "wrx",
        cell: |_, column, line| bitmap(0x6000, column, line),
        border: 15,
    },
    Display {
        program: "wrx-low",
        needs: "lowram,wrx",
        cell: |_, column, line| bitmap(0x2000, column, line),
        border: 15,
    },
    Display {
        program: "pseudo",
        needs: "none",
        cell: pseudo_hi_res,
        border: 15,
    },
    Display {
        program: "udg",
        needs: "lowram,udg",
        cell: |_, column, line| shapes(0x3000, 64, column, line),
        border: 15,
    },
    Display {
        program: "chr128",
        needs: "lowram,chr128",
        cell: |_, column, line| shapes(0x3000, 128, column, line),
        border: 15,
    },
    Display {
        program: "qs-chars",
        needs: "qs-chars",
        cell: |_, column, line| shapes(0x8400, 128, column, line),
        border: 15,
    },
    Display {
        program: "chroma-by-code",
        needs: "chroma",
        cell: colour_by_code,
        border: 1,
    },
    Display {
        program: "chroma-by-place",
        needs: "chroma",
        cell: colour_by_place,
        border: 10,
    },
];

/// What FILL_PATTERN puts at an address.
fn pattern(address: usize) -> u8 {
    (address ^ address >> 8) as u8
}

/// What FILL_SCREEN shows: a number from 0 to 127, and the mask that inverts the upper 64.
fn character(column: usize, line: usize) -> (usize, u8) {
    let number = (line / 8 * 32 + column) % 128;
    (number, if number < 64 { 0 } else { 0xFF })
}

fn bitmap(address: usize, column: usize, line: usize) -> Cell {
    (pattern(address + 32 * line + column), BLACK_ON_WHITE)
}

fn shapes(address: usize, count: usize, column: usize, line: usize) -> Cell {
    let (number, inversion) = character(column, line);
    (
        pattern(address + number % count * 8 + line % 8) ^ inversion,
        BLACK_ON_WHITE,
    )
}

fn text(zx81: &Emulator, column: usize, line: usize) -> u8 {
    let (number, inversion) = character(column, line);
    zx81.memory()[FONT + number % 64 * 8 + line % 8] ^ inversion
}

fn pseudo_hi_res(zx81: &Emulator, column: usize, line: usize) -> Cell {
    let byte = zx81.memory()[0x0C00 + (line + 32 + column) % 64 * 8];
    (if line % 2 == 1 { !byte } else { byte }, BLACK_ON_WHITE)
}

fn colour_by_code(zx81: &Emulator, column: usize, line: usize) -> Cell {
    (
        text(zx81, column, line),
        pattern(0xC000 + character(column, line).0 * 8 + line % 8),
    )
}

fn colour_by_place(zx81: &Emulator, column: usize, line: usize) -> Cell {
    let d_file = usize::from(zeddy_basic::word_at(
        zx81.memory(),
        zeddy_basic::sysvars::D_FILE,
    ));
    (
        text(zx81, column, line),
        pattern(0x8000 + d_file + 1 + line / 8 * 33 + column),
    )
}

fn rgb(colour: u8) -> u32 {
    let primaries = [
        0x000000, 0x000001, 0x010000, 0x010001, 0x000100, 0x000101, 0x010100, 0x010101,
    ];
    primaries[usize::from(colour & 7)] * if colour & 8 == 0 { 0xAA } else { 0xFF }
}

/// Compares all 320 by 240 pixels. `cell` is given the column and the line in those.
fn assert_picture(zx81: &Emulator, case: &str, cell: impl Fn(usize, usize) -> Cell) {
    let picture = zx81.picture(Border::Normal);
    assert_eq!((picture.width, picture.height), (320, 240));
    for (place, &pixel) in picture.pixels.iter().enumerate() {
        let (x, y) = (place % 320, place / 320);
        let (bits, colours) = cell(x / 8, y);
        let expected = rgb(if bits << (x % 8) & 0x80 != 0 {
            colours
        } else {
            colours >> 4
        });
        assert_eq!(pixel, expected, "{case}: pixel {x}, {y}");
    }
}

fn in_border(border: u8, cell: impl Fn(usize, usize) -> Cell) -> impl Fn(usize, usize) -> Cell {
    move |column, line| match (column, line) {
        (4..36, 24..216) => cell(column - 4, line - 24),
        _ => (0, border << 4),
    }
}

fn check(display: &Display, options: &Options) {
    let mut zx81 = start(display.program, options);
    play(&mut zx81, 90);
    let case = format!("{} with {}", display.program, options.addons);
    assert_eq!(fitted(&zx81), display.needs, "{case}");
    assert_picture(
        &zx81,
        &case,
        in_border(display.border, |column, line| {
            (display.cell)(&zx81, column, line)
        }),
    );
}

#[test]
fn each_display_is_right_with_no_set_up() {
    for display in &DISPLAYS {
        check(display, &Options::default());
    }
}

#[test]
fn each_display_is_right_on_a_ts1000_with_its_add_ons_named() {
    for display in &DISPLAYS {
        check(
            display,
            &with(&format!("none,{}", display.needs)).model(Model::Ts1000),
        );
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn each_display_is_right_on_the_original_rom_needs_data() {
    for display in &DISPLAYS {
        check(display, &on_original_rom(Options::default()));
    }
}

#[test]
fn a_stock_ram_pack_gives_no_hi_res() {
    let mut zx81 = start("wrx", &with("none"));
    play(&mut zx81, 40);
    assert_picture(&zx81, "wrx", in_border(15, |_, _| (0xFF, BLACK_ON_WHITE)));
}

#[test]
fn the_ram_of_a_1k_machine_gives_hi_res_by_itself() {
    for names in ["none", "auto"] {
        let mut zx81 = start("wrx-1k", &with(names).ram(Ram::K1));
        play(&mut zx81, 10);
        assert_eq!(fitted(&zx81), "none");
        let cell = |column, line| {
            if line < 8 {
                bitmap(0x4200, column, line)
            } else {
                (0, BLACK_ON_WHITE)
            }
        };
        assert_picture(&zx81, "wrx-1k", in_border(15, cell));
    }
}

#[test]
fn a_driver_of_its_own_fills_the_border() {
    let mut zx81 = start("wide", &Options::default());
    play(&mut zx81, 10);
    assert!(zx81.machine().is_in_sync());
    // The line counter has run freely through the 33 lines since VSYNC.
    assert_picture(&zx81, "wide", |column, line| {
        (
            zx81.memory()[FONT + (column + 1) * 8 + (33 + line) % 8],
            BLACK_ON_WHITE,
        )
    });
}

#[test]
fn a_picture_with_no_frame_sync_rolls() {
    let mut zx81 = start("rolling", &Options::default());
    play(&mut zx81, 10);
    let (shown, before) = (zx81.machine().frames_shown(), zx81.picture(Border::Normal));
    play(&mut zx81, 13);
    assert!(!zx81.machine().is_in_sync());
    assert!((10..=11).contains(&(zx81.machine().frames_shown() - shown)));
    assert_ne!(zx81.picture(Border::Normal), before);
    assert!(before.pixels.iter().filter(|&&pixel| pixel == 0).count() > 5000);
}

#[test]
fn a_picture_comes_while_sync_pulses_crowd_every_line() {
    // OUT ($FD),A; then for ever IN A,($FE); OUT ($FF),A.
    let listing = "1 REM \\D3\\FD\\DB\\FE\\D3\\FF\\18\\FA\n10 RAND USR 16514";
    let mut zx81 = Emulator::from_listing(listing, &Options::default()).unwrap();
    play(&mut zx81, 10);
    let shown = zx81.machine().frames_shown();
    play(&mut zx81, 20);
    assert!(zx81.machine().frames_shown() - shown >= 12);
    assert!(zx81.picture(Border::Normal).pixels.contains(&0));
}

#[test]
fn the_quicksilva_board_shows_the_usual_font_until_it_is_loaded() {
    let picture = |names| {
        Emulator::power_on(&with(names))
            .unwrap()
            .picture(Border::None)
    };
    assert_eq!(picture("qs-chars"), picture("none"));
}
