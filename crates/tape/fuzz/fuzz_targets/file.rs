//! Any file. Its first bytes choose the reader, so the corpus decides which are reached.
#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| zeddy_tape_fuzz::check(b"", body));
