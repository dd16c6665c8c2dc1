//! Typing and pasting in the editor.

use zeddy_basic::{program, screen};
use zeddy_player::{Command, Key, Press, Tone};
use zeddy_session::settings::Keywords;

use super::Seat;

/// Keywords of every kind, and names and strings that look like them.
const LISTING: &str = r#"10 rem to  print it
20 let total=sqr 16+2**3
30 for i=1 to 10 step 3
40 if i<=4 and total<>0 or not i>=9 then print at i,0;tab 2;"to  or ";chr$ 38;
50 next i
60 let a$=inkey$+str$ pi
70 let atom=atn 1+len a$(1 to 2)+int (rnd*2)
80 let stepper=code "a"-abs -1
90 if atom<stepper then go to 110
100 gosub 10
110 stop
"#;

fn program_of(seat: &Seat) -> Vec<u8> {
    program::area(seat.emulator().memory()).to_vec()
}

#[test]
fn a_program_typed_with_keywords_spelt_out_has_the_bytes_of_its_listing() {
    for text in [LISTING.to_owned(), LISTING.to_uppercase()] {
        let mut seat = Seat::at_cursor();
        seat.enter(&text);
        let built = Seat::running(&LISTING.to_uppercase());
        assert_eq!(seat.listing_text(), built.listing_text());
        assert_eq!(program_of(&seat), program_of(&built));
    }
}

#[test]
fn keywords_need_no_spaces_and_a_lone_letter_is_still_its_key() {
    let mut seat = Seat::at_cursor();
    seat.enter("10fori=1to2\n20p\"a\";\n30nexti\nr\n");
    assert_eq!(seat.row(0), "AA");
}

#[test]
fn fast_typing_loses_no_repeated_key() {
    let mut seat = Seat::running("10 INPUT A$\n20 INPUT B\n30 PRINT A$;B");
    seat.enter("aaa  bbb\n1112\n");
    assert_eq!(seat.row(0), "AAA  BBB1112");
}

#[test]
fn a_half_spelt_keyword_is_shown_at_the_cursor_and_can_be_rubbed_out() {
    let mut seat = Seat::at_cursor();
    let shown = |seat: &Seat| screen::row_text(&seat.cells_with_pending_text().unwrap()[23]);
    seat.enter("pri");
    assert_eq!(shown(&seat), "PRIk");
    seat.tap(Key::Backspace);
    seat.enter("int si");
    assert_eq!(shown(&seat), "PRINT SIl");
    seat.enter("n 0\nli");
    assert_eq!((seat.row(0), shown(&seat)), ("0".into(), "LIk".into()));
}

#[test]
fn one_key_entry_is_as_on_the_machine() {
    let mut seat = Seat::new(None, |setup, _| setup.saved.keywords = Keywords::OneKey);
    // With Shift, H is ** and 2 is AND, but the quote is still a quote.
    seat.type_text("p2H3");
    seat.press(Press {
        shift: true,
        symbol: Some('@'),
        ..Press::of(Key::Char('2'))
    });
    seat.enter("1;\"rint\"\n");
    assert_eq!(seat.row(0), "8RINT");
}

#[test]
fn the_editing_keys_move_and_rub_out() {
    let mut seat = Seat::at_cursor();
    seat.enter("10 print 1239\n");
    for key in [
        Key::Tab,
        Key::End,
        Key::Backspace,
        Key::Left,
        Key::Left,
        Key::Delete,
        Key::Right,
    ] {
        seat.tap(key);
    }
    seat.type_text("4");
    for key in [Key::Home, Key::Delete, Key::Char('2'), Key::Enter] {
        seat.tap(key);
    }
    seat.settle();
    assert_eq!(
        seat.listing_text().unwrap(),
        Seat::running("10 PRINT 1239\n20 PRINT 134")
            .listing_text()
            .unwrap()
    );
}

#[test]
fn graphics_mode_gives_inverse_letters_and_blocks() {
    let mut seat = Seat::at_cursor();
    seat.type_text("print \"");
    seat.tap(Key::Insert);
    seat.type_text("aQ");
    seat.tap(Key::Insert);
    seat.enter("a\"\n");
    assert_eq!(seat.row(0), "a▟A");
}

