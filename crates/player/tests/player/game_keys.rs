//! Finding a game's keys, arrows to suit them, and setting the arrows by hand.

use zeddy_machine::Keys;
use zeddy_player::{Command, Key, Press};
use zeddy_session::Session;
use zeddy_session::settings::PadButton;
use zeddy_test_support::data;

use super::{Seat, set};

/// It begins in a corner, behind a title, and steers with keys that no custom gives.
const GAME: &str = r#"10 PRINT "PRESS ANY KEY"
20 IF INKEY$="" THEN GOTO 20
30 CLS
40 LET X=0
50 LET Y=0
60 PRINT AT Y,X;"O"
70 LET K$=INKEY$
80 IF K$="" THEN GOTO 70
90 PRINT AT Y,X;" "
100 LET X=X+(K$="G" AND X<31)-(K$="D" AND X>0)
110 LET Y=Y+(K$="V" AND Y<21)-(K$="R" AND Y>0)
120 IF K$="P" THEN STOP
130 GOTO 60"#;

fn keys(names: &str) -> Keys {
    let keys = names.split_whitespace().map(|it| Keys::named(it).unwrap());
    keys.fold(Keys::NONE, |all, key| all | key)
}

/// Frames of a host that has time to spare.
fn wait(seat: &mut Seat, frames: u32) {
    (0..frames).for_each(|_| seat.run(1, &|| true, &mut Session::advance));
}

#[test]
fn keys_are_found_past_a_title_and_off_a_wall_and_arrows_are_offered() {
    let mut seat = Seat::running(GAME);
    wait(&mut seat, 900);
    assert!(
        seat.says("This game's keys are R P D G V."),
        "{:?}",
        seat.status()
    );
    assert!(!seat.says("arrows and Space press"));
    assert_eq!(seat.game_keys(), keys("R V D G P"));
    // It was all done on copies.
    assert_eq!(seat.row(0), "PRESS ANY KEY");
    assert!(seat.emulator().timeline().inputs().is_empty());

    seat.press_button("Use R V D G");
    assert!(seat.says("The arrows and Space press R V D G"));
    assert!(seat.status().buttons.iter().all(|it| !it.is_remedy));
    for key in [Key::Enter, Key::Right, Key::Down] {
        seat.tap(key);
        seat.frames(100);
    }
    assert_eq!(seat.row(1), " O");
    seat.perform(Command::Reset);
    assert_eq!(seat.game_keys(), Keys::NONE);
}

#[test]
fn the_built_in_games_show_the_keys_that_the_manual_gives_and_no_others() {
    for (name, expected) in [("bricks", "5 8 0 SPACE Q"), ("lander", "5 7 8 0 SPACE Q")] {
        let mut seat = Seat::at_cursor();
        seat.perform(Command::OpenBuiltIn(name));
        seat.perform(set("speed", 1));
        wait(&mut seat, 500);
        assert_eq!(
            seat.game_keys(),
            keys(expected),
            "{name}: {:?}",
            seat.status().lines
        );
        assert!(
            seat.status().buttons.iter().all(|it| !it.is_remedy),
            "{name}"
        );
    }
}

#[test]
fn a_game_of_squares_is_not_told_about_arrows() {
    let mut seat = Seat::running(
        r#"10 LET K$=INKEY$
20 IF K$>="A" AND K$<="H" THEN PRINT AT 0,0;K$
30 IF K$>="1" AND K$<="8" THEN PRINT AT 0,1;K$
40 GOTO 10"#,
    );
    wait(&mut seat, 200);
    assert_eq!(seat.game_keys(), keys("A B C D E F G H 1 2 3 4 5 6 7 8"));
    assert!(!seat.says("arrows"), "{:?}", seat.status());
}

#[test]
fn the_arrows_and_a_gamepads_buttons_are_set_with_the_game_in_view() {
    let mut seat = Seat::at_cursor();
    seat.write("echo.bas", super::games::ECHO);
    seat.open("echo.bas");
    seat.until(|seat| seat.says("arrows and Space"));
    seat.press_button("Set the arrows");
    let clock = seat.machine().clock();
    seat.frames(5);
    assert!(seat.menu().is_none() && seat.says("key for Up") && seat.machine().clock() == clock);
    seat.type_text("q");
    seat.tap(Key::Tab);
    seat.tap(Key::Pad(PadButton::X));
    assert!(seat.says("gamepad's X button"));
    seat.type_text("ho");
    seat.tap(Key::Zx81(keys("P")));
    seat.type_text("m");
    assert_eq!(seat.settings().arrows.to_string(), "Q,6,O,P,M,X=H");

    // Esc changes nothing, and is no BREAK.
    seat.press_button("Set the arrows");
    seat.type_text("z");
    seat.press(Press::of(Key::Escape));

    let mut seat = seat.next_launch();
    seat.open("echo.bas");
    seat.until(|seat| seat.machine().polls_keyboard());
    let pad = [PadButton::X, PadButton::Y, PadButton::B].map(Key::Pad);
    (pad.into_iter().chain([Key::Up])).for_each(|key| seat.tap(key));
    seat.frames(150);
    assert_eq!(seat.row(0), "HMQ");
}

/// Each game's file, the keys that its own instructions give, and what a player does to get past any
/// INPUT before them: a key, or a number of frames to wait.
const REAL_GAMES: &str = include_str!("../data/real-game-keys.txt");

#[test]
#[ignore = "needs ZEDDY_REAL_PROGRAMS and ZEDDY_ORIGINAL_ROM"]
fn four_in_five_real_games_show_every_key_in_their_instructions_needs_data() {
    let (mut games, mut complete) = (0, 0);
    for line in REAL_GAMES.lines().filter(|line| !line.starts_with('#')) {
        let [name, given, start] = Vec::from_iter(line.split('|').map(str::trim))[..] else {
            panic!("{line}");
        };
        let mut seat = Seat::at_cursor();
        // A ROM that is chosen with no program loaded is for every program.
        seat.perform(Command::UseRom(data::original_rom()));
        seat.perform(Command::Open(data::real_program(name)));
        seat.use_menu(zeddy_player::MenuInput::Close);
        for step in start.split_whitespace() {
            match step.parse() {
                Ok(frames) => seat.frames(frames),
                Err(_) => seat.tap(Key::Zx81(keys(step))),
            }
        }
        // Half a minute at most, in which the player touches nothing.
        let (given, mut shown, mut frames) = (keys(given), Keys::NONE, 0);
        while frames < 1500 && !shown.contains(given) {
            wait(&mut seat, 50);
            (shown, frames) = (seat.game_keys(), frames + 50);
        }
        let names = |keys: Keys| Vec::from_iter(keys.names()).join(" ");
        let (missed, others) = (names(given.without(shown)), names(shown.without(given)));
        println!(
            "{name}: {} s; missed [{missed}]; others [{others}]",
            frames / 50
        );
        games += 1;
        complete += usize::from(missed.is_empty());
    }
    println!("{complete} of {games}");
    assert!(games >= 20 && complete * 5 >= games * 4);
}
