//! Characters that were stored as something other than they may have been meant.

use std::ops::Range;

use crate::charset::{self, CLOSE_BRACKET, COLON, COMMA, EQUALS, POINT, QUESTION_MARK};
use crate::charset::{QUOTE, SEMICOLON, SPACE};
use crate::syntax::Finding;

/// Each kind is noted once in a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Guess {
    LowerCase,
    Tab,
    Hash,
    Typography,
    PercentAndSpace,
    Percent,
    Padding,
    SpeltKeyword,
}

impl Guess {
    /// The guess made in taking `%` to invert `code`, if it stands where a percent sign would.
    /// `before` is the code before it, unless that was an escape. `goes_on` if a `%` follows it.
    pub(super) fn of_percent(before: Option<u8>, code: u8, goes_on: bool) -> Option<Self> {
        const AFTER_A_SIGN: [u8; 8] = [
            QUOTE,
            CLOSE_BRACKET,
            COLON,
            COMMA,
            EQUALS,
            POINT,
            QUESTION_MARK,
            SEMICOLON,
        ];
        let follows_digit = charset::is_digit(before?);
        if goes_on && !follows_digit {
            return None;
        }
        if code == SPACE {
            return Some(Self::PercentAndSpace);
        }
        // A saved name ends in an inverse character, as in "1026%5".
        let is_sign = follows_digit && !charset::is_digit(code) || AFTER_A_SIGN.contains(&code);
        is_sign.then_some(Self::Percent)
    }

    pub(crate) fn note(self, span: Range<usize>) -> Finding {
        const NO_PERCENT: &str = "the ZX81 has no percent sign, so for that write PC or 0/0";
        let note = |message| Finding::new(span, message);
        match self {
            Self::LowerCase => note("lower case in strings and REM was stored as capitals")
                .with_help("to store it as inverse, begin the listing with #!dialect=zmakebas"),
            Self::Tab => note("each tab in a string or REM was stored as one space"),
            Self::Hash => note("`#` was stored as the pound sign, as ZXText2P does"),
            Self::Typography => note("typographic signs were stored as the ZX81's nearest"),
            Self::PercentAndSpace => {
                note("`% ` was stored as an inverse space").with_help(NO_PERCENT)
            }
            Self::Percent => note("`%` made the next character inverse").with_help(NO_PERCENT),
            Self::SpeltKeyword => note("keywords spelt in strings and REM were stored as letters")
                .with_help("for a keyword's token write its byte, such as \\D6 for CHR$"),
            Self::Padding => {
                note("spaces after a REM were dropped, as other lines end in spaces too")
                    .with_help("to keep them, write the last as a byte: \\00")
            }
        }
    }
}
