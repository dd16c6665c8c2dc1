//! What a check finds, and what it must let be.

use zeddy_basic::analysis::{self, Document, Problem, Rule, Severity};
use zeddy_basic::listing::{self, BuildOptions};

use crate::{build, document};

/// Each problem as `20 rule`, where `;;` separates the listing's rows.
fn found(listing: &str) -> Vec<String> {
    let problems = document(listing.replace(";;", "\n")).problems();
    let short = |it: &Problem| format!("{} {}", it.line.unwrap_or(0), it.rule.name());
    problems.iter().map(short).collect()
}

fn described(document: &Document) -> String {
    let describe = |it: &Problem| {
        let (line, message) = (it.line.unwrap_or(0), it.diagnostic.message_and_help());
        format!("{line} {}: {message}\n", it.severity)
    };
    document.problems().iter().map(describe).collect()
}

fn fixed(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    analysis::fix(bytes.as_ref(), &BuildOptions::default(), &listing::no_files).0
}

#[test]
fn each_hidden_fault_is_named() {
    let expected = "\
20 note: there is no line 500, so this GOSUB goes to line 510; did you mean `510`?
30 warning: nothing sets SCROE; give it a value first, with LET or INPUT
40 note: there is no NEXT I, so this loop never repeats
50 warning: NEXT J has no FOR J; did you mean `I`?
60 note: there is no line 95, so this GOTO goes to line 100; did you mean `100`?
70 warning: no DIM makes the array B; put DIM B(size) before this line
70 warning: nothing sets C$; give it a value first, with LET or INPUT
80 warning: 25 is out of range: AT's row goes from 0 to 21
80 warning: 40 is out of range: AT's column goes from 0 to 31
510 warning: this RETURN can be reached with no GOSUB; the main program runs on from line 100 into the subroutine; end it with STOP
";
    assert_eq!(
        described(&document(include_str!("data/hidden.bas"))),
        expected
    );
    let tape = Document::of_tape(&build(include_str!("data/hidden.bas")).image).unwrap();
    assert_eq!(described(&tape), expected);
}

#[test]
fn each_slip_in_a_magazines_listing_gets_its_fix() {
    let typed = include_str!("data/typein.bas");
    let fix = |problem: Problem| {
        let fix = problem.diagnostic.fix?;
        let (old, new) = (&typed[fix.span], fix.texts.join("|"));
        Some(format!(
            "{old}>{new}{}",
            if fix.is_certain { "" } else { "?" }
        ))
    };
    let fixes = Vec::from_iter(document(typed).problems().into_iter().filter_map(fix));
    assert_eq!(
        fixes.join(" "),
        "1OO>100 5O>50 8>B? O>0 GOT0>GOTO >\" V$>V? l>1 PRNT>PRINT 1>I >)? 30O>300 G0SUB>GOSUB \
         22O>220 :>; 140>240? SQN>SIN|SQR|SGN? CHRS>CHR$ INKEYS>INKEY$ RETRUN>RETURN"
    );
    let left = document(fixed(typed)).problems();
    let errors = left.iter().filter(|it| it.severity == Severity::Error);
    assert_eq!(Vec::from_iter(errors.map(|it| it.line)), [Some(190)]);
}

