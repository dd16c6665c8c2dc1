//! Keys for a program that reads the keyboard itself.

use zeddy_machine::Keys;
use zeddy_player::{Key, Press};

use super::Seat;

pub(super) const ECHO: &str = "10 LET K$=INKEY$\n20 IF K$=\"\" THEN GOTO 10\n30 PRINT K$;\n40 IF INKEY$<>\"\" THEN GOTO 40\n50 GOTO 10";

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
            setup.saved.arrows = arrows.parse().unwrap()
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

#[test]
fn space_gets_past_a_basic_title_screen_even_if_it_is_typed_ahead() {
    for wait in ["IF INKEY$=\"\" THEN GOTO 30", "PAUSE 4E4"] {
        for is_early in [false, true] {
            let listing = format!("10 FOR I=1 TO 20\n20 NEXT I\n30 {wait}\n40 INPUT A");
            let mut seat = Seat::running(&listing);
            seat.frames(3);
            assert!(!seat.machine().polls_keyboard());
            if !is_early {
                polling(&mut seat);
                // PAUSE takes no key until the firmware has seen a few frames with none.
                seat.frames(20);
                assert!(seat.says("press 7 6 5 8 0."), "{:?}", seat.status());
            }
            seat.tap(Key::Char(' '));
            seat.settle();
            assert_eq!(seat.machine().report(), None, "{wait} {is_early}");
        }
    }
}

#[test]
fn the_drawn_space_key_is_still_break() {
    let mut seat = Seat::running(ECHO);
    polling(&mut seat);
    seat.tap(Key::Zx81(Keys::SPACE));
    seat.until(|seat| seat.row(23).starts_with("D/"));
}

#[test]
fn a_host_that_tells_only_symbols_can_play_on_russian_and_french_keyboards() {
    let mut seat = Seat::running(ECHO);
    polling(&mut seat);
    "йФзéè"
        .chars()
        .for_each(|symbol| _ = seat.press(Press::of_symbol(symbol)));
    seat.frames(150);
    assert_eq!(seat.row(0), "QAP27");
}
