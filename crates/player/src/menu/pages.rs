//! What is on each page of the menu.

use std::fmt::Display;

use zeddy_addons::Addon;
use zeddy_emulator::{Model, Ram};
use zeddy_machine::{Border, Keys};

use super::files::Wanted;
use super::{Effect, Mark, MenuView, Page, Row, help};
use crate::command::{Command, SHORTCUTS};
use crate::player::Player;
use crate::settings::{Keywords, Speed};
use crate::slots::SLOTS;

const ARROW_PRESETS: [&str; 5] = [
    "7,6,5,8,SPACE",
    "7,6,5,8,0",
    "Q,A,O,P,M",
    "W,S,A,D,SPACE",
    "A,Z,N,M,0",
];
const DIRECTION_NAMES: [&str; 5] = ["Up", "Down", "Left", "Right", "Fire"];

pub(super) fn view(page: &Page, player: &Player) -> MenuView {
    let (title, rows, help) = match page {
        Page::First => ("zeddy", first(player), help::FIRST),
        Page::Keys => ("Keys", keys(), help::KEYS),
        Page::BuiltIn => ("Built-in programs", built_in(), help::BUILT_IN),
        Page::Files(folder) => return folder.view(&*player.host),
        Page::Speed => ("Speed", speeds(player), help::SPEED),
        Page::Model => ("Model", models(player), help::MODEL),
        Page::Ram => ("RAM", ram_sizes(player), help::RAM),
        Page::Rom => ("ROM", roms(player), help::ROM),
        Page::Addons => ("Add-ons", addons(player), help::ADDONS),
        Page::States => ("States and rewind", states(player), help::STATES),
        Page::Slots => ("Slots", slots(player), help::STATES),
        Page::Typing => ("Typing and game keys", typing(player), help::TYPING),
        Page::Redefine(keys) => (
            "Press the game's key for each",
            redefine(keys),
            help::TYPING,
        ),
        Page::Picture => ("Picture", picture(player), help::PICTURE),
        Page::Scale => ("Window size", scales(player), help::PICTURE),
        Page::Border => ("Border", borders(player), help::PICTURE),
        Page::Clipboard => ("Copy and paste", clipboard(), help::CLIPBOARD),
    };
    MenuView {
        title: title.into(),
        rows: rows.into(),
        help: help.into(),
        ..MenuView::default()
    }
}

impl Row {
    pub(super) fn new(label: impl Display, effect: Effect) -> Self {
        Self {
            label: label.to_string(),
            detail: String::new(),
            mark: Mark::None,
            effect,
        }
    }

    pub(super) fn detail(self, detail: impl Display) -> Self {
        Self {
            detail: detail.to_string(),
            ..self
        }
    }

    fn page(label: &str, page: Page) -> Self {
        Self {
            mark: Mark::More,
            ..Self::new(label, Effect::Enter(page))
        }
    }

    /// A command that has a key.
    fn command(command: Command) -> Self {
        Self::new(command.label(), Effect::Close(command.clone())).detail(command.key_name())
    }

    fn named(self, label: &str) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    fn choice(label: impl Display, is_chosen: bool, effect: Effect) -> Self {
        Self {
            mark: Mark::Chosen(is_chosen),
            ..Self::new(label, effect)
        }
    }

    fn switch(label: impl Display, is_on: bool, command: Command) -> Self {
        Self {
            mark: Mark::Switch(is_on),
            ..Self::new(label, Effect::Stay(command.clone())).detail(command.key_name())
        }
    }
}

/// The choices for a setting that can be left to the program.
fn choices<T: Display + PartialEq>(
    name: &'static str,
    now: Option<T>,
    values: impl IntoIterator<Item = (T, String)>,
) -> Vec<Row> {
    let default = Row::choice(
        "To suit the program",
        now.is_none(),
        Effect::Close(Command::Set(name, None)),
    );
    let choice = |(value, label): (T, String)| {
        Row::choice(
            label,
            now.as_ref() == Some(&value),
            Effect::Close(Command::set(name, value)),
        )
    };
    [default]
        .into_iter()
        .chain(values.into_iter().map(choice))
        .collect()
}

