//! What every add-on is: some hardware, and a detector that tells when a program needs it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::addon::Addon;
use crate::joystick::Joystick;
use crate::sound::Mixer;
use crate::watch::Watcher;

pub const PAPER_DOTS: usize = 256;
/// One row of the printer's dots. 1 is black, and bit 7 is leftmost.
pub type Row = [u8; PAPER_DOTS / 8];

/// What the data bus reads when an add-on does not drive it.
pub(crate) const UNDRIVEN: u8 = 0xFF;

/// A port or memory access, as the edge connector shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u16,
    /// T-states since power-on.
    pub clock: u64,
    /// Made by code in RAM, and not by the firmware.
    pub from_program: bool,
}

/// What the add-ons send to the world. It is not part of the machine's state.
#[derive(Clone, Debug, Default)]
pub struct AddonOutputs {
    /// Absent while no one listens.
    pub mixer: Option<Box<Mixer>>,
    pub paper: Vec<Row>,
}

/// What lies beyond an add-on.
pub(crate) struct World<'a> {
    pub joystick: Joystick,
    pub outputs: &'a mut AddonOutputs,
}

/// Something that the machine has done, from which a detector may learn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clue {
    Input(Access),
    Output(Access, u8),
    /// A write from [`crate::WATCHED_TOP_OF_RAM`] to $7FFF.
    TopWrite(Access, u8),
    /// A write that nothing took.
    LostWrite {
        access: Access,
        /// It is part of a file from the ZXpand's card, and the real ZXpand brings RAM.
        is_from_card: bool,
    },
    /// A write at 48-64K that went to the RAM at 16-32K, which shows there too.
    MirroredWrite(Access),
    /// Code is about to run where it can't on this machine, and is no row of text.
    Code {
        address: u16,
        /// It is in RAM that shows nowhere lower down.
        in_own_ram: bool,
    },
    /// Characters are being shown with I at `page`, which is not the font's.
    Shown {
        page: u8,
        /// How many, if there is RAM there.
        from_ram: Option<usize>,
        /// The machine's own RAM answers a refresh.
        is_static_ram: bool,
    },
    /// Interrupts are on away from the picture, and the TV has no sync.
    InterruptsLeftOn,
    /// A frame or a program has ended, so it is time to weigh what has been seen.
    Review,
}

/// An add-on's state, with its detector's.
///
/// A saved state holds it in a chunk that has the add-on's name, unless it is the default. Users'
/// files therefore hold its fields, in their order, and those never change once released.
pub(crate) trait Device: Default + PartialEq + Serialize + DeserializeOwned {
    const ADDON: Addon;

    /// Is given every clue while add-ons fit themselves, before the hardware has the access.
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher);

    /// What it puts on the data bus in a port read, while it is fitted.
    fn input(&mut self, _access: Access, _world: &mut World) -> u8 {
        UNDRIVEN
    }

    /// Takes a port write, while it is fitted.
    fn output(&mut self, _access: Access, _value: u8, _world: &mut World) {}

    /// Takes a write from [`crate::WATCHED_TOP_OF_RAM`] to $7FFF, while it is fitted.
    fn write(&mut self, _access: Access, _value: u8, _world: &mut World) {}

    /// Whether a machine could be in this state, which has come from a file.
    fn is_possible(&self, _is_fitted: bool) -> bool {
        true
    }
}
