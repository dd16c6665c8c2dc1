//! Each format is read and written exactly, and told by its content.

mod common;

use std::io::{Cursor, Write};

use common::{file_of, program, programs_in, t81_of, zip_of};
use zeddy_tape::{Format, Listing, Program, Signal, Tape, name, open, read_bytes};

const TZX_HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

fn two_programs() -> Tape {
    Tape::from_iter([program("MENU", 5), program("3D MAZE", 40)])
}

fn names(programs: &[Program]) -> Vec<String> {
    programs.iter().map(Program::name_text).collect()
}

#[test]
fn a_p_file_is_the_image_and_is_named_after_the_file() {
    let game = program("MY GAME-2", 30);
    assert_eq!(file_of(game.clone(), Format::P), game.image());
    assert_eq!(programs_in(game.image(), "tapes/my game_2.P"), [game]);
}

#[test]
fn a_p81_file_is_the_name_and_the_image() {
    let game = program("AB", 30);
    assert_eq!(
        file_of(game.clone(), Format::P81),
        [&[0x26, 0xA7], game.image()].concat()
    );
}

#[test]
fn content_decides_the_format_whatever_the_extension() {
    let game = program("GAME", 30);
    for format in [Format::P, Format::P81, Format::Tzx, Format::Wav] {
        for file_name in ["game.p", "GAME.P81", "game.tzx", "game.txt", "game"] {
            let tape = read_bytes(&file_of(game.clone(), format), file_name).unwrap();
            assert_eq!(tape.programs(), std::slice::from_ref(&game));
            assert_eq!(tape.format(), Some(format));
        }
    }
}

#[test]
fn bytes_after_the_end_are_ignored_without_a_word() {
    let game = program("GAME", 30);
    let files = [Format::P, Format::P81, Format::Tzx].map(|format| file_of(game.clone(), format));
    for file in files.into_iter().chain([t81_of(&[("GAME", game.image())])]) {
        for junk in [&[0x0B][..], &[0; 100], &[0x1A; 127], &[0xFF; 20_000]] {
            let tape = read_bytes(&[&file, junk].concat(), "game").unwrap();
            assert_eq!(tape.programs(), std::slice::from_ref(&game));
            assert_eq!(tape.warnings(), [""; 0]);
        }
    }
}

#[test]
fn a_program_with_code_in_its_system_variables_is_read() {
    let mut image = program("X", 30).image().to_vec();
    image[..11].fill(0xC3);
    image[13..116].fill(0xED);
    assert_eq!(programs_in(&image, "x.p")[0].image(), image);
}

#[test]
fn several_programs_survive_tzx_and_wav() {
    for format in [Format::Tzx, Format::Wav] {
        assert_eq!(
            programs_in(&file_of(two_programs(), format), "x"),
            two_programs().programs()
        );
    }
}

#[test]
fn several_programs_do_not_fit_a_p_file() {
    let error = zeddy_tape::write(&two_programs(), Format::P, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("this tape has 2"));
}

#[test]
fn the_written_tzx_has_the_usual_zx81_block() {
    let game = program("A", 0);
    let bytes = game.tape_bytes();
    let file = file_of(game, Format::Tzx);
    let (header, block) = file.split_at(10);
    assert_eq!((header, block[0]), (TZX_HEADER, 0x19));
    let word = |at: usize| usize::from(u16::from_le_bytes([block[1 + at], block[2 + at]]));
    assert_eq!(
        [word(0), word(4), word(6), word(0x0C)],
        [0x58 + bytes.len(), 3000, 0, 8 * bytes.len()]
    );
    assert_eq!(block[0x11..0x14], [18, 2, 3]);
    let zero: Vec<_> = (0..9).map(|index| word(0x13 + 2 * index)).collect();
    assert_eq!(zero, [530, 520, 530, 520, 530, 520, 530, 4689, 0]);
    assert_eq!(block[0x5D..], bytes);
}

