//! Following a scenario's events, and judging those that it has not allowed.

use std::collections::BTreeMap;

use zeddy_machine::{Event, Input, T_STATES_PER_SECOND};
use zeddy_session::{Emulator, Error, ErrorKind};
use zeddy_session::{Goal, Session};

use crate::scenario::Incident;

/// What the machine has told of itself.
#[derive(Clone, Default)]
pub(crate) struct EventLog {
    /// How often each line has run, if that is being counted.
    pub line_counts: Option<BTreeMap<u16, u64>>,
    pub saved: Vec<String>,
    pub is_refusing: bool,
}

impl EventLog {
    pub(crate) fn note(
        &mut self,
        emulator: &mut Emulator,
        event: &Event,
        allowed: &[Incident],
    ) -> Result<(), Error> {
        match event {
            Event::Line(line) => {
                // The tape holds the listing and what it saved. Any more is another program's LOAD.
                let is_own = emulator.machine().tape().programs().len() <= 1 + self.saved.len();
                if let Some(counts) = self.line_counts.as_mut().filter(|_| is_own) {
                    *counts.entry(*line).or_default() += 1;
                }
                return Ok(());
            }
            Event::Saved(program) => self.saved.push(program.name_text()),
            Event::SyntaxError { .. } => self.is_refusing = true,
            Event::Waiting(_) => self.is_refusing = false,
            _ => {}
        }
        let Some(incident) = incident_of(event) else {
            return emulator.check(event);
        };
        if allowed.iter().any(|allowed| allowed.covers(incident)) {
            return Ok(());
        }
        let message = match event {
            Event::Report(report) => {
                show_report(emulator);
                let place = emulator.listing().place(report.line);
                format!(
                    "the program stopped with report {report}{}: {}",
                    place.map_or(String::new(), |place| format!(" at {place}")),
                    emulator.explain(*report)
                )
            }
            Event::SyntaxError { in_input: true } => "BASIC refused the reply to INPUT".into(),
            Event::SyntaxError { in_input: false } => "the editor refused the line".into(),
            _ => "the program reset the machine".into(),
        };
        let wanted = allowed
            .iter()
            .rev()
            .find(|allowed| matches!(allowed, Incident::Report(_)));
        let message = match (incident, wanted) {
            (Incident::Report(_), Some(wanted)) => {
                format!("{message}; the report expected was {wanted}")
            }
            _ => message,
        };
        Err(Error::new(ErrorKind::Reset, message))
    }
}

pub(crate) fn incident_of(event: &Event) -> Option<Incident> {
    match event {
        Event::Reset => Some(Incident::Reset),
        Event::SyntaxError { .. } => Some(Incident::Refusal),
        Event::Report(report) if report.is_error() => Some(Incident::Report((*report).into())),
        _ => None,
    }
}

/// Runs on until the report is on the screen, with no queued key to wipe it off.
fn show_report(emulator: &mut Emulator) {
    emulator.apply(Input::Break);
    let deadline = emulator.t_states() + T_STATES_PER_SECOND;
    // Whatever else goes wrong, the report is the failure to tell.
    let _ = Session::new(emulator).run_to(&Goal::Wait, deadline, &mut |_, _| Ok(()));
}
