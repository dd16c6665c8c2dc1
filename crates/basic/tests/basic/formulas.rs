//! Strings that reach VAL through a variable.

use zeddy_basic::listing::{self, BuildOptions, Built, Dialect};

fn build(text: &str) -> Built {
    listing::build(text.as_bytes(), &BuildOptions::default()).unwrap()
}

#[test]
fn a_formula_gets_tokens_and_a_note() {
    for (spelt, tokens, rest) in [
        ("SQR (X*4)", r"\D0(X*4)", "20 PRINT VAL F$"),
        (
            "X**2+PI",
            r"X\D82+\42",
            "20 LET G$=F$\n30 PLOT X,VAL (G$+\"+1\")",
        ),
        (
            "SIN (",
            r"\C7(",
            "20 LET F$=F$+\"X)\"\n30 IF VAL F$ THEN STOP",
        ),
        (
            "X>=1 AND X<>3",
            r"X\DC1\DAX\DD3",
            "20 DIM A$(2,20)\n30 LET A$(1)=F$\n40 PRINT VAL A$(X)",
        ),
    ] {
        let with = |text| build(&format!("1 INPUT X\n10 LET F$=\"{text}\"\n{rest}"));
        let built = with(spelt);
        assert_eq!(built.image, with(tokens).image, "{spelt}");
        assert_eq!(built.notes.len(), 1, "{spelt}");
        assert!(built.notes[0].to_string().contains("stored as tokens"));
        assert_eq!(with(tokens).notes, []);
    }
}

#[test]
fn a_string_that_is_compared_with_a_formula_gets_them_too() {
    let with = |it| {
        build(&format!(
            "1 LET F$=\"{it}\"\n2 IF \"{it}\"=F$ THEN PRINT VAL F$"
        ))
        .image
    };
    assert_eq!(with("LN 2"), with(r"\CD2"));
}

#[test]
fn other_strings_keep_their_letters() {
    for (text, last, is_noted) in [
        ("SQR K", "PRINT F$;VAL G$", false),
        ("RED OR BLACK", "PRINT VAL F$", false),
        ("NOT BAD", "PRINT VAL F$", false),
        ("**", "PRINT VAL F$", false),
        ("<>", "PRINT VAL F$", false),
        (r"\38QR K", "PRINT VAL F$", false),
        ("TANK", "PRINT VAL F$", true),
        ("SQR K", "PRINT VAL F$(5 TO )", true),
    ] {
        let first = format!("1 LET F$=\"{text}\"");
        let (built, alone) = (
            build(&format!("{first}\n2 INPUT K\n3 {last}")),
            build(&first),
        );
        let line = |built: &Built| {
            let memory = zeddy_basic::image::to_memory(&built.image);
            zeddy_basic::program::line(&memory, 1)
                .unwrap()
                .bytes
                .to_vec()
        };
        assert_eq!(line(&built), line(&alone), "{text}");
        let notes = built.notes.len() - alone.notes.len();
        assert_eq!(notes, usize::from(is_noted), "{text}");
    }
}

#[test]
fn a_tape_whose_formula_is_letters_is_listed_so() {
    let image = build("1 LET F$=\"\\38QR 4\"\n2 PRINT VAL F$").image;
    let listed = listing::list(&image, Dialect::Zeddy).unwrap();
    assert_eq!(build(&listed.text).image, image);
}
