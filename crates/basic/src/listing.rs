//! Listings: from text to a .p image ([`build`]) and back ([`list`]).

pub use crate::compile::include::ReadFile;
pub use crate::compile::options::BuildOptions;
pub use crate::compile::source_lines::{LineName, SourceLines};
pub use crate::diagnostic::{BuildError, Diagnostic};
pub use crate::dialect::{Dialect, UnknownDialect};
pub use crate::import::source::MAX_SIZE;
pub use crate::list::{ListError, Listed, list};

use crate::compile::{Compiled, compile, compile_each};
use crate::diagnostic::LineIndex;
use crate::image;

/// Where the text of a REM in the first line begins, and so where machine code is usually kept.
pub const CODE_ADDRESS: u16 = 16514;

/// A listing that was built.
#[derive(Clone, Debug)]
pub struct Built {
    /// The .p file: memory from $4009.
    pub image: Vec<u8>,
    /// The dialect that it was read in.
    pub dialect: Dialect,
    /// Each line that was skipped and each guess that was made, in the text's order.
    pub notes: Vec<Diagnostic>,
    pub source_lines: SourceLines,
}

/// Builds a .p image from a listing as it was saved: in any usual encoding, bare or in a page.
pub fn build(bytes: &[u8], options: &BuildOptions) -> Result<Built, BuildError> {
    build_with_files(bytes, options, &no_files)
}

/// The [`ReadFile`] of a listing that has no folder.
pub fn no_files(_name: &str) -> Result<Vec<u8>, String> {
    Err("only a listing that is opened as a file can include the files beside it".to_owned())
}

/// Builds a tape that holds `code` at [`CODE_ADDRESS`], and calls `entry` once it has loaded.
pub fn build_machine_code(
    code: &[u8],
    entry: u16,
    options: &BuildOptions,
) -> Result<Built, BuildError> {
    if code.is_empty() {
        return Err(BuildError::of_whole_file("the file is empty"));
    }
    if code.len() > image::MAX_SIZE {
        return Err(BuildError::of_whole_file("the code does not fit in 48K"));
    }
    let end = usize::from(CODE_ADDRESS) + code.len();
    if !(CODE_ADDRESS.into()..end).contains(&usize::from(entry)) {
        return Err(BuildError::of_whole_file(&format!(
            "{entry} is not in the code, which is {} bytes from {CODE_ADDRESS}",
            code.len()
        )));
    }
    let listing = format!("#!basic-start=2\n#!include code\n1 REM\n2 RAND USR {entry}\n");
    // The user never saw this listing, so places in it would mean nothing.
    match build_with_files(listing.as_bytes(), options, &|_| Ok(code.to_vec())) {
        Ok(built) => Ok(Built {
            notes: Vec::new(),
            source_lines: SourceLines::default(),
            ..built
        }),
        Err(error) => Err(BuildError::of_whole_file(&error.errors[0].message)),
    }
}

/// As [`build`], for a listing that may include files.
pub fn build_with_files(
    bytes: &[u8],
    options: &BuildOptions,
    read_file: ReadFile,
) -> Result<Built, BuildError> {
    let compiled = compile(bytes, options, read_file)?;
    let source = compiled.source.clone();
    finish(compiled, &LineIndex::new(&source))
}

/// The programs of a text, which may be a page with several.
#[derive(Debug)]
pub struct Page {
    /// In the text's order; never empty.
    pub programs: Vec<Result<Built, BuildError>>,
    /// The index of the one that [`build`] would give.
    pub longest: usize,
}

/// As [`build_with_files`], for every program in the text.
pub fn build_page(
    bytes: &[u8],
    options: &BuildOptions,
    read_file: ReadFile,
) -> Result<Page, BuildError> {
    let (compiled, longest) = compile_each(bytes, options, read_file)?;
    let source = compiled[0].source.clone();
    let index = LineIndex::new(&source);
    let programs = compiled.into_iter().map(|it| finish(it, &index)).collect();
    Ok(Page { programs, longest })
}

fn finish(compiled: Compiled, index: &LineIndex) -> Result<Built, BuildError> {
    let Some((image, dialect)) = compiled.built else {
        return Err(compiled.findings.into_error(index));
    };
    Ok(Built {
        image,
        dialect,
        notes: compiled.findings.into_notes(index),
        source_lines: SourceLines::new(&compiled.map, &compiled.source, index),
    })
}
