//! A key going down, as every host reports it.

use zeddy_basic::charset;
use zeddy_machine::{Keys, Stroke};
use zeddy_session::settings::PadButton;

/// For hosts that tell only what a key types: the characters of other layouts that the ZX81 lacks, and
/// the keys in the same places on its own.
const OTHER_LAYOUTS: [(&str, &str); 2] = [
    ("&éè_çà", "127890"),
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
];

/// A key of the user's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printing key, by what it gives without Shift. Letters are in lower case.
    Char(char),
    Function(u8),
    Enter,
    Backspace,
    Delete,
    Insert,
    Tab,
    Escape,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Shift,
    /// Keys of the ZX81 itself, from a picture of its keyboard.
    Zx81(Keys),
    /// A gamepad's pad, A and Start are told as the arrows, Space and Enter. These are the rest.
    Pad(PadButton),
}

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub key: Key,
    /// What it types, with the user's layout and Shift.
    pub symbol: Option<char>,
    pub shift: bool,
    pub alt: bool,
    /// Ctrl, or Command on a Mac.
    pub control: bool,
    /// The key was down already.
    pub repeat: bool,
    /// Nothing will tell when the key comes up, as in a terminal.
    pub momentary: bool,
}

impl Key {
    /// The ZX81 key with the same label.
    pub(crate) fn position(self) -> Option<Keys> {
        match self {
            Self::Char(label) => Keys::labelled(label),
            Self::Enter => Some(Keys::NEWLINE),
            Self::Shift => Some(Keys::SHIFT),
            Self::Zx81(keys) => Some(keys),
            _ => None,
        }
    }
}

impl Press {
    /// A key alone.
    pub const fn of(key: Key) -> Self {
        let symbol = if let Key::Char(symbol) = key {
            Some(symbol)
        } else {
            None
        };
        Self {
            key,
            symbol,
            shift: false,
            alt: false,
            control: false,
            repeat: false,
            momentary: false,
        }
    }

    /// A symbol whose key is not known.
    pub fn of_symbol(symbol: char) -> Self {
        let lower = symbol.to_lowercase().next().unwrap_or(symbol);
        let mut places = (OTHER_LAYOUTS.iter()).flat_map(|it| it.0.chars().zip(it.1.chars()));
        let place = places.find(|&(character, _)| character == lower);
        let key = Key::Char(place.map_or(lower, |(_, label)| label));
        Self {
            symbol: Some(symbol),
            shift: symbol.is_ascii_uppercase(),
            momentary: true,
            ..Self::of(key)
        }
    }

    pub(crate) fn is_enter(&self) -> bool {
        matches!(
            self.stroke(),
            Some(Stroke::Code(charset::NEWLINE) | Stroke::Keys(Keys::NEWLINE))
        )
    }

    /// The ZX81's keys, if it names them and not a symbol. Alt stands for SHIFT.
    pub(crate) fn by_position(&self) -> Option<Keys> {
        match self.key {
            Key::Zx81(keys) if self.shift => Some(keys | Keys::SHIFT),
            Key::Zx81(keys) => Some(keys),
            key if self.alt && key != Key::Shift => Some(key.position()? | Keys::SHIFT),
            _ => None,
        }
    }

    /// The character that it types, which the ZX81 may not have.
    pub(crate) fn character(&self) -> Option<char> {
        self.symbol.filter(|_| self.by_position().is_none())
    }

    pub(crate) fn code(&self) -> Option<u8> {
        Some(match self.key {
            Key::Enter if self.shift => charset::FUNCTION,
            Key::Enter => charset::NEWLINE,
            Key::Backspace => charset::RUBOUT,
            Key::Tab => charset::EDIT,
            Key::Insert => charset::GRAPHICS,
            Key::Up => charset::UP,
            Key::Down => charset::DOWN,
            Key::Left => charset::LEFT,
            Key::Right => charset::RIGHT,
            _ => charset::from_char(self.symbol?)?,
        })
    }

    /// What it types, wherever the cursor is.
    pub(crate) fn stroke(&self) -> Option<Stroke> {
        (self.by_position().map(Stroke::Keys)).or(self.code().map(Stroke::Code))
    }

    pub(crate) fn is_typable(&self) -> bool {
        self.symbol.is_some()
            || self
                .stroke()
                .is_some_and(|it| it != Stroke::Keys(Keys::SHIFT))
            || matches!(self.key, Key::Delete | Key::Home | Key::End)
    }
}
