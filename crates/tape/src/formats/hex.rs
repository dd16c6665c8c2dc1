//! A tape file spelled in hexadecimal, as emulators in web pages keep them.

/// The bytes that the text spells, if it is nothing but pairs of digits. They may be divided by
/// spaces or commas, and marked with `0x` or `$`.
pub(super) fn decode(text: &str) -> Option<Vec<u8>> {
    let mut digits = Vec::new();
    for word in text.split(|next: char| next.is_whitespace() || next == ',') {
        let marks = ["0x", "0X", "$"];
        let bare = marks.iter().find_map(|mark| word.strip_prefix(mark));
        for digit in bare.unwrap_or(word).chars() {
            digits.push(digit.to_digit(16)? as u8);
        }
    }
    let (pairs, _) = digits.as_chunks();
    Some(pairs.iter().map(|[high, low]| high << 4 | low).collect())
}
