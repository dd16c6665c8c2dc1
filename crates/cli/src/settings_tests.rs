//! Takes every setting through every front end that offers it. A new row is tested by its example.
#![allow(clippy::disallowed_methods, reason = "it uses the disk itself")]

use std::path::Path;

use clap::Parser;
use serde_json::{Value, json};
use zeddy_desktop::Store;
use zeddy_player::{Command, Player, Setup, read_settings};
use zeddy_session::settings::{Choices, Form, FrontEnd, Setting, SettingKey, Settings};
use zeddy_session::{Emulator, Options, Session, Source};
use zeddy_test_support::Folder;

use crate::Cli;
use crate::debug::dap;

/// Gives a front end a setting under this name, and returns what it has made of it. A file's name
/// is to be taken from the folder.
type Trip = fn(SettingKey, &str, &Folder) -> Setting;

const TRIPS: [(FrontEnd, &str, Trip); 9] = [
    (FrontEnd::Flags, "a flag", by_flag),
    (FrontEnd::Flags, "a launch request", by_launch_request),
    (FrontEnd::Scenario, "a scenario", by_scenario),
    (FrontEnd::Scenario, "a recording", by_recording),
    (FrontEnd::SettingsFile, "settings.toml", by_settings_file),
    (FrontEnd::SettingsFile, "the menu", by_menu),
    (FrontEnd::Library, "library.toml", by_library),
    (FrontEnd::Library, "a program's menu", by_program_s_menu),
    (FrontEnd::Tag, "the tag", by_tag),
];

#[test]
fn every_setting_comes_through_every_front_end_that_offers_it() {
    for (front_end, way, trip) in TRIPS {
        for (key, name) in SettingKey::offered_by(front_end) {
            let folder = Folder::new();
            folder.write(
                "zx81.rom",
                &Emulator::power_on(&Options::default()).unwrap().memory()[..8192],
            );
            folder.write("board.rom", [0; 2048]);
            folder.write("card/a.bas", "10 STOP");
            let mut found = trip(key, &name, &folder);
            for path in found.paths_mut() {
                *path = path.strip_prefix(folder.root()).unwrap().into();
            }
            assert_ne!(example(key), key.default_value(), "{name}");
            assert_eq!(found, example(key), "{name} by {way}");
        }
    }
}

#[test]
fn a_flag_comes_before_a_program_s_choice_and_that_before_the_default() {
    let seed = |seed| Choices::from_iter([Setting::Seed(Some(seed))]);
    let (none, defaults) = (Choices::default(), seed(3).over(&Settings::default()));
    let found = [(&seed(1), &seed(2)), (&none, &seed(2)), (&none, &none)]
        .map(|(flags, program)| Choices::resolve(flags, program, &defaults).seed);
    assert_eq!(found, [Some(1), Some(2), Some(3)]);
}

#[test]
fn the_vs_code_extension_describes_every_flag_as_the_table_does() {
    let package: Value =
        serde_json::from_str(&project_file("editors/vscode/package.json")).unwrap();
    let debugger = &package["contributes"]["debuggers"][0];
    let properties = &debugger["configurationAttributes"]["launch"]["properties"];
    for (key, _) in SettingKey::offered_by(FrontEnd::Flags) {
        let (row, name) = (key.row(), launch_name(key));
        let types = match row.form {
            Form::Switch => json!("boolean"),
            Form::SwitchOrLine => json!(["boolean", "integer", "string"]),
            Form::Number | Form::Word => json!(["string", "number"]),
            Form::Path => json!("string"),
            Form::Words | Form::Paths => json!(["string", "array"]),
        };
        // An editor has other defaults, and the list of add-ons would go stale.
        let help = row.help.split(" [").next().unwrap();
        let help = if row.form == Form::Words {
            help.split(':').next().unwrap()
        } else {
            help
        };
        let expected = json!({ "type": types, "description": help });
        assert!(
            properties[&name] == expected,
            "it needs \"{name}\": {expected}"
        );
    }
}

#[test]
fn the_manual_names_what_the_tag_and_the_settings_file_take() {
    let attributes = SettingKey::offered_by(FrontEnd::Tag).map(|(_, name)| format!("`{name}`"));
    let row = format!("| {} |", Vec::from_iter(attributes).join(", "));
    assert!(
        project_file("docs/web.md").contains(&row),
        "docs/web.md needs {row}"
    );
    let page = project_file("docs/window.md");
    for (_, name) in SettingKey::offered_by(FrontEnd::SettingsFile) {
        assert!(
            page.contains(&format!("\n{name} = ")),
            "docs/window.md needs {name}"
        );
    }
}

fn by_flag(key: SettingKey, name: &str, folder: &Folder) -> Setting {
    let flag = format!("--{name}={}", word(key, folder));
    Cli::try_parse_from(["zeddy", &flag])
        .unwrap()
        .run
        .settings()
        .get(key)
}

