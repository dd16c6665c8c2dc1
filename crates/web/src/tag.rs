//! A player as a tag's attributes ask for it.

use serde::Deserialize;
use zeddy_player::{Command, MenuInput, Player, Setup};
use zeddy_session::settings::{Choices, FrontEnd, SettingKey};
use zeddy_session::{Emulator, Session, closest};

use crate::files::Browser;
use crate::opening;

/// Those that `site/zeddy.js` reads.
const OWN_ATTRIBUTES: [&str; 6] = ["src", "built-in", "name", "poster", "width", "height"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Tag {
    /// Without those that any HTML element has.
    attributes: Vec<(String, String)>,
    /// What tells the tag's own program from any other's, if it has one.
    game: Option<String>,
    is_touched: bool,
}

impl Tag {
    /// A machine with no program, and what is wrong with the tag. One that asks for an impossible
    /// machine gets the usual one.
    pub(crate) fn switch_on(self) -> (Player, Vec<String>) {
        let (mut flags, mut problems) = Choices::of_tag(&self.attributes);
        problems.extend(self.attributes.iter().filter_map(|it| unknown(&it.0)));
        if self.is_touched {
            flags.add_default(SettingKey::Keyboard.switched(true).expect("it is a switch"));
        }
        let browser = Browser { game: self.game };
        let mut setup = Setup::new(&browser, flags);
        let power_on = |options| Emulator::launch(None, &options);
        let emulator = setup.launch(&browser, power_on).or_else(|error| {
            let cause = error.notice().clone().without_advice();
            problems.push(format!(
                "the machine that it asks for was not used: {cause}"
            ));
            let others = setup.flags.iter().filter(|it| !it.key().row().needs_launch);
            setup.flags = others.cloned().collect();
            setup.launch(&browser, power_on)
        });
        let session = Session::new(emulator.expect("the default machine starts"));
        let mut player = Player::new(session, browser, setup);
        player.is_touched = self.is_touched;
        (player, problems)
    }
}

/// Opens the tag's own program with no question, and returns what is wrong with the tag.
pub(crate) fn open_own(player: &mut Player, name: &str) -> Option<String> {
    let wanted = player.settings().tape_program.clone();
    opening::open(player, name);
    player.use_menu(MenuInput::Close);
    let tape = player.emulator().source()?.tape.clone();
    let chosen = wanted.map(|it| {
        tape.choose(&it)
            .map_err(|error| format!("tape-program=\"{it}\": {error}"))
    });
    if let Some(Ok(index)) = chosen {
        player.perform(Command::OpenOnTape(index));
    }
    player.published = player.emulator().source().map(|it| (**it).clone());
    chosen?.err()
}

/// Frameworks add attributes of their own, which are never plain words.
fn unknown(name: &str) -> Option<String> {
    let settings = Vec::from_iter(SettingKey::offered_by(FrontEnd::Tag).map(|it| it.1));
    let known = Vec::from_iter(
        OWN_ATTRIBUTES
            .into_iter()
            .chain(settings.iter().map(|it| &**it)),
    );
    let is_ours = name.chars().all(|it| it.is_ascii_alphabetic())
        || SettingKey::ALL.iter().any(|key| key.row().name == name);
    let advice = match closest(name, known.iter().copied()) {
        _ if known.contains(&name) => return None,
        Some(meant) => format!("did you mean {meant}?"),
        None if is_ours => format!("it takes {}", known.join(", ")),
        None => return None,
    };
    Some(format!("there is no attribute {name}; {advice}"))
}
