use zeddy_session::{Options, Stop};

use super::*;

/// A coach and an emulator, with the calls that a window would make.
struct Table {
    coach: Coach,
    emulator: Emulator,
}

impl Table {
    fn open(program: &str, seed: u16) -> Self {
        let emulator = Emulator::open(program, &Options::default().seed(seed)).unwrap();
        let mut table = Self {
            coach: Coach::default(),
            emulator,
        };
        table.frames(1);
        table
    }

    /// Frames of a window that runs flat out.
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.emulator.run().unwrap();
            self.coach.update(&mut self.emulator, true);
        }
    }

    fn type_text(&mut self, text: &str) {
        self.emulator.type_text(text).unwrap();
        self.frames(1);
    }

    fn keys(&self) -> String {
        let buttons = self.coach.buttons(&self.emulator).into_iter();
        let keys = String::from_iter(buttons.map(|button| button.key));
        keys.replace("Enter", "\n").to_lowercase()
    }

    fn press(&mut self, key: char) {
        let press = Press::of(if key == '\n' {
            Key::Enter
        } else {
            Key::Char(key)
        });
        let action = self.coach.action_for(&press, &self.emulator);
        self.coach
            .act(action.expect("the key is offered"), &mut self.emulator);
        self.frames(2);
    }

    /// Clicks where a tile's number is on the screen.
    fn click_on(&mut self, number: &str) {
        let screen = self.emulator.screen();
        let place = |(row, text): (usize, &String)| {
            Some((row, format!("{text} ").replace('▄', "_").find(number)?))
        };
        let (row, column) = screen.iter().enumerate().find_map(place).unwrap();
        self.coach.click(row, column + 1);
    }

    fn text(&self) -> String {
        self.coach
            .lines(&self.emulator, super::Device::Pointer)
            .join("\n")
    }

    fn board(&self) -> Board {
        Game::in_memory(&self.emulator)
            .unwrap()
            .board(&self.emulator)
            .unwrap()
    }

    fn play_out(&mut self) -> String {
        self.press('p');
        self.frames(100 * (FRAMES_TO_LOOK + 1));
        assert!(self.board().is_solved());
        self.text()
    }
}

#[test]
fn other_programs_and_edited_games_get_no_help() {
    let edited = zeddy_programs::find("fifteen")
        .unwrap()
        .listing
        .replace("15 LET M=0", "15 STOP");
    for listing in ["10 DIM A(16)\n20 INPUT X", &edited] {
        let emulator = Emulator::from_listing(listing, &Options::default()).unwrap();
        let mut table = Table {
            coach: Coach::default(),
            emulator,
        };
        table.frames(1);
        assert_eq!((table.text(), table.keys()), (String::new(), String::new()));
    }
}

#[test]
fn hints_win_an_unsolvable_deal_by_one_wrap_around_move() {
    let mut table = Table::open("fifteen", 1);
    assert!(table.text().contains("0 quits") && table.text().contains("wrap-around"));
    let mut moves = 0;
    while table.text().contains("wrap-around") {
        table.press('h');
        let tile = table.coach.round.hint.unwrap().tile;
        let wraps = !table.board().can_slide(tile, Rules::Plain);
        let start = format!(
            "Hint: move {tile}{}. ",
            if wraps { ", round the edge" } else { "" }
        );
        assert!(table.text().contains(&start), "{}", table.text());
        table.type_text(&format!("{tile}\n"));
        assert!(!table.text().contains("Hint"));
        assert_eq!(table.text().contains("wrap-around"), !wraps);
        moves += 1;
    }
    table.press('h');
    moves += table.coach.round.hint.unwrap().moves_left;
    assert!(
        table
            .play_out()
            .starts_with(&format!("The solver won in {moves} moves."))
    );
    assert_eq!(table.keys(), "n");
}

#[test]
fn the_other_editions_are_played_out_too() {
    assert!(
        Table::open("fifteen-mended", 5)
            .play_out()
            .starts_with("The solver won in")
    );
    let mut table = Table::open("fifteen-cs50", 0);
    assert!(table.text().contains("size"));
    table.type_text("3\n");
    assert_eq!(table.play_out(), "The solver won in 30 moves.");
}

#[test]
fn playing_out_stops_at_a_second_press() {
    let mut table = Table::open("fifteen", 0);
    table.press('p');
    table.press('p');
    table.frames(5 * FRAMES_TO_LOOK);
    assert_eq!(table.emulator.number("M"), Some(1.0));
}

#[test]
fn a_click_moves_a_tile_whatever_was_half_typed() {
    for (program, size) in [
        ("fifteen", ""),
        ("fifteen-mended", ""),
        ("fifteen-cs50", "9\n"),
    ] {
        let mut table = Table::open(program, 0);
        table.type_text(&format!("{size}7"));
        let mut expected = table.board();
        let tile = expected.movable(Rules::Plain).next().unwrap();
        expected.slide(tile, Rules::Plain);
        // The second click lands on the gap that the first leaves, and the others miss the board.
        table.click_on(&format!("{tile:2} "));
        table.click_on(&format!("{tile:2} "));
        table.coach.click(0, 17);
        table.coach.click(4, 31);
        table.coach.click(21, 17);
        table.frames(6);
        assert_eq!(table.board(), expected, "{program}");
        assert_eq!(table.emulator.run().unwrap(), Stop::Input);
        assert!(!table.emulator.screen().concat().contains("ILLEGAL"));
    }
}

#[test]
fn one_key_brings_back_the_board_after_each_kind_of_slip() {
    let mut table = Table::open("fifteen", 24);
    let first_screen = table.emulator.screen();
    for (slip, cause) in [("99\n", "No tile"), ("Q\n", "a letter"), ("0\n", "quits")] {
        table.type_text(slip);
        assert!(table.text().contains(cause), "{}", table.text());
        assert_eq!(table.keys(), "\nn");
        table.press('\n');
        assert_eq!(table.emulator.screen(), first_screen);
    }
}

#[test]
fn every_edition_offers_its_last_board_and_a_new_game() {
    for (program, size) in [
        ("fifteen", ""),
        ("fifteen-mended", ""),
        ("fifteen-cs50", "4\n"),
    ] {
        let mut table = Table::open(program, 0);
        table.type_text(size);
        let (first_board, first_screen) = (table.board(), table.emulator.screen());
        table.emulator.apply(Input::Break);
        table.frames(1);
        table.press('\n');
        assert_eq!(table.emulator.screen(), first_screen);
        table.type_text("0\n");
        table.press('n');
        table.type_text(&size.replace('4', "5"));
        assert_ne!(table.board(), first_board);
        assert_eq!(table.keys(), "hp");
    }
}

#[test]
fn at_the_k_cursor_every_key_is_the_machines() {
    let mut table = Table::open("fifteen", 0);
    table.type_text("0\nP");
    assert_eq!(table.keys(), "");
}
