//! Every command ends, and so does the debugger, with its files written.

use crate::Bench;

/// Minutes pass before line 30, and a watchpoint on a port makes them slow to search.
pub(crate) const LONG: &str = "10 FOR I=1 TO 20000\n20 NEXT I\n30 GOTO 10";

#[test]
fn limits_bound_a_command_however_many_steps_it_has() {
    let bench = Bench::new("10 GOTO 10", false);
    for command in ["continue", "step 4000000000", "stepi 4000000000"] {
        for (limit, message) in [
            ("--timeout 1", "still running after 1 s"),
            ("--frames 5", "all its --frames"),
        ] {
            let transcript = bench.debug(limit, &format!("{command}\nprint 2"));
            assert!(
                transcript.contains(message) && transcript.ends_with("\n2\n"),
                "{transcript}"
            );
        }
    }
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use zeddy_test_support::{eventually, stop_ignoring_hang_ups};

    use crate::Bench;

    /// Starts the debugger, and returns once it has shown `awaited`. Its input stays open.
    fn start(bench: &Bench, args: &str, commands: &str, awaited: &str) -> Child {
        let args = format!("debug test.bas --headless --timeout 100000 {args}");
        let mut child = bench
            .folder
            .command(&Vec::from_iter(args.split_whitespace()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(commands.as_bytes())
            .unwrap();
        let mut lines = BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(awaited)));
        child
    }

    fn send(signal: i32, child: &Child) {
        let args = [format!("-{signal}"), child.id().to_string()];
        Command::new("kill")
            .args(args)
            .stderr(Stdio::null())
            .status()
            .unwrap();
    }

    #[test]
    fn a_signal_ends_it_with_every_file_written_whether_it_runs_or_waits() {
        const FILES: [&str; 4] = ["a.gif", "a.png", "a.state", "a.txt"];
        stop_ignoring_hang_ups();
        let args = "--gif a.gif --screenshot a.png --save-state a.state --profile=a.txt";
        for (signal, last) in [
            (15, "continue"),
            (1, "continue"),
            (15, "print 2"),
            (1, "print 2"),
        ] {
            let bench = Bench::new("10 GOTO 10", false);
            let mut child = start(&bench, args, &format!("step 20\n{last}\n"), last);
            send(signal, &child);
            let _open = child.stdin.take();
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert!(FILES.iter().all(|file| !bench.read(file).is_empty()));
        }
    }

    #[test]
    fn a_signal_ends_it_while_it_goes_back() {
        let bench = Bench::new(super::LONG, false);
        let commands = "break 30\nc\nwatch port 7\nreverse-continue\n";
        let mut child = start(&bench, "--save-state a.state", commands, "reverse-continue");
        let _open = child.stdin.take();
        send(15, &child);
        assert!(eventually(|| child.try_wait().unwrap().is_some()));
        assert!(!bench.read("a.state").is_empty());
    }

    #[test]
    fn ctrl_c_stops_a_command_forwards_or_backwards() {
        let bench = Bench::new(super::LONG, false);
        for long in [
            "stepi 4000000000",
            "reverse-stepi 4000000000",
            "reverse-continue",
        ] {
            let mut child = start(
                &bench,
                "",
                &format!("break 30\nc\ndelete\nwatch port 7\n{long}\nprint 2\n"),
                long,
            );
            drop(child.stdin.take());
            // One that comes before the command has begun is not for it.
            assert!(eventually(|| {
                send(2, &child);
                child.try_wait().unwrap().is_some()
            }));
            let rest = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
            assert!(
                rest.contains("Paused.") && rest.ends_with("\n2\n"),
                "{rest}"
            );
        }
    }
}
