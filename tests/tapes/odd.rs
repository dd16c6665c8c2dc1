//! A tape whose length agrees with its E_LINE is a program, whatever else it holds.

use zeddy_test_support::Folder;

const TINY: &[u8] = include_bytes!("data/tiny.p");

/// Bytes that end where their E_LINE says.
fn tape_of(length: usize, start: &[u8], filler: u8) -> Vec<u8> {
    let mut bytes = start.to_vec();
    bytes.resize(length, filler);
    bytes[11..13].copy_from_slice(&(0x4009 + length as u16).to_le_bytes());
    bytes
}

#[test]
fn code_over_the_system_variables_runs_from_every_format() {
    let folder = Folder::new();
    folder.write("tiny.p", TINY);
    folder.write("padded.p", [TINY, &[0x1A; 127]].concat());
    folder.write("unnamed", TINY);
    for name in ["tiny.p81", "tiny.tzx", "tiny.wav", "tiny.bas"] {
        folder.zeddy(&format!("convert tiny.p {name}")).ends_with(0);
    }
    for name in folder.names_in("") {
        let run = folder.run(&format!("{name} --frames 50 --ram 1k"));
        assert_eq!(run.shows("TINY").stderr, "", "{name}");
    }
}

#[test]
fn a_tape_that_ends_inside_the_system_variables_runs() {
    // Without its room for variables, and with the screen moved down to match.
    let mut short = tape_of(105, &[&TINY[..76], &TINY[100..]].concat(), 0);
    short[0x42] -= 24;
    let folder = Folder::new();
    folder.write("short.p", short);
    folder.run("short.p --frames 50").shows("TINY");
    folder.run("short.p --frames 900 --real-tape").shows("TINY");
}

#[test]
fn the_shortest_and_oddest_tapes_go_through_every_command() {
    let folder = Folder::new();
    let cases: [(usize, &[u8], u8); 7] = [
        (13, b"", 0),
        (31, b"PK\x03\x04", 0xFF),
        (33, b"ZXTape!\x1A", 0x40),
        (50, b"RIFF\0\0\0\0WAV", 0x76),
        (115, b"ID3", 0x80),
        (116, b"\xFF\xFB\x90", 0xC9),
        (0x1834, b"10 PRINT 1", b'A'),
    ];
    for (length, start, filler) in cases {
        let tape = tape_of(length, start, filler);
        folder.write("odd.p", &tape);
        let size = format!("{length} bytes");
        folder.zeddy("info odd.p").assert(0, &[&size]);
        for format in ["p81", "tzx", "wav", "bas"] {
            let (other, back) = (format!("{length}.{format}"), format!("{length}-{format}.p"));
            folder.zeddy(&format!("convert odd.p {other}")).ends_with(0);
            folder
                .zeddy(&format!("convert {other} {back}"))
                .ends_with(0);
            assert_eq!(folder.read(&back), tape, "{other}");
        }
        // It may well crash the ZX81, but it is loaded, and zeddy goes on.
        for options in ["", "--no-start", "--start", "--save-state odd.state"] {
            let run = folder.run(&format!("odd.p --frames 20 {options}"));
            assert!(
                matches!(run.status, 0 | 3..=6),
                "{length} {options}: {run:?}"
            );
        }
        folder.zeddy("info odd.state").ends_with(0);
    }
}
