//! The files that LOAD and SAVE reach.
//!
//! A name from the machine never becomes a path as it stands. LOAD compares it with what a
//! folder lists, and SAVE keeps only the characters that are harmless on any system.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_machine::Ram;
use zeddy_tape::{Format, Program, Tape, name};

use crate::files::{FileKind, file_stem_for, numbered};
use crate::load::source::{Source, is_named_as_program};
use crate::notices::memory_advice::remedy_for;
use crate::{Emulator, Options};
use crate::{Notice, phrase};

impl Emulator {
    /// Looks in the folders for a program with this name, and adds it to the tape in the deck.
    pub(crate) fn find_tape(&mut self, wanted: &[u8]) -> bool {
        // If the deck holds it already, it is too large to load.
        if wanted.is_empty() || self.machine.tape().find(wanted, 0).is_some() {
            return false;
        }
        let options = Options {
            program: None,
            model: Some(self.machine.model()),
            ram: Some(self.machine.ram()),
            ..self.options.clone()
        };
        let folders = self.folders().into_iter();
        let files = Vec::from_iter(folders.flat_map(|folder| programs_in(folder, &options)));
        let (named, others): (Vec<_>, Vec<_>) =
            files.iter().partition(|path| is_file_for(path, wanted));

        // What was last saved comes before any other file of that name.
        let stem = file_stem_for(&name::to_text(wanted));
        let saves = self.folders().into_iter().rev();
        let saves: Vec<_> = saves
            .filter_map(|folder| numbered::latest(&self.options.files, folder, &stem, "p"))
            .collect();
        for path in saves.iter().chain(named) {
            match Source::open(path, &options) {
                Ok(source) => {
                    self.notices.extend(source.notes);
                    let index = source.tape.find(wanted, 0).unwrap_or(0);
                    return self.add_to_deck(path, &source.tape, index, wanted);
                }
                Err(error) => self.notify(error),
            }
        }
        // These carry names of their own. Recordings do too, but take too long to search.
        let has_names = |path: &&PathBuf| {
            let format = Format::of_file_name(&path.to_string_lossy());
            matches!(format, Some(Format::P81 | Format::Tzx | Format::T81))
        };
        for path in others.into_iter().filter(has_names) {
            if let Ok(source) = Source::open(path, &options)
                && let Some(index) = source.tape.find(wanted, 0)
            {
                return self.add_to_deck(path, &source.tape, index, wanted);
            }
        }
        false
    }

    /// A program that has just been loaded may have been saved since, by an earlier run. That
    /// takes its place on the tape, as it did then, so that LOAD gives the latest.
    pub(crate) fn put_latest_save_on_tape(&mut self) {
        let (Some(source), Some(folder)) = (&self.source, &self.options.save_dir) else {
            return;
        };
        let loaded = source.program();
        let stem = file_stem_for(&loaded.name_text());
        // Most programs were never saved, and need not wait for a large folder to be listed.
        if self.options.files.exists(&folder.join(format!("{stem}.p")))
            && let Some(path) = numbered::latest(&self.options.files, folder, &stem, "p")
            && let Ok(saved) = Source::open(
                &path,
                &Options {
                    files: self.options.files.clone(),
                    ..Options::default()
                },
            )
            && saved.program().image() != loaded.image()
        {
            self.machine.record(&saved.program().renamed(loaded.name()));
        }
    }

    /// The old tape stays in front of the new one, since later LOADs may want more of it.
    fn add_to_deck(&mut self, path: &Path, found: &Tape, index: usize, wanted: &[u8]) -> bool {
        let mut tape = Tape::clone(self.machine.tape());
        let place = tape.programs().len() + index;
        tape.append(found.clone());
        tape.replace(place, found.programs()[index].renamed(wanted));
        let program = &found.programs()[index];
        let how_to_start = match program
            .first_line()
            .filter(|_| program.autostart_line().is_none())
        {
            Some(line) if program.holds_variables() => format!("; type GOTO {line} to start it"),
            Some(_) => "; type RUN to start it".to_owned(),
            None => String::new(),
        };
        let (name, file) = (name::to_text(wanted), self.options.files.name_of(path));
        let news = format!("LOAD \"{name}\" reads {file}{how_to_start}");
        self.notify(Notice::new(news).naming(path));
        self.machine.insert_tape(Arc::new(tape), place);
        true
    }

    /// The program's own folder first, and last the one that SAVE writes in.
    fn folders(&self) -> Vec<&Path> {
        let own = self
            .source
            .as_ref()
            .and_then(|source| source.path.as_deref()?.parent());
        let folders = own
            .into_iter()
            .chain(self.options.load_dir.as_deref())
            .chain(self.options.save_dir.as_deref());
        let mut folders: Vec<_> = folders
            .map(|folder| if folder == "" { Path::new(".") } else { folder })
            .collect();
        folders.dedup_by_key(|folder| self.options.files.resolve(folder));
        folders
    }

