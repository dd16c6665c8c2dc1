//! Any file. Its first bytes choose the reader, so the corpus decides which are reached.
#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    zeddy_tape_fuzz::check(b"", body);
    if let Some(archive) = zeddy_tape::Archive::open(std::io::Cursor::new(body)) {
        let small = archive.files().enumerate().filter(|it| it.1.1 <= 0x6000);
        small.for_each(|(index, _)| drop(archive.read(index)));
    }
});
