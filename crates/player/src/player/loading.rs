//! Making the next machine: another program, another model, a reset, a saved state or its own past.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::{image, program, text};
use zeddy_machine::Prompt;
use zeddy_session::settings::Setting;
use zeddy_session::{Emulator, Error, Notice, Options};
use zeddy_session::{Origin, Source, StartChoice};

use super::choices::{configure, set_machine};
use super::state::Player;
use crate::clipboard;
use crate::command::Command;
use crate::menu::MenuInput;
use crate::program::{NO_PROGRAM, built_in, read_state};
use crate::storage::kept::Kept;
use crate::typed::{Typed, tape_image};

/// A TV that has just been switched on takes this long to show a whole picture.
const FRAMES_TO_FIRST_PICTURE: u64 = 3;

impl Player {
    /// A listing is loaded, or added to the program being edited. Other text is typed.
    pub fn paste(&mut self, text: &str) {
        let text = text::with_newlines(text.trim_start_matches('\u{FEFF}'));
        if self.menu().is_some() {
            self.use_menu(MenuInput::Paste(text));
        } else if clipboard::is_listing(&text) {
            self.paste_listing(&text);
        } else {
            self.keyboard.paste_text(&text);
        }
    }

    fn paste_listing(&mut self, text: &str) {
        let options = self.options_for_another_program(StartChoice::Never);
        let source = match Source::from_bytes(text.as_bytes(), "Pasted listing", &options) {
            Ok(source) => source,
            Err(error) => return self.messages.complain(error),
        };
        let joins_program = matches!(
            self.machine().prompt(),
            Some(Prompt::Command | Prompt::Report(_))
        ) && !self.loaded.name.is_built_in
            && !program::area(self.machine().memory()).is_empty();
        let memory = image::to_memory(source.program().image());
        if let Some(lines) = clipboard::typable_lines(&memory).filter(|_| joins_program) {
            self.messages
                .say(format!("Adding {} lines to the program", lines.len()));
            self.keyboard.paste_lines(lines);
        } else if self.start(Ok(source), options, &[]) {
            self.note_typed(tape_image(&memory).map(|image| Typed::new(image, &memory)));
        }
    }

    pub(super) fn open(
        &mut self,
        path: &Path,
        source: Result<Source, Error>,
        options: Options,
        changes: &[Setting],
    ) {
        let is_chosen = options.program.is_some();
        if self.start(source, options, changes) {
            self.library.note_opened(&*self.host, path);
            // The machine waits meanwhile, and Esc leaves it with the first.
            if !is_chosen {
                self.perform(Command::ChooseOnTape);
            }
        }
    }

    pub(super) fn open_state(&mut self, path: &Path, changes: &[Setting]) {
        // The ROMs and the card that were chosen for the loaded program are not for this one.
        let mut options = self.emulator().options().clone();
        set_machine(&mut options, &self.choices_for(None).1);
        self.load_state(path, options, changes);
    }

    pub(super) fn open_built_in(&mut self, name: &str, changes: &[Setting]) {
        let options = self.options_for_another_program(StartChoice::Start);
        self.start(built_in(name, &options), options, changes);
    }

    pub(super) fn open_on_tape(&mut self, index: usize, changes: &[Setting]) {
        if let Some(source) = self.emulator().source().and_then(|it| it.choose(index)) {
            let mut options = self.options_for_another_program(StartChoice::Start);
            options.program = Some((index + 1).to_string());
            self.start(Ok(source), options, changes);
        }
    }

    pub(super) fn reload_watched_file(&mut self) {
        let watch = self.loaded.watch.as_mut();
        if let Some(path) = watch.and_then(|watch| watch.poll(&*self.host)) {
            let options = self.emulator().options().clone();
            if self.start(Source::open(&path, &options), options, &[]) {
                let news = format!("Loaded {} again", path.display());
                self.messages.say(Notice::new(news).naming(&path));
            }
        }
    }

