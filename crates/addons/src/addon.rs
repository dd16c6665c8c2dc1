//! The add-ons by name, and sets of them.

use std::fmt;
use std::ops::{BitOr, Sub};
use std::str::FromStr;

/// Makes [`Addon`] from a row for each: its variant, its name and its title.
macro_rules! addons {
    ($($(#[$doc:meta])* $variant:ident $name:literal $title:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Addon {
            $($(#[$doc])* $variant,)*
        }

        impl Addon {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// What settings and saved states call it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What a menu or a message calls it.
            pub const fn title(self) -> &'static str {
                match self {
                    $(Self::$variant => $title,)*
                }
            }
        }
    };
}

addons! {
    LowRam "lowram" "RAM at 8-16K",
    /// As in a 32K pack.
    HighRam "highram" "RAM at 32-48K",
    /// As in a 48K pack.
    TopRam "topram" "RAM at 32-64K",
    /// Lets code run at 8000-BFFF.
    M1Not "m1not" "M1NOT",
    /// RAM that answers refresh reads, for true hi-res.
    Wrx "wrx" "WRX hi-res",
    /// RAM at 8-16K that the ULA can read shapes from.
    Udg "udg" "UDG characters",
    /// As `Udg`, with 128 shapes.
    Chr128 "chr128" "CHR$128 characters",
    QsCharacters "qs-chars" "Quicksilva characters",
    Chroma "chroma" "Chroma 81 colour",
    Zonx "zonx" "ZonX AY sound",
    QsSound "qs-sound" "Quicksilva AY sound",
    Kempston "kempston" "Kempston joystick",
    /// Its card and its joystick. Its RAM and its sound chip are other add-ons.
    Zxpand "zxpand" "ZXpand card and joystick",
    Printer "printer" "ZX Printer",
    /// No real hardware: /INT follows A6 only in the refresh, as it does in other emulators.
    RefreshInt "refresh-int" "other emulators' /INT",
}

impl FromStr for Addon {
    type Err = String;

    /// Letter case and punctuation are ignored, so `CHR$128` and `Zon-X` are found.
    fn from_str(name: &str) -> Result<Self, String> {
        let bare = |name: &str| {
            name.replace(|letter: char| !letter.is_alphanumeric(), "")
                .to_lowercase()
        };
        let wanted = bare(name);
        let alias = match wanted.as_str() {
            "ay" | "zonx81" => Some(Self::Zonx),
            "chroma81" => Some(Self::Chroma),
            "zxprinter" | "ts2040" => Some(Self::Printer),
            _ => None,
        };
        let found = Self::ALL
            .into_iter()
            .find(|addon| bare(addon.name()) == wanted);
        found.or(alias).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!("there is no add-on `{name}`; use {names} or none")
        })
    }
}

/// A set of add-ons. It is written `NAME,...` or `none`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fitted(u64);

impl Fitted {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX >> (u64::BITS as usize - Addon::ALL.len()));

    #[inline]
    pub const fn has(self, addon: Addon) -> bool {
        self.0 >> addon as u32 & 1 != 0
    }

    #[must_use]
    pub const fn with(self, addon: Addon) -> Self {
        Self(self.0 | 1 << addon as u32)
    }

    #[must_use]
    pub const fn without(self, addon: Addon) -> Self {
        Self(self.0 & !(1 << addon as u32))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether one of them brings RAM at 8-16K.
    pub const fn has_low_ram(self) -> bool {
        self.has(Addon::LowRam) || self.has(Addon::Udg) || self.has(Addon::Chr128)
    }

    /// Whether one of them brings RAM at 32-48K.
    pub const fn has_high_ram(self) -> bool {
        self.has(Addon::HighRam) || self.has(Addon::TopRam)
    }

    /// Whether one of them brings RAM at 48-64K.
    pub const fn has_top_ram(self) -> bool {
        self.has(Addon::TopRam) || self.has(Addon::Chroma)
    }

    pub fn iter(self) -> impl Iterator<Item = Addon> {
        Addon::ALL.into_iter().filter(move |&addon| self.has(addon))
    }
}

impl BitOr for Fitted {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Fitted {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Addon> for Fitted {
    fn from_iter<I: IntoIterator<Item = Addon>>(addons: I) -> Self {
        addons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Fitted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Addon::name).collect();
        formatter.pad(&if names.is_empty() {
            "none".into()
        } else {
            names.join(",")
        })
    }
}

impl fmt::Debug for Fitted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Fitted({self})")
    }
}

impl FromStr for Fitted {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        names.parse().map(|selection: Selection| selection.fitted)
    }
}

/// What a user asks for: some add-ons, and as a rule whatever else the program turns out to need.
///
/// It is written `auto`, `NAME,...`, `none`, or `none,NAME,...` for those and no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub fitted: Fitted,
    pub automatic: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            fitted: Fitted::NONE,
            automatic: true,
        }
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.automatic, self.fitted.is_empty()) {
            (true, true) => formatter.write_str("auto"),
            (false, false) => write!(formatter, "none,{}", self.fitted),
            _ => write!(formatter, "{}", self.fitted),
        }
    }
}

impl FromStr for Selection {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        let mut selection = Self::default();
        for name in names
            .trim_end()
            .trim_end_matches(',')
            .split(',')
            .map(str::trim)
        {
            if name.eq_ignore_ascii_case("none") {
                selection.automatic = false;
            } else if !name.eq_ignore_ascii_case("auto") {
                selection.fitted = selection.fitted.with(name.parse()?);
            }
        }
        Ok(selection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_selection_reads_back_as_it_is_written() {
        let pairs = Addon::ALL.map(|one| Addon::ALL.map(|other| Fitted::from_iter([one, other])));
        for &Fitted(bits) in pairs
            .as_flattened()
            .iter()
            .chain(&[Fitted::NONE, Fitted::ALL])
        {
            for automatic in [false, true] {
                let selection = Selection {
                    fitted: Fitted(bits),
                    automatic,
                };
                assert_eq!(selection.to_string().parse(), Ok(selection));
            }
            assert_eq!(Fitted(bits).to_string().parse(), Ok(Fitted(bits)));
        }
    }

    #[test]
    fn names_are_found_as_their_makers_spelt_them() {
        let fitted: Fitted = "CHR$128, Zon-X,Chroma 81,TS2040,".parse().unwrap();
        assert_eq!(fitted.to_string(), "chr128,chroma,zonx,printer");
    }

    #[test]
    fn a_wrong_name_is_answered_with_the_right_ones() {
        for (names, wrong) in [("wrx,g007", "`g007`"), ("", "``"), ("wrx,,udg", "``")] {
            let error = names.parse::<Selection>().unwrap_err();
            assert!(
                error.contains(wrong) && error.contains("qs-chars"),
                "{error}"
            );
        }
    }
}
