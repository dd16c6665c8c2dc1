//! The keyboard, from minifb's callbacks. Its polling would miss a short press.
//!
//! What those callbacks bring differs with the [`System`]. All of it is dealt with here, in code
//! that is compiled and tested everywhere.

#[cfg(test)]
mod tests;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use minifb::{InputCallback, Key as Native, Window};
use zeddy_player::{Key, Press};

use super::desktop::{Layout, System, WindowEvent};
use super::system;

/// Wayland leaves repeating to each program.
const REPEAT_DELAY: Duration = Duration::from_millis(500);
const REPEAT_INTERVAL: Duration = Duration::from_millis(35);
/// No desktop repeats a key sooner than this.
const SOONEST_REPEAT: Duration = Duration::from_millis(180);

const SHIFTS: [Native; 2] = [Native::LeftShift, Native::RightShift];
const CONTROLS: [Native; 4] = [
    Native::LeftCtrl,
    Native::RightCtrl,
    Native::LeftSuper,
    Native::RightSuper,
];
const ALTS: [Native; 2] = [Native::LeftAlt, Native::RightAlt];

#[derive(Clone, Copy, Debug)]
enum Raw {
    Key(Native, bool),
    Symbol(char),
}

struct Callbacks(Sender<Raw>);

impl InputCallback for Callbacks {
    fn add_char(&mut self, code_point: u32) {
        char::from_u32(code_point).map(|symbol| self.0.send(Raw::Symbol(symbol)));
    }

    fn set_key_state(&mut self, key: Native, is_down: bool) {
        let alts = system::unreported_alt_keys().into_iter().flatten();
        for (key, is_down) in ALTS.into_iter().zip(alts).chain([(key, is_down)]) {
            let _ = self.0.send(Raw::Key(key, is_down));
        }
    }
}

/// A key that is down, other than a modifier.
struct Down {
    /// None if only the [`Layout`] knows it.
    native: Option<Native>,
    key: Key,
    since: Duration,
}

pub(super) struct Keyboard {
    system: System,
    raw: Receiver<Raw>,
    modifiers: Vec<Native>,
    down: Vec<Down>,
    /// Where keys are named by their US place: the letter that each has been seen to type.
    letters: Vec<(Native, char)>,
    /// The press that we repeat ourselves, and when it is next due.
    repeating: Option<(Press, Duration)>,
    events: Vec<WindowEvent>,
    /// minifb keeps Alt+F4 from Windows, which would have closed the window.
    pub wants_to_close: bool,
}

impl Keyboard {
    pub(super) fn of(window: &mut Window, system: System) -> Self {
        let (sender, raw) = mpsc::channel();
        window.set_input_callback(Box::new(Callbacks(sender)));
        Self::new(system, raw)
    }

    fn new(system: System, raw: Receiver<Raw>) -> Self {
        Self {
            system,
            raw,
            modifiers: Vec::new(),
            down: Vec::new(),
            letters: Vec::new(),
            repeating: None,
            events: Vec::new(),
            wants_to_close: false,
        }
    }

    pub(super) fn take_events(&mut self, now: Duration, layout: &dyn Layout) -> Vec<WindowEvent> {
        let is_printing = |native| matches!(translate(native), Some(Key::Char(_)));
        // A key and its symbol come apart, and on Wayland the symbol comes first.
        let is_symbol_first = self.system == System::Wayland;
        let mut raw = Vec::from_iter(self.raw.try_iter()).into_iter().peekable();
        while let Some(first) = raw.next() {
            match (first, raw.peek().copied(), is_symbol_first) {
                (Raw::Key(native, true), Some(Raw::Symbol(symbol)), false)
                | (Raw::Symbol(symbol), Some(Raw::Key(native, true)), true)
                    if is_printing(native) || (symbol == '\n' && native == Native::Enter) =>
                {
                    raw.next();
                    self.press(native, Some(symbol), now, layout);
                }
                (Raw::Key(native, is_down), ..) if is_modifier(native) => {
                    self.set_modifier(native, is_down)
                }
                (Raw::Key(native, true), ..) => self.press(native, None, now, layout),
                (Raw::Key(native, false), ..) => self.release(|down| down.native == Some(native)),
                (Raw::Symbol(symbol), ..) => self.press_unnamed(symbol, now, layout),
            }
        }
        self.release(|down| match (down.native, down.key) {
            (None, Key::Char(label)) => !layout.is_down(label),
            _ => false,
        });
        if let Some((press, due)) = &mut self.repeating
            && now >= *due
        {
            *due = now + REPEAT_INTERVAL;
            self.events.push(WindowEvent::KeyDown(*press));
        }
        std::mem::take(&mut self.events)
    }

