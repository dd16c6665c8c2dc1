//! From text as people save it to the rows of its programs.
//!
//! The steps are a module each: `source`, `html`, `rows`, `wrapped`, `prose`, `flattened` and
//! `programs`.

pub(crate) mod flattened;
mod html;
pub(crate) mod margin;
pub(crate) mod passage;
pub(crate) mod place;
pub(crate) mod programs;
mod prose;
pub(crate) mod rows;
pub(crate) mod source;
mod wrapped;

use crate::compile::numbering;
use crate::diagnostic::Findings;
use passage::Passage;
use programs::{Landmarks, Program};

/// Far more than any page has.
const MAX_PROGRAMS: usize = 256;

/// Each program in the decoded text, with what was found in its part of it. There is at least one.
pub(crate) fn read(source: &str) -> Result<Vec<(Program, Findings)>, &'static str> {
    let mut findings = Findings::default();
    let page = html::listing_text(source, &mut findings);
    let is_page = page.is_some();
    let (document, blocks) = page.unwrap_or_else(|| (Passage::of(source, 0), Vec::new()));

    let restored = flattened::restore_page(&document);
    let was_flattened = restored.is_some();
    let mut rows = rows::split(&restored.unwrap_or(document))?;
    numbering::mend_slips(&mut rows, &mut findings);
    let rows = wrapped::join(flattened::detach_titles(rows), &mut findings);
    let kept = prose::keep_program(rows, is_page, &mut findings);
    rows::check_size(&kept.rows)?;
    let rows = flattened::unflatten(kept.rows, was_flattened, &mut findings);
    let landmarks = Landmarks {
        prose: &kept.skipped,
        blocks: &blocks,
    };
    let mut programs = programs::split(rows, kept.directives, &landmarks, &mut findings);
    if programs.len() > MAX_PROGRAMS {
        return Err("the page has over 256 programs; copy the one that you want into a file");
    }
    let later = programs.split_off(1).into_iter().rev();
    let mut all = Vec::from_iter(later.map(|program| {
        let own = findings.split_off(program.start);
        (program, own)
    }));
    all.push((programs.remove(0), findings));
    all.reverse();
    Ok(all)
}
