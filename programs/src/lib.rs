//! The programs built into the zeddy ZX81 emulator. This crate is internal to zeddy: its interface
//! may change in any release.
//!
//! Each program is a listing and the tape that `zeddy build` makes from it.

/// A web page shows no source, so its visitors need not download them.
macro_rules! source {
    ($path:literal) => {
        if cfg!(target_family = "wasm") {
            ""
        } else {
            include_str!($path)
        }
    };
}

/// A program that runs by name, with no file.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// What the user types: `zeddy run NAME`.
    pub name: &'static str,
    /// What the program is called in a window's title or a menu.
    pub title: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// The source, in BASIC or in Z80 assembly language. It is empty in a web page.
    pub listing: &'static str,
    /// The `.p` file built from the listing.
    pub tape: &'static [u8],
}

/// Every built-in program. The first is the one that plain `zeddy` runs.
pub const ALL: &[BuiltIn] = &[
    BuiltIn {
        name: "fifteen",
        title: "Fifteen Puzzle",
        summary: "Slide 15 tiles into order. The original listing, faults and all",
        listing: source!("../fifteen.bas"),
        tape: include_bytes!("../fifteen.p"),
    },
    BuiltIn {
        name: "fifteen-mended",
        title: "Fifteen Puzzle, mended",
        summary: "The same puzzle with its faults put right",
        listing: source!("../fifteen-mended.bas"),
        tape: include_bytes!("../fifteen-mended.p"),
    },
    BuiltIn {
        name: "fifteen-cs50",
        title: "Game of Fifteen",
        summary: "Any board from 3 by 3 to 9 by 9, dealt in reverse order",
        listing: source!("../fifteen-cs50.bas"),
        tape: include_bytes!("../fifteen-cs50.p"),
    },
    BuiltIn {
        name: "bricks",
        title: "Bricks",
        summary: "Knock down three walls. Machine code, with colour and sound",
        listing: source!("../bricks.asm"),
        tape: include_bytes!("../bricks.p"),
    },
    BuiltIn {
        name: "lander",
        title: "Lander",
        summary: "Set down on five pads before the fuel runs out. True hi-res",
        listing: source!("../lander.asm"),
        tape: include_bytes!("../lander.p"),
    },
    BuiltIn {
        name: "snake",
        title: "Snake",
        summary: "Eat the stars and miss your tail. BASIC to read and change",
        listing: source!("../snake.bas"),
        tape: include_bytes!("../snake.p"),
    },
    BuiltIn {
        name: "mines",
        title: "Mines",
        summary: "Dig up a field and leave its mines. BASIC to read and change",
        listing: source!("../mines.bas"),
        tape: include_bytes!("../mines.p"),
    },
    BuiltIn {
        name: "lights",
        title: "Lights",
        summary: "Nine puzzles of lamps and switches. BASIC to read and change",
        listing: source!("../lights.bas"),
        tape: include_bytes!("../lights.p"),
    },
    BuiltIn {
        name: "codebreaker",
        title: "Codebreaker",
        summary: "Find four digits in nine guesses. It fits in 1K",
        listing: source!("../codebreaker.bas"),
        tape: include_bytes!("../codebreaker.p"),
    },
];

/// The built-in program with this name, in either case.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter()
        .find(|program| program.name.eq_ignore_ascii_case(name))
}
