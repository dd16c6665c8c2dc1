//! Every output, from every front end, however the run ends.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use zeddy_session::{Emulator, Options};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// Its SAVE tells the test that it has come to its last line.
const PROGRAM: &str = "10 LPRINT \"PAPER\"\n20 PRINT \"SHOWN\"\n30 SAVE \"READY\"\n40 ";

/// An option, its file, and a test of that file's contents.
type Output = (&'static str, &'static str, fn(&[u8]) -> bool);

const OF_A_RUN: [Output; 8] = [
    ("--screenshot", "out.png", |png| {
        size_of_png(png) == (320, 240)
    }),
    ("--printer", "paper.png", |png| size_of_png(png).0 == 256),
    ("--dump-memory", "out.bin", |memory| memory.len() == 0x10000),
    ("--save-state", "out.state", |state| {
        Emulator::load_state(state, &Options::default()).is_ok()
    }),
    ("--gif", "out.gif", |gif| {
        gif.starts_with(b"GIF89a") && gif.ends_with(b";")
    }),
    ("--sound-file", "out.wav", |wav| {
        hound::WavReader::new(wav).is_ok_and(|wav| wav.len() > 1000)
    }),
    ("--profile", "out.txt", |text| holds(text, "10 LPRINT")),
    ("--record", "out.toml", |text| holds(text, "expect.screen")),
];
const OF_TESTS: [Output; 2] = [
    ("--junit", "junit.xml", |xml| {
        junit_parser::from_reader(xml).is_ok_and(|it| it.tests == 2)
    }),
    ("--coverage", "lcov.info", |text| {
        holds(text, "SF:first.bas\nDA:1,1")
    }),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum FrontEnd {
    Headless,
    Debugger,
    Test,
    Terminal,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    /// The program's last line, the options, and the status of a headless run.
    ByItself(&'static str, &'static str, i32),
    /// The program's last line, and what is sent to it there.
    Signalled(&'static str, Signal),
}

const ENDINGS: [Ending; 10] = [
    Ending::ByItself("STOP", "", 0),
    Ending::ByItself("PRINT 1/0", "", 3),
    Ending::ByItself("INPUT A", "", 4),
    Ending::ByItself("GOTO 40", "--timeout=3", 5),
    Ending::ByItself("RAND USR 0", "", 6),
    Ending::ByItself("GOTO 40", "--frames=150", 0),
    Ending::Signalled("GOTO 40", Signal::INT),
    Ending::Signalled("GOTO 40", Signal::TERM),
    Ending::Signalled("GOTO 40", Signal::HUP),
    Ending::Signalled("INPUT A", Signal::TERM),
];

fn holds(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}

fn size_of_png(bytes: &[u8]) -> (u32, u32) {
    let reader = png::Decoder::new(io::Cursor::new(bytes)).read_info();
    reader.unwrap().info().size()
}

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Some(found) => return found,
            None => assert!(start.elapsed() < PATIENCE, "waited in vain for {what}"),
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Gives the command a pseudo-terminal, and throws away what it draws there.
fn attach_terminal(command: &mut Command) {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&master)
        .and_then(|()| pty::unlockpt(&master))
        .unwrap();
    let name = pty::ptsname(&master, Vec::new())
        .unwrap()
        .into_string()
        .unwrap();
    let slave = File::options().read(true).write(true).open(name).unwrap();
    command.stdin(slave.try_clone().unwrap()).stdout(slave);
    std::thread::spawn(move || io::copy(&mut File::from(master), &mut io::sink()));
}

fn has_saved(folder: &Path) -> bool {
    let temporary = folder
        .join("tmp")
        .read_dir()
        .unwrap()
        .flatten()
        .map(|it| it.path());
    temporary
        .chain([folder.into()])
        .any(|it| it.join("READY.p").exists())
}

fn run(
    front_end: FrontEnd,
    ending: Ending,
    outputs: &[Output],
    folder: &Path,
    display: &str,
) -> ExitStatus {
    let (last_line, options) = match ending {
        Ending::ByItself(line, options, _) => (line, options),
        Ending::Signalled(line, _) => (line, ""),
    };
    fs::create_dir(folder.join("tmp")).unwrap();
    fs::write(folder.join("a.bas"), PROGRAM.to_owned() + last_line).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
    command
        .current_dir(folder)
        .env_clear()
        .env("DISPLAY", display);
    command
        .env("HOME", folder)
        .env("TMPDIR", folder.join("tmp"));
    command.stdin(Stdio::piped());
    command.stdout(File::create(folder.join("stdout")).unwrap());
    command.stderr(File::create(folder.join("stderr")).unwrap());
    command.args(match front_end {
        FrontEnd::Headless => &["run", "a.bas", "--headless"][..],
        FrontEnd::Debugger => &["debug", "a.bas", "--headless"],
        FrontEnd::Test => &["test", "1.toml", "2.toml", "--threads=1"],
        FrontEnd::Terminal => &[
            "run",
            "a.bas",
            "--terminal",
            "--mute",
            "--speed=max",
            "--save-dir=.",
        ],
        FrontEnd::Window => &["run", "a.bas", "--mute", "--speed=max", "--save-dir=."],
    });
    command.args(
        outputs
            .iter()
            .map(|(option, file, _)| format!("{option}={file}")),
    );
    match front_end {
        FrontEnd::Test => {
            let step = match ending {
                Ending::ByItself(..) => "timeout = 3",
                Ending::Signalled(..) => "frames = 100_000_000",
            };
            fs::write(folder.join("first.bas"), "10 CLS").unwrap();
            fs::write(folder.join("1.toml"), "program = 'first.bas'").unwrap();
            let second = format!("program = 'a.bas'\n[[step]]\n{step}");
            fs::write(folder.join("2.toml"), second).unwrap();
        }
        _ => drop(command.args(options.split_whitespace())),
    }
    if front_end == FrontEnd::Terminal {
        attach_terminal(&mut command);
    }
    let mut zeddy = Process(command.spawn().unwrap());
    let mut stdin = zeddy.0.stdin.take();
    if front_end == FrontEnd::Debugger {
        stdin.as_ref().unwrap().write_all(b"continue\n").unwrap();
    }
    if let Ending::Signalled(_, signal) = ending {
        wait_for("the SAVE", || has_saved(folder).then_some(()));
        kill_process(Pid::from_child(&zeddy.0), signal).unwrap();
    }
    // The signal alone must end a wait for a reply. But Ctrl-C only pauses a debugger.
    stdin.take_if(|_| !matches!(ending, Ending::Signalled(_, Signal::TERM | Signal::HUP)));
    wait_for("the end", || zeddy.0.try_wait().unwrap())
}

fn check(front_end: FrontEnd, display: &str) {
    zeddy_test_support::stop_ignoring_hang_ups();
    let is_watched = matches!(front_end, FrontEnd::Terminal | FrontEnd::Window);
    let outputs = if front_end == FrontEnd::Test {
        &OF_TESTS[..]
    } else {
        &OF_A_RUN
    };
    for ending in ENDINGS {
        // Someone who is watching decides when a run is over, unless --frames does.
        if is_watched
            && matches!(ending, Ending::ByItself(_, options, _) if !options.contains("frames"))
        {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let status = run(front_end, ending, outputs, folder.path(), display);
        let read = |name: &str| fs::read(folder.path().join(name)).unwrap_or_default();
        let case = format!(
            "{front_end:?}, {ending:?}: {}",
            String::from_utf8_lossy(&read("stderr"))
        );
        for (option, file, is_right) in outputs {
            assert!(
                !read(file).is_empty() && is_right(&read(file)),
                "{option} in {case}"
            );
        }
        assert_eq!(
            folder.path().join("tmp").read_dir().unwrap().count(),
            0,
            "{case}"
        );
        match (front_end, ending) {
            (FrontEnd::Headless, Ending::ByItself(.., code)) => {
                assert_eq!(status.code(), Some(code), "{case}")
            }
            (FrontEnd::Headless | FrontEnd::Test, Ending::Signalled(_, signal)) => {
                assert_eq!(status.signal(), Some(signal.as_raw()), "{case}")
            }
            _ => assert!(!is_watched || status.success(), "{case}"),
        }
        assert!(
            front_end != FrontEnd::Headless || holds(&read("stdout"), "SHOWN"),
            "{case}"
        );
    }
}

#[test]
fn every_output_is_written_however_a_run_ends() {
    use FrontEnd::*;
    std::thread::scope(|scope| {
        for front_end in [Headless, Debugger, Test, Terminal] {
            scope.spawn(move || check(front_end, ""));
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn every_output_is_written_however_a_window_closes() {
    let mut server = Command::new("Xvfb");
    server.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x1024x24".split(' '));
    let mut server = Process(
        server
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next();
    check(FrontEnd::Window, &format!(":{}", number.unwrap().unwrap()));
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tmp")).unwrap();
    fs::write(folder.path().join("a.bas"), PROGRAM.to_owned() + "INPUT A").unwrap();
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_zeddy"), "a.bas", "--headless"]);
    command
        .current_dir(&folder)
        .env_remove("ZEDDY_ROM")
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    let mut zeddy = Process(command.stderr(Stdio::null()).spawn().unwrap());
    wait_for("the SAVE", || has_saved(folder.path()).then_some(()));
    kill_process(Pid::from_child(&zeddy.0), Signal::HUP).unwrap();
    zeddy.0.stdin.take().unwrap().write_all(b"1\n").unwrap();
    assert!(zeddy.0.wait().unwrap().success());
}
