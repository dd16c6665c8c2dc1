//! What is remembered about the user's collection, in `library.toml`: the folder that was last
//! looked in, the recent files, the favourites, and the choices that were made for each program.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item, Table, value};
use zeddy_session::Notice;
use zeddy_session::Source;
use zeddy_session::settings::{Choices, FrontEnd, Setting, SettingKey};

use crate::host::Host;
use crate::storage::toml_file;

const FILE: &str = "library.toml";
const MAX_RECENT_FILES: usize = 20;

/// The file is parsed once, and again only if someone else has changed it. So two players at once
/// keep each other's changes.
#[derive(Default)]
pub(crate) struct Library {
    /// The file as it was last read or written.
    text: String,
    document: DocumentMut,
}

impl Library {
    /// Also gives what is wrong with the file, so that a choice is not lost without a word.
    pub(crate) fn open(host: &dyn Host) -> (Self, Vec<String>) {
        let mut library = Self::default();
        let problems = library.read(host).unwrap_or_else(|problem| {
            vec![format!(
                "{problem}; mend or delete the file, whose choices are not used"
            )]
        });
        (library, problems)
    }

    /// Takes in what another player has written meanwhile.
    pub(crate) fn refresh(&mut self, host: &dyn Host) {
        let _ = self.read(host);
    }

    /// A wrong value counts as no choice, and so does a file or a folder that has gone.
    pub(crate) fn choices(&self, host: &dyn Host, program: &str) -> Choices {
        let own = self.document.get("programs").and_then(|all| {
            // A page's listings of one name once shared their choices, under that name alone.
            let name = program.rsplit_once('/').map(|(_, name)| format!("/{name}"));
            all.get(program).or_else(|| all.get(name?))
        });
        let settings = own.into_iter().flat_map(entries);
        settings
            .filter_map(|(name, item)| toml_file::setting(FrontEnd::Library, name, item).ok())
            .filter_map(|mut setting| {
                for path in setting.paths_mut() {
                    *path = host.data_path("").join(&path);
                    // A board's ROM may have its place after its name.
                    let file = path.to_str().and_then(|it| it.rsplit_once('@'));
                    let exists = |path: &Path| host.files().exists(path);
                    if !exists(path) && !file.is_some_and(|(file, _)| exists(file.as_ref())) {
                        return None;
                    }
                }
                Some(setting)
            })
            .collect()
    }

    /// Keeps a program's choice, or with none forgets it.
    pub(crate) fn remember(
        &mut self,
        host: &dyn Host,
        program: &str,
        key: SettingKey,
        choice: Option<&Setting>,
    ) -> Result<(), Notice> {
        self.change(host, |library| {
            let (own, name) = (table(table(library, "programs"), program), key.row().name);
            match choice {
                Some(setting) if key.row().form.is_list() => {
                    own[name] = value(Array::from_iter(setting.words()))
                }
                Some(setting) => own[name] = value(setting.to_string()),
                None => _ = own.remove(name),
            }
        })
    }

    pub(crate) fn folder(&self) -> Option<PathBuf> {
        Some(self.document.get("folder")?.as_str()?.into())
    }

    /// The latest first.
    pub(crate) fn recent_files(&self) -> Vec<PathBuf> {
        self.list("recent").map(PathBuf::from).collect()
    }

    /// Each is a file's whole path, or a built-in program's name.
    pub(crate) fn favourites(&self) -> impl Iterator<Item = &str> {
        self.list("favourites")
    }

    pub(crate) fn toggle_favourite(
        &mut self,
        host: &dyn Host,
        program: &str,
    ) -> Result<(), Notice> {
        self.refresh(host);
        let mut others = Array::from_iter(self.favourites().filter(|it| *it != program));
        if others.len() == self.favourites().count() {
            others.push(program);
        }
        self.change(host, |library| library["favourites"] = value(others))
    }

    /// Whether programs are shown as a grid of pictures.
    pub(crate) fn shows_grid(&self) -> bool {
        self.document.get("grid").and_then(Item::as_bool) == Some(true)
    }

    pub(crate) fn toggle_grid(&mut self, host: &dyn Host) -> Result<(), Notice> {
        let is_on = !self.shows_grid();
        self.change(host, |library| library["grid"] = value(is_on))
    }

    fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        let items = self.document.get(name).and_then(Item::as_array);
        items.into_iter().flatten().filter_map(|it| it.as_str())
    }

    // These two are conveniences, and no reason to trouble a user whose folder can't be written.

    pub(crate) fn note_folder(&mut self, host: &dyn Host, folder: &Path) {
        if let Some(folder) = folder.to_str() {
            let _ = self.change(host, |library| library["folder"] = value(folder));
        }
    }

    pub(crate) fn note_opened(&mut self, host: &dyn Host, path: &Path) {
        self.refresh(host);
        let (path, mut files) = (host.resolve(path), self.recent_files());
        files.retain(|file| *file != path);
        let files = [&path]
            .into_iter()
            .chain(&files)
            .filter_map(|file| file.to_str());
        let recent = Array::from_iter(files.take(MAX_RECENT_FILES));
        let _ = self.change(host, |library| {
            library["recent"] = value(recent);
            if let Some(folder) = path.parent().and_then(Path::to_str) {
                library["folder"] = value(folder);
            }
        });
    }

    /// Parses the file if it has changed, and then gives its wrong lines.
    fn read(&mut self, host: &dyn Host) -> Result<Vec<String>, String> {
        let path = host.data_path(FILE);
        let text = toml_file::read(host, &path)?;
        if text == self.text {
            return Ok(Vec::new());
        }
        let document = toml_file::parse(&path, &text)?;
        let programs = document.get("programs").into_iter().flat_map(entries);
        let describe = |(name, item): (&str, &Item)| {
            let problem = toml_file::setting(FrontEnd::Library, name, item).err()?;
            Some(format!(
                "{}: {problem}",
                toml_file::place(&path, &text, item.span())
            ))
        };
        let problems = programs
            .flat_map(|(_, own)| entries(own))
            .filter_map(describe)
            .collect();
        (self.text, self.document) = (text, document.into_mut());
        Ok(problems)
    }

    /// A file that can't be read is never written over.
    fn change(&mut self, host: &dyn Host, edit: impl FnOnce(&mut Table)) -> Result<(), Notice> {
        self.read(host)?;
        let mut document = self.document.clone();
        edit(&mut document);
        let text = document.to_string();
        if text != self.document.to_string() {
            host.files().store(&host.data_path(FILE), text.as_bytes())?;
            *self = Self { text, document };
        }
        Ok(())
    }
}

/// A tape is known by its bytes, so it can be moved or renamed. A listing is known by its place,
/// so it can be edited.
pub(crate) fn key_of(host: &dyn Host, source: &Source) -> Option<String> {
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

fn entries(table: &Item) -> impl Iterator<Item = (&str, &Item)> {
    table
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter())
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
