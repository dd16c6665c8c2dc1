//! From a user's text to things to type.

use zeddy_basic::charset::{self, token};
use zeddy_basic::typing;
use zeddy_machine::{Keys, Reply, Stroke, keys_for};

use crate::{Error, ErrorKind};

/// The strokes for text in zeddy's dialect. A line break or `\n` is NEWLINE, `%A` is inverse,
/// `\"` is the quote image, and `\77` is any code that has a key.
pub fn strokes(text: &str) -> Result<Vec<Stroke>, Error> {
    let mut strokes = Vec::new();
    for (place, line) in text
        .replace("\r\n", "\n")
        .replace("\\n", "\n")
        .split('\n')
        .enumerate()
    {
        if place > 0 {
            strokes.push(Stroke::Code(charset::NEWLINE));
        }
        let letters = codes(line)?;
        match spelt_out(line) {
            Some(tokens) => strokes.push(Stroke::Line { tokens, letters }),
            None => strokes.extend(letters.into_iter().map(Stroke::Code)),
        }
    }
    Ok(strokes)
}

pub fn reply(text: &str) -> Result<Reply, Error> {
    let fail = |error| {
        Error::new(
            ErrorKind::Argument,
            format!("the reply `{text}` can't be typed: {error}"),
        )
    };
    Ok(Reply {
        as_number: typing::command(text).map_err(fail)?,
        as_string: typing::string_reply(text).map_err(fail)?,
    })
}

pub fn keys_named(names: &[impl AsRef<str>]) -> Result<Keys, Error> {
    names.iter().map(AsRef::as_ref).try_fold(Keys::NONE, |keys, name| {
        let problem = || format!("the ZX81 has no key `{name}`; use a letter, a digit, `.`, SHIFT, SPACE or NEWLINE");
        Ok(keys | Keys::named(name).ok_or_else(|| Error::new(ErrorKind::Argument, problem()))?)
    })
}

/// One code for each character or escape.
fn codes(line: &str) -> Result<Vec<u8>, Error> {
    let mut codes = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let (code, length) = match (first, rest[first.len_utf8()..].chars().next()) {
            ('%', Some(next)) => (
                charset::from_char(next).map(|code| code | charset::INVERSE),
                2,
            ),
            ('\\', Some('"')) => (Some(charset::QUOTE_IMAGE), 2),
            ('\\', _) => (
                rest.get(1..3)
                    .and_then(|hex| u8::from_str_radix(hex, 16).ok()),
                3,
            ),
            _ => (charset::from_char(first), 1),
        };
        let (symbol, after) = rest.split_at(rest.chars().take(length).map(char::len_utf8).sum());
        let problem = || {
            format!(
                "the keys `{line}` can't be typed: no ZX81 key gives `{}`",
                symbol.escape_debug()
            )
        };
        let typable = code.filter(|&code| keys_for(code).is_some());
        codes.push(typable.ok_or_else(|| Error::new(ErrorKind::Argument, problem()))?);
        rest = after;
    }
    Ok(codes)
}

/// The tokens of a line that starts with a whole keyword. Read as keys, `PRINT 1` would be the
/// P key's PRINT and then `RINT 1`, which no one means.
fn spelt_out(line: &str) -> Option<Vec<u8>> {
    let statement =
        line.trim_start_matches(|character: char| character.is_ascii_digit() || character == ' ');
    let (word, after) = statement.split_at(
        statement
            .find(|character: char| !character.is_ascii_alphabetic())
            .unwrap_or(statement.len()),
    );
    // These are how a ZX80 spells them.
    let capitals = statement.to_ascii_uppercase();
    let other = [
        ("GO TO", token::GOTO),
        ("GO SUB", token::GOSUB),
        ("RANDOMISE", token::RAND),
        ("CONTINUE", token::CONT),
    ];
    let other = other
        .into_iter()
        .find(|it| capitals.starts_with(it.0))
        .map(|it| it.1);
    let keyword = token::from_spelling(word)
        .or(other)
        .filter(|&code| token::is_statement(code))?;
    // As keys, IF and IF$ are the sensible INPUT F and INPUT F$.
    (keyword != token::IF || !matches!(after.trim(), "" | "$"))
        .then(|| typing::command(line).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_give_inverse_tokens_and_newlines() {
        let expected = [0x26, 0xA7, 0xC0, 0x77, 0x76, 0x0B, 0x76].map(Stroke::Code);
        assert_eq!(strokes("a%B\\\"\\77\\n\"\r\n").unwrap(), expected);
    }

    #[test]
    fn only_a_whole_keyword_makes_a_line_spelt_out() {
        assert_eq!(
            spelt_out("10 print 1"),
            Some(vec![0x1D, 0x1C, token::PRINT, 0x1D])
        );
        assert_eq!(
            ["10P1", "IF", "IF$", "R", ""].map(spelt_out),
            [const { None }; 5]
        );
    }

    #[test]
    fn a_sign_that_the_zx81_lacks_is_named() {
        for (text, character) in [("A@", "`@`"), ("%", "`%`"), ("\\7E", "7E`"), ("\\é", "é`")] {
            assert!(
                strokes(text).unwrap_err().to_string().ends_with(character),
                "{text}"
            );
        }
    }
}
