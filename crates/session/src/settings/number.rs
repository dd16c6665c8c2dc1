//! Numbers as users write them, in a setting or a file of symbols.

/// A number as assemblers write it: `16514`, `$4082`, `#4082`, `0x4082` or `4082h`.
pub fn parse_number(text: &str) -> Option<i64> {
    let starts_with_digit = text.starts_with(|character: char| character.is_ascii_digit());
    let hex = ["$", "#", "0x", "0X"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix));
    match hex.or(text.strip_suffix(['h', 'H']).filter(|_| starts_with_digit)) {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
        None => text.parse().ok(),
    }
}