fn by_launch_request(key: SettingKey, _: &str, folder: &Folder) -> Setting {
    let word = word(key, folder);
    let value = serde_json::from_str(&word).unwrap_or(json!(word));
    let launch = json!({ "program": "fifteen", launch_name(key): value });
    let args = dap::arguments(&launch, &mut |warning| panic!("{warning}")).unwrap();
    args.run.settings().get(key)
}

fn by_scenario(key: SettingKey, name: &str, folder: &Folder) -> Setting {
    in_scenario(
        key,
        &format!("program = 'fifteen'\n{}", toml_line(key, name)),
        folder,
    )
}

fn by_recording(key: SettingKey, name: &str, folder: &Folder) -> Setting {
    // A recording works out its own time limit.
    if key == SettingKey::Timeout {
        return by_scenario(key, name, folder);
    }
    let mut options = Options::default();
    key.parse(word(key, folder))
        .unwrap()
        .configure(&mut options);
    let source = Source::open(&folder.path("card/a.bas"), &options).unwrap();
    let emulator = Emulator::launch(Some(source.into()), &options).unwrap();
    let recording = zeddy_scenario::record(&emulator, &folder.path("a.toml")).unwrap();
    in_scenario(key, &recording.text, folder)
}

fn by_settings_file(key: SettingKey, name: &str, folder: &Folder) -> Setting {
    folder.write("settings.toml", toml_line(key, name));
    player(folder, None).settings().get(key)
}

fn by_menu(key: SettingKey, _: &str, folder: &Folder) -> Setting {
    let mut player = player(folder, None);
    player.perform(Command::set(key.parse(word(key, folder)).unwrap()));
    match key {
        SettingKey::FullScreen => player.settings().get(key),
        _ => read_settings(&Store::in_folder(folder.root())).0.get(key),
    }
}

fn by_library(key: SettingKey, name: &str, folder: &Folder) -> Setting {
    folder.write(
        "library.toml",
        format!("[programs.fifteen]\n{}", toml_line(key, name)),
    );
    player(folder, Some("fifteen")).settings().get(key)
}

fn by_program_s_menu(key: SettingKey, _: &str, folder: &Folder) -> Setting {
    let setting = key.parse(word(key, folder)).unwrap();
    player(folder, Some("fifteen")).perform(Command::set(setting));
    assert_eq!(
        player(folder, None).settings().get(key),
        key.default_value()
    );
    player(folder, Some("fifteen")).settings().get(key)
}

fn by_tag(key: SettingKey, name: &str, folder: &Folder) -> Setting {
    let (choices, problems) = Choices::of_tag(&[(name.into(), word(key, folder))]);
    assert_eq!(problems, [""; 0]);
    choices.over(&Settings::default()).get(key)
}

fn example(key: SettingKey) -> Setting {
    key.parse(key.row().example).unwrap()
}

/// The example, with the whole path if it is a file.
fn word(key: SettingKey, folder: &Folder) -> String {
    match key.row() {
        row if row.form.is_path() => folder.path(row.example).display().to_string(),
        row => row.example.into(),
    }
}

fn toml_line(key: SettingKey, name: &str) -> String {
    match key.row() {
        row if row.form.is_switch() || row.form == Form::Number => {
            format!("{name} = {}", row.example)
        }
        row => format!("{name} = '{}'", row.example),
    }
}

/// `save-dir` is `saveDir`.
fn launch_name(key: SettingKey) -> String {
    let mut words = key.row().name.split('-');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| {
        name + &word[..1].to_uppercase() + &word[1..]
    })
}

fn in_scenario(key: SettingKey, text: &str, folder: &Folder) -> Setting {
    let options = zeddy_scenario::first_options(&folder.path("a.toml"), text).unwrap();
    key.in_options(&options).unwrap()
}

/// A player that has begun as a host's does, and whose machine is as its settings say.
fn player(folder: &Folder, program: Option<&'static str>) -> Player {
    let store = Store::in_folder(folder.root());
    let mut setup = Setup::new(&store, Choices::default());
    let emulator = setup.launch(&store, |options| Emulator::launch(None, &options));
    assert_eq!(setup.problems, []);
    let mut player = Player::new(Session::new(emulator.unwrap()), store, setup);
    if let Some(name) = program {
        player.perform(Command::OpenBuiltIn(name));
    }
    for (key, name) in SettingKey::offered_by(FrontEnd::SettingsFile) {
        if let Some(launched) = key.in_options(player.emulator().options()) {
            assert_eq!(launched, player.settings().get(key), "{name}");
        }
    }
    player
}

fn project_file(path: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(path),
    )
    .unwrap()
}
