//! The choice between X11 and Wayland, on Linux and the BSDs.

use minifb::{Window, WindowOptions};

use super::desktop::Desktop;
use super::wayland::{self, Wayland};
use super::x11::{self, X11};

pub fn has_display() -> bool {
    x11::connection().is_some() || wayland::has_display()
}

pub(super) fn unreported_alt_keys() -> Option<[bool; 2]> {
    None
}

/// Uses X11 wherever there is a server, XWayland included. minifb would choose Wayland, where it has
/// no title bar on GNOME, no full screen, and no clipboard on some desktops.
pub(super) fn open(
    title: &str,
    (width, height): (usize, usize),
    mut options: WindowOptions,
) -> minifb::Result<(Window, Box<dyn Desktop>)> {
    if x11::connection().is_some() {
        wayland::hide();
    } else {
        // minifb would otherwise complain on standard output.
        options.borderless = !wayland::has_decorations();
    }
    let window = Window::new(title, width, height, options)?;
    // This has a reply, so the server knows of the window before we speak of it.
    window.get_position();
    let desktop: Box<dyn Desktop> = match Wayland::of(&window) {
        Some(wayland) => Box::new(wayland),
        None => Box::new(X11::of(&window)),
    };
    Ok((window, desktop))
}
