//! The device's end of the queue.
//!
//! The emulator makes a frame of sound at a time by the computer's clock, and the device takes
//! it by a crystal of its own. To keep them together, the feed watches how nearly the queue runs
//! dry, and plays a little faster or slower to hold that margin. It never locks or allocates.

/// What should be left in the queue at its emptiest. A frame can be this late without a gap.
const MARGIN_SECONDS: f64 = 0.035;
/// The most that the emulator adds at once.
const FRAME_SECONDS: f64 = 0.02;
/// A margin beyond this is a backlog, which is skipped so that sound does not lag the picture.
const BACKLOG_SECONDS: f64 = 0.15;
const MEASURING_SECONDS: f64 = 0.5;
/// An error in the margin is made up over this long, so 10 ms moves the pitch by 0.03%.
const STEERING_SECONDS: f64 = 30.0;
const FADE_SECONDS: f64 = 0.004;

pub(crate) struct Feed {
    queue: rtrb::Consumer<f32>,
    rate: f64,
    /// False while the queue fills, at the start and after it has run dry.
    is_playing: bool,
    /// The four samples round the place being played, which is `fraction` past the second.
    recent: [f32; 4],
    fraction: f64,
    speed: f64,
    least_margin: f64,
    measured_for: f64,
    /// The output is `fade` parts of the sound, and the rest is the level at which it broke off.
    fade: f32,
    held: f32,
    output: f32,
}

impl Feed {
    pub(super) fn new(rate: u32) -> (rtrb::Producer<f32>, Self) {
        let (producer, queue) = rtrb::RingBuffer::new(rate as usize);
        let feed = Self {
            queue,
            rate: rate.into(),
            is_playing: false,
            recent: [0.0; 4],
            fraction: 0.0,
            speed: 1.0,
            least_margin: f64::MAX,
            measured_for: 0.0,
            fade: 0.0,
            held: 0.0,
            output: 0.0,
        };
        (producer, feed)
    }

    /// The rate at which the least resampling is needed.
    pub(super) fn rate(&self) -> u32 {
        self.rate as u32
    }

    /// Whether the speaker has been dropped.
    pub(super) fn is_abandoned(&self) -> bool {
        self.queue.is_abandoned()
    }

    /// The next `count` samples at the device's rate. There are always that many.
    pub(super) fn take(&mut self, count: usize, device_rate: u32) -> impl Iterator<Item = f32> {
        let device_rate = f64::from(device_rate);
        self.steer(count as f64 / device_rate);
        let (step, fade_step) = (
            self.speed * self.rate / device_rate,
            1.0 / (FADE_SECONDS * device_rate),
        );
        (0..count).map(move |_| self.next(step, fade_step as f32))
    }

    fn steer(&mut self, seconds_wanted: f64) {
        let margin = self.queue.slots() as f64 / self.rate - seconds_wanted;
        if !self.is_playing {
            self.is_playing = margin >= MARGIN_SECONDS + FRAME_SECONDS / 2.0;
            (self.least_margin, self.measured_for) = (f64::MAX, 0.0);
            if self.is_playing {
                self.skip(margin - MARGIN_SECONDS - FRAME_SECONDS);
            }
            return;
        }
        self.least_margin = self.least_margin.min(margin);
        self.measured_for += seconds_wanted;
        if self.measured_for >= MEASURING_SECONDS {
            let excess = self.least_margin - MARGIN_SECONDS;
            if self.least_margin > BACKLOG_SECONDS {
                self.skip(excess);
            } else {
                self.speed = 1.0 + excess / STEERING_SECONDS;
            }
            (self.least_margin, self.measured_for) = (f64::MAX, 0.0);
        }
    }

    fn skip(&mut self, seconds: f64) {
        if let Ok(skipped) = self.queue.read_chunk((seconds * self.rate) as usize) {
            skipped.commit_all();
        }
        self.break_off();
    }

