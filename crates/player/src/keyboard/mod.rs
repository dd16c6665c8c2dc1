//! From the user's keyboard to the ZX81's.
//!
//! Each [`Press`] joins one queue, and leaves it as an [`Input`] when the machine is ready: typed by
//! its symbol for the editor, or held by its position for a program that reads the keys itself.

mod draft;
mod edit_line;
mod editor;
mod held;
mod legend;
mod queue;
mod speller;

use zeddy_addons::Joystick;
use zeddy_basic::charset;
use zeddy_basic::screen::Cells;
use zeddy_machine::{Activity, Input, Keys, Machine, Prompt, keys_for};
use zeddy_session::Emulator;
use zeddy_session::settings::{Arrows, PadButton, Settings};

pub(crate) use held::without_break;
pub(crate) use legend::{graphics, keys_of_keyword};

use crate::game_keys::GameKeys;
use crate::messages::Messages;
use crate::press::{Key, Press};
use edit_line::EditLine;
use editor::Editor;
use held::{Held, REPEAT_FRAMES};
use queue::{Controls, Queue, Queued};

/// In the order of [`Arrows`].
const DIRECTIONS: [(Key, Joystick); 5] = [
    (Key::Up, Joystick::UP),
    (Key::Down, Joystick::DOWN),
    (Key::Left, Joystick::LEFT),
    (Key::Right, Joystick::RIGHT),
    (Key::Char(' '), Joystick::FIRE),
];
const DRAWN_SHIFT: Key = Key::Zx81(Keys::SHIFT);

/// Is offered each key that is about to be typed, with the text of the line so far. It returns
/// true if it has dealt with the key, and has cleared the line if need be.
pub(crate) type Intercept<'a> = &'a mut dyn FnMut(&Press, &str, &mut Emulator) -> bool;

#[derive(Default)]
pub(crate) struct Keyboard {
    queue: Queue,
    pub editor: Editor,
    held: Held,
    /// Keys that went down for a program or a button. Their repeats must not be typed afterwards.
    taken: Vec<Key>,
    /// A terminal's last key, and its clock.
    last_momentary: Option<(Key, u64)>,
    /// A drawn SHIFT goes with the keys that are pressed while it is down, or else with the next.
    is_shift_down: bool,
    is_shift_latched: bool,
}

impl Keyboard {
    pub(crate) fn press(
        &mut self,
        mut press: Press,
        emulator: &mut Emulator,
        arrows: Arrows,
        game: &GameKeys,
    ) {
        let machine = emulator.machine();
        let is_in_play = game.is_in_play(machine);
        if press.key == DRAWN_SHIFT {
            let is_a_control = is_in_play && game.finder.keys().contains(Keys::SHIFT);
            self.is_shift_down = true;
            self.is_shift_latched = !self.is_shift_latched && !is_a_control;
        } else if let Key::Zx81(_) = press.key {
            press.shift |= std::mem::take(&mut self.is_shift_latched) || self.is_shift_down;
        }
        if is_in_play {
            // A program that only PEEKs at the keys would never take what was typed ahead.
            if !machine.polls_keyboard() {
                self.queue.retain(|it| !matches!(it, Queued::Type(_)));
            }
            self.take(&press);
            let controls = controls_under(&press, arrows, machine, game.finder.reads_joystick());
            if controls != Controls::default() {
                self.hold(press, controls, machine);
            }
        } else if press.is_typable()
            // Repeats that piled up would run on after the key is let go.
            && (!press.repeat || (self.queue.is_empty() && machine.prompt().is_some()))
        {
            self.queue.push_back(Queued::Type(press));
        }
    }

    pub(crate) fn release(&mut self, key: Key, emulator: &mut Emulator) {
        self.taken.retain(|&taken| taken != key);
        self.is_shift_down &= key != DRAWN_SHIFT;
        // It need not wait for what is to be typed.
        let last = self.queue.iter().rposition(Queued::is_for_program);
        if last.is_some() || !self.held.is_empty() {
            let place = last.map_or(0, |last| last + 1);
            self.queue.insert(place, Queued::Release(key));
        }
        if last.is_none() {
            self.held.update(&mut self.queue, emulator);
        }
    }

    pub(crate) fn is_shifted(&self) -> bool {
        self.is_shift_down || self.is_shift_latched
    }

    /// The clock, still to come, at which it should next be fed.
    pub(crate) fn due(&self, machine: &Machine) -> Option<u64> {
        self.held.due().filter(|&due| due > machine.clock())
    }

    /// Whether it is running copies of the machine, to see when a key will be read.
    pub(crate) fn is_looking_ahead(&self) -> bool {
        self.held.is_looking_ahead()
    }

    pub(crate) fn type_code(&mut self, code: u8) {
        self.queue.push_back(Queued::Code(code));
    }

    /// Notes that a key has been used, so that its repeats are not.
    pub(crate) fn take(&mut self, press: &Press) {
        self.taken.extend((!press.momentary).then_some(press.key));
    }

    pub(crate) fn is_taken(&self, press: &Press) -> bool {
        press.repeat && self.taken.contains(&press.key)
    }

