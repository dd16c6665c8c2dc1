//! The menu: a stack of pages, each a list. What they hold is worked out afresh after each change.

mod addons;
mod context;
mod entry;
mod files;
mod folder;
mod help;
mod page;
mod pages;
mod previews;
mod questions;
mod reference;
mod roms;
mod row;
mod search;
mod view;

use std::path::PathBuf;
use std::rc::Rc;

use crate::command::Command;
use crate::press::{Key, Press};
use crate::preview::{Preview, Subject};
use crate::task::Task;
use entry::Wanted;
use folder::{Folder, Progress};
use page::{Effect, Page, Question};
use previews::Previews;
use search::{Found, Search};

pub(crate) use context::Context;
pub use row::{Mark, Row};
pub use view::{Action, Field, Grid, MenuInput, MenuView, Purpose};

const ROWS_PER_PAGE_KEY: usize = 10;

#[derive(Default)]
pub(crate) struct Menu {
    /// Each with its selected row. The menu is closed when there are none.
    pages: Vec<(Page, usize)>,
    /// The last page, as it is shown.
    view: Option<MenuView>,
    previews: Previews,
    /// Of the folder that is the last page.
    search: Option<Task<Found>>,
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
            Command::ChooseCard => Effect::Browse(Wanted::Card),
            Command::ChooseSaveFolder => ask(Question::SaveFolder),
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
        let input = match input {
            MenuInput::Key(press) if press.control && !press.repeat => match press.key {
                Key::Char('f') => MenuInput::Favourite(view.selected),
                Key::Char('e') => MenuInput::ToggleGrid,
                _ => input,
            },
            input => input,
        };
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
            MenuInput::Favourite(row) => {
                let row = view.rows.get(row).filter(|it| it.is_favourite.is_some())?;
                return Some(Command::ToggleFavourite(
                    row.subject.as_ref()?.name()?.into(),
                ));
            }
            MenuInput::ToggleGrid => {
                return self
                    .pages
                    .last()?
                    .0
                    .lists_programs()
                    .then_some(Command::ToggleGrid);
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
            let mut view = pages::view(page, context);
            if page.lists_programs() {
                files::mark(Rc::make_mut(&mut view.rows).as_mut_slice(), context);
            }
            let is_grid = page.lists_programs() && context.library.shows_grid();
            MenuView {
                selected: view.rows.len().saturating_sub(1).min(*selected),
                is_first_page: self.pages.len() == 1,
                purpose: page.purpose(),
                grid: is_grid.then(|| Grid {
                    columns: Grid::COLUMNS,
                    first: 0,
                    previews: Vec::new(),
                }),
                ..view
            }
        });
        if self.view.is_none() {
            // Whatever is still being looked for or made is stopped.
            *self = Self::default();
        }
        self.show_preview();
    }

    /// Called once a frame, to go on with the search and the previews.
    pub(crate) fn work(&mut self, context: &Context, has_time: &dyn Fn() -> bool) {
        if self.continue_search(context, has_time) {
            self.refresh(context);
        }
        let Some(view) = &self.view else {
            return;
        };
        let cells = (view.grid.as_ref()).map_or(0..0, |it| it.first..it.first + it.previews.len());
        let rows = [view.selected].into_iter().chain(cells);
        let wanted = Vec::from_iter(rows.filter_map(|row| view.rows.get(row)?.subject.as_ref()));
        self.previews.work(&wanted, context, has_time);
        self.show_preview();
    }

    /// Returns true if the page has changed.
    fn continue_search(&mut self, context: &Context, has_time: &dyn Fn() -> bool) -> bool {
        let mut pages = self.pages.iter_mut().rev();
        let Some(folder) = pages.find_map(|(page, _)| match page {
            Page::Files(folder) => Some(folder),
            _ => None,
        }) else {
            self.search = None;
            return false;
        };
        let before = folder.search;
        if before == Progress::NotBegun {
            self.search = folder.is_searched().then(|| {
                folder.search = Progress::Running;
                let search = Search::new(context.host.files(), &folder.path, folder.wanted);
                Task::start(context.host, search)
            });
        }
        let has_news = (self.search.as_mut()).is_some_and(|it| folder.add(it.poll(has_time)));
        if self.search.take_if(|it| it.is_done()).is_some() {
            folder.search = Progress::Done;
        }
        has_news || folder.search != before
    }

    /// Brings up to date all that depends on which row is selected. A row that has no picture, on
    /// a page where others may, has the page's help in its place.
    fn show_preview(&mut self) {
        let (Some(view), Some((page, _))) = (&mut self.view, self.pages.last()) else {
            return;
        };
        let only_text = |caption: &str| Rc::new(Preview::of_text(caption));
        let (row, is_browser) = (
            view.rows.get(view.selected),
            view.purpose == Purpose::FindProgram,
        );
        view.preview = match row.and_then(|row| row.subject.as_ref()) {
            Some(subject) => (self.previews.get(subject)).or_else(|| Some(only_text(""))),
            None => (is_browser || *page == Page::Slots).then(|| only_text(&view.help)),
        };
        if let Some(grid) = &mut view.grid {
            grid.first = view.selected - view.selected % Grid::CELLS;
            let rows = view.rows.iter().skip(grid.first).take(Grid::CELLS);
            grid.previews = rows
                .map(|it| self.previews.get(it.subject.as_ref()?))
                .collect();
        }
        let layout = page.lists_programs().then(|| Action {
            key: "Ctrl+E",
            label: if view.grid.is_some() {
                "Show a list"
            } else {
                "Show pictures"
            },
            input: MenuInput::ToggleGrid,
        });
        let favourite = row.and_then(|it| it.is_favourite).map(|is_one| Action {
            key: "Ctrl+F",
            label: if is_one {
                "Remove from favourites"
            } else {
                "Add to favourites"
            },
            input: MenuInput::Favourite(view.selected),
        });
        view.actions = layout.into_iter().chain(favourite).collect();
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
                let card = context.emulator.options().card.clone();
                let path = (card.filter(|_| wanted == Wanted::Card))
                    .or(context.library.folder())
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
    let is_grid = view.grid.is_some();
    Some(match input {
        MenuInput::Select(row) => *row,
        MenuInput::Scroll(rows) if view.grid.is_some() => {
            row.saturating_add_signed(rows.signum() * Grid::COLUMNS as isize)
        }
        MenuInput::Scroll(rows) => row.saturating_add_signed(*rows),
        MenuInput::Key(press) => match press.key {
            Key::Left if is_grid => row.saturating_sub(1),
            Key::Right if is_grid => row + 1,
            Key::Up if is_grid => row.checked_sub(Grid::COLUMNS).unwrap_or(row),
            Key::Down if is_grid => row + Grid::COLUMNS,
            Key::PageUp if is_grid => row.saturating_sub(Grid::CELLS),
            Key::PageDown if is_grid => row + Grid::CELLS,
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
