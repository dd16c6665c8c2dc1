//! The ZX80's 4K BASIC: its characters, lines, variables and screen.
//!
//! It draws the same shapes as the ZX81 in another order, and its keywords are nearly all the
//! ZX81's. So it is read by translation: [`as_zx81`] gives a memory that the other readers in this
//! crate understand.

mod codes;
mod lines;
mod view;

pub use codes::to_zx81;
pub use lines::{Line, lines, list};
pub use view::{as_zx81, cells};

use crate::{Memory, word_at};

/// SAVE sends memory from here up to E_LINE.
pub const START: u16 = 0x4000;
pub const ERR_NR: u16 = 0x4000;
pub const FLAGS: u16 = 0x4001;
pub const PPC: u16 = 0x4002;
pub const VARS: u16 = 0x4008;
pub const E_LINE: u16 = 0x400A;
pub const D_FILE: u16 = 0x400C;
pub const DF_END: u16 = 0x4010;
pub const DF_SZ: u16 = 0x4012;
/// Says whether INPUT is waiting, and for what, with the same bits as the ZX81's.
pub const FLAGX: u16 = 0x4019;
pub const SEED: u16 = 0x401C;
pub const FRAMES: u16 = 0x401E;
pub const PROGRAM: u16 = 0x4028;

/// The cursor's code in the edit line, whatever letter it shows.
pub const CURSOR: u8 = 0xB0;

/// The memory of a machine that has loaded `image`.
pub fn to_memory(image: &[u8]) -> Box<Memory> {
    let mut memory = Box::new([0; _]);
    for (byte, &saved) in memory[START.into()..].iter_mut().zip(image) {
        *byte = saved;
    }
    memory
}

/// The line being typed, with its cursor and its NEWLINE.
pub fn edit_line(memory: &Memory) -> &[u8] {
    between(memory, word_at(memory, E_LINE), D_FILE)
}

/// From an address up to the one that a system variable holds.
fn between(memory: &Memory, start: u16, end_variable: u16) -> &[u8] {
    let range = start.into()..word_at(memory, end_variable).into();
    memory.get(range).unwrap_or_default()
}
