//! The file browser, tapes of several programs, and what is remembered for each program.

use std::fs;
use std::rc::Rc;
use std::time::{Duration, Instant};

use zeddy_machine::Input;
use zeddy_player::{Command, Key, MenuInput, Player, Preview, Setup};
use zeddy_session::settings::{Setting, SettingKey, Speed};
use zeddy_session::{Emulator, Model, Options, Ram};
use zeddy_session::{Session, Source};
use zeddy_tape::{Format, Tape};

use super::Seat;

fn field(seat: &Seat) -> String {
    let field = seat.menu().unwrap().field.clone().unwrap();
    let home = seat.folder.path().canonicalize().unwrap();
    (field.fixed + &field.typed)
        .replace(home.to_str().unwrap(), "")
        .replace('\\', "/")
}

/// A thread makes it, so this alone waits in real time.
fn preview(seat: &mut Seat) -> Rc<Preview> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(120) {
        seat.frames(1);
        let preview = seat.menu().unwrap().preview.clone().unwrap();
        if !preview.caption.is_empty() {
            return preview;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("no preview came");
}

/// A tape of programs that each print their name.
pub(super) fn tape(names: &[&str], format: Format) -> Vec<u8> {
    let program = |name: &&str| {
        let listing = format!("10 PRINT \"{name}\"");
        let source = Source::from_bytes(
            listing.as_bytes(),
            &format!("{name}.bas"),
            &Options::default(),
        );
        source.unwrap().program().clone()
    };
    let mut bytes = Vec::new();
    zeddy_tape::write(
        &Tape::from_iter(names.iter().map(program)),
        format,
        &mut bytes,
    )
    .unwrap();
    bytes
}

#[test]
fn a_typed_path_is_listed_and_completed_as_it_grows() {
    let mut seat = Seat::at_cursor();
    for name in [
        "Games/maze one.bas",
        "Games/Maze two.bas",
        "Games/pong.bas",
        "gifs/a.gif",
    ] {
        seat.write(name, "10 PRINT \"HI\"");
    }
    seat.browse("g");
    assert_eq!(seat.labels(), ["Games/", "gifs/"]);
    seat.type_text("a");
    seat.tap(Key::Tab);
    assert_eq!(field(&seat), "/Games/");
    assert_eq!(
        seat.labels(),
        ["..", "maze one.bas", "Maze two.bas", "pong.bas"]
    );
    seat.type_text("m");
    seat.tap(Key::Tab);
    assert_eq!(field(&seat), "/Games/maze ");
    seat.type_text("x/");
    assert_eq!(seat.labels(), ["There is no such folder"]);
    (0..7).for_each(|_| seat.tap(Key::Backspace));
    seat.type_text("../Games/po\n");
    seat.until(|seat| seat.row(0) == "HI");
}

#[test]
fn the_folder_and_the_recent_files_outlast_the_run() {
    let mut seat = Seat::at_cursor();
    for name in ["a/one.bas", "a/gone.bas", "b/two.bas", "a/one.bas"] {
        seat.write(name, "10 STOP");
        seat.open(name);
    }
    fs::remove_file(seat.path("a/gone.bas")).unwrap();
    seat.browse("b/");
    seat.tap(Key::Escape);

    let mut seat = seat.next_launch();
    seat.perform(Command::Browse);
    assert_eq!(field(&seat), "/b/");
    seat.choose("Recent files");
    assert_eq!(seat.labels(), ["one.bas", "two.bas"]);
    seat.choose("two");
    assert_eq!(seat.status().program, "two.bas");
}

#[test]
fn a_preview_is_of_the_program_running_and_touches_nothing() {
    let mut seat = Seat::running("10 GOTO 10");
    let listing = "10 FOR I=1 TO 50\n20 NEXT I\n30 PRINT \"TITLE\"\n40 SAVE \"OOPS\"\n50 INPUT A";
    seat.write("games/a.bas", listing);
    seat.write("games/b.p", "not a tape");
    let clock = seat.machine().clock();
    seat.browse("games/");
    seat.tap(Key::Down);

    let mut twin = Emulator::from_listing(listing, &Options::default()).unwrap();
    twin.run().unwrap();
    twin.run_frames(5).unwrap();
    assert!(preview(&mut seat).picture == Some(twin.picture(zeddy_machine::Border::Small)));
    seat.tap(Key::Down);
    assert!(preview(&mut seat).caption.contains("will not open"));
    assert_eq!(fs::read_dir(seat.path("games")).unwrap().count(), 2);
    assert!(!seat.path("OOPS.p").exists() && seat.machine().clock() == clock);
}

#[test]
fn moving_through_a_large_folder_makes_no_rows_afresh() {
    let mut seat = Seat::at_cursor();
    (0..5000).for_each(|number| seat.write(&format!("tapes/{number:04}.p"), ""));
    seat.browse("tapes/");
    let rows = seat.menu().unwrap().rows.clone();
    for key in [Key::End, Key::PageUp, Key::Up] {
        seat.tap(key);
        seat.frames(1);
    }
    let menu = seat.menu().unwrap();
    assert!(Rc::ptr_eq(&rows, &menu.rows) && rows[menu.selected].label == "4988.p");
}

#[test]
fn a_tape_of_several_programs_shows_them() {
    let mut seat = Seat::at_cursor();
    seat.write("three.tzx", tape(&["ONE", "TWO", "SIX"], Format::Tzx));
    seat.open("three.tzx");
    assert_eq!(seat.labels(), [" 1 ONE", " 2 TWO", " 3 SIX"]);
    seat.tap(Key::Down);
    assert!(preview(&mut seat).caption.contains("TWO"));
    seat.tap(Key::Enter);
    seat.until(|seat| seat.row(0) == "TWO");
    assert_eq!(seat.status().program, "three.tzx: TWO");

    seat.press_button("3 programs");
    seat.choose("SIX");
    seat.until(|seat| seat.row(0) == "SIX");
}

#[test]
fn real_loading_has_a_switch_and_shows_its_progress() {
    let mut seat = Seat::at_cursor();
    seat.write("one.p", tape(&["ONE"], Format::P));
    seat.perform(Command::Menu);
    seat.choose("Machine");
    seat.choose("real speed");
    seat.use_menu(MenuInput::Close);
    seat.open("one.p");
    seat.until(|seat| seat.status().progress.is_some());
    let mut percents = Vec::new();
    while let Some(percent) = seat.status().progress {
        assert!(seat.status().doing.unwrap().1.ends_with(" left"));
        percents.push(percent);
        seat.frames(10);
    }
    assert!(
        percents.is_sorted() && percents[0] < 5 && percents.last() > Some(&95),
        "{percents:?}"
    );
    seat.until(|seat| seat.row(0) == "ONE");
}

fn choices(seat: &Seat) -> (Model, Ram, Speed, String) {
    let machine = seat.machine();
    (
        machine.model(),
        machine.ram(),
        seat.speed(),
        seat.settings().arrows.to_string(),
    )
}

#[test]
fn each_program_has_its_own_keys_model_ram_and_speed() {
    let mut seat = Seat::at_cursor();
    seat.write("one.p", tape(&["ONE"], Format::P));
    seat.write("two.p", tape(&["TWO"], Format::P));
    seat.open("one.p");
    let usual = choices(&seat);
    for (name, value) in [
        ("model", "zx81"),
        ("ram", "32k"),
        ("speed", "2"),
        ("arrows", "Q,A,O,P,M"),
    ] {
        seat.perform(super::set(name, value));
    }
    let own = (Model::Zx81, Ram::K32, Speed::Times(2.0), "Q,A,O,P,M".into());
    assert_eq!(choices(&seat), own);
    seat.open("two.p");
    assert_eq!(choices(&seat), usual);
    assert!(!seat.path("settings.toml").exists());

    let mut seat = seat.next_launch();
    fs::rename(seat.path("one.p"), seat.path("renamed.p")).unwrap();
    seat.open("renamed.p");
    assert_eq!(choices(&seat), own);
    seat.perform(Command::UseForEveryProgram(SettingKey::Speed));
    seat.open("two.p");
    assert_eq!(seat.speed(), Speed::Times(2.0));
    assert_eq!(
        fs::read_to_string(seat.path("settings.toml")).unwrap(),
        "speed = 2\n"
    );
}

#[test]
fn a_program_named_at_the_launch_gets_its_own_choices_but_flags_come_first() {
    let mut seat = Seat::at_cursor();
    seat.write("ask.bas", "10 INPUT A\n20 PRINT A");
    seat.open("ask.bas");
    seat.perform(super::set("ram", "32k"));
    seat.perform(super::set("speed", "2"));

    let options = Options::default();
    let source = Source::open(&seat.path("ask.bas"), &options).unwrap();
    let mut emulator = Emulator::launch(Some(source.into()), &options).unwrap();
    emulator.apply(Input::Reply(zeddy_session::reply("7").unwrap()));
    let mut setup = Setup::default();
    setup.flags.add(Setting::Speed(Some(Speed::Max)));
    seat.player = Player::new(Session::new(emulator), seat.store(), setup);
    seat.until(|seat| seat.row(0) == "7");
    assert_eq!((seat.machine().ram(), seat.speed()), (Ram::K32, Speed::Max));
}

#[test]
fn a_broken_library_stops_nothing_and_is_never_written_over() {
    for (text, is_readable) in [
        ("recent = [", false),
        ("recent = 3\nprograms = 4\nfolder = []", true),
    ] {
        let mut seat = Seat::at_cursor();
        seat.write("library.toml", text);
        seat.write("a.bas", "10 STOP");
        seat.open("a.bas");
        seat.perform(super::set("speed", "2"));
        assert_eq!(seat.speed(), Speed::Times(2.0));
        assert_eq!(seat.says("library.toml:1"), !is_readable);
        assert_eq!(
            fs::read_to_string(seat.path("library.toml")).unwrap() == text,
            !is_readable
        );
    }
}

#[test]
fn what_is_wrong_with_the_library_is_said_at_the_start_and_the_rest_is_used() {
    let mut seat = Seat::at_cursor();
    let choices = "[programs.fifteen]\nspeed = 2\nram = \"3k\"\n";
    for (text, place) in [
        ("recent = [", "library.toml:1: "),
        (choices, "library.toml:3: "),
    ] {
        seat.write("library.toml", text);
        let session = Session::new(Emulator::power_on(&Options::default()).unwrap());
        seat.player = Player::new(session, seat.store(), Setup::default());
        assert!(seat.says(place), "{text}");
    }
    seat.perform(Command::Open("fifteen".into()));
    assert_eq!(seat.settings().speed, Some(Speed::Times(2.0)));
}

/// The file as it was first written. It must open for ever.
#[test]
fn the_first_form_of_the_library_opens() {
    let mut seat = Seat::at_cursor();
    seat.write("library.toml", include_str!("../data/library.toml"));
    seat.perform(Command::Open("fifteen".into()));
    let (machine, settings) = (seat.machine(), seat.settings());
    assert_eq!((machine.model(), machine.ram()), (Model::Zx81, Ram::K32));
    assert_eq!(settings.speed, Some(Speed::Times(2.0)));
    assert_eq!(settings.arrows, "Q,A,O,P,M".parse().unwrap());
    assert_eq!(seat.session.emulator.options().ramtop, Some(40000));
}
