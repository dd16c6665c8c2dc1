//! Keys held by position, and the joystick, for a program that reads them itself.
//!
//! Presses and releases keep their order. A press that the program has yet to see is drawn out until
//! it has, and no further, and those that follow wait for it.

use zeddy_addons::Joystick;
use zeddy_machine::{Dwell, Input, Keys, Machine, Seen};
use zeddy_session::Emulator;

use super::queue::{Controls, Queue, Queued};
use crate::press::{Key, Press};

/// How long a press lasts for a program that is not seen to read it.
const BLIND_FRAMES_IN_BASIC: u64 = 7;
const BLIND_FRAMES_IN_MACHINE_CODE: u64 = 3;
/// A terminal repeats a held key at least this often.
pub(super) const REPEAT_FRAMES: u64 = 7;
/// Until it has repeated, a terminal's key may be only a tap.
const FIRST_REPEAT_FRAMES: u64 = 3;
/// How many times as fast as the machine its copies run ahead. BASIC has two, and is slow anyway.
const LOOK_AHEAD_IN_BASIC: u64 = 3;
const LOOK_AHEAD_IN_MACHINE_CODE: u64 = 6;

/// What to press in place of `keys`. SPACE is also BREAK, so while BASIC runs the space bar presses
/// 0, the fire key that goes with the ZX81's arrows.
pub(crate) fn without_break(keys: Keys, machine: &Machine) -> Keys {
    let zero = Keys::labelled('0').filter(|_| keys == Keys::SPACE && machine.is_in_basic());
    zero.unwrap_or(keys)
}

/// The wait for a program to see a change.
struct Wait {
    since: u64,
    dwell: Option<Box<Dwell>>,
    seen: Option<Seen>,
}

struct Down {
    press: Press,
    controls: Controls,
    /// None until the machine has been told.
    wait: Option<Wait>,
    /// A terminal's key stays down until then, in case it repeats.
    not_before: u64,
    drawn_out: bool,
}

/// Keys have come up, and the program must see that before the next goes down.
struct Gap {
    lifted: Controls,
    /// The one key that has to wait, if others need not.
    only_for: Option<Key>,
    wait: Option<Wait>,
}

#[derive(Default)]
pub(super) struct Held {
    down: Vec<Down>,
    gap: Option<Gap>,
    /// What the machine was last told.
    applied: Controls,
    /// The last press was never seen. Those behind it don't wait for a read that is not in sight.
    is_deaf: bool,
    /// When the head of the queue will be due, if that is known.
    due: Option<u64>,
}

impl Wait {
    fn new(machine: &Machine, changed: Controls, undo: &[Input]) -> Self {
        let has_joystick = changed.joystick != Joystick::NONE;
        Self {
            since: machine.clock(),
            dwell: Some(Dwell::new(machine, changed.keys, has_joystick, undo).into()),
            seen: None,
        }
    }

    fn look_ahead(&mut self, machine: &Machine) {
        let waited = machine.clock().saturating_sub(self.since) + machine.model().frame_t_states();
        let pace = match machine.is_in_basic() {
            true => LOOK_AHEAD_IN_BASIC,
            false => LOOK_AHEAD_IN_MACHINE_CODE,
        };
        if let Some(dwell) = &mut self.dwell {
            self.seen = dwell.look_until(self.since + waited * pace);
            self.dwell.take_if(|_| self.seen.is_some());
        }
    }

    /// The clock at which it is over, once that is known.
    fn end(&self, machine: &Machine, is_deaf: bool) -> Option<u64> {
        let frames = match machine.is_in_basic() {
            true => BLIND_FRAMES_IN_BASIC,
            false => BLIND_FRAMES_IN_MACHINE_CODE,
        };
        match (self.seen, &self.dwell) {
            (Some(Seen::By { clock, .. }), _) => Some(clock),
            (None, Some(dwell)) if !is_deaf || dwell.has_reads() => None,
            _ => Some(self.since + frames * machine.model().frame_t_states()),
        }
    }
}

impl Held {
    pub(super) fn is_empty(&self) -> bool {
        self.down.is_empty()
    }

    pub(super) fn is_looking_ahead(&self) -> bool {
        let waits = self.down.iter().map(|down| &down.wait);
        let waits = waits.chain(self.gap.as_ref().map(|gap| &gap.wait));
        waits.flatten().any(|wait| wait.dwell.is_some())
    }

    pub(super) fn due(&self) -> Option<u64> {
        self.due
    }

    /// Keeps a key that is down so, for the next of a terminal's repeats.
    pub(super) fn renew(&mut self, key: Key, machine: &Machine) {
        for down in self.down.iter_mut().filter(|down| down.press.key == key) {
            down.not_before = machine.clock() + REPEAT_FRAMES * machine.model().frame_t_states();
        }
    }

    pub(super) fn let_go(&mut self, emulator: &mut Emulator) {
        *self = Self {
            applied: self.applied,
            ..Self::default()
        };
        // A saved state may have had it leaning.
        self.applied.joystick = emulator.machine().addons().joystick();
        self.apply(emulator);
    }

