//! The text's rows: its lines, with continuations joined and comments left out.

use std::ops::Range;

use super::passage::Passage;
use crate::charset::token;
use crate::syntax;

/// Far more than a program and any page round it can have.
const MAX_ROWS: usize = 200_000;
/// Far more text than 48K of program can take, at seven characters a byte.
pub(crate) const MAX_PROGRAM_TEXT: usize = 1 << 20;

/// What opens and closes a Markdown code block.
pub(crate) const FENCES: [&str; 2] = ["```", "~~~"];

/// What opens a row that is a stored line in base 64.
pub(crate) const BINARY_LINE: &str = "#BIN";

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Without leading white space or the line end.
    pub passage: Passage,
    /// How many characters of white space that was.
    pub indent: usize,
    pub follows_blank: bool,
    /// Which Markdown code block it is in, if any.
    pub fence: Option<usize>,
    pub treatment: Treatment,
    /// The files that directives above it ask to have in its REM.
    pub includes: Vec<Passage>,
}

/// How a row becomes bytes. A directive on the line above chooses other than the usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Treatment {
    /// As the editor would take it.
    Checked,
    /// Without the syntax check, for an add-on's own statements or a line that was POKEd.
    Unchecked,
    /// Also without hidden numbers or a closing NEWLINE, except those written as escapes.
    Raw,
}

impl Treatment {
    pub(crate) fn directive(self) -> Option<&'static str> {
        match self {
            Self::Checked => None,
            Self::Unchecked => Some("#!unchecked"),
            Self::Raw => Some("#!raw"),
        }
    }
}

impl Row {
    pub(crate) fn text(&self) -> &str {
        &self.passage.text
    }

    pub(crate) fn source_offset(&self) -> usize {
        self.passage.source_offset(0)
    }

    /// Whether it is a `#!` or `#BIN` row.
    pub(crate) fn is_directive(&self) -> bool {
        self.text().starts_with("#!") || is_binary_line(self.text())
    }

    pub(crate) fn is_checked(&self) -> bool {
        self.treatment == Treatment::Checked
    }

    /// Whether it has a label or a step, as only a listing that leaves out numbers does.
    pub(crate) fn shows_automatic_numbers(&self) -> bool {
        let head = Head::of(self.text());
        head.label.is_some() || head.step.is_some() && is_surely_basic(self.text())
    }

    /// A part of the row as a row. The directives above it go with its start.
    pub(crate) fn part(&self, part: Range<usize>) -> Self {
        Self {
            includes: if part.start == 0 {
                self.includes.clone()
            } else {
                Vec::new()
            },
            passage: self.passage.part(part),
            ..*self
        }
    }
}

/// What comes before a row's statement.
pub(crate) struct Head {
    /// The line number's digits.
    pub number: Option<Range<usize>>,
    /// The 5 of `500+5`, by which later lines without numbers go up.
    pub step: Option<Range<usize>>,
    /// The name in `@name:`.
    pub label: Option<Range<usize>>,
    /// Where the statement begins.
    pub end: usize,
}

impl Head {
    pub(crate) fn of(text: &str) -> Self {
        let skip_blanks = |at: usize| text.len() - text[at..].trim_start_matches(is_blank).len();
        let start = skip_blanks(0);
        let digits_at = |at: usize| {
            let count = text[at..].bytes().take_while(u8::is_ascii_digit).count();
            (count > 0).then_some(at..at + count)
        };
        let number = digits_at(start);
        let step = number
            .as_ref()
            .filter(|number| text[number.end..].starts_with('+'))
            .and_then(|number| digits_at(number.end + 1));
        let at = skip_blanks(step.as_ref().or(number.as_ref()).map_or(start, |it| it.end));
        let label = text[at..]
            .strip_prefix('@')
            .map(|rest| at + 1..text.len() - rest.trim_start_matches(is_label_character).len())
            .filter(|name| !name.is_empty() && text[name.end..].starts_with(':'));
        let end = label.as_ref().map_or(at, |name| skip_blanks(name.end + 1));
        Self {
            number,
            step,
            label,
            end,
        }
    }

    /// The line number, or `u32::MAX` for one too long to hold.
    pub(crate) fn line_number(&self, text: &str) -> Option<u32> {
        Some(text[self.number.clone()?].parse().unwrap_or(u32::MAX))
    }
}

