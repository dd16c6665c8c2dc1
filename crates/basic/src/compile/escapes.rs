//! From a statement's characters to symbols, decoding a dialect's escapes.

pub(crate) mod brackets;
mod guess;
pub(crate) mod marks;

use std::collections::HashMap;
use std::ops::Range;

use crate::charset::{self, INVERSE, MINUS, POINT, POUND, QUOTE, QUOTE_IMAGE, SPACE, token};
use crate::dialect::Dialect;
use crate::import::rows::{is_invisible, is_label_character};
use crate::syntax::{Finding, Kind, Symbol};
use brackets::{bastop_codes, bracketed, p2txt_codes, zxtoken_codes};
pub(crate) use guess::Guess;
use marks::{BLOCKS, GREYS, ZMAKEBAS_GREYS, c_number, straighten};

/// The line number of each label.
pub(crate) type Labels<'a> = HashMap<&'a str, u16>;

#[derive(Default)]
pub(crate) struct Read {
    pub symbols: Vec<Symbol>,
    pub errors: Vec<Finding>,
    /// Characters in strings and REM that were stored as something else.
    pub(crate) guesses: Vec<(Guess, Range<usize>)>,
    /// Each `[!include NAME]`: how many symbols come before it, and where the name is.
    pub(crate) includes: Vec<(usize, Range<usize>)>,
    /// Whether it ends in a REM.
    pub(crate) is_remark: bool,
}

/// Reads text that is all string, such as a reply or a screen row.
pub(crate) fn read_text(text: &str, dialect: Dialect) -> Read {
    Scanner::new(text, 0, dialect, &Labels::new(), Place::Remark).run()
}

/// Reads the statement that begins at `start`.
pub(crate) fn read_statement(text: &str, start: usize, dialect: Dialect, labels: &Labels) -> Read {
    Scanner::new(text, start, dialect, labels, Place::Code).run()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    /// `straight` if it was opened by `"`, and `nested` between curly quotes inside that.
    String {
        straight: bool,
        nested: bool,
    },
    Remark,
}

