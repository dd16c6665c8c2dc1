//! The ZXpand's ports. Its controller and its card are in [`crate::zxpand`].

use serde::{Deserialize, Serialize};

use crate::addon::Addon;
use crate::device::{Access, Clue, Device, UNDRIVEN, World};
use crate::watch::Watcher;
use crate::zxpand::{Controller, PORT, STATUS_PORT, Slot, is_sure_sign, joystick_answer};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Zxpand {
    /// What it holds for the next read.
    pub answer: u8,
    /// Present once it has been asked for more than its joystick.
    pub controller: Option<Box<Controller>>,
    #[serde(skip)]
    pub card: Slot,
}

impl Device for Zxpand {
    const ADDON: Addon = Addon::Zxpand;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        if matches!(clue, Clue::Output(it, value) if it.from_program && is_sure_sign(it.address, value))
        {
            watcher.plug_in(Self::ADDON);
        }
    }

    fn input(&mut self, access: Access, _: &mut World) -> u8 {
        match access.address as u8 {
            PORT => {
                let next = self.controller.as_mut().and_then(|it| it.next_answer());
                let answer = self.answer;
                self.answer = next.unwrap_or(answer);
                answer
            }
            STATUS_PORT => u8::from(self.controller.as_ref().is_some_and(|it| it.is_busy())) << 7,
            _ => UNDRIVEN,
        }
    }

    fn output(&mut self, access: Access, value: u8, world: &mut World) {
        let port = access.address;
        if port as u8 != PORT {
            return;
        }
        if let Some(answer) = joystick_answer(port, value, world.joystick) {
            self.answer = answer;
            self.controller.iter_mut().for_each(|it| it.stop_reading());
            return;
        }
        let new = || Box::new(Controller::new(self.card.clone()));
        let controller = self.controller.get_or_insert_with(new);
        let answer = controller.write(port, value, world.joystick);
        self.answer = answer.unwrap_or(self.answer);
    }
}
