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
fn the_rom_is_chosen_once_and_remembered_for_its_program() {
    let mut seat = Seat::at_cursor();
    let mut rom = zeddy_machine::Firmware::default().image().to_vec();
    rom[0x1DFF] ^= 1;
    seat.write("mine/mine.rom", &rom);
    seat.write("game.bas", NEEDS_ROM);
    seat.open("game.bas");
    see_notice(&mut seat, "needs the original ROM");
    seat.press_button("Choose the ROM");
    seat.type_text("mine/mi\n");
    assert!(seat.machine().firmware().image() == rom);

    std::fs::remove_file(seat.path("mine/mine.rom")).unwrap();
    let mut seat = seat.next_launch();
    seat.open("game.bas");
    assert!(seat.machine().firmware().image() == rom);
    seat.perform(Command::OpenBuiltIn("snake"));
    assert_eq!(seat.emulator().options().rom, None);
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

#[test]
fn a_restored_state_is_not_offered_run() {
    let mut seat = Seat::at_cursor();
    seat.paste("10 PRINT 1\n20 PRINT 2\n");
    seat.settle();
    let offers_run = |seat: &Seat| seat.status().buttons.iter().any(|it| it.label == "RUN");
    assert!(offers_run(&seat));
    seat.enter("print 5\n");
    seat.session.emulator.note_change();
    seat.perform(Command::SaveState);
    seat.perform(Command::LoadState);
    seat.frames(5);
    assert!(seat.row(0) == "5" && !offers_run(&seat));
}

#[test]
fn a_notice_gives_a_file_s_name_and_no_path_checksum_or_flag() {
    let mut seat = Seat::at_cursor();
    seat.messages.wording = Some(|_| Some("--flag".into()));
    seat.write("deep/empty.p", "");
    seat.write("deep/bad.bas", "10 PRINT 1+\n20 STOP");
    seat.write("deep/short.rom", [1; 100]);
    seat.write("deep/next.bas", "10 STOP");
    seat.write("deep/odd.rom", super::shelf::own_rom(1));
    seat.write("deep/a.bas", "10 SAVE \"KEPT\"\n20 LOAD \"GONE\"");
    seat.write("deep/b.bas", "10 LOAD \"NEXT\"");
    seat.write("deep/board.bas", "10 RAND USR 8192");
    let open = |name: &str| Command::Open(seat.path(name));
    let steps = [
        (open("deep/empty.p"), "empty.p: "),
        (open("deep/bad.bas"), "bad.bas:1:"),
        (Command::UseRom(seat.path("deep/short.rom")), "short.rom: "),
        (open("deep/a.bas"), "deep/GONE.p"),
        (Command::Screenshot, "Saved a-1.png"),
        (Command::SaveState, "Saved slot 1"),
        (Command::RecordGif, "Recording a-1.gif"),
        (Command::RecordGif, "Saved a-1.gif"),
        (open("deep/b.bas"), "reads next.bas"),
        (open("deep/board.bas"), "Memotech"),
        (Command::Reset, "Type BASIC"),
        (Command::UseRom(seat.path("deep/odd.rom")), "odd.rom: "),
    ];
    let home = seat.folder.path().display().to_string();
    for (command, expected) in steps {
        seat.perform(command);
        seat.until(|seat| seat.says(expected));
        for unwanted in [&home, "CRC", "--flag"] {
            assert!(!seat.says(unwanted), "{:?}", seat.status().lines);
        }
    }
    // What is printed for a script or a report of a fault still says where.
    let log = seat.messages.take_log();
    assert!(log[0].to_string().starts_with(&home), "{log:?}");
}
