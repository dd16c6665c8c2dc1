//! Changing settings, and bringing in those that each program has for itself.

use zeddy_session::Source;
use zeddy_session::{Emulator, Options};

use super::Player;
use crate::library::{self, PER_PROGRAM};
use crate::settings::Settings;

/// A change to one of these needs a new machine.
const OF_THE_MACHINE: [&str; 4] = ["model", "ram", "ramtop", "rom"];

impl Player {
    /// Makes all of the changes, or none. No text gives a setting's default.
    pub(super) fn change_settings(&mut self, changes: &[(&'static str, Option<String>)]) {
        let (mut settings, mut options) =
            (self.settings.clone(), self.emulator().options().clone());
        for (name, text) in changes {
            if let Err(problem) = settings.set(name, text.as_deref()) {
                return self.messages.complain(problem);
            }
            match *name {
                "model" => options.model = settings.model,
                "ram" => options.ram = settings.ram,
                "ramtop" => options.ramtop = settings.ramtop,
                "rom" => (options.rom, options.rom_image) = (settings.rom.clone(), None),
                "speed" => self.transport.fast_forward = false,
                "real-tape" => {
                    let emulator = &mut self.session.emulator;
                    emulator.machine_mut().set_real_tape(settings.real_tape);
                    emulator.note_change();
                }
                _ => {}
            }
        }
        // An edited program comes back as a typed one, but the choice is still for its file.
        let key = self.choices.key.clone();
        let needs_machine = changes
            .iter()
            .any(|(name, _)| OF_THE_MACHINE.contains(name));
        if needs_machine && !self.relaunch(&options) {
            return;
        }
        self.settings = settings;
        for (name, text) in changes.iter().filter(|(name, _)| *name != "full-screen") {
            self.remember(
                key.as_deref().filter(|_| PER_PROGRAM.contains(name)),
                name,
                text.as_deref(),
            );
        }
    }

    /// Makes the present value of one of a program's own settings the default.
    pub(super) fn use_for_every_program(&mut self, name: &'static str) {
        let text = self.settings.text(name);
        self.remember(None, name, text.as_deref());
        if let Some(key) = self.choices.key.clone() {
            self.remember(Some(&key), name, text.as_deref());
        }
        self.messages
            .say("Every program now gets this, unless it has a choice of its own");
    }

    /// Keeps a choice for the program with this key, or else for all.
    fn remember(&mut self, key: Option<&str>, name: &str, text: Option<&str>) {
        let remembered = match key {
            Some(key) => self.choices.remember(&*self.host, key, name, text),
            None => (self.choices.defaults.set(name, text))
                .and_then(|()| Settings::remember(&*self.host, name, text)),
        };
        self.choices.flagged.retain(|&flagged| flagged != name);
        if let Err(problem) = remembered {
            self.messages
                .complain(format!("This choice will not be remembered: {problem}"));
        }
    }

    /// A program's name in the library, and the settings that it is to have.
    pub(super) fn choices_for(&self, source: Option<&Source>) -> (Option<String>, Settings) {
        let key = source.and_then(|source| library::key_of(&*self.host, source));
        let mut settings = self.settings.clone();
        if key != self.choices.key {
            settings = self.choices.apply(&*self.host, key.as_deref(), settings);
        }
        (key, settings)
    }

    /// The first machine was made before its program was known, so it may have to be made again.
    pub(super) fn apply_first_choices(&mut self) {
        let source = self.emulator().source().cloned();
        (self.choices.key, self.settings) = self.choices_for(source.as_deref());
        let (defaults, mut options) = (&self.choices.defaults, self.emulator().options().clone());
        let is_own = |name: &&str| self.settings.text(name) != defaults.text(name);
        if !self.machine().is_launching() || !OF_THE_MACHINE.iter().any(is_own) {
            return;
        }
        set_machine(&mut options, &self.settings);
        if let Ok(mut emulator) = Emulator::launch(source, &options) {
            for (_, input) in self.emulator().timeline().inputs() {
                emulator.apply(input.clone());
            }
            self.session.replace(emulator);
        }
    }
}

pub(super) fn set_machine(options: &mut Options, settings: &Settings) {
    (options.model, options.ram, options.ramtop) = (settings.model, settings.ram, settings.ramtop);
    options.real_tape = settings.real_tape;
}
