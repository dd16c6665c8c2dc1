//! The TV's picture at any size.
//!
//! Each of the window's pixels takes the average of what it covers. So a ZX81 pixel stays a sharp
//! block, only its edge is blended, and at a whole scale nothing is.

use std::ops::Range;

use zeddy_machine::Picture;

use super::canvas::{Colour, Rect, mix};
use super::look::{Look, PURE, TUBE};
use super::painter::Painter;
use super::scene::{Layout, Scene};
use super::theme;

pub(super) const TEXT_WIDTH: usize = 256;
pub(super) const TEXT_HEIGHT: usize = 192;
/// The border that is left on each side when there is little room.
const NARROWEST_BORDER: usize = 4;
/// The border is cropped sooner than the text is made smaller than this, or than the chosen scale.
const READABLE_SCALE: usize = 3;
/// So little over a whole scale, sharpness is worth more than size.
const NEARLY_WHOLE: f32 = 0.06;

/// The width that the picture needs to fill this height.
pub(super) fn width_at(height: i32) -> i32 {
    height * (TEXT_WIDTH + 4 * NARROWEST_BORDER) as i32
        / (TEXT_HEIGHT + 2 * NARROWEST_BORDER) as i32
}

impl Painter {
    /// Draws the lines that differ from the last picture's, and returns where.
    pub(super) fn draw_picture(&mut self, layout: &Layout, scene: &Scene) -> Vec<Rect> {
        let (area, picture) = (layout.picture, scene.screen.picture());
        let scale = scale_for(area, scene.screen.size(), scene.look);
        let scaled = |pixels: usize| (pixels as f32 * scale).round() as i32;
        let whole = area.centred(scaled(picture.width), scaled(picture.height));
        self.text_area = whole.centred(scaled(TEXT_WIDTH), scaled(TEXT_HEIGHT));
        let covered = area.within(layout.panel).height;
        let visible = area.split_bottom(covered).0.within(self.bounds());
        self.canvas.clip(visible);

        let mut changed = Vec::new();
        if (picture.width, picture.height) == (self.picture.width, self.picture.height) {
            for (columns, rows) in differences(&self.picture, &picture) {
                // Rounding and blending each reach a pixel further.
                let (left, top) = (scaled(columns.start) - 2, scaled(rows.start) - 2);
                // A TV's beam carries a change on along the line.
                let end = if scene.look.tv {
                    picture.width
                } else {
                    columns.end
                };
                let (right, bottom) = (scaled(end) + 2, scaled(rows.end) + 2);
                let part = Rect::new(whole.x + left, whole.y + top, right - left, bottom - top);
                changed.push(part.within(whole).within(visible));
            }
        } else {
            self.canvas.fill(visible, theme::CASE);
            changed.push(visible);
        }
        let mut scaler = Scaler::new(&picture, whole, scene.look);
        for &part in &changed {
            self.canvas.clip(part);
            scaler.draw(self);
        }
        self.picture = picture;
        changed
    }

    /// Draws a picture to fill `whole`.
    pub(super) fn draw_scaled(&mut self, picture: &Picture, whole: Rect, look: Look) {
        Scaler::new(picture, whole, look).draw(self);
    }
}

/// The y just under the last row of characters, if the picture is drawn in `area`.
pub(super) fn text_bottom(area: Rect, scene: &Scene) -> i32 {
    let scale = scale_for(area, scene.screen.size(), scene.look);
    (area.centred(0, (TEXT_HEIGHT as f32 * scale).ceil() as i32)).bottom() + 1
}

fn scale_for(area: Rect, (width, height): (usize, usize), look: Look) -> f32 {
    let fit = |width: usize, height: usize| {
        (area.width as f32 / width as f32).min(area.height as f32 / height as f32)
    };
    let cropped = fit(
        width.min(TEXT_WIDTH + 2 * NARROWEST_BORDER),
        height.min(TEXT_HEIGHT + 2 * NARROWEST_BORDER),
    );
    let scale = cropped.min(fit(width, height).max(READABLE_SCALE.min(look.scale) as f32));
    match scale.fract() {
        NEARLY_WHOLE.. if look.smooth => scale,
        _ => scale.floor(),
    }
    .max(1.0)
}

