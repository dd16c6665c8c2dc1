//! Turning what the machine does into samples.
//!
//! Every source is a level that jumps at known T-states. Each catches up only when something
//! changes or samples are taken, so the samples do not depend on how often that is.

mod beeper;
mod generator;
mod steps;

use beeper::Beeper;
use generator::Generator;
pub use steps::SAMPLE_RATE;
use steps::Steps;

use crate::ay::{Ay, SoundBoard};

/// Full scale is 1, and an AY's three channels together reach 0.75.
const BEEPER_LEVEL: f32 = 0.25;
const TAPE_LEVEL: f32 = 0.12;

/// The chip of each sound board. That of a board which is not fitted is silent.
#[derive(Clone, Copy, Debug)]
pub struct SoundChips(pub(crate) [Ay; 2]);

#[derive(Clone, Debug)]
pub struct Mixer {
    steps: Steps,
    /// The mixer's own time, less the machine's clock. The machine can jump; the sound runs on.
    lead: u64,
    generators: [Generator; 2],
    beeper: Beeper,
    tape_is_high: bool,
    /// The clock up to which the tape's edges have been given.
    pub tape_heard_until: u64,
}

impl Mixer {
    pub fn new(chips: SoundChips, clock: u64) -> Self {
        let mut mixer = Self {
            steps: Steps::default(),
            lead: clock.wrapping_neg(),
            generators: SoundBoard::ALL.map(Generator::new),
            beeper: Beeper::default(),
            tape_is_high: false,
            tape_heard_until: clock,
        };
        mixer.jump(clock, chips, clock);
        mixer
    }

    /// The machine was at the clock `from`, and has been put in a state with these chips.
    pub fn jump(&mut self, from: u64, chips: SoundChips, to: u64) {
        self.hear_sync(false, false, from);
        self.hear_tape(false, from);
        self.lead = self.time(from).wrapping_sub(to);
        self.tape_heard_until = to;
        for (board, chip) in SoundBoard::ALL.into_iter().zip(chips.0) {
            self.load_chip(board, &chip, to);
        }
    }

    /// Whether VSYNC is on after a port access. The TV's speaker and the tape socket both get it.
    pub fn hear_sync(&mut self, is_on: bool, from_program: bool, clock: u64) {
        let time = self.time(clock);
        if let Some(sounding) = self.beeper.follow(is_on, from_program, time) {
            self.steps.add(
                time,
                if sounding {
                    -BEEPER_LEVEL
                } else {
                    BEEPER_LEVEL
                },
            );
        }
    }

    pub fn hear_tape(&mut self, is_high: bool, clock: u64) {
        if std::mem::replace(&mut self.tape_is_high, is_high) != is_high {
            self.steps.add(
                self.time(clock),
                if is_high { TAPE_LEVEL } else { -TAPE_LEVEL },
            );
        }
    }

    /// Appends the samples from the last call up to `clock`. They are mono, from -1 to 1.
    pub fn take(&mut self, clock: u64, samples: &mut Vec<f32>) {
        let time = self.time(clock);
        for generator in &mut self.generators {
            generator.run_until(time, &mut self.steps);
        }
        self.steps.take(time, samples);
    }

    pub(crate) fn write_chip(&mut self, board: SoundBoard, register: usize, value: u8, clock: u64) {
        let time = self.time(clock);
        self.generators[board as usize].write(register, value, time, &mut self.steps);
    }

    pub(crate) fn load_chip(&mut self, board: SoundBoard, chip: &Ay, clock: u64) {
        let (time, envelope_age) = (
            self.time(clock),
            clock.saturating_sub(chip.envelope_started_at),
        );
        self.generators[board as usize].load(chip.registers, envelope_age, time, &mut self.steps);
    }

    fn time(&self, clock: u64) -> u64 {
        clock.wrapping_add(self.lead)
    }
}
