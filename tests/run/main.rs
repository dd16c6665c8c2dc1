//! `zeddy run --headless` and the machine under it, end to end.

mod calls;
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
mod remedies;
mod reports;
mod rom_messages;
mod states;
mod statuses;

use zeddy_session::{Emulator, Options};
use zeddy_test_support::{Folder, Outcome, data};

fn headless(listing: &str, args: &[&str], stdin: &str) -> Outcome {
    let folder = Folder::with(&[("test.bas", listing)]);
    let args = [&["run", "test.bas", "--headless"], args].concat();
    Outcome::of(folder.command(&args), stdin)
}

fn on_original_rom() -> Options {
    Options::default().rom(data::original_rom())
}

/// Runs past every event. `run_frames` would end at a refused reply, and drop what is queued.
fn run_for(zx81: &mut Emulator, t_states: u64) {
    let end = zx81.t_states() + t_states;
    while zx81.advance(end).is_some() {}
}
