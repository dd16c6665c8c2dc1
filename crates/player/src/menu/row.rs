//! One row of a page of the menu, and the kinds that pages are made of.

use std::fmt::Display;

use zeddy_session::settings::SettingKey;

use super::context::Context;
use super::entry::Wanted;
use super::page::{Effect, Page, Question};
use crate::command::Command;
use crate::preview::Subject;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    /// It leads to another page.
    More,
    /// One of several choices.
    Chosen(bool),
    Switch(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub label: String,
    pub detail: String,
    pub mark: Mark,
    /// It is the first of a group, and this stands above it.
    pub heading: Option<&'static str>,
    /// Absent if it can't be one.
    pub is_favourite: Option<bool>,
    /// Its program has a game that can be gone on with.
    pub is_in_progress: bool,
    pub(super) effect: Effect,
    /// What its preview is of.
    pub(super) subject: Option<Subject>,
}

impl Row {
    /// Whether it is of no use to a host that has no window of its own.
    pub fn is_about_the_window(&self) -> bool {
        matches!(
            self.effect,
            Effect::Close(Command::Quit)
                | Effect::Browse(Wanted::Card)
                | Effect::Stay(Command::Toggle(SettingKey::Smooth))
                | Effect::Enter(Page::Scale | Page::Ask(Question::SaveFolder, _))
        )
    }

    pub(super) fn new(label: impl Display, effect: Effect) -> Self {
        Self {
            label: label.to_string(),
            detail: String::new(),
            mark: Mark::None,
            heading: None,
            is_favourite: None,
            is_in_progress: false,
            effect,
            subject: None,
        }
    }

    pub(super) fn detail(self, detail: impl Display) -> Self {
        Self {
            detail: detail.to_string(),
            ..self
        }
    }

    pub(super) fn showing(self, subject: Subject) -> Self {
        Self {
            subject: Some(subject),
            ..self
        }
    }

    /// A setting that is true or false.
    pub(super) fn toggle(label: &str, key: SettingKey, context: &Context) -> Self {
        Self::switch(label, context.settings.is_on(key), Command::Toggle(key))
    }

    pub(super) fn ask(label: &str, question: Question) -> Self {
        Self::page(label, Page::Ask(question, String::new()))
    }

    pub(super) fn page(label: &str, page: Page) -> Self {
        Self {
            mark: Mark::More,
            ..Self::new(label, Effect::Enter(page))
        }
    }

    pub(super) fn browse(label: &str, wanted: Wanted) -> Self {
        Self {
            mark: Mark::More,
            ..Self::new(label, Effect::Browse(wanted))
        }
    }

    /// The same rows, under a heading.
    pub(super) fn group(heading: &'static str, mut rows: Vec<Self>) -> Vec<Self> {
        if let Some(first) = rows.first_mut() {
            first.heading = Some(heading);
        }
        rows
    }

    /// A command that has a key.
    pub(super) fn command(command: Command) -> Self {
        Self::new(command.label(), Effect::Close(command.clone())).detail(command.key_name())
    }

    pub(super) fn named(self, label: &str) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    pub(super) fn choice(label: impl Display, is_chosen: bool, effect: Effect) -> Self {
        Self {
            mark: Mark::Chosen(is_chosen),
            ..Self::new(label, effect)
        }
    }

    pub(super) fn switch(label: impl Display, is_on: bool, command: Command) -> Self {
        Self {
            mark: Mark::Switch(is_on),
            ..Self::new(label, Effect::Stay(command.clone())).detail(command.key_name())
        }
    }
}
