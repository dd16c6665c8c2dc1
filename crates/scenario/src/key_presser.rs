//! Keys for a routine that is called. The machine's own typist can't give them, since it follows
//! the firmware, which knows nothing of the call.

use std::collections::VecDeque;

use zeddy_machine::{Input, Keys};
use zeddy_session::Emulator;
use zeddy_session::Observer;

/// A routine that first waits for no key finds none.
const LEAD_FRAMES: u64 = 2;
/// Each key is down for this long, and then up for as long.
const PRESS_FRAMES: u64 = 8;

pub(crate) struct KeyPresser {
    /// The keys to hold, each from its clock.
    changes: VecDeque<(u64, Keys)>,
    held_before: Keys,
}

impl KeyPresser {
    pub(crate) fn new(emulator: &Emulator, keys: &[Keys]) -> Self {
        let (frame, held) = (emulator.frame_t_states(), emulator.machine().held_keys());
        let clocks =
            (0..).map(|turn| emulator.t_states() + (LEAD_FRAMES + turn * PRESS_FRAMES) * frame);
        Self {
            changes: clocks
                .zip(keys.iter().flat_map(|&keys| [held | keys, held]))
                .collect(),
            held_before: held,
        }
    }

    /// Lets go, and tells how many keys were never pressed.
    pub(crate) fn stop(self, emulator: &mut Emulator) -> usize {
        if emulator.machine().held_keys() != self.held_before {
            emulator.apply(Input::Hold(self.held_before));
        }
        self.changes.len() / 2
    }
}

impl Observer for KeyPresser {
    fn advanced(&mut self, emulator: &mut Emulator) {
        let now = emulator.t_states();
        if let Some((_, keys)) = self.changes.pop_front_if(|(clock, _)| *clock <= now) {
            emulator.apply(Input::Hold(keys));
        }
    }
}
