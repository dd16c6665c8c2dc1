//! The Kempston joystick interface.

use serde::{Deserialize, Serialize};

use crate::addon::Addon;
use crate::device::{Access, Clue, Device, UNDRIVEN, World};
use crate::watch::Watcher;

const PORT: u8 = 0x1F;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kempston;

impl Device for Kempston {
    const ADDON: Addon = Addon::Kempston;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        if matches!(clue, Clue::Input(it) if it.from_program && it.address as u8 == PORT) {
            watcher.plug_in(Self::ADDON);
        }
    }

    fn input(&mut self, access: Access, world: &mut World) -> u8 {
        match access.address as u8 {
            PORT => world.joystick.bits(),
            _ => UNDRIVEN,
        }
    }
}
