//! The colours: a black case, white keys and Sinclair's red.

use super::canvas::Colour;
use zeddy_player::Tone;

pub(super) const CASE: Colour = 0x121316;
pub(super) const PANEL: Colour = 0x1C1E23;
pub(super) const RAISED: Colour = 0x2B2E36;
pub(super) const HOVERED: Colour = 0x414653;
pub(super) const BRIGHT: Colour = 0xFFFFFF;
pub(super) const TEXT: Colour = 0xE2E4E9;
pub(super) const FAINT: Colour = 0x9AA0AD;
pub(super) const DIM: Colour = 0x6C7280;
pub(super) const RED: Colour = 0xC9302C;
pub(super) const LIGHT_RED: Colour = 0xFF8C82;
pub(super) const AMBER: Colour = 0xF5C96B;

/// The keyboard's black sheet, and the white print on it.
pub(super) const MEMBRANE: Colour = 0x0B0B0C;
pub(super) const PRINT: Colour = 0xFAF8F0;
pub(super) const KEY: Colour = 0xDEDCD3;
pub(super) const KEY_HOVERED: Colour = 0xF6F4EC;
pub(super) const KEY_OF_GAME: Colour = 0xF7D27E;
pub(super) const KEY_DOWN: Colour = 0xA3A199;
pub(super) const KEY_INK: Colour = 0x17181B;

pub(super) fn colour_of(tone: Tone) -> Colour {
    match tone {
        Tone::Plain => TEXT,
        Tone::Tip => FAINT,
        Tone::News => AMBER,
        Tone::Problem => LIGHT_RED,
    }
}