/// The columns and rows of each band of lines that have changed.
fn differences(old: &Picture, new: &Picture) -> Vec<(Range<usize>, Range<usize>)> {
    let mut bands: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let lines = old
        .pixels
        .chunks(old.width)
        .zip(new.pixels.chunks(new.width));
    for (y, (old, new)) in lines.enumerate().filter(|(_, (old, new))| old != new) {
        let differs = |&x: &usize| old[x] != new[x];
        let start = (0..old.len()).find(differs).unwrap_or(0);
        let end = (0..old.len()).rfind(differs).unwrap_or(0) + 1;
        match bands.last_mut() {
            // The blank lines between two rows of text are not worth a band of their own.
            Some((columns, rows)) if y <= rows.end + 2 => {
                (*columns, rows.end) = (columns.start.min(start)..columns.end.max(end), y + 1)
            }
            _ => bands.push((start..end, y..y + 1)),
        }
    }
    bands
}

/// For each of `to` pixels, the first of `from` that it covers, and the share that is the next one's.
fn coverage(from: usize, to: i32) -> Vec<(usize, u8)> {
    let to = to.max(0) as usize;
    let cover = |place: usize| {
        let first = place * from / to;
        let beyond = ((place + 1) * from).saturating_sub((first + 1) * to);
        (first, (beyond * 255 / from) as u8)
    };
    (0..to).map(cover).collect()
}

struct Scaler<'a> {
    picture: &'a Picture,
    whole: Rect,
    look: Look,
    columns: Vec<(usize, u8)>,
    /// The last two lines at the window's width, each with its source. Most repeat one of them.
    lines: [(&'a [Colour], Vec<Colour>); 2],
}

impl<'a> Scaler<'a> {
    fn new(picture: &'a Picture, whole: Rect, look: Look) -> Self {
        Self {
            picture,
            whole,
            look,
            columns: coverage(picture.width, whole.width),
            lines: Default::default(),
        }
    }

    /// Draws the part that the canvas's clip lets through.
    fn draw(&mut self, painter: &mut Painter) {
        let (whole, height) = (self.whole, self.picture.height);
        let shown = whole.within(painter.canvas.clipped());
        let (rows, left) = (coverage(height, whole.height), (shown.x - whole.x) as usize);
        for (y, row) in (shown.y - whole.y..).zip(painter.canvas.rows(shown)) {
            let (line, share) = rows[y as usize];
            self.prepare(0, line);
            row.copy_from_slice(&self.lines[0].1[left..][..row.len()]);
            if share > 0 && self.source(line + 1) != self.source(line) {
                self.prepare(1, line + 1);
                for (pixel, &below) in row.iter_mut().zip(&self.lines[1].1[left..]) {
                    *pixel = mix(*pixel, below, share);
                }
            }
            // The lowest third of each of a TV's lines is darker.
            let gap_up_to = |y: i32| {
                let thirds = (y * 3 * height as i32, whole.height * 3);
                thirds.0 / thirds.1 * whole.height + (thirds.0 % thirds.1 - 2 * whole.height).max(0)
            };
            let darkness = (gap_up_to(y + 1) - gap_up_to(y)) * 56 / (3 * height as i32);
            if self.look.tv && darkness > 0 {
                row.iter_mut()
                    .for_each(|pixel| *pixel = mix(*pixel, TUBE.0, darkness as u8));
            }
        }
    }

    fn source(&self, line: usize) -> &'a [Colour] {
        &self.picture.pixels[line * self.picture.width..][..self.picture.width]
    }

    fn prepare(&mut self, slot: usize, line: usize) {
        let source = self.source(line);
        if slot == 0 && self.lines[1].0 == source {
            self.lines.swap(0, 1);
        }
        let (known, wide) = &mut self.lines[slot];
        if std::mem::replace(known, source) == source {
            return;
        }
        let (black, white) = (self.look.tone(PURE.0), self.look.tone(PURE.1));
        let toned = Vec::from_iter(source.iter().map(|&colour| match colour {
            0 => black,
            0xFFFFFF => white,
            _ => self.look.tone(colour),
        }));
        wide.clear();
        wide.extend(self.columns.iter().map(|&(x, share)| match share {
            0 => toned[x],
            _ => mix(toned[x], toned[x + 1], share),
        }));
        if self.look.tv {
            // The beam takes about a pixel to follow a change.
            let response = (480 * source.len() / (wide.len() + source.len())).min(255) as u8;
            let mut beam = wide[0];
            for pixel in wide {
                beam = if beam == *pixel {
                    beam
                } else {
                    mix(beam, *pixel, response)
                };
                *pixel = beam;
            }
        }
    }
}
