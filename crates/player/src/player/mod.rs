//! A run that someone watches, apart from the window, terminal or page that shows it.

mod choices;
mod commands;
mod guidance;
pub(crate) mod inspection;
mod keeping;
mod loading;
pub(crate) mod pacer;
mod refusal;
mod roms;
pub(crate) mod setup;
pub(crate) mod state;
pub(crate) mod status;
mod tip;
mod work;

use std::path::Path;

use zeddy_addons::Addon;
use zeddy_basic::screen::Cells;
use zeddy_machine::{Event, Picture, Prompt};
use zeddy_session::settings::{SettingKey, Speed};
use zeddy_session::{Error, ErrorKind, Notice, Remedy};
use zeddy_session::{GifFile, Observer, PaperFile, Session};

use crate::coach::Coach;
use crate::host::{Host, unused_path};
use crate::keyboard::{Intercept, Keyboard};
use crate::menu::Menu;
use crate::messages::Messages;
use crate::output::picture::{self, Screen};
use crate::output::printout::Printout;
use crate::output::sound::SoundBuffer;
use crate::pace::{self, Advance, Pace, Transport};
use crate::program::ProgramName;
use crate::storage::library::Library;
use crate::storage::shelf::{Shelf, asks_for};
use crate::storage::undo::Undo;
use crate::storage::watch::FileWatch;
use setup::Setup;
use state::{Keeping, Loaded, Player};

impl Player {
    pub fn new(mut session: Session, host: impl Host + 'static, mut setup: Setup) -> Self {
        let (library, problems) = Library::open(&host);
        setup.problems.extend(problems.into_iter().map(Into::into));
        let defaults = setup.flags.over(&setup.saved);
        session.emulator.start_history();
        session.add_observer(SoundBuffer::default());
        let mut player = Self {
            refusal: None,
            is_touched: false,
            published: None,
            messages: Messages {
                problems: setup.problems,
                ..Messages::default()
            },
            settings: defaults.clone(),
            defaults,
            flags: setup.flags,
            library,
            shelf: Shelf::open(&host),
            work: None,
            undo: Undo::open(&host),
            keeping: Keeping::default(),
            keyboard: Keyboard::default(),
            transport: Transport::default(),
            menu: Menu::default(),
            coach: Coach::new(setup.hints),
            game_keys: Default::default(),
            lesson: None,
            shows_palette: false,
            loaded: Loaded {
                name: ProgramName::of(&session.emulator),
                slot: 1,
                prompt: Prompt::Command,
                paper: Printout::default(),
                nearby_rom: None,
                needed_rom: None,
                watch: setup.watch.map(|path| FileWatch::new(&host, path)),
                library_key: None,
                picture_stale_until: 0,
            },

            host: Box::new(host),
            session,
        };
        if let Some(path) = player.source_path().map(Path::to_owned) {
            player.library.note_opened(&*player.host, &path);
        }
        player.shelve_given_roms();
        player.apply_first_choices();
        player.begin_drawing();
        player.choose_latest_slot();
        player.offer_last_game();
        player
    }

    /// The picture to show, with any half-spelt keyword at the cursor.
    pub fn screen(&self) -> Screen {
        let machine = self.machine();
        // A debugger may have changed the screen since the last frame was drawn.
        let is_fresh =
            machine.clock() >= self.loaded.picture_stale_until && self.pace() != Pace::Halted;
        let drawn = machine.frame().filter(|_| is_fresh).cloned();
        let cells = self.cells_with_pending_text();
        Screen {
            frame: drawn.unwrap_or_else(|| machine.next_frame()),
            model: machine.model(),
            border: self.settings.border,
            overlay: cells.map_or(Vec::new(), |cells| {
                picture::overlay(&machine.basic_memory(), &cells)
            }),
        }
    }

    /// The machine's own picture, for a file.
    pub fn picture(&self) -> Picture {
        let screen = self.screen();
        screen.frame.picture(screen.model, screen.border)
    }

    /// The screen's characters with a half-spelt keyword at the cursor, if there is one.
    pub fn cells_with_pending_text(&self) -> Option<Cells> {
        self.keyboard.cells_with_pending_text(self.machine())
    }