#[test]
fn faults_are_found_along_every_kind_of_path() {
    for (listing, expected) in [
        ("10 PRINT A;;20 LET A=1", "10 used-before-set"),
        ("10 LET S=S+1", "10 used-before-set"),
        ("10 LET A=1;;20 CLEAR;;30 PRINT A", "30 used-before-set"),
        ("10 LET A=1;;20 RUN 30;;30 PRINT A", "30 used-before-set"),
        (
            "10 LET A(1)=1;;20 DIM A(2);;30 PRINT A(1)",
            "10 used-before-set",
        ),
        // The subroutine's second caller sets A, which is no help to its first.
        (
            "10 GOSUB 90;;20 PRINT A;;30 LET A=1;;40 GOSUB 90;;50 STOP;;90 RETURN",
            "20 used-before-set",
        ),
        ("10 LET A=1;;20 PRINT A;A(1)", "20 unset-variable"),
        ("10 PRINT VAL \"2*X\"", "10 unset-variable"),
        ("10 LET I=1;;20 NEXT I", "20 next-without-for"),
        ("10 NEXT I;;20 FOR I=1 TO 2", "10 next-without-for"),
        ("10 GOSUB 20;;20 RETURN", "20 return-without-gosub"),
        ("10 IF RND>.5 THEN RETURN", "10 return-without-gosub"),
        ("10 PRINT VAL \"2+\"", "10 invalid-val"),
        ("10 CLS;;10 STOP", "10 duplicate-line"),
        ("10 GOTO 99", "10 missing-line"),
        (
            "10 GOTO 10+10*INT (RND*2);;20 STOP;;30 CLS",
            "30 unreachable",
        ),
        ("10 LET L=30;;15 GOTO L;;20 CLS;;30 STOP", "20 unreachable"),
        ("10 LET A=1", "10 unread-variable"),
        ("10 LET A=1;;20 RAND USR 16514", "10 unread-variable"),
        ("10 PRINT USR 16514,DRAW,X", "10 unset-variable"),
    ] {
        assert_eq!(found(listing), [expected], "{listing}");
    }
}

#[test]
fn a_constant_is_out_of_range_just_past_its_limit() {
    for (statement, good, bad) in [
        ("PRINT AT #,0", "-21", "22"),
        ("PRINT AT 0,#", "31.4", "VAL \"32\""),
        ("PLOT #,0", "63", "8*8"),
        ("UNPLOT 0,#", "43", "44+RND"),
        ("PRINT CHR$ #", "255", "256"),
        ("PRINT CHR$ #", "0", "-1"),
        ("PRINT TAB #", "255", "256"),
        ("POKE 30000,#", "-255", "256"),
        ("PRINT PEEK #", "65535", "65536"),
        ("PRINT A(#)", "1", "0"),
        ("PRINT A(#)", "N", "N+1"),
        ("PRINT A(1#)", "", ",1"),
        ("PRINT B$(#)", "2,3", "2,4"),
        ("PRINT B$(#)", "2", "3"),
        ("DIM A(#)", "1", "0"),
        ("PRINT 1/#", "N", "0"),
        ("PRINT SQR #", "0", "-1"),
        ("PRINT LN #", "1", "0"),
    ] {
        let with = |value| {
            let statement = statement.replace('#', value);
            found(&format!(
                "1 LET N=5;;2 DIM A(N);;3 DIM B$(2,3);;4 PRINT A(1);B$(1);;9 {statement}"
            ))
        };
        assert_eq!(with(good), [""; 0], "{statement}");
        assert_eq!(with(bad), ["9 out-of-range"], "{statement}");
    }
}

#[test]
fn a_condition_is_constant_only_if_no_value_can_change_it() {
    let verdict = |condition| {
        let listing = format!("1 INPUT S\n2 INPUT A$\n3 IF {condition} THEN PRINT S;A$");
        let problems = document(listing).problems();
        let constant = problems
            .into_iter()
            .find(|it| it.rule == Rule::ConstantCondition);
        constant.map(|it| {
            it.diagnostic
                .message
                .replace("this condition is always ", "")
        })
    };
    for (condition, expected) in [
        ("(S/2)*2=S", "true"),
        ("S<>4*(S/4)", "false"),
        ("S/3*3=S", "true, but for rounding"),
        ("A$=A$", "true"),
        ("S=1 OR 2", "true"),
        ("S<>1 OR S<>2", "true"),
        ("S<1 AND S>5", "false"),
        ("A$<>\"Y\" OR A$<>\"N\"", "true"),
        ("RND>1", "false"),
        ("INT (RND*6)=6", "false"),
        ("PEEK S+35=6", "false"),
        ("1/2=.5", "false"),
    ] {
        assert_eq!(verdict(condition).as_deref(), Some(expected), "{condition}");
    }
    for condition in [
        "INT (S/2)*2=S",
        "S+1=S",
        "S>1 AND S<2",
        "S<=1 AND S>=1",
        "A$>\"A\" AND A$<\"B\"",
        "RND=RND",
        "INKEY$<>INKEY$",
        "PEEK 16436<>PEEK 16436",
        "INT (RND*6)=5",
        "S AND 1",
    ] {
        assert_eq!(verdict(condition), None, "{condition}");
    }
}

