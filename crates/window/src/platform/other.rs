//! In place of `x11.rs` on Windows and macOS.

use minifb::Window;

use super::WindowEvent;

/// A login over ssh has no desktop of its own.
pub fn has_display() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}

pub enum ExtraEvents {}

impl ExtraEvents {
    pub fn on(_: &Window) -> Option<Self> {
        None
    }

    pub fn take(&self) -> Vec<WindowEvent> {
        match *self {}
    }
}
