//! A typed line is the line that was meant, or is refused as a listing's would be.

use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{program, screen};
use zeddy_machine::Keys;
use zeddy_player::Key;
use zeddy_session::settings::Keywords;

use super::Seat;

fn program_of(seat: &Seat) -> Vec<u8> {
    program::area(seat.emulator().memory()).to_vec()
}

fn draft(seat: &Seat) -> String {
    screen::row_text(&seat.cells_with_pending_text().expect("a draft")[23])
}

#[track_caller]
fn assert_holds(seat: &Seat, listing: &str) {
    let built = Seat::running(listing);
    assert_eq!(seat.listing_text(), built.listing_text());
    assert_eq!(program_of(seat), program_of(&built));
}

#[test]
fn a_wrong_line_gets_the_diagnosis_of_a_listing_whether_typed_or_pasted() {
    let options = BuildOptions {
        dialect: Some(Dialect::Zeddy),
        ..BuildOptions::default()
    };
    let mut seat = Seat::at_cursor();
    for line in [
        "10 pritn x",
        "20 end",
        "30 e=5",
        "30 e = 5",
        "30 p(1)=2",
        "30 runs=1",
        "30 x$=\"a\"",
        "40 read x",
        "40 data 1,2",
        "50 print a mod b",
        "50 if a then print b else cls",
        "50 if a then end",
        "50 if a then 100",
        "60 if a!=b then stop",
        "60 print \"hi!\"",
        "60 rem it's",
        "70 print left$(a$,2)",
        "70 let a=rnd(6)",
        "70 print 1:print 2",
        "70 print \"open",
    ] {
        let listing = format!("1 CLS\n{}\n99 CLS", line.to_uppercase());
        let error = &listing::build(listing.as_bytes(), &options)
            .unwrap_err()
            .errors[0];
        for is_pasted in [false, true] {
            if is_pasted && line.contains(['!', '\'']) {
                continue;
            } else if is_pasted {
                seat.paste(&format!("{line}\n"));
            } else {
                seat.type_text(&format!("{line}\n"));
            }
            seat.settle();
            // A directive is no help to someone who types.
            let help = error.help.as_deref().filter(|help| !help.contains("#!"));
            let help = help.unwrap_or_default();
            assert!(
                seat.says(&error.message[1..]) && seat.says(help),
                "{line}: {error:?}\n{:?}",
                seat.status().lines
            );
            assert!(program_of(&seat).is_empty(), "{line}");
            assert!(draft(&seat).starts_with(&line[..2]), "{line}");
            seat.tap(Key::Escape);
            seat.settle();
            assert_eq!(seat.cells_with_pending_text(), None);
        }
    }
}

#[test]
fn a_refused_line_stays_to_be_corrected() {
    let mut seat = Seat::at_cursor();
    seat.enter("10 pritn x\n");
    assert_eq!(draft(&seat), "10 sPRITN Xl");
    seat.frames(2000);
    assert!(seat.says("`PRITN` is not a keyword"));
    for key in [Key::Left, Key::Left, Key::Backspace, Key::Left] {
        seat.tap(key);
    }
    seat.enter("n");
    assert_eq!(draft(&seat), "10 PRINlT X");
    seat.enter("\n20 print \"hi!\"\n");
    assert_eq!(draft(&seat), "20 PRINT \"HIs[?]\"l");
    for key in [Key::Left, Key::Backspace, Key::Insert, Key::Char('a')] {
        seat.tap(key);
    }
    seat.tap(Key::Zx81(Keys::SHIFT | Keys::named("9").unwrap()));
    seat.tap(Key::Zx81(Keys::named("B").unwrap()));
    seat.tap(Key::Zx81(Keys::NEWLINE));
    seat.settle();
    assert_holds(&seat, "10 PRINT X\n20 PRINT \"HI%AB\"");
    assert!(!seat.says("found") && !seat.says("Correct"));
}

#[test]
fn what_other_basics_spell_differently_is_stored_as_it_was_meant() {
    let mut seat = Seat::at_cursor();
    seat.enter("1 print x^2;pi^y;x²\n2 print \"a\"\"b\";\"\";\"\"\"\"\n3 rem \"\"\"\n");
    seat.enter("4 randomize\n5 continue\n6 print val \"sin 1\"\n7 ifa=bthenprint1\n");
    seat.enter("8 g10\n9 p (1)\n10 p x\n11 if a then r\n12 print cost\n13 let cost=1\n");
    assert_holds(
        &seat,
        r#"1 PRINT X**2;PI**Y;X**2
2 PRINT "A\"B";"";"\""
3 REM """
4 RAND
5 CONT
6 PRINT VAL "SIN 1"
7 IF A=B THEN PRINT 1
8 GOTO 10
9 PRINT (1)
10 PRINT X
11 IF A THEN RUN
12 PRINT COST
13 LET COST=1"#,
    );
}

#[test]
fn a_reply_takes_a_power_and_a_quote_too() {
    let mut seat = Seat::running("10 INPUT A\n20 INPUT B$\n30 PRINT A;B$");
    seat.enter("2^3\na\"\"b\n");
    assert_eq!(seat.row(0), "8A\"B");
}

#[test]
fn a_line_brought_down_by_edit_goes_back_as_it_was() {
    let listing = "10 IF A\\00=0.25 THEN PRINT \"%A\\\" TO \";SIN 1";
    let mut seat = Seat::running(listing);
    seat.enter("list\n");
    seat.tap(Key::Tab);
    seat.settle();
    assert!(seat.screen_text().matches("IF A =0.25").count() > 1);
    seat.enter("\n");
    assert_eq!(seat.row(23), "k");
    assert_holds(&seat, listing);
}

#[test]
fn one_key_entry_is_not_checked() {
    let mut seat = Seat::new(None, |setup, _| setup.saved.keywords = Keywords::OneKey);
    seat.enter("20end\n");
    assert_holds(&seat, "20 REM ND");
}