#[test]
fn the_written_wav_is_one_that_other_software_reads() {
    let file = file_of(program("A", 0), Format::Wav);
    let mut reader = hound::WavReader::new(&file[..]).unwrap();
    assert_eq!(
        (reader.spec().channels, reader.spec().sample_rate),
        (1, 44_100)
    );
    let samples: Vec<i8> = reader.samples().map(Result::unwrap).collect();
    let pulses = samples
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count();
    let expected = program("A", 0)
        .tape_bytes()
        .into_iter()
        .map(|byte| 32 + 5 * byte.count_ones());
    assert_eq!(pulses as u32, expected.sum());
}

#[test]
fn tzx_descriptions_become_notes_and_other_blocks_are_skipped() {
    let blocks: [&[u8]; 7] = [
        b"\x30\x05Hello",
        b"\x32\x0D\x00\x02\x00\x04Maze\x03\x041982",
        b"\x33\x01\x00\x0D\x00",
        b"\x21\x02AB\x22",
        b"\x20\xE8\x03",
        b"\x5AXTape!\x1A\x01\x14",
        b"\x77\x02\0\0\0??",
    ];
    let body = &file_of(two_programs(), Format::Tzx)[10..];
    let tape = read_bytes(&[TZX_HEADER, &blocks.concat(), body].concat(), "x").unwrap();
    assert_eq!(tape.notes(), ["Hello", "Title: Maze", "Year: 1982"]);
    assert_eq!(tape.programs(), two_programs().programs());
}

#[test]
fn a_tzx_block_in_a_draft_layout_is_read_from_its_end() {
    let game = program("OLD GAME", 30);
    let symbols = &file_of(game.clone(), Format::Tzx)[0x1D..0x67];
    for pause in [0u16, 1000, 3000, 5000] {
        let fields = [
            &[0, 0, 0, 0, 0, 0, 18, 2],
            symbols,
            &[8],
            &pause.to_le_bytes(),
        ]
        .concat();
        let body = [fields, game.tape_bytes()].concat();
        let file = [
            TZX_HEADER,
            &[0x19],
            &(body.len() as u32).to_le_bytes(),
            &body,
        ]
        .concat();
        assert_eq!(programs_in(&file, "x"), std::slice::from_ref(&game));
    }
}

#[test]
fn a_program_in_a_tzx_direct_recording_is_heard() {
    let game = program("GAME", 3);
    let signal = Signal::new(&game.clone().into());
    // 84 of the file's clocks are 78 T-states.
    let sample = |index: u64| u8::from(signal.level_at(index * 78));
    let byte = |index: u64| (0..8).fold(0, |byte, bit| byte << 1 | sample(index * 8 + bit));
    let data: Vec<u8> = (0..signal.length() / 78 / 8).map(byte).collect();
    let length = &(data.len() as u32).to_le_bytes()[..3];
    let tape = read_bytes(
        &[TZX_HEADER, &[0x15, 84, 0, 0, 0, 8], length, &data].concat(),
        "x",
    )
    .unwrap();
    assert_eq!(tape.programs(), [game]);
    assert!(!tape.holds_loader_data());
}

#[test]
fn tzx_pulses_after_a_program_are_played_with_their_own_timing() {
    // A tone of four half pulses, then the bits 1 and 0 as pure data.
    let turbo = b"\x12\x78\x05\x04\x00\x14\x8C\x00\x18\x01\x02\x00\x00\x01\x00\x00\x80";
    let file = [&file_of(program("LOADER", 3), Format::Tzx)[..], turbo].concat();
    let tape = read_bytes(&file, "x").unwrap();
    let rewritten = read_bytes(&file_of(tape.clone(), Format::Tzx), "x").unwrap();
    for tape in [tape, rewritten] {
        let signal = Signal::new(&tape);
        let end = signal.program_spans()[0].end;
        let edges: Vec<u64> = signal.edges_after(end).map(|(time, _)| time).collect();
        assert_eq!(edges[0] - end, 3 * 3_250_000);
        let lengths: Vec<u64> = edges.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_eq!(lengths, [1300, 1300, 1300, 1300, 260, 260, 130]);
    }
}

