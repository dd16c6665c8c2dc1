//! Recordings with each of the faults of real cassettes and sound cards.

mod common;

use std::f64::consts::TAU;
use std::io::Cursor;

use common::recording::{Deck, Sound, Wave, wav_of};
use common::{program, refusal};
use hound::SampleFormat::{Float, Int};
use zeddy_tape::{Program, Signal, Tape, open, read_bytes};

fn game() -> Program {
    program("GAME", 20)
}

fn played_on(deck: Deck) -> Sound {
    deck.record(&[&game().tape_bytes()])
}

fn at_rate(sample_rate: u32) -> Deck {
    Deck {
        sample_rate,
        ..Deck::default()
    }
}

fn clean() -> Sound {
    played_on(at_rate(22_050))
}

#[track_caller]
fn assert_loads(wav: &[u8]) {
    let tape = read_bytes(wav, "side-a.wav").unwrap();
    assert_eq!(tape.programs(), [game()]);
    assert_eq!(tape.warnings(), [""; 0]);
}

#[test]
fn any_sample_rate_from_8_to_96_khz() {
    for rate in [
        8_000, 11_025, 16_000, 22_050, 32_000, 44_100, 48_000, 96_000,
    ] {
        assert_loads(&played_on(at_rate(rate)).wav());
    }
}

#[test]
fn any_sample_size() {
    let sound = clean();
    for (bits, format) in [(8, Int), (16, Int), (24, Int), (32, Int), (32, Float)] {
        assert_loads(&wav_of(&[&sound], bits, format));
    }
}

#[test]
fn any_wave_shape_at_the_lowest_rate_and_either_extreme_of_speed() {
    let speeds: [fn(f64) -> f64; 3] = [|_| 0.9, |_| 1.0, |_| 1.1];
    for wave in [Wave::Sine, Wave::Square, Wave::Logic] {
        for speed in speeds {
            assert_loads(
                &played_on(Deck {
                    wave,
                    speed,
                    ..at_rate(8_000)
                })
                .wav(),
            );
        }
    }
}

#[test]
fn stereo_with_either_channel_dead() {
    let (live, dead) = (clean(), clean().gain(0.0));
    assert_loads(&wav_of(&[&live, &dead], 16, Int));
    assert_loads(&wav_of(&[&dead, &live], 16, Int));
}

#[test]
fn a_dead_channel_that_is_louder_than_the_live_one() {
    let dead = clean().gain(0.0).hiss(0.2, 1).hum(50.0, 0.2);
    assert_loads(&wav_of(&[&dead, &clean().gain(0.1)], 16, Int));
}

#[test]
fn stereo_channels_that_cancel_out() {
    assert_loads(&wav_of(&[&clean(), &clean().gain(-1.0)], 16, Int));
}

#[test]
fn inverted_polarity() {
    assert_loads(
        &played_on(Deck {
            wave: Wave::Logic,
            ..at_rate(22_050)
        })
        .gain(-1.0)
        .wav(),
    );
}

#[test]
fn a_dc_offset_far_above_the_signal() {
    assert_loads(&clean().map(|_, sample| 0.8 + sample / 20.0).wav());
}

#[test]
fn hum_twenty_times_as_loud_as_the_signal() {
    for mains_hz in [50.0, 60.0] {
        assert_loads(&clean().gain(0.05).hum(mains_hz, 0.5).wav());
    }
}

#[test]
fn a_low_level() {
    assert_loads(&clean().gain(0.001).wav());
    assert_loads(&wav_of(&[&clean().gain(0.03)], 8, Int));
}

#[test]
fn hiss_only_six_decibels_below_the_pulses() {
    let pulse_rms = 0.25 / 2f64.sqrt();
    let sound = played_on(Deck::default()).gain(0.5);
    for seed in 0..3 {
        assert_loads(&sound.clone().hiss(pulse_rms / 2.0, seed).wav());
    }
}

