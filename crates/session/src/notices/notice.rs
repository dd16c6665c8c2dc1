//! A message for the user, as a value: its cause, and advice that holds its remedies.
//!
//! ```
//! use zeddy_session::settings::Setting;
//! use zeddy_session::{Notice, Ram, Remedy, phrase};
//!
//! let more = Remedy::set(Setting::Ram(Some(Ram::K32)));
//! let notice = Notice::new("BASIC has run out of memory").advise(phrase!["try ", more.clone()]);
//! assert!(notice.remedies().eq([&more]));
//! assert_eq!(notice.to_string(), "BASIC has run out of memory; try `ram = \"32k\"`");
//! ```

use std::fmt;
use std::path::Path;

use super::printable::printable_line;
use super::remedy::Remedy;

/// Words and remedies in a row, as in `phrase!["try ", remedy]`.
#[macro_export]
macro_rules! phrase {
    ($($part:expr),* $(,)?) => {
        $crate::Phrase::default()$(.then($part))*
    };
}

/// Part of a sentence, whose remedies have yet to be put in a front end's terms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    /// Words that [`Notice::brief`] shortens.
    Abridged {
        long: String,
        short: String,
    },
    Remedy(Remedy),
}

impl Phrase {
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.0.iter().filter_map(|part| match part {
            Part::Remedy(remedy) => Some(remedy),
            _ => None,
        })
    }

    fn worded(&self, wording: &dyn Fn(&Remedy) -> Option<String>) -> Option<String> {
        let word = |part: &Part| match part {
            Part::Words(words) | Part::Abridged { long: words, .. } => Some(words.clone()),
            Part::Remedy(remedy) => wording(remedy),
        };
        self.0.iter().map(word).collect()
    }
}

impl From<Remedy> for Phrase {
    fn from(remedy: Remedy) -> Self {
        Self(vec![Part::Remedy(remedy)])
    }
}

/// What has happened, and what can be done about it. No code reads its words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notice {
    cause: Phrase,
    /// Each clause, with what joins it to the one before.
    advice: Vec<(&'static str, Phrase)>,
    /// The remedies that the advice describes and does not name.
    unnamed: Vec<Remedy>,
}

impl Notice {
    /// `cause` begins in lower case, and has no full stop.
    pub fn new(cause: impl Into<Phrase>) -> Self {
        Self {
            cause: cause.into(),
            ..Self::default()
        }
    }

    /// Adds a clause of advice. It is left out wherever one of its remedies is not offered.
    #[must_use]
    pub fn advise(mut self, advice: impl Into<Phrase>) -> Self {
        self.advice.push(("; ", advice.into()));
        self
    }

    /// [`Self::advise`], with an alternative to the clause before.
    #[must_use]
    pub fn or(mut self, advice: impl Into<Phrase>) -> Self {
        self.advice.push((", or ", advice.into()));
        self
    }

    /// Adds a remedy that needs no words, but may get a button.
    #[must_use]
    pub fn offer(mut self, remedy: Remedy) -> Self {
        self.unnamed.push(remedy);
        self
    }

    /// Puts these words in front of the cause.
    #[must_use]
    pub fn after(self, words: impl Into<Phrase>) -> Self {
        Self {
            cause: words.into().then(self.cause),
            ..self
        }
    }

    /// Puts the name of what it is about in front of the cause.
    #[must_use]
    pub fn about(self, name: impl fmt::Display) -> Self {
        self.after(printable_line(name) + ": ")
    }

    /// [`Self::about`] a file.
    #[must_use]
    pub fn about_file(self, path: impl AsRef<Path>) -> Self {
        let (path, name) = (path.as_ref(), path.as_ref().file_name());
        let short = printable_line(name.unwrap_or(path.as_os_str()).display());
        (self.about(path.display()))
            .abridging(&printable_line(path.display()), &short)
            .naming(path)
    }

    /// Says that its words hold this path, of which [`Self::brief`] keeps only the last part.
    #[must_use]
    pub fn naming(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or(path.as_os_str());
        self.abridging(&path.to_string_lossy(), &name.to_string_lossy())
    }

    /// Says that where its words hold `long`, [`Self::brief`] is to have `short`.
    #[must_use]
    pub fn abridging(self, long: &str, short: &str) -> Self {
        self.map_parts(|part| match part {
            Part::Words(words) if long != short => {
                let abridged = Part::Abridged {
                    long: long.into(),
                    short: short.into(),
                };
                let pieces = words.split(long).map(|it| Part::Words(it.into()));
                pieces
                    .flat_map(|it| [abridged.clone(), it])
                    .skip(1)
                    .collect()
            }
            part => vec![part],
        })
    }

    /// The message for someone at play, who has no use for paths and checksums.
    #[must_use]
    pub fn brief(self) -> Self {
        self.map_parts(|part| match part {
            Part::Abridged { short, .. } => vec![Part::Words(short)],
            part => vec![part],
        })
    }

    fn map_parts(mut self, change: impl Fn(Part) -> Vec<Part>) -> Self {
        let advice = self.advice.iter_mut().map(|(_, clause)| clause);
        for Phrase(parts) in advice.chain([&mut self.cause]) {
            *parts = parts.drain(..).flat_map(&change).collect();
        }
        self
    }

    #[must_use]
    pub fn without_advice(self) -> Self {
        Self::new(self.cause)
    }

    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        let named = self.advice.iter().flat_map(|(_, it)| it.remedies());
        self.unnamed.iter().chain(named)
    }

    /// The whole message, in the terms of a front end's [`Wording`](super::remedy::Wording).
    pub fn worded(&self, wording: impl Fn(&Remedy) -> Option<String>) -> String {
        // The cause is never left out, so what it names has to be called something.
        let by_any_name = |remedy: &Remedy| {
            let name = wording(remedy).or_else(|| remedy.as_key());
            name.or_else(|| Some("zeddy".into()))
        };
        let mut text = self.cause.worded(&by_any_name).unwrap_or_default();
        let mut is_first = true;
        for (joiner, clause) in &self.advice {
            if let Some(clause) = clause.worded(&wording) {
                text += if is_first { "; " } else { joiner };
                text += &clause;
                is_first = false;
            }
        }
        text
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded(Remedy::as_key))
    }
}

impl From<Phrase> for Notice {
    fn from(cause: Phrase) -> Self {
        Self::new(cause)
    }
}

impl From<&Notice> for Notice {
    fn from(notice: &Notice) -> Self {
        notice.clone()
    }
}

/// These are words alone. If any `Display` would do, a notice could pass for one and lose its
/// remedies.
macro_rules! from_words {
    ($($type:ty),*) => {$(
        impl From<$type> for Phrase {
            fn from(words: $type) -> Self {
                Self(vec![Part::Words(words.to_string())])
            }
        }

        impl From<$type> for Notice {
            fn from(cause: $type) -> Self {
                Self::new(cause)
            }
        }
    )*};
}

from_words! { String, &String, &str, fmt::Arguments<'_>, std::io::Error, &std::io::Error, zeddy_tape::Error }
