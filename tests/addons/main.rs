//! Displays, add-ons and sound, each shown by a small program of our own in `programs/`.

mod boards;
mod card;
mod command;
mod config;
mod crashes;
mod devices;
mod displays;
mod fitting;
mod layout;
mod live;
mod memory;
mod random_code;
mod resuming;
mod sound;

use std::path::{Path, PathBuf};

use zeddy_session::{Emulator, Options};
use zeddy_test_support::{Folder, data};

/// Where the programs leave their answers.
const RESULT: usize = 0x407B;
const FONT: usize = 0x1E00;

fn program(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/addons/programs")
        .join(name);
    if path.extension().is_some() {
        path
    } else {
        path.with_extension("p")
    }
}

/// Options as `--with` makes them.
fn with(names: &str) -> Options {
    let mut options = Options::default();
    options.addons = names.parse().unwrap();
    options
}

fn on_original_rom(options: Options) -> Options {
    options.rom(data::original_rom())
}

/// With the original ROM, and a board's from a folder laid out as EightyOne's ROMs are.
fn with_board(options: Options, rom: &str) -> Options {
    on_original_rom(options).board_rom(data::family_roms().join(rom))
}

fn start(name: &str, options: &Options) -> Emulator {
    Emulator::open(program(name), options).unwrap()
}

/// Runs on whatever happens, as a window does.
fn play(zx81: &mut Emulator, frames: u64) {
    let end = zx81.t_states() + frames * zx81.machine().model().frame_t_states();
    while zx81.advance(end).is_some() {}
}

fn fitted(zx81: &Emulator) -> String {
    zx81.machine().fitted().to_string()
}

/// `zeddy run` in `folder`, which has the only sound devices that it can reach.
fn zeddy(folder: &Folder, name: &str) -> std::process::Command {
    let mut command = folder.command(&["run"]);
    command.arg(program(name));
    command.env("PULSE_SERVER", folder.path("pulse.socket"));
    command.env("ALSA_CONFIG_PATH", folder.path("alsa.conf"));
    command
}

#[test]
#[ignore = "needs pasmo"]
fn the_programs_are_what_their_sources_assemble_to() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = program("wrx").parent().unwrap().to_owned();
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut tapes: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "p"))
        .collect();
    assert!(!tapes.is_empty());
    tapes.push(folder.join("../../../roms/zxpand/calls.bin"));
    for tape in tapes {
        let built = scratch.path().join("built.p");
        let mut pasmo = std::process::Command::new("pasmo");
        pasmo
            .current_dir(&folder)
            .arg("--bin")
            .arg(tape.with_extension("asm"))
            .arg(&built);
        assert!(pasmo.status().unwrap().success(), "{}", tape.display());
        assert!(
            std::fs::read(built).unwrap() == std::fs::read(&tape).unwrap(),
            "{}",
            tape.display()
        );
    }
}

/// The notices since this was last called, as the command line words them.
fn said(zx81: &mut zeddy_session::Emulator) -> Vec<String> {
    let notices = zx81.take_notices().into_iter();
    notices.map(|it| it.worded(zeddy_cli::as_flag)).collect()
}
