//! Any program survives any format, and no damage to a file makes a reader panic.

mod common;

use common::{REM, file_of, image_with, programs_in, t81_of, zip_of};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use zeddy_tape::{Decoder, Format, Program, Signal, Tape, read_bytes};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn programs() -> impl Strategy<Value = Program> {
    let parts = (
        vec(0u8..0x40, 1..=127),
        vec(any::<u8>(), 0..200),
        vec(any::<u8>(), 0..20),
    );
    parts.prop_map(|(name, rem, variables)| {
        let line = [&[REM], &rem[..]].concat();
        Program::new(&name, &image_with(&[(1, &line)], 0, &variables)).unwrap()
    })
}

/// Any bytes at all, but for an E_LINE that says where they end.
fn odd_programs() -> impl Strategy<Value = Program> {
    vec(any::<u8>(), 13..140).prop_map(|mut image| {
        let e_line = 0x4009 + image.len() as u16;
        image[11..13].copy_from_slice(&e_line.to_le_bytes());
        Program::new(&[0x3D], &image).unwrap()
    })
}

fn damage() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec(any::<(Index, u8)>(), 1..8)
}

/// Whatever is read must be usable, and whatever is refused must say so in one line.
fn read_damaged(mut file: Vec<u8>, span: usize, damage: &[(Index, u8)]) {
    let span = span.min(file.len());
    damage
        .iter()
        .for_each(|(at, byte)| file[at.index(span)] = *byte);
    match read_bytes(&file, "x") {
        Ok(tape) => {
            assert!(
                tape.programs()
                    .iter()
                    .all(|program| program.ram_needed_bytes() > program.image().len())
            );
            assert!(Signal::new(&tape).edges_after(0).next().is_some());
        }
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_program_survives_each_image_format(program in programs()) {
        prop_assert_eq!(programs_in(program.image(), "x")[0].image().to_vec(), program.image());
        let (p81, tzx) = (program.tape_bytes(), file_of(program.clone(), Format::Tzx));
        for file in [t81_of(&[("X", &p81)]), zip_of(&[("x.tzx", &tzx)]), p81, tzx] {
            prop_assert_eq!(programs_in(&file, "x"), std::slice::from_ref(&program));
        }
    }

    #[test]
    fn an_odd_program_survives_each_image_format(program in odd_programs()) {
        let (p, p81) = (program.image(), program.tape_bytes());
        for (name, file) in [
            ("x.p", [p, &[0]].concat()),
            ("x.zip", zip_of(&[("x.p", p)])),
            ("x.p.hex", p.iter().flat_map(|byte| format!("{byte:02X}").into_bytes()).collect()),
            ("x", t81_of(&[("X", &p81)])),
            ("x", file_of(program.clone(), Format::Tzx)),
        ] {
            prop_assert_eq!(programs_in(&file, name), std::slice::from_ref(&program));
        }
        prop_assert_eq!(programs_in(&p81.repeat(2), "x.p81"), [program.clone(), program]);
    }

    #[test]
    fn damaged_images_are_read_or_refused(program in programs(), damage in damage()) {
        let (p, p81) = (program.image().to_vec(), program.tape_bytes());
        let tzx = file_of(program, Format::Tzx);
        for file in [t81_of(&[("X", &p)]), zip_of(&[("x.p", &p)]), p, p81, tzx] {
            read_damaged(file, usize::MAX, &damage);
        }
    }

    #[test]
    fn any_tzx_blocks_are_read_or_refused(blocks in vec((0x10u8..0x36, vec(0u8..4, 0..24)), 0..6)) {
        let mut file = file_of(common::program("A", 0), Format::Tzx);
        blocks.iter().for_each(|(id, body)| file.extend([&[*id], &body[..]].concat()));
        read_damaged(file, 0, &[]);
    }

    #[test]
    fn damaged_wav_headers_are_read_or_refused(damage in damage()) {
        static WAV: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
        let wav = WAV.get_or_init(|| file_of(common::program("A", 0), Format::Wav));
        read_damaged([&wav[..44], &wav[220_000..230_000]].concat(), 44, &damage);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_program_survives_as_sound(program in prop_oneof![programs(), odd_programs()]) {
        prop_assert_eq!(programs_in(&file_of(program.clone(), Format::Wav), "x"), [program]);
    }

    #[test]
    fn the_decoder_hears_the_signal_at_any_speed_that_load_takes(program in programs(), percent in 80u64..=150) {
        let signal = Signal::new(&Tape::from(program.clone()));
        let mut decoder = Decoder::default();
        for (time, level) in signal.edges_after(0) {
            prop_assert_eq!(decoder.edge(time * percent / 100, level), None);
        }
        prop_assert_eq!(decoder.finish().map(|heard| heard.program), Some(program));
    }
}
