//! What a build says of slips in typing.

use crate::errors;

#[test]
fn each_slip_gets_what_was_meant() {
    for (line, help) in [
        ("10 LET H=1OO", "did you mean `100`?"),
        ("10 LET H=1l0+2O", "did you mean `110`?"),
        ("10 LET H=1l0+2O", "did you mean `20`?"),
        ("10 LET H=O.5", "did you mean `0.5`?"),
        ("10 GOTO1OO", "did you mean `100`?"),
        ("10 IF V<5 THEN GOT0 150", "did you mean `GOTO`?"),
        ("10 G0SUB 3OO", "did you mean `GOSUB`?"),
        ("10 PR1NT", "did you mean `PRINT`?"),
        ("10 PRNT I", "did you mean `PRINT`?"),
        ("10 prnt i", "did you mean `PRINT`?"),
        ("10 RETRUN", "did you mean `RETURN`?"),
        ("10 IF A THN GOTO 10", "did you mean `THEN`?"),
        ("10 FOR I=1 T0 9", "did you mean `TO`?"),
        ("10 PRINT LEM A$", "did you mean `LEN`?"),
        ("10 PRINT SQN(V)", "did you mean `SIN`, `SQR` or `SGN`?"),
        ("10 IF INKEYS=\"\" THEN STOP", "did you mean `INKEY$`?"),
        ("10 IF INKY$=\"\" THEN STOP", "did you mean `INKEY$`?"),
        ("10 LET AS=\"HI\"", "did you mean `A$`?"),
        ("10 LET AS=BS+\"HI\"", "did you mean `B$`?"),
        ("5 FOR I=1 TO 2\n10 NEXT 1", "did you mean `I`?"),
        ("10 NEXT 1", "did you mean `I` or `L`?"),
        ("10 PRINT TAB 5:\"X\"", "did you mean `;`?"),
        ("10 PRINT \"CRASH", "end the line with `\"`?"),
        ("10 LET A=INT (RND*6+1", "end the line with `)`?"),
        ("5 CLS\n22O PRINT", "did you mean `220`?"),
        ("l0 PRINT\n20 CLS", "did you mean `10`?"),
    ] {
        let errors = errors(line);
        assert!(errors.contains(help), "{line}: {errors}");
    }
}

#[test]
fn another_basics_words_are_not_taken_for_slips() {
    for line in ["PRINT A:END", "PRINT A:B=1", "PRINT ATAN(2)", "GET A$"] {
        let errors = errors(format!("10 {line}"));
        assert!(!errors.contains("did you mean"), "{line}: {errors}");
    }
}

#[test]
fn unchecked_is_offered_only_for_a_line_like_an_addons() {
    let is_offered = |line| errors(format!("10 {line}")).contains("#!unchecked");
    for line in ["PLOT 1,2,3", "CLS 2", "IF A THEN SLOW 4", "LOAD *\"A\""] {
        assert!(is_offered(line), "{line}");
    }
    for line in [
        "PRNT I",
        "GOTO",
        "PLOT 1,",
        "PLOT 1O,2",
        "LET A=\"\"",
        "FOO",
    ] {
        assert!(!is_offered(line), "{line}");
    }
}
