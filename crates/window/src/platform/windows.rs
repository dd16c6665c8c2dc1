//! What minifb does not tell on Windows.

#![allow(unsafe_code, reason = "only the system's own calls reach these")]

use std::ffi::c_void;

use minifb::{Window, WindowOptions};

use super::desktop::{Desktop, Layout, System};

const VK_LMENU: i32 = 0xA4;
const VK_RMENU: i32 = 0xA5;
const WM_LBUTTONDOWN: u32 = 0x201;
const PM_NOREMOVE: u32 = 0;
/// Room for a MSG, which has 48 bytes.
type Message = [u64; 8];

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetKeyState(key: i32) -> i16;
    fn PeekMessageW(to: *mut Message, window: *mut c_void, first: u32, last: u32, how: u32) -> i32;
}

/// A login over ssh has no desktop of its own.
pub fn has_display() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}

/// minifb's table has no Alt. Asked during a key's message, this is their state at that key.
pub(super) fn unreported_alt_keys() -> Option<[bool; 2]> {
    Some([VK_LMENU, VK_RMENU].map(|key| GetKeyState(key) < 0))
}

pub(super) fn open(
    title: &str,
    (width, height): (usize, usize),
    options: WindowOptions,
) -> minifb::Result<(Window, Box<dyn Desktop>)> {
    Ok((
        Window::new(title, width, height, options)?,
        Box::new(Windows),
    ))
}

struct Windows;

impl Layout for Windows {}

impl Desktop for Windows {
    fn system(&self) -> System {
        System::Windows
    }

    fn has_press_waiting(&self, window: &Window) -> bool {
        let (mut message, window) = (Message::default(), window.get_window_handle());
        // SAFETY: the window is open and is this thread's, and the message has room to be written.
        unsafe {
            PeekMessageW(
                &mut message,
                window,
                WM_LBUTTONDOWN,
                WM_LBUTTONDOWN,
                PM_NOREMOVE,
            ) != 0
        }
    }
}
