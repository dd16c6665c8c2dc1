//! What every system is asked for, and the events that are made of its answers.

use minifb::MouseButton;
use zeddy_player::{Key, Press};

use crate::ui::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WindowEvent {
    KeyDown(Press),
    KeyUp(Key),
    /// To this point, or out of the window.
    MouseMoved(Option<(i32, i32)>),
    MouseDown((i32, i32)),
    MouseUp,
    Scrolled(f32),
    Uncovered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "a build for one system names no other")]
pub(super) enum System {
    X11,
    Wayland,
    Windows,
    MacOs,
}

/// One system's additions to minifb, and corrections of it.
pub(super) trait Desktop: Layout {
    fn system(&self) -> System;

    fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// False if [`Self::take_events`] tells of the same clicks.
    fn is_button_down(&self, window: &minifb::Window) -> bool {
        window.get_mouse_down(MouseButton::Left)
    }

    /// Whether minifb's next update will find a press of the left button.
    fn has_press_waiting(&self, _: &minifb::Window) -> bool {
        false
    }

    fn tells_when_uncovered(&self) -> bool {
        false
    }

    /// Whether the user has asked the whole application to end, and not only its window to close.
    fn wants_to_quit(&self) -> bool {
        false
    }

    /// Shows only these parts of the window's pixels, if it can. minifb sends them all.
    fn show_parts(&mut self, _pixels: &[u32], _width: usize, _parts: &[Rect]) -> Option<()> {
        None
    }

    fn take_events(&mut self) -> Vec<WindowEvent> {
        Vec::new()
    }
}

/// On Linux minifb reports a key only if its plain character is on a US keyboard. Of any other it
/// tells what is typed, and not when it comes up.
pub(super) trait Layout {
    /// The letter or digit that this layout lacks, if the key in its US place types `symbol`.
    fn label_for(&self, _symbol: char) -> Option<char> {
        None
    }

    /// Whether the key in the US place of this letter or digit is down.
    fn is_down(&self, _label: char) -> bool {
        false
    }
}
