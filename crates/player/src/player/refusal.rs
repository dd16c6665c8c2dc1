//! A remedy belongs to what was refused: choosing a ROM for a tape that would not open opens that
//! tape, and does not restart what is running.

use zeddy_session::settings::Setting;
use zeddy_session::{Error, Notice, Source, StartChoice};

use super::choices::configure;
use super::state::{Player, Refusal};
use crate::command::Command;
use crate::program::is_named_as_state;

impl Player {
    /// Carries out a command that opens something, with these changes to the settings. They are
    /// kept only if it opens.
    pub(super) fn try_to_open(&mut self, command: Command, changes: Vec<Setting>) {
        self.attempt(command, changes, None);
    }

    /// The same, with the command's file if that has been `read` already.
    pub(super) fn attempt(
        &mut self,
        command: Command,
        changes: Vec<Setting>,
        read: Option<Result<Source, Error>>,
    ) {
        self.shelf.refresh(&*self.host);
        let logged = self.messages.log.len();
        match &command {
            Command::Open(path) if is_named_as_state(path) => self.open_state(path, &changes),
            Command::Open(path) | Command::OpenInFile(path, _) => {
                let mut options = self.options_for_another_program(StartChoice::Start);
                // Reading a listing or a state depends on them too.
                configure(&mut options, &changes);
                if let Command::OpenInFile(_, index) = command {
                    options.program = Some((index + 1).to_string());
                }
                if read.is_none() && self.begin_reading(path, &options, (&command, &changes)) {
                    return;
                }
                let source = read.unwrap_or_else(|| Source::open(path, &options));
                self.open(path, source, options, &changes)
            }
            Command::OpenBuiltIn(name) => self.open_built_in(name, &changes),
            Command::OpenOnTape(index) => self.open_on_tape(*index, &changes),
            Command::Undo => self.undo_latest(&changes),
            Command::BringBack(id) => self.bring_back(*id, &changes),
            Command::Set(_) => return self.change_settings(changes),
            _ => self.load_slot(&changes),
        }
        let is_new = |problem: &&Notice| self.messages.log[logged..].contains(problem);
        let Some(problem) = self.messages.problems.first().filter(is_new).cloned() else {
            self.refusal = None;
            if matches!(
                command,
                Command::Open(_)
                    | Command::OpenInFile(..)
                    | Command::OpenBuiltIn(_)
                    | Command::OpenOnTape(_)
            ) {
                self.offer_own_game();
            }
            return self.keep_settings(self.loaded.library_key.clone(), changes);
        };
        self.note_refusal(command, problem, changes);
    }

    pub(super) fn note_refusal(
        &mut self,
        command: Command,
        problem: Notice,
        changes: Vec<Setting>,
    ) {
        // That was found for the program that is running.
        self.loaded.nearby_rom = None;
        self.refusal = Some(Refusal {
            command,
            problem,
            changes,
        });
    }

    pub(super) fn refusal_is_over(&self) -> bool {
        (self.refusal.as_ref()).is_none_or(|it| !self.messages.problems.contains(&it.problem))
    }

    /// If these changes are a remedy for the refusal that is showing, tries again with them.
    pub(super) fn remedy_refusal(&mut self, changes: &[Setting]) -> bool {
        let is_answered = |refusal: &mut Refusal| {
            let mut keys = refusal.problem.remedies().flat_map(|remedy| remedy.keys());
            self.messages.problems.contains(&refusal.problem)
                && keys.any(|key| changes.iter().any(|change| change.key() == key))
        };
        let Some(refusal) = self.refusal.take_if(is_answered) else {
            return false;
        };
        self.try_to_open(refusal.command, [&refusal.changes, changes].concat());
        true
    }
}
