//! Which way a key moved something, judged from two pictures.

use crate::{Border, Machine};

/// More pixels than this have not moved: the screen has scrolled, or is another.
const MOST_PIXELS: i64 = 1500;
/// A change that spans no more than this may be one character in the place of another.
const CELL_PIXELS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Whether each pixel stands out from the background, and the width of a line of them.
pub(crate) struct Ink(Vec<bool>, usize);

impl Ink {
    pub(crate) fn of(machine: &Machine) -> Self {
        let picture = machine.next_frame().picture(machine.model(), Border::Small);
        let is_dark = |pixel: &u32| pixel & 0x80_8080 == 0;
        let dark = picture.pixels.iter().filter(|it| is_dark(it)).count();
        let ink_is_dark = dark < picture.pixels.len() / 2;
        let ink = picture.pixels.iter().map(|it| is_dark(it) == ink_is_dark);
        Self(ink.collect(), picture.width)
    }

    /// The way from the ink that only this has to the ink that only `other` has, if that is plain.
    pub(crate) fn motion_to(&self, other: &Self) -> Option<Direction> {
        let mut sums = [[0; 3]; 2];
        let (mut least, mut most) = ([usize::MAX; 2], [0; 2]);
        for (place, (&old, &new)) in self.0.iter().zip(&other.0).enumerate() {
            if old != new {
                let (x, y) = (place % self.1, place / self.1);
                least = [least[0].min(x), least[1].min(y)];
                most = [most[0].max(x), most[1].max(y)];
                let sum = &mut sums[usize::from(new)];
                *sum = [sum[0] + 1, sum[1] + x as i64, sum[2] + y as i64];
            }
        }
        let [lost, gained] = sums;
        let (fewer, more) = (lost[0].min(gained[0]), lost[0].max(gained[0]));
        let is_one_cell = (0..2).all(|axis| most[axis].saturating_sub(least[axis]) < CELL_PIXELS);
        if fewer == 0 || is_one_cell || more > fewer * 2 || more > MOST_PIXELS {
            return None;
        }
        let [across, down] = [1, 2].map(|axis| gained[axis] / gained[0] - lost[axis] / lost[0]);
        let ways = [
            (Direction::Up, -down, across),
            (Direction::Down, down, across),
            (Direction::Left, -across, down),
            (Direction::Right, across, down),
        ];
        let plain = ways
            .into_iter()
            .find(|(_, along, aside)| *along > 3 * aside.abs());
        plain.map(|(direction, ..)| direction)
    }
}
