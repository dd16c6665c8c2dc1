//! The machines of the family, and their TV standards.

use std::fmt;
use std::str::FromStr;

pub const T_STATES_PER_SECOND: u64 = 3_250_000;
pub const LINE_T_STATES: u64 = 207;

/// Which machine to be. The TS1000 and the ZX81 differ in one wire, which tells the firmware the
/// TV's frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Model {
    #[default]
    Ts1000,
    Zx81,
    Ts1500,
    Zx80,
}

impl Model {
    pub const ALL: [Self; 4] = [Self::Ts1000, Self::Zx81, Self::Ts1500, Self::Zx80];

    pub const fn is_50_hz(self) -> bool {
        matches!(self, Self::Zx81 | Self::Zx80)
    }

    /// Its name and frame rate, for a menu.
    pub fn title(self) -> String {
        let rate = if self.is_50_hz() { 50 } else { 60 };
        format!("{}, {rate} Hz", self.to_string().to_ascii_uppercase())
    }

    /// The length of a frame in SLOW mode.
    pub const fn frame_t_states(self) -> u64 {
        const VSYNC_AND_TEXT_LINES: u64 = 6 + 192;
        (VSYNC_AND_TEXT_LINES + 2 * (self.margin() as u64 + 1)) * LINE_T_STATES
    }

    /// What the firmware keeps in MARGIN: one less than the blank lines above the text.
    pub const fn margin(self) -> u8 {
        if self.is_50_hz() { 55 } else { 31 }
    }

    /// The machine that saved a tape with this MARGIN.
    pub fn from_margin(margin: u8) -> Self {
        if margin == Self::Ts1000.margin() {
            Self::Ts1000
        } else {
            Self::Zx81
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Ts1000 => "ts1000",
            Self::Zx81 => "zx81",
            Self::Ts1500 => "ts1500",
            Self::Zx80 => "zx80",
        })
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|model| model.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                format!("there is no model `{name}`; use ts1000 (60 Hz) or zx81 (50 Hz), or else ts1500 or zx80")
            })
    }
}
