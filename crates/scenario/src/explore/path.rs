//! What the explorer has done to a program, from its start.

use zeddy_machine::Keys;

use super::targets::Targets;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// The codes to type at an INPUT.
    Reply(Vec<u8>),
    /// Holds just these keys for at least so many frames, and until the program has looked at them.
    Hold { keys: Keys, frames: u16 },
    /// Chooses the seed that RAND has just taken from the clock.
    Seed(u16),
}

impl Action {
    pub(super) fn wait(frames: u16) -> Self {
        Self::Hold {
            keys: Keys::NONE,
            frames,
        }
    }

    /// Whether a player would have to do anything for it.
    pub(super) fn is_input(&self) -> bool {
        match self {
            Self::Reply(_) => true,
            Self::Hold { keys, .. } => !keys.is_empty(),
            Self::Seed(_) => false,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Path {
    /// As the setting of that name.
    pub seed: Option<u16>,
    pub actions: Vec<Action>,
    /// How long they take.
    pub frames: u64,
    /// Addresses are noted only while they are looked for, so some may be missing.
    pub reached: Targets,
}

/// The inputs, their characters and keys, whether a seed is needed, and the frames. Less is simpler.
pub(super) type Cost = (usize, usize, bool, u64);

impl Path {
    pub(super) fn cost(&self) -> Cost {
        let length = |action: &Action| match action {
            Action::Reply(codes) => codes.len(),
            Action::Hold { keys, .. } => keys.bits().count_ones() as usize,
            Action::Seed(_) => 0,
        };
        (
            self.actions.iter().filter(|it| it.is_input()).count(),
            self.actions.iter().map(length).sum(),
            self.seed.is_some(),
            self.frames,
        )
    }
}
