//! The menu: a stack of pages, each a list. What they hold is worked out afresh after each change.

mod addons;
mod context;
mod files;
mod folder;
mod help;
mod page;
mod pages;
mod previews;
mod questions;
mod row;
mod view;

use std::path::PathBuf;
use std::rc::Rc;

use zeddy_session::settings::{Arrows, Setting};

use crate::command::Command;
use crate::press::{Key, Press};
use crate::preview::{Preview, Subject};
use folder::{Folder, Wanted};
use page::{Effect, Page, Question};
use previews::Previews;

pub(crate) use context::Context;
pub use row::{Mark, Row};
pub use view::{Field, MenuView, Purpose};

const ROWS_PER_PAGE_KEY: usize = 10;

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
pub(crate) struct Menu {
    /// Each with its selected row. The menu is closed when there are none.
    pages: Vec<(Page, usize)>,
    /// The last page, as it is shown.
    view: Option<MenuView>,
    previews: Previews,
}

impl Menu {
    pub(crate) fn view(&self) -> Option<&MenuView> {
        self.view.as_ref()
    }

    /// Opens at the page that a command is for.
    pub(crate) fn open(&mut self, command: &Command, context: &Context) {
        *self = Self::default();
        let source = context.emulator.source();
        let ask = |question| Effect::Enter(Page::Ask(question, String::new()));
        let effect = match command {
            Command::Browse => Effect::Browse(Wanted::Program),
            Command::ChooseRom => Effect::Browse(Wanted::Rom),
            Command::ChooseRamtop => ask(Question::Ramtop),
            Command::ChooseEarlier => Effect::Enter(Page::Earlier),
            Command::ChooseSaveName => ask(Question::SaveAs),
            Command::ChooseOnTape if source.is_none_or(|it| it.tape.programs().len() < 2) => return,
            Command::ChooseOnTape => Effect::Enter(Page::Tape),
            _ => Effect::Enter(Page::First),
        };
        self.choose(effect, context);
        self.refresh(context);
    }

    /// Returns the command that was chosen, if one was.
    pub(crate) fn handle(&mut self, input: MenuInput, context: &Context) -> Option<Command> {
        let view = self.view.clone()?;
        // A page may have thousands of rows, so it is not made again just to move among them.
        if let Some(row) = row_after(&input, &view) {
            self.select(row.min(view.rows.len().saturating_sub(1)));
            self.show_preview();
            return None;
        }

        let mut command = None;
        match input {
            MenuInput::Key(press) => command = self.press(&press, &view, context),
            MenuInput::Paste(text) => {
                let line = text.lines().next().unwrap_or_default();
                self.type_text(line.trim().trim_matches(['"', '\'']), context)
            }
            MenuInput::Choose(row) => {
                self.select(row);
                command = self.choose(view.rows.get(row)?.effect.clone(), context);
            }
            MenuInput::Back => self.back(),
            MenuInput::Close => self.pages.clear(),
            MenuInput::Select(_) | MenuInput::Scroll(_) => {}
        }
        self.refresh(context);
        command
    }

    pub(crate) fn refresh(&mut self, context: &Context) {
        self.view = self.pages.last().map(|(page, selected)| {
            let view = pages::view(page, context);
            MenuView {
                selected: view.rows.len().saturating_sub(1).min(*selected),
                is_first_page: self.pages.len() == 1,
                purpose: page.purpose(),
                ..view
            }
        });
        self.show_preview();
    }

    /// Called once a frame.
    pub(crate) fn update_preview(&mut self, context: &Context) {
        let row = self
            .view
            .as_ref()
            .and_then(|view| view.rows.get(view.selected));
        if let Some(subject) = row.and_then(|row| row.subject.as_ref()) {
            self.previews.ask_for(subject, context);
            self.show_preview();
        }
    }

    /// A row that has no picture, on a page where others may, has the page's help in its place.
    fn show_preview(&mut self) {
        let (Some(view), Some((page, _))) = (&mut self.view, self.pages.last()) else {
            return;
        };
        let only_text = |caption| {
            Rc::new(Preview {
                picture: None,
                caption,
            })
        };
        let is_browser = view.purpose == Purpose::FindProgram;
        view.preview = match view
            .rows
            .get(view.selected)
            .and_then(|row| row.subject.as_ref())
        {
            Some(subject) => {
                (self.previews.get(subject)).or_else(|| Some(only_text(String::new())))
            }
            None => (is_browser || *page == Page::Slots).then(|| only_text(view.help.clone())),
        };
    }