#[test]
fn a_report_is_put_in_words_and_so_are_slips() {
    let mut seat = Seat::running("150 PRINT X");
    seat.settle();
    let (tone, words) = seat.status().doing.unwrap();
    assert!(
        tone == Tone::Problem && words.starts_with("2/150: ") && words.ends_with(", line 150"),
        "{words}"
    );
    seat.enter("print 1+!\n");
    assert!(
        seat.says("no ! character") && seat.says("has no character `!`"),
        "{:?}",
        seat.status()
    );
    seat.perform(Command::Break);
    seat.enter("print 2\n");
    assert_eq!(seat.row(0), "2");
}

#[test]
fn escape_stops_a_loop_and_an_input() {
    for listing in ["10 GOTO 10", "10 INPUT A$"] {
        let mut seat = Seat::running(listing);
        seat.frames(30);
        seat.perform(Command::Break);
        seat.settle();
        assert_eq!(seat.row(23), "D/10");
    }
}

#[test]
fn a_pasted_line_is_typed_and_pasted_replies_are_given_in_turn() {
    let mut seat = Seat::at_cursor();
    seat.paste("\u{FEFF}print sqr 4;\" to\"\r\n");
    seat.settle();
    assert_eq!(seat.screen_text().lines().next(), Some("2 TO"));

    let mut seat = Seat::running("10 INPUT A\n20 INPUT B$\n30 PRINT A;B$");
    seat.paste("10*2\n5 to go\n");
    seat.settle();
    assert_eq!(seat.row(0), "205 TO GO");
}

#[test]
fn a_pasted_listing_is_loaded_and_another_joins_it() {
    let mut seat = Seat::at_cursor();
    seat.paste("10 PRINT \"%A\"\r\n20 PRINT 1.5\r\n");
    seat.settle();
    seat.paste("20 PRINT 2.5\n30 REM \\:: TO");
    seat.settle();
    let whole = Seat::running("10 PRINT \"%A\"\n20 PRINT 2.5\n30 REM \\:: TO");
    assert_eq!(program_of(&seat), program_of(&whole));
}

#[test]
fn a_copied_listing_pastes_back_to_the_same_bytes() {
    let original = Seat::running(zeddy_programs::ALL[0].listing);
    let text = original.listing_text().unwrap();
    assert!(!text.contains("#!"), "{text}");
    let mut seat = Seat::at_cursor();
    seat.paste(&text);
    seat.settle();
    assert_eq!(program_of(&seat), program_of(&original));
}

#[test]
fn a_paste_that_goes_wrong_stops_and_says_why() {
    let mut seat = Seat::at_cursor();
    seat.paste("10 PRINT 1\n20 PRINT 1+\n");
    assert!(
        seat.says("20 PRINT 1+") && seat.listing_text().is_err(),
        "{:?}",
        seat.status()
    );
    seat.paste("print 1+\nprint 2\n");
    seat.settle();
    assert!(
        seat.says("left out") && seat.says("but the line ends"),
        "{}",
        seat.screen_text()
    );
    let line = seat.cells_with_pending_text().unwrap()[23];
    assert_eq!(screen::row_text(&line), "PRINT 1+ls");
    seat.paste("é\n");
    seat.frames(2);
    assert!(seat.says("Not pasted"));
}

#[test]
fn escape_takes_its_turn_however_busy_the_editor_is() {
    let listing = String::from_iter((1..=20).map(|line| format!("{line} REM A LINE TO LIST\n")));
    for frames in [0, 1, 2, 3, 5, 8, 13, 21, 34] {
        let mut seat = Seat::running(&listing);
        seat.settle();
        seat.type_text("30 cls\n40 print 1");
        seat.frames(frames);
        seat.tap(Key::Escape);
        seat.enter("50 stop\n");
        let text = seat.listing_text().unwrap();
        let last = Vec::from_iter(text.lines().skip(20).map(str::trim));
        assert_eq!(last, ["30 CLS", "50 STOP"], "{frames}");
    }
}

#[test]
fn escape_typed_ahead_stops_the_program_that_was_typed_before_it() {
    let mut seat = Seat::at_cursor();
    seat.type_text("10 goto 10\nrun\nxyz");
    seat.tap(Key::Escape);
    seat.settle();
    assert!(seat.row(23).starts_with("D/"), "{}", seat.screen_text());
}

#[test]
fn escape_stops_a_program_on_its_way_to_input() {
    for frames in 0..10 {
        let mut seat = Seat::running("10 PRINT \"COUNT \";0\n20 INPUT A\n");
        seat.until(|seat| seat.row(0) == "COUNT 0");
        seat.frames(frames);
        seat.tap(Key::Escape);
        seat.settle();
        assert_eq!(seat.row(23), "D/20", "{frames}");
    }
}
