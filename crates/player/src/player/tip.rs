//! The line that says what the keys do just now.

use zeddy_machine::{Activity, Prompt};
use zeddy_session::settings::Keywords;

use super::state::Player;
use crate::keyboard::without_break;

pub(super) fn tip(player: &Player) -> Option<String> {
    let machine = player.machine();
    if player.keyboard.editor.mistake().is_some() {
        return Some("Correct the line and press Enter. Esc abandons it.".into());
    }
    if machine.polls_keyboard() && machine.has_joystick() {
        return Some("The arrows move the joystick, and Space fires. Esc is BREAK.".into());
    }
    if machine.polls_keyboard() {
        let keys = player.settings.arrows.0.into_iter();
        let names = keys.flat_map(|keys| without_break(keys, machine).names());
        let names = Vec::from_iter(names).join(" ");
        return Some(format!("The arrows and Space press {names}. Esc is BREAK."));
    }
    // The editor is busy after every key, and the tip must not flicker.
    let activity = match machine.activity() {
        Activity::Editing | Activity::Refusing => Activity::Waiting(player.loaded.prompt),
        activity => activity,
    };
    Some(match (activity, player.settings.keywords) {
        (Activity::Waiting(Prompt::Input { .. }), _) if player.is_touched => {
            "Tap a reply, and then NEW LINE. Break stops the program.".into()
        }
        (Activity::Waiting(_), _) if player.is_touched => {
            "One tap gives a whole keyword: P is PRINT, R is RUN. Tap SHIFT first for a red symbol. NEW LINE enters the line.".into()
        }
        (Activity::Running, _) if player.is_touched => "Break stops the program.".into(),
        (Activity::Waiting(Prompt::Input { .. }), _) => {
            "Type a reply and press Enter. Esc stops the program.".into()
        }
        (Activity::Waiting(_), Keywords::Spelt) => {
            "Type BASIC as it is spelt, such as print \"hello\" or run, and press Enter.".into()
        }
        (Activity::Waiting(_), Keywords::OneKey) => {
            "At the K cursor a key gives its keyword: P is PRINT, R is RUN.".into()
        }
        (Activity::Running, _) => "Esc is BREAK.".into(),
        _ => return None,
    })
}
