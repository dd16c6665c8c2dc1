//! What every target checks.

use std::io::Cursor;

use zeddy_tape::{Format, Signal, open, write};

/// A file is refused in one line, or gives a tape that can be described, played and written.
pub fn check(signature: &[u8], body: &[u8]) {
    let contents = match open(Cursor::new([signature, body].concat()), "fuzz.p", |_| {}) {
        Ok(contents) => contents,
        Err(error) => return assert_eq!(error.to_string().lines().count(), 1),
    };
    let tape = contents.tape;
    if tape.programs().is_empty() {
        return assert!(!contents.listings.is_empty());
    }
    for program in tape.programs() {
        assert!(program.ram_with_arrays_kb() >= program.ram_needed_kb());
        assert_eq!(program.whole_lines().damage(), None);
        assert!(program.collapsed().image().len() <= program.image().len());
        std::hint::black_box((
            program.autostart_line(),
            program.holds_variables(),
            program.margin(),
        ));
    }
    let signal = Signal::new(&tape);
    for time in [0, signal.length() / 2, signal.length().saturating_sub(4_000_000)] {
        for (edge, level) in signal.edges_after(time).take(20) {
            assert_eq!(signal.level_at(edge), level);
        }
    }
    write(&tape, Format::Tzx, std::io::sink()).unwrap();
}
