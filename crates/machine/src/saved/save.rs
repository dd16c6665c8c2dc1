//! From the machine to the newest saved form.

use zeddy_addons::Chunks;
use zeddy_z80::Z80;

use super::v1::PAIRS;
use super::{v1, v2, v3};
use crate::input::typist::Typist;
use crate::tape::progress::Launch;
use crate::{Activity, Firmware, FirmwareKind, Load, Machine, Model, Prompt, Start, State, Stroke};

impl Machine {
    /// All but the tape in the deck.
    pub fn to_saved(&self) -> Chunks {
        let mut chunks = v3::upgrade(&self.saved_core(), &self.saved_extras());
        let hardware = &self.state.hardware;
        let guard = v3::Guard {
            has_crashed: hardware.has_crashed,
            watched_display: (hardware.watched_display.start, hardware.watched_display.end),
        };
        chunks.put(v3::GUARD, &guard);
        chunks
    }

    fn saved_extras(&self) -> v2::Extras {
        let cartridge = self.firmware().cartridge();
        v2::Extras {
            model: match self.model() {
                Model::Ts1500 => v2::Model::Ts1500,
                Model::Zx80 => v2::Model::Zx80 {
                    fetches_to_sync_end: self.state.hardware.zx80_sync.fetches_left,
                },
                _ => v2::Model::Zx81OrTs1000,
            },
            cartridge: cartridge.map_or(Vec::new(), |it| it.image().to_vec()),
        }
    }

    fn saved_core(&self) -> v1::Machine {
        let State {
            cpu,
            hardware,
            firmware,
            activity,
            typist,
            deck,
            launch,
            report,
            interacted_at,
            rom_need_told,
            next_tick,
        } = &*self.state;
        let (ula, tv) = (&hardware.ula, &hardware.ula.tv);
        v1::Machine {
            is_50_hz: hardware.model.is_50_hz(),
            ram_kilobytes: hardware.ram.kilobytes() as u8,
            firmware: firmware.into(),
            clock: hardware.clock,
            next_tick: *next_tick,
            cpu: cpu.into(),
            memory: hardware.memory.ram(),
            ula: v1::Ula {
                hsync_start: ula.hsync_start,
                in_hsync: ula.in_hsync,
                in_vsync: ula.in_vsync,
                nmi_enabled: ula.nmi_enabled,
                nmi_pending: ula.nmi_pending,
                line_counter: ula.line_counter,
                tv_line_start: tv.line_start,
                tv_line: tv.line,
                tv_sync_start: tv.sync_start,
                tv_frames: tv.frames,
                tv_locked: tv.locked,
            },
            addons: hardware.addons.to_bytes(),
            paper: self.peripherals.addons.paper.clone(),
            deck: v1::Deck {
                real_time: deck.real_time,
                next_program: deck.next_program as u32,
                playing_until: deck.playing_until,
                tape_origin: hardware.tape_origin,
            },
            typist: typist.into(),
            activity: (*activity).into(),
            launch: launch.map(Into::into),
            report: report.map(|report| (report.code, report.line)),
            in_program: hardware.in_program,
            keys_polled_at: hardware.keys_polled_at,
            interacted_at: *interacted_at,
            foreign_entry: hardware.foreign_entry,
            rom_bytes_shown: hardware.rom_bytes_shown,
            rom_need_told: *rom_need_told,
        }
    }
}

impl From<&Firmware> for v1::Firmware {
    fn from(firmware: &Firmware) -> Self {
        match firmware.table() {
            Some(it) if firmware.kind() == FirmwareKind::Ours => Self::Ours {
                image: firmware.image().to_vec(),
                table: [
                    it.key_wait,
                    it.key_taken,
                    it.line,
                    it.report,
                    it.syntax_error,
                    it.load,
                    it.save,
                    it.tape_done,
                    it.pause,
                    it.pause_end,
                    it.inkey,
                    it.usr,
                ],
            },
            _ => Self::Users {
                checksum: firmware.checksum(),
            },
        }
    }
}

impl From<&Z80> for v1::Cpu {
    fn from(cpu: &Z80) -> Self {
        Self {
            main: PAIRS.map(|pair| cpu.main.pair(pair)),
            alternate: PAIRS.map(|pair| cpu.alternate.pair(pair)),
            ix_iy_sp_pc_memptr: [cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.memptr],
            i_r_q_mode: [cpu.i, cpu.r(), cpu.q, cpu.interrupt_mode],
            iff1_iff2_halted: [cpu.iff1, cpu.iff2, cpu.halted],
            after_ei: cpu.after_ei,
            after_iff2_read: cpu.after_iff2_read,
            pending_opcode: cpu.pending_opcode,
        }
    }
}

impl From<&Typist> for v1::Typist {
    fn from(typist: &Typist) -> Self {
        Self {
            urgent: typist.urgent.iter().map(Into::into).collect(),
            queued: typist.queued.iter().map(Into::into).collect(),
            replies: typist
                .replies
                .iter()
                .cloned()
                .map(|reply| (reply.as_number, reply.as_string))
                .collect(),
            held: typist.held.bits(),
            pressed: typist.pressed.bits(),
            unconfirmed: typist.unconfirmed.as_ref().map(Into::into),
            busy_until: typist.busy_until,
            in_own_graphics: typist.in_own_graphics,
            line_begun: typist.line_begun,
        }
    }
}

impl From<&Stroke> for v1::Stroke {
    fn from(stroke: &Stroke) -> Self {
        match stroke.clone() {
            Stroke::Code(code) => Self::Code(code),
            Stroke::Keys(keys) => Self::Keys(keys.bits()),
            Stroke::Line { tokens, letters } => Self::Line { tokens, letters },
        }
    }
}

impl From<Activity> for v1::Activity {
    fn from(activity: Activity) -> Self {
        match activity {
            Activity::Starting => Self::Starting,
            Activity::Waiting(Prompt::Command) => Self::WaitingForCommand,
            Activity::Waiting(Prompt::Input { numeric }) => Self::WaitingForInput { numeric },
            Activity::Waiting(Prompt::Report(report)) => {
                Self::WaitingAtReport((report.code, report.line))
            }
            Activity::Editing => Self::Editing,
            Activity::Refusing => Self::Refusing,
            Activity::Running => Self::Running,
            Activity::MachineCode { since } => Self::MachineCode { since },
            Activity::Paused => Self::Paused,
            Activity::Loading => Self::Loading,
            Activity::Saving => Self::Saving,
            Activity::Reporting(report) => Self::Reporting((report.code, report.line)),
        }
    }
}

impl From<Launch> for v1::Launch {
    fn from(launch: Launch) -> Self {
        let saved = |load: Load| v1::Load {
            program: load.program as u32,
            start: match load.start {
                Start::AsSaved => v1::Start::AsSaved,
                Start::Run => v1::Start::Run,
                Start::Goto(line) => v1::Start::Goto(line),
            },
            seed: load.seed,
        };
        match launch {
            Launch::TypingLoad => Self::TypingLoad,
            Launch::Listening(load) => Self::Listening(saved(load)),
            Launch::TypingStart(load) => Self::TypingStart(saved(load)),
        }
    }
}
