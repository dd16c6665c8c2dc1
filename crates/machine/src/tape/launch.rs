//! Loading and starting a program as an owner would: by typing LOAD "", and then RUN.

use std::sync::Arc;

use zeddy_basic::charset::{self, token};
use zeddy_basic::{sysvars, word_at, zx80};
use zeddy_tape::Tape;
use zeddy_ula::T_STATES_PER_SECOND;
use zeddy_z80::Pair;

use super::progress::{Launch, Load, Start};
use crate::bus::ram::RAM_START;
use crate::{Activity, Cartridge, Config, Event, Keymap, Machine, Profile, State};

/// FRAMES has this bit set except in PAUSE.
const FRAMES_NOT_PAUSED: u16 = 0x8000;
/// Ample for starting up, and for typing LOAD and RUN on any ROM.
const LAUNCH_T_STATES: u64 = 30 * T_STATES_PER_SECOND;

impl Machine {
    /// A machine whose LOAD "" is listening, made at once: no RAM test, and nothing typed. It
    /// has no screen or system variables but those that LOAD leaves alone, so an instant
    /// [`Self::load`] must follow. An unknown ROM has to be started the long way.
    pub fn listening(config: Config, ramtop: Option<u16>) -> Option<Self> {
        const DRAW_TEXT: u16 = 0x0281;
        /// What typing LOAD "" leaves in AF', BC' and DE'.
        const ALTERNATES: [u16; 3] = [0xF5A1, 0x8102, 0x002B];
        /// Below this the screen is collapsed, and the original prints by another way.
        const FULL_SCREEN_RAMTOP: u16 = 0x4D00;
        const GOSUB_END_MARK: u16 = 0x3E00;
        const COMMAND_LINE: u16 = 0xFFFE;
        const NO_NAME: u16 = 0xC000;
        const NO_REPORT_AND_RUNNING: [u8; 2] = [0xFF, 0x80];

        let listen = config.firmware.table()?.load;
        // Our firmware keeps to the third edition in these.
        let profile = config.firmware.profile().unwrap_or(&Profile::EDITION_3);
        let top = ramtop.unwrap_or(config.ram.top().min(profile.highest_ramtop));
        let is_ours = config.firmware.profile().is_none();
        let mut machine = Self::new(config);
        let State {
            cpu,
            hardware,
            activity,
            launch,
            ..
        } = &mut *machine.state;
        (cpu.pc, cpu.sp, cpu.iy, cpu.i, cpu.interrupt_mode) = (listen, top - 4, RAM_START, 0x1E, 1);
        cpu.ix = DRAW_TEXT;
        cpu.main.set_pair(Pair::DE, NO_NAME);
        for (pair, value) in [Pair::AF, Pair::BC, Pair::DE].into_iter().zip(ALTERNATES) {
            cpu.alternate.set_pair(pair, value);
        }
        if top < FULL_SCREEN_RAMTOP && !is_ours {
            cpu.alternate.set_pair(Pair::BC, 0);
        }
        hardware
            .memory
            .write_all(sysvars::ERR_NR, &NO_REPORT_AND_RUNNING);
        for (address, word) in [
            (sysvars::ERR_SP, cpu.sp),
            (sysvars::RAMTOP, top),
            (sysvars::PPC, COMMAND_LINE),
            (cpu.sp, profile.statement_end),
            (cpu.sp + 2, GOSUB_END_MARK),
        ] {
            hardware.memory.write_word(address, word);
        }
        (*activity, *launch) = (Activity::Loading, Some(Launch::TypingLoad));
        Some(machine)
    }

    /// Types LOAD "" at the K cursor, when it comes. Run on to [`Event::TapeWanted`], and then
    /// call [`Self::load`]. Nothing up to there depends on the tape, so that machine can be
    /// cloned for many.
    pub fn type_load(&mut self) {
        self.state.launch = Some(Launch::TypingLoad);
        let quotes = if self.is_zx80_basic() { 0 } else { 2 };
        let name = std::iter::repeat_n(charset::QUOTE, quotes);
        let command = [token::LOAD]
            .into_iter()
            .chain(name)
            .chain([charset::NEWLINE]);
        self.state.typist.type_urgently(command);
    }

