//! Three hi-res boards, which put bytes of their own on the bus as the ULA makes the picture.
//!
//! - The Memotech HRG and the G007 act while I is odd. Each byte fetched from the display file is
//!   then eight pixels, and RAM takes the place of the firmware's display routines.
//! - The Quicksilva board has 6K of RAM, and shows its next byte in place of each character.

use std::ops::Range;

use zeddy_basic::Memory;
use zeddy_basic::charset::NEWLINE;

use crate::Circuit;

const MEMOTECH_PORT: u8 = 0x5F;
/// The high byte of that port's address is the mode. Any but 0 is on.
const MEMOTECH_INVERTED: u8 = 3;
/// The machine's own 1K, which the board moves to address 0.
pub(crate) const MEMOTECH_RAM_SIZE: usize = 0x400;

/// A read here turns the board on, and a write turns it off.
const QUICKSILVA_SWITCH: Range<u16> = 0x2000..0x3000;
pub(crate) const QUICKSILVA_RAM: Range<u16> = 0xA000..0xB800;

/// The machine's own RAM, which the board moves here. Parts of the firmware are read from this
/// far above their address.
const G007_RAM: Range<u16> = 0x2000..0x2800;
/// The page of the firmware that the board's ROM always covers. It holds the commands' syntax.
const G007_PATCH: Range<u16> = 0x0C00..0x0D00;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HiRes {
    Memotech {
        mode: u8,
        /// Only NEWLINEs have been fetched since the top margin. They run, to make the blank lines.
        is_at_top: bool,
        ram: Box<[u8; MEMOTECH_RAM_SIZE]>,
    },
    Quicksilva {
        is_on: bool,
        /// The address of the next pixels.
        next: u16,
    },
    G007,
}

/// What a board makes of a byte that is fetched from the display file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// Nothing: the ULA deals with it.
    AsUsual,
    /// It is not shown, though it runs if it is code.
    Blank,
    /// These are shown, and the processor gets a NOP.
    Pixels(u8),
}

impl HiRes {
    pub(crate) fn new(circuit: Circuit) -> Option<Self> {
        match circuit {
            Circuit::Memotech => Some(Self::Memotech {
                mode: 0,
                is_at_top: true,
                ram: Box::new([0; _]),
            }),
            Circuit::Quicksilva => Some(Self::Quicksilva {
                is_on: false,
                next: QUICKSILVA_RAM.start,
            }),
            Circuit::G007 => Some(Self::G007),
            Circuit::None | Circuit::Zxpand => None,
        }
    }

    /// The RAM that it puts in the memory map.
    pub fn ram(&self) -> Range<u16> {
        match self {
            Self::Memotech { .. } => 0..0,
            Self::Quicksilva { .. } => QUICKSILVA_RAM,
            Self::G007 => G007_RAM,
        }
    }

    /// The byte that a read gets from the board, if it gets one. `i` is the I register.
    pub fn read(&mut self, address: u16, i: u8, memory: &Memory) -> Option<u8> {
        let is_active = i & 1 != 0;
        match self {
            Self::Memotech { ram, .. } => {
                ram.get(usize::from(address)).copied().filter(|_| is_active)
            }
            Self::Quicksilva { is_on, .. } => {
                *is_on |= QUICKSILVA_SWITCH.contains(&address);
                None
            }
            Self::G007 => {
                let is_moved =
                    G007_PATCH.contains(&address) || (is_active && matches!(address >> 8, 0 | 2));
                is_moved.then(|| memory[usize::from(G007_RAM.start + address)])
            }
        }
    }

    /// Returns true if the board has taken the write.
    pub fn write(&mut self, address: u16, value: u8) -> bool {
        match self {
            Self::Memotech { ram, .. } if usize::from(address) < MEMOTECH_RAM_SIZE => {
                ram[usize::from(address)] = value;
            }
            Self::Quicksilva { is_on, .. } if QUICKSILVA_SWITCH.contains(&address) => {
                *is_on = false
            }
            _ => return false,
        }
        true
    }

    pub fn input(&mut self, port: u16) {
        if let (Self::Memotech { mode, .. }, [MEMOTECH_PORT, high]) = (self, port.to_le_bytes()) {
            *mode = high;
        }
    }

    /// Any OUT, such as the one that turns NMI off above the picture, starts a new frame.
    pub fn output(&mut self) {
        match self {
            Self::Memotech { is_at_top, .. } => *is_at_top = true,
            Self::Quicksilva { next, .. } => *next = QUICKSILVA_RAM.start,
            Self::G007 => {}
        }
    }

    /// `byte` has been fetched from the display file, with I and R as in `refresh`.
    pub fn show(&mut self, byte: u8, refresh: u16, memory: &Memory) -> Shown {
        let [r, i] = refresh.to_le_bytes();
        match self {
            Self::Memotech {
                mode, is_at_top, ..
            } if i & 1 != 0 && *mode != 0 => {
                *is_at_top &= byte == NEWLINE;
                // As R wraps, /INT is about to end the line, and the board lets its NEWLINE run.
                match (*is_at_top || matches!(r, 0xFF | 0x80), *mode) {
                    (true, _) => Shown::Blank,
                    (false, MEMOTECH_INVERTED) => Shown::Pixels(!byte),
                    (false, _) => Shown::Pixels(byte),
                }
            }
            Self::Quicksilva { is_on: true, next } if byte != NEWLINE => {
                let pixels = memory[usize::from(*next)];
                *next = Some(*next + 1)
                    .filter(|it| QUICKSILVA_RAM.contains(it))
                    .unwrap_or(QUICKSILVA_RAM.start);
                Shown::Pixels(pixels)
            }
            Self::G007 if i & 1 != 0 => Shown::Pixels(byte),
            _ => Shown::AsUsual,
        }
    }
}
