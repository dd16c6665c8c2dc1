//! The ROMs of add-on boards. They are the user's, so they are known by checksum.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The memory map is decoded in pieces of this size.
const PAGE_SIZE: usize = 0x400;
/// Where a ROM can be without covering the firmware or the usual RAM.
const FREE: [Range<usize>; 2] = [0x2000..0x4000, 0x8000..0xC000];

/// What a board does besides showing its ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circuit {
    None = 0,
    Memotech = 1,
    Quicksilva = 2,
    G007 = 3,
    /// The ROM takes the firmware's place for the processor, though not for the font.
    Zxpand = 4,
}

/// A board that zeddy knows.
#[derive(Debug, PartialEq, Eq)]
pub struct KnownBoard {
    /// What may follow `@`, for another copy of its ROM.
    pub name: &'static str,
    pub title: &'static str,
    pub size: usize,
    /// The ROM's CRC-32.
    pub checksum: u32,
    pub address: u16,
    pub circuit: Circuit,
}

macro_rules! known_boards {
    ($($name:literal $title:literal $size:literal $checksum:literal $address:literal $circuit:ident;)*) => {
        &[$(KnownBoard {
            name: $name,
            title: $title,
            size: $size,
            checksum: $checksum,
            address: $address,
            circuit: Circuit::$circuit,
        }),*]
    };
}

impl KnownBoard {
    pub const ALL: &[Self] = known_boards! {
        "dktronics" "the dk'tronics graphics ROM" 4096 0x7611_37D7 0x2000 None;
        "kayde" "the Kayde graphics ROM" 4096 0x9D3C_D6A4 0x2000 None;
        "memotech" "the Memotech HRG's ROM" 2048 0xB4F3_FEDC 0x2000 Memotech;
        "quicksilva" "the Quicksilva hi-res board's ROM" 2048 0xE0CD_FFA3 0x2800 Quicksilva;
        "g007" "the G007's ROM" 2048 0xB640_D740 0x2800 G007;
        "assembler" "the Memotech assembler's ROM" 4096 0x85F3_0A33 0x3000 None;
        "memocalc" "Memocalc's ROM" 4096 0x0ECC_0861 0x3000 None;
        "zxpand" "the ZXpand's ROM" 8192 0xB50D_87D1 0x0000 Zxpand;
    };

    pub fn of_checksum(checksum: u32) -> Option<&'static Self> {
        Self::ALL.iter().find(|it| it.checksum == checksum)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
    }
}

/// Enough for a user to find the right file.
impl fmt::Display for KnownBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (title, size, checksum) = (self.title, self.size, self.checksum);
        write!(formatter, "{title} ({size} bytes, CRC-32 {checksum:08x})")
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BoardRomError {
    #[error("this file has {0} bytes, and is not {1}")]
    WrongSize(usize, &'static KnownBoard),
    #[error("a ROM goes at a multiple of 1024, and within 8192-16383 or 32768-49151")]
    WrongPlace,
}

/// A ROM, and the board that it is on.
#[derive(Clone, PartialEq, Eq)]
pub struct BoardRom {
    pub(crate) image: Arc<[u8]>,
    pub(crate) checksum: u32,
    pub(crate) address: u16,
    pub(crate) circuit: Circuit,
}

impl BoardRom {
    /// `image` need not be the board's usual ROM.
    pub fn on_board(image: &[u8], board: &'static KnownBoard) -> Result<Self, BoardRomError> {
        if image.len() != board.size {
            return Err(BoardRomError::WrongSize(image.len(), board));
        }
        Ok(Self::new(image, board.address, board.circuit))
    }

    /// A ROM on a board that does nothing else.
    pub fn at(image: &[u8], address: u16) -> Result<Self, BoardRomError> {
        let rom = Self::new(image, address, Circuit::None);
        let Range { start, end } = rom.range();
        let is_free = FREE
            .iter()
            .any(|free| free.contains(&start) && end <= free.end);
        let fits = is_free && start < end && start.is_multiple_of(PAGE_SIZE);
        fits.then_some(rom).ok_or(BoardRomError::WrongPlace)
    }

    fn new(image: &[u8], address: u16, circuit: Circuit) -> Self {
        let mut pages = image.to_vec();
        pages.resize(image.len().next_multiple_of(PAGE_SIZE), 0xFF);
        Self {
            image: pages.into(),
            checksum: crc32fast::hash(image),
            address,
            circuit,
        }
    }

    pub fn image(&self) -> &[u8] {
        &self.image
    }

    pub fn circuit(&self) -> Circuit {
        self.circuit
    }

    /// Whether it is where that board's ROM goes, with that board's circuit.
    pub fn is_on(&self, board: &KnownBoard) -> bool {
        (self.address, self.circuit) == (board.address, board.circuit)
    }

    /// Whether the two can't be fitted together.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let (own, others) = (self.range(), other.range());
        let are_both_hi_res = self.circuit.is_hi_res() && other.circuit.is_hi_res();
        are_both_hi_res || (own.start < others.end && others.start < own.end)
    }

    fn range(&self) -> Range<usize> {
        usize::from(self.address)..usize::from(self.address) + self.image.len()
    }

    /// Its bytes from `address` on, if it is there.
    pub(crate) fn bytes_from(&self, address: u16) -> Option<&[u8]> {
        let bytes = self
            .image
            .get(usize::from(address.checked_sub(self.address)?)..)?;
        Some(bytes).filter(|bytes| !bytes.is_empty())
    }
}

impl Circuit {
    pub(crate) fn is_hi_res(self) -> bool {
        matches!(self, Self::Memotech | Self::Quicksilva | Self::G007)
    }
}

impl fmt::Debug for BoardRom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "BoardRom({:08x} at {:04X})",
            self.checksum, self.address
        )
    }
}
