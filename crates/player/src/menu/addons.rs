//! The menu's switches for add-ons.

use zeddy_addons::{Addon, Selection};
use zeddy_session::Emulator;

/// What to ask for after a click on an add-on's switch, or with none on "Fit what a program needs".
pub(super) fn toggled(emulator: &Emulator, addon: Option<Addon>) -> Selection {
    let (mut selection, fitted) = (emulator.options().addons, emulator.machine().fitted());
    match addon {
        None => selection.automatic = !selection.automatic,
        Some(addon) if selection.fitted.has(addon) => {
            selection.fitted = selection.fitted.without(addon)
        }
        // It fitted itself, and would do so again.
        Some(addon) if fitted.has(addon) => {
            (selection.fitted, selection.automatic) = (fitted.without(addon), false)
        }
        Some(addon) => selection.fitted = selection.fitted.with(addon),
    }
    selection
}

/// What an add-on is, in a line.
pub(super) fn summary(addon: Addon) -> &'static str {
    match addon {
        Addon::LowRam => "8K above the ROM, for machine code and hi-res screens",
        Addon::HighRam => "The second half of a 32K pack",
        Addon::TopRam => "The upper two thirds of a 48K pack",
        Addon::M1Not => "Lets machine code run at 32-48K",
        Addon::Wrx => "True hi-res pictures, 256 by 192",
        Addon::Udg => "A program's own 64 character shapes",
        Addon::Chr128 => "A program's own 128 character shapes",
        Addon::QsCharacters => "Character shapes on a board, for Quicksilva's games",
        Addon::Chroma => "Sixteen colours for ink and paper",
        Addon::Zonx => "Three voices, and the usual board for music",
        Addon::QsSound => "The same sound chip, for Quicksilva's games",
        Addon::Kempston => "A joystick, moved by the arrows and Space",
        Addon::Zxpand => "The memory card interface, and its joystick",
        Addon::Printer => "LPRINT, LLIST and COPY; the paper is in the side panel",
        Addon::RefreshInt => "For a game that was made on other emulators",
    }
}
