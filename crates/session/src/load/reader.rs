//! From the bytes of any file to a [`Source`].

use std::collections::HashSet;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use zeddy_basic::listing::{self, BuildError, BuildOptions, Built, Page, SourceLines};
use zeddy_basic::program;
use zeddy_machine::{Cartridge, Model, Ram};
use zeddy_tape::{Contents, Format, Listing, Program, Progress, Seekable, Tape, name};

use super::source::{Origin, SavedMachine, Source};
use crate::files::read_included;
use crate::load::state_file;
use crate::settings::SettingKey;
use crate::symbols::search::symbols_named_in;
use crate::{Emulator, Error, ErrorKind, Notice, Options, Remedy, phrase};

/// How a file is to be read.
pub(super) struct SourceReader<'a> {
    pub name: &'a str,
    /// The ordinary file being read, beside which a listing may include others.
    pub path: Option<&'a Path>,
    pub options: &'a Options,
    pub progress: &'a mut dyn FnMut(Progress),
    pub salvages: bool,
}

impl SourceReader<'_> {
    fn fail(&self, problem: impl Into<Notice>) -> Error {
        Error::in_file(self.name.as_ref(), problem)
    }

    pub(super) fn read(self, mut file: &mut dyn Seekable) -> Result<Source, Error> {
        if let Some(state) =
            state_file::read_if_state(&mut file).map_err(|error| self.fail(error))?
        {
            return self.read_state(state);
        }
        if let Some(cartridge) = self
            .read_cartridge(&mut file)
            .map_err(|error| self.fail(error))?
        {
            return Ok(self.source_of(cartridge));
        }
        let (contents, is_salvaged) =
            match zeddy_tape::open(&mut *file, self.name, &mut *self.progress) {
                Ok(contents) => (contents, false),
                Err(error @ zeddy_tape::Error::NoProgramIn(_)) => {
                    return self.read_zipped_cartridge(file, error);
                }
                Err(error) => match error.whole_lines() {
                    Some(lines) if self.salvages => {
                        let mut tape = Tape::from(lines.clone());
                        tape.warn(error.to_string());
                        (tape.into(), true)
                    }
                    Some(_) => {
                        let advice = phrase![Remedy::List, " shows the lines that are whole"];
                        return Err(self.fail(error).advise(advice));
                    }
                    None => return Err(self.fail(error)),
                },
            };
        let mut source = self.build(contents)?;
        source.is_salvaged = is_salvaged;
        if self.salvages && source.machine.is_none() {
            keep_whole_lines(&mut source);
        }
        let wanted = self.options.program.as_deref();
        let index = wanted.map_or(Ok(source.index), |wanted| source.tape.choose(wanted));
        let index = index.map_err(|error| self.fail(error))?;
        Ok(source.choose(index).unwrap_or(source))
    }

    /// A tape that has been padded could pass for a cartridge, so a tape's extension is believed.
    fn read_cartridge(&self, file: &mut (impl Read + Seek)) -> io::Result<Option<Cartridge>> {
        if Format::of_file_name(self.name).is_some() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        file.take(Cartridge::MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        file.rewind().map(|()| Cartridge::from_image(&bytes))
    }

    fn read_zipped_cartridge(
        &self,
        file: &mut dyn Seekable,
        no_tape: zeddy_tape::Error,
    ) -> Result<Source, Error> {
        let archive = zeddy_tape::Archive::open(file);
        let mut cartridges = archive.iter().flat_map(|archive| {
            let small = archive
                .files()
                .enumerate()
                .filter(|(_, (_, bytes))| *bytes <= Cartridge::MAX_BYTES as u64);
            small.filter_map(|(index, _)| Cartridge::from_image(&archive.read(index).ok()?))
        });
        let first = cartridges.next().ok_or_else(|| self.fail(no_tape))?;
        if cartridges.any(|other| other != first) {
            return Err(self.fail("it holds several cartridges; unpack the one that you want"));
        }
        Ok(self.source_of(first))
    }

    fn source_of(&self, cartridge: Cartridge) -> Source {
        let empty = Program::in_memory(&name::from_file_name(self.name), &[0; _]);
        Source {
            cartridge: Some(cartridge),
            ..Source::of_tape(self.name, Arc::new(empty.into()))
        }
    }

    fn read_state(&self, bytes: Vec<u8>) -> Result<Source, Error> {
        let emulator =
            Emulator::load_state(&bytes, self.options).map_err(|error| self.fail(error))?;
        let program = emulator
            .machine
            .program_in_memory(&name::from_file_name(self.name));
        Ok(Source {
            machine: Some(SavedMachine::State(bytes.into())),
            ..Source::of_tape(self.name, Arc::new(program.into()))
        })
    }

    /// Builds the listings, and puts them on the tape after any programs.
    fn build(&self, contents: Contents) -> Result<Source, Error> {
        let Contents {
            mut tape,
            listings,
            snapshot,
        } = contents;
        let mut source = Source::of_tape(self.name, Arc::default());
        let note = |warning| Notice::from(warning).about_file(self.name);
        source.notes.extend(tape.warnings().iter().map(note));
        source.machine = snapshot.map(|snapshot| SavedMachine::Snapshot(snapshot.into()));

        // An archive may have a game for both machines.
        let wants_zx80 = self.options.model == Some(Model::Zx80);
        source.index = tape
            .programs()
            .iter()
            .position(|it| it.is_zx80() == wants_zx80)
            .unwrap_or(0);

        let has_tapes = !tape.programs().is_empty();
        let mut known: HashSet<_> = tape.programs().iter().map(lines_of).collect();
        let (mut faults, mut most_lines) = (Vec::new(), 0);
        for listing in &listings {
            let is_in_zip = listing.member.is_some();
            let page = self
                .build_listing(listing)
                .unwrap_or_else(|fault| vec![Err(fault)]);
            for built in page {
                match built {
                    // An archive often has a program both ways.
                    Ok((program, ..)) if is_in_zip && !known.insert(lines_of(&program)) => {}
                    Ok((program, source_lines, notes)) => {
                        let index = tape.programs().len();
                        if !has_tapes && source_lines.rows.len() > most_lines {
                            (source.index, most_lines) = (index, source_lines.rows.len());
                        }
                        tape.push(program);
                        source.notes.extend(notes);
                        source
                            .listings
                            .insert(index, Origin::Listing { source_lines });
                    }
                    Err(fault) => faults.push(fault),
                }
            }
        }
        if let (1, count @ 2.., None) =
            (listings.len(), source.listings.len(), &self.options.program)
        {
            let number = source.index + 1;
            let notice = Notice::new(format!(
                "it holds {count} listings, and program {number} is the default"
            ));
            let advice = phrase!["choose with ", Remedy::Choose(SettingKey::TapeProgram)];
            source
                .notes
                .push(notice.about_file(self.name).advise(advice));
        }
        if tape.programs().is_empty() {
            return Err(faults.swap_remove(0));
        }
        let left_out = faults
            .iter()
            .map(|fault| Notice::from(fault).after("leaving out "));
        source.notes.extend(left_out);
        source.tape = Arc::new(tape);
        Ok(source)
    }

    /// Each program in the text. A fault in the longest fails them all, unless another was asked
    /// for, so that no fragment runs in its place.
    fn build_listing(&self, listing: &Listing) -> Result<Vec<Result<BuiltProgram, Error>>, Error> {
        let member = listing.member.as_deref();
        let file_name = member.map_or(self.name.to_owned(), |member| {
            format!("{}/{member}", self.name)
        });
        let read_file = |name: &str| match self.path.filter(|_| member.is_none()) {
            Some(path) => read_included(path, name, &self.options.files).map(|(_, bytes)| bytes),
            None => listing::no_files(name),
        };
        let fail = |error: &BuildError| listing_error(error, &file_name);
        let mut options = build_options(self.options)?;
        if let Some(path) = self.path.filter(|_| member.is_none()) {
            options.symbols = symbols_named_in(&listing.bytes, path, &self.options.files);
        }
        let page = listing::build_page(&listing.bytes, &options, &read_file);
        let Page { programs, longest } = page.map_err(|error| fail(&error))?;
        if let (Err(error), None) = (&programs[longest], &self.options.program) {
            return Err(fail(error));
        }
        let is_alone = programs.len() == 1;
        let finish = |(number, built): (usize, Result<Built, BuildError>)| {
            let built = built.map_err(|error| fail(&error))?;
            let mut name = name::from_file_name(&file_name);
            if !is_alone {
                name.extend(name::from_text(&format!("-{number}")));
            }
            let program = Program::new(&name, &built.image).map_err(|error| self.fail(error))?;
            let notes = built
                .notes
                .iter()
                .map(|note| Notice::new(note.render_note(&file_name)).naming(&file_name));
            Ok((program, built.source_lines, notes.collect()))
        };
        Ok((1..).zip(programs).map(finish).collect())
    }
}

