//! The pages that there are, and the ways from one to another.

use std::path::PathBuf;

use super::entry::Wanted;
use super::folder::Folder;
use crate::command::Command;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Page {
    First,
    Keys,
    BuiltIn,
    Files(Folder),
    Recent,
    Favourites,
    Tape,
    /// With what has been typed.
    Ask(Question, String),
    Volume,
    Speed,
    Machine,
    Model,
    Ram,
    Rom,
    Addons,
    States,
    Slots,
    Earlier,
    Typing,
    Keywords,
    Keyword(u8),
    WhereToFindTapes,
    Picture,
    Scale,
    Border,
    Tools,
}

impl Page {
    /// Whether it is a page of the collection, which has favourites and can be a grid.
    pub(super) fn lists_programs(&self) -> bool {
        match self {
            Self::Files(folder) => folder.wanted == Wanted::Program,
            _ => matches!(self, Self::BuiltIn | Self::Recent | Self::Favourites),
        }
    }
}

/// What choosing a row does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Nothing,
    Enter(Page),
    Browse(Wanted),
    /// Shows another folder in place of this one.
    GoTo(PathBuf),
    /// Carries out the command, and closes the menu.
    Close(Command),
    Stay(Command),
    /// Carries out the command, and goes back a page.
    Back(Command),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    SaveAs,
    SaveFolder,
    Poke,
    Ramtop,
}