fn first(player: &Player) -> Vec<Row> {
    let machine = player.emulator().machine();
    let fitted = machine.fitted().iter().count();
    let mut rows = vec![
        Row {
            mark: Mark::More,
            ..Row::new("Open a file", Effect::Browse(Wanted::Program))
                .detail(Command::Browse.key_name())
        },
        Row::page("Built-in programs", Page::BuiltIn),
    ];
    let offered = player.coach.buttons(player.emulator()).into_iter();
    rows.extend(offered.map(|button| Row::new(button.label, Effect::Close(button.command))));
    rows.extend([
        Row::command(Command::Restart),
        Row::command(Command::Reset),
        Row::command(Command::Pause).named(if player.transport.paused {
            "Resume"
        } else {
            "Pause"
        }),
        Row::page("Speed", Page::Speed).detail(match player.speed() {
            Speed::Times(times) => format!("{times}×"),
            speed => speed.to_string(),
        }),
        Row::page("Model", Page::Model).detail(machine.model().to_string().to_uppercase()),
        Row::page("RAM", Page::Ram).detail(machine.ram().to_string().to_uppercase()),
        Row::page("ROM", Page::Rom).detail(rom_name(player).unwrap_or("zeddy's own".into())),
        Row::page("Add-ons", Page::Addons).detail(if fitted == 0 {
            "none".into()
        } else {
            format!("{fitted} fitted")
        }),
        Row::page("States and rewind", Page::States),
        Row::page("Typing and game keys", Page::Typing),
        Row::page("Picture", Page::Picture),
        Row::page("Copy and paste", Page::Clipboard),
        Row::page("Keys", Page::Keys).detail("the full list"),
        Row::command(Command::Quit),
    ]);
    rows
}

fn keys() -> Vec<Row> {
    let own = SHORTCUTS
        .into_iter()
        .map(|(_, command, label)| Row::new(command.key_name(), Effect::Nothing).detail(label));
    own.chain(help::EDITOR_KEYS.map(|(key, label)| Row::new(key, Effect::Nothing).detail(label)))
        .collect()
}

fn built_in() -> Vec<Row> {
    zeddy_programs::ALL
        .iter()
        .map(|program| {
            Row::new(
                program.title,
                Effect::Close(Command::OpenBuiltIn(program.name)),
            )
        })
        .collect()
}

fn speeds(player: &Player) -> Vec<Row> {
    let named = [
        (Speed::Auto, "Auto".into()),
        (Speed::Times(1.0), "Real pace".into()),
    ];
    let multiples =
        [0.25, 0.5, 2.0, 4.0, 8.0].map(|times| (Speed::Times(times), format!("{times}×")));
    choices(
        "speed",
        player.settings().speed,
        named
            .into_iter()
            .chain(multiples)
            .chain([(Speed::Max, "Flat out".into())]),
    )
}

fn models(player: &Player) -> Vec<Row> {
    let models = [
        (Model::Zx81, "ZX81, 50 Hz".into()),
        (Model::Ts1000, "TS1000, 60 Hz".into()),
    ];
    choices("model", player.emulator().options().model, models)
}

fn ram_sizes(player: &Player) -> Vec<Row> {
    choices(
        "ram",
        player.emulator().options().ram,
        Ram::ALL.map(|ram| (ram, format!("{}K", ram.kilobytes()))),
    )
}

fn rom_name(player: &Player) -> Option<String> {
    Some(
        player
            .emulator()
            .options()
            .rom
            .as_ref()?
            .file_name()?
            .display()
            .to_string(),
    )
}

fn roms(player: &Player) -> Vec<Row> {
    let name = rom_name(player);
    vec![
        Row::choice(
            "zeddy's own firmware",
            name.is_none(),
            Effect::Close(Command::Set("rom", None)),
        ),
        Row::choice("A ROM file", name.is_some(), Effect::Browse(Wanted::Rom))
            .detail(name.unwrap_or_default()),
    ]
}

