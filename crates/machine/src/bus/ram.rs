//! The sizes of RAM.

use std::fmt;
use std::str::FromStr;

pub(crate) const RAM_START: u16 = 0x4000;

/// How much RAM the machine has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ram {
    K1 = 1,
    K2 = 2,
    #[default]
    K16 = 16,
    K32 = 32,
    K48 = 48,
    /// 48K, and RAM at $2000-$3FFF.
    K56 = 56,
}

impl Ram {
    pub const ALL: [Self; 6] = [
        Self::K1,
        Self::K2,
        Self::K16,
        Self::K32,
        Self::K48,
        Self::K56,
    ];

    /// The size in units of 1,024 bytes.
    pub const fn kilobytes(self) -> usize {
        self as usize
    }

    /// The highest RAMTOP that there is RAM for.
    pub fn top(self) -> u16 {
        u16::try_from(usize::from(RAM_START) + self.kilobytes() * 1024).unwrap_or(u16::MAX)
    }

    /// The smallest size that has this many kilobytes from $4000 up, or else the largest.
    pub fn at_least(kilobytes: usize) -> Self {
        let enough = |ram: &Self| ram.kilobytes() >= kilobytes;
        let smallest = Self::ALL.into_iter().find(enough);
        smallest.map_or(Self::K48, |ram| ram.min(Self::K48))
    }

    /// The smallest size that has RAM for this RAMTOP.
    pub fn under(ramtop: u16) -> Self {
        Self::at_least(usize::from(ramtop.saturating_sub(RAM_START)).div_ceil(1024))
    }
}

impl fmt::Display for Ram {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{}k", self.kilobytes()))
    }
}

impl FromStr for Ram {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let kilobytes = name.strip_suffix(['k', 'K']).unwrap_or(name).parse();
        Self::ALL
            .into_iter()
            .find(|ram| kilobytes == Ok(ram.kilobytes()))
            .ok_or_else(|| {
                format!("there is no RAM size `{name}`; use 1k, 2k, 16k, 32k, 48k or 56k")
            })
    }
}
