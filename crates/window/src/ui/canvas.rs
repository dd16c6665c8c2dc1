//! The window's pixels, and the shapes that are drawn on them.

/// `0x00RRGGBB`.
pub(super) type Colour = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn inset(self, x: i32, y: i32) -> Self {
        Self::new(
            self.x + x,
            self.y + y,
            self.width - 2 * x,
            self.height - 2 * y,
        )
    }

    /// A rectangle of this size with the same centre.
    pub(crate) fn centred(self, width: i32, height: i32) -> Self {
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    /// The rest, and this much of the bottom.
    pub(crate) fn split_bottom(self, height: i32) -> (Self, Self) {
        let height = height.min(self.height).max(0);
        let upper = Self {
            height: self.height - height,
            ..self
        };
        (
            upper,
            Self {
                y: upper.bottom(),
                height,
                ..self
            },
        )
    }

    /// The rest, and this much of the right.
    pub(crate) fn split_right(self, width: i32) -> (Self, Self) {
        let left = Self {
            width: self.width - width,
            ..self
        };
        (
            left,
            Self {
                x: left.right(),
                width,
                ..self
            },
        )
    }

    pub(crate) fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        if right <= x || bottom <= y {
            Self::default()
        } else {
            Self::new(x, y, right - x, bottom - y)
        }
    }
}

/// Anything may be drawn anywhere: what falls outside the clip is left out.
#[derive(Debug, Default)]
pub(super) struct Canvas {
    pub pixels: Vec<Colour>,
    bounds: Rect,
    clip: Rect,
}

impl Canvas {
    pub(super) fn resize(&mut self, width: usize, height: usize) {
        self.bounds = Rect::new(0, 0, width as i32, height as i32);
        self.pixels.resize(width * height, 0);
    }

    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(super) fn clip(&mut self, rect: Rect) {
        self.clip = rect.within(self.bounds);
    }

    pub(super) fn clipped(&self) -> Rect {
        self.clip
    }

    /// The rows of the part of `rect` that is in the clip.
    pub(super) fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [Colour]> {
        let rect = rect.within(self.clip);
        let rows = self
            .pixels
            .chunks_exact_mut(self.bounds.width.max(1) as usize);
        rows.skip(rect.y as usize)
            .take(rect.height as usize)
            .map(move |row| &mut row[rect.x as usize..rect.right() as usize])
    }

    pub(super) fn fill(&mut self, rect: Rect, colour: Colour) {
        // Copying a row is as quick as filling one, and far quicker without optimisation.
        let filled = vec![colour; rect.within(self.clip).width as usize];
        self.rows(rect).for_each(|row| row.copy_from_slice(&filled));
    }

    pub(super) fn fill_rounded(&mut self, rect: Rect, radius: i32, colour: Colour) {
        let radius = radius.min(rect.width / 2).min(rect.height / 2).max(0);
        self.fill(rect.inset(radius, 0), colour);
        self.fill(rect.inset(0, radius), colour);
        for (across, down) in (0..radius * radius).map(|place| (place % radius, place / radius)) {
            let distance = ((radius - across) as f32 - 0.5).hypot((radius - down) as f32 - 0.5);
            let cover = ((radius as f32 + 0.5 - distance).clamp(0.0, 1.0) * 255.0) as u8;
            for x in [rect.x + across, rect.right() - 1 - across] {
                self.blend(x, rect.y + down, colour, cover);
                self.blend(x, rect.bottom() - 1 - down, colour, cover);
            }
        }
    }

    pub(super) fn blend(&mut self, x: i32, y: i32, colour: Colour, cover: u8) {
        if self.clip.contains((x, y)) {
            let pixel = &mut self.pixels[(y * self.bounds.width + x) as usize];
            *pixel = mix(*pixel, colour, cover);
        }
    }

    /// Takes everything down to a quarter of its brightness.
    pub(super) fn dim(&mut self) {
        self.pixels
            .iter_mut()
            .for_each(|pixel| *pixel = *pixel >> 2 & 0x3F3F3F);
    }
}

/// `from`, moved `amount` 255ths of the way to `to`.
pub(super) fn mix(from: Colour, to: Colour, amount: u8) -> Colour {
    let weight = u32::from(amount) + u32::from(amount >> 7);
    let channels = |mask: u32| ((from & mask) * (256 - weight) + (to & mask) * weight) >> 8 & mask;
    channels(0xFF00FF) | channels(0x00FF00)
}
