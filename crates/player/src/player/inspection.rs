//! What a side panel shows: the listing, the variables and the printer's paper.

use zeddy_addons::Row;
use zeddy_basic::variables::{self, Value, Variable};
use zeddy_basic::{charset, program};

use super::state::Player;

/// More of a line or a value than this would only bury the rest. A REM may hold 16K of machine code.
const LONGEST_TEXT: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspection {
    /// Each line's number and statement.
    pub listing: Vec<(u16, String)>,
    /// The line that is running, or that the program stopped at.
    pub line: Option<u16>,
    /// Each name and value.
    pub variables: Vec<(String, String)>,
    pub paper: Vec<Row>,
}

impl Inspection {
    pub fn of(player: &Player) -> Self {
        let (emulator, memory) = (player.emulator(), &player.machine().basic_memory());
        let line = |line: program::Line| {
            (
                line.number,
                crate::text::shorten(&line.text(), LONGEST_TEXT),
            )
        };
        Self {
            listing: program::lines(memory).map(line).collect(),
            line: emulator.current_line(),
            variables: variables::all(memory).iter().map(name_and_value).collect(),
            paper: player.loaded.paper.whole(player.machine()),
        }
    }
}

fn name_and_value(variable: &Variable) -> (String, String) {
    let quoted = |codes: &[u8]| {
        format!(
            "\"{}\"",
            charset::to_text(&codes[..codes.len().min(LONGEST_TEXT)])
        )
    };
    let value = match &variable.value {
        Value::Number(value) => value.to_string(),
        Value::Loop {
            value, limit, step, ..
        } => format!("{value} (TO {limit} STEP {step})"),
        Value::String(codes)
        | Value::CharacterArray {
            elements: codes, ..
        } => quoted(codes),
        Value::NumberArray { elements, .. } => {
            let first = elements.iter().take(LONGEST_TEXT / 4);
            Vec::from_iter(first.map(ToString::to_string)).join(" ")
        }
    };
    match variable.value.dimensions() {
        [] => (variable.name.clone(), value),
        _ => (variable.to_string(), value),
    }
}
