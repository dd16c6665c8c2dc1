//! The Chroma 81's control port. Its colour RAM is part of the memory map.

use serde::{Deserialize, Serialize};

use crate::addon::Addon;
use crate::device::{Access, Clue, Device, UNDRIVEN, World};
use crate::watch::{Condition, Watcher};

const PORT: u16 = 0x7FEF;
/// Written: colour is on. Read: low if colour is available.
const COLOUR_BIT: u8 = 0x20;
const BY_POSITION_BIT: u8 = 0x10;
const BORDER_BITS: u8 = 0x0F;

/// How Chroma is colouring the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    /// Colours go by a character's place on the screen, not by its code.
    pub by_position: bool,
    pub border: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chroma {
    /// The last byte written.
    pub control: u8,
}

impl Chroma {
    #[inline]
    pub(crate) fn colour(&self) -> Option<Colour> {
        (self.control & COLOUR_BIT != 0).then_some(Colour {
            by_position: self.control & BY_POSITION_BIT != 0,
            border: self.control & BORDER_BITS,
        })
    }

    pub(crate) fn colour_by_code(&mut self, border: u8) {
        self.control = COLOUR_BIT | border & BORDER_BITS;
    }
}

impl Device for Chroma {
    const ADDON: Addon = Addon::Chroma;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        if let Clue::Input(access) | Clue::Output(access, _) = clue
            && access.from_program
            && access.address == PORT
        {
            watcher.want(Self::ADDON, Condition::None);
        }
    }

    fn input(&mut self, access: Access, _: &mut World) -> u8 {
        match access.address {
            PORT => !COLOUR_BIT,
            _ => UNDRIVEN,
        }
    }

    fn output(&mut self, access: Access, value: u8, _: &mut World) {
        if access.address == PORT {
            self.control = value;
        }
    }

    fn is_possible(&self, is_fitted: bool) -> bool {
        is_fitted || self.control == 0
    }
}
