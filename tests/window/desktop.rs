//! An X server of the test's own, with zeddy's window on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::shot::Shot;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A process that ends with the test.
pub(crate) struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    zeddy: Option<Process>,
    helpers: Vec<Process>,
    display: String,
    /// Under sway: the variables that lead a program to it.
    session: Vec<(String, String)>,
    /// zeddy's current folder. Its settings and data are inside.
    folder: TempDir,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        Self::of_size("1280x1024")
    }

    pub(crate) fn of_size(size: &str) -> Self {
        Self::with_options(size, &[])
    }

    pub(crate) fn with_options(size: &str, options: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(
                format!("-displayfd 1 -nocursor -noreset -nolisten tcp -screen 0 {size}x24 -fbdir")
                    .split(' '),
            )
            .arg(folder.path())
            .args(options);
        let mut server = server
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is not on PATH");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            zeddy: None,
            helpers: vec![Process(server)],
            display: format!(":{}", number.trim()),
            session: Vec::new(),
            folder,
        }
    }

    pub(crate) fn start_window_manager(&mut self) {
        let mut manager = self.command("openbox");
        // It announces itself before it is ready for windows, but runs this only when it is.
        manager.args(["--startup", "touch managed"]);
        manager.stdout(Stdio::null()).stderr(Stdio::null());
        self.helpers
            .push(Process(manager.spawn().expect("openbox is not on PATH")));
        self.wait("the window manager", || {
            self.path("managed").exists().then_some(())
        });
    }

    /// Starts sway in a window, which takes the place of zeddy's for keys, clicks and shots.
    pub(crate) fn start_sway(&mut self, has_xwayland: bool) {
        const NOBODY: u32 = 65534;
        let xwayland = if has_xwayland { "force" } else { "disable" };
        // If this test runs as root, it is another user than the one whom Xwayland lets in.
        let start = "xhost +si:localuser:root >/dev/null; env >new && mv new env";
        let config =
            format!("xwayland {xwayland}\ndefault_border none\nswaybg_command -\nexec sh start\n");
        self.write("sway/start", start);
        self.write("sway/config", config);
        let (home, mut sway) = (self.path("sway"), self.command("sway"));
        // It refuses to run as root.
        if rustix::process::geteuid().is_root() {
            fs::set_permissions(self.path(""), PermissionsExt::from_mode(0o711)).unwrap();
            std::os::unix::fs::chown(&home, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        sway.args(["--unsupported-gpu", "--config", "config"])
            .envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")])
            .envs([("HOME", &home), ("XDG_RUNTIME_DIR", &home)])
            .current_dir(&home)
            .stderr(File::create(self.path("stderr")).unwrap());
        self.helpers
            .push(Process(sway.spawn().expect("sway is not on PATH")));
        // Its pointer would hide a character.
        self.xdotool("mousemove 0 0");
        let env = self.wait("sway", || fs::read_to_string(home.join("env")).ok());
        let wanted = ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SWAYSOCK"];
        self.session = (env.lines().filter_map(|line| line.split_once('=')))
            .filter(|(name, _)| wanted.contains(name))
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        if !has_xwayland {
            self.session.push(("DISPLAY".into(), String::new()));
        }
    }

    /// A program in the same session as zeddy.
    pub(crate) fn client(&self, program: &str) -> Command {
        let mut command = self.command(program);
        command.envs(self.session.iter().cloned());
        command
    }

    pub(crate) fn running(args: &str) -> Self {
        let mut desktop = Self::new();
        desktop.start(args);
        desktop
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("DISPLAY", &self.display);
        command.envs(std::env::var_os("LLVM_PROFILE_FILE").map(|file| ("LLVM_PROFILE_FILE", file)));
        command
            .env("HOME", self.folder.path())
            .current_dir(self.folder.path());
        command
    }

    /// Starts zeddy, and waits until its window takes keys.
    pub(crate) fn start(&mut self, args: &str) {
        let mut zeddy = self.client(env!("CARGO_BIN_EXE_zeddy"));
        zeddy
            .args(args.split_whitespace())
            .stdin(Stdio::null())
            .stderr(File::create(self.path("stderr")).unwrap());
        self.zeddy = Some(Process(zeddy.spawn().unwrap()));
        self.wait_for("a picture", |shot| shot.text_area().is_some());
        self.xdotool(&format!("windowfocus --sync {}", self.window().unwrap()));
    }

    /// Presses Ctrl+Q, and returns the exit status.
    pub(crate) fn quit(&mut self) -> i32 {
        self.keys("ctrl+q");
        self.exit_status()
    }

    pub(crate) fn exit_status(&mut self) -> i32 {
        let mut zeddy = self.zeddy.take().unwrap();
        self.wait("zeddy to end", || zeddy.0.try_wait().unwrap())
            .code()
            .unwrap()
    }

    pub(crate) fn terminate(&self) {
        let id = self.zeddy.as_ref().unwrap().0.id();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {id}")])
                .status()
                .unwrap()
                .success()
        );
    }

    pub(crate) fn stderr(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap_or_default()
    }

    pub(crate) fn xdotool(&self, args: &str) -> String {
        let output = self
            .command("xdotool")
            .args(args.split(' '))
            .output()
            .expect("xdotool is not on PATH");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    pub(crate) fn window(&self) -> Option<String> {
        if !self.session.is_empty() {
            // sway's has no name that xdotool can read.
            let tree = self.command("xwininfo").args(["-root", "-tree"]).output();
            let tree = String::from_utf8(tree.ok()?.stdout).ok()?;
            let line = tree.lines().find(|line| line.contains("1024x768+"))?;
            return line.split_whitespace().next().map(Into::into);
        }
        self.xdotool("search --onlyvisible --name zeddy$")
            .lines()
            .next()
            .map(Into::into)
    }

    /// Key names, such as `F1 Down ctrl+v`.
    pub(crate) fn keys(&self, names: &str) {
        self.xdotool(&format!("key {names}"));
    }

    /// Types with no pause between keys.
    pub(crate) fn type_text(&self, text: &str) {
        assert!(
            self.command("xdotool")
                .args(["type", "--delay", "0", &text.replace('\n', "\r")])
                .status()
                .unwrap()
                .success()
        );
    }

    pub(crate) fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!(
            "mousemove --window {} {x} {y} click 1",
            self.window().unwrap()
        ));
    }

    pub(crate) fn copy(&mut self, text: &str) {
        let mut owner = self.command("xclip");
        owner
            .args(["-selection", "clipboard", "-quiet"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut owner = owner.spawn().expect("xclip is not on PATH");
        owner
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        self.helpers.push(Process(owner));
        self.wait("the clipboard to be set", || {
            (self.clipboard() == text).then_some(())
        });
    }

    pub(crate) fn clipboard(&self) -> String {
        let output = self
            .command("xclip")
            .args(["-selection", "clipboard", "-out"])
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into()
    }

    pub(crate) fn shot(&self) -> Option<Shot> {
        // xdotool counts a window manager's frame twice, and xwininfo does not.
        let info = self
            .command("xwininfo")
            .args(["-id", &self.window()?])
            .output();
        let info = String::from_utf8(info.expect("xwininfo is not on PATH").stdout).ok()?;
        let field = |name| {
            info.lines()
                .find_map(|line| line.split_once(name)?.1.trim().parse().ok())
        };
        let screen = fs::read(self.path("Xvfb_screen0")).ok()?;
        Shot::from_xwd(
            &screen,
            (
                field("Absolute upper-left X:")?,
                field("Absolute upper-left Y:")?,
            ),
            (field("Width:")?, field("Height:")?),
        )
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, what: &str, is_so: impl Fn(&Shot) -> bool) -> Shot {
        self.wait(what, || self.shot().filter(&is_so))
    }

    /// Waits until the picture shows this text.
    #[track_caller]
    pub(crate) fn see(&self, text: &str) -> Shot {
        self.wait_for(text, |shot| {
            shot.rows()
                .is_some_and(|rows| rows.join("\n").contains(text))
        })
    }

    /// Waits until zeddy has said this.
    #[track_caller]
    pub(crate) fn hear(&self, message: &str) {
        self.wait(message, || self.stderr().contains(message).then_some(()));
    }

    #[track_caller]
    pub(crate) fn wait<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = look() {
                return found;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        let rows = self
            .shot()
            .map(|shot| (shot.width, shot.height, shot.rows()));
        panic!(
            "waited in vain for {what}\npicture: {rows:#?}\nstandard error: {}",
            self.stderr()
        );
    }
}
