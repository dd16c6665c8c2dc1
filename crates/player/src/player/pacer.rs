//! Keeping a host's loop to the machine's frame rate.

use std::time::Duration;

use super::state::Player;
use crate::pace::Advance;

/// After a longer stall than this, the lost time is not made up.
const MAX_FRAMES_AT_ONCE: u32 = 6;

/// Times count from the start of the loop.
#[derive(Default)]
pub struct Pacer {
    pub next_frame: Duration,
}

impl Pacer {
    /// Runs the frames that are due, and at least one.
    pub fn run(&mut self, player: &mut Player, now: &dyn Fn() -> Duration, advance: Advance) {
        let (start, period) = (now(), player.frame_time());
        let late = start.saturating_sub(self.next_frame);
        let frames = (late.div_duration_f64(period) as u32).min(MAX_FRAMES_AT_ONCE - 1) + 1;
        self.next_frame = (self.next_frame + period * frames).max(start);
        player.run(frames, &|| now() < start + period, advance);
    }
}
