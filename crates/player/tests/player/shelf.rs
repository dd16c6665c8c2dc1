//! Each ROM is supplied once, and then used by whatever needs it.

use std::fs;
use std::path::Path;

use zeddy_machine::{Firmware, FirmwareKind};
use zeddy_player::{Command, Mark, MenuInput};
use zeddy_session::{Emulator, Model, Options};
use zeddy_test_support::data;

use super::Seat;

const ZX80_TAPE: &str = "ZX80-4K/simple.o";

/// A firmware that works, and that zeddy does not know.
pub(super) fn own_rom(change: u8) -> Vec<u8> {
    let mut rom = Firmware::default().image().to_vec();
    rom[0x1DFF] ^= change;
    rom
}

fn state_on(options: Options) -> Vec<u8> {
    let mut emulator = Emulator::from_listing("10 PRINT \"SAVED\"\n20 INPUT A", &options).unwrap();
    emulator.run_frames(100).unwrap();
    emulator.save_state()
}

fn asks_for_rom(seat: &Seat) -> bool {
    let buttons = seat.status().buttons;
    buttons.iter().any(|it| it.command == Command::ChooseRom)
}

#[track_caller]
fn choose_rom(seat: &mut Seat, path: &Path) {
    seat.press_button("Choose the ROM");
    seat.paste(&path.display().to_string());
    seat.type_text("\n");
}

#[test]
fn a_state_opens_once_its_rom_is_chosen_and_again_next_day() {
    let mut seat = Seat::fresh();
    seat.write(
        "a.state",
        state_on(Options::default().rom_bytes(&own_rom(1))),
    );
    seat.write("mine/right.rom", own_rom(1));
    seat.write("mine/wrong.rom", own_rom(2));
    seat.write("mine/short.rom", "ROM");
    seat.open("a.state");
    for (name, answer) in [("wrong", "is not the one"), ("short", "short.rom: ")] {
        let path = seat.path(&format!("mine/{name}.rom"));
        choose_rom(&mut seat, &path);
        assert!(
            seat.says(answer) && !seat.says("CRC"),
            "{:?}",
            seat.status()
        );
        assert_eq!(seat.status().program, "Fifteen Puzzle");
        assert_eq!(seat.emulator().options().rom, None);
    }
    let path = seat.path("mine/right.rom");
    choose_rom(&mut seat, &path);
    assert_eq!(seat.row(0), "SAVED");

    fs::remove_dir_all(seat.path("mine")).unwrap();
    let path = seat.path("a.state");
    let mut seat = seat.next_day(&path);
    assert!(seat.row(0) == "SAVED" && !asks_for_rom(&seat));
    seat.perform(Command::OpenBuiltIn("fifteen"));
    assert_eq!(seat.emulator().options().rom, None);
    seat.perform(Command::Undo);
    assert_eq!(seat.row(0), "SAVED");
    assert!(!seat.path("settings.toml").exists());
}

#[test]
fn the_rom_page_lists_the_shelf_and_a_choice_can_be_made_the_default() {
    let mut seat = Seat::fresh();
    seat.write("mine.rom", own_rom(1));
    let path = seat.path("mine.rom");
    seat.perform(Command::UseRom(path.clone()));
    seat.perform(Command::UseRom(path));
    let chosen = |seat: &mut Seat| {
        seat.perform(Command::Menu);
        seat.choose("Machine");
        seat.choose("ROM");
        assert_eq!(
            seat.labels()[..3],
            ["zeddy's own firmware", "mine.rom", "A ROM file"]
        );
        let rows = &seat.menu().unwrap().rows;
        rows.iter().position(|it| it.mark == Mark::Chosen(true))
    };
    assert_eq!(chosen(&mut seat), Some(1));
    seat.choose("everywhere");
    let mut seat = seat.next_day("snake".as_ref());
    assert_eq!(chosen(&mut seat), Some(1));
    seat.choose("zeddy's own");
    let mut seat = seat.next_day("snake".as_ref());
    assert_eq!(chosen(&mut seat), Some(0));
}

