//! The settings that decide the picture's size and shades.

use zeddy_session::settings::{Paper, Settings};

use super::canvas::Colour;

/// Black and white, on the blue-grey of a monochrome tube, on soft paper, and as they are.
pub(super) const TUBE: (Colour, Colour) = (0x14171A, 0xE6EEF4);
const SOFT: (Colour, Colour) = (0x161614, 0xE2DFD4);
pub(super) const PURE: (Colour, Colour) = (0x000000, 0xFFFFFF);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub scale: usize,
    pub smooth: bool,
    pub tv: bool,
    pub inverse: bool,
    pub paper: Paper,
}

impl Look {
    pub(crate) fn of(settings: &Settings) -> Self {
        Self {
            scale: usize::from(settings.scale),
            smooth: settings.smooth,
            tv: settings.tv,
            inverse: settings.inverse,
            paper: settings.paper,
        }
    }

    pub(super) fn tone(self, colour: Colour) -> Colour {
        let (black, white) = match self.paper {
            _ if self.tv => TUBE,
            Paper::Soft => SOFT,
            Paper::White => PURE,
        };
        // Inverse video is a change to the ZX81 itself, so Chroma's colours keep their hues.
        let is_swapped = self.inverse && (colour == PURE.0 || colour == PURE.1);
        let colour = if is_swapped { colour ^ PURE.1 } else { colour };
        let [colour, black, white] = [colour, black, white].map(u32::to_be_bytes);
        let level = |part: usize| {
            (u32::from(white[part] - black[part]) * u32::from(colour[part]) / 255) as u8
                + black[part]
        };
        u32::from_be_bytes(std::array::from_fn(level))
    }
}
