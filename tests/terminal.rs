//! `--terminal` and the debugger's prompt, in a pseudo-terminal that tmux keeps.
//!
//! `cargo test --test terminal -- --ignored` needs tmux.

#![cfg(unix)]

use zeddy_test_support::{Folder, eventually};

/// Runs its arguments, and says afterwards whether the terminal's modes are as they were.
const SCRIPT: &str = r#"trap : INT
echo BEFORE
modes=$(stty -g)
sh -c 'echo $$ >pid; exec "$@"' sh "$@"
status=$?
[ "$modes" = "$(stty -g)" ] && echo "RESTORED $status"
read -r line
"#;

struct Terminal(Folder);

impl Terminal {
    fn running(listing: &str, args: &str) -> Self {
        Self::running_under(&[], listing, args)
    }

    fn running_under(wrapper: &[&str], listing: &str, args: &str) -> Self {
        let terminal = Self(Folder::with(&[("test.bas", listing), ("script", SCRIPT)]));
        let mut command =
            Vec::from_iter("-u -f /dev/null new-session -d -x 80 -y 24 sh script".split(' '));
        command.extend(wrapper);
        command.push(env!("CARGO_BIN_EXE_zeddy"));
        command.extend(args.split(' '));
        terminal.tmux(&command);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = self.0.program("tmux");
        tmux.env("LANG", "C.UTF-8");
        tmux.arg("-S").arg(self.0.path("socket"));
        String::from_utf8_lossy(
            &tmux
                .args(args)
                .output()
                .expect("tmux is not on PATH")
                .stdout,
        )
        .into()
    }

    fn keys(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    fn signal(&self, name: &str) {
        let mut kill = self.0.program("sh");
        kill.args(["-c", &format!("kill -{name} $(cat pid)")]);
        assert!(kill.status().unwrap().success());
    }

    /// Waits for this text, which may hold the codes for attributes. Returns the plain screen.
    #[track_caller]
    fn see(&self, text: &str) -> String {
        let is_seen = eventually(|| self.tmux(&["capture-pane", "-p", "-e"]).contains(text));
        let screen = self.tmux(&["capture-pane", "-p"]);
        assert!(is_seen, "waited in vain for {text:?}:\n{screen}");
        screen
    }

    #[track_caller]
    fn see_restored(&self, status: i32) -> String {
        let screen = self.see(&format!("RESTORED {status}"));
        assert!(screen.starts_with("BEFORE"), "{screen}");
        assert_eq!(
            self.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag}"]),
            "0 1\n"
        );
        screen
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_game_is_redrawn_in_place_with_live_keys_and_inverse_video() {
    let listing = "10 PRINT AT 0,0;\"%H%I \\:.\"\n20 LET K$=INKEY$\n30 IF K$<>\"\" THEN PRINT AT 2,0;\"KEY \";K$\n40 GOTO 20";
    let terminal = Terminal::running(listing, "test.bas --terminal");
    terminal.see("\x1B[7mHI");
    terminal.keys(&["z"]);
    terminal.see("KEY Z");
    terminal.keys(&["Left"]);
    let screen = terminal.see("KEY 5");
    assert!(
        screen.starts_with(" HI ")
            && screen.lines().nth(2).unwrap().starts_with(" KEY 5")
            && !screen.contains("KEY Z"),
        "{screen}"
    );
    terminal.keys(&["Escape"]);
    assert!(
        terminal
            .see("BREAK was pressed")
            .lines()
            .nth(23)
            .unwrap()
            .starts_with(" D/")
    );
    terminal.keys(&["C-c"]);
    terminal.see_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn with_no_display_basic_can_be_typed_and_pasted_in_a_terminal_of_any_size() {
    let terminal = Terminal::running("", "run");
    terminal.see("Ctrl+C");
    terminal.keys(&["print \"hello\";66", "BSpace", "*7", "Enter"]);
    terminal.see("HELLO42");
    terminal.tmux(&[
        "set-buffer",
        "10 PRINT 7E3\n20 PRINT 2\n",
        ";",
        "paste-buffer",
        "-p",
    ]);
    terminal.keys(&["run", "Enter"]);
    terminal.see("7000");
    terminal.tmux(&["resize-window", "-x", "20", "-y", "5"]);
    terminal.see("Widen");
    terminal.tmux(&["resize-window", "-x", "40", "-y", "5"]);
    assert!(terminal.see("0/20").contains("7000"));
}

#[test]
#[ignore = "needs tmux"]
fn a_long_burst_of_keys_and_a_new_size_that_come_together_are_all_noticed() {
    let terminal = Terminal::running("", "run");
    terminal.see("Ctrl+C");
    terminal.signal("STOP");
    // Ctrl+L only redraws. These are more than is read at a time.
    terminal.keys(&["-N", "1500", "C-l"]);
    terminal.keys(&["print 7*7*7*7", "Enter"]);
    terminal.tmux(&["resize-window", "-x", "20", "-y", "5"]);
    terminal.signal("CONT");
    terminal.see("Widen");
    terminal.tmux(&["resize-window", "-x", "80", "-y", "24"]);
    terminal.see("2401");
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_any_signal_and_files_are_still_written() {
    for signal in ["TERM", "INT", "HUP", "QUIT"] {
        let terminal = Terminal::running(
            "10 PRINT \"UP\"\n20 GOTO 20",
            "test.bas --terminal --dump-memory end.bin",
        );
        terminal.see("UP");
        terminal.signal(signal);
        terminal.see_restored(0);
        assert!(terminal.0.path("end.bin").exists());
    }
}

#[test]
#[ignore = "needs tmux"]
fn files_are_written_when_the_terminal_goes_away() {
    // In a session of its own it gets no signal, and has to notice for itself.
    for wrapper in [&[][..], &["setsid", "-w"]] {
        let terminal = Terminal::running_under(
            wrapper,
            "10 PRINT \"UP\"\n20 GOTO 20",
            "test.bas --terminal --dump-memory end.bin",
        );
        terminal.see("UP");
        terminal.tmux(&["kill-server"]);
        assert!(eventually(|| terminal.0.path("end.bin").exists()));
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_run_of_so_many_frames_ends_with_its_report() {
    let terminal = Terminal::running("10 PRINT X", "test.bas --terminal --frames 60");
    assert!(terminal.see_restored(3).contains("2/10"));
}

#[test]
#[ignore = "needs tmux"]
fn the_debuggers_prompt_completes_and_ctrl_c_pauses() {
    let terminal = Terminal::running(
        "10 POKE 16507,1\n20 GOTO 20",
        "debug test.bas --headless --timeout 4000000000 --trace",
    );
    terminal.see("(zeddy)");
    terminal.keys(&["cont", "Tab"]);
    terminal.see("continue");
    terminal.keys(&["Enter"]);
    // The trace shows that the program runs, and so that the prompt has let go of the keys.
    terminal.see("20 GOTO 20");
    terminal.keys(&["C-c"]);
    terminal.see("Paused.");
    // The second command is on its way before the first has been obeyed.
    terminal.keys(&["print 1\rprint 41+PEEK 16507+1000000\r"]);
    terminal.see("1000042");
    terminal.keys(&["quit", "Enter"]);
    terminal.see("RESTORED 0");
}

#[test]
fn a_pipe_is_not_taken_for_a_terminal() {
    let outcome = Folder::new().zeddy("--terminal");
    assert_eq!(outcome.says("use --headless").ends_with(1).stdout, "");
}