#[test]
fn t81_records_are_read_with_or_without_a_tape_name() {
    let (first, second) = (program("FIRST", 3), program("INNER", 4));
    let file = t81_of(&[
        ("<Silence>", b""),
        ("First", first.image()),
        ("<Comment>", b"skipped"),
        ("OUTER", &second.tape_bytes()),
    ]);
    assert_eq!(programs_in(&file, "x"), [first, second]);
}

#[test]
fn any_format_is_read_inside_a_zip() {
    let game = program("GAME", 3);
    let files = [Format::P, Format::P81, Format::Tzx, Format::Wav]
        .map(|format| file_of(game.clone(), format));
    for file in files.into_iter().chain([t81_of(&[("GAME", game.image())])]) {
        for name in ["tapes/GAME.P", "game.bin"] {
            let zip = zip_of(&[
                ("README.txt", b"1. Load it"),
                ("__MACOSX/._GAME.P", b"\0\x05"),
                (name, &file),
            ]);
            let tape = read_bytes(&zip, "x.zip").unwrap();
            assert_eq!(tape.programs(), std::slice::from_ref(&game));
            assert_eq!(tape.warnings(), [""; 0]);
        }
    }
}

#[test]
fn a_zip_of_tapes_is_one_tape_with_each_program_once() {
    let zip = zip_of(&[
        ("copy.p", two_programs().programs()[1].image()),
        ("both.tzx", &file_of(two_programs(), Format::Tzx)),
        ("empty.p", b""),
        ("other.p", program("X", 1).image()),
    ]);
    let tape = read_bytes(&zip, "x.zip").unwrap();
    assert_eq!(names(tape.programs()), ["MENU", "3D MAZE", "OTHER"]);
    assert!(tape.warnings()[0].starts_with("empty.p: the file is empty"));
}

#[test]
fn text_is_handed_back_to_be_tried_as_a_listing() {
    let listing = "10 PRINT \"▀£\"\r\n20 GOTO 10\r\n".repeat(400);
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| listing.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let marked = [vec![0xFF, 0xFE], utf16(u16::to_le_bytes)].concat();
    for text in [
        listing.clone().into_bytes(),
        marked,
        [vec![0xFE, 0xFF], utf16(u16::to_be_bytes)].concat(),
        [&b"1 CLS\r\n\x1A"[..], &[0; 120]].concat(),
        b"1 CLS".to_vec(),
    ] {
        let zip = zip_of(&[("README", b"1 of 2\n2 of 2\n"), ("game.bas", &text)]);
        for (file, member) in [(&text, None), (&zip, Some("game.bas".to_owned()))] {
            let contents = open(Cursor::new(file), "game.p", |_| {}).unwrap();
            assert_eq!(contents.tape.programs(), []);
            let bytes = text.clone();
            assert_eq!(contents.listings, [Listing { member, bytes }]);
        }
    }
}

#[test]
fn a_program_is_chosen_by_number_or_name() {
    let tape = Tape::from_iter([
        program("MENU", 1),
        program("3D MAZE", 2),
        program("1984", 3),
    ]);
    let chosen = ["2", "3d maze", "MENU", "1984"].map(|wanted| tape.choose(wanted).unwrap());
    assert_eq!(chosen, [1, 1, 0, 2]);
    assert_eq!(
        tape.choose("0").unwrap_err().to_string(),
        r#"the tape has no program 0; choose by name or number from: 1 "MENU", 2 "3D MAZE", 3 "1984""#
    );
}

#[test]
fn load_searches_forward_and_then_rewinds() {
    let tape = Tape::from_iter([program("A", 1), program("B", 2), program("A", 3)]);
    let find = |text: &str, from| tape.find(&name::from_text(text), from);
    assert_eq!(
        [find("A", 1), find("B", 2), find("", 1), find("C", 0)],
        [Some(2), Some(1), Some(1), None]
    );
}

fn tzx_of(blocks: &[&[u8]]) -> Vec<u8> {
    [TZX_HEADER, &blocks.concat()].concat()
}

