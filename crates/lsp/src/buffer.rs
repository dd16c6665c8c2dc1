//! A text that the editor has open, with its analysis, and the conversions of places in it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use line_index::{LineIndex, TextSize, WideEncoding};
use lsp_types::{Location, Position, TextEdit, Uri, WorkspaceEdit};
use zeddy_basic::analysis::{Document, Edit, Problem};
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::text;

/// The files around the listing at a path.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub included: ReadIncluded<'a>,
    pub symbols: NamedSymbols<'a>,
}

/// Gives the bytes of a file that the listing includes, or says why it may not.
type ReadIncluded<'a> = &'a dyn Fn(&Path, &str) -> Result<Vec<u8>, String>;
/// Gives the assembler's symbols that the listing's text names.
type NamedSymbols<'a> = &'a dyn Fn(&Path, &str) -> BTreeMap<String, u16>;

/// A build takes these out or ends a row at them, where an editor counts each as a character.
const UNCOUNTED: [char; 5] = ['\u{FEFF}', '\u{85}', '\u{2028}', '\u{2029}', '\x1B'];

pub(crate) struct Buffer {
    pub uri: Uri,
    text: String,
    index: LineIndex,
    /// A page may hold several programs, and a text that was only just begun has none.
    pub documents: Vec<Document>,
    pub problems: Vec<Problem>,
}

impl Buffer {
    pub(crate) fn new(uri: Uri, text: &str, surroundings: Surroundings) -> Self {
        let text = text::with_newlines(&text.replace(UNCOUNTED, " "));
        let files = |name: &str| match path_of(&uri) {
            Some(path) => (surroundings.included)(&path, name),
            None => listing::no_files(name),
        };
        let symbols = path_of(&uri).map(|path| (surroundings.symbols)(&path, &text));
        let options = BuildOptions {
            symbols: symbols.unwrap_or_default(),
            ..BuildOptions::default()
        };
        let is_begun = |row: &str| !row.trim().is_empty() && !row.trim_start().starts_with('#');
        let (documents, problems) = match Document::read_all(text.as_bytes(), &options, &files) {
            Ok(documents) => {
                let problems = documents.iter().flat_map(Document::problems).collect();
                (documents, problems)
            }
            Err(error) if text.lines().any(is_begun) => (Vec::new(), Problem::of_error(error)),
            Err(_) => Default::default(),
        };
        Self {
            index: LineIndex::new(&text),
            uri,
            text,
            documents,
            problems,
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The program at a position, and the position as an offset.
    pub(crate) fn at(&self, position: Position) -> Option<(&Document, usize)> {
        let offset = self.offset(position);
        let has_begun = |document: &&Document| document.start() <= offset;
        let document = self.documents.iter().rfind(has_begun);
        Some((document.or(self.documents.first())?, offset))
    }

    /// As the protocol asks, a position past the end of its row, or of the text, is at that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(row) = self.index.line(position.line) else {
            return self.text.len();
        };
        let mut units = 0;
        let before = self.text[row].chars().take_while(|&next| {
            units += next.len_utf16();
            next != '\n' && units <= position.character as usize
        });
        usize::from(row.start()) + before.map(char::len_utf8).sum::<usize>()
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let offset = TextSize::new(self.text.floor_char_boundary(offset) as u32);
        let place = self.index.line_col(offset);
        let wide = self.index.to_wide(WideEncoding::Utf16, place);
        Position::new(place.line, wide.map_or(place.col, |wide| wide.col))
    }

    pub(crate) fn range(&self, span: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(span.start), self.position(span.end))
    }

    pub(crate) fn location(&self, span: &Range<usize>) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    pub(crate) fn edit(&self, edits: impl IntoIterator<Item = Edit>) -> WorkspaceEdit {
        let edits = (edits.into_iter()).map(|it| TextEdit::new(self.range(&it.span), it.text));
        WorkspaceEdit::new([(self.uri.clone(), edits.collect())].into())
    }
}

fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = uri.path().as_estr().decode().into_string().ok()?;
    // On Windows a slash comes before the drive's letter.
    let after_slash = path.strip_prefix('/').filter(|_| cfg!(windows));
    Some(after_slash.unwrap_or(&path).into())
}