#[test]
fn idioms_get_no_word() {
    for listing in [
        // Set by an earlier time round the loop, or by a subroutine.
        "10 FOR I=1 TO 3;;20 IF I>1 THEN PRINT P;;30 LET P=I;;40 NEXT I",
        "10 GOSUB 90;;20 PRINT A;;30 STOP;;90 GOSUB 95;;91 RETURN;;95 LET A=1;;96 RETURN",
        // A variable that is saved on the tape.
        "#!basic-vars:[102,131,96,0,0,0];;10 PRINT A",
        "#!basic-start=30;;10 PRINT A;;20 STOP;;30 LET A=1;;40 GOTO 10",
        // Jumps that are worked out.
        "10 INPUT N;;20 GOSUB 100*N;;30 PRINT A;;40 STOP;;100 LET A=1;;110 RETURN",
        "10 GOTO VAL \"30\";;20 REM;;30 STOP",
        "5 INPUT A;;10 GOSUB 90;;20 IF A<5 THEN GOTO 5;;30 IF A>=5 THEN STOP;;90 RETURN",
        "10 LET F$=\"X*2\";;20 LET X=1;;30 PRINT VAL F$",
        "10 LET DEBUG=0;;20 IF DEBUG THEN STOP",
        "10 INPUT A$",
        "10 POKE 16418,0;;20 PRINT AT 23,0",
        // Machine code, and toolkits that read the rest of the line.
        "10 LET L=USR 16514;;20 STOP;;30 RETURN",
        "10 IF USR 16514 THEN LPRINT DRAW;1,2;;20 IF USR 16514 THEN PLOT 200,100",
        "10 PRINT USR 16514,CLR",
        "#!unchecked;;10 PLOT 1,2,Z;;20 PRINT Z",
    ] {
        assert_eq!(found(listing), [""; 0], "{listing}");
    }
}

#[test]
fn a_faulty_line_causes_no_warning_elsewhere() {
    let listing = "10 LET A=(;;20 GOSUB 9O;;30 PRINT A;;40 STOP;;90 RETURN";
    assert_eq!(found(listing), ["10 syntax", "20 syntax"]);
}

#[test]
fn a_directive_silences_one_rule_on_one_line() {
    let listing = "#!allow unset-variable, missing-line;;10 PRINT AT 30,0;A;;20 PRINT A";
    assert_eq!(found(listing), ["10 out-of-range", "20 unset-variable"]);
    assert!(build(listing.replace(";;", "\n")).notes.is_empty());
    assert_eq!(found("#!allow unreachible;;10 CLS"), ["0 unknown-rule"]);
}

#[test]
fn fixes_keep_a_files_encoding_and_line_ends() {
    let (before, after) = (
        "# £\r\n10 PRINT \"IT'S £5!\"\r\n20 A=2^1O\r\n30 PRNT A",
        "# £\r\n10 PRINT \"ITS £5\"\r\n20 LET A=2**10\r\n30 PRINT A",
    );
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}\x1A").into(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| {
            Vec::from_iter(
                format!("\u{FEFF}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes),
            )
        },
    ];
    for encode in encodings {
        assert_eq!(fixed(encode(before)), encode(after));
    }
}

#[test]
fn the_manual_has_an_example_of_each_rule() {
    let manual = include_str!("../../../../docs/checking.md");
    for rule in Rule::ALL {
        let start = format!("| `{}` | {} | ", rule.name(), rule.severity());
        let row = manual.lines().find_map(|row| row.strip_prefix(&start));
        let example = row.expect(&start).split(" | ").next().unwrap();
        let problems = document(example.replace("<br>", "\n").replace('`', "")).problems();
        assert!(problems.iter().any(|it| it.rule == *rule), "{example}");
    }
}
