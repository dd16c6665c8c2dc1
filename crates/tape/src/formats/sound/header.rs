//! The header of a .wav file, and its ways of storing a sample.
//!
//! This is read here, because symphonia and hound refuse recordings that were left unfinished,
//! with their lengths never filled in, and RF64. Their sound is still good.

use std::io::{self, ErrorKind, Read};

use super::channels::{check_shape, unsupported};
use crate::{Error, MAX_FILE_BYTES};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;

pub(in crate::formats) fn is_wav(start: &[u8]) -> bool {
    (start.starts_with(b"RIFF") || start.starts_with(b"RF64"))
        && start.get(8..12).is_none_or(|kind| kind == b"WAVE")
}

#[derive(Clone, Copy)]
enum Encoding {
    Unsigned8,
    Signed16,
    Signed24,
    Signed32,
    Float32,
    Float64,
    ALaw,
    MuLaw,
}

pub(in crate::formats) struct Header {
    pub sample_rate: u32,
    pub channels: usize,
    /// The bytes of sound that are really there.
    pub data_bytes: u64,
    sample_bytes: usize,
    encoding: Encoding,
}

impl Header {
    /// Reads up to the first sample, and refuses sound that is over the limit.
    pub(crate) fn read(source: &mut impl Read, file_bytes: u64) -> Result<Self, Error> {
        let mut source = source.take(MAX_FILE_BYTES);
        let (mut header, stated) = Self::find_data(&mut source).map_err(|error| match error {
            Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Error::Damaged("the .wav header is cut off before any sound".into())
            }
            other => other,
        })?;
        let present = file_bytes.saturating_sub(MAX_FILE_BYTES - source.limit());
        // What recorders put in place of a length that they do not know yet.
        let unknown = matches!(stated, 0 | 0x7FFF_0000..=0x8000_0000 | 0xFFFF_0000..);
        let stated = if unknown { present } else { stated.into() };
        super::channels::check_length(header.length_of(stated))?;
        header.data_bytes = stated.min(present);
        Ok(header)
    }

    /// Returns the format, and the length that the data chunk states.
    fn find_data(source: &mut impl Read) -> Result<(Self, u32), Error> {
        source.read_exact(&mut [0; 12])?;
        let mut header = None;
        loop {
            let mut start = [[0; 4]; 2];
            source.read_exact(start.as_flattened_mut())?;
            let length = u32::from_le_bytes(start[1]);
            if &start[0] == b"data" {
                let missing = || Error::Damaged("the .wav header has no format".into());
                return Ok((header.ok_or_else(missing)?, length));
            }
            let mut chunk = source.by_ref().take(u64::from(length).next_multiple_of(2));
            if &start[0] == b"fmt " {
                header = Some(Self::parse_format(&mut chunk)?);
            }
            io::copy(&mut chunk, &mut io::sink())?;
        }
    }

    fn parse_format(chunk: &mut impl Read) -> Result<Self, Error> {
        let mut fields = [0; 26];
        chunk.read_exact(&mut fields[..16])?;
        if fields[..2] == EXTENSIBLE.to_le_bytes() {
            chunk.read_exact(&mut fields[16..])?;
            fields.copy_within(24.., 0);
        }
        let word = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
        let (tag, channels, bits) = (word(0), usize::from(word(2)), word(14));
        let sample_rate = u32::from(word(4)) | u32::from(word(6)) << 16;
        check_shape(sample_rate, channels)?;
        // A sample may be padded, as 24 bits are to 32. The frame's size tells.
        let sample_bytes = (usize::from(word(12)) / channels).max(usize::from(bits.div_ceil(8)));
        let encoding = match (tag, sample_bytes) {
            (PCM, 1) => Encoding::Unsigned8,
            (PCM, 2) => Encoding::Signed16,
            (PCM, 3) => Encoding::Signed24,
            (PCM, 4) => Encoding::Signed32,
            (FLOAT, 4) => Encoding::Float32,
            (FLOAT, 8) => Encoding::Float64,
            (A_LAW, 1) => Encoding::ALaw,
            (MU_LAW, 1) => Encoding::MuLaw,
            (PCM | FLOAT, _) => return Err(unsupported(format!("{bits}-bit sound"))),
            _ => return Err(unsupported(format!("compressed sound (.wav format {tag})"))),
        };
        Ok(Self {
            sample_rate,
            channels,
            data_bytes: 0,
            sample_bytes,
            encoding,
        })
    }

    pub(crate) fn frame_bytes(&self) -> usize {
        self.channels * self.sample_bytes
    }

    /// How many T-states that much sound lasts.
    pub(crate) fn length_of(&self, bytes: u64) -> u64 {
        super::channels::length_of(bytes / self.frame_bytes() as u64, self.sample_rate)
    }

    /// Replaces `samples` with one channel of `block`, scaled to lie between -1 and 1.
    pub(crate) fn decode(&self, block: &[u8], channel: usize, samples: &mut Vec<f32>) {
        fn each<const N: usize>(
            (block, channel, channels): (&[u8], usize, usize),
            samples: &mut Vec<f32>,
            value: impl Fn([u8; N]) -> f32,
        ) {
            let frames = block.as_chunks::<N>().0.chunks_exact(channels);
            samples.extend(frames.map(|frame| value(frame[channel])));
        }
        let full_scale = |value: i32| value as f32 / 2_147_483_648.0;
        // Some editors scale floats like integers. NaN or infinity would stick in the filters.
        let finite = |value: f32| if value.abs() < 1e10 { value } else { 0.0 };
        let input = (block, channel, self.channels);
        samples.clear();
        match self.encoding {
            Encoding::Unsigned8 => each(input, samples, |[a]| (f32::from(a) - 128.0) / 128.0),
            Encoding::Signed16 => each(input, samples, |a| {
                f32::from(i16::from_le_bytes(a)) / 32768.0
            }),
            Encoding::Signed24 => each(input, samples, |[a, b, c]| {
                full_scale(i32::from_le_bytes([0, a, b, c]))
            }),
            Encoding::Signed32 => each(input, samples, |a| full_scale(i32::from_le_bytes(a))),
            Encoding::Float32 => each(input, samples, |a| finite(f32::from_le_bytes(a))),
            Encoding::Float64 => each(input, samples, |a| finite(f64::from_le_bytes(a) as f32)),
            Encoding::ALaw => each(input, samples, |[a]| a_law(a)),
            Encoding::MuLaw => each(input, samples, |[a]| mu_law(a)),
        }
    }
}

/// The telephone encodings of G.711 are a sign, a 3-bit exponent and a 4-bit mantissa.
fn a_law(byte: u8) -> f32 {
    let byte = byte ^ 0x55;
    let (exponent, mantissa) = (byte >> 4 & 7, i32::from(byte & 15) * 2 + 1);
    let size = if exponent == 0 {
        mantissa
    } else {
        (mantissa + 32) << (exponent - 1)
    };
    size as f32 / if byte < 0x80 { -4096.0 } else { 4096.0 }
}

fn mu_law(byte: u8) -> f32 {
    let byte = !byte;
    let size = ((i32::from(byte & 15) * 2 + 33) << (byte >> 4 & 7)) - 33;
    size as f32 / if byte < 0x80 { 8192.0 } else { -8192.0 }
}
