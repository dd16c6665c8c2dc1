//! Telling that a program has crashed: the processor has come to where there can be no code.
//!
//! Three kinds of place are known. A jump or a return above the ROM's code is noted as it is made
//! (see `bus::run`). The display file is watched from each USR on, and a few sentries in RAM meet
//! a processor that is running through nothing but zeros. Both of those are hooks, so code that
//! is anywhere else pays nothing. What follows a crash is no clue to an add-on.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::screen::{COLUMNS, ROWS};
use zeddy_basic::{Memory, sysvars, word_at};

use crate::bus::memory::Memory as MemoryMap;
use crate::bus::ram::RAM_START;
use crate::bus::video::RUNS_AS_CODE;
use crate::fast::zones::{DISPLAY_SENTRY, Zones};
use crate::{Machine, State};

/// A program may pad its code, or slide into it, but with fewer NOPs than this before the stack.
const MIN_EMPTY_BYTES: usize = 64;
/// How far below SP the stack may have left bytes of its own.
const STACK_LITTER: usize = 256;

impl Machine {
    /// The stretch with no code in it that the program has come to, if it has crashed.
    pub fn crash_site(&self) -> Option<Range<usize>> {
        let hardware = &self.state.hardware;
        let address = hardware.foreign_entry.filter(|_| hardware.has_crashed)?;
        let zeros = zeros_around(&hardware.memory, address);
        let just_there = usize::from(address)..usize::from(address) + 1;
        Some(if zeros.is_empty() { just_there } else { zeros })
    }

    /// Machine code is about to be called, and may go astray into the display file.
    pub(crate) fn watch_display_file(&mut self) {
        let file = display_file(self.memory());
        if file != self.state.hardware.watched_display {
            self.set_watched_display(file);
        }
    }

    fn set_watched_display(&mut self, new: Range<u16>) {
        let hardware = &mut self.state.hardware;
        let old = std::mem::replace(&mut hardware.watched_display, new.clone());
        self.zones.move_hooks(old, new, &self.breakpoints);
    }

    /// An instruction is about to run at a hook that is not the firmware's.
    pub(crate) fn check_for_crash(&mut self) {
        let State { cpu, hardware, .. } = &*self.state;
        let (pc, memory) = (cpu.pc, &hardware.memory);
        let is_watched = hardware.watched_display.contains(&pc);
        // The fast path passes over the hooks in a row of the display, so those must not count.
        let is_sentry = match hardware.is_display_address(pc) {
            true => pc == DISPLAY_SENTRY,
            false => Zones::is_sentry(pc),
        };
        // With interrupts on, a display routine may run a row with A15 low, for a blank line.
        let is_lost = !cpu.iff1
            && (is_watched && is_in_text(memory.bytes(), pc)
                || is_sentry && runs_out(memory, pc, cpu.sp));
        let is_foreign = hardware.foreign_entry == Some(pc) && !memory.is_ram(pc);
        if is_lost && hardware.foreign_entry.is_none() {
            let hardware = &mut self.state.hardware;
            (hardware.foreign_entry, hardware.has_crashed) = (Some(pc), true);
        }
        if is_watched {
            self.set_watched_display(0..0);
        }
        if is_lost || is_foreign {
            self.state.hardware.addons.suspend_watch(true);
            // The code may be in RAM that is still to be fitted.
            self.review_addons();
            self.tell_rom_need();
        }
    }

    /// The editor is in charge again, so a crash that has been told is over.
    pub(crate) fn recover(&mut self) {
        self.state.hardware.addons.suspend_watch(false);
        if self.state.hardware.has_crashed && self.state.rom_need_told {
            self.forget_foreign_entry();
        }
    }

    pub(crate) fn forget_foreign_entry(&mut self) {
        let hardware = &mut self.state.hardware;
        hardware.addons.suspend_watch(false);
        (hardware.foreign_entry, hardware.has_crashed) = (None, false);
        self.state.rom_need_told = false;
    }
}

/// Where the system variables say that it is, or nowhere if that is no place for one.
fn display_file(memory: &Memory) -> Range<u16> {
    let file = word_at(memory, sysvars::D_FILE)..word_at(memory, sysvars::VARS);
    if is_possible_display(&file) {
        file
    } else {
        0..0
    }
}

pub(crate) fn is_possible_display(file: &Range<u16>) -> bool {
    let sizes = ROWS + 1..=ROWS * (COLUMNS + 1) + 1;
    file.start >= RAM_START && file.end <= 0x8000 && sizes.contains(&file.len())
}

/// Whether `address` is in a whole display file. Small programs keep code where that would be,
/// but code has a jump, a call or a return, and none of those can be shown.
fn is_in_text(memory: &Memory, address: u16) -> bool {
    let file = display_file(memory);
    let bytes = &memory[file.start.into()..file.end.into()];
    let unshown = bytes.iter().filter(|&byte| byte & RUNS_AS_CODE != 0);
    file.contains(&address) && unshown.eq(&[NEWLINE; ROWS + 1])
}

/// Whether there are only zeros from `pc` to the stack, or to the end of that RAM.
fn runs_out(memory: &MemoryMap, pc: u16, sp: u16) -> bool {
    let zeros = zeros_around(memory, MemoryMap::fetch_address(pc));
    let meets_stack = (zeros.start..zeros.end + STACK_LITTER).contains(&sp.into());
    zeros.len() >= MIN_EMPTY_BYTES && (meets_stack || ends_ram(memory, zeros.end))
}

/// The run of zeros in RAM that `address` is in.
fn zeros_around(memory: &MemoryMap, address: u16) -> Range<usize> {
    let address = usize::from(address);
    let is_zero = |place: usize| memory.bytes()[place] == 0 && memory.is_ram(place as u16);
    if !is_zero(address) {
        return 0..0;
    }
    let start = (0..address).rfind(|&place| !is_zero(place));
    let end = (address + 1..).find(|&place| ends_ram(memory, place) || !is_zero(place));
    start.map_or(0, |before| before + 1)..end.unwrap_or(address)
}

/// Whether code that ran on to `address` would leave its RAM. At 16K are the system variables,
/// and at 48K is the display.
fn ends_ram(memory: &MemoryMap, address: usize) -> bool {
    matches!(address, 0x4000 | 0xC000 | 0x10000) || !memory.is_ram(address as u16)
}
