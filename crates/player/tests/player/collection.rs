//! Searching a collection, its favourites and marks, and the pictures of its programs.

use zeddy_machine::Border;
use zeddy_player::{Command, Key, MenuInput, Press, Row};
use zeddy_session::{Emulator, Options};
use zeddy_tape::Format;

use super::Seat;
use super::library::tape;

fn control(seat: &mut Seat, letter: char) {
    seat.press(Press {
        control: true,
        ..Press::of(Key::Char(letter))
    });
}

fn finish_search(seat: &mut Seat) {
    seat.until(|seat| !seat.labels().contains(&"Searching…"));
}

fn labels_where(seat: &Seat, is_so: fn(&Row) -> bool) -> Vec<&str> {
    let rows = seat.menu().unwrap().rows.iter().filter(|row| is_so(row));
    rows.map(|row| row.label.as_str()).collect()
}

#[test]
fn numbers_in_names_sort_as_numbers() {
    let mut seat = Seat::fresh();
    let names = [
        "2.p",
        "10.p",
        "a.p",
        "Game 1.p",
        "game 02.p",
        "game 9b.p",
        "Game 10.p",
        "game 99999999999999999999999.p",
        "game x.p",
    ];
    names
        .iter()
        .for_each(|it| seat.write(&format!("tapes/{it}"), ""));
    seat.browse("tapes/");
    assert_eq!(seat.labels()[1..], names);
}

