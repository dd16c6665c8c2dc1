//! From the user's keyboard to the ZX81's.
//!
//! Each [`Press`] joins one queue, and leaves it as an [`Input`] when the machine is ready: typed by
//! its symbol for the editor, or held by its position for a program that reads the keys itself.

mod draft;
mod edit_line;
mod editor;
mod held;
mod queue;
mod speller;

use zeddy_addons::Joystick;
use zeddy_basic::charset;
use zeddy_basic::screen::Cells;
use zeddy_machine::{Activity, Input, Keys, Machine, Prompt, keys_for};
use zeddy_session::Emulator;
use zeddy_session::settings::{Arrows, Settings};

pub(crate) use held::without_break;

use crate::messages::Messages;
use crate::press::{Key, Press};
use edit_line::EditLine;
use editor::Editor;
use held::Held;
use queue::{Queue, Queued};

/// In the order of [`Arrows`].
const DIRECTIONS: [(Key, Joystick); 5] = [
    (Key::Up, Joystick::UP),
    (Key::Down, Joystick::DOWN),
    (Key::Left, Joystick::LEFT),
    (Key::Right, Joystick::RIGHT),
    (Key::Char(' '), Joystick::FIRE),
];
/// Long enough to bridge a terminal's repeats.
const MOMENTARY_STEER_FRAMES: u64 = 7;

/// Is offered each key that is about to be typed, with the text of the line so far. It returns
/// true if it has dealt with the key, and has cleared the line if need be.
pub(crate) type Intercept<'a> = &'a mut dyn FnMut(&Press, &str, &mut Emulator) -> bool;

#[derive(Debug, Default)]
pub(crate) struct Keyboard {
    queue: Queue,
    pub editor: Editor,
    held: Held,
    /// Keys that went down for a program or a button. Their repeats must not be typed afterwards.
    taken: Vec<Key>,
    /// When to centre a joystick that was moved by a momentary press.
    steer_until: Option<u64>,
}

impl Keyboard {
    pub(crate) fn press(&mut self, press: Press, emulator: &mut Emulator, settings: &Settings) {
        let machine = emulator.machine();
        if machine.polls_keyboard() {
            self.take(&press);
            self.hold(press, emulator, settings.arrows);
        } else if press.is_typable()
            // Repeats that piled up would run on after the key is let go.
            && (!press.repeat || (self.queue.is_empty() && machine.prompt().is_some()))
        {
            self.queue.push_back(Queued::Type(press));
        }
    }

    pub(crate) fn release(&mut self, key: Key, emulator: &mut Emulator) {
        self.taken.retain(|&taken| taken != key);
        steer(emulator, key, false);
        // It need not wait for what is to be typed.
        let last = self.queue.iter().rposition(Queued::is_for_program);
        if last.is_some() || !self.held.is_empty() {
            let place = last.map_or(0, |last| last + 1);
            self.queue.insert(place, Queued::Release(key));
        }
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
        if self
            .steer_until
            .is_some_and(|until| emulator.t_states() >= until)
        {
            self.centre_joystick(emulator);
        }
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
        self.centre_joystick(emulator);
        if !std::mem::take(&mut self.held).is_empty() {
            emulator.apply(Input::Hold(Keys::NONE));
        }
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

    fn hold(&mut self, press: Press, emulator: &mut Emulator, arrows: Arrows) {
        let now = emulator.t_states();
        if press.momentary {
            self.centre_joystick(emulator);
            let frame = emulator.machine().model().frame_t_states();
            self.steer_until = Some(now + MOMENTARY_STEER_FRAMES * frame);
        }
        let is_steered = steer(emulator, press.key, true);
        let Some(keys) = keys_under(&press, arrows).filter(|_| !is_steered) else {
            return;
        };
        // A terminal repeats a held key, which keeps it down.
        let release = Queued::Release(press.key);
        if !(press.momentary && self.queue == [release.clone()] && self.held.renew(press.key, now))
        {
            self.queue.push_back(Queued::Hold(press, keys));
            self.queue.extend(press.momentary.then_some(release));
        }
    }

    fn centre_joystick(&mut self, emulator: &mut Emulator) {
        self.steer_until = None;
        move_joystick(emulator, Joystick::NONE);
    }
}

fn keys_under(press: &Press, arrows: Arrows) -> Option<Keys> {
    if let Some(direction) = DIRECTIONS.iter().position(|&(key, _)| key == press.key) {
        return Some(arrows.0[direction]);
    }
    let by_symbol = || Some(keys_for(press.code()?)?.0);
    (press.by_position().or(press.key.position())).or_else(by_symbol)
}

/// Moves the joystick, if one is fitted and this is one of its keys. Returns false otherwise.
fn steer(emulator: &mut Emulator, key: Key, is_down: bool) -> bool {
    let direction = DIRECTIONS.into_iter().find(|known| known.0 == key);
    let Some((_, switch)) = direction.filter(|_| emulator.machine().has_joystick()) else {
        return false;
    };
    let others = emulator.machine().addons().joystick().bits() & !switch.bits();
    let switch = if is_down { switch } else { Joystick::NONE };
    move_joystick(emulator, Joystick::from_bits(others) | switch);
    true
}

fn move_joystick(emulator: &mut Emulator, position: Joystick) {
    if position != emulator.machine().addons().joystick() {
        emulator.apply(Input::Joystick(position));
    }
}
