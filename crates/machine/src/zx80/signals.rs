//! The ZX80 has no NMI or /WAIT, and its sync is clocked by fetches, not by a timer.

use zeddy_ula::Model;

use crate::bus::hardware::{Hardware, Peripherals};

/// What is read where nothing answers.
pub(crate) const UNDRIVEN: u8 = 0x40;

impl Hardware {
    /// An opcode fetch begins at `now`.
    #[inline(always)]
    pub(crate) fn begin_fetch(&mut self, now: u64, peripherals: &mut Peripherals) {
        if self.model == Model::Zx80 {
            self.clock_zx80_sync(now, peripherals);
        }
    }

    #[inline(never)]
    fn clock_zx80_sync(&mut self, now: u64, peripherals: &mut Peripherals) {
        (self.zx80_sync).fetch(now, &mut self.ula, &mut peripherals.canvas);
    }

    /// The response to /INT is about to begin, which places HSYNC on either machine.
    #[inline(always)]
    pub(crate) fn acknowledge_interrupt(&mut self, peripherals: &mut Peripherals) {
        let canvas = &mut peripherals.canvas;
        if self.model == Model::Zx80 {
            (self.zx80_sync).acknowledge_interrupt(self.clock, &mut self.ula, canvas);
        } else {
            self.ula.acknowledge_interrupt(self.clock, canvas);
        }
    }
}
