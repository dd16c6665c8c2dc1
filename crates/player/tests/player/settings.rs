//! The settings file, and changes made in the menu.

use std::fs;

use tempfile::TempDir;
use zeddy_desktop::Store;
use zeddy_session::settings::{Keywords, Setting, Settings, Speed};
use zeddy_session::{Model, Ram};

use super::Seat;

fn read(bytes: impl AsRef<[u8]>) -> (Settings, Vec<String>) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.toml"), bytes).unwrap();
    zeddy_player::read_settings(&Store::in_folder(folder.path()))
}

#[test]
fn every_setting_that_is_changed_is_read_back() {
    let mut seat = Seat::at_cursor();
    let changes = [
        ("model", "zx81"),
        ("ram", "2k"),
        ("speed", "0.5"),
        ("volume", "40"),
        ("scale", "2"),
        ("border", "small"),
        ("tv", "true"),
        ("keyboard", "true"),
        ("keywords", "one-key"),
        ("arrows", "Q,A,O,P,SPACE"),
    ];
    for (name, value) in changes {
        let before = seat.settings().clone();
        seat.perform(super::set(name, value));
        assert_ne!(*seat.settings(), before, "{name}");
    }
    assert_eq!(
        zeddy_player::read_settings(&Store::in_folder(seat.folder.path())),
        (seat.settings().clone(), Vec::new())
    );
    let machine = seat.emulator().machine();
    assert_eq!((machine.model(), machine.ram()), (Model::Zx81, Ram::K2));
}

#[test]
fn a_change_keeps_the_users_comments_and_leaves_flags_out() {
    let mut seat = Seat::new(None, |setup, _| setup.flags.add(Setting::Tv(true)));
    fs::write(
        seat.path("settings.toml"),
        "# mine\nscale = 2 # laptop\nfuture = 1\n",
    )
    .unwrap();
    seat.perform(super::set("scale", 4));
    assert_eq!(
        fs::read_to_string(seat.path("settings.toml")).unwrap(),
        "# mine\nscale = 4 # laptop\nfuture = 1\n"
    );
}

#[test]
fn a_file_as_notepad_saves_it_is_read() {
    let (settings, problems) =
        read("\u{FEFF}speed = 2\r\n\r\nkeywords = 'One-Key'  \r\nram = \"16K\"");
    assert_eq!(problems, [""; 0]);
    assert_eq!(
        (settings.speed, settings.keywords, settings.ram),
        (Some(Speed::Times(2.0)), Keywords::OneKey, Some(Ram::K16))
    );
}

#[test]
fn a_wrong_line_is_named_and_the_others_still_count() {
    let (settings, problems) = read("tv = true\nscale = 0\nsped = 2\nspeed = nan\n[arrows]\n");
    assert_eq!(
        settings,
        Settings {
            tv: true,
            ..Settings::default()
        }
    );
    let expected = [
        ":2: there is no scale `0`",
        ":3: there is no setting `sped`",
        ":4: there is no speed",
        ":5: `arrows` is a list",
    ];
    assert_eq!(problems.len(), expected.len());
    problems
        .iter()
        .zip(expected)
        .for_each(|(problem, expected)| assert!(problem.contains(expected), "{problem}"));
}

#[test]
fn a_broken_file_is_reported_and_never_written_over() {
    for (bytes, expected) in [
        (&b"tv = true\nscale = \"2"[..], "settings.toml:2: "),
        (b"\xFF\x00\xFE", "not UTF-8"),
    ] {
        let (settings, problems) = read(bytes);
        assert!(
            settings == Settings::default() && problems[0].contains(expected),
            "{problems:?}"
        );

        let mut seat = Seat::at_cursor();
        fs::write(seat.path("settings.toml"), bytes).unwrap();
        seat.perform(super::set("tv", true));
        assert!(seat.settings().tv && seat.says(expected));
        assert_eq!(fs::read(seat.path("settings.toml")).unwrap(), bytes);
    }
}

#[test]
fn a_machine_that_cannot_run_the_program_is_refused_and_not_remembered() {
    let mut seat = Seat::running(zeddy_programs::ALL[0].listing);
    let clock = seat.emulator().t_states();
    for (change, expected) in [
        (super::set("ram", "1k"), "needs 16K"),
        (super::set("rom", "missing.rom"), "missing.rom"),
    ] {
        seat.perform(change);
        assert!(seat.says(expected), "{:?}", seat.status());
    }
    assert_eq!(
        (seat.emulator().t_states(), seat.settings()),
        (clock, &Settings::default())
    );
    assert!(!seat.path("settings.toml").exists());
}
