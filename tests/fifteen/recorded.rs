//! Seven games that were recorded on the original ROM, on another emulator.

use serde::Deserialize;
use zeddy_basic::{image, program, variables};
use zeddy_session::Options;

use crate::twin::{Twin, original_rom, our_firmware};

#[derive(Deserialize)]
struct Recording {
    program: String,
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    name: String,
    seed: u16,
    first_board: Vec<f64>,
    inputs: Vec<String>,
    screen: Vec<String>,
    report: Option<String>,
    variables: String,
}

fn recording() -> Recording {
    serde_json::from_str(include_str!("../data/recorded.json")).unwrap()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The model is compared with the emulator on the way, so it is held to the recording too.
fn replay_all(options: &Options) {
    let games = recording().games;
    assert_eq!(games.len(), 7);
    for game in games {
        let mut twin = Twin::deal(options, game.seed);
        assert_eq!(
            twin.emulator.numbers("A"),
            Some(game.first_board),
            "{}",
            game.name
        );
        game.inputs.iter().for_each(|input| twin.reply(input));
        assert_eq!(twin.emulator.screen(), game.screen, "{}", game.name);
        assert_eq!(twin.report(), game.report, "{}", game.name);
        assert_eq!(
            hex(variables::area(twin.emulator.memory())),
            game.variables,
            "{}",
            game.name
        );
    }
}

#[test]
fn the_tape_holds_the_recorded_program_bytes() {
    let memory = image::to_memory(zeddy_programs::find("fifteen").unwrap().tape);
    assert_eq!(hex(program::area(&memory)), recording().program);
}

#[test]
fn the_games_end_as_recorded() {
    replay_all(&our_firmware());
}

#[test]
#[ignore = "needs the original ROM: set ZEDDY_ORIGINAL_ROM"]
fn the_games_end_as_recorded_on_the_original_rom_needs_data() {
    replay_all(&original_rom());
}
