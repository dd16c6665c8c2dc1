//! What minifb does not tell on X11, heard through a connection of our own: clicks that are over
//! before it next looks, and the window being uncovered.

use std::sync::OnceLock;

use minifb::Window;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ButtonIndex, ChangeWindowAttributesAux, ConnectionExt, EventMask, GrabMode, ModMask,
};
use x11rb::rust_connection::RustConnection;

use super::WindowEvent;

/// It is never closed, since a server that loses its last client resets itself.
pub fn connection() -> Option<&'static RustConnection> {
    static CONNECTION: OnceLock<Option<RustConnection>> = OnceLock::new();
    CONNECTION
        .get_or_init(|| {
            RustConnection::connect(None)
                .ok()
                .map(|(connection, _)| connection)
        })
        .as_ref()
}

pub fn has_display() -> bool {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let runtime_folder = std::path::PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default());
    variable("WAYLAND_DISPLAY").is_some_and(|socket| runtime_folder.join(socket).exists())
        || (variable("DISPLAY").is_some() && connection().is_some())
}

pub struct ExtraEvents(&'static RustConnection);

impl ExtraEvents {
    /// The window must have been updated once, so that the server knows of it.
    pub fn on(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let (connection, id) = (connection()?, u32::try_from(handle.window).ok()?);
        let exposure = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection
            .change_window_attributes(id, &exposure)
            .ok()?
            .check()
            .ok()?;
        // Only one client can select a window's clicks, but another can grab them.
        let (clicks, mode, none) = (
            EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE,
            GrabMode::ASYNC,
            x11rb::NONE,
        );
        let grab = connection.grab_button(
            false,
            id,
            clicks,
            mode,
            mode,
            none,
            none,
            ButtonIndex::M1,
            ModMask::ANY,
        );
        grab.ok()?.check().ok()?;
        Some(Self(connection))
    }

    pub fn take(&self) -> Vec<WindowEvent> {
        let events = std::iter::from_fn(|| self.0.poll_for_event().ok()?);
        let translate = |event| match event {
            Event::ButtonPress(click) if click.detail == 1 => Some(WindowEvent::MouseDown((
                click.event_x.into(),
                click.event_y.into(),
            ))),
            Event::ButtonRelease(click) if click.detail == 1 => Some(WindowEvent::MouseUp),
            Event::Expose(_) => Some(WindowEvent::Uncovered),
            _ => None,
        };
        events.filter_map(translate).collect()
    }
}
