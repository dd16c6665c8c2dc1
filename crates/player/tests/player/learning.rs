//! The lesson, help for keywords, the palette of graphics, and where to find tapes.

use zeddy_basic::charset::token;
use zeddy_player::{Command, Inspection, Key, Tone, text};

use super::{Seat, set};

/// The line that the lesson asks for.
fn task(seat: &Seat) -> Option<String> {
    let lines = seat.status().lines;
    let task = lines.iter().find(|it| it.0 == Tone::News)?;
    Some(task.1.split("  ").nth(1)?.to_owned())
}

fn in_lesson() -> Seat {
    let mut seat = Seat::at_cursor();
    seat.settle();
    seat.press_button("Learn BASIC");
    seat.settle();
    seat
}

#[test]
fn a_newcomer_who_types_what_the_lesson_says_writes_a_game_and_wins_it() {
    let mut seat = in_lesson();
    for step in 1..=12 {
        assert!(
            seat.says(&format!("Step {step} of 12")),
            "{:?}",
            seat.status()
        );
        seat.enter(&(task(&seat).unwrap().to_lowercase() + "\n"));
    }
    assert!(seat.says("Type a number"));
    let secret = seat.emulator().number("N").unwrap();
    seat.enter("0\n21\n");
    assert_eq!(
        [seat.row(1), seat.row(2)],
        ["0 IS TOO LOW", "21 IS TOO HIGH"]
    );
    seat.enter(&format!("{secret}\n"));
    assert!(seat.says("You have written a game"));
    seat.press_button("Finish");
    assert!(!seat.says("You have written"));
}

#[test]
fn the_lesson_waits_through_slips_and_goes_back_for_a_lost_line() {
    let mut seat = in_lesson();
    seat.enter("print \"my own words\"\n");
    seat.enter("print \"no sum\"\n");
    assert!(seat.says("Step 2 "));
    seat.enter("print 1+1\n");
    seat.enter("10 let n=5\n");
    assert!(seat.says("Step 3 "));
    seat.type_text("10 le");
    for _ in 0..2 {
        seat.press_button("Type it for me");
        seat.settle();
    }
    assert!(seat.says("Step 5 "), "{}", seat.screen_text());
    seat.enter("10\n");
    assert!(seat.says("Step 3 "));
    seat.perform(set("keywords", "one-key"));
    assert!(seat.says("LET is L. INT is FUNCTION, then R."));
    seat.perform(Command::OpenBuiltIn("snake"));
    seat.frames(1);
    assert!(!seat.says("Step"));
}

#[test]
fn a_keyword_is_explained_as_it_is_typed_and_each_has_a_page() {
    let mut seat = Seat::at_cursor();
    seat.enter("plot 1");
    assert!(seat.says("PLOT x,y: Blackens"));
    seat.enter(",sqr 4");
    assert!(seat.says("SQR x: "));
    seat.enter("+");

    seat.perform(Command::Menu);
    seat.choose("BASIC and tools");
    seat.choose("keywords");
    // The quote image is no keyword.
    assert_eq!(seat.menu().unwrap().rows.len(), token::ALL.len() - 1);
    seat.choose("RND  ");
    assert!(seat.menu().unwrap().help.contains("throws a die"));
    seat.choose("Type RND");
    seat.settle();
    assert_eq!(seat.row(23), "PLOT 1,SQR 4+RNDl");
}

#[test]
fn every_graphic_of_the_palette_is_typed_and_the_side_panel_can_draw_it() {
    let mut seat = Seat::at_cursor();
    seat.enter("10 print (\"");
    assert!(seat.status().palette.is_empty());
    seat.press_button("Graphics");
    let palette = seat.status().palette;
    for button in &palette {
        seat.perform(button.command.clone());
    }
    seat.tap(Key::Insert);
    seat.type_text("a1");
    seat.tap(Key::Insert);
    seat.enter("\")\n");
    let labels = String::from_iter(palette.iter().map(|it| &*it.label));
    let line = Inspection::of(&seat).listing.remove(0).1;
    assert_eq!(
        (palette.len(), &line),
        (21, &format!("PRINT (\"{labels}a[1]\")"))
    );
    let cells = text::as_cells(&line);
    let codes = Vec::from_iter(cells.chars().filter_map(text::cell_code));
    assert_eq!(
        (cells.chars().count(), &codes[19..]),
        (33, &[0x0A, 0x8A, 0xA6, 0x9D][..])
    );
}

#[test]
fn the_menu_says_where_tapes_can_be_found() {
    let mut seat = Seat::at_cursor();
    seat.perform(Command::Menu);
    seat.choose("Where to find tapes");
    let manual = include_str!("../../../../docs/programs.md");
    let rows = &seat.menu().unwrap().rows;
    assert!(rows.len() >= 3 && rows.iter().all(|row| manual.contains(&row.label)));
}
