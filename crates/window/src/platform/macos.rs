//! What minifb does not tell on macOS, or does in our place.

#![allow(unsafe_code, reason = "only the system's own calls reach these")]

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minifb::{Window, WindowOptions};
use objc2::rc::autoreleasepool;
use objc2::runtime::{AnyObject, ClassBuilder, Sel};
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

pub(super) fn unreported_alt_keys() -> Option<[bool; 2]> {
    None
}

pub(super) fn open(
    title: &str,
    (width, height): (usize, usize),
    options: WindowOptions,
) -> minifb::Result<(Window, Box<dyn Desktop>)> {
    let window = Window::new(title, width, height, options)?;
    catch_quit();
    Ok((window, Box::new(MacOs)))
}

static WANTS_TO_QUIT: AtomicBool = AtomicBool::new(false);

/// Quit, in the menu or the Dock, would end the process at once, before any file has been finished.
/// The application's delegate declines that, and the run ends by itself.
fn catch_quit() -> Option<()> {
    extern "C" fn should_terminate(_: &AnyObject, _: Sel, _sender: *mut AnyObject) -> usize {
        const TERMINATE_CANCEL: usize = 0;
        WANTS_TO_QUIT.store(true, Relaxed);
        TERMINATE_CANCEL
    }
    // A second window finds the class made already.
    let mut class = ClassBuilder::new(c"ZeddyApplicationDelegate", class!(NSObject))?;
    // SAFETY: the method has the types of its selector, this is the main thread, and the delegate
    // is never released.
    unsafe {
        let method = should_terminate as extern "C" fn(_, _, _) -> _;
        class.add_method(sel!(applicationShouldTerminate:), method);
        let delegate: *mut AnyObject = msg_send![class.register(), new];
        let () = msg_send![application()?, setDelegate: delegate];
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

    fn wants_to_quit(&self) -> bool {
        WANTS_TO_QUIT.load(Relaxed)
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
