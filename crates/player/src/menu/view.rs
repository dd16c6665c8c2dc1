//! The open page, as a host is to show it.

use std::rc::Rc;

use super::folder::Wanted;
use super::page::Page;
use super::row::Row;
use crate::preview::Preview;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MenuView {
    pub title: String,
    pub rows: Rc<Vec<Row>>,
    pub selected: usize,
    /// A line is a heading (`# …`), a key and its use with a tab between, or a paragraph.
    pub help: String,
    /// On a page of programs, this takes the place of the help.
    pub preview: Option<Rc<Preview>>,
    pub field: Option<Field>,
    pub is_first_page: bool,
    pub purpose: Purpose,
}

/// What a page is for, where a host may have more to do for it than show its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Other,
    FindProgram,
    FindRom,
    States,
    /// Any key is an answer.
    AskForKeys,
}

impl MenuView {
    pub(super) fn new(title: &str, rows: Vec<Row>, help: &str) -> Self {
        Self {
            title: title.into(),
            rows: rows.into(),
            help: help.into(),
            ..Self::default()
        }
    }
}

/// A line that the user is typing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// What stands before it.
    pub fixed: String,
    pub typed: String,
    pub hint: &'static str,
}

impl Page {
    pub(super) fn purpose(&self) -> Purpose {
        match self {
            Self::Files(folder) if folder.wanted == Wanted::Rom => Purpose::FindRom,
            Self::Files(_) => Purpose::FindProgram,
            Self::States => Purpose::States,
            Self::Redefine(_) => Purpose::AskForKeys,
            _ => Purpose::Other,
        }
    }
}
