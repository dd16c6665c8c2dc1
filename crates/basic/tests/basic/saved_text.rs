//! Listings as people save, paste and publish them.

use zeddy_basic::text::is_text;

use crate::{build, errors, first_line, listed, notes};

const CLEAN: &str = "10 REM £5 GAME\n20 IF A<B THEN PRINT \"A-B\"\n30 GOTO 20\n";

#[track_caller]
fn reads_as_clean(text: impl AsRef<[u8]>) -> Vec<String> {
    assert!(is_text(text.as_ref()));
    let built = build(text);
    assert_eq!(listed(&built), CLEAN);
    notes(&built)
}

#[test]
fn every_usual_encoding_and_line_end_is_read() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let marked = format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        format!("{CLEAN}\x1A{}", "\0".repeat(2000)).into_bytes(),
        format!("{}\x1A\x1A\0\0", CLEAN.trim_end()).into_bytes(),
        format!("{CLEAN}\0\0\0").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace("30", "\x1B[1;31m30\x1B[0m").into_bytes(),
        b"10 REM \xA35 GAME\r\n20\xA0IF A<B THEN PRINT \x93A-B\x94\r\n30 GOTO 20\r\n\x1A".to_vec(),
    ] {
        assert_eq!(reads_as_clean(bytes), [""; 0]);
    }
    assert!(errors(utf16(CLEAN, u16::to_le_bytes)).contains("UTF-16 with no byte order mark"));
}

#[test]
fn a_word_processors_changes_are_undone() {
    let text = "\n  10\tREM £5\u{A0}GAME\n\n20 IF A<B THEN PRINT “A–B”\u{200B}\n30 Go To 20";
    assert_eq!(reads_as_clean(text).len(), 1);
    assert_eq!(
        listed(&build("1 PRINT \"SAY “HI”\";2×π≠1")),
        "1 PRINT \"SAY \\\"HI\\\"\";2*PI<>1\n"
    );
}

#[test]
fn spaces_after_a_remark_are_its_own_unless_other_lines_have_them_too() {
    reads_as_clean(CLEAN.replace('\n', "  \n"));
    assert_eq!(first_line(&build("1 REM  A \n2 CLS")), [0xEA, 0, 0x26, 0]);
    assert_eq!(first_line(&build("1 REM \\'\n2 CLS")), [0xEA, 1]);
}

#[test]
fn each_line_of_a_title_or_footer_is_skipped_with_a_note() {
    let text = format!(
        "15 PUZZLE\n=========\n1982, by \"Anon\"\n3D MAZE\nPrint this page\n{CLEAN}RUN\n\n1. Enjoy!\n"
    );
    let notes = reads_as_clean(text);
    assert_eq!(notes.len(), 7, "{notes:?}");
    assert_eq!(
        notes[0],
        "line 1, column 1: skipped as not BASIC: `15 PUZZLE`"
    );
}

#[test]
fn a_mistyped_first_or_last_line_is_an_error_and_not_a_title() {
    for text in [
        "10 CLZ\n20 STOP",
        "10 STOP\n20 CLZ",
        "10 A=1",
        "10 PRNT \"Hi\"\n\n20 STOP",
        "10 Prnt \"Hi\"\n20 STOP",
    ] {
        assert!(errors(text).contains("column 4"), "{text}");
    }
}

#[test]
fn a_wrapped_line_is_an_error_and_not_lost() {
    for rest in [";B", "OR B", "B+1", "(2)", "l5 GOTO 10", "* 15 REM HI"] {
        assert!(
            errors(format!("10 PRINT A\n{rest}\n20 STOP")).starts_with("line 2, column 1"),
            "{rest}"
        );
    }
}

#[test]
fn a_listing_is_found_in_markdown() {
    let prose = "# Game\n\nSee [the page](x) and run `zeddy`:\n\n```sh\nzeddy run x.bas\n```\n\n10 PRINT is the classic.\n\n";
    reads_as_clean(format!(
        "{prose}```basic\n{CLEAN}```\n\nThat's 100% of it.\n"
    ));
    reads_as_clean(format!(
        "Game\n----\n\n    {}",
        CLEAN.replace('\n', "\n    ")
    ));
    reads_as_clean(format!("> {}", CLEAN.trim_end().replace('\n', "\n> ")));
}

#[test]
fn a_listing_is_found_in_a_web_page() {
    let escaped = CLEAN
        .replace('<', "&lt;")
        .replace('"', "&quot;")
        .replace('£', "&#163;");
    let head = "<!DOCTYPE html><html><head><title>10 GOTO 10</title>\n<script>\n10 in a<b\n</script></head>\n<body><h1>A game</h1><!--\n5 CLS\n-->";
    for body in [
        format!("<p>1 PRINT it</p><pre class=\"x\"><code>{escaped}</code></pre>"),
        format!("<PRE>{CLEAN}</PRE>"),
        format!(
            "<pre>{}</pre>",
            escaped.replace("GOTO", "<span class='k'>GOTO</span>")
        ),
        format!(
            "<p>{}</p>",
            escaped.replace(' ', "&nbsp;").replace('\n', "<br />")
        ),
        format!("<div>{}</div>", escaped.replace('\n', " ")),
        format!(
            "<table><tr><td>{}</table>",
            escaped.replace('\n', "<tr><td>")
        ),
    ] {
        assert!(
            !reads_as_clean(format!("{head}{body}<p>Back to top</p></body></html>")).is_empty()
        );
    }
    reads_as_clean(format!("Saved from the web\n<pre>{escaped}</pre>"));
    let unescaped = "10 IF A<B AND C>D THEN STOP\n20 IF A<B THEN PRINT C>D\n30 PRINT A<B>C\n";
    assert_eq!(listed(&build(format!("<pre>{unescaped}</pre>"))), unescaped);
}

