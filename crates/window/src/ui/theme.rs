//! The colours: a black case, white keys and Sinclair's red.

use super::canvas::Colour;
use zeddy_player::Tone;

pub const CASE: Colour = 0x121316;
pub const PANEL: Colour = 0x1C1E23;
pub const RAISED: Colour = 0x2B2E36;
pub const HOVERED: Colour = 0x414653;
pub const BRIGHT: Colour = 0xFFFFFF;
pub const TEXT: Colour = 0xE2E4E9;
pub const FAINT: Colour = 0x9AA0AD;
pub const DIM: Colour = 0x6C7280;
pub const RED: Colour = 0xC9302C;
pub const LIGHT_RED: Colour = 0xFF8C82;
pub const AMBER: Colour = 0xF5C96B;

/// The keyboard's black sheet, and the white print on it.
pub const MEMBRANE: Colour = 0x0B0B0C;
pub const PRINT: Colour = 0xFAF8F0;
pub const KEY: Colour = 0xDEDCD3;
pub const KEY_HOVERED: Colour = 0xF6F4EC;
pub const KEY_DOWN: Colour = 0xA3A199;
pub const KEY_INK: Colour = 0x17181B;

pub fn colour_of(tone: Tone) -> Colour {
    match tone {
        Tone::Plain => TEXT,
        Tone::Tip => FAINT,
        Tone::News => AMBER,
        Tone::Problem => LIGHT_RED,
    }
}
