//! The window's pixels, and the characters that can be read in them.

use std::ops::Range;

use zeddy_basic::screen;

pub(crate) const PAPER: u32 = 0xE2DFD4;
pub(crate) const INK: u32 = 0x161614;
const BORDER_LINES: usize = 24;
const FONT_ADDRESS: usize = 0x1E00;

#[derive(Clone, PartialEq)]
pub(crate) struct Shot {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u32>,
}

impl Shot {
    /// A rectangle of the file in which Xvfb keeps its screen.
    pub(crate) fn from_xwd(
        file: &[u8],
        (left, top): (usize, usize),
        (width, height): (usize, usize),
    ) -> Option<Self> {
        let field = |number: usize| {
            u32::from_be_bytes(file[number * 4..][..4].try_into().unwrap()) as usize
        };
        let (header_bytes, line_bytes, colours) = (field(0), field(12), field(19));
        let mut pixels = Vec::with_capacity(width * height);
        for y in top..top + height {
            let line = file
                .get(header_bytes + 12 * colours + y * line_bytes + 4 * left..)?
                .get(..4 * width)?;
            pixels.extend(
                line.as_chunks()
                    .0
                    .iter()
                    .map(|&pixel| u32::from_ne_bytes(pixel) & 0xFFFFFF),
            );
        }
        Some(Self {
            width,
            height,
            pixels,
        })
    }

    pub(crate) fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// The points of this colour, from the top.
    pub(crate) fn points_of(&self, colour: u32) -> impl Iterator<Item = (usize, usize)> {
        let places = self
            .pixels
            .iter()
            .enumerate()
            .filter(move |&(_, &pixel)| pixel == colour);
        places.map(|(place, _)| (place % self.width, place / self.width))
    }

    /// The columns and rows of the TV's picture, known by its border.
    fn picture(&self) -> Option<(Range<usize>, Range<usize>)> {
        let (left, top) = self.points_of(PAPER).next()?;
        let width = (left..self.width)
            .take_while(|&x| self.pixel(x, top) == PAPER)
            .count();
        let height = (top..self.height)
            .take_while(|&y| self.pixel(left, y) == PAPER)
            .count();
        Some((left..left + width, top..top + height))
    }

    /// The top left of the characters, and the size of one of their pixels.
    pub(crate) fn text_area(&self) -> Option<(usize, usize, usize)> {
        let (columns, rows) = self.picture()?;
        let scale = Some((columns.len() / 256).min(rows.len() / 192)).filter(|&scale| scale > 0)?;
        Some((
            columns.start + (columns.len() - 256 * scale) / 2,
            rows.start + (rows.len() - 192 * scale) / 2,
            scale,
        ))
    }

    /// The 24 rows, if every cell is exactly one of the font's shapes.
    pub(crate) fn rows(&self) -> Option<Vec<String>> {
        let (columns, rows) = self.picture()?;
        let (width, height) = (columns.len() as f64, rows.len() as f64);
        // The border may be whole or cropped, and a long message covers its foot.
        let scales = [
            width / 320.0,
            width / 264.0,
            height / 200.0,
            (height / 200.0).floor(),
        ];
        scales
            .into_iter()
            .filter(|&scale| scale >= 1.0)
            .flat_map(|scale| {
                let left = columns.start as f64 + (width - 256.0 * scale) / 2.0;
                let margins = [(height - 192.0 * scale) / 2.0, BORDER_LINES as f64 * scale];
                margins
                    .into_iter()
                    .filter_map(move |margin| self.rows_at(left, rows.start as f64 + margin, scale))
            })
            // A wrong guess can miss all of the text, and find a blank screen.
            .max_by_key(|rows| rows.concat().len())
    }

    fn rows_at(&self, left: f64, top: f64, scale: f64) -> Option<Vec<String>> {
        // Only the edge of a ZX81 pixel is blended, and at a whole scale none of it is.
        let size = if scale.fract() == 0.0 {
            scale as usize
        } else {
            1
        };
        let start = |from: f64, place: usize| {
            (from + (place as f64 + 0.5) * scale - (size - 1) as f64 / 2.0 + 0.01) as usize
        };
        let is_ink = |x: usize, y: usize| {
            let corner = start(top, y) * self.width + start(left, x);
            let colour = *self.pixels.get(corner)?;
            let is_even = (0..size * size).all(|place| {
                self.pixels
                    .get(corner + place / size * self.width + place % size)
                    == Some(&colour)
            });
            let is_pure = colour == INK || colour == PAPER || scale.fract() != 0.0;
            (is_even && is_pure).then_some(colour < PAPER / 2)
        };
        let code_at = |row: usize, column: usize| {
            let mut shape = 0u64;
            for place in 0..64 {
                shape =
                    shape << 1 | u64::from(is_ink(column * 8 + place % 8, row * 8 + place / 8)?);
            }
            let shapes = zeddy_roms::IMAGE[FONT_ADDRESS..][..512].as_chunks().0;
            let code_of = |shape: u64| {
                shapes
                    .iter()
                    .position(|&known| u64::from_be_bytes(known) == shape)
            };
            code_of(shape)
                .or_else(|| Some(code_of(!shape)? + 0x80))
                .map(|code| code as u8)
        };
        let row = |row| {
            Some(screen::row_text(
                &(0..32)
                    .map(|column| code_at(row, column))
                    .collect::<Option<Vec<_>>>()?,
            ))
        };
        (0..24).map(row).collect()
    }
}
