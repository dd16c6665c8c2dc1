//! Machine code in a REM, printed as LIST shows it: `1 REM ▘2 TAN ` is $01 $1E $00 $C9.
//!
//! Elsewhere a keyword spelt in a REM is letters. But a Z80 can do little with the codes of
//! glyphs alone, and cannot return, so the TAN (RET) in a REM that USR runs must be a token.
//! So must the keywords of a REM that the program reads, if it has little else.

use std::ops::Range;

use crate::charset::{self, NEWLINE, NUMBER, QUESTION_MARK, QUOTE_IMAGE, SPACE, token};
use crate::dialect::Dialect;
use crate::program::HEADER_SIZE;
use crate::syntax::{self, Finding, Kind, Symbol};
use crate::sysvars;

/// The addresses that a program mentions.
pub(crate) struct Mentions {
    /// Each number of five digits, in order, with whether USR comes just before it.
    numbers: Vec<(usize, bool)>,
    has_usr: bool,
    /// The address of some USR is more than plain digits.
    has_hidden_address: bool,
}

impl Mentions {
    pub(crate) fn of<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut numbers, mut has_usr, mut has_hidden_address) = (Vec::new(), false, false);
        for mut rest in lines {
            let mut follows_usr = false;
            while let Some(&code) = rest.first().filter(|&&code| code != token::REM) {
                let digits = rest.iter().take_while(|&&code| charset::is_digit(code));
                let digits = digits.count();
                has_hidden_address |=
                    follows_usr && (digits == 0 || rest.get(digits) != Some(&NUMBER));
                let length = match digits {
                    0 if code == NUMBER => 6,
                    length => length.max(1),
                };
                if length == 5 {
                    let number = charset::to_text(&rest[..length]).parse().ok();
                    numbers.extend(number.map(|number: usize| (number, follows_usr)));
                }
                follows_usr = code == token::USR;
                has_usr |= follows_usr;
                rest = rest.get(length..).unwrap_or_default();
            }
        }
        numbers.sort_unstable();
        Self {
            numbers,
            has_usr,
            has_hidden_address,
        }
    }

    /// Whether the program may use the bytes of this line, which is `offset` bytes into it. Any
    /// mention counts for the first line, where code is usually kept, and only USR for others.
    pub(crate) fn use_remark(&self, offset: usize, line: &[u8]) -> bool {
        let start = usize::from(sysvars::PROGRAM) + offset + HEADER_SIZE;
        let first = self.numbers.partition_point(|&(number, _)| number <= start);
        let mut inside = self.numbers[first..]
            .iter()
            .take_while(|&&(number, _)| number < start + line.len());
        let [token::REM, text @ ..] = line else {
            return false;
        };
        // With no USR in the program, it is for the user to type one.
        let may_run_unseen = offset == 0 && (self.has_hidden_address || !self.has_usr);
        inside.any(|&(_, is_run)| is_run || offset == 0) || may_run_unseen && looks_like_code(text)
    }
}

/// Whether the codes of a REM have graphics among them, and spell TAN.
fn looks_like_code(codes: &[u8]) -> bool {
    let is_graphic = |code: &u8| matches!(code, 0x01..=0x0A | 0x80..=0xBF);
    let spells_tan =
        |four: &[u8]| matches!(four[3], SPACE | NEWLINE) && charset::to_text(&four[..3]) == "TAN";
    codes.iter().any(is_graphic) && codes.windows(4).any(spells_tan)
}

/// What to make of a REM whose bytes the program may use.
pub(crate) enum Verdict {
    /// It spells no keywords.
    Plain,
    Letters(Finding),
    /// The codes to store after REM.
    Tokens(Vec<u8>, Finding),
    Unknowable(Finding),
}

/// `text` is what follows REM and its space.
pub(crate) fn judge(text: &[Symbol], mentions: &Mentions, dialect: Dialect) -> Verdict {
    let (codes, keywords) = as_listed(text, dialect);
    // Whoever writes RET as a byte means the letters as letters.
    let is_in_bytes = text.iter().any(|symbol| symbol.code == token::TAN);
    let Some((first, span)) = keywords.first().cloned().filter(|_| !is_in_bytes) else {
        return Verdict::Plain;
    };
    let is_code = mentions.has_usr && codes.contains(&token::TAN);
    let is_data = keywords.len() > 2 && keywords.len() * 2 > codes.len();
    if !is_code && !is_data {
        let word = token::spelling(first).unwrap_or_default();
        let message =
            format!("this REM may be machine code or data, and {word} was stored as letters");
        let help = format!("if it is a keyword, write {}", escape(first, dialect));
        return Verdict::Letters(Finding::new(span, message).with_help(help));
    }
    let is_unknown = |symbol: &&Symbol| symbol.code == QUESTION_MARK && symbol.kind == Kind::Plain;
    if let Some(mark) = text.iter().find(is_unknown) {
        let message =
            "this REM is machine code or data, where LIST shows `?` for some 60 different bytes";
        let help = format!(
            "write the byte that it stands for, such as {}, or {} for the question mark itself",
            escape(0x4F, dialect),
            escape(QUESTION_MARK, dialect)
        );
        return Verdict::Unknowable(Finding::new(mark.span.clone(), message).with_help(help));
    }
    let shown: String = codes
        .iter()
        .take(32)
        .map(|&code| escape(code, dialect))
        .collect();
    let more = if codes.len() > 32 { "..." } else { "" };
    let message = format!(
        "this REM was taken for machine code or data, and its keywords for tokens: {shown}{more}"
    );
    let help = "to be sure of every byte, write it that way";
    Verdict::Tokens(codes, Finding::new(span, message).with_help(help))
}

fn escape(code: u8, dialect: Dialect) -> String {
    match dialect {
        Dialect::Zmakebas => format!("\\{{{code}}}"),
        _ => format!("\\{code:02X}"),
    }
}

/// The fewest codes that LIST would show as this text, and each keyword with its place.
fn as_listed(text: &[Symbol], dialect: Dialect) -> (Vec<u8>, Vec<(u8, Range<usize>)>) {
    let is_space = |at: usize| text.get(at).is_some_and(|symbol| symbol.is_plain(SPACE));
    let keyword_at = |at: usize| {
        token::ALL.iter().find_map(|&(code, spelling)| {
            // LIST leaves out the space before a keyword if it has just printed one.
            let is_spaced = at == 0 || is_space(at - 1);
            let start = at + usize::from(token::has_space_before(code) && !is_spaced);
            let end = syntax::spelt(text, start, spelling)?;
            let has_space_after =
                token::has_space_after(code) || code == token::INKEY && dialect == Dialect::P2txt;
            let fits = (start == at || is_space(at))
                && (!has_space_after || is_space(end) || end == text.len());
            let span = text[start].span.start..text[end - 1].span.end;
            fits.then_some((code, span, end + usize::from(has_space_after)))
        })
    };
    let (mut codes, mut keywords) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(symbol) = text.get(at) {
        if let Some((code, span, end)) = keyword_at(at) {
            codes.push(code);
            // Signs, and the PI in SPIN, are too common in plain text to tell of anything.
            let tells = token::has_space_after(code) || !matches!(code, token::PI | QUOTE_IMAGE..);
            keywords.extend(tells.then_some((code, span)));
            at = end;
        } else {
            codes.push(symbol.code);
            at += 1;
        }
    }
    (codes, keywords)
}
