//! The keyboard, from minifb's callbacks. Its polling would miss a short press.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key as Native, Window};

use zeddy_player::{Key, Press};

use super::WindowEvent;

#[derive(Clone, Copy, Debug)]
enum Raw {
    Key(Native, bool),
    Symbol(char),
}

struct Callbacks(Sender<Raw>);

impl InputCallback for Callbacks {
    fn add_char(&mut self, code_point: u32) {
        // A Mac reports its function keys in the area for private use.
        let is_printing = |symbol: &char| {
            (!symbol.is_control() || *symbol == '\n') && !('\u{E000}'..='\u{F8FF}').contains(symbol)
        };
        char::from_u32(code_point)
            .filter(is_printing)
            .map(|symbol| self.0.send(Raw::Symbol(symbol)));
    }

    fn set_key_state(&mut self, key: Native, is_down: bool) {
        let _ = self.0.send(Raw::Key(key, is_down));
    }
}

pub struct Keyboard {
    raw: Receiver<Raw>,
    down: Vec<Native>,
}

impl Keyboard {
    pub fn of(window: &mut Window) -> Self {
        let (sender, raw) = mpsc::channel();
        window.set_input_callback(Box::new(Callbacks(sender)));
        Self {
            raw,
            down: Vec::new(),
        }
    }

    /// A key and its symbol come apart, in an order that depends on the platform.
    pub fn take_events(&mut self) -> Vec<WindowEvent> {
        let is_printing = |native| matches!(translate(native), Some(Key::Char(_)));
        let mut raw = Vec::from_iter(self.raw.try_iter()).into_iter().peekable();
        let mut events = Vec::new();
        while let Some(first) = raw.next() {
            events.extend(match (first, raw.peek().copied()) {
                (Raw::Key(native, true), Some(Raw::Symbol(symbol)))
                | (Raw::Symbol(symbol), Some(Raw::Key(native, true)))
                    if is_printing(native) && symbol != '\n' =>
                {
                    raw.next();
                    self.press(native, Some(symbol))
                }
                (Raw::Key(native, true), Some(Raw::Symbol('\n'))) => {
                    raw.next();
                    self.press(native, None)
                }
                // The Linefeed key, which programs that type for the user send for a new line.
                (Raw::Symbol('\n'), _) => Some(WindowEvent::KeyDown(Press {
                    momentary: true,
                    ..Press::of(Key::Enter)
                })),
                (Raw::Key(native, true), _) => self.press(native, None),
                (Raw::Key(native, false), _) => {
                    self.down.retain(|&down| down != native);
                    translate(native).map(WindowEvent::KeyUp)
                }
                (Raw::Symbol(symbol), _) => Some(WindowEvent::KeyDown(Press::of_symbol(symbol))),
            });
        }
        events
    }

    /// A window that has lost the focus will not hear of its keys coming up.
    pub fn release_all(&mut self) -> Vec<WindowEvent> {
        self.down
            .drain(..)
            .filter_map(translate)
            .map(WindowEvent::KeyUp)
            .collect()
    }

    fn press(&mut self, native: Native, symbol: Option<char>) -> Option<WindowEvent> {
        let repeat = self.down.contains(&native);
        self.down.extend((!repeat).then_some(native));
        let any = |keys: &[Native]| keys.iter().any(|key| self.down.contains(key));
        let control = any(&[
            Native::LeftCtrl,
            Native::RightCtrl,
            Native::LeftSuper,
            Native::RightSuper,
        ]);
        // AltGr, which gives symbols, comes as the right Alt, and on Windows with Ctrl too.
        let is_alt_gr = any(&[Native::RightAlt]) && symbol.is_some();
        Some(WindowEvent::KeyDown(Press {
            key: translate(native)?,
            symbol,
            shift: any(&[Native::LeftShift, Native::RightShift]),
            alt: any(&[Native::LeftAlt]),
            control: control && !is_alt_gr,
            repeat,
            momentary: false,
        }))
    }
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
        Native::LeftShift | Native::RightShift => Key::Shift,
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
