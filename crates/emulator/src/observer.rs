//! Following a run.

use std::any::Any;

use zeddy_machine::Event;

use crate::{Emulator, Error};

/// Follows a [`Session`](crate::internal::Session), as a recording or a profile does, whichever
/// front end runs it. It speaks to the user through [`Emulator::notify`].
#[allow(unused_variables)]
pub trait Observer: Any {
    /// It has joined the session, or the machine has been rewound or replaced, and the clock may
    /// have gone back. This is the place to switch on what it needs of the machine.
    fn begin(&mut self, emulator: &mut Emulator) {}

    /// The machine has stopped at an event.
    fn event(&mut self, emulator: &mut Emulator, event: &Event) {}

    /// The machine has run on. This is called at least once in each frame's time.
    fn advanced(&mut self, emulator: &mut Emulator) {}

    /// Whether [`Self::sound`] is to be called. Making sound costs speed.
    fn wants_sound(&self) -> bool {
        false
    }

    /// The sound since the last call, at `zeddy_addons::SAMPLE_RATE`.
    fn sound(&mut self, samples: &[f32]) {}

    /// The machine is about to be rewound or replaced.
    fn leaving(&mut self, emulator: &mut Emulator) {}

    /// Writes what was promised. It is called once, however the run ends.
    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        Ok(())
    }
}
