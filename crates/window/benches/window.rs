//! What a window costs, how soon a key reaches the machine, and how quick a large folder is, on X11.
//!
//! `xvfb-run -s "-screen 0 1920x1080x24" cargo bench -p zeddy-window`
//!
//! With `-- collection` it measures only the folder and the search.

#[cfg(target_os = "linux")]
fn main() {
    if zeddy_window::has_display() {
        linux::measure();
    } else {
        println!("This benchmark needs an X display; run it under xvfb-run.");
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark runs on Linux.");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
    use std::thread::{self, sleep};
    use std::time::{Duration, Instant};

    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, EventMask, KeyPressEvent};
    use x11rb::rust_connection::RustConnection;
    use zeddy_desktop::Store;
    use zeddy_machine::{Input, T_STATES_PER_SECOND};
    use zeddy_player::{Command, Key, Player, Press, Setup};
    use zeddy_session::Session;
    use zeddy_session::settings::Setting;
    use zeddy_session::{Emulator, Options};
    use zeddy_window::Window;

    const IDLE_TIME: Duration = Duration::from_secs(5);
    const TAPES: usize = 5000;
    const FOLDERS: usize = 100;
    const PRESSES: usize = 40;
    const KEYCODE_OF_1: u8 = 10;

    /// What the machine has been doing, for the thread that types.
    #[derive(Default)]
    struct Log {
        /// When each of its slices began, and whether a key had been given to it by then.
        slices: Mutex<Vec<(Instant, bool)>>,
        frames: AtomicU32,
        is_over: AtomicBool,
    }

    fn open(emulator: Emulator, folder: &tempfile::TempDir) -> (Player, Window) {
        let store = Store::in_folder(folder.path());
        let player = Player::new(Session::new(emulator), store, Setup::default());
        let window = Window::open(&player).unwrap();
        (player, window)
    }

    /// Runs the window until the log says to stop, and notes each slice in it.
    fn run(player: &mut Player, window: &mut Window, log: &Log) {
        let mut inputs_seen = 0;
        let mut advance = |session: &mut Session, deadline| {
            let inputs = session.emulator.timeline().inputs();
            let is_press =
                |(_, input): &(u64, Input)| !matches!(input, Input::Hold(keys) if keys.is_empty());
            let news = &inputs[std::mem::replace(&mut inputs_seen, inputs.len())..];
            let is_down = !session.emulator.machine().keys_down().is_empty();
            let slice = (Instant::now(), is_down && news.iter().any(is_press));
            log.slices.lock().unwrap().push(slice);
            session.advance(deadline)
        };
        while !log.is_over.load(Relaxed) {
            assert!(window.frame(player, &mut advance).unwrap());
            log.frames.fetch_add(1, Relaxed);
        }
    }

    pub(crate) fn measure() {
        time_the_library();
        time_the_search();
        if std::env::args().any(|it| it == "collection") {
            return;
        }
        time_the_game();
        let options = Options::default();
        // It reads often, since a key waits its turn until the program has read the one before.
        let game = "10 PRINT AT 0,0;CHR$ (RND*63);INKEY$\n20 GOTO 10";
        // It changes the font in every frame, and so every character's place on the screen.
        let flicker = "1 REM \\3A\\34\\40\\87\\E6\\02\\F6\\1C\\ED\\47\\18\\F4\n2 RAND USR 16514";
        for (name, listing, is_full_screen) in [
            ("K cursor", None, false),
            ("INKEY$ game", Some(game), false),
            ("INKEY$ game, full screen", Some(game), true),
            (
                "A new picture in every frame, full screen",
                Some(flicker),
                true,
            ),
        ] {
            let takes_keys = listing != Some(flicker);
            let emulator = match listing {
                Some(listing) => Emulator::from_listing(listing, &options),
                None => Emulator::power_on(&options),
            };
            let (log, folder) = (Log::default(), tempfile::tempdir().unwrap());
            let (mut player, mut window) = open(emulator.unwrap(), &folder);
            player.perform(Command::set(Setting::FullScreen(is_full_screen)));
            let frame = player.frame_time();
            thread::scope(|scope| {
                scope.spawn(|| {
                    sleep(Duration::from_secs(1));
                    let (first, start) = (log.frames.load(Relaxed), Instant::now());
                    let share = 100.0 * share_of_a_core();
                    let frames = frame * (log.frames.load(Relaxed) - first);
                    let rate = 100.0 * frames.div_duration_f64(start.elapsed());
                    println!("{name}: {share:.1}% of a core, {rate:.1}% of the frames shown");
                    if takes_keys {
                        time_keys(&log, frame);
                    }
                    log.is_over.store(true, Relaxed);
                });
                run(&mut player, &mut window, &log);
            });
        }
    }

    /// The processor time of the main thread, which does all the window's work.
    fn cpu_time() -> Duration {
        // The count is brought up to date when a thread stops running.
        sleep(Duration::from_micros(1));
        let counts = std::fs::read_to_string("/proc/self/schedstat").unwrap();
        Duration::from_nanos(counts.split(' ').next().unwrap().parse().unwrap())
    }

    fn share_of_a_core() -> f64 {
        let (before, start) = (cpu_time(), Instant::now());
        sleep(IDLE_TIME);
        (cpu_time() - before).div_duration_f64(start.elapsed())
    }

    /// Plays the Fifteen Puzzle's first move in a window, at its default speed.
    fn time_the_game() {
        let (mut since, mut clock, folder) = (cpu_time(), 0, tempfile::tempdir().unwrap());
        let emulator = Emulator::open("fifteen", &Options::default().seed(1)).unwrap();
        let (mut player, mut window) = open(emulator, &folder);
        for what in ["First board", "A move"] {
            while player.machine().prompt().is_none() {
                window.frame(&mut player, &mut Session::advance).unwrap();
            }
            let (game, took) = (&mut player.session.emulator, cpu_time() - since);
            let real = (game.t_states() - clock) as f64 / T_STATES_PER_SECOND as f64;
            println!("{what}: {took:.0?} of processor time for {real:.0} s of the machine's");
            let board = game.numbers("A").unwrap();
            let blank = board.iter().position(|&tile| tile == 16.0).unwrap();
            game.type_text(&format!("{}\n", board[blank ^ 1])).unwrap();
            (since, clock) = (cpu_time(), game.t_states());
        }
    }

    /// Opens a folder of many tapes, and moves down it while their previews are being made.
    fn time_the_library() {
        let folder = tempfile::tempdir().unwrap();
        let emulator = Emulator::open("fifteen", &Options::default()).unwrap();
        let tape = emulator.source().unwrap().program().image().to_vec();
        for number in 0..TAPES {
            std::fs::write(folder.path().join(format!("{number}.p")), &tape).unwrap();
        }
        let (mut player, mut window) = open(emulator, &folder);
        player.perform(Command::Browse);
        let mut frames_taken = |act: &dyn Fn(&mut Player)| {
            let since = cpu_time();
            act(&mut player);
            window.frame(&mut player, &mut Session::advance).unwrap();
            (cpu_time() - since).div_duration_f64(player.frame_time())
        };
        frames_taken(&|_| {});
        let opening =
            frames_taken(&|player| player.paste(&format!("{}/", folder.path().display())));
        let moves =
            (0..200).map(|_| frames_taken(&|player| _ = player.press(Press::of(Key::Down))));
        let longest = moves.fold(0.0, f64::max);
        println!(
            "{TAPES} tapes: {opening:.2} frames of processor time to list and draw, at most {longest:.2} for a key"
        );
    }

    /// Searches a tree of tapes for a name that only the last folder has, and then for one that is
    /// only inside the last tape. A key is pressed in every frame meanwhile.
    fn time_the_search() {
        let (home, tapes) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let emulator = Emulator::open("snake", &Options::default()).unwrap();
        let program = emulator.source().unwrap().program();
        for number in 1..=TAPES {
            let folder = tapes
                .path()
                .join(((number - 1) * FOLDERS / TAPES).to_string());
            // A .p81 file is a name, whose last letter is inverse, and then the program.
            let mut bytes = zeddy_session::screen_codes(&format!("INNER{number}")).unwrap();
            *bytes.last_mut().unwrap() |= 0x80;
            bytes.extend(program.image());
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(format!("game {number}.p81")), bytes).unwrap();
        }
        let (mut player, mut window) = open(emulator, &home);
        for name in [
            "game".into(),
            format!("game {TAPES}"),
            format!("inner{TAPES}"),
        ] {
            player.perform(Command::Browse);
            player.paste(&format!("{}/", tapes.path().display()));
            window.frame(&mut player, &mut Session::advance).unwrap();
            let (start, mut first, mut longest) = (Instant::now(), None, Duration::ZERO);
            player.paste(&name);
            for press in [Press::of_symbol('x'), Press::of(Key::Backspace)]
                .iter()
                .cycle()
            {
                let since = cpu_time();
                player.press(*press);
                window.frame(&mut player, &mut Session::advance).unwrap();
                longest = longest.max(cpu_time() - since);
                let rows = &player.menu().unwrap().rows;
                if rows[0].is_favourite.is_some() {
                    first.get_or_insert(start.elapsed());
                    if rows.iter().all(|row| row.label != "Searching…") {
                        break;
                    }
                }
            }
            let (first, key) = (
                first.unwrap().as_millis(),
                longest.div_duration_f64(player.frame_time()),
            );
            println!(
                "Search of {TAPES} tapes in {FOLDERS} folders for \"{name}\": first result in {first} ms, at most {key:.2} frames of processor time for a key"
            );
        }
    }

    fn time_keys(log: &Log, frame: Duration) {
        let (server, screen) = RustConnection::connect(None).unwrap();
        let window = find_window(&server, server.setup().roots[screen].root).unwrap();
        let send = |response_type| {
            let event = KeyPressEvent {
                response_type,
                detail: KEYCODE_OF_1,
                event: window,
                ..KeyPressEvent::default()
            };
            server
                .send_event(false, window, EventMask::NO_EVENT, event)
                .unwrap()
                .check()
                .unwrap();
        };
        let (mut delays, mut most_missed) = (Vec::new(), 0);
        for _ in 0..PRESSES {
            // Long enough for the editor to be waiting again, and out of step with the frames.
            sleep(Duration::from_micros(fastrand::u64(400_000..450_000)));
            log.slices.lock().unwrap().clear();
            let pressed = Instant::now();
            send(xproto::KEY_PRESS_EVENT);
            let delivered = Instant::now();
            sleep(Duration::from_millis(150));
            send(xproto::KEY_RELEASE_EVENT);
            let slices = log.slices.lock().unwrap();
            let arrival = slices
                .iter()
                .find(|slice| slice.1)
                .expect("a key was lost")
                .0;
            most_missed = most_missed.max(
                slices
                    .iter()
                    .filter(|slice| (delivered..arrival).contains(&slice.0))
                    .count(),
            );
            delays.push(arrival.duration_since(pressed).div_duration_f64(frame));
        }
        delays.sort_by(f64::total_cmp);
        let [median, longest] = [PRESSES / 2, PRESSES - 1].map(|place| delays[place]);
        println!(
            "  key to matrix: median {median:.2} frames, longest {longest:.2}; most frames begun without it: {most_missed}"
        );
    }

    fn find_window(server: &RustConnection, parent: u32) -> Option<u32> {
        let name = server
            .get_property(false, parent, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 256)
            .ok()?
            .reply()
            .ok()?;
        if name.value.ends_with(b" - zeddy") {
            return Some(parent);
        }
        server
            .query_tree(parent)
            .ok()?
            .reply()
            .ok()?
            .children
            .into_iter()
            .find_map(|child| find_window(server, child))
    }
}
