//! The lowest 8K as the processor sees it, on a machine with a board that covers the firmware.
//!
//! What the boards show depends on I, on their RAM and on the ZXpand's port, so the copy is brought
//! up to date after each plain step and each deferred write. No other instruction may change those.

use zeddy_addons::RAM_COVER_END;

use crate::bus::boards::ROM_SIZE;
use crate::bus::hardware::Hardware;

/// Boards cover the firmware in pieces of this size.
const PIECE_SIZE: usize = 0x100;

/// A cache. It is empty on a machine with no such board.
#[derive(Clone, Debug, Default)]
pub(crate) struct RomView {
    /// As [`Hardware::watched_reads_end`].
    end: u16,
    bytes: Vec<u8>,
    had_overlay: bool,
}

impl RomView {
    #[inline(always)]
    pub(crate) fn is_in_use(&self) -> bool {
        self.end != 0
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// `i` is the I register.
    #[inline(always)]
    pub(crate) fn update(&mut self, hardware: &Hardware, i: u8) {
        self.end = hardware.watched_reads_end();
        if self.is_in_use() {
            self.copy(hardware, i);
        }
    }

    #[inline(never)]
    fn copy(&mut self, hardware: &Hardware, i: u8) {
        let has_overlay = hardware.addons.zxpand_overlay().is_some();
        let is_same_rom = std::mem::replace(&mut self.had_overlay, has_overlay) == has_overlay;
        let changed_end = match hardware.hi_res() {
            _ if self.bytes.is_empty() || !is_same_rom => ROM_SIZE,
            Some(_) => RAM_COVER_END,
            None => 0,
        };
        self.bytes.resize(ROM_SIZE.into(), 0);
        let starts = (0..changed_end).step_by(PIECE_SIZE);
        for (piece, start) in self.bytes.chunks_exact_mut(PIECE_SIZE).zip(starts) {
            piece.copy_from_slice(&hardware.seen_past_boards(start, i)[..PIECE_SIZE]);
        }
    }

    /// What an instruction reads at `address`. `WATCHED` is [`Self::is_in_use`].
    #[inline(always)]
    pub(crate) fn read<const WATCHED: bool>(&self, address: u16, hardware: &mut Hardware) -> u8 {
        if WATCHED && address < self.end {
            if let Some(&byte) = self.bytes.get(usize::from(address)) {
                return byte;
            }
            std::hint::cold_path();
            hardware.tell_board_of_read(address);
        }
        hardware.memory.read(address)
    }

    /// The same, without telling a board.
    #[inline(always)]
    pub(crate) fn peek(&self, address: u16, hardware: &Hardware) -> u8 {
        let covered = self.bytes.get(usize::from(address));
        covered.copied().unwrap_or(hardware.memory.read(address))
    }
}
