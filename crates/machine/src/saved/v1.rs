//! Version 1 of a saved machine.
//!
//! Users' files hold these types, in this order, so they never change. Version 3 has them as one
//! of its chunks. When the machine needs more, add another chunk.

use serde::{Deserialize, Serialize};
use zeddy_z80::Pair;

/// The order in which [`Cpu`] has each set of registers.
pub(super) const PAIRS: [Pair; 4] = [Pair::AF, Pair::BC, Pair::DE, Pair::HL];

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub(super) is_50_hz: bool,
    pub(super) ram_kilobytes: u8,
    pub(super) firmware: Firmware,
    pub(super) clock: u64,
    pub(super) next_tick: u64,
    pub(super) cpu: Cpu,
    /// All 65,536 addresses, with zeros where the ROM shows. Version 3 has each byte of RAM once.
    pub(super) memory: Vec<u8>,
    pub(super) ula: Ula,
    /// In the add-ons' own versioned layout.
    pub(super) addons: Vec<u8>,
    pub(super) paper: Vec<[u8; 32]>,
    pub(super) deck: Deck,
    pub(super) typist: Typist,
    pub(super) activity: Activity,
    pub(super) launch: Option<Launch>,
    pub(super) report: Option<Report>,
    pub(super) in_program: bool,
    pub(super) keys_polled_at: Option<u64>,
    pub(super) interacted_at: Option<u64>,
    pub(super) foreign_entry: Option<u16>,
    pub(super) rom_bytes_shown: u64,
    pub(super) rom_need_told: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Firmware {
    /// zeddy's own, as it was. The table is key wait, key taken, line, report, syntax error,
    /// load, save, tape done, pause, pause end, INKEY$ and USR.
    Ours { image: Vec<u8>, table: [u16; 12] },
    /// A user's ROM is not ours to copy, so only its CRC-32 is kept.
    Users { checksum: u32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cpu {
    /// AF, BC, DE and HL.
    pub main: [u16; 4],
    pub alternate: [u16; 4],
    pub ix_iy_sp_pc_memptr: [u16; 5],
    pub i_r_q_mode: [u8; 4],
    pub iff1_iff2_halted: [bool; 3],
    pub after_ei: bool,
    pub after_iff2_read: bool,
    pub pending_opcode: Option<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ula {
    pub hsync_start: u64,
    pub in_hsync: bool,
    pub in_vsync: bool,
    pub nmi_enabled: bool,
    pub nmi_pending: bool,
    pub line_counter: u8,
    pub tv_line_start: u64,
    pub tv_line: u16,
    pub tv_sync_start: u64,
    pub tv_frames: u64,
    pub tv_locked: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Deck {
    pub real_time: bool,
    pub next_program: u32,
    pub playing_until: u64,
    pub tape_origin: Option<u64>,
}

/// Sets of keys have a bit for each, in the order of the matrix.
#[derive(Serialize, Deserialize)]
pub(super) struct Typist {
    pub urgent: Vec<Stroke>,
    pub queued: Vec<Stroke>,
    /// Each as a number, and as a string.
    pub replies: Vec<(Vec<u8>, Vec<u8>)>,
    pub held: u64,
    pub pressed: u64,
    pub unconfirmed: Option<Stroke>,
    pub busy_until: u64,
    pub in_own_graphics: bool,
    pub line_begun: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Stroke {
    Code(u8),
    Keys(u64),
    Line { tokens: Vec<u8>, letters: Vec<u8> },
}

/// The code and the line.
pub(super) type Report = (u8, u16);

#[derive(Serialize, Deserialize)]
pub(super) enum Activity {
    Starting,
    WaitingForCommand,
    WaitingForInput { numeric: bool },
    WaitingAtReport(Report),
    Editing,
    Refusing,
    Running,
    MachineCode { since: u64 },
    Paused,
    Loading,
    Saving,
    Reporting(Report),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Launch {
    TypingLoad,
    Listening(Load),
    TypingStart(Load),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Load {
    pub program: u32,
    pub start: Start,
    pub seed: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Start {
    AsSaved,
    Run,
    Goto(u16),
}
