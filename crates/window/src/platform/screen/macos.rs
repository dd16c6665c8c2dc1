//! What minifb can't do with a window on macOS.

#![allow(unsafe_code, reason = "only the system's own calls reach these")]

use minifb::Window;
use objc2::msg_send;
use objc2::runtime::AnyObject;

const MENU_BAR_POINTS: usize = 38;
const BEHAVIOUR_FULL_SCREEN_PRIMARY: usize = 1 << 7;
const STYLE_FULL_SCREEN: usize = 1 << 14;

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
}

/// The points that windows may use: the screen, less the menu bar.
pub(crate) fn work_area() -> Option<(usize, usize)> {
    let display = CGMainDisplayID();
    let height = CGDisplayPixelsHigh(display).checked_sub(MENU_BAR_POINTS)?;
    Some((CGDisplayPixelsWide(display), height))
}

pub(crate) fn set_full_screen(window: &Window, is_on: bool, _: (usize, usize)) -> Option<()> {
    // SAFETY: the handle is an open NSWindow, which has these methods, and this is its thread.
    unsafe {
        let window = window.get_window_handle().cast::<AnyObject>().as_ref()?;
        let style: usize = msg_send![window, styleMask];
        // The window's green button may have done it already.
        if (style & STYLE_FULL_SCREEN != 0) != is_on {
            let () = msg_send![window, setCollectionBehavior: BEHAVIOUR_FULL_SCREEN_PRIMARY];
            let () = msg_send![window, toggleFullScreen: None::<&AnyObject>];
        }
    }
    Some(())
}
