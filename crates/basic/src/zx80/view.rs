//! A ZX80's memory, laid out again as a ZX81's.

use super::codes::{QUOTE, to_zx81};
use super::{
    CURSOR, D_FILE, DF_END, DF_SZ, E_LINE, ERR_NR, FLAGS, FLAGX, PPC, VARS, between, edit_line,
    lines,
};
use crate::charset::{self, INVERSE, NEWLINE};
use crate::screen::{self, Cells};
use crate::variables::{END_MARKER, kind};
use crate::{Float, Memory, sysvars, word_at};

const FONT: usize = 0x0E00;
const ZX81_FONT: usize = 0x1E00;

/// The display file, in the ZX81's codes.
pub fn cells(memory: &Memory) -> Cells {
    let file = between(memory, word_at(memory, D_FILE), DF_END);
    screen::cells_of(file).map(|row| row.map(to_zx81))
}

/// A ZX81's memory with the same lines, variables, edit line and font, and this screen. It is for
/// reading, and would not run: its lines have no hidden numbers. An array loses its element 0,
/// so that the other subscripts stay true.
pub fn as_zx81(memory: &Memory, cells: &Cells) -> Box<Memory> {
    let mut program = Vec::new();
    for line in lines(memory) {
        program.extend(line.number.to_be_bytes());
        program.extend(with_length(
            line.codes
                .iter()
                .map(|&code| to_zx81(code))
                .chain([NEWLINE]),
        ));
    }
    let mut area = between(memory, word_at(memory, VARS), E_LINE);
    let variables = std::iter::from_fn(|| take_variable(&mut area)).flatten();

    let mut view = screen::memory_showing(&program, cells, variables.chain([END_MARKER]));
    view[usize::from(sysvars::ERR_NR)] = memory[usize::from(ERR_NR)];
    view[sysvars::PPC.into()..][..2].copy_from_slice(&memory[PPC.into()..][..2]);
    copy_editor(memory, &mut view);
    for (code, shape) in (0..).zip(memory[FONT..][..64 * 8].chunks(8)) {
        let code = to_zx81(code);
        let inversion = if code & INVERSE == 0 { 0 } else { 0xFF };
        let place = &mut view[ZX81_FONT + usize::from(code & !INVERSE) * 8..];
        place
            .iter_mut()
            .zip(shape)
            .for_each(|(new, old)| *new = old ^ inversion);
    }
    view
}

fn copy_editor(memory: &Memory, view: &mut Memory) {
    // The one bit means the K cursor on a ZX80, and the L cursor on a ZX81.
    const CURSOR_FLAG: u8 = 0x04;
    view[usize::from(sysvars::FLAGS)] = !memory[usize::from(FLAGS)] & CURSOR_FLAG;
    view[usize::from(sysvars::FLAGX)] = memory[usize::from(FLAGX)];
    view[usize::from(sysvars::DF_SZ)] = memory[usize::from(DF_SZ)];
    let mut end = word_at(view, sysvars::E_LINE);
    for &code in edit_line(memory) {
        view[usize::from(end)] = match code {
            CURSOR => charset::CURSOR,
            NEWLINE => NEWLINE,
            _ => to_zx81(code),
        };
        end = end.saturating_add(1);
    }
    view[sysvars::STKBOT.into()..][..2].copy_from_slice(&end.to_le_bytes());
}

/// Takes one variable from the front of `area`, and gives it as a ZX81 stores it.
fn take_variable(area: &mut &[u8]) -> Option<Vec<u8>> {
    const LETTER: u8 = 0x1F;
    let first = *area
        .split_off_first()
        .filter(|&&first| first & LETTER != 0)?;
    let head = |kind: u8| vec![kind << 5 | first & LETTER];
    let mut take_through = |is_last: fn(&u8) -> bool| {
        let last = area.iter().position(is_last)?;
        area.split_off(..=last)
    };
    let parts = match first >> 5 {
        0b011 => [head(kind::NUMBER), take_numbers(area, 1)?],
        0b010 => {
            let rest_of_name = take_through(|code| code & INVERSE != 0)?;
            [
                [&head(kind::LONG_NAMED_NUMBER), rest_of_name].concat(),
                take_numbers(area, 1)?,
            ]
        }
        0b100 => {
            let (_, codes) = take_through(|&code| code == QUOTE)?.split_last()?;
            [
                head(kind::STRING),
                with_length(codes.iter().map(|&code| to_zx81(code))),
            ]
        }
        0b101 => {
            let last_subscript = *area.split_off_first()?;
            take_numbers(area, 1)?;
            let elements = take_numbers(area, last_subscript.into())?;
            let dimensions = [1, last_subscript, 0];
            [
                head(kind::NUMBER_ARRAY),
                with_length(dimensions.into_iter().chain(elements)),
            ]
        }
        0b111 => {
            let value_and_limit = take_numbers(area, 2)?;
            let line = area.split_off(..2)?;
            [
                head(kind::LOOP),
                [&value_and_limit[..], &Float::ONE.to_bytes(), line].concat(),
            ]
        }
        _ => return None,
    };
    Some(parts.concat())
}

/// A ZX80's numbers are signed words.
fn take_numbers(area: &mut &[u8], count: usize) -> Option<Vec<u8>> {
    let (words, _) = area.split_off(..2 * count)?.as_chunks();
    let floats = words
        .iter()
        .flat_map(|&word| Float::from_f64(i16::from_le_bytes(word).into()));
    Some(floats.flat_map(Float::to_bytes).collect())
}

fn with_length(bytes: impl Iterator<Item = u8>) -> Vec<u8> {
    let bytes: Vec<u8> = bytes.collect();
    [&(bytes.len() as u16).to_le_bytes(), &bytes[..]].concat()
}
