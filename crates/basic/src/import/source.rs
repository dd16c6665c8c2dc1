//! A listing's text, with `\n` line ends, or why its bytes cannot be one.

use crate::text;

/// The size of the largest listing that is read, in bytes.
pub const MAX_SIZE: usize = 16 << 20;

pub(crate) fn read(bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.len() > MAX_SIZE {
        return Err("the listing is over the limit of 16 MB");
    }
    if bytes.is_empty() {
        return Err("the file is empty");
    }
    if !text::is_text(bytes) {
        return Err(
            "this is not a listing: it has zero bytes or other control codes; \
             if it is UTF-16 with no byte order mark, save it as UTF-8",
        );
    }
    Ok(without_colours(&text::with_newlines(&text::decode(bytes))))
}

/// Text captured from a terminal, without the codes that coloured it.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1B[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let command = piece.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        match command.strip_prefix(['m', 'K']) {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1B[", piece]),
        }
    }
    plain
}
