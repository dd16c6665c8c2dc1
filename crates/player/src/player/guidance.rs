//! The player's side of the lesson, the game's keys and the palette: what they say, and their commands.

use zeddy_basic::charset;
use zeddy_machine::{Activity, Cursor, Keys, Prompt};
use zeddy_session::settings::{Keywords, Setting};

use super::state::Player;
use super::status::Tone;
use super::tip::steady_activity;
use crate::command::{Button, Command, Guide};
use crate::game_keys::{Setter, arrows_to_suit, names};
use crate::keyboard::graphics;
use crate::lesson::Lesson;
use crate::press::Press;

impl Player {
    /// The keys that the running program has been found to answer to.
    pub fn game_keys(&self) -> Keys {
        match self.game_keys.is_in_play(self.machine()) {
            true => self.game_keys.finder.keys(),
            false => Keys::NONE,
        }
    }

    /// Whether the next key of a drawn keyboard will have SHIFT.
    pub fn is_shifted(&self) -> bool {
        self.keyboard.is_shifted() || self.machine().held_keys().contains(Keys::SHIFT)
    }

    /// Whether the arrows are being set, so that any key is an answer.
    pub fn asks_for_keys(&self) -> bool {
        self.game_keys.setter.is_some()
    }

    /// Called once a frame, after the machine has run.
    pub(super) fn update_guidance(&mut self, has_time: bool) {
        let machine = self.session.emulator.machine();
        if self.transport.pace.is_running() || self.game_keys.setter.is_some() {
            let has_time = has_time && !self.keyboard.is_looking_ahead();
            self.game_keys.update(machine, has_time);
        }
        // Another program has been opened.
        self.lesson.take_if(|_| self.loaded.library_key.is_some());
        if let Some(lesson) = &mut self.lesson {
            lesson.update(machine);
        }
    }

    pub(super) fn guide(&mut self, guide: Guide) {
        match (guide, &mut self.game_keys.setter) {
            (Guide::SetArrows, None) => {
                self.keyboard.clear(&mut self.session.emulator);
                self.game_keys.setter = Some(Setter::new(self.settings.arrows));
            }
            (Guide::SetArrows, Some(_)) => self.keep_arrows(),
            (Guide::SkipKey, Some(setter)) => setter.skip(),
            (Guide::SkipKey, None) => {}
            (Guide::Lesson, _) if self.lesson.is_some() => self.lesson = None,
            (Guide::Lesson, _) => self.begin_lesson(),
            (Guide::TypeStep, _) => {
                if let Some(line) = self.lesson.as_ref().and_then(Lesson::to_type) {
                    self.keyboard.press_break(&mut self.session.emulator);
                    self.keyboard.paste_text(&format!("{line}\n"));
                }
            }
            (Guide::Palette, _) => self.shows_palette ^= true,
        }
        self.keep_arrows_if_finished();
    }

    pub(super) fn give_setter(&mut self, press: &Press) {
        self.keyboard.take(press);
        if let Some(setter) = &mut self.game_keys.setter {
            setter.press(press);
        }
        self.keep_arrows_if_finished();
    }

    fn keep_arrows_if_finished(&mut self) {
        if (self.game_keys.setter.as_ref()).is_some_and(Setter::is_finished) {
            self.keep_arrows();
        }
    }

    fn keep_arrows(&mut self) {
        if let Some(setter) = self.game_keys.setter.take() {
            self.change_settings(vec![Setting::Arrows(setter.arrows)]);
        }
    }

    fn begin_lesson(&mut self) {
        self.reset();
        if self.machine().is_zx80_basic() || self.machine().firmware().is_unknown() {
            return (self.messages).say("The lesson is in the ZX81's BASIC. Choose another ROM.");
        }
        self.lesson = Some(Lesson::default());
    }

    /// What the setter or the lesson has to say. It takes the place of other advice.
    pub(super) fn guidance_lines(&self) -> Vec<(Tone, String)> {
        if let Some(setter) = &self.game_keys.setter {
            let found = Some(self.game_keys.finder.keys()).filter(|it| !it.is_empty());
            let found = found.map(|keys| format!("This game's keys are {}.", names([keys])));
            let lines = [
                (Tone::News, setter.question()),
                (Tone::Plain, setter.so_far()),
            ];
            return (lines.into_iter().chain(found.map(|it| (Tone::Tip, it)))).collect();
        }
        let Some(lesson) = &self.lesson else {
            return Vec::new();
        };
        let enter = if self.is_touched { "NEW LINE" } else { "Enter" };
        let one_key = self.is_touched || self.settings.keywords == Keywords::OneKey;
        let task = lesson.task(self.machine(), enter, one_key);
        let explanation = [(Tone::Plain, lesson.explanation())].into_iter();
        (explanation.chain(task.map(|it| (Tone::News, it)))).collect()
    }

    /// What is offered as a notice's remedy is, so that the same key takes it up.
    pub(super) fn guidance_offer(&self) -> Option<Button> {
        let (machine, game_keys) = (self.machine(), &self.game_keys);
        let button = if let Some(lesson) = &self.lesson {
            lesson.to_type()?;
            Button::of(Command::Guide(Guide::TypeStep), "Type it for me")
        } else if game_keys.is_in_play(machine) && !self.asks_for_keys() && !self.is_steering() {
            let arrows = arrows_to_suit(&game_keys.finder, self.settings.arrows, machine)?;
            let label = format!("Use {} for the arrows and Space", names(arrows.keys));
            Button::of(Command::set(Setting::Arrows(arrows)), &label)
        } else {
            return None;
        };
        Some(Button {
            is_remedy: true,
            ..button
        })
    }

    pub(super) fn guidance_buttons(&self) -> Vec<Button> {
        let button = |guide, label| Button::of(Command::Guide(guide), label);
        if self.asks_for_keys() {
            let skip = Button {
                key: "Tab".into(),
                ..button(Guide::SkipKey, "Skip")
            };
            let cancel = Button::of(Command::Break, "Cancel");
            return vec![skip, button(Guide::SetArrows, "Done"), cancel];
        }
        if let Some(lesson) = &self.lesson {
            let label = if lesson.is_over() {
                "Finish"
            } else {
                "Leave the lesson"
            };
            return vec![button(Guide::Lesson, label)];
        }
        if self.game_keys.is_in_play(self.machine()) {
            return vec![button(Guide::SetArrows, "Set the arrows")];
        }
        let is_empty = zeddy_basic::program::area(&self.machine().basic_memory()).is_empty();
        match steady_activity(self) {
            Activity::Waiting(Prompt::Command) if !self.loaded.name.is_built_in => {
                let can_learn = is_empty && !self.machine().is_zx80_basic();
                let learn = can_learn.then(|| button(Guide::Lesson, "Learn BASIC"));
                (learn
                    .into_iter()
                    .chain([button(Guide::Palette, "Graphics")]))
                .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the arrows move a joystick, and press no keys.
    pub(super) fn is_steering(&self) -> bool {
        self.machine().has_joystick() && self.game_keys.finder.reads_joystick()
    }

    /// A button for each graphic character, if they were asked for or the cursor is G.
    pub(super) fn palette(&self) -> Vec<Button> {
        let (machine, keymap) = (self.machine(), self.machine().firmware().keymap());
        let is_wanted = self.shows_palette || keymap.cursor(machine.memory()) == Cursor::Graphics;
        let is_shown = is_wanted && matches!(steady_activity(self), Activity::Waiting(_));
        let button = |code| Button::of(Command::Type(code), &charset::to_text(&[code]));
        (graphics(keymap).filter(|_| is_shown).map(button)).collect()
    }
}
