//! Typing ahead, and keys for programs that poll.

use zeddy_machine::Input;
use zeddy_session::{Emulator, Options, Stop};

use crate::{on_original_rom, run_for};

fn after_keys(options: &Options, listing: Option<&str>, keys: &str) -> Emulator {
    let mut zx81 = listing
        .map_or_else(
            || Emulator::power_on(options),
            |it| Emulator::from_listing(it, options),
        )
        .unwrap();
    zx81.type_text(keys).unwrap();
    zx81.run().unwrap();
    zx81
}

fn check_typing(options: &Options) {
    let first_row = |listing, keys| after_keys(options, listing, keys).screen().remove(0);
    assert_eq!(first_row(None, "10P\"\";\"AA\";1100\nR\n"), "AA1100");
    assert_eq!(
        first_row(None, "FAST\n10 print \"%A▞%\"B£\";INT PI\nRUN\n"),
        "a▞[\"]B£3"
    );
    assert_eq!(
        first_row(None, "P\"A\\F5B\"\n"),
        "A PRINT B",
        "a keyword at the L cursor"
    );
    assert_eq!(first_row(None, "P12\\72\\773\n"), "32", "left, and rubout");

    let slow_start = "10 FOR I=1 TO 100\n20 NEXT I\n30 INPUT A$\n40 PRINT A$";
    assert_eq!(first_row(Some(slow_start), "RUN 1111\n"), "RUN 1111");
    let polling = "10 IF INKEY$<>\"\" THEN GOTO 10\n20 IF INKEY$=\"\" THEN GOTO 20\n\
                   30 PRINT INKEY$;\n40 IF INKEY$<>\"Q\" THEN GOTO 10";
    assert_eq!(first_row(Some(polling), "AAB+Q"), "AAB+Q");
    assert_eq!(first_row(Some("10 PAUSE 40000\n20 PRINT INKEY$"), "X"), "X");
}

fn check_break(options: &Options) {
    for listing in ["10 GOTO 10", "10 INPUT A", "10 INPUT A$"] {
        let mut zx81 = Emulator::from_listing(listing, options).unwrap();
        zx81.type_text("123").unwrap();
        zx81.run_frames(200).unwrap();
        zx81.apply(Input::Break);
        assert!(
            matches!(zx81.run(), Ok(Stop::Report(report)) if report.to_string() == "D/10"),
            "{listing}"
        );
    }
}

/// The frames take in the line before INPUT, its way to the cursor, each key and the reply's end.
fn check_break_in_every_frame(options: &Options) {
    for (listing, keys) in [
        ("10 CLS\n20 INPUT A\n30 GOTO 10", "1\n2"),
        ("10 CLS\n20 INPUT A$\n30 GOTO 10", "A\nB"),
        ("10 FAST\n20 INPUT A\n30 GOTO 10", "1\n2"),
        ("10 INPUT A", "+\n"),
    ] {
        let mut missed = Vec::new();
        for frames in 0..80 {
            let mut zx81 = Emulator::from_listing(listing, options).unwrap();
            zx81.finish_launch().unwrap();
            zx81.type_text(keys).unwrap();
            let frame = zx81.machine().model().frame_t_states();
            run_for(&mut zx81, frames * frame);
            zx81.apply(Input::Break);
            run_for(&mut zx81, 100 * frame);
            if !zx81.screen()[23].starts_with("D/") {
                missed.push((frames, zx81.screen().remove(23)));
            }
        }
        assert_eq!(missed, [], "{listing}");
    }
}

#[test]
fn break_stops_a_program_in_whichever_frame_it_comes() {
    check_break_in_every_frame(&Options::default());
}

#[test]
fn break_outlasts_a_slow_line() {
    let listing = format!("10 LET A=0{}\n20 GOTO 10", "+2**.5".repeat(30));
    let mut zx81 = Emulator::from_listing(&listing, &Options::default()).unwrap();
    zx81.finish_launch().unwrap();
    zx81.run_frames(20).unwrap();
    zx81.apply(Input::Break);
    zx81.run_frames(300).unwrap();
    assert_eq!(zx81.machine().report(), None, "the line is not slow enough");
    assert!(matches!(zx81.run(), Ok(Stop::Report(report)) if report.to_string().starts_with("D/")));
}

#[test]
fn no_typed_key_is_lost_or_doubled() {
    check_typing(&Options::default());
}

#[test]
fn break_skips_the_queue_and_stops_an_input_too() {
    check_break(&Options::default());
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn typing_and_break_work_on_the_original_rom_needs_data() {
    check_typing(&on_original_rom());
    check_break(&on_original_rom());
    check_break_in_every_frame(&on_original_rom());
}

#[test]
fn held_keys_stay_down_until_let_go() {
    let mut zx81 =
        Emulator::from_listing("10 LET K=CODE INKEY$\n20 GOTO 10", &Options::default()).unwrap();
    for (keys, code) in [(&["shift", "P"][..], 11.0), (&["A"], 38.0), (&[], 0.0)] {
        zx81.hold_keys(keys).unwrap();
        zx81.run_frames(100).unwrap();
        assert_eq!(zx81.number("K"), Some(code));
    }
}