    /// The folder of programs that is being looked in.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        self.pages.iter().find_map(|(page, _)| match page {
            Page::Files(folder) if folder.wanted == Wanted::Program => Some(folder.path.clone()),
            _ => None,
        })
    }

    fn back(&mut self) {
        self.pages.pop();
    }

    fn select(&mut self, row: usize) {
        if let (Some((_, selected)), Some(view)) = (self.pages.last_mut(), &mut self.view) {
            (*selected, view.selected) = (row, row);
        }
    }

    fn press(&mut self, press: &Press, view: &MenuView, context: &Context) -> Option<Command> {
        let (page, selected) = self.pages.last_mut()?;
        let row = view.rows.get(view.selected);
        match (page, press.key) {
            (_, Key::Escape) => self.back(),
            (Page::Redefine(keys), key) => {
                keys.extend(key.position().filter(|_| !press.repeat));
                let arrows = Arrows(keys.as_slice().try_into().ok()?);
                self.back();
                return Some(Command::set(Setting::Arrows(arrows)));
            }
            (Page::Files(Folder { typed, .. }) | Page::Ask(_, typed), Key::Backspace)
                if !typed.is_empty() =>
            {
                typed.pop();
                *selected = 0;
            }
            // Holding it to rub out a name must stop there.
            (_, Key::Backspace) if press.repeat => {}
            (Page::Files(folder), Key::Backspace | Key::Left) => {
                let parent = folder.path.parent()?.to_owned();
                self.choose(Effect::GoTo(parent), context);
            }
            (Page::Files(folder), Key::Tab) => {
                folder.complete(context.host);
                *selected = 0;
            }
            (_, Key::Char(_)) if view.field.is_some() => self.type_text(
                &press.symbol.filter(|_| !press.control)?.to_string(),
                context,
            ),
            (_, Key::Left | Key::Backspace) if !view.is_first_page => self.back(),
            (_, Key::Enter | Key::Char(' ')) if !press.repeat => {
                return self.choose(row?.effect.clone(), context);
            }
            (_, Key::Right) if row?.mark == Mark::More => {
                return self.choose(row?.effect.clone(), context);
            }
            (_, Key::Char(_)) => {
                let (initial, count) = (press.symbol?.to_ascii_lowercase(), view.rows.len());
                let mut following = (1..=count).map(|step| (view.selected + step) % count);
                *selected = following
                    .find(|&row| view.rows[row].label.to_lowercase().starts_with(initial))?;
            }
            _ => {}
        }
        None
    }

    fn type_text(&mut self, text: &str, context: &Context) {
        match self.pages.last_mut() {
            Some((Page::Files(folder), _)) => folder.type_text(context.host, text),
            Some((Page::Ask(_, typed), _)) => *typed += text,
            _ => return,
        }
        self.select(0);
    }

    fn choose(&mut self, effect: Effect, context: &Context) -> Option<Command> {
        let host = context.host;
        match effect {
            Effect::Nothing => {}
            Effect::Enter(page) => {
                let rows = pages::view(&page, context).rows;
                let chosen = rows.iter().position(|row| row.mark == Mark::Chosen(true));
                self.pages.push((page, chosen.unwrap_or(0)));
            }
            Effect::Browse(wanted) => {
                let is_folder = |path: &PathBuf| host.files().is_folder(path);
                let path = context
                    .library
                    .folder()
                    .filter(is_folder)
                    .unwrap_or(".".into());
                let page = Page::Files(Folder::read(host, &path, wanted));
                // At the program that is loaded, so that its neighbour is one key away.
                let loaded = context
                    .emulator
                    .source()
                    .and_then(|it| it.path.as_deref())
                    .map(|path| Subject::File(host.resolve(path)));
                let rows = pages::view(&page, context).rows;
                let row = rows
                    .iter()
                    .position(|row| loaded.is_some() && row.subject == loaded);
                self.pages.push((page, row.unwrap_or(0)));
            }
            Effect::GoTo(path) => {
                if let Some((Page::Files(folder), selected)) = self.pages.last_mut() {
                    (*folder, *selected) = (Folder::read(host, &path, folder.wanted), 0);
                }
            }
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
}

/// The row that an input selects, if that is all that it does. It may be past the last.
fn row_after(input: &MenuInput, view: &MenuView) -> Option<usize> {
    let (row, count) = (view.selected, view.rows.len().max(1));
    Some(match input {
        MenuInput::Select(row) => *row,
        MenuInput::Scroll(rows) => row.saturating_add_signed(*rows),
        MenuInput::Key(press) => match press.key {
            Key::Up => (row + count - 1) % count,
            Key::Down => (row + 1) % count,
            Key::Tab if view.field.is_none() => (row + 1) % count,
            Key::PageUp => row.saturating_sub(ROWS_PER_PAGE_KEY),
            Key::PageDown => row + ROWS_PER_PAGE_KEY,
            Key::Home => 0,
            Key::End => count,
            _ => return None,
        },
        _ => return None,
    })
}
