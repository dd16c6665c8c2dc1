//! The one door through which the machine is replaced, which keeps the old one, and the ways back.

use std::path::Path;

use zeddy_addons::{Addon, Fitted};
use zeddy_machine::{Input, Keys};
use zeddy_session::settings::{Setting, SettingKey};
use zeddy_session::{Emulator, Error, Notice, Source};

use super::choices::configure;
use super::state::{Keeping, Player};
use crate::program::{MAX_STATE_BYTES, ProgramName};
use crate::storage::kept::{Kept, Label};
use crate::storage::slots::SLOTS;
use crate::typed::Typed;

/// A kill loses no more of a game than this: half a minute.
const FRAMES_BETWEEN_COPIES: u32 = 1800;
/// The news that there is no printer comes within this many frames of the printing.
const FRAMES_TO_MISS_PRINTER: u64 = 3;

impl Player {
    /// Switches to another machine. Nothing else does, so every switch can be undone.
    pub(super) fn replace(&mut self, emulator: Emulator) {
        self.leave_machine();
        self.keyboard.clear(&mut self.session.emulator);
        let typed = self.keeping.typed.take();
        self.keeping = Keeping {
            typed: typed.filter(|it| it.is_in(emulator.machine())),
            ..Keeping::default()
        };
        self.loaded.name = ProgramName::of(&emulator);
        let (key, settings) = self.choices_for(emulator.source().map(|it| &**it));
        let is_another_program = key.is_none() || key != self.loaded.library_key;
        (self.loaded.library_key, self.settings) = (key, settings);
        let old = self.session.emulator.machine();
        self.loaded.paper.change_machine(old, emulator.machine());
        (self.loaded.nearby_rom, self.loaded.needed_rom) = (None, None);
        self.session.replace(emulator);
        self.after_jump();
        self.messages.dismiss();
        self.transport.shown.clear();
        self.transport.fast_forward = false;
        self.game_keys = Default::default();
        if is_another_program {
            self.choose_latest_slot();
        }
    }

    /// Returns to an earlier clock. One machine is kept for all the steps of a rewind.
    pub(super) fn rewind_to(&mut self, clock: u64) {
        if !std::mem::replace(&mut self.keeping.is_rewound, true) {
            self.leave_machine();
        }
        self.keyboard.clear(&mut self.session.emulator);
        self.session.go_back(clock);
        let machine = self.session.emulator.machine();
        self.keeping.typed.take_if(|it| !it.is_in(machine));
        self.keeping.printed_at = None;
        self.after_jump();
    }

    fn after_jump(&mut self) {
        self.drop_work();
        // Whatever was held then is not held now.
        if !self.machine().held_keys().is_empty() {
            self.session.emulator.apply(Input::Hold(Keys::NONE));
        }
        self.keyboard.clear(&mut self.session.emulator);
        self.coach.forget_round();
        self.begin_drawing();
        self.keeping.is_due = self.keeping.typed.is_some();
    }

    fn leave_machine(&mut self) {
        self.keep_machine();
        self.keyboard.editor.entered_line = false;
        self.undo.leave(&*self.host);
    }

    /// For when the run may be about to end. A machine that was only switched on is not worth it.
    pub fn keep_for_next_run(&mut self) {
        if self.is_played() || self.emulator().source().is_some() {
            self.keep_machine();
        }
    }

    /// Brings the kept copy of the present machine up to date, as if it were never to run again.
    fn keep_machine(&mut self) {
        self.finish_refit();
        if self.keyboard.editor.entered_line
            && let Some(typed) = Typed::once_entered(self.machine())
        {
            self.keeping.typed = Some(typed);
        }
        self.write_copy();
    }

    /// Called once a frame.
    pub(super) fn keep_when_due(&mut self, frames: u32) {
        let inputs = self.emulator().timeline().inputs().len();
        let has_changed = inputs != self.keeping.inputs
            || (self.pace().is_running() && self.machine().prompt().is_none());
        self.keeping.frames += frames * u32::from(has_changed);
        let is_late = self.keeping.frames >= FRAMES_BETWEEN_COPIES && self.is_played();
        let is_idle = self.keyboard.is_empty() && !self.keeping.is_rewound;
        if (is_late || (self.keeping.is_due && is_idle)) && !self.is_busy() {
            self.write_copy();
        }
        if self.keeping.offer.is_some() && self.is_played() {
            self.keeping.offer = None;
        }
    }

