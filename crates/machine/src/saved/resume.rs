//! From the newest saved form to the machine, trusting nothing in it.

use std::sync::Arc;

use zeddy_addons::{Addons, ChunkError, Chunks};
use zeddy_basic::Report;
use zeddy_tape::Tape;
use zeddy_ula::{Tv, Ula, Zx80Sync};
use zeddy_z80::Z80;

use super::v1::PAIRS;
use super::{v1, v2, v3};
use crate::bus::hardware::Hardware;
use crate::bus::memory::Memory;
use crate::firmware::crash::is_possible_display;
use crate::input::typist::Typist;
use crate::tape::progress::Deck;
use crate::tape::progress::Launch;
use crate::{
    Activity, Cartridge, Firmware, Keys, Load, Machine, Model, Profile, Prompt, Ram, Reply, Start,
    State, Stroke, Table,
};

/// Over 10,000 years, and far from overflow.
const LATEST_CLOCK: u64 = 1 << 60;

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("it was saved on {}", name_rom(*.0))]
    NeedsRom(u32),
    #[error(transparent)]
    Chunk(#[from] ChunkError),
}

fn name_rom(checksum: u32) -> String {
    let unknown = || format!("a ROM with CRC-32 {checksum:08x}");
    Profile::of_checksum(checksum).map_or_else(unknown, Profile::to_string)
}

fn require(condition: bool, part: &'static str) -> Result<(), ChunkError> {
    condition.then_some(()).ok_or(ChunkError::Impossible(part))
}

impl Machine {
    /// `rom` is the ROM that the user has given, if the state was saved on one.
    pub fn from_saved(
        mut chunks: Chunks,
        rom: Option<Firmware>,
        tape: Arc<Tape>,
    ) -> Result<Self, ResumeError> {
        let saved: v1::Machine = chunks.require(v3::CORE)?;
        let v2::Extras {
            model,
            cartridge: image,
        } = chunks.require(v3::MODEL)?;
        let guard: v3::Guard = chunks.take(v3::GUARD)?.unwrap_or_default();
        chunks.finish()?;
        let watched_display = guard.watched_display.0..guard.watched_display.1;
        require(
            watched_display == (0..0) || is_possible_display(&watched_display),
            "display file",
        )?;
        let (model, fetches_left) = match model {
            v2::Model::Zx81OrTs1000 if saved.is_50_hz => (Model::Zx81, 0),
            v2::Model::Zx81OrTs1000 => (Model::Ts1000, 0),
            v2::Model::Ts1500 => (Model::Ts1500, 0),
            v2::Model::Zx80 {
                fetches_to_sync_end,
            } => (Model::Zx80, fetches_to_sync_end),
        };
        let zx80_sync = Zx80Sync { fetches_left };
        let cartridge = Cartridge::from_image(&image);
        require(cartridge.is_some() || image.is_empty(), "cartridge")?;
        let firmware = firmware(saved.firmware, rom)?.with_cartridge(cartridge);
        let ram = Ram::ALL
            .into_iter()
            .find(|ram| ram.kilobytes() == saved.ram_kilobytes.into());
        let ram = ram.ok_or(ChunkError::Impossible("size of RAM"))?;
        let addons = Addons::from_bytes(&saved.addons)?;
        let mut memory = Memory::new(&firmware, model, ram, &addons);
        if saved.memory.len() == memory.bytes().len() {
            memory.write_all(0, &saved.memory);
        } else {
            require(memory.set_ram(&saved.memory), "memory")?;
        }

        let (clock, ula) = (saved.clock, Ula::from(saved.ula));
        let activity = Activity::from(saved.activity);
        let in_code_since = if let Activity::MachineCode { since } = activity {
            Some(since)
        } else {
            None
        };
        let past = [saved.keys_polled_at, saved.interacted_at, in_code_since];
        require(
            clock < LATEST_CLOCK && past.into_iter().flatten().all(|time| time <= clock),
            "clock",
        )?;
        require(
            saved.next_tick > clock && saved.next_tick - clock <= model.frame_t_states(),
            "clock",
        )?;
        let sync_is_possible = match model {
            Model::Zx80 => zx80_sync.is_possible_at(clock, &ula),
            _ => ula.is_possible_at(clock),
        };
        require(
            sync_is_possible && saved.rom_bytes_shown <= clock,
            "picture",
        )?;

        let typist = Typist::from(saved.typist);
        let mut machine = Self::from_state(Box::new(State {
            cpu: saved.cpu.into(),
            hardware: Hardware {
                clock,
                model,
                ram,
                ula,
                zx80_sync,
                keys: typist.keys(),
                tape_origin: saved.deck.tape_origin,
                addons,
                in_program: saved.in_program,
                keys_polled_at: saved.keys_polled_at,
                foreign_entry: saved.foreign_entry,
                has_crashed: guard.has_crashed,
                watched_display,
                rom_bytes_shown: saved.rom_bytes_shown,
                memory,
            },
            firmware,
            activity,
            typist,
            deck: Deck {
                real_time: saved.deck.real_time,
                next_program: saved.deck.next_program as usize,
                playing_until: saved.deck.playing_until,
            },
            launch: saved.launch.map(Into::into),
            report: saved.report.map(report),
            interacted_at: saved.interacted_at,
            rom_need_told: saved.rom_need_told,
            next_tick: saved.next_tick,
        }));
        machine.change_tape(tape);
        machine.peripherals.addons.paper = saved.paper;
        machine.state.hardware.show_border(&mut machine.peripherals);
        Ok(machine)
    }
}

