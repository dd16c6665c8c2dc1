//! The check that a listing's lines get, for one line as it stands in an editor.

use crate::charset::{self, NUMBER, SPACE};
use crate::syntax::{self, Finding, Kind, Names, Symbol};
use crate::{Memory, program, variables};

const HIDDEN_NUMBER_BYTES: usize = 5;

/// One place in a line. A keyword may be its token or its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Code(u8),
    /// A character that the ZX81 lacks.
    Foreign(char),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedLine {
    /// What to type, with the line's number.
    pub codes: Vec<u8>,
    /// A guess that was made.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The index of the first character that is wrong, or of the line's end.
    pub place: usize,
    pub message: String,
    pub help: Option<String>,
}

/// Checks a command or a numbered line, among the names of the program in `memory`.
pub fn check_line(characters: &[Character], memory: &Memory) -> Result<CheckedLine, Mistake> {
    let symbols = symbols(characters.iter().copied());
    let in_number = |symbol: &&Symbol| symbol.code == SPACE || charset::is_digit(symbol.code);
    let (number, statement) = symbols.split_at(symbols.iter().take_while(in_number).count());
    let mut codes = Vec::from_iter(number.iter().map(|it| it.code).filter(|&it| it != SPACE));
    if statement.is_empty() {
        return Ok(CheckedLine { codes, note: None });
    }
    let mut names = names_in(memory);
    names.learn(statement);
    match syntax::tokenize_whole_words_first(statement, &names) {
        Ok(checked) => {
            codes.extend(without_hidden_numbers(&checked.codes));
            let note = checked.notes.into_iter().next().map(|note| note.message);
            Ok(CheckedLine { codes, note })
        }
        Err(_) => {
            // One byte for each character, as the spans have it.
            let ascii = |it: &Symbol| charset::to_char(it.code).filter(char::is_ascii);
            let text: String = symbols.iter().map(|it| ascii(it).unwrap_or('?')).collect();
            let mut errors = syntax::slips::diagnose(&text, statement, &names).errors;
            let Finding {
                span,
                message,
                help,
                ..
            } = errors.swap_remove(0);
            Err(Mistake {
                place: span.start,
                message,
                help,
            })
        }
    }
}

/// The codes of a line for a BASIC with another grammar, such as the ZX80's.
pub fn unchecked_line(characters: &[Character]) -> Vec<u8> {
    syntax::loose::tokenize(&symbols(characters.iter().copied()))
}

pub fn without_hidden_numbers(codes: &[u8]) -> Vec<u8> {
    let (mut codes, mut shown) = (codes.iter(), Vec::new());
    while let Some(&code) = codes.next() {
        if code == NUMBER {
            codes.nth(HIDDEN_NUMBER_BYTES - 1);
        } else {
            shown.push(code);
        }
    }
    shown
}

fn symbols(characters: impl Iterator<Item = Character>) -> Vec<Symbol> {
    let symbol = |(place, character)| match character {
        Character::Code(code) => Symbol {
            code,
            kind: Kind::Plain,
            span: place..place + 1,
        },
        Character::Foreign(character) => Symbol::foreign(character, place..place + 1),
    };
    characters.enumerate().map(symbol).collect()
}

fn names_in(memory: &Memory) -> Names {
    let mut names = Names::default();
    for line in program::lines(memory) {
        let codes = without_hidden_numbers(line.bytes);
        names.learn(&symbols(codes.into_iter().map(Character::Code)));
    }
    for variable in variables::all(memory) {
        if variable.value.as_number().is_some() {
            names.insert(&charset::from_screen_text(&variable.name).unwrap_or_default());
        }
    }
    names
}
