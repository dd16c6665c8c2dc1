//! The first minute of the Fifteen Puzzle.

use zeddy_fifteen::solver::Hints;
use zeddy_fifteen::{Board, Rules};
use zeddy_player::{Key, Tone};

use super::Seat;

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];

fn listing(name: &str) -> &'static str {
    zeddy_programs::find(name).unwrap().listing
}

/// The original game, with these tiles put on its board.
fn dealt(tiles: [u8; 16]) -> Seat {
    let mut seat = Seat::running(listing("fifteen"));
    seat.enter("0\n");
    for (cell, tile) in (1..).zip(tiles) {
        seat.enter(&format!("let a({cell})={tile}\n"));
    }
    seat.enter("goto 120\n");
    seat
}

fn board(seat: &Seat) -> Board {
    let tiles = seat.emulator().numbers("A");
    let tiles = tiles.or_else(|| seat.emulator().numbers("B")).unwrap();
    Board::new(&Vec::from_iter(tiles.iter().map(|&tile| tile as usize))).unwrap()
}

fn slide(seat: &mut Seat, arrows: &[Key]) {
    arrows.iter().for_each(|&arrow| seat.tap(arrow));
    seat.settle();
}

#[test]
fn the_goal_is_said_the_arrows_slide_and_a_win_reads_as_a_win() {
    let mut seat = dealt([1, 2, 3, 4, 5, 6, 7, 8, 16, 9, 10, 11, 13, 14, 15, 12]);
    assert!(seat.says("in order, 1 to 15") && !seat.says("wrap"));
    // Neither the first arrow nor the fifth goes round the edge, and the last keys are too many.
    seat.type_text("1");
    slide(&mut seat, &[Key::Right, Key::Left, Key::Left, Key::Left]);
    slide(&mut seat, &[Key::Left, Key::Up, Key::Up, Key::Enter]);
    assert!(
        seat.screen_text().contains("YOU WON"),
        "{}",
        seat.screen_text()
    );
    assert_eq!(seat.status().doing, Some((Tone::News, "Solved!".into())));
    assert!(seat.says("You won in 4 moves."), "{:?}", seat.status());
}

#[test]
fn wrap_around_is_mentioned_and_made_only_while_the_deal_needs_it() {
    let mut seat = dealt([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 12, 13, 14, 15]);
    assert!(seat.says("wrap-around"));
    seat.tap(Key::Left);
    seat.enter("abc\n");
    assert!(seat.says("ABC is not a tile"));
    assert!(!seat.says("wrap") && board(&seat).blank() == 12);
    slide(&mut seat, &[Key::Right]);
    assert_eq!(board(&seat).blank(), 12);
}

#[test]
fn no_slip_costs_the_game_or_a_move() {
    let mut seat = Seat::running(listing("fifteen"));
    seat.settle();
    let (start, screen) = (board(&seat), seat.screen_text());
    for slip in [
        "abc", "r", "99", "16", "1.5", "-1", "1+", "oops", "\"", "stop",
    ] {
        seat.enter(&format!("{slip}\n"));
        let said = format!("{} is not a tile", slip.to_uppercase());
        assert!(seat.says(&said), "{slip}: {:?}", seat.status().lines);
        assert_eq!(seat.screen_text(), screen, "{slip}");
    }
    seat.enter("\n");
    let stuck = (1..16).find(|&tile| !start.can_slide(tile, Rules::Wrap));
    seat.enter(&format!("{}\n", stuck.unwrap()).repeat(8));
    assert!(seat.screen_text().contains("ILLEGAL MOVE"));
    assert_eq!(seat.machine().report(), None);
    assert_eq!(board(&seat), start);
    assert_eq!(seat.emulator().number("M"), Some(0.0));
}

#[test]
fn the_arrows_alone_win_cs50s_game() {
    let mut seat = Seat::running(listing("fifteen-cs50"));
    slide(&mut seat, &ARROWS);
    seat.enter("3\n");
    let (mut model, mut hints) = (board(&seat), Hints::default());
    while let Some(hint) = hints.next(&model, Rules::Plain).unwrap() {
        let step = model.cell_of(hint.tile).unwrap() as isize - model.blank() as isize;
        seat.tap(ARROWS[[1, -1, 3, -3].iter().position(|&it| it == step).unwrap()]);
        model.slide(hint.tile, Rules::Plain);
    }
    seat.settle();
    assert!(seat.says("You won in 30 moves."), "{}", seat.screen_text());
}

#[test]
fn a_game_that_is_played_out_is_the_solvers_win() {
    let mut seat = dealt([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 14, 15]);
    seat.press_button("Play it out");
    seat.until(|seat| seat.says("won in"));
    assert!(
        seat.says("The solver won in 2 moves."),
        "{:?}",
        seat.status()
    );
}

#[test]
fn a_touch_screen_is_told_to_tap() {
    let mut seat = Seat::running(listing("fifteen"));
    seat.settle();
    seat.is_touched = true;
    assert!(seat.says("Tap one") && !seat.says("arrow key"));
}

#[test]
fn a_terminal_is_offered_no_click_and_no_page_of_the_menu() {
    let mut seat = Seat::running(listing("fifteen"));
    seat.settle();
    assert!(seat.says("a click"));
    seat.messages.has_no_menu = true;
    assert!(seat.says("arrow key") && !seat.says("click"));
    seat.perform(zeddy_player::Command::Reset);
    seat.settle();
    let buttons = seat.status().buttons;
    assert!(
        buttons
            .iter()
            .all(|it| !it.command.needs_window() && !it.key.is_empty())
    );
}
