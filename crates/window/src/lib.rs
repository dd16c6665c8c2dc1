//! Shows a [`Player`] in a window on the desktop.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod platform;
#[cfg(test)]
mod tests;
mod ui;
mod view;

use zeddy_desktop::RealTime;
use zeddy_player::{Advance, Player};

pub use platform::has_display;

use platform::{NativeWindow, WindowEvent};
use ui::Scene;
use view::View;

/// Its owner calls [`Self::frame`] in a loop, and may do what it likes with the player in between.
pub struct Window {
    native: NativeWindow,
    view: View,
    time: RealTime,
    shown: Option<Scene>,
}

impl Window {
    pub fn open(player: &Player) -> Result<Self, String> {
        let size = size(player, player.settings().keyboard);
        Ok(Self {
            native: NativeWindow::open(&title(&player.status().program), size)?,
            view: View::default(),
            time: RealTime::default(),
            shown: None,
        })
    }

    /// Waits for the next frame's time, takes the user's input, runs the player and shows it.
    /// Returns false once the window has been closed or the run has ended.
    pub fn frame(&mut self, player: &mut Player, advance: Advance) -> Result<bool, String> {
        let failed = |cause| format!("the window failed: {cause}");
        self.time.sleep_until_next_frame();
        let (scale, had_keyboard) = (player.settings().scale, player.settings().keyboard);
        let events = self.native.take_events();
        let is_uncovered = events.contains(&WindowEvent::Uncovered);
        for event in events {
            self.view.handle(event, player);
        }
        // minifb can't resize a window, so a new size takes a new one.
        let wanted = size(player, player.settings().keyboard);
        let follows_keyboard = self.native.size() == size(player, had_keyboard);
        if player.settings().scale != scale || (follows_keyboard && self.native.size() != wanted) {
            for release in self.native.reopen(wanted).map_err(failed)? {
                self.view.handle(release, player);
            }
            self.shown = None;
        }

        self.time.run(player, advance);
        let scene = self.view.scene(self.native.size(), player);
        let has_changed = self.shown.as_ref() != Some(&scene);
        if has_changed {
            self.view.painter.paint(&scene);
            self.native.set_title(title(&scene.status.program));
        }
        if has_changed || is_uncovered {
            self.native
                .show(self.view.painter.pixels(), scene.size)
                .map_err(failed)?;
        }
        self.shown = Some(scene);
        Ok(self.native.is_open() && !player.is_closing())
    }
}

fn size(player: &Player, has_keyboard: bool) -> (usize, usize) {
    let (settings, model) = (player.settings(), player.machine().model());
    ui::window_size(settings.scale.0, settings.border, model, has_keyboard)
}

fn title(program: &str) -> String {
    format!("{} - zeddy", program.replace(char::is_control, " "))
}
