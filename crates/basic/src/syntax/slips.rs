//! Slips in typing: for a line that fails the check, the small changes that make it pass.
//!
//! Changes are proposed freely, and the grammar chooses: one counts only if the parser then gets
//! further along the line.

use std::ops::Range;

use super::Names;
use super::finding::{Finding, Fix, Statement};
use super::habits::is_foreign_word;
use super::parser::Parser;
use super::spelling::{self, as_letters};
use super::symbol::{Kind, Symbol, is_at, keyword_at, skip_spaces};
use crate::charset::{self, COLON, DOLLAR, EQUALS, POINT, QUOTE, token};

/// These bound the work on a line, since each change costs a parse.
const MAX_SYMBOLS: usize = 600;
const MAX_SLIPS: usize = 4;
const MAX_WORDS_BACK: usize = 6;
/// A shorter word is one letter out from too many others for a fix to be certain.
const SHORTEST_CERTAIN_WORD: usize = 4;

/// The statements that add-ons' ROMs give more operands, or other ones.
const EXTENDED_BY_ADDONS: [u8; 12] = {
    use token::*;
    [
        CLS, COPY, FAST, LIST, LLIST, LOAD, LPRINT, PLOT, SAVE, SCROLL, SLOW, UNPLOT,
    ]
};

/// The statements that their manuals name.
const ADDED_BY_ADDONS: [&str; 5] = ["CAT", "CONFIG", "DELETE", "DIR", "ZXPAND"];

/// What is wrong with a line.
pub(crate) struct Diagnosis {
    pub errors: Vec<Finding>,
    /// The line as it was probably meant, if mending its slips gives a whole statement.
    pub meant: Option<Statement>,
}

/// Finds the slips in a statement that failed the check. `text` is what the spans are in.
pub(crate) fn diagnose(text: &str, symbols: &[Symbol], names: &Names) -> Diagnosis {
    let mut line = Line {
        text,
        symbols: symbols.to_vec(),
        names,
    };
    let mut slips: Vec<Finding> = Vec::new();
    loop {
        let mut draft = line.draft();
        let Some(mut error) = draft.stopped_by.take() else {
            draft.errors.append(&mut slips);
            return Diagnosis {
                errors: draft.errors,
                meant: Some(draft.statement),
            };
        };
        let is_in_bounds = symbols.len() <= MAX_SYMBOLS && slips.len() < MAX_SLIPS;
        if let Some(found) = is_in_bounds.then(|| line.likeliest(&error)).flatten() {
            line = line.with(&found);
            slips.extend(found);
            continue;
        }
        error.fix = None;
        if slips.is_empty() && error.help.is_none() && line.is_like_an_addons(&error) {
            error = error.with_help("if the line is meant for an add-on, put #!unchecked above it");
        }
        for fix in slips.iter_mut().filter_map(|slip| slip.fix.as_mut()) {
            fix.is_certain = false;
        }
        draft.errors.append(&mut slips);
        draft.errors.push(error);
        return Diagnosis {
            errors: draft.errors,
            meant: None,
        };
    }
}

/// The error for a row whose line number has a letter for a digit, as in `22O PRINT`.
pub(crate) fn in_line_number(row: &str) -> Option<Finding> {
    let (word, _) = row.split_once([' ', '\t'])?;
    let is_mixed = word.contains(|it: char| it.is_ascii_digit())
        && word.contains(['O', 'o', 'I', 'l'])
        && !word.contains(|it: char| !it.is_ascii_digit() && !"OoIl".contains(it));
    let digits = spelling::as_number(word).filter(|_| is_mixed && word.len() <= 4)?;
    let message = format!("the line number `{word}` has a letter in it");
    Some(Finding::new(0..word.len(), message).suggest(vec![digits], true))
}

/// Slips that are mended together. Each has a fix, whose first text is the one to try.
type Change = Vec<Finding>;

struct Line<'a> {
    text: &'a str,
    symbols: Vec<Symbol>,
    names: &'a Names,
}

