//! Renaming a variable or a label, and giving one line another number.

use std::ops::Range;

use super::symbols::Subject;
use crate::analysis::document::Document;
use crate::analysis::edit::Edit;
use crate::analysis::renumber::RenumberError;
use crate::analysis::uses::Role;
use crate::compile::numbering::HIGHEST_TYPED_LINE;
use crate::import::rows::is_label_character;
use crate::listing::LineName;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("only a variable, a label or a line number can be renamed")]
    NothingHere,
    #[error("{0} is in use already")]
    Taken(String),
    #[error("a label has only letters, digits and _ - . $")]
    BadLabel,
    #[error("a variable's name is a letter, and then any letters and digits")]
    BadName,
    #[error("the name of a string, an array or a loop's variable is a single letter")]
    NotOneLetter,
    #[error("the line's number must be from {0} to {1}, to keep its place")]
    BadNumber(u16, u16),
    #[error("this variable is saved with the program, under its present name")]
    Saved,
    #[error("{0} may use this variable in a way that cannot be followed")]
    Hidden(LineName),
    #[error("with that name the program would be read differently, as if it had a keyword there")]
    Misread,
    #[error(transparent)]
    Renumber(#[from] RenumberError),
}

impl Document {
    /// The text that [`Self::rename`] would replace at this offset.
    pub fn renamable(&self, offset: usize) -> Option<Range<usize>> {
        self.mention_at(offset).map(|mention| mention.span)
    }

    /// The edits that rename what is at `offset`, in order.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, RenameError> {
        let subject = (self.mention_at(offset).ok_or(RenameError::NothingHere)?).subject;
        let name = match subject {
            Subject::Line(line) => return self.renumber_line(line, name),
            Subject::Label(old) => self.new_label(old, name)?,
            Subject::Variable(variable) => self.new_variable(variable, name)?,
        };
        let mentions = self
            .mentions()
            .into_iter()
            .filter(|it| it.subject == subject);
        let edits: Vec<_> = mentions.map(|it| Edit::new(it.span, &name)).collect();

        // Each name must still be read as one, in the same pattern of uses.
        let pattern = |document: &Self| {
            let uses = document.facts.uses.all().iter();
            let uses: Vec<_> = uses.map(|it| (it.line, it.variable, it.role)).collect();
            (uses, document.build.errors.len())
        };
        match self.after(&edits) {
            Some(after) if pattern(&after) == pattern(self) => Ok(edits),
            _ => Err(RenameError::Misread),
        }
    }

    fn renumber_line(&self, line: usize, number: &str) -> Result<Vec<Edit>, RenameError> {
        let mut numbers = Vec::from_iter(self.map.lines.iter().map(|line| line.number));
        let lowest = line.checked_sub(1).map_or(1, |above| numbers[above] + 1);
        let highest = (numbers.get(line + 1)).map_or(HIGHEST_TYPED_LINE, |it| it.saturating_sub(1));
        numbers[line] = (number.trim().parse().ok())
            .filter(|number| (lowest..=highest).contains(number))
            .ok_or(RenameError::BadNumber(lowest, highest))?;
        Ok(self.give_numbers(&numbers, None)?)
    }

    fn new_label(&self, old: &str, name: &str) -> Result<String, RenameError> {
        let name = name.trim().trim_start_matches('@');
        if name.is_empty() || !name.chars().all(is_label_character) {
            Err(RenameError::BadLabel)
        } else if name != old && self.line_of_label(name).is_some() {
            Err(RenameError::Taken(format!("@{name}")))
        } else {
            Ok(name.to_owned())
        }
    }

    fn new_variable(&self, variable: usize, name: &str) -> Result<String, RenameError> {
        let uses = &self.facts.uses;
        let old = uses.name(variable);
        let suffix = &old[old.trim_end_matches(['$', '(', ')']).len()..];
        let stem = name.trim().trim_end_matches(suffix);
        let key = stem.replace(' ', "").to_ascii_uppercase();
        let its_uses = || uses.all().iter().filter(|it| it.variable == variable);
        let is_loop = its_uses().any(|it| matches!(it.role, Role::For | Role::Next));
        let unplaced = its_uses().find(|it| self.map.lines[it.line].places.is_empty());
        let hidden = unplaced.map(|it| it.line).or_else(|| {
            let formulas = self.facts.program.words_in_formulas();
            formulas.get(old.trim_end_matches(suffix)).copied()
        });

        if !key.starts_with(|it: char| it.is_ascii_alphabetic())
            || !key.chars().all(|it| it.is_ascii_alphanumeric())
        {
            Err(RenameError::BadName)
        } else if key.len() > 1 && (is_loop || !suffix.is_empty()) {
            Err(RenameError::NotOneLetter)
        } else if (uses.find(&format!("{key}{suffix}"))).is_some_and(|other| other != variable) {
            Err(RenameError::Taken(key + suffix))
        } else if uses.saved.iter().any(|saved| saved.0 == variable) {
            Err(RenameError::Saved)
        } else if let Some(line) = hidden {
            Err(RenameError::Hidden(
                self.names.name(self.map.lines[line].number),
            ))
        } else {
            Ok(format!("{stem}{}", suffix.trim_end_matches("()")))
        }
    }
}