fn firmware(saved: v1::Firmware, rom: Option<Firmware>) -> Result<Firmware, ResumeError> {
    match saved {
        v1::Firmware::Users { checksum } => rom
            .filter(|rom| rom.checksum() == checksum)
            .ok_or(ResumeError::NeedsRom(checksum)),
        v1::Firmware::Ours { image, table } => {
            require(matches!(image.len(), 0x2000 | 0x3000), "firmware")?;
            let [
                key_wait,
                key_taken,
                line,
                report,
                syntax_error,
                load,
                save,
                tape_done,
                pause,
                pause_end,
                inkey,
                usr,
            ] = table;
            let table = Table {
                key_wait,
                key_taken,
                line,
                report,
                syntax_error,
                load,
                save,
                tape_done,
                pause,
                pause_end,
                inkey,
                usr,
            };
            Ok(Firmware::ours(&image, table))
        }
    }
}

fn report((code, line): v1::Report) -> Report {
    Report { code, line }
}

impl From<v1::Cpu> for Z80 {
    fn from(saved: v1::Cpu) -> Self {
        let mut cpu = Self::default();
        for (place, pair) in PAIRS.into_iter().enumerate() {
            cpu.main.set_pair(pair, saved.main[place]);
            cpu.alternate.set_pair(pair, saved.alternate[place]);
        }
        let r;
        [cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.memptr] = saved.ix_iy_sp_pc_memptr;
        [cpu.i, r, cpu.q, cpu.interrupt_mode] = saved.i_r_q_mode;
        cpu.set_r(r);
        [cpu.iff1, cpu.iff2, cpu.halted] = saved.iff1_iff2_halted;
        (cpu.after_ei, cpu.after_iff2_read) = (saved.after_ei, saved.after_iff2_read);
        cpu.pending_opcode = saved.pending_opcode;
        cpu
    }
}

impl From<v1::Ula> for Ula {
    fn from(saved: v1::Ula) -> Self {
        Self {
            hsync_start: saved.hsync_start,
            in_hsync: saved.in_hsync,
            in_vsync: saved.in_vsync,
            nmi_enabled: saved.nmi_enabled,
            nmi_pending: saved.nmi_pending,
            line_counter: saved.line_counter,
            tv: Tv {
                line_start: saved.tv_line_start,
                line: saved.tv_line,
                sync_start: saved.tv_sync_start,
                frames: saved.tv_frames,
                locked: saved.tv_locked,
            },
        }
    }
}

impl From<v1::Typist> for Typist {
    fn from(saved: v1::Typist) -> Self {
        Self {
            urgent: saved.urgent.into_iter().map(Into::into).collect(),
            queued: saved.queued.into_iter().map(Into::into).collect(),
            replies: saved
                .replies
                .into_iter()
                .map(|(as_number, as_string)| Reply {
                    as_number,
                    as_string,
                })
                .collect(),
            held: Keys::from_bits(saved.held),
            pressed: Keys::from_bits(saved.pressed),
            unconfirmed: saved.unconfirmed.map(Into::into),
            busy_until: saved.busy_until,
            in_own_graphics: saved.in_own_graphics,
            line_begun: saved.line_begun,
        }
    }
}

impl From<v1::Stroke> for Stroke {
    fn from(saved: v1::Stroke) -> Self {
        match saved {
            v1::Stroke::Code(code) => Self::Code(code),
            v1::Stroke::Keys(bits) => Self::Keys(Keys::from_bits(bits)),
            v1::Stroke::Line { tokens, letters } => Self::Line { tokens, letters },
        }
    }
}

impl From<v1::Activity> for Activity {
    fn from(saved: v1::Activity) -> Self {
        match saved {
            v1::Activity::Starting => Self::Starting,
            v1::Activity::WaitingForCommand => Self::Waiting(Prompt::Command),
            v1::Activity::WaitingForInput { numeric } => Self::Waiting(Prompt::Input { numeric }),
            v1::Activity::WaitingAtReport(saved) => Self::Waiting(Prompt::Report(report(saved))),
            v1::Activity::Editing => Self::Editing,
            v1::Activity::Refusing => Self::Refusing,
            v1::Activity::Running => Self::Running,
            v1::Activity::MachineCode { since } => Self::MachineCode { since },
            v1::Activity::Paused => Self::Paused,
            v1::Activity::Loading => Self::Loading,
            v1::Activity::Saving => Self::Saving,
            v1::Activity::Reporting(saved) => Self::Reporting(report(saved)),
        }
    }
}

impl From<v1::Launch> for Launch {
    fn from(saved: v1::Launch) -> Self {
        let load = |saved: v1::Load| Load {
            program: saved.program as usize,
            start: match saved.start {
                v1::Start::AsSaved => Start::AsSaved,
                v1::Start::Run => Start::Run,
                v1::Start::Goto(line) => Start::Goto(line),
            },
            seed: saved.seed,
        };
        match saved {
            v1::Launch::TypingLoad => Self::TypingLoad,
            v1::Launch::Listening(saved) => Self::Listening(load(saved)),
            v1::Launch::TypingStart(saved) => Self::TypingStart(load(saved)),
        }
    }
}
