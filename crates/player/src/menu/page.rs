//! The pages that there are, and the ways from one to another.

use std::path::PathBuf;

use zeddy_machine::Keys;

use super::folder::{Folder, Wanted};
use crate::command::Command;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Page {
    First,
    Keys,
    BuiltIn,
    Files(Folder),
    Recent,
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
    /// Asks for a key for each direction. These have been given so far.
    Redefine(Vec<Keys>),
    Picture,
    Scale,
    Border,
    Tools,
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
