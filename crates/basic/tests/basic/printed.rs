//! Listings as LIST, books and web pages print them.

use proptest::prelude::*;
use zeddy_basic::{charset, image, program};

use crate::{build, errors, first_line, listed, notes, program_bytes, seeded};

const FIFTEEN: &str = include_str!("../../../../programs/fifteen.bas");

/// Checks that `text` is the program `clean`, and gives its notes.
#[track_caller]
fn reads_as(text: &str, clean: &str) -> String {
    let built = build(text);
    assert_eq!(listed(&built), listed(&build(clean)), "{text}");
    notes(&built).join("\n")
}

#[test]
fn a_flattened_page_gives_what_is_between_its_fences() {
    let clean = "10 REM DEMO\n20 PRINT \"GO\"\n30 RUN";
    let flat = clean.replace('\n', " ");
    for page in [
        format!("--- title: \"A\" --- Counts from 3. ## Source ``` {flat} ```"),
        format!("# Demo Line 20 PRINT shows it. ```basic {flat} ``` Type RUN. 1 PRINT is it."),
        format!("```{flat}```\n"),
        format!("~~~ basic {flat} ~~~ The end"),
        format!("---\ntitle: A\n---\nRun ```zeddy```: ```sh zeddy run a ``` ``` {flat} ```"),
        format!("Text\n```\n{flat} ```\nSEE ALSO=NONE\n"),
        format!("<!-- saved --> Demo ``` {flat} ```"),
        "A ``` 10 REM DEMO 20 PRINT \"GO\" ``` and then ``` 30 RUN ```".to_owned(),
        format!("# Demo {flat}"),
    ] {
        assert!(reads_as(&page, clean).contains("split into"));
    }
    assert_eq!(first_line(&build("1 REM ```")), [0xEA, 0xC0, 0xC0, 0xC0]);
}

#[test]
fn a_tag_before_the_first_line_does_not_lose_it() {
    for tag in ["a) ", "eg:"] {
        reads_as(&format!("{tag} 10 CLS\n    20 STOP"), "10 CLS\n20 STOP");
    }
}

/// The program as LIST would show it.
fn on_screen(text: &str) -> String {
    let memory = image::to_memory(&build(text).image);
    let mut screen = String::new();
    for line in program::lines(&memory) {
        let line: Vec<char> = format!("{:4} {}", line.number, line.text())
            .chars()
            .collect();
        screen.extend(line.chunks(32).flat_map(|row| row.iter().chain(&['\n'])));
    }
    screen
}

fn trimmed(text: &str) -> String {
    text.lines()
        .flat_map(|row| [row.trim_end(), "\n"])
        .collect()
}

#[test]
fn a_real_program_is_read_back_from_the_screen() {
    let clean = FIFTEEN.replace("%5", "");
    let screen = on_screen(&clean);
    let indented = format!("    {}", screen.trim_end().replace('\n', "\n    "));
    let unaligned: String = screen
        .lines()
        .flat_map(|row| [row.trim_start(), "\n"])
        .collect();
    for text in [trimmed(&screen), screen, indented] {
        assert!(reads_as(&text, &clean).contains("as LIST wraps at 32 columns"));
    }
    assert_eq!(build(unaligned).source_lines.rows.len(), 99);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_line_is_read_back_wherever_the_screen_breaks_it(
        words in "[A-D]{1,9}( {1,3}[A-D0-9]{1,9}){0,6}",
        form in 0..5usize,
    ) {
        let line = [
            format!("REM {words}"),
            format!("PRINT \"{words}\";K"),
            format!("IF A$=\"{words}\" THEN GOTO 1000"),
            format!("IF LEN \"{words}\">100 THEN RUN"),
            format!("LET A=CODE \"{words}\"+INT (RND*6)"),
        ];
        let clean = format!("10 CLS\n20 {}\n9000 STOP", line[form]);
        let screen = on_screen(&clean);
        reads_as(&screen, &clean);
        if form > 0 {
            reads_as(&trimmed(&screen), &clean);
        }
    }
}

#[test]
fn a_line_that_cannot_end_where_it_does_is_joined() {
    let clean = "10 IF RND>=.5 THEN GOTO 100\n20 STOP";
    for broken in [
        "10 IF RND>\n=.5 THEN GOTO 100",
        "10 IF RND>=.5 THEN\n  GOTO 100",
    ] {
        assert!(reads_as(&format!("{broken}\n20 STOP"), clean).contains("joined"));
    }
}

