//! What minifb does not tell on Wayland: clicks that are over before it next looks.

#![allow(unsafe_code, reason = "minifb offers no other way to these")]

use minifb::Window;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_pointer::{ButtonState, Event, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum, delegate_noop};

use super::desktop::{Desktop, Layout, System, WindowEvent};

const LEFT_BUTTON: u32 = 0x110;

pub(super) fn has_display() -> bool {
    Connection::connect_to_env().is_ok()
}

/// Keeps minifb and the clipboard from finding the compositor.
pub(super) fn hide() {
    if std::env::var_os("WAYLAND_DISPLAY").is_some() {
        // SAFETY: only C code that reads the environment on another thread could be upset. This is
        // before the first window, and so before the threads for sound and the clipboard.
        unsafe { std::env::remove_var("WAYLAND_DISPLAY") }
    }
}

/// Whether the compositor draws title bars.
pub(super) fn has_decorations() -> bool {
    let connection = Connection::connect_to_env().ok();
    let globals = connection.and_then(|it| registry_queue_init::<Clicks>(&it).ok());
    globals.is_some_and(|(globals, _)| {
        let mut all = globals.contents().clone_list().into_iter();
        all.any(|global| global.interface == "zxdg_decoration_manager_v1")
    })
}

/// A second pointer on minifb's connection. It must be dropped before the window.
pub(super) struct Wayland {
    queue: EventQueue<Clicks>,
    clicks: Clicks,
}

#[derive(Default)]
struct Clicks {
    pointer: (i32, i32),
    events: Vec<WindowEvent>,
}

impl Wayland {
    pub(super) fn of(window: &Window) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the display is open for as long as the window, which outlives this.
        let backend = unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) };
        let (globals, queue) = registry_queue_init(&Connection::from_backend(backend)).ok()?;
        let seat: WlSeat = globals.bind(&queue.handle(), 1..=5, ()).ok()?;
        seat.get_pointer(&queue.handle(), ());
        let clicks = Clicks::default();
        Some(Self { queue, clicks })
    }
}

impl Layout for Wayland {}

impl Desktop for Wayland {
    fn system(&self) -> System {
        System::Wayland
    }

    fn is_button_down(&self, _: &Window) -> bool {
        false
    }

    /// minifb has read the socket.
    fn take_events(&mut self) -> Vec<WindowEvent> {
        let _ = self.queue.dispatch_pending(&mut self.clicks);
        std::mem::take(&mut self.clicks.events)
    }
}

impl Dispatch<WlPointer, ()> for Clicks {
    fn event(
        clicks: &mut Self,
        _: &WlPointer,
        event: Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            Event::Enter {
                surface_x,
                surface_y,
                ..
            }
            | Event::Motion {
                surface_x,
                surface_y,
                ..
            } => clicks.pointer = (surface_x as i32, surface_y as i32),
            Event::Button {
                button: LEFT_BUTTON,
                state,
                ..
            } => clicks.events.push(match state {
                WEnum::Value(ButtonState::Pressed) => WindowEvent::MouseDown(clicks.pointer),
                _ => WindowEvent::MouseUp,
            }),
            _ => {}
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Clicks {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Clicks: ignore WlSeat);
