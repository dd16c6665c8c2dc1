//! What the site's listing box is told of its text.

use std::io::Cursor;

use serde_json::{Value, json};
use zeddy_basic::analysis::{Document, Highlight, Problem};
use zeddy_basic::listing::{self, BuildError, BuildOptions};

fn read(bytes: &[u8]) -> Result<Vec<Document>, BuildError> {
    Document::read_all(bytes, &BuildOptions::default(), &listing::no_files)
}

/// A file's text, in whatever encoding, if it is a listing.
pub(crate) fn text_of(bytes: &[u8]) -> Option<String> {
    let contents = zeddy_tape::open(Cursor::new(bytes), "", &mut |_| {}).ok()?;
    contents.listings.first().filter(|it| it.member.is_none())?;
    Some(read(bytes).ok()?.first()?.text().into())
}

/// Its errors, then its warnings, and then its notes.
pub(crate) fn diagnostics(text: &[u8]) -> Value {
    let mut problems = match read(text) {
        Ok(documents) => documents.iter().flat_map(Document::problems).collect(),
        Err(error) => Problem::of_error(error),
    };
    problems.sort_by_key(|problem| problem.severity);
    Value::from_iter(problems.iter().map(|it| {
        let (position, message) = (it.diagnostic.position, it.diagnostic.message_and_help());
        json!({ "severity": it.severity.to_string(), "position": position, "message": message })
    }))
}

/// The whole text in pieces, each with the name of its colour.
pub(crate) fn colours(text: &[u8]) -> Value {
    let documents = read(text).unwrap_or_default();
    let text = documents.first().map_or("", Document::text);
    let mut highlights = Vec::from_iter(documents.iter().flat_map(Document::highlights));
    highlights.sort_by_key(|(span, _)| span.start);
    highlights.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    let (mut pieces, mut end) = (Vec::new(), 0);
    for (span, highlight) in highlights {
        pieces.push(("", &text[end..span.start]));
        end = span.end;
        pieces.push((colour_name(highlight), &text[span]));
    }
    pieces.push(("", &text[end..]));
    json!(pieces)
}

fn colour_name(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::Keyword => "keyword",
        Highlight::Function => "function",
        Highlight::Variable => "",
        Highlight::Number => "number",
        Highlight::String => "string",
        Highlight::Comment => "comment",
        Highlight::Label => "label",
        Highlight::Directive => "directive",
    }
}
