//! Nothing that a user made is lost, and any slip can be undone.

use std::collections::BTreeSet;
use std::path::PathBuf;

use zeddy_basic::{image, program};
use zeddy_player::{Command, Host, Key, Player, Setup};
use zeddy_session::files::{Files, MemoryFiles};
use zeddy_session::settings::Setting;
use zeddy_session::{Emulator, Session};

use super::{Seat, set};

const GAME: &str = "10 LET N=0\n20 INPUT A\n30 LET N=N+A\n40 PRINT AT 0,0;N\n50 GOTO 20";
const COSTLY: &str = "10 DIM A(4000)";

fn instant(player: &Player) -> (u64, Vec<u8>) {
    let emulator = player.emulator();
    (emulator.t_states(), emulator.memory().to_vec())
}

fn playing(total: &str) -> Seat {
    let mut seat = Seat::at_cursor();
    seat.write("game.bas", GAME);
    seat.open("game.bas");
    seat.settle();
    seat.enter(&format!("{total}\n"));
    seat
}

#[test]
fn each_undo_goes_further_back_and_the_machine_that_it_replaces_is_kept_too() {
    let mut seat = playing("7");
    let mut past = Vec::new();
    for slip in [
        Command::Restart,
        Command::OpenBuiltIn("fifteen"),
        Command::Reset,
    ] {
        past.push(instant(&seat));
        seat.perform(slip);
        seat.frames(20);
    }
    let last = instant(&seat);
    for expected in past.iter().rev() {
        seat.perform(Command::Undo);
        assert!(instant(&seat) == *expected);
    }
    seat.enter("1\n");
    assert_eq!(seat.row(0), "8");
    seat.perform(Command::ChooseEarlier);
    seat.choose("BASIC");
    assert!(instant(&seat) == last);
}

#[test]
fn undoing_a_change_of_ram_puts_the_setting_back() {
    let mut seat = playing("7");
    seat.perform(set("ram", "2k"));
    seat.perform(Command::Undo);
    assert_eq!((seat.row(0), seat.settings().ram), ("7".into(), None));
    let mut seat = seat.next_launch();
    seat.open("game.bas");
    assert_eq!(seat.machine().ram().kilobytes(), 16);
}

#[test]
fn a_slot_that_was_saved_over_comes_back() {
    let mut seat = playing("7");
    seat.perform(Command::SaveState);
    seat.enter("1\n");
    seat.perform(Command::SaveState);
    seat.perform(Command::Undo);
    assert_eq!(seat.row(0), "8");
    seat.perform(Command::LoadState);
    assert_eq!(seat.row(0), "7");
}

#[test]
fn the_last_game_is_offered_at_the_start_and_a_program_offers_its_own() {
    let mut seat = playing("7");
    seat.write("other.bas", "10 INPUT A\n20 PRINT -A");
    seat.open("other.bas");
    seat.settle();
    seat.enter("5\n");
    // A run in which nothing was played does not hide it.
    let mut seat = seat.next_launch();
    seat.perform(Command::OpenBuiltIn("fifteen"));
    assert!(!seat.says("last game"));
    let mut seat = seat.next_launch();
    assert!(seat.says("last game of other.bas"));
    seat.press_button("Go on");
    assert_eq!(seat.row(0), "-5");
    seat.open("game.bas");
    seat.press_button("Go on");
    seat.enter("1\n");
    assert_eq!(seat.row(0), "8");
}

#[test]
fn f7_finds_the_latest_state_in_any_slot() {
    let mut seat = playing("7");
    seat.perform(Command::Slot(4));
    seat.perform(Command::SaveState);
    let mut seat = seat.next_launch();
    seat.open("game.bas");
    seat.perform(Command::LoadState);
    assert_eq!(seat.row(0), "7");
}

#[test]
fn the_printers_button_prints_and_the_variables_stay() {
    let mut seat = Seat::running("10 DIM N$(3,5)\n20 FOR I=1 TO 3\n30 INPUT N$(I)\n40 NEXT I");
    seat.enter("ann\nbob\ncy\nlprint n$(1)\n");
    seat.frames(60);
    seat.press_button("printer");
    seat.frames(300);
    assert!(!seat.machine().paper().is_empty());
    seat.enter("print n$(2)\n");
    assert_eq!(seat.row(0), "BOB");
}

