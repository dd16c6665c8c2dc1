//! Where the user's keys and clicks go, and carrying out commands.

use std::path::{Path, PathBuf};
use std::time::Duration;

use zeddy_addons::Addon;
use zeddy_machine::Input;
use zeddy_session::Notice;
use zeddy_session::settings::Setting;
use zeddy_session::{GifFile, encode_png};

use super::state::Player;
use crate::clipboard;
use crate::command::Command;
use crate::host::unused_path;
use crate::menu::{Context, Menu, MenuInput};
use crate::press::{Key, Press};
use crate::storage::shelf::identify;
use crate::storage::slots::{SLOTS, Slot};
use crate::typed;

/// Where one of these returns a command, it is for the host to carry out: the clipboard is its own.
impl Player {
    /// A key goes to the menu if that is open, or is a shortcut, or else goes to the machine.
    pub fn press(&mut self, press: Press) -> Option<Command> {
        // A page's own keys come before the shortcuts.
        let is_pages = |command: &Command| {
            let mut actions = self.menu().into_iter().flat_map(|page| &page.actions);
            actions.any(|action| action.key == command.key_name())
        };
        match Command::of(&press).filter(|command| !is_pages(command)) {
            Some(_) if press.repeat => None,
            Some(Command::Break) | None if self.menu().is_some() => {
                self.use_menu(MenuInput::Key(press))
            }
            Some(Command::Paste) => Some(Command::Paste),
            Some(Command::Menu) if self.menu().is_some() => self.use_menu(MenuInput::Close),
            Some(command) => {
                self.use_menu(MenuInput::Close);
                self.perform(command)
            }
            None if press.control || self.keyboard.is_taken(&press) => None,
            None if self.asks_for_keys() => {
                self.give_setter(&press);
                None
            }
            None => {
                let action = self.coach.action_for(&press, self.emulator());
                match action.filter(|_| !self.keyboard.has_begun_word(self.machine())) {
                    Some(action) => {
                        self.keyboard.take(&press);
                        self.coach.act(action, &mut self.session.emulator);
                    }
                    None => {
                        let (emulator, game) = (&mut self.session.emulator, &self.game_keys);
                        (self.keyboard).press(press, emulator, self.settings.arrows, game)
                    }
                }
                None
            }
        }
    }

    pub fn release(&mut self, key: Key) {
        if Command::of(&Press::of(key)) == Some(Command::Rewind) {
            self.transport.rewinding_for = None;
        }
        self.keyboard.release(key, &mut self.session.emulator);
    }

    /// A click on one of the screen's 24 rows of 32 characters, counted from 0.
    pub fn click(&mut self, row: usize, column: usize) {
        if self.pace().is_running() {
            self.coach.click(row, column);
        }
    }

    pub fn use_menu(&mut self, input: MenuInput) -> Option<Command> {
        let folder = self.menu.folder();
        let command = self.with_menu(|menu, context| menu.handle(input, context));
        if let (Some(folder), None) = (folder, self.menu.folder()) {
            self.library.note_folder(&*self.host, &folder);
        }
        let for_host = self.perform(command?);
        // The menu would hide the reason why a choice had no effect.
        if self.messages.has_new_problem() {
            self.use_menu(MenuInput::Close);
        }
        self.with_menu(Menu::refresh);
        for_host
    }

