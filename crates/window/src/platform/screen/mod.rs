//! The window's place on the screen, which minifb leaves to each system: its size, and full screen.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
mod native;

pub(crate) use native::{set_full_screen, work_area};

#[cfg(all(unix, not(target_os = "macos")))]
pub(super) use native::resize;

/// Here a new size takes a new window.
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(super) fn resize(_: &minifb::Window, _: (usize, usize)) -> Option<()> {
    None
}