#[test]
fn a_search_goes_through_subfolders_and_inside_tapes() {
    let mut seat = Seat::fresh();
    for name in [
        "maze.bas",
        "a/b/Amazed.bas",
        "z/maze 10.bas",
        "z/maze 9.bas",
        ".hidden/maze.bas",
    ] {
        seat.write(&format!("tapes/{name}"), "10 STOP");
    }
    seat.write("tapes/a/side 1.tzx", tape(&["ONE", "MAZERS"], Format::Tzx));
    seat.write("tapes/a/mazes.tzx", tape(&["MAZE"], Format::Tzx));
    seat.write("tapes/a/broken.tzx", "ZXTape!");
    seat.write("tapes/a/maze.jpg", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(seat.path("tapes"), seat.path("tapes/a/loop")).unwrap();
    seat.browse("tapes/MAZE");
    assert_eq!(seat.labels(), ["maze.bas"]);
    finish_search(&mut seat);
    let rows = seat.menu().unwrap().rows.iter();
    let found = rows.map(|row| format!("{} {}", row.label, row.detail.replace('\\', "/")));
    assert_eq!(
        Vec::from_iter(found),
        [
            "maze.bas ",
            "mazes.tzx a/",
            "maze 9.bas z/",
            "maze 10.bas z/",
            "Amazed.bas a/b/",
            "MAZERS in side 1.tzx"
        ]
    );
    seat.type_text("r\n");
    assert!(seat.menu().is_none());
    seat.until(|seat| seat.row(0) == "MAZERS");
}

#[test]
fn a_search_is_done_a_slice_at_a_time_and_moves_no_row() {
    let mut seat = Seat::fresh();
    (0..600).for_each(|it| seat.write(&format!("tapes/{}/game {it}.p", it / 10), ""));
    seat.browse("tapes/game");
    seat.frames(3);
    assert_eq!(seat.labels().len(), 21);
    (0..5).for_each(|_| seat.tap(Key::Down));
    seat.until(|seat| seat.labels().last() == Some(&"And 100 more: type more of the name"));
    assert_eq!(seat.labels()[seat.menu().unwrap().selected], "game 5.p");
    seat.type_text(" 599");
    finish_search(&mut seat);
    assert_eq!(seat.labels(), ["game 599.p"]);
    seat.type_text("x");
    assert_eq!(seat.labels(), ["No name has that in it"]);
}

#[test]
fn favourites_outlast_the_run() {
    let mut seat = Seat::fresh();
    for name in ["a", "b", "c"] {
        seat.write(&format!("tapes/{name}.bas"), format!("10 PRINT \"{name}\""));
    }
    seat.browse("tapes/");
    control(&mut seat, 'f');
    assert!(!seat.labels().contains(&"Favourites"));
    seat.type_text("bas");
    for row in [0, 1, 2, 0] {
        seat.use_menu(MenuInput::Favourite(row));
    }
    assert_eq!(
        labels_where(&seat, |it| it.is_favourite == Some(true)),
        ["b.bas", "c.bas"]
    );
    seat.perform(Command::Menu);
    seat.choose("Built-in");
    control(&mut seat, 'f');

    let mut seat = seat.next_day("fifteen".as_ref());
    std::fs::remove_file(seat.path("tapes/c.bas")).unwrap();
    seat.perform(Command::Menu);
    seat.choose("Favourites");
    assert_eq!(seat.labels(), ["b.bas", "Bricks"]);
    seat.tap(Key::Enter);
    seat.until(|seat| seat.row(0) == "B");
}

#[test]
fn a_game_in_progress_is_marked_and_one_that_was_only_opened_is_not() {
    let mut seat = Seat::fresh();
    for (name, reply) in [("left", "1\n"), ("seen", ""), ("running", "2\n")] {
        let path = format!("tapes/{name}.bas");
        seat.write(&path, "10 INPUT A\n20 GOTO 10");
        seat.open(&path);
        seat.settle();
        seat.enter(reply);
    }
    for _ in 0..2 {
        seat.browse("tapes/");
        assert_eq!(
            labels_where(&seat, |it| it.is_in_progress),
            ["left.bas", "running.bas"]
        );
        seat = seat.next_day("fifteen".as_ref());
    }
}

#[test]
fn the_grid_has_a_picture_of_each_program_and_is_moved_through_by_the_arrows() {
    let mut seat = Seat::fresh();
    let listing = |number| format!("10 PRINT {number}");
    (1..=14).for_each(|it| seat.write(&format!("tapes/{it}.bas"), listing(it)));
    seat.browse("tapes/");
    control(&mut seat, 'e');
    let mut seat = {
        seat.tap(Key::Escape);
        seat.next_day("fifteen".as_ref())
    };
    seat.perform(Command::Browse);
    let grid = |seat: &Seat| seat.menu().unwrap().grid.clone().unwrap();
    seat.until(|seat| grid(seat).previews[1..].iter().all(Option::is_some));
    for (number, preview) in grid(&seat).previews.iter().enumerate().skip(1) {
        let mut twin = Emulator::from_listing(&listing(number), &Options::default()).unwrap();
        twin.run_frames(50).unwrap();
        assert!(preview.as_ref().unwrap().picture == Some(twin.picture(Border::Small)));
    }
    [
        Key::Right,
        Key::Right,
        Key::Down,
        Key::Down,
        Key::Down,
        Key::Left,
    ]
    .into_iter()
    .for_each(|it| seat.tap(it));
    assert_eq!((grid(&seat).first, grid(&seat).previews.len()), (12, 3));
    seat.tap(Key::Enter);
    seat.until(|seat| seat.row(0) == "13");
}

#[test]
fn a_preview_goes_past_a_title_but_makes_no_move_in_a_game() {
    const GAME: &str = "100 CLS\n110 PRINT AT 9,4;\"THE GAME ITSELF, IN PLAY\"\n\
        120 IF INKEY$<>\"\" THEN PRINT AT 0,0;\"X\"\n130 GOTO 120";
    let mut twin = Emulator::from_listing(GAME, &Options::default()).unwrap();
    twin.run_frames(50).unwrap();
    for title in [
        "",
        "10 PRINT \"ANY KEY\"\n20 PAUSE 40000\n30 IF INKEY$<>\"\" THEN GOTO 30\n",
        "10 PRINT \"PRESS J TO START\"\n20 IF INKEY$<>\"J\" THEN GOTO 20\n30 IF INKEY$<>\"\" THEN GOTO 30\n",
        "10 PRINT \"TITLE\"\n20 INPUT A$\n30 CLS\n40 PRINT AT 5,5;\"RULES\"\n50 IF INKEY$<>\"S\" THEN GOTO 50\n60 IF INKEY$<>\"\" THEN GOTO 60\n",
    ] {
        let mut seat = Seat::fresh();
        seat.write("tapes/a.bas", format!("{title}{GAME}"));
        seat.browse("tapes/a.");
        let picture = |seat: &Seat| seat.menu().unwrap().preview.as_ref()?.picture.clone();
        seat.until(|seat| picture(seat).is_some());
        assert!(
            picture(&seat) == Some(twin.picture(Border::Small)),
            "{title}"
        );
    }
}

#[test]
fn a_preview_keeps_a_full_title_if_only_a_question_follows() {
    let title =
        "10 FOR I=1 TO 9\n20 PRINT \"A TITLE THAT FILLS THE SCREEN\"\n30 NEXT I\n40 PAUSE 40000";
    let mut twin = Emulator::from_listing(title, &Options::default()).unwrap();
    twin.run_frames(200).unwrap();
    let mut seat = Seat::fresh();
    seat.write(
        "tapes/a.bas",
        format!("{title}\n50 CLS\n60 PRINT \"LEVEL?\"\n70 INPUT A"),
    );
    seat.browse("tapes/a.");
    let picture = |seat: &Seat| seat.menu().unwrap().preview.as_ref()?.picture.clone();
    seat.until(|seat| picture(seat).is_some());
    assert!(picture(&seat) == Some(twin.picture(Border::Small)));
}

/// The file as it was first written with a collection in it. It must open for ever.
#[test]
fn a_library_with_favourites_a_grid_and_a_program_s_roms_opens() {
    let mut seat = Seat::fresh();
    seat.write(
        "library.toml",
        include_str!("../data/library-collection.toml"),
    );
    seat.write("roms/00000000/mine.rom", super::shelf::own_rom(1));
    seat.write("board.rom", [7; 1024]);
    seat.write("card/a.bas", "10 STOP");
    seat.perform(Command::Menu);
    seat.choose("Favourites");
    assert!(seat.menu().unwrap().grid.is_some());
    seat.choose("Snake");
    assert!(seat.machine().firmware().image() == super::shelf::own_rom(1));
    assert_eq!(seat.machine().memory()[8192], 7);
    assert_eq!(seat.emulator().options().card, Some(seat.path("card")));
    assert_eq!(seat.settings().arrows.to_string(), "Q,6,O,P,M,X=H");
}
