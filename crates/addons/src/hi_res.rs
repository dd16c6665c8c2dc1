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

/// A board covers the firmware with RAM only below here.
pub const RAM_COVER_END: u16 = MEMOTECH_RAM_SIZE as u16;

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

    /// Where it must hear of a write, even if there is RAM there.
    pub fn watched_ram(&self) -> Range<u16> {
        match self {
            Self::Memotech { .. } => 0..0,
            Self::Quicksilva { .. } => QUICKSILVA_SWITCH,
            Self::G007 => G007_RAM.start..G007_RAM.start + RAM_COVER_END,
        }
    }

    /// The end of the addresses at which it must hear of a read.
    pub fn watched_reads_end(&self) -> u16 {
        match self {
            Self::Quicksilva { .. } => QUICKSILVA_SWITCH.end,
            _ => 0,
        }
    }

    /// What the processor finds in place of the firmware, from `address` to the end of those 256
    /// bytes at least, if the board covers it. `i` is the I register.
    pub fn cover<'a>(&'a self, address: u16, i: u8, memory: &'a Memory) -> Option<&'a [u8]> {
        let is_active = i & 1 != 0;
        match self {
            Self::Memotech { ram, .. } if is_active && address < RAM_COVER_END => {
                Some(&ram[usize::from(address)..])
            }
            Self::G007
                if G007_PATCH.contains(&address)
                    || (is_active && matches!(address >> 8, 0 | 2)) =>
            {
                Some(&memory[usize::from(G007_RAM.start + address)..])
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn hear_read(&mut self, address: u16) {
        if let Self::Quicksilva { is_on, .. } = self
            && QUICKSILVA_SWITCH.contains(&address)
        {
            *is_on = true;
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

    #[inline]
    pub fn input(&mut self, port: u16) {
        if let (Self::Memotech { mode, .. }, [MEMOTECH_PORT, high]) = (self, port.to_le_bytes()) {
            *mode = high;
        }
    }

    /// Any OUT, such as the one that turns NMI off above the picture, starts a new frame.
    #[inline]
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

    /// Whether it makes the picture, in place of the ULA.
    #[inline]
    pub fn is_showing(&self, i: u8) -> bool {
        match self {
            Self::Memotech { mode, .. } => i & 1 != 0 && *mode != 0,
            Self::Quicksilva { is_on, .. } => *is_on,
            Self::G007 => i & 1 != 0,
        }
    }

    /// For how many of `codes` in a row [`Self::show`] would give pixels, while the board is
    /// showing. `r` is R in the first fetch.
    #[inline]
    pub fn row_length(&self, codes: &[u8], r: u8) -> usize {
        let length = match (self, r) {
            (Self::Memotech { is_at_top, .. }, _) if *is_at_top && codes[0] == NEWLINE => Some(0),
            (Self::Memotech { .. }, 0x80) => Some(0),
            (Self::Memotech { .. }, 0x81..) => Some(usize::from(0xFF - r)),
            (Self::Quicksilva { .. }, _) => first_newline(codes),
            _ => None,
        };
        length.unwrap_or(usize::MAX).min(codes.len())
    }

    /// [`Self::show`] for some of those codes. If `pixels` is not empty, it gets a byte for each.
    #[inline]
    pub fn show_row(&mut self, codes: &[u8], memory: &Memory, pixels: &mut [u8]) {
        let mut copy = |mask: u8| {
            for (pixels, code) in pixels.iter_mut().zip(codes) {
                *pixels = code ^ mask;
            }
        };
        match self {
            Self::Memotech {
                mode, is_at_top, ..
            } => {
                *is_at_top = false;
                copy(if *mode == MEMOTECH_INVERTED { 0xFF } else { 0 });
            }
            Self::Quicksilva { next, .. } => {
                let ram = &memory[QUICKSILVA_RAM.start.into()..QUICKSILVA_RAM.end.into()];
                let offset = usize::from(*next - QUICKSILVA_RAM.start);
                *next = QUICKSILVA_RAM.start + ((offset + codes.len()) % ram.len()) as u16;
                match ram.get(offset..offset + pixels.len()) {
                    Some(bytes) => pixels.copy_from_slice(bytes),
                    None => (pixels.iter_mut().zip(offset..))
                        .for_each(|(pixels, offset)| *pixels = ram[offset % ram.len()]),
                }
            }
            Self::G007 => copy(0),
        }
    }
}

/// Looks at 16 codes at a time, which compiles to vector comparisons.
#[inline]
fn first_newline(codes: &[u8]) -> Option<usize> {
    let has_none = |group: &&[u8; 16]| !group.iter().fold(false, |any, &it| any | (it == NEWLINE));
    let passed = 16 * codes.as_chunks().0.iter().take_while(has_none).count();
    Some(passed + codes[passed..].iter().position(|&it| it == NEWLINE)?)
}