    pub(super) fn restart(&mut self) {
        if let Some(source) = self.published.clone() {
            let options = self.options_for_another_program(StartChoice::Start);
            self.start(Ok(source), options, &[]);
            return;
        }
        let mut options = self.emulator().options().clone();
        options.seed = self.emulator().source().and_then(|it| self.seed_for(it));
        // A state does not say whether its program came from a listing, which would start.
        if self.keeping.is_resumed && options.start == StartChoice::UnlessTape {
            options.start = StartChoice::Start;
        }
        self.relaunch(&options, &[]);
    }

    pub(super) fn reset(&mut self) {
        let options = self.options_for_another_program(StartChoice::Start);
        self.launch(self.with_roms(&options, &[], |it| Emulator::launch(None, it)));
    }

    /// Loads the same program on a new machine, or the typed one if there is one. Returns false,
    /// with the old machine running, if that can't be done.
    pub(super) fn relaunch(&mut self, options: &Options, changes: &[Setting]) -> bool {
        let mut options = options.clone();
        options.real_tape = self.settings.real_tape;
        let source = self.emulator().source().cloned();
        let entered = self.keyboard.editor.entered_line;
        let typed = (entered
            .then(|| Typed::once_entered(self.machine()))
            .flatten())
        .or(self.keeping.typed.clone())
        .or_else(|| Typed::of(self.machine()).filter(|_| source.is_none()));
        match typed {
            Some(typed) => {
                let title = source.is_some().then(|| self.loaded.name.title.clone());
                let file = self.source_path().map(Path::to_owned);
                let source = typed_source(&typed.image, title, file, &options);
                self.load_typed_program(source, typed.is_saved, options, changes)
            }
            None => self.launch(
                self.with_roms(&options, changes, |it| Emulator::launch(source.clone(), it)),
            ),
        }
    }

    pub(super) fn restore_unsaved(&mut self) {
        let Some(Kept {
            program: Some(image),
            label,
            ..
        }) = self.unsaved()
        else {
            return self.messages.say("There is no unsaved program");
        };
        let options = self.options_for_another_program(StartChoice::Never);
        let title = Some(label.title.clone()).filter(|it| it != NO_PROGRAM);
        let source = typed_source(image, title, label.file.clone(), &options);
        self.load_typed_program(source, false, options, &[]);
    }

    /// Puts a typed program in a new machine.
    fn load_typed_program(
        &mut self,
        source: Result<(Source, Typed), Error>,
        is_saved: bool,
        mut options: Options,
        changes: &[Setting],
    ) -> bool {
        (options.program, options.start, options.real_tape) = (None, StartChoice::Never, false);
        let mut typed = None;
        let launched = source.and_then(|(source, program)| {
            typed.insert(program).is_saved = is_saved;
            let source = Some(Arc::new(source));
            self.with_roms(&options, changes, |it| Emulator::launch(source.clone(), it))
        });
        if !self.launch(launched) {
            return false;
        }
        self.note_typed(typed);
        self.keep_for_next_run();
        self.session.emulator.take_notices();
        self.messages
            .say("Your program is back. Type LIST or RUN, or SAVE \"NAME\" to write it to a file.");
        true
    }

    pub(super) fn load_slot(&mut self, changes: &[Setting]) {
        let number = self.loaded.slot;
        match self.slot(number).saved_file() {
            Some(path) => self.load_state(&path, self.emulator().options().clone(), changes),
            None => self.messages.say(format!(
                "Slot {number} is empty; F5 saves the machine in it"
            )),
        }
    }

