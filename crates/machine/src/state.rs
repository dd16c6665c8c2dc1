//! All that decides what the machine does next.

use zeddy_basic::Report;
use zeddy_z80::Z80;

use crate::board::Board;
use crate::deck::Deck;
use crate::launch::Launch;
use crate::typist::Typist;
use crate::{Activity, Firmware};

/// A copy of the machine at one instant. It holds no frame buffer, cache or tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) cpu: Z80,
    pub(crate) board: Board,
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
    /// T-states since power-on.
    pub fn clock(&self) -> u64 {
        self.board.clock
    }

    pub fn memory(&self) -> &[u8; 0x10000] {
        self.board.memory.bytes()
    }
}