    /// A window that has lost the focus will not hear of its keys coming up.
    pub(super) fn release_all(&mut self) -> Vec<WindowEvent> {
        self.release(|_| true);
        for modifier in self.modifiers.clone() {
            self.set_modifier(modifier, false);
        }
        std::mem::take(&mut self.events)
    }

    fn any(&self, modifiers: &[Native]) -> bool {
        modifiers.iter().any(|key| self.modifiers.contains(key))
    }

    /// A Mac tells the state of all eight whenever one changes, so only a change counts.
    fn set_modifier(&mut self, native: Native, is_down: bool) {
        let was_shifted = self.any(&SHIFTS);
        self.modifiers.retain(|&other| other != native);
        self.modifiers.extend(is_down.then_some(native));
        match (was_shifted, self.any(&SHIFTS)) {
            (false, true) => self.push_press(Key::Shift, None, false),
            (true, false) => self.events.push(WindowEvent::KeyUp(Key::Shift)),
            _ => {}
        }
    }

    fn press(&mut self, native: Native, symbol: Option<char>, now: Duration, layout: &dyn Layout) {
        if self.system == System::Windows && native == Native::F4 && self.any(&ALTS) {
            self.wants_to_close = true;
            return;
        }
        let old = self.down.iter().find(|down| down.native == Some(native));
        let old = old.map(|down| down.key);
        let Some(key) = old.or_else(|| self.name(native, symbol, layout)) else {
            return;
        };
        if old.is_none() {
            let (native, since) = (Some(native), now);
            self.down.push(Down { native, key, since });
        }
        self.push_press(key, symbol.filter(is_typed), old.is_some());
        if let (System::Wayland, Some(&WindowEvent::KeyDown(press))) =
            (self.system, self.events.last())
        {
            let repeat = true;
            self.repeating = Some((Press { repeat, ..press }, now + REPEAT_DELAY));
        }
    }

    /// A key by its label.
    fn name(&mut self, native: Native, symbol: Option<char>, layout: &dyn Layout) -> Option<Key> {
        let key = translate(native)?;
        let is_on_keypad = (Native::NumPad0..=Native::NumPadEnter).contains(&native);
        let (Key::Char(label), false) = (key, is_on_keypad) else {
            return Some(key);
        };
        if matches!(self.system, System::X11 | System::Wayland) {
            let symbol = symbol.filter(|_| !label.is_ascii_alphanumeric());
            let lacking = symbol.and_then(|symbol| layout.label_for(symbol));
            return Some(Key::Char(lacking.unwrap_or(label)));
        }
        // Here minifb names keys by their US place, so AZERTY's A would be Q, and Ctrl+A would quit.
        let letter = symbol.and_then(|symbol| match symbol {
            '\x01'..='\x1A' => Some(char::from(symbol as u8 + b'a' - 1)),
            _ => Some(symbol.to_ascii_lowercase()).filter(char::is_ascii_lowercase),
        });
        if let Some(letter) = letter {
            self.letters.retain(|seen| seen.0 != native);
            self.letters.push((native, letter));
        }
        match self.letters.iter().find(|seen| seen.0 == native) {
            Some(&(_, letter)) => Some(Key::Char(letter)),
            // A Mac gives no symbol with Control, and quitting is too much to guess at.
            None if self.system == System::MacOs && symbol.is_none() && label == 'q' => None,
            None => Some(key),
        }
    }

