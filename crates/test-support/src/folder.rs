//! A scratch folder of a user's files, and `zeddy` run in it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::{Outcome, executable};

/// All that a command keeps of the environment, so that it can't reach the developer's own
/// settings, ROM, display or sound.
const INHERITED: [&str; 3] = ["PATH", "SYSTEMROOT", "LLVM_PROFILE_FILE"];

pub struct Folder {
    files: TempDir,
    home: TempDir,
}

impl Default for Folder {
    fn default() -> Self {
        Self {
            files: TempDir::new().unwrap(),
            home: TempDir::new().unwrap(),
        }
    }
}

impl Folder {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn root(&self) -> &Path {
        self.files.path()
    }

    /// The user's home, where zeddy keeps its settings and data. It is outside the folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    #[track_caller]
    pub fn read_text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// What a subfolder holds, in order.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Any program, to be run here with a bare environment.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root()).env_clear();
        for name in INHERITED {
            command.envs(std::env::var_os(name).map(|value| (name, value)));
        }
        for name in ["ZEDDY_HOME", "HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.home());
        }
        command
    }

    /// `zeddy`, for a test that needs more than [`Self::zeddy`] does.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(executable("zeddy"));
        command.args(arguments);
        command
    }

    /// Runs `zeddy` with arguments that are separated by spaces.
    #[track_caller]
    pub fn zeddy(&self, arguments: &str) -> Outcome {
        self.zeddy_reading(arguments, "")
    }

    /// The same, with this on its standard input.
    #[track_caller]
    pub fn zeddy_reading(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Outcome {
        let arguments = Vec::from_iter(arguments.split_whitespace());
        Outcome::of(self.command(&arguments), stdin)
    }

    /// Runs `zeddy` with arguments that may hold spaces.
    #[track_caller]
    pub fn zeddy_with(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command(arguments), "")
    }

    /// `zeddy run --headless`, for two emulated minutes at most.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> Outcome {
        self.zeddy(&format!("run --headless --timeout 120 {arguments}"))
    }
}
