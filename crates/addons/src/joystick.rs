//! One joystick, and the two interfaces that it can be plugged into.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

/// The switches that are closed. It is written `up+fire`, or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joystick(u8);

impl Joystick {
    pub const NONE: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const LEFT: Self = Self(2);
    pub const DOWN: Self = Self(4);
    pub const UP: Self = Self(8);
    pub const FIRE: Self = Self(16);

    /// In the order of the ZXpand's bits, from bit 7 down.
    const SWITCHES: [(Self, &str); 5] = [
        (Self::UP, "up"),
        (Self::DOWN, "down"),
        (Self::LEFT, "left"),
        (Self::RIGHT, "right"),
        (Self::FIRE, "fire"),
    ];

    /// What a Kempston interface reads.
    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0x1F)
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// What a ZXpand reads.
    pub(crate) fn zxpand_bits(self) -> u8 {
        let closed = (0..)
            .zip(Self::SWITCHES)
            .filter(|&(_, (switch, _))| self.contains(switch));
        closed.fold(0xFF, |bits, (place, _)| bits & !(0x80 >> place))
    }
}

impl BitOr for Joystick {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Joystick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let closed = Self::SWITCHES
            .into_iter()
            .filter(|&(switch, _)| self.contains(switch));
        let names: Vec<_> = closed.map(|(_, name)| name).collect();
        formatter.pad(&if names.is_empty() {
            "none".into()
        } else {
            names.join("+")
        })
    }
}

impl FromStr for Joystick {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        let names = names
            .split(['+', ',', ' '])
            .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"));
        names.into_iter().try_fold(Self::NONE, |joystick, name| {
            let found = Self::SWITCHES
                .into_iter()
                .find(|(_, known)| known.eq_ignore_ascii_case(name));
            let (switch, _) = found.ok_or_else(|| {
                format!("a joystick has no `{name}`; use up, down, left, right, fire or none")
            })?;
            Ok(joystick | switch)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_reads_back_as_it_is_written() {
        for joystick in (0..32).map(Joystick::from_bits) {
            assert_eq!(joystick.to_string().parse(), Ok(joystick));
        }
        assert!(
            "up+jump"
                .parse::<Joystick>()
                .unwrap_err()
                .contains("`jump`")
        );
    }
}
