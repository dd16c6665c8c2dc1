//! The programs built into the zeddy ZX81 emulator. This crate is internal to zeddy: its interface
//! may change in any release.
//!
//! Each program is a listing and the tape that `zeddy build` makes from it.

/// A program that runs by name, with no file.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// What the user types: `zeddy run NAME`.
    pub name: &'static str,
    /// What the program is called in a window's title or a menu.
    pub title: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// The BASIC source.
    pub listing: &'static str,
    /// The `.p` file built from the listing. It has no autostart line.
    pub tape: &'static [u8],
}

/// Every built-in program. The first is the one that plain `zeddy` runs.
pub const ALL: &[BuiltIn] = &[
    BuiltIn {
        name: "fifteen",
        title: "Fifteen Puzzle",
        summary: "Slide 15 tiles into order. The original listing, faults and all",
        listing: include_str!("../fifteen.bas"),
        tape: include_bytes!("../fifteen.p"),
    },
    BuiltIn {
        name: "fifteen-mended",
        title: "Fifteen Puzzle, mended",
        summary: "The same puzzle with its faults put right",
        listing: include_str!("../fifteen-mended.bas"),
        tape: include_bytes!("../fifteen-mended.p"),
    },
    BuiltIn {
        name: "fifteen-cs50",
        title: "Game of Fifteen",
        summary: "Any board from 3 by 3 to 9 by 9, dealt in reverse order",
        listing: include_str!("../fifteen-cs50.bas"),
        tape: include_bytes!("../fifteen-cs50.p"),
    },
];

/// The built-in program with this name, in either case.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter()
        .find(|program| program.name.eq_ignore_ascii_case(name))
}
