//! The kinds of problem that a check reports. docs/checking.md has an example of each.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The listing does not build.
    Error,
    /// It would stop the program, or cannot be meant.
    Warning,
    /// It may be an idiom.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

macro_rules! rules {
    ($($rule:ident = $name:literal, $severity:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// What `#!allow` and the manual call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }

            /// Its usual severity. A warning that machine code might answer is only a note.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$rule => Severity::$severity,)*
                }
            }
        }
    };
}

rules! {
    Syntax = "syntax", Error;
    UnsetVariable = "unset-variable", Warning;
    UsedBeforeSet = "used-before-set", Warning;
    NextWithoutFor = "next-without-for", Warning;
    ReturnWithoutGosub = "return-without-gosub", Warning;
    OutOfRange = "out-of-range", Warning;
    ConstantCondition = "constant-condition", Warning;
    InvalidVal = "invalid-val", Warning;
    DuplicateLine = "duplicate-line", Warning;
    UnknownRule = "unknown-rule", Warning;
    MissingLine = "missing-line", Note;
    Unreachable = "unreachable", Note;
    UnreadVariable = "unread-variable", Note;
    ForWithoutNext = "for-without-next", Note;
    LookAlike = "look-alike", Note;
    Guess = "guess", Note;
}

impl Rule {
    /// Those that `#!allow` can silence: all but errors, which have `#!unchecked`.
    pub fn allowable() -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(|rule| !matches!(rule, Self::Syntax | Self::UnknownRule))
    }
}
