//! Shows a [`Player`] in a window on the desktop.
//!
//! This crate is internal to zeddy: its interface may change in any release.

#![cfg(feature = "device")]

mod platform;
#[cfg(test)]
mod tests;
mod ui;
mod view;

use zeddy_desktop::RealTime;
use zeddy_player::{Advance, Command, Player};
use zeddy_session::settings::SettingKey;

pub use platform::has_display;

use platform::{NativeWindow, WindowEvent};
use view::View;

/// Its owner calls [`Self::frame`] in a loop, and may do what it likes with the player in between.
pub struct Window {
    native: NativeWindow,
    view: View,
    time: RealTime,
    work_area: Option<(usize, usize)>,
    /// The size that suits what is shown, and the scale that it is for.
    natural: ((usize, usize), u8),
    /// While the window fills the screen: the size that it had.
    size_before_full_screen: Option<(usize, usize)>,
}

impl Window {
    pub fn open(player: &Player) -> Result<Self, String> {
        let work_area = platform::work_area();
        let size = ui::window_size(player.settings(), player.machine().model(), work_area);
        Ok(Self {
            native: NativeWindow::open(&title(&player.status().program), size)?,
            view: View::default(),
            time: RealTime::default(),
            work_area,
            natural: (size, player.settings().scale),
            size_before_full_screen: None,
        })
    }

    /// Waits for the next frame's time, takes the user's input, runs the player and shows it.
    /// Returns false once the window has been closed or the run has ended.
    pub fn frame(&mut self, player: &mut Player, advance: Advance) -> Result<bool, String> {
        let failed = |cause| format!("the window failed: {cause}");
        self.time.sleep_until_next_frame();
        let events = self.native.take_events();
        let is_uncovered = events.contains(&WindowEvent::Uncovered);
        for event in events {
            self.view.handle(event, player);
        }
        self.follow_settings(player).map_err(failed)?;
        self.time.run(player, advance);

        let scene = self.view.scene(self.native.size(), player);
        self.native.set_title(title(&scene.status.program));
        let (size, painter) = (scene.size, &mut self.view.painter);
        let mut changed = painter.paint(scene);
        if is_uncovered {
            changed = vec![painter.bounds()];
        }
        if !changed.is_empty() {
            self.native
                .show(painter.pixels(), size, &changed)
                .map_err(failed)?;
        }
        Ok(self.native.is_open() && !player.is_closing())
    }

    /// Goes to full screen or back, and makes room for the keyboard or the side panel.
    fn follow_settings(&mut self, player: &mut Player) -> Result<(), String> {
        let (settings, size) = (player.settings(), self.native.size());
        let is_full = settings.full_screen;
        if is_full != self.size_before_full_screen.is_some() {
            let usual = self.size_before_full_screen.take().unwrap_or(size);
            if self.native.set_full_screen(is_full, usual) {
                self.size_before_full_screen = is_full.then_some(size);
            } else if is_full {
                player.perform(Command::Toggle(SettingKey::FullScreen));
                let advice = "Use the desktop's own key for full screen, or turn XWayland on";
                player.messages.say(advice);
            }
            return Ok(());
        }
        let wanted = ui::window_size(settings, player.machine().model(), self.work_area);
        let (old, old_scale) = std::mem::replace(&mut self.natural, (wanted, settings.scale));
        // A size that the user has dragged it to is kept.
        if !is_full && size != wanted && (settings.scale != old_scale || (size == old)) {
            for event in self.native.resize(wanted)? {
                self.view.handle(event, player);
            }
        }
        Ok(())
    }
}

fn title(program: &str) -> String {
    format!("{} - zeddy", program.replace(char::is_control, " "))
}
