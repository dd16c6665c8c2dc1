//! The .p image: memory from $4009 up to E_LINE, as SAVE writes it.

use crate::charset::NEWLINE;
use crate::variables::END_MARKER;
use crate::{Memory, program, screen, sysvars, word_at};

/// The address of an image's first byte.
pub const START: u16 = sysvars::VERSN;
/// The size of the saved system variables, and so the offset of the program.
pub const SYSTEM_SIZE: usize = (sysvars::PROGRAM - START) as usize;
/// The lowest E_LINE that a tape can have. LOAD must get as far as E_LINE to learn where to stop.
pub const LOWEST_END: u16 = sysvars::E_LINE + 2;
/// The largest image that loads: one that leaves the stack a page of its own in 48K.
pub const MAX_SIZE: usize = 0xFF00 - START as usize;

/// An image placed in otherwise empty memory, for this crate's readers.
pub fn to_memory(image: &[u8]) -> Box<Memory> {
    let mut memory = Box::new([0; 0x10000]);
    for (cell, &byte) in memory[START.into()..].iter_mut().zip(image) {
        *cell = byte;
    }
    memory
}

/// The line that NXTLIN points at, which runs as soon as the image has loaded.
pub fn autostart_line(memory: &Memory) -> Option<u16> {
    let address = word_at(memory, sysvars::NXTLIN);
    let number = word_at(memory, address).swap_bytes();
    (address >= START && number <= program::HIGHEST_STORED_LINE).then_some(number)
}

/// Stops an image from starting itself, by pointing NXTLIN past the program's end.
pub fn clear_autostart(image: &mut [u8]) {
    let (d_file, next_line) = (offset(sysvars::D_FILE), offset(sysvars::NXTLIN));
    if image.len() >= next_line + 2 {
        image.copy_within(d_file..d_file + 2, next_line);
    }
}

/// What an image is made of.
pub(crate) struct Parts<'a> {
    pub program: &'a [u8],
    pub display_file: &'a [u8],
    pub variables: &'a [u8],
    /// The address of the line to start at.
    pub autostart: Option<u16>,
    pub margin: u8,
}

impl Parts<'_> {
    pub(crate) fn size(&self) -> usize {
        SYSTEM_SIZE + self.program.len() + self.display_file.len() + self.variables.len() + 1
    }

    /// The image that a SAVE typed in SLOW mode would write. It must fit below $10000.
    pub(crate) fn assemble(&self) -> Vec<u8> {
        let d_file = sysvars::PROGRAM + self.program.len() as u16;
        let vars = d_file + self.display_file.len() as u16;
        let e_line = vars + self.variables.len() as u16 + 1;
        let words = [
            (sysvars::D_FILE, d_file),
            (sysvars::DF_CC, d_file + 1),
            (sysvars::VARS, vars),
            (sysvars::E_LINE, e_line),
            // These three are past the SAVE command, which is in the edit line.
            (sysvars::CH_ADD, e_line.saturating_add(4)),
            (sysvars::STKBOT, e_line.saturating_add(5)),
            (sysvars::STKEND, e_line.saturating_add(5)),
            (sysvars::MEM, sysvars::MEMBOT),
            (sysvars::LAST_K, 0xFFFF),
            // The NEWLINE that opens the display file reads as the end of the program.
            (sysvars::NXTLIN, self.autostart.unwrap_or(d_file)),
            (sysvars::FRAMES, 0xFFFF),
        ];
        let bytes = [
            (sysvars::DF_SZ, 2),
            (sysvars::DEBOUNCE, 0xFF),
            (sysvars::MARGIN, self.margin),
            (sysvars::PR_CC, sysvars::PRBUFF as u8 | 0x80),
            (sysvars::S_POSN, screen::COLUMNS as u8 + 1),
            (sysvars::S_POSN + 1, screen::ROWS as u8),
            (sysvars::CDFLAG, sysvars::CDFLAG_SLOW),
            (sysvars::MEMBOT - 1, NEWLINE),
        ];

        let mut image = vec![0; SYSTEM_SIZE];
        for (address, word) in words {
            image[offset(address)..][..2].copy_from_slice(&word.to_le_bytes());
        }
        for (address, byte) in bytes {
            image[offset(address)] = byte;
        }
        image.extend(
            [
                self.program,
                self.display_file,
                self.variables,
                &[END_MARKER],
            ]
            .concat(),
        );
        image
    }
}

/// Where an address from $4009 up is in an image.
pub fn offset(address: u16) -> usize {
    usize::from(address - START)
}
