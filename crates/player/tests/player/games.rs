//! Keys for a program that reads the keyboard itself.

use zeddy_machine::Keys;
use zeddy_player::{Key, Press};

use super::Seat;

const ECHO: &str = "10 LET K$=INKEY$\n20 IF K$=\"\" THEN GOTO 10\n30 PRINT K$;\n40 IF INKEY$<>\"\" THEN GOTO 40\n50 GOTO 10";

fn down(seat: &Seat) -> Vec<String> {
    seat.emulator().machine().keys_down().names().collect()
}

fn polling(seat: &mut Seat) {
    seat.until(|seat| seat.emulator().machine().polls_keyboard());
}

#[test]
fn several_keys_are_held_at_once_from_the_next_frame() {
    let mut seat = Seat::running("10 IF INKEY$=\"?\" THEN STOP\n20 GOTO 10");
    polling(&mut seat);
    for key in [Key::Char('q'), Key::Char('p'), Key::Shift] {
        seat.press(Press::of(key));
    }
    seat.frames(1);
    assert_eq!(down(&seat), ["SHIFT", "Q", "P"]);
    seat.frames(100);
    seat.release(Key::Char('q'));
    seat.frames(1);
    assert_eq!(down(&seat), ["SHIFT", "P"]);
}

#[test]
fn presses_too_short_for_a_program_to_see_are_drawn_out() {
    let mut seat = Seat::running(ECHO);
    polling(&mut seat);
    seat.type_text("aab\"b");
    seat.frames(150);
    assert_eq!(
        (seat.row(0).as_str(), seat.emulator().machine().keys_down()),
        ("AAB\"B", Keys::NONE)
    );
}

#[test]
fn the_arrows_and_space_press_the_keys_that_were_chosen() {
    for (arrows, expected) in [("7,6,5,8,0", "76580"), ("q a o p m", "QAOPM")] {
        let mut seat = Seat::new(Some(ECHO), |setup, _| {
            setup.settings.arrows = arrows.parse().unwrap()
        });
        polling(&mut seat);
        for key in [Key::Up, Key::Down, Key::Left, Key::Right, Key::Char(' ')] {
            seat.tap(key);
        }
        seat.frames(150);
        assert_eq!(seat.row(0), expected);
    }
}

#[test]
fn a_key_still_held_when_a_game_ends_is_not_typed() {
    let mut seat = Seat::running("10 IF INKEY$<>\"5\" THEN GOTO 10\n20 INPUT A$");
    polling(&mut seat);
    seat.press(Press::of(Key::Char('5')));
    seat.settle();
    seat.press(Press {
        repeat: true,
        ..Press::of(Key::Char('5'))
    });
    seat.frames(30);
    assert_eq!(seat.row(23), "\"l\"");
}

#[test]
fn keys_that_a_game_never_saw_go_to_the_input_that_follows() {
    let mut seat = Seat::running("10 IF INKEY$<>\"Y\" THEN GOTO 10\n20 INPUT A$\n30 PRINT A$");
    polling(&mut seat);
    seat.type_text("yann\n");
    seat.until(|seat| seat.row(23) == "0/30");
    assert_eq!(seat.row(0), "ANN");
}

#[test]
fn a_terminals_repeats_keep_a_key_down_and_leave_no_backlog() {
    let mut seat = Seat::running(ECHO);
    polling(&mut seat);
    for _ in 0..30 {
        seat.press(Press::of_symbol('z'));
        seat.frames(2);
        assert_eq!(down(&seat), ["Z"]);
    }
    seat.frames(10);
    assert_eq!((seat.row(0), down(&seat).len()), ("Z".into(), 0));
}