    fn write_copy(&mut self) -> bool {
        let typed = self.keeping.typed.as_ref().filter(|it| !it.is_saved);
        let program = typed.map(|it| it.image.clone());
        let is_typed = program.is_some();
        let (label, state) = (self.label(), self.emulator().save_state());
        (self.keeping.is_due, self.keeping.frames) = (false, 0);
        self.keeping.inputs = self.emulator().timeline().inputs().len();
        match self.undo.keep(&*self.host, label, state, program) {
            Ok(()) => return true,
            Err(why) if is_typed => (self.messages)
                .complain(why.after("No copy of your program can be kept, so SAVE it: ")),
            Err(why) => (self.messages).say(why.after("Undo will not outlast this run: ")),
        }
        false
    }

    pub(super) fn is_played(&self) -> bool {
        let mut inputs = self.emulator().timeline().inputs().iter();
        self.keeping.is_resumed
            || self.keeping.typed.is_some()
            || inputs.any(|(_, input)| !matches!(input, Input::Hold(Keys::NONE)))
    }

    fn label(&self) -> Label {
        let needed = |key: &SettingKey| {
            let row = key.row();
            let mut setting = key.in_options(self.emulator().options())?;
            for path in setting.paths_mut() {
                *path = self.host.resolve(path);
            }
            (row.needs_launch && !row.is_in_state && setting != key.default_value())
                .then_some(setting)
        };
        Label {
            title: self.loaded.name.title.clone(),
            key: self.loaded.library_key.clone(),
            file: self.source_path().map(|path| self.host.resolve(path)),
            is_played: self.is_played(),
            slot: None,
            settings: SettingKey::ALL.iter().filter_map(needed).collect(),
        }
    }

    /// Looks at the program at the editor's cursor, where memory is as SAVE would find it.
    pub(super) fn look_for_changes(&mut self) {
        let entered_line = std::mem::take(&mut self.keyboard.editor.entered_line);
        let old = self.keeping.typed.as_ref();
        if old.map_or(!entered_line, |it| it.is_in(self.machine())) {
            return;
        }
        let new = Typed::of(self.machine())
            .filter(|new| entered_line || old.is_some_and(|it| it.is_poked_into(new)));
        if new.is_none() && old.is_some() {
            // NEW is one key, and a slip must not cost the program.
            if self.keeping.is_due {
                self.write_copy();
            }
            self.undo.leave(&*self.host);
        }
        self.note_typed(new);
    }

    pub(super) fn note_typed(&mut self, typed: Option<Typed>) {
        self.keeping.is_due = typed.is_some();
        self.keeping.typed = typed;
    }

    /// The user has a file of the program now.
    pub(super) fn note_saved(&mut self) {
        let machine = self.session.emulator.machine();
        if let Some(typed) = self.keeping.typed.as_mut().filter(|it| !it.is_saved) {
            // A program may have been loaded over it, and have saved itself.
            let is_it = Typed::of(machine).is_some_and(|now| typed.is_poked_into(&now));
            if is_it {
                typed.is_saved = true;
                self.undo.forget_program(&*self.host, &typed.image);
                self.write_copy();
            }
        }
    }

    /// The latest typed program that is in no machine and no file.
    pub(super) fn unsaved(&self) -> Option<&Kept> {
        let loaded = self.keeping.typed.as_ref().map(|it| &it.image[..]);
        self.undo.unsaved(loaded)
    }

    pub(super) fn unsaved_program(&self) -> Option<&[u8]> {
        self.unsaved()?.program.as_deref()
    }

    pub(super) fn dismiss_unsaved(&mut self) {
        if let Some(program) = self.unsaved_program().map(Vec::from) {
            let moved = self.undo.dismiss(&*self.host, &program);
            let name = |path: &Path| self.host.files().name_of(path);
            let news =
                moved.map(|path| Notice::new(format!("Moved it to {}", name(&path))).naming(path));
            self.messages.report(news);
        }
    }

    /// Invites the user to go on with the loaded program's last game.
    pub(super) fn offer_own_game(&mut self) {
        let key = &self.loaded.library_key;
        let own = self.undo.last_game(|it| key.is_some() && it.key == *key);
        self.keeping.offer = own.map(|it| it.id);
    }

    /// The same, or else with the last game of any program.
    pub fn offer_last_game(&mut self) {
        self.offer_own_game();
        let last = self.undo.last_game(|it| it.key.is_some());
        self.keeping.offer = self.keeping.offer.or(last.map(|it| it.id));
    }

