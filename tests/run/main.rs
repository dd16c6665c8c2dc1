//! `zeddy run --headless` and the machine under it, end to end.

mod endless;
mod family;
mod family_roms;
mod fast_paths;
mod files;
mod keys;
#[cfg(unix)]
mod outputs;
mod overwriting;
mod picture;
#[cfg(unix)]
mod printable;
mod rom_messages;
mod states;
mod statuses;

use std::path::Path;

use zeddy_session::Options;

struct Outcome {
    status: i32,
    screen: Vec<String>,
    stderr: String,
}

/// Runs `zeddy` in `folder`, with no display.
fn zeddy_in(folder: &Path, args: &[&str], stdin: &str) -> Outcome {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("zeddy");
    for variable in ["ZEDDY_ROM", "DISPLAY", "WAYLAND_DISPLAY"] {
        command.env_remove(variable);
    }
    let output = command
        .current_dir(folder)
        .env("XDG_CONFIG_HOME", folder)
        .args(args)
        .write_stdin(stdin)
        .output()
        .unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        screen: String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(Into::into)
            .collect(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn headless(listing: &str, args: &[&str], stdin: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.bas"), listing).unwrap();
    zeddy_in(
        folder.path(),
        &[&["run", "test.bas", "--headless"], args].concat(),
        stdin,
    )
}

fn on_original_rom() -> Options {
    Options::default().rom(std::env::var_os("ZEDDY_ORIGINAL_ROM").expect("set ZEDDY_ORIGINAL_ROM"))
}
