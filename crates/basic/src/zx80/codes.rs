//! The ZX80's characters and tokens, in terms of the ZX81's.

use crate::charset::{self, INVERSE, token};

pub(super) const QUOTE: u8 = 0x01;
/// The shapes that come before the digits. From there on the two machines agree.
const SHAPES: &str = " \"▌▄▘▝▖▗▞▒🮏🮎£$:?()-+*/=><;,.";
const FIRST_TOKEN: u8 = 0xD4;
/// As LIST shows them. Signs are tokens too, when they are typed.
#[rustfmt::skip]
const TOKENS: [&str; 43] = [
    "\"", " THEN ", " TO ", ";", ",", ")", "(", "NOT ", "-", "+", "*", "/", " AND ", " OR ", "**",
    "=", ">", "<", "LIST ", "RETURN ", "CLS ", "DIM ", "SAVE ", "FOR ", "GO TO ", "POKE ", "INPUT ",
    "RANDOMISE ", "LET ", "", "", "NEXT ", "PRINT ", "", "NEW ", "RUN ", "STOP ", "CONTINUE ", "IF ",
    "GO SUB ", "LOAD ", "CLEAR ", "REM ",
];

/// A token as LIST shows it, with its spaces.
pub(super) fn spelling(code: u8) -> Option<&'static str> {
    let spelling = TOKENS.get(usize::from(code.checked_sub(FIRST_TOKEN)?))?;
    Some(*spelling).filter(|spelling| !spelling.is_empty())
}

/// The ZX81's code for the same shape or keyword, or for `?` if `code` is neither.
pub fn to_zx81(code: u8) -> u8 {
    let found = match spelling(code).map(str::trim) {
        Some("RANDOMISE") => Some(token::RAND),
        Some("CONTINUE") => Some(token::CONT),
        Some(word) => token::from_spelling(&word.replace(' ', ""))
            .or_else(|| charset::from_char(word.chars().next()?)),
        None if charset::is_displayable(code) => {
            let shape = SHAPES.chars().nth(usize::from(code & !INVERSE));
            let plain = shape.and_then(charset::from_char);
            Some(plain.map_or(code, |plain| plain ^ (code & INVERSE)))
        }
        None => None,
    };
    found.unwrap_or(charset::QUESTION_MARK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_machines_have_the_same_128_shapes() {
        let shapes = || (0..=255).filter(|&code| charset::is_displayable(code));
        let mut translated: Vec<u8> = shapes().map(to_zx81).collect();
        translated.sort_unstable();
        assert_eq!(translated, Vec::from_iter(shapes()));
    }

    #[test]
    fn signs_and_keywords_are_translated() {
        let codes = [
            0xEC, 0x1D, 0xDD, 0x01, 0x12, 0x03, 0x83, 0xA6, 0xE2, 0xEF, 0xF1,
        ];
        assert_eq!(
            charset::to_text(&codes.map(to_zx81)),
            "GOTO 1+\"-▄▀a** RAND ?"
        );
    }
}
