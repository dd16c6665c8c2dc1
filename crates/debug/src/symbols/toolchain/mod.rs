//! Finding and reading what an assembler or a compiler has left beside a tape.

mod assembly;
mod data;
mod locate;
mod sld;
mod statement;
mod z88dk;

use std::path::{Path, PathBuf};
use std::time::Duration;

use zeddy_basic::{Memory, image};
use zeddy_session::files::Files;
use zeddy_session::{Emulator, Error, Source, Symbols};
use zeddy_session::{program_parts, symbols_beside, with_extensions};

use crate::symbols::debug_info::DebugInfo;
use crate::symbols::source_map::SourceMap;
use assembly::Assembly;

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
    let mut loader = Loader::new(emulator.memory(), emulator.source().map(|it| &**it));
    let mut given = DebugInfo::default();
    for path in named {
        given.extend(loader.read(path, program)?);
    }
    let mut info = DebugInfo::of_firmware(emulator.machine().firmware());
    if let Some(program) = program.filter(|_| given.source_map.is_empty()) {
        info.extend(loader.find(program));
    }
    info.extend(given);
    let listing = Some(emulator.listing()).filter(|it| !it.lines.rows.is_empty());
    info.symbols.listing = listing.cloned();
    loader
        .notices
        .into_iter()
        .for_each(|it| emulator.notify(it));
    Ok(info)
}

/// The names that [`load`] would find for a program which has yet to be launched.
pub fn symbols_of(source: &Source) -> Symbols {
    let found = |path: &PathBuf| Loader::new(&[0; _], Some(source)).find(path).symbols;
    let mut symbols = source.path.as_ref().map(found).unwrap_or_default();
    symbols.listing = source.find_listing(&Default::default());
    symbols
}

/// Reads an .sld, a .map, a symbol file, pasmo's `-d` output or an assembler source.
pub(crate) fn read(emulator: &mut Emulator, path: &Path) -> Result<DebugInfo, Error> {
    let mut loader = Loader::new(emulator.memory(), emulator.source().map(|it| &**it));
    let info = loader.read(path, None)?;
    loader
        .notices
        .into_iter()
        .for_each(|it| emulator.notify(it));
    Ok(info)
}

struct Loader {
    /// With the tape's bytes in it, which the machine may not have been given yet.
    memory: Box<Memory>,
    notices: Vec<String>,
}

impl Loader {
    fn new(memory: &Memory, source: Option<&Source>) -> Self {
        let mut memory = Box::new(*memory);
        let tape = source.map_or(&[][..], |source| source.program().image());
        let places = memory[image::START.into()..].iter_mut();
        places.zip(tape).for_each(|(byte, saved)| *byte = *saved);
        let notices = Vec::new();
        Self { memory, notices }
    }

    /// What lies beside each of a program's parts: its symbol file, or else its source alone.
    fn find(&mut self, program: &Path) -> DebugInfo {
        let (mut info, disk) = (DebugInfo::default(), Files::disk());
        if !disk.is_file(program) {
            return info;
        }
        for part in program_parts(program, &disk) {
            let found = symbols_beside(&part, &disk)
                .and_then(|(path, _)| self.read(&path, Some(&part)).ok())
                .or_else(|| self.assemble(sources_of(&part), &Symbols::default()));
            info.extend(found.unwrap_or_default());
        }
        // A tape and the code that it includes often have one name.
        self.notices.dedup();
        info
    }

    fn read(&mut self, path: &Path, program: Option<&Path>) -> Result<DebugInfo, Error> {
        let (text, name) = (Files::disk().read_text(path)?, path.display());
        if has_extension(path, &SOURCE_EXTENSIONS) && Symbols::parse(&text).is_err() {
            let known = symbols_beside(path, &Files::disk()).unwrap_or_default().1;
            let problem = "none of its instructions is in the program; give the source that the tape was made from";
            return self
                .assemble(vec![path.into()], &known)
                .ok_or_else(|| Error::in_file(path, problem));
        }
        let symbols = Symbols::parse(&text).map_err(|problem| Error::in_file(path, problem))?;
        let (mut source_map, variables) = z88dk::read(&text, path, &self.memory);
        source_map.extend(sld::read(&text, path));
        if z88dk::lacks_c_lines(&text) {
            self.notices.push(format!(
                "{name} has no lines of C, so they can't be shown or covered; give zcc the option -debug"
            ));
        }
        if sld::ends_in_a_record(&text)
            || (sld::is_sld(&text) && self.lacks_last_lines(&source_map, &symbols))
        {
            self.notices.push(format!(
                "{name} is cut short, so some lines and names are missing; assemble it again"
            ));
        }
        if source_map.is_empty() {
            let named = [Some(path), program].into_iter().flatten();
            let mut roots = Vec::from_iter(named.flat_map(sources_of));
            if roots.is_empty() {
                roots = all_sources_beside(path);
            }
            if let Some(info) = self.assemble(roots, &symbols) {
                return Ok(info);
            }
        } else if let Some(source) = newer_source(&source_map, path) {
            self.notices.push(format!(
                "{source} has changed since {name} was made, so its lines may be wrong; build it again"
            ));
        }
        Ok(DebugInfo {
            data_sizes: data::sizes(&source_map, &symbols),
            source_map,
            symbols,
            variables,
            ..DebugInfo::default()
        })
    }

    /// Whether the source has instructions in memory past the last that has a line.
    fn lacks_last_lines(&self, source_map: &SourceMap, symbols: &Symbols) -> bool {
        source_map.files().first().is_some_and(|file| {
            let whole = Assembly::read(&file.path, symbols, &self.memory).source_map;
            whole.code().keys().last() > source_map.code().keys().last()
        })
    }

    /// Of these sources, takes the one that accounts for most of the code.
    fn assemble(&mut self, roots: Vec<PathBuf>, known: &Symbols) -> Option<DebugInfo> {
        let assemblies = roots
            .iter()
            .map(|root| Assembly::read(root, known, &self.memory));
        let best = assemblies.max_by_key(|it| it.source_map.code().len());
        let Assembly {
            source_map,
            symbols,
            mismatches,
        } = best.filter(|it| it.source_map.code().len() > it.mismatches.len())?;
        if let Some(&line) = mismatches.first() {
            let place = source_map.place(line);
            self.notices.push(format!("the tape has another instruction than {place}, so some lines are left out; if the source has changed, assemble it again"));
        }
        Some(DebugInfo {
            data_sizes: data::sizes(&source_map, &symbols),
            source_map,
            symbols,
            ..DebugInfo::default()
        })
    }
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
        .find_map(|folder| {
            with_extensions(&near(folder), &SOURCE_EXTENSIONS, &Files::disk())
                .into_iter()
                .next()
        })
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

fn newer_source(source_map: &SourceMap, made: &Path) -> Option<String> {
    let changed = |path: &Path| Some(Files::disk().metadata(path).ok()?.modified);
    let made = changed(made)? + COPYING_TIME;
    let newer = source_map
        .files()
        .iter()
        .find(|file| changed(&file.path) > Some(made));
    newer.map(|file| file.name())
}
