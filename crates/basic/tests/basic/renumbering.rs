//! Renumbering a listing's text, and squeezing an image. tests/checking runs the results.

use zeddy_basic::analysis::{self, Dependence, Numbering, RenumberError, Sizes};
use zeddy_basic::listing::LineName::{Number, Row};
use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::{image, program};

use crate::{build, document};

fn renumbered(text: &str, numbering: Numbering) -> Result<String, RenumberError> {
    let documents = [document(text)];
    let edits = analysis::renumber(&documents, numbering)?;
    let file = analysis::edit_file(text.as_bytes(), documents[0].text(), &edits);
    Ok(String::from_utf8(file).unwrap())
}

const LISTING: &str = "\
# GOTO 7 is only a comment.\r
#!basic-start=7\r
  1 REM GOTO 7\r
  7   gosub  150   (draw the board)\r
\r
  8 IF A THEN GO TO VAL \"5\"\r
  9 RUN 7\r
150 LIST 9\r
151 GOTO 160\r
";

#[test]
fn jumps_and_the_autostart_follow_and_all_else_is_kept() {
    let numbering = Numbering {
        start: Some(900),
        step: 50.try_into().ok(),
        labels: false,
    };
    let expected = "\
# GOTO 7 is only a comment.\r
#!basic-start=950\r
 900 REM GOTO 7\r
 950   gosub  1100   (draw the board)\r
\r
1000 IF A THEN GO TO VAL \"950\"\r
1050 RUN 950\r
1100 LIST 1050\r
1150 GOTO 9999\r
";
    assert_eq!(renumbered(LISTING, numbering).unwrap(), expected);
}

#[test]
fn numbers_become_labels_and_labels_are_given_numbers() {
    let labels = Numbering {
        labels: true,
        ..Numbering::default()
    };
    let labelled = renumbered("5 CLS\n6 GOSUB 90\n7 GOTO 6\n90 @draw: RETURN\n", labels).unwrap();
    assert_eq!(
        labelled,
        "CLS\n@line6: GOSUB @draw\nGOTO @line6\n@draw: RETURN\n"
    );
    assert_eq!(
        renumbered(&labelled, Numbering::default()).unwrap(),
        "10 CLS\n20 @line6: GOSUB @draw\n30 GOTO @line6\n40 @draw: RETURN\n"
    );
}

#[test]
fn what_would_change_its_meaning_is_refused_by_line() {
    use RenumberError::*;
    let result = |text: &str| renumbered(&text.replace(';', "\n"), Numbering::default()).err();
    for (listing, expected) in [
        (
            "1 INPUT N;2 GOTO 100*N;100 STOP",
            Some(ComputedJump(Number(2))),
        ),
        ("1 LET L=3;2 GOSUB L;3 STOP", Some(ComputedJump(Number(2)))),
        (
            "1 @a: CLS;2 GOTO @a+2;3 STOP;4 STOP;5 GOTO @a+3",
            Some(ComputedJump(Number(2))),
        ),
        (
            "1 FOR I=1 TO 2;2 GOTO 2+I;3 NEXT I;4 STOP",
            Some(ComputedJump(Number(2))),
        ),
        (
            "#!unchecked;1 IF 1,2 THEN GOTO 1",
            Some(UncheckedJump(Number(1))),
        ),
        (
            "1 GOTO 3;2 REM X;3 PRINT PEEK 16527",
            Some(MovedAddress(Number(3))),
        ),
        ("1 PRINT PEEK 16391", Some(SystemVariable(Number(1)))),
        ("INPUT N;GOTO 2*N;@a: STOP", Some(ComputedJump(Row(2)))),
        ("1 PRNT", Some(HasErrors)),
        // These mean the same afterwards.
        ("10 INPUT N;20 GOTO 10*N;30 STOP", None),
        ("1 LET L=@a;2 GOSUB L;3 @a: STOP", None),
        ("1 REM X;2 RAND USR 16514;3 GOTO 2", None),
    ] {
        assert_eq!(result(listing), expected, "{listing}");
    }
    let many: String = (1..=1000).map(|it| format!("{it} CLS;")).collect();
    assert_eq!(result(&many), Some(TooHigh(10000)));
}

fn squeezed(text: &str) -> Result<String, Dependence> {
    let image = analysis::squeeze(&build(text).image, &Default::default())?;
    Ok(listing::list(&image, Dialect::Zeddy).unwrap().text)
}

#[test]
fn each_literal_takes_its_shortest_form() {
    for (before, after) in [
        ("0;1;3", "NOT PI;SGN PI;INT PI"),
        ("0+A;A=0 OR B", "CODE \"\"+A;A=NOT PI OR B"),
        (
            "61;11;100;20000",
            "CODE \"X\";VAL \"11\";VAL \"100\";VAL \"2E4\"",
        ),
        (".5;1.50", "VAL \".5\";VAL \"1.5\""),
        ("0|100;VAL \"7\"", "0|100;VAL \"7\""),
    ] {
        let expected = build(format!("10 PRINT {after}")).image;
        let image = analysis::squeeze(
            &build(format!("10 PRINT {before}")).image,
            &Default::default(),
        )
        .unwrap();
        assert_eq!(
            image,
            expected,
            "{before}: {:?}",
            squeezed(&format!("10 PRINT {before}"))
        );
    }
}

#[test]
fn a_squeezed_tape_keeps_its_autostart_and_variables() {
    let listing = "#!basic-start=20\n#!basic-vars:[102,131,96,0,0,0]\n10 PRINT 1\n20 PRINT A";
    let image = analysis::squeeze(&build(listing).image, &Default::default()).unwrap();
    assert_eq!(
        image,
        build(listing.replace("PRINT 1", "PRINT SGN PI")).image
    );
}

#[test]
fn a_program_that_depends_on_its_addresses_is_left_alone() {
    use Dependence::*;
    for (statement, expected) in [
        ("RAND USR 16514", Some(MachineCode(Number(20)))),
        ("POKE 16530,1", Some(Address(Number(20)))),
        ("PRINT PEEK A", Some(Address(Number(20)))),
        ("LET D=PEEK 16396+256*PEEK 16397", Some(Pointer(Number(20)))),
        ("LIST", Some(Listing(Number(20)))),
        ("PRINT PEEK (PEEK 16398+256*PEEK 16399)", None),
        ("POKE 16418,0", None),
        ("PRINT PEEK (7680+8*CODE A$)", None),
        ("RAND USR 0", None),
    ] {
        let result = squeezed(&format!("10 INPUT A\n20 {statement}"));
        assert_eq!(result.err(), expected, "{statement}");
    }
}

#[test]
fn the_sizes_add_up_to_the_tape() {
    let built = build("#!basic-vars:[102,131,96,0,0,0]\n10 REM \\7E12345\n20 PRINT \"\\7E\";1;22");
    let memory = image::to_memory(&built.image);
    let sizes = Sizes::of(&memory);
    assert_eq!((sizes.system, sizes.screen, sizes.variables), (125, 793, 7));
    assert_eq!(sizes.program, program::area(&memory).len());
    let lines = sizes
        .lines
        .iter()
        .map(|it| (it.number, it.bytes, it.hidden));
    assert_eq!(Vec::from_iter(lines), [(10, 12, 0), (20, 26, 12)]);
}