#[test]
fn the_card_s_folder_is_chosen_in_the_menu_and_belongs_to_its_program() {
    let mut seat = Seat::fresh();
    seat.write("card/a.txt", "");
    let folder = seat.path("card").canonicalize().unwrap();
    seat.perform(Command::Menu);
    ["Machine", "ROM", "card"]
        .iter()
        .for_each(|row| seat.choose(row));
    seat.paste(&format!("{}/", folder.display()));
    seat.choose("Use this folder");
    let card = |seat: &Seat| seat.emulator().options().card.clone();
    assert!(seat.machine().fitted().has(zeddy_addons::Addon::Zxpand));
    seat.perform(Command::OpenBuiltIn("snake"));
    assert_eq!(card(&seat), None);
    let mut seat = seat.next_day("fifteen".as_ref());
    assert_eq!(card(&seat), Some(folder.clone()));

    // A folder that has gone does not keep the program from opening.
    fs::remove_dir_all(folder).unwrap();
    seat.perform(Command::OpenBuiltIn("snake"));
    seat.perform(Command::OpenBuiltIn("fifteen"));
    assert!(card(&seat).is_none() && seat.status().program == "Fifteen Puzzle");
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS and ZEDDY_REAL_PROGRAMS"]
fn a_zx80_tape_pseudo_hi_res_and_a_state_open_in_any_order_and_again_next_day_needs_data() {
    let [zx80, zx81, first] = ["zx80.rom", "zx81.edition3.rom", "zx81.edition1.rom"]
        .map(|it| data::family_roms().join(it));
    let files = data::files_under(&data::real_programs());
    let is_game = |path: &&std::path::PathBuf| {
        path.file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case("ROCKET.P"))
    };
    let game = files.iter().find(is_game).unwrap();
    let state = state_on(Options::default().rom(&first));
    for order in [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ] {
        let mut seat = Seat::fresh();
        seat.write("a.state", &state);
        let cases = [
            (data::real_program(ZX80_TAPE), &zx80),
            (game.clone(), &zx81),
            (seat.path("a.state"), &first),
        ];
        let check = |seat: &mut Seat, case: usize| {
            seat.frames(600);
            assert!(!asks_for_rom(seat), "{order:?} {case}: {:?}", seat.status());
            let firmware = seat.machine().firmware();
            match case {
                // Any edition will do, so it takes the state's if that came first.
                1 => assert_eq!(firmware.kind(), FirmwareKind::Original),
                _ => assert!(firmware.image() == fs::read(cases[case].1).unwrap()),
            }
            assert_eq!(seat.machine().model() == Model::Zx80, case == 0);
        };
        for case in order {
            seat.perform(Command::Open(cases[case].0.clone()));
            seat.frames(600);
            if asks_for_rom(&seat) {
                choose_rom(&mut seat, cases[case].1);
            }
            check(&mut seat, case);
        }
        let mut seat = seat.next_day("fifteen".as_ref());
        assert_eq!(seat.emulator().options().rom, None);
        for case in order.into_iter().rev() {
            seat.perform(Command::Open(cases[case].0.clone()));
            check(&mut seat, case);
        }
        for case in order {
            seat = seat.next_day(&cases[case].0);
            check(&mut seat, case);
        }
    }
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS and ZEDDY_REAL_PROGRAMS"]
fn a_zx80_rom_in_old_settings_serves_zx80_tapes_and_refuses_no_other_needs_data() {
    let seat = Seat::fresh();
    seat.write(
        "old/zx80.rom",
        fs::read(data::family_roms().join("zx80.rom")).unwrap(),
    );
    seat.write("settings.toml", "rom = 'old/zx80.rom'");
    let mut seat = seat.next_day("fifteen".as_ref());
    assert!(!asks_for_rom(&seat) && seat.emulator().options().rom.is_none());
    seat.perform(Command::Open(data::real_program(ZX80_TAPE)));
    assert_eq!(seat.machine().model(), Model::Zx80);
    seat.perform(Command::OpenBuiltIn("snake"));
    assert_eq!(seat.status().program, "Snake");
    let rom = seat.path("old/zx80.rom");
    seat.perform(Command::UseRom(rom));
    assert!(seat.says("can't use it") && seat.machine().model() != Model::Zx80);
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn the_chooser_marks_known_roms_and_a_board_brings_the_firmware_it_needs_needs_data() {
    let mut seat = Seat::fresh();
    let roms = data::family_roms();
    seat.write("hires.bas", "10 RAND USR 8192\n20 PRINT \"BACK\"");
    seat.open("hires.bas");
    seat.until(asks_for_rom);
    seat.press_button("Choose the ROM");
    seat.paste(&format!("{}/", roms.display()));
    let rows = seat.menu().unwrap().rows.clone();
    let detail = |name| &rows.iter().find(|it| it.label == name).unwrap().detail;
    assert_eq!([detail("zx80.rom"), detail("zx97.rom")], ["ZX80's ROM", ""]);
    seat.use_menu(MenuInput::Close);

    let board = data::files_under(&roms)
        .into_iter()
        .find(|it| it.ends_with("memotechhrg.rom"));
    let board = board.unwrap();
    choose_rom(&mut seat, &board);
    choose_rom(&mut seat, &roms.join("zx81.edition3.rom"));
    let has_board =
        |seat: &Seat| seat.machine().memory()[0x2000..].starts_with(&fs::read(&board).unwrap());
    assert!(has_board(&seat));
    seat.write("a.state", seat.emulator().save_state());

    let mut seat = seat.next_day("fifteen".as_ref());
    for name in ["a.state", "hires.bas"] {
        assert!(!has_board(&seat));
        seat.open(name);
        assert!(has_board(&seat) && !asks_for_rom(&seat));
        seat.perform(Command::OpenBuiltIn("snake"));
    }
}
