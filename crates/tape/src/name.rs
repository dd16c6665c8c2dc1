//! Tape names: 1 to 127 ZX81 character codes. On tape, bit 7 marks the last one.

use crate::Format;

pub(crate) const MAX_LENGTH: usize = 127;
pub(crate) const LAST: u8 = 0x80;

const FIRST_PRINTABLE: u8 = 0x0B;
const PRINTABLE: &str = "\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GRAPHICS: &str = " ▘▝▀▖▌▞▛▒▒▒";
const SPACE: u8 = 0x00;
const HYPHEN: u8 = 0x16;

/// The codes for a name given as text. Letters become capitals, and a character
/// that the ZX81 lacks becomes a hyphen.
pub fn from_text(text: &str) -> Vec<u8> {
    let code = |character: char| match character.to_ascii_uppercase() {
        ' ' => SPACE,
        capital => PRINTABLE
            .chars()
            .zip(FIRST_PRINTABLE..)
            .find_map(|(known, code)| (known == capital).then_some(code))
            .unwrap_or(HYPHEN),
    };
    text.chars().take(MAX_LENGTH).map(code).collect()
}

/// The name that a file gives to a program with none of its own: no folder, no extension.
pub fn from_file_name(file_name: &str) -> Vec<u8> {
    let base = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
    from_text(stem(base))
}

/// A file's name without its extension, or without both of them if it is like `game.p.hex`.
pub fn stem(base: &str) -> &str {
    match base.rsplit_once('.') {
        Some((inner, _))
            if Format::of_file_name(base) == Some(Format::Hex)
                && Format::of_file_name(inner).is_some() =>
        {
            inner.rsplit_once('.').map_or(inner, |(stem, _)| stem)
        }
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => base,
    }
}

/// The name as text, ignoring inverse video.
pub fn to_text(codes: &[u8]) -> String {
    let character = |code: &u8| {
        let mut characters = GRAPHICS.chars().chain(PRINTABLE.chars());
        characters.nth(usize::from(code & !LAST)).unwrap_or('?')
    };
    codes.iter().map(character).collect()
}

/// Whether `LOAD "wanted"` takes a program called `name`. An empty name takes any.
pub fn matches(wanted: &[u8], name: &[u8]) -> bool {
    let plain = |code: &u8| code & !LAST;
    wanted.is_empty() || wanted.iter().map(plain).eq(name.iter().map(plain))
}

/// Makes any codes fit for tape, where a name cannot be empty or hold inverse characters.
pub(crate) fn normalise(codes: &[u8]) -> Vec<u8> {
    if codes.is_empty() {
        return from_text("PROGRAM");
    }
    let codes = codes.iter().take(MAX_LENGTH);
    codes.map(|code| code & !LAST).collect()
}

pub(crate) fn to_tape(codes: &[u8]) -> Vec<u8> {
    let mut bytes = codes.to_vec();
    if let Some(last) = bytes.last_mut() {
        *last |= LAST;
    }
    bytes
}

/// Splits bytes from tape into the name and what follows it.
pub(crate) fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let last = bytes.iter().take(MAX_LENGTH).position(|&b| b >= LAST)?;
    Some(bytes.split_at(last + 1))
}