    fn press_unnamed(&mut self, symbol: char, now: Duration, layout: &dyn Layout) {
        self.repeating = None;
        // The Linefeed key, which programs that type for the user send for a new line.
        let press = if symbol == '\n' {
            Press::of(Key::Enter)
        } else if !is_typed(&symbol) {
            return;
        } else if let Some(key) = layout.label_for(symbol).map(Key::Char) {
            // Such a key may have come up and gone down again since we last looked.
            self.release(|down| down.key == key && now < down.since + SOONEST_REPEAT);
            let repeat = self.down.iter().any(|down| down.key == key);
            let (native, since) = (None, now);
            self.down
                .extend((!repeat).then_some(Down { native, key, since }));
            return self.push_press(key, Some(symbol), repeat);
        } else {
            let key = Press::of_symbol(symbol).key;
            self.with_modifiers(key, Some(symbol))
        };
        self.events.push(WindowEvent::KeyDown(Press {
            momentary: true,
            ..press
        }));
    }

    fn push_press(&mut self, key: Key, symbol: Option<char>, repeat: bool) {
        let press = self.with_modifiers(key, symbol);
        (self.events).push(WindowEvent::KeyDown(Press { repeat, ..press }));
    }

    fn with_modifiers(&self, key: Key, symbol: Option<char>) -> Press {
        let (control, alt) = (self.any(&CONTROLS), self.any(&[Native::LeftAlt]));
        // Windows sends a false left Ctrl with AltGr, and takes Ctrl with Alt for AltGr too.
        let is_alt_gr = self.system == System::Windows
            && (self.any(&[Native::RightAlt]) || (control && alt && symbol.is_some()));
        Press {
            key,
            symbol,
            shift: self.any(&SHIFTS),
            alt: alt && !is_alt_gr,
            control: control && !is_alt_gr,
            repeat: false,
            momentary: false,
        }
    }

    fn release(&mut self, is_up: impl Fn(&Down) -> bool) {
        for down in self.down.extract_if(.., |down| is_up(down)) {
            self.repeating.take_if(|(press, _)| press.key == down.key);
            self.events.push(WindowEvent::KeyUp(down.key));
        }
    }
}

fn is_modifier(native: Native) -> bool {
    SHIFTS.contains(&native) || CONTROLS.contains(&native) || ALTS.contains(&native)
}

/// A Mac reports its function keys in the area for private use.
fn is_typed(symbol: &char) -> bool {
    !symbol.is_control() && !('\u{E000}'..='\u{F8FF}').contains(symbol)
}

fn translate(native: Native) -> Option<Key> {
    let place_after = |first: Native, last: Native| {
        (first..=last)
            .contains(&native)
            .then(|| native as u8 - first as u8)
    };
    if let Some(digit) =
        place_after(Native::Key0, Native::Z).or(place_after(Native::NumPad0, Native::NumPad9))
    {
        return char::from_digit(digit.into(), 36).map(Key::Char);
    }
    if let Some(place) = place_after(Native::F1, Native::F15) {
        return Some(Key::Function(place + 1));
    }
    Some(match native {
        Native::Space => Key::Char(' '),
        Native::Period | Native::NumPadDot => Key::Char('.'),
        Native::Comma => Key::Char(','),
        Native::Semicolon => Key::Char(';'),
        Native::Apostrophe => Key::Char('\''),
        Native::Backquote => Key::Char('`'),
        Native::Backslash => Key::Char('\\'),
        Native::LeftBracket => Key::Char('['),
        Native::RightBracket => Key::Char(']'),
        Native::Equal => Key::Char('='),
        Native::Minus | Native::NumPadMinus => Key::Char('-'),
        Native::Slash | Native::NumPadSlash => Key::Char('/'),
        Native::NumPadPlus => Key::Char('+'),
        Native::NumPadAsterisk => Key::Char('*'),
        Native::Enter | Native::NumPadEnter => Key::Enter,
        Native::Backspace => Key::Backspace,
        Native::Delete => Key::Delete,
        Native::Insert => Key::Insert,
        Native::Tab => Key::Tab,
        Native::Escape => Key::Escape,
        Native::Up => Key::Up,
        Native::Down => Key::Down,
        Native::Left => Key::Left,
        Native::Right => Key::Right,
        Native::Home => Key::Home,
        Native::End => Key::End,
        Native::PageUp => Key::PageUp,
        Native::PageDown => Key::PageDown,
        _ => return None,
    })
}
