//! Pages with several programs, and `#BIN` lines.

use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::{image, program};

fn numbers_in(image: &[u8]) -> Vec<u16> {
    Vec::from_iter(program::lines(&image::to_memory(image)).map(|line| line.number))
}

/// Each program's line numbers, or none if it has errors.
fn programs_in(text: &str) -> Vec<Vec<u16>> {
    let page = listing::build_page(
        text.as_bytes(),
        &BuildOptions::default(),
        &listing::no_files,
    );
    let programs = page.unwrap().programs.into_iter();
    Vec::from_iter(programs.map(|it| it.map_or(Vec::new(), |it| numbers_in(&it.image))))
}

fn layouts(first: &str, second: &str) -> [String; 3] {
    [
        format!("# Title\n\n```basic\n{first}\n```\n\nSome words.\n\n```\n{second}\n```\n"),
        format!("<html><pre>{first}</pre><p>Some words.</p><pre>{second}</pre></html>"),
        format!("A title\n\n{first}\n\nSome words here.\n\n{second}\n"),
    ]
}

#[test]
fn blocks_that_share_a_line_number_are_separate_programs() {
    for page in layouts("10 CLS\n20 CLS\n30 CLS", "10 FAST\n15 SLOW") {
        assert_eq!(
            programs_in(&page),
            [vec![10, 20, 30], vec![10, 15]],
            "{page}"
        );
    }
    for page in layouts("20 PRINT 1+", "10 CLS\n20 CLS") {
        assert_eq!(programs_in(&page), [vec![], vec![10, 20]], "{page}");
    }
    assert_eq!(
        programs_in("1 CLS\n2 CLS\n\n# Next\n1 FAST\n3 SLOW"),
        [[1, 2], [1, 3]]
    );
}

#[test]
fn a_fragment_whose_numbers_go_back_is_separate() {
    for page in &layouts("500 STOP", "10 CLS\n20 CLS")[..2] {
        assert_eq!(programs_in(page), [vec![500], vec![10, 20]], "{page}");
    }
}

#[test]
fn a_program_in_parts_is_one() {
    for (first, second) in [("10 CLS", "90 STOP"), ("90 RETURN", "10 GO SUB 90")] {
        for (index, page) in layouts(first, second).iter().enumerate() {
            assert_eq!(programs_in(page), [[10, 90]], "{page}");
            let built = listing::build(page.as_bytes(), &BuildOptions::default()).unwrap();
            let is_noted = built
                .notes
                .iter()
                .any(|it| it.message.contains("more of the program"));
            assert_eq!(is_noted, index < 2, "{page}");
        }
    }
    assert_eq!(programs_in("10 CLS\n20 CLS\n\n10 FAST"), [[10, 20]]);
}

#[test]
fn the_longest_is_built_unless_another_is_chosen_and_each_has_its_own_directives() {
    for page in layouts(
        "10 CLS\n#!basic-start=10",
        "#!basic-start=20\n10 CLS\n20 CLS",
    ) {
        let start_of = |program| {
            let options = BuildOptions {
                program,
                ..BuildOptions::default()
            };
            let built = listing::build(page.as_bytes(), &options).ok()?;
            image::autostart_line(&image::to_memory(&built.image))
        };
        let starts = [None, Some(0), Some(1), Some(2), Some(3)].map(start_of);
        assert_eq!(starts, [Some(20), None, Some(10), Some(20), None], "{page}");
    }
}

#[test]
fn a_bin_row_is_a_whole_stored_line() {
    let build = |text: &str| listing::build(text.as_bytes(), &BuildOptions::default());
    let spelt = build("1 REM \\01\\4D\\00\\C9\n10 CLS").unwrap().image;
    for text in [
        "#BIN AAEGAOoBTQDJdg==\n10 CLS",
        "10 CLS\n  #bin AAEGAOoBTQDJdg",
        "#bin is a comment here\n#BINARY\n#BIN AAEGAOoB\\\nTQDJdg==\n10 CLS",
    ] {
        assert_eq!(build(text).unwrap().image, spelt, "{text}");
    }
    assert_eq!(
        programs_in("#BIN AAACAOp2\n#BIN AAACAOp2\n5 CLS\n#BIN J3QCAOp2"),
        [[0, 0, 5, 10100]]
    );
    assert_eq!(programs_in("#BIN AAACAOp2"), [[0]]);
    for (text, cause) in [
        ("#BIN AAEGAOoB", "whole line"),
        ("#BIN ?", "base 64"),
        ("#BIN", "whole line"),
    ] {
        let error = build(&format!("10 CLS\n{text}")).unwrap_err().to_string();
        assert!(
            error.starts_with("line 2") && error.contains(cause),
            "{error}"
        );
    }
}
