//! The AY-3-8912's counters: three tones, one noise and one envelope.
//!
//! Each counts up, and acts when it has reached its period, so a shorter period takes effect at
//! once. A channel is high while its tone and the noise both are, leaving out whichever is
//! disabled. With both disabled it is a plain level, which is how samples are played.

use super::steps::Steps;
use crate::ay::{
    ENABLES, ENVELOPE_PERIOD, ENVELOPE_SHAPE, NOISE_PERIOD, REGISTERS, SoundBoard, TONE_PERIODS,
    VOLUMES,
};

const CHANNELS: usize = 3;
const FOLLOWS_ENVELOPE: u8 = 0x10;
/// Each volume is 3 dB above the one before, and 0 is silent.
const LEVELS: [f32; 16] = {
    let mut levels = [0.0; 16];
    let (mut volume, mut level) = (15, 0.25);
    while volume > 0 {
        levels[volume] = level;
        level *= std::f32::consts::FRAC_1_SQRT_2;
        volume -= 1;
    }
    levels
};

#[derive(Clone, Debug)]
pub(super) struct Generator {
    t_states_per_count: u64,
    next_count_at: u64,
    registers: [u8; REGISTERS],
    tone_counts: [u32; CHANNELS],
    /// A bit for each channel.
    tones_high: u8,
    noise_count: u32,
    /// A 17-bit shift register. Bit 0 is the output.
    noise: u32,
    envelope_count: u32,
    /// There are 16 in each ramp.
    envelope_steps: u64,
    level: f32,
}

impl Generator {
    pub(super) fn new(board: SoundBoard) -> Self {
        Self {
            t_states_per_count: board.t_states_per_count(),
            next_count_at: 0,
            registers: [0; _],
            tone_counts: [0; _],
            tones_high: 0,
            noise_count: 0,
            noise: 1,
            envelope_count: 0,
            envelope_steps: 0,
            level: 0.0,
        }
    }

    pub(super) fn write(&mut self, register: usize, value: u8, time: u64, steps: &mut Steps) {
        self.run_until(time, steps);
        self.registers[register] = value;
        if register == ENVELOPE_SHAPE {
            (self.envelope_count, self.envelope_steps) = (0, 0);
        }
        self.sound(time, steps);
    }

    /// Takes up a chip whose envelope began `envelope_age` T-states ago.
    pub(super) fn load(
        &mut self,
        registers: [u8; REGISTERS],
        envelope_age: u64,
        time: u64,
        steps: &mut Steps,
    ) {
        self.run_until(time, steps);
        self.registers = registers;
        let (counts, period) = (
            envelope_age / self.t_states_per_count,
            u64::from(self.envelope_period()),
        );
        (self.envelope_count, self.envelope_steps) = ((counts % period) as u32, counts / period);
        self.sound(time, steps);
    }

    pub(super) fn run_until(&mut self, time: u64, steps: &mut Steps) {
        // No one can tell the phase of a chip that has never been written to.
        if self.registers == [0; REGISTERS] {
            self.next_count_at = time.next_multiple_of(self.t_states_per_count);
        }
        let tone_periods: [u32; CHANNELS] =
            std::array::from_fn(|channel| self.period(TONE_PERIODS + 2 * channel));
        let noise_period = 2 * u32::from(self.registers[NOISE_PERIOD].max(1));
        let envelope_period = self.envelope_period();
        while self.next_count_at < time {
            let mut changed = false;
            for (channel, (count, period)) in
                self.tone_counts.iter_mut().zip(tone_periods).enumerate()
            {
                if count_up(count, period) {
                    self.tones_high ^= 1 << channel;
                    changed = true;
                }
            }
            if count_up(&mut self.noise_count, noise_period) {
                self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 3) & 1) << 16;
                changed = true;
            }
            if count_up(&mut self.envelope_count, envelope_period) {
                self.envelope_steps += 1;
                changed = true;
            }
            if changed {
                self.sound(self.next_count_at, steps);
            }
            self.next_count_at += self.t_states_per_count;
        }
    }

    fn sound(&mut self, time: u64, steps: &mut Steps) {
        let disabled = self.registers[ENABLES];
        let noise_high = if self.noise & 1 != 0 { 0b111 } else { 0 };
        let high = (self.tones_high | disabled) & (noise_high | disabled >> CHANNELS);
        let level_of = |channel: usize| match self.registers[VOLUMES + channel] {
            _ if high >> channel & 1 == 0 => 0.0,
            FOLLOWS_ENVELOPE.. => {
                LEVELS[envelope_volume(self.registers[ENVELOPE_SHAPE], self.envelope_steps)]
            }
            volume => LEVELS[usize::from(volume)],
        };
        let level: f32 = (0..CHANNELS).map(level_of).sum();
        if level != self.level {
            steps.add(time, level - std::mem::replace(&mut self.level, level));
        }
    }

    /// A period of 0 acts as 1.
    fn period(&self, register: usize) -> u32 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]])
            .max(1)
            .into()
    }

    fn envelope_period(&self) -> u32 {
        2 * self.period(ENVELOPE_PERIOD)
    }
}

fn count_up(count: &mut u32, period: u32) -> bool {
    *count = if *count + 1 >= period { 0 } else { *count + 1 };
    *count == 0
}

fn envelope_volume(shape: u8, steps: u64) -> usize {
    let [holds, alternates, rises_first, continues] = [1, 2, 4, 8].map(|bit| shape & bit != 0);
    let (ramp, step) = (steps / 16, (steps % 16) as usize);
    match ramp {
        1.. if !continues => 0,
        1.. if holds => usize::from(rises_first != alternates) * 15,
        _ if rises_first != (alternates && ramp % 2 == 1) => step,
        _ => 15 - step,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sixteen_envelopes_have_their_shapes() {
        let drawn = |shape| -> String {
            let ends = |ramp: u64| {
                (
                    envelope_volume(shape, 16 * ramp),
                    envelope_volume(shape, 16 * ramp + 15),
                )
            };
            let sign = |ramp| match ends(ramp) {
                (0, 0) => '_',
                (15, 15) => '^',
                (0, 15) => '/',
                (15, 0) => '\\',
                _ => '?',
            };
            (0..4).map(sign).collect()
        };
        let repeating = [
            r"\\\\", r"\___", r"\/\/", r"\^^^", "////", "/^^^", r"/\/\", "/___",
        ];
        assert_eq!(
            Vec::from_iter((0..16).map(drawn)),
            [&[r"\___"; 4][..], &["/___"; 4], &repeating].concat()
        );
    }
}
