//! The ways that other tools write what ASCII lacks, and telling them apart.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::charset::{self, token};
use crate::compile::escapes::brackets::bracketed;
use crate::diagnostic::Findings;
use crate::import::rows::Row;
use crate::syntax::Finding;

/// A convention for graphics, inverse characters and raw bytes in a listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Unicode blocks, `%A`, `\"` and `\C9`. It reads ZXText2P's and EightyOne's text too.
    #[default]
    Zeddy,
    /// `zmakebas -p`: lower case is inverse, and `\{201}` is a byte.
    Zmakebas,
    /// ZXText2P: `%A`, `\':` and `#` for the pound sign.
    Zxtext2p,
    /// EightyOne's .b81: as ZXText2P, with `\C9`.
    EightyOne,
    /// zx81-bastop: as ZXText2P, with `[201]` and `[SQR]`.
    Bastop,
    /// `p2txt -r`: Unicode blocks and `[A]`.
    P2txt,
    /// EightyOne's ZxToken option: lower case is inverse, and `[HEX:C9]` is a byte.
    ZxToken,
}

impl Dialect {
    pub const ALL: [Self; 7] = [
        Self::Zeddy,
        Self::Zmakebas,
        Self::Zxtext2p,
        Self::EightyOne,
        Self::Bastop,
        Self::P2txt,
        Self::ZxToken,
    ];
    /// Those that [`list`](super::list) writes.
    pub const WRITTEN: [Self; 4] = [Self::Zeddy, Self::Zmakebas, Self::Zxtext2p, Self::EightyOne];

    /// The name by which a user chooses it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zeddy => "zeddy",
            Self::Zmakebas => "zmakebas",
            Self::Zxtext2p => "zxtext2p",
            Self::EightyOne => "eightyone",
            Self::Bastop => "bastop",
            Self::P2txt => "p2txt",
            Self::ZxToken => "zxtoken",
        }
    }

    pub(crate) fn lower_case_is_inverse(self) -> bool {
        matches!(self, Self::Zmakebas | Self::ZxToken)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no dialect's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no dialect `{0}`; choose from {names}", names = Dialect::ALL.map(Dialect::name).join(", "))]
pub struct UnknownDialect(String);

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        match &*name.to_ascii_lowercase() {
            "b81" => Ok(Self::EightyOne),
            "zx81-bastop" => Ok(Self::Bastop),
            "unicode" => Ok(Self::Zeddy),
            lower => Self::ALL
                .into_iter()
                .find(|dialect| dialect.name() == lower)
                .ok_or_else(|| UnknownDialect(name.to_owned())),
        }
    }
}

/// Something in the text that tells of its dialect, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Clue {
    Bastop,
    ZxToken,
    Zmakebas,
    BracketedInverse,
    /// An escape that only ZXText2P's family has.
    Family,
    UnicodeBlock,
    /// `[5]` is a byte to zx81-bastop, but an inverse digit to p2txt.
    BracketedDigit,
    /// `\41` is a byte, but to zmakebas an inverse 4 and a 1.
    EscapedDigit,
}

/// The dialect that the text shows, or None, with an error, if it is ambiguous.
pub(crate) fn detect(
    rows: &[Row],
    has_directives: bool,
    findings: &mut Findings,
) -> Option<Dialect> {
    let mut firsts = std::collections::BTreeMap::new();
    for row in rows {
        for (clue, span) in clues(row.text()) {
            firsts.entry(clue).or_insert((row, span));
        }
    }
    let text = |clue| {
        firsts
            .get(&clue)
            .map(|(row, span)| &row.text()[span.clone()])
    };
    let has = |clue| firsts.contains_key(&clue);
    let at = |clue, message: &str| {
        let (row, span) = &firsts[&clue];
        let message = format!("`{}` {message}", &row.text()[span.clone()]);
        row.passage.locate(Finding::new(span.clone(), message))
    };

    let conflicts = [
        (
            Clue::Zmakebas,
            Dialect::Zmakebas,
            Clue::Family,
            Dialect::Zxtext2p,
        ),
        (
            Clue::Zmakebas,
            Dialect::Zmakebas,
            Clue::Bastop,
            Dialect::Bastop,
        ),
        (
            Clue::BracketedInverse,
            Dialect::P2txt,
            Clue::Bastop,
            Dialect::Bastop,
        ),
    ];
    for (clue, dialect, other_clue, other_dialect) in conflicts {
        if let (true, Some(other)) = (has(clue), text(other_clue)) {
            let message = format!(
                "is {dialect}'s, but `{other}` is {other_dialect}'s, so the dialect is ambiguous"
            );
            let help = format!(
                "choose with a first line #!dialect={dialect} or #!dialect={other_dialect}"
            );
            findings.error(at(clue, &message).with_help(help));
            return None;
        }
    }

    let strongest = firsts.keys().next().copied();
    let (clue, dialect) = match strongest {
        Some(clue @ Clue::Bastop) => (clue, Dialect::Bastop),
        Some(clue @ Clue::ZxToken) => (clue, Dialect::ZxToken),
        Some(clue @ Clue::Zmakebas) => (clue, Dialect::Zmakebas),
        Some(clue @ Clue::BracketedInverse) => (clue, Dialect::P2txt),
        _ if has(Clue::BracketedDigit) && has_directives => (Clue::BracketedDigit, Dialect::Bastop),
        _ if has(Clue::BracketedDigit) && has(Clue::UnicodeBlock) => {
            (Clue::BracketedDigit, Dialect::P2txt)
        }
        _ if has(Clue::BracketedDigit) => {
            let message = "is ambiguous: an inverse digit to p2txt, but a byte to zx81-bastop";
            let help = "choose with a first line #!dialect=p2txt or #!dialect=bastop";
            findings.error(at(Clue::BracketedDigit, message).with_help(help));
            return None;
        }
        Some(clue @ Clue::EscapedDigit) => {
            let help = "if the listing is for zmakebas, begin it with #!dialect=zmakebas";
            findings.note(at(clue, "was read as a byte in hexadecimal").with_help(help));
            return Some(Dialect::Zeddy);
        }
        _ => return Some(Dialect::Zeddy),
    };
    findings.note(at(
        clue,
        &format!("shows the dialect to be {dialect}; a first line #!dialect=NAME overrides this"),
    ));
    Some(dialect)
}