#[test]
fn a_tail_at_an_unknown_width_is_an_error() {
    let long = "10 PRINT \"A LINE THAT IS WIDER THAN THE SCREEN\"";
    for text in [
        format!("{long};\nK"),
        format!("{long};1\n00\n20 STOP"),
        "10 REM A REMARK THAT A MAIL PROGRAM HAS\nWRAPPED\n20 STOP".to_owned(),
        "10 PRINT \"A STRING BROKEN\nBETWEEN WORDS\"".to_owned(),
    ] {
        assert!(
            errors(&text).contains("the rest of the line above"),
            "{text}"
        );
    }
}

#[test]
fn what_follows_a_full_row_is_not_always_its_rest() {
    let full = "  10 REM THIS FILLS ALL COLUMNS.";
    reads_as(&format!("{full}\nBack to the index"), full);
    assert!(errors(format!("{full}\n  20 PRNT 1")).contains("PRNT"));
}

#[test]
fn a_keywords_own_space_is_no_sign_of_padding() {
    let kept = build("   1 REM AB   \n  10 CLS \n  20 IF A THEN STOP \n");
    assert_eq!((first_line(&kept).len(), notes(&kept).len()), (6, 0));
    let padded = build("1 REM AB   \n10 CLS  \n");
    assert_eq!(first_line(&padded).len(), 3);
    assert!(notes(&padded)[0].contains("spaces after a REM were dropped"));
}

#[test]
fn notes_in_the_margin_are_skipped_and_named() {
    for (statement, note) in [
        ("LET W=6", "      (width of the room)"),
        ("LET W=6", " (width)"),
        ("LET W=6", " (ROOM WIDTH)"),
        ("LET SCORE=0", "\t(score)"),
        ("LET W=6", " ' the room's width"),
        ("PRINT \"(A)   B\"", "  'prints it"),
        ("PRINT A$", "     (name)"),
        ("LET SCORE=B", "     (score)"),
        ("LET A=B", "     (COPY OF THE WIDTH)"),
        ("PRINT", "    (blank line)"),
        ("RETURN", "    [all done]"),
        ("GOSUB 590", "    (at 100 print 50% of A$)"),
        ("POKE A,7", "     LOAD REGISTER (Channel 'A')"),
        ("LET X=X+D", "    calculate next x, y"),
        ("CLS", " // wipe"),
        ("REM TITLE", "   ' a note"),
    ] {
        let notes = reads_as(
            &format!("10 {statement}{note}\n20 STOP"),
            &format!("10 {statement}\n20 STOP"),
        );
        assert!(
            notes.contains(&format!("margin: `{}`", note.trim())),
            "{notes}"
        );
    }
    reads_as(
        "#!unchecked\n10 CLS 2     set hi-res",
        "#!unchecked\n10 CLS 2",
    );
}

#[test]
fn widely_spaced_code_is_not_a_note() {
    for line in [
        "PRINT    (A+B)",
        "PRINT A$   (LAST)",
        "PRINT    (last+1)",
        "PRINT   LAST",
        "REM A    (REMARK)",
        "IF A    THEN    stop",
    ] {
        let text = format!("1 INPUT LAST\n2 {line}");
        assert_eq!(notes(&build(text)), [""; 0], "{line}");
    }
    for line in [
        "LET A=RND (1)",
        "LET A=RND (RANGE)",
        "PRINT 2    (A+B)",
        "PRINT \"A\" ' \"BC\"",
        "LET A=1    PRINT AB",
        "IF A THEN    PRNT SOME THING",
        "IF A THEN STOP    ELSE GOTO 5",
        "LET A=1    : LET BC=2",
        "FOR I=1 TO 5    STPE 2",
    ] {
        assert!(errors(format!("10 {line}")).starts_with("line 1"), "{line}");
    }
}

