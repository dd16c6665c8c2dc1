//! Text going to and from the clipboard.

use zeddy_basic::Memory;
use zeddy_basic::charset::{self, token};
use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::program::{self, Line};
use zeddy_machine::keys_for;
use zeddy_session::Emulator;

use crate::typed::tape_image;

const HIDDEN_NUMBER_BYTES: usize = 5;
const DIRECTIVES_FOR_LINES: [&str; 3] = ["#!dialect", "#!exact-numbering", "#!raw"];

/// The screen, without its trailing blank rows.
pub fn screen_text(emulator: &Emulator) -> String {
    emulator.screen().join("\n").trim_end().to_owned() + "\n"
}

/// The program's lines, in a form that can be pasted or built again.
pub fn listing_text(emulator: &Emulator) -> Result<String, String> {
    if emulator.machine().is_zx80_basic() {
        return Ok(zeddy_basic::zx80::list(emulator.memory()));
    }
    let memory = &*emulator.machine().basic_memory();
    let image = tape_image(memory).filter(|_| program::lines(memory).next().is_some());
    let listed = listing::list(&image.ok_or("There is no program to copy")?, Dialect::Zeddy);
    // The directives for the variables and the screen are of no use in a message or an editor.
    let is_wanted = |line: &&str| {
        !line.starts_with("#!")
            || DIRECTIVES_FOR_LINES
                .iter()
                .any(|name| line.starts_with(name))
    };
    let text = listed.map_err(|error| error.to_string())?.text;
    Ok(text
        .lines()
        .filter(is_wanted)
        .flat_map(|line| [line, "\n"])
        .collect::<String>()
        .trim()
        .to_owned()
        + "\n")
}

pub(crate) fn is_listing(text: &str) -> bool {
    text.lines().filter(|it| is_numbered_statement(it)).count() > 1
}

/// Tells `10 PRINT` from a reply such as `10` or `10*2`.
fn is_numbered_statement(line: &str) -> bool {
    let statement = line
        .trim_start()
        .trim_start_matches(|character: char| character.is_ascii_digit());
    let words = statement
        .split_whitespace()
        .collect::<String>()
        .to_ascii_uppercase();
    statement.len() < line.trim_start().len()
        && token::ALL
            .iter()
            .any(|&(code, spelling)| token::is_statement(code) && words.starts_with(spelling))
}

/// What to type for each line, unless one holds a code that no key gives.
pub(crate) fn typable_lines(memory: &Memory) -> Option<Vec<Vec<u8>>> {
    program::lines(memory).map(codes_to_type).collect()
}

fn codes_to_type(line: Line) -> Option<Vec<u8>> {
    let mut codes: Vec<u8> = line
        .number
        .to_string()
        .chars()
        .filter_map(charset::from_char)
        .collect();
    let is_remark = line.bytes.first() == Some(&token::REM);
    let mut stored = line.bytes.split_last()?.1.iter();
    while let Some(&code) = stored.next() {
        if code == charset::NUMBER && !is_remark {
            stored.nth(HIDDEN_NUMBER_BYTES - 1);
        } else if keys_for(code).is_some() && !(charset::UP..=charset::CURSOR).contains(&code) {
            codes.push(code);
        } else {
            return None;
        }
    }
    codes.push(charset::NEWLINE);
    (1..=9999).contains(&line.number).then_some(codes)
}
