//! Replacing the machine: another program, another model, a reset, a saved state or its own past.

use std::path::Path;

use zeddy_basic::{image, program, text};
use zeddy_machine::{Input, Keys, Prompt};
use zeddy_session::settings::Setting;
use zeddy_session::{Emulator, Error, Options};
use zeddy_session::{Origin, Source, StartChoice};

use super::Player;
use super::choices::{configure, set_machine};
use crate::clipboard;
use crate::command::Command;
use crate::menu::MenuInput;
use crate::program::{ProgramName, built_in, is_named_as_state, read_state};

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
            self.loaded.unsaved.note_change(&memory);
        }
    }

    pub(super) fn open(&mut self, path: &Path, changes: &[Setting]) {
        let mut options = self.options_for_another_program(StartChoice::Start);
        // Reading a listing or a state depends on them too.
        configure(&mut options, changes);
        if is_named_as_state(path) {
            self.load_state(path, changes);
        } else if self.start(Source::open(path, &options), options, changes) {
            self.library.note_opened(&*self.host, path);
            // The machine waits meanwhile, and Esc leaves it with the first.
            self.perform(Command::ChooseOnTape);
        }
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
                self.messages
                    .say(format!("Loaded {} again", path.display()));
            }
        }
    }

    pub(super) fn restart(&mut self) {
        let mut options = self.emulator().options().clone();
        options.seed = self.emulator().source().and_then(|it| self.seed_for(it));
        self.relaunch(&options);
    }

    pub(super) fn reset(&mut self) {
        let options = self.options_for_another_program(StartChoice::Start);
        self.launch(Emulator::launch(None, &options));
    }

    /// Loads the same program on a new machine, or the typed one if there is one. Returns false,
    /// with the old machine running, if that can't be done.
    pub(super) fn relaunch(&mut self, options: &Options) -> bool {
        let mut options = options.clone();
        options.real_tape = self.settings.real_tape;
        self.write_unsaved_before_leaving();
        match self.loaded.unsaved.file().map(Path::to_owned) {
            Some(path) => self.load_typed_program(&path, options),
            None => self.launch(Emulator::launch(
                self.emulator().source().cloned(),
                &options,
            )),
        }
    }

    pub(super) fn restore_unsaved(&mut self) {
        let Some(path) = self.loaded.unsaved.offer().map(Path::to_owned) else {
            return self.messages.say("There is no unsaved program");
        };
        self.load_typed_program(&path, self.options_for_another_program(StartChoice::Never));
    }

    /// Puts a kept program back in a new machine, where it is still unsaved.
    fn load_typed_program(&mut self, path: &Path, mut options: Options) -> bool {
        (options.program, options.start, options.real_tape) = (None, StartChoice::Never, false);
        let launched = Source::open(path, &options).and_then(|mut source| {
            (source.name, source.path) = ("Typed program".into(), None);
            Emulator::launch(Some(source.into()), &options)
        });
        if !self.launch(launched) {
            return false;
        }
        self.loaded.unsaved.resume(path);
        self.session.emulator.take_notices();
        self.messages
            .say("Your program is back. Type LIST or RUN, or SAVE \"NAME\" to write it to a file.");
        true
    }

    pub(super) fn load_slot(&mut self, changes: &[Setting]) {
        let number = self.loaded.slot;
        match self.slot(number).saved_file() {
            Some(path) => self.load_state(&path, changes),
            None => self.messages.say(format!(
                "Slot {number} is empty; F5 saves the machine in it"
            )),
        }
    }

    fn load_state(&mut self, path: &Path, changes: &[Setting]) {
        let mut options = self.emulator().options().clone();
        configure(&mut options, changes);
        match read_state(self.host.files(), path, &options) {
            Ok(mut emulator) => {
                // The program that is open comes first, since a slot is far from its folder.
                let open = self.emulator().source().and_then(|it| it.path.clone());
                for file in open.as_deref().into_iter().chain([path]) {
                    if let Err(error) = emulator.find_program_beside(file) {
                        return self.messages.complain(error);
                    }
                }
                let lines = program::area(emulator.memory());
                let is_same_program = lines == program::area(self.machine().memory());
                self.replace(emulator, is_same_program);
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
            self.keyboard.clear(&mut self.session.emulator);
            self.session.go_back(clock);
            self.after_jump();
        }
        if self.machine().clock() == now {
            self.messages.say("This is as far back as rewind goes");
        }
    }

    /// The same machine, without what was chosen for the last program alone.
    fn options_for_another_program(&self, start: StartChoice) -> Options {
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
            Emulator::launch(Some(source.into()), &options)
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
        self.replace(emulator, false);
        self.transport.paused = false;
        true
    }

    fn replace(&mut self, emulator: Emulator, is_same_program: bool) {
        self.write_unsaved_before_leaving();
        self.keyboard.editor.entered_line = false;
        if !is_same_program {
            self.loaded.unsaved.leave();
        }
        self.keyboard.clear(&mut self.session.emulator);
        self.loaded.name = ProgramName::of(&emulator);
        (self.loaded.library_key, self.settings) =
            self.choices_for(emulator.source().map(|it| &**it));
        if emulator.machine().paper().is_empty() {
            self.loaded.paper.tear_off(self.session.emulator.machine());
        }
        self.session.replace(emulator);
        self.after_jump();
        self.messages.dismiss();
        self.transport.shown.clear();
    }

    fn after_jump(&mut self) {
        // Whatever was held then is not held now.
        if !self.machine().held_keys().is_empty() {
            self.session.emulator.apply(Input::Hold(Keys::NONE));
        }
        self.keyboard.clear(&mut self.session.emulator);
        self.coach.forget_round();
        self.begin_drawing();
    }

    pub(super) fn begin_drawing(&mut self) {
        let machine = self.session.emulator.machine_mut();
        machine.set_drawing(true);
        self.loaded.picture_stale_until =
            machine.clock() + FRAMES_TO_FIRST_PICTURE * machine.model().frame_t_states();
    }
}