#[test]
fn speed_that_is_off_or_drifts_by_a_tenth() {
    let speeds: [fn(f64) -> f64; 4] = [
        |_| 0.9,
        |_| 1.1,
        |time| 0.9 + time * 0.04,
        |time| 1.0 + 0.1 * (TAU * 2.0 * time).sin(),
    ];
    for speed in speeds {
        assert_loads(
            &played_on(Deck {
                speed,
                ..at_rate(22_050)
            })
            .wav(),
        );
    }
}

#[test]
fn every_pulse_and_gap_length_that_load_accepts() {
    for (pulse_seconds, gap_seconds) in [
        (240e-6, 1e-3),
        (450e-6, 2e-3),
        (300e-6, 0.45e-3),
        (300e-6, 5e-3),
    ] {
        assert_loads(
            &played_on(Deck {
                pulse_seconds,
                gap_seconds,
                ..at_rate(22_050)
            })
            .wav(),
        );
    }
}

#[test]
fn clipping() {
    assert_loads(&clean().hiss(0.01, 1).gain(10.0).wav());
}

#[test]
fn a_muffled_or_a_thin_sound() {
    let sound = played_on(Deck {
        wave: Wave::Logic,
        ..at_rate(22_050)
    });
    assert_loads(&sound.clone().low_pass(1200.0).low_pass(1200.0).wav());
    assert_loads(&sound.high_pass(3400.0).wav());
}

#[test]
fn a_tape_so_dull_that_hiss_hides_its_pulses() {
    let sound = played_on(Deck {
        wave: Wave::Logic,
        ..at_rate(22_050)
    });
    let dull = sound.low_pass(900.0).low_pass(900.0).high_pass(100.0);
    for polarity in [1.0, -1.0] {
        assert_loads(&dull.clone().gain(polarity).hiss(0.03, 1).wav());
    }
}

#[test]
fn a_level_that_sags_or_steps() {
    assert_loads(
        &clean()
            .map(|time, sample| sample * (0.55 + 0.45 * (TAU * 7.0 * time).sin()))
            .wav(),
    );
    assert_loads(
        &clean()
            .map(|time, sample| {
                if time % 0.7 < 0.3 {
                    sample / 4.0
                } else {
                    sample
                }
            })
            .wav(),
    );
}

#[test]
fn clicks_before_and_during_the_program() {
    let mut sound = played_on(Deck::default()).gain(0.5);
    sound
        .samples
        .iter_mut()
        .step_by(4_999)
        .for_each(|sample| *sample = 1.0);
    assert_loads(&sound.wav());
}

#[test]
fn everything_at_once() {
    for (rate, bits) in [(8_000, 8), (11_025, 16), (48_000, 24)] {
        let speed = |time: f64| 1.0 + 0.1 * (TAU * 0.3 * time).sin();
        let deck = Deck {
            speed,
            wave: Wave::Logic,
            ..at_rate(rate)
        };
        let spoil = |sound: Sound, seed| {
            sound
                .hiss(0.008, seed)
                .hum(60.0, 0.2)
                .map(|_, sample| sample + 0.3)
        };
        let live = played_on(deck).high_pass(300.0).gain(-0.2);
        let dead = spoil(live.clone().gain(0.0), 2);
        assert_loads(&wav_of(&[&dead, &spoil(live, 1)], bits, Int));
    }
}

#[test]
fn samples_that_are_not_numbers() {
    let mut sound = clean();
    sound.samples[100] = f64::NAN;
    assert_loads(&wav_of(&[&sound], 32, Float));
}

#[test]
fn a_header_whose_lengths_were_never_filled_in() {
    for length in [0, 0x7FFF_FFFF, u32::MAX] {
        let mut wav = clean().wav();
        wav[4..8].copy_from_slice(&length.to_le_bytes());
        wav[40..44].copy_from_slice(&length.to_le_bytes());
        assert_loads(&wav);
    }
}

#[test]
fn a_chunk_of_odd_length_before_the_sound() {
    let wav = clean().wav();
    assert_loads(&[&wav[..36], b"LIST\x03\0\0\0abc\0", &wav[36..]].concat());
}

#[test]
fn no_silence_at_either_end() {
    let mut sound = clean();
    let is_loud = |sample: &f64| *sample != 0.0;
    sound
        .samples
        .truncate(sound.samples.iter().rposition(is_loud).unwrap() + 1);
    sound
        .samples
        .drain(..sound.samples.iter().position(is_loud).unwrap());
    assert_loads(&sound.wav());
}

