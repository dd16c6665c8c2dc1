//! Reading the program, the screen and the variables out of memory.

use proptest::prelude::*;
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::variables::Value;
use zeddy_basic::{Float, Memory, image, program, screen, sysvars, variables, word_at};

use crate::build;

fn memory_of(listing: &str) -> Box<Memory> {
    image::to_memory(&build(listing).image)
}

#[test]
fn lines_have_their_numbers_addresses_and_text() {
    let memory = memory_of("1 REM \\76%A\n20 IF A>=.5 THEN PRINT \"\\\"\";TAB 3");
    let lines: Vec<_> = program::lines(&memory)
        .map(|l| (l.number, l.address, l.text()))
        .collect();
    let expected = [
        (1, 16509, "REM ?a"),
        (20, 16517, "IF A>=.5 THEN PRINT \"\"\"\";TAB 3"),
    ];
    assert_eq!(
        lines,
        expected.map(|(number, address, text)| (number, address, text.to_owned()))
    );
}

#[test]
fn the_screen_reads_the_same_expanded_or_collapsed() {
    let rows = "#!dfile:\n#!dfile:  A%B%5█\n1 STOP\n";
    for (directive, size) in [("", 793), ("#!dfile-collapsed", 31)] {
        let memory = memory_of(&format!("{rows}{directive}"));
        assert_eq!(
            word_at(&memory, sysvars::VARS) - word_at(&memory, sysvars::D_FILE),
            size
        );
        assert_eq!(screen::rows(&memory)[..3], ["", "  Ab[5]█", ""]);
    }
}

#[test]
fn every_kind_of_variable_is_read_and_found_by_name() {
    let memory = memory_of(
        "#!basic-vars:[134,15,0,2,1,0,2,0, 129,0,0,0,0, 130,0,0,0,0]
         #!basic-vars:[102, 131,96,0,0,0]
         #!basic-vars:[166,39,157, 129,128,0,0,0]
         #!basic-vars:[238, 129,0,0,0,0, 132,32,0,0,0, 129,0,0,0,0, 21,0]
         #!basic-vars:[70,2,0,45,46]
         #!basic-vars:[199,6,0,1,3,0,38,39,40]",
    );
    let all = variables::all(&memory);
    let summaries: Vec<_> = all.iter().map(ToString::to_string).collect();
    assert_eq!(
        summaries,
        [
            "A(1,2)",
            "A=7",
            "AB1=-1",
            "I=1 (TO 10 STEP 1)",
            "A$=\"HI\"",
            "B$(3)"
        ]
    );
    assert_eq!(all[0].address, word_at(&memory, sysvars::VARS));
    assert_eq!(all[0].value.element_index(&[1, 2]), Some(1));
    assert_eq!(all[0].value.element_index(&[2, 1]), None);
    assert!(matches!(all[3].value, Value::Loop { line: 21, .. }));

    assert_eq!(variables::number(&memory, "a"), Some(7.into()));
    assert_eq!(variables::number(&memory, "A B1"), Some((-1).into()));
    assert_eq!(
        variables::number_array(&memory, "A"),
        Some(vec![Float::ONE, 2.into()])
    );
    assert_eq!(variables::string(&memory, "B$"), Some(vec![38, 39, 40]));
    assert_eq!(variables::find(&memory, "I()"), None);
}

#[test]
fn options_override_the_listings_directives() {
    let text = b"#!basic-start=10\n#!model=zx81\n\n10 CLS\n20 STOP\n";
    let state = |options| {
        let built = listing::build(text, &options).unwrap();
        assert_eq!(built.source_lines.rows, [(10, 4), (20, 5)].into());
        let memory = image::to_memory(&built.image);
        (
            image::autostart_line(&memory),
            memory[usize::from(sysvars::MARGIN)],
            built.image.len(),
        )
    };
    assert_eq!(
        state(BuildOptions::default()),
        (Some(10), 55, 116 + 12 + 793 + 1)
    );
    let options = BuildOptions {
        dialect: None,
        autostart: Some(15),
        margin: Some(31),
        collapsed_screen: true,
        program: None,
        ..BuildOptions::default()
    };
    assert_eq!(state(options), (Some(20), 31, 116 + 12 + 25 + 1));
}

#[test]
fn a_listing_does_not_start_itself_unless_told_to() {
    assert_eq!(image::autostart_line(&memory_of("10 CLS")), None);
    assert!(crate::errors("#!basic-start=20\n10 CLS").contains("no line 20 to start at"));
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn readers_take_any_memory(pattern in prop::collection::vec(any::<u8>(), 1..300)) {
        let bytes: Vec<u8> = pattern.repeat(0x10000 / pattern.len() + 1);
        let memory: &Memory = bytes.first_chunk().unwrap();
        prop_assert_eq!(screen::rows(memory).len(), 24);
        let lines = program::lines(memory).take(3).inspect(|line| drop(line.text()));
        prop_assert!(lines.map(|line| line.bytes.len()).sum::<usize>() <= program::area(memory).len());
        let sizes = variables::all(memory).into_iter().map(|variable| usize::from(variable.size));
        prop_assert!(sizes.sum::<usize>() <= variables::area(memory).len());
    }
}