    /// A jump in level would click, so the old level dies away as the new sound comes in.
    fn break_off(&mut self) {
        (self.held, self.fade) = (self.output, 0.0);
    }

    fn next(&mut self, step: f64, fade_step: f32) -> f32 {
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            match self.is_playing.then(|| self.queue.pop()) {
                Some(Ok(sample)) => {
                    self.recent = [self.recent[1], self.recent[2], self.recent[3], sample]
                }
                Some(Err(_)) => {
                    (self.is_playing, self.recent) = (false, [0.0; 4]);
                    self.break_off();
                }
                None => {}
            }
        }
        self.fade = (self.fade + fade_step).min(1.0);
        self.output = self.fade * interpolate(self.recent, self.fraction as f32)
            + (1.0 - self.fade) * self.held;
        self.output
    }
}

/// The Catmull-Rom curve from `b` to `c`.
fn interpolate([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

/// Why a back end has stopped playing.
pub(super) enum Failure {
    /// The device was unplugged, or another became the default. It is worth opening again.
    DeviceLost,
    Lasting(String),
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A low rate keeps minutes of sound quick to test.
    const RATE: u32 = 3000;
    const DEVICE_RATE: u32 = 2800;
    const TONE_HZ: f64 = 20.0;
    /// No two neighbouring samples of the tone are further apart than this.
    const STEEPEST: f32 = 0.05;

    /// Plays a tone, which is made in frames that come when `arrival` says, to a device that asks
    /// for 10 ms at a time. Returns what is heard, and the most seconds that were ever queued.
    fn listen(seconds: u32, arrival: impl Fn(f64) -> f64) -> (Vec<f32>, f64) {
        let (mut queue, mut feed) = Feed::new(RATE);
        let (mut heard, mut made, mut most_queued) = (Vec::new(), 0, 0);
        for now in (0..seconds * 100).map(|hundredths| f64::from(hundredths) / 100.0) {
            while arrival(f64::from(made) / f64::from(RATE)) <= now {
                for _ in 0..RATE / 60 {
                    let turns = TONE_HZ * f64::from(made) / f64::from(RATE);
                    let _ = queue.push((turns * std::f64::consts::TAU).sin() as f32);
                    made += 1;
                }
            }
            heard.extend(feed.take(DEVICE_RATE as usize / 100, DEVICE_RATE));
            if now > f64::from(seconds) / 2.0 {
                most_queued = most_queued.max(feed.queue.slots());
            }
        }
        (heard, most_queued as f64 / f64::from(RATE))
    }

    fn steepest(samples: &[f32]) -> f32 {
        samples
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs())
            .fold(0.0, f32::max)
    }

    #[test]
    fn clocks_that_differ_make_neither_gaps_nor_lag() {
        for error in [-0.0005, 0.0, 0.0005] {
            let jitter = |time: f64| 0.005 * (time * 1000.0).sin();
            let (heard, most_queued) = listen(400, |time| time * (1.0 + error) + jitter(time));
            let heard = &heard[DEVICE_RATE as usize / 5..];
            assert!(steepest(heard) < STEEPEST, "{error}");
            assert!(!heard.windows(2).any(|pair| pair == [0.0; 2]), "{error}");
            assert!(most_queued < 0.09, "{error}: {most_queued} s behind");
        }
    }

    #[test]
    fn a_stall_fades_out_and_the_backlog_after_it_is_skipped() {
        let (heard, most_queued) = listen(6, |time| {
            if (1.01..1.5).contains(&time) {
                1.5
            } else {
                time
            }
        });
        let at = |seconds: f64| (seconds * f64::from(DEVICE_RATE)) as usize;
        assert!(heard[at(1.2)..at(1.5)].iter().all(|&sample| sample == 0.0));
        assert!(heard[at(1.55)..at(1.6)].iter().any(|&sample| sample > 0.9));
        assert!(steepest(&heard) < 4.0 * STEEPEST, "{}", steepest(&heard));
        assert!(most_queued < 0.09, "{most_queued} s behind");
    }
}
