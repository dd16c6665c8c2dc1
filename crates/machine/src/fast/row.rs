//! A row of the display, shown at once.

use zeddy_z80::Z80;

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::memory::Memory;
use crate::bus::video::{LONGEST_ROW, RUNS_AS_CODE};
use crate::fast::font_cache::USUAL_ROW;
use crate::fast::{fetches_until, skip_fetches};

const HALT: u8 = 0x76;
/// The longest row and the code that follows it.
const ROW_WINDOW: usize = LONGEST_ROW + 1;

/// Whether `length` characters and a HALT are what is fetched from `address` up.
#[inline(always)]
pub(crate) fn is_row(memory: &Memory, address: u16, length: usize) -> bool {
    memory.bytes()[usize::from(Memory::fetch_address(address))..]
        .first_chunk()
        .is_some_and(|codes| displayable_length(codes) == length && codes[length] == HALT)
}

/// Shows the characters from PC on, as far as the next code, interrupt or HSYNC. If that code is
/// the HALT that ends a row, it waits there too. Returns the last address on the bus, unless
/// it could do nothing.
#[inline(always)]
pub(crate) fn show_row(
    cpu: &mut Z80,
    hardware: &mut Hardware,
    peripherals: &mut Peripherals,
    end: u64,
) -> Option<u16> {
    let start = usize::from(Memory::fetch_address(cpu.pc));
    // What answers can change at each 16K.
    if hardware.ula.in_hsync
        || !hardware.is_display_address(cpu.pc)
        || start % 0x4000 > 0x4000 - ROW_WINDOW
    {
        return None;
    }
    let fetches = fetches_until(cpu, hardware.clock, end);
    let before_hsync = (hardware.ula.hsync_start - hardware.clock) / 4;
    let codes = hardware.memory.bytes()[start..].first_chunk()?;
    let count = (displayable_length(codes) as u64)
        .min(fetches)
        .min(before_hsync);
    let halts = count < fetches && codes[count as usize] == HALT && !hardware.ula.nmi_enabled;
    if count > 0 {
        hardware.count_shown(cpu.i, count as usize);
        hardware.show(
            hardware.clock,
            cpu.pc,
            count as usize,
            cpu.refresh_address(0),
            peripherals,
        );
    }
    if !halts {
        return (count > 0).then(|| skip_fetches(cpu, hardware, count));
    }
    (cpu.pc, cpu.halted) = (cpu.pc.wrapping_add(count as u16 + 1), true);
    Some(skip_fetches(cpu, hardware, fetches))
}

/// How many codes come before the first that runs, found eight at a time.
#[inline(always)]
fn displayable_length(codes: &[u8; ROW_WINDOW]) -> usize {
    let (words, _) = codes[..LONGEST_ROW].as_chunks::<8>();
    let usual = words[..USUAL_ROW / 8]
        .iter()
        .fold(0, |all, &word| all | u64::from_le_bytes(word));
    if usual & u64::from_le_bytes([RUNS_AS_CODE; 8]) == 0 && codes[USUAL_ROW] & RUNS_AS_CODE != 0 {
        return USUAL_ROW;
    }
    for (place, &word) in words.iter().enumerate() {
        let running = u64::from_le_bytes(word) & u64::from_le_bytes([RUNS_AS_CODE; 8]);
        if running != 0 {
            return place * 8 + running.trailing_zeros() as usize / 8;
        }
    }
    LONGEST_ROW
}
