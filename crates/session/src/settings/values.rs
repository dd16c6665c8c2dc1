//! The values of settings: their parsers, their printers, and the types that only they have.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use zeddy_addons::Selection;
use zeddy_basic::listing::Dialect;
use zeddy_machine::{Border, Keys, Model, Ram};

use crate::settings::number::parse_number;
use crate::settings::options::StartChoice;

const HIGHEST_LINE: u16 = 9999;

/// A type that a setting can have.
pub(super) trait Value: Sized {
    fn words(&self) -> Vec<String>;

    fn paths_mut(&mut self) -> &mut [PathBuf] {
        &mut []
    }

    fn and(self, later: Self) -> Self {
        later
    }
}

macro_rules! printed_by_display {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn words(&self) -> Vec<String> {
                vec![self.to_string()]
            }
        }
    )*};
}

printed_by_display! { bool, u8, u16, u32, String, Model, Ram, Border, Speed, Paper, Keywords, Arrows }

impl<T: Value> Value for Option<T> {
    fn words(&self) -> Vec<String> {
        self.iter().flat_map(T::words).collect()
    }

    fn paths_mut(&mut self) -> &mut [PathBuf] {
        self.as_mut().map_or(&mut [], T::paths_mut)
    }
}

impl Value for PathBuf {
    fn words(&self) -> Vec<String> {
        vec![self.display().to_string()]
    }

    fn paths_mut(&mut self) -> &mut [PathBuf] {
        std::slice::from_mut(self)
    }
}

impl Value for Vec<PathBuf> {
    fn words(&self) -> Vec<String> {
        self.iter().flat_map(PathBuf::words).collect()
    }

    fn paths_mut(&mut self) -> &mut [PathBuf] {
        self
    }

    fn and(self, later: Self) -> Self {
        [self, later].concat()
    }
}

impl Value for Selection {
    fn words(&self) -> Vec<String> {
        vec![self.to_string()]
    }

    fn and(self, later: Self) -> Self {
        Self {
            fitted: self.fitted | later.fitted,
            automatic: self.automatic && later.automatic,
        }
    }
}

impl Value for StartChoice {
    fn words(&self) -> Vec<String> {
        match self {
            Self::Start => true.words(),
            Self::Never => false.words(),
            Self::Run => vec!["run".into()],
            Self::At(line) => line.words(),
            Self::AtPlace(place) => place.words(),
            Self::UnlessTape => Vec::new(),
        }
    }
}

// A parser is given the setting's name, for its error, and the text.

pub(super) fn parsed<T: FromStr<Err: ToString>>(_: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

pub(super) fn switch(name: &str, text: &str) -> Result<bool, String> {
    text.parse()
        .map_err(|_| format!("`{name}` must be true or false, not `{text}`"))
}

pub(super) fn number<T: FromStr + PartialOrd + fmt::Display>(
    range: RangeInclusive<T>,
) -> impl Fn(&str, &str) -> Result<T, String> {
    move |name, text| {
        let (least, most) = (range.start(), range.end());
        (text.parse().ok().filter(|number| range.contains(number))).ok_or_else(|| {
            format!("there is no {name} `{text}`; use a whole number from {least} to {most}")
        })
    }
}

pub(super) fn address(name: &str, text: &str) -> Result<u16, String> {
    (parse_number(text).and_then(|number| number.try_into().ok())).ok_or_else(|| {
        format!("there is no {name} `{text}`; give an address up to 65535, such as 28000 or 0xC000")
    })
}

pub(super) fn paths(_: &str, text: &str) -> Result<Vec<PathBuf>, String> {
    Ok(vec![text.into()])
}

pub(super) fn dialect(name: &str, text: &str) -> Result<String, String> {
    parsed(name, text).map(|dialect: Dialect| dialect.name().into())
}

pub(super) fn start(name: &str, text: &str) -> Result<StartChoice, String> {
    match (text.parse(), text.parse()) {
        (Ok(true), _) => Ok(StartChoice::Start),
        (Ok(false), _) => Ok(StartChoice::Never),
        (_, Ok(line @ ..=HIGHEST_LINE)) => Ok(StartChoice::At(line)),
        _ if text.eq_ignore_ascii_case("run") => Ok(StartChoice::Run),
        _ if text.contains(['@', ':']) => Ok(StartChoice::AtPlace(text.into())),
        _ => Err(format!(
            "`{name}` must be true, false, run, a line number up to {HIGHEST_LINE}, a @label or FILE:ROW, not `{text}`"
        )),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// Flat out, except while the machine waits for a key or reads the keyboard.
    Auto,
    Max,
    /// This many times as fast as the real machine.
    Times(f64),
}

/// The parser gives no NaN.
impl Eq for Speed {}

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

/// The shade of the picture's white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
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

impl fmt::Display for Paper {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["soft", "white"][*self as usize])
    }
}

/// How keywords are entered in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keywords {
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

/// A button of a gamepad that can be given a key, by its name on an Xbox's. A is always fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    B,
    X,
    Y,
    L,
    R,
    Select,
}

impl PadButton {
    pub const ALL: [Self; 6] = [Self::B, Self::X, Self::Y, Self::L, Self::R, Self::Select];

    pub fn name(self) -> &'static str {
        ["B", "X", "Y", "L", "R", "SELECT"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|it| it.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for PadButton {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The ZX81 keys that the user's controls press in a game. It is written `Q,A,O,P,M,X=H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrows {
    /// For up, down, left, right and fire.
    pub keys: [Keys; 5],
    /// For each [`PadButton`]. Most have none.
    pub buttons: [Keys; PadButton::ALL.len()],
}

impl Default for Arrows {
    /// The keys that have arrows printed on them.
    fn default() -> Self {
        Self {
            keys: ['7', '6', '5', '8', ' '].map(|label| Keys::labelled(label).unwrap_or_default()),
            buttons: Default::default(),
        }
    }
}

impl FromStr for Arrows {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice =
            "name the keys for up, down, left, right and Space, such as Q,A,O,P,M or 7,6,5,8,SPACE";
        let key = |name: &str| {
            Keys::named(name).ok_or_else(|| format!("the ZX81 has no key `{name}`; {advice}"))
        };
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let (buttons, names): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        if !(4..=5).contains(&names.len()) {
            return Err(format!("`{text}` is not four or five keys; {advice}"));
        }
        let mut arrows = Self::default();
        for (keys, name) in arrows.keys.iter_mut().zip(names) {
            *keys = key(name)?;
        }
        for (button, name) in buttons.iter().filter_map(|word| word.split_once('=')) {
            let button = PadButton::named(button).ok_or_else(|| {
                format!("a gamepad has no button `{button}` to set; use B, X, Y, L, R or SELECT")
            })?;
            arrows.buttons[button as usize] = key(name)?;
        }
        Ok(arrows)
    }
}

impl fmt::Display for Arrows {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let buttons = PadButton::ALL.into_iter().zip(self.buttons);
        let buttons = buttons
            .flat_map(|(button, keys)| keys.names().map(move |name| format!("{button}={name}")));
        let names = self.keys.into_iter().flat_map(Keys::names);
        formatter.pad(&Vec::from_iter(names.chain(buttons)).join(","))
    }
}
