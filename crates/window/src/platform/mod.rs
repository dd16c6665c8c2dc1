//! The desktop's window: pixels out, keys and the mouse in.
//!
//! `keys` and `mouse` make the same events of what minifb reports on each system. What it does not
//! report is asked of the system itself, in one small file for each: a [`Desktop`].

mod desktop;
#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
mod mouse;
mod screen;
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "linux.rs")]
mod system;
#[cfg(all(unix, not(target_os = "macos")))]
mod wayland;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11_surface;

use std::time::{Duration, Instant};

use minifb::{MouseMode, ScaleMode, WindowOptions};

pub(crate) use desktop::WindowEvent;
pub(crate) use screen::work_area;
pub use system::has_display;

use crate::ui::Rect;
use desktop::Desktop;
use keys::Keyboard;
use mouse::{Mouse, Reading};

/// Where nothing tells us that the window was uncovered, it is shown again this often.
const REFRESH: Duration = Duration::from_millis(250);

pub(crate) struct NativeWindow {
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
    /// It may use the window's connection, so it comes first, to be dropped first.
    desktop: Box<dyn Desktop>,
    native: minifb::Window,
    keyboard: Keyboard,
    mouse: Mouse,
    title: String,
    had_focus: bool,
    opened_at: Instant,
    shown_at: Instant,
    events: Vec<WindowEvent>,
}

impl NativeWindow {
    pub(crate) fn open(title: &str, size: (usize, usize)) -> Result<Self, String> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let (mut native, desktop) =
            system::open(title, size, options).map_err(|error| error.to_string())?;
        native.set_target_fps(0);
        Ok(Self {
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::default(),
            keyboard: Keyboard::of(&mut native, desktop.system()),
            mouse: Mouse::default(),
            desktop,
            native,
            title: title.into(),
            had_focus: false,
            opened_at: Instant::now(),
            shown_at: Instant::now(),
            events: Vec::new(),
        })
    }

    /// Where that takes a new window, this returns the releases that it cuts off.
    pub(crate) fn resize(&mut self, size: (usize, usize)) -> Result<Vec<WindowEvent>, String> {
        if screen::resize(&self.native, size).is_some() {
            return Ok(Vec::new());
        }
        let mut old = std::mem::replace(self, Self::open(&self.title, size)?);
        self.events.push(WindowEvent::Uncovered);
        let releases = old.keyboard.release_all().into_iter();
        Ok(releases.chain([WindowEvent::MouseUp]).collect())
    }

    /// Returns false if that can't be done here.
    pub(crate) fn set_full_screen(&mut self, is_on: bool, usual_size: (usize, usize)) -> bool {
        screen::set_full_screen(&self.native, is_on, usual_size).is_some()
    }

    pub(crate) fn is_open(&self) -> bool {
        self.native.is_open() && !self.keyboard.wants_to_close && !self.desktop.wants_to_quit()
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        let (width, height) = self.native.get_size();
        (width.max(1), height.max(1))
    }

    pub(crate) fn set_title(&mut self, title: String) {
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
    }

    pub(crate) fn show(
        &mut self,
        pixels: &[u32],
        (width, height): (usize, usize),
        changed: &[Rect],
    ) -> Result<(), String> {
        self.shown_at = Instant::now();
        if self.desktop.show_parts(pixels, width, changed).is_some() {
            return Ok(());
        }
        let had_press_waiting = self.desktop.has_press_waiting(&self.native);
        self.native
            .update_with_buffer(pixels, width, height)
            .map_err(|error| error.to_string())?;
        self.listen(had_press_waiting);
        Ok(())
    }

    /// What has happened since this was last called.
    pub(crate) fn take_events(&mut self) -> Vec<WindowEvent> {
        let had_press_waiting = self.desktop.has_press_waiting(&self.native);
        self.native.update();
        self.listen(had_press_waiting);
        if !self.desktop.tells_when_uncovered() && self.shown_at.elapsed() > REFRESH {
            self.events.push(WindowEvent::Uncovered);
        }
        #[cfg(feature = "gamepad")]
        self.events.extend(self.gamepads.take_events());
        std::mem::take(&mut self.events)
    }

    /// Must follow each update, since the next one forgets the wheel.
    fn listen(&mut self, had_press_waiting: bool) {
        let (events, desktop, native) = (&mut self.events, &mut *self.desktop, &mut self.native);
        events.extend(self.keyboard.take_events(self.opened_at.elapsed(), desktop));
        let has_focus = desktop.has_focus(native);
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            events.extend(self.keyboard.release_all());
        }
        let pointer = native.get_unscaled_mouse_pos(MouseMode::Discard);
        let reading = Reading {
            pointer: pointer.map(|(x, y)| (x as i32, y as i32)),
            is_pressed: desktop.is_button_down(native),
            had_press_waiting,
            wheel: native.get_scroll_wheel().map(|(_, turn)| turn),
        };
        events.extend(self.mouse.events(reading, desktop.system()));
        events.extend(desktop.take_events());
    }
}
