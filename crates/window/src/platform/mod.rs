//! The desktop's window: pixels out, keys and the mouse in.

#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
mod screen;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
#[cfg_attr(not(all(unix, not(target_os = "macos"))), path = "other.rs")]
mod system;

use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};
use zeddy_player::{Key, Press};

pub use screen::work_area;
pub use system::has_display;

use crate::ui::Rect;
use keys::Keyboard;
use system::ExtraEvents;

/// Where nothing tells us that the window was uncovered, it is shown again this often.
const REFRESH: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    KeyDown(Press),
    KeyUp(Key),
    /// To this point, or out of the window.
    MouseMoved(Option<(i32, i32)>),
    MouseDown((i32, i32)),
    MouseUp,
    Scrolled(f32),
    Uncovered,
}

pub struct NativeWindow {
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
    native: minifb::Window,
    keyboard: Keyboard,
    extra_events: Option<ExtraEvents>,
    title: String,
    pointer: Option<(i32, i32)>,
    was_pressed: bool,
    was_active: bool,
    shown_at: Instant,
    events: Vec<WindowEvent>,
}

impl NativeWindow {
    pub fn open(title: &str, (width, height): (usize, usize)) -> Result<Self, String> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut native = minifb::Window::new(title, width, height, options)
            .map_err(|error| error.to_string())?;
        native.set_target_fps(0);
        let keyboard = Keyboard::of(&mut native);
        native.update();
        Ok(Self {
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::default(),
            extra_events: ExtraEvents::on(&native),
            native,
            keyboard,
            title: title.into(),
            pointer: None,
            was_pressed: false,
            was_active: false,
            shown_at: Instant::now(),
            events: Vec::new(),
        })
    }

    /// Where that takes a new window, this returns the releases that it cuts off.
    pub fn resize(&mut self, size: (usize, usize)) -> Result<Vec<WindowEvent>, String> {
        if screen::resize(&self.native, size).is_some() {
            return Ok(Vec::new());
        }
        let mut old = std::mem::replace(self, Self::open(&self.title, size)?);
        self.events.push(WindowEvent::Uncovered);
        let releases = old.keyboard.release_all().into_iter();
        Ok(releases.chain([WindowEvent::MouseUp]).collect())
    }

    /// Returns false if that can't be done here.
    pub fn set_full_screen(&mut self, is_on: bool, usual_size: (usize, usize)) -> bool {
        screen::set_full_screen(&self.native, is_on, usual_size).is_some()
    }

    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.native.get_size();
        (width.max(1), height.max(1))
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
    }

    pub fn show(
        &mut self,
        pixels: &[u32],
        (width, height): (usize, usize),
        changed: &[Rect],
    ) -> Result<(), String> {
        self.shown_at = Instant::now();
        if screen::show_parts(&self.native, pixels, width, changed).is_some() {
            return Ok(());
        }
        self.native
            .update_with_buffer(pixels, width, height)
            .map_err(|error| error.to_string())?;
        self.listen();
        Ok(())
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<WindowEvent> {
        self.native.update();
        self.listen();
        if self.extra_events.is_none() && self.shown_at.elapsed() > REFRESH {
            self.events.push(WindowEvent::Uncovered);
        }
        #[cfg(feature = "gamepad")]
        self.events.extend(self.gamepads.take_events());
        std::mem::take(&mut self.events)
    }

    /// Must follow each update, since the next one forgets the wheel.
    fn listen(&mut self) {
        let events = &mut self.events;
        events.extend(self.keyboard.take_events());
        let is_active = self.native.is_active();
        if std::mem::replace(&mut self.was_active, is_active) && !is_active {
            events.extend(self.keyboard.release_all());
        }

        let pointer = self
            .native
            .get_unscaled_mouse_pos(MouseMode::Discard)
            .map(|(x, y)| (x as i32, y as i32));
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            events.push(WindowEvent::MouseMoved(pointer));
        }
        events.extend(
            self.native
                .get_scroll_wheel()
                .map(|(_, turn)| WindowEvent::Scrolled(turn)),
        );
        events.extend(self.extra_events.iter().flat_map(ExtraEvents::take));
        let is_pressed = self.native.get_mouse_down(MouseButton::Left);
        if std::mem::replace(&mut self.was_pressed, is_pressed) != is_pressed {
            events.extend(if is_pressed {
                pointer.map(WindowEvent::MouseDown)
            } else {
                Some(WindowEvent::MouseUp)
            });
        }
    }
}
