//! The firmware's editor, used from the keyboard as an owner uses it.

#[path = "firmware/support.rs"]
mod support;

use support::key::{DOWN, EDIT, FUNCTION, GRAPHICS, LEFT, RIGHT, RUBOUT, UP};
use support::{Desk, on_both_firmwares};
use zeddy_basic::{charset, listing, program, sysvars};
use zeddy_machine::{Input, Keys, Stroke};
use zeddy_session::Ram;

/// A program of REM lines numbered from 1, typed in FAST to save time.
fn type_remarks(desk: &mut Desk, count: u16) {
    desk.keys("FAST\n");
    for line in 1..=count {
        desk.keys(&format!("{line} REM\n"));
    }
}

on_both_firmwares! {
    fn the_cursor_shows_what_the_next_key_will_give(options) {
        let mut desk = Desk::new(&options);
        assert_eq!(desk.rows(), ["23:k"]);
        for (keys, shown) in [
            ("1", "1k"),
            ("U", "1 IF l"),
            ("U", "1 IF Ul"),
            (r"\DE", "1 IF U THEN k"),
            ("P", "1 IF U THEN PRINT l"),
            (FUNCTION, "1 IF U THEN PRINT f"),
            (r"\C7", "1 IF U THEN PRINT SIN l"),
            (GRAPHICS, "1 IF U THEN PRINT SIN g"),
            ("A", "1 IF U THEN PRINT SIN ag"),
            (GRAPHICS, "1 IF U THEN PRINT SIN al"),
        ] {
            assert_eq!(desk.keys(keys).bottom_row(), shown);
        }
    }

    fn the_cursor_moves_and_rubs_out_only_within_the_line(options) {
        let mut desk = Desk::new(&options);
        assert_eq!(desk.keys(LEFT).keys(RUBOUT).keys(RIGHT).bottom_row(), "k");
        assert_eq!(desk.keys("P12").keys(LEFT).keys(RUBOUT).bottom_row(), "PRINT l2");
        assert_eq!(desk.keys(LEFT).keys(LEFT).bottom_row(), "kPRINT 2");
        assert_eq!(desk.keys(&RIGHT.repeat(3)).bottom_row(), "PRINT 2l");
    }

    fn a_held_key_is_typed_once_and_two_keys_not_at_all(options) {
        let mut desk = Desk::new(&options);
        desk.hold(&[], 10).hold(&["1"], 100).hold(&[], 10).hold(&["2", "A"], 10);
        assert_eq!(desk.settle().bottom_row(), "1k");
    }

    fn the_syntax_marker_stands_at_the_fault(options) {
        let fresh = Desk::new(&options);
        for (line, shown) in [
            ("PRINT +5", "PRINT s+5l"),
            ("PRINT 1+\"A\"+3", "PRINT 1+\"A\"s+3l"),
            ("PRINT \"A\"*2", "PRINT \"A\"s*2l"),
            ("PRINT (1", "PRINT (1ls"),
            ("PRINT \"A", "PRINT \"Als"),
            ("PRINT 1E99+1", "PRINT 1E99s+1l"),
            ("PRINT A(1 TO 2)", "PRINT A(1s TO 2)l"),
            ("PRINT \"AB\"(1,2)", "PRINT \"AB\"(1s,2)l"),
            ("PRINT AB(1)", "PRINT AB(1s)l"),
            ("PRINT A(1)(3+2)", "PRINT A(1)(3s+2)l"),
            ("PRINT PI(3)", "PRINT PIs(3)l"),
            ("PRINT 2*RND(3+4)", "PRINT 2*RND(3+4s)l"),
            ("SAVE 1", "SAVE 1ls"),
            ("LET A$=1+2", "LET A$=1+2ls"),
            ("FOR AB=1 TO 2", "FOR ABs=1 TO 2l"),
            ("DIM A", "DIM Als"),
            ("STOP 1", "STOP s1l"),
            ("10000 REM", "10000s REM l"),
        ] {
            assert_eq!(fresh.clone().keys(&format!("{line}\n")).bottom_row(), shown);
        }
    }

    fn a_space_after_a_bracket_ends_the_expression(options) {
        let fresh = Desk::new(&options);
        let after = |line: &str| fresh.clone().keys(&format!("{line}\n")).rows();
        assert_eq!(after("PRINT (1)\\00+2"), ["23:PRINT (1) s+2l"]);
        assert_eq!(after("PRINT (\"AB\")\\00(1)"), ["23:PRINT (\"AB\") s(1)l"]);
        assert_eq!(after("PRINT VAL \"(1)\\00+2\""), ["23:C/0"]);
        assert_eq!(after("PRINT ((1)\\00)+2"), ["0:3", "23:0/0"]);
    }

    fn what_follows_the_name_of_a_tape_is_ignored(options) {
        let mut desk = Desk::new(&options);
        desk.keys("1 SAVE \"A\"X\n").keys("2 LOAD \"\"1\n");
        assert_eq!(desk.rows(), ["0:   1 SAVE \"A\"X", "1:   2[>]LOAD \"\"1", "23:k"]);
    }

    fn a_refused_line_can_be_mended(options) {
        let mut desk = Desk::new(&options);
        desk.keys("PRINT .5+(2\n");
        assert_eq!(desk.keys(")").bottom_row(), "PRINT .5+(2)l");
        assert_eq!(desk.keys("\n").rows(), ["0:2.5", "23:0/0"]);
    }

    fn lines_are_sorted_replaced_and_deleted(options) {
        let mut desk = Desk::new(&options);
        desk.keys("30 STOP\n10 CLS\n20 REM\n10 PRINT 1\n");
        assert_eq!(desk.rows(), ["0:  10[>]PRINT 1", "1:  20 REM", "2:  30 STOP", "23:k"]);
        assert_eq!(desk.keys("20\n").rows(), ["0:  10 PRINT 1", "1:  30 STOP", "23:k"]);
    }

    fn edit_brings_down_the_line_with_the_program_cursor(options) {
        let mut desk = Desk::new(&options);
        desk.keys("10 PRINT 12\n20 STOP\n").keys(UP).keys(UP).keys(EDIT);
        assert_eq!(desk.bottom_row(), "  10k PRINT 12");
        desk.keys(&RIGHT.repeat(2)).keys("0\n");
        assert_eq!(desk.keys("RUN\n").rows(), ["0:102", "23:9/20"]);
        assert_eq!(desk.keys(DOWN).keys(DOWN).keys(EDIT).bottom_row(), "  20k STOP");
    }

    fn the_listing_scrolls_or_jumps_to_show_the_program_cursor(options) {
        let mut desk = Desk::new(&options);
        type_remarks(&mut desk, 30);
        for (line, top) in [(1, "   1[>]REM"), (23, "   2 REM"), (28, "  27 REM")] {
            desk.keys(&format!("LIST {line}\n\n"));
            assert_eq!(desk.0.screen()[0], top);
        }
    }

    fn the_listing_starts_at_the_line_before_a_missing_s_top(options) {
        let mut desk = Desk::new(&options);
        desk.keys("10 REM\n20 REM\n30 REM\n").0.poke(sysvars::S_TOP, &[15, 0]);
        assert_eq!(desk.keys("\n").rows(), ["0:  10 REM", "1:  20 REM", "2:  30[>]REM", "23:k"]);
    }

    fn the_listing_scrolls_if_it_has_begun_the_line_before_the_cursors(options) {
        let remarks = (1..=12).map(|line| format!("{line} REM {}\n", "A".repeat(62)));
        let listing = format!("{}13 STOP", remarks.collect::<String>());
        for (cursor, top) in [(9, 3), (10, 9)] {
            let mut desk = Desk::after(&listing, &options);
            desk.0.poke(sysvars::E_PPC, &[cursor, 0]);
            desk.0.poke(sysvars::S_TOP, &[1, 0]);
            assert_eq!(desk.keys("\n").word(sysvars::S_TOP), top);
        }
    }

    fn a_long_line_pushes_the_lower_screen_up(options) {
        let mut desk = Desk::new(&options);
        desk.keys(&format!("E{}", "X".repeat(30)));
        assert_eq!(desk.rows(), [format!("22:REM {}", "X".repeat(28)), "23:XXl".into()]);
        assert_eq!(desk.byte(sysvars::DF_SZ), 3);
    }

    fn a_full_memory_gives_up_the_listing_and_not_the_program(options) {
        let mut desk = Desk::new(&options.ram(Ram::K1));
        let remark = "X".repeat(28);
        for line in 1..=20 {
            desk.keys(&format!("{line} REM {remark}\n"));
        }
        assert_eq!(program::lines(desk.0.memory()).count(), 20);
        let rows = desk.rows();
        assert_eq!(rows.len(), 7);
        assert!(rows[4].starts_with("4:  20[>]REM"), "{rows:?}");
    }

    fn input_refuses_the_wrong_type_and_obeys_stop(options) {
        let mut desk = Desk::after("10 INPUT A\n20 INPUT A$\n30 PRINT A;A$", &options);
        assert_eq!(desk.keys("\"\"\n").bottom_row(), "\"\"ls");
        assert_eq!(desk.keys(EDIT).keys("6*7\n").bottom_row(), "\"l\"");
        assert_eq!(desk.keys(RUBOUT).keys(r"\E3").keys("\n").bottom_row(), "D/20");
        assert_eq!(desk.keys("CONT\n").keys("X\n").rows(), ["0:42X", "23:0/30"]);
    }

    fn break_stops_a_program_and_cont_resumes_it(options) {
        let listing = "10 FOR I=1 TO 200\n20 NEXT I\n30 STOP\n40 PRINT I";
        let mut desk = Desk::starting(listing, &options);
        desk.hold(&[], 20).hold(&["SPACE"], 3);
        assert_eq!(desk.settle().bottom_row(), "D/20");
        assert_eq!(desk.keys("CONT\n").bottom_row(), "9/30");
        assert_eq!(desk.keys("CONT\n").rows(), ["0:201", "23:0/40"]);
    }

    fn typing_the_fifteen_listing_gives_the_bytes_that_build_gives(options) {
        let text = include_bytes!("../programs/fifteen.bas");
        let built = listing::build(text, &Default::default()).unwrap();
        let mut memory = Box::new([0; 0x10000]);
        memory[0x4009..][..built.image.len()].copy_from_slice(&built.image);

        let mut desk = Desk::new(&options);
        desk.keys("FAST\n");
        for line in std::str::from_utf8(text).unwrap().lines() {
            desk.keys(&format!("{line}\n"));
        }
        assert_eq!(program::lines(desk.0.memory()).count(), 99);
        assert_eq!(program::area(desk.0.memory()), program::area(&memory));
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn random_keys_leave_both_firmwares_with_the_same_screen_and_program_needs_data() {
    const ACTING: [u8; 9] = [0x70, 0x71, 0x72, 0x73, 0x75, 0x77, 0x76, 0x76, 0x1D];
    // None of these starts a statement that could run for ever, or use the tape.
    const TYPING: &str = "BDEKLNPU.1230";

    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut desks = [support::ours(), support::original()].map(|it| Desk::new(&it));
        for desk in &mut desks {
            type_remarks(desk, seed as u16);
        }
        for step in 0..200 {
            let key = Keys::labelled(random.choice(TYPING.chars().collect::<Vec<_>>()).unwrap());
            let stroke = match random.u8(..8) {
                0..3 => Stroke::Code(random.choice(ACTING).unwrap()),
                3 => Stroke::Keys(key.unwrap() | Keys::named("SHIFT").unwrap()),
                4 if step % 2 == 0 => Stroke::Code(charset::FUNCTION),
                _ => Stroke::Keys(key.unwrap()),
            };
            let [ours, original] = desks.each_mut().map(|desk| {
                desk.0.apply(Input::Type(vec![stroke.clone()]));
                (
                    desk.settle().rows(),
                    program::area(desk.0.memory()).to_vec(),
                )
            });
            assert_eq!(ours, original, "seed {seed}, key {step}: {stroke:?}");
        }
    }
}
