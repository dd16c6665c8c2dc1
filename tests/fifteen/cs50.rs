//! CS50's game in BASIC.

use zeddy_fifteen::listing::Cs50Listing;
use zeddy_fifteen::{Rules, SIZES};
use zeddy_session::Options;
use zeddy_test_support::data;

use crate::twin::{
    NONSENSE, Twin, legal_move, original_rom, our_firmware, run_fast, wrapping_tile,
};

fn start(options: &Options) -> Twin<Cs50Listing> {
    Twin::start(
        Cs50Listing::run(),
        run_fast("fifteen-cs50", options, 0),
        "fifteen-cs50".into(),
    )
}

fn assert_wins(options: &Options, size: usize, moves: &str) {
    let mut twin = start(options);
    twin.reply(size);
    moves.lines().for_each(|tile| twin.reply(tile));
    assert_eq!(twin.emulator.screen()[2 * size + 2], "FTW");
}

fn win_by_the_shipped_moves(options: &Options) {
    assert_wins(options, 3, include_str!("../../programs/3x3.txt"));
    assert_wins(options, 4, include_str!("../../programs/4x4.txt"));
}

fn compare_random_games(options: &Options) {
    for size in SIZES {
        let mut random = fastrand::Rng::with_seed(size as u64);
        let mut twin = start(options);
        twin.reply(size);
        for _ in 0..24 {
            let board = twin.board();
            twin.reply(match (random.u8(..6), wrapping_tile(&board)) {
                (0, _) => random.choice(NONSENSE).unwrap().to_owned(),
                (1, _) => random.usize(1..=size * size).to_string(),
                (2, Some(tile)) => tile.to_string(),
                _ => legal_move(&board, Rules::Plain, &mut random),
            });
        }
        twin.reply(0);
        assert_eq!(twin.report().as_deref(), Some("9/130"));
    }
}

#[test]
fn the_shipped_move_files_win() {
    win_by_the_shipped_moves(&our_firmware());
}

#[test]
#[ignore = "needs CS50's move files: set ZEDDY_SHARED"]
fn the_courses_own_move_files_win_needs_shared() {
    let shared = data::shared();
    for size in [3, 4] {
        let moves = std::fs::read_to_string(shared.join(format!("fifteen/cs50-{size}x{size}.txt")));
        assert_wins(&our_firmware(), size, &moves.unwrap());
    }
}

#[test]
fn the_model_agrees_at_every_move_on_every_size() {
    compare_random_games(&our_firmware());
}

#[test]
#[ignore = "slow: plays over 5,000 moves"]
fn the_solver_wins_every_size() {
    for size in SIZES {
        let mut twin = start(&our_firmware());
        twin.reply(size);
        twin.win(Rules::Plain);
    }
}

#[test]
#[ignore = "needs the original ROM: set ZEDDY_ORIGINAL_ROM"]
fn it_plays_the_same_on_the_original_rom_needs_data() {
    win_by_the_shipped_moves(&original_rom());
    compare_random_games(&original_rom());
}

#[test]
fn it_asks_again_until_the_size_is_from_3_to_9() {
    let mut twin = start(&our_firmware());
    for reply in NONSENSE.into_iter().chain(["2", "10"]) {
        twin.reply(reply);
    }
    assert_eq!(twin.emulator.screen()[2], "BOARD SIZE (3 TO 9)?");
    twin.reply(3);
    assert_eq!(twin.emulator.screen()[6], " 2  1  ▄");

    let mut twin = start(&our_firmware());
    twin.reply(0);
    assert_eq!(twin.report().as_deref(), Some("9/50"));
}
