//! FLAC, MP3 and Ogg, which symphonia decodes a packet at a time.

use std::io::{self, Read, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as SoundError;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::formats::{FlacReader, MpaReader, OggReader};

use super::channels::{Channels, check_length, length_of, unsupported};
use super::signature::compressed_format;
use crate::formats::stream::{Budget, Seekable, Stream, read_start};
use crate::{Error, Format, Progress, Tape};

/// A packet this much longer than its sound is not sound, so that junk is never read for long.
const MAX_BYTES_PER_SAMPLE: u64 = 5;

pub(in crate::formats) fn read(
    source: &mut dyn Stream,
    file_bytes: u64,
    budget: &mut Budget,
) -> Result<Tape, Error> {
    let meter = Meter {
        taken: AtomicU64::new(0),
        allowed: AtomicU64::new(budget.spare_bytes),
    };
    let heard = hear(Metered(source, &meter), file_bytes, budget);
    budget.spare_bytes = budget.spare_bytes.min(meter.left());
    heard
}

/// An Ogg file states its length only in its last page. It leaves `source` just after `start`.
pub(in crate::formats) fn check_ogg_length(
    source: &mut dyn Seekable,
    start: &[u8],
    file_bytes: u64,
) -> Result<(), Error> {
    /// Room for the headers with a cover picture, or for the last few pages.
    const END_BYTES: u64 = 1 << 20;
    if compressed_format(start) != Some(Format::Ogg) {
        return Ok(());
    }
    // symphonia is shown only the two ends, so that it can't search a large broken file for long.
    let mut ends = Vec::new();
    for place in [0, file_bytes.saturating_sub(END_BYTES).max(END_BYTES)] {
        source.seek(SeekFrom::Start(place))?;
        source.take(END_BYTES).read_to_end(&mut ends)?;
    }
    source.seek(SeekFrom::Start(start.len() as u64))?;
    let ends = MediaSourceStream::new(Box::new(io::Cursor::new(ends)), Default::default());
    let packets = OggReader::try_new(ends, FormatOptions::default());
    check_length(packets.map_or(0, |packets| stated_length(&packets)))
}

/// The T-states that the file says it lasts, or 0.
fn stated_length(packets: &dyn FormatReader) -> u64 {
    let length = packets.tracks().iter().find_map(|track| {
        let sample_rate = track.codec_params.as_ref()?.audio()?.sample_rate?;
        Some(length_of(track.num_frames?, sample_rate.max(1)))
    });
    length.unwrap_or(0)
}

fn hear(source: Metered, file_bytes: u64, budget: &mut Budget) -> Result<Tape, Error> {
    let meter = source.1;
    let (format, mut packets) = open(source)?;
    let (mut track, mut decoder) = decoder_for(&*packets)?;
    let parameters = decoder.codec_params();
    let sample_rate = parameters.sample_rate.unwrap_or(0);
    let count = parameters.channels.as_ref().map_or(0, |it| it.count());
    let mut channels = Channels::new(sample_rate, count)?;
    let before = budget.sound_t;
    check_length(before.saturating_add(stated_length(&*packets)))?;

    let mut samples: Vec<Vec<f32>> = Vec::new();
    // The sound up to a break is still good, and a program that it spoils is reported by its time.
    loop {
        let packet = match packets.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) | Err(SoundError::DecodeError(_)) if meter.spend(1) => continue,
            // Ogg files are joined by putting one after the other.
            Err(SoundError::ResetRequired) if meter.spend(1 << 16) => {
                (track, decoder) = decoder_for(&*packets)?;
                continue;
            }
            _ => break,
        };
        let Ok(sound) = decoder.decode(&packet) else {
            continue;
        };
        if sound.spec().rate() != sample_rate {
            return Err(unsupported("sound whose sample rate changes".into()));
        }
        sound.copy_to_vecs_planar(&mut samples);
        channels.hear(&samples);
        let earned = sound.samples_interleaved() as u64 * MAX_BYTES_PER_SAMPLE;
        meter.allowed.fetch_add(earned, Relaxed);
        budget.sound_t = before + channels.length();
        check_length(budget.sound_t).map_err(|_| Error::TooLongToFinish)?;
        (budget.progress)(Progress {
            done_bytes: meter.taken.load(Relaxed),
            total_bytes: file_bytes,
        });
    }
    Ok(channels.finish()?.read_from(format))
}

fn open<'a>(mut source: Metered<'a>) -> Result<(Format, Box<dyn FormatReader + 'a>), Error> {
    let mut start = read_start(&mut source)?;
    // A tag may hold a picture, whose bytes can pass for frames. Its size has 7 bits in a byte.
    while let [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] = start[..] {
        let size = [a, b, c, d]
            .iter()
            .fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7F));
        let mut rest = start[10..].chain(&mut source);
        io::copy(&mut rest.by_ref().take(size), &mut io::sink())?;
        start = read_start(&mut rest)?;
    }
    let format = compressed_format(&start).unwrap_or(Format::Mp3);
    let source = ReadOnlySource::new(io::Cursor::new(start).chain(source));
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let options = FormatOptions::default();
    let packets: Result<Box<dyn FormatReader>, _> = match format {
        Format::Flac => FlacReader::try_new(stream, options).map(|it| Box::new(it) as _),
        Format::Ogg => OggReader::try_new(stream, options).map(|it| Box::new(it) as _),
        _ => MpaReader::try_new(stream, options).map(|it| Box::new(it) as _),
    };
    let broken = |_| {
        Error::Damaged(format!(
            "the {format} sound is cut off or broken at its start"
        ))
    };
    Ok((format, packets.map_err(broken)?))
}

/// The track to listen to, and its decoder.
fn decoder_for(packets: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>), Error> {
    let decoder = packets.default_track(TrackType::Audio).and_then(|track| {
        let parameters = track.codec_params.as_ref()?.audio()?;
        // Trimming to a stated length would drop the second of two MP3s that were joined.
        let options = AudioDecoderOptions::default().gapless(false);
        let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &options);
        Some((track.id, decoder.ok()?))
    });
    decoder
        .ok_or_else(|| unsupported("sound that is not FLAC, MP3 or Vorbis (Opus, perhaps)".into()))
}

/// Counts the bytes of the file as symphonia takes them. It requires what it reads to be `Sync`.
struct Meter {
    taken: AtomicU64,
    allowed: AtomicU64,
}

impl Meter {
    fn left(&self) -> u64 {
        self.allowed
            .load(Relaxed)
            .saturating_sub(self.taken.load(Relaxed))
    }

    /// Counts work that gave no sound as so many bytes. Says whether there was room for it.
    fn spend(&self, bytes: u64) -> bool {
        self.allowed.fetch_sub(bytes.min(self.left()), Relaxed);
        self.left() > 0
    }
}

/// A file that ends early if it has used up what its meter allows.
struct Metered<'a>(&'a mut dyn Stream, &'a Meter);

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.0).take(self.1.left()).read(buffer)?;
        self.1.taken.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}
