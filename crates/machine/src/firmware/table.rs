//! The kinds of firmware, and the places in one that the machine watches.

use zeddy_roms::address;

/// Places in a firmware that the machine watches. It only ever moves PC to skip a tape signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// The editor, INPUT or a report begins to wait for a key.
    pub key_wait: u16,
    pub key_taken: u16,
    /// The line that NXTLIN points at is about to run. A command may come here too.
    pub line: u16,
    /// ERR_NR and PPC hold the report that is about to be shown.
    pub report: u16,
    /// The editor refuses a line or a reply, unless a report follows before the next wait.
    pub syntax_error: u16,
    /// LOAD starts to listen. DE points at the name, unless its bit 15 says that there is none.
    pub load: u16,
    /// SAVE is about to send. DE points at the name.
    pub save: u16,
    /// Where LOAD and SAVE go when they have finished.
    pub tape_done: u16,
    pub pause: u16,
    pub pause_end: u16,
    pub inkey: u16,
    /// Machine code at BC is about to be called.
    pub usr: u16,
}

pub(super) const OURS: Table = Table {
    key_wait: address("hook_key_wait"),
    key_taken: address("hook_key_taken"),
    line: address("hook_line"),
    report: address("hook_report"),
    syntax_error: address("hook_syntax_error"),
    load: address("hook_load"),
    save: address("hook_save"),
    tape_done: address("hook_tape_done"),
    pause: address("hook_pause"),
    pause_end: address("hook_pause_end"),
    inkey: address("hook_inkey"),
    usr: address("hook_usr"),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirmwareKind {
    /// zeddy's own, from this release or from a saved state.
    Ours,
    /// Sinclair's ZX81 ROM in any edition, or another maker's version of it.
    Original,
    /// The ZX80's. It has no [`Table`], since its BASIC is another.
    Zx80,
    /// It runs, with timed key presses and real tape signals.
    Unknown,
}
