//! What minifb can't do with a window on X11. Each gives `None` for a native Wayland window.

use minifb::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, Screen,
};

use crate::platform::x11::{connection, handle};

/// The pixels that windows may use: the screen, less the desktop's own bars.
pub(crate) fn work_area() -> Option<(usize, usize)> {
    let screen = screen()?;
    Some(match root_property("_NET_WORKAREA")[..] {
        [_, _, width, height, ..] => (width as usize, height as usize),
        _ => (
            screen.width_in_pixels.into(),
            screen.height_in_pixels.into(),
        ),
    })
}

/// A window that would run off the screen is moved back onto it.
pub(crate) fn resize(window: &Window, (width, height): (usize, usize)) -> Option<()> {
    let (server, id) = handle(window)?;
    let corner = server.translate_coordinates(id, screen()?.root, 0, 0);
    let (corner, room) = (corner.ok()?.reply().ok()?, work_area()?);
    let moved = |place: i16, length: usize, room: usize| {
        let last = room.saturating_sub(length) as i32;
        // A corner on another monitor is left where it is.
        (last + 1..room as i32)
            .contains(&place.into())
            .then_some(last / 2)
    };
    let size = ConfigureWindowAux::new()
        .x(moved(corner.dst_x, width, room.0))
        .y(moved(corner.dst_y, height, room.1))
        .width(width as u32)
        .height(height as u32);
    server.configure_window(id, &size).ok()?.check().ok()
}

/// `usual_size` is for where no window manager remembers it.
pub(crate) fn set_full_screen(
    window: &Window,
    is_on: bool,
    usual_size: (usize, usize),
) -> Option<()> {
    let ((server, id), screen) = (handle(window)?, screen()?);
    let full_screen = atom("_NET_WM_STATE_FULLSCREEN")?;
    if !root_property("_NET_SUPPORTED").contains(&full_screen) {
        let corner = ConfigureWindowAux::new().x(0).y(0);
        server.configure_window(id, &corner).ok()?;
        return resize(window, if is_on { work_area()? } else { usual_size });
    }
    const FROM_AN_APPLICATION: u32 = 1;
    let data = [is_on.into(), full_screen, 0, FROM_AN_APPLICATION, 0];
    let request = ClientMessageEvent::new(32, id, atom("_NET_WM_STATE")?, data);
    let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    let sent = server.send_event(false, screen.root, to_manager, request);
    sent.ok()?.check().ok()
}

fn screen() -> Option<&'static Screen> {
    connection()?.setup().roots.first()
}

fn atom(name: &str) -> Option<u32> {
    let request = connection()?.intern_atom(false, name.as_bytes());
    Some(request.ok()?.reply().ok()?.atom)
}

/// A list of numbers that the window manager keeps, or none.
fn root_property(name: &str) -> Vec<u32> {
    let read = || {
        let request =
            connection()?.get_property(false, screen()?.root, atom(name)?, AtomEnum::ANY, 0, 4096);
        Some(request.ok()?.reply().ok()?.value32()?.collect())
    };
    read().unwrap_or_default()
}
