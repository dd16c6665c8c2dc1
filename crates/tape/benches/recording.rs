//! Decodes an hour of hissy tape, and prints the memory it takes and the recording's
//! length as a multiple of the CPU time: `cargo bench -p zeddy-tape --all-features`.
//! The FLAC file is made by sox, which must be on PATH.
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "it uses the disk itself"
)]

#[path = "../tests/common/mod.rs"]
mod common;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Command, Stdio};

use common::recording::{Deck, wav_of};
use cpu_time::ProcessTime;
use hound::SampleFormat;
use zeddy_tape::Program;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// A .wav file whose sound is one stretch played over and over, so that it needs no disk.
struct Looped {
    header: Vec<u8>,
    sound: Vec<u8>,
    repeats: usize,
    position: usize,
}

impl Looped {
    fn length(&self) -> usize {
        self.header.len() + self.sound.len() * self.repeats
    }
}

impl Read for Looped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut rest = match self.position.checked_sub(self.header.len()) {
            None => &self.header[self.position..],
            Some(_) if self.position == self.length() => &[],
            Some(offset) => &self.sound[offset % self.sound.len()..],
        };
        let count = rest.read(buffer)?;
        self.position += count;
        Ok(count)
    }
}

impl Seek for Looped {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position as usize,
            SeekFrom::End(0) => self.length(),
            _ => return Err(io::ErrorKind::Unsupported.into()),
        };
        Ok(self.position as u64)
    }
}

fn main() {
    let game = common::program("GAME", 1000);
    for (sample_rate, bits, channels) in [(44_100, 16, 1), (44_100, 16, 2), (96_000, 24, 2)] {
        let deck = Deck {
            sample_rate,
            ..Deck::default()
        };
        let sound = deck.record(&[&game.tape_bytes()]).hiss(0.05, 1);
        let seconds = sound.samples.len() as f64 / f64::from(sample_rate);
        let repeats = (3600.0 / seconds).ceil() as usize;

        let mut header = wav_of(&vec![&sound; channels], bits, SampleFormat::Int);
        let sound =
            header.split_off(header.len() - sound.samples.len() * channels * usize::from(bits / 8));
        let length_field = header.len() - 4;
        header[length_field..].copy_from_slice(&((sound.len() * repeats) as u32).to_le_bytes());
        let mut file = Looped {
            header,
            sound,
            repeats,
            position: 0,
        };

        let (expected, seconds) = (vec![game.clone(); repeats], seconds * repeats as f64);
        let kind = format!("{sample_rate} Hz, {bits} bits, {channels} channel(s)");
        measure(&format!("WAV, {kind}"), &mut file, seconds, &expected);
        if cfg!(feature = "compressed-sound") && sample_rate == 44_100 {
            let flac = flac_of(&mut file).expect("sox makes the FLAC file");
            measure(&format!("FLAC, {kind}"), flac, seconds, &expected);
        }
    }
}

fn flac_of(wav: &mut Looped) -> io::Result<File> {
    let flac = tempfile::tempfile()?;
    let mut sox = Command::new("sox")
        .args(["-t", "wav", "-", "-t", "flac", "-"])
        .stdin(Stdio::piped())
        .stdout(flac.try_clone()?)
        .spawn()?;
    wav.rewind()?;
    io::copy(wav, &mut sox.stdin.take().expect("it is piped"))?;
    assert!(sox.wait()?.success());
    Ok(flac)
}

fn measure(kind: &str, file: impl Read + Seek + Send + Sync, seconds: f64, expected: &[Program]) {
    HEAP.reset_peak_usage();
    let (heap_before, start) = (HEAP.current_usage(), ProcessTime::now());
    let tape = zeddy_tape::open(file, "hour", |_| {}).unwrap().tape;
    let speed = seconds / start.elapsed().as_secs_f64();
    let megabytes = (HEAP.peak_usage() - heap_before) as f64 / 1e6;
    assert_eq!(tape.programs(), expected);
    println!("{kind}: {speed:.0} times real time, {megabytes:.1} MB of heap");
}
