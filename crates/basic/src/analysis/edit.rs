//! Changes to a listing's text, and making them in a file without disturbing the rest of it.

use std::ops::Range;

use encoding::all::WINDOWS_1252;
use encoding::{EncoderTrap, Encoding};

use crate::text;

/// New text for a span of a document's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }
}

/// Puts edits in the text's order, and drops any that overlaps an earlier one.
pub(super) fn in_order(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    edits.dedup_by(|later, earlier| later.span.start < earlier.span.end || later == earlier);
    edits
}

/// The text with edits that are in order.
pub(super) fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut at) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        edited.extend([&text[at..edit.span.start], &edit.text]);
        at = edit.span.end;
    }
    edited + &text[at..]
}

/// A file with edits, in order, to `source`: its text as a document has it. Its encoding and its
/// line ends stay as they were.
pub fn edit_file(file: &[u8], source: &str, edits: &[Edit]) -> Vec<u8> {
    let saved = text::decode(file);
    let edited = if text::with_newlines(&saved) == source {
        let mut pairs = characters(&saved).zip(characters(source)).peekable();
        let mut in_saved = |offset| {
            while pairs.next_if(|&(_, at)| at < offset).is_some() {}
            pairs.peek().map_or(saved.len(), |&(at, _)| at)
        };
        let moved = |it: &Edit| Edit::new(in_saved(it.span.start)..in_saved(it.span.end), &it.text);
        apply(&saved, &Vec::from_iter(edits.iter().map(moved)))
    } else {
        apply(source, edits)
    };
    let in_its_encoding = ENCODINGS.iter().find_map(|encode| {
        let padding = file.strip_prefix(&encode(&saved)[..])?;
        Some([&encode(&edited), padding].concat())
    });
    in_its_encoding.unwrap_or_else(|| edited.into_bytes())
}

/// The offset of each character, where CR LF counts as one.
fn characters(text: &str) -> impl Iterator<Item = usize> {
    let begins = |&(at, next): &(usize, char)| next != '\n' || !text[..at].ends_with('\r');
    text.char_indices().filter(begins).map(|(at, _)| at)
}

/// Those that [`text::decode`] reads.
const ENCODINGS: [fn(&str) -> Vec<u8>; 5] = [
    |text| text.into(),
    |text| format!("\u{FEFF}{text}").into(),
    |text| utf_16(text, u16::to_le_bytes),
    |text| utf_16(text, u16::to_be_bytes),
    |text| (WINDOWS_1252.encode(text, EncoderTrap::Replace)).unwrap_or_default(),
];

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xFEFF].into_iter().chain(text.encode_utf16());
    units.flat_map(bytes).collect()
}