/// Whether this text, in zeddy's dialect, would be read as that without a note.
pub(crate) fn is_plainly_zeddy<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let strongest = lines.flat_map(clues).map(|(clue, _)| clue).min();
    matches!(strongest, None | Some(Clue::Family | Clue::UnicodeBlock))
}

fn clues(text: &str) -> Vec<(Clue, Range<usize>)> {
    let first_quote = text.find(['"', '“']);
    let remark = text.to_ascii_uppercase().find("REM");
    // Before either, `A[1]` is a mistake for `A(1)`, and `A%` a variable of another BASIC.
    let text_start = first_quote
        .into_iter()
        .chain(remark)
        .min()
        .unwrap_or(text.len());
    let mut found = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let (clue, length) = sign_at(&text[at..], at > text_start);
        let end = text.ceil_char_boundary(at + length);
        found.extend(clue.map(|clue| (clue, at..end)));
        at = end;
    }
    found
}

/// The clue that begins `text`, if any, and how many bytes to pass over.
fn sign_at(text: &str, in_text: bool) -> (Option<Clue>, usize) {
    match text.as_bytes() {
        [b'\\', clue, ..] if b"{\\|$?()<>=+-*/".contains(clue) => (Some(Clue::Zmakebas), 2),
        [b'\\', b'!', b':' | b'.' | b'\'', ..] => (Some(Clue::Zmakebas), 3),
        [b'`', ..] if in_text => (Some(Clue::Zmakebas), 1),
        [b'\\', first @ (b'#' | b'~' | b'!'), second, ..] if first == second => {
            (Some(Clue::Family), 3)
        }
        [b'\\', b'A'..=b'F', second, ..] if second.is_ascii_hexdigit() => (Some(Clue::Family), 3),
        [b'\\', b'0'..=b'9', second, ..] if second.is_ascii_hexdigit() => {
            (Some(Clue::EscapedDigit), 3)
        }
        [b'\\', b'@', b'@', ..] => (None, 3),
        [b'\\', ..] => (None, 2),
        [b'%', ..] if in_text => (Some(Clue::Family), 2),
        [b'@', b'@', ..] => (Some(Clue::Bastop), 2),
        [b'[', b'!', ..] => (Some(Clue::Bastop), 2),
        [b'[', ..] => bracket_sign(text, in_text),
        _ => {
            let is_block = |c: char| c != '£' && !c.is_ascii() && charset::from_char(c).is_some();
            (text.starts_with(is_block).then_some(Clue::UnicodeBlock), 1)
        }
    }
}

fn bracket_sign(text: &str, in_text: bool) -> (Option<Clue>, usize) {
    if ["[HEX:", "[DEC:", "[BIN:"]
        .iter()
        .any(|opening| text.starts_with(opening))
    {
        return (Some(Clue::ZxToken), 5);
    }
    let Some(inside) = bracketed(text, 8) else {
        return (None, 1);
    };
    let is_number = inside.bytes().all(|byte| byte.is_ascii_digit());
    let clue = match inside.chars().count() {
        _ if token::from_spelling(inside).is_some_and(|code| code != token::QUOTE_IMAGE) => {
            Some(Clue::Bastop)
        }
        _ if !in_text => None,
        1 if is_number => Some(Clue::BracketedDigit),
        _ if is_number => Some(Clue::Bastop),
        1 => Some(Clue::BracketedInverse),
        _ => matches!(inside, ",," | "~~").then_some(Clue::BracketedInverse),
    };
    (clue, inside.len() + 2)
}
