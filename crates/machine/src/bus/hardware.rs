//! Everything on the processor's bus.

use std::ops::Range;
use std::sync::Arc;

use zeddy_addons::{Access, AddonOutputs, Addons};
use zeddy_tape::Signal;
use zeddy_ula::{Canvas, Keys, Model, Ula, Zx80Sync};

use crate::Ram;
use crate::bus::memory::Memory;
use crate::fast::font_cache::FontCache;
use crate::fast::rom_view::RomView;
use crate::fast::scan_lines::ScanLines;
use crate::tape::recorder::Recorder;

/// The state of the hardware, less the processor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hardware {
    /// T-states since power-on.
    pub clock: u64,
    pub model: Model,
    pub ram: Ram,
    pub ula: Ula,
    /// Only a ZX80 uses it.
    pub zx80_sync: Zx80Sync,
    pub keys: Keys,
    /// While the cassette plays: the clock, less the time into the tape. It may have wrapped.
    pub tape_origin: Option<u64>,
    pub addons: Addons,
    /// The running instruction is not in ROM.
    pub in_program: bool,
    /// When the keys were last read other than by the firmware's scan between frames.
    pub keys_polled_at: Option<u64>,
    /// The first place where a program entered the ROM and found no entry point, or crashed.
    pub foreign_entry: Option<u16>,
    /// It can't have meant to go there, whatever ROM it was written for.
    pub has_crashed: bool,
    /// Where the display file was at the last USR. No code should run there.
    pub watched_display: Range<u16>,
    /// How many bytes of the ROM, outside its font, have been shown as pixels.
    pub rom_bytes_shown: u64,
    pub memory: Memory,
}

/// What the hardware's signals come from and go to. None of it is state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Peripherals {
    pub canvas: Canvas,
    /// Made when a row is first drawn.
    pub font: Option<FontCache>,
    /// For an even I and an odd one, with which a hi-res board shows another handler.
    pub scan_lines: [ScanLines; 2],
    pub rom_view: RomView,
    pub signal: Arc<Signal>,
    /// Only an unknown ROM needs one.
    pub recorder: Option<Recorder>,
    pub addons: AddonOutputs,
}

impl Hardware {
    #[inline(always)]
    pub(crate) fn advance_ula(&mut self, peripherals: &mut Peripherals) {
        self.ula.advance(self.clock, &mut peripherals.canvas);
    }

    #[inline(always)]
    pub(crate) fn write(
        &mut self,
        address: u16,
        value: u8,
        clock: u64,
        peripherals: &mut Peripherals,
    ) {
        if !self.memory.try_write(address, value) {
            self.write_unusually(address, value, clock, peripherals);
        }
    }

    #[cold]
    #[inline(never)]
    fn write_unusually(
        &mut self,
        address: u16,
        value: u8,
        clock: u64,
        peripherals: &mut Peripherals,
    ) {
        self.memory.write(address, value);
        let (access, to_ram) = (self.access(address, clock), self.memory.is_ram(address));
        if self.memory.is_mirror(address) {
            self.addons.notice_mirrored_write(access, value);
        }
        self.addons
            .write(access, value, to_ram, &mut peripherals.addons);
    }

    pub(crate) fn access(&self, address: u16, clock: u64) -> Access {
        Access {
            address,
            clock,
            from_program: self.in_program,
        }
    }
}
