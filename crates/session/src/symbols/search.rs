//! The one rule for finding a program's symbols: they lie beside it, or beside a file that its
//! listing includes, under that file's name.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::text::decode;
use zeddy_tape::Format;

use super::listing::LISTING_EXTENSIONS;
use super::table::Symbols;
use crate::files::{Files, read_included};

/// The most telling first. z88dk's .sym has no final addresses, but never comes without its .map.
const SYMBOL_EXTENSIONS: [&str; 7] = ["sld", "sld.txt", "map", "sym", "symbol", "lst", "log"];
/// No assembler's name is longer.
const MAX_NAME_BYTES: usize = 80;

/// The files that have this one's name and one of these extensions, in either case.
pub fn with_extensions(path: &Path, extensions: &[&str], files: &Files) -> Vec<PathBuf> {
    let spellings = extensions
        .iter()
        .flat_map(|&it| [it.to_owned(), it.to_uppercase()]);
    let paths = spellings.map(|extension| path.with_extension(extension));
    paths.filter(|path| files.is_file(path)).collect()
}

/// A program, and the files that its listing includes. A tape's listing is the one beside it.
pub fn program_parts(program: &Path, files: &Files) -> Vec<PathBuf> {
    let listing = match Format::of_file_name(&program.to_string_lossy()) {
        Some(_) => with_extensions(program, &LISTING_EXTENSIONS, files).pop(),
        None => Some(program.to_owned()).filter(|path| files.is_file(path)),
    };
    let included = listing.and_then(|path| {
        let text = files.read(&path, listing::MAX_SIZE as u64).ok()?;
        Some(included_by(&text, &path, files))
    });
    [vec![program.into()], included.unwrap_or_default()].concat()
}

/// The symbol file of one of a program's parts. A file with such a name may be anything else, so
/// one that can't be read is passed over.
pub fn symbols_beside(part: &Path, files: &Files) -> Option<(PathBuf, Symbols)> {
    let mut paths = with_extensions(part, &SYMBOL_EXTENSIONS, files).into_iter();
    paths.find_map(|path| {
        let symbols = Symbols::parse(&files.read_text(&path).ok()?);
        // It may be the last run's trace, which this run can then replace.
        let symbols = symbols.inspect_err(|_| files.forget_read(&path)).ok()?;
        Some((path, symbols))
    })
}

/// The address of each symbol that a listing's text writes as `@name`.
pub fn symbols_named_in(text: &[u8], listing: &Path, files: &Files) -> BTreeMap<String, u16> {
    if !text.contains(&b'@') {
        return BTreeMap::new();
    }
    let folder = files.resolve(&listing.with_file_name("."));
    let mut symbols = Symbols::default();
    for part in [vec![listing.into()], included_by(text, listing, files)].concat() {
        // As with what it includes, no link leads a listing out of its folder.
        let found = symbols_beside(&part, files);
        if let Some((_, found)) = found.filter(|(it, _)| files.resolve(it).starts_with(&folder)) {
            symbols.extend(&found);
        }
    }
    let text = decode(text);
    let is_in_word = |next: char| next.is_ascii_alphanumeric() || next == '_';
    let names = text.split('@').skip(1).flat_map(|rest| {
        let ends = 1..=rest.len().min(MAX_NAME_BYTES);
        let parts = ends.filter_map(move |end| rest.split_at_checked(end));
        parts.filter_map(move |(name, after)| (!after.starts_with(is_in_word)).then_some(name))
    });
    if symbols.names().next().is_none() {
        return BTreeMap::new();
    }
    names
        .filter_map(|name| Some((name.into(), symbols.address(name)?)))
        .collect()
}

/// Only building a listing tells which of its rows are directives. It need not succeed.
fn included_by(text: &[u8], listing: &Path, files: &Files) -> Vec<PathBuf> {
    if !decode(text).contains("include") {
        return Vec::new();
    }
    let paths = RefCell::new(Vec::new());
    let _ = listing::build_page(text, &BuildOptions::default(), &|name| {
        let (path, bytes) = read_included(listing, name, files)?;
        paths.borrow_mut().push(path);
        Ok(bytes)
    });
    paths.into_inner()
}