    /// Gives a tape to the LOAD that is listening. Keys and replies wait for [`Event::Ready`].
    pub fn load(&mut self, tape: Arc<Tape>, load: Load) {
        self.state.launch = Some(Launch::Listening(load));
        self.insert_tape(tape, load.program);
    }

    /// Call this at power-on. The TS1500's ROM runs a cartridge unasked, and on any other an owner
    /// typed RAND USR 8192.
    pub fn start_cartridge(&mut self) {
        if self.firmware().profile() != Some(&Profile::TS1500) {
            let entry = Cartridge::ENTRY.to_string();
            let digits = entry.chars().filter_map(charset::from_char);
            let command = [token::RAND, token::USR].into_iter().chain(digits);
            self.state
                .typist
                .type_urgently(command.chain([charset::NEWLINE]));
        }
    }

    /// Whether a load is still under way, or the RUN that follows it.
    pub fn is_launching(&self) -> bool {
        self.state.launch.is_some()
    }

    /// Pokes RAMTOP and enters NEW, which moves the stack under it. Call this at the K cursor.
    pub fn set_ramtop(&mut self, top: u16) {
        self.state.hardware.memory.write_word(sysvars::RAMTOP, top);
        self.state
            .typist
            .type_urgently([token::NEW, charset::NEWLINE]);
    }

    /// Sets SEED, and FRAMES from it.
    pub fn set_seed(&mut self, seed: u16) {
        let memory = &mut self.state.hardware.memory;
        if self.state.firmware.keymap() == Keymap::Zx80 {
            memory.write_word(zx80::SEED, seed);
            return memory.write_word(zx80::FRAMES, seed);
        }
        memory.write_word(sysvars::SEED, seed);
        // The count goes from $8001 to 0 and then $FFFF. From $8000 it would run into a PAUSE.
        let frames = if seed & !FRAMES_NOT_PAUSED == 0 {
            0
        } else {
            seed | FRAMES_NOT_PAUSED
        };
        memory.write_word(sysvars::FRAMES, frames);
    }

    /// A line is about to run, or a report to be shown: a load that was under way has ended.
    pub(crate) fn advance_launch(&mut self) {
        let load = match self.state.launch {
            None | Some(Launch::TypingLoad) => return,
            Some(Launch::Listening(load)) if load.start != Start::AsSaved => {
                self.state.launch = Some(Launch::TypingStart(load));
                self.state.typist.type_urgently(start_command(load.start));
                load
            }
            Some(Launch::Listening(load) | Launch::TypingStart(load)) => {
                if self.state.typist.urgent.is_empty() {
                    self.state.launch = None;
                    self.events.push_back(Event::Ready);
                }
                load
            }
        };
        // A program that starts among the system variables may have code in SEED and FRAMES.
        let start = word_at(self.memory(), sysvars::NXTLIN);
        let is_in_variables =
            !self.is_zx80_basic() && (sysvars::VERSN..sysvars::PROGRAM).contains(&start);
        if let Some(seed) = load.seed.filter(|_| !is_in_variables) {
            self.set_seed(seed);
        }
    }

    /// A tape can take over the machine before BASIC runs a line, by design or by damage. A launch
    /// begins at power-on, so the clock says how long it has taken.
    pub(crate) fn end_overdue_launch(&mut self) {
        let is_played = self.state.deck.real_time || self.firmware().is_unknown();
        let playing = if is_played {
            self.peripherals.signal.length()
        } else {
            0
        };
        if self.is_launching() && self.clock() > LAUNCH_T_STATES + playing {
            self.state.launch = None;
            self.state.typist.urgent.clear();
            self.events.push_back(if self.is_in_sync() {
                Event::Ready
            } else {
                Event::LoadCrashed
            });
        }
    }

    /// The firmware has come back to the editor. If it was listening, the signal broke off.
    pub(crate) fn note_failed_load(&mut self) {
        if matches!(self.state.launch, Some(Launch::Listening(_))) {
            self.state.launch = None;
            self.events.push_back(Event::LoadFailed);
        }
    }
}

fn start_command(start: Start) -> Vec<u8> {
    let (keyword, digits) = match start {
        Start::Goto(line) => (token::GOTO, line.to_string()),
        Start::Run | Start::AsSaved => (token::RUN, String::new()),
    };
    let digits = digits.chars().filter_map(charset::from_char);
    [keyword]
        .into_iter()
        .chain(digits)
        .chain([charset::NEWLINE])
        .collect()
}
