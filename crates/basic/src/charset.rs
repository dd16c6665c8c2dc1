//! The ZX81's character set, and the text that stands for it on a screen.
//!
//! Codes $00 to $3F are the 64 glyphs, and bit 7 inverts them. Codes with bit 6 set are keywords,
//! editing keys or unused, and cannot be displayed.

pub mod token;

pub const SPACE: u8 = 0x00;
pub const QUOTE: u8 = 0x0B;
pub const POUND: u8 = 0x0C;
pub const DOLLAR: u8 = 0x0D;
pub const COLON: u8 = 0x0E;
pub const QUESTION_MARK: u8 = 0x0F;
pub const OPEN_BRACKET: u8 = 0x10;
pub const CLOSE_BRACKET: u8 = 0x11;
pub const GREATER: u8 = 0x12;
pub const LESS: u8 = 0x13;
pub const EQUALS: u8 = 0x14;
pub const PLUS: u8 = 0x15;
pub const MINUS: u8 = 0x16;
pub const STAR: u8 = 0x17;
pub const SLASH: u8 = 0x18;
pub const SEMICOLON: u8 = 0x19;
pub const COMMA: u8 = 0x1A;
pub const POINT: u8 = 0x1B;
pub const DIGIT_0: u8 = 0x1C;
pub const DIGIT_9: u8 = 0x25;
pub const LETTER_A: u8 = 0x26;
pub const LETTER_E: u8 = 0x2A;
pub const LETTER_Z: u8 = 0x3F;

pub const UP: u8 = 0x70;
pub const DOWN: u8 = 0x71;
pub const LEFT: u8 = 0x72;
pub const RIGHT: u8 = 0x73;
pub const GRAPHICS: u8 = 0x74;
pub const EDIT: u8 = 0x75;
/// Ends a program line and a screen row.
pub const NEWLINE: u8 = 0x76;
pub const RUBOUT: u8 = 0x77;
pub const FUNCTION: u8 = 0x79;
/// Follows a literal's digits, and comes before its five-byte value.
pub const NUMBER: u8 = 0x7E;
pub const CURSOR: u8 = 0x7F;
/// The bit that shows a glyph white on black.
pub const INVERSE: u8 = 0x80;
/// A quote inside a string.
pub const QUOTE_IMAGE: u8 = token::QUOTE_IMAGE;

const GRAPHIC_GLYPHS: [char; 11] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▒', '🮏', '🮎'];
const INVERSE_GRAPHIC_GLYPHS: [char; 11] = ['█', '▟', '▙', '▄', '▜', '▐', '▚', '▗', '🮐', '🮑', '🮒'];
const SIGN_GLYPHS: [char; 17] = [
    '"', '£', '$', ':', '?', '(', ')', '>', '<', '=', '+', '-', '*', '/', ';', ',', '.',
];

pub fn is_digit(code: u8) -> bool {
    (DIGIT_0..=DIGIT_9).contains(&code)
}

pub fn is_letter(code: u8) -> bool {
    (LETTER_A..=LETTER_Z).contains(&code)
}

pub fn is_alphanumeric(code: u8) -> bool {
    (DIGIT_0..=LETTER_Z).contains(&code)
}

/// Whether the code is a glyph, plain or inverse, and so can be on the screen.
pub fn is_displayable(code: u8) -> bool {
    code & 0x40 == 0
}

/// The character that looks like `code`. Tokens and inverse characters have none.
pub fn to_char(code: u8) -> Option<char> {
    Some(match code {
        SPACE..QUOTE => GRAPHIC_GLYPHS[usize::from(code)],
        QUOTE..DIGIT_0 => SIGN_GLYPHS[usize::from(code - QUOTE)],
        DIGIT_0..=DIGIT_9 => char::from(b'0' + code - DIGIT_0),
        LETTER_A..=LETTER_Z => char::from(b'A' + code - LETTER_A),
        0x80..=0x8A => INVERSE_GRAPHIC_GLYPHS[usize::from(code - INVERSE)],
        _ => return None,
    })
}

/// The code that looks like `character`. A lower-case letter gives its capital.
pub fn from_char(character: char) -> Option<u8> {
    let find = |glyphs: &[char], first: u8| {
        let index = glyphs.iter().position(|&glyph| glyph == character)?;
        Some(first + index as u8)
    };
    match character {
        '0'..='9' => Some(character as u8 - b'0' + DIGIT_0),
        'A'..='Z' => Some(character as u8 - b'A' + LETTER_A),
        'a'..='z' => Some(character as u8 - b'a' + LETTER_A),
        _ => find(&GRAPHIC_GLYPHS, SPACE)
            .or_else(|| find(&SIGN_GLYPHS, QUOTE))
            .or_else(|| find(&INVERSE_GRAPHIC_GLYPHS, INVERSE)),
    }
}

/// Appends one screen cell: an inverse letter in lower case, another inverse character as `[x]`, and
/// `?` for a code that cannot be displayed.
pub fn push_screen_text(text: &mut String, code: u8) {
    match (to_char(code), to_char(code & !INVERSE)) {
        (Some(glyph), _) => text.push(glyph),
        (_, Some(letter @ 'A'..='Z')) => text.push(letter.to_ascii_lowercase()),
        (_, Some(character)) => text.extend(['[', character, ']']),
        _ => text.push('?'),
    }
}

/// Codes as screen text, as PRINT would show them: tokens are spelt out with their spaces.
pub fn to_text(codes: &[u8]) -> String {
    let mut text = String::new();
    for &code in codes {
        match token::spelling(code) {
            Some(_) if code == QUOTE_IMAGE => text.push('"'),
            Some(spelling) => push_token(&mut text, code, spelling),
            None => push_screen_text(&mut text, code),
        }
    }
    text
}

pub(crate) fn push_token(text: &mut String, code: u8, spelling: &str) {
    if token::has_space_before(code) && !text.is_empty() && !text.ends_with(' ') {
        text.push(' ');
    }
    text.push_str(spelling);
    if token::has_space_after(code) {
        text.push(' ');
    }
}

/// Reads screen text back into codes, or gives the first character that is no screen text.
pub fn from_screen_text(text: &str) -> Result<Vec<u8>, char> {
    let mut characters = text.chars();
    let mut codes = Vec::new();
    while let Some(character) = characters.next() {
        codes.push(match character {
            '[' => match (characters.next().and_then(from_char), characters.next()) {
                (Some(code), Some(']')) => code | INVERSE,
                _ => return Err('['),
            },
            'a'..='z' => from_char(character).ok_or(character)? | INVERSE,
            _ => from_char(character).ok_or(character)?,
        });
    }
    Ok(codes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_survives_screen_text() {
        let glyphs: Vec<u8> = (0..=255).filter(|&code| is_displayable(code)).collect();
        assert_eq!(from_screen_text(&to_text(&glyphs)), Ok(glyphs));
    }

    #[test]
    fn inverse_letters_are_lower_case_and_inverse_signs_are_bracketed() {
        assert_eq!(to_text(&[0x26, 0xA6, 0xA1, 0x80, 0x0C, 0x43]), "Aa[5]█£?");
    }

    #[test]
    fn tokens_are_spaced_as_the_machine_prints_them() {
        let codes = [
            token::IF,
            token::PI,
            token::OR,
            token::NOT,
            0x26,
            token::POWER,
            0x27,
        ];
        assert_eq!(to_text(&codes), "IF PI OR NOT A**B");
    }
}
