//! How much of a frame goes on finding a game's keys and following its taps:
//! `cargo bench -p zeddy-player --bench keys -- [PROGRAM]...`.

use cpu_time::ThreadTime;
use tempfile::TempDir;
use zeddy_desktop::Store;
use zeddy_player::{Key, Player, Press, Setup};
use zeddy_session::settings::Speed;
use zeddy_session::{Emulator, Options, Session};

const FRAMES: usize = 500;
const FRAMES_BETWEEN_TAPS: usize = 40;
/// Each frame does the same work in every round, and its least time counts.
const ROUNDS: usize = 3;

/// Each frame's processor time, as a share of the time that it may take.
fn shares(program: &str) -> Vec<f64> {
    let emulator = Emulator::open(program, &Options::default().seed(1)).expect("it opens");
    let (folder, mut setup) = (TempDir::new().expect("a folder"), Setup::default());
    setup.saved.speed = Some(Speed::Times(1.0));
    let store = Store::in_folder(folder.path());
    let mut player = Player::new(Session::new(emulator), store, setup);
    let share = |frame: usize| {
        let start = ThreadTime::now();
        if frame.is_multiple_of(FRAMES_BETWEEN_TAPS) {
            player.press(Press::of(Key::Right));
            player.release(Key::Right);
        }
        player.run(1, &|| true, &mut Session::advance);
        start.elapsed().div_duration_f64(player.frame_time())
    };
    (1..=FRAMES).map(share).collect()
}

fn main() {
    let mut programs = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    if programs.is_empty() {
        programs = ["bricks", "lander", "snake"].map(String::from).into();
    }
    println!("| Program | Mean frame | Longest frame |\n|---|---|---|");
    for program in programs {
        let rounds = Vec::from_iter((0..ROUNDS).map(|_| shares(&program)));
        let least = |frame: usize| rounds.iter().map(|it| it[frame]).fold(f64::MAX, f64::min);
        let percents = (0..FRAMES).map(|frame| 100.0 * least(frame));
        let mean = percents.clone().sum::<f64>() / FRAMES as f64;
        let longest = percents.fold(0.0, f64::max);
        println!("| `{program}` | {mean:.0}% | {longest:.0}% |");
    }
}
