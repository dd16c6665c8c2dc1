//! Fitting text into columns of fixed width.

use zeddy_basic::charset::{self, INVERSE};

/// Breaks a line at spaces. One that fits is left as it is, so an error's caret stays in place.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(1);
    let mut rest: &[char] = &text.chars().collect::<Vec<_>>();
    let mut rows = Vec::new();
    while rest.len() > columns {
        let space = rest[..=columns]
            .iter()
            .rposition(|&character| character == ' ')
            .filter(|&place| place > 0);
        rows.push(rest[..space.unwrap_or(columns)].iter().collect());
        rest = &rest[space.map_or(columns, |place| place + 1)..];
    }
    rows.push(rest.iter().collect());
    rows
}

/// Cuts off the end, with a mark, if the text is too long.
pub fn shorten(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        return text.into();
    }
    text.chars()
        .take(columns.saturating_sub(1))
        .chain((columns > 0).then_some('…'))
        .collect()
}

/// Cuts off the start, as suits a path.
pub fn shorten_start(text: &str, columns: usize) -> String {
    shorten(&text.chars().rev().collect::<String>(), columns)
        .chars()
        .rev()
        .collect()
}

pub(crate) fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// A text that sorts as `name` should: in either case, and with "game 2" before "game 10".
pub(crate) fn natural_order(name: &str) -> String {
    let name = Vec::from_iter(name.to_lowercase().chars());
    let mut key = String::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&it| it == '0').count();
        if run[0].is_ascii_digit() {
            key += &format!("{:03}", run.len() - zeros);
        }
        key.extend(&run[zeros..]);
    }
    key
}

/// The first of 256 characters for private use, which stand for the ZX81's own.
const FIRST_CELL: u32 = 0xE000;

/// Screen text with one character in each cell, for a host that draws inverse video and graphics.
/// [`cell_code`] tells which those are.
pub fn as_cells(screen_text: &str) -> String {
    let (mut cells, mut characters) = (String::new(), screen_text.chars());
    while let Some(character) = characters.next() {
        let code = match character {
            '[' => {
                let inside = characters.next().and_then(charset::from_char);
                characters.next();
                inside.map(|code| code | INVERSE)
            }
            'a'..='z' => charset::from_char(character).map(|code| code | INVERSE),
            ' ' => None,
            _ => charset::from_char(character).filter(|code| code & !INVERSE < charset::QUOTE),
        };
        let cell = code.and_then(|code| char::from_u32(FIRST_CELL + u32::from(code)));
        cells.push(cell.unwrap_or(character));
    }
    cells
}

/// The ZX81's code for one of the characters that [`as_cells`] makes.
pub fn cell_code(character: char) -> Option<u8> {
    u32::from(character)
        .checked_sub(FIRST_CELL)?
        .try_into()
        .ok()
}

pub(crate) fn ago(age: std::time::Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_at_spaces_and_a_long_word_anywhere() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("a/long/path £", 5), ["a/lon", "g/pat", "h £"]);
        assert_eq!(wrap("   ^", 10), ["   ^"]);
    }

    #[test]
    fn shortened_text_never_exceeds_its_columns() {
        assert_eq!(
            [0, 1, 4, 5].map(|columns| shorten("hello", columns)),
            ["", "…", "hel…", "hello"]
        );
        assert_eq!(shorten_start("/home/tapes", 6), "…tapes");
    }
}
