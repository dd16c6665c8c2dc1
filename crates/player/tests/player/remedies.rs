//! Notices offer buttons, and name no flags.

use zeddy_player::{Command, Key, Press};
use zeddy_session::Ram;
use zeddy_test_support::data;

use super::Seat;

/// An address at which zeddy's firmware has no entry point.
const NEEDS_ROM: &str = "10 RAND USR 7000";

#[track_caller]
fn see_notice(seat: &mut Seat, text: &str) {
    seat.until(|seat| seat.says(text));
    assert!(!seat.says("--"), "{:?}", seat.status());
}

#[test]
fn the_rom_is_chosen_once_and_remembered() {
    let mut seat = Seat::at_cursor();
    let mut rom = zeddy_machine::Firmware::default().image().to_vec();
    rom[0x1DFF] ^= 1;
    seat.write("roms/mine.rom", rom);
    seat.write("game.bas", NEEDS_ROM);
    seat.open("game.bas");
    see_notice(&mut seat, "needs the original ROM");
    seat.press_button("Choose the ROM");
    seat.type_text("roms/mi\n");
    let chosen = Some(seat.path("roms/mine.rom").canonicalize().unwrap());
    assert_eq!(seat.emulator().options().rom, chosen);
    assert_eq!(zeddy_player::read_settings(&seat.store()).0.rom, chosen);
}

#[test]
#[ignore = "needs Sinclair's ROM in ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_is_offered_if_it_lies_beside_the_tape_needs_data() {
    let mut seat = Seat::at_cursor();
    let rom = std::fs::read(data::original_rom()).unwrap();
    seat.write("another.bin", [0; 8192]);
    seat.write("ZX81.ROM", rom);
    seat.write("game.bas", NEEDS_ROM);
    seat.open("game.bas");
    see_notice(&mut seat, "needs the original ROM");
    seat.press_button("Use ZX81.ROM");
    assert_eq!(
        seat.machine().firmware().kind(),
        zeddy_machine::FirmwareKind::Original
    );
}

#[test]
fn a_program_that_runs_out_of_memory_is_offered_more() {
    let mut seat = Seat::at_cursor();
    seat.write("big.bas", "10 DIM A(4000)\n20 PRINT \"ROOM\"");
    seat.open("big.bas");
    see_notice(&mut seat, "run out of memory");
    seat.press(Press {
        control: true,
        ..Press::of(Key::Char('y'))
    });
    seat.until(|seat| seat.row(0) == "ROOM");
    assert_eq!(seat.machine().ram(), Ram::K32);
}

#[test]
fn cont_is_offered_after_a_full_screen_stop_and_break_but_not_an_error() {
    let mut seat =
        Seat::running("10 FOR I=1 TO 23\n12 PRINT I\n14 NEXT I\n20 STOP\n30 INPUT A\n40 PRINT B");
    seat.settle();
    assert_eq!(seat.row(23), "5/12");
    seat.press_button("CONT");
    seat.until(|seat| seat.row(23) == "9/20");
    seat.settle();
    seat.press_button("CONT");
    seat.settle();
    seat.perform(Command::Break);
    seat.settle();
    assert_eq!(seat.row(23), "D/30");
    seat.press_button("CONT");
    seat.enter("1\n");
    assert_eq!(
        (seat.row(23), seat.status().buttons),
        ("2/40".into(), Vec::new())
    );
}

#[test]
fn a_pasted_listing_is_offered_run() {
    let mut seat = Seat::at_cursor();
    seat.paste("10 PRINT 1\n20 PRINT 2\n");
    see_notice(&mut seat, "type RUN");
    seat.settle();
    seat.press_button("RUN");
    seat.until(|seat| seat.row(1) == "2");
}

#[test]
fn a_host_with_no_menu_keeps_the_advice_about_flags() {
    let mut seat = Seat::running(NEEDS_ROM);
    seat.messages.has_no_menu = true;
    seat.messages.wording = Some(|_| Some("--rom FILE".into()));
    seat.until(|seat| seat.says("--rom FILE"));
    assert!(seat.status().buttons.iter().all(|it| !it.is_remedy));
}

#[test]
fn a_notice_does_not_hide_the_key_hints() {
    let mut seat = Seat::running("10 INPUT A");
    seat.settle();
    seat.perform(Command::NextSlot);
    assert!(seat.says("Slot 2") && seat.says("Type a reply"));
}

#[test]
fn each_add_on_has_a_line_that_says_what_it_is() {
    let mut seat = Seat::at_cursor();
    seat.perform(Command::Menu);
    seat.choose("Machine");
    seat.choose("Add-ons");
    assert!(
        seat.menu()
            .unwrap()
            .rows
            .iter()
            .all(|row| row.detail.len() > 20)
    );
}
