//! What is no ZX81 tape is refused with its cause.

mod common;

use std::io::{self, Read, Seek, SeekFrom};

use common::{file_of, image_with, program, refusal, t81_of, zip_of};
use zeddy_tape::{Format, MAX_FILE_BYTES, Program, open, read_bytes};

#[track_caller]
fn assert_refused(file: &[u8], file_name: &str, cause: &str) {
    for message in [
        refusal(file, file_name),
        refusal(&zip_of(&[(file_name, file)]), "x.zip"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_empty_file() {
    assert_refused(b"", "x.p", "empty");
}

#[test]
fn a_file_cut_off_at_any_length() {
    let game = program("GAME", 20);
    let files = [
        ("x.p", game.image().to_vec()),
        ("x.p81", game.tape_bytes()),
        ("x.tzx", file_of(game.clone(), Format::Tzx)),
        ("x.t81", t81_of(&[("GAME", game.image())])),
        ("x.zip", zip_of(&[("x.p", game.image())])),
    ];
    for (file_name, file) in files {
        for length in 11..file.len() {
            let message = refusal(&file[..length], file_name);
            assert!(
                message.contains("cut off"),
                "{file_name} at {length}: {message}"
            );
        }
    }
    assert_refused(&file_of(game, Format::Wav)[..30], "x.wav", "cut off");
}

#[test]
fn a_cut_off_program_says_how_much_is_there() {
    assert_refused(
        &program("X", 52).image()[..150],
        "x.p",
        "150 of its 200 bytes",
    );
}

#[test]
fn a_spectrum_tape() {
    let mut header = b"\x13\0\0\0hello     \x05\0\x0A\0\x05\0".to_vec();
    header.push(header[2..].iter().fold(0, |sum, byte| sum ^ byte));
    assert_refused(&header, "x.tap", "ZX Spectrum");
    assert_refused(
        &[b"ZXTape!\x1A\x01\x14\x10\xE8\x03", &header[..]].concat(),
        "x.tzx",
        "ZX Spectrum",
    );
}

#[test]
fn a_zx80_program_is_told_from_a_zx81_s() {
    let mut image = vec![0; 0x28];
    image.extend([0, 10, 0xFE, 0x76, 0x80]);
    image[8..12].copy_from_slice(&[0x2C, 0x40, 0x2D, 0x40]);
    for file in [
        image.clone(),
        t81_of(&[("X", &image)]),
        t81_of(&[("<ZX80>", &image)]),
    ] {
        let tape = read_bytes(&file, "x.p").unwrap();
        assert_eq!(tape.programs()[0].tape_bytes(), image);
        assert!(tape.programs()[0].is_zx80());
    }
    assert_refused(&image[..0x2A], "x.o", "cut off");
}

#[test]
fn containers_with_no_program() {
    assert_refused(
        b"ZXTape!\x1A\x01\x14\x30\x02Hi",
        "x.tzx",
        "holds no ZX81 program",
    );
    assert_refused(b"EO81", "x.t81", "holds no ZX81 program");
    for zip in [
        zip_of(&[]),
        zip_of(&[("README", b"1. Nothing here"), ("COPYING", b"2. Or here")]),
    ] {
        assert!(refusal(&zip, "x.zip").contains("holds no ZX81 program"));
    }
}

#[test]
fn sound_of_other_kinds_is_sent_to_a_converter() {
    assert_refused(b"FORM\0\0\0\0AIFF", "x.wav", "convert it to .wav");
    assert_refused(b"\0\0\0\x1CftypM4A \0\0", "x.wav", "M4A");
}

#[test]
fn a_member_with_the_wrong_checksum_is_damaged() {
    let mut zip = zip_of(&[("a.p", program("A", 0).image())]);
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02");
    zip[entry.unwrap() + 16] ^= 1;
    let message = refusal(&zip, "x.zip");
    assert!(
        message.contains("a.p: it cannot be unpacked (its checksum is wrong)"),
        "{message}"
    );
}

#[test]
fn a_zip_that_cannot_be_unpacked_names_its_compression() {
    let changed = |offset: usize, value: u8| {
        let mut zip = zip_of(&[("a.p", program("A", 0).image())]);
        let entry = zip
            .windows(4)
            .rposition(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        (zip[offset], zip[entry + offset + 2]) = (value, value);
        refusal(&zip, "x.zip")
    };
    let methods = [
        (1, "Shrink"),
        (6, "Implode"),
        (12, "bzip2"),
        (14, "LZMA"),
        (93, "zstd"),
        (95, "XZ"),
        (77, "77"),
    ];
    let messages = methods.map(|(method, name)| (changed(8, method), name));
    for (message, name) in messages.into_iter().chain([(changed(6, 1), "password")]) {
        assert!(
            message.contains(name) && !message.contains("damaged"),
            "{message}"
        );
    }
}

/// A file of any length, which fails the test if more than its start is read.
struct Huge {
    start: io::Cursor<Vec<u8>>,
    length: u64,
}

impl Read for Huge {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.start.read(buffer)?;
        assert!(count > 0 || buffer.is_empty(), "read on past the header");
        Ok(count)
    }
}

impl Seek for Huge {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if to == SeekFrom::End(0) {
            Ok(self.length)
        } else {
            self.start.seek(to)
        }
    }
}

fn wav_header(seconds: u32) -> Vec<u8> {
    let mut header = file_of(program("A", 0), Format::Wav)[..44].to_vec();
    header[40..].copy_from_slice(&(seconds * 44_100).to_le_bytes());
    header
}

#[test]
fn limits_are_enforced_without_reading_the_file() {
    let huge = |start: Vec<u8>, length| {
        let start = io::Cursor::new(start);
        open(Huge { start, length }, "x", |_| {})
            .unwrap_err()
            .to_string()
    };
    assert!(huge(program("A", 0).image().to_vec(), MAX_FILE_BYTES + 1).contains("16 MB"));
    assert!(
        huge(wav_header(7201), 44 + 7201 * 44_100)
            .contains("lasts 2:00:01.0, over the limit of 2 hours")
    );
}

#[test]
fn a_file_exactly_at_the_limit_is_read() {
    let mut file = program("A", 0).image().to_vec();
    file.resize(MAX_FILE_BYTES as usize, 0);
    assert_eq!(common::programs_in(&file, "a.p"), [program("A", 0)]);
}

#[test]
fn limits_hold_inside_a_zip() {
    // The index states the size, so these archives need not really be large.
    let stating = |name: &str, bytes: &[u8], size: u32| {
        let mut zip = zip_of(&[(name, bytes)]);
        let entry = zip
            .windows(4)
            .rposition(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        refusal(&zip, "x.zip")
    };
    assert!(stating("a.p", program("A", 0).image(), 17 << 20).contains("16 MB"));
    assert!(stating("a.bas", &b"10 CLS\n".repeat(9), 17 << 20).contains("16 MB"));
    assert!(stating("a.wav", &wav_header(7201), 44 + 7201 * 44_100).contains("2 hours"));
}

#[test]
fn a_tzx_that_asks_for_billions_of_pulses_is_cut_short() {
    let tones = b"\x12\x10\x00\xFF\xFF".repeat(100_000);
    let tape = read_bytes(
        &[file_of(program("A", 0), Format::Tzx), tones].concat(),
        "x",
    )
    .unwrap();
    assert!(tape.warnings()[0].contains("too many loose pulses"));
}

/// Bytes of the kinds that other files are made of.
fn foreign_file(seed: u64) -> Vec<u8> {
    const SIGNATURES: [&[u8]; 8] = [
        b"\x89PNG\r\n\x1A\n",
        b"\xFF\xD8\xFF\xE0",
        b"\x7FELF\x02\x01\x01\0",
        b"MZ\x90\0",
        b"%PDF-1.4\n",
        b"\x01\x08",
        b"C64-TAPE-RAW\x01",
        b"PLUS3DOS\x1A",
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let longest = [300, 2000, 17_000, 50_000][random.usize(..4)];
    let mut bytes = vec![0; random.usize(16..longest)];
    random.fill(&mut bytes);
    let (centre, spread, step) = (random.u8(0x74..=0x82), random.u8(1..24), random.f64());
    // The bytes that a ZX81 program is told by.
    let few = [0, 0x40, 0x76, 0x80, 0xFF, random.u8(..), random.u8(..)];
    for (index, byte) in bytes.iter_mut().enumerate() {
        let wave = (index as f64 * step).sin();
        *byte = match seed % 8 {
            // Unsigned sound with no header: hiss, and then a tone.
            0 => centre - spread / 2 + *byte % (spread + 1),
            1 => (f64::from(centre) + wave * f64::from(spread)) as u8,
            2 => ((wave * 20_000.0) as i16).to_le_bytes()[index % 2],
            // A memory dump that is mostly empty, and a table.
            3 if random.u8(..4) > 0 => 0,
            4 => few[index % usize::from(spread) % few.len()].wrapping_add(centre & 1),
            _ => *byte,
        };
    }
    let length = bytes.len() as u16;
    match seed % 8 {
        5 => [SIGNATURES[random.usize(..8)], &bytes].concat(),
        // A ZX80 program.
        6 if length > 0x30 && length < 0x4000 => {
            let pointers = [0x3FFF + length, 0x4000 + length, 0x4002 + length];
            bytes[8..14].copy_from_slice(pointers.map(u16::to_le_bytes).as_flattened());
            bytes[usize::from(length) - 1] = 0x80;
            bytes
        }
        _ => bytes,
    }
}

/// Whether the bytes end where their E_LINE says.
fn length_agrees(bytes: &[u8]) -> bool {
    let e_line = usize::from(u16::from_le_bytes([bytes[11], bytes[12]]));
    (e_line..=e_line + 1).contains(&(0x4009 + bytes.len()))
}

#[test]
fn a_foreign_file_is_a_zx81_program_only_if_it_is_named_as_one_and_its_length_agrees() {
    let is_taken = |seed: u64, file: &[u8], name| match read_bytes(file, name) {
        Ok(tape) => seed % 8 != 6 || !tape.programs()[0].is_zx80(),
        Err(error) => error.whole_lines().is_some(),
    };
    for seed in 0..10_000 {
        let mut file = foreign_file(seed);
        assert!(!is_taken(seed, &file, "x"), "{seed}");
        let agrees = length_agrees(&file);
        assert_eq!(is_taken(seed, &file, "x.p"), agrees, "{seed}");

        if let Ok(e_line) = u16::try_from(0x4009 + file.len()) {
            file[11..13].copy_from_slice(&e_line.to_le_bytes());
            assert_eq!(common::programs_in(&file, "x.p")[0].image(), file, "{seed}");
        }
    }
    assert_refused(&[0; 5000], "x.p", "not a ZX81 program");
}

fn three_lines() -> Vec<u8> {
    let cls: &[u8] = &[0xFB];
    image_with(
        &[(1, cls), (2, cls), (3, cls)],
        32,
        &[0x66, 0x81, 0, 0, 0, 0],
    )
}

fn line_count(program: &Program) -> usize {
    zeddy_basic::program::lines(&zeddy_basic::image::to_memory(program.image())).count()
}

#[test]
fn a_wrong_bit_in_e_line_is_refused_and_leaves_the_lines() {
    // The lowest bit only adds a byte or drops the end mark, as some assemblers' files do.
    for bit in 1..16 {
        let mut image = three_lines();
        image[11 + bit / 8] ^= 1 << (bit % 8);
        let error = read_bytes(&image, "x.p").unwrap_err();
        assert!(error.to_string().starts_with("E_LINE points at"), "{error}");
        assert_eq!(error.whole_lines().map(line_count), Some(3));
    }
}

#[test]
fn a_cut_off_program_leaves_the_lines_before_the_cut() {
    let game = Program::new(&[0x26], &three_lines()).unwrap();
    let lost = game.image().len() - 116 - 15;
    let files = [Format::P, Format::P81, Format::Tzx].map(|format| file_of(game.clone(), format));
    for file in files.into_iter().chain([t81_of(&[("A", game.image())])]) {
        let cut = &file[..file.len() - lost];
        for file in [cut, &zip_of(&[("x.p", cut)])] {
            let error = read_bytes(file, "x").unwrap_err();
            assert_eq!(error.whole_lines().map(line_count), Some(2), "{error}");
        }
    }
}

#[test]
fn a_pointer_or_row_that_contradicts_the_rest_is_called_damage() {
    let (d_file, vars, third_newline) = (3, 7, 116 + 18 + 66);
    let cases = (0..16).map(|bit| (d_file + bit / 8, bit % 8, "D_FILE points at"));
    for (offset, bit, cause) in cases.chain([
        (vars + 1, 3, "VARS points at"),
        (third_newline, 0, "lost its NEWLINE"),
    ]) {
        let mut image = three_lines();
        image[offset] ^= 1 << bit;
        let tape = read_bytes(&image, "x.p").unwrap();
        let warnings = tape.warnings().concat();
        assert!(
            warnings.contains("is damaged") && warnings.contains(cause),
            "{offset} {bit}: {warnings}"
        );
        assert_eq!(line_count(&tape.programs()[0].whole_lines()), 3);
    }
}