#[test]
fn an_error_in_a_web_page_is_placed_in_the_file() {
    assert!(errors("<pre>\n<b>10</b> PRINT 1&lt;2^3</pre>").starts_with("line 2, column 23:"));
}

#[test]
fn a_flattened_listing_is_split_at_its_line_numbers() {
    let notes = reads_as_clean(CLEAN.replace('\n', " "));
    assert!(notes[0].contains("split into 3 lines") && notes[1].contains("end the REM"));
    let lines = "10 PRINT \"OR 20 STOP\"\n20 REM SEE 5 PRINT OR 900 STOP\n30 GOTO 10\n40 RUN\n";
    assert_eq!(listed(&build(lines.replace('\n', " "))), lines);
    reads_as_clean(format!("A game by me: {}", CLEAN.replace('\n', " ")));
}

#[test]
fn a_remark_that_quotes_a_line_is_not_split() {
    let text = "10 REM TRY 15 PRINT A\n20 STOP\n";
    assert_eq!(listed(&build(text)), text);
}

#[test]
fn lines_are_sorted_and_replaced_as_the_editor_does_it() {
    let notes = reads_as_clean(format!("30 STOP\n{CLEAN}"));
    assert!(notes[0].contains("line 10 is out of order") && notes[1].contains("replaces"));
}

#[test]
fn missing_spaces_are_supplied() {
    for spaced in [
        "IF A=1 THEN GOTO 20",
        "FOR I=A TO B STEP C",
        "IF A=B OR C AND NOT D THEN PRINT AT X,Y;TAB 3;CHR$ INT X",
        "LET A$=B$( TO N)+STR$ SIN COS PI",
        "IF SCORE>TOTAL THEN LET TOTAL=ABS SCORE",
        "PRINT AT N,ATN 1",
    ] {
        let program = |line| format!("1 INPUT SCORE\n2 INPUT TOTAL\n3 {line}\n");
        assert_eq!(
            listed(&build(program(spaced).replace(' ', ""))),
            program(spaced)
        );
    }
}

#[test]
fn a_name_that_holds_a_keyword_stays_a_name() {
    let text = "1 LET COST=1\n2 INPUT INT RATE\n3 PRINT COST,COS T,INT RATE,INTEREST,HAND,TABLE\n";
    let built = build(text);
    assert_eq!(listed(&built), text.replace("INT RATE", "INTRATE"));
    assert_eq!(
        notes(&built),
        ["line 2, column 9: INT RATE was taken to be one name"]
    );
    assert!(notes(&build("1 PRINT COST"))[0].contains("COS was taken to be the keyword"));
}

#[test]
fn a_variable_may_be_spelt_like_a_keyword() {
    let built = build("1 PRINT LEN+LEN A$\n2 LET LEN=1");
    assert_eq!(
        first_line(&built),
        [0xF5, 0x31, 0x2A, 0x33, 0x15, 0xC6, 0x26, 0x0D]
    );
    assert_eq!(notes(&built).len(), 2);
}

#[test]
fn keywords_become_tokens_in_a_literal_given_to_val_and_in_no_other() {
    let line = |text: &str| first_line(&build(format!("1 PRINT {text}")))[1..].to_vec();
    assert_eq!(line("VAL \"SQR 16\""), [0xC5, 0x0B, 0xD0, 0x1D, 0x22, 0x0B]);
    assert_eq!(line("VAL \"2**PI\""), [0xC5, 0x0B, 0x1E, 0xD8, 0x42, 0x0B]);
    assert_eq!(line("VAL (\"SIN \"+A$)")[2..5], [0x0B, 0xC7, 0x0B]);
    assert_eq!(line("LEN \"PI\""), [0xC6, 0x0B, 0x35, 0x2E, 0x0B]);
    assert_eq!(line("VAL \"PI\"(N)")[1..5], [0x0B, 0x35, 0x2E, 0x0B]);
}

#[test]
fn a_file_that_is_no_listing_is_refused_with_its_cause() {
    assert_eq!(errors(""), "the file is empty");
    assert!(errors([0, 1, 2, 3]).contains("control codes"));
    for text in [
        "Dear Sir,\nThank you.\n",
        " \n",
        "# only a comment\n",
        "<html><p>Print</p></html>",
        "1,2,3\n4,5,6\n",
    ] {
        assert!(
            errors(text).starts_with("this is not a ZX81 listing"),
            "{text}"
        );
    }
}
