//! Guessing what a mistyped name was meant to be.

/// The name that `word` is most likely a slip for.
pub fn closest<'n>(word: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let word = word.to_lowercase();
    let distances = names
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let near =
        distances.filter(|(distance, name)| *distance <= name.len().max(word.chars().count()) / 3);
    near.min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}
