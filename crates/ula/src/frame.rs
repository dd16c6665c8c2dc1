//! One sweep of the beam, a bit a pixel, and the part of it that people see.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::Model;

/// The most lines that a frame can have.
pub(crate) const LINES: usize = 400;
/// The rest of a line is HSYNC.
pub(crate) const VISIBLE_T_STATES: u64 = 191;
const LINE_BYTES: usize = 64;
const T_STATES_PER_BYTE: usize = 4;
/// Lines are stored this far in, which puts the standard text on whole bytes.
const LEAD_T_STATES: usize = 1;
const TEXT_LEFT_BYTE: usize = 10;
const TEXT_SIZE: (usize, usize) = (256, 192);

const BLACK: u32 = 0x000000;
const WHITE: u32 = 0xFFFFFF;
/// A Chroma colour is paper << 4 | ink.
const BLACK_ON_WHITE: u8 = 0xF0;

/// How much of the TV's picture to show around the 256×192 of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Border {
    /// 256×192.
    None,
    /// 288×216.
    Small,
    /// 320×240.
    #[default]
    Normal,
    /// All that a TV could show: 352×288, or 352×240 at 60 Hz.
    Full,
}

impl Border {
    pub const ALL: [Self; 4] = [Self::None, Self::Small, Self::Normal, Self::Full];

    /// The pixels to the left of the text, and the lines above it.
    pub fn margins(self, model: Model) -> (usize, usize) {
        match self {
            Self::None => (0, 0),
            Self::Small => (16, 12),
            Self::Normal => (32, 24),
            Self::Full if model.is_50_hz() => (48, 48),
            Self::Full => (48, 24),
        }
    }
}

impl fmt::Display for Border {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["none", "small", "normal", "full"][*self as usize])
    }
}

impl FromStr for Border {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|border| border.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("there is no border `{name}`; use none, small, normal or full"))
    }
}

/// Pixels as `0x00RRGGBB`, row by row.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Picture({}×{})", self.width, self.height)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// 1 is ink, and bit 7 is leftmost.
    bits: [[u8; LINE_BYTES]; LINES],
    /// A colour for each T-state of each line. Empty for a frame in black and white.
    colours: Vec<[u8; LINE_BYTES * T_STATES_PER_BYTE]>,
    pub(crate) lines: u16,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            bits: [[0; LINE_BYTES]; LINES],
            colours: Vec::new(),
            lines: 0,
        }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Frame({} lines)", self.lines)
    }
}

impl Frame {
    /// The lines from one flyback to the next.
    pub fn lines(&self) -> u16 {
        self.lines
    }

    pub fn picture(&self, model: Model, border: Border) -> Picture {
        let mut picture = Picture::default();
        self.render(model, border, &mut picture);
        picture
    }

    /// [`Self::picture`] into a buffer that is used again.
    pub fn render(&self, model: Model, border: Border, picture: &mut Picture) {
        let (left, top) = border.margins(model);
        (picture.width, picture.height) = (TEXT_SIZE.0 + 2 * left, TEXT_SIZE.1 + 2 * top);
        picture.pixels.resize(picture.width * picture.height, WHITE);
        let first_byte = TEXT_LEFT_BYTE - left / 8;
        // Line 0 is the one in which VSYNC ends.
        let first_line = usize::from(model.margin()) + 2 - top;
        for (line, row) in (first_line..).zip(picture.pixels.chunks_exact_mut(picture.width)) {
            let (groups, _) = row.as_chunks_mut::<8>();
            let bytes = &self.bits[line][first_byte..];
            match self.colours.get(line) {
                None => expand_in_black_and_white(bytes, groups),
                Some(colours) => {
                    expand_in_colour(bytes, &colours[first_byte * T_STATES_PER_BYTE..], groups)
                }
            }
        }
    }

    pub(crate) fn clear(&mut self, border: Option<u8>) {
        self.bits.as_flattened_mut().fill(0);
        self.colours.clear();
        if border.is_some() {
            self.set_border(0, border);
        }
    }

    pub(crate) fn erase_from(&mut self, line: u16, t_state: u64) {
        let byte = (t_state as usize + LEAD_T_STATES).div_ceil(T_STATES_PER_BYTE);
        self.bits.as_flattened_mut()[usize::from(line) * LINE_BYTES + byte.min(LINE_BYTES)..]
            .fill(0);
    }

    pub(crate) fn set_border(&mut self, from_line: u16, border: Option<u8>) {
        self.colours.resize(LINES, [BLACK_ON_WHITE; _]);
        let colour = border.map_or(BLACK_ON_WHITE, |border| border << 4);
        self.colours[usize::from(from_line)..]
            .as_flattened_mut()
            .fill(colour);
    }

