//! What is on each page of the menu.

use zeddy_addons::Addon;
use zeddy_machine::{Border, Keys};
use zeddy_session::settings::{Keywords, Paper, Setting, SettingKey, Speed};
use zeddy_session::{Model, Ram};

use super::files::{self, Wanted};
use super::questions::{self, Question};
use super::{Effect, Mark, MenuView, Page, Row, help};
use crate::command::{Command, SHORTCUTS};
use crate::player::Player;
use crate::preview::Subject;
use crate::slots::SLOTS;
use crate::{addons, program};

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
        Page::BuiltIn => ("Built-in programs", built_in(), ""),
        Page::Files(folder) => return folder.view(&player.library),
        Page::Recent => (
            "Recent files",
            files::recent(&*player.host, &player.library),
            help::FILES,
        ),
        Page::Tape => ("Programs on this tape", tape(player), ""),
        Page::Ask(question, typed) => return questions::view(*question, typed, player),
        Page::Volume => ("Volume", volumes(player), help::VOLUME),
        Page::Speed => ("Speed", speeds(player), help::SPEED),
        Page::Model => ("Model", models(player), help::MODEL),
        Page::Ram => ("RAM", ram_sizes(player), help::RAM),
        Page::Rom => ("ROM", roms(player), help::ROM),
        Page::Addons => ("Add-ons", addons(player), ""),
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
    let own_setting = match page {
        Page::Speed => Some(SettingKey::Speed),
        Page::Model => Some(SettingKey::Model),
        Page::Ram => Some(SettingKey::Ram),
        Page::Typing => Some(SettingKey::Arrows),
        _ => None,
    };
    let Some(key) = own_setting.filter(|_| player.loaded.library_key.is_some()) else {
        return MenuView::new(title, rows, help);
    };
    let label = if key == SettingKey::Arrows {
        "Use these arrows everywhere"
    } else {
        "Use this for every program"
    };
    let for_all = Row::new(label, Effect::Close(Command::UseForEveryProgram(key)));
    let help = format!(
        "{help}\n\nThe choice is remembered for {}.",
        player.loaded.name.title
    );
    MenuView::new(title, [rows, vec![for_all]].concat(), &help)
}

/// The choices for a setting that can be left to the program.
fn choices<T: PartialEq>(
    setting: fn(Option<T>) -> Setting,
    now: Option<T>,
    values: impl IntoIterator<Item = (T, String)>,
) -> Vec<Row> {
    let default = Row::choice(
        "To suit the program",
        now.is_none(),
        Effect::Close(Command::set(setting(None))),
    );
    let choice = |(value, label): (T, String)| {
        Row::choice(
            label,
            now.as_ref() == Some(&value),
            Effect::Close(Command::set(setting(Some(value)))),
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
    if let Some(count @ 2..) = player
        .emulator()
        .source()
        .map(|it| it.tape.programs().len())
    {
        rows.push(Row::page("Programs on this tape", Page::Tape).detail(count));
    }
    rows.push(
        Row::ask("Save program as", Question::SaveAs).detail(Command::ChooseSaveName.key_name()),
    );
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
        Row::new(
            "Load tapes at real speed",
            Effect::Stay(Command::Toggle(SettingKey::RealTape)),
        )
        .detail(if player.settings().real_tape {
            "on"
        } else {
            "off"
        }),
        Row::page("Volume", Page::Volume).detail(format!("{}%", player.settings().volume)),
        Row::page("Model", Page::Model).detail(machine.model().to_string().to_ascii_uppercase()),
        Row::page("RAM", Page::Ram).detail(machine.ram().to_string().to_ascii_uppercase()),
        Row::page("ROM", Page::Rom).detail(rom_name(player).unwrap_or("zeddy's own".into())),
        Row::page("Add-ons", Page::Addons).detail(if fitted == 0 {
            "none".into()
        } else {
            format!("{fitted} fitted")
        }),
        Row::page("States and rewind", Page::States),
        Row::command(Command::Toggle(SettingKey::SidePanel)).named("Listing and variables"),
        Row::ask("POKE", Question::Poke),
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
    let row = |program: &zeddy_programs::BuiltIn| {
        let row = Row::new(
            program.title,
            Effect::Close(Command::OpenBuiltIn(program.name)),
        );
        row.detail(program.name)
            .showing(Subject::BuiltIn(program.name))
    };
    zeddy_programs::ALL.iter().map(row).collect()
}

fn tape(player: &Player) -> Vec<Row> {
    let Some(source) = player.emulator().source() else {
        return Vec::new();
    };
    let row = |(index, program)| {
        let label = format!("{:>2} {}", index + 1, program::title_on_tape(program));
        Row::choice(
            label,
            index == source.index,
            Effect::Close(Command::OpenOnTape(index)),
        )
        .detail(format!("{}K", program.ram_with_arrays_kb()))
        .showing(Subject::OnTape(index))
    };
    source.tape.programs().iter().enumerate().map(row).collect()
}

fn volumes(player: &Player) -> Vec<Row> {
    let row = |percent| {
        let label = if percent == 0 {
            "Off".into()
        } else {
            format!("{percent}%")
        };
        Row::choice(
            label,
            percent == player.settings().volume,
            Effect::Back(Command::set(Setting::Volume(percent))),
        )
    };
    [100, 75, 50, 25, 10, 0].map(row).into()
}

fn speeds(player: &Player) -> Vec<Row> {
    let named = [
        (Speed::Auto, "Auto".into()),
        (Speed::Times(1.0), "Real pace".into()),
    ];
    let multiples =
        [0.25, 0.5, 2.0, 4.0, 8.0].map(|times| (Speed::Times(times), format!("{times}×")));
    choices(
        Setting::Speed,
        player.settings().speed,
        named
            .into_iter()
            .chain(multiples)
            .chain([(Speed::Max, "Flat out".into())]),
    )
}

fn models(player: &Player) -> Vec<Row> {
    let options = player.emulator().options();
    // zeddy has no firmware of its own for the ZX80.
    let can_run = |model: &Model| *model != Model::Zx80 || options.rom.is_some();
    let models = Model::ALL.into_iter().filter(can_run);
    choices(
        Setting::Model,
        options.model,
        models.map(|model| (model, model.title())),
    )
}

fn ram_sizes(player: &Player) -> Vec<Row> {
    let options = player.emulator().options();
    let mut rows = choices(
        Setting::Ram,
        options.ram,
        Ram::ALL.map(|ram| (ram, format!("{}K", ram.kilobytes()))),
    );
    let ramtop = options
        .ramtop
        .map_or("the usual".into(), |top| top.to_string());
    rows.push(Row::ask("RAMTOP", Question::Ramtop).detail(ramtop));
    rows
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
            Effect::Close(Command::set(Setting::Rom(None))),
        ),
        Row::choice("A ROM file", name.is_some(), Effect::Browse(Wanted::Rom))
            .detail(name.unwrap_or_default()),
    ]
}

