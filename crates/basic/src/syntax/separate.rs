//! Finding keywords without a grammar: one counts only where it stands apart from other letters.

use std::ops::Range;

use super::symbol::{Symbol, is_at, keyword_at};
use crate::charset;

/// The keywords among `wanted` in text that has no strings, and the symbols that spell each.
pub(super) fn keywords(
    symbols: &[Symbol],
    wanted: impl Fn(u8) -> bool + Copy,
) -> Vec<(u8, Range<usize>)> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < symbols.len() {
        let keyword = separate_keyword(symbols, at, wanted);
        found.extend(keyword.map(|(code, end)| (code, at..end)));
        at = keyword.map_or_else(|| piece_end(symbols, at), |(_, end)| end);
    }
    found
}

pub(super) fn separate_keyword(
    symbols: &[Symbol],
    at: usize,
    wanted: impl Fn(u8) -> bool,
) -> Option<(u8, usize)> {
    let is_letter = |at| is_at(symbols, at, charset::is_letter);
    keyword_at(symbols, at, wanted).filter(|&(_, end)| !(is_letter(end - 1) && is_letter(end)))
}

/// The end of the name at `at`, or else of the one symbol there.
pub(super) fn piece_end(symbols: &[Symbol], at: usize) -> usize {
    let in_name = |symbol: &&Symbol| charset::is_alphanumeric(symbol.code);
    if is_at(symbols, at, charset::is_letter) {
        at + symbols[at..].iter().take_while(in_name).count()
    } else {
        at + 1
    }
}
