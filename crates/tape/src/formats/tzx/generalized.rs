//! The generalized data block: an alphabet of pulse shapes, and data spelled in it.

use super::blocks::{Fields, bits};
use super::pulses::Pulses;
use crate::name;
use crate::recognise::{Claim, Saved};
use crate::signal::pulses_in;

/// The lengths of half a pulse that LOAD accepts, in the file's clocks.
const HALF_PULSE: std::ops::RangeInclusive<usize> = 350..=900;

pub(super) struct Generalized<'a> {
    pub pause_ms: usize,
    /// Whether all of its data is there.
    pub is_whole: bool,
    /// Whether its tables and data account for all of the block.
    pub fills_block: bool,
    pilot_alphabet: Vec<Symbol>,
    /// Three bytes each: a symbol, and how often it repeats.
    pilot: &'a [u8],
    alphabet: Vec<Symbol>,
    symbol_count: usize,
    data: &'a [u8],
}

struct Symbol {
    /// How it starts: with an edge, with none, low or high.
    start: u8,
    half_pulses: Vec<usize>,
}

impl<'a> Generalized<'a> {
    pub(super) fn parse(body: &'a [u8]) -> Option<Self> {
        let mut fields = Fields(body);
        let pause_ms = fields.number(2)?;
        let mut table = || Some((fields.number(4)?, fields.number(1)?, fields.number(1)?));
        let (pilot_table, data_table) = (table()?, table()?);
        let pilot_alphabet = read_alphabet(&mut fields, pilot_table)?;
        let pilot = fields.bytes(pilot_table.0.checked_mul(3)?)?;
        let alphabet = read_alphabet(&mut fields, data_table)?;
        let symbol_count = data_table.0;
        let data_bytes = symbol_count
            .checked_mul(bits_per_symbol(&alphabet))?
            .div_ceil(8);
        let data = fields.bytes(data_bytes.min(fields.0.len()))?;
        let fills_block = fields.0.is_empty();
        Some(Self {
            pause_ms,
            is_whole: data.len() == data_bytes,
            fills_block,
            pilot_alphabet,
            pilot,
            alphabet,
            symbol_count,
            data,
        })
    }

    /// The data, if its two symbols are the ZX81's own 0 and 1.
    pub(super) fn zx81_bytes(&self) -> Option<&'a [u8]> {
        let is_bit = |symbol: &Symbol, bit: bool| {
            // The gap is the last half pulse made longer, or one more after it.
            let halves = 2 * pulses_in(bit) as usize;
            (halves..=halves + 1).contains(&symbol.half_pulses.len())
                && symbol.half_pulses[1..halves - 1]
                    .iter()
                    .all(|half| HALF_PULSE.contains(half))
        };
        matches!(&self.alphabet[..], [zero, one] if is_bit(zero, false) && is_bit(one, true))
            .then_some(self.data)
    }

    /// Stops early at a symbol that is not in the alphabet, or when `pulses` has had enough.
    pub(super) fn play(&self, pulses: &mut Pulses) -> Option<()> {
        for &[symbol, low, high] in self.pilot.as_chunks().0 {
            let symbol = self.pilot_alphabet.get(usize::from(symbol))?;
            (0..u16::from_le_bytes([low, high])).try_for_each(|_| symbol.play(pulses))?;
        }
        let mut bits = bits(self.data);
        for _ in 0..self.symbol_count {
            let digits = bits.by_ref().take(bits_per_symbol(&self.alphabet));
            let index = digits.fold(0, |index, bit| index << 1 | usize::from(bit));
            self.alphabet.get(index)?.play(pulses)?;
        }
        Some(())
    }
}

impl Symbol {
    fn play(&self, pulses: &mut Pulses) -> Option<()> {
        pulses.spend()?;
        let mut level = match self.start & 3 {
            0 => !pulses.level(),
            1 => pulses.level(),
            forced => forced == 3,
        };
        for &clocks in &self.half_pulses {
            pulses.hold(level, clocks)?;
            level = !level;
        }
        Some(())
    }
}

fn bits_per_symbol(alphabet: &[Symbol]) -> usize {
    alphabet.len().next_power_of_two().ilog2() as usize
}

fn read_alphabet(
    fields: &mut Fields,
    (uses, width, size): (usize, usize, usize),
) -> Option<Vec<Symbol>> {
    let size = match (uses, size) {
        (0, _) => 0,
        (_, 0) => 256,
        (_, size) => size,
    };
    let mut symbol = || {
        let start = fields.bytes(1)?[0];
        let words = fields.bytes(2 * width)?.as_chunks().0.iter();
        let lengths = words.map(|&word| usize::from(u16::from_le_bytes(word)));
        let half_pulses = lengths.take_while(|&clocks| clocks > 0).collect();
        Some(Symbol { start, half_pulses })
    };
    (0..size).map(|_| symbol()).collect()
}

/// The name and program in a block with the layout of a draft of the format.
///
/// Drafts put other fields in front, but the data comes last in any layout. So this looks for
/// the program, and takes the letters before it as its name.
pub(super) fn draft_bytes(body: &[u8]) -> Option<Vec<u8>> {
    const LONGEST_TABLES: usize = 512;
    const LETTERS_AND_DIGITS: std::ops::RangeInclusive<u8> = 0x1C..=0x3F;
    let ends_name = |&at: &usize| {
        body[at] >= name::LAST
            && Saved::named(&body[at..], Claim::None)
                .is_some_and(|saved| saved.program(&[]).is_ok())
    };
    let last = (0..body.len().min(LONGEST_TABLES)).find(ends_name)?;
    let in_name = |code: &&u8| matches!(code, 0 | 0x0C..=0x3F);
    let length = body[..last]
        .iter()
        .rev()
        .take(name::MAX_LENGTH - 1)
        .take_while(in_name)
        .count();
    let first = (last - length..last).find(|&at| LETTERS_AND_DIGITS.contains(&body[at]));
    Some(body[first.unwrap_or(last)..].to_vec())
}
