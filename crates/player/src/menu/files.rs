//! Choosing a file. A desktop's own dialog would need libraries that a user may not have.

use std::path::{Path, is_separator};

use super::folder::{Folder, Wanted, name_of};
use super::help;
use super::page::{Effect, Page};
use super::row::{Mark, Row};
use super::view::{Field, MenuView};
use crate::command::Command;
use crate::host::Host;
use crate::preview::Subject;
use crate::storage::library::Library;

pub(super) fn view(folder: &Folder, library: &Library) -> MenuView {
    let mut rows = Vec::new();
    if folder.typed.is_empty()
        && folder.wanted == Wanted::Program
        && !library.recent_files().is_empty()
    {
        rows.push(Row::page("Recent files", Page::Recent));
    }
    if let Some(parent) = folder
        .path
        .parent()
        .filter(|_| matches!(&*folder.typed, "" | ".."))
    {
        rows.push(folder_row("..".into(), parent).detail("up a folder"));
    }
    if folder.typed == "~" {
        rows.push(folder_row("~".into(), "~".as_ref()).detail("your home folder"));
    }
    let entries = folder.matches();
    if entries.is_empty() && (rows.is_empty() || folder.typed.is_empty()) {
        let nothing = match &folder.entries {
            Err(problem) => problem,
            Ok(_) if folder.typed.is_empty() => "Nothing to open here",
            Ok(_) if folder.typed.contains(is_separator) => "There is no such folder",
            Ok(_) => "No name has that in it",
        };
        rows.push(Row::new(nothing, Effect::Nothing));
    }
    rows.extend(entries.into_iter().map(|entry| match folder.wanted {
        _ if !entry.is_file => folder_row(entry.label(), &entry.path),
        Wanted::Program => file_row(&entry.path),
        Wanted::Rom => Row::new(
            entry.label(),
            Effect::Close(Command::UseRom(entry.path.clone())),
        ),
    }));
    let (title, help) = match folder.wanted {
        Wanted::Program => ("Open a file", help::FILES),
        Wanted::Rom => ("Choose a ROM", help::ROM),
    };
    MenuView {
        field: Some(Field {
            fixed: folder.path.join("").display().to_string(),
            typed: folder.typed.clone(),
            hint: "Type a name or a path. Tab completes it",
        }),
        ..MenuView::new(title, rows, help)
    }
}

/// The recent files that are still there, each with its folder's name.
pub(super) fn recent(host: &dyn Host, library: &Library) -> Vec<Row> {
    let files = library.recent_files().into_iter();
    files
        .filter(|path| host.files().exists(path))
        .map(|path| file_row(&path).detail(path.parent().map_or(String::new(), name_of)))
        .collect()
}

fn file_row(path: &Path) -> Row {
    Row::new(name_of(path), Effect::Close(Command::Open(path.into())))
        .showing(Subject::File(path.into()))
}

fn folder_row(label: String, path: &Path) -> Row {
    Row {
        mark: Mark::More,
        ..Row::new(label, Effect::GoTo(path.into()))
    }
}