    pub(super) fn undo_latest(&mut self, changes: &[Setting]) {
        let latest = self.undo.machines().next().map(|it| it.id);
        match latest {
            Some(id) => self.bring_back(id, changes),
            None => self.messages.say("There is nothing to undo"),
        }
    }

    pub(super) fn bring_back(&mut self, id: u32, changes: &[Setting]) {
        if let Err(problem) = self.try_to_bring_back(id, changes) {
            self.messages.complain(problem);
        }
    }

    fn try_to_bring_back(&mut self, id: u32, changes: &[Setting]) -> Result<(), Notice> {
        self.undo.reread(&*self.host, id);
        let Some(kept) = self.undo.get(id) else {
            return Ok(());
        };
        let (label, state) = (kept.label.clone(), kept.state(&*self.host));
        let (program, old_settings) = (kept.program.clone(), kept.old_settings.clone());
        let state = state.inspect_err(|_| self.undo.note_lost(id))?;
        if let Some(slot) = &label.slot {
            self.write_slot(slot, &state, label.title.clone())?;
            self.undo.note_undone(&*self.host, id, true);
            self.messages.say(format!("{} is as it was", label.title));
            return Ok(());
        }
        let mut options = self.emulator().options().clone();
        // Its label names its own, if it had any.
        (options.board_roms, options.card) = (Vec::new(), None);
        Setting::Rom(None).configure(&mut options);
        configure(
            &mut options,
            &Vec::from_iter(label.settings.iter().cloned()),
        );
        configure(&mut options, &old_settings);
        configure(&mut options, changes);
        let mut emulator = self
            .with_roms(&options, changes, |it| Emulator::load_state(&state, it))
            .map_err(|error| Notice::from(error).about(&label.title))?;
        if let Some(file) = &label.file {
            emulator.find_program_beside(file)?;
        }
        let typed = program.and_then(|image| {
            let source = Source::from_bytes(&image, "typed", &options).ok()?;
            Some(Typed::new(image, &source.program().basic_memory()))
        });

        let newer = Vec::from_iter(old_settings.iter().map(|it| self.settings.get(it.key())));
        self.replace(emulator);
        self.undo.note_old_settings(newer);
        self.keep_settings(self.loaded.library_key.clone(), old_settings);
        self.keeping.is_resumed = label.is_played;
        self.keeping.typed = typed.or(self.keeping.typed.take());
        let is_kept_again = self.write_copy();
        self.undo.note_undone(&*self.host, id, is_kept_again);
        self.messages.say(format!("{} is back", label.title));
        Ok(())
    }

    pub(super) fn save_slot(&mut self) -> Result<Notice, Notice> {
        self.finish_refit();
        let number = self.loaded.slot;
        let path = self.slot(number).take()?;
        let title = format!("Slot {number} of {}", self.loaded.name.title);
        self.write_slot(&path, &self.emulator().save_state(), title)?;
        let place = format!(" in {}", path.display());
        Ok(Notice::new(format!("Saved slot {number}{place}")).abridging(&place, ""))
    }

    /// What the slot holds is kept first, or else stays.
    fn write_slot(&mut self, path: &Path, state: &[u8], title: String) -> Result<(), Notice> {
        let files = self.host.files();
        if files.exists(path) {
            let old = files.read(path, MAX_STATE_BYTES);
            let old = old.map_err(|error| Error::in_file(path, error))?;
            let label = Label {
                title,
                slot: Some(path.into()),
                ..Label::default()
            };
            self.undo.keep_slot(&*self.host, label, old)?;
        }
        Ok(files.store(path, state)?)
    }

    pub(super) fn choose_latest_slot(&mut self) {
        let saved = (1..=SLOTS).filter_map(|it| Some((self.slot(it).metadata()?.modified, it)));
        self.loaded.slot = saved.max().map_or(1, |(_, number)| number);
    }

    /// If the last thing that the machine did was to print with no printer, it does that again.
    pub(super) fn plug_in_printer(&mut self) {
        let last_input = self.emulator().timeline().inputs().last().map(|it| it.0);
        let frames = FRAMES_TO_MISS_PRINTER * self.emulator().frame_t_states();
        if let Some(clock) = self.keeping.printed_at.filter(|&it| last_input <= Some(it)) {
            let after_input = last_input.map_or(0, |clock| clock + 1);
            self.rewind_to(clock.saturating_sub(frames).max(after_input));
        }
        let printer = Fitted::NONE.with(Addon::Printer);
        self.session.emulator.plug_in(printer);
        self.settings.addons = self.emulator().options().addons;
        self.messages.dismiss();
    }
}
