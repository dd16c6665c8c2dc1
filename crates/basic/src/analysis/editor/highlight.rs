//! Colouring by what the text was taken to be, so that `TO` in `TOTAL` is never a keyword.

use std::ops::Range;

use crate::analysis::document::Document;
use crate::charset::{self, LETTER_E, NUMBER, POINT, QUOTE, token};
use crate::compile::source_map::SourceLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    Function,
    Variable,
    Number,
    String,
    Comment,
    /// A line's number or label.
    Label,
    Directive,
}

impl Document {
    /// In the text's order, with none that overlap. One may go over the end of a row.
    pub fn highlights(&self) -> Vec<(Range<usize>, Highlight)> {
        let labels = self
            .map
            .labels
            .iter()
            .map(|(name, _)| name.start - 1..name.end + 1);
        let mut all = Vec::from_iter(labels.map(|span| (span, Highlight::Label)));
        for line in self.map.lines.iter().chain(&self.map.replaced) {
            all.push((line.number_span.clone(), Highlight::Label));
            self.highlight_statement(line, &mut all);
        }
        let mut start = 0;
        for row in self.text().split('\n') {
            let span = start + row.len() - row.trim_start().len()..start + row.len();
            if row.trim_start().starts_with("#!") {
                all.push((span, Highlight::Directive));
            } else if row.trim_start().starts_with('#') && self.line_at(span.start).is_none() {
                all.push((span, Highlight::Comment));
            }
            start += row.len() + 1;
        }
        all.retain(|(span, _)| !self.written(span).is_empty());
        all.sort_by_key(|(span, _)| span.start);
        all.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        all
    }

    fn highlight_statement(&self, line: &SourceLine, all: &mut Vec<(Range<usize>, Highlight)>) {
        let bytes = &line.bytes[..line.bytes.len().min(line.places.len())];
        let run = |from: usize, test: fn(u8) -> bool| {
            from + bytes[from..].iter().take_while(|&&it| test(it)).count()
        };
        let is_digit = |code| charset::is_digit(code) || code == POINT;
        let mut at = 0;
        while let Some(&code) = bytes.get(at) {
            let (end, highlight) = match code {
                token::REM => {
                    let keyword = line.place(at..at + 1);
                    all.push((keyword.end..line.span.end, Highlight::Comment));
                    return all.push((keyword, Highlight::Keyword));
                }
                NUMBER => (at + 6, None),
                QUOTE => (run(at + 1, |it| it != QUOTE) + 1, Some(Highlight::String)),
                _ if self.written(&line.places[at]).starts_with('@') => {
                    (at + 1, Some(Highlight::Label))
                }
                _ if is_digit(code) => {
                    let in_number = |it| charset::is_digit(it) || it == POINT || it == LETTER_E;
                    (run(at, in_number), Some(Highlight::Number))
                }
                _ if charset::is_letter(code) => {
                    let end = run(at, charset::is_alphanumeric);
                    let is_string = bytes.get(end) == Some(&charset::DOLLAR);
                    (end + usize::from(is_string), Some(Highlight::Variable))
                }
                token::RND..=token::PI | token::CODE..=token::CHR => {
                    (at + 1, Some(Highlight::Function))
                }
                token::AT | token::TAB | token::NOT | token::OR | token::AND | token::THEN.. => {
                    (at + 1, Some(Highlight::Keyword))
                }
                _ => (at + 1, None),
            };
            all.extend(highlight.map(|it| (line.place(at..end.min(bytes.len())), it)));
            at = end;
        }
    }
}
