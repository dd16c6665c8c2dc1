//! The mended edition.

use std::collections::HashSet;

use rayon::prelude::*;
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::{sysvars, word_at};
use zeddy_fifteen::listing::{Edition, Model, Puzzle};
use zeddy_fifteen::{Board, Rules, solver};
use zeddy_machine::Event;
use zeddy_session::StartChoice;
use zeddy_session::{Emulator, Options, Stop};

use crate::twin::{
    NONSENSE, Twin, legal_move, original_rom, our_firmware, run_fast, wrapping_tile,
};

/// The model starts from the SEED that RAND leaves, since it cannot know the time.
fn deal(mut emulator: Emulator) -> Twin<Puzzle> {
    const LINE_AFTER_RAND: u16 = 3;
    emulator.machine_mut().watch_lines(true);
    let deadline = emulator.deadline();
    while emulator.advance(deadline).expect("RAND is reached") != Event::Line(LINE_AFTER_RAND) {}
    emulator.machine_mut().watch_lines(false);
    let seed = word_at(emulator.memory(), sysvars::SEED);
    Twin::start(
        Puzzle::run(Edition::Mended, seed),
        emulator,
        format!("fifteen-mended, RAND {seed}"),
    )
}

fn board_in(emulator: &Emulator) -> Board {
    Board::new(&Vec::from_iter(
        emulator
            .numbers("A")
            .unwrap()
            .iter()
            .map(|&tile| tile as usize),
    ))
    .unwrap()
}

fn assert_new_and_solvable(deals: u16) {
    let open = |seed| Emulator::open("fifteen-mended", &our_firmware().seed(seed)).unwrap();
    let board = |index| board_in(&deal(open(index * 163)).emulator);
    let boards: HashSet<Board> = (0..deals).into_par_iter().map(board).collect();
    // RND has only 65,536 states, so two deals are the same about once in 2,700 pairs.
    assert!(boards.len() >= usize::from(deals - deals / 20));
    assert!(boards.iter().all(|board| board.is_solvable(Rules::Plain)));
}

#[test]
fn each_seed_deals_a_new_solvable_board() {
    assert_new_and_solvable(8);
}

#[test]
#[ignore = "slow: deals 200 boards"]
fn two_hundred_deals_are_new_and_solvable() {
    assert_new_and_solvable(200);
}

#[test]
fn with_no_seed_the_deal_depends_on_when_the_player_starts_it() {
    // Line 890 saves a copy that starts itself, at the line after.
    let listing = zeddy_programs::find("fifteen-mended").unwrap().listing;
    let saved_by_itself = BuildOptions {
        autostart: Some(891),
        ..BuildOptions::default()
    };
    let saved_by_itself = listing::build(listing.as_bytes(), &saved_by_itself)
        .unwrap()
        .image;
    let mut loaded_only = our_firmware();
    loaded_only.start = StartChoice::Never;
    for (options, keys) in [(loaded_only, "RUN\n"), (our_firmware(), "\n")] {
        let deal_after = |frames| {
            let mut emulator = Emulator::from_bytes(&saved_by_itself, &options).unwrap();
            emulator.run().unwrap();
            emulator.run_frames(frames).unwrap();
            emulator.type_text(keys).unwrap();
            emulator.run().unwrap();
            board_in(&emulator)
        };
        assert_ne!(deal_after(60), deal_after(75), "{keys:?}");
    }
}

fn survive_slips_and_win(options: &Options, seed: u16) {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let mut twin = deal(run_fast("fifteen-mended", options, seed));
    let mut moves = 0;
    let mut wraps_refused = HashSet::new();
    // Until a wrap-around move has been tried in each direction.
    while wraps_refused.len() < 2 {
        let board = twin.board();
        if let Some(tile) = wrapping_tile(&board) {
            twin.reply(tile);
            assert_eq!(board_in(&twin.emulator), board);
            wraps_refused.insert(board.blank() % 4);
        }
        twin.reply(legal_move(&board, Rules::Plain, &mut random));
        moves += 1;
    }
    let solution = solver::quick(&twin.board(), Rules::Plain).unwrap();
    for &tile in &solution {
        // These are the cells where a wrong number stops the original.
        if [12, 15].contains(&twin.board().blank()) {
            twin.reply(99);
        }
        twin.reply(tile);
    }
    let expected = format!("YOU WON IN ONLY {} MOVES", moves + solution.len());
    assert_eq!(twin.emulator.screen()[12], expected);

    let mut twin = deal(run_fast("fifteen-mended", options, seed));
    for reply in NONSENSE.into_iter().chain(["16", "17"]) {
        twin.reply(reply);
        assert_eq!(twin.emulator.run().unwrap(), Stop::Input);
    }
    twin.reply(0);
    assert_eq!(twin.model.report().unwrap().to_string(), "9/155");
}

#[test]
fn no_slip_stops_it_and_the_count_is_true() {
    survive_slips_and_win(&our_firmware(), 1);
}

#[test]
#[ignore = "needs the original ROM: set ZEDDY_ORIGINAL_ROM"]
fn no_slip_stops_it_on_the_original_rom_needs_data() {
    survive_slips_and_win(&original_rom(), 2);
}
