//! The side panel's contents, the printer's paper, "Save program as", POKE, RAMTOP and volume.

use std::fs;

use zeddy_player::{Command, Inspection};

use super::Seat;

fn first_row(seat: &Seat) -> &str {
    &seat.menu().unwrap().rows[0].label
}

#[test]
fn the_listing_has_its_running_line_and_every_kind_of_variable_its_value() {
    let listing = "10 DIM A(3)\n20 LET A(2)=1.5\n30 LET N$=\"ANN\"\n40 FOR I=1 TO 9\n50 INPUT X";
    let mut seat = Seat::running(listing);
    seat.settle();
    let inspection = Inspection::of(&seat);
    let lines = inspection
        .listing
        .iter()
        .map(|(number, text)| format!("{number} {text}"));
    assert_eq!(Vec::from_iter(lines).join("\n"), listing);
    assert_eq!(inspection.line, Some(50));
    let variables = inspection
        .variables
        .iter()
        .map(|(name, value)| format!("{name}={value}"));
    assert_eq!(
        Vec::from_iter(variables),
        ["A(3)=0 1.5 0", "N$=\"ANN\"", "I=1 (TO 9 STEP 1)"]
    );
}

#[test]
fn the_paper_outlasts_a_restart_and_is_saved_by_a_button_or_at_the_end() {
    let mut seat = Seat::running("10 LPRINT \"HELLO\"");
    seat.until(|seat| seat.says("no printer"));
    seat.press_button("Plug in the printer");
    seat.settle();
    seat.perform(Command::Restart);
    seat.settle();
    assert_eq!(Inspection::of(&seat).paper.len(), 16);
    seat.perform(Command::SavePaper);
    let height = |bytes: Vec<u8>| bytes[23];
    assert_eq!(height(fs::read(seat.path("test-1.png")).unwrap()), 16);

    seat.enter("run\n");
    let seat = seat.next_launch();
    assert_eq!(height(fs::read(seat.path("paper/test-1.png")).unwrap()), 24);
}

#[test]
fn a_program_is_saved_as_a_tape_or_a_listing_and_replaces_a_file_only_when_told() {
    let mut seat = Seat::at_cursor();
    seat.perform(Command::ChooseSaveName);
    assert_eq!(first_row(&seat), "There is no program to save");
    seat.type_text("\n");
    seat.use_menu(zeddy_player::MenuInput::Close);
    seat.enter("10 print 6*7\n");
    seat.write("v1.2.p", "precious");
    for name in ["v1.2", "v1.2.BAS"] {
        seat.perform(Command::ChooseSaveName);
        seat.type_text(&format!("{name}\n"));
    }
    assert_eq!(fs::read(seat.path("v1.2.p")).unwrap(), b"precious");
    seat.perform(Command::ChooseSaveName);
    seat.type_text("v1.2");
    seat.choose("Replace v1.2.p");

    let mut seat = seat.next_launch();
    assert!(!seat.says("was not saved"));
    for name in ["v1.2-1.p", "v1.2.bas", "v1.2.p"] {
        seat.open(name);
        seat.settle();
        assert_eq!([seat.row(0), seat.status().program], ["42", name]);
    }
}

#[test]
fn a_poke_is_checked_as_it_is_typed_and_reaches_the_running_program() {
    let mut seat =
        Seat::running("10 REM AB\n20 PRINT AT 0,0;PEEK 16514;\" \";PEEK 16515\n30 GOTO 20");
    for (typed, shown) in [
        ("16514", "16514 holds 38"),
        ("16514,256", "256 is not from 0 to 255"),
        ("70000,1", "70000 is not from 0 to 65535"),
        ("100,1", "100 is in the ROM"),
        ("65535,1,2", "That runs past 65535"),
        ("poke $4082, 50,51", "POKE 16514,50,51"),
    ] {
        seat.perform(Command::Menu);
        seat.choose("BASIC and tools");
        seat.choose("POKE");
        seat.type_text(typed);
        assert_eq!(first_row(&seat), shown);
    }
    seat.type_text("\n");
    seat.until(|seat| seat.row(0) == "50 51");
}

