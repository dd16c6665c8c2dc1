//! A game's keys on the drawn keyboard, setting the arrows, and the lesson in full screen.

use crate::desktop::Desktop;
use crate::shot::{PAPER, Shot};

const KEY_OF_GAME: u32 = 0xF7D27E;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_games_keys_light_up_and_the_arrows_are_set_with_the_game_in_view() {
    let mut desktop = Desktop::new();
    desktop.write(
        "count.bas",
        "10 LET S=0\n20 PRINT AT 0,0;\"SCORE \";S\n30 IF INKEY$=\"W\" THEN LET S=S+1\n40 GOTO 20",
    );
    desktop.start("count.bas --scale 2 --keyboard");
    desktop.wait_for("a key that is lit", |shot| {
        shot.points_of(KEY_OF_GAME).count() > 200
    });
    desktop.keys("ctrl+k w");
    desktop.see("SCORE 0");
    desktop.keys("ctrl+k");
    for score in 1..=3 {
        desktop.keys("Up");
        desktop.see(&format!("SCORE {score}\n"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn full_screen_has_no_panel_until_the_lesson_has_something_to_say() {
    let mut desktop = Desktop::of_size("1366x768");
    desktop.start("run --full-screen");
    let is_all_picture = |shot: &Shot| shot.height == 768 && shot.pixel(683, 767) == PAPER;
    desktop.wait_for("the picture alone", is_all_picture);
    desktop.keys("ctrl+e");
    desktop.wait_for("the panel", |shot| !is_all_picture(shot));
    desktop.keys("ctrl+e");
    desktop.wait_for("the picture alone again", is_all_picture);
}
