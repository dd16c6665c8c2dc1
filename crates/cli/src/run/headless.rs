//! A run with no window: at full speed, with replies from the arguments or standard input.

use std::io::{self, IsTerminal, Write};

use crate::status::{Status, say};
use anyhow::Context;
use zeddy_machine::{Event, Input, Prompt};
use zeddy_session::{Emulator, Error, ErrorKind, Report};
use zeddy_session::{End, Session};

use super::args::Args;
use super::start::{Started, show_notices};
use super::stdin::StdinLines;
use zeddy_session::settings::SettingKey;

pub(super) fn run(started: &mut Started, args: &Args) -> anyhow::Result<Status> {
    let session = &mut started.session;
    session.stop = crate::signals::catch();
    // --frames sets its own length, so only a limit that was asked for can cut it short.
    if args.frames.is_none() || args.flags.choices().get(SettingKey::Timeout).is_some() {
        session.limit.seconds = Some(session.emulator.options().timeout_seconds);
    }
    let on_terminal = args.input.is_empty() && io::stdin().is_terminal();
    // With --frames no one is expected to sit and type.
    let reads_stdin = args.input.is_empty() && !(on_terminal && args.frames.is_some());
    let mut run = Run {
        session,
        stdin: reads_stdin.then(StdinLines::default),
        on_terminal,
        screen_on_stderr: started.uses_standard_output,
    };
    let mut outcome = run.play();
    if run.session.emulator.card_has_failed() {
        outcome = outcome.map(|_| Status::Failure);
    }
    // However the run ended, the screen shows how far it got.
    match run.print_screen() {
        Err(error)
            if error.kind() != io::ErrorKind::BrokenPipe && run.session.stop.cause().is_none() =>
        {
            Err(error).context("standard output")
        }
        _ => outcome,
    }
}

struct Run<'a> {
    session: &'a mut Session,
    /// Absent once it has no more replies to give.
    stdin: Option<StdinLines>,
    on_terminal: bool,
    screen_on_stderr: bool,
}

impl Run<'_> {
    fn play(&mut self) -> anyhow::Result<Status> {
        let ends_at_wait = self.session.limit.frames.is_none();
        loop {
            let prompt = self.session.emulator.machine().prompt();
            match (self.session.end(), prompt) {
                (Some(End::Complete), _) => return Ok(status_of(&self.session.emulator)),
                (Some(End::Interrupted), _) => return Err(Error::from(End::Interrupted).into()),
                (_, Some(Prompt::Input { .. })) if self.read_reply()? => {}
                (_, Some(prompt)) if ends_at_wait => return Ok(self.status_at(prompt)),
                (Some(End::TimedOut), _) => {
                    let error = self.session.emulator.timeout_error();
                    return Err(error.advise("raise --timeout, or use --frames").into());
                }
                _ => self.advance()?,
            }
        }
    }

    fn status_at(&self, prompt: Prompt) -> Status {
        match prompt {
            Prompt::Input { .. } => {
                let emulator = &self.session.emulator;
                let line = emulator.line_name(emulator.line().unwrap_or_default());
                say(format_args!(
                    "{line} waits at INPUT and no replies are left; give more with --input"
                ));
                Status::WaitingForInput
            }
            Prompt::Report(report) => status_of_report(&self.session.emulator, report),
            Prompt::Command => Status::Success,
        }
    }

    fn advance(&mut self) -> anyhow::Result<()> {
        // Notices are not kept waiting for longer than this.
        let deadline = self.session.emulator.t_states() + zeddy_machine::T_STATES_PER_SECOND;
        let event = self.session.advance(deadline);
        show_notices(self.session);
        let Ok(Some(event)) = event else {
            return Ok(());
        };
        if event == (Event::SyntaxError { in_input: false }) {
            say("the editor refused a line; its inverse S marks the place");
        }
        match self.session.emulator.check(&event) {
            Err(error) if error.kind() == ErrorKind::RefusedReply && self.on_terminal => say(error),
            Err(error) if error.kind() == ErrorKind::RefusedReply => {
                // The screen that is printed should show the reply cleared.
                let deadline = self.session.emulator.deadline();
                let _ =
                    self.session
                        .run_to(&zeddy_session::Goal::Wait, deadline, &mut Emulator::check);
                return Err(error.into());
            }
            result => result?,
        }
        Ok(())
    }

    /// Queues the next line of standard input as a reply. Returns false if there is none.
    fn read_reply(&mut self) -> anyhow::Result<bool> {
        if self.on_terminal && self.stdin.is_some() {
            self.print_screen()?;
        }
        while let Some(stdin) = &mut self.stdin {
            if self.on_terminal {
                write!(io::stderr(), "> ")?;
            }
            let Some(line) = stdin.read(&self.session.stop)? else {
                self.stdin = None;
                break;
            };
            match zeddy_session::reply(&line) {
                Ok(reply) => {
                    self.session.emulator.apply(Input::Reply(reply));
                    return Ok(true);
                }
                Err(error) if self.on_terminal => say(error),
                Err(error) => return Err(Error::new(ErrorKind::RefusedReply, error).into()),
            }
        }
        Ok(false)
    }

    fn print_screen(&self) -> io::Result<()> {
        let rows = self.session.emulator.screen().join("\n") + "\n";
        match self.screen_on_stderr {
            true => io::stderr().write_all(rows.as_bytes()),
            false => io::stdout().write_all(rows.as_bytes()),
        }
    }
}

/// The status for the report that a run has ended with, if any. An error is said.
pub(super) fn status_of(emulator: &Emulator) -> Status {
    let report = emulator.report();
    report.map_or(Status::Success, |report| status_of_report(emulator, report))
}

fn status_of_report(emulator: &Emulator, report: Report) -> Status {
    if !report.is_error() {
        return Status::Success;
    }
    let (meaning, line) = (emulator.explain(report), emulator.line_name(report.line));
    say(format_args!("{report}: {meaning}, {line}"));
    Status::ErrorReport
}
