//! `#BIN` rows, in which some editors keep a line that text cannot show. The base 64 is the whole
//! stored line: its number, its length and its bytes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::import::rows::{BINARY_LINE, Row, is_blank};
use crate::program::Lines;
use crate::syntax::Finding;

/// The line's number, and its bytes after the header.
pub(super) fn decode(row: &Row) -> Result<(u16, Vec<u8>), Finding> {
    let fail = |problem| {
        let help = "copy the whole of it again; if it is a comment, put a space after the #";
        row.passage.finding(problem).with_help(help)
    };
    let digits = row.text()[BINARY_LINE.len()..].replace(is_blank, "");
    let record = (STANDARD_NO_PAD.decode(digits.trim_end_matches('=')))
        .map_err(|_| fail("#BIN must be followed by a program line in base 64"))?;
    let mut lines = Lines::new(&record);
    match lines.next() {
        Some(line) if lines.rest().is_empty() => Ok((line.number, line.bytes.to_vec())),
        _ => Err(fail(
            "this #BIN is not one whole line, with its number and length",
        )),
    }
}
