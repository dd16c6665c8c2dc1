//! Following a run.

use std::any::Any;
use std::time::Duration;

use zeddy_machine::{Event, Machine, Picture};

use crate::{Emulator, Error};

/// Follows a [`Session`](crate::Session), as a recording or a profile does, whichever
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

    /// Whether [`Self::run`] is to be called. A session can have only one such observer.
    fn follows_instructions(&self) -> bool {
        false
    }

    /// Takes the machine on as `run` would, but in steps of its own choosing. It may also step the
    /// machine by itself, unless `run` is a debugger's, which must see every instruction too.
    fn run(
        &mut self,
        machine: &mut Machine,
        end: u64,
        run: &mut dyn FnMut(&mut Machine, u64) -> Option<Event>,
        is_debugged: bool,
    ) -> Option<Event> {
        run(machine, end)
    }

    /// Whether [`Self::sound`] is to be called. Making sound costs speed.
    fn wants_sound(&self) -> bool {
        false
    }

    /// The sound since the last call, at `zeddy_addons::SAMPLE_RATE`.
    fn sound(&mut self, samples: &[f32]) {}

    /// A person is watching the run, so pictures come by [`Self::shown`], in real time.
    fn watched(&mut self) {}

    /// Whether it needs every picture that is shown, and not only the last. Making them costs speed.
    fn wants_pictures(&self) -> bool {
        false
    }

    /// A person has seen this picture, for so long.
    fn shown(&mut self, picture: &Picture, time: Duration) {}

    /// The machine is about to be rewound or replaced.
    fn leaving(&mut self, emulator: &mut Emulator) {}

    /// Writes what was promised. It is called once, however the run ends.
    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        Ok(())
    }
}