    /// Why the LOAD that is listening has been given nothing.
    pub fn missing_tape_notice(&self, wanted: &[u8]) -> Notice {
        let place = self.line().map_or(String::new(), |line| {
            format!(" at {}", self.line_name(line))
        });
        let text = name::to_text(wanted);
        let tape = self.machine.tape();
        let problem = if let Some(program) = self.machine.program_for_load() {
            let (needs, has) = (program.ram_needed_kb(), self.machine.ram_with_addons());
            let name = program.name_text();
            let lack = if has.kilobytes() < needs {
                format!("the machine has {}K", has.kilobytes())
            } else {
                "RAMTOP is too low".into()
            };
            Notice::new(format!("\"{name}\" needs {needs}K of RAM, and {lack}"))
                .advise(phrase!["use ", remedy_for(Ram::at_least(needs).top(), has)])
        } else if !self.options.files.has_folders() {
            let cause = match (wanted.is_empty(), tape.programs().is_empty()) {
                (true, true) => "there is no tape".into(),
                (true, false) => "the tape has ended".into(),
                (false, true) => "none of the files that were opened holds it".into(),
                (false, false) => format!(
                    "it is not on the tape ({}), or among the files that were opened",
                    tape.contents()
                ),
            };
            Notice::new(cause).advise("open all of a program's files together")
        } else if wanted.is_empty() && tape.programs().is_empty() {
            Notice::new("there is no tape")
                .advise("give LOAD the name of a file, or start zeddy with one")
        } else if wanted.is_empty() {
            Notice::new("the tape has ended")
                .advise("give LOAD the name of a file in the same folder")
        } else {
            let on_tape =
                (!tape.programs().is_empty()).then(|| format!("on the tape ({})", tape.contents()));
            let folders = self.folders();
            let in_folders = folders
                .iter()
                .map(|folder| format!("in the folder {}", folder.display()));
            let places: Vec<_> = on_tape.into_iter().chain(in_folders).collect();
            let fix = match folders.first() {
                Some(folder) => format!(
                    "put it at {}",
                    folder.join(file_stem_for(&text) + ".p").display()
                ),
                None => "open a tape that holds it".to_owned(),
            };
            let cause = format!("no such program was found {}", places.join(" or "));
            let notice = Notice::new(cause.trim_end()).advise(fix);
            // A folder's path may begin with another's.
            let mut folders = folders;
            folders.sort_by_key(|it| std::cmp::Reverse(it.as_os_str().len()));
            folders.into_iter().fold(notice, Notice::naming)
        };
        problem.about(format_args!("LOAD \"{text}\"{place}"))
    }

    pub(crate) fn save_program(&mut self, program: &Program) -> Result<(), String> {
        let Some(folder) = &self.options.save_dir else {
            return Ok(());
        };
        let name = program.name_text();
        let stem = file_stem_for(&name);
        let extension = program.bare_format().extension();
        let saved = numbered::write_latest(
            &self.options.files,
            folder,
            &stem,
            extension,
            program.image(),
        );
        let path = saved.map_err(|error| format!("SAVE \"{name}\" wrote no file: {error}"))?;
        let mut notice = self.options.files.saved_as(&path);
        if path.file_stem() != Some(stem.as_ref()) {
            notice += &format!(", as {stem}.{extension} exists already");
        }
        self.notify(Notice::new(notice).naming(path));
        Ok(())
    }
}

/// The tapes and listings in a folder, with the .p files first.
fn programs_in(folder: &Path, options: &Options) -> Vec<PathBuf> {
    let entries = options.files.list(folder).into_iter().flatten();
    let programs = entries.filter(|it| it.kind == FileKind::File && is_named_as_program(&it.path));
    let mut paths: Vec<_> = programs.map(|it| it.path).collect();
    let is_p = |path: &Path| Format::of_file_name(&path.to_string_lossy()) == Some(Format::P);
    paths.sort_by_cached_key(|path| (!is_p(path), path.clone()));
    paths
}

/// Whether `LOAD "wanted"` means this file: by its stem or whole name, or as SAVE would name it.
fn is_file_for(path: &Path, wanted: &[u8]) -> bool {
    let saved_as = file_stem_for(&name::to_text(wanted));
    let names = [path.file_stem(), path.file_name()].into_iter().flatten();
    names
        .map(|text| text.to_string_lossy())
        .any(|text| text.eq_ignore_ascii_case(&saved_as) || name::from_text(&text) == wanted)
}
