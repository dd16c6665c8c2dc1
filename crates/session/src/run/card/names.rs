//! The 8.3 names by which a program knows a folder's files.

use std::collections::{HashMap, HashSet};

use zeddy_addons::{is_name_character, is_short_name};

/// The names that have been given in one folder.
#[derive(Default)]
pub(super) struct ShortNames {
    taken: HashSet<String>,
    /// The next number to try, by what is kept of a stem and an extension, and the number's digits.
    /// Counting from 1 each time would take minutes in a folder of like names.
    next: HashMap<(String, String, usize), u32>,
}

impl ShortNames {
    /// The name itself if it is of the 8.3 form and free, or else one like `LONGNA-1.P`.
    pub(super) fn give(&mut self, long_name: &str) -> String {
        if is_short_name(long_name) && self.taken.insert(long_name.into()) {
            return long_name.into();
        }
        let (stem, extension) = long_name.rsplit_once('.').unwrap_or((long_name, ""));
        let kept = |text: &str, count| -> String {
            text.chars()
                .filter(|&it| is_name_character(it))
                .take(count)
                .collect()
        };
        for digits in 1..8 {
            let (stem, extension) = (kept(stem, 7 - digits), kept(extension, 3));
            let first = 10u32.pow(digits as u32 - 1);
            let key = (stem.clone(), extension.clone(), digits);
            let next = self.next.entry(key).or_insert(first);
            while *next < first * 10 {
                let name = format!("{stem}-{next}.{extension}");
                let name = name.trim_end_matches('.');
                *next += 1;
                if self.taken.insert(name.into()) {
                    return name.into();
                }
            }
        }
        String::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_names_are_numbered_in_turn_and_never_shared() {
        let mut names = ShortNames::default();
        assert_eq!(names.give("SCREEN-2.BIN"), "SCREEN-2.BIN");
        let given: Vec<_> = (0..20_000)
            .map(|n| names.give(&format!("SCREEN DUMP {n}.BIN")))
            .collect();
        assert_eq!(given[..2], ["SCREEN-1.BIN", "SCREEN-3.BIN"]);
        assert_eq!(
            [&given[8], &given[19_999]],
            ["SCREE-10.BIN", "SC-20001.BIN"]
        );
        assert_eq!(HashSet::<&String>::from_iter(&given).len(), given.len());
        assert_eq!(names.give("CON"), "CON-1");
    }
}
