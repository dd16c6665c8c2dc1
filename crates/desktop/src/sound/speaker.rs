//! The emulator's end of the sound device.

use std::sync::mpsc::{Receiver, channel};

use super::back_end;
use super::feed::{Failure, Feed};

/// Plays on the default device until the speaker is dropped.
type BackEnd = fn(Feed) -> Result<(), Failure>;

/// A device that keeps being lost is opened no more often than this.
const OPENINGS_PER_SECOND: u32 = 2;

/// The default sound device. It is opened and served on another thread, so nothing here waits.
pub(crate) struct Speaker {
    queue: rtrb::Producer<f32>,
    failures: Receiver<Failure>,
    failure: Option<Failure>,
    back_end: BackEnd,
    rate: u32,
    /// How many samples have come since the device was opened.
    samples_given: u64,
}

impl Speaker {
    /// `rate` is that of the samples to be played.
    pub(crate) fn open(rate: u32) -> Self {
        Self::open_with(back_end::play, rate)
    }

    fn open_with(back_end: BackEnd, rate: u32) -> Self {
        let (queue, feed) = Feed::new(rate);
        let (report, failures) = channel();
        let serve = move || back_end(feed).map_err(|failure| report.send(failure));
        let thread = std::thread::Builder::new().name("sound".into());
        let failure = thread.spawn(serve).err();
        Self {
            queue,
            failures,
            failure: failure.map(|error| Failure::Lasting(error.to_string())),
            back_end,
            rate,
            samples_given: 0,
        }
    }

    /// Queues samples, which should come at about their own rate. Any that don't fit are dropped.
    pub(crate) fn play(&mut self, samples: impl IntoIterator<Item = f32>) {
        let is_due = self.samples_given >= (self.rate / OPENINGS_PER_SECOND).into();
        if is_due && matches!(self.failure(), Some(Failure::DeviceLost)) {
            *self = Self::open_with(self.back_end, self.rate);
        }
        for sample in samples {
            self.samples_given += 1;
            let _ = self.queue.push(sample);
        }
    }

    /// Why there is no sound, if no device could be opened. It is given once.
    pub(crate) fn take_problem(&mut self) -> Option<String> {
        let is_lasting = |failure: &mut Failure| matches!(failure, Failure::Lasting(_));
        match self.failure().take_if(is_lasting)? {
            Failure::Lasting(problem) => Some(problem),
            Failure::DeviceLost => None,
        }
    }

    fn failure(&mut self) -> &mut Option<Failure> {
        if let Ok(failure) = self.failures.try_recv() {
            self.failure = Some(failure);
        }
        &mut self.failure
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_lost_device_is_opened_again_and_only_a_lasting_failure_is_told() {
        static OPENINGS: AtomicU32 = AtomicU32::new(0);
        let back_end: BackEnd = |_| match OPENINGS.fetch_add(1, Ordering::SeqCst) {
            0 | 1 => Err(Failure::DeviceLost),
            _ => Err(Failure::Lasting("no device".into())),
        };
        let mut speaker = Speaker::open_with(back_end, 100);
        let problem = (0..60_000).find_map(|_| {
            speaker.play([0.0; 10]);
            std::thread::sleep(Duration::from_millis(1));
            speaker.take_problem()
        });
        assert_eq!(problem.as_deref(), Some("no device"));
        speaker.play([0.0; 100]);
        speaker.play([0.0; 100]);
        assert_eq!(
            (OPENINGS.load(Ordering::SeqCst), speaker.take_problem()),
            (3, None)
        );
    }
}
