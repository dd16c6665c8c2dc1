//! Playing a session again, to find what a scenario must say of it.

use zeddy_machine::{Event, Input, Keys, T_STATES_PER_SECOND};
use zeddy_session::{Emulator, Error, ErrorKind};
use zeddy_session::{Goal, Session, replay};

use crate::event_log::incident_of;
use crate::scenario::Incident;

/// A session that is ended while BASIC is busy is taken on to its next wait, if that is this near.
const RUN_ON_SECONDS: u64 = 120;

/// A session, as it was found by playing it again.
pub(super) struct Play {
    /// The machine as the program starts.
    pub start: Emulator,
    pub inputs: Vec<(u64, Input)>,
    pub incidents: Vec<Incident>,
    pub end: Emulator,
}

impl Play {
    pub(super) fn replay(played: &Emulator) -> Result<Self, Error> {
        let unplayable = || {
            let problem = "this session can't be played again from its keys alone, since a saved state \
                           or another file came into it; record one that begins with the program";
            Error::new(ErrorKind::File, problem)
        };
        let mut start = played.relaunch().ok_or_else(unplayable)?;
        Session::new(&mut start).finish_launch()?;
        // Keys wait for the load to end, so those given during it count as given then.
        let log = played.input_log().iter();
        let mut inputs: Vec<_> = log
            .map(|(clock, input)| (start.t_states().max(*clock), input.clone()))
            .collect();

        let (mut end, mut incidents) = (start.clone(), Vec::new());
        replay(
            &mut end,
            &inputs,
            played.t_states().max(start.t_states()),
            |end, clock| {
                let _ = Session::new(end).run_to_clock(clock, &mut noting(&mut incidents));
            },
        );
        if !played.machine().is_launching() && end.memory() != played.memory() {
            return Err(unplayable());
        }

        let (mut later, mut later_incidents) = (end.clone(), incidents.clone());
        let deadline = end.t_states() + RUN_ON_SECONDS * T_STATES_PER_SECOND;
        if !end.machine().polls_keyboard()
            && Session::new(&mut later)
                .run_to(&Goal::Wait, deadline, &mut noting(&mut later_incidents))
                .is_ok()
        {
            (end, incidents) = (later, later_incidents);
        }
        drop_idle_inputs(&mut inputs, end.machine().replies_left());
        Ok(Self {
            start,
            inputs,
            incidents,
            end,
        })
    }

    pub(super) fn ends_waiting(&self) -> bool {
        self.end.machine().prompt().is_some() && self.end.machine().held_keys().is_empty()
    }
}

/// Drops the replies that no INPUT asked for, and holds that change nothing.
fn drop_idle_inputs(inputs: &mut Vec<(u64, Input)>, replies_left: usize) {
    let is_reply = |input: &Input| matches!(input, Input::Reply(_));
    let mut replies_taken = inputs
        .iter()
        .filter(|(_, input)| is_reply(input))
        .count()
        .saturating_sub(replies_left);
    let mut held = Keys::NONE;
    inputs.retain(|(_, input)| match input {
        Input::Hold(keys) => std::mem::replace(&mut held, *keys) != *keys,
        Input::Reply(_) => replies_taken
            .checked_sub(1)
            .map(|left| replies_taken = left)
            .is_some(),
        _ => true,
    });
}

/// A check that fails nothing, and lists each different incident.
pub(super) fn noting(
    incidents: &mut Vec<Incident>,
) -> impl FnMut(&mut Emulator, &Event) -> Result<(), Error> {
    move |_, event| {
        incidents.extend(incident_of(event).filter(|incident| !incidents.contains(incident)));
        Ok(())
    }
}
