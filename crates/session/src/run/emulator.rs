//! A machine, with the program it was given and the files around it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::{Report, image};
use zeddy_machine::{Activity, Event, Input, Load, Machine, Start};
use zeddy_tape::{Program, Tape};

use crate::boot;
use crate::card::Card;
use crate::options::StartChoice;
use crate::program::colour_files::ColourFiles;
use crate::program::{Origin, Source};
use crate::run::session::Session;
use crate::settings::Setting;
use crate::timeline::Timeline;
use crate::{Error, Notice, Options, Remedy, phrase};

/// A machine with its program, files and history. The methods that the library passes on are
/// documented there, in `zeddy-emulator`.
#[derive(Clone)]
pub struct Emulator {
    pub(crate) machine: Machine,
    pub(crate) source: Option<Arc<Source>>,
    pub(crate) options: Options,
    pub(crate) card: Option<Arc<Card>>,
    /// As the user was last told.
    is_out_of_paper: bool,
    pub(crate) timeline: Timeline,
    pub(crate) notices: Vec<Notice>,
    /// The latest error report, and what it meant.
    pub(crate) explanation: Option<(Report, String)>,
}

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

    pub(crate) fn around(machine: Machine, source: Option<Arc<Source>>, options: Options) -> Self {
        Self {
            machine,
            source,
            options,
            card: None,
            is_out_of_paper: false,
            timeline: Timeline::default(),
            notices: Vec::new(),
            explanation: None,
        }
    }

    fn ready(mut self) -> Result<Self, Error> {
        // A program that starts itself comes to its first line as the load ends, and
        // `run_until_line` must still be able to find that out.
        self.machine.watch_lines(true);
        self.finish_launch()?;
        self.machine.watch_lines(false);
        Ok(self)
    }
}

impl Emulator {
    /// Boots a machine and begins to load `source`. That ends with [`Event::Ready`], which
    /// [`Session::finish_launch`] runs to. A window shows the wait when the tape is real.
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
        let doubt = boot::roms::doubt(
            emulator.machine.model(),
            emulator.machine.firmware(),
            options,
        );
        emulator.notices.extend(doubt);
        match (source.filter(|it| it.cartridge.is_none()), options.seed) {
            (Some(source), _) => emulator.begin_load(&source)?,
            (None, Some(seed)) => emulator.machine.set_seed(seed),
            (None, None) => {}
        }
        emulator.timeline.note_launch(&emulator.machine);
        Ok(emulator)
    }

    fn begin_load(&mut self, source: &Source) -> Result<(), Error> {
        if self.machine.activity() != Activity::Loading {
            let (model, firmware) = (self.machine.model(), self.machine.firmware());
            return Err(boot::roms::cannot_load(model, firmware, &self.options));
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
        let start = match self.options.start {
            StartChoice::At(line) => Start::Goto(line),
            _ if program.first_line().is_none() => Start::AsSaved,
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
        let overridden =
            autostarts && matches!(self.options.start, StartChoice::At(_) | StartChoice::Never);
        let tape = if overridden {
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

    /// [`Session::advance`], with no limit and no observer.
    pub fn advance(&mut self, deadline: u64) -> Option<Event> {
        Session::new(self).advance(deadline).unwrap_or_default()
    }

    /// Does what one of the machine's events asks of the files. Returns it if it is still news.
    pub fn handle(&mut self, event: Event) -> Option<Event> {
        match &event {
            _ if self.handle_addons(&event) => return None,
            Event::TapeWanted(name) if self.find_tape(name) => return None,
            Event::Report(report) => self.note_report(*report),
            Event::Ready => {
                let tape = self.machine.tape().clone();
                self.put_latest_save_on_tape();
                if !Arc::ptr_eq(&tape, self.machine.tape()) {
                    self.note_change();
                }
            }
            Event::Saved(program) => {
                if let Err(problem) = self.save_program(program) {
                    return Some(Event::SaveFailed(problem));
                }
            }
            _ => {}
        }
        self.notices.extend(self.memory_advice(&event));
        self.notices.extend(self.rom_advice(&event));
        Some(event)
    }

    /// The one way in for what a user does, so that it can be recorded and replayed.
    pub fn apply(&mut self, input: Input) {
        self.timeline.log(&self.machine, input.clone());
        self.machine.apply(input);
    }

    pub fn input_log(&self) -> &[(u64, Input)] {
        self.timeline.inputs()
    }

    /// Leaves a message for the user, which the front end takes.
    pub fn notify(&mut self, notice: impl Into<Notice>) {
        self.notices.push(notice.into());
    }

    pub fn frame_t_states(&self) -> u64 {
        self.machine.model().frame_t_states()
    }

    /// Things that the user should be told, since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let was_out = std::mem::replace(&mut self.is_out_of_paper, self.machine.is_out_of_paper());
        if self.is_out_of_paper && !was_out {
            let rows = zeddy_addons::ROLL_ROWS;
            self.notify(format!(
                "the printer's paper has run out after {rows} rows, and the rest is not kept"
            ));
        }
        std::mem::take(&mut self.notices)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    pub fn set_save_dir(&mut self, folder: Option<PathBuf>) {
        self.options.save_dir = folder;
    }

    pub fn options(&self) -> &Options {
        &self.options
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
