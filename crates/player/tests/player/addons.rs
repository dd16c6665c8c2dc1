//! The menu's switches for add-ons, and the joystick.

use zeddy_player::{Command, Key, MenuInput, Press};

use super::Seat;

/// Machine code that reads a Kempston joystick for ever: IN A,($1F); JR back.
const GAME: &str = "1 REM \\DB\\1F\\18\\FC\n2 RAND USR 16514";

fn click(seat: &mut Seat, switch: &str) {
    seat.perform(Command::Menu);
    seat.choose("Machine");
    seat.choose("Add-ons");
    seat.choose(switch);
    seat.use_menu(MenuInput::Close);
    seat.frames(100);
}

#[test]
fn each_switch_of_the_menu_fits_or_removes_its_add_on() {
    let mut seat = Seat::running(GAME);
    for (label, fitted) in [
        ("Chroma", "chroma,kempston"),
        ("Kempston", "chroma"),
        ("Chroma", "none"),
        ("program needs", "kempston"),
    ] {
        click(&mut seat, label);
        assert_eq!(seat.machine().fitted().to_string(), fitted, "{label}");
    }
}

#[test]
fn the_arrows_are_taken_only_while_a_joystick_is_fitted() {
    let mut seat = Seat::running(GAME);
    seat.frames(100);
    let hold = |seat: &mut Seat| {
        seat.press(Press::of(Key::Left));
        seat.press(Press::of(Key::Char(' ')));
        seat.frames(2);
        let machine = seat.machine();
        let keys = Vec::from_iter(machine.keys_down().names());
        [machine.addons().joystick().to_string(), keys.join("+")]
    };
    assert_eq!(hold(&mut seat), ["left+fire", ""]);
    assert!(seat.says("arrows move the joystick"), "{:?}", seat.status());
    seat.release(Key::Left);
    assert_eq!(seat.machine().addons().joystick().to_string(), "fire");
    click(&mut seat, "Kempston");
    assert_eq!(hold(&mut seat), ["none", "5+SPACE"]);
    assert!(seat.says("press 7 6 5 8 SPACE"), "{:?}", seat.status());
}

#[test]
#[ignore = "needs ZEDDY_FAMILY_ROMS"]
fn choosing_a_boards_rom_fits_the_board_needs_data() {
    let rom = zeddy_test_support::data::family_roms().join("kaydegraphics.rom");
    let mut seat = Seat::running("10 STOP");
    seat.perform(Command::UseRom(rom.clone()));
    assert!(seat.machine().memory()[0x2000..].starts_with(&std::fs::read(rom).unwrap()));
    assert_eq!(seat.settings().rom, None);
}
