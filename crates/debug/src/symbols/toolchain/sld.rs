//! sjasmplus's source level debugging data, which has a record for each instruction:
//!
//! ```text
//! file|line[:column:column]|macro's file|macro's line|page|address|T|
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::symbols::source_map::{SourceLine, SourceMap};

use super::locate::locate;

/// One record can stand for a few instructions, as `ld hl,(ix+1)` does.
const LONGEST_RECORD: u16 = 8;

pub(crate) fn read(text: &str, path: &Path) -> SourceMap {
    let mut source_map = SourceMap::default();
    let (mut files, mut boundaries) = (BTreeMap::new(), BTreeSet::new());
    for record in text.lines() {
        let [file, line, macro_file, macro_line, _, address, kind, data] =
            record.trim().split('|').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let Ok(address) = address.parse::<u16>() else {
            continue;
        };
        if kind == "T" || (kind == "L" && !data.contains("+equ")) {
            boundaries.insert(address);
        }
        if kind == "L" {
            // It may hold only data.
            files
                .entry(file)
                .or_insert_with(|| source_map.add_file(&locate(file, path)));
        }
        let mut source_line = |name, line: &str| {
            let number = line
                .split(':')
                .next()?
                .parse()
                .ok()
                .filter(|&number| kind == "T" && number > 0)?;
            let file = *files
                .entry(name)
                .or_insert_with(|| source_map.add_file(&locate(name, path)));
            Some(SourceLine { file, number })
        };
        if let Some(line) = source_line(file, line) {
            let definition = source_line(
                if macro_file.is_empty() {
                    file
                } else {
                    macro_file
                },
                macro_line,
            );
            source_map.add_code(address, LONGEST_RECORD, line, definition);
        }
    }
    for (&address, code) in source_map.code_mut() {
        let next = boundaries.range(address..).nth(1);
        code.size = next.map_or(code.size, |next| code.size.min(next - address));
    }
    source_map
}

/// Whether the text is an .sld that ends in the middle of a record.
pub(super) fn ends_in_a_record(text: &str) -> bool {
    let last = text.trim_end().lines().last().unwrap_or_default();
    is_sld(text) && !last.starts_with('|') && last.matches('|').count() < 7
}

pub(super) fn is_sld(text: &str) -> bool {
    text.trim_start().starts_with("|SLD.data.version|")
}
