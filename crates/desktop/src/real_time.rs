//! Running a player by the wall clock, with its sound.

use std::time::Instant;

use zeddy_addons::SAMPLE_RATE;
use zeddy_player::{Advance, Pacer, Player};

#[cfg(not(feature = "sound"))]
use crate::no_speaker::Speaker;
#[cfg(feature = "sound")]
use crate::sound::Speaker;

pub struct RealTime {
    start: Instant,
    pacer: Pacer,
    /// Absent while the volume is 0.
    speaker: Option<Speaker>,
}

impl Default for RealTime {
    fn default() -> Self {
        Self {
            start: Instant::now(),
            pacer: Pacer::default(),
            speaker: None,
        }
    }
}

impl RealTime {
    /// Runs the frames that are due, and plays their sound.
    pub fn run(&mut self, player: &mut Player, advance: Advance) {
        self.pacer.run(player, &|| self.start.elapsed(), advance);
        if player.settings().volume == 0 {
            self.speaker = None;
            return;
        }
        let speaker = (self.speaker).get_or_insert_with(|| Speaker::open(SAMPLE_RATE));
        let samples = player.take_sound();
        // Most programs are silent, and their users need not hear that there is no speaker.
        if samples.windows(2).any(|pair| pair[0] != pair[1])
            && let Some(problem) = speaker.take_problem()
        {
            player.messages.say(format!("no sound: {problem}"));
        }
        speaker.play(samples);
    }

    pub fn sleep_until_next_frame(&self) {
        std::thread::sleep(self.pacer.next_frame.saturating_sub(self.start.elapsed()));
    }
}