/// A program, its lines in the text, and the notes on it.
type BuiltProgram = (Program, SourceLines, Vec<Notice>);

fn lines_of(program: &Program) -> Vec<u8> {
    program::area(&program.basic_memory()).to_vec()
}

fn keep_whole_lines(source: &mut Source) {
    let tape = Arc::make_mut(&mut source.tape);
    for index in 0..tape.programs().len() {
        let program = &tape.programs()[index];
        if !source.listings.contains_key(&index) && program.damage().is_some() {
            tape.replace(index, program.whole_lines());
            source.is_salvaged = true;
        }
    }
    if source.is_salvaged {
        let name = &source.name;
        source
            .notes
            .push(Notice::new("only the lines that are whole are listed").about_file(name));
    }
}

fn listing_error(error: &BuildError, name: &str) -> Error {
    match &error.errors[..] {
        [only] if only.position.is_none() => Error::in_file(name.as_ref(), only.to_string()),
        _ => {
            // A skipped line or a guess may be the cause.
            let notes: String = error
                .notes
                .iter()
                .map(|note| note.render_note(name) + "\n")
                .collect();
            Error::in_file(
                name.as_ref(),
                format!("this listing has errors\n{notes}{}", error.render(name)),
            )
        }
    }
}

fn build_options(options: &Options) -> Result<BuildOptions, Error> {
    let dialect = options.dialect.as_deref().map(str::parse).transpose();
    Ok(BuildOptions {
        dialect: dialect.map_err(|error| Error::new(ErrorKind::Argument, format!("{error}")))?,
        margin: options.model.map(|model| model.margin()),
        collapsed_screen: options.ram.is_some_and(|ram| ram < Ram::K16),
        ..BuildOptions::default()
    })
}
