//! What the user has asked of the keyboard, and the machine has yet to take.

use std::collections::VecDeque;

use zeddy_addons::Joystick;
use zeddy_machine::Keys;

use crate::press::{Key, Press};

pub(super) type Queue = VecDeque<Queued>;

/// What one of the user's keys holds down for a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Controls {
    pub keys: Keys,
    pub joystick: Joystick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Queued {
    Type(Press),
    /// It is typed instead if the program ends before these keys go down.
    Hold(Press, Controls),
    Release(Key),
    /// A character or a keyword that was chosen, and has no key of the user's.
    Code(u8),
    /// Pasted text of one line or less.
    Text(String),
    /// A pasted program line, with its NEWLINE.
    Line(Vec<u8>),
    /// Esc. It waits its turn in the editor, but not while a program runs.
    Break,
}

impl Queued {
    pub(super) fn is_enter(&self) -> bool {
        matches!(self, Self::Type(press) if press.is_enter())
    }

    pub(super) fn is_for_program(&self) -> bool {
        matches!(self, Self::Hold(..) | Self::Release(_))
    }
}
