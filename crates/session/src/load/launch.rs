//! Powering on a machine, and giving it a program.

use std::path::Path;
use std::sync::Arc;

use zeddy_basic::image;
use zeddy_machine::{Activity, Load, Start};
use zeddy_tape::{Program, Tape};

use crate::load::colour_files::ColourFiles;
use crate::load::source::{Origin, Source};
use crate::load::{boot, roms};
use crate::settings::Setting;
use crate::settings::options::StartChoice;
use crate::{Emulator, Error, ErrorKind, Notice, Options, Remedy, phrase};

impl Emulator {
    pub fn open(program: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::launch(
            Some(Source::open(program.as_ref(), options)?.into()),
            options,
        )?
        .ready()
    }

    pub fn from_listing(listing: &str, options: &Options) -> Result<Self, Error> {
        Self::from_bytes(listing.as_bytes(), options)
    }

    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        Self::launch(
            Some(Source::from_bytes(bytes, "program", options)?.into()),
            options,
        )?
        .ready()
    }

    pub fn power_on(options: &Options) -> Result<Self, Error> {
        Self::launch(None, options)
    }

    fn ready(mut self) -> Result<Self, Error> {
        // A program that starts itself comes to its first line as the load ends, and
        // `run_until_line` must still be able to find that out.
        self.machine.watch_lines(true);
        self.finish_launch()?;
        self.machine.watch_lines(false);
        Ok(self)
    }

    /// Boots a machine and begins to load `source`. That ends with [`Event::Ready`], which
    /// [`Self::finish_launch`] runs to. A window shows the wait when the tape is real.
    pub fn launch(source: Option<Arc<Source>>, options: &Options) -> Result<Self, Error> {
        if let Some(resumed) = source.as_ref().and_then(|it| Self::resume(it, options)) {
            return resumed;
        }
        let path = source.as_ref().and_then(|source| source.path.as_deref());
        let colour_files = ColourFiles::beside(&options.files, path, options.addons);
        let mut machine = boot::machine(source.as_deref(), options, colour_files.addons)?;
        colour_files.load(&mut machine);
        machine.set_real_tape(options.real_tape);
        // A cartridge's loader and a Forth touch addresses that in a program would mean an add-on.
        let is_usual = machine.firmware().cartridge().is_none() && !machine.runs_another_system();
        if options.addons.automatic && is_usual {
            machine.watch_for_addons(options.ram.is_none());
        }
        let mut emulator = Self::around(machine, source.clone(), options.clone());
        colour_files
            .notices
            .into_iter()
            .for_each(|it| emulator.notify(it));
        emulator.open_card()?;
        let warning = roms::warning_of(
            emulator.machine.model(),
            emulator.machine.firmware(),
            options,
        );
        emulator.notices.extend(warning);
        match (source.filter(|it| it.cartridge.is_none()), options.seed) {
            (Some(source), _) => emulator.begin_load(&source)?,
            (None, Some(seed)) => emulator.machine.set_seed(seed),
            (None, None) => {}
        }
        emulator.timeline.note_launch(&emulator.machine);
        Ok(emulator)
    }

    fn line_to_start_at(&self, place: &str) -> Result<u16, Error> {
        let listing = self.listing();
        let line = match listing.lines.rows.is_empty() {
            true => Err(format!(
                "the program has no listing to find {place} in; give the line's number"
            )),
            false => listing.find(place),
        };
        line.map_err(|problem| Error::new(ErrorKind::Argument, problem))
    }

    fn begin_load(&mut self, source: &Source) -> Result<(), Error> {
        if self.machine.activity() != Activity::Loading {
            let (model, firmware) = (self.machine.model(), self.machine.firmware());
            return Err(roms::cannot_load(model, firmware, &self.options));
        }
        self.notices.extend(source.notes.iter().cloned());
        let program = source.program();
        let first_line = program.first_line().unwrap_or(0);
        let resume = if program.holds_variables() {
            Start::Goto(first_line)
        } else {
            Start::Run
        };
        let autostarts = program.autostart_line().is_some();
        let start = match &self.options.start {
            StartChoice::At(line) => Start::Goto(*line),
            StartChoice::AtPlace(place) => Start::Goto(self.line_to_start_at(place)?),
            _ if program.first_line().is_none() => Start::AsSaved,
            StartChoice::Run => Start::Run,
            StartChoice::Start | StartChoice::UnlessTape if autostarts => Start::AsSaved,
            StartChoice::Start => resume,
            StartChoice::UnlessTape if !matches!(source.origin, Origin::Tape) => resume,
            StartChoice::UnlessTape | StartChoice::Never => {
                let command = match resume {
                    Start::Goto(line) => {
                        format!("type GOTO {line} (RUN would clear its variables)")
                    }
                    _ => "type RUN".into(),
                };
                let start = Remedy::set(Setting::Start(StartChoice::Start));
                self.notify(
                    Notice::new("loaded")
                        .advise(command)
                        .or(phrase!["use ", start]),
                );
                Start::AsSaved
            }
        };
        let tape = if autostarts && self.options.start.overrides() {
            Arc::new(without_autostart(&source.tape, source.index))
        } else {
            source.tape.clone()
        };
        self.machine.load(
            tape,
            Load {
                program: source.index,
                start,
                seed: self.options.seed,
            },
        );
        Ok(())
    }
}

/// Tells of a seed that was picked at random.
pub fn seed_notice(seed: u16) -> Notice {
    let again = Remedy::set(Setting::Seed(Some(seed)));
    phrase![format!("seed {seed} ("), again, " plays this game again)"].into()
}

/// The tape's programs, with NXTLIN in one of them pointed past its last line.
fn without_autostart(tape: &Tape, index: usize) -> Tape {
    let program = &tape.programs()[index];
    let mut bytes = program.image().to_vec();
    image::clear_autostart(&mut bytes);
    let mut tape = tape.clone();
    if let Ok(program) = Program::new(program.name(), &bytes) {
        tape.replace(index, program);
    }
    tape
}