    pub fn perform(&mut self, command: Command) -> Option<Command> {
        match self.session.deferred() {
            // The command may change the machine, of which a refit has only a copy.
            Some(_) if !command.needs_window() => self.drop_work(),
            // Esc gives up the reading of a file, and leaves the running program alone.
            None if self.is_busy() && command == Command::Break => {
                self.drop_work();
                return None;
            }
            _ => {}
        }
        match command {
            Command::Paste | Command::CopyScreen | Command::CopyListing => return Some(command),
            Command::Menu
            | Command::Browse
            | Command::ChooseOnTape
            | Command::ChooseRom
            | Command::ChooseCard
            | Command::ChooseSaveFolder
            | Command::ChooseRamtop
            | Command::ChooseEarlier
            | Command::ChooseSaveName => {
                self.library.refresh(&*self.host);
                self.shelf.refresh(&*self.host);
                self.with_menu(|menu, context| menu.open(&command, context))
            }
            Command::Open(path) if identify(self.host.files(), &path).is_some() => {
                self.use_rom(&path)
            }
            Command::Open(_)
            | Command::OpenInFile(..)
            | Command::OpenBuiltIn(_)
            | Command::OpenOnTape(_)
            | Command::Undo
            | Command::BringBack(_)
            | Command::LoadState => self.try_to_open(command, Vec::new()),
            Command::SaveAs(path) => {
                let saved = self.save_program(&path);
                self.messages.report(saved)
            }
            Command::UseRom(path) => self.use_rom(&path),
            Command::ToggleFavourite(program) => {
                let changed = self.library.toggle_favourite(&*self.host, &program);
                changed.unwrap_or_else(|problem| self.messages.complain(problem))
            }
            Command::ToggleGrid => {
                let changed = self.library.toggle_grid(&*self.host);
                changed.unwrap_or_else(|problem| self.messages.complain(problem))
            }
            Command::SavePaper => self.save_paper(&self.new_file("png"), 0),
            Command::Poke(address, bytes) => self.poke(address, bytes),
            Command::Enter(line) => {
                self.messages.dismiss();
                self.keyboard.paste_text(&(line + "\n"));
            }
            Command::Remedy => {
                let mut buttons = self.status().buttons.into_iter();
                return self.perform(buttons.find(|button| button.is_remedy)?.command);
            }
            Command::Restart => self.restart(),
            Command::Reset => self.reset(),
            Command::Break if self.asks_for_keys() => self.game_keys.setter = None,
            Command::Break if !self.messages.problems.is_empty() => self.messages.problems.clear(),
            Command::Break => self.press_break(),
            Command::Pause => self.transport.paused ^= true,
            Command::FastForward => self
                .transport
                .toggle_fast_forward(self.session.emulator.machine()),
            Command::Rewind => _ = self.transport.rewinding_for.get_or_insert(0),
            Command::GoBack(seconds) => {
                let time = Duration::from_secs(seconds.into());
                self.go_back(time.div_duration_f64(self.frame_time()) as u32)
            }
            Command::SaveState => {
                let saved = self.save_slot();
                self.messages.report(saved)
            }

            Command::NextSlot => return self.perform(Command::Slot(self.loaded.slot % SLOTS + 1)),
            Command::Slot(number) => {
                self.loaded.slot = number;
                let contents = self.slot(number).describe();
                self.messages.say(format!("Slot {number}: {contents}"));
            }
            Command::Screenshot => {
                let path = self.new_file("png");
                let written = self.host.files().store(&path, &encode_png(&self.picture()));
                self.messages.report(written.map(|()| self.saved_as(&path)));
            }
            Command::RecordGif if self.is_recording() => {
                self.show(1);
                self.finish_gif()
            }
            Command::RecordGif => {
                let path = self.new_file("gif");
                let news = format!("Recording {}", path.display());
                self.messages.say(Notice::new(news).naming(&path));
                let gif = GifFile::at(self.host.files().clone(), path, self.settings.border);
                self.session.add_observer(gif);
            }
            Command::RestoreUnsaved => self.restore_unsaved(),
            Command::DismissUnsaved => self.dismiss_unsaved(),
            Command::Continue => {
                if self.keeping.offer.is_none() {
                    self.offer_last_game();
                }
                match self.keeping.offer.take() {
                    Some(id) => return self.perform(Command::BringBack(id)),
                    None => self.messages.say("There is no game to go on with"),
                }
            }
            Command::Set(changes) => self.change_settings(changes),
            Command::Toggle(key) => {
                self.change_settings(vec![key.switched(!self.settings.is_on(key))?])
            }
            Command::UseForEveryProgram(key) => self.use_for_every_program(key),
            Command::Fit(Addon::Printer) => self.plug_in_printer(),
            Command::Fit(addon) => {
                let mut addons = self.emulator().options().addons;
                addons.fitted = addons.fitted.with(addon);
                self.change_settings(vec![Setting::Addons(addons)]);
            }
            Command::Coach(action) => self.coach.act(action, &mut self.session.emulator),
            Command::Guide(guide) => self.guide(guide),
            Command::Type(code) => self.keyboard.type_code(code),
            Command::Quit => self.transport.closing = true,
        }
        None
    }

    pub(super) fn slot(&self, number: u8) -> Slot<'_> {
        Slot {
            host: &*self.host,
            emulator: self.emulator(),
            number,
        }
    }

    /// The menu's pages show the rest of the player.
    pub(super) fn with_menu<T>(&mut self, change: impl FnOnce(&mut Menu, &Context) -> T) -> T {
        let mut menu = std::mem::take(&mut self.menu);
        let context = Context {
            emulator: self.emulator(),
            host: &*self.host,
            settings: &self.settings,
            library: &self.library,
            shelf: &self.shelf,
            default_rom: self.defaults.rom.as_ref(),
            is_played: self.is_played(),
            coach: &self.coach,
            undo: &self.undo,
            name: &self.loaded.name,
            is_in_library: self.loaded.library_key.is_some(),
            save_folder: self.save_folder(),
            slot_number: self.loaded.slot,
            speed: self.speed(),
            is_paused: self.transport.paused,
            is_recording: self.is_recording(),
        };
        let result = change(&mut menu, &context);
        self.menu = menu;
        result
    }

    fn press_break(&mut self) {
        self.messages.dismiss();
        self.keyboard.press_break(&mut self.session.emulator);
    }

    /// A name for a picture, in the folder that SAVE uses.
    fn new_file(&self, extension: &str) -> PathBuf {
        unused_path(
            &*self.host,
            self.save_folder(),
            &self.loaded.name.stem,
            extension,
        )
    }

    fn save_program(&mut self, path: &Path) -> Result<Notice, Notice> {
        let bytes = if path.extension().is_some_and(|it| it == "bas") {
            clipboard::listing_text(self.emulator())?.into_bytes()
        } else {
            typed::image_in(self.machine()).ok_or("There is no program to save")?
        };
        self.host.files().store(path, &bytes)?;
        self.note_saved();
        Ok(self.saved_as(path))
    }

    fn poke(&mut self, address: u16, bytes: Vec<u8>) {
        let wanted = bytes.clone();
        self.session.emulator.apply(Input::Poke { address, bytes });
        self.messages.say(
            match self.machine().memory()[address.into()..].starts_with(&wanted) {
                true => format!("POKE {address} is done"),
                false => format!("POKE {address} changed nothing, since there is no RAM there"),
            },
        );
    }
}
