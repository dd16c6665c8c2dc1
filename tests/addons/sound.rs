//! What the machine sounds like, measured in its samples.

use std::f64::consts::TAU;
use std::sync::Arc;

use zeddy_addons::SAMPLE_RATE;
use zeddy_session::Source;
use zeddy_session::{Emulator, Options};

use crate::{fitted, on_original_rom, play, program, start, with};

const RATE: f64 = SAMPLE_RATE as f64;
const ZONX_HZ: f64 = 1_625_000.0;
/// What `zonx.p` plays.
pub(crate) const TONE_HZ: f64 = ZONX_HZ / 16.0 / 231.0;
const ENABLES: usize = 7;
const VOLUME_A: usize = 8;

fn listen(zx81: &mut Emulator, frames: u64) -> Vec<f32> {
    let mut samples = Vec::new();
    zx81.machine_mut().set_sound(true);
    play(zx81, frames);
    zx81.machine_mut().take_sound(&mut samples);
    samples
}

/// `zonx.p`, with these registers changed.
fn zonx(changes: &[(usize, u8)]) -> Emulator {
    const REGISTERS: usize = 16516 - 0x4009;
    let mut tape = std::fs::read(program("zonx")).unwrap();
    changes
        .iter()
        .for_each(|&(register, value)| tape[REGISTERS + register] = value);
    Emulator::from_bytes(&tape, &Options::default()).unwrap()
}

/// A second of sound, from when the registers have been set.
fn steady(mut zx81: Emulator) -> Vec<f32> {
    listen(&mut zx81, 30);
    listen(&mut zx81, 61)[..SAMPLE_RATE as usize].to_vec()
}

/// The times, in samples, at which the sound goes up through 0 after a clear dip.
pub(crate) fn rises(samples: &[f32]) -> Vec<f64> {
    let (mut rises, mut has_dipped) = (Vec::new(), false);
    for (place, pair) in samples.windows(2).enumerate() {
        has_dipped |= pair[0] < -0.02;
        if has_dipped && pair[1] > 0.0 {
            rises.push(place as f64 + f64::from(pair[0] / (pair[0] - pair[1])));
            has_dipped = false;
        }
    }
    rises
}

pub(crate) fn pitch(rises: &[f64]) -> f64 {
    RATE * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
}

pub(crate) fn assert_pitch(samples: &[f32], hz: f64) {
    let measured = pitch(&rises(samples));
    assert!(
        (measured / hz - 1.0).abs() < 0.0001,
        "{measured} Hz for {hz} Hz"
    );
}

pub(crate) fn loudness(samples: &[f32]) -> f64 {
    (samples
        .iter()
        .map(|&sample| f64::from(sample).powi(2))
        .sum::<f64>()
        / samples.len() as f64)
        .sqrt()
}

/// The amplitude at one frequency, through a Hann window.
fn amplitude(samples: &[f32], hz: f64) -> f64 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (place, &sample) in samples.iter().enumerate() {
        let weighted =
            f64::from(sample) * (1.0 - (TAU * place as f64 / samples.len() as f64).cos());
        let angle = TAU * hz * place as f64 / RATE;
        (sine, cosine) = (
            sine + weighted * angle.sin(),
            cosine + weighted * angle.cos(),
        );
    }
    2.0 * sine.hypot(cosine) / samples.len() as f64
}

#[test]
fn each_board_plays_a_tone_at_the_pitch_of_its_own_clock() {
    for (name, addon, hz) in [
        ("zonx", "zonx", TONE_HZ),
        ("qs-sound.bas", "qs-sound", ZONX_HZ / 2.0 / 16.0 / 100.0),
    ] {
        for names in ["auto", &format!("none,{addon}")] {
            let mut zx81 = start(name, &with(names));
            listen(&mut zx81, 40);
            assert_pitch(&listen(&mut zx81, 30), hz);
            assert_eq!(fitted(&zx81), addon);
        }
        assert_eq!(loudness(&listen(&mut start(name, &with("none")), 50)), 0.0);
    }
}

#[test]
fn three_channels_sound_at_once_and_each_volume_is_3_db_down() {
    let samples = steady(zonx(&[
        (2, 100),
        (4, 0x2C),
        (5, 1),
        (ENABLES, 0b111000),
        (9, 13),
        (10, 11),
    ]));
    let square = 0.25 * 4.0 / TAU;
    for (period, level) in [(231.0, 1.0), (100.0, 0.5), (300.0, 0.25)] {
        let measured = amplitude(&samples, ZONX_HZ / 16.0 / period) / square;
        assert!(
            (measured / level - 1.0).abs() < 0.02,
            "period {period}: {measured}"
        );
    }
}

#[test]
fn a_high_tone_has_no_aliases_and_one_above_hearing_is_silent() {
    let (samples, hz) = (steady(zonx(&[(0, 14)])), ZONX_HZ / 16.0 / 14.0);
    for harmonic in [5.0, 7.0, 9.0, 11.0, 13.0] {
        let folded = (harmonic * hz + RATE / 2.0) % RATE - RATE / 2.0;
        assert!(
            amplitude(&samples, folded.abs()) < amplitude(&samples, hz) / 10_000.0,
            "{harmonic}"
        );
    }
    assert!(loudness(&steady(zonx(&[(0, 2)]))) < 0.0001);
}

