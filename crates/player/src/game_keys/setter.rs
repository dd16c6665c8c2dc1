//! Giving the arrows, Space and a gamepad's buttons their keys, one after another.

use zeddy_machine::Keys;
use zeddy_session::settings::{Arrows, PadButton};

use super::names;
use crate::press::{Key, Press};

const CONTROLS: [&str; 5] = ["Up", "Down", "Left", "Right", "Fire"];
const ARROW_KEYS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

pub(crate) struct Setter {
    pub arrows: Arrows,
    /// Which of [`CONTROLS`] is being asked for.
    place: usize,
    /// A button that was pressed, and is asked for first.
    button: Option<PadButton>,
}

impl Setter {
    pub(crate) fn new(arrows: Arrows) -> Self {
        Self {
            arrows,
            place: 0,
            button: None,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.place == CONTROLS.len()
    }

    pub(crate) fn press(&mut self, press: &Press) {
        match press.key {
            _ if press.repeat => {}
            Key::Pad(button) => self.button = Some(button),
            Key::Tab => self.skip(),
            key if let Some(place) = ARROW_KEYS.iter().position(|&it| it == key) => {
                (self.place, self.button) = (place, None)
            }
            key if let Some(keys) = key.position() => {
                // A drawn keyboard may add its SHIFT.
                let alone = Some(keys.without(Keys::SHIFT)).filter(|it| !it.is_empty());
                *self.asked_for() = alone.unwrap_or(keys);
                self.skip();
            }
            _ => {}
        }
    }

    pub(crate) fn skip(&mut self) {
        self.place += usize::from(self.button.take().is_none());
    }

    fn asked_for(&mut self) -> &mut Keys {
        match self.button {
            Some(button) => &mut self.arrows.buttons[button as usize],
            None => &mut self.arrows.keys[self.place],
        }
    }

    pub(crate) fn question(&self) -> String {
        match self.button {
            Some(button) => format!("Press the game's key for the gamepad's {button} button."),
            None => format!(
                "Press the game's key for {}. For a gamepad's button, press that first.",
                CONTROLS[self.place]
            ),
        }
    }

    pub(crate) fn so_far(&self) -> String {
        let controls = CONTROLS.map(String::from).into_iter();
        let buttons = PadButton::ALL.map(|button| format!("Button {button}"));
        let keys = self.arrows.keys.into_iter().chain(self.arrows.buttons);
        let given = controls.chain(buttons).zip(keys);
        let given = given.filter(|(_, keys)| !keys.is_empty());
        Vec::from_iter(given.map(|(control, keys)| format!("{control}:\u{A0}{}", names([keys]))))
            .join("   ")
    }
}
