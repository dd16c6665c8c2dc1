//! The ZX80's programs. The signal is the ZX81's, and only the contents tell the two apart: memory
//! from $4000 up to E_LINE, with no name, screen or autostart.

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::variables::END_MARKER;
use zeddy_basic::zx80::{D_FILE, E_LINE, PROGRAM, START, VARS};

use crate::{Error, Program};

/// Files have a little junk after the program, as recordings do.
const MAX_JUNK_BYTES: usize = 256;

fn word(image: &[u8], address: u16) -> Option<u16> {
    let bytes = image.get(offset(address)?..)?.first_chunk()?;
    Some(u16::from_le_bytes(*bytes))
}

fn offset(address: u16) -> Option<usize> {
    address.checked_sub(START).map(usize::from)
}

/// The length that E_LINE gives, if that takes in E_LINE itself.
pub(crate) fn stated_length(image: &[u8]) -> Option<usize> {
    offset(word(image, E_LINE).filter(|&end| end >= E_LINE + 2)?)
}

/// The same, if VARS agrees that it is possible.
fn plausible_length(image: &[u8]) -> Option<usize> {
    let (vars, end) = (word(image, VARS)?, word(image, E_LINE)?);
    offset(end).filter(|_| (PROGRAM..end).contains(&vars))
}

impl Program {
    /// Takes a ZX80's memory from $4000 on. The name is not on its tape, and is only for people.
    pub fn zx80(name: &[u8], memory: &[u8]) -> Result<Self, Error> {
        let image = stated_length(memory).and_then(|length| memory.get(..length));
        Ok(Self::from_parts(
            name,
            image.ok_or_else(|| refusal(memory))?.to_vec(),
            true,
        ))
    }
}

/// The program in these bytes, if they are a ZX80's.
pub(crate) fn recognise(name: &[u8], bytes: &[u8]) -> Option<Program> {
    let length = plausible_length(bytes)?;
    let vars = offset(word(bytes, VARS)?)?;
    let lines_end = vars == offset(PROGRAM)? || bytes.get(vars - 1) == Some(&NEWLINE);
    // SAVE leaves an edit line of a few bytes, and the display file follows it.
    let edit_line = word(bytes, D_FILE)?.wrapping_sub(word(bytes, E_LINE)?);
    // Machine code that is kept among the variables may have overwritten their end.
    let is_convincing = bytes.len() < length + MAX_JUNK_BYTES
        && match bytes.get(length - 1) {
            Some(&END_MARKER) => lines_end || edit_line < 8 || bytes.len() == length,
            _ => lines_end && edit_line < 8,
        };
    Program::zx80(name, bytes).ok().filter(|_| is_convincing)
}

/// Why a file that is named as a ZX80's program is not one.
pub(crate) fn refusal(bytes: &[u8]) -> Error {
    match plausible_length(bytes) {
        Some(length) if length > bytes.len() => {
            Error::cut_off("the ZX80 program", bytes.len(), length)
        }
        Some(_) => Error::Damaged("the ZX80 program does not end where its header says".into()),
        None => Error::NoProgram,
    }
}
