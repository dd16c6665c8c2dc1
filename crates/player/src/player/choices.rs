//! Changing settings, and bringing in those that each program has for itself.

use zeddy_session::settings::{Choices, FrontEnd, Setting, SettingKey, Settings};
use zeddy_session::{Emulator, Options, Source};

use super::state::Player;
use crate::command::Command;
use crate::storage::library;
use crate::storage::settings_file;

impl Player {
    /// Makes all of the changes, or none.
    pub(super) fn change_settings(&mut self, changes: Vec<Setting>) {
        if !self.remedy_refusal(&changes) {
            self.change_settings_of(self.emulator().options().clone(), changes);
        }
    }

    pub(super) fn change_settings_of(&mut self, mut options: Options, changes: Vec<Setting>) {
        // A ROM that was taken from the shelf for one model is not for the next.
        if changes.iter().any(|it| it.key() == SettingKey::Model) {
            self.settings.get(SettingKey::Rom).configure(&mut options);
        }
        configure(&mut options, &changes);
        let before = self.settings.clone();
        // An edited program comes back as a typed one, but the choice is still for its file.
        let program = self.loaded.library_key.clone();
        if changes.iter().any(|it| it.key().row().needs_launch) {
            if !self.relaunch(&options, &changes) {
                let problem = self.messages.problems.first().cloned().unwrap_or_default();
                return self.note_refusal(Command::Set(Vec::new()), problem, changes);
            }
            let old = changes.iter().map(|it| before.get(it.key()));
            self.undo.note_old_settings(old.collect());
        }
        self.settings = before;
        self.keep_settings(program, changes);
    }

    /// Puts in force, and remembers, changes that the machine has had if it needed them.
    pub(super) fn keep_settings(&mut self, program: Option<String>, changes: Vec<Setting>) {
        for setting in changes {
            self.settings.set(setting.clone());
            match setting {
                Setting::Speed(_) => self.transport.fast_forward = false,
                Setting::SaveDir(ref folder) => self.session.emulator.set_save_dir(folder.clone()),
                Setting::RealTape(is_on) => {
                    self.session.emulator.machine_mut().set_real_tape(is_on);
                    self.session.emulator.note_change();
                }
                _ => {}
            }
            let is_own = setting.key().row().is_offered_by(FrontEnd::Library);
            self.remember(program.as_deref().filter(|_| is_own), setting);
        }
    }

    /// Makes the present value of one of a program's own settings the default.
    pub(super) fn use_for_every_program(&mut self, key: SettingKey) {
        self.remember(None, self.settings.get(key));
        if let Some(program) = self.loaded.library_key.clone() {
            self.remember(Some(&program), self.settings.get(key));
        }
        self.messages
            .say("Every program now gets this, unless it has a choice of its own");
    }

    /// Keeps a choice for this program, or else for all. It takes the place of a flag.
    fn remember(&mut self, program: Option<&str>, setting: Setting) {
        let (host, key) = (&*self.host, setting.key());
        let is_default = self.flags.remove(key).is_none() && self.defaults.get(key) == setting;
        let remembered = match program {
            Some(program) => {
                (self.library).remember(host, program, key, Some(&setting).filter(|_| !is_default))
            }
            None => {
                self.defaults.set(setting.clone());
                match key {
                    // No one wants the next window to fill the screen because the last one did.
                    SettingKey::FullScreen => Ok(()),
                    _ => settings_file::remember(host, &setting),
                }
            }
        };
        if let Err(problem) = remembered {
            self.messages
                .complain(problem.after("This choice will not be remembered: "));
        }
    }

    /// A program's name in the library, and the settings that it is to have.
    pub(super) fn choices_for(&self, source: Option<&Source>) -> (Option<String>, Settings) {
        let program = source.and_then(|source| library::key_of(&*self.host, source));
        if program == self.loaded.library_key {
            return (program, self.settings.clone());
        }
        let own = program
            .as_ref()
            .map(|it| self.library.choices(&*self.host, it));
        let settings = Choices::resolve(&self.flags, &own.unwrap_or_default(), &self.defaults);
        (program, settings)
    }

    /// The first machine was made before its program was known, so it may have to be made again.
    pub(super) fn apply_first_choices(&mut self) {
        let source = self.emulator().source().cloned();
        (self.loaded.library_key, self.settings) = self.choices_for(source.as_deref());
        let is_own = |&key: &SettingKey| {
            self.settings.get(key) != self.defaults.get(key) && key.row().needs_launch
        };
        if !self.machine().is_launching() || !SettingKey::ALL.iter().any(is_own) {
            return;
        }
        let mut options = self.emulator().options().clone();
        set_machine(&mut options, &self.settings);
        if let Ok(mut emulator) =
            (self.shelf).launch(&options, |it| Emulator::launch(source.clone(), it))
        {
            for (_, input) in self.emulator().timeline().inputs() {
                emulator.apply(input.clone());
            }
            self.session.replace(emulator);
        }
    }
}

pub(super) fn configure(options: &mut Options, changes: &[Setting]) {
    changes.iter().for_each(|it| it.clone().configure(options));
}

/// Gives a launch what can differ from the last one's: a program's own settings, and those that
/// change with no new launch.
pub(super) fn set_machine(options: &mut Options, settings: &Settings) {
    // The running machine has had any change of folder.
    for &key in SettingKey::ALL
        .iter()
        .filter(|&&it| it != SettingKey::SaveDir)
    {
        let row = key.row();
        if row.is_offered_by(FrontEnd::Library) || !row.needs_launch {
            settings.get(key).configure(options);
        }
    }
}
