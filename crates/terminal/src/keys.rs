//! A terminal's keys. It tells of presses and repeats, but not of releases.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use zeddy_player::{Key, Press};

pub(crate) fn translate(event: KeyEvent) -> Option<Press> {
    let has = |modifier| event.modifiers.contains(modifier);
    let (alt, control) = (has(KeyModifiers::ALT), has(KeyModifiers::CONTROL));
    let key = match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        // What some terminals send for Backspace and Enter.
        KeyCode::Char('h') if control => {
            return Some(Press {
                momentary: true,
                ..Press::of(Key::Backspace)
            });
        }
        KeyCode::Char('j') if control => {
            return Some(Press {
                momentary: true,
                ..Press::of(Key::Enter)
            });
        }
        // Both at once are AltGr.
        KeyCode::Char(symbol) => {
            return Some(Press {
                alt: alt && !control,
                control: control && !alt,
                ..Press::of_symbol(symbol)
            });
        }
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    };
    Some(Press {
        shift: has(KeyModifiers::SHIFT),
        alt,
        momentary: true,
        ..Press::of(key)
    })
}
