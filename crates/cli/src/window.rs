//! The window, or what stands in for it in a build that has none.

#[cfg(not(feature = "window"))]
pub(crate) use absent::{Window, has_display};
#[cfg(feature = "window")]
pub(crate) use zeddy_window::{Window, has_display};

/// Why [`has_display`] is false.
pub(crate) const WHY_NO_DISPLAY: &str = if cfg!(feature = "window") {
    "there is no display"
} else {
    "this zeddy was built with no window (--no-default-features)"
};

#[cfg(not(feature = "window"))]
mod absent {
    use zeddy_player::{Advance, Player};

    pub(crate) enum Window {}

    impl Window {
        pub(crate) fn open(_: &Player) -> Result<Self, String> {
            Err(super::WHY_NO_DISPLAY.into())
        }

        pub(crate) fn frame(&mut self, _: &mut Player, _: Advance) -> Result<bool, String> {
            match *self {}
        }
    }

    pub(crate) fn has_display() -> bool {
        false
    }
}