    fn load_state(&mut self, path: &Path, mut options: Options, changes: &[Setting]) {
        configure(&mut options, changes);
        match self.with_roms(&options, changes, |it| {
            read_state(self.host.files(), path, it)
        }) {
            Ok(mut emulator) => {
                // The program that is open comes first, since a slot is far from its folder.
                let open = self.emulator().source().and_then(|it| it.path.clone());
                for file in open.as_deref().into_iter().chain([path]) {
                    if let Err(error) = emulator.find_program_beside(file) {
                        return self.messages.complain(error);
                    }
                }
                self.replace(emulator);
                self.keeping.is_resumed = true;
                let name = path.file_name().unwrap_or_default().display();
                self.messages.say(format!("Loaded {name}"));
            }
            Err(error) => self.messages.complain(error),
        }
    }

    /// Goes back by this many of the frames that were shown.
    pub(super) fn go_back(&mut self, frames: u32) {
        let now = self.machine().clock();
        if let Some(clock) = self.transport.clock_before(now, frames) {
            self.rewind_to(clock);
        }
        if self.machine().clock() == now {
            self.messages.say("This is as far back as rewind goes");
        }
    }

    /// The same machine, without what was chosen for the last program alone.
    pub(super) fn options_for_another_program(&self, start: StartChoice) -> Options {
        let mut options = self.emulator().options().clone();
        (options.program, options.dialect) = (None, None);
        (options.seed, options.start) = (self.settings.seed, start);
        set_machine(&mut options, &self.choices_for(None).1);
        options
    }

    /// Launches a program. It gets the RAM that it needs if the chosen size is too small.
    fn start(
        &mut self,
        source: Result<Source, Error>,
        mut options: Options,
        changes: &[Setting],
    ) -> bool {
        self.library.refresh(&*self.host);
        let mut too_small = None;
        let started = self.launch(source.and_then(|source| {
            options.seed = self.seed_for(&source);
            set_machine(&mut options, &self.choices_for(Some(&source)).1);
            configure(&mut options, changes);
            // A paste has no tape to play.
            options.real_tape &= options.start != StartChoice::Never;
            let needed = source.program().ram_needed_kb();
            too_small = options.ram.take_if(|ram| ram.kilobytes() < needed);
            let source = Some(Arc::new(source));
            self.with_roms(&options, changes, |it| Emulator::launch(source.clone(), it))
        }));
        if let Some(ram) = too_small.filter(|_| started) {
            self.messages.say(format!(
                "This program does not fit in {}K, so the machine has more RAM",
                ram.kilobytes()
            ));
        }
        started
    }

    fn seed_for(&self, source: &Source) -> Option<u16> {
        let is_tape = matches!(source.origin, Origin::Tape) && source.built_in().is_none();
        (self.settings.seed).or_else(|| (!is_tape).then(|| self.host.random_seed()))
    }

    /// Switches to a new machine, or says why there is none and returns false.
    fn launch(&mut self, launched: Result<Emulator, Error>) -> bool {
        let Ok(emulator) = launched.map_err(|error| self.messages.complain(error)) else {
            return false;
        };
        if let (Some(seed), None) = (emulator.options().seed, self.settings.seed) {
            self.messages.log.push(zeddy_session::seed_notice(seed));
        }
        self.replace(emulator);
        self.transport.paused = false;
        true
    }

    pub(super) fn begin_drawing(&mut self) {
        let machine = self.session.emulator.machine_mut();
        machine.set_drawing(true);
        self.loaded.picture_stale_until =
            machine.clock() + FRAMES_TO_FIRST_PICTURE * machine.model().frame_t_states();
    }
}

/// A typed or changed program, under the name and in the place of the one that it was made from.
fn typed_source(
    image: &[u8],
    title: Option<String>,
    path: Option<PathBuf>,
    options: &Options,
) -> Result<(Source, Typed), Error> {
    let mut options = options.clone();
    options.program = None;
    let source = Source::from_bytes(image, "Typed program", &options)?;
    let typed = Typed::new(image.into(), &source.program().basic_memory());
    let name = title.unwrap_or(source.name.clone());
    Ok((
        Source {
            name,
            path,
            ..source
        },
        typed,
    ))
}
