//! The real window, on an X server of each test's own, driven as a user drives it.
//!
//! `cargo test --test window -- --ignored` needs Xvfb, xdotool, xwininfo, xclip and openbox.

#![cfg(target_os = "linux")]

mod collection;
mod desktop;
mod guidance;
mod input;
mod look;
mod shot;

use std::fs;

use zeddy_session::{Emulator, Options};

use desktop::Desktop;
use shot::Shot;
use zeddy_test_support::{Folder, Outcome};

const SETTINGS: &str = ".config/zeddy/settings.toml";
const MENU_SELECTION: u32 = 0xC9302C;
const KEY: u32 = 0xDEDCD3;
const PROBLEM_TEXT: u32 = 0xFF8C82;

/// Waits until the picture is the screen of a machine with no window.
#[track_caller]
fn see_screen_of(desktop: &Desktop, twin: &Emulator) -> Shot {
    desktop.wait_for("the same screen as a headless run", |shot| {
        shot.rows() == Some(twin.screen())
    })
}

fn shows_a_problem(shot: &Shot) -> bool {
    shot.points_of(PROBLEM_TEXT).next().is_some()
}

fn fifteen() -> Emulator {
    let mut game = Emulator::open("fifteen", &Options::default().seed(1)).unwrap();
    game.run().unwrap();
    game
}

