//! `zeddy debug`, `--profile` and `--trace`, through the command line.

mod basic;
mod dap;
mod endings;
mod profile;
mod source;
mod z80;

use std::process::Output;

use tempfile::TempDir;

/// A folder with a listing in it, and the firmware to run that on.
struct Bench {
    folder: TempDir,
    rom: std::ffi::OsString,
}

impl Bench {
    fn new(listing: &str, on_original_rom: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("test.bas"), listing).unwrap();
        let original = || std::env::var_os("ZEDDY_ORIGINAL_ROM").expect("set ZEDDY_ORIGINAL_ROM");
        Self {
            folder,
            rom: if on_original_rom {
                original()
            } else {
                "".into()
            },
        }
    }

    fn zeddy(&self, args: &str, stdin: &str) -> Output {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("zeddy");
        command
            .current_dir(&self.folder)
            .env("ZEDDY_ROM", &self.rom)
            .env("ZEDDY_HOME", self.folder.path());
        command
            .args(args.split(' '))
            .write_stdin(stdin)
            .output()
            .unwrap()
    }

    fn debug(&self, args: &str, commands: &str) -> String {
        let output = self.zeddy(format!("debug test.bas --headless {args}").trim(), commands);
        let transcript = String::from_utf8(output.stdout).unwrap();
        let status = if transcript.contains("\nerror: ") {
            2
        } else {
            0
        };
        assert_eq!(
            output.status.code(),
            Some(status),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        transcript
    }

    /// Gives the commands of a transcript, and expects the whole of it.
    fn expect(&self, transcript: &str) {
        let expected: Vec<&str> = transcript.trim().lines().map(str::trim).collect();
        let found = self.debug("", &commands_of(transcript));
        assert_eq!(
            found.lines().map(str::trim).collect::<Vec<_>>(),
            expected,
            "\n{found}"
        );
    }

    /// The same, for all that follows the first command.
    fn expect_after(&self, first: &str, transcript: &str) {
        let expected: Vec<&str> = transcript.trim().lines().map(str::trim).collect();
        let found = self.debug("", &format!("{first}\n{}", commands_of(transcript)));
        assert_eq!(
            Vec::from_iter(found.lines().skip(2).map(str::trim)),
            expected,
            "\n{found}"
        );
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.folder.path().join(name)).unwrap()
    }
}

fn commands_of(transcript: &str) -> String {
    transcript
        .lines()
        .filter_map(|line| line.trim().strip_prefix("(zeddy) "))
        .map(|line| format!("{line}\n"))
        .collect()
}

/// Makes a test on our firmware, and its twin on the original ROM.
macro_rules! on_both_firmwares {
    ($($name:ident),* $(,)?) => {
        mod ours {
            $(#[test] fn $name() { super::$name(false) })*
        }
        mod original {
            $(#[test] #[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"] fn $name() { super::$name(true) })*
        }
    };
}
pub(crate) use on_both_firmwares;
