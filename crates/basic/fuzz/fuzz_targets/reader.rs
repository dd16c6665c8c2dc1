//! Any bytes as a listing, in any dialect, as a stream of lines, and as typed text.

#![no_main]

use std::io::BufReader;

use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{text, typing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the dialect, so that real listings can seed the corpus unchanged.
    let dialect = Dialect::ALL.get(bytes.len() % 16).copied();
    let options = BuildOptions {
        dialect,
        ..BuildOptions::default()
    };
    let read_file = |name: &str| Ok(name.as_bytes().repeat(name.len()));
    if let Err(error) = listing::build_with_files(bytes, &options, &read_file) {
        assert!(error.render("fuzz.bas").starts_with("error"));
    }
    let mut lines = text::Lines::new(BufReader::with_capacity(1 + bytes.len() % 64, bytes));
    while lines.read().unwrap().is_some() {}
    if let Ok(text) = str::from_utf8(bytes) {
        let _ = (typing::command(text), typing::string_reply(text));
    }
});
