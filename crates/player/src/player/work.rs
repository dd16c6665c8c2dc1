//! Long work, which shows a sign and leaves the host free to draw and to take keys.

use std::iter::once_with;
use std::path::Path;

use zeddy_machine::Event;
use zeddy_session::settings::Setting;
use zeddy_session::{Options, Source};

use super::state::{Outcome, Player, Work};
use crate::command::Command;
use crate::task::Task;
use crate::text::file_name;

/// A larger file is a recording, which takes a while to hear.
const LARGEST_QUICK_FILE_BYTES: u64 = 2 << 20;

impl Player {
    /// If the session has left an event that makes the run again, hands that to a copy.
    pub(super) fn begin_deferred_work(&mut self) {
        let Some(event) = self.session.deferred().cloned().filter(|_| !self.is_busy()) else {
            return;
        };
        let sign = match self.machine().addons().need() {
            Some(need) => format!("Trying the program with {}…", need.addon.title()),
            None => "The program has crashed. Finding out why…".into(),
        };
        let mut emulator = Box::new(self.emulator().clone());
        self.begin_work(sign, move || {
            let inputs = emulator.input_log().len();
            let news = emulator.handle(event);
            let is_crash = |it: &&Event| matches!(it, Event::Reset | Event::NeedsOriginalRom(_));
            let problem = news
                .as_ref()
                .filter(is_crash)
                .and_then(|it| emulator.check(it).err());
            Outcome::Handled {
                emulator,
                inputs,
                news,
                problem,
            }
        });
    }

    /// Begins to read the file that a command opens, if it is a long one.
    pub(super) fn begin_reading(
        &mut self,
        path: &Path,
        options: &Options,
        (command, changes): (&Command, &[Setting]),
    ) -> bool {
        let file = self.host.files().metadata(path);
        let is_long = file.is_ok_and(|it| it.bytes > LARGEST_QUICK_FILE_BYTES);
        if is_long {
            let sign = format!("Reading {}… Esc gives up.", file_name(path));
            let (path, options) = (path.to_owned(), options.clone());
            let (command, changes) = (command.clone(), changes.to_vec());
            self.begin_work(sign, move || {
                Outcome::Read(command, changes, Source::open(&path, &options).into())
            });
        }
        is_long
    }

    fn begin_work(&mut self, sign: String, work: impl FnOnce() -> Outcome + Send + 'static) {
        self.drop_work();
        self.messages.say(&sign);
        self.work = Some(Work {
            sign: sign.into(),
            is_announced: false,
            task: Task::start(&*self.host, once_with(work)),
        });
    }

    /// Called once a frame.
    pub(super) fn continue_work(&mut self) {
        let Some(work) = &mut self.work else {
            return;
        };
        self.messages.say(&work.sign);
        if !std::mem::replace(&mut work.is_announced, true) {
            return;
        }
        let outcome = work.task.poll(&|| false).pop();
        if outcome.is_some() || work.task.is_done() {
            self.drop_work();
        }
        match outcome {
            // A debugger has moved the machine on meanwhile.
            Some(Outcome::Handled { .. }) if self.session.deferred().is_none() => {}
            Some(Outcome::Handled {
                mut emulator,
                inputs,
                news,
                problem,
            }) => {
                // Keys that were pressed meanwhile went to the machine that was waiting.
                for (_, input) in &self.emulator().input_log()[inputs..] {
                    emulator.apply(input.clone());
                }
                self.session.conclude(*emulator, news.as_ref());
                match (news, problem) {
                    (Some(event), Some(problem)) => self.show_problem(&event, problem),
                    (Some(event), None) => self.handle_event(&event),
                    (None, _) => {}
                }
            }
            Some(Outcome::Read(command, changes, source)) => {
                self.attempt(command, changes, Some(*source))
            }
            None => {}
        }
    }

    /// A machine is never kept half way through a refit, which its state could not take up again.
    pub(super) fn finish_refit(&mut self) {
        if self.session.deferred().is_some() && self.machine().addons().need().is_some() {
            self.drop_work();
            if let Ok(Some(event)) = self.session.advance(self.machine().clock()) {
                self.handle_event(&event);
            }
        }
    }

    /// For when its result may no longer fit. An event that is still deferred is begun again.
    pub(super) fn drop_work(&mut self) {
        if let Some(work) = self.work.take() {
            self.messages.withdraw(&work.sign);
        }
    }
}
