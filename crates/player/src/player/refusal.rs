//! A remedy belongs to what was refused: choosing a ROM for a tape that would not open opens that
//! tape, and does not restart what is running.

use zeddy_session::Notice;
use zeddy_session::settings::Setting;

use super::state::{Player, Refusal};
use crate::command::Command;

impl Player {
    /// Carries out a command that opens something, with these changes to the settings. They are
    /// kept only if it opens.
    pub(super) fn try_to_open(&mut self, command: Command, changes: Vec<Setting>) {
        let logged = self.messages.log.len();
        match &command {
            Command::Open(path) => self.open(path, &changes),
            Command::OpenBuiltIn(name) => self.open_built_in(name, &changes),
            Command::OpenOnTape(index) => self.open_on_tape(*index, &changes),
            Command::Undo => self.undo_latest(&changes),
            Command::BringBack(id) => self.bring_back(*id, &changes),
            _ => self.load_slot(&changes),
        }
        let is_new = |problem: &&Notice| self.messages.log[logged..].contains(problem);
        let Some(problem) = self.messages.problems.first().filter(is_new).cloned() else {
            self.refusal = None;
            if matches!(
                command,
                Command::Open(_) | Command::OpenBuiltIn(_) | Command::OpenOnTape(_)
            ) {
                self.offer_own_game();
            }
            return self.keep_settings(self.loaded.library_key.clone(), changes);
        };
        // That was found for the program that is running.
        self.loaded.nearby_rom = None;
        self.refusal = Some(Refusal {
            command,
            problem,
            changes,
        });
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
