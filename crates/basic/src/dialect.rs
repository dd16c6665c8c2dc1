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

    /// The name that `--dialect` takes.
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
enum Sign {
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
        for (sign, span) in signs(row.text()) {
            firsts.entry(sign).or_insert((row, span));
        }
    }
    let text = |sign| {
        firsts
            .get(&sign)
            .map(|(row, span)| &row.text()[span.clone()])
    };
    let has = |sign| firsts.contains_key(&sign);
    let at = |sign, message: &str| {
        let (row, span) = &firsts[&sign];
        let message = format!("`{}` {message}", &row.text()[span.clone()]);
        row.passage.locate(Finding::new(span.clone(), message))
    };

    let conflicts = [
        (
            Sign::Zmakebas,
            Dialect::Zmakebas,
            Sign::Family,
            Dialect::Zxtext2p,
        ),
        (
            Sign::Zmakebas,
            Dialect::Zmakebas,
            Sign::Bastop,
            Dialect::Bastop,
        ),
        (
            Sign::BracketedInverse,
            Dialect::P2txt,
            Sign::Bastop,
            Dialect::Bastop,
        ),
    ];
    for (sign, dialect, other_sign, other_dialect) in conflicts {
        if let (true, Some(other)) = (has(sign), text(other_sign)) {
            let message = format!(
                "is {dialect}'s, but `{other}` is {other_dialect}'s, so the dialect is ambiguous"
            );
            let help = format!("choose with --dialect {dialect} or --dialect {other_dialect}");
            findings.error(at(sign, &message).with_help(help));
            return None;
        }
    }

    let strongest = firsts.keys().next().copied();
    let (sign, dialect) = match strongest {
        Some(sign @ Sign::Bastop) => (sign, Dialect::Bastop),
        Some(sign @ Sign::ZxToken) => (sign, Dialect::ZxToken),
        Some(sign @ Sign::Zmakebas) => (sign, Dialect::Zmakebas),
        Some(sign @ Sign::BracketedInverse) => (sign, Dialect::P2txt),
        _ if has(Sign::BracketedDigit) && has_directives => (Sign::BracketedDigit, Dialect::Bastop),
        _ if has(Sign::BracketedDigit) && has(Sign::UnicodeBlock) => {
            (Sign::BracketedDigit, Dialect::P2txt)
        }
        _ if has(Sign::BracketedDigit) => {
            let message = "is ambiguous: an inverse digit to p2txt, but a byte to zx81-bastop";
            let help = "choose with --dialect p2txt or --dialect bastop";
            findings.error(at(Sign::BracketedDigit, message).with_help(help));
            return None;
        }
        Some(sign @ Sign::EscapedDigit) => {
            let help = "if the listing is for zmakebas, use --dialect zmakebas";
            findings.note(at(sign, "was read as a byte in hexadecimal").with_help(help));
            return Some(Dialect::Zeddy);
        }
        _ => return Some(Dialect::Zeddy),
    };
    findings.note(at(
        sign,
        &format!("shows the dialect to be {dialect}; --dialect overrides this"),
    ));
    Some(dialect)
}

/// Whether this text, in zeddy's dialect, would be read as that without a note.
pub(crate) fn is_plainly_zeddy<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let strongest = lines.flat_map(signs).map(|(sign, _)| sign).min();
    matches!(strongest, None | Some(Sign::Family | Sign::UnicodeBlock))
}

fn signs(text: &str) -> Vec<(Sign, Range<usize>)> {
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
        let (sign, length) = sign_at(&text[at..], at > text_start);
        let end = text.ceil_char_boundary(at + length);
        found.extend(sign.map(|sign| (sign, at..end)));
        at = end;
    }
    found
}

/// The sign that begins `text`, if any, and how many bytes to pass over.
fn sign_at(text: &str, in_text: bool) -> (Option<Sign>, usize) {
    match text.as_bytes() {
        [b'\\', sign, ..] if b"{\\|$?()<>=+-*/".contains(sign) => (Some(Sign::Zmakebas), 2),
        [b'\\', b'!', b':' | b'.' | b'\'', ..] => (Some(Sign::Zmakebas), 3),
        [b'`', ..] if in_text => (Some(Sign::Zmakebas), 1),
        [b'\\', first @ (b'#' | b'~' | b'!'), second, ..] if first == second => {
            (Some(Sign::Family), 3)
        }
        [b'\\', b'A'..=b'F', second, ..] if second.is_ascii_hexdigit() => (Some(Sign::Family), 3),
        [b'\\', b'0'..=b'9', second, ..] if second.is_ascii_hexdigit() => {
            (Some(Sign::EscapedDigit), 3)
        }
        [b'\\', b'@', b'@', ..] => (None, 3),
        [b'\\', ..] => (None, 2),
        [b'%', ..] if in_text => (Some(Sign::Family), 2),
        [b'@', b'@', ..] => (Some(Sign::Bastop), 2),
        [b'[', b'!', ..] => (Some(Sign::Bastop), 2),
        [b'[', ..] => bracket_sign(text, in_text),
        _ => {
            let is_block = |c: char| c != '£' && !c.is_ascii() && charset::from_char(c).is_some();
            (text.starts_with(is_block).then_some(Sign::UnicodeBlock), 1)
        }
    }
}

fn bracket_sign(text: &str, in_text: bool) -> (Option<Sign>, usize) {
    if ["[HEX:", "[DEC:", "[BIN:"]
        .iter()
        .any(|opening| text.starts_with(opening))
    {
        return (Some(Sign::ZxToken), 5);
    }
    let Some(inside) = bracketed(text, 8) else {
        return (None, 1);
    };
    let is_number = inside.bytes().all(|byte| byte.is_ascii_digit());
    let sign = match inside.chars().count() {
        _ if token::from_spelling(inside).is_some_and(|code| code != token::QUOTE_IMAGE) => {
            Some(Sign::Bastop)
        }
        _ if !in_text => None,
        1 if is_number => Some(Sign::BracketedDigit),
        _ if is_number => Some(Sign::Bastop),
        1 => Some(Sign::BracketedInverse),
        _ => matches!(inside, ",," | "~~").then_some(Sign::BracketedInverse),
    };
    (sign, inside.len() + 2)
}