#[test]
fn ramtop_is_typed_in_the_menu() {
    let mut seat = Seat::running("10 PRINT PEEK 16388+256*PEEK 16389");
    seat.perform(Command::Menu);
    seat.choose("Machine");
    seat.choose("RAM");
    seat.choose("RAMTOP");
    seat.type_text("28000\n");
    seat.until(|seat| seat.row(0) == "28000");
}

#[test]
fn the_volume_scales_the_sound() {
    let tone = include_str!("../../../../tests/addons/programs/qs-sound.bas");
    let loudest = |choice: &str| {
        let mut seat = Seat::running(tone);
        seat.perform(Command::Menu);
        seat.choose("Picture and sound");
        seat.choose("Volume");
        seat.choose(choice);
        seat.use_menu(zeddy_player::MenuInput::Close);
        let frames = (0..100).flat_map(|_| {
            seat.frames(1);
            seat.take_sound()
        });
        frames.fold(0.0, f32::max)
    };
    let [full, half, off] = ["100%", "50%", "Off"].map(loudest);
    assert!(
        full > 0.01 && half == full / 2.0 && off == 0.0,
        "{full} {half} {off}"
    );
}

#[test]
fn paper_is_kept_once_however_its_machine_comes_back() {
    let mut seat = Seat::at_cursor();
    seat.write("a.bas", "10 INPUT A\n20 LPRINT A");
    seat.open("a.bas");
    seat.perform(Command::Fit(zeddy_addons::Addon::Printer));
    seat.settle();
    seat.enter("1\n");
    seat.perform(Command::Restart);
    seat.settle();
    seat.enter("2\n");
    for command in [Command::Undo, Command::Reset, Command::Undo] {
        seat.perform(command);
        assert_eq!(Inspection::of(&seat).paper.len(), 16);
    }

    let mut seat = Seat::at_cursor();
    seat.write("a.bas", "10 INPUT A\n20 LPRINT A");
    seat.open("a.bas");
    seat.perform(Command::Fit(zeddy_addons::Addon::Printer));
    seat.settle();
    seat.enter("1\n");
    let mut seat = seat.next_launch();
    seat.perform(Command::Continue);
    assert_eq!(Inspection::of(&seat).paper.len(), 8);
    let seat = seat.next_launch();
    assert_eq!(fs::read_dir(seat.path("paper")).unwrap().count(), 1);
}

#[test]
fn a_changed_program_keeps_its_name_when_it_is_restarted_or_restored() {
    for (file, title) in [("game.bas", "game.bas"), ("codebreaker", "Codebreaker")] {
        let mut seat = Seat::at_cursor();
        seat.write("game.bas", "10 INPUT A");
        let path = Some(seat.path(file)).filter(|it| it.exists());
        seat.perform(Command::Open(path.unwrap_or(file.into())));
        seat.settle();
        seat.perform(Command::Break);
        seat.frames(100);
        seat.enter("1 rem mine\n");
        for command in [Command::Restart, Command::SaveState, Command::LoadState] {
            seat.perform(command);
            seat.settle();
            assert_eq!(seat.status().program, title);
        }
        let mut seat = seat.next_launch();
        seat.perform(Command::RestoreUnsaved);
        seat.settle();
        assert_eq!(seat.status().program, title);
        assert!(seat.listing_text().unwrap().contains("REM MINE"));
    }
}

#[test]
fn the_first_page_is_short_and_in_groups() {
    let mut seat = Seat::at_cursor();
    seat.perform(Command::Menu);
    let rows = &seat.menu().unwrap().rows;
    let headings = Vec::from_iter(rows.iter().filter_map(|row| row.heading));
    assert_eq!(headings, ["Programs", "Play", "zeddy"]);
    assert!(rows.len() <= 16 && rows[0].heading.is_some());
}
