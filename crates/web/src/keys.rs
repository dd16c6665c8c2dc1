//! Keys as the script names them, and what is printed on the ZX81's.

use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_basic::charset::{self, token};
use zeddy_machine::{Cursor, Keymap, Keys};
use zeddy_player::{Key, Press};
use zeddy_session::settings::PadButton;

/// `^` stands for SHIFT.
const ROWS: [&str; 4] = ["1234567890", "QWERTYUIOP", "ASDFGHJKL\n", "^ZXCVBNM. "];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct KeyDown {
    key: String,
    symbol: Option<char>,
    shift: bool,
    alt: bool,
    control: bool,
    repeat: bool,
}

impl KeyDown {
    pub(crate) fn press(&self) -> Option<Press> {
        Some(Press {
            symbol: self.symbol,
            shift: self.shift,
            alt: self.alt,
            control: self.control,
            repeat: self.repeat,
            ..Press::of(named(&self.key)?)
        })
    }
}

/// A name is a `KeyboardEvent`'s `key`, `zx81:` and the labels of the machine's own keys, or `pad:`
/// and a gamepad's button.
pub(crate) fn named(name: &str) -> Option<Key> {
    if let Some(labels) = name.strip_prefix("zx81:") {
        let keys = labels.chars().filter_map(labelled);
        return Some(Key::Zx81(keys.fold(Keys::NONE, |all, key| all | key)));
    }
    if let Some(button) = name.strip_prefix("pad:") {
        return PadButton::named(button).map(Key::Pad);
    }
    Some(match name {
        "Enter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Insert" => Key::Insert,
        "Tab" => Key::Tab,
        "Escape" => Key::Escape,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Home" => Key::Home,
        "End" => Key::End,
        "Shift" => Key::Shift,
        _ if let Ok(character) = name.parse() => Key::Char(character),
        _ => Key::Function(name.strip_prefix('F')?.parse().ok()?),
    })
}

fn labelled(label: char) -> Option<Keys> {
    Keys::labelled(label).or((label == '^').then_some(Keys::SHIFT))
}

pub(crate) fn labels(keys: Keys) -> String {
    let all = ROWS.into_iter().flat_map(str::chars);
    all.filter(|&it| labelled(it).is_some_and(|key| keys.contains(key)))
        .collect()
}

/// The keyboard's rows, with each key's meanings.
pub(crate) fn legends(keymap: Keymap) -> Value {
    let key = |label| {
        let plain = keymap.legend(label, false, Cursor::Letter);
        let other = |shifted, cursor| {
            let code = keymap.legend(label, shifted, cursor);
            code.filter(|_| code != plain).map(name_of)
        };
        let shifted = |cursor| keymap.legend(label, true, cursor);
        // The ZX80's graphics are its shifted letters.
        let is_graphic = |code: &u8| (1..charset::QUOTE).contains(&(code & !charset::INVERSE));
        let own_graphic = shifted(Cursor::Letter).filter(is_graphic);
        json!({
            "label": label,
            "keyword": other(false, Cursor::Keyword),
            "function": other(false, Cursor::Function),
            "shifted": other(true, Cursor::Letter).filter(|_| own_graphic.is_none()),
            "graphic": own_graphic.or(shifted(Cursor::Graphics).filter(is_graphic)),
        })
    };
    Value::from_iter(ROWS.map(|row| Value::from_iter(row.chars().map(key))))
}

fn name_of(code: u8) -> String {
    let editing = [
        (charset::UP, "↑"),
        (charset::DOWN, "↓"),
        (charset::LEFT, "←"),
        (charset::RIGHT, "→"),
        (charset::GRAPHICS, "GRAPHICS"),
        (charset::EDIT, "EDIT"),
        (charset::RUBOUT, "RUBOUT"),
        (charset::FUNCTION, "FUNCTION"),
    ];
    let name = editing.iter().find(|it| it.0 == code).map(|it| it.1);
    (name.or(token::spelling(code))).map_or_else(|| charset::to_text(&[code]), Into::into)
}
