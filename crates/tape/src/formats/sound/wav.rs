//! .wav: recordings of cassettes, and sound that a real ZX81 can load.

use std::io::{Read, Write};

use hound::{SampleFormat, WavSpec};

use super::channels::{Channels, check_length};
use super::header::Header;
use crate::formats::stream::Budget;
use crate::{Error, Format, Progress, Signal, T_STATES_PER_SECOND, Tape};

/// Of a recording that is written.
const RATE: u64 = 44_100;
const LOW: u64 = 24;
const HIGH: u64 = 232;
const BLOCK_BYTES: usize = 64 * 1024;

/// Reads a recording of `file_bytes` bytes.
pub(in crate::formats) fn read(
    mut source: impl Read,
    file_bytes: u64,
    budget: &mut Budget,
) -> Result<Tape, Error> {
    let header = Header::read(&mut source, file_bytes)?;
    budget.sound_t += header.length_of(header.data_bytes);
    check_length(budget.sound_t)?;
    let mut channels = Channels::new(header.sample_rate, header.channels)?;
    let block_bytes = BLOCK_BYTES.next_multiple_of(header.frame_bytes()) as u64;
    let mut source = source.take(header.data_bytes);
    let (mut block, mut samples) = (Vec::new(), vec![Vec::new(); header.channels]);
    let mut done_bytes = 0;
    while source.by_ref().take(block_bytes).read_to_end(&mut block)? > 0 {
        for (channel, samples) in samples.iter_mut().enumerate() {
            header.decode(&block, channel, samples);
        }
        channels.hear(&samples);
        done_bytes += block.len() as u64;
        (budget.progress)(Progress {
            done_bytes,
            total_bytes: header.data_bytes,
        });
        block.clear();
    }
    Ok(channels.finish()?.read_from(Format::Wav))
}

/// Writes 8-bit mono at 44.1 kHz, as loud as leaves room for a player's filter to overshoot.
pub(in crate::formats) fn write(tape: &Tape, out: &mut dyn Write) -> Result<(), Error> {
    let signal = Signal::new(tape);
    let count = (signal.length() * RATE / T_STATES_PER_SECOND).next_multiple_of(2);
    out.write_all(&header_for(RATE as u32, count as u32))?;

    // Each sample is the mean level over its period, which keeps edges finer than a sample.
    let mut edges = signal.edges_after(0).peekable();
    let (mut level, mut time) = (false, 0);
    let mut block = Vec::with_capacity(BLOCK_BYTES);
    for index in 1..=count {
        let (start, end) = (time, index * T_STATES_PER_SECOND / RATE);
        let mut high_t = 0;
        while let Some((edge, after)) = edges.next_if(|&(edge, _)| edge < end) {
            high_t += u64::from(level) * (edge - time);
            (level, time) = (after, edge);
        }
        high_t += u64::from(level) * (end - time);
        time = end;
        block.push((LOW + (HIGH - LOW) * high_t / (end - start)) as u8);
        if block.len() == BLOCK_BYTES || index == count {
            out.write_all(&block)?;
            block.clear();
        }
    }
    Ok(())
}

/// Whether a file starts as one that zeddy writes does. A microphone's levels are never so exact.
pub fn is_written_wav(start: &[u8]) -> bool {
    let header = header_for(RATE as u32, 0);
    let Some((own, samples)) = start.split_at_checked(header.len()) else {
        return false;
    };
    let between_lengths = 8..header.len() - 4;
    let level = |sample: Option<&u8>| sample.map(|&it| u64::from(it));
    own[between_lengths.clone()] == header[between_lengths]
        && [level(samples.iter().min()), level(samples.iter().max())] == [Some(LOW), Some(HIGH)]
}

/// Hound's writer goes back to fill in the lengths, which a pipe cannot do. They are known here.
fn header_for(sample_rate: u32, samples: u32) -> Vec<u8> {
    let spec = WavSpec {
        channels: 1,
        sample_rate,
        bits_per_sample: 8,
        sample_format: SampleFormat::Int,
    };
    let mut header = spec.into_header_for_infinite_file();
    let size = header.len();
    header[4..8].copy_from_slice(&(size as u32 - 8 + samples).to_le_bytes());
    header[size - 4..].copy_from_slice(&samples.to_le_bytes());
    header
}
