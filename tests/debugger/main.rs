//! `zeddy debug`, `--profile` and `--trace`, through the command line.

mod basic;
mod dap;
mod editor;
mod endings;
mod labels;
mod looking;
mod profile;
mod random;
mod source;
mod toolchains;
mod z80;

use std::path::PathBuf;

use zeddy_test_support::{Folder, Outcome, data};

/// A folder with a listing in it, and the firmware to run that on.
struct Bench {
    folder: Folder,
    rom: Option<PathBuf>,
}

impl Bench {
    fn new(listing: &str, on_original_rom: bool) -> Self {
        Self {
            folder: Folder::with(&[("test.bas", listing)]),
            rom: on_original_rom.then(data::original_rom),
        }
    }

    fn zeddy(&self, args: &str, stdin: &str) -> Outcome {
        let mut command = self.folder.command(&Vec::from_iter(args.split(' ')));
        command.envs(self.rom.iter().map(|rom| ("ZEDDY_ROM", rom)));
        Outcome::of(command, stdin)
    }

    fn debug(&self, args: &str, commands: &str) -> String {
        let output = self.zeddy(format!("debug test.bas --headless {args}").trim(), commands);
        let transcript = &output.stdout;
        let status = if transcript.contains("\nerror: ") {
            2
        } else {
            0
        };
        output.ends_with(status).stdout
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
        self.folder.read(name)
    }
}

/// Checks that each text is there, after the one before.
#[track_caller]
fn assert_in_order(found: &str, texts: &[&str]) {
    let mut rest = found;
    for text in texts {
        let split = rest.split_once(text);
        rest = split
            .unwrap_or_else(|| panic!("no {text:?} in its place in\n{found}"))
            .1;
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
        mod original_needs_data {
            $(#[test] #[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"] fn $name() { super::$name(true) })*
        }
    };
}
pub(crate) use on_both_firmwares;
