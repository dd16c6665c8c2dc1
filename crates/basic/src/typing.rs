//! From text to the codes that a person would type for it.
//!
//! The text is in zeddy's own dialect: `%A` is inverse, `\"` the quote image, `\D0` any code.
//! Nothing here adds the closing NEWLINE or hidden numbers: those are the firmware's to do.

mod line;

pub use line::{
    Character, CheckedLine, Mistake, check_line, unchecked_line, without_hidden_numbers,
};

use crate::charset::{self, QUOTE, QUOTE_IMAGE, token};
use crate::compile::escapes;
use crate::dialect::Dialect;
use crate::syntax::{self, Finding, Symbol};

/// Text that cannot be typed on a ZX81.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
pub struct TypingError {
    /// Counted in characters, from 1.
    pub column: usize,
    pub message: String,
}

/// A command, a program line or a numeric reply. Spelt keywords become tokens, and spaces are
/// kept only in strings and after REM.
pub fn command(text: &str) -> Result<Vec<u8>, TypingError> {
    Ok(syntax::loose::tokenize(&symbols(text)?))
}

/// One code for each character or escape. Keywords stay letters.
pub fn characters(text: &str) -> Result<Vec<u8>, TypingError> {
    Ok(symbols(text)?.iter().map(|symbol| symbol.code).collect())
}

/// A reply to INPUT for a string. Keywords stay letters, and a quote becomes the quote image,
/// so that it does not end the string.
pub fn string_reply(text: &str) -> Result<Vec<u8>, TypingError> {
    let code = |symbol: &Symbol| {
        if symbol.code == QUOTE {
            QUOTE_IMAGE
        } else {
            symbol.code
        }
    };
    Ok(symbols(text)?.iter().map(code).collect())
}

fn symbols(text: &str) -> Result<Vec<Symbol>, TypingError> {
    let error = |finding: &Finding| TypingError {
        column: text[..finding.span.start].chars().count() + 1,
        message: match &finding.help {
            Some(help) => format!("{} ({help})", finding.message),
            None => finding.message.clone(),
        },
    };
    let read = escapes::read_text(text, Dialect::Zeddy);
    let untypable = read.symbols.iter().find_map(|symbol| {
        let has_key =
            charset::is_displayable(symbol.code) || token::spelling(symbol.code).is_some();
        syntax::foreign_character(symbol, true).or_else(|| {
            let message = format!("no key types the code ${:02X}", symbol.code);
            (!has_key).then(|| Finding::new(symbol.span.clone(), message))
        })
    });
    match read.errors.first().or(untypable.as_ref()) {
        Some(finding) => Err(error(finding)),
        None => Ok(read.symbols),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_in_a_command_become_tokens() {
        assert_eq!(
            command("print usr 16514").unwrap(),
            [0xF5, 0xD4, 0x1D, 0x22, 0x21, 0x1D, 0x20]
        );
        assert_eq!(command("GO TO20").unwrap(), [0xEC, 0x1E, 0x1C]);
        assert_eq!(command("2**PI").unwrap(), [0x1E, 0xD8, 0x42]);
    }

    #[test]
    fn names_strings_and_remarks_keep_their_letters() {
        assert_eq!(command("TOTAL").unwrap(), [0x39, 0x34, 0x39, 0x26, 0x31]);
        assert_eq!(
            command(r#""";"TO ""#).unwrap(),
            [0x0B, 0x0B, 0x19, 0x0B, 0x39, 0x34, 0, 0x0B]
        );
        assert_eq!(
            command("1 REM  TO").unwrap(),
            [0x1D, 0xEA, 0x00, 0x39, 0x34]
        );
    }

    #[test]
    fn a_string_reply_is_letters_and_cannot_close_its_quotes() {
        assert_eq!(
            string_reply(" pi\"%A").unwrap(),
            [0x00, 0x35, 0x2E, 0xC0, 0xA6]
        );
    }

    #[test]
    fn a_character_that_the_machine_lacks_is_named_with_its_column() {
        let error = string_reply("£5!").unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with("column 3: the ZX81 has no character `!`")
        );
        assert_eq!(
            command(r"1\76").unwrap_err().message,
            "no key types the code $76"
        );
    }
}
