//! The menu: a stack of pages, each a list. What they hold is worked out afresh after each change.

mod files;
mod help;
mod pages;

use std::path::PathBuf;
use std::rc::Rc;

use zeddy_machine::Keys;

use crate::command::Command;
use crate::keyboard::{Key, Press};
use crate::player::Player;
use crate::settings::Arrows;
use files::{Folder, Wanted};

const ROWS_PER_PAGE_KEY: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Page {
    First,
    Keys,
    BuiltIn,
    Files(Folder),
    Speed,
    Model,
    Ram,
    Rom,
    Addons,
    States,
    Slots,
    Typing,
    /// Asks for a key for each direction. These have been given so far.
    Redefine(Vec<Keys>),
    Picture,
    Scale,
    Border,
    Clipboard,
}

/// What choosing a row does.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Effect {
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
    effect: Effect,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MenuView {
    pub title: String,
    pub rows: Rc<Vec<Row>>,
    pub selected: usize,
    pub help: String,
    pub is_first_page: bool,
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
    Back,
    Close,
}

#[derive(Debug, Default)]
pub struct Menu {
    /// Each with its selected row. The menu is closed when there are none.
    pages: Vec<(Page, usize)>,
    /// The last page, as it is shown.
    view: Option<MenuView>,
    /// Where the last file was chosen.
    folder: Option<PathBuf>,
}

impl Menu {
    pub fn view(&self) -> Option<&MenuView> {
        self.view.as_ref()
    }

    pub fn open(&mut self, player: &Player) {
        self.pages = vec![(Page::First, 0)];
        self.refresh(player);
    }

    pub fn open_files(&mut self, player: &Player) {
        self.pages.clear();
        self.browse(Wanted::Program, player);
        self.refresh(player);
    }

    /// Returns the command that was chosen, if one was.
    pub fn handle(&mut self, input: MenuInput, player: &Player) -> Option<Command> {
        let view = self.view.clone()?;
        let mut command = None;
        match input {
            MenuInput::Key(press) => command = self.press(&press, &view, player),
            MenuInput::Paste(text) => self.paste(&text),
            MenuInput::Select(row) => self.select(row),
            MenuInput::Choose(row) => {
                self.select(row);
                command = self.choose(view.rows.get(row)?, player);
            }
            MenuInput::Scroll(rows) => self.select(view.selected.saturating_add_signed(rows)),
            MenuInput::Back => self.back(),
            MenuInput::Close => self.pages.clear(),
        }
        self.refresh(player);
        command
    }

    pub fn refresh(&mut self, player: &Player) {
        self.view = self.pages.last().map(|(page, selected)| {
            let view = pages::view(page, player);
            MenuView {
                selected: view.rows.len().saturating_sub(1).min(*selected),
                is_first_page: self.pages.len() == 1,
                ..view
            }
        });
    }

    fn back(&mut self) {
        self.pages.pop();
    }

    fn select(&mut self, row: usize) {
        if let Some((_, selected)) = self.pages.last_mut() {
            *selected = row;
        }
    }

    fn press(&mut self, press: &Press, view: &MenuView, player: &Player) -> Option<Command> {
        let (page, selected) = self.pages.last_mut()?;
        let count = view.rows.len().max(1);
        match (page, press.key) {
            (_, Key::Escape) => self.back(),
            (Page::Redefine(keys), key) => {
                keys.extend(key.position().filter(|_| !press.repeat));
                let arrows = Arrows(keys.as_slice().try_into().ok()?);
                self.back();
                return Some(Command::set("arrows", arrows));
            }
            (Page::Files(folder), Key::Backspace) if !folder.typed.is_empty() => {
                folder.typed.pop();
                *selected = 0;
            }
            (Page::Files(folder), Key::Backspace | Key::Left) => {
                let parent = folder.path.parent()?.to_owned();
                self.go_to(parent, player);
            }
            (Page::Files(folder), Key::Char(_)) => {
                folder.typed.extend(press.symbol.filter(|_| !press.control));
                *selected = 0;
            }
            (_, Key::Up) => *selected = (view.selected + count - 1) % count,
            (_, Key::Down | Key::Tab) => *selected = (view.selected + 1) % count,
            (_, Key::PageUp) => *selected = view.selected.saturating_sub(ROWS_PER_PAGE_KEY),
            (_, Key::PageDown) => *selected = view.selected + ROWS_PER_PAGE_KEY,
            (_, Key::Home) => *selected = 0,
            (_, Key::End) => *selected = count - 1,
            (_, Key::Left | Key::Backspace) if !view.is_first_page => self.back(),
            (_, Key::Enter | Key::Char(' ')) if !press.repeat => {
                return self.choose(view.rows.get(view.selected)?, player);
            }
            (_, Key::Right) if view.rows.get(view.selected)?.mark == Mark::More => {
                return self.choose(view.rows.get(view.selected)?, player);
            }
            (_, Key::Char(_)) => {
                let initial = press.symbol?.to_ascii_lowercase();
                let mut following =
                    (1..=view.rows.len()).map(|step| (view.selected + step) % count);
                *selected = following
                    .find(|&row| view.rows[row].label.to_lowercase().starts_with(initial))?;
            }
            _ => {}
        }
        None
    }

    /// Adds to the name that is being typed on a page of files.
    fn paste(&mut self, text: &str) {
        if let Some((Page::Files(folder), _)) = self.pages.last_mut() {
            folder.typed += text
                .lines()
                .next()
                .unwrap_or_default()
                .trim()
                .trim_matches(['"', '\'']);
        }
    }

    fn choose(&mut self, row: &Row, player: &Player) -> Option<Command> {
        match row.effect.clone() {
            Effect::Nothing => {}
            Effect::Enter(page) => {
                let chosen = pages::view(&page, player)
                    .rows
                    .iter()
                    .position(|row| row.mark == Mark::Chosen(true));
                self.pages.push((page, chosen.unwrap_or(0)));
            }
            Effect::Browse(wanted) => self.browse(wanted, player),
            Effect::GoTo(path) => self.go_to(path, player),
            Effect::Stay(command) => return Some(command),
            Effect::Back(command) => {
                self.back();
                return Some(command);
            }
            Effect::Close(command) => {
                self.pages.clear();
                return Some(command);
            }
        }
        None
    }

    fn browse(&mut self, wanted: Wanted, player: &Player) {
        let beside_program = || {
            let path = player.emulator().source()?.path.as_ref()?;
            player.host.resolve(path).parent().map(Into::into)
        };
        let path = self.folder.clone().or_else(beside_program);
        let folder = Folder::read(&*player.host, &path.unwrap_or(".".into()), wanted);
        self.pages.push((Page::Files(folder), 0));
    }

    fn go_to(&mut self, path: PathBuf, player: &Player) {
        if let Some((Page::Files(folder), selected)) = self.pages.last_mut() {
            (*folder, *selected) = (Folder::read(&*player.host, &path, folder.wanted), 0);
            self.folder = Some(folder.path.clone());
        }
    }
}
