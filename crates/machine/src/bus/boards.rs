//! What steps between the processor and the memory: a hi-res board, the ZXpand's ROM, or our code
//! for its calls. The ULA still finds the firmware where they cover it.
//!
//! They take part in instructions, but not in the response to an interrupt. All of them are for
//! the ZX81, and do nothing on a ZX80.

use std::ops::Range;

use zeddy_addons::{Addon, HiRes};
use zeddy_roms::zxpand;
use zeddy_ula::Model;

use crate::bus::hardware::Hardware;

pub(crate) const ROM_SIZE: u16 = 0x2000;
/// Where our code for the ZXpand's calls runs. It lies over the font, and shows only to itself.
pub(crate) const STAND_IN: Range<u16> = zxpand::START..zxpand::START + zxpand::IMAGE.len() as u16;

impl Hardware {
    #[inline(always)]
    pub(crate) fn hi_res(&self) -> Option<&HiRes> {
        self.addons.hi_res().filter(|_| self.model != Model::Zx80)
    }

    #[inline(always)]
    pub(crate) fn hi_res_mut(&mut self) -> Option<&mut HiRes> {
        (self.addons.hi_res_mut()).filter(|_| self.model != Model::Zx80)
    }

    /// Whether /INT takes no notice of any address but the refresh's.
    #[inline(always)]
    pub(crate) fn has_refresh_int(&self) -> bool {
        self.addons.fitted().has(Addon::RefreshInt) && self.model != Model::Zx80
    }

    /// An instruction is about to run at `address`. Returns true if it is in our code for the
    /// ZXpand's calls.
    #[inline(always)]
    pub(crate) fn enters_stand_in(&mut self, address: u16) -> bool {
        STAND_IN.contains(&address)
            && self.model != Model::Zx80
            && self.addons.runs_zxpand_call(address)
    }

    /// The end of the addresses at which a board may have a part in a read. It is 0 with none.
    #[inline(always)]
    pub(crate) fn watched_reads_end(&self) -> u16 {
        if self.addons.has_circuit() && self.model != Model::Zx80 {
            ROM_SIZE.max(self.hi_res().map_or(0, HiRes::watched_reads_end))
        } else {
            0
        }
    }

    /// What the processor reads from a watched `address` up, to the end of those 256 bytes at
    /// least. `i` is the I register.
    pub(crate) fn seen_past_boards(&self, address: u16, i: u8) -> &[u8] {
        let (memory, place) = (self.memory.bytes(), usize::from(address));
        let overlay = || self.addons.zxpand_overlay().filter(|_| address < ROM_SIZE);
        (self.hi_res().and_then(|it| it.cover(address, i, memory)))
            .unwrap_or_else(|| &overlay().unwrap_or(memory)[place..])
    }

    #[inline(always)]
    pub(crate) fn tell_board_of_read(&mut self, address: u16) {
        if let Some(hi_res) = self.addons.hi_res_mut() {
            hi_res.hear_read(address);
        }
    }

    /// Returns true if a board has taken an instruction's write, so that memory does not.
    #[inline(always)]
    pub(crate) fn offer_write_to_board(&mut self, address: u16, value: u8) -> bool {
        self.hi_res_mut().is_some_and(|it| it.write(address, value))
    }
}
