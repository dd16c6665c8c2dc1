//! How a command ended, and checks of that.

use std::process::Command;

use crate::PATIENCE;

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Runs a command to its end, with this on its standard input.
    #[track_caller]
    pub fn of(command: Command, stdin: impl AsRef<[u8]>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        command.write_stdin(stdin.as_ref()).timeout(PATIENCE);
        let output = command.output().unwrap();
        let Some(status) = output.status.code() else {
            panic!("it hung or was killed: {output:?}");
        };
        Self {
            status,
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The lines of its output, which after a headless run are the screen's rows.
    pub fn screen(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    /// Checks the exit status, and that each text is in the output or the messages.
    #[track_caller]
    pub fn assert(&self, status: i32, texts: &[&str]) -> &Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{all}");
        for text in texts {
            assert!(all.contains(text), "`{text}` is not in:\n{all}");
        }
        self
    }

    #[track_caller]
    pub fn ends_with(self, status: i32) -> Self {
        self.assert(status, &[]);
        self
    }

    /// Checks that this is among the messages.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let stderr = &self.stderr;
        assert!(stderr.contains(text), "`{text}` is not in:\n{stderr}");
        self
    }

    /// Checks that a run ended well, with this on the screen's first row.
    #[track_caller]
    pub fn shows(self, row: &str) -> Self {
        assert_eq!(self.stdout.lines().next(), Some(row), "{}", self.stderr);
        self.ends_with(0)
    }
}