    /// The beam never comes back over a byte, so these are still blank and may be overwritten.
    #[inline(always)]
    pub(crate) fn whole_bytes<const COUNT: usize>(
        &mut self,
        line: u16,
        t_state: u64,
    ) -> Option<&mut [u8; COUNT]> {
        let place = t_state as usize + LEAD_T_STATES;
        let bytes = self
            .bits
            .get_mut(usize::from(line))?
            .get_mut(place / T_STATES_PER_BYTE..)?;
        bytes
            .first_chunk_mut()
            .filter(|_| place.is_multiple_of(T_STATES_PER_BYTE))
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self, line: u16, t_state: u64, pixels: &[u8]) {
        let Some(bits) = self.bits.get_mut(usize::from(line)) else {
            return;
        };
        let place = t_state as usize + LEAD_T_STATES;
        let bits = &mut bits[place / T_STATES_PER_BYTE..];
        let shift = place % T_STATES_PER_BYTE * 2;
        // Eight bytes at a time, each spilling into the ninth, and then the rest one by one.
        let (words, rest) = pixels.as_chunks::<8>();
        for (place, &word) in (0..).step_by(8).zip(words) {
            let [left @ .., spilt] = bits[place..].first_chunk_mut::<9>().expect("within a line");
            let word = u64::from_be_bytes(word);
            *left = (u64::from_be_bytes(*left) | word >> shift).to_be_bytes();
            *spilt |= (word << 8 >> shift) as u8;
        }
        for (place, &byte) in (8 * words.len()..).zip(rest) {
            let [left, spilt] = (u16::from(byte) << 8 >> shift).to_be_bytes();
            bits[place] |= left;
            bits[place + 1] |= spilt;
        }
    }

    pub(crate) fn colour(&mut self, line: u16, t_state: u64, colours: &[u8]) {
        self.colours.resize(LINES, [BLACK_ON_WHITE; _]);
        if let Some(line) = self.colours.get_mut(usize::from(line)) {
            let (cells, _) =
                line[t_state as usize + LEAD_T_STATES..].as_chunks_mut::<T_STATES_PER_BYTE>();
            cells
                .iter_mut()
                .zip(colours)
                .for_each(|(cell, &colour)| cell.fill(colour));
        }
    }

    /// Sync level is blacker than black.
    #[inline]
    pub(crate) fn blacken(&mut self, line: u16, t_states: Range<u64>) {
        const WHOLE_LINE_BYTES: usize =
            (VISIBLE_T_STATES as usize + LEAD_T_STATES) / T_STATES_PER_BYTE;
        // BASIC in FAST mode holds sync for line after line, since testing for BREAK starts it.
        if t_states.start == 0 && t_states.end >= VISIBLE_T_STATES && self.colours.is_empty() {
            self.bits[usize::from(line)][..WHOLE_LINE_BYTES].fill(0xFF);
        } else {
            self.blacken_part(line, t_states);
        }
    }

    #[inline(never)]
    fn blacken_part(&mut self, line: u16, t_states: Range<u64>) {
        let place = |t_state: u64| t_state.min(VISIBLE_T_STATES) as usize + LEAD_T_STATES;
        let (start, end) = (place(t_states.start), place(t_states.end));
        if start >= end {
            return;
        }
        let from = |place: usize| 0xFF >> (place % T_STATES_PER_BYTE * 2);
        let (first, last) = (start / T_STATES_PER_BYTE, end / T_STATES_PER_BYTE);
        let bits = &mut self.bits[usize::from(line)];
        if first == last {
            bits[first] |= from(start) & !from(end);
        } else {
            bits[first] |= from(start);
            bits[first + 1..last].fill(0xFF);
            bits[last] |= !from(end);
        }
        if let Some(colours) = self.colours.get_mut(usize::from(line)) {
            colours[start..end].fill(0);
        }
    }
}

/// Each byte's eight pixels are copied whole from a table, which compiles to vector moves.
fn expand_in_black_and_white(bytes: &[u8], groups: &mut [[u32; 8]]) {
    static EXPANDED: [[u32; 8]; 256] = {
        let mut table = [[WHITE; 8]; 256];
        let mut bit = 0;
        while bit < 256 * 8 {
            if (bit / 8) & (0x80 >> (bit % 8)) != 0 {
                table[bit / 8][bit % 8] = BLACK;
            }
            bit += 1;
        }
        table
    };
    for (group, &byte) in groups.iter_mut().zip(bytes) {
        *group = EXPANDED[usize::from(byte)];
    }
}

fn expand_in_colour(bytes: &[u8], colours: &[u8], groups: &mut [[u32; 8]]) {
    for ((group, &byte), colours) in groups
        .iter_mut()
        .zip(bytes)
        .zip(colours.chunks_exact(T_STATES_PER_BYTE))
    {
        for (place, pixel) in group.iter_mut().enumerate() {
            let colour = colours[place / 2];
            *pixel = chroma_rgb(if byte << place & 0x80 != 0 {
                colour
            } else {
                colour >> 4
            });
        }
    }
}

/// Bits 0-3 are blue, red, green and bright.
fn chroma_rgb(colour: u8) -> u32 {
    let level = if colour & 8 != 0 { 0xFF } else { 0xAA };
    let part = |bit: u8| if colour & bit != 0 { level } else { 0 };
    u32::from_be_bytes([0, part(2), part(4), part(1)])
}
