//! The keys that the running game answers to, arrows to suit them, and setting the arrows by hand.

mod arrows;
mod setter;

use zeddy_machine::{Activity, KeyFinder, Keys, Machine, Prompt};

pub(crate) use arrows::{arrows_to_suit, is_steered};
pub(crate) use setter::Setter;

/// The finder's share of a frame of real time, in frames of the machine's: a millisecond or two.
const EFFORT: u32 = 60;
const EFFORT_WHEN_LATE: u32 = 15;
/// How often it is shown where the game has got to.
const FRAMES_BETWEEN_LOOKS: u32 = 120;
/// Row by row, as on the machine. `^` stands for SHIFT.
const KEYBOARD: &str = "1234567890QWERTYUIOPASDFGHJKL\n^ZXCVBNM. ";

#[derive(Default)]
pub(crate) struct GameKeys {
    pub finder: KeyFinder,
    /// While there is one, the machine waits and the keys are its own.
    pub setter: Option<Setter>,
    frames_to_next_look: u32,
}

impl GameKeys {
    /// Called once a frame. However many frames were due, it takes one share.
    pub(crate) fn update(&mut self, machine: &Machine, has_time: bool) {
        match machine.activity() {
            // What runs next may be another program.
            Activity::Waiting(Prompt::Command) | Activity::Loading => {
                (self.finder, self.frames_to_next_look) = Default::default()
            }
            Activity::Waiting(_) | Activity::Editing => self.finder.note_prompt(),
            _ => {}
        }
        self.frames_to_next_look = self.frames_to_next_look.saturating_sub(1);
        let is_running = machine.polls_keyboard() || machine.activity() == Activity::Running;
        if self.frames_to_next_look == 0 && is_running && !machine.is_typing() {
            self.finder.look_at(machine);
            self.frames_to_next_look = FRAMES_BETWEEN_LOOKS;
        }
        (self.finder).work(if has_time { EFFORT } else { EFFORT_WHEN_LATE });
    }

    /// Whether a program is taking the keys itself, though it may be slow to read them, or PEEK at them.
    pub(crate) fn is_in_play(&self, machine: &Machine) -> bool {
        machine.polls_keyboard()
            || (machine.activity() == Activity::Running && self.finder.is_reading())
    }
}

/// Each key of a set, in the order of the keyboard.
fn each(keys: Keys) -> impl Iterator<Item = Keys> + Clone {
    let all = KEYBOARD.chars().map(labelled);
    all.filter(move |&key| keys.contains(key))
}

fn labelled(label: char) -> Keys {
    Keys::labelled(label).unwrap_or(Keys::SHIFT)
}

/// The names of these sets of keys, with spaces between.
pub(crate) fn names(sets: impl IntoIterator<Item = Keys>) -> String {
    let keys = sets.into_iter().flat_map(each);
    Vec::from_iter(keys.flat_map(Keys::names)).join(" ")
}
