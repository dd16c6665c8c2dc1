//! What may follow a backslash.

/// What follows the backslash for the 16 blocks: a mark for the left column, and one for the right.
pub(crate) const BLOCKS: [(&str, u8); 16] = [
    ("  ", 0x00),
    ("' ", 0x01),
    (" '", 0x02),
    ("''", 0x03),
    (". ", 0x04),
    (": ", 0x05),
    (".'", 0x06),
    (":'", 0x07),
    ("::", 0x80),
    (".:", 0x81),
    (":.", 0x82),
    ("..", 0x83),
    ("':", 0x84),
    (" :", 0x85),
    ("'.", 0x86),
    (" .", 0x87),
];
/// The same for the six greys, in ZXText2P's family and in zmakebas.
pub(crate) const GREYS: [(&str, u8); 6] = [
    ("##", 0x08),
    (",,", 0x09),
    ("~~", 0x0A),
    ("@@", 0x88),
    (";;", 0x89),
    ("!!", 0x8A),
];
pub(crate) const ZMAKEBAS_GREYS: [(&str, u8); 6] = [
    ("!:", 0x08),
    ("!.", 0x09),
    ("!'", 0x0A),
    ("|:", 0x88),
    ("|.", 0x89),
    ("|'", 0x8A),
];

/// Undoes what a word processor does to quotes and spaces.
pub(crate) fn straighten(character: char) -> char {
    match character {
        '“' | '”' | '″' => '"',
        '‘' | '’' | '′' => '\'',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// A byte as C writes it: decimal, `0x` and hexadecimal, or `0` and octal.
pub(crate) fn c_number(text: &str) -> Option<u8> {
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => u8::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}
