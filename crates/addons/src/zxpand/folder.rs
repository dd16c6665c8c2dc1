//! The folder that stands for the card, as the machine is given it.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// The most bytes in a file that the card shows, and in all that one run writes.
pub const MAX_CARD_BYTES: usize = 16 << 20;

/// What was on the card when a run began. Whatever a program writes is kept in the machine's state,
/// and never shows here. So the same question must always get the same answer, and a replay then
/// reads what the first run read.
///
/// A path is the 8.3 names of [`Entry`], joined by `/`. The top folder's is empty.
pub trait CardFolder: Debug + Send + Sync + RefUnwindSafe {
    fn entries(&self, folder: &str) -> Arc<[Entry]>;
    /// One of those, by either of its names.
    fn entry(&self, folder: &str, name: &str) -> Option<Entry>;
    fn read(&self, path: &str) -> Option<Arc<[u8]>>;
    fn is_writable(&self) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Of the 8.3 form.
    pub name: String,
    /// In capitals. A program may use this too.
    pub long_name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Folder,
    File {
        size: u32,
        is_read_only: bool,
    },
    /// A link, for one. It is not listed, and only takes up its name.
    Other,
}

/// What a program has made of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Folder,
    File(Arc<[u8]>),
    Deleted,
}

/// Whether a character may be in a name, on either side of the dot.
pub fn is_name_character(character: char) -> bool {
    character.is_ascii_uppercase() || character.is_ascii_digit() || "-()$".contains(character)
}

/// Whether `name` is of the 8.3 form, and would name a file on any system.
pub fn is_short_name(name: &str) -> bool {
    let (stem, extension) = name.split_once('.').unwrap_or((name, "-"));
    let fits =
        |part: &str, max| (1..=max).contains(&part.len()) && part.chars().all(is_name_character);
    let is_device = match stem.strip_suffix(|character: char| character.is_ascii_digit()) {
        Some(letters) => ["COM", "LPT"].contains(&letters),
        None => ["CON", "PRN", "AUX", "NUL"].contains(&stem),
    };
    fits(stem, 8) && fits(extension, 3) && !is_device
}
