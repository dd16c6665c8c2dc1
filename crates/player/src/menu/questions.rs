//! The pages that ask for something to be typed. Their rows say what Enter would do with it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use zeddy_basic::{program, sysvars, word_at};
use zeddy_session::parse_number;
use zeddy_session::settings::Setting;

use super::context::Context;
use super::help;
use super::page::{Effect, Question};
use super::row::Row;
use super::view::{Field, MenuView};
use crate::command::Command;
use crate::host::unused_path;

/// Below this is the ROM.
const FIRST_WRITABLE_ADDRESS: u16 = 0x2000;

pub(super) fn view(question: Question, typed: &str, context: &Context) -> MenuView {
    let answer = typed.trim();
    let (title, fixed, hint, rows, help) = match question {
        Question::SaveAs => (
            "Save program as",
            "",
            "Type a name",
            save_as(answer, context),
            help::SAVE_AS,
        ),
        Question::SaveFolder => (
            "Folder for pictures and SAVE",
            "",
            "Type a folder's path",
            save_folder(answer, context),
            help::SAVE_FOLDER,
        ),
        Question::Poke => (
            "POKE",
            "POKE ",
            "An address, a comma and a value",
            poke(answer, context),
            help::POKE,
        ),
        Question::Ramtop => (
            "RAMTOP",
            "",
            "Type an address, or choose one",
            ramtop(answer, context),
            help::RAMTOP,
        ),
    };
    let rows = rows.unwrap_or_else(|problem| vec![Row::new(problem, Effect::Nothing)]);
    MenuView {
        field: Some(Field {
            fixed: fixed.into(),
            typed: typed.into(),
            hint,
        }),
        ..MenuView::new(title, rows, help)
    }
}

/// A file is replaced only by a row that says so, and that is never the first.
fn save_as(name: &str, context: &Context) -> Result<Vec<Row>, String> {
    if program::area(&context.machine().basic_memory()).is_empty() {
        return Err("There is no program to save".into());
    }
    let name = if name.is_empty() {
        &context.name.stem
    } else {
        name
    };
    let tape = if context.machine().is_zx80_basic() {
        "o"
    } else {
        "p"
    };
    let mut kinds = vec![(tape, "tape"), ("bas", "listing")];
    let typed_kind = Path::new(name).extension().unwrap_or_default();
    let stem = match kinds
        .iter()
        .find(|kind| typed_kind.eq_ignore_ascii_case(kind.0))
    {
        Some(&kind) => {
            kinds = vec![kind];
            &name[..name.len() - typed_kind.len() - 1]
        }
        None => name,
    };
    let folder = if stem.starts_with('~') {
        "".as_ref()
    } else {
        context.save_folder
    };
    let stem = context
        .host
        .resolve(&folder.join(format!("{stem}.p")))
        .with_extension("");
    let (folder, stem) = (
        stem.parent().unwrap_or(&stem),
        stem.file_name().unwrap_or_default().display(),
    );
    let (mut rows, mut replacing) = (Vec::new(), Vec::new());
    for (extension, kind) in kinds {
        let row = |verb, path: &Path| {
            let name = path.file_name().unwrap_or_default().display();
            Row::new(
                format!("{verb} {name}"),
                Effect::Close(Command::SaveAs(path.into())),
            )
            .detail(kind)
        };
        let mut path = folder.join(format!("{stem}.{extension}"));
        if context.host.files().exists(&path) {
            replacing.push(row("Replace", &path));
            path = unused_path(context.host, folder, &stem.to_string(), extension);
        }
        rows.push(row("Save", &path));
    }
    let elsewhere =
        Row::ask("In another folder", Question::SaveFolder).detail(folder_name(context));
    Ok([rows, replacing, vec![elsewhere]].concat())
}

/// The last part of the path of the folder that SAVE uses.
pub(super) fn folder_name(context: &Context) -> String {
    let folder = context.host.resolve(context.save_folder);
    folder.file_name().unwrap_or_default().display().to_string()
}

fn save_folder(answer: &str, context: &Context) -> Result<Vec<Row>, String> {
    let (host, now) = (context.host, context.host.resolve(context.save_folder));
    let mut folders = match answer {
        "" => vec![
            now.clone(),
            host.resolve(&host.save_folder()),
            host.resolve(".".as_ref()),
        ],
        _ => vec![host.resolve(answer.as_ref())],
    };
    if host.files().is_file(&folders[0]) {
        return Err(format!("{answer} is a file, not a folder"));
    }
    let mut seen = HashSet::new();
    folders.retain(|it| seen.insert(it.clone()));
    let row = |folder: PathBuf| {
        let choose = Command::set(Setting::SaveDir(Some(folder.clone())));
        Row::choice(folder.display(), folder == now, Effect::Back(choose))
    };
    Ok(folders.into_iter().map(row).collect())
}

fn poke(answer: &str, context: &Context) -> Result<Vec<Row>, String> {
    let words = answer.split([',', ' ']);
    let mut words = words.filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("poke"));
    let address = address(words.next().ok_or("Such as 16514,201")?)?;
    let memory = &context.machine().memory()[address.into()..];
    let byte = |word: &str| {
        let number = parse_number(word).and_then(|number| u8::try_from(number).ok());
        number.ok_or(format!("{word} is not from 0 to 255"))
    };
    let bytes: Vec<u8> = words.map(byte).collect::<Result<_, _>>()?;
    match &bytes[..] {
        [] => Err(format!("{address} holds {}", memory[0])),
        _ if address < FIRST_WRITABLE_ADDRESS => Err(format!("{address} is in the ROM")),
        _ if bytes.len() > memory.len() => Err("That runs past 65535".into()),
        _ => {
            let values = Vec::from_iter(bytes.iter().map(u8::to_string)).join(",");
            let label = format!("POKE {address},{values}");
            let row = Row::new(label, Effect::Close(Command::Poke(address, bytes)));
            Ok(vec![row.detail(format!("now {}", memory[0]))])
        }
    }
}

fn ramtop(answer: &str, context: &Context) -> Result<Vec<Row>, String> {
    let now = context.emulator.options().ramtop;
    let row = |top: u16| {
        Row::choice(
            top,
            now == Some(top),
            Effect::Close(Command::set(Setting::Ramtop(Some(top)))),
        )
    };
    if !answer.is_empty() {
        return Ok(vec![row(address(answer)?)]);
    }
    let usual = Row::choice(
        "The usual",
        now.is_none(),
        Effect::Close(Command::set(Setting::Ramtop(None))),
    );
    let found = now
        .is_none()
        .then(|| word_at(context.machine().memory(), sysvars::RAMTOP));
    let mut rows = vec![usual.detail(found.map_or(String::new(), |top| top.to_string()))];
    let larger = [(49152, "32K for BASIC"), (65535, "48K for BASIC")];
    rows.extend(
        now.filter(|top| larger.iter().all(|it| it.0 != *top))
            .map(row),
    );
    rows.extend(larger.map(|(top, meaning)| row(top).detail(meaning)));
    Ok(rows)
}

fn address(word: &str) -> Result<u16, String> {
    let number = parse_number(word).and_then(|number| u16::try_from(number).ok());
    number.ok_or(format!("{word} is not from 0 to 65535"))
}
