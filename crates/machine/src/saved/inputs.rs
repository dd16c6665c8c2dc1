//! A run's inputs in a saved state. Users' files hold these types, so they are only added to.

use serde::{Deserialize, Serialize};
use zeddy_addons::Joystick;

use super::v1;
use crate::{Input, Keys, Reply};

#[derive(Serialize, Deserialize)]
pub struct SavedInput(Kind);

#[derive(Serialize, Deserialize)]
enum Kind {
    Type(Vec<v1::Stroke>),
    /// As a number, and as a string.
    Reply(Vec<u8>, Vec<u8>),
    Hold(u64),
    Break,
    ClearLine,
    Joystick(u8),
    Poke(u16, Vec<u8>),
}

impl From<&Input> for SavedInput {
    fn from(input: &Input) -> Self {
        Self(match input.clone() {
            Input::Type(strokes) => Kind::Type(strokes.iter().map(Into::into).collect()),
            Input::Reply(reply) => Kind::Reply(reply.as_number, reply.as_string),
            Input::Hold(keys) => Kind::Hold(keys.bits()),
            Input::Break => Kind::Break,
            Input::ClearLine => Kind::ClearLine,
            Input::Joystick(joystick) => Kind::Joystick(joystick.bits()),
            Input::Poke { address, bytes } => Kind::Poke(address, bytes),
        })
    }
}

impl From<SavedInput> for Input {
    fn from(saved: SavedInput) -> Self {
        match saved.0 {
            Kind::Type(strokes) => Self::Type(strokes.into_iter().map(Into::into).collect()),
            Kind::Reply(as_number, as_string) => Self::Reply(Reply {
                as_number,
                as_string,
            }),
            Kind::Hold(bits) => Self::Hold(Keys::from_bits(bits)),
            Kind::Break => Self::Break,
            Kind::ClearLine => Self::ClearLine,
            Kind::Joystick(bits) => Self::Joystick(Joystick::from_bits(bits)),
            Kind::Poke(address, bytes) => Self::Poke { address, bytes },
        }
    }
}
