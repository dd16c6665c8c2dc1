//! What each key gives in each cursor mode, and which keys give a code.

use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::{Memory, sysvars, word_at, zx80};
use zeddy_ula::Keys;

use super::key_table::{KeyTable, NONE};
use super::zx80_keys;
use crate::firmware::ringo;

/// A letter gives its keyword, whose code is this much higher, at the K cursor.
const KEYWORD_OFFSET: u8 = 0xC0;

#[rustfmt::skip]
const KEYS: KeyTable = [
    ('1', 0x75, NONE, 0x01), ('2', 0xDA, NONE, 0x02), ('3', 0xDE, NONE, 0x87), ('4', 0xDF, NONE, 0x04),
    ('5', 0x72, NONE, 0x05), ('6', 0x71, NONE, 0x83), ('7', 0x70, NONE, 0x03), ('8', 0x73, NONE, 0x85),
    ('9', 0x74, NONE, 0x74), ('0', 0x77, NONE, 0x77),
    ('Q', 0xC0, 0xC7, 0x81), ('W', 0xD9, 0xC8, 0x82), ('E', 0xE0, 0xC9, 0x07), ('R', 0xDB, 0xCF, 0x84),
    ('T', 0xDD, 0x40, 0x06), ('Y', 0xDC, 0xD5, 0x86), ('U', 0x0D, 0xD6, NONE), ('I', 0x10, 0xC4, NONE),
    ('O', 0x11, 0xD3, NONE), ('P', 0x0B, 0xC2, NONE),
    ('A', 0xE3, 0xCA, 0x08), ('S', 0xE1, 0xCB, 0x0A), ('D', 0xE4, 0xCC, 0x09), ('F', 0xE5, 0xD1, 0x8A),
    ('G', 0xE2, 0xD2, 0x89), ('H', 0xD8, 0xD0, 0x88), ('J', 0x16, 0xC5, NONE), ('K', 0x15, 0xC6, NONE),
    ('L', 0x14, 0xD4, NONE), ('\n', 0x79, NONE, 0x79),
    ('Z', 0x0E, 0xCD, NONE), ('X', 0x19, 0xCE, NONE), ('C', 0x0F, 0xC1, NONE), ('V', 0x18, NONE, NONE),
    ('B', 0x17, 0x41, NONE), ('N', 0x13, 0xD7, NONE), ('M', 0x12, 0x42, NONE), ('.', 0x1A, NONE, NONE),
    (' ', 0x0C, NONE, NONE),
];

/// The editor's cursor, which says what the next key will mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Keyword,
    Letter,
    Function,
    Graphics,
}

impl Cursor {
    pub fn of(memory: &Memory) -> Self {
        const FLAGS_L_MODE: u8 = 0x04;
        match memory[usize::from(sysvars::MODE)] {
            0 if memory[usize::from(sysvars::FLAGS)] & FLAGS_L_MODE == 0 => Self::Keyword,
            0 => Self::Letter,
            1 => Self::Function,
            _ => Self::Graphics,
        }
    }
}

/// A machine's keys. On all of them, what a key gives is told in the ZX81's codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keymap {
    #[default]
    Zx81,
    Ringo,
    Zx80,
}

