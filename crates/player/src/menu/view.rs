//! The open page, as a host is to show it.

use std::rc::Rc;

use super::entry::Wanted;
use super::page::Page;
use super::row::Row;
use crate::press::Press;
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
    /// Present if the rows are to be shown as pictures, and not as a list.
    pub grid: Option<Grid>,
    pub actions: Vec<Action>,
    pub field: Option<Field>,
    pub is_first_page: bool,
    pub purpose: Purpose,
}

/// What a host's keys and pointer can do to the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuInput {
    Key(Press),
    Paste(String),
    Select(usize),
    /// Selects a row, and does what it says.
    Choose(usize),
    /// Moves the selection by this many rows, stopping at the ends.
    Scroll(isize),
    /// Makes a row's program a favourite, or no longer one.
    Favourite(usize),
    ToggleGrid,
    Back,
    Close,
}

/// The screenful of pictures that has the selected row in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub columns: usize,
    /// The row of the first picture.
    pub first: usize,
    /// A row has none if it is no program, or until its preview has been made.
    pub previews: Vec<Option<Rc<Preview>>>,
}

impl Grid {
    pub const COLUMNS: usize = 4;
    pub const LINES: usize = 3;
    pub(super) const CELLS: usize = Self::COLUMNS * Self::LINES;
}

/// A button at the foot of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub key: &'static str,
    pub label: &'static str,
    pub input: MenuInput,
}

/// What a page is for, where a host may have more to do for it than show its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Other,
    FindProgram,
    FindRom,
    States,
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
            Self::Files(folder) if folder.wanted == Wanted::Program => Purpose::FindProgram,
            Self::States => Purpose::States,
            _ => Purpose::Other,
        }
    }
}
