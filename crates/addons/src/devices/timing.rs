//! Changes to how the machine treats the processor's signals. The machine's bus is the hardware.

use serde::{Deserialize, Serialize};

use crate::addon::Addon;
use crate::device::{Clue, Device};
use crate::watch::{Condition, Watcher};

/// Lets code run at 32-48K, where the ULA would take it for the display.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct M1Not;

impl Device for M1Not {
    const ADDON: Addon = Addon::M1Not;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        if let Clue::Code {
            address: 0x8000..0xC000,
            in_own_ram: true,
        } = clue
        {
            watcher.want(Self::ADDON, Condition::None);
        }
    }
}

/// /INT follows A6 only in the refresh, as it does in other emulators.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RefreshInt {
    pub is_tried: bool,
}

impl Device for RefreshInt {
    const ADDON: Addon = Addon::RefreshInt;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        if matches!(clue, Clue::InterruptsLeftOn) && !std::mem::replace(&mut self.is_tried, true) {
            watcher.want(Self::ADDON, Condition::FindsSync);
        }
    }
}