#[test]
fn machine_code_printed_with_keywords_gets_its_tokens() {
    for (remark, call, codes) in [
        ("▘2 TAN ", "USR 16514", &[0x01, 0x1E, 0x00, 0xC9][..]),
        ("▘2 TAN", "USR (16500+14)", &[0x01, 0x1E, 0x00, 0xC9]),
        ("▘2 TAN", "USR 1.6514E4", &[0x01, 0x1E, 0x00, 0xC9]),
        ("▘2 TAN", "USR VAL \"16514\"", &[0x01, 0x1E, 0x00, 0xC9]),
        (
            "E£RND7 FAST LPRINT <=ATN TAN ",
            "USR 16515",
            &[0x2A, 0x0C, 0x40, 0x23, 0xE5, 0xE1, 0xDB, 0xCC, 0xC9],
        ),
        (
            "Y%A\\4FNOT TAN",
            "USR 16514",
            &[0x3E, 0xA6, 0x4F, 0xD7, 0xC9],
        ),
    ] {
        let built = build(format!("1 REM {remark}\n2 PRINT {call}"));
        assert_eq!(first_line(&built)[1..], *codes);
        assert!(notes(&built)[0].contains("taken for machine code"));
    }
    reads_as(
        "1 REM A\n2 REM ▘2 TAN\n3 RAND USR 16521",
        "1 REM A\n2 REM ▘2 \\C9\n3 RAND USR 16521",
    );
    reads_as(
        "1 REM TAN\n2 LET A=16514\n3 RAND USR A",
        "1 REM \\C9\n2 LET A=16514\n3 RAND USR A",
    );
    let data = build("1 REM LEN \"\"AT AND SQR \n2 PRINT PEEK 16514");
    assert_eq!(first_line(&data)[1..], [0xC6, 0xC0, 0xC1, 0xDA, 0xD0]);
    assert!(errors("1 REM Y▀?TAN\n2 RAND USR 16514").contains("such as \\4F"));
}

#[test]
fn other_remarks_keep_their_letters() {
    let letters = |text: &str| {
        let built = build(text);
        let codes = &first_line(&built)[1..];
        assert!(
            codes.iter().all(|&code| charset::is_displayable(code)),
            "{text}"
        );
        notes(&built).join("\n")
    };
    assert_eq!(letters("1 REM PLOT THE TAN CURVE\n2 RAND USR 2602"), "");
    assert_eq!(letters("1 REM IMPORTANT SPIN\n2 RAND USR 16514"), "");
    assert!(
        letters("1 REM CODE GOES HERE\n2 RAND USR 16514").contains("CODE was stored as letters")
    );
    assert_eq!(letters("1 REM PLOT THE TAN CURVE\n2 RAND USR A"), "");
    assert_eq!(letters("1 REM %* SULTAN %*\n2 RAND USR 2602"), "");
    assert!(letters("1 REM %A2 TAN").contains("write \\C9"));
    assert!(letters("1 REM AB TAN\n2 PRINT PEEK 16514").contains("write \\C9"));
    assert!(letters("1 REM A\n2 PRINT \"IN STR$ \"").contains("stored as letters"));
    let guarded = build("1 REM \\39AN\n2 RAND USR 16514");
    assert!(listed(&guarded).contains("1 REM \\39AN\n2 RAND USR 16514\n"));
    assert_eq!(
        program_bytes(&build(listed(&guarded))),
        program_bytes(&guarded)
    );
}

#[test]
fn a_step_after_a_line_number_sets_the_numbers_that_follow() {
    let text = "GOSUB @greet\nSTOP\n500+5 REM PART TWO\n@greet: PRINT \"HI\"\nRETURN\n";
    let clean = "10 GOSUB 505\n12 STOP\n500 REM PART TWO\n505 PRINT \"HI\"\n510 RETURN";
    assert_eq!(reads_as(text, clean), "");
    assert_eq!(
        reads_as(
            "100+10 CLS\nSTOP\n500 CLS\nRUN",
            "100 CLS\n110 STOP\n500 CLS\n510 RUN"
        ),
        ""
    );
    assert!(errors("100+0 CLS\nSTOP").contains("by 1 or more"));
}

#[test]
fn what_may_have_been_a_percent_sign_is_noted() {
    assert!(notes(&build("10 PRINT \"100% SURE\""))[0].contains("inverse space"));
    for line in ["REM 100%", "PRINT \"5%OFF\"", "PRINT \"RATE (%)\""] {
        let built = build(format!("10 {line}"));
        assert!(notes(&built)[0].contains("no percent sign"), "{line}");
        assert_eq!(notes(&build(listed(&built))), [""; 0]);
    }
    assert_eq!(notes(&build("10 PRINT \"%G%O%.%. %*1%5\"")), [""; 0]);
}

#[test]
fn a_line_that_an_add_on_might_take_is_told_of_unchecked() {
    for line in ["LLIST \"A=B\"", "PLOT 12,X,Y", "CLS 2", "DIR"] {
        assert!(
            errors(format!("10 STOP\n20 {line}")).contains("#!unchecked"),
            "{line}"
        );
        assert_eq!(
            listed(&build(format!("#!unchecked\n20 {line}"))),
            format!("#!unchecked\n20 {line}\n")
        );
    }
}

#[test]
fn a_stray_keyword_does_not_make_a_listing_of_another_file() {
    assert!(errors("FROM debian\nWORKDIR /src\nRUN make\n").contains("not a ZX81 listing"));
}
