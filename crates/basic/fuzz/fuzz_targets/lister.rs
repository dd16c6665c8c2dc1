//! Any bytes as a .p image: the memory readers take it, and its listing builds back into it.

#![no_main]

use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{image, program, screen, sysvars, variables};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.len() < image::offset(image::LOWEST_END) || bytes.len() > image::MAX_SIZE {
        return;
    }
    // Few inputs would have an E_LINE that agrees with their length.
    let mut saved = bytes.to_vec();
    let e_line = image::START + saved.len() as u16;
    saved[image::offset(sysvars::E_LINE)..][..2]
        .copy_from_slice(&e_line.to_le_bytes());

    let memory = image::to_memory(&saved);
    screen::rows(&memory);
    program::lines(&memory).for_each(|line| drop(line.text()));

    let dialect = Dialect::WRITTEN[saved.len() % Dialect::WRITTEN.len()];
    let text = listing::list(&saved, dialect)
        .expect("the image is whole")
        .text;
    let built = listing::build(text.as_bytes(), &BuildOptions::default())
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(
        built.image.get(image::SYSTEM_SIZE..),
        saved.get(image::SYSTEM_SIZE..),
        "{text}"
    );

    let rebuilt = image::to_memory(&built.image);
    assert_eq!(variables::all(&rebuilt), variables::all(&memory), "{text}");
    assert_eq!(
        image::autostart_line(&rebuilt),
        image::autostart_line(&memory),
        "{text}"
    );
});
