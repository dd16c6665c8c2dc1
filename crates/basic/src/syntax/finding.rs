//! What the check of a statement gives: its codes, or what is wrong and how to mend it.

use std::ops::Range;

use super::spelling;

/// An error or a note about some part of the text.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

/// A change to the text that would put a finding right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Range<usize>,
    /// What may have been meant there, the likeliest first. Never empty.
    pub texts: Vec<String>,
    /// Whether the first can be applied without asking.
    pub is_certain: bool,
}

impl Fix {
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>, is_certain: bool) -> Self {
        Self {
            span,
            texts: vec![text.into()],
            is_certain,
        }
    }
}

impl Finding {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            help: None,
            fix: None,
        }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// With the text that certainly belongs in its place, which its help already tells of.
    pub(crate) fn with_fix(self, text: impl Into<String>) -> Self {
        Self {
            fix: Some(Fix::new(self.span.clone(), text, true)),
            ..self
        }
    }

    /// With a "did you mean" for its text.
    pub(crate) fn suggest(self, texts: Vec<String>, is_certain: bool) -> Self {
        Self {
            help: Some(spelling::did_you_mean(&texts)),
            fix: Some(Fix {
                span: self.span.clone(),
                texts,
                is_certain,
            }),
            ..self
        }
    }
}

/// A statement that passed the check.
pub(crate) struct Statement {
    /// With hidden numbers, without the closing NEWLINE.
    pub codes: Vec<u8>,
    /// Where each code is in the text. A hidden number has no width, and follows its digits.
    pub places: Vec<Range<usize>>,
    /// The guesses that were made.
    pub notes: Vec<Finding>,
}
