//! Typing ahead, and keys for programs that poll.

use zeddy_machine::Input;
use zeddy_session::{Emulator, Options, Stop};

use crate::on_original_rom;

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
