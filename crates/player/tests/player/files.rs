//! Opening and watching files, pictures, and programs that were never saved.

use std::fs::{self, File};

use zeddy_desktop::Store;
use zeddy_player::{Command, Player, Setup};
use zeddy_session::Session;
use zeddy_session::{Emulator, Options};

use super::Seat;

#[test]
fn a_file_that_will_not_open_leaves_the_program_running() {
    let mut seat = Seat::running("10 INPUT A\n20 PRINT A*2");
    fs::write(seat.path("empty.p"), "").unwrap();
    let path = seat.path("empty.p");
    seat.perform(Command::Open(path));
    assert!(seat.says("empty.p"));
    // Esc puts the message away, and is not BREAK as well.
    seat.perform(Command::Break);
    seat.enter("21\n");
    assert!(seat.row(0) == "42" && !seat.says("empty.p"));
}

#[test]
fn a_watched_file_is_run_at_each_save_and_an_error_stays_until_it_is_mended() {
    let mut seat = Seat::new(Some("10 PRINT 1"), |setup, folder| {
        setup.watch = Some(folder.join("game.bas"))
    });
    fs::write(seat.path("game.bas"), "10 PRINT 22").unwrap();
    seat.until(|seat| seat.row(0) == "22");

    fs::write(seat.path("game.bas"), "10 PRINT 333+").unwrap();
    seat.until(|seat| seat.says("game.bas:1:"));
    seat.frames(1000);
    assert!(seat.says("10 PRINT 333+") && seat.row(0) == "22");

    // Some editors take the file away, and rename a new one into its place.
    fs::remove_file(seat.path("game.bas")).unwrap();
    seat.frames(30);
    fs::write(seat.path("new"), "10 PRINT 4").unwrap();
    fs::rename(seat.path("new"), seat.path("game.bas")).unwrap();
    seat.until(|seat| seat.row(0) == "4");
    assert!(!seat.says("333"));
}

#[test]
fn a_typed_program_is_offered_at_the_next_launch_until_it_is_saved() {
    let mut seat = Seat::at_cursor();
    seat.enter("10 print 6*7\n20 goto 20\n");
    seat.type_text("run\n");
    seat.until(|seat| seat.row(0) == "42");

    let mut seat = seat.next_launch().next_launch();
    assert!(seat.says("was not saved"));
    seat.perform(Command::RestoreUnsaved);
    seat.enter("20\nrun\n");
    assert_eq!([seat.row(0), seat.row(23)], ["42", "0/10"]);

    seat.enter("save \"answer\"\n");
    assert!(seat.path("ANSWER.p").exists());
    assert!(!seat.next_launch().says("was not saved"));
}

#[test]
fn a_line_is_kept_even_if_the_editor_is_still_listing_it() {
    let mut seat = Seat::at_cursor();
    seat.type_text("10 print 6*7\n");
    seat.until(|seat| seat.row(0).contains("10"));
    let mut seat = seat.next_launch();
    seat.perform(Command::RestoreUnsaved);
    seat.enter("run\n");
    assert_eq!(seat.row(0), "42");
}

#[test]
fn a_typed_program_outlives_new_a_reset_and_a_change_of_ram() {
    let mut seat = Seat::at_cursor();
    seat.enter("10 print 1\n");
    let listing = seat.listing_text().unwrap();
    seat.perform(super::set("ram", "2k"));
    seat.settle();
    assert_eq!(seat.listing_text().unwrap(), listing);

    seat.enter("20 print 2\nnew\n10 print 3\n");
    seat.perform(Command::Reset);
    seat.perform(Command::DismissUnsaved);
    assert!(seat.path("unsaved/dismissed/typed-1.p").exists());
    seat.perform(Command::RestoreUnsaved);
    seat.enter("run\n");
    assert_eq!([seat.row(0), seat.row(1)], ["1", "2"]);
}

#[test]
fn two_players_at_once_never_share_a_typed_program() {
    let mut first = Seat::at_cursor();
    first.enter("10 print 1\n");
    let mut second = Seat::at_cursor();
    let session = Session::new(Emulator::power_on(&Options::default()).unwrap());
    second.player = Player::new(
        session,
        Store::in_folder(first.folder.path()),
        Setup::default(),
    );
    assert!(!second.says("was not saved"));
    second.enter("10 print 2\n");
    first.enter("20 print 11\n");
    drop(second);

    let mut seat = first.next_launch();
    let mut programs = [(); 2].map(|()| {
        seat.perform(Command::RestoreUnsaved);
        seat.enter("run\n");
        let printed = seat.row(0) + &seat.row(1);
        seat.enter("save \"a\"\n");
        printed
    });
    programs.sort();
    assert_eq!(programs, ["111", "2"]);
}

#[test]
fn a_program_that_only_changes_itself_is_not_kept() {
    let mut seat = Seat::running("10 REM A\n20 POKE 16514,39");
    seat.enter("print 1\n");
    assert!(!seat.next_launch().says("was not saved"));
}

#[test]
fn a_screenshot_never_replaces_another() {
    let mut seat = Seat::running("10 INPUT A");
    seat.perform(Command::Screenshot);
    seat.enter("1\n");
    seat.frames(3);
    seat.perform(Command::Screenshot);
    let [first, second] =
        ["test-1.png", "test-2.png"].map(|name| fs::read(seat.path(name)).unwrap());
    assert!(first.starts_with(b"\x89PNG") && first != second);
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_picture() {
    let mut seat = Seat::running("10 FOR I=1 TO 10\n20 PRINT AT I,I;I\n30 NEXT I");
    seat.perform(Command::RecordGif);
    seat.frames(599);
    seat.perform(Command::RecordGif);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options
        .read_info(File::open(seat.path("test-1.gif")).unwrap())
        .unwrap();
    let (mut shown, mut centiseconds, mut count) = (vec![0; 320 * 240], 0, 0);
    for frame in decoder.into_iter().map(Result::unwrap) {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (place, pixel) in frame.buffer.chunks(4).enumerate() {
            shown[(top + place / width) * 320 + left + place % width] =
                u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
        }
        (centiseconds, count) = (centiseconds + frame.delay, count + 1);
    }
    assert!(shown == seat.picture().pixels);
    assert!(
        (1000..=1002).contains(&centiseconds) && (10..30).contains(&count),
        "{centiseconds} cs in {count} frames"
    );
}