fn addons(player: &Player) -> Vec<Row> {
    let fitted = player.machine().fitted();
    let switch = |addon: Addon| {
        Row::switch(
            addon.title(),
            fitted.has(addon),
            Command::ToggleAddon(Some(addon)),
        )
    };
    let is_automatic = player.emulator().options().addons.automatic;
    let automatic = Row::switch(
        "Fit what a program needs",
        is_automatic,
        Command::ToggleAddon(None),
    );
    Addon::ALL
        .map(switch)
        .into_iter()
        .chain([automatic])
        .collect()
}

fn states(player: &Player) -> Vec<Row> {
    let go_back = |label: &str, seconds| Row::new(label, Effect::Close(Command::GoBack(seconds)));
    vec![
        Row::command(Command::SaveState),
        Row::command(Command::LoadState),
        Row::page(&format!("Slot {}", player.loaded.slot), Page::Slots)
            .detail(player.slot(player.loaded.slot).describe()),
        go_back("Go back 10 seconds", 10),
        go_back("Go back a minute", 60),
    ]
}

fn slots(player: &Player) -> Vec<Row> {
    let row = |slot| {
        Row::choice(
            slot,
            slot == player.loaded.slot,
            Effect::Back(Command::Slot(slot)),
        )
        .detail(player.slot(slot).describe())
    };
    (1..=SLOTS).map(row).collect()
}

fn typing(player: &Player) -> Vec<Row> {
    let settings = player.settings();
    let keywords = |label, way| {
        Row::choice(
            label,
            settings.keywords == way,
            Effect::Stay(Command::set("keywords", way)),
        )
    };
    let arrows = settings.arrows.to_string();
    let preset = |keys: &str| {
        Row::choice(
            format!("Arrows: {}", keys.replace(',', " ")),
            arrows == keys,
            Effect::Stay(Command::set("arrows", keys)),
        )
    };
    let is_custom = !ARROW_PRESETS.contains(&arrows.as_str());
    let custom = Row::choice(
        "Other arrows",
        is_custom,
        Effect::Enter(Page::Redefine(Vec::new())),
    );
    let mut rows = vec![
        keywords("Keywords spelt out", Keywords::Spelt),
        keywords("Keywords on one key", Keywords::OneKey),
    ];
    rows.extend(ARROW_PRESETS.map(preset));
    rows.push(custom.detail(if is_custom {
        arrows.replace(',', " ")
    } else {
        String::new()
    }));
    rows.push(Row::switch(
        "Show the keyboard",
        settings.keyboard,
        Command::ToggleKeyboard,
    ));
    rows
}

fn redefine(given: &[Keys]) -> Vec<Row> {
    let key = |place: usize| {
        given
            .get(place)
            .map_or("?".into(), |keys| keys.names().collect::<String>())
    };
    (0..)
        .zip(DIRECTION_NAMES)
        .take(given.len() + 1)
        .map(|(place, name)| Row::new(name, Effect::Nothing).detail(key(place)))
        .collect()
}

fn picture(player: &Player) -> Vec<Row> {
    let settings = player.settings();
    vec![
        Row::command(Command::Screenshot),
        Row::command(Command::RecordGif).named(if player.is_recording() {
            "Finish the GIF"
        } else {
            "Record a GIF"
        }),
        Row::switch("TV look", settings.tv, Command::set("tv", !settings.tv)),
        Row::page("Border", Page::Border).detail(settings.border),
        Row::page("Window size", Page::Scale).detail(format!("{}×", settings.scale.0)),
    ]
}

fn scales(player: &Player) -> Vec<Row> {
    let row = |scale| {
        Row::choice(
            format!("{scale}×"),
            scale == player.settings().scale.0,
            Effect::Close(Command::set("scale", scale)),
        )
    };
    (1..=6).map(row).collect()
}

fn borders(player: &Player) -> Vec<Row> {
    let row = |border| {
        Row::choice(
            border,
            border == player.settings().border,
            Effect::Back(Command::set("border", border)),
        )
    };
    Border::ALL.map(row).into()
}

fn clipboard() -> Vec<Row> {
    [Command::Paste, Command::CopyScreen, Command::CopyListing]
        .map(Row::command)
        .into()
}
