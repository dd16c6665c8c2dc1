//! Gamepads, which stand in for the arrows, Space and Enter, and whose other buttons can be given keys.

use gilrs::{Axis, Button, Gamepad, Gilrs};

use super::desktop::WindowEvent;
use zeddy_player::{Key, Press};
use zeddy_session::settings::PadButton;

const KEYS: [Key; 12] = [
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::Char(' '),
    Key::Enter,
    Key::Pad(PadButton::B),
    Key::Pad(PadButton::X),
    Key::Pad(PadButton::Y),
    Key::Pad(PadButton::L),
    Key::Pad(PadButton::R),
    Key::Pad(PadButton::Select),
];
/// How far a stick must lean.
const LEAN: f32 = 0.5;

pub(crate) struct Gamepads {
    all: Option<Gilrs>,
    down: [bool; KEYS.len()],
}

impl Default for Gamepads {
    fn default() -> Self {
        Self {
            all: Gilrs::new().ok(),
            down: Default::default(),
        }
    }
}

impl Gamepads {
    pub(crate) fn take_events(&mut self) -> Vec<WindowEvent> {
        let mut events = Vec::new();
        let Some(all) = &mut self.all else {
            return events;
        };
        while all.next_event().is_some() {
            let now = std::array::from_fn(|place| all.gamepads().any(|(_, pad)| read(&pad)[place]));
            let before = std::mem::replace(&mut self.down, now);
            let changed = (0..KEYS.len()).filter(|&place| before[place] != now[place]);
            events.extend(changed.map(|place| {
                if now[place] {
                    WindowEvent::KeyDown(Press::of(KEYS[place]))
                } else {
                    WindowEvent::KeyUp(KEYS[place])
                }
            }));
        }
        events
    }
}

fn read(pad: &Gamepad) -> [bool; KEYS.len()] {
    let (x, y) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
    [
        pad.is_pressed(Button::DPadUp) || y > LEAN,
        pad.is_pressed(Button::DPadDown) || y < -LEAN,
        pad.is_pressed(Button::DPadLeft) || x < -LEAN,
        pad.is_pressed(Button::DPadRight) || x > LEAN,
        pad.is_pressed(Button::South),
        pad.is_pressed(Button::Start),
        pad.is_pressed(Button::East),
        pad.is_pressed(Button::West),
        pad.is_pressed(Button::North),
        pad.is_pressed(Button::LeftTrigger) || pad.is_pressed(Button::LeftTrigger2),
        pad.is_pressed(Button::RightTrigger) || pad.is_pressed(Button::RightTrigger2),
        pad.is_pressed(Button::Select),
    ]
}
