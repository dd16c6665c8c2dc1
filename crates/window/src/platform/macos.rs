//! What minifb does not tell on macOS, or does in our place.

#![allow(unsafe_code, reason = "only the system's own calls reach these")]

use minifb::{Window, WindowOptions};
use objc2::rc::autoreleasepool;
use objc2::runtime::AnyObject;
use objc2::{class, msg_send, sel};

use super::desktop::{Desktop, Layout, System};

const LEFT_MOUSE_DOWN_MASK: u64 = 1 << 1;

#[link(name = "Foundation", kind = "framework")]
unsafe extern "C" {
    static NSDefaultRunLoopMode: *const AnyObject;
}

/// A login over ssh has no desktop of its own.
pub fn has_display() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}

pub fn unreported_alt_keys() -> Option<[bool; 2]> {
    None
}

pub fn open(
    title: &str,
    (width, height): (usize, usize),
    options: WindowOptions,
) -> minifb::Result<(Window, Box<dyn Desktop>)> {
    let window = Window::new(title, width, height, options)?;
    make_quit_close_the_window();
    Ok((window, Box::new(MacOs)))
}

/// minifb's Quit, on Cmd+Q, ends the process at once, before any file has been finished.
fn make_quit_close_the_window() -> Option<()> {
    // SAFETY: this is the main thread, minifb has made the menus, and each result is checked.
    unsafe {
        let bar: *mut AnyObject = msg_send![application()?, mainMenu];
        let first: *mut AnyObject = msg_send![bar.as_ref()?, itemAtIndex: 0isize];
        let menu: *mut AnyObject = msg_send![first.as_ref()?, submenu];
        let count: isize = msg_send![menu.as_ref()?, numberOfItems];
        let quit: *mut AnyObject = msg_send![menu.as_ref()?, itemAtIndex: count - 1];
        let () = msg_send![quit.as_ref()?, setAction: sel!(performClose:)];
    }
    Some(())
}

fn application() -> Option<&'static AnyObject> {
    // SAFETY: the shared application lasts as long as the process.
    unsafe {
        let application: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
        application.as_ref()
    }
}

struct MacOs;

impl Layout for MacOs {}

impl Desktop for MacOs {
    fn system(&self) -> System {
        System::MacOs
    }

    /// minifb sets its own flag both on gaining the focus and on losing it.
    fn has_focus(&self, window: &mut Window) -> bool {
        // SAFETY: the handle is an open NSWindow, and this is its thread.
        unsafe {
            let window = window.get_window_handle().cast::<AnyObject>().as_ref();
            window.is_some_and(|window| msg_send![window, isKeyWindow])
        }
    }

    fn has_press_waiting(&self, _: &Window) -> bool {
        let Some(application) = application() else {
            return false;
        };
        // SAFETY: this is the main thread. With no date it does not wait, and the event stays queued.
        autoreleasepool(|_| unsafe {
            let event: *mut AnyObject = msg_send![
                application,
                nextEventMatchingMask: LEFT_MOUSE_DOWN_MASK,
                untilDate: None::<&AnyObject>,
                inMode: NSDefaultRunLoopMode,
                dequeue: false
            ];
            !event.is_null()
        })
    }
}
