//! Programs that bend the layout of memory, in the picture, the screen's text, `info` and `list`.

use zeddy_basic::screen;
use zeddy_machine::Border;
use zeddy_session::{Emulator, Options};
use zeddy_test_support::Folder;

use crate::{FONT, on_original_rom, play, program, start};

const DISPLAY_FILE: u16 = 0x5000;

fn assert_text_agrees_with_the_picture(zx81: &Emulator) {
    let cells = screen::cells(zx81.memory());
    for (place, &pixel) in zx81.picture(Border::None).pixels.iter().enumerate() {
        let (x, y) = (place % 256, place / 256);
        let code = cells[y / 8][x / 8];
        let row = zx81.memory()[FONT + usize::from(code & 0x3F) * 8 + y % 8];
        let is_ink = (row << (x % 8) >= 0x80) != (code >= 0x80);
        assert_eq!(pixel == 0, is_ink, "{x},{y} of {:#?}", zx81.screen());
    }
}

fn check_display_files(options: &Options) {
    let mut zx81 = start("tiny", options);
    play(&mut zx81, 20);
    assert_eq!(zx81.screen().concat(), "TINY");
    assert_text_agrees_with_the_picture(&zx81);

    let full_row: Vec<u8> = (0x20..0x40).collect();
    let files: [&[&[u8]]; 5] = [
        &[&[0xE9]],
        &[&[0x76, 0x26, 0x76, 0x26, 0xA7, 0xE9]],
        &[&[0x76, 0x26, 0x27, 0x28, 0xE9]],
        &[&[0x76], &full_row, &[0xE9]],
        &[&[0x76], &full_row, &[0x1C, 0x1D, 0x76, 0xE9]],
    ];
    for file in files {
        zx81.poke(DISPLAY_FILE, &file.concat());
        zx81.poke(zeddy_basic::sysvars::D_FILE, &DISPLAY_FILE.to_le_bytes());
        assert_text_agrees_with_the_picture(&zx81);
    }
}

#[test]
fn the_text_of_a_display_file_that_ends_in_a_jump_is_what_the_picture_shows() {
    check_display_files(&Options::default());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn a_display_file_may_end_in_a_jump_on_the_original_rom_needs_data() {
    check_display_files(&on_original_rom(Options::default()));
}

#[test]
fn a_tape_that_ends_in_the_system_variables_is_described_and_builds_back_from_its_listing() {
    let folder = Folder::new();
    let zeddy = |args: &[&str]| folder.zeddy_with(args).ends_with(0).stdout;
    let tape = std::fs::read(program("tiny")).unwrap();
    std::fs::write(folder.path("tiny.p"), &tape).unwrap();
    let info = zeddy(&["info", "tiny.p"]);
    assert!(info.contains("67 bytes, 0 lines"), "{info}");
    assert!(info.contains("hidden in the system variables"), "{info}");
    std::fs::write(folder.path("tiny.bas"), zeddy(&["list", "tiny.p"])).unwrap();
    zeddy(&["build", "tiny.bas", "-o", "built.p"]);
    assert_eq!(std::fs::read(folder.path("built.p")).unwrap(), tape);
}
