//! The values of settings, as flags and the settings file spell them.

use std::fmt;
use std::str::FromStr;

use zeddy_machine::Keys;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// Flat out, except while the machine waits for a key or reads the keyboard.
    Auto,
    Max,
    /// This many times as fast as the real machine.
    Times(f64),
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "max" => Ok(Self::Max),
            number => (number.trim_end_matches('x').parse().ok())
                .filter(|times| (0.01..=10_000.0).contains(times))
                .map(Self::Times)
                .ok_or_else(|| {
                    format!(
                        "there is no speed `{text}`; use auto, max, or a number from 0.01 to 10000"
                    )
                }),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => formatter.pad("auto"),
            Self::Max => formatter.pad("max"),
            Self::Times(times) => times.fmt(formatter),
        }
    }
}

/// How many pixels wide a ZX81 pixel is when the window opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(pub usize);

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let scale = text.parse().ok().filter(|scale| (1..=12).contains(scale));
        scale
            .map(Self)
            .ok_or_else(|| format!("there is no scale `{text}`; use a whole number from 1 to 12"))
    }
}

/// How loud the sound is, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volume(pub u8);

impl FromStr for Volume {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let percent = text.parse().ok().filter(|&percent| percent <= 100);
        percent
            .map(Self)
            .ok_or_else(|| format!("there is no volume `{text}`; use 0 to 100"))
    }
}

/// The shade of the picture's white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    Soft,
    White,
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "soft" => Ok(Self::Soft),
            "white" => Ok(Self::White),
            _ => Err(format!("there is no paper `{text}`; use soft or white")),
        }
    }
}

/// How keywords are entered in the editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keywords {
    #[default]
    Spelt,
    OneKey,
}

impl FromStr for Keywords {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "spelt" | "spelled" => Ok(Self::Spelt),
            "one-key" => Ok(Self::OneKey),
            _ => Err(format!(
                "keywords can't be entered as `{text}`; use spelt or one-key"
            )),
        }
    }
}

impl fmt::Display for Keywords {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["spelt", "one-key"][*self as usize])
    }
}

/// The ZX81 keys for up, down, left, right and fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrows(pub(crate) [Keys; 5]);

impl Default for Arrows {
    /// The keys that have arrows printed on them.
    fn default() -> Self {
        Self(['7', '6', '5', '8', ' '].map(|label| Keys::labelled(label).unwrap_or_default()))
    }
}

impl FromStr for Arrows {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice =
            "name the keys for up, down, left, right and Space, such as Q,A,O,P,M or 7,6,5,8,SPACE";
        let names: Vec<_> = text
            .split([',', ' '])
            .filter(|name| !name.is_empty())
            .collect();
        if !(4..=5).contains(&names.len()) {
            return Err(format!("`{text}` is not four or five keys; {advice}"));
        }
        let mut arrows = Self::default();
        for (keys, name) in arrows.0.iter_mut().zip(names) {
            *keys = Keys::named(name)
                .ok_or_else(|| format!("the ZX81 has no key `{name}`; {advice}"))?;
        }
        Ok(arrows)
    }
}

impl fmt::Display for Arrows {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(
            &self
                .0
                .iter()
                .flat_map(|keys| keys.names())
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}
