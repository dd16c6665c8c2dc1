//! The words for what is under the pointer.

use lsp_types::{HoverContents, MarkupContent, MarkupKind, Position};
use zeddy_basic::analysis::Hover;
use zeddy_basic::listing::LineName;

use crate::buffer::Buffer;

const MAX_LINES_NAMED: usize = 12;
const MAX_CHARACTERS_QUOTED: usize = 160;

pub(crate) fn hover(buffer: &Buffer, position: Position) -> Option<lsp_types::Hover> {
    let (document, offset) = buffer.at(position)?;
    let (span, hover) = document.hover(offset)?;
    Some(lsp_types::Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value: markdown(hover),
        }),
        range: Some(buffer.range(&span)),
    })
}

/// The user's text can hold backticks, so the fence is longer than any run of them.
fn code(text: &str) -> String {
    let text: String = text.chars().take(MAX_CHARACTERS_QUOTED).collect();
    let fence = "`".repeat(3 + text.matches('`').count());
    format!("{fence}zx81-basic\n{text}\n{fence}\n")
}

fn markdown(hover: Hover) -> String {
    match hover {
        Hover::Keyword(help) => code(help.usage) + &help.meaning.replace('*', "\\*"),
        Hover::Line {
            size,
            address,
            text,
        } => {
            let (number, bytes) = (size.number, size.bytes);
            let hidden = match size.hidden {
                0 => String::new(),
                hidden => format!(", of which {hidden} are hidden numbers"),
            };
            code(text) + &format!("Line {number} is at {address}. It takes {bytes} bytes{hidden}.")
        }
        Hover::SystemVariable(variable, offset) => {
            let part = match (variable.size, offset) {
                (1, _) => String::new(),
                (2, 0) => ", low byte".to_owned(),
                (2, _) => ", high byte".to_owned(),
                _ => format!(", byte {offset}"),
            };
            format!("`{}`{part}\n\n{}", variable.name, variable.meaning.trim())
        }
        Hover::Variable {
            name,
            mut set_by,
            is_saved,
        } => {
            set_by.dedup();
            let (named, more) = set_by.split_at(set_by.len().min(MAX_LINES_NAMED));
            let set = match (LineName::join(named, ", "), more.len()) {
                _ if named.is_empty() => "No line sets it.".to_owned(),
                (lines, 0) => format!("Set by {lines}."),
                (lines, more) => format!("Set by {lines} and {more} more."),
            };
            let saved = if is_saved {
                " It is saved with the program."
            } else {
                ""
            };
            code(name) + &set + saved
        }
        Hover::Character(character) => code(&format!("CHR$ {character}")),
    }
}