/// A tile that is beside the blank.
fn movable_tile(game: &Emulator) -> String {
    let board = game.numbers("A").unwrap();
    let blank = board.iter().position(|&tile| tile == 16.0).unwrap();
    board[blank ^ 1].to_string()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_move_is_played_and_the_picture_follows_the_size_of_the_window() {
    let (mut desktop, mut twin) = (
        Desktop::running("--seed 1 --dump-memory end.bin"),
        fifteen(),
    );
    assert_eq!(
        see_screen_of(&desktop, &twin).text_area(),
        Some((96, 72, 3))
    );
    assert_eq!(
        desktop.xdotool("getwindowfocus getwindowname"),
        "Fifteen Puzzle - zeddy"
    );

    let (before, tile) = (twin.screen(), movable_tile(&twin));
    desktop.type_text("99");
    desktop.keys("BackSpace BackSpace");
    desktop.type_text(&format!("{tile}\n"));
    twin.reply(&tile).unwrap();
    assert_ne!(twin.screen(), before);
    see_screen_of(&desktop, &twin);

    desktop.xdotool("getwindowfocus windowsize 701 555");
    desktop.wait_for("a smaller picture", |shot| {
        matches!(shot.text_area(), Some((.., 2))) && shot.rows() == Some(twin.screen())
    });
    assert_eq!(desktop.quit(), 0);
    let memory = fs::read(desktop.path("end.bin"))
        .unwrap()
        .try_into()
        .unwrap();
    assert_eq!(zeddy_basic::screen::rows(&memory), twin.screen());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_tile_is_clicked_and_a_slip_costs_nothing() {
    let (desktop, mut twin) = (Desktop::running("--seed 1 --scale 2"), fifteen());
    let (left, top, scale) = see_screen_of(&desktop, &twin).text_area().unwrap();
    let tile = movable_tile(&twin);
    let place = |(row, text): (usize, &String)| {
        Some((row, format!("{text} ").find(&format!(" {tile} "))? + 1))
    };
    let (row, column) = twin.screen().iter().enumerate().find_map(place).unwrap();
    desktop.click((left + (column * 8 + 4) * scale, top + (row * 8 + 4) * scale));
    twin.reply(&tile).unwrap();
    see_screen_of(&desktop, &twin);

    desktop.type_text("abc");
    desktop.see("ABC");
    desktop.keys("Return");
    see_screen_of(&desktop, &twin);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn basic_is_typed_as_it_is_spelt_with_no_key_lost() {
    let desktop = Desktop::running("run --scale 2");
    desktop.type_text("10 print \"Hello,  bookkeeper\";(1+2)*1000\n20 print x\nru");
    desktop.see("\nRUk");
    assert!(!shows_a_problem(&desktop.shot().unwrap()));
    desktop.type_text("n\n");
    desktop.see("HELLO,  BOOKKEEPER3000");
    desktop.wait_for("the report in words", shows_a_problem);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_sees_several_keys_held_and_the_arrows_as_its_own() {
    let mut desktop = Desktop::new();
    desktop.write(
        "keys.bas",
        "10 PRINT AT 0,0;\"<\";INKEY$;\">\";PEEK 16421;\" \"\n20 GOTO 10",
    );
    desktop.start("keys.bas --scale 2 --arrows Q,A,O,P");
    // LAST_K has a 0 bit for each half-row with a key down.
    desktop.see("<>255");
    desktop.xdotool("keydown Left");
    desktop.see("<O>223");
    desktop.xdotool("keydown a");
    desktop.see("<>221");
    desktop.xdotool("keyup Left");
    desktop.see("<A>253");
    desktop.xdotool("keyup a key Escape");
    desktop.see("\nD/");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_menu_opens_a_file_and_changes_settings_that_the_next_launch_keeps() {
    let mut desktop = Desktop::new();
    desktop.write(
        "tapes/ramtop.bas",
        "10 PRINT \"TOP \";PEEK 16389;\" MARGIN \";PEEK 16424",
    );
    desktop.start("run --scale 2");
    desktop.keys("F1");
    let menu = desktop.wait_for("the menu", |shot| {
        shot.points_of(MENU_SELECTION).count() > 3000
    });
    // Below the rule under the title is the first row, which is for opening a file.
    desktop.click(menu.points_of(MENU_SELECTION).nth(3000).unwrap());
    // Clicks and keys come by different ways, which keep no order within a frame.
    desktop.wait_for("the list of files", |shot| *shot != menu);
    desktop.type_text("tap\nram\n");
    desktop.see("TOP 128 MARGIN 31");

    desktop.keys("F1 m Return Return z Return");
    desktop.see("TOP 128 MARGIN 55");
    desktop.keys("F1 m Return Down Return 2 Return");
    desktop.see("TOP 72 MARGIN 55");
    assert!(!desktop.path(SETTINGS).exists());
    // The last row of each page is "Use this for every program".
    desktop.keys("F1 m Return Return End Return F1 m Return Down Return End Return");
    assert_eq!(desktop.quit(), 0);
    assert_eq!(
        fs::read_to_string(desktop.path(SETTINGS)).unwrap(),
        "model = \"zx81\"\nram = \"2k\"\n"
    );

    desktop.start("tapes/ramtop.bas --model ts1000 --scale 1");
    desktop.see("TOP 72 MARGIN 31");
    desktop.quit();
    let headless = desktop
        .command(env!("CARGO_BIN_EXE_zeddy"))
        .args(["tapes/ramtop.bas", "--headless"])
        .output()
        .unwrap();
    assert!(headless.stdout.starts_with(b"TOP 128 MARGIN 31"));

    desktop.start("--scale 3");
    desktop.see("YOUR MOVE");
    desktop.hear("the RAM size in your settings was not used");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_broken_settings_file_is_reported_and_left_as_it_is() {
    let mut desktop = Desktop::new();
    desktop.write(SETTINGS, "tv = false\nscale = [");
    desktop.start("run");
    desktop.hear("settings.toml:2: ");
    desktop.wait_for("the message", shows_a_problem);
    desktop.keys("F2");
    desktop.hear("will not be remembered");
    assert_eq!(
        fs::read_to_string(desktop.path(SETTINGS)).unwrap(),
        "tv = false\nscale = ["
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_keyboard_on_the_screen_types_and_follows_the_cursor() {
    let desktop = Desktop::running("run --keywords one-key");
    desktop.keys("F2");
    // The bright print above the second row of keys.
    let highlights = |shot: &Shot| {
        let strip = (shot.height - 242..shot.height - 228)
            .flat_map(|y| (0..shot.width).map(move |x| (x, y)));
        Vec::from_iter(strip.filter(|&(x, y)| shot.pixel(x, y) > 0xB00000))
    };
    let at_k_cursor = desktop.wait_for("the keyboard", |shot| {
        shot.points_of(KEY).count() > 50_000 && !highlights(shot).is_empty()
    });
    let key = |row: usize, column: usize| (118 + column * 116, at_k_cursor.height - 282 + row * 79);
    let (p, shift, b, newline) = (key(1, 9), key(3, 0), key(3, 5), key(2, 9));
    desktop.click(p);
    desktop.see("PRINT l");
    desktop.wait_for("other highlights", |shot| highlights(shot).is_empty());
    [key(0, 5), shift, b, key(0, 6), newline]
        .into_iter()
        .for_each(|key| desktop.click(key));
    desktop.see("42\n");
    desktop.type_text("p7\n");
    desktop.see("7\n");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_listing_and_a_line_are_pasted_and_the_screen_and_listing_copied() {
    let mut desktop = Desktop::running("run --scale 2");
    desktop.copy("10 PRINT \"PASTED\"\n20 PRINT 1.5\n");
    desktop.keys("ctrl+v");
    desktop.hear("loaded");
    desktop.copy("run\n");
    desktop.keys("ctrl+v");
    desktop.see("0/20");
    desktop.keys("ctrl+c");
    desktop.wait("the screen", || {
        desktop
            .clipboard()
            .starts_with("PASTED\n1.5\n")
            .then_some(())
    });
    desktop.keys("ctrl+l");
    desktop.wait("the listing", || {
        desktop
            .clipboard()
            .ends_with("20 PRINT 1.5\n")
            .then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_move_is_undone_by_a_saved_state_and_by_rewind() {
    let (desktop, mut twin) = (Desktop::running("--seed 1 --scale 2"), fifteen());
    let (start, tile) = (twin.clone(), movable_tile(&twin));
    twin.reply(&tile).unwrap();
    let play_the_move = || {
        see_screen_of(&desktop, &start);
        desktop.type_text(&format!("{tile}\n"));
        see_screen_of(&desktop, &twin);
    };
    see_screen_of(&desktop, &start);
    desktop.keys("F6 F5");
    play_the_move();
    desktop.keys("F7");
    play_the_move();
    desktop.xdotool("keydown F8");
    desktop.hear("as far back");
    desktop.xdotool("keyup F8");
    play_the_move();

    let slot = ".local/share/zeddy/states/fifteen-2.state";
    desktop.write(slot, &fs::read(desktop.path(slot)).unwrap()[..100]);
    desktop.keys("F7");
    desktop.hear("cut off");
    see_screen_of(&desktop, &twin);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pictures_are_saved_by_key_and_by_flag_and_the_tv_look_has_scan_lines() {
    let mut desktop = Desktop::running("--seed 1 --screenshot end.png --save-dir .");
    see_screen_of(&desktop, &fifteen());
    desktop.keys("F12 F10 F10");
    desktop.hear("Saved fifteen-1.gif");
    desktop.keys("F1 End Up Up Return t Return F1");
    desktop.wait_for("scan lines", |shot| {
        let [first, second, gap, next] = [0, 1, 2, 3].map(|y| shot.pixel(20, y));
        first > 0xC00000 && first == second && gap < first && next == first
    });
    desktop.quit();
    fifteen().save_screenshot(desktop.path("twin.png")).unwrap();
    let read = |name| fs::read(desktop.path(name)).unwrap();
    assert!(read("fifteen-1.png") == read("twin.png") && read("end.png") == read("twin.png"));
    assert!(read("fifteen-1.gif").starts_with(b"GIF89a"));

    let mut timed = desktop.command(env!("CARGO_BIN_EXE_zeddy"));
    assert!(
        timed
            .args("run --frames 10 --gif flag.gif".split(' '))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(read("flag.gif").starts_with(b"GIF89a"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_watched_listing_is_run_at_each_save_even_if_it_starts_out_wrong() {
    let mut desktop = Desktop::new();
    desktop.write("game.bas", "10 PRINT 1+");
    desktop.start("run --watch game.bas --scale 2");
    desktop.hear("game.bas:1:");
    desktop.wait_for("the error", shows_a_problem);
    desktop.write("game.bas", "10 PRINT \"MENDED\"");
    desktop.see("MENDED");
    desktop.wait_for("the error to go", |shot| !shows_a_problem(shot));
    desktop.write("game.bas", "10 PRINT \"MENDED\"\n20 PRINT (");
    desktop.hear("game.bas:2:");
    desktop.wait_for("the error", shows_a_problem);
    desktop.write("game.bas", "10 PRINT \"AGAIN\"");
    desktop.see("AGAIN");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_typed_program_is_offered_at_the_next_launch_even_after_a_signal() {
    let mut desktop = Desktop::running("run --scale 2");
    desktop.type_text("10 print \"mine\"\n");
    // At the top, since the same text is at the bottom before the line has been entered.
    desktop.wait_for("the line to be listed", |shot| {
        shot.rows().is_some_and(|rows| rows[0].contains("MINE"))
    });
    desktop.terminate();
    desktop.exit_status();
    desktop.hear("is kept in");

    desktop.start("--scale 2");
    desktop.keys("ctrl+u");
    desktop.type_text("run\n");
    desktop.see("MINE\n");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pause_holds_the_machine_and_reset_clears_it() {
    let desktop = Desktop::running("run --scale 2");
    desktop.see("k");
    desktop.keys("F4");
    desktop.type_text("print 123\n");
    desktop.keys("F12");
    desktop.hear("Saved");
    assert_eq!(desktop.see("k").rows().unwrap().concat(), "k");
    desktop.keys("F4");
    desktop.see("123\n");
    desktop.keys("F1 r r Return");
    desktop.wait_for("the K cursor", |shot| {
        shot.rows().is_some_and(|rows| rows.concat() == "k")
    });
}

#[test]
fn with_no_display_the_game_is_played_in_the_terminal() {
    let folder = Folder::new();
    let mut zeddy = folder.command(&[]);
    zeddy
        .env("WAYLAND_DISPLAY", "gone")
        .env("DISPLAY", "no display");
    let outcome = Outcome::of(zeddy, "0\n");
    outcome.assert(0, &["9/155"]);
    assert_eq!(
        outcome.stderr,
        "zeddy: there is no display, so this runs in the terminal\n"
    );
}

#[test]
fn a_headless_run_records_a_gif() {
    let folder = Folder::with(&[("count.bas", "10 FOR I=1 TO 9\n20 PRINT I\n30 NEXT I")]);
    folder.run("count.bas --gif count.gif").ends_with(0);
    // Each frame begins with a graphic control extension.
    let gif = folder.read("count.gif");
    assert!(
        gif.windows(3)
            .filter(|bytes| bytes == b"\x21\xF9\x04")
            .count()
            >= 9
    );
}
