//! Cutting a long file into pieces that are parsed one at a time, since parsed TOML takes a
//! hundred times the memory of its text.

use std::borrow::Cow;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Node, Problem, Result};

/// A piece ends at the first step or scenario past this size, so most files are one piece.
const USUAL_BYTES: usize = 256 << 10;
const MAX_BYTES: usize = 4 << 20;
const SCENARIO: &str = "[[scenario]]";
const SCENARIO_STEP: &str = "[[scenario.step]]";

/// A part of a file that is TOML by itself.
pub(super) struct Piece<'a> {
    text: Cow<'a, str>,
    /// Where `text` would begin in the file.
    offset: usize,
    /// Its first scenario is the rest of the one that the piece before began.
    pub continues_scenario: bool,
}

pub(super) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let from = text.ceil_char_boundary(start + USUAL_BYTES);
        let rows = text[from..]
            .match_indices('\n')
            .map(|(end, _)| from + end + 1);
        next = rows.into_iter().find(|&row| {
            ["[[step]]", SCENARIO, SCENARIO_STEP]
                .iter()
                .any(|header| begins_with(&text[row..], header))
        });
        let text = &text[start..next.unwrap_or(text.len())];
        let continues_scenario = start > 0 && begins_with(text, SCENARIO_STEP);
        Some(match continues_scenario {
            true => Piece {
                text: format!("{SCENARIO}\n{text}").into(),
                offset: start - SCENARIO.len() - 1,
                continues_scenario,
            },
            false => Piece {
                text: text.into(),
                offset: start,
                continues_scenario,
            },
        })
    })
}

fn begins_with(text: &str, header: &str) -> bool {
    text.trim_start_matches([' ', '\t']).starts_with(header)
}

impl Piece<'_> {
    /// Parses the piece, and gives its root table to `read`.
    pub(super) fn read<T>(&self, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
        if self.text.len() > MAX_BYTES {
            let message = "what begins here is over the limit of 4 MB for one table; \
                           write each step as a [[step]] of its own, or split the file";
            return Err(Problem {
                at: self.offset,
                message: message.into(),
            });
        }
        let document = DeTable::parse(&self.text).map_err(|error| self.not_toml(&error))?;
        let document = Spanned::new(document.span(), DeValue::Table(document.into_inner()));
        read(Node::root(&document, self.offset))
    }

    /// Text from a web page or a word processor has signs that look right and are not.
    fn not_toml(&self, error: &toml::de::Error) -> Problem {
        let text = &self.text;
        let span = error.span().unwrap_or_default();
        let row_start = text.get(..span.start).and_then(|before| before.rfind('\n'));
        let row = text[row_start.map_or(0, |end| end + 1)..]
            .lines()
            .next()
            .unwrap_or_default();
        let cause = if row.contains('\u{A0}') {
            "the line has a no-break space; retype its spaces"
        } else if row.contains(['“', '”', '‘', '’']) {
            "the line has curly quotes; use straight ones"
        } else {
            error.message()
        };
        Problem {
            at: self.offset + span.start,
            message: format!("this is not valid TOML: {cause}"),
        }
    }
}