fn addons(player: &Player) -> Vec<Row> {
    let fitted = player.machine().fitted();
    let toggle = |addon| Command::set(Setting::Addons(addons::toggled(player.emulator(), addon)));
    let switch = |addon: Addon| {
        Row::switch(addon.title(), fitted.has(addon), toggle(Some(addon)))
            .detail(addons::summary(addon))
    };
    let is_automatic = player.emulator().options().addons.automatic;
    let automatic = Row::switch("Fit what a program needs", is_automatic, toggle(None));
    Addon::ALL
        .map(switch)
        .into_iter()
        .chain([automatic.detail("Most add-ons are found out and fitted by themselves")])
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
    let row = |number| {
        let (slot, effect) = (player.slot(number), Effect::Back(Command::Slot(number)));
        Row {
            subject: slot.saved_file().map(Subject::File),
            ..Row::choice(number, number == player.loaded.slot, effect).detail(slot.describe())
        }
    };
    (1..=SLOTS).map(row).collect()
}

fn typing(player: &Player) -> Vec<Row> {
    let settings = player.settings();
    let keywords = |label, way| {
        Row::choice(
            label,
            settings.keywords == way,
            Effect::Stay(Command::set(Setting::Keywords(way))),
        )
    };
    let arrows = settings.arrows.to_string();
    let preset = |keys: &str| {
        Row::choice(
            format!("Arrows: {}", keys.replace(',', " ")),
            arrows == keys,
            Effect::Stay(Command::set(Setting::Arrows(
                keys.parse().expect("a preset names keys"),
            ))),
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
    rows.push(Row::toggle(
        "Show the keyboard",
        SettingKey::Keyboard,
        player,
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
        Row::toggle("Full screen", SettingKey::FullScreen, player),
        Row::toggle("Status panel", SettingKey::Status, player),
        Row::toggle("Smooth scaling", SettingKey::Smooth, player),
        match settings.paper {
            Paper::Soft => Row::switch(
                "Soft paper",
                true,
                Command::set(Setting::Paper(Paper::White)),
            ),
            Paper::White => Row::switch(
                "Soft paper",
                false,
                Command::set(Setting::Paper(Paper::Soft)),
            ),
        },
        Row::toggle("Inverse video", SettingKey::Inverse, player),
        Row::toggle("TV look", SettingKey::Tv, player),
        Row::page("Border", Page::Border).detail(settings.border),
        Row::page("Window size", Page::Scale).detail(format!("{}×", settings.scale)),
    ]
}

fn scales(player: &Player) -> Vec<Row> {
    let row = |scale| {
        Row::choice(
            format!("{scale}×"),
            scale == player.settings().scale,
            Effect::Close(Command::set(Setting::Scale(scale))),
        )
    };
    (1..=6).map(row).collect()
}

fn borders(player: &Player) -> Vec<Row> {
    let row = |border| {
        Row::choice(
            border,
            border == player.settings().border,
            Effect::Back(Command::set(Setting::Border(border))),
        )
    };
    Border::ALL.map(row).into()
}

fn clipboard() -> Vec<Row> {
    [Command::Paste, Command::CopyScreen, Command::CopyListing]
        .map(Row::command)
        .into()
}
