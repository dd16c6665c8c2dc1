//! How far the machine runs in a frame of real time.

use zeddy_player::Command;
use zeddy_session::settings::Speed;
use zeddy_session::{End, Session};

use super::Seat;

/// The machine's frames in one frame of a host that is infinitely fast.
fn frames_run(seat: &mut Seat) -> f64 {
    let start = seat.emulator().t_states();
    seat.run(1, &|| true, &mut Session::advance);
    let frame = seat.emulator().machine().model().frame_t_states();
    ((seat.emulator().t_states() - start) as f64 / frame as f64 * 100.0).round() / 100.0
}

#[test]
fn a_speed_is_a_multiple_of_the_real_pace_and_a_pause_is_none() {
    let mut seat = Seat::running("10 GOTO 10");
    assert_eq!(frames_run(&mut seat), 1.0);
    for times in [0.25, 8.0] {
        seat.perform(super::set("speed", times));
        assert_eq!(frames_run(&mut seat), times);
    }
    seat.perform(Command::Pause);
    assert_eq!(
        (frames_run(&mut seat), seat.status().speed),
        (0.0, "paused".into())
    );
}

#[test]
fn the_game_is_known_by_its_bytes_and_waits_for_nothing_but_the_player() {
    let mut seat = Seat::running(zeddy_programs::ALL[0].listing);
    assert_eq!(
        (seat.speed(), seat.status().program.as_str()),
        (Speed::Auto, zeddy_programs::ALL[0].title)
    );
    assert!(frames_run(&mut seat) > 1000.0);
    assert!(seat.screen_text().contains("YOUR MOVE"));
    assert_eq!(frames_run(&mut seat), 1.0);
}

#[test]
fn auto_keeps_the_real_pace_in_pause_and_near_inkey() {
    for listing in ["10 PAUSE 1000", "10 IF INKEY$=\"\" THEN GOTO 10"] {
        let mut seat = Seat::new(Some(listing), |setup, _| {
            setup.saved.speed = Some(Speed::Auto)
        });
        frames_run(&mut seat);
        assert_eq!(frames_run(&mut seat), 1.0, "{listing}");
    }
}

#[test]
fn the_editor_catches_up_with_fast_typing_at_once() {
    let mut seat = Seat::at_cursor();
    seat.type_text("10 rem the quick brown fox\n20 rem");
    frames_run(&mut seat);
    assert!(
        seat.row(0).ends_with("REM THE QUICK BROWN FOX"),
        "{}",
        seat.screen_text()
    );
}

#[test]
fn a_run_of_so_many_frames_ends_there_at_any_speed() {
    let mut seat = Seat::new(Some("10 GOTO 10"), |setup, _| {
        setup.saved.speed = Some(Speed::Max)
    });
    seat.session.limit.frames = Some(25);
    assert_eq!(frames_run(&mut seat), 25.0);
    assert!(seat.is_closing() && seat.session.end() == Some(End::Complete));
}

#[test]
fn a_debugger_can_halt_the_machine_and_say_why() {
    let mut seat = Seat::running("10 INPUT A$\n20 PRINT A$");
    seat.type_text("ab\n");
    seat.messages.host_line = Some("Stopped".into());
    let clock = seat.emulator().t_states();
    seat.run(10, &|| true, &mut |_, _| Ok(None));
    assert_eq!(
        (seat.emulator().t_states(), seat.status().speed),
        (clock, "paused".into())
    );
    assert!(seat.says("Stopped"));
    seat.until(|seat| seat.row(0) == "AB");
}

#[test]
fn hurrying_a_load_ends_with_the_load_and_no_hurry_outlasts_its_program() {
    let mut seat = Seat::at_cursor();
    seat.write("loop.bas", "10 GOTO 10");
    seat.perform(super::set("real-tape", true));
    seat.open("loop.bas");
    seat.until(|seat| seat.status().progress.is_some());
    seat.press_button("Hurry");
    assert!(frames_run(&mut seat) > 100.0);
    assert_eq!(
        (seat.status().progress, seat.speed()),
        (None, Speed::Times(1.0))
    );

    seat.until(|seat| seat.emulator().current_line() == Some(10));
    seat.perform(Command::FastForward);
    seat.frames(10);
    assert_eq!(seat.speed(), Speed::Max);
    seat.perform(Command::Reset);
    assert_eq!(seat.speed(), Speed::Times(1.0));
}
