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
pub const RED: Colour = 0xC9302C;
pub const LIGHT_RED: Colour = 0xFF8C82;
pub const AMBER: Colour = 0xF5C96B;

pub const KEY: Colour = 0xF1F0EA;
pub const KEY_HOVERED: Colour = 0xFFFFFF;
pub const KEY_DOWN: Colour = 0xB4B3AC;
pub const KEY_INK: Colour = 0x17181B;
pub const KEY_FAINT: Colour = 0x63666E;
/// Behind what a key would give now.
pub const KEY_HIGHLIGHT: Colour = 0xFFD666;

pub fn colour_of(tone: Tone) -> Colour {
    match tone {
        Tone::Plain => TEXT,
        Tone::Tip => FAINT,
        Tone::News => AMBER,
        Tone::Problem => LIGHT_RED,
    }
}
