//! The mouse, of which minifb tells only the state when it last looked.

use super::desktop::{System, WindowEvent};

#[derive(Default)]
pub(super) struct Mouse {
    pointer: Option<(i32, i32)>,
    was_pressed: bool,
}

/// What is known after one of minifb's updates.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub pointer: Option<(i32, i32)>,
    pub is_pressed: bool,
    /// The system had a press waiting before the update. A tap on a trackpad is over by now.
    pub had_press_waiting: bool,
    pub wheel: Option<f32>,
}

impl Mouse {
    pub(super) fn events(&mut self, now: Reading, system: System) -> Vec<WindowEvent> {
        let mut events = Vec::new();
        if std::mem::replace(&mut self.pointer, now.pointer) != now.pointer {
            events.push(WindowEvent::MouseMoved(now.pointer));
        }
        // Wayland counts downwards, and the others upwards.
        let sign = if system == System::Wayland { -1.0 } else { 1.0 };
        events.extend(now.wheel.map(|turn| WindowEvent::Scrolled(turn * sign)));
        let was_pressed = std::mem::replace(&mut self.was_pressed, now.is_pressed);
        let went_down = now.had_press_waiting || (now.is_pressed && !was_pressed);
        events.extend((now.pointer.filter(|_| went_down)).map(WindowEvent::MouseDown));
        if !now.is_pressed && (was_pressed || went_down) {
            events.push(WindowEvent::MouseUp);
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use super::WindowEvent::*;
    use super::*;

    #[test]
    fn a_click_counts_once_however_short_or_long_it_is() {
        let mut mouse = Mouse::default();
        let mut read = |had_press_waiting, is_pressed| {
            let reading = Reading {
                pointer: Some((3, 4)),
                is_pressed,
                had_press_waiting,
                wheel: None,
            };
            mouse.events(reading, System::MacOs)
        };
        assert_eq!(read(false, false), [MouseMoved(Some((3, 4)))]);
        assert_eq!(read(true, false), [MouseDown((3, 4)), MouseUp]);
        for was_seen_waiting in [true, false] {
            assert_eq!(read(was_seen_waiting, true), [MouseDown((3, 4))]);
            assert_eq!(read(false, true), []);
            assert_eq!(read(false, false), [MouseUp]);
        }
    }

    #[test]
    fn a_notch_towards_the_user_scrolls_down_everywhere() {
        for (system, notch) in [(System::Wayland, 15.0), (System::Windows, -12.0)] {
            let reading = Reading {
                wheel: Some(notch),
                ..Reading::default()
            };
            let events = Mouse::default().events(reading, system);
            assert!(matches!(events[..], [Scrolled(..0.0)]), "{events:?}");
        }
    }
}
