//! One line's bytes as text.

use crate::Float;
use crate::charset::{self, INVERSE, NEWLINE, NUMBER, POUND, QUOTE, QUOTE_IMAGE, SPACE, token};
use crate::compile::escapes::marks::{BLOCKS, GREYS, ZMAKEBAS_GREYS};
use crate::dialect::Dialect;
use crate::import::rows::Treatment;

/// How much is escaped, from the most readable to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    Plain,
    /// Letters that would be read as a keyword are escaped, and so are VAL's tokens.
    Guarded,
    /// As guarded, for a line that fails the syntax check.
    Unchecked,
    /// As guarded, with the hidden numbers and the NEWLINE written out.
    Raw,
    /// Every byte is an escape.
    Bytes,
}

impl Style {
    pub(super) const ALL: [Self; 5] = [
        Self::Plain,
        Self::Guarded,
        Self::Unchecked,
        Self::Raw,
        Self::Bytes,
    ];

    pub(super) fn treatment(self) -> Treatment {
        match self {
            Self::Plain | Self::Guarded => Treatment::Checked,
            Self::Unchecked => Treatment::Unchecked,
            Self::Raw | Self::Bytes => Treatment::Raw,
        }
    }
}

/// A line's statement, from the bytes after its header.
pub(super) fn write(bytes: &[u8], dialect: Dialect, style: Style) -> String {
    let mut writer = Writer {
        text: String::new(),
        dialect,
        style,
    };
    match style {
        Style::Bytes => bytes.iter().for_each(|&byte| writer.byte(byte)),
        Style::Raw => writer.statement(bytes),
        _ => writer.statement(bytes.strip_suffix(&[NEWLINE]).unwrap_or(bytes)),
    }
    writer.text.truncate(writer.text.trim_end().len());
    writer.text
}

/// Text that is all glyphs, such as a screen row.
pub(super) fn write_text(codes: &[u8], dialect: Dialect) -> String {
    let mut writer = Writer {
        text: String::new(),
        dialect,
        style: Style::Plain,
    };
    writer.text_to_line_end(codes);
    writer.text
}

/// Whether a line has what ZXText2P cannot read: a byte escape, a hidden value, or any escape in
/// a REM.
pub(super) fn is_beyond_zxtext2p(text: &str) -> bool {
    let is_byte = |after: &str| after.starts_with(|first: char| first.is_ascii_hexdigit());
    let remark = text.split_once(" REM ").map_or("", |(_, remark)| remark);
    text.split('\\').skip(1).any(is_byte) || text.contains('|') || remark.contains(['\\', '%'])
}

struct Writer {
    text: String,
    dialect: Dialect,
    style: Style,
}

impl Writer {
    fn statement(&mut self, codes: &[u8]) {
        // Where the codes of the literal being written begin.
        let mut literal = None;
        let mut in_name = false;
        let mut at = 0;
        while let Some(&code) = codes.get(at) {
            let rest = &codes[at + 1..];
            let begins_name = !in_name && charset::is_letter(code);
            in_name = charset::is_letter(code) && literal.is_none()
                || in_name && (charset::is_digit(code) || code == SPACE);
            if !in_name && (charset::is_digit(code) || code == charset::POINT) {
                literal.get_or_insert(at);
            }
            match code {
                token::REM => {
                    self.token(code);
                    return self.remark(rest);
                }
                QUOTE => {
                    let length = rest
                        .iter()
                        .position(|&code| code == QUOTE)
                        .unwrap_or(rest.len());
                    self.string(&rest[..length], codes[..at].last() == Some(&token::VAL));
                    self.text.extend((length < rest.len()).then_some('"'));
                    at += length + 1;
                }
                NUMBER if let Some(&value) = rest.first_chunk() => {
                    self.hidden_number(&codes[literal.take().unwrap_or(at)..at], value);
                    at += value.len();
                }
                SPACE | QUOTE_IMAGE => self.byte(code),
                // Other tools would make a token of a variable called LN.
                _ if begins_name
                    && self.dialect != Dialect::Zeddy
                    && is_keyword_name(&codes[at..]) =>
                {
                    self.byte(code)
                }
                _ if token::spelling(code).is_some() => self.token(code),
                _ => self.guarded_glyph(&codes[at..]),
            }
            at += 1;
        }
    }

    fn token(&mut self, code: u8) {
        let spelling = token::spelling(code).unwrap_or_default();
        let touches = self
            .text
            .ends_with(|last: char| last.is_ascii_alphanumeric());
        if code == token::POWER && self.dialect == Dialect::Zmakebas {
            // zmakebas takes `**` beside a letter for two stars.
            return self.text.push_str(" ** ");
        }
        if touches && spelling.starts_with(char::is_alphabetic) {
            self.text.push(' ');
        }
        charset::push_token(&mut self.text, code, spelling);
    }

