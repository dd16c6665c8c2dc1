//! Where things are on the machine's keys.

use zeddy_basic::charset::{self, INVERSE};
use zeddy_machine::{Cursor, Keymap, Keys};

/// What to press for a keyword, in words.
pub(crate) fn keys_of_keyword(keymap: Keymap, code: u8) -> Option<String> {
    let (keys, cursor) = keymap.keys_for(code)?;
    let key = String::from_iter(keys.without(Keys::SHIFT).names());
    Some(match cursor {
        Cursor::Function => format!("FUNCTION, then {key}"),
        _ if keys.contains(Keys::SHIFT) => format!("SHIFT {key}"),
        _ => key,
    })
}

/// The graphic characters that these keys can type, each beside its inverse.
pub(crate) fn graphics(keymap: Keymap) -> impl Iterator<Item = u8> {
    let codes = (charset::SPACE..charset::QUOTE).flat_map(|code| [code, code | INVERSE]);
    (codes.skip(1)).filter(move |&code| keymap.keys_for(code).is_some())
}
