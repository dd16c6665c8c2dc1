//! Stopping at only some of the times that a breakpoint is reached.

use std::fmt;
use std::str::FromStr;

/// Hits are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitCondition {
    Only(u64),
    From(u64),
    UpTo(u64),
    Every(u64),
}

impl HitCondition {
    pub(crate) fn holds(self, hit: u64) -> bool {
        match self {
            Self::Only(number) => hit == number,
            Self::From(first) => hit >= first,
            Self::UpTo(last) => hit <= last,
            Self::Every(step) => hit.is_multiple_of(step),
        }
    }
}

/// As editors write it.
impl FromStr for HitCondition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim_start_matches(['=', '<', '>', '%', ' ']);
        let operator = text[..text.len() - digits.len()].trim();
        Ok(
            match (operator, digits.trim().parse::<u32>().map(u64::from)) {
                ("" | "=" | "==", Ok(number @ 1..)) => Self::Only(number),
                (">=", Ok(number)) => Self::From(number),
                (">", Ok(number)) => Self::From(number + 1),
                ("<=", Ok(number @ 1..)) => Self::UpTo(number),
                ("<", Ok(number @ 2..)) => Self::UpTo(number - 1),
                ("%", Ok(number @ 1..)) => Self::Every(number),
                _ => return Err(format!("`{text}` is no hit count; write 5, >=5, <5 or %5")),
            },
        )
    }
}

impl fmt::Display for HitCondition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Only(number) => write!(formatter, "at hit {number}"),
            Self::From(first) => write!(formatter, "from hit {first} on"),
            Self::UpTo(last) => write!(formatter, "up to hit {last}"),
            Self::Every(step) => write!(formatter, "every {step} hits"),
        }
    }
}
