//! Finding and reading what an assembler or a compiler has left beside a tape.

mod assembly;
mod sld;
mod statement;
mod z88dk;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{DebugInfo, Sources};
use zeddy_basic::{Memory, image};
use zeddy_session::Symbols;
use zeddy_session::files::Files;
use zeddy_session::{Emulator, Error};

use assembly::Assembly;

/// The most telling first. z88dk's .sym has no final addresses, but never comes without its .map.
const SYMBOL_EXTENSIONS: [&str; 7] = ["sld", "sld.txt", "map", "sym", "symbol", "lst", "log"];
const SOURCE_EXTENSIONS: [&str; 4] = ["asm", "z80", "a80", "s"];
const SOURCE_FOLDERS: [&str; 4] = ["", "src", "..", "../src"];
/// Copying or checking out a project does not give all its files the same time.
const COPYING_TIME: Duration = Duration::from_secs(5);

/// The firmware's names, what lies beside `program`, and what the `named` files hold.
/// Anything doubtful is left as a notice with the emulator.
pub fn load(
    emulator: &mut Emulator,
    program: Option<&Path>,
    named: &[PathBuf],
) -> Result<DebugInfo, Error> {
    let mut given = DebugInfo::default();
    for path in named {
        given.extend(read(emulator, path, program)?);
    }
    let mut info = DebugInfo::of_firmware(emulator.machine().firmware());
    if let Some(program) =
        program.filter(|path| given.sources.is_empty() && Files::disk().is_file(path))
    {
        // A file with such a name may be anything else, so one that can't be read is passed over.
        let mut files = with_extensions(program, &SYMBOL_EXTENSIONS);
        let mut found = files.find_map(|path| {
            let info = read(emulator, &path, Some(program));
            info.inspect_err(|_| Files::disk().forget_read(&path)).ok()
        });
        found =
            found.or_else(|| from_assembler(emulator, sources_of(program), &Symbols::default()));
        info.extend(found.unwrap_or_default());
    }
    info.extend(given);
    Ok(info)
}

/// Reads an .sld, a .map, a symbol file, pasmo's `-d` output or an assembler source.
pub fn read(
    emulator: &mut Emulator,
    path: &Path,
    program: Option<&Path>,
) -> Result<DebugInfo, Error> {
    let text = Files::disk().read_text(path)?;
    if has_extension(path, &SOURCE_EXTENSIONS) && Symbols::parse(&text).is_err() {
        let mut files = with_extensions(path, &SYMBOL_EXTENSIONS);
        let known =
            files.find_map(|path| Symbols::parse(&Files::disk().read_text(&path).ok()?).ok());
        let problem = "none of its instructions is in the program; give the source that the tape was made from";
        return from_assembler(emulator, vec![path.into()], &known.unwrap_or_default())
            .ok_or_else(|| Error::in_file(path, problem));
    }
    let symbols = Symbols::parse(&text).map_err(|problem| Error::in_file(path, problem))?;
    let (mut sources, variables) = z88dk::read(&text, path, &loaded_memory(emulator));
    sources.extend(sld::read(&text, path));
    if sources.is_empty() {
        let mut roots: Vec<PathBuf> = [Some(path), program]
            .into_iter()
            .flatten()
            .flat_map(sources_of)
            .collect();
        if roots.is_empty() {
            roots = all_sources_beside(path);
        }
        if let Some(info) = from_assembler(emulator, roots, &symbols) {
            return Ok(info);
        }
    } else if let Some(name) = newer_source(&sources, path) {
        let made = path.display();
        emulator.notify(format!(
            "{name} has changed since {made} was made, so its lines may be wrong; build it again"
        ));
    }
    Ok(DebugInfo {
        wording: None,
        sources,
        symbols,
        variables,
    })
}

/// Of these sources, takes the one that accounts for most of the code.
fn from_assembler(
    emulator: &mut Emulator,
    roots: Vec<PathBuf>,
    known: &Symbols,
) -> Option<DebugInfo> {
    let memory = loaded_memory(emulator);
    let assemblies = roots
        .iter()
        .map(|root| Assembly::read(root, known, &memory));
    let best = assemblies.max_by_key(|it| it.sources.code().len());
    let Assembly {
        sources,
        symbols,
        mismatches,
    } = best.filter(|it| it.sources.code().len() > it.mismatches.len())?;
    if let Some(&line) = mismatches.first() {
        let place = sources.place(line);
        emulator.notify(format!("the tape has another instruction than {place}, so some lines are left out; if the source has changed, assemble it again"));
    }
    Some(DebugInfo {
        sources,
        symbols,
        ..DebugInfo::default()
    })
}

/// The memory with the tape's bytes in it, which it may not have been given yet.
fn loaded_memory(emulator: &Emulator) -> Box<Memory> {
    let mut memory = Box::new(*emulator.memory());
    let tape = emulator
        .source()
        .map_or(&[][..], |source| source.program().image());
    memory[image::START.into()..]
        .iter_mut()
        .zip(tape)
        .for_each(|(byte, saved)| *byte = *saved);
    memory
}

fn with_extensions<'a>(
    path: &'a Path,
    extensions: &'a [&str],
) -> impl Iterator<Item = PathBuf> + use<'a> {
    let spellings = extensions
        .iter()
        .flat_map(|&it| [it.to_owned(), it.to_uppercase()]);
    spellings
        .map(|extension| path.with_extension(extension))
        .filter(|path| Files::disk().is_file(path))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The assembler sources that have this file's name.
fn sources_of(path: &Path) -> Vec<PathBuf> {
    let near = |folder| {
        path.with_file_name(folder)
            .join(path.file_name().unwrap_or_default())
    };
    SOURCE_FOLDERS
        .into_iter()
        .find_map(|folder| with_extensions(&near(folder), &SOURCE_EXTENSIONS).next())
        .into_iter()
        .collect()
}

fn all_sources_beside(path: &Path) -> Vec<PathBuf> {
    let folders = [".", "src"]
        .into_iter()
        .filter_map(|folder| Files::disk().list(&path.with_file_name(folder)).ok());
    let mut paths: Vec<PathBuf> = folders.flatten().map(|entry| entry.path).collect();
    paths.retain(|path| has_extension(path, &SOURCE_EXTENSIONS));
    paths.sort();
    paths
}

fn newer_source(sources: &Sources, made: &Path) -> Option<String> {
    let changed = |path: &Path| Some(Files::disk().metadata(path).ok()?.modified);
    let made = changed(made)? + COPYING_TIME;
    let newer = sources
        .files()
        .iter()
        .find(|file| changed(&file.path) > Some(made));
    newer.map(|file| file.name())
}

/// Where a file that a tool's output names is now. The tool may have run in the folder above, or
/// on another machine.
fn locate(name: &str, beside: &Path) -> PathBuf {
    let name = PathBuf::from(name.replace('\\', "/"));
    let folder = beside.parent().unwrap_or(beside);
    let parts: Vec<_> = name.components().collect();
    let endings = (0..parts.len()).map(|first| PathBuf::from_iter(&parts[first..]));
    let mut places = endings
        .flat_map(|ending| ["", "..", "src", "../src"].map(|near| folder.join(near).join(&ending)));
    places
        .find(|path| Files::disk().is_file(path))
        .unwrap_or_else(|| folder.join(&name))
}
