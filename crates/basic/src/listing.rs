//! Listings: from text to a .p image ([`build`]) and back ([`list`]).

use std::collections::BTreeMap;

pub use crate::compile::include::ReadFile;
pub use crate::diagnostic::{BuildError, Diagnostic};
pub use crate::dialect::{Dialect, UnknownDialect};
pub use crate::list::{ListError, Listed, list};

use crate::compile::source_map::SourceMap;
use crate::compile::{assemble, directives, lines, numbering};
use crate::diagnostic::{self, Findings};
use crate::import::passage::Passage;
use crate::import::{flattened, html, prose, rows, source, wrapped};
use crate::{dialect, image};

/// The size of the largest listing that is read, in bytes.
pub const MAX_SIZE: usize = 16 << 20;

/// Where the text of a REM in the first line begins, and so where machine code is usually kept.
pub const CODE_ADDRESS: u16 = 16514;

/// Choices for [`build`]. Each overrides the listing's own `#!` directive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BuildOptions {
    /// Detected from the text if not given.
    pub dialect: Option<Dialect>,
    /// The line to run on loading. As with GOTO, a missing line means the next one.
    pub autostart: Option<u16>,
    /// The saved MARGIN, which tells the model. If nothing gives it, the TS1000's.
    pub margin: Option<u8>,
    /// Save a screen of 25 bytes rather than 793, as a machine with 1K or 2K does.
    pub collapsed_screen: bool,
}

/// A listing that was built.
#[derive(Clone, Debug)]
pub struct Built {
    /// The .p file: memory from $4009.
    pub image: Vec<u8>,
    /// The dialect that it was read in.
    pub dialect: Dialect,
    /// Each line that was skipped and each guess that was made, in the text's order.
    pub notes: Vec<Diagnostic>,
    /// For each BASIC line number, the line of the text where it begins, counted from 1.
    pub source_lines: BTreeMap<u16, usize>,
}

/// Builds a .p image from a listing as it was saved: in any usual encoding, bare or in a page.
pub fn build(bytes: &[u8], options: &BuildOptions) -> Result<Built, BuildError> {
    build_with_files(bytes, options, &|_| {
        Err("only a listing that is opened as a file can include the files beside it".to_owned())
    })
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
            source_lines: BTreeMap::new(),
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
    let index = diagnostic::LineIndex::new(&compiled.source);
    let Some((image, dialect)) = compiled.built else {
        return Err(compiled.findings.into_error(&index));
    };
    // Of lines that share a number, the first is the one that a jump finds.
    let lines = compiled.map.lines.iter().rev();
    Ok(Built {
        image,
        dialect,
        notes: compiled.findings.into_notes(&index),
        source_lines: BTreeMap::from_iter(lines.map(|it| (it.number, index.line(it.span.start)))),
    })
}

/// A listing that was read to its end, whatever errors it has.
pub(crate) struct Compiled {
    /// The decoded text, which all spans are in.
    pub source: String,
    pub map: SourceMap,
    pub findings: Findings,
    /// The image and the dialect, if there were no errors.
    pub built: Option<(Vec<u8>, Dialect)>,
}

pub(crate) fn compile(
    bytes: &[u8],
    options: &BuildOptions,
    read_file: ReadFile,
) -> Result<Compiled, BuildError> {
    let source = source::read(bytes).map_err(BuildError::of_whole_file)?;
    let mut findings = Findings::default();
    let page = html::listing_text(&source, &mut findings);
    let is_page = page.is_some();
    let document = page.unwrap_or_else(|| Passage::of(&source, 0));

    let restored = flattened::restore_page(&document);
    let was_flattened = restored.is_some();
    let mut rows = rows::split(&restored.unwrap_or(document)).map_err(BuildError::of_whole_file)?;
    numbering::mend_slips(&mut rows, &mut findings);
    let rows = wrapped::join(flattened::detach_titles(rows), &mut findings);
    let (rows, directives) = prose::keep_program(rows, is_page, &mut findings);
    rows::check_size(&rows).map_err(BuildError::of_whole_file)?;
    let rows = flattened::unflatten(rows, was_flattened, &mut findings);
    let directives = directives::read(&directives, &mut findings);
    if rows.is_empty() && !directives.allows_empty_program() {
        return Err(BuildError::of_whole_file(
            "this is not a ZX81 listing: it has no line such as `10 PRINT \"HELLO\"`",
        ));
    }

    let stated = options.dialect.or(directives.dialect);
    let dialect = stated.or_else(|| dialect::detect(&rows, directives.any, &mut findings));
    let mut map = SourceMap::default();
    let built = dialect.and_then(|dialect| {
        let reading = lines::Reading {
            dialect,
            guessed: stated.is_none(),
            read_file,
        };
        map = lines::store(&rows, &directives, reading, &mut findings);
        let image = assemble::image(&map.lines, &directives, dialect, options, &mut findings)?;
        Some((image, dialect))
    });
    Ok(Compiled {
        built: built.filter(|_| !findings.has_errors()),
        source,
        map,
        findings,
    })
}
