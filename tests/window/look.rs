//! Full screen, the window's size on a small screen, and the side panel.

use crate::desktop::Desktop;
use crate::shot::{INK, PAPER, Shot};

fn size(shot: &Shot) -> (usize, usize) {
    (shot.width, shot.height)
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn f11_fills_the_screen_and_comes_back_with_and_without_a_window_manager() {
    for has_manager in [true, false] {
        let mut desktop = Desktop::of_size("1920x1080");
        if has_manager {
            desktop.start_window_manager();
        }
        desktop.start("run --scale 2");
        let usual = size(&desktop.see("k"));
        desktop.keys("F11 ctrl+b");
        desktop.type_text("print 6*7\n");
        // With no status panel, the picture is as tall as the screen.
        desktop.wait_for("a picture of full height", |shot| {
            size(shot) == (1920, 1080)
                && [0, 1079].map(|y| shot.pixel(960, y)) == [PAPER; 2]
                && shot.rows().is_some_and(|rows| rows[0] == "42")
        });
        desktop.keys("F11");
        desktop.wait_for("the window again", |shot| size(shot).0 == usual.0);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn on_a_small_screen_the_window_fits_and_the_keyboard_leaves_the_picture_large() {
    let mut desktop = Desktop::of_size("1366x768");
    desktop.start_window_manager();
    desktop.start("run");
    let before = desktop.see("k");
    assert!(before.height < 768 - 20);
    desktop.keys("F2");
    desktop.wait_for("the keyboard under a picture of twice the size", |shot| {
        shot.points_of(crate::KEY).count() > 50_000
            && shot.height == before.height
            && shot.text_area().is_some_and(|(.., scale)| scale >= 2)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_side_panel_widens_the_window_and_inverse_video_swaps_ink_and_paper() {
    let mut desktop = Desktop::new();
    desktop.write("a.bas", "10 PRINT \"HI\"\n20 INPUT A");
    desktop.start("a.bas --scale 2");
    // The cursor is the last thing that the program draws.
    let before = desktop.see(&format!("HI{}l", "\n".repeat(23)));
    desktop.keys("ctrl+p");
    desktop.wait_for("a wider window with the same picture", |shot| {
        shot.width > before.width + 250 && shot.rows() == before.rows()
    });
    desktop.keys("F1 End Up Up Return i Return F1");
    desktop.wait_for("a dark border", |shot| shot.pixel(100, 20) == INK);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_server_that_shares_no_memory_is_sent_the_picture() {
    let mut desktop = Desktop::with_options("1280x1024", &["-extension", "MIT-SHM"]);
    desktop.start("run");
    desktop.type_text("print 6*7\n");
    desktop.see("42\n");
}
