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

/// What is fetched from an address in the display file, and who takes it.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    address: u16,
    /// I and R in the first fetch.
    refresh: u16,
    is_on_board: bool,
    /// How many bytes are shown before one that is not.
    pub length: usize,
    /// That one is a HALT.
    pub ends_in_halt: bool,
}

impl Row {
    #[inline(always)]
    pub(crate) fn at(address: u16, refresh: u16, hardware: &Hardware) -> Option<Self> {
        let codes: &[u8; ROW_WINDOW] =
            hardware.memory.bytes()[usize::from(Memory::fetch_address(address))..].first_chunk()?;
        let [r, i] = refresh.to_le_bytes();
        let board = hardware.hi_res().filter(|it| it.is_showing(i));
        let length = match board {
            Some(hi_res) => hi_res.row_length(codes, r),
            None => displayable_length(codes),
        };
        Some(Self {
            address,
            refresh,
            is_on_board: board.is_some(),
            length,
            ends_in_halt: codes.get(length) == Some(&HALT),
        })
    }

    /// Shows the first `count` bytes, from the present clock.
    #[inline(always)]
    pub(crate) fn show(self, count: usize, hardware: &mut Hardware, peripherals: &mut Peripherals) {
        let start = hardware.clock;
        match count {
            0 => {}
            _ if self.is_on_board => {
                hardware.show_on_board(start, self.address, count, peripherals)
            }
            _ => {
                hardware.count_shown((self.refresh >> 8) as u8, count);
                hardware.show(start, self.address, count, self.refresh, peripherals);
            }
        }
    }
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
    let mut fetches = fetches_until(cpu, hardware.clock, end);
    // A fetch from where a write was lost may show that the program wants RAM there.
    if cpu.pc < 0xC000
        && !cpu.iff1
        && let Some(address) = hardware.addons.next_kept_write(cpu.pc)
    {
        fetches = fetches.min((address - cpu.pc).into());
    }
    let before_hsync = (hardware.ula.hsync_start - hardware.clock) / 4;
    let row = Row::at(cpu.pc, cpu.refresh_address(0), hardware)?;
    let count = (row.length.min(LONGEST_ROW) as u64)
        .min(fetches)
        .min(before_hsync);
    let is_whole = count == row.length as u64 && count < fetches;
    let halts = is_whole && row.ends_in_halt && !hardware.ula.nmi_enabled;
    row.show(count as usize, hardware, peripherals);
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
