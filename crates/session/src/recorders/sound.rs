//! A run's sound, as a WAV file.

use std::io::{self, BufWriter, Seek, Write};

use hound::{SampleFormat, WavSpec};
use zeddy_addons::SAMPLE_RATE;

use crate::files::Scratch;
use crate::recorders::output::{Output, SOUND_MARK};
use crate::run::observer::Observer;
use crate::{Emulator, Error};

/// A WAV file gives its length in 32 bits. At 48 kHz this is over twelve hours.
const MAX_SAMPLES: u32 = u32::MAX / 2 - 100;

/// Records the sound, in mono and 16 bits. It grows in a scratch file, since an hour is 350 MB.
pub struct SoundFile {
    output: Output,
    gain: f32,
    count: u32,
    /// A failure is kept for the end, so that the game goes on.
    samples: io::Result<BufWriter<Box<dyn Scratch>>>,
}

impl SoundFile {
    pub fn new(output: Output, gain: f32) -> Result<Self, Error> {
        let scratch = output
            .files()
            .scratch()
            .map_err(|error| no_room(&output, &error))?;
        Ok(Self {
            output,
            gain,
            count: 0,
            samples: Ok(BufWriter::new(scratch)),
        })
    }
}

impl Observer for SoundFile {
    fn wants_sound(&self) -> bool {
        true
    }

    fn sound(&mut self, samples: &[f32]) {
        let Ok(scratch) = &mut self.samples else {
            return;
        };
        let samples = &samples[..samples.len().min((MAX_SAMPLES - self.count) as usize)];
        self.count += samples.len() as u32;
        let level = |sample: &f32| (sample * self.gain * f32::from(i16::MAX)).round() as i16;
        let bytes: Vec<_> = samples.iter().map(|it| level(it).to_le_bytes()).collect();
        if let Err(error) = scratch.write_all(bytes.as_flattened()) {
            self.samples = Err(error);
        }
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        let output = &self.output;
        let scratch = self
            .samples
            .as_mut()
            .map_err(|error| no_room(output, error))?;
        if self.count == MAX_SAMPLES {
            emulator.notify(output.error("a WAV file holds only the first twelve hours"));
        }
        scratch.flush().map_err(|error| no_room(output, &error))?;
        output.stream(&mut |file| {
            file.write_all(&header(self.count))?;
            scratch.rewind()?;
            io::copy(scratch.get_mut(), file)?;
            file.write_all(SOUND_MARK)
        })
    }
}

/// Hound's writer has no way to add a chunk, nor to write to a pipe.
fn header(samples: u32) -> Vec<u8> {
    let spec = WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut header = spec.into_header_for_infinite_file();
    let (size, data) = (header.len(), 2 * samples);
    let all_but_start = (size - 8 + SOUND_MARK.len()) as u32 + data;
    header[4..8].copy_from_slice(&all_but_start.to_le_bytes());
    header[size - 4..].copy_from_slice(&data.to_le_bytes());
    header
}

fn no_room(output: &Output, cause: &io::Error) -> Error {
    output.error(format!(
        "the sound can't be kept in the temporary folder ({cause}); make room there, or set TMPDIR"
    ))
}