struct Scanner<'a> {
    text: &'a str,
    /// The start of the character or escape being read, and of what follows it.
    start: usize,
    at: usize,
    dialect: Dialect,
    labels: &'a Labels<'a>,
    place: Place,
    /// The last codes outside strings that were not spaces, newest last.
    recent: Vec<u8>,
    /// How many symbols there were when a REM's text began.
    remark_start: usize,
    read: Read,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, at: usize, dialect: Dialect, labels: &'a Labels, place: Place) -> Self {
        let (recent, read) = Default::default();
        Self {
            text,
            start: at,
            at,
            dialect,
            labels,
            place,
            recent,
            remark_start: 0,
            read,
        }
    }

    fn run(mut self) -> Read {
        while let Some(character) = self.next() {
            self.character(character);
            self.start = self.at;
        }
        self.read.is_remark = self.place == Place::Remark;
        self.read
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.at += character.len_utf8();
        Some(character)
    }

    fn character(&mut self, character: char) {
        use Dialect::*;
        match (character, self.dialect) {
            ('\\', Zmakebas) => self.zmakebas_escape(),
            ('\\', _) => self.escape(),
            ('`', Zmakebas) => self.exact(QUOTE_IMAGE),
            ('%' | '#', Zmakebas) => self.fail(
                &format!("`{character}` means nothing in the zmakebas dialect"),
                "if the listing is not for zmakebas, begin it with #!dialect=zeddy",
            ),
            ('%', _) => self.inverse(),
            ('#', P2txt) => self.fail(
                "p2txt writes `#` for a byte that it cannot show, so the byte is lost",
                "write the byte as \\HH, or list the tape again with zeddy list",
            ),
            ('#', _) => {
                if self.dialect == Zeddy {
                    self.guess(Guess::Hash);
                }
                self.plain(POUND);
            }
            ('@', _) => self.at_sign(),
            (_, ZxToken) if !character.is_ascii() && character != '£' => self.fail(
                "ZxToken's 8-bit characters for graphics and inverse signs are not supported",
                "write the ZX81 code as [HEX:80], or export the listing without that option",
            ),
            ('[', Bastop | P2txt | ZxToken) => self.bracket(),
            ('"' | '“' | '”' | '„' | '″' | '＂', _) => self.quote(character),
            ('a'..='z', _) => self.lower_case(character),
            _ => self.ordinary(character),
        }
    }

    fn ordinary(&mut self, character: char) {
        if let Some(code) = charset::from_char(character) {
            return self.plain(code);
        }
        let codes: &[u8] = match character {
            _ if is_invisible(character) => return,
            '\t' => {
                self.guess(Guess::Tab);
                return self.plain(SPACE);
            }
            _ if character.is_whitespace() => return self.plain(SPACE),
            '‐'..='―' | '−' => &[MINUS],
            '…' => &[POINT; 3],
            '×' => &[charset::STAR],
            '÷' => &[charset::SLASH],
            '≤' => &[token::LESS_OR_EQUAL],
            '≥' => &[token::GREATER_OR_EQUAL],
            '≠' => &[token::NOT_EQUAL],
            'π' => &[token::PI],
            _ => return self.foreign(character),
        };
        self.guess(Guess::Typography);
        codes.iter().for_each(|&code| self.plain(code));
    }

    fn lower_case(&mut self, letter: char) {
        let code = letter as u8 - b'a' + charset::LETTER_A;
        if self.place != Place::Code && self.dialect.lower_case_is_inverse() {
            return self.exact(code | INVERSE);
        }
        self.guess(Guess::LowerCase);
        self.plain(code);
    }

    fn quote(&mut self, quote: char) {
        match (self.place, quote) {
            // As in "SAY “HELLO”".
            (
                Place::String {
                    straight: true,
                    nested,
                },
                '“' | '”',
            ) if nested == (quote == '”') => {
                self.place = Place::String {
                    straight: true,
                    nested: !nested,
                };
                self.exact(QUOTE_IMAGE);
            }
            _ => self.plain(QUOTE),
        }
    }

    fn inverse(&mut self) {
        let follows_name =
            self.read.symbols.last().is_some_and(|last| {
                last.kind == Kind::Plain && charset::is_alphanumeric(last.code)
            });
        if self.place == Place::Code && follows_name {
            return self.fail(
                "the ZX81 has no `%` for integer variables or remainders",
                "leave it off a name; for a remainder write A-B*INT (A/B)",
            );
        }
        // An editor may have trimmed the space from `% ` at the end of a line.
        let code = match self.next().map(straighten) {
            None => Some(SPACE),
            Some('#') => Some(POUND),
            Some(character) => charset::from_char(character),
        };
        let before = self.read.symbols.last().filter(|it| it.kind == Kind::Plain);
        let (before, goes_on) = (before.map(|it| it.code), self.rest().starts_with('%'));
        if let Some(guess) = code.and_then(|code| Guess::of_percent(before, code, goes_on)) {
            self.guess(guess);
        }
        match code {
            Some(code) => self.exact(code ^ INVERSE),
            None => self.fail(
                "`%` makes the next character inverse, but the ZX81 has no such character",
                "the ZX81 has no percent sign; write PC or 0/0",
            ),
        }
    }

    fn escape(&mut self) {
        let hex = self
            .rest()
            .get(..2)
            .filter(|pair| pair.bytes().all(|b| b.is_ascii_hexdigit()));
        if let Some(byte) = hex.and_then(|pair| u8::from_str_radix(pair, 16).ok()) {
            self.at += 2;
            self.exact(byte);
        } else if let Some(code) = self.graphic(&GREYS) {
            self.exact(code);
        } else if self.next().map(straighten) == Some('"') {
            self.exact(QUOTE_IMAGE);
        } else {
            self.fail(
                &format!("this is not an escape in the {} dialect", self.dialect),
                "write \\C9 for a byte, \\\" for a quote or %A for inverse, or try a first line #!dialect=zmakebas",
            );
        }
    }

    fn zmakebas_escape(&mut self) {
        let code = self
            .graphic(&ZMAKEBAS_GREYS)
            .or_else(|| match straighten(self.next()?) {
                '\\' => Some(POUND),
                '@' => Some(POUND | INVERSE),
                '{' => {
                    let inside =
                        &self.rest()[..self.rest().bytes().take(12).position(|b| b == b'}')?];
                    self.at += inside.len() + 1;
                    c_number(inside.trim())
                }
                other if !other.is_alphabetic() => {
                    charset::from_char(other).map(|code| code | INVERSE)
                }
                _ => None,
            });
        match code {
            Some(code) => self.exact(code),
            None => self.fail(
                "this is not an escape in the zmakebas dialect",
                "write \\{201} for a byte, from 0 to 255, or \\5 for an inverse digit or sign",
            ),
        }
    }

    /// Reads the two marks of a block or a grey, if they are next.
    fn graphic(&mut self, greys: &[(&str, u8)]) -> Option<u8> {
        let marks: Vec<char> = self.rest().chars().take(2).collect();
        // An editor may have trimmed the second mark, a space, from the end of the line.
        let padded = || marks.iter().copied().map(straighten).chain([' ']).take(2);
        let is_inverse_sign =
            marks.len() == 1 && self.dialect == Dialect::Zmakebas && marks[0] != '\'';
        let &(_, code) = BLOCKS
            .iter()
            .chain(greys)
            .find(|(known, _)| known.chars().eq(padded()))?;
        if is_inverse_sign {
            return None;
        }
        self.at += marks.iter().map(|mark| mark.len_utf8()).sum::<usize>();
        Some(code)
    }

    fn at_sign(&mut self) {
        let name = self.label_name();
        let hex = name
            .get(..2)
            .and_then(|pair| u8::from_str_radix(pair, 16).ok());
        if let Some(number) = self.labels.get(name) {
            self.at += name.len();
            number
                .to_string()
                .chars()
                .for_each(|digit| self.ordinary(digit));
        } else if let (Dialect::ZxToken, Some(byte)) = (self.dialect, hex) {
            self.at += 2;
            self.exact(byte);
        } else if self.dialect == Dialect::Bastop && self.rest().starts_with('@') {
            self.at += 1;
            self.exact(0x88);
        } else if !name.is_empty() && (self.place == Place::Code || !self.labels.is_empty()) {
            self.at += name.len();
            let help = format!("begin the line that it stands for with @{name}:");
            self.fail(&format!("there is no label @{name}"), &help);
        } else {
            self.foreign('@');
        }
    }

    /// The longest label that is next, or else the word that is: in `@top-2`, the label may be
    /// `top`.
    fn label_name(&self) -> &'a str {
        let rest = self.rest();
        let length = rest
            .chars()
            .take(80)
            .take_while(|&next| is_label_character(next))
            .count();
        let is_in_word = |next: char| next.is_ascii_alphanumeric() || next == '_';
        let mut names = (0..=length)
            .filter(|&end| !rest[end..].starts_with(is_in_word))
            .map(|end| &rest[..end]);
        let known = names.clone().rfind(|name| self.labels.contains_key(name));
        known.or_else(|| names.next()).unwrap_or_default()
    }

    fn bracket(&mut self) {
        let text = &self.text[self.start..];
        let is_data = self.dialect == Dialect::ZxToken && text.get(4..5) == Some(":");
        let Some(inside) = bracketed(text, if is_data { text.len() } else { 260 }) else {
            // With no `]` ahead, every later `[HEX:` would search the same text again.
            self.at = if is_data { self.text.len() } else { self.at };
            return self.foreign('[');
        };
        self.at += inside.len() + 1;
        if let Some(name) = inside.strip_prefix("!include")
            && self.dialect == Dialect::Bastop
        {
            if self.place != Place::Remark {
                return self.fail(
                    "a file can be included only in a REM",
                    "write its bytes as [201]",
                );
            }
            // REM takes the first space after it, which must not be one after the file.
            if self.read.symbols.len() == self.remark_start {
                self.plain(SPACE);
            }
            let name = self.at - 1 - name.trim_start().len()..self.at - 1;
            return self.read.includes.push((self.read.symbols.len(), name));
        }
        let codes = match self.dialect {
            Dialect::P2txt => p2txt_codes(inside).ok_or("write [A] for an inverse character"),
            Dialect::Bastop => bastop_codes(inside),
            _ => zxtoken_codes(inside).ok_or("write bytes as [HEX:3E,01], [DEC:62] or [BIN:101]"),
        };
        match codes {
            Ok(codes) if self.read.symbols.len() + codes.len() > usize::from(u16::MAX) => {
                self.fail("the line is too long for a ZX81", "a line holds under 48K");
            }
            Ok(codes) => codes.into_iter().for_each(|code| self.exact(code)),
            Err(help) => self.fail(&format!("this cannot be read as {}", self.dialect), help),
        }
    }

    fn plain(&mut self, code: u8) {
        self.push(code, Kind::Plain);
    }

    fn exact(&mut self, code: u8) {
        self.push(code, Kind::Exact);
    }

    fn push(&mut self, code: u8, kind: Kind) {
        self.read.symbols.push(Symbol {
            code,
            kind,
            span: self.start..self.at,
        });
        match self.place {
            // A hidden number's bytes may look like a quote.
            Place::Code if kind == Kind::Exact && code != token::REM => {}
            Place::Code if code == QUOTE => {
                let straight = self.text[self.start..].starts_with('"');
                self.place = Place::String {
                    straight,
                    nested: false,
                };
            }
            Place::Code if code != SPACE => {
                self.recent.push(code);
                if begins_remark(&self.recent) {
                    self.place = Place::Remark;
                    self.remark_start = self.read.symbols.len();
                }
            }
            Place::String { .. } if code == QUOTE => self.place = Place::Code,
            _ => {}
        }
    }

    fn foreign(&mut self, character: char) {
        self.read
            .symbols
            .push(Symbol::foreign(character, self.start..self.at));
    }

    fn guess(&mut self, guess: Guess) {
        let is_new = self.read.guesses.iter().all(|(made, _)| *made != guess);
        if self.place != Place::Code && is_new {
            self.read.guesses.push((guess, self.start..self.at));
        }
    }

    fn fail(&mut self, message: &str, help: &str) {
        self.read
            .errors
            .push(Finding::new(self.start..self.at, message).with_help(help));
    }
}

/// Whether these codes, a statement's so far, end with the keyword REM.
fn begins_remark(codes: &[u8]) -> bool {
    without_keyword(codes, token::REM)
        .is_some_and(|before| before.is_empty() || without_keyword(before, token::THEN).is_some())
}

/// What comes before a keyword that ends `codes`, as its token or in letters.
fn without_keyword(codes: &[u8], keyword: u8) -> Option<&[u8]> {
    codes.strip_suffix(&[keyword]).or_else(|| {
        let mut letters = token::spelling(keyword)?.chars().rev();
        letters.try_fold(codes, |rest, letter| {
            rest.strip_suffix(&[charset::from_char(letter)?])
        })
    })
}
