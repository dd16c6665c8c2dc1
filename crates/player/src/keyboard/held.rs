//! Keys held by position, for a program that reads the keyboard itself.
//!
//! Presses and releases keep their order. A press that is too short for the program to see is
//! drawn out, and those that follow wait for it.

use zeddy_machine::{Activity, Input, Keys, Machine};
use zeddy_session::Emulator;

use super::queue::{Queue, Queued};
use crate::press::Key;

/// A loop on INKEY$ goes round in a few frames, and machine code in one or two.
const SHORTEST_FRAMES_IN_BASIC: u64 = 7;
const SHORTEST_FRAMES_IN_MACHINE_CODE: u64 = 3;
/// Machine code that has run for this long is a program, and not a routine that BASIC calls.
const ROUTINE_FRAMES: u64 = 25;

/// What to press in place of `keys`. SPACE is also BREAK, so while BASIC runs the space bar presses
/// 0, the fire key that goes with the ZX81's arrows.
pub(crate) fn without_break(keys: Keys, machine: &Machine) -> Keys {
    let is_basic = match machine.activity() {
        _ if machine.firmware().is_unknown() => false,
        Activity::MachineCode { since } => {
            machine.clock() - since < ROUTINE_FRAMES * machine.model().frame_t_states()
        }
        _ => true,
    };
    let zero = Keys::labelled('0').filter(|_| is_basic && keys == Keys::SPACE);
    zero.unwrap_or(keys)
}

#[derive(Debug)]
struct Down {
    key: Key,
    keys: Keys,
    since: u64,
    drawn_out: bool,
}

#[derive(Debug, Default)]
pub(super) struct Held {
    down: Vec<Down>,
    /// No key goes down before this clock, so that the program sees the last one come up.
    quiet_until: u64,
    /// What the machine was last told.
    applied: Keys,
}

impl Held {
    pub(super) fn is_empty(&self) -> bool {
        self.down.is_empty()
    }

    /// Counts a key as just pressed. Returns false if it is not down.
    pub(super) fn renew(&mut self, key: Key, now: u64) -> bool {
        let down = self.down.iter_mut().find(|down| down.key == key);
        down.map(|down| down.since = now).is_some()
    }

    /// Makes the changes at the head of the queue that are due.
    pub(super) fn update(&mut self, queue: &mut Queue, emulator: &mut Emulator) {
        let machine = emulator.machine();
        let frames = match machine.activity() {
            Activity::MachineCode { .. } => SHORTEST_FRAMES_IN_MACHINE_CODE,
            _ => SHORTEST_FRAMES_IN_BASIC,
        };
        let (now, shortest) = (machine.clock(), frames * machine.model().frame_t_states());
        loop {
            match queue.front() {
                Some(&Queued::Hold(press, keys)) if now >= self.quiet_until => {
                    self.down.push(Down {
                        key: press.key,
                        keys,
                        since: now,
                        drawn_out: false,
                    })
                }
                Some(&Queued::Release(key)) => {
                    if let Some(down) = self.down.iter_mut().find(|down| down.key == key) {
                        if now < down.since + shortest {
                            down.drawn_out = true;
                            break;
                        }
                        let comes_again =
                            matches!(queue.get(1), Some(Queued::Hold(next, _)) if next.key == key);
                        if comes_again || (down.drawn_out && queue.len() > 1) {
                            self.quiet_until = now + shortest;
                        }
                    }
                    self.down.retain(|down| down.key != key);
                }
                _ => break,
            }
            queue.pop_front();
        }
        let keys = self.down.iter().fold(Keys::NONE, |keys, down| {
            keys | match down.key {
                Key::Zx81(_) => down.keys,
                _ => without_break(down.keys, machine),
            }
        });
        if std::mem::replace(&mut self.applied, keys) != keys {
            emulator.apply(Input::Hold(keys));
        }
    }
}
