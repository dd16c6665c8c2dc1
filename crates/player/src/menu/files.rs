//! Choosing a file. A desktop's own dialog would need libraries that a user may not have.

use std::collections::HashSet;
use std::path::{Path, is_separator};

use zeddy_session::settings::Setting;

use super::context::Context;
use super::entry::{Entry, Wanted};
use super::folder::{Folder, Progress};
use super::help;
use super::page::{Effect, Page};
use super::row::{Mark, Row};
use super::view::{Field, MenuView};
use crate::command::Command;
use crate::preview::Subject;
use crate::text::{file_name, natural_order, shorten_start};

/// The rows are made again for each key, and no one reads further than this.
const MAX_ROWS_FROM_BELOW: usize = 500;
const PLACE_COLUMNS: usize = 22;

pub(super) fn view(folder: &Folder, context: &Context) -> MenuView {
    let mut rows = ways_out(folder, context);
    let (entries, below) = (folder.matches(), rows_below(folder));
    if entries.is_empty() && below.is_empty() && (rows.is_empty() || folder.typed.is_empty()) {
        let nothing = match &folder.entries {
            Err(problem) => problem,
            Ok(_) if folder.typed.is_empty() && folder.wanted == Wanted::Card => {
                "No folder is in it"
            }
            Ok(_) if folder.typed.is_empty() => "Nothing to open here",
            Ok(_) if folder.typed.contains(is_separator) => "There is no such folder",
            Ok(_) => "No name has that in it",
        };
        rows.push(Row::new(nothing, Effect::Nothing));
    }
    rows.extend(entries.into_iter().map(|it| entry_row(it, folder.wanted)));
    rows.extend(below);
    let (title, help) = match folder.wanted {
        Wanted::Program => ("Open a file", help::FILES),
        // What each ROM is needs the room that help would take.
        Wanted::Rom => ("Choose a ROM", ""),
        Wanted::Card => ("Choose the card's folder", help::CARD),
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

/// The rows that stand before a folder's entries.
fn ways_out(folder: &Folder, context: &Context) -> Vec<Row> {
    let (library, mut rows) = (context.library, Vec::new());
    match folder.wanted {
        _ if !folder.typed.is_empty() => {}
        Wanted::Program => {
            if library.favourites().next().is_some() {
                rows.push(Row::page("Favourites", Page::Favourites));
            }
            if !library.recent_files().is_empty() {
                rows.push(Row::page("Recent files", Page::Recent));
            }
        }
        Wanted::Card => {
            let choose = |card| Effect::Close(Command::set(Setting::Card(card)));
            rows.push(Row::new(
                "Use this folder",
                choose(Some(folder.path.clone())),
            ));
            if context.emulator.options().card.is_some() {
                rows.push(Row::new("Take the card out", choose(None)));
            }
        }
        Wanted::Rom => {}
    }
    if let (Some(parent), "" | "..") = (folder.path.parent(), &*folder.typed) {
        rows.push(folder_row("..".into(), parent).detail("up a folder"));
    }
    if folder.typed == "~" {
        rows.push(folder_row("~".into(), "~".as_ref()).detail("your home folder"));
    }
    rows
}

/// What the search has found, each with its place, and then how the search stands.
fn rows_below(folder: &Folder) -> Vec<Row> {
    let row = |entry: &Entry| {
        let path = entry.path.strip_prefix(&folder.path).unwrap_or(&entry.path);
        let place = match (entry.rom, &entry.program) {
            (Some(rom), _) => rom.into(),
            (_, Some(_)) => format!("in {}", file_name(path)),
            // The nearest folders say most about it.
            _ => shorten_start(
                &path.with_file_name("").display().to_string(),
                PLACE_COLUMNS,
            ),
        };
        entry_row(entry, folder.wanted).detail(place)
    };
    let mut matches = folder.matches_below();
    let mut rows = Vec::from_iter(matches.by_ref().take(MAX_ROWS_FROM_BELOW).map(row));
    let note = match matches.count() {
        _ if !folder.is_searched() => None,
        more @ 1.. => Some(format!("And {more} more: type more of the name")),
        _ if folder.search == Progress::Running => Some("Searching…".into()),
        _ => (folder.is_too_large).then(|| "There are too many folders to search them all".into()),
    };
    rows.extend(note.map(|note| Row::new(note, Effect::Nothing)));
    rows
}

fn entry_row(entry: &Entry, wanted: Wanted) -> Row {
    let path = entry.path.clone();
    match (wanted, &entry.program) {
        _ if !entry.is_file => folder_row(entry.label(), &path),
        (Wanted::Rom, _) => Row::new(entry.label(), Effect::Close(Command::UseRom(path)))
            .detail(entry.rom.unwrap_or_default()),
        (_, &Some((index, _))) => {
            let open = Command::OpenInFile(path.clone(), index);
            Row::new(entry.label(), Effect::Close(open)).showing(Subject::InFile(path, index))
        }
        (_, None) => file_row(&path),
    }
}

/// The recent files that are still there.
pub(super) fn recent(context: &Context) -> Vec<Row> {
    let files = context.library.recent_files();
    files
        .iter()
        .filter_map(|it| remembered_row(it, context))
        .collect()
}

/// The favourites that are still there, in natural order.
pub(super) fn favourites(context: &Context) -> Vec<Row> {
    let row = |name: &str| match zeddy_programs::find(name) {
        Some(program) => Some(built_in_row(program).detail("built in")),
        None => remembered_row(name.as_ref(), context),
    };
    let mut rows = Vec::from_iter(context.library.favourites().filter_map(row));
    rows.sort_by_cached_key(|row| natural_order(&row.label));
    if rows.is_empty() {
        rows.push(Row::new("There are none just now", Effect::Nothing));
    }
    rows
}

pub(super) fn built_in_row(program: &zeddy_programs::BuiltIn) -> Row {
    let open = Effect::Close(Command::OpenBuiltIn(program.name));
    (Row::new(program.title, open).detail(program.name)).showing(Subject::BuiltIn(program.name))
}

/// Marks the favourites, and the programs whose last game can be gone on with.
pub(super) fn mark(rows: &mut [Row], context: &Context) {
    let favourites = HashSet::<&str>::from_iter(context.library.favourites());
    let source = context.emulator.source().filter(|_| context.is_played);
    let file = source.and_then(|it| Some(context.host.resolve(it.path.as_ref()?)));
    let running = file.as_deref().and_then(Path::to_str);
    let running = running.or_else(|| Some(source?.built_in()?.name));
    let games = context
        .undo
        .machines()
        .map(|it| &it.label)
        .filter(|it| it.is_played);
    let games = games.filter_map(|it| match &it.file {
        Some(file) => file.to_str(),
        None => it.key.as_deref(),
    });
    let in_progress = HashSet::<&str>::from_iter(games.chain(running));
    for row in rows {
        if let Some(name) = row.subject.as_ref().and_then(Subject::name) {
            row.is_favourite = Some(favourites.contains(name));
            row.is_in_progress = in_progress.contains(name);
        }
    }
}

/// A file's row with its folder's name, unless the file has gone.
fn remembered_row(path: &Path, context: &Context) -> Option<Row> {
    let folder = path.parent().map_or(String::new(), file_name);
    (context.host.files().exists(path)).then(|| file_row(path).detail(folder))
}

fn file_row(path: &Path) -> Row {
    Row::new(file_name(path), Effect::Close(Command::Open(path.into())))
        .showing(Subject::File(path.into()))
}

fn folder_row(label: String, path: &Path) -> Row {
    Row {
        mark: Mark::More,
        ..Row::new(label, Effect::GoTo(path.into()))
    }
}
