//! The pictures that scenarios expect, and those that explain a failure.

use std::io::Cursor;
use std::path::Path;

use zeddy_basic::Memory;
use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::screen::{COLUMNS, ROWS};
use zeddy_machine::{Border, Picture};
use zeddy_session::files::Files;
use zeddy_session::{Error, Model};

pub(crate) const CELL: usize = 8;
const FONT: usize = 0x1E00;
const BLACK: u32 = 0x000000;
const WHITE: u32 = 0xFFFFFF;
const RED: u32 = 0xE00000;
const GREEN: u32 = 0x00A000;
/// A whole roll of the printer's paper.
const MAX_PIXELS: u64 = (zeddy_addons::ROLL_ROWS * zeddy_addons::PAPER_DOTS) as u64;

/// Reads any kind of PNG, since optimisers change the palette and depth.
pub(crate) fn read_png(path: &Path) -> Result<Picture, Error> {
    let fail = |problem: &dyn std::fmt::Display| {
        Error::in_file(path, format!("this is not a usable PNG file ({problem})"))
    };
    let mut decoder = png::Decoder::new(Cursor::new(Files::disk().read_bytes(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(|error| fail(&error))?;
    if u64::from(reader.info().width) * u64::from(reader.info().height) > MAX_PIXELS {
        return Err(fail(&"it is far larger than a screenshot"));
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader
        .next_frame(&mut bytes)
        .map_err(|error| fail(&error))?;
    let pixels = bytes[..frame.buffer_size()]
        .chunks(frame.color_type.samples())
        .map(|samples| match *samples {
            [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
            _ => u32::from(samples[0]) * 0x010101,
        });
    Ok(Picture {
        width: frame.width as usize,
        height: frame.height as usize,
        pixels: pixels.collect(),
    })
}

/// The border that gives a screenshot of this picture's size.
pub(crate) fn border_of(picture: &Picture, model: Model) -> Option<Border> {
    Border::ALL.into_iter().find(|border| {
        let (left, top) = border.margins(model);
        (picture.width, picture.height) == (COLUMNS * CELL + 2 * left, ROWS * CELL + 2 * top)
    })
}

pub(crate) fn count_differences(expected: &Picture, found: &Picture) -> usize {
    expected
        .pixels
        .iter()
        .zip(&found.pixels)
        .filter(|(expected, found)| expected != found)
        .count()
}

/// Ink that is missing is red and new ink is green, as in a diff. The rest is faded.
pub(crate) fn difference(expected: &Picture, found: &Picture) -> Option<Picture> {
    let pixels = expected
        .pixels
        .iter()
        .zip(&found.pixels)
        .map(|(&expected, &found)| match found {
            _ if expected == found => (found >> 2 & 0x3F3F3F) + 0xC0C0C0,
            WHITE => RED,
            _ => GREEN,
        });
    let is_same_size = (expected.width, expected.height) == (found.width, found.height);
    is_same_size.then(|| Picture {
        pixels: pixels.collect(),
        ..*found
    })
}

/// A character's rows of pixels, in the font of the ROM in `memory`.
pub(crate) fn glyph(memory: &Memory, code: u8) -> [u8; CELL] {
    let flip = if code & INVERSE == 0 { 0 } else { 0xFF };
    std::array::from_fn(|row| memory[FONT + usize::from(code & !INVERSE) * CELL + row] ^ flip)
}

/// Screen text, drawn in the font of the ROM in `memory`.
pub(crate) fn of_text(text: &str, memory: &Memory) -> Picture {
    let codes = |row: &str| {
        charset::from_screen_text(row).unwrap_or(vec![charset::QUESTION_MARK; row.chars().count()])
    };
    let rows: Vec<_> = text.lines().map(codes).collect();
    let (width, height) = (COLUMNS * CELL, ROWS * CELL);
    let pixels = (0..width * height).map(|place| {
        let (x, y) = (place % width, place / width);
        let code = rows
            .get(y / CELL)
            .and_then(|row| row.get(x / CELL))
            .copied()
            .unwrap_or(charset::SPACE);
        if glyph(memory, code)[y % CELL] << (x % CELL) & 0x80 != 0 {
            BLACK
        } else {
            WHITE
        }
    });
    Picture {
        width,
        height,
        pixels: pixels.collect(),
    }
}
