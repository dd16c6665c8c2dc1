//! What the user can ask for, by key, button or menu.

use std::path::PathBuf;

use zeddy_addons::Addon;
use zeddy_session::settings::{Setting, SettingKey};

use crate::press::{Key, Press};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Menu,
    Browse,
    /// These open a page of the menu.
    ChooseOnTape,
    ChooseRom,
    ChooseCard,
    ChooseSaveFolder,
    ChooseRamtop,
    ChooseSaveName,
    ChooseEarlier,
    Paste,
    CopyScreen,
    CopyListing,
    Open(PathBuf),
    /// Opens one of a file's programs, counted from 0.
    OpenInFile(PathBuf, usize),
    OpenBuiltIn(&'static str),
    /// Loads another of the programs on the same tape, counted from 0.
    OpenOnTape(usize),
    /// Writes the program as a listing if the name ends in .bas, and otherwise as a tape.
    SaveAs(PathBuf),
    SavePaper,
    /// Puts a ROM on the shelf, and gives it to what was refused for want of one, or else to the
    /// loaded program.
    UseRom(PathBuf),
    /// Adds or removes a file, by its whole path, or a built-in program.
    ToggleFavourite(String),
    /// Changes between lists of programs and grids of their pictures.
    ToggleGrid,
    Poke(u16, Vec<u8>),
    /// Types a command, and NEWLINE.
    Enter(String),
    /// Presses the first of the buttons that a notice offers.
    Remedy,
    /// Loads the same program on a new machine.
    Restart,
    /// Switches on a machine with no program.
    Reset,
    Break,
    Pause,
    FastForward,
    /// Goes back for as long as its key is held.
    Rewind,
    /// Goes back this many seconds at once.
    GoBack(u32),
    SaveState,
    LoadState,
    NextSlot,
    Slot(u8),
    Screenshot,
    RecordGif,
    /// Brings back the machine that was last left, or the state that was last saved over.
    Undo,
    /// The same for any that has been kept.
    BringBack(u32),
    /// Goes on with the game that is being offered.
    Continue,
    RestoreUnsaved,
    DismissUnsaved,
    /// Changes settings together, or else none of them.
    Set(Vec<Setting>),
    /// Changes a setting that is true or false.
    Toggle(SettingKey),
    /// Makes a setting of this program's the default.
    UseForEveryProgram(SettingKey),
    /// Plugs in the printer, or starts again with any other add-on fitted from the first.
    Fit(Addon),
    Coach(CoachAction),
    Guide(Guide),
    /// Types a character or a keyword, by its code.
    Type(u8),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoachAction {
    Hint,
    PlayOut,
    NewGame,
    LastBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guide {
    /// Begins to ask for a key for each arrow, or keeps those that have been given.
    SetArrows,
    SkipKey,
    /// Begins the lesson, or leaves it.
    Lesson,
    /// Types what the lesson asks for.
    TypeStep,
    /// Shows or hides the graphic characters.
    Palette,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub key: String,
    pub label: String,
    pub command: Command,
    /// It answers a notice or a report.
    pub is_remedy: bool,
}

impl Button {
    pub fn of(command: Command, label: &str) -> Self {
        Self {
            key: command.key_name(),
            label: label.into(),
            is_remedy: false,
            command,
        }
    }
}

/// A key of our own, which never reaches the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Escape,
    Function(u8),
    Control(char),
}

pub const SHORTCUTS: [(Shortcut, Command, &str); 30] = [
    (Shortcut::Escape, Command::Break, "BREAK"),
    (Shortcut::Function(1), Command::Menu, "Help and menu"),
    (
        Shortcut::Function(2),
        Command::Toggle(SettingKey::Keyboard),
        "ZX81 keyboard",
    ),
    (Shortcut::Function(3), Command::Browse, "Open a file"),
    (Shortcut::Function(4), Command::Pause, "Pause"),
    (Shortcut::Function(5), Command::SaveState, "Save state"),
    (Shortcut::Function(6), Command::NextSlot, "Next slot"),
    (Shortcut::Function(7), Command::LoadState, "Load state"),
    (Shortcut::Function(8), Command::Rewind, "Rewind (hold)"),
    (Shortcut::Function(9), Command::FastForward, "Fast forward"),
    (Shortcut::Function(10), Command::RecordGif, "Record a GIF"),
    (
        Shortcut::Function(11),
        Command::Toggle(SettingKey::FullScreen),
        "Full screen",
    ),
    (Shortcut::Function(12), Command::Screenshot, "Screenshot"),
    (
        Shortcut::Control('p'),
        Command::Toggle(SettingKey::SidePanel),
        "Side panel",
    ),
    (
        Shortcut::Control('b'),
        Command::Toggle(SettingKey::Status),
        "Status panel",
    ),
    (
        Shortcut::Control('s'),
        Command::ChooseSaveName,
        "Save program as",
    ),
    (
        Shortcut::Control('t'),
        Command::ChooseOnTape,
        "Programs on this tape",
    ),
    (
        Shortcut::Control('y'),
        Command::Remedy,
        "Do what a notice offers",
    ),
    (
        Shortcut::Control('k'),
        Command::Guide(Guide::SetArrows),
        "Set the arrows",
    ),
    (
        Shortcut::Control('e'),
        Command::Guide(Guide::Lesson),
        "Learn BASIC",
    ),
    (Shortcut::Control('v'), Command::Paste, "Paste"),
    (
        Shortcut::Control('c'),
        Command::CopyScreen,
        "Copy the screen",
    ),
    (
        Shortcut::Control('l'),
        Command::CopyListing,
        "Copy the listing",
    ),
    (
        Shortcut::Control('r'),
        Command::Restart,
        "Restart the program",
    ),
    (Shortcut::Control('z'), Command::Undo, "Undo"),
    (
        Shortcut::Control('g'),
        Command::Continue,
        "Go on with the last game",
    ),
    (Shortcut::Control('n'), Command::Reset, "Reset the machine"),
    (
        Shortcut::Control('u'),
        Command::RestoreUnsaved,
        "Restore unsaved work",
    ),
    (
        Shortcut::Control('d'),
        Command::DismissUnsaved,
        "Dismiss unsaved work",
    ),
    (Shortcut::Control('q'), Command::Quit, "Quit"),
];

impl Command {
    pub fn of(press: &Press) -> Option<Self> {
        let pressed = match press.key {
            Key::Escape => Shortcut::Escape,
            Key::Function(number) => Shortcut::Function(number),
            Key::Char(letter) if press.control => Shortcut::Control(letter),
            Key::Insert if press.shift => Shortcut::Control('v'),
            _ => return None,
        };
        SHORTCUTS
            .into_iter()
            .find(|known| known.0 == pressed)
            .map(|known| known.1)
    }

    pub fn set(setting: Setting) -> Self {
        Self::Set(vec![setting])
    }

    /// Whether it is for a window's menu, clipboard or drawing to carry out.
    pub fn needs_window(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Menu | Browse
                | ChooseOnTape
                | ChooseRom
                | ChooseCard
                | ChooseSaveFolder
                | ChooseRamtop
                | ChooseSaveName
                | ChooseEarlier
                | Paste
                | CopyScreen
                | CopyListing
                | Toggle(_)
                | Guide(self::Guide::Palette)
        )
    }

    /// The name of its key, or nothing.
    pub fn key_name(&self) -> String {
        match SHORTCUTS
            .into_iter()
            .find(|known| known.1 == *self)
            .map(|known| known.0)
        {
            Some(Shortcut::Escape) => "Esc".into(),
            Some(Shortcut::Function(number)) => format!("F{number}"),
            Some(Shortcut::Control(letter)) => format!("Ctrl+{}", letter.to_ascii_uppercase()),
            None => String::new(),
        }
    }

    /// What its key is said to do, or nothing.
    pub fn label(&self) -> &'static str {
        SHORTCUTS
            .into_iter()
            .find(|known| known.1 == *self)
            .map_or("", |known| known.2)
    }
}
