//! The built-in programs: each tape matches its source, and each game is played to a win.

mod basic;
mod machine_code;
mod tapes;

use zeddy_session::{Emulator, Model, Options};
use zeddy_test_support::data;

const GAMES: [fn(&Options); 6] = [
    machine_code::win_bricks,
    machine_code::win_lander,
    basic::win_snake,
    basic::win_mines,
    basic::win_lights,
    basic::win_codebreaker,
];

fn shows(zx81: &Emulator, text: &str) -> bool {
    zx81.screen().iter().any(|row| row.contains(text))
}

fn win_all(options: &Options) {
    for (model, seed) in [(Model::Ts1000, 1), (Model::Zx81, 2)] {
        for win in GAMES {
            win(&options.clone().model(model).seed(seed));
        }
    }
}

#[test]
fn every_game_can_be_won() {
    win_all(&Options::default());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn every_game_can_be_won_on_the_original_rom_needs_data() {
    win_all(&Options::default().rom(data::original_rom()));
}

#[test]
fn bricks_needs_no_add_on() {
    let mut options = Options::default();
    options.addons = "none".parse().unwrap();
    machine_code::win_bricks(&options);
}
