//! What is on each page of the menu.

use zeddy_addons::Addon;
use zeddy_machine::{Border, FirmwareKind};
use zeddy_session::settings::{Keywords, Paper, Setting, SettingKey, Speed};
use zeddy_session::{Model, Ram};

use super::context::Context;
use super::entry::Wanted;
use super::page::{Effect, Page, Question};
use super::row::Row;
use super::view::MenuView;
use super::{addons, files, help, questions, reference, roms};
use crate::command::{Command, Guide, SHORTCUTS};
use crate::preview::Subject;
use crate::program;
use crate::storage::kept::Kept;
use crate::storage::slots::SLOTS;
use crate::text::ago;

const ARROW_PRESETS: [&str; 5] = [
    "7,6,5,8,SPACE",
    "7,6,5,8,0",
    "Q,A,O,P,M",
    "W,S,A,D,SPACE",
    "A,Z,N,M,0",
];

pub(super) fn view(page: &Page, context: &Context) -> MenuView {
    let (title, rows, help) = match page {
        Page::First => ("zeddy", first(context), help::FIRST),
        Page::Keys => ("Keys", keys(), help::KEYS),
        Page::BuiltIn => ("Built-in programs", built_in(), ""),
        Page::Files(folder) => return files::view(folder, context),
        Page::Recent => ("Recent files", files::recent(context), help::FILES),
        Page::Favourites => ("Favourites", files::favourites(context), help::FILES),
        Page::Tape => ("Programs on this tape", tape(context), ""),
        Page::Ask(question, typed) => return questions::view(*question, typed, context),
        Page::Volume => ("Volume", volumes(context), help::VOLUME),
        Page::Speed => ("Speed", speeds(context), help::SPEED),
        Page::Machine => ("Machine", machine(context), help::MACHINE),
        Page::Model => ("Model", models(context), help::MODEL),
        Page::Ram => ("RAM", ram_sizes(context), help::RAM),
        Page::Rom => ("ROM", roms::rows(context), help::ROM),
        Page::Addons => ("Add-ons", addons(context), ""),
        Page::States => ("States and rewind", states(context), help::STATES),
        Page::Earlier => ("Earlier machines", earlier(context), help::EARLIER),
        Page::Slots => ("Slots", slots(context), help::STATES),
        Page::Typing => ("Typing and game keys", typing(context), help::TYPING),
        Page::Keywords => return reference::keywords(),
        Page::Keyword(code) => return reference::keyword(*code, context),
        Page::WhereToFindTapes => return reference::tapes(),
        Page::Picture => ("Picture and sound", picture(context), help::PICTURE),
        Page::Scale => ("Window size", scales(context), help::PICTURE),
        Page::Border => ("Border", borders(context), help::PICTURE),
        Page::Tools => ("BASIC and tools", tools(), help::CLIPBOARD),
    };
    let own_setting = match page {
        Page::Speed => Some(SettingKey::Speed),
        Page::Model => Some(SettingKey::Model),
        Page::Ram => Some(SettingKey::Ram),
        Page::Rom => Some(SettingKey::Rom),
        Page::Typing => Some(SettingKey::Arrows),
        _ => None,
    };
    let Some(key) = own_setting.filter(|_| context.is_in_library) else {
        return MenuView::new(title, rows, help);
    };
    let label = match key {
        SettingKey::Arrows => "Use these arrows everywhere",
        SettingKey::Rom => "Use this firmware everywhere",
        _ => "Use this for every program",
    };
    let mut for_all = Row::new(label, Effect::Close(Command::UseForEveryProgram(key)));
    for_all.heading = (rows.iter().any(|it| it.heading.is_some())).then_some("Other programs");
    let help = format!(
        "{help}\n\nThe choice is remembered for {}.",
        context.name.title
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

fn first(context: &Context) -> Vec<Row> {
    let machine = context.machine();
    let mut programs = vec![
        Row::browse("Open a file", Wanted::Program).detail(Command::Browse.key_name()),
        Row::page("Built-in programs", Page::BuiltIn),
    ];
    if context.library.favourites().next().is_some() {
        programs.push(Row::page("Favourites", Page::Favourites));
    }
    if let Some(count @ 2..) = context.emulator.source().map(|it| it.tape.programs().len()) {
        programs.push(Row::page("Programs on this tape", Page::Tape).detail(count));
    }
    programs.push(Row::page("Where to find tapes", Page::WhereToFindTapes));
    programs.push(Row::page("BASIC and tools", Page::Tools));

    let offered = context.coach.buttons(context.emulator).into_iter();
    let mut play = Vec::from_iter(offered.map(|it| Row::new(it.label, Effect::Close(it.command))));
    play.extend([
        Row::command(Command::Pause).named(if context.is_paused { "Resume" } else { "Pause" }),
        Row::command(Command::Restart),
        Row::command(Command::Reset),
        Row::page("States and rewind", Page::States),
        Row::page("Speed", Page::Speed).detail(match context.speed {
            Speed::Times(times) => format!("{times}×"),
            speed => speed.to_string(),
        }),
        Row::page("Typing and game keys", Page::Typing),
    ]);

    let model_and_ram = format!("{} {}", machine.model(), machine.ram());
    let settings = vec![
        Row::page("Machine", Page::Machine).detail(model_and_ram.to_ascii_uppercase()),
        Row::page("Picture and sound", Page::Picture),
        Row::page("Keys", Page::Keys).detail("the full list"),
        Row::command(Command::Quit),
    ];
    [
        Row::group("Programs", programs),
        Row::group("Play", play),
        Row::group("zeddy", settings),
    ]
    .concat()
}

fn machine(context: &Context) -> Vec<Row> {
    let machine = context.machine();
    vec![
        Row::page("Model", Page::Model).detail(machine.model().to_string().to_ascii_uppercase()),
        Row::page("RAM", Page::Ram).detail(machine.ram().to_string().to_ascii_uppercase()),
        Row::page("ROM", Page::Rom).detail(roms::name(context).unwrap_or("zeddy's own".into())),
        Row::page("Add-ons", Page::Addons).detail(match machine.fitted().iter().count() {
            0 => "none".into(),
            count => format!("{count} fitted"),
        }),
        Row::toggle("Load tapes at real speed", SettingKey::RealTape, context),
    ]
}

fn tools() -> Vec<Row> {
    let program = vec![
        Row::ask("Save program as", Question::SaveAs).detail(Command::ChooseSaveName.key_name()),
        Row::command(Command::Toggle(SettingKey::SidePanel)).named("Listing and variables"),
        Row::ask("POKE", Question::Poke),
    ];
    let learning = vec![
        Row::command(Command::Guide(Guide::Lesson)),
        Row::page("BASIC's keywords", Page::Keywords),
        Row::new(
            "Graphics to type",
            Effect::Close(Command::Guide(Guide::Palette)),
        ),
    ];
    let clipboard = [Command::Paste, Command::CopyScreen, Command::CopyListing].map(Row::command);
    [
        Row::group("The program", program),
        Row::group("Help with BASIC", learning),
        Row::group("Copy and paste", clipboard.into()),
    ]
    .concat()
}

fn keys() -> Vec<Row> {
    let own = SHORTCUTS
        .into_iter()
        .map(|(_, command, label)| Row::new(command.key_name(), Effect::Nothing).detail(label));
    own.chain(help::EDITOR_KEYS.map(|(key, label)| Row::new(key, Effect::Nothing).detail(label)))
        .collect()
}

fn built_in() -> Vec<Row> {
    let programs = zeddy_programs::ALL.iter();
    let (fifteen, others): (Vec<_>, Vec<_>) =
        programs.partition(|it| it.name.starts_with("fifteen"));
    let groups = [("Games", others), ("The Fifteen Puzzle", fifteen)];
    let rows = |(heading, programs): (_, Vec<_>)| {
        Row::group(
            heading,
            programs.into_iter().map(files::built_in_row).collect(),
        )
    };
    groups.map(rows).concat()
}

fn tape(context: &Context) -> Vec<Row> {
    let Some(source) = context.emulator.source() else {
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

fn volumes(context: &Context) -> Vec<Row> {
    let row = |percent| {
        let label = if percent == 0 {
            "Off".into()
        } else {
            format!("{percent}%")
        };
        Row::choice(
            label,
            percent == context.settings.volume,
            Effect::Back(Command::set(Setting::Volume(percent))),
        )
    };
    [100, 75, 50, 25, 10, 0].map(row).into()
}

fn speeds(context: &Context) -> Vec<Row> {
    let named = [
        (Speed::Auto, "Auto".into()),
        (Speed::Times(1.0), "Real pace".into()),
    ];
    let multiples =
        [0.25, 0.5, 2.0, 4.0, 8.0].map(|times| (Speed::Times(times), format!("{times}×")));
    choices(
        Setting::Speed,
        context.settings.speed,
        named
            .into_iter()
            .chain(multiples)
            .chain([(Speed::Max, "Flat out".into())]),
    )
}

fn models(context: &Context) -> Vec<Row> {
    let options = context.emulator.options();
    // zeddy has no firmware of its own for the ZX80.
    let has_rom = options.rom.is_some() || context.shelf.find(FirmwareKind::Zx80).is_some();
    let can_run = |model: &Model| *model != Model::Zx80 || has_rom;
    let models = Model::ALL.into_iter().filter(can_run);
    choices(
        Setting::Model,
        options.model,
        models.map(|model| (model, model.title())),
    )
}

fn ram_sizes(context: &Context) -> Vec<Row> {
    let options = context.emulator.options();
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

fn addons(context: &Context) -> Vec<Row> {
    let fitted = context.machine().fitted();
    let toggle = |addon| Command::set(Setting::Addons(addons::toggled(context.emulator, addon)));
    let switch = |addon: Addon| {
        Row::switch(addon.title(), fitted.has(addon), toggle(Some(addon)))
            .detail(addons::summary(addon))
    };
    let is_automatic = context.emulator.options().addons.automatic;
    let automatic = Row::switch("Fit what a program needs", is_automatic, toggle(None));
    Addon::ALL
        .map(switch)
        .into_iter()
        .chain([automatic.detail("Most add-ons are found out and fitted by themselves")])
        .collect()
}

fn states(context: &Context) -> Vec<Row> {
    let go_back = |label: &str, seconds| Row::new(label, Effect::Close(Command::GoBack(seconds)));
    vec![
        Row::command(Command::SaveState),
        Row::command(Command::LoadState),
        Row::page(&format!("Slot {}", context.slot_number), Page::Slots)
            .detail(context.slot(context.slot_number).describe()),
        go_back("Go back 10 seconds", 10),
        go_back("Go back a minute", 60),
        Row::command(Command::Undo),
        Row::page("Earlier machines", Page::Earlier).detail(context.undo.machines().count()),
    ]
}

fn earlier(context: &Context) -> Vec<Row> {
    let row = |kept: &Kept| {
        let file = kept.state_file();
        let written = (file.as_ref()).and_then(|it| context.host.files().metadata(it).ok());
        Row {
            subject: file.map(Subject::File),
            ..Row::new(
                &kept.label.title,
                Effect::Close(Command::BringBack(kept.id)),
            )
            .detail(written.map_or(String::new(), |it| ago(it.age)))
        }
    };
    let mut machines = Vec::from_iter(context.undo.machines());
    machines.sort_by_key(|it| std::cmp::Reverse(it.id));
    machines.into_iter().map(row).collect()
}

fn slots(context: &Context) -> Vec<Row> {
    let row = |number| {
        let (slot, effect) = (context.slot(number), Effect::Back(Command::Slot(number)));
        Row {
            subject: slot.saved_file().map(Subject::File),
            ..Row::choice(number, number == context.slot_number, effect).detail(slot.describe())
        }
    };
    (1..=SLOTS).map(row).collect()
}

fn typing(context: &Context) -> Vec<Row> {
    let settings = context.settings;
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
        Effect::Close(Command::Guide(Guide::SetArrows)),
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
        context,
    ));
    rows
}

fn picture(context: &Context) -> Vec<Row> {
    let settings = context.settings;
    let (is_soft, other_paper) = match settings.paper {
        Paper::Soft => (true, Paper::White),
        Paper::White => (false, Paper::Soft),
    };
    let other_paper = Command::set(Setting::Paper(other_paper));
    let sound = vec![Row::page("Volume", Page::Volume).detail(format!("{}%", settings.volume))];
    let look = vec![
        Row::toggle("Full screen", SettingKey::FullScreen, context),
        Row::toggle("Status panel", SettingKey::Status, context),
        Row::toggle("Smooth scaling", SettingKey::Smooth, context),
        Row::switch("Soft paper", is_soft, other_paper),
        Row::toggle("Inverse video", SettingKey::Inverse, context),
        Row::toggle("TV look", SettingKey::Tv, context),
        Row::page("Border", Page::Border).detail(settings.border),
        Row::page("Window size", Page::Scale).detail(format!("{}×", settings.scale)),
    ];
    let files = vec![
        Row::command(Command::Screenshot),
        Row::command(Command::RecordGif).named(if context.is_recording {
            "Finish the GIF"
        } else {
            "Record a GIF"
        }),
        Row::ask("Folder for pictures and SAVE", Question::SaveFolder)
            .detail(questions::folder_name(context)),
    ];
    [
        Row::group("Sound", sound),
        Row::group("Look", look),
        Row::group("Files", files),
    ]
    .concat()
}

fn scales(context: &Context) -> Vec<Row> {
    let row = |scale| {
        Row::choice(
            format!("{scale}×"),
            scale == context.settings.scale,
            Effect::Close(Command::set(Setting::Scale(scale))),
        )
    };
    (1..=6).map(row).collect()
}

fn borders(context: &Context) -> Vec<Row> {
    let row = |border| {
        Row::choice(
            border,
            border == context.settings.border,
            Effect::Back(Command::set(Setting::Border(border))),
        )
    };
    Border::ALL.map(row).into()
}