/// In lower case, several words after it make a comment.
pub(crate) fn is_binary_line(text: &str) -> bool {
    let mut words = text.split(is_blank).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| {
        first == BINARY_LINE || first.eq_ignore_ascii_case(BINARY_LINE) && words.count() == 1
    })
}

pub(crate) fn is_label_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '.' | '$')
}

/// White space, and the invisible marks that word processors and web pages leave.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}'
    )
}

/// The statement keyword that text begins with, and what follows it.
pub(crate) fn leading_statement(text: &str) -> Option<(u8, &str)> {
    let initial = text.bytes().next()?.to_ascii_uppercase();
    let mut spellings = syntax::spellings()
        .filter(|&(code, spelling)| token::is_statement(code) && spelling.as_bytes()[0] == initial);
    spellings.find_map(|(code, spelling)| {
        let rest = spelling.split(' ').try_fold(text, |rest, word| {
            let (start, rest) = rest.trim_start().split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some(rest)
        })?;
        Some((code, rest))
    })
}

/// The keyword that is the last word of text, if one is.
pub(crate) fn last_keyword(text: &str) -> Option<u8> {
    let text = text.trim_end_matches(is_blank);
    let in_word = |character: char| character.is_ascii_alphabetic() || character == '$';
    token::from_spelling(&text[text.trim_end_matches(in_word).len()..])
}

/// Whether a row has a label, or a line number and then a statement's keyword.
pub(crate) fn is_surely_basic(text: &str) -> bool {
    let head = Head::of(text);
    head.label.is_some() || head.number.is_some() && leading_statement(&text[head.end..]).is_some()
}

pub(crate) fn split(document: &Passage) -> Result<Vec<Row>, &'static str> {
    let mut rows: Vec<Row> = Vec::new();
    let (mut fences, mut in_fence) = (0, false);
    let (mut follows_blank, mut continues) = (false, false);
    let mut end = 0;
    for line in document.text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let line = line.strip_suffix('\n').unwrap_or(line);
        let text = line.trim_start_matches(is_blank);
        // A Markdown quotation, or a mail's.
        let text = text
            .strip_prefix("> ")
            .map_or(text, |text| text.trim_start_matches(is_blank));
        let is_comment = text.starts_with('#') && !text.starts_with("#!") && !is_binary_line(text)
            || text.starts_with("#!/");
        // A flattened listing may have taken its closing fence up onto its line.
        let before_fence = line.trim_end().strip_suffix(" ```");
        let before_fence = before_fence.filter(|it| in_fence && is_surely_basic(it));
        let kept = start..start + before_fence.unwrap_or(without_continuation(line)).len();
        match rows.last_mut() {
            Some(row) if continues => row.passage.push_part(document, kept.clone()),
            _ if FENCES.iter().any(|fence| text.starts_with(fence)) => {
                in_fence = !in_fence;
                fences += 1;
                continue;
            }
            _ if text.is_empty() || is_comment => {
                follows_blank |= !is_comment;
                continue;
            }
            _ => rows.push(Row {
                passage: document.part(start + line.len() - text.len()..kept.end),
                indent: line[..line.len() - text.len()].chars().count(),
                follows_blank: std::mem::take(&mut follows_blank),
                fence: in_fence.then_some(fences),
                treatment: Treatment::Checked,
                includes: Vec::new(),
            }),
        }
        in_fence &= before_fence.is_none();
        continues = before_fence.is_none() && kept.len() < line.len();
        if rows.len() > MAX_ROWS {
            return Err("this is not a ZX81 listing: it has over 200,000 lines");
        }
    }
    Ok(rows)
}

/// A line without the backslash that joins it to the next. `\\` is zmakebas's pound sign.
fn without_continuation(line: &str) -> &str {
    let text = line.trim_end_matches(is_blank);
    let backslashes = text.len() - text.trim_end_matches('\\').len();
    if backslashes % 2 == 1 {
        &text[..text.len() - 1]
    } else {
        line
    }
}

/// Refuses a program whose text alone shows that it cannot fit, before time is spent on it.
pub(crate) fn check_size(rows: &[Row]) -> Result<(), &'static str> {
    if rows.iter().map(|row| row.text().len()).sum::<usize>() > MAX_PROGRAM_TEXT {
        return Err("the program is too big for a ZX81: its lines are over 1 MB of text");
    }
    Ok(())
}
