//! Definitions, references and the outline.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentSymbol, Location, Position, SymbolKind,
};
use zeddy_basic::analysis::{Document, Routine};

use crate::buffer::Buffer;

pub(crate) fn definitions(buffer: &Buffer, position: Position) -> Option<Vec<Location>> {
    let (document, offset) = buffer.at(position)?;
    let spans = document.definitions(offset);
    Some(spans.iter().map(|span| buffer.location(span)).collect())
}

pub(crate) fn references(
    buffer: &Buffer,
    at: Position,
    with_definitions: bool,
) -> Option<Vec<Location>> {
    let (document, offset) = buffer.at(at)?;
    let mut references = document.references(offset);
    references.retain(|&(_, is_definition)| with_definitions || !is_definition);
    Some(references.iter().map(|it| buffer.location(&it.0)).collect())
}

pub(crate) fn highlights(buffer: &Buffer, position: Position) -> Option<Vec<DocumentHighlight>> {
    let (document, offset) = buffer.at(position)?;
    let highlight = |(span, is_definition)| DocumentHighlight {
        range: buffer.range(&span),
        kind: Some(match is_definition {
            true => DocumentHighlightKind::WRITE,
            false => DocumentHighlightKind::READ,
        }),
    };
    Some(Vec::from_iter(
        document.references(offset).into_iter().map(highlight),
    ))
}

pub(crate) fn outline(buffer: &Buffer) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the type has no other way to be made")]
    let symbol = |routine: Routine| DocumentSymbol {
        name: match routine.title {
            Some(title) => format!("{} {title}", routine.line),
            None => routine.line.to_string(),
        },
        detail: routine.is_subroutine.then(|| "subroutine".to_owned()),
        kind: match routine.is_subroutine {
            true => SymbolKind::FUNCTION,
            false => SymbolKind::KEY,
        },
        range: buffer.range(&routine.span),
        selection_range: buffer.range(&routine.head),
        tags: None,
        deprecated: None,
        children: None,
    };
    let routines = buffer.documents.iter().flat_map(Document::outline);
    routines.map(symbol).collect()
}