    fn hidden_number(&mut self, digits: &[u8], bytes: [u8; 5]) {
        let value = Float::from_bytes(bytes);
        let treatment = self.style.treatment();
        if treatment != Treatment::Raw
            && Float::from_literal(&charset::to_text(digits)) == Ok(value)
        {
            return;
        }
        match shortest_decimal(value).filter(|_| treatment == Treatment::Checked) {
            Some(decimal) => self.text.extend(["|", &decimal]),
            None => [NUMBER]
                .into_iter()
                .chain(bytes)
                .for_each(|byte| self.byte(byte)),
        }
    }

    fn string(&mut self, codes: &[u8], given_to_val: bool) {
        self.text.push('"');
        let spells_tokens =
            given_to_val && self.style == Style::Plain && self.dialect == Dialect::Zeddy;
        for (at, &code) in codes.iter().enumerate() {
            if spells_tokens && code != QUOTE_IMAGE && token::spelling(code).is_some() {
                self.token(code);
            } else {
                self.guarded_glyph(&codes[at..]);
            }
        }
    }

    fn remark(&mut self, codes: &[u8]) {
        let body = codes.strip_suffix(&[NEWLINE]).unwrap_or(codes);
        let is_text = |&code: &u8| charset::is_displayable(code) || token::spelling(code).is_some();
        if body.iter().all(is_text) {
            self.text_to_line_end(codes);
        } else {
            // Machine code is easier to read in hexadecimal than as the glyphs it happens to be.
            codes.iter().for_each(|&code| self.byte(code));
        }
    }

    /// Text that ends its line, and so must not end with a space that an editor could trim.
    fn text_to_line_end(&mut self, codes: &[u8]) {
        for (at, &code) in codes.iter().enumerate() {
            let start = self.text.len();
            self.guarded_glyph(&codes[at..]);
            if at + 1 == codes.len() && self.text.ends_with([' ', '\\']) {
                self.text.truncate(start);
                self.byte(code);
            }
        }
    }

    /// Writes the first of `codes`, as an escape if it would begin a keyword and must not.
    fn guarded_glyph(&mut self, codes: &[u8]) {
        let begins = |spelling: &str| {
            let wanted = spelling.chars().map(charset::from_char);
            wanted.eq(codes.iter().take(spelling.len()).copied().map(Some))
        };
        let is_ambiguous = || token::ALL.iter().any(|&(_, spelling)| begins(spelling));
        if self.style == Style::Plain || !is_ambiguous() {
            self.glyph(codes[0]);
        } else {
            self.byte(codes[0]);
        }
    }

    fn glyph(&mut self, code: u8) {
        let is_zmakebas = self.dialect == Dialect::Zmakebas;
        let greys = if is_zmakebas { &ZMAKEBAS_GREYS } else { &GREYS };
        let marks = BLOCKS[1..]
            .iter()
            .chain(greys)
            .find(|&&(_, known)| known == code);
        let uninverted = charset::to_char(code & !INVERSE);
        match (charset::to_char(code), marks) {
            (Some(glyph), _) if self.dialect == Dialect::Zeddy => self.text.push(glyph),
            (_, Some((marks, _))) => self.text.extend(["\\", marks]),
            _ if code == POUND => self.text += if is_zmakebas { "\\\\" } else { "#" },
            (Some(glyph), _) => self.text.push(glyph),
            _ if code == QUOTE_IMAGE => self.text += if is_zmakebas { "`" } else { "\\\"" },
            _ => match uninverted {
                Some(glyph) => self.inverse(code, glyph),
                None => self.byte(code),
            },
        }
    }

    fn inverse(&mut self, code: u8, glyph: char) {
        match (self.dialect, glyph) {
            (Dialect::Zmakebas, 'A'..='Z') => self.text.push(glyph.to_ascii_lowercase()),
            (Dialect::Zmakebas, '£') => self.text += "\\@",
            // The first two would join the next character as a block; zmakebas ends a string at
            // the third.
            (Dialect::Zmakebas, ':' | '.' | '"') => self.byte(code),
            (Dialect::Zmakebas, _) => self.text.extend(['\\', glyph]),
            (Dialect::Zxtext2p | Dialect::EightyOne, '£') => self.text += "%#",
            _ => self.text.extend(['%', glyph]),
        }
    }

    fn byte(&mut self, byte: u8) {
        self.text += &match self.dialect {
            Dialect::Zmakebas => format!("\\{{{byte}}}"),
            _ => format!("\\{byte:02X}"),
        };
    }
}

/// Whether the name that `codes` begin with is spelt like a keyword.
fn is_keyword_name(codes: &[u8]) -> bool {
    let length = codes
        .iter()
        .take(8)
        .take_while(|&&code| charset::is_alphanumeric(code))
        .count();
    token::from_spelling(&charset::to_text(&codes[..length])).is_some()
}

/// The fewest digits whose nearest five-byte number is `value`, if any are.
fn shortest_decimal(value: Float) -> Option<String> {
    let rounded = (0..12).filter_map(|places| format!("{:.places$e}", value.to_f64()).parse().ok());
    let decimal: f64 = rounded
        .into_iter()
        .find(|&near| Float::from_f64(near) == Ok(value))?;
    let is_modest = decimal == 0.0 || (1e-5..1e13).contains(&decimal.abs());
    Some(if is_modest {
        format!("{decimal}")
    } else {
        format!("{decimal:E}")
    })
}