impl Line<'_> {
    fn draft(&self) -> super::statement::Draft {
        let attempt =
            |split_words| Parser::new(&self.symbols, self.names, split_words).into_draft();
        let first = attempt(true);
        match first.stopped_by {
            Some(_) => Some(attempt(false)).filter(|second| second.stopped_by.is_none()),
            None => None,
        }
        .unwrap_or(first)
    }

    fn with(&self, change: &[Finding]) -> Self {
        let mut symbols = self.symbols.clone();
        for fix in change.iter().filter_map(|slip| slip.fix.as_ref()) {
            let start = symbols.partition_point(|it| it.span.start < fix.span.start);
            let end = symbols.partition_point(|it| it.span.start < fix.span.end);
            let codes = fix.texts[0].chars().filter_map(charset::from_char);
            let symbol = |code| Symbol {
                code,
                kind: Kind::Plain,
                span: fix.span.clone(),
            };
            symbols.splice(start..end, codes.map(symbol));
        }
        Self { symbols, ..*self }
    }

    /// The first change that makes the line whole, or else the first certain one that gets past
    /// the error.
    fn likeliest(&self, error: &Finding) -> Option<Change> {
        let changes = self.changes(error);
        [true, false].into_iter().find_map(|must_be_whole| {
            let helps = |change: &Change| match self.with(change).draft().stopped_by {
                None => true,
                Some(next) => {
                    let is_passed = |slip: &Finding| {
                        slip.fix.as_ref().is_some_and(|fix| fix.is_certain)
                            && next.span.start >= slip.span.end.max(error.span.end)
                    };
                    !must_be_whole && change.iter().all(is_passed)
                }
            };
            let mut helpful = changes.iter().filter(|change| helps(change));
            let mut best = helpful.next()?.clone();
            if let [slip] = &mut best[..] {
                let rivals = helpful.flatten().filter_map(|it| it.fix.as_ref());
                *slip = with_rivals(slip, rivals);
            }
            Some(best)
        })
    }

    /// Every change that might mend this error, the likelier first.
    fn changes(&self, error: &Finding) -> Vec<Change> {
        let words = self.words_up_to(error.span.end);
        let each = |slip: fn(&Self, Range<usize>) -> Vec<Finding>| {
            words.iter().flat_map(move |word| slip(self, word.clone()))
        };
        let at = (self.symbols).partition_point(|it| it.span.start < error.span.start);
        let strings: Change = each(Self::s_for_dollar).collect();
        let singly = each(Self::letter_in_number)
            .chain(each(Self::look_alike_in_keyword))
            .chain(strings.clone())
            .chain(self.digit_for_variable(at, error))
            .chain(self.colon_for_semicolon(at))
            .chain(error.fix.is_some().then(|| error.clone()))
            .chain(each(Self::misspelt_keyword))
            .chain(self.unclosed(at, error));
        let together = (strings.len() > 1).then_some(strings);
        singly.map(|slip| vec![slip]).chain(together).collect()
    }

    /// The last runs of letters, digits and points that begin by `end`, outside strings, nearest
    /// first.
    fn words_up_to(&self, end: usize) -> Vec<Range<usize>> {
        let in_word = |symbol: &Symbol| {
            symbol.kind == Kind::Plain
                && (charset::is_alphanumeric(symbol.code) || symbol.code == POINT)
        };
        let (mut words, mut at, mut in_string) = (Vec::new(), 0, false);
        for run in self.symbols.chunk_by(|a, b| in_word(a) && in_word(b)) {
            in_string ^= run[0].code == QUOTE;
            if in_word(&run[0]) && !in_string && run[0].span.start <= end {
                words.push(at..at + run.len());
            }
            at += run.len();
        }
        words.into_iter().rev().take(MAX_WORDS_BACK).collect()
    }

    fn span(&self, symbols: &Range<usize>) -> Range<usize> {
        self.symbols[symbols.start].span.start..self.symbols[symbols.end - 1].span.end
    }

    fn capitals(&self, symbols: &Range<usize>) -> String {
        let codes = self.symbols[symbols.clone()].iter().map(|it| it.code);
        codes.filter_map(charset::to_char).collect()
    }

    fn letter_in_number(&self, word: Range<usize>) -> Vec<Finding> {
        let is_digit = |&at: &usize| charset::is_digit(self.symbols[at].code);
        let Some(first_digit) = word.clone().find(is_digit) else {
            return Vec::new();
        };
        // The second try is for a number that follows its keyword with no space.
        let slip = [word.clone(), first_digit..word.end]
            .into_iter()
            .find_map(|number| {
                let span = self.span(&number);
                let written = &self.text[span.clone()];
                let digits = spelling::as_number(written).filter(|digits| digits != written)?;
                // `2B` and `2I` may lack a `*`.
                let is_certain = written.ends_with(|last: char| last.is_ascii_digit())
                    || !written.contains(|it: char| it.is_alphabetic() && !"Ool".contains(it));
                let message = format!("the number `{written}` has a letter in it");
                Some(Finding::new(span, message).suggest(vec![digits], is_certain))
            });
        Vec::from_iter(slip)
    }

    fn look_alike_in_keyword(&self, word: Range<usize>) -> Vec<Finding> {
        let written = self.capitals(&word);
        let keyword = spelling::keyword_that_looks_like(&written);
        Vec::from_iter(keyword.map(|keyword| {
            Finding::new(self.span(&word), format!("`{written}` is not a keyword"))
                .suggest(vec![keyword.to_owned()], true)
        }))
    }

    fn s_for_dollar(&self, word: Range<usize>) -> Vec<Finding> {
        let written = self.capitals(&word);
        let is_string = is_at(&self.symbols, word.end, |code| code == DOLLAR);
        let letter = written
            .strip_suffix('S')
            .filter(|name| matches!(name.as_bytes(), [b'A'..=b'Z']) && !is_string);
        Vec::from_iter(letter.map(|letter| {
            let message = format!("`{written}` is a number, where a string is needed");
            Finding::new(self.span(&word), message).suggest(vec![format!("{letter}$")], true)
        }))
    }

    fn misspelt_keyword(&self, mut word: Range<usize>) -> Vec<Finding> {
        word.end += usize::from(is_at(&self.symbols, word.end, |code| code == DOLLAR));
        let written = self.capitals(&word);
        let is_known = token::from_spelling(&written).is_some()
            || self.names.contains(&written)
            || is_foreign_word(&written);
        if is_known || written.trim_end_matches('$').len() < 2 {
            return Vec::new();
        }
        let slip = |keyword: &str| {
            // Anything at all can follow REM, so the grammar is no evidence for it.
            let is_certain = written.len() >= SHORTEST_CERTAIN_WORD && keyword != "REM";
            Finding::new(self.span(&word), format!("`{written}` is not a keyword"))
                .suggest(vec![keyword.to_owned()], is_certain)
        };
        spelling::keywords_near(&written).map(slip).collect()
    }

    /// `NEXT 1`, or `LET 0=`.
    fn digit_for_variable(&self, at: usize, error: &Finding) -> Vec<Finding> {
        let digit = self.symbols.get(at).filter(|it| it.span == error.span);
        let digit = digit.and_then(|it| charset::to_char(it.code));
        let letters = digit.map_or(Vec::new(), |digit| as_letters(digit).collect());
        let is_next = self.statement_before(at) == Some(token::NEXT);
        let has_loop = |letter: &char| is_next && self.names.has_loop(*letter);
        let is_certain = letters.iter().any(has_loop);
        let likely = letters.iter().filter(|it| !is_certain || has_loop(it));
        Vec::from_iter(likely.map(|it| error.clone().suggest(vec![it.to_string()], is_certain)))
    }

    /// In `PRINT TAB 5:"X"`, where what follows is no second statement.
    fn colon_for_semicolon(&self, at: usize) -> Option<Finding> {
        let colon = self.symbols.get(at).filter(|it| it.code == COLON)?;
        let next = skip_spaces(&self.symbols, at + 1);
        let is_letter = |&at: &usize| is_at(&self.symbols, at, charset::is_letter);
        let word = next..next + (next..).take_while(is_letter).count();
        let is_string = is_at(&self.symbols, next, |code| code == QUOTE);
        let may_be_statement = is_foreign_word(&self.capitals(&word))
            || self.symbols[next..].iter().any(|it| it.code == EQUALS);
        (is_string || !may_be_statement).then(|| {
            Finding::new(colon.span.clone(), "`;` or `,` comes between PRINT's items")
                .suggest(vec![";".to_owned()], is_string)
        })
    }

    /// A quote or a bracket that is still open where the line ends.
    fn unclosed(&self, at: usize, error: &Finding) -> Option<Finding> {
        let last = (self.symbols.iter()).rfind(|it| !it.is_plain(charset::SPACE))?;
        let is_string = is_at(&self.symbols, at, |code| code == QUOTE);
        let closer = match is_string {
            true if error.span.end >= last.span.end => "\"",
            false if error.span.is_empty() => ")",
            _ => return None,
        };
        // A bracket could close in several places, and so could a string with signs in it.
        let is_words = |symbol: &Symbol| {
            !matches!(
                charset::to_char(symbol.code),
                Some(';' | ',' | '"' | '+' | ')')
            )
        };
        let is_certain = is_string
            && self.symbols[at + 1..].iter().all(is_words)
            && self.symbols[..at].iter().all(|it| it.code != QUOTE);
        let fix = Fix::new(last.span.end..last.span.end, closer, is_certain);
        Some(Finding {
            help: Some(format!("did you mean to end the line with `{closer}`?")),
            fix: Some(fix),
            ..error.clone()
        })
    }

    /// The keyword of the statement that `at` is in.
    fn statement_before(&self, at: usize) -> Option<u8> {
        let begins_word =
            |&start: &usize| start == 0 || !is_at(&self.symbols, start - 1, charset::is_letter);
        let mut starts = (0..at.min(self.symbols.len())).rev().filter(begins_word);
        starts.find_map(|start| Some(keyword_at(&self.symbols, start, token::is_statement)?.0))
    }

    fn is_like_an_addons(&self, error: &Finding) -> bool {
        let at = (self.symbols).partition_point(|it| it.span.start < error.span.start);
        let has_foreign = (self.symbols.iter()).any(|it| matches!(it.kind, Kind::Foreign(_)));
        let word = self.text[error.span.clone()].to_ascii_uppercase();
        let keyword = self.statement_before(at);
        let is_extended = keyword.is_some_and(|keyword| EXTENDED_BY_ADDONS.contains(&keyword));
        !has_foreign && (is_extended && !word.is_empty() || ADDED_BY_ADDONS.contains(&&*word))
    }
}

/// A slip with every other reading of the same text that serves as well.
fn with_rivals<'a>(slip: &Finding, rivals: impl Iterator<Item = &'a Fix>) -> Finding {
    let Some(fix) = &slip.fix else {
        return slip.clone();
    };
    let mut texts = fix.texts.clone();
    for rival in rivals.filter(|rival| rival.span == fix.span) {
        if !texts.contains(&rival.texts[0]) {
            texts.push(rival.texts[0].clone());
        }
    }
    if texts.len() == 1 {
        return slip.clone();
    }
    slip.clone().suggest(texts, false)
}
