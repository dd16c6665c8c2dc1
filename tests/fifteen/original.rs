//! The 1980s listing.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use zeddy_fifteen::listing::{Edition, Model, Puzzle};
use zeddy_fifteen::{Board, Rules};
use zeddy_session::{Emulator, Options};
use zeddy_test_support::data;

use crate::twin::{Twin, legal_move, original_rom, our_firmware, wrapping_tile};

fn compare_deals(options: &Options, seeds: impl IntoParallelIterator<Item = u16>) {
    seeds
        .into_par_iter()
        .for_each(|seed| drop(Twin::deal_fast(options, seed)));
}

/// Seeds from the whole range, with the last, and the one after which RND is exactly 0.
fn two_hundred_seeds() -> Vec<u16> {
    (0..198)
        .map(|index| index * 331)
        .chain([45438, 65535])
        .collect()
}

#[test]
fn the_model_deals_as_the_listing_does() {
    compare_deals(&our_firmware(), two_hundred_seeds());
}

#[test]
#[ignore = "needs the original ROM: set ZEDDY_ORIGINAL_ROM"]
fn the_model_deals_as_the_listing_does_on_the_original_rom_needs_data() {
    compare_deals(&original_rom(), two_hundred_seeds());
}

#[test]
#[ignore = "on demand: all 65,536 seeds, or the part that ZEDDY_SEEDS gives as START..END"]
fn the_model_deals_as_the_listing_does_for_every_seed_on_demand() {
    let part = std::env::var("ZEDDY_SEEDS").unwrap_or_else(|_| "0..65536".into());
    let ends = part
        .split_once("..")
        .and_then(|(first, last)| first.parse().ok().zip(last.parse().ok()));
    let (start, end): (u32, u32) = ends
        .filter(|&(start, end)| start < end && end <= 0x10000)
        .expect("ZEDDY_SEEDS is like 0..4096");
    let (first, last) = (start as u16, (end - 1) as u16);
    compare_deals(&our_firmware(), first..=last);
    println!("the deals agree for seeds {first} to {last}");
}

/// A reply of some kind that a player might give, and the name of that kind.
fn random_reply(board: &Board, random: &mut fastrand::Rng) -> (&'static str, String) {
    let legal = legal_move(board, Rules::Plain, random);
    let stuck = (1..=16).filter(|&tile| !board.can_slide(tile, Rules::Wrap));
    let stuck = random.choice(Vec::from_iter(stuck)).unwrap();
    match (random.u8(..16), wrapping_tile(board)) {
        (0..6, Some(tile)) => ("wrap-around", tile.to_string()),
        (6..8, _) => ("illegal", stuck.to_string()),
        (8, _) => ("out of range", random.i64(-999..99_999).to_string()),
        (9, _) => (
            "out of range",
            format!("{}E{}", random.i32(-99..999), random.i32(-40..35)),
        ),
        (10, _) => (
            "fractional",
            format!("{}.{}", random.u8(..16), random.u32(..1000)),
        ),
        // Near enough to a tile's number that rounding decides whether it is one.
        (11, _) => (
            "fractional",
            format!(
                "{legal}.{}{}",
                "0".repeat(random.usize(7..10)),
                random.u8(1..10)
            ),
        ),
        (12, _) => (
            "name",
            random
                .choice(["I", "J", "M", "R", "S", "X", "Y"])
                .unwrap()
                .into(),
        ),
        _ => ("legal", legal),
    }
}

/// Plays random replies, and every fourth game that survives them to a win.
fn compare_random_games(options: &Options, seeds: Range<u16>) -> BTreeSet<String> {
    let play = |seed: u16| {
        let mut random = fastrand::Rng::with_seed(seed.into());
        let mut twin = Twin::deal_fast(options, random.u16(..));
        let mut seen = Vec::new();
        while seen.len() < 16 && twin.report().is_none() {
            let (kind, reply) = random_reply(&twin.board(), &mut random);
            twin.reply(reply);
            seen.push(kind.to_owned());
        }
        if twin.report().is_none() && seed.is_multiple_of(4) {
            twin.win(Rules::Wrap);
        }
        seen.into_iter().chain(twin.report())
    };
    seeds.into_par_iter().flat_map_iter(play).collect()
}

fn assert_covers(seen: &BTreeSet<String>) {
    for wanted in [
        "legal",
        "illegal",
        "wrap-around",
        "out of range",
        "fractional",
        "name",
        "3/210",
        "9/870",
    ] {
        assert!(seen.contains(wanted), "no game had {wanted}: {seen:?}");
    }
}

#[test]
fn the_model_agrees_at_every_move_of_random_games() {
    assert_covers(&compare_random_games(&our_firmware(), 0..12));
}

#[test]
#[ignore = "needs the original ROM: set ZEDDY_ORIGINAL_ROM"]
fn the_model_agrees_at_every_move_of_random_games_on_the_original_rom_needs_data() {
    assert_covers(&compare_random_games(&original_rom(), 0..40));
}

