//! Colouring, as semantic tokens.

use lsp_types::{Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend};
use zeddy_basic::analysis::{Document, Highlight};

use crate::buffer::Buffer;

/// Only the protocol's first set of types is coloured by every editor, and it has none for labels.
const TYPES: [(Highlight, SemanticTokenType); 8] = [
    (Highlight::Keyword, SemanticTokenType::KEYWORD),
    (Highlight::Function, SemanticTokenType::FUNCTION),
    (Highlight::Variable, SemanticTokenType::VARIABLE),
    (Highlight::Number, SemanticTokenType::NUMBER),
    (Highlight::String, SemanticTokenType::STRING),
    (Highlight::Comment, SemanticTokenType::COMMENT),
    (Highlight::Label, SemanticTokenType::NAMESPACE),
    (Highlight::Directive, SemanticTokenType::MACRO),
];

pub(crate) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(|(_, name)| name).into(),
        token_modifiers: Vec::new(),
    }
}

pub(crate) fn tokens(buffer: &Buffer) -> SemanticTokens {
    let mut highlights = Vec::from_iter(buffer.documents.iter().flat_map(Document::highlights));
    highlights.sort_by_key(|(span, _)| span.start);
    highlights.dedup_by(|later, earlier| later.0.start < earlier.0.end);

    let (mut data, mut last) = (Vec::new(), Position::default());
    for (span, highlight) in highlights {
        let token_type = TYPES.iter().position(|it| it.0 == highlight);
        let mut start = span.start;
        // A token may not go over the end of a row.
        for piece in buffer.text()[span].split('\n') {
            let at = buffer.position(start);
            start += piece.len() + 1;
            if piece.is_empty() {
                continue;
            }
            data.push(SemanticToken {
                delta_line: at.line - last.line,
                delta_start: at.character
                    - if at.line == last.line {
                        last.character
                    } else {
                        0
                    },
                length: piece.encode_utf16().count() as u32,
                token_type: token_type.unwrap_or_default() as u32,
                token_modifiers_bitset: 0,
            });
            last = at;
        }
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}
