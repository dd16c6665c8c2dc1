//! A tap is held until the program has read it, and is seen once.

use zeddy_machine::Keys;
use zeddy_player::{Key, Press};

use super::Seat;

/// Adds to S whenever `test` is true, and takes a third of a second to come round.
fn counter(test: &str) -> String {
    format!("10 LET S=0\n20 PRINT AT 0,0;\"SCORE \";S\n30 IF {test} THEN LET S=S+1\n40 GOTO 20")
}

/// Taps ten times, each for `frames`, at gaps that fall all round the program's loop.
fn score(seat: &mut Seat, key: Key, frames: u32) -> f64 {
    seat.frames(150);
    for tap in 0..10 {
        seat.press(Press::of(key));
        seat.frames(frames);
        seat.release(key);
        seat.frames(23 + 3 * tap);
    }
    seat.frames(150);
    seat.emulator().number("S").unwrap()
}

#[test]
fn ten_taps_are_seen_ten_times_however_the_program_reads() {
    for test in ["INKEY$<>\"\"", "PEEK 16421<>255"] {
        for frames in [0, 2] {
            let mut seat = Seat::running(&counter(test));
            assert_eq!(score(&mut seat, Key::Char('a'), frames), 10.0, "{test}");
        }
    }
    // LD A,$FD; IN A,($FE); CPL; AND 1; LD C,A; LD B,0; RET
    let code = "1 REM \\3E\\FD\\DB\\FE\\2F\\E6\\01\\4F\\06\\00\\C9\n";
    let mut seat = Seat::running(&(code.to_owned() + &counter("USR 16514")));
    assert_eq!(score(&mut seat, Key::Char('a'), 0), 10.0);
}

#[test]
fn ten_taps_of_the_joystick_are_seen_ten_times() {
    // IN A,($1F); LD C,A; LD B,0; RET
    let code = "1 REM \\DB\\1F\\4F\\06\\00\\C9\n";
    let mut seat = Seat::running(&(code.to_owned() + &counter("USR 16514")));
    assert_eq!(score(&mut seat, Key::Left, 1), 10.0);
    assert!(seat.says("move the joystick"));

    // A program that knows nothing of the joystick gets the arrows' keys.
    let mut seat = Seat::running(&counter("INKEY$=\"5\""));
    seat.perform(zeddy_player::Command::Fit(zeddy_addons::Addon::Kempston));
    assert!(seat.machine().has_joystick());
    assert_eq!(score(&mut seat, Key::Left, 1), 10.0);
}

#[test]
fn a_tap_lasts_for_every_test_in_a_slow_loop() {
    let listing =
        counter("INKEY$=\"8\"").replace("20 PRINT", "15 IF INKEY$=\"5\" THEN STOP\n20 PRINT");
    let mut seat = Seat::running(&listing.replace("GOTO 20", "GOTO 15"));
    assert_eq!(score(&mut seat, Key::Right, 0), 10.0);
}

#[test]
fn taps_that_come_faster_than_the_loop_all_count() {
    let mut seat = Seat::running(&counter("INKEY$<>\"\""));
    seat.frames(100);
    seat.type_text("aaaaa");
    // Each of these goes down before the last has come up.
    seat.frames(200);
    seat.press(Press::of(Key::Char('q')));
    seat.press(Press::of(Key::Char('w')));
    seat.release(Key::Char('q'));
    seat.release(Key::Char('w'));
    seat.frames(150);
    assert_eq!(seat.emulator().number("S"), Some(7.0));
}

#[test]
fn a_key_typed_too_early_does_not_hold_up_a_program_that_peeks() {
    let mut seat = Seat::running(&counter("PEEK 16421<>255"));
    seat.tap(Key::Char('q'));
    assert_eq!(score(&mut seat, Key::Char('a'), 0), 10.0);
}

#[test]
fn a_reply_can_be_typed_ahead_once_the_program_has_left_its_loop() {
    let mut seat = Seat::running(
        "10 IF PEEK 16421=255 THEN GOTO 10\n20 INPUT A$\n30 LET X=SQR 2+SQR 3\n40 INPUT B$\n50 PRINT B$",
    );
    seat.frames(50);
    seat.tap(Key::Char('y'));
    seat.settle();
    seat.type_text("\n");
    seat.until(|seat| seat.emulator().current_line() == Some(30));
    seat.enter("ann\n");
    assert_eq!(seat.row(0), "ANN");
}

#[test]
fn a_tap_turns_one_page() {
    let mut seat = Seat::running(
        "10 IF INKEY$=\"\" THEN GOTO 10\n20 PRINT PI,PI\n30 IF INKEY$=\"\" THEN GOTO 30\n40 STOP",
    );
    seat.frames(50);
    seat.tap(Key::Char('a'));
    seat.frames(300);
    assert!(seat.row(0).starts_with("3.14") && seat.machine().report().is_none());
    seat.tap(Key::Char('a'));
    seat.until(|seat| seat.row(23) == "9/40");
}

#[test]
fn a_key_that_is_never_read_holds_up_no_other() {
    // LD A,$FD; IN A,($FE); JR back
    let mut seat = Seat::running("1 REM \\3E\\FD\\DB\\FE\\18\\FA\n2 RAND USR 16514");
    seat.frames(100);
    seat.tap(Key::Char('p'));
    seat.press(Press::of(Key::Char('a')));
    seat.frames(8);
    assert_eq!(Some(seat.machine().keys_down()), Keys::labelled('a'));
}

#[test]
fn a_tapped_shift_goes_with_the_next_key_at_inkey() {
    let mut seat = Seat::running(super::games::ECHO);
    seat.frames(50);
    for name in ["SHIFT", "P", "P", "SHIFT", "SHIFT", "K"] {
        seat.tap(Key::Zx81(Keys::named(name).unwrap()));
        seat.frames(20);
    }
    seat.frames(100);
    assert_eq!(seat.row(0), "\"PK");
}