    /// Does the work of `frames` frames of real time. Running flat out lasts while it `has_time`.
    pub fn run(&mut self, frames: u32, has_time: &dyn Fn() -> bool, advance: Advance) {
        let (logged, began_at) = (self.messages.log.len(), self.machine().clock());
        self.session.note_watched();
        self.reload_watched_file();
        if self.menu().is_some() {
            self.with_menu(|menu, context| menu.work(context, has_time));
        }
        self.continue_work();
        let is_paused = self.transport.paused
            || self.menu().is_some()
            || self.is_busy()
            || self.asks_for_keys();
        self.transport.pace = if let Some(step) = self.transport.rewind_step() {
            self.go_back(step);
            Pace::Rewinding
        } else if is_paused {
            Pace::Paused
        } else {
            self.keeping.is_rewound = false;
            self.session.defers_long_work = true;
            let pace = self.run_machine(frames, has_time, advance);
            self.session.defers_long_work = false;
            pace
        };
        self.begin_deferred_work();
        self.restart_with_needed_rom();
        let (pace, emulator) = (self.pace(), &mut self.session.emulator);
        self.transport.note_shown(emulator.t_states());
        self.coach.update(emulator, pace.is_running());
        self.messages.age(frames);
        for notice in emulator.take_notices() {
            if notice
                .remedies()
                .any(|it| *it == Remedy::Fit(Addon::Printer))
            {
                self.keeping.printed_at = Some(began_at);
            }
            self.messages.say(notice);
        }
        // The log has each message once, so the folder is not searched in every frame.
        let mut news = self.messages.log.iter().skip(logged);
        if news.any(|it| asks_for(it, SettingKey::Rom)) && self.refusal_is_over() {
            self.find_original_rom();
        }
        self.keep_when_due(frames);
        self.update_guidance(has_time());
        // A built-in game redraws its whole board for each move, which at this speed is flicker.
        let is_flicker =
            pace == Pace::FlatOut && self.loaded.name.is_built_in && self.speed() == Speed::Auto;
        if self.is_recording() && !is_paused && !is_flicker {
            self.show(frames);
        }
    }

    /// The last run's samples, at [`zeddy_addons::SAMPLE_RATE`]. A host that wants sound calls this
    /// after every run; none is made until it first does.
    pub fn take_sound(&mut self) -> Vec<f32> {
        // At any other pace there is too much sound or too little, and making it costs speed.
        let is_heard = self.pace() == Pace::Times(1.0);
        let gain = f32::from(self.settings.volume) / 100.0;
        let Some(buffer) = self.session.observer::<SoundBuffer>() else {
            return Vec::new();
        };
        buffer.is_wanted = is_heard && gain > 0.0;
        let samples = buffer.samples.drain(..).filter(|_| is_heard);
        samples.map(|sample| sample * gain).collect()
    }

    /// Writes what would otherwise be lost.
    pub fn finish(&mut self) {
        self.keep_for_next_run();
        if let Some(path) = self.undo.present().and_then(|it| it.program_file()) {
            let path = path.display();
            self.messages
                .say(format!("The program that you typed is kept in {path}"));
        }
        // If the paper has been given a file, the session writes it.
        if self.session.observer::<PaperFile>().is_none() {
            self.keep_paper();
        }
        self.show(1);
        self.finish_gif();
    }

    /// A machine from another day comes back with paper that was kept then.
    fn keep_paper(&mut self) {
        let (files, folder) = (self.host.files(), self.host.data_path("paper"));
        let rows = self.loaded.paper.saved_rows;
        let Some((png, _)) = self.loaded.paper.png_if_longer(self.machine(), rows) else {
            return;
        };
        let mut kept = files.list(&folder).into_iter().flatten();
        if !kept.any(|it| {
            files
                .read(&it.path, png.len() as u64 + 1)
                .is_ok_and(|it| it == png)
        }) {
            let path = unused_path(&*self.host, &folder, &self.loaded.name.stem, "png");
            self.save_paper(&path, rows);
        }
    }

