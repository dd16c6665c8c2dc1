//! All that decides what the machine does next.

use zeddy_addons::{Addons, Fitted};
use zeddy_basic::Report;
use zeddy_ula::{Keys, Ula};
use zeddy_z80::Z80;

use crate::bus::hardware::Hardware;
use crate::bus::memory::Memory;
use crate::input::typist::Typist;
use crate::tape::progress::Deck;
use crate::tape::progress::Launch;
use crate::{Activity, Firmware, Model, Ram};

/// What a machine is built from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub model: Model,
    pub ram: Ram,
    pub firmware: Firmware,
    pub addons: Fitted,
}

/// A copy of the machine at one instant. It holds no frame buffer, cache or tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) cpu: Z80,
    pub(crate) hardware: Hardware,
    pub(crate) firmware: Firmware,
    pub(crate) activity: Activity,
    pub(crate) typist: Typist,
    pub(crate) deck: Deck,
    pub(crate) launch: Option<Launch>,
    /// The report of the last program or command, until another line runs.
    pub(crate) report: Option<Report>,
    /// When INKEY$ or USR was last evaluated.
    pub(crate) interacted_at: Option<u64>,
    pub(crate) rom_need_told: bool,
    /// When the typist and the deck are next updated. It does not depend on how a caller
    /// cuts a run into pieces, so neither does the run.
    pub(crate) next_tick: u64,
}

impl State {
    pub(crate) fn at_power_on(config: Config) -> Box<Self> {
        let mut state = Box::new(Self {
            cpu: Z80::default(),
            hardware: Hardware {
                clock: 0,
                model: config.model,
                ram: config.ram,
                ula: Ula::of(config.model),
                zx80_sync: Default::default(),
                keys: Keys::NONE,
                tape_origin: None,
                addons: Addons::new(config.addons),
                in_program: false,
                keys_polled_at: None,
                foreign_entry: None,
                has_crashed: false,
                watched_display: 0..0,
                rom_bytes_shown: 0,
                memory: Memory::EMPTY,
            },
            firmware: config.firmware,
            activity: Activity::Starting,
            typist: Default::default(),
            deck: Default::default(),
            launch: None,
            report: None,
            interacted_at: None,
            rom_need_told: false,
            next_tick: config.model.frame_t_states(),
        });
        // In place: each copy of the memory on the stack would lengthen a short run.
        let Self {
            hardware, firmware, ..
        } = &mut *state;
        (hardware.memory).lay_out(firmware, hardware.model, hardware.ram, &hardware.addons);
        state
    }

    /// T-states since power-on.
    pub fn clock(&self) -> u64 {
        self.hardware.clock
    }

    pub fn memory(&self) -> &[u8; 0x10000] {
        self.hardware.memory.bytes()
    }
}