#[test]
fn several_programs_at_different_levels() {
    let programs = [program("ONE", 1), program("TWO", 2), program("THREE", 3)];
    let mut sound = Sound {
        sample_rate: 11_025,
        samples: Vec::new(),
    };
    for (program, gain) in programs.iter().zip([1.0, 0.05, 0.5]) {
        sound.samples.extend(
            at_rate(11_025)
                .record(&[&program.tape_bytes()])
                .gain(gain)
                .samples,
        );
    }
    assert_eq!(
        common::programs_in(&sound.hiss(0.002, 1).wav(), "x.wav"),
        programs
    );
}

#[test]
fn progress_rises_to_the_total() {
    let wav = clean().wav();
    let mut reports = Vec::new();
    open(Cursor::new(&wav), "x.wav", |progress| {
        reports.push(progress)
    })
    .unwrap();
    assert!(reports.len() > 2 && reports.is_sorted_by_key(|report| report.done_bytes));
    let last = reports.last().unwrap();
    assert_eq!(
        [last.done_bytes, last.total_bytes],
        [wav.len() as u64 - 44; 2]
    );
}

fn silenced(sound: Sound, seconds: std::ops::Range<f64>) -> Sound {
    sound.map(|time, sample| if seconds.contains(&time) { 0.0 } else { sample })
}

#[test]
fn a_dropout_is_reported_with_its_time() {
    for length in [0.004, 0.02, 0.5] {
        let message = refusal(&silenced(clean(), 3.05..3.05 + length).wav(), "x.wav");
        assert!(
            message.starts_with("at 0:03.0 in the recording, \"GAME\" "),
            "{message}"
        );
    }
}

#[test]
fn a_recording_that_stops_early_is_reported_with_its_time() {
    let wav = clean().wav();
    let message = refusal(&wav[..22_050 * 2 * 405 / 100], "x.wav");
    assert!(
        message.starts_with("at 0:04.0 in the recording, \"GAME\" breaks off"),
        "{message}"
    );
}

#[test]
fn a_recording_that_starts_late_is_reported_with_its_time() {
    let message = refusal(&silenced(clean(), 0.0..2.05).wav(), "x.wav");
    assert!(
        message.starts_with("at 0:02.0 in the recording"),
        "{message}"
    );
    assert!(message.contains("no program's header"), "{message}");
}

#[test]
fn one_good_channel_makes_up_for_a_dropout_in_the_other() {
    assert_loads(&wav_of(
        &[&silenced(clean(), 3.0..3.1), &clean().gain(0.2)],
        16,
        Int,
    ));
}

#[test]
fn a_broken_program_is_a_warning_when_another_is_whole() {
    let sound = at_rate(11_025).record(&[&program("BAD", 9).tape_bytes(), &game().tape_bytes()]);
    let tape = read_bytes(&silenced(sound, 2.05..2.2).wav(), "x.wav").unwrap();
    assert_eq!(tape.programs(), [game()]);
    let [warning] = tape.warnings() else {
        panic!("{:?}", tape.warnings())
    };
    assert!(
        warning.starts_with("at 0:02.0 in the recording, \"BAD\" "),
        "{warning}"
    );
}

#[test]
fn silence_noise_and_tones_are_no_signal() {
    let silence = clean().gain(0.0);
    let tone = silence
        .clone()
        .map(|time, _| (TAU * 3300.0 * time).sin() / 2.0);
    for sound in [silence.clone().hiss(0.2, 1), silence, tone] {
        assert!(refusal(&sound.wav(), "x.wav").starts_with("no ZX81 signal was heard"));
    }
}

#[test]
fn too_much_hiss_never_gives_a_wrong_program_in_silence() {
    let sound = played_on(at_rate(11_025)).gain(0.4);
    for seed in 0..40 {
        let noisy = sound.clone().hiss(0.04 + 0.001 * seed as f64, seed);
        if let Ok(tape) = read_bytes(&noisy.wav(), "x.wav") {
            let is_right = tape.programs()[0].image() == game().image();
            assert!(is_right || !tape.warnings().is_empty(), "seed {seed}");
        }
    }
}

