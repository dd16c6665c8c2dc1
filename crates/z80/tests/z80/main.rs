#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "it uses the disk itself"
)]
mod fuse;
mod interrupts;
mod recorder;
mod single_step;
mod zexall;

use std::path::PathBuf;

use zeddy_test_support::data;

fn vector_file(name: &str) -> PathBuf {
    let shared = data::shared();
    shared.join("z80-vectors").join(name)
}
