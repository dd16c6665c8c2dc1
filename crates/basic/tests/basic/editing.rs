//! What an editor asks of a document. editors/vscode/test drives the same through the protocol.

use proptest::prelude::*;
use zeddy_basic::analysis::{self, Document, Hover, Numbering, RenameError};
use zeddy_basic::listing::{self, BuildOptions};

use crate::{document, seeded};

const GAME: &str = "\
10 LET TOTAL=0
20 FOR I=1 TO 3
30 GOSUB 100
40 NEXT I
50 @end: GOTO @end
90 REM ** ADD UP **
100 LET TOTAL=TOTAL+VAL \"I\"+PEEK 16397
110 RETURN
";

fn at(text: &str) -> usize {
    GAME.find(text).unwrap()
}

fn renamed(offset: usize, name: &str) -> Result<String, RenameError> {
    let edits = document(GAME).rename(offset, name)?;
    Ok(String::from_utf8(analysis::edit_file(GAME.as_bytes(), GAME, &edits)).unwrap())
}

#[test]
fn a_mention_leads_to_its_definitions_and_references() {
    let game = document(GAME);
    let starts =
        |spans: Vec<std::ops::Range<usize>>| Vec::from_iter(spans.iter().map(|it| it.start));
    assert_eq!(starts(game.definitions(at("100\n"))), [at("100 LET")]);
    assert_eq!(starts(game.definitions(at("@end\n"))), [at("end:")]);
    assert_eq!(
        starts(game.definitions(at("TOTAL+"))),
        [at("TOTAL=0"), at("TOTAL=T")]
    );
    assert_eq!(game.references(at("I=1")).len(), 3);
    assert_eq!(game.references(at("50 ")).len(), 3);
}

#[test]
fn renaming_changes_every_mention_or_says_why_not() {
    assert_eq!(
        renamed(at("TOTAL"), "SUM").unwrap(),
        GAME.replace("TOTAL", "SUM")
    );
    assert_eq!(
        renamed(at("@end"), "stay").unwrap(),
        GAME.replace("@end", "@stay")
    );
    assert_eq!(
        renamed(at("100 LET"), "95").unwrap(),
        GAME.replace("100", "95")
    );
    assert!(renamed(at("I=1"), "J").unwrap().contains("VAL \"J\""));
    for (place, name, expected) in [
        ("I=1", "INDEX", RenameError::NotOneLetter),
        ("TOTAL", "I", RenameError::Taken("I".into())),
        ("TOTAL", "2X", RenameError::BadName),
        ("100 LET", "90", RenameError::BadNumber(91, 109)),
        ("ETURN", "X", RenameError::NothingHere),
    ] {
        assert_eq!(renamed(at(place), name), Err(expected));
    }
}

#[test]
fn hovers_know_keywords_lines_and_system_variables() {
    let game = document(GAME);
    let hover = |text| game.hover(at(text)).unwrap().1;
    assert!(matches!(hover("GOSUB"), Hover::Keyword(help) if help.usage == "GOSUB line"));
    assert!(
        matches!(hover("10 LET"), Hover::Line { size, .. } if (size.bytes, size.hidden) == (19, 6))
    );
    assert!(matches!(hover("16397"), Hover::SystemVariable(it, 1) if it.name == "D_FILE"));
    assert!(
        matches!(hover("TOTAL"), Hover::Variable { set_by, .. } if set_by == [10, 100].map(zeddy_basic::listing::LineName::Number))
    );
}

#[test]
fn the_outline_names_subroutines_by_their_remarks() {
    let outline = document(GAME).outline().into_iter();
    let entries = outline.map(|it| (it.title.unwrap(), GAME[it.span].lines().count()));
    assert_eq!(
        Vec::from_iter(entries),
        [("@end".into(), 1), ("ADD UP".into(), 2)]
    );
}

#[test]
fn colours_follow_the_grammar() {
    let text = "#!allow guess\n10 IFTOTAL THENPRINT\"TO\";INT 1.5\n20 LET TOTAL=1\n30 REM TO";
    let highlights = document(text).highlights().into_iter();
    let shown = highlights.map(|(span, kind)| format!("{kind:?}:{}", text[span].trim()));
    assert_eq!(
        Vec::from_iter(shown).join(" "),
        "Directive:#!allow guess Label:10 Keyword:IF Variable:TOTAL Keyword:THEN Keyword:PRINT \
         String:\"TO\" Function:INT Number:1.5 Label:20 Keyword:LET Variable:TOTAL Number:1 \
         Label:30 Keyword:REM Comment:TO"
    );
}

#[test]
fn completion_offers_what_can_come_there() {
    let game = document(GAME);
    for (before, typed, offered, not_offered) in [
        ("60 PR", 2, "PRINT", "SIN"),
        ("60 IF A THEN ", 0, "GOTO", "TOTAL"),
        ("60 PRINT 2*TO", 2, "TOTAL", "GOTO"),
        ("60 GOTO @e", 1, "end", "TOTAL"),
        ("60 PRINT \"A\\:", 2, "▛", "PRINT"),
        ("#!allow un", 2, "unreachable", "syntax"),
    ] {
        let completion = analysis::completions(Some(&game), before);
        let has = |text| completion.offers.iter().any(|offer| offer.0 == text);
        assert!(
            completion.typed == typed && has(offered) && !has(not_offered),
            "{before}"
        );
    }
}

const PIECES: &str = "\n10 |\n20 |\n2O |\n|\n@a: |@a|\n#!allow |\n#!unchecked\n|\n#!basic-start=| |\"|(|)|\
    ,|;|:|=|+|/|$|\\\n|\\7E|%|£|▛|😀|'|A|l|1|0|1E38|.|IF |THEN |GOTO |GOSUB |FOR | TO |NEXT |LET |DIM |\
    PRINT |AT |VAL |PEEK |USR |INT |RND|REM |RETURN|PRNT |CHRS ";

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_half_typed_text_stops_any_tool(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('|'))), 0..16),
        cut in 0..GAME.len(),
    ) {
        let text = format!("{}{}\n{}", &GAME[..cut], pieces.concat(), &GAME[cut..]);
        let read = Document::read_all(text.as_bytes(), &BuildOptions::default(), &listing::no_files);
        let documents = read.unwrap_or_default();
        for document in &documents {
            let fixes = document.problems().into_iter().filter_map(|it| it.diagnostic.fix);
            let highlights = document.highlights().into_iter().map(|it| it.0);
            let outline = document.outline().into_iter().map(|it| it.span);
            for span in fixes.map(|it| it.span).chain(highlights).chain(outline) {
                prop_assert!(text.get(span).is_some());
            }
            for offset in (cut..cut + 24).map(|it| text.floor_char_boundary(it)) {
                document.hover(offset);
                document.references(offset);
                analysis::completions(Some(document), text[..offset].rsplit('\n').next().unwrap());
            }
            let _ = document.rename(cut, "Z");
        }
        let _ = analysis::renumber(&documents, Numbering::default());
        analysis::fix(text.as_bytes(), &BuildOptions::default(), &listing::no_files);
    }
}