#[test]
#[ignore = "needs a folder of the family's ROMs: set ZEDDY_FAMILY_ROMS"]
fn the_model_agrees_on_each_basic_rom_of_the_family_needs_data() {
    let folder = data::family_roms();
    let is_basic = |path: &std::path::PathBuf| {
        let firmware =
            zeddy_machine::Firmware::from_image(&std::fs::read(path).unwrap_or_default());
        firmware.is_ok_and(|it| it.table().is_some())
    };
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let roms: Vec<_> = paths.filter(is_basic).collect();
    assert!(roms.len() >= 6, "only {roms:?} were found");
    for rom in roms {
        println!("{}", rom.display());
        let options = Options::default().rom(rom);
        compare_deals(&options, two_hundred_seeds().split_off(180));
        Twin::deal_fast(&options, 1).win(Rules::Wrap);
        // The TS1500 reads some fractions one bit apart from the other ROMs and the model.
        if Twin::deal_fast(&options, 0).emulator.machine().model() != zeddy_session::Model::Ts1500 {
            compare_random_games(&options, 0..3);
        }
    }
}

fn fill_the_screen(options: &Options) {
    // With a number of four characters the complaint just fits its row, and with five it does not.
    for (replies, report) in [
        (&["1234"; 6][..], "5/185"),
        (&["12345"; 4], "5/190"),
        (&["-1.25", "-1.25", "1", "1"], "5/185"),
        (&["1E20", "1E20", "1", "1E20"], "5/190"),
        (&["1", "1", "1", "1", "12345"], "5/190"),
    ] {
        let mut twin = Twin::deal_fast(options, 0);
        replies.iter().for_each(|reply| twin.reply(reply));
        if twin.report().is_none() {
            twin.reply(1);
        }
        assert_eq!(twin.report().as_deref(), Some(report), "{replies:?}");
    }
}

#[test]
fn complaints_of_any_length_fill_the_screen_as_the_model_says() {
    fill_the_screen(&our_firmware());
}

#[test]
#[ignore = "needs the original ROM: set ZEDDY_ORIGINAL_ROM"]
fn complaints_of_any_length_fill_the_screen_on_the_original_rom_needs_data() {
    fill_the_screen(&original_rom());
}

#[test]
fn the_comparison_fails_when_a_line_is_changed() {
    let listing = zeddy_programs::find("fifteen").unwrap().listing;
    let first_difference = |listing: &str| {
        let emulator = Emulator::from_listing(listing, &our_firmware().seed(0)).unwrap();
        let mut twin = Twin::unchecked(Puzzle::run(Edition::Original, 0), emulator, String::new());
        twin.compare()?;
        // A wrap-around move, an illegal one, and the end.
        ["12", "1", "0"].iter().try_for_each(|reply| {
            twin.give(reply);
            twin.compare()
        })?;
        assert!(twin.model.report().is_some());
        Ok::<(), String>(())
    };
    assert_eq!(first_difference(listing), Ok(()));
    for (line, changed, noticed_in) in [
        ("60 LET R=INT (RND*16)+1", "60 LET R=16-INT (RND*16)", "A()"),
        ("15 LET M=0", "15 LET M=0*RND", "A()"),
        ("130 PRINT", "130 PRINT \"\" AND RND", "SEED"),
        ("370 LET B(8)=15", "370 LET B(8)=14", "B()"),
        ("240 LET M=M+1", "240 LET M=M+2", "M"),
        ("510 LET S=0", "510 LET S=2", "S"),
        ("615 PRINT", "615 LET Z=0", "Z"),
        (
            "635 IF A(I)=16 THEN PRINT \"  \";",
            "635 IF A(I)=16 THEN PRINT \" \";",
            "row 6",
        ),
        ("710 IF X+1>16 THEN GOTO 725", "710 GOTO 735", "A()"),
        ("155 IF X=0 THEN STOP", "156 IF X=0 THEN STOP", "the report"),
    ] {
        let edited = listing.replace(&format!("\n{line}\n"), &format!("\n{changed}\n"));
        let difference = first_difference(&edited).expect_err(changed);
        assert!(
            difference.starts_with(&format!("{noticed_in} differs")),
            "{changed}: {difference}"
        );
    }
}

/// Returns how many of the deals needed a wrap-around move.
fn win_by_the_solver(seeds: Range<u16>) -> usize {
    let needed_a_wrap = |&seed: &u16| {
        let mut twin = Twin::deal_fast(&our_firmware(), seed);
        let solvable = twin.board().is_solvable(Rules::Plain);
        twin.win(Rules::Wrap);
        assert!(twin.emulator.screen()[12].starts_with("YOU WON IN ONLY"));
        !solvable
    };
    seeds.into_par_iter().filter(needed_a_wrap).count()
}

#[test]
fn the_solver_wins_a_solvable_deal_and_an_unsolvable_one() {
    assert_eq!(win_by_the_solver(0..2), 1);
}

#[test]
#[ignore = "slow: plays over 5,000 moves"]
fn the_solver_wins_a_hundred_deals() {
    assert!((30..70).contains(&win_by_the_solver(0..100)));
}
