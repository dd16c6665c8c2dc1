//! The TV's picture, scaled by a whole number so that every pixel is the same size.

use std::iter::repeat_n;

use super::canvas::{Colour, Rect, mix};
use super::{Painter, Scene, theme};

pub const TEXT_WIDTH: usize = 256;
pub const TEXT_HEIGHT: usize = 192;

/// The blue-grey of a monochrome tube, and its black.
const PHOSPHOR: Colour = 0xE6EEF4;
const TUBE: Colour = 0x14171A;

impl Painter {
    /// The border is cropped sooner than the text is made smaller.
    pub(super) fn draw_picture(&mut self, area: Rect, scene: &Scene) {
        let picture = scene.screen.picture();
        let fits = |room: i32, text: usize, whole: usize| room / whole.min(text + 8) as i32;
        let scale = fits(area.width, TEXT_WIDTH, picture.width)
            .min(fits(area.height, TEXT_HEIGHT, picture.height))
            .max(1);
        let whole = area.centred(picture.width as i32 * scale, picture.height as i32 * scale);
        self.text_area = whole.centred(TEXT_WIDTH as i32 * scale, TEXT_HEIGHT as i32 * scale);
        let shown = whole.within(area);
        if shown != area {
            self.canvas.fill(area, theme::CASE);
        }

        let (scale, left) = (scale as usize, (shown.x - whole.x) as usize);
        let mut scaled = Scaled {
            source: &[],
            lit: Vec::new(),
            gap: Vec::new(),
        };
        for (y, row) in ((shown.y - whole.y) as usize..).zip(self.canvas.rows(shown)) {
            scaled.update(
                &picture.pixels[y / scale * picture.width..][..picture.width],
                scale,
                scene.tv,
            );
            let is_between_lines = scene.tv && y % scale >= scale - (scale + 1) / 3;
            let line = if is_between_lines {
                &scaled.gap
            } else {
                &scaled.lit
            };
            row.copy_from_slice(&line[left..][..row.len()]);
        }
    }
}

/// One line of the picture at the window's scale. Most lines are the same as the one before.
struct Scaled<'a> {
    source: &'a [Colour],
    lit: Vec<Colour>,
    /// The darker band between two of a TV's lines.
    gap: Vec<Colour>,
}

impl<'a> Scaled<'a> {
    fn update(&mut self, source: &'a [Colour], scale: usize, tv: bool) {
        if std::mem::replace(&mut self.source, source) == source {
            return;
        }
        self.lit.clear();
        for run in source.chunk_by(|a, b| a == b) {
            let colour = if tv { on_tube(run[0]) } else { run[0] };
            self.lit.extend(repeat_n(colour, run.len() * scale));
        }
        if tv {
            // The beam takes about a pixel to follow a change.
            let (mut beam, response) = (self.lit[0], (480 / (scale + 1)) as u8);
            for pixel in &mut self.lit {
                beam = if beam == *pixel {
                    beam
                } else {
                    mix(beam, *pixel, response)
                };
                *pixel = beam;
            }
            self.gap = self.lit.iter().map(|&pixel| mix(pixel, TUBE, 56)).collect();
        }
    }
}

fn on_tube(colour: Colour) -> Colour {
    let [colour, black, white] = [colour, TUBE, PHOSPHOR].map(u32::to_be_bytes);
    let level = |part: usize| {
        (u32::from(white[part] - black[part]) * u32::from(colour[part]) / 255) as u8 + black[part]
    };
    u32::from_be_bytes(std::array::from_fn(level))
}
