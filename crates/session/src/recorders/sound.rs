//! A run's sound, as a WAV file.

use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::Path;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use zeddy_addons::SAMPLE_RATE;

use crate::output::{Content, Output};
use crate::run::observer::Observer;
use crate::{Emulator, Error};

const FORMAT: WavSpec = WavSpec {
    channels: 1,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A WAV file gives its length in 32 bits. At 48 kHz this is over twelve hours.
const MOST_SAMPLES: u32 = u32::MAX / 2 - 100;

/// Records the sound. It grows in a temporary file, since an hour of it is 350 MB.
pub struct SoundFile {
    output: Output,
    gain: f32,
    file: File,
    /// A failure is kept for the end, so that the game goes on.
    writer: hound::Result<WavWriter<BufWriter<File>>>,
}

impl SoundFile {
    pub fn new(output: Output, gain: f32) -> Result<Self, Error> {
        let file = tempfile::tempfile().map_err(|error| no_room(&output, error))?;
        let writer = file
            .try_clone()
            .map_err(Into::into)
            .and_then(|file| WavWriter::new(BufWriter::new(file), FORMAT));
        Ok(Self {
            output,
            gain,
            file,
            writer,
        })
    }

    /// What a recording at `path` counts as. An earlier one may be replaced even if it heard a
    /// tape, but a cassette that someone has recorded may not.
    pub fn content_at(path: &Path) -> Content {
        match path.is_file() && WavReader::open(path).is_ok_and(|it| it.spec() == FORMAT) {
            true => Content::Tape,
            false => Content::Other,
        }
    }
}

impl Observer for SoundFile {
    fn wants_sound(&self) -> bool {
        true
    }

    fn sound(&mut self, samples: &[f32]) {
        let Ok(writer) = &mut self.writer else { return };
        let count = samples.len().min((MOST_SAMPLES - writer.len()) as usize);
        let mut block = writer.get_i16_writer(count as u32);
        for sample in &samples[..count] {
            block.write_sample((sample * self.gain * f32::from(i16::MAX)).round() as i16);
        }
        if let Err(error) = block.flush() {
            self.writer = Err(error);
        }
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        let output = &self.output;
        let writer = self
            .writer
            .as_mut()
            .map_err(|error| no_room(output, error))?;
        if writer.len() == MOST_SAMPLES {
            emulator.notify(output.error("a WAV file holds only the first twelve hours"));
        }
        writer.flush().map_err(|error| no_room(output, error))?;
        self.file.rewind().map_err(|error| no_room(output, error))?;
        output.stream(&mut |out| std::io::copy(&mut self.file, out).map(drop))
    }
}

fn no_room(output: &Output, cause: impl std::fmt::Display) -> Error {
    output.error(format!(
        "the sound can't be kept in the temporary folder ({cause}); make room there, or set TMPDIR"
    ))
}