impl Keymap {
    fn table(self) -> &'static KeyTable {
        match self {
            Self::Zx81 => &KEYS,
            Self::Ringo => &ringo::KEYS,
            Self::Zx80 => &zx80_keys::KEYS,
        }
    }

    /// The code that the key with this label gives, if it gives one.
    pub fn legend(self, label: char, shifted: bool, cursor: Cursor) -> Option<u8> {
        let &(_, with_shift, function, graphic) = self.table().iter().find(|key| key.0 == label)?;
        let plain = if label == '\n' {
            charset::NEWLINE
        } else {
            charset::from_char(label)?
        };
        Some(match (cursor, shifted) {
            (Cursor::Function | Cursor::Graphics, _) if self == Self::Zx80 => return None,
            (Cursor::Graphics, true) if graphic != NONE => graphic,
            (Cursor::Graphics, true) => with_shift | INVERSE,
            (_, true) => return (with_shift != NONE).then_some(with_shift),
            (_, false) if plain == charset::NEWLINE => plain,
            (Cursor::Graphics, false) => plain | INVERSE,
            (Cursor::Function, false) => return (function != NONE).then_some(function),
            (Cursor::Keyword, false) if charset::is_letter(plain) => {
                return self.keyword(plain + KEYWORD_OFFSET);
            }
            (Cursor::Keyword | Cursor::Letter, false) => plain,
        })
    }

    /// The code that a line of ZX81 BASIC on this machine has for a statement's keyword.
    pub fn statement_code(self, keyword: u8) -> u8 {
        if self == Self::Ringo {
            ringo::from_zx81(keyword)
        } else {
            keyword
        }
    }

    /// The keyword that this machine stores as `code`.
    fn keyword(self, code: u8) -> Option<u8> {
        match self {
            Self::Zx81 => Some(code),
            Self::Ringo => Some(ringo::to_zx81(code)),
            Self::Zx80 => Some(zx80::to_zx81(code)).filter(|&it| it != charset::QUESTION_MARK),
        }
    }

    /// The keys that give `code`, and the cursor that they need for it.
    pub fn keys_for(self, code: u8) -> Option<(Keys, Cursor)> {
        let cursors = [
            Cursor::Letter,
            Cursor::Keyword,
            Cursor::Function,
            Cursor::Graphics,
        ];
        let mut ways = cursors.into_iter().flat_map(|cursor| {
            self.table()
                .iter()
                .flat_map(move |key| [(key.0, false, cursor), (key.0, true, cursor)])
        });
        let (label, shifted, cursor) = ways
            .find(|&(label, shifted, cursor)| self.legend(label, shifted, cursor) == Some(code))?;
        Some((
            Keys::labelled(label)? | if shifted { Keys::SHIFT } else { Keys::NONE },
            cursor,
        ))
    }

    /// The cursor that a machine with these keys and this memory shows.
    pub fn cursor(self, memory: &Memory) -> Cursor {
        const ZX80_FLAGS_K_MODE: u8 = 0x04;
        match self {
            Self::Zx80 if memory[usize::from(zx80::FLAGS)] & ZX80_FLAGS_K_MODE != 0 => {
                Cursor::Keyword
            }
            Self::Zx80 => Cursor::Letter,
            Self::Zx81 | Self::Ringo => Cursor::of(memory),
        }
    }
}

/// [`Keymap::legend`] on a ZX81.
pub fn legend(label: char, shifted: bool, cursor: Cursor) -> Option<u8> {
    Keymap::Zx81.legend(label, shifted, cursor)
}

/// [`Keymap::keys_for`] on a ZX81.
pub fn keys_for(code: u8) -> Option<(Keys, Cursor)> {
    Keymap::Zx81.keys_for(code)
}

/// The firmware's editor, as the typist sees it.
#[derive(Clone, Copy)]
pub(crate) struct Editor<'a> {
    pub keymap: Keymap,
    pub memory: &'a Memory,
}

impl Editor<'_> {
    /// How many codes the line being typed has, and how many of them follow the cursor.
    pub(crate) fn line_length(self) -> (usize, usize) {
        let (line, cursor) = if self.keymap == Keymap::Zx80 {
            (zx80::edit_line(self.memory), zx80::CURSOR)
        } else {
            let [start, end] =
                [sysvars::E_LINE, sysvars::STKBOT].map(|it| word_at(self.memory, it));
            let line = self.memory.get(start.into()..end.into());
            (line.unwrap_or_default(), charset::CURSOR)
        };
        // The line ends in a NEWLINE and holds the cursor.
        let from_cursor = line.iter().skip_while(|&&code| code != cursor).count();
        (line.len().saturating_sub(2), from_cursor.saturating_sub(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_and_token_can_be_typed() {
        let untypable: Vec<u8> = (0..=255).filter(|&code| keys_for(code).is_none()).collect();
        let unused = (0x43..=0x6F).chain([0x78]).chain(0x7A..=0x7F).chain([0xC3]);
        assert_eq!(untypable, Vec::from_iter(unused));
    }

    #[test]
    fn the_ringo_can_type_all_that_the_zx81_can_but_the_pound_sign() {
        let is_lost =
            |&code: &u8| keys_for(code).is_some() && Keymap::Ringo.keys_for(code).is_none();
        assert_eq!(Vec::from_iter((0..=255).filter(is_lost)), [0x0C, 0x8C]);
    }
}
