//! The models and the sizes of RAM.

use std::fmt;
use std::str::FromStr;

use zeddy_session as session;

/// Which machine to be. The TS1000 and the ZX81 differ in one wire, which tells the firmware the
/// TV's frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// The Timex Sinclair 1000: 60 frames a second.
    #[default]
    Ts1000,
    /// The Sinclair ZX81: 50 frames a second.
    Zx81,
    /// The Timex Sinclair 1500: a TS1000 with 16K built in, and a slot for cartridges.
    Ts1500,
    /// The Sinclair ZX80: 50 frames a second, and none while it computes. It needs its own ROM.
    Zx80,
}

impl Model {
    /// The length of a frame in SLOW mode.
    pub const fn frame_t_states(self) -> u64 {
        self.inner().frame_t_states()
    }
}

/// How much RAM the machine has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Ram {
    /// A stock ZX81.
    K1 = 1,
    /// A stock TS1000.
    K2 = 2,
    /// The usual RAM pack.
    #[default]
    K16 = 16,
    /// RAM up to $BFFF.
    K32 = 32,
    /// RAM up to $FFFF.
    K48 = 48,
    /// 48K, and RAM at $2000-$3FFF.
    K56 = 56,
}

impl Ram {
    /// The size in units of 1,024 bytes.
    pub const fn kilobytes(self) -> usize {
        self as usize
    }
}

/// Ties an enum to the session's of the same name, which reads and prints it.
macro_rules! stands_for_the_sessions {
    ($name:ident: $($variant:ident)*) => {
        impl $name {
            pub(crate) const fn inner(self) -> session::$name {
                match self {
                    $(Self::$variant => session::$name::$variant,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.inner().fmt(formatter)
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                Ok(match name.parse::<session::$name>()? {
                    $(session::$name::$variant => Self::$variant,)*
                })
            }
        }
    };
}

stands_for_the_sessions!(Model: Ts1000 Zx81 Ts1500 Zx80);
stands_for_the_sessions!(Ram: K1 K2 K16 K32 K48 K56);
