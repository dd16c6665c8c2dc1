//! What minifb does not tell on X11, heard through a connection of our own: clicks that are over
//! before it next looks, the window being uncovered, and keys that it has no name for.

use std::sync::OnceLock;

use minifb::Window;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux, EventMask, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::desktop::{Desktop, Layout, System, WindowEvent};
use super::x11_surface::Surface;
use crate::ui::Rect;

/// The rows of a US keyboard, each with the code of its first key.
const ROWS: [(u8, &str); 4] = [
    (10, "1234567890"),
    (24, "qwertyuiop"),
    (38, "asdfghjkl"),
    (52, "zxcvbnm"),
];
/// A key's characters with and without Shift, in the first two layouts.
const PLAIN_SIGNS: usize = 4;

/// It is never closed, since a server that loses its last client resets itself.
pub(super) fn connection() -> Option<&'static RustConnection> {
    static CONNECTION: OnceLock<Option<RustConnection>> = OnceLock::new();
    let connect = || {
        std::env::var_os("DISPLAY").filter(|name| !name.is_empty())?;
        Some(RustConnection::connect(None).ok()?.0)
    };
    CONNECTION.get_or_init(connect).as_ref()
}

/// With no connection, there is only what minifb tells.
#[derive(Default)]
pub(super) struct X11 {
    server: Option<&'static RustConnection>,
    surface: Option<Surface>,
}

impl X11 {
    pub(super) fn of(window: &Window) -> Self {
        let joined = || {
            let (server, id) = handle(window)?;
            listen(server, id)?;
            Some(Self {
                server: Some(server),
                surface: Surface::of(server, id),
            })
        };
        joined().unwrap_or_default()
    }
}

/// Our connection and the window's number, unless it is a native Wayland window.
pub(super) fn handle(window: &Window) -> Option<(&'static RustConnection, u32)> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    Some((connection()?, handle.window.try_into().ok()?))
}

fn listen(server: &RustConnection, id: u32) -> Option<()> {
    let exposure = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
    server.change_window_attributes(id, &exposure).ok()?;
    // Only one client can select a window's clicks, and a window manager may hold the grab on them.
    // So they go to an invisible window of ours, which covers it at any size.
    let clicks = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
    let clicks = CreateWindowAux::new().event_mask(clicks);
    let (cover, size) = (server.generate_id().ok()?, i16::MAX as u16);
    let class = WindowClass::INPUT_ONLY;
    (server.create_window(0, cover, id, 0, 0, size, size, 0, class, 0, &clicks)).ok()?;
    server.map_window(cover).ok()?.check().ok()
}

impl Desktop for X11 {
    fn system(&self) -> System {
        System::X11
    }

    fn tells_when_uncovered(&self) -> bool {
        self.server.is_some()
    }

    fn show_parts(&mut self, pixels: &[u32], width: usize, parts: &[Rect]) -> Option<()> {
        self.surface.as_mut()?.show(pixels, width, parts)
    }

    fn take_events(&mut self) -> Vec<WindowEvent> {
        let events = std::iter::from_fn(|| self.server?.poll_for_event().ok()?);
        let translate = |event| match event {
            Event::ButtonPress(click) => match click.detail {
                1 => Some(WindowEvent::MouseDown((
                    click.event_x.into(),
                    click.event_y.into(),
                ))),
                4 => Some(WindowEvent::Scrolled(1.0)),
                5 => Some(WindowEvent::Scrolled(-1.0)),
                _ => None,
            },
            Event::ButtonRelease(click) if click.detail == 1 => Some(WindowEvent::MouseUp),
            Event::Expose(_) => Some(WindowEvent::Uncovered),
            _ => None,
        };
        events.filter_map(translate).collect()
    }
}

fn places() -> impl Iterator<Item = (u8, char)> {
    ROWS.into_iter()
        .flat_map(|(first, labels)| (first..).zip(labels.chars()))
}

impl Layout for X11 {
    fn label_for(&self, symbol: char) -> Option<char> {
        const FIRST: u8 = 10;
        const COUNT: u8 = 52;
        let map = self
            .server?
            .get_keyboard_mapping(FIRST, COUNT)
            .ok()?
            .reply()
            .ok()?;
        let characters = Vec::from_iter(map.keysyms.iter().map(|&it| Keysym::new(it).key_char()));
        let keys = Vec::from_iter(characters.chunks(map.keysyms_per_keycode.max(1).into()));
        let types_it = |code: u8| {
            let mut characters = keys.get(usize::from(code - FIRST)).into_iter();
            characters.any(|characters| {
                characters
                    .iter()
                    .take(PLAIN_SIGNS)
                    .any(|&it| it == Some(symbol))
            })
        };
        let is_lacking = |label| keys.iter().all(|characters| characters[0] != Some(label));
        let (_, label) = places().find(|&(code, label)| types_it(code) && is_lacking(label))?;
        Some(label)
    }

    fn is_down(&self, label: char) -> bool {
        let is_down = || {
            let (code, _) = places().find(|place| place.1 == label)?;
            let keys = self.server?.query_keymap().ok()?.reply().ok()?.keys;
            Some(keys[usize::from(code / 8)] >> (code % 8) & 1 != 0)
        };
        is_down() == Some(true)
    }
}
