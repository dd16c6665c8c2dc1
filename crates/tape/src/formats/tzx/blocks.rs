//! Splits a .tzx file into its blocks.

use crate::{Error, T_STATES_PER_SECOND};

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// Lengths in a .tzx count the Spectrum's clock, whatever the machine.
pub(super) const CLOCKS_PER_SECOND: u64 = 3_500_000;
pub(super) const T_STATES_PER_MS: u64 = T_STATES_PER_SECOND / 1000;

pub(super) mod id {
    pub(crate) const STANDARD_SPEED: u8 = 0x10;
    pub(crate) const TURBO_SPEED: u8 = 0x11;
    pub(crate) const TONE: u8 = 0x12;
    pub(crate) const PULSES: u8 = 0x13;
    pub(crate) const PURE_DATA: u8 = 0x14;
    pub(crate) const DIRECT_RECORDING: u8 = 0x15;
    pub(crate) const CSW: u8 = 0x18;
    pub(crate) const GENERALIZED: u8 = 0x19;
    pub(crate) const PAUSE: u8 = 0x20;
    pub(crate) const JUMP: u8 = 0x23;
    pub(crate) const LOOP_START: u8 = 0x24;
    pub(crate) const LOOP_END: u8 = 0x25;
    pub(crate) const CALL: u8 = 0x26;
    pub(crate) const RETURN: u8 = 0x27;
    pub(crate) const MENU: u8 = 0x28;
    pub(crate) const TEXT: u8 = 0x30;
    pub(crate) const ARCHIVE_INFO: u8 = 0x32;

    pub(crate) fn is_spectrum_data(id: u8) -> bool {
        matches!(id, STANDARD_SPEED | TURBO_SPEED | PURE_DATA)
    }

    pub(crate) fn is_known(id: u8) -> bool {
        matches!(id, 0x10..=0x19 | 0x20..=0x28 | 0x2A | 0x2B | 0x30..=0x35 | 0x40 | 0x5A)
    }
}

/// A block's fixed fields, then a count of so many bytes, then that many items of this size.
fn layout(block_id: u8) -> (usize, usize, usize) {
    match block_id {
        id::STANDARD_SPEED => (2, 2, 1),
        id::TURBO_SPEED => (15, 3, 1),
        id::TONE => (4, 0, 0),
        id::PULSES => (0, 1, 2),
        id::PURE_DATA => (7, 3, 1),
        id::DIRECT_RECORDING => (5, 3, 1),
        id::PAUSE | id::JUMP | id::LOOP_START => (2, 0, 0),
        id::TEXT | 0x21 => (0, 1, 1),                  // group start
        0x22 | id::LOOP_END | id::RETURN => (0, 0, 0), // group end
        id::CALL => (0, 2, 2),
        id::ARCHIVE_INFO | id::MENU => (0, 2, 1),
        0x31 => (1, 1, 1),  // message
        0x33 => (0, 1, 3),  // hardware
        0x34 => (8, 0, 0),  // emulation settings
        0x35 => (16, 4, 1), // custom information
        0x40 => (1, 3, 1),  // snapshot
        0x5A => (9, 0, 0),  // the header of a file joined on
        // Every later kind of block starts with its length, so that readers can skip it.
        _ => (0, 4, 1),
    }
}

pub(super) struct Block<'a> {
    pub id: u8,
    /// Where it starts in the file.
    pub offset: usize,
    /// The fields before its count.
    pub fixed: &'a [u8],
    /// What the count covers.
    pub body: &'a [u8],
}

impl<'a> Block<'a> {
    /// Takes a block from the front of `rest`, which must not be empty.
    pub(super) fn next(rest: &mut &'a [u8], offset: usize) -> Result<Self, Error> {
        let (id, found) = (rest[0], rest.len());
        let (fixed_bytes, count_bytes, item_bytes) = layout(id);
        let head_bytes = 1 + fixed_bytes + count_bytes;
        let cut_off =
            |expected| Error::cut_off(format!("the block at byte {offset}"), found, expected);
        let mut fields = Fields(&rest[1..]);
        let (Some(fixed), Some(count)) = (fields.bytes(fixed_bytes), fields.number(count_bytes))
        else {
            return Err(cut_off(head_bytes));
        };
        let length = count * item_bytes;
        let body = fields
            .bytes(length)
            .ok_or_else(|| cut_off(length.saturating_add(head_bytes)))?;
        *rest = fields.0;
        Ok(Self {
            id,
            offset,
            fixed,
            body,
        })
    }

    pub(super) fn makes_no_sense(&self) -> Error {
        Error::Damaged(format!(
            "the data block at byte {} makes no sense",
            self.offset
        ))
    }
}

/// Reads fields from the front of some bytes.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// A number of up to four bytes, low byte first.
    pub(super) fn number(&mut self, bytes: usize) -> Option<usize> {
        let high_first = self.bytes(bytes)?.iter().rev();
        Some(high_first.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}

/// The bits of some bytes, top bit first.
pub(super) fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> + '_ {
    bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}