fn block_of(name: &str) -> Vec<u8> {
    file_of(program(name, 1), Format::Tzx).split_off(TZX_HEADER.len())
}

#[test]
fn tzx_loops_jumps_and_calls_are_followed() {
    let [a, b, c] = &["A", "B", "C"].map(block_of);
    let cases: [(&[&[u8]], &str, &str); 7] = [
        (&[b"\x24\x03\0", a, b"\x25", b], "AAAB", ""),
        (
            &[b"\x23\x03\0", a, b"\x23\x03\0", b, b"\x23\xFD\xFF", c],
            "BAC",
            "",
        ),
        (
            &[b"\x26\x02\0\x03\0\x03\0", a, b"\x23\x03\0", b, b"\x27", c],
            "BBAC",
            "",
        ),
        (&[b"\x28\x01\0\0", a, b"\x23\x02\0", b], "AB", ""),
        (&[a, b"\x23\x02\0", b, c], "AC", "never plays"),
        (&[a, b, b"\x23\xFE\xFF"], "AB", "round and round"),
        (&[a, b"\x24\x02\0", b"\x23\0\0"], "A", "round and round"),
    ];
    for (blocks, expected, warning) in cases {
        let tape = read_bytes(&tzx_of(blocks), "x").unwrap();
        assert_eq!(names(tape.programs()).concat(), expected);
        let warnings = tape.warnings().concat();
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{warnings}"
        );
    }
}

#[test]
fn a_program_in_a_csw_block_is_heard() {
    let game = program("GAME", 3);
    let signal = Signal::new(&game.clone().into());
    let times = signal
        .edges_after(0)
        .map(|(time, _)| time)
        .chain([signal.length()]);
    let (mut runs, mut last) = (Vec::new(), 0);
    for sample in times.map(|time| (time * 44_100 / 3_250_000) as u32) {
        let run = sample - std::mem::replace(&mut last, sample);
        match u8::try_from(run) {
            Ok(short) => runs.push(short),
            Err(_) => runs.extend([&[0], &run.to_le_bytes()[..]].concat()),
        }
    }
    let mut deflater = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    deflater.write_all(&runs).unwrap();
    for (compression, data) in [(1, runs), (2, deflater.finish().unwrap())] {
        let length = (data.len() as u32 + 10).to_le_bytes();
        let fields = [0, 0, 0x44, 0xAC, 0, compression, 0, 0, 0, 0];
        let tape = read_bytes(&tzx_of(&[b"\x18", &length, &fields, &data]), "x").unwrap();
        assert_eq!(tape.programs(), std::slice::from_ref(&game));
        assert!(!tape.holds_loader_data());
    }
}

#[test]
fn whole_programs_are_kept_when_a_later_one_is_cut_off() {
    let [first, second] = [program("A", 1), program("B", 2)];
    for file in [
        tzx_of(&[&block_of("A"), &block_of("B")]),
        t81_of(&[("A", first.image()), ("B", second.image())]),
        [first.tape_bytes(), second.tape_bytes()].concat(),
    ] {
        let tape = read_bytes(&file[..file.len() - 9], "x").unwrap();
        assert_eq!(tape.programs(), std::slice::from_ref(&first));
        assert!(tape.warnings()[0].contains("cut off"));
    }
}

#[test]
fn a_tape_is_read_from_hexadecimal_however_it_is_laid_out() {
    let game = program("GAME", 30);
    let layouts: [fn(&u8) -> String; 4] = [
        |byte| format!("{byte:02x}"),
        |byte| format!("{byte:02X}\r\n"),
        |byte| format!("0x{byte:02x}, "),
        |byte| format!("${byte:02X} "),
    ];
    for layout in layouts {
        for format in [Format::P, Format::P81, Format::Tzx] {
            let text: String = file_of(game.clone(), format).iter().map(layout).collect();
            for text in [format!("\u{FEFF}{text}\n"), text] {
                assert_eq!(
                    programs_in(text.as_bytes(), "game.p.hex"),
                    std::slice::from_ref(&game)
                );
            }
        }
    }
}
