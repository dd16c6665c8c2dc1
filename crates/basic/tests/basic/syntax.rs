//! The syntax check, and what its errors say.

use crate::{build, errors, first_line, try_build};

#[test]
fn odd_lines_that_the_editor_takes_are_taken() {
    for statement in [
        "PRINT ,;,",
        "PRINT A$( TO ),A$(),A$(1,2 TO )(3),\"AB\"(1),(A$+B$)(2),INKEY$(1)",
        "PRINT --1,.,1E,1.E+,NOT A$=B$,A$ AND 1",
        "LET A$(1)(2 TO 3)=\"\"",
        "IF 1 THEN IF 2 THEN REM \"",
        "IF 1 THEN",
        "RUN 1+1",
        "RANDOMIZE",
        "CONTINUE",
        "GO  SUB 1",
    ] {
        assert!(try_build(format!("10 {statement}")).is_ok(), "{statement}");
    }
}

#[test]
fn each_mistake_is_placed_and_explained() {
    for (statement, column, message) in [
        ("PRINT \"A", 7, "no closing quote"),
        ("PRINT \"A\"B", 10, "expected `;` or `,`, found `B`"),
        ("PRINT (1", 9, "expected `)`, but the line ends"),
        ("PRINT 1+", 9, "expected a number or a string"),
        ("PRINT 1+\"A\"", 8, "`+` needs two numbers or two strings"),
        ("PRINT A$-B$", 9, "`-` needs numbers"),
        ("PRINT LEN 1", 7, "`LEN` needs a string"),
        ("PRINT A$(1 TO 2,3)", 16, "expected `)`"),
        ("PRINT 1E39", 7, "too big"),
        ("PRINT \"IT'S\"", 10, "no character `'`"),
        ("LET A=\"B\"", 7, "expected a number, found a string"),
        ("LET 1=A", 5, "expected a variable"),
        ("IF A$ THEN STOP", 4, "expected a number"),
        ("FOR II=1 TO 2", 5, "must be a single letter"),
        ("FOR I=1", 8, "expected `TO`"),
        ("DIM A", 6, "expected `(`"),
        ("CLS 1", 5, "expected the end of the line"),
        ("POKE 1", 7, "expected `,`"),
        ("SAVE 1", 6, "expected a string"),
        ("PRINT GOTO", 7, "found `GOTO`"),
    ] {
        let error = errors(format!("10 {statement}"));
        assert!(
            error.starts_with(&format!("line 1, column {}:", column + 3)),
            "{statement}: {error}"
        );
        assert!(error.contains(message), "{statement}: {error}");
    }
    assert!(errors("10000 CLS").contains("line numbers go up to 9999"));
}

#[test]
fn habits_of_other_basics_are_named_with_the_zx81_way() {
    for (statement, advice) in [
        ("CLS: PRINT A", "one statement a line"),
        ("PRINT A:PRINT B", "one statement a line"),
        ("A=1", "write LET A=1"),
        ("IF A THEN B$(2)=C$", "write LET B$(2)=C$"),
        ("RUNS=RUNS+1", "write LET RUNS=RUNS+1"),
        ("FORM=1", "write LET FORM=1"),
        (
            "DATA 1,2",
            "no DATA; keep the values in a string or an array",
        ),
        ("READ A", "no READ"),
        (
            "IF A THEN PRINT B ELSE PRINT C",
            "no ELSE; write a second IF",
        ),
        ("IF A THEN GOTO 1 ELSE GOTO 2", "no ELSE"),
        ("IF A THEN STOP ELSE CLS", "no ELSE"),
        ("PRINT 2^3", "write **"),
        ("IF A THEN 100", "write THEN GOTO 100"),
        ("IF A=B GOTO 100", "THEN cannot be left out"),
        ("END", "write STOP"),
        ("ON A GOTO 1,2", "GOTO 100*N"),
        ("? 1", "write PRINT"),
        ("' A COMMENT", "write REM"),
        ("INPUT \"NAME\";A$", "PRINT the prompt"),
        ("INPUT A,B", "one INPUT line"),
        ("NEXT", "NEXT I"),
        ("LET NAME$=\"\"", "write N$"),
        ("LET A%=1", "integer variables"),
        ("PRINT LEFT$(A$,1)", "write A$( TO N)"),
        ("PRINT SQRT(2)", "write SQR X"),
        ("PRINT ATAN(2)", "write ATN X"),
        ("PRINT FN A(1)", "no FN"),
        ("PRINT A MOD 2", "A-B*INT (A/B)"),
        ("PRINT RND(1)", "INT (RND*N)+1"),
        ("PRINT A[1]", "round brackets"),
        ("IF A!=1 THEN STOP", "write <>"),
        ("IF A=>1 THEN STOP", "write >="),
        ("IF A==1 THEN STOP", "write ="),
    ] {
        let error = errors(format!("10 {statement}"));
        assert!(error.contains(advice), "{statement}: {error}");
    }
}

#[test]
fn every_error_is_rendered_with_its_line_and_a_caret() {
    let error = try_build("10 CLS\n20 PRINT \"£\";2^3\n30 GOTO\n").unwrap_err();
    let expected = "\
error: the ZX81 has no character `^`
 --> game.bas:2:15
  |
2 | 20 PRINT \"£\";2^3
  |               ^
  |
  = help: write ** to raise to a power

error: expected a number or a string, but the line ends
 --> game.bas:3:8
  |
3 | 30 GOTO
  |        ^";
    assert_eq!(error.render("game.bas"), expected);
}

#[test]
fn an_error_in_a_continued_line_is_placed_on_its_own_line() {
    assert!(errors("10 PRINT 1;\\\n   2^3").starts_with("line 2, column 5:"));
}

#[test]
fn an_unchecked_line_gets_its_tokens_and_hidden_numbers() {
    let line = first_line(&build("#!unchecked\n10 CLS 2,A1"));
    assert_eq!(line, [0xFB, 0x1E, 0x7E, 0x82, 0, 0, 0, 0, 0x1A, 0x26, 0x1D]);
}
