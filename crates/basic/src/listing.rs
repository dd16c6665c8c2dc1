//! Listings: from text to a .p image ([`build`]) and back ([`list`]).
//!
//! Text goes through these steps, a module each: `source`, `html`, `rows`, `prose`,
//! `flattened`, `dialect`, `numbering`, `escapes`, then the crate's `syntax`, and `assemble`.

mod assemble;
mod diagnostic;
mod dialect;
mod directives;
pub(crate) mod escapes;
mod flattened;
mod html;
mod lister;
mod numbering;
mod passage;
mod prose;
mod rows;
mod source;

use std::collections::BTreeMap;

pub use diagnostic::{BuildError, Diagnostic};
pub use dialect::{Dialect, UnknownDialect};
pub use lister::{ListError, Listed, list};

use diagnostic::Findings;
use passage::Passage;

/// The size of the largest listing that is read, in bytes.
pub const MAX_SIZE: usize = 16 << 20;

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
    let source = source::read(bytes).map_err(BuildError::of_whole_file)?;
    let mut findings = Findings::default();
    let page = html::listing_text(&source, &mut findings);
    let is_page = page.is_some();
    let document = page.unwrap_or_else(|| Passage::of(&source, 0));

    let rows = rows::split(&document).map_err(BuildError::of_whole_file)?;
    let (rows, directives) =
        prose::keep_program(flattened::detach_titles(rows), is_page, &mut findings);
    rows::check_size(&rows).map_err(BuildError::of_whole_file)?;
    let rows = flattened::unflatten(rows, &mut findings);
    let directives = directives::read(&directives, &mut findings);
    if rows.is_empty() && !directives.allows_empty_program() {
        return Err(BuildError::of_whole_file(
            "this is not a ZX81 listing: it has no line such as `10 PRINT \"HELLO\"`",
        ));
    }

    let stated = options.dialect.or(directives.dialect);
    let dialect = stated.or_else(|| dialect::detect(&rows, directives.any, &mut findings));
    let built = dialect.and_then(|dialect| {
        let reading = assemble::Reading {
            dialect,
            guessed: stated.is_none(),
        };
        let (image, origins) =
            assemble::image(&rows, &directives, reading, options, &mut findings)?;
        Some((image, origins, dialect))
    });

    let index = diagnostic::LineIndex::new(&source);
    match built {
        Some((image, origins, dialect)) if !findings.has_errors() => Ok(Built {
            image,
            dialect,
            notes: findings.into_notes(&index),
            source_lines: origins
                .into_iter()
                .map(|(line, at)| (line, index.line(at)))
                .collect(),
        }),
        _ => Err(findings.into_error(&index)),
    }
}
