//! Text at any size, in the fixed-width typeface Hack, with the ZX81's graphics and inverse video.

use std::collections::HashMap;

use ab_glyph::{Font as _, FontRef, ScaleFont as _, point};

use zeddy_basic::charset::{self, INVERSE};
use zeddy_player::text::cell_code;

use super::canvas::{Canvas, Colour};

/// A size of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Type {
    /// The pixels from one character to the next. Being whole, it keeps the strokes sharp.
    pub advance: i32,
}

impl Type {
    pub(super) fn line_height(self) -> i32 {
        self.advance * 9 / 4
    }

    pub(super) fn width(self, text: &str) -> i32 {
        text.chars().count() as i32 * self.advance
    }

    pub(super) fn columns(self, width: i32) -> usize {
        (width / self.advance).max(0) as usize
    }
}

/// A character's inked pixels, from the top left of its line.
type Ink = Vec<(i32, i32, u8)>;

pub(super) struct Font {
    outlines: FontRef<'static>,
    drawn: HashMap<(char, Type), Ink>,
}

impl Default for Font {
    fn default() -> Self {
        let outlines = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR)
            .expect("the built-in font is sound");
        Self {
            outlines,
            drawn: HashMap::new(),
        }
    }
}

impl Font {
    /// Draws a line of text with its top left at `(x, y)`, and returns the x of its end.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        (mut x, y): (i32, i32),
        size: Type,
        colour: Colour,
        text: &str,
    ) -> i32 {
        for character in text.chars() {
            let ink =
                self.drawn
                    .entry((character, size))
                    .or_insert_with(|| match cell_code(character) {
                        Some(code) => rasterise_cell(&self.outlines, code, size),
                        None => rasterise(&self.outlines, character, size),
                    });
            ink.iter().for_each(|&(across, down, cover)| {
                canvas.blend(x + across, y + down, colour, cover)
            });
            x += size.advance;
        }
        x
    }
}

/// Whether a graphic character has ink at a point in a cell of this size. Grey has dots `dot` wide.
pub(super) fn is_inked(
    code: u8,
    (x, y): (i32, i32),
    (width, height): (i32, i32),
    dot: i32,
) -> bool {
    let (is_right, is_lower) = (x >= width / 2, y >= height / 2);
    let is_grey = (x / dot + y / dot) % 2 == 0;
    let is_set = match code & !INVERSE {
        8 => is_grey,
        9 => is_grey && is_lower,
        10 => is_grey && !is_lower,
        quarters => quarters >> (u8::from(is_right) + 2 * u8::from(is_lower)) & 1 != 0,
    };
    is_set != (code & INVERSE != 0)
}

/// A graphic or an inverse character, which fills its cell so that it joins its neighbours.
fn rasterise_cell(outlines: &FontRef, code: u8, size: Type) -> Ink {
    let (width, height, plain) = (size.advance, size.line_height() - 2, code & !INVERSE);
    let letter = charset::to_char(plain).filter(|_| plain >= charset::QUOTE);
    let strokes = letter.map(|letter| rasterise(outlines, letter, size));
    let cover = |x, y| match &strokes {
        Some(strokes) => {
            let stroke = strokes.iter().find(|it| (it.0, it.1) == (x, y + 1));
            u8::MAX - stroke.map_or(0, |it| it.2)
        }
        None => u8::MAX * u8::from(is_inked(code, (x, y), (width, height), 1 + width / 8)),
    };
    let points = (0..width * height).map(|place| (place % width, place / width));
    points.map(|(x, y)| (x, y + 1, cover(x, y))).collect()
}

fn rasterise(outlines: &FontRef, character: char, size: Type) -> Ink {
    let id = outlines.glyph_id(if character.is_control() {
        ' '
    } else {
        character
    });
    let scale = size.advance as f32 / outlines.as_scaled(1.0).h_advance(outlines.glyph_id('0'));
    let baseline = (size.line_height() as f32 * 0.5 + size.advance as f32 * 0.6).round();
    let mut ink = Ink::new();
    if let Some(outline) =
        outlines.outline_glyph(id.with_scale_and_position(scale, point(0.0, baseline)))
    {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            // Light strokes on a dark ground look too thin when they are blended linearly.
            let cover = (cover.clamp(0.0, 1.0).powf(0.8) * 255.0) as u8;
            ink.extend((cover > 4).then_some((
                corner.x as i32 + x as i32,
                corner.y as i32 + y as i32,
                cover,
            )));
        });
    }
    ink
}
