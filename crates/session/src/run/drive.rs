//! Running the machine, and acting on it as a user does.

use std::sync::Arc;

use zeddy_basic::Report;
use zeddy_machine::{Event, Input, Prompt, T_STATES_PER_SECOND};

use crate::notices::crash::hex_and_decimal;
use crate::run::goal::Goal;
use crate::run::session::Session;
use crate::run::text;
use crate::settings::SettingKey;
use crate::{Emulator, Error, ErrorKind, Notice, Remedy, phrase};

/// Why the machine is waiting for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The program is at an INPUT.
    Input,
    /// The program, or a command, has ended with this report.
    Report(Report),
    /// The editor is showing its cursor.
    Editor,
}

impl Emulator {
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

    pub fn run(&mut self) -> Result<Stop, Error> {
        let deadline = self.deadline();
        loop {
            match self.machine.prompt() {
                Some(Prompt::Input { .. }) => return Ok(Stop::Input),
                Some(Prompt::Report(report)) => return Ok(Stop::Report(report)),
                Some(Prompt::Command) => return Ok(Stop::Editor),
                None => self.advance_in_time(deadline)?,
            }
        }
    }

    pub fn run_frames(&mut self, frames: u32) -> Result<(), Error> {
        let end = self.machine.clock() + u64::from(frames) * self.machine.model().frame_t_states();
        Session::new(self).run_to_clock(end, &mut Self::check)
    }

    pub fn reply(&mut self, text: &str) -> Result<Stop, Error> {
        let reply = text::reply(text)?;
        match self.run()? {
            Stop::Input => self.apply(Input::Reply(reply)),
            stop => {
                let found = match stop {
                    Stop::Report(report) => format!("it has stopped with report {report}"),
                    _ => "it is not running".into(),
                };
                let message = format!("the program does not ask for the reply \"{text}\": {found}");
                return Err(Error::new(ErrorKind::Argument, message));
            }
        }
        self.run()
    }

    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.apply(Input::Type(text::strokes(text)?));
        Ok(())
    }

    pub fn hold_keys(&mut self, names: &[&str]) -> Result<(), Error> {
        self.apply(Input::Hold(text::keys_named(names)?));
        Ok(())
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.apply(Input::Poke {
            address,
            bytes: bytes.to_vec(),
        });
    }

    /// [`Session::run_to`], within the time that the options allow.
    pub fn run_until(&mut self, goal: &Goal) -> Result<(), Error> {
        let deadline = self.deadline();
        Session::new(self).run_to(goal, deadline, &mut Self::check)
    }

    fn advance_in_time(&mut self, deadline: u64) -> Result<(), Error> {
        match self.advance(deadline) {
            Some(event) => self.check(&event),
            None => Err(self.timeout_error()),
        }
    }

    /// [`Session::finish_launch`], with no observer.
    pub fn finish_launch(&mut self) -> Result<(), Error> {
        Session::new(self).finish_launch()
    }

    /// The clock at which a wait that starts now times out.
    pub fn deadline(&self) -> u64 {
        self.machine.clock() + u64::from(self.options.timeout_seconds) * T_STATES_PER_SECOND
    }

    pub fn timeout_error(&self) -> Error {
        let place = self.line().map_or(String::new(), |line| {
            format!(", at {}", self.line_name(line))
        });
        let seconds = self.options.timeout_seconds;
        Error::new(
            ErrorKind::Timeout,
            format!("the program is still running after {seconds} s of emulated time{place}"),
        )
    }

    /// The error that an event means for a run with no one watching. A refused reply is cleared.
    pub fn check(&mut self, event: &Event) -> Result<(), Error> {
        let line = || {
            self.line().map_or(String::new(), |line| {
                format!(" at {}", self.line_name(line))
            })
        };
        let (kind, notice): (_, Notice) = match event {
            Event::Reset => {
                let from = self.last_code_before_reset().map(hex_and_decimal);
                let from = from.map_or(String::new(), |from| format!(", from {from}"));
                let notice = format!("the program reset the machine{}{from}", line());
                (ErrorKind::Reset, notice.into())
            }
            Event::NeedsOriginalRom(need) => self.explain_need(*need),
            Event::SyntaxError { in_input: true } => {
                let notice = Notice::new(format!("BASIC refused the reply to INPUT{}", line()));
                self.apply(Input::ClearLine);
                (
                    ErrorKind::RefusedReply,
                    notice.advise("give a number or an expression"),
                )
            }
            Event::TapeWanted(name) => (ErrorKind::File, self.missing_tape_notice(name)),
            Event::SaveFailed(problem) => {
                let advice = phrase!["choose another ", Remedy::Change(SettingKey::SaveDir)];
                (ErrorKind::File, Notice::new(problem).advise(advice))
            }
            Event::LoadFailed => {
                let notice = Notice::new("the ROM could not load the tape's signal");
                (ErrorKind::File, notice.advise("check the tape and the ROM"))
            }
            Event::LoadCrashed => {
                let name = self.source.as_ref().map_or("", |source| &source.name);
                let notice =
                    Notice::new("the tape is damaged, since loading it crashed the machine");
                (
                    ErrorKind::File,
                    notice.about_file(name).advise("try another copy"),
                )
            }
            _ => return Ok(()),
        };
        Err(Error::new(kind, notice))
    }
}
