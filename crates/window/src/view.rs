//! What the window's clicks mean, and what it should be showing.

use std::rc::Rc;

use arboard::Clipboard;
use zeddy_machine::{Activity, Cursor, Prompt};
use zeddy_player::{Command, Inspection, Key, MenuInput, Player, Press, clipboard};

use crate::platform::WindowEvent;
use crate::ui::{KeyboardView, Look, Painter, Scene, Section, SideView, Target};

const ROWS_PER_WHEEL_TURN: f32 = 3.0;
/// The side panel could not be read if it changed in every frame.
const FRAMES_PER_INSPECTION: u32 = 5;
const PANEL_FRAMES_AFTER_POINTING: u32 = 150;

#[derive(Default)]
pub(crate) struct View {
    pub painter: Painter,
    /// On X11 what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
    pointer: Option<(i32, i32)>,
    /// The key of the drawn keyboard that the mouse holds down.
    clicked: Option<Key>,
    /// In full screen, the frames for which the panel stays because the pointer has moved.
    panel_frames: u32,
    /// The editor's cursor when it last waited. It passes through others as it works.
    cursor: Option<Cursor>,
    side: Option<SideView>,
    frames: u32,
}

impl View {
    pub(crate) fn handle(&mut self, event: WindowEvent, player: &mut Player) {
        let mut command = None;
        match event {
            WindowEvent::KeyDown(Press {
                key: key @ (Key::PageUp | Key::PageDown),
                ..
            }) if self.side.is_some() && player.menu().is_none() => {
                self.scroll(Section::Listing, if key == Key::PageUp { -10 } else { 10 })
            }
            WindowEvent::KeyDown(press) => command = player.press(press),
            WindowEvent::KeyUp(key) => player.release(key),
            WindowEvent::MouseMoved(pointer) => {
                self.panel_frames = PANEL_FRAMES_AFTER_POINTING;
                self.pointer = pointer;
                if let Some(Target::Menu(MenuInput::Choose(row))) = self.hovered() {
                    player.use_menu(MenuInput::Select(row));
                }
            }
            WindowEvent::MouseDown(point) => command = self.click(point, player),
            WindowEvent::MouseUp => _ = self.clicked.take().map(|key| player.release(key)),
            WindowEvent::Scrolled(turn) => {
                let rows = -(turn.clamp(-1.0, 1.0) * ROWS_PER_WHEEL_TURN).round();
                match self.hovered() {
                    Some(Target::Section(section)) => self.scroll(section, rows as i32),
                    _ => _ = player.use_menu(MenuInput::Scroll(rows as isize)),
                }
            }
            WindowEvent::Uncovered => {}
        }
        if let Some(Err(news) | Ok(Some(news))) = command.map(|it| self.use_clipboard(it, player)) {
            player.messages.say(news);
        }
    }

    pub(crate) fn scene(&mut self, size: (usize, usize), player: &Player) -> Scene {
        let (machine, settings) = (player.machine(), player.settings());
        let keymap = machine.firmware().keymap();
        self.cursor = match machine.activity() {
            Activity::Waiting(Prompt::Report(_)) => Some(Cursor::Keyword),
            Activity::Waiting(_) => Some(keymap.cursor(machine.memory())),
            Activity::Editing | Activity::Refusing => self.cursor,
            _ => None,
        };
        self.frames = (self.frames + 1) % FRAMES_PER_INSPECTION;
        self.side = match self.side.take() {
            _ if !settings.side_panel => None,
            Some(side) if self.frames != 0 => Some(side),
            old => Some(SideView {
                inspection: Rc::new(Inspection::of(player)),
                tops: old.map_or([None; 3], |old| old.tops),
            }),
        };
        let status = player.status();
        self.panel_frames = self.panel_frames.saturating_sub(1);
        let is_wanted = !settings.full_screen || status.has_news || self.panel_frames > 0;
        Scene {
            size,
            screen: player.screen(),
            look: Look::of(settings),
            shows_status: (settings.status && is_wanted) || player.asks_for_keys(),
            keeps_room: settings.status && !settings.full_screen,
            side: self.side.clone(),
            status,
            keyboard: settings.keyboard.then(|| KeyboardView {
                cursor: self.cursor.unwrap_or(Cursor::Letter),
                shifted: player.is_shifted(),
                of_game: player.game_keys(),
                keymap,
                down: machine.keys_down(),
            }),
            menu: player.menu().cloned(),
            hovered: self.hovered(),
        }
    }

    fn scroll(&mut self, section: Section, rows: i32) {
        if let Some(side) = &mut self.side {
            side.tops[section as usize] = Some(self.painter.scrolled(section, rows));
        }
    }

    fn hovered(&self) -> Option<Target> {
        self.painter.target_at(self.pointer?)
    }

    fn click(&mut self, point: (i32, i32), player: &mut Player) -> Option<Command> {
        match self.painter.target_at(point) {
            Some(Target::Command(command)) => return player.perform(command),
            Some(Target::Menu(input)) => return player.use_menu(input),
            Some(Target::Key(keys)) => {
                let key = Key::Zx81(keys);
                self.clicked
                    .replace(key)
                    .inspect(|&old| player.release(old));
                player.press(Press::of(key));
            }
            // It follows the machine again.
            Some(Target::Section(section)) => self.side.as_mut()?.tops[section as usize] = None,
            Some(Target::Nothing) => {}
            None => {
                let (row, column) = self.painter.cell_at(point)?;
                player.click(row, column);
            }
        }
        None
    }

    /// Returns what there is to say.
    fn use_clipboard(
        &mut self,
        command: Command,
        player: &mut Player,
    ) -> Result<Option<String>, String> {
        let (what, text) = match command {
            Command::CopyScreen => ("the screen", clipboard::screen_text(player.emulator())),
            Command::CopyListing => ("the listing", clipboard::listing_text(player.emulator())?),
            _ => {
                let text = self.clipboard().and_then(Clipboard::get_text);
                player.paste(&text.map_err(|error| match error {
                    arboard::Error::ContentNotAvailable => "The clipboard holds no text".into(),
                    error => format!("Nothing was pasted: {error}"),
                })?);
                return Ok(None);
            }
        };
        let copied = self.clipboard().and_then(|it| it.set_text(text));
        copied.map_err(|error| format!("Nothing was copied: {error}"))?;
        Ok(Some(format!("Copied {what}")))
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard, arboard::Error> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }
}
