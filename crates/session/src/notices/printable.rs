//! Text from files and their names, made safe to show.
//!
//! A terminal obeys control characters, and the overrides of direction can make one name read as
//! another. Both are written as `\u001b` is, which in a JSON string still means the same.

use std::fmt::Display;

/// `text` with nothing left in it that a terminal would obey, but for newlines and tabs.
pub fn printable(text: impl Display) -> String {
    escape(text, &['\n', '\t'])
}

/// [`printable`] for what must stay on one line, such as a name.
pub fn printable_line(text: impl Display) -> String {
    escape(text, &[])
}

fn escape(text: impl Display, kept: &[char]) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        let sets_direction = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if sets_direction || (character.is_control() && !kept.contains(&character)) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
