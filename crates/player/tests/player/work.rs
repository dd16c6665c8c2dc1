//! Long work shows a sign, and holds up neither the frames nor the keys.

use std::sync::mpsc::channel;

use tempfile::TempDir;
use zeddy_desktop::Store;
use zeddy_player::{Command, Job};
use zeddy_session::Session;
use zeddy_tape::Format;

use super::library::tape;
use super::{Seat, Unthreaded};

/// After 40 seconds it calls code that it has put at 8K, where there is no RAM until that is fitted.
const LATE_NEED: &str =
    "10 POKE 8192,201\n20 PAUSE 2400\n30 RAND USR 8192\n40 INPUT A\n50 PRINT PEEK 8192;\" \";A";

fn one_frame(seat: &mut Seat) {
    seat.run(1, &|| false, &mut Session::advance);
}

fn run_until_busy(seat: &mut Seat) {
    let is_busy = (0..5000).any(|_| {
        one_frame(seat);
        seat.is_busy()
    });
    assert!(is_busy, "{}", seat.screen_text());
}

fn finish(mut job: Job) {
    while job() {}
}

#[test]
fn a_refit_shows_a_sign_while_frames_keys_and_the_menu_go_on() {
    let (folder, (sender, jobs)) = (TempDir::new().unwrap(), channel());
    let host = Unthreaded(Store::in_folder(folder.path()), Some(sender));
    let mut seat = Seat::on_host(folder, host, None);
    seat.write("late.bas", LATE_NEED);
    seat.open("late.bas");
    run_until_busy(&mut seat);
    let clock = seat.machine().clock();
    (0..600).for_each(|_| one_frame(&mut seat));
    assert!(seat.says("Trying the program with") && seat.machine().clock() == clock);
    seat.perform(Command::Menu);
    assert!(seat.menu().is_some());
    seat.use_menu(zeddy_player::MenuInput::Close);
    seat.paste("7\n");

    finish(jobs.try_recv().unwrap());
    seat.until(|seat| seat.row(0) == "201 7");
    assert!(!seat.says("Trying") && jobs.try_recv().is_err());
}

#[test]
fn a_refit_that_ends_after_another_program_has_opened_changes_nothing() {
    let (folder, (sender, jobs)) = (TempDir::new().unwrap(), channel());
    let host = Unthreaded(Store::in_folder(folder.path()), Some(sender));
    let mut seat = Seat::on_host(folder, host, None);
    seat.write("late.bas", LATE_NEED);
    seat.write("other.bas", "10 PRINT \"OTHER\"");
    seat.open("late.bas");
    run_until_busy(&mut seat);
    seat.open("other.bas");
    finish(jobs.try_recv().unwrap());
    seat.settle();
    assert!(seat.row(0) == "OTHER" && !seat.says("Trying"));

    seat.perform(Command::Undo);
    assert_eq!(seat.status().program, "late.bas");
    seat.settle();
    seat.enter("7\n");
    assert_eq!(seat.row(0), "201 7");
}

#[test]
fn with_no_threads_the_sign_is_up_for_a_frame_before_a_recording_is_read() {
    let mut seat = Seat::fresh();
    let recording = tape(&["ONE", "TWO", "SIX"], Format::Wav);
    assert!(recording.len() > 2 << 20);
    seat.write("long.wav", recording);
    seat.open("long.wav");
    one_frame(&mut seat);
    assert!(seat.says("Reading long.wav"));
    seat.perform(Command::Break);
    seat.frames(3);
    assert!(seat.status().program == "Fifteen Puzzle" && !seat.says("Reading"));

    seat.open("long.wav");
    seat.frames(1);
    seat.choose("TWO");
    seat.until(|seat| seat.row(0) == "TWO");
}
