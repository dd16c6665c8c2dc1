//! Choosing which of a game's keys the arrows and Space should press.

use zeddy_machine::{Direction, KeyFinder, Keys, Machine};
use zeddy_session::settings::Arrows;

use super::{each, labelled};
use crate::keyboard::without_break;

/// In the order of [`Arrows`], as are the layouts.
const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];
/// What is seen to move can mislead, in a maze or a game that scrolls, so custom comes first.
const LAYOUTS: [&str; 8] = [
    "7658", "WSAD", "WXAD", "QAOP", "AZNM", "QZBM", "IKJL", "KJHL",
];
const PAIRS: [&[&str]; 2] = [
    &["76", "QA", "WS", "AZ"],
    &["58", "OP", "ZX", "AD", "NM", "KL"],
];
const FIRE_KEYS: &str = "0 M\n";
/// Among more keys than this, two that look like a pair may be so by chance.
const FEW_KEYS: u32 = 10;

/// Whether the keys seem to be for steering, and not for giving a move or a choice.
pub(crate) fn is_steered(finder: &KeyFinder) -> bool {
    let moves = |way: &Direction| !finder.keys_moving(*way).is_empty();
    has_few_keys(finder) || DIRECTIONS.chunks(2).any(|axis| axis.iter().all(moves))
}

fn has_few_keys(finder: &KeyFinder) -> bool {
    finder.keys().bits().count_ones() <= FEW_KEYS
}

/// None unless they would give a key to an arrow that now presses none of the game's.
pub(crate) fn arrows_to_suit(finder: &KeyFinder, now: Arrows, machine: &Machine) -> Option<Arrows> {
    let is_key = |key: Keys| finder.keys().contains(key);
    let layout = (LAYOUTS.iter()).find(|layout| layout.chars().map(labelled).all(is_key));
    let mut found = match layout {
        Some(layout) => Vec::from_iter(layout.chars().map(|label| Some(labelled(label)))),
        None => [pair(finder, 0), pair(finder, 1)].concat(),
    };
    found.iter().flatten().next()?;
    let steering = (found.iter().flatten()).fold(Keys::NONE, |all, &key| all | key);
    let sideways = finder.keys_moving(Direction::Left) | finder.keys_moving(Direction::Right);
    let spare = finder.keys().without(steering);
    let usual = FIRE_KEYS.chars().map(labelled);
    let mut fire = (usual.filter(|&key| spare.contains(key)))
        .chain(each(spare.without(sideways)).filter(|_| has_few_keys(finder)));
    // What moves up when nothing steers that way is a shot.
    let shot = each(finder.keys_moving(Direction::Up)).find(|&key| spare.contains(key));
    let is_usual = |key: &Keys| FIRE_KEYS.chars().any(|label| labelled(label) == *key);
    let first = fire.next();
    found.push(first.filter(is_usual).or(shot).or(first));

    let (mut arrows, mut is_better) = (now, false);
    for (key, found) in arrows.keys.iter_mut().zip(found) {
        is_better |= found.is_some() && !is_key(without_break(*key, machine));
        *key = found.unwrap_or(*key);
    }
    is_better.then_some(arrows)
}

/// The keys for up and down, or on axis 1 for left and right.
fn pair(finder: &KeyFinder, axis: usize) -> [Option<Keys>; 2] {
    let moving = [0, 1].map(|way| finder.keys_moving(DIRECTIONS[2 * axis + way]));
    let mut customary =
        (PAIRS[axis].iter()).map(|it| [0, 1].map(|way| labelled(it.as_bytes()[way].into())));
    let is_likely = |&[first, second]: &[Keys; 2]| {
        let is_seen = moving[0].contains(first) || moving[1].contains(second);
        let is_belied = moving[1].contains(first) || moving[0].contains(second);
        finder.keys().contains(first | second) && !is_belied && (is_seen || has_few_keys(finder))
    };
    let seen = || Some([each(moving[0]).next()?, each(moving[1]).next()?]);
    (customary.find(is_likely).or_else(seen)).map_or([None; 2], |pair| pair.map(Some))
}