#[test]
fn a_chosen_folder_gets_saves_and_pictures_with_no_restart_and_is_remembered() {
    let mut seat = playing("7");
    seat.perform(Command::ChooseSaveName);
    seat.choose("another folder");
    let folder = seat.path("new/place");
    seat.paste(folder.to_str().unwrap());
    seat.tap(Key::Enter);
    seat.perform(Command::Screenshot);
    assert!(folder.join("game-1.png").exists() && seat.row(0) == "7");
    let saved = Setup::new(&seat.store(), Default::default()).saved;
    assert_eq!(saved.save_dir, folder.canonicalize().ok());
}

/// The files are as commit 211a0c3 left them, and as the first version of `undo` has them.
#[test]
fn what_earlier_releases_kept_is_offered() {
    let seat = Seat::at_cursor();
    seat.write("unsaved/typed-1.p", zeddy_programs::ALL[0].tape);
    seat.write("undo/7.toml", include_str!("../data/undo-1.toml"));
    seat.write(
        "undo/7.state",
        include_bytes!("../../../../tests/data/version-2.state"),
    );
    let mut seat = seat.next_launch();
    seat.press_button("Go on");
    assert!(seat.says("Fifteen Puzzle is back"), "{:?}", seat.status());
    seat.press_button("Restore it");
    seat.settle();
    assert!(seat.listing_text().unwrap().contains("ILLEGAL MOVE"));
}

/// Storage as a page has it: small, with no locks, and shared by every tab.
struct Tab(Files);

impl Host for Tab {
    fn files(&self) -> &Files {
        &self.0
    }

    fn settings_file(&self) -> PathBuf {
        self.data_path("settings.toml")
    }

    fn data_path(&self, name: &str) -> PathBuf {
        PathBuf::from("/browser").join(name)
    }

    fn save_folder(&self) -> PathBuf {
        "/".into()
    }

    fn undo_bytes(&self) -> u64 {
        ROOM
    }

    fn keeps_opened_files(&self) -> bool {
        false
    }

    /// Every tab would choose the same names.
    fn random_seed(&self) -> u16 {
        0
    }
}

const ROOM: u64 = 600 << 10;

fn open_tab(files: &Files) -> Seat {
    let host = Tab(files.clone());
    let mut setup = Setup::new(&host, Default::default());
    let emulator = setup.launch(&host, |options| Emulator::launch(None, &options));
    Seat {
        player: Player::new(Session::new(emulator.unwrap()), host, setup),
        folder: tempfile::tempdir().unwrap(),
    }
}

/// The lines of every tape that has been kept or saved.
fn lines_in(tapes: impl Iterator<Item = Vec<u8>>) -> BTreeSet<String> {
    let lines = |tape: Vec<u8>| {
        Vec::from_iter(program::lines(&image::to_memory(&tape)).map(|it| it.text()))
    };
    tapes.flat_map(lines).collect()
}

fn tapes_under(files: &Files, folder: PathBuf) -> Vec<Vec<u8>> {
    let entries = files.list(&folder).into_iter().flatten();
    let tapes = |path: PathBuf| match path.extension() {
        Some(extension) if extension == "p" => vec![files.read_bytes(&path).unwrap()],
        _ => tapes_under(files, path),
    };
    entries.flat_map(|entry| tapes(entry.path)).collect()
}

/// Does one thing at random. If that replaces the machine, it may be undone, which must give the
/// old one back. Returns any line that was typed.
fn act(
    seat: &mut Seat,
    random: &mut fastrand::Rng,
    number: u32,
    games: &[PathBuf],
) -> Option<String> {
    let at_editor = |seat: &Seat| {
        let prompt = seat.machine().prompt();
        prompt.is_some_and(|it| !matches!(it, zeddy_machine::Prompt::Input { .. }))
    };
    seat.settle();
    let slip = match random.u8(..16) {
        ..6 if at_editor(seat) => {
            seat.enter(&format!("{} rem line{number}\n", 1000 + number));
            return Some(format!("REM LINE{number}"));
        }
        ..6 => {
            seat.enter("1\n");
            return None;
        }
        6 if at_editor(seat) => {
            let command = ["new\n".into(), format!("save \"p{number}\"\n")];
            seat.enter(&command[random.usize(..2)]);
            return None;
        }
        6 | 7 => return seat.perform(Command::SaveState).and(None),
        8 => Command::Open(random.choice(games).unwrap().clone()),
        9 => Command::Restart,
        10 => Command::Reset,
        11 => Command::LoadState,
        12 => Command::GoBack(random.u32(1..20)),
        13 => Command::set(Setting::Ram(
            ["2k", "16k", "32k"][random.usize(..3)].parse().ok(),
        )),
        14 => random
            .choice([Command::Undo, Command::RestoreUnsaved, Command::Continue])
            .unwrap(),
        _ => Command::Remedy,
    };
    let before = instant(seat);
    let is_undo = matches!(slip, Command::Undo | Command::Continue);
    seat.perform(slip.clone());
    if instant(seat) != before && !is_undo && random.bool() {
        seat.frames(random.u32(..30));
        seat.perform(Command::Undo);
        assert!(
            instant(seat) == before,
            "step {number}: {slip:?} was not undone"
        );
    }
    seat.frames(1);
    None
}