#[test]
fn data_with_no_header_is_kept_for_the_programs_own_loader() {
    let data: Vec<u8> = (0..40).collect();
    let sound = at_rate(22_050).record(&[&game().tape_bytes(), &data]);
    let tape = read_bytes(&sound.wav(), "x.wav").unwrap();
    let mut expected = Tape::from(game());
    expected.push_data(&data);
    let edges = |tape: &Tape| Signal::new(tape).edges_after(0).count();
    assert_eq!(edges(&tape), edges(&expected));
}

#[cfg(feature = "compressed-sound")]
mod compressed {
    use super::*;
    use common::zip_of;
    use zeddy_tape::Format;

    /// A dull tape that has been a 48 kbit/s MP3.
    const FLAC: &[u8] = include_bytes!("data/lossy.flac");
    const MP3: &[u8] = include_bytes!("data/red-fox.mp3");
    const OGG: &[u8] = include_bytes!("data/red-fox.ogg");
    const P81: &[u8] = include_bytes!("data/red-fox.p81");

    #[track_caller]
    fn assert_holds(file: &[u8], file_name: &str, copies: usize) -> Tape {
        let tape = read_bytes(file, file_name).unwrap();
        let programs: Vec<_> = tape.programs().iter().map(Program::tape_bytes).collect();
        assert_eq!(programs, vec![P81; copies]);
        assert_eq!(tape.warnings(), [""; 0]);
        tape
    }

    #[test]
    fn each_format_is_told_by_its_content_zipped_or_not() {
        for (file, format) in [(FLAC, Format::Flac), (MP3, Format::Mp3), (OGG, Format::Ogg)] {
            assert_eq!(assert_holds(file, "x.wav", 1).format(), Some(format));
            assert_holds(&zip_of(&[("notes.txt", b"Side A"), ("a", file)]), "x", 1);
        }
    }

    #[test]
    fn a_tag_is_skipped_though_it_holds_frames() {
        for file in [MP3, FLAC] {
            let tag = [b"ID3\x03\0\0\0\0\x10\0", &MP3[..0x800]].concat();
            assert_holds(&[&tag, file, b"TAG", &[b' '; 125]].concat(), "x", 1);
        }
    }

    #[test]
    fn files_may_be_joined_or_cut() {
        for file in [MP3, OGG] {
            assert_holds(&file.repeat(2), "x", 2);
        }
        assert_holds(&MP3[1001..], "x.mp3", 1);
        assert!(refusal(&FLAC[..FLAC.len() / 2], "x").contains("\"A\" breaks off"));
        assert!(refusal(&FLAC[..20], "x").contains("cut off"));
    }

    #[test]
    fn a_stated_length_over_the_limit_is_refused() {
        let mut flac = FLAC.to_vec();
        flac[22..26].copy_from_slice(&(32_000u32 * 7201).to_be_bytes());
        assert!(refusal(&flac, "x").contains("lasts 2:00:01.0, over the limit"));
    }

    #[test]
    fn an_ogg_file_is_refused_by_the_length_in_its_last_page() {
        let sample_rate = u32::from_le_bytes(OGG[40..44].try_into().unwrap());
        let last = OGG.windows(4).rposition(|it| it == b"OggS").unwrap();
        let mut page = OGG[last..].to_vec();
        page[6..14].copy_from_slice(&(u64::from(sample_rate) * 7260).to_le_bytes());
        page[22..26].fill(0);
        let checksum = page.iter().fold(0u32, |sum, &byte| {
            (0..8).fold(sum ^ u32::from(byte) << 24, |sum, _| {
                sum << 1 ^ ((sum >> 31) * 0x04C1_1DB7)
            })
        });
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
        for between in [0, 3 << 20] {
            let ogg = [&OGG[..last], &vec![0; between], &page].concat();
            let refusal = refusal(&ogg, "x");
            assert!(refusal.contains("lasts 2:01:00.0, over"), "{refusal}");
        }
    }
}
