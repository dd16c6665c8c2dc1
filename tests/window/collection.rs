//! The collection and the shelf of ROMs, by keys alone.

use zeddy_session::{Emulator, Options};

use crate::desktop::Desktop;
use crate::shot::PAPER;
use crate::shows_a_problem;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_program_is_found_below_and_is_a_favourite_with_a_picture_next_day() {
    let mut desktop = Desktop::new();
    desktop.write("tapes/1982/may/maze.bas", "10 PRINT \"FOUND\"");
    desktop.start("run --scale 2");
    desktop.keys("F3 ctrl+e");
    let has_picture = |shot: &crate::Shot| {
        shot.points_of(crate::MENU_SELECTION).count() > 1000 && shot.points_of(PAPER).count() > 5000
    };
    desktop.type_text("maz");
    desktop.wait_for("its picture", has_picture);
    desktop.keys("ctrl+f Return");
    desktop.see("FOUND");
    desktop.quit();

    desktop.start("run --scale 2");
    desktop.keys("F1 f Return");
    desktop.wait_for("its picture", has_picture);
    desktop.keys("Return");
    desktop.see("FOUND");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_state_asks_for_its_rom_once() {
    let mut desktop = Desktop::new();
    let mut rom = zeddy_machine::Firmware::default().image().to_vec();
    rom[0x1DFF] ^= 1;
    let options = Options::default().rom_bytes(&rom);
    let mut game = Emulator::from_listing("10 PRINT \"SAVED\"\n20 INPUT A", &options).unwrap();
    game.run_frames(100).unwrap();
    desktop.write("game.state", game.save_state());
    desktop.write("mine.rom", rom);
    desktop.start("--scale 2");
    desktop.keys("F3");
    desktop.type_text("game.s\n");
    desktop.wait_for("the question", shows_a_problem);
    desktop.keys("ctrl+y");
    desktop.type_text("mine\n");
    desktop.see("SAVED");
    desktop.quit();

    std::fs::remove_file(desktop.path("mine.rom")).unwrap();
    desktop.start("game.state --scale 2");
    assert!(!shows_a_problem(&desktop.see("SAVED")));
}