    /// Writes the printer's paper, if it is longer than `rows`.
    fn save_paper(&mut self, path: &Path, rows: usize) {
        if let Some((png, rows)) = self.loaded.paper.png_if_longer(self.machine(), rows) {
            let written = self.host.files().store(path, &png);
            let written = written.map(|()| self.loaded.paper.saved_rows = rows);
            let name = self.host.files().name_of(path);
            let news = Notice::new(format!("Saved the printer's paper in {name}")).naming(path);
            self.messages.report(written.map(|()| news));
        }
    }

    fn run_machine(&mut self, frames: u32, has_time: &dyn Fn() -> bool, advance: Advance) -> Pace {
        if self.session.deferred().is_some() {
            return Pace::Paused;
        }
        let speed = self.speed();
        let times = if let Speed::Times(times) = speed {
            times
        } else {
            1.0
        };
        let frame = self.machine().model().frame_t_states();
        let mut owed = (frame as f64 * times * f64::from(frames)) as u64;
        let mut pace = Pace::Times(times);
        loop {
            self.feed_keys();
            let mut slice = owed.min(frame);
            if pace::is_in_a_hurry(self.machine(), speed, !self.keyboard.is_empty()) {
                (pace, slice) = (Pace::FlatOut, frame);
            }
            owed = owed.saturating_sub(slice);
            let deadline = self.machine().clock() + slice;
            while self.machine().clock() < deadline {
                // A tap ends between one read of the keys and the next.
                let due = self.keyboard.due(self.machine());
                let stop = due.map_or(deadline, |due| due.min(deadline));
                match advance(&mut self.session, stop) {
                    Ok(Some(event)) => self.handle_event(&event),
                    Ok(None) if self.session.deferred().is_some() => return pace,
                    Ok(None) if self.machine().clock() < stop => return Pace::Halted,
                    Ok(None) if stop < deadline => self.feed_keys(),
                    Ok(None) => {}
                    Err(_) => return pace,
                }
            }
            let is_loaded = self
                .transport
                .end_hurry_after_load(self.session.emulator.machine());
            if slice == 0 || is_loaded || !has_time() {
                return pace;
            }
        }
    }

    fn feed_keys(&mut self) {
        let emulator = &mut self.session.emulator;
        let intercept: Intercept = &mut |press, text, it| self.coach.intercept(press, text, it);
        (self.keyboard).feed(emulator, &self.settings, &mut self.messages, intercept);
    }

    fn handle_event(&mut self, event: &Event) {
        match event {
            Event::Report(_) => self.keyboard.stop_holding(&mut self.session.emulator),
            Event::Waiting(prompt) => {
                self.loaded.prompt = *prompt;
                self.keyboard.stop_holding(&mut self.session.emulator);
                if !matches!(prompt, Prompt::Input { .. }) {
                    self.look_for_changes();
                }
                self.coach.recover(&mut self.session.emulator);
                self.feed_keys();
            }
            Event::SyntaxError { in_input } => {
                let what = if *in_input { "that reply" } else { "that line" };
                let mut message =
                    format!("BASIC does not understand {what}: the inverse S marks the place.");
                if self.keyboard.drop_paste() {
                    message += " The rest of the paste was left out.";
                }
                self.keyboard.editor.entered_line = false;
                self.messages.say(message);
            }
            // With no folder SAVE writes no file, and the program is still in danger.
            Event::Saved(_) if self.emulator().options().save_dir.is_some() => self.note_saved(),
            _ => {
                if let Err(problem) = self.session.emulator.check(event) {
                    self.show_problem(event, problem);
                }
            }
        }
    }

    fn show_problem(&mut self, event: &Event, problem: Error) {
        match problem.kind() {
            _ if self.meet_rom_need(event) => {}
            ErrorKind::Reset => self.messages.say(problem),
            _ => self.messages.complain(problem),
        }
    }

    /// Tells the session's recorders that the picture has been up for this many frames.
    fn show(&mut self, frames: u32) {
        let (picture, time) = (self.picture(), self.frame_time() * frames);
        self.session.show(&picture, time);
    }

    fn finish_gif(&mut self) {
        if let Some(mut gif) = self.session.remove_observer::<GifFile>() {
            let written = gif.finish(&mut self.session.emulator);
            self.messages
                .report(written.map(|()| self.saved_as(gif.path())));
        }
    }
}
