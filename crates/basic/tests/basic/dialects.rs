//! Each dialect's escapes, and telling the dialects apart.

use zeddy_basic::listing::{self, Dialect};

use crate::{build, build_as, errors, first_line, listed, notes};

/// The dialect detected for a string, and the string's codes.
fn string(text: &str) -> (Dialect, Vec<u8>) {
    let built = build(format!("10 PRINT \"{text}\""));
    let line = first_line(&built);
    (built.dialect, line[2..line.len() - 1].to_vec())
}

#[test]
fn blocks_read_the_same_as_marks_and_as_unicode() {
    let codes = [
        1, 2, 3, 4, 5, 6, 7, 0x80, 0x81, 0x82, 0x83, 0x84, 0x85, 0x86, 0x87,
    ];
    assert_eq!(
        string(r"\' \ '\''\. \: \.'\:'\::\.:\:.\..\':\ :\'.\ .").1,
        codes
    );
    assert_eq!(string("▘▝▀▖▌▞▛█▟▙▄▜▐▚▗").1, codes);
}

#[test]
fn each_dialects_greys_are_read_and_show_the_dialect() {
    for (text, dialect) in [
        ("▒🮏🮎🮐🮑🮒", Dialect::Zeddy),
        (r"\##\,,\~~\@@\;;\!!", Dialect::Zeddy),
        (r"\##\,,\~~@@\;;\!!", Dialect::Bastop),
        (r"\!:\!.\!'\|:\|.\|'", Dialect::Zmakebas),
        (r"▒\,,\~~[▒][,,][~~]", Dialect::P2txt),
    ] {
        assert_eq!(
            string(text),
            (dialect, vec![0x08, 0x09, 0x0A, 0x88, 0x89, 0x8A])
        );
    }
}

#[test]
fn inverse_characters_pounds_quotes_and_bytes_are_read_in_each_dialect() {
    // Inverse A, 5, pound and quote; the pound sign, the quote image and SQR.
    let codes = vec![0xA6, 0xA1, 0x8C, 0x8B, 0x0C, 0xC0, 0xD0];
    for (text, dialect) in [
        (r#"%A%5%£%"£\"\D0"#, Dialect::Zeddy),
        (r##"%a%5%#%"#""\d0"##, Dialect::Zeddy),
        (r#"a\5\@\"\\`\{208}"#, Dialect::Zmakebas),
        (r##"%A%5%#%"#\"[SQR]"##, Dialect::Bastop),
        (r#"[166][161][140][139][12][192][208]"#, Dialect::Bastop),
        (r#"[A][5][£]["]£""\D0"#, Dialect::P2txt),
        (
            r#"a@A1[HEX:8C,8B][DEC:12][BIN:11000000]@D0"#,
            Dialect::ZxToken,
        ),
    ] {
        assert_eq!(string(text), (dialect, codes.clone()), "{text}");
    }
    assert_eq!(string(r"\{65}\{0x41}\{0101}").1, [65; 3]);
}

#[test]
fn the_same_text_gives_other_bytes_in_a_stated_dialect() {
    let text = r#"10 REM a\41\""#;
    assert_eq!(
        first_line(&build_as(Dialect::Zeddy, text))[1..],
        [0x26, 0x41, 0xC0]
    );
    assert_eq!(
        first_line(&build_as(Dialect::Zmakebas, text))[1..],
        [0xA6, 0xA0, 0x1D, 0x8B]
    );
    assert_eq!(
        build(format!("#!dialect=zmakebas\n{text}")).dialect,
        Dialect::Zmakebas
    );
}

#[test]
fn text_that_cannot_decide_its_dialect_gets_a_note() {
    for text in [r#"10 PRINT "hello""#, r"10 REM \41"] {
        assert!(
            notes(&build(text))[0].contains("#!dialect=zmakebas"),
            "{text}"
        );
        assert_eq!(notes(&build_as(Dialect::Zeddy, text)), [""; 0]);
    }
    assert_eq!(notes(&build("10 print a")), [""; 0]);
}

#[test]
fn signs_of_two_dialects_are_refused_with_both_named() {
    let error = errors("10 PRINT \"%A\"\n20 PRINT \"\\{1}\"");
    assert!(error.starts_with(r"line 2, column 11: `\{` is zmakebas's, but `%A` is zxtext2p's"));
    assert!(errors("10 PRINT \"[5]\"").contains("#!dialect=p2txt or #!dialect=bastop"));
    assert_eq!(string("▘[5]").1, [0x01, 0xA1]);
    assert_eq!(first_line(&build("#!basic-start=1\n1 REM [5]")), [0xEA, 5]);
}

#[test]
fn what_a_dialect_has_lost_or_cannot_say_is_refused() {
    assert!(errors("1 REM [A]#").contains("the byte is lost"));
    assert!(errors(b"1 REM [HEX:00]\x93").contains("8-bit characters"));
    assert!(errors(r"1 REM \{256}").contains("from 0 to 255"));
    assert!(errors(r#"1 SAVE "A\5""#).contains("#!dialect=zmakebas"));
}

#[test]
fn labels_and_unnumbered_lines_are_numbered_as_by_zmakebas() {
    let text = "@start:\nprint \"A\"\n@main-loop: goto @main-loop\n\ngosub @end-2\n\
                print \\\n  \"B\";val \"@end\"\n@end:\n# done\nstop\n100 cls\ngoto @start";
    let expected = "10 PRINT \"A\"\n12 GOTO 12\n14 GOSUB 18-2\n16 PRINT \"B\";VAL \"18\"\n18 STOP\n\
                    100 CLS\n102 GOTO 10\n";
    assert_eq!(listed(&build(text)), expected);
    assert!(errors("@a: goto @b").contains("there is no label @b"));
    assert!(errors("@a: cls\n@a: cls").contains("defined twice"));
    assert!(errors("10 CLS\nPRINT 1\n11 CLS").contains("none is free before 11"));
}

#[test]
fn a_listing_is_written_with_each_tools_own_escapes() {
    let built = build("10 PRINT \"%A%5£\\\"▒▘\";2**A\n");
    let line = |dialect| listing::list(&built.image, dialect).unwrap().text;
    assert_eq!(line(Dialect::Zeddy), "10 PRINT \"%A%5£\\\"▒▘\";2**A\n");
    assert_eq!(
        line(Dialect::Zmakebas),
        "#!dialect=zmakebas\n10 PRINT \"a\\5\\\\`\\!:\\' \";2 ** A\n"
    );
    assert_eq!(
        line(Dialect::Zxtext2p),
        "#!dialect=zxtext2p\n10 PRINT \"%A%5#\\\"\\##\\' \";2**A\n"
    );
}

#[test]
fn lines_that_the_other_tool_cannot_read_are_named() {
    let built = build("10 CLS\n20 REM \\C9\n");
    let notes = listing::list(&built.image, Dialect::Zxtext2p)
        .unwrap()
        .notes;
    assert_eq!(
        notes,
        ["zxtext2p itself cannot read line 20 exactly; zeddy can"]
    );
}

#[test]
fn inverse_spaces_among_inverse_text_get_no_note() {
    for text in ["%G%O% %O%N", "% %G%O% ", "% % % ", "%.%.%.", "A% %B"] {
        assert_eq!(
            notes(&build(format!("10 PRINT \"{text}\""))),
            [""; 0],
            "{text}"
        );
    }
    for text in ["100% SURE", "5% %O%F%F"] {
        let notes = notes(&build(format!("10 PRINT \"{text}\"")));
        assert!(notes[0].contains("no percent sign"), "{text}");
    }
}
