//! What a word may have been meant for: characters that look alike in print, and words that are
//! one letter out.

use crate::charset::token;

/// Letters, and the digits that they are mistaken for in a magazine's listing.
const LOOK_ALIKES: [(char, char); 6] = [
    ('O', '0'),
    ('I', '1'),
    ('L', '1'),
    ('S', '5'),
    ('B', '8'),
    ('Z', '2'),
];

fn as_digit(letter: char) -> Option<char> {
    let letter = letter.to_ascii_uppercase();
    let pair = LOOK_ALIKES.iter().find(|pair| pair.0 == letter);
    pair.map(|pair| pair.1)
}

/// The letters that look like a digit.
pub(crate) fn as_letters(digit: char) -> impl Iterator<Item = char> {
    let pairs = LOOK_ALIKES.iter().filter(move |pair| pair.1 == digit);
    pairs.map(|pair| pair.0)
}

/// The number that a word looks like, if all its letters look like digits.
pub(crate) fn as_number(word: &str) -> Option<String> {
    let digit = |it: char| as_digit(it).or((it.is_ascii_digit() || it == '.').then_some(it));
    word.chars().map(digit).collect()
}

/// Whether two different words in capitals could be taken for each other in print.
pub(crate) fn look_alike(one: &str, other: &str) -> bool {
    let shape = |it: char| as_digit(if it == '$' { 'S' } else { it }).unwrap_or(it);
    one != other && one.chars().map(shape).eq(other.chars().map(shape))
}

/// Whether one letter added, dropped or changed, or two swapped, make one word the other.
pub(crate) fn is_one_out(one: &str, other: &str) -> bool {
    one.len().abs_diff(other.len()) <= 1 && strsim::osa_distance(one, other) == 1
}

fn keywords() -> impl Iterator<Item = &'static str> {
    let spellings = token::ALL.iter().map(|&(_, spelling)| spelling);
    spellings.filter(|spelling| spelling.starts_with(char::is_alphabetic))
}

/// The keyword that a word such as `G0T0` or `CHRS` looks like.
pub(crate) fn keyword_that_looks_like(word: &str) -> Option<&'static str> {
    keywords().find(|keyword| look_alike(word, keyword))
}

/// The keywords that a word in capitals is one letter out from.
pub(crate) fn keywords_near(word: &str) -> impl Iterator<Item = &'static str> {
    keywords().filter(move |keyword| is_one_out(word, keyword))
}

/// "did you mean `A`, `B` or `C`?"
pub(crate) fn did_you_mean(texts: &[String]) -> String {
    let quoted: Vec<_> = texts.iter().map(|text| format!("`{text}`")).collect();
    match quoted.split_last() {
        Some((last, others @ [_, ..])) => format!("did you mean {} or {last}?", others.join(", ")),
        _ => format!("did you mean {}?", quoted.concat()),
    }
}