    pub(crate) fn paste_text(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            let text = line.trim_end_matches('\n').replace('\t', " ");
            self.queue.push_back(Queued::Text(text));
            self.queue
                .extend(line.ends_with('\n').then_some(editor::ENTER));
        }
    }

    pub(crate) fn paste_lines(&mut self, lines: Vec<Vec<u8>>) {
        self.queue.extend(lines.into_iter().map(Queued::Line));
    }

    /// Drops the rest of a paste. Returns false if there was none.
    pub(crate) fn drop_paste(&mut self) -> bool {
        editor::drop_paste(&mut self.queue)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether a command or a word has been begun, which the next key must belong to.
    pub(crate) fn has_begun_word(&self, machine: &Machine) -> bool {
        let is_letter = |queued: &Queued| match queued {
            Queued::Type(press) => press.symbol.is_some_and(char::is_alphabetic),
            _ => false,
        };
        let since_enter = self.queue.iter().rev();
        let mut since_enter = since_enter.take_while(|queued| !queued.is_enter());
        let line_has_letter = || {
            let line = EditLine::of(&machine.basic_memory(), Prompt::Command);
            line.codes().into_iter().any(charset::is_letter)
        };
        self.editor.has_unsent_text()
            || since_enter.any(is_letter)
            || match machine.activity() {
                Activity::Waiting(Prompt::Report(_)) => !self.is_empty(),
                Activity::Waiting(_) | Activity::Editing => line_has_letter(),
                _ => false,
            }
    }

    /// The screen's characters with any text that the machine has not been given yet.
    pub(crate) fn cells_with_pending_text(&self, machine: &Machine) -> Option<Cells> {
        self.editor.cells(machine)
    }

    /// Esc: it abandons the line, or stops the program, and drops the rest of a paste.
    pub(crate) fn press_break(&mut self, emulator: &mut Emulator) {
        self.drop_paste();
        self.queue.push_back(Queued::Break);
        self.break_if_due(emulator);
    }

    fn break_if_due(&mut self, emulator: &mut Emulator) {
        let Some(place) = self.queue.iter().position(|it| *it == Queued::Break) else {
            return;
        };
        let machine = emulator.machine();
        let input = match (machine.activity(), machine.prompt()) {
            (_, Some(Prompt::Command)) if place == 0 => Input::ClearLine,
            (_, Some(_)) if place == 0 => Input::Break,
            (Activity::Waiting(_) | Activity::Editing | Activity::Refusing, _)
            | (Activity::Reporting(_), _) => return,
            _ => Input::Break,
        };
        self.queue.drain(..=place);
        self.stop_holding(emulator);
        self.editor.forget_text();
        emulator.apply(input);
    }

    /// Gives the machine as much as it is ready for.
    pub(crate) fn feed(
        &mut self,
        emulator: &mut Emulator,
        settings: &Settings,
        messages: &mut Messages,
        intercept: Intercept,
    ) {
        loop {
            self.break_if_due(emulator);
            self.held.update(&mut self.queue, emulator);
            let machine = emulator.machine();
            if let (Some(Queued::Type(press)), Some(prompt)) =
                (self.queue.front(), machine.prompt())
                && intercept(press, &self.editor.text(machine, prompt), emulator)
            {
                self.queue.pop_front();
                self.editor.forget_text();
                continue;
            }
            let (queue, machine) = (&mut self.queue, emulator.machine());
            let Some(strokes) = (self.editor).next(queue, machine, settings.keywords, messages)
            else {
                return;
            };
            if !strokes.is_empty() {
                emulator.apply(Input::Type(strokes));
            }
        }
    }

    /// The program has stopped reading the keys. Those that it never saw are typed instead.
    pub(crate) fn stop_holding(&mut self, emulator: &mut Emulator) {
        self.held.let_go(emulator);
        self.queue.retain_mut(|queued| {
            if let Queued::Hold(press, _) = *queued
                && press.is_typable()
                && !press.repeat
            {
                *queued = Queued::Type(press);
            }
            !queued.is_for_program()
        });
    }

    /// Lets go of every key, and forgets what was still to be typed.
    pub(crate) fn clear(&mut self, emulator: &mut Emulator) {
        self.stop_holding(emulator);
        self.queue.clear();
        self.editor.forget_text();
    }

    fn hold(&mut self, press: Press, controls: Controls, machine: &Machine) {
        let (now, release) = (machine.clock(), Queued::Release(press.key));
        // A terminal repeats a held key, which keeps it down.
        let last = std::mem::replace(
            &mut self.last_momentary,
            press.momentary.then_some((press.key, now)),
        );
        let longest = REPEAT_FRAMES * machine.model().frame_t_states();
        let is_repeat = last.is_some_and(|(key, clock)| {
            key == press.key && (1..=longest).contains(&now.saturating_sub(clock))
        });
        if press.momentary && is_repeat && self.queue.back() == Some(&release) {
            self.held.renew(press.key, machine);
        } else {
            self.queue.push_back(Queued::Hold(press, controls));
            self.queue.extend(press.momentary.then_some(release));
        }
    }
}

/// The arrows move a joystick that is fitted. They press keys too, until the program is seen to read it.
fn controls_under(
    press: &Press,
    arrows: Arrows,
    machine: &Machine,
    reads_joystick: bool,
) -> Controls {
    let key = match press.key {
        Key::Pad(PadButton::B) if arrows.buttons[PadButton::B as usize].is_empty() => {
            Key::Char(' ')
        }
        key => key,
    };
    let direction = DIRECTIONS.iter().position(|known| known.0 == key);
    let by_symbol = || Some(keys_for(press.code()?)?.0);
    let keys = match (key, direction) {
        (Key::Pad(button), _) => Some(arrows.buttons[button as usize]),
        (_, Some(_)) if machine.has_joystick() && reads_joystick => None,
        (_, Some(direction)) => Some(arrows.keys[direction]),
        _ => (press.by_position().or(key.position())).or_else(by_symbol),
    };
    let steered = direction.filter(|_| machine.has_joystick());
    Controls {
        keys: keys.unwrap_or_default(),
        joystick: steered.map_or(Joystick::NONE, |direction| DIRECTIONS[direction].1),
    }
}
