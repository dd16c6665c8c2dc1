//! Slots and rewind.

use std::fs;

use zeddy_player::{Command, Key, Press};

use super::Seat;

const COUNTER: &str = "10 LET N=0\n20 LET N=N+RND\n30 PRINT AT 0,0;N;INKEY$\n40 GOTO 20";

fn instant(seat: &Seat) -> (u64, Vec<u8>) {
    (
        seat.emulator().t_states(),
        seat.emulator().memory().to_vec(),
    )
}

#[test]
fn each_slot_brings_back_its_own_instant_and_runs_on_the_same() {
    let mut seat = Seat::running(COUNTER);
    seat.frames(40);
    seat.perform(Command::SaveState);
    seat.frames(40);
    let later = instant(&seat);
    seat.perform(Command::NextSlot);
    seat.perform(Command::LoadState);
    assert!(seat.says("Slot 2 is empty"));
    seat.perform(Command::SaveState);

    seat.perform(Command::Slot(1));
    seat.perform(Command::LoadState);
    seat.frames(40);
    assert!(instant(&seat) == later);
    seat.frames(40);
    seat.perform(Command::Slot(2));
    seat.perform(Command::LoadState);
    assert!(instant(&seat) == later);
}

/// Opens FOLDER/game.bas, which prints its folder's name.
fn open_game(seat: &mut Seat, folder: &str) {
    fs::create_dir_all(seat.path(folder)).unwrap();
    let path = seat.path(folder).join("game.bas");
    fs::write(&path, format!("10 PRINT \"{folder}\"")).unwrap();
    seat.perform(Command::Open(path));
    seat.settle();
}

#[test]
fn programs_of_one_name_in_different_folders_have_their_own_slots() {
    let mut seat = Seat::at_cursor();
    for folder in ["A", "B"] {
        open_game(&mut seat, folder);
        seat.perform(Command::LoadState);
        assert!(seat.says("Slot 1 is empty"));
        seat.enter(&format!("print \"saved {folder}\"\n"));
        seat.perform(Command::SaveState);
    }
    // The first has the name that slots have always had.
    assert!(seat.path("states/game-1.state").exists());
    for folder in ["A", "B"] {
        open_game(&mut seat, folder);
        seat.perform(Command::LoadState);
        assert_eq!(seat.row(0), format!("SAVED {folder}"));
    }
}

#[test]
fn a_slot_follows_a_program_that_has_moved_but_is_not_written_over() {
    let mut seat = Seat::at_cursor();
    open_game(&mut seat, "A");
    seat.perform(Command::SaveState);
    let saved = fs::read(seat.path("states/game-1.state")).unwrap();
    fs::remove_dir_all(seat.path("A")).unwrap();
    open_game(&mut seat, "B");
    seat.perform(Command::LoadState);
    assert_eq!(seat.row(0), "A");
    open_game(&mut seat, "B");
    seat.perform(Command::SaveState);
    assert!(fs::read(seat.path("states/game-1.state")).unwrap() == saved);
}

#[test]
fn a_damaged_state_is_refused_and_both_it_and_the_game_are_left_alone() {
    let mut seat = Seat::running(COUNTER);
    seat.perform(Command::SaveState);
    seat.frames(10);
    let (path, before) = (seat.path("states/test-1.state"), instant(&seat));
    let whole = fs::read(&path).unwrap();
    let mut altered = whole.clone();
    altered[whole.len() / 2] ^= 1;
    for (bytes, expected) in [
        (&whole[..whole.len() / 2], "cut off"),
        (&altered, "altered"),
    ] {
        fs::write(&path, bytes).unwrap();
        seat.perform(Command::LoadState);
        assert!(seat.says(expected), "{:?}", seat.status());
        assert!(instant(&seat) == before && fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn a_key_that_was_held_when_a_state_was_saved_does_not_stick() {
    let mut seat = Seat::running(COUNTER);
    seat.frames(60);
    seat.press(Press::of(Key::Char('a')));
    seat.frames(10);
    assert!(!seat.emulator().machine().keys_down().is_empty());
    seat.perform(Command::SaveState);
    seat.release(Key::Char('a'));
    seat.perform(Command::LoadState);
    assert!(seat.emulator().machine().keys_down().is_empty());
}

#[test]
fn holding_the_rewind_key_goes_back_through_the_frames_that_were_shown() {
    let mut seat = Seat::running(COUNTER);
    let mut past = Vec::new();
    for frame in 0..200 {
        if frame == 70 {
            seat.press(Press::of(Key::Char('a')));
        }
        seat.frames(1);
        past.push(instant(&seat).0);
    }
    seat.perform(Command::Rewind);
    let mut last = past.len() - 1;
    while last > 0 {
        seat.frames(1);
        let now = past
            .iter()
            .position(|&clock| clock == seat.emulator().t_states())
            .unwrap();
        assert!(now < last, "stuck at frame {now}");
        last = now;
    }
    seat.frames(1);
    assert!(seat.status().speed == "rewinding" && seat.says("as far back"));
    seat.release(Key::Function(8));
    seat.frames(5);
    assert_eq!(seat.emulator().t_states(), past[5]);
}

#[test]
fn going_back_undoes_a_reply() {
    let mut seat = Seat::running("10 INPUT A\n20 PRINT A");
    seat.frames(200);
    seat.enter("1\n");
    seat.perform(Command::GoBack(3));
    seat.enter("2\n");
    assert_eq!(seat.row(0), "2");
}
