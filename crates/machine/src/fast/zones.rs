//! One byte for each address, which tells the run loop at a glance whether it may carry on.

use std::ops::Range;
use std::sync::Arc;

use zeddy_addons::{Addon, ZXPAND_CALLS};

use crate::bus::boards::{ROM_SIZE, STAND_IN};
use crate::bus::hardware::Hardware;
use crate::bus::video::LONGEST_ROW;
use crate::fast::dispatch::{Op, decode_rom};
use crate::{Firmware, FirmwareKind, Ram};

pub(crate) const ROM: u8 = 1;
/// The ULA may take a byte fetched here, or by a prefixed instruction that starts here.
pub(crate) const DISPLAY: u8 = 2;
/// The loop returns before it runs an instruction here.
pub(crate) const HOOK: u8 = 4;
/// No fast path starts an instruction here. Hardware that they can't follow is given this flag
/// at every address that it affects, and the plain path then does the work.
pub(crate) const PLAIN: u8 = 8;

const PAGE_SIZE: usize = 0x400;
pub(crate) const FONT_START: u16 = 0x1E00;
/// Where each page of RAM has a hook, for a crash to run into. The last is just under the stack.
const SENTRY: u16 = 0x340;
/// The only one at 48-64K, since rows of the display that come near it take the plain path.
pub(crate) const DISPLAY_SENTRY: u16 = 0xFC00 + SENTRY;

/// A cache: it follows from the firmware, the memory map and the breakpoints.
#[derive(Clone)]
pub(crate) struct Zones {
    table: Arc<[u8; 0x10000]>,
    /// The ROM as threaded code.
    pub rom_ops: Arc<[Op]>,
    /// Where programs may enter the ROM, or its echo.
    entry_points: Arc<[u16]>,
    /// Where they may enter it at any address.
    open: [Range<usize>; 2],
    /// Crashes are looked for, which takes a ZX81's BASIC.
    pub is_guarded: bool,
}

impl Zones {
    pub(crate) fn new(firmware: &Firmware, hardware: &Hardware, breakpoints: &[u16]) -> Self {
        let mut zones = Self {
            table: Arc::new([0; _]),
            rom_ops: Arc::default(),
            entry_points: Arc::default(),
            open: Default::default(),
            is_guarded: false,
        };
        zones.update(firmware, hardware, breakpoints);
        zones
    }

    /// Works in place, since fresh memory is most of what a short run costs.
    pub(crate) fn update(&mut self, firmware: &Firmware, hardware: &Hardware, breakpoints: &[u16]) {
        self.is_guarded = firmware.table().is_some();
        let table = Arc::make_mut(&mut self.table);
        for (page, start) in table
            .chunks_mut(PAGE_SIZE)
            .zip((0..=u16::MAX).step_by(PAGE_SIZE))
        {
            let is_ram = hardware.memory.is_ram(start);
            let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
            let added = firmware
                .cartridge_from(start)
                .or(hardware.addons.board_rom_from(start));
            page.fill(
                flag(!is_ram && added.is_none(), ROM)
                    | flag(hardware.is_display_address(start), DISPLAY)
                    | flag(hardware.addons.watches_code_at(start, is_ram), HOOK),
            );
            let is_code = is_ram && !hardware.is_display_address(start);
            page[usize::from(SENTRY)] |= flag(is_code && self.is_guarded, HOOK);
        }
        let has_display_sentry = self.is_guarded && hardware.ram >= Ram::K16;
        let display_sentry = has_display_sentry.then_some(DISPLAY_SENTRY);
        let stops = || breakpoints.iter().copied().chain(display_sentry);
        let display_start = if hardware.is_display_address(0x8000) {
            0x8000
        } else {
            0xC000
        };
        table[display_start - 1] |= DISPLAY;
        for address in firmware
            .hook_addresses()
            .chain(stops())
            .chain(hardware.watched_display.clone())
        {
            table[usize::from(address)] |= HOOK;
        }
        if hardware.addons.may_stand_in_for_overlay() {
            STAND_IN.for_each(|address| table[usize::from(address)] |= PLAIN);
        }
        // A row of the display would pass over a breakpoint.
        for address in stops().filter(|&address| hardware.is_display_address(address)) {
            let rows = usize::from(address) - LONGEST_ROW..usize::from(address);
            table[rows].iter_mut().for_each(|zone| *zone |= PLAIN);
        }
        let (listed, open) = match firmware.kind() {
            FirmwareKind::Ours => (firmware.image(), [0..0, 0..0]),
            FirmwareKind::Original => (
                zeddy_roms::IMAGE,
                [
                    0..FONT_START.into(),
                    ROM_SIZE.into()..firmware.image().len(),
                ],
            ),
            _ => (zeddy_roms::IMAGE, [0..table.len(), 0..0]),
        };
        let has_calls = hardware.addons.may_stand_in_for_overlay()
            || hardware.addons.fitted().has(Addon::Zxpand);
        let calls = ZXPAND_CALLS.into_iter().filter(|_| has_calls);
        self.entry_points = zeddy_roms::entry_points(listed).chain(calls).collect();
        self.open = open;
        // The new ones can take the memory of the old.
        self.rom_ops = Arc::default();
        self.rom_ops = decode_rom(hardware.memory.bytes(), table);
    }

    /// Follows a change of the watched display file, at far less cost than [`Self::update`].
    pub(crate) fn move_hooks(&mut self, old: Range<u16>, new: Range<u16>, breakpoints: &[u16]) {
        let table = Arc::make_mut(&mut self.table);
        for address in old.filter(|it| !Self::is_sentry(*it) && !breakpoints.contains(it)) {
            table[usize::from(address)] &= !HOOK;
        }
        for address in new {
            table[usize::from(address)] |= HOOK;
        }
    }

    pub(crate) fn is_sentry(address: u16) -> bool {
        address % PAGE_SIZE as u16 == SENTRY
    }

    #[inline(always)]
    pub(crate) fn table(&self) -> &[u8; 0x10000] {
        &self.table
    }

    #[inline(always)]
    pub(crate) fn at(&self, address: u16) -> u8 {
        self.table[usize::from(address)]
    }

    /// Whether a jump to `address` is meant for some other ROM than this one.
    pub(crate) fn is_foreign_entry(&self, address: u16) -> bool {
        let place = usize::from(address);
        // Code that calls $2000 wants a board's ROM, and not the echo of our reset.
        let is_entry = address != ROM_SIZE && self.entry_points.contains(&(address % ROM_SIZE));
        // With A15 high the ROM is only shown, as a blank line or as noise.
        self.at(address) & (ROM | DISPLAY) == ROM
            && !is_entry
            && !self.open.iter().any(|range| range.contains(&place))
    }
}
