//! The player, driven as a display drives it, one frame at a time and with no wall clock.
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "it uses the disk itself"
)]

mod addons;
mod collection;
mod fifteen;
mod files;
mod game_keys;
mod games;
mod history;
mod learning;
mod library;
mod pace;
mod remedies;
mod settings;
mod shelf;
mod taps;
mod tools;
mod typing;
mod typos;
mod undo;
mod work;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use tempfile::TempDir;
use zeddy_desktop::Store;
use zeddy_player::{Command, Host, Job, Key, MenuInput, Player, Press, Setup, clipboard};
use zeddy_session::files::Files;
use zeddy_session::settings::{FrontEnd, SettingKey};
use zeddy_session::{Emulator, Options};
use zeddy_session::{Session, Source};

const MAX_FRAMES: u32 = 20_000;

/// Changes a setting, by its name and text in the settings file.
fn set(name: &str, value: impl ToString) -> Command {
    let key = SettingKey::named(FrontEnd::SettingsFile, name).unwrap();
    Command::set(key.parse(value.to_string()).unwrap())
}

/// A player with a folder of its own for settings and files.
struct Seat {
    player: Player,
    folder: TempDir,
}

impl Seat {
    fn at_cursor() -> Self {
        Self::new(None, |_, _| {})
    }

    fn running(listing: &str) -> Self {
        Self::new(Some(listing), |_, _| {})
    }

    fn new(listing: Option<&str>, adjust: impl FnOnce(&mut Setup, &Path)) -> Self {
        Self::in_folder(TempDir::new().unwrap(), listing, adjust)
    }

    fn in_folder(
        folder: TempDir,
        listing: Option<&str>,
        adjust: impl FnOnce(&mut Setup, &Path),
    ) -> Self {
        let options = Options::default().save_dir(folder.path());
        let source = listing.map(|text| {
            Source::from_bytes(text.as_bytes(), "test.bas", &options)
                .unwrap()
                .into()
        });
        let mut emulator = Emulator::launch(source, &options).unwrap();
        emulator.finish_launch().unwrap();
        let mut setup = Setup::default();
        adjust(&mut setup, folder.path());
        Self {
            player: Player::new(
                Session::new(emulator),
                Store::in_folder(folder.path()),
                setup,
            ),
            folder,
        }
    }

    /// Starts as a front end does, with a program or none, on a host that has no threads. Its
    /// searches and previews then take the same number of frames every time.
    fn launch(folder: TempDir, program: Option<&Path>) -> Self {
        let host = Unthreaded(Store::in_folder(folder.path()), None);
        Self::on_host(folder, host, program)
    }

    fn on_host(folder: TempDir, host: Unthreaded, program: Option<&Path>) -> Self {
        let mut setup = Setup::new(&host, Default::default());
        let emulator = setup.launch(&host, |options| {
            let source = program.map(|it| Source::open(it, &options)).transpose()?;
            Emulator::launch(source.map(Into::into), &options)
        });
        let player = Player::new(Session::new(emulator.unwrap()), host, setup);
        Self { player, folder }
    }

    fn fresh() -> Self {
        Self::launch(TempDir::new().unwrap(), Some("fifteen".as_ref()))
    }

    fn next_day(mut self, program: &Path) -> Self {
        self.player.finish();
        drop(self.player);
        Self::launch(self.folder, Some(program))
    }

    fn labels(&self) -> Vec<&str> {
        let rows = self.menu().expect("the menu is open").rows.iter();
        rows.map(|row| row.label.as_str()).collect()
    }

    fn browse(&mut self, path: &str) {
        self.perform(Command::Browse);
        let path = format!("{}/{path}", self.folder.path().display());
        self.paste(&path);
    }

    /// Closes the player, and starts another at the K cursor.
    fn next_launch(mut self) -> Self {
        self.player.finish();
        self.after_kill()
    }

    /// The same, with no chance to write anything.
    fn after_kill(self) -> Self {
        drop(self.player);
        Self::in_folder(self.folder, None, |_, _| {})
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn store(&self) -> Store {
        Store::in_folder(self.folder.path())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn open(&mut self, name: &str) {
        let path = self.path(name);
        self.perform(Command::Open(path));
    }

    #[track_caller]
    fn press_button(&mut self, label: &str) {
        let status = self.status();
        let button = status.buttons.iter().find(|it| it.label.contains(label));
        self.perform(
            button
                .unwrap_or_else(|| panic!("no {label} in {status:#?}"))
                .command
                .clone(),
        );
    }

    /// With no time allowed, even a machine in a hurry runs just one frame.
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.player.run(1, &|| false, &mut Session::advance);
            // A thread takes real time, which is not to count as frames.
            while self.is_busy() {
                std::thread::sleep(std::time::Duration::from_millis(1));
                self.player.run(1, &|| false, &mut Session::advance);
            }
        }
    }

    #[track_caller]
    fn until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        for _ in 0..MAX_FRAMES {
            self.frames(1);
            if has_happened(self) {
                return;
            }
        }
        panic!(
            "it never happened:\n{}\n{:#?}",
            self.screen_text(),
            self.status()
        );
    }

    /// Runs until all that was typed has been taken, and the machine waits.
    #[track_caller]
    fn settle(&mut self) {
        self.until(|seat| seat.emulator().machine().prompt().is_some());
    }

    fn tap(&mut self, key: Key) {
        self.press(Press::of(key));
        self.release(key);
    }

    /// Types all at once, far faster than any person.
    fn type_text(&mut self, text: &str) {
        for symbol in text.chars() {
            let press = if symbol == '\n' {
                Press::of(Key::Enter)
            } else {
                Press {
                    momentary: false,
                    ..Press::of_symbol(symbol)
                }
            };
            self.press(press);
            self.release(press.key);
        }
    }

    #[track_caller]
    fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.settle();
    }

    /// Chooses the menu's first row that has this in its label.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        let rows = &self.menu().expect("the menu is open").rows;
        let row = rows.iter().position(|row| row.label.contains(label));
        let row = row.unwrap_or_else(|| panic!("no {label} in {rows:#?}"));
        self.use_menu(MenuInput::Choose(row));
    }

    fn screen_text(&self) -> String {
        clipboard::screen_text(self.emulator())
    }

    fn listing_text(&self) -> Result<String, String> {
        clipboard::listing_text(self.emulator())
    }

    fn row(&self, row: usize) -> String {
        self.emulator().screen().swap_remove(row)
    }

    fn says(&self, text: &str) -> bool {
        self.status()
            .lines
            .iter()
            .any(|(_, line)| line.contains(text))
    }
}

/// The disk with no threads, as in a page. Or it takes each job, for a test to run when it likes.
struct Unthreaded(Store, Option<Sender<Job>>);

impl Host for Unthreaded {
    fn files(&self) -> &Files {
        self.0.files()
    }

    fn settings_file(&self) -> PathBuf {
        self.0.settings_file()
    }

    fn data_path(&self, name: &str) -> PathBuf {
        self.0.data_path(name)
    }

    fn save_folder(&self) -> PathBuf {
        self.0.save_folder()
    }

    fn random_seed(&self) -> u16 {
        1
    }

    fn spawn(&self, job: Job) -> Option<Job> {
        match &self.1 {
            Some(jobs) => jobs.send(job).err().map(|unsent| unsent.0),
            None => Some(job),
        }
    }
}

impl Deref for Seat {
    type Target = Player;

    fn deref(&self) -> &Self::Target {
        &self.player
    }
}

impl DerefMut for Seat {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.player
    }
}
