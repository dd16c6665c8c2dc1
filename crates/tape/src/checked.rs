//! The ways to make a [`Program`] that check its length.

use zeddy_basic::image;
use zeddy_basic::sysvars::{CDFLAG, E_LINE};

use crate::layout::Image;
use crate::{Error, Program};

const CDFLAG_NOW_SLOW: u8 = 0x80;
const LARGEST_COLLAPSING_KB: usize = 2;

impl Program {
    /// Takes a name in ZX81 codes and memory from $4009 on, and drops what lies past E_LINE.
    ///
    /// Only the length is checked, because 1K programs keep code in the system variables.
    pub fn new(name: &[u8], memory: &[u8]) -> Result<Self, Error> {
        if memory.is_empty() {
            return Err(Error::Empty);
        }
        if Image(memory).word(E_LINE).is_none() {
            return Err(Error::cut_off(
                "the program's header",
                memory.len(),
                image::offset(image::LOWEST_END),
            ));
        }
        let length = Image(memory).stated_length().ok_or(Error::NoProgram)?;
        let image = memory
            .get(..length)
            .ok_or_else(|| Error::cut_off("the program", memory.len(), length))?;
        Ok(Self::from_parts(name, image.to_vec(), false))
    }

    /// What SAVE would write, as a command, on a machine with this memory. If machine code has
    /// taken over the system variables, that is only the lines that are still whole.
    pub fn in_memory(name: &[u8], memory: &zeddy_basic::Memory) -> Self {
        let saved = &memory[Self::ADDRESS.into()..];
        match Self::new(name, saved) {
            Ok(program) if program.end_address() > CDFLAG => {
                let mut bytes = program.image().to_vec();
                image::clear_autostart(&mut bytes);
                // SAVE runs in FAST mode. With this bit set, LOAD would not restart the display.
                bytes[image::offset(CDFLAG)] &= !CDFLAG_NOW_SLOW;
                Self::from_parts(name, bytes, false)
            }
            _ => Self::of_whole_lines(name, saved),
        }
    }

    /// The program, collapsed if it would not load in that much RAM otherwise.
    pub fn fitted_to(&self, kilobytes: usize) -> Result<Self, Error> {
        let excess = |it: &Self| it.ram_needed_bytes().saturating_sub(kilobytes * 1024);
        // Larger machines fill the screen out again, and programs for them count on that.
        let may_collapse = excess(self) > 0 && kilobytes <= LARGEST_COLLAPSING_KB;
        let program = if may_collapse {
            self.collapsed()
        } else {
            self.clone()
        };
        match excess(&program) {
            0 => Ok(program),
            bytes => Err(Error::TooBigFor { kilobytes, bytes }),
        }
    }
}
