//! Other people's data, which stays outside the project. An environment variable names each.

use std::path::{Path, PathBuf};

/// Sinclair's third-edition ROM.
pub fn original_rom() -> PathBuf {
    named_by("ZEDDY_ORIGINAL_ROM")
}

/// A folder with the ROMs of the related machines and of the add-on boards.
pub fn family_roms() -> PathBuf {
    named_by("ZEDDY_FAMILY_ROMS")
}

/// A folder of tapes and listings.
pub fn real_programs() -> PathBuf {
    named_by("ZEDDY_REAL_PROGRAMS")
}

/// The real program whose path ends so, since people name and nest the collections as they like.
pub fn real_program(ending: &str) -> PathBuf {
    let mut paths = files_under(&real_programs()).into_iter();
    let path = paths.find(|path| path.ends_with(ending));
    path.unwrap_or_else(|| panic!("ZEDDY_REAL_PROGRAMS has no {ending}; see docs/compatibility.md"))
}

/// `extras/media/zx81` of zesarux-extras, which has two real cassettes.
pub fn cassettes() -> PathBuf {
    named_by("ZEDDY_CASSETTES")
}

/// A folder with `z80-vectors/` and `fifteen/`.
pub fn shared() -> PathBuf {
    named_by("ZEDDY_SHARED")
}

/// `zexall.com`.
pub fn zexall() -> PathBuf {
    named_by("ZEDDY_ZEXALL")
}

/// Every file in a folder and its subfolders, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    let expand = |path: PathBuf| {
        if path.is_dir() {
            files_under(&path)
        } else {
            vec![path]
        }
    };
    paths.into_iter().flat_map(expand).collect()
}

fn named_by(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable);
    path.unwrap_or_else(|| panic!("set {variable}; see docs/test-suite.md"))
        .into()
}