#[test]
fn noise_has_no_pitch_and_its_period_sets_its_colour() {
    let samples = steady(zonx(&[(6, 31), (ENABLES, 0b110111)]));
    // A random bit rises in one period out of four.
    let rate = ZONX_HZ / 16.0 / 31.0;
    assert!((rises(&samples).len() as f64 / (rate / 4.0) - 1.0).abs() < 0.1);
    assert!(loudness(&samples) > 0.1);
    assert!((1..40).all(|step| amplitude(&samples, f64::from(step) * rate / 40.0) < 0.02));
}

#[test]
fn an_envelope_repeats_at_its_period_or_dies_away() {
    let sawtooth = steady(zonx(&[
        (ENABLES, 0b111111),
        (VOLUME_A, 16),
        (11, 50),
        (13, 8),
    ]));
    assert_pitch(&sawtooth, ZONX_HZ / 256.0 / 50.0);

    // A ramp of 1.29 s.
    let mut zx81 = zonx(&[(VOLUME_A, 16), (12, 32), (13, 0)]);
    listen(&mut zx81, 12);
    let mut levels: Vec<_> = (0..9).map(|_| loudness(&listen(&mut zx81, 10))).collect();
    assert_eq!(levels.pop(), Some(0.0));
    assert!(
        levels[0] > 0.05 && levels[..7].is_sorted_by(|earlier, later| earlier > later),
        "{levels:?}"
    );

    let mut resumed = Emulator::load_state(&zx81.save_state(), &Options::default()).unwrap();
    assert_eq!(
        loudness(&listen(&mut resumed, 5)),
        0.0,
        "a saved state does not strike it again"
    );
}

#[test]
fn a_tone_starts_from_silence_and_has_no_dc() {
    let samples = listen(&mut zonx(&[]), 80);
    assert_eq!(samples[..1000], [0.0; 1000]);
    let tone = &samples[samples.len() - SAMPLE_RATE as usize..];
    assert!(amplitude(tone, 0.0) < 0.0001);
    assert_eq!(
        loudness(&steady(zonx(&[(ENABLES, 0b111111)]))),
        0.0,
        "a steady level is silent"
    );
}

#[test]
fn switching_vsync_plays_a_note() {
    let samples = listen(&mut start("beeper", &Options::default()), 130);
    assert_pitch(&samples[20_000..80_000], 1000.0);
    assert_eq!(loudness(&samples[110_000..]), 0.0);
}

fn check_pictures_are_silent(options: &Options) {
    for name in ["wrx", "pseudo", "wide", "rolling", "udg", "printer.bas"] {
        assert_eq!(
            loudness(&listen(&mut start(name, options), 80)),
            0.0,
            "{name}"
        );
    }
    let mut printing = options.clone();
    printing.addons = "printer".parse().unwrap();
    assert_eq!(
        loudness(&listen(&mut start("printer.bas", &printing), 200)),
        0.0,
        "printing"
    );
    let listing = "10 FAST\n20 PAUSE 20\n30 FOR I=1 TO 50\n40 LET A$=INKEY$\n50 NEXT I\n60 INPUT A";
    let mut zx81 = Emulator::from_listing(listing, options).unwrap();
    zx81.type_text("123").unwrap();
    assert_eq!(loudness(&listen(&mut zx81, 120)), 0.0, "FAST");
}

#[test]
fn no_picture_buzzes() {
    check_pictures_are_silent(&Options::default());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn no_picture_buzzes_on_the_original_rom_needs_data() {
    check_pictures_are_silent(&on_original_rom(Options::default()));
}

#[test]
fn a_real_tape_is_heard_as_it_loads() {
    let mut options = Options::default();
    options.real_tape = true;
    let source = Source::open(&program("wrx-1k"), &options).unwrap();
    let samples = listen(
        &mut Emulator::launch(Some(Arc::new(source)), &options).unwrap(),
        100,
    );
    assert_eq!(loudness(&samples[..20_000]), 0.0, "LOAD itself is silent");
    let mut cycles: Vec<_> = rises(&samples[30_000..])
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .collect();
    cycles.sort_by(f64::total_cmp);
    let pulse_hz = RATE / cycles[cycles.len() / 2];
    assert!((pulse_hz - 3333.0).abs() < 50.0, "{pulse_hz}");
}

#[test]
fn the_samples_do_not_depend_on_how_often_they_are_taken() {
    for name in ["zonx", "beeper"] {
        let mut often = start(name, &Options::default());
        let whole = listen(&mut often.clone(), 41);
        let pieces: Vec<_> = (0..40).flat_map(|_| listen(&mut often, 1)).collect();
        assert!(whole.starts_with(&pieces), "{name}");
    }
}