#[test]
fn on_the_disk_every_typed_line_outlasts_any_slip_quit_or_kill() {
    for seed in 0..4 {
        let (mut random, mut seat) = (fastrand::Rng::with_seed(seed), Seat::at_cursor());
        seat.write("game.bas", GAME);
        seat.write("costly.bas", COSTLY);
        let games = ["game.bas", "costly.bas"].map(|name| seat.path(name));
        let mut typed = BTreeSet::new();
        for number in 0..60 {
            match random.u8(..12) {
                0 => {
                    let (before, is_worth_it) =
                        (instant(&seat), seat.emulator().source().is_some());
                    seat = seat.next_launch();
                    if is_worth_it {
                        seat.perform(Command::Undo);
                        assert!(instant(&seat) == before, "seed {seed}, step {number}");
                    }
                }
                1 => seat = seat.after_kill(),
                _ => typed.extend(act(&mut seat, &mut random, number, &games)),
            }
            let kept = lines_in(tapes_under(&Files::disk(), seat.path("")).into_iter());
            assert!(
                typed.is_subset(&kept),
                "seed {seed}, step {number}: {:?}",
                typed.difference(&kept)
            );
        }
    }
}

#[test]
fn in_two_tabs_with_storage_that_fills_up_every_typed_line_outlasts_any_slip() {
    for seed in 0..4 {
        let (mut random, memory) = (fastrand::Rng::with_seed(seed), MemoryFiles::default());
        let files = Files::new(memory.clone());
        let games = ["/game.bas", "/costly.bas"].map(PathBuf::from);
        files.write(&games[0], GAME.as_bytes()).unwrap();
        files.write(&games[1], COSTLY.as_bytes()).unwrap();
        let mut tabs = [open_tab(&files), open_tab(&files)];
        let mut typed = BTreeSet::new();
        for number in 0..80 {
            let (tab, is_full) = (random.usize(..2), number % 20 >= 15);
            memory.fail_changes(0, if is_full { u64::MAX } else { 0 });
            if number % 20 == 0 {
                // There is room again, so what was held in memory is written.
                tabs.iter_mut()
                    .for_each(|tab| _ = tab.perform(Command::Restart));
            }
            if !is_full && random.u8(..10) == 0 {
                tabs[tab] = open_tab(&files);
            }
            typed.extend(act(&mut tabs[tab], &mut random, number, &games));
            let kept = lines_in(tapes_under(&files, "/".into()).into_iter());
            assert!(
                is_full || typed.is_subset(&kept),
                "seed {seed}, step {number}: {:?}",
                typed.difference(&kept)
            );
        }
    }
}

#[test]
fn old_machines_make_way_but_a_typed_program_never_does() {
    let memory = MemoryFiles::default();
    let files = Files::new(memory.clone());
    let mut tab = open_tab(&files);
    tab.enter("10 rem mine\n");
    for _ in 0..40 {
        tab.perform(Command::OpenBuiltIn("fifteen"));
    }
    let used: usize = memory.all().values().map(Vec::len).sum();
    assert!(
        (ROOM / 2..ROOM + (16 << 10)).contains(&(used as u64)),
        "{used}"
    );
    let mut tab = open_tab(&files);
    tab.press_button("Restore it");
    tab.settle();
    assert!(tab.listing_text().unwrap().contains("REM MINE"));
}
