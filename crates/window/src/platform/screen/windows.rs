//! What minifb can't do with a window on Windows.

#![allow(unsafe_code, reason = "only the system's own calls reach these")]

use std::ffi::c_void;

use minifb::Window;

const SM_CXFULLSCREEN: i32 = 16;
const SM_CYFULLSCREEN: i32 = 17;
const GWL_STYLE: i32 = -16;
const WS_CAPTION_AND_THICKFRAME: i32 = 0x00C4_0000;
const SW_MAXIMIZE: i32 = 3;
const SW_RESTORE: i32 = 9;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetSystemMetrics(index: i32) -> i32;
    fn GetWindowLongW(window: *mut c_void, index: i32) -> i32;
    fn SetWindowLongW(window: *mut c_void, index: i32, value: i32) -> i32;
    fn ShowWindow(window: *mut c_void, command: i32) -> i32;
}

/// The pixels that windows may use: the screen, less the task bar.
pub(crate) fn work_area() -> Option<(usize, usize)> {
    let metric = |index| {
        usize::try_from(GetSystemMetrics(index))
            .ok()
            .filter(|&it| it > 0)
    };
    Some((metric(SM_CXFULLSCREEN)?, metric(SM_CYFULLSCREEN)?))
}

/// A window with no caption covers the task bar too when it is maximised.
pub(crate) fn set_full_screen(window: &Window, is_on: bool, _: (usize, usize)) -> Option<()> {
    let handle = window.get_window_handle();
    // SAFETY: the handle is that of a window which this thread made, and which is still open.
    unsafe {
        let bare = GetWindowLongW(handle, GWL_STYLE) & !WS_CAPTION_AND_THICKFRAME;
        if is_on {
            ShowWindow(handle, SW_RESTORE);
            SetWindowLongW(handle, GWL_STYLE, bare);
            ShowWindow(handle, SW_MAXIMIZE);
        } else {
            SetWindowLongW(handle, GWL_STYLE, bare | WS_CAPTION_AND_THICKFRAME);
            ShowWindow(handle, SW_RESTORE);
        }
    }
    Some(())
}
