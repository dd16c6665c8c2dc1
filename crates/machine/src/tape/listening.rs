//! Whether the running code listens to the tape.
//!
//! The tape shares its port with the keyboard, so reading the port proves nothing: a game that
//! waits for a key would play its next part to no one. Instead two copies of the machine run on
//! for a moment, one in silence and one with a signal. If they part ways, the code is listening.

use std::sync::Arc;

use zeddy_tape::{Signal, Tape};
use zeddy_z80::{Pair, Z80};

use crate::bus::hardware::{Hardware, Peripherals};
use crate::fast::zones::Zones;
use crate::{Activity, Machine, fast};

/// A trial costs a few frames of emulation, so most frames have none.
const FRAMES_PER_TRIAL: u64 = 12;
/// Bit 7 of each byte. Code that reads the keys may keep the tape's bit there without using it.
const TAPE_BITS: u16 = 0x8080;
/// A few lines of the picture.
const STEP_T_STATES: u64 = 1000;

impl Machine {
    /// Whether a trial is due: only machine code and unknown ROMs listen without the deck knowing.
    pub(super) fn may_be_listening(&self) -> bool {
        let frame = self.model().frame_t_states();
        let lately = |clock: u64| self.clock() - clock < FRAMES_PER_TRIAL * frame;
        (self.state.next_tick / frame).is_multiple_of(FRAMES_PER_TRIAL)
            && match self.state.activity {
                Activity::MachineCode { .. } => true,
                Activity::Running if self.firmware().is_unknown() => {
                    !self.is_in_sync() || self.state.hardware.keys_polled_at.is_some_and(lately)
                }
                Activity::Running => self.state.interacted_at.is_some_and(lately),
                _ => false,
            }
    }

    pub(super) fn is_listening(&self) -> bool {
        let mut tape = Tape::default();
        tape.push_data(&[0xFF; 2]);
        let signal = Arc::new(Signal::new(&tape));
        let first_pulse = signal.sound_from(0).unwrap_or_default().start;

        let copy = |tape_origin| Trial {
            load: self.firmware().load_address(),
            cpu: self.state.cpu.clone(),
            hardware: Hardware {
                tape_origin,
                ..self.state.hardware.clone()
            },
            peripherals: Peripherals {
                signal: Arc::clone(&signal),
                ..Peripherals::default()
            },
        };
        let mut in_silence = copy(None);
        let mut with_signal = copy(Some(self.clock().wrapping_sub(first_pulse)));
        let (frame, has_picture) = (self.model().frame_t_states(), self.is_in_sync());
        let mut deadline = self.clock();
        // A difference that soon passes was only the port's byte on its way through a register.
        (0..2).all(|_| {
            deadline += if has_picture { frame / 2 } else { frame / 8 };
            in_silence.run_until(deadline, &self.zones);
            // While a picture is drawn the copies look alike. The program's turn is in a margin.
            let latest = deadline + frame;
            while has_picture && !in_silence.hardware.ula.nmi_enabled && deadline < latest {
                deadline += STEP_T_STATES;
                in_silence.run_until(deadline, &self.zones);
            }
            deadline += STEP_T_STATES;
            in_silence.run_until(deadline, &self.zones);
            with_signal.run_until(deadline, &self.zones);
            in_silence.differs_from(&with_signal)
        })
    }
}

struct Trial {
    /// The firmware's LOAD, which the deck serves when the real machine gets there.
    load: Option<u16>,
    cpu: Z80,
    hardware: Hardware,
    peripherals: Peripherals,
}

impl Trial {
    /// Runs with no hooks, and no further than LOAD.
    fn run_until(&mut self, deadline: u64, zones: &Zones) {
        while self.hardware.clock < deadline && Some(self.cpu.pc) != self.load {
            let Self {
                cpu,
                hardware,
                peripherals,
                ..
            } = self;
            fast::run(cpu, hardware, peripherals, zones, deadline);
            self.cpu.normalize();
        }
    }

    /// In SLOW, where nothing can time a pulse, only a change of path counts. In FAST, so does a
    /// count that is kept without a jump.
    fn differs_from(&self, other: &Self) -> bool {
        let path = |trial: &Self| (trial.hardware.clock, trial.cpu.pc, trial.cpu.sp);
        let counts = |trial: &Self| {
            [Pair::BC, Pair::DE, Pair::HL].map(|pair| trial.cpu.main.pair(pair) & !TAPE_BITS)
        };
        path(self) != path(other)
            || (!self.hardware.ula.nmi_enabled && counts(self) != counts(other))
    }
}
