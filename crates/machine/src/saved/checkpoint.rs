//! A state together with the tape that was in the deck: all that is needed to go back.

use std::sync::Arc;

use zeddy_tape::{Signal, Tape};

use crate::{Machine, State};

#[derive(Clone)]
pub struct Checkpoint {
    state: Box<State>,
    tape: Arc<Tape>,
    signal: Arc<Signal>,
    pub(crate) rows_printed: usize,
}

impl Checkpoint {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A machine that runs on from here, unseen and unheard, with blank paper in its printer.
    pub fn to_machine(&self) -> Machine {
        let mut machine = Machine::from_state(self.state.clone());
        (machine.tape, machine.peripherals.signal) = (self.tape.clone(), self.signal.clone());
        machine
            .peripherals
            .addons
            .paper
            .resize(self.rows_printed, Default::default());
        machine.state.hardware.show_border(&mut machine.peripherals);
        machine
    }

    /// False if `later` has had a tape or an add-on put in, which no input would do again.
    pub fn can_lead_to(&self, later: &Machine) -> bool {
        Arc::ptr_eq(&self.tape, &later.tape)
            && self.state.hardware.addons.fitted() == later.fitted()
    }
}

impl Machine {
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            state: self.state.clone(),
            tape: self.tape.clone(),
            signal: self.peripherals.signal.clone(),
            rows_printed: self.peripherals.addons.paper.len(),
        }
    }

    /// [`Self::restore`], with the tape as well. What was printed since is taken back.
    pub fn resume(&mut self, checkpoint: &Checkpoint) {
        self.restore(&checkpoint.state);
        self.peripherals
            .addons
            .paper
            .truncate(checkpoint.rows_printed);
        (self.tape, self.peripherals.signal) = (checkpoint.tape.clone(), checkpoint.signal.clone());
    }
}
