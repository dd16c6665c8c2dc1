//! Escapes in square brackets, which three dialects use for different things.

use crate::charset::{self, INVERSE, token};

/// What is between `[` and `]` at the start of text, if it is no longer than `longest` bytes.
pub(crate) fn bracketed(text: &str, longest: usize) -> Option<&str> {
    let length = text
        .bytes()
        .skip(2)
        .take(longest)
        .position(|byte| byte == b']')?
        + 1;
    text.get(1..=length)
}

pub(crate) fn p2txt_codes(inside: &str) -> Option<Vec<u8>> {
    match inside {
        ",," => Some(vec![0x89]),
        "~~" => Some(vec![0x8A]),
        _ => inside
            .chars()
            .map(|character| Some(charset::from_char(character)? | INVERSE))
            .collect(),
    }
}

pub(crate) fn bastop_codes(inside: &str) -> Result<Vec<u8>, &'static str> {
    if let Some(size) = inside.strip_prefix("!block=") {
        let size: u16 = size
            .trim()
            .parse()
            .map_err(|_| "write the block's size in bytes")?;
        Ok(vec![0; size.into()])
    } else if inside.starts_with('#') {
        // A comment, which the exporter uses for a hidden value.
        Ok(Vec::new())
    } else {
        let code = inside
            .parse()
            .ok()
            .or_else(|| token::from_spelling(inside.trim()));
        code.map(|code| vec![code])
            .ok_or("write [201] for a byte or [SQR] for a token")
    }
}

pub(crate) fn zxtoken_codes(inside: &str) -> Option<Vec<u8>> {
    let (base, values) = inside.split_once(':')?;
    let (_, radix) = [("HEX", 16), ("DEC", 10), ("BIN", 2)]
        .into_iter()
        .find(|(name, _)| *name == base)?;
    values
        .split(',')
        .map(|value| u8::from_str_radix(value.trim(), radix).ok())
        .collect()
}
