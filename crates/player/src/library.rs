//! What is remembered about the user's collection, in `library.toml`: the folder that was last
//! looked in, the recent files, and the choices that were made for each program.
//!
//! The file is read afresh for each use, so two players at once keep each other's changes.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item, Table, value};
use zeddy_session::Source;

use crate::host::Host;
use crate::settings::{Settings, place, read_document, text_of};

const FILE: &str = "library.toml";
const MOST_RECENT_FILES: usize = 20;
/// The settings that each program has for itself.
pub const PER_PROGRAM: [&str; 5] = ["model", "ram", "ramtop", "speed", "arrows"];

/// Which program's choices are in force, and what holds where it has made none.
pub struct Choices {
    pub defaults: Settings,
    /// Settings that flags gave. They come before a program's own.
    pub flagged: Vec<&'static str>,
    /// The loaded program's name in the library. A typed or pasted one has none.
    pub key: Option<String>,
}

impl Choices {
    /// `settings`, with the choices of the program that has this key.
    pub fn apply(&self, host: &dyn Host, key: Option<&str>, mut settings: Settings) -> Settings {
        let library = read(host).unwrap_or_default();
        let own = key.and_then(|key| library.get("programs")?.get(key));
        for name in PER_PROGRAM {
            let chosen = own.and_then(|own| own.get(name));
            let chosen = chosen.filter(|_| !self.flagged.contains(&name));
            // A wrong value counts as no choice.
            if chosen.is_none_or(|item| choose(&mut settings, name, item).is_err()) {
                let _ = settings.set(name, self.defaults.text(name).as_deref());
            }
        }
        settings
    }

    /// Keeps a choice for the program that has this key, unless it is the default anyway.
    pub fn remember(
        &self,
        host: &dyn Host,
        key: &str,
        name: &str,
        text: Option<&str>,
    ) -> Result<(), String> {
        let is_default =
            self.defaults.text(name).as_deref() == text && !self.flagged.contains(&name);
        change(host, |library| {
            let own = table(table(library, "programs"), key);
            if is_default {
                own.remove(name);
            } else {
                own[name] = value(text.unwrap_or_default());
            }
        })
    }
}

/// No text is "to suit the program".
fn choose(settings: &mut Settings, name: &str, item: &Item) -> Result<(), String> {
    let text = text_of(name, item)?;
    settings.set(name, Some(&*text).filter(|text| !text.is_empty()))
}

/// What is wrong with the file, so that a choice is not lost without a word.
pub fn problems(host: &dyn Host) -> Vec<String> {
    let path = host.data_path(FILE);
    let library = match read_document(host, &path) {
        Ok(library) => library,
        Err(problem) => {
            return vec![format!(
                "{problem}; mend or delete the file, whose choices are not used"
            )];
        }
    };
    fn entries(table: &Item) -> impl Iterator<Item = (&str, &Item)> {
        table.as_table().into_iter().flatten()
    }
    let programs = library.get("programs").into_iter().flat_map(entries);
    let describe = |(name, item): (&str, &Item)| {
        let problem = choose(&mut Settings::default(), name, item).err()?;
        Some(format!(
            "{}: {problem}",
            place(&path, library.raw(), item.span())
        ))
    };
    let choices = programs.flat_map(|(_, own)| entries(own));
    choices.filter_map(describe).collect()
}

/// A tape is known by its bytes, so it can be moved or renamed. A listing is known by its place,
/// so it can be edited.
pub fn key_of(host: &dyn Host, source: &Source) -> Option<String> {
    if let Some(built_in) = source.built_in().filter(|_| source.path.is_none()) {
        // A pasted copy has a name of its own.
        return (source.name == built_in.name).then(|| built_in.name.into());
    }
    let path = source.path.as_ref()?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    Some(match extension.to_str() {
        Some("bas" | "b81" | "txt") => host.resolve(path).display().to_string(),
        _ => format!("{:08x}", crc32fast::hash(source.program().image())),
    })
}

pub fn folder(host: &dyn Host) -> Option<PathBuf> {
    Some(read(host).ok()?.get("folder")?.as_str()?.into())
}

/// The latest first.
pub fn recent_files(host: &dyn Host) -> Vec<PathBuf> {
    let library = read(host).unwrap_or_default();
    let files = library.get("recent").and_then(Item::as_array).into_iter();
    files
        .flatten()
        .filter_map(|file| Some(file.as_str()?.into()))
        .collect()
}

// These two are conveniences, and no reason to trouble a user whose folder can't be written.

pub fn note_folder(host: &dyn Host, folder: &Path) {
    if let Some(folder) = folder.to_str() {
        let _ = change(host, |library| library["folder"] = value(folder));
    }
}

pub fn note_opened(host: &dyn Host, path: &Path) {
    let (path, mut files) = (host.resolve(path), recent_files(host));
    files.retain(|file| *file != path);
    let files = [&path]
        .into_iter()
        .chain(&files)
        .filter_map(|file| file.to_str());
    let recent = Array::from_iter(files.take(MOST_RECENT_FILES));
    let _ = change(host, |library| {
        library["recent"] = value(recent);
        if let Some(folder) = path.parent().and_then(Path::to_str) {
            library["folder"] = value(folder);
        }
    });
}

fn read(host: &dyn Host) -> Result<DocumentMut, String> {
    Ok(read_document(host, &host.data_path(FILE))?.into_mut())
}

/// A file that can't be read is never written over.
fn change(host: &dyn Host, edit: impl FnOnce(&mut Table)) -> Result<(), String> {
    let mut library = read(host)?;
    let before = library.to_string();
    edit(&mut library);
    let after = library.to_string();
    if after == before {
        return Ok(());
    }
    host.files()
        .store(&host.data_path(FILE), after.as_bytes())
        .map_err(|error| error.to_string())
}

/// The table of this name, which is made if need be, and is not written while it is empty.
fn table<'a>(parent: &'a mut Table, name: &str) -> &'a mut Table {
    let mut table = std::mem::take(&mut parent[name])
        .into_table()
        .unwrap_or_default();
    table.set_implicit(true);
    parent[name] = Item::Table(table);
    parent[name].as_table_mut().expect("it was just made one")
}
