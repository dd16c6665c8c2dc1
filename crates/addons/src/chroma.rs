//! The Chroma 81's control port. Its colour RAM is part of the memory map.

pub(crate) const PORT: u16 = 0x7FEF;
/// Written: colour is on. Read: low if colour is available.
pub(crate) const COLOUR_BIT: u8 = 0x20;
const BY_POSITION_BIT: u8 = 0x10;
const BORDER_BITS: u8 = 0x0F;

/// How Chroma is colouring the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    /// Colours go by a character's place on the screen, not by its code.
    pub by_position: bool,
    pub border: u8,
}

impl Colour {
    /// The control byte for colours that go by a character's code.
    pub(crate) fn control_by_code(border: u8) -> u8 {
        COLOUR_BIT | border & BORDER_BITS
    }

    #[inline]
    pub(crate) fn from_control(control: u8) -> Option<Self> {
        (control & COLOUR_BIT != 0).then_some(Self {
            by_position: control & BY_POSITION_BIT != 0,
            border: control & BORDER_BITS,
        })
    }
}
