//! Core Audio on macOS, WASAPI on Windows, and ALSA on Linux if the `alsa` feature asks for it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};
use cpal::{SupportedBufferSize, SupportedStreamConfig};

use super::feed::{Failure, Feed};

const CALLBACKS_PER_SECOND: u32 = 60;

/// The end of the stream, as the device's callbacks tell it.
type Ending = Result<(), cpal::Error>;

/// Plays until the speaker is dropped.
pub(crate) fn play(feed: Feed) -> Result<(), Failure> {
    let device = cpal::default_host()
        .default_output_device()
        .ok_or_else(|| Failure::Lasting("no sound device was found".into()))?;
    let (_stream, ending) =
        start(&device, feed).map_err(|error| Failure::Lasting(error.to_string()))?;
    let ending = ending.recv().unwrap_or(Ok(()));
    ending.map_err(|error| match error.kind() {
        // WASAPI does not follow the default device by itself.
        ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable => Failure::DeviceLost,
        _ => Failure::Lasting(error.to_string()),
    })
}

fn start(device: &Device, feed: Feed) -> Result<(Stream, Receiver<Ending>), cpal::Error> {
    let supported = choose_format(device, feed.rate())?;
    let mut config = supported.config();
    // Only ALSA may otherwise choose a buffer that is long enough to lag.
    if cfg!(target_os = "linux")
        && let SupportedBufferSize::Range { min, max } = *supported.buffer_size()
    {
        config.buffer_size = BufferSize::Fixed(
            (config.sample_rate / CALLBACKS_PER_SECOND)
                .max(min)
                .min(max),
        );
    }
    let (end, ending) = channel();
    let stream = match supported.sample_format() {
        SampleFormat::F32 => open::<f32>(device, config, feed, end),
        SampleFormat::I16 => open::<i16>(device, config, feed, end),
        SampleFormat::I32 => open::<i32>(device, config, feed, end),
        SampleFormat::U16 => open::<u16>(device, config, feed, end),
        _ => Err(ErrorKind::UnsupportedConfig.into()),
    }?;
    stream.play()?;
    Ok((stream, ending))
}

/// The device's own format, at our rate if ALSA offers it. Elsewhere, asking for another rate
/// would switch the device over for every program.
fn choose_format(device: &Device, rate: u32) -> Result<SupportedStreamConfig, cpal::Error> {
    let default = device.default_output_config()?;
    if !cfg!(target_os = "linux") {
        return Ok(default);
    }
    let at_our_rate = device
        .supported_output_configs()?
        .filter(|range| {
            (range.channels(), range.sample_format())
                == (default.channels(), default.sample_format())
        })
        .find_map(|range| range.try_with_sample_rate(rate));
    Ok(at_our_rate.unwrap_or(default))
}

fn open<Sample: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut feed: Feed,
    end: Sender<Ending>,
) -> Result<Stream, cpal::Error> {
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let (fail, mut brake) = (end.clone(), Brake::default());
    let fill = move |buffer: &mut [Sample], _: &cpal::OutputCallbackInfo| {
        let count = buffer.len() / channels;
        brake.apply(Duration::from_secs(count as u64) / rate);
        for (frame, sample) in buffer
            .chunks_exact_mut(channels)
            .zip(feed.take(count, rate))
        {
            frame.fill(Sample::from_sample(sample));
        }
        if feed.is_abandoned() {
            let _ = end.send(Ok(()));
        }
    };
    let on_error = move |error: cpal::Error| {
        if !matches!(
            error.kind(),
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied
        ) {
            let _ = fail.send(Err(error));
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}

/// Paces a device that has no clock. ALSA's null and file devices take sound as fast as it comes.
#[derive(Default)]
struct Brake {
    started: Option<Instant>,
    played: Duration,
    is_needed: bool,
}

impl Brake {
    fn apply(&mut self, length: Duration) {
        const MORE_THAN_ANY_BUFFER: Duration = Duration::from_secs(1);
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if self.is_needed {
            std::thread::sleep(self.played.saturating_sub(elapsed));
        } else if self.played > 2 * elapsed + MORE_THAN_ANY_BUFFER {
            (self.is_needed, self.played) = (true, elapsed);
        }
        self.played += length;
    }
}
