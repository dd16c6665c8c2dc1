//! Keys and clicks under a window manager, on other layouts, and under sway.

use std::process::Command;

use crate::KEY;
use crate::desktop::Desktop;
use crate::shot::Shot;

/// Shows the key that is down, and the half-rows that have one.
const KEYS: &str = "10 PRINT AT 0,0;\"<\";INKEY$;\">\";PEEK 16421;\" \"\n20 GOTO 10";

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().expect("a tool is not on PATH");
    String::from_utf8_lossy(&output.stdout).into()
}

/// Clicks the drawn keyboard's 1 twenty times, with no time between down and up.
fn every_instant_click_arrives(desktop: &Desktop) {
    let first_key = |shot: &Shot| {
        let is_wide = |&(x, y): &(usize, usize)| (x..x + 20).all(|x| shot.pixel(x, y) == KEY);
        shot.points_of(KEY).find(is_wide)
    };
    desktop.keys("F2");
    desktop.wait_for("the keyboard", |shot| first_key(shot).is_some());
    desktop.type_text("rem x");
    let (x, y) = first_key(&desktop.see("REM X")).unwrap();
    let (window, x, y) = (desktop.window().unwrap(), x + 10, y + 10);
    desktop.xdotool(&format!("mousemove --window {window} {x} {y}"));
    // Each is awaited, since openbox itself drops a click that comes while it passes on the last.
    for clicks in 1..=20 {
        desktop.xdotool("click --delay 0 1");
        desktop.see(&format!("REM X{}l", "1".repeat(clicks)));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn under_a_window_manager_no_click_is_lost_and_a_typo_is_corrected() {
    let mut desktop = Desktop::of_size("1920x1080");
    desktop.start_window_manager();
    desktop.start("run --scale 2");
    desktop.type_text("10 pritn 2^3\n");
    desktop.hear("`PRITN` is not a keyword: did you mean `PRINT`?");
    desktop.see("10 sPRITN 2**3l");
    desktop.keys("Home Right Right Right Right Right Right Delete Right t Return r Return");
    desktop.see("0/10");
    desktop.see("8\n");
    every_instant_click_arrives(&desktop);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_game_gets_held_digits_on_azerty_and_held_letters_on_a_russian_layout() {
    // Each key is given by its code: 12 is the US 3, 15 the 6, 24 the Q and 33 the P.
    for (layout, first, shown, second, both) in [
        ("fr", 12, "<3>247", 15, "<>231"),
        ("ru", 24, "<Q>251", 33, "<>219"),
    ] {
        let mut desktop = Desktop::new();
        // The server takes the layout of xdotool's keyboard at its first key.
        desktop.keys("Shift_L");
        output_of(desktop.command("setxkbmap").arg(layout));
        desktop.write("keys.bas", KEYS);
        desktop.start("keys.bas --scale 2");
        desktop.see("<>255");
        desktop.xdotool(&format!("keydown {first}"));
        desktop.see(shown);
        desktop.xdotool(&format!("keydown {second}"));
        desktop.see(both);
        desktop.xdotool(&format!("keyup {second}"));
        desktop.see(shown);
        desktop.xdotool(&format!("keyup {first}"));
        desktop.see("<>255");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, sway, Xwayland and wl-clipboard"]
fn under_sway_keys_repeat_and_clicks_and_the_clipboard_work_with_or_without_xwayland() {
    for (has_xwayland, shell) in [(false, "xdg_shell"), (true, "xwayland")] {
        let mut desktop = Desktop::new();
        desktop.start_sway(has_xwayland);
        desktop.start("run");
        let tree = output_of(desktop.client("swaymsg").args(["-t", "get_tree", "--raw"]));
        assert!(tree.contains(&format!("\"shell\": \"{shell}\"")), "{tree}");

        desktop.type_text("rem ");
        desktop.xdotool("keydown z");
        desktop.see("REM ZZZZ");
        desktop.xdotool("keyup z key Escape");
        let mut copy = desktop.client("wl-copy");
        assert!(copy.arg("print 6*7").status().unwrap().success());
        desktop.keys("ctrl+v");
        desktop.see("6*7");
        desktop.keys("Return");
        desktop.see("42\n");
        desktop.keys("ctrl+c");
        desktop.wait("the screen to be copied", || {
            let text = output_of(&mut desktop.client("wl-paste"));
            text.starts_with("42\n").then_some(())
        });
        every_instant_click_arrives(&desktop);
        assert_eq!(desktop.quit(), 0);
    }
}
