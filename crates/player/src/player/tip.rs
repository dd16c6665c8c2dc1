//! The line that says what the keys do just now.

use zeddy_basic::help::{self, Help};
use zeddy_machine::{Activity, Prompt};
use zeddy_session::settings::Keywords;

use super::state::Player;
use crate::game_keys::{is_steered, names};
use crate::keyboard::without_break;

pub(super) fn tip(player: &Player) -> Option<String> {
    let machine = player.machine();
    if player.keyboard.editor.mistake().is_some() {
        return Some("Correct the line and press Enter. Esc abandons it.".into());
    }
    if player.game_keys.is_in_play(machine) {
        return Some(in_play(player));
    }
    let activity = steady_activity(player);
    if let Activity::Waiting(prompt) = activity
        && !machine.is_zx80_basic()
        && let Some(keyword) = player.keyboard.editor.keyword_at_cursor(machine, prompt)
        && let Some(Help { usage, meaning }) = help::keyword(keyword)
    {
        return Some(format!("{usage}: {meaning}"));
    }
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

/// The editor is busy after every key, and what is shown for it must not flicker.
pub(super) fn steady_activity(player: &Player) -> Activity {
    match player.machine().activity() {
        Activity::Editing | Activity::Refusing => Activity::Waiting(player.loaded.prompt),
        activity => activity,
    }
}

fn in_play(player: &Player) -> String {
    let (machine, finder) = (player.machine(), &player.game_keys.finder);
    let (found, mut sentences) = (finder.keys(), Vec::new());
    if !found.is_empty() {
        sentences.push(format!("This game's keys are {}.", names([found])));
    }
    let arrows = (player.settings.arrows.keys).map(|keys| without_break(keys, machine));
    let are_of_use = is_steered(finder) && arrows.iter().any(|&key| found.contains(key));
    if player.is_steering() {
        sentences.push("The arrows move the joystick, and Space fires.".into());
    } else if found.is_empty() || are_of_use {
        sentences.push(format!("The arrows and Space press {}.", names(arrows)));
    }
    sentences.extend((!player.is_touched).then(|| "Esc is BREAK.".into()));
    sentences.join(" ")
}
