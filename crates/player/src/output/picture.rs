//! The picture to show.

use zeddy_basic::Memory;
use zeddy_basic::charset::INVERSE;
use zeddy_basic::screen::{self, COLUMNS, Cells, ROWS};
use zeddy_machine::{Border, Frame, Model, Picture};

const FONT_ADDRESS: usize = 0x1E00;

/// All that decides the picture, in a form that is quick to compare with the last one.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    pub(crate) frame: Frame,
    pub(crate) model: Model,
    pub(crate) border: Border,
    /// Characters drawn over the screen's own: each one's place among the 768, and its shape.
    pub(crate) overlay: Vec<(usize, [u8; 8])>,
}

impl Screen {
    /// The width and the height of [`Self::picture`].
    pub fn size(&self) -> (usize, usize) {
        let (left, top) = self.border.margins(self.model);
        (COLUMNS * 8 + 2 * left, ROWS * 8 + 2 * top)
    }

    pub fn picture(&self) -> Picture {
        let mut picture = self.frame.picture(self.model, self.border);
        let left = (picture.width - COLUMNS * 8) / 2;
        let top = (picture.height - ROWS * 8) / 2;
        for (place, shape) in &self.overlay {
            for (across, down) in (0..64).map(|pixel| (pixel % 8, pixel / 8)) {
                let x = left + place % COLUMNS * 8 + across;
                let y = top + place / COLUMNS * 8 + down;
                let is_paper = shape[down] << across & 0x80 == 0;
                picture.pixels[y * picture.width + x] = if is_paper { 0xFFFFFF } else { 0 };
            }
        }
        picture
    }
}

/// What turns the screen in `memory` into `cells`, in the firmware's font.
pub(crate) fn overlay(memory: &Memory, cells: &Cells) -> Vec<(usize, [u8; 8])> {
    let shape = |code: u8| {
        let flip = if code & INVERSE == 0 { 0 } else { 0xFF };
        std::array::from_fn(|line| {
            memory[FONT_ADDRESS + usize::from(code & 0x3F) * 8 + line] ^ flip
        })
    };
    let shown = screen::cells(memory);
    (shown
        .as_flattened()
        .iter()
        .zip(cells.as_flattened())
        .enumerate())
    .filter(|(_, (old, new))| old != new)
    .map(|(place, (_, &code))| (place, shape(code)))
    .collect()
}
