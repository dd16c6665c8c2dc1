//! The menu's switches for add-ons.

use zeddy_addons::{Addon, Selection};
use zeddy_emulator::Emulator;

/// What to ask for after a click on an add-on's switch, or with none on "Fit what a program needs".
pub fn toggled(emulator: &Emulator, addon: Option<Addon>) -> Selection {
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
