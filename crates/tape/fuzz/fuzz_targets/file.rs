//! Any file. Its first bytes choose the reader, so the corpus decides which are reached.
#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    zeddy_tape_fuzz::check(b"", body);
    zeddy_tape::small_files_in_zip(&mut std::io::Cursor::new(body), 0x6000);
});