    /// Makes the changes at the head of the queue that are due.
    pub(super) fn update(&mut self, queue: &mut Queue, emulator: &mut Emulator) {
        let machine = emulator.machine();
        let waits = self.down.iter_mut().map(|down| &mut down.wait);
        let waits = waits.chain(self.gap.as_mut().map(|gap| &mut gap.wait));
        waits.flatten().for_each(|wait| wait.look_ahead(machine));
        self.due = None;
        while match queue.front() {
            Some(&Queued::Hold(press, controls)) => self.press(press, controls, machine),
            Some(&Queued::Release(key)) => self.release(key, queue, machine),
            _ => false,
        } {
            queue.pop_front();
        }
        self.is_deaf &= !queue.is_empty();
        self.apply(emulator);
    }

    /// Whether `end` has come. If not, it is noted.
    fn has_come(&mut self, end: Option<u64>, machine: &Machine) -> bool {
        self.due = end.filter(|&end| end > machine.clock());
        end.is_some() && self.due.is_none()
    }

    /// Returns false if it must wait.
    fn press(&mut self, press: Press, controls: Controls, machine: &Machine) -> bool {
        let gap = self.gap.as_ref();
        if let Some(gap) = gap.filter(|gap| gap.only_for.is_none_or(|key| key == press.key)) {
            let end = (gap.wait.as_ref()).and_then(|wait| wait.end(machine, self.is_deaf));
            if !self.has_come(end, machine) {
                return false;
            }
        }
        self.gap = None;
        let frames = FIRST_REPEAT_FRAMES * u64::from(press.momentary);
        self.down.push(Down {
            press,
            controls,
            wait: None,
            not_before: machine.clock() + frames * machine.model().frame_t_states(),
            drawn_out: false,
        });
        true
    }

    /// Returns false if it must wait.
    fn release(&mut self, key: Key, queue: &mut Queue, machine: &Machine) -> bool {
        let Some(place) = self.down.iter().position(|down| down.press.key == key) else {
            return true;
        };
        let down = &self.down[place];
        let end = (down.wait.as_ref()).and_then(|wait| wait.end(machine, self.is_deaf));
        if !self.has_come(end.map(|end| end.max(down.not_before)), machine) {
            self.down[place].drawn_out = true;
            self.put_back_later_keys(place, queue, machine);
            return false;
        }
        let down = self.down.remove(place);
        let seen = down.wait.and_then(|wait| wait.seen);
        self.is_deaf = !matches!(seen, Some(Seen::By { .. }));
        let is_followed = queue.len() > 1;
        let only_for = match seen {
            Some(Seen::By { is_sampling, .. }) if is_sampling => return true,
            _ if machine.is_in_basic() || (down.drawn_out && is_followed) => None,
            _ if down.drawn_out || is_followed => Some(key),
            _ => return true,
        };
        self.gap = Some(Gap {
            lifted: down.controls,
            only_for,
            wait: None,
        });
        true
    }

    /// INKEY$ gives nothing for two keys at once, and quick fingers roll from one to the next. So
    /// keys that joined a tap before it was seen go back in the queue, behind its release.
    fn put_back_later_keys(&mut self, place: usize, queue: &mut Queue, machine: &Machine) {
        let is_key = |down: &Down| !down.controls.keys.without(Keys::SHIFT).is_empty();
        let (tap, later) = (&self.down[place], &self.down[place + 1..]);
        if machine.is_in_basic() && is_key(tap) && later.iter().any(is_key) {
            for down in self.down.drain(place + 1..).rev() {
                queue.insert(1, Queued::Hold(down.press, down.controls));
            }
            self.down[place].wait = None;
        }
    }

    /// Tells the machine, and begins to wait for it to see what has changed.
    fn apply(&mut self, emulator: &mut Emulator) {
        let mut all = Controls::default();
        for down in &self.down {
            all.keys |= down.keys(emulator.machine());
            all.joystick = all.joystick | down.controls.joystick;
        }
        let old = std::mem::replace(&mut self.applied, all);
        if all.keys != old.keys {
            emulator.apply(Input::Hold(all.keys));
        }
        if all.joystick != old.joystick {
            emulator.apply(Input::Joystick(all.joystick));
        }
        let machine = emulator.machine();
        for down in self.down.iter_mut().filter(|down| down.wait.is_none()) {
            let (keys, joystick) = (down.keys(machine), down.controls.joystick);
            let undo = [
                Input::Hold(all.keys.without(keys)),
                Input::Joystick(Joystick::from_bits(all.joystick.bits() & !joystick.bits())),
            ];
            down.wait = Some(Wait::new(machine, Controls { keys, joystick }, &undo));
        }
        if let Some(gap) = self.gap.as_mut().filter(|gap| gap.wait.is_none()) {
            gap.wait = Some(Wait::new(machine, gap.lifted, &[]));
        }
    }
}

impl Down {
    fn keys(&self, machine: &Machine) -> Keys {
        match self.press.key {
            Key::Zx81(_) => self.controls.keys,
            _ => without_break(self.controls.keys, machine),
        }
    }
}
