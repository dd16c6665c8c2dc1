//! The memory map.
//!
//! The bare machine decodes only A14, so ROM and RAM each show at many addresses. Reads far
//! outnumber writes, so we keep all 65,536 bytes as the processor sees them, and a write updates
//! every address at which its byte shows.

use std::fmt;

use zeddy_addons::{Addon, Addons, Fitted, HiRes, QS_CHARACTERS, WATCHED_TOP_OF_RAM};

use crate::bus::plain::UNDRIVEN;
use crate::bus::ram::RAM_START;
use crate::{Firmware, FirmwareKind, Model, Ram, zx80};

const PAGE_SIZE: usize = 0x400;
const PAGES: usize = 0x10000 / PAGE_SIZE;
const FONT: std::ops::Range<usize> = 0x1E00..0x2000;
const A15: u16 = 0x8000;

/// What answers in a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Rom,
    /// RAM that is also in every page with the same `home`.
    Ram {
        home: u8,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Memory {
    /// The last is never used. It spares each access to a word a check of its bounds.
    bytes: [u8; 0x10001],
    /// For each page, what to XOR an address with to get the one other place where it shows.
    twins: [u16; PAGES],
    /// For each page, the first address at which a write needs more than those two stores.
    unusual_from: [u16; PAGES],
    /// The same for a word, which must also lie within the page.
    unusual_word_from: [u16; PAGES],
    /// For each page, a bit for every page that shows the same RAM. None for ROM.
    mirrors: [u64; PAGES],
}

impl Memory {
    pub(crate) const EMPTY: Self = Self {
        bytes: [0; _],
        twins: [0; _],
        unusual_from: [0; _],
        unusual_word_from: [0; _],
        mirrors: [0; _],
    };

    pub(crate) fn new(firmware: &Firmware, model: Model, ram: Ram, addons: &Addons) -> Self {
        let mut memory = Self::EMPTY;
        memory.lay_out(firmware, model, ram, addons);
        memory
    }

    /// Puts the ROM and the RAM in a memory that is [`Self::EMPTY`].
    pub(crate) fn lay_out(&mut self, firmware: &Firmware, model: Model, ram: Ram, addons: &Addons) {
        let pages: [Page; PAGES] =
            std::array::from_fn(|page| decode(page * PAGE_SIZE, firmware, ram, addons));
        for (number, page) in pages.iter().enumerate() {
            let start = number * PAGE_SIZE;
            if let Some(rom) = addons.board_rom_from(start as u16) {
                self.bytes[start..][..PAGE_SIZE].copy_from_slice(&rom[..PAGE_SIZE]);
                continue;
            }
            if *page == Page::Rom {
                show_rom(
                    &mut self.bytes[start..][..PAGE_SIZE],
                    start,
                    firmware,
                    model,
                );
                continue;
            }
            let mirrors = (0..PAGES).filter(|&other| pages[other] == *page);
            self.mirrors[number] = mirrors.fold(0, |bits, other| bits | 1 << other);
            let others = self.mirrors[number] & !(1 << number);
            self.twins[number] = match others.count_ones() {
                0 => 0,
                1 => (start ^ (others.trailing_zeros() as usize * PAGE_SIZE)) as u16,
                _ => continue,
            };
            // A write through the mirror at 48-64K may show that the program wants RAM there.
            if self.is_mirror(start as u16) {
                continue;
            }
            let watched = addons.hi_res().map_or(0..0, HiRes::watched_ram);
            let mut watched_pages = watched.step_by(PAGE_SIZE).map(page_of);
            if watched_pages.any(|other| pages[other] == *page) {
                continue;
            }
            self.unusual_from[number] = if number == page_of(WATCHED_TOP_OF_RAM) {
                WATCHED_TOP_OF_RAM
            } else {
                u16::MAX
            };
            self.unusual_word_from[number] =
                (self.unusual_from[number] - 1).min((start + PAGE_SIZE - 1) as u16);
        }
        if addons.fitted().has(Addon::QsCharacters) {
            self.prime_qs_characters();
        }
    }

    /// The Quicksilva character board has a switch, which owners threw once they had loaded its
    /// RAM. Ours is always on, so if that is blank it gets the firmware's font in both halves.
    pub(crate) fn prime_qs_characters(&mut self) {
        if QS_CHARACTERS.into_iter().all(|it| self.read(it) == 0) {
            self.write_all(QS_CHARACTERS.start, &self.bytes[FONT].repeat(2));
        }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8; 0x10000] {
        self.bytes.first_chunk().expect("there is one to spare")
    }

    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    /// `address` must not be the highest.
    #[inline(always)]
    pub(crate) fn read_word(&self, address: u16) -> u16 {
        let bytes = self.bytes[usize::from(address)..].first_chunk();
        u16::from_le_bytes(*bytes.expect("there is one to spare"))
    }

    /// Where an opcode fetch really reads. RAM packs answer one at C000-FFFF from 4000-7FFF,
    /// whatever is up there, or there would be no display.
    #[inline(always)]
    pub(crate) fn fetch_address(address: u16) -> u16 {
        if address >= 0xC000 {
            address ^ A15
        } else {
            address
        }
    }

    pub(crate) fn is_ram(&self, address: u16) -> bool {
        self.mirrors[page_of(address)] != 0
    }

    /// Whether this is at 48-64K, and only shows RAM that is lower down.
    pub(crate) fn is_mirror(&self, address: u16) -> bool {
        address >= 0xC000 && self.mirrors[page_of(address)].count_ones() > 1
    }

    /// Where each page of RAM starts, at the lowest address at which it shows.
    fn ram_pages(&self) -> impl Iterator<Item = usize> + use<> {
        let mirrors = self.mirrors;
        let pages = (0..PAGES).filter(move |&page| mirrors[page].trailing_zeros() == page as u32);
        pages.map(|page| page * PAGE_SIZE)
    }

    /// Each byte of RAM once, from the lowest address up.
    pub(crate) fn ram(&self) -> Vec<u8> {
        let page = |start: usize| &self.bytes[start..][..PAGE_SIZE];
        self.ram_pages().map(page).collect::<Vec<_>>().concat()
    }

    /// Takes back what [`Self::ram`] gave. Returns false if it is of another size.
    pub(crate) fn set_ram(&mut self, ram: &[u8]) -> bool {
        for (start, page) in self.ram_pages().zip(ram.chunks(PAGE_SIZE)) {
            self.write_all(start as u16, page);
        }
        ram.len() == self.ram_pages().count() * PAGE_SIZE
    }

    /// Takes the RAM of an earlier memory map. RAM that is new, where that only had a mirror, is
    /// left as it is.
    pub(crate) fn copy_ram_from(&mut self, old: &Self) {
        for start in old.ram_pages() {
            self.write_all(start as u16, &old.bytes[start..][..PAGE_SIZE]);
        }
    }

    /// The common write. Returns false, having done nothing, if the page needs [`Self::write`].
    #[inline(always)]
    pub(crate) fn try_write(&mut self, address: u16, value: u8) -> bool {
        if address >= self.unusual_from[page_of(address)] {
            return false;
        }
        let twin = self.twins[page_of(address)];
        self.bytes[usize::from(address)] = value;
        self.bytes[usize::from(address ^ twin)] = value;
        true
    }

    #[inline(always)]
    fn is_usual_word(&self, address: u16) -> bool {
        address < self.unusual_word_from[page_of(address)]
    }

    /// Whether a word that is written here is only stored, in however many places it shows.
    pub(crate) fn is_unwatched_word(&self, address: u16) -> bool {
        self.is_usual_word(address) || (RAM_START..WATCHED_TOP_OF_RAM - 1).contains(&address)
    }

    /// [`Self::try_write`] for a word.
    #[inline(always)]
    pub(crate) fn try_write_word(&mut self, address: u16, value: u16) -> bool {
        if !self.is_usual_word(address) {
            return false;
        }
        for address in [address, address ^ self.twins[page_of(address)]] {
            self.bytes[usize::from(address)..][..2].copy_from_slice(&value.to_le_bytes());
        }
        true
    }

    /// Writes to any address. ROM ignores it.
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        let mut mirrors = self.mirrors[page_of(address)];
        while mirrors != 0 {
            let page = mirrors.trailing_zeros() as usize;
            self.bytes[page * PAGE_SIZE + usize::from(address) % PAGE_SIZE] = value;
            mirrors &= mirrors - 1;
        }
    }

    /// Writes upwards from `address`, as far as the top of memory.
    pub(crate) fn write_all(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes) {
            self.write(address, byte);
        }
    }

    #[inline]
    pub(crate) fn write_word(&mut self, address: u16, value: u16) {
        if !self.try_write_word(address, value) {
            self.write_all(address, &value.to_le_bytes());
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "Memory(CRC-32 {:08x})",
            crc32fast::hash(self.bytes())
        )
    }
}

#[inline(always)]
fn page_of(address: u16) -> usize {
    usize::from(address) / PAGE_SIZE
}

/// Fills a page in which no RAM answers.
fn show_rom(page: &mut [u8], start: usize, firmware: &Firmware, model: Model) {
    let (rom, in_16k) = (firmware.image(), start % 0x4000);
    let source = match (firmware.cartridge_from(start as u16), model) {
        (Some(cartridge), _) => cartridge,
        (None, Model::Ts1500) if start >= rom.len() => return page.fill(UNDRIVEN),
        // An EPROM in its place takes no notice of A12.
        _ if firmware.kind() == FirmwareKind::Zx80 && start % 0x2000 >= rom.len() => {
            return page.fill(zx80::UNDRIVEN);
        }
        _ if in_16k < rom.len() => &rom[in_16k..],
        _ => &rom[start % rom.len().min(0x2000)..],
    };
    page.copy_from_slice(&source[..PAGE_SIZE]);
}

/// What answers at an address.
fn decode(address: usize, firmware: &Firmware, ram: Ram, addons: &Addons) -> Page {
    let fitted = addons.fitted();
    let ram_at = |home: usize| Page::Ram {
        home: (home / PAGE_SIZE) as u8,
    };
    let low_ram = ram == Ram::K56 || fitted.has_low_ram();
    let in_16k = address % 0x4000;
    match address {
        _ if addons.board_rom_from(address as u16).is_some() => Page::Rom,
        _ if addons.has_board_ram_at(address as u16) => ram_at(address),
        _ if firmware.cartridge_from(address as u16).is_some() => Page::Rom,
        _ if fitted.has(Addon::QsCharacters) && QS_CHARACTERS.contains(&(address as u16)) => {
            ram_at(address)
        }
        0x8000..0xC000 if has_high_ram(ram, fitted) => ram_at(address),
        0xC000.. if ram >= Ram::K48 || fitted.has_top_ram() => ram_at(address),
        0x4000..0x8000 | 0xC000.. => {
            ram_at(0x4000 + in_16k % (ram.min(Ram::K16).kilobytes() * 1024))
        }
        _ if low_ram && in_16k >= firmware.image().len().max(0x2000) => ram_at(in_16k),
        _ => Page::Rom,
    }
}

pub(crate) fn has_high_ram(ram: Ram, fitted: Fitted) -> bool {
    ram >= Ram::K32 || fitted.has_high_ram()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(rom: &[u8], model: Model, ram: Ram) -> Memory {
        Memory::new(
            &Firmware::from_image(rom).unwrap(),
            model,
            ram,
            &Addons::default(),
        )
    }

    /// The addresses that change when `address` is written.
    fn shows_at(ram: Ram, address: u16) -> Vec<usize> {
        let mut memory = map(&[0; 0x2000], Model::Zx81, ram);
        if !memory.try_write(address, 1) {
            memory.write(address, 1);
        }
        (0..0x10000)
            .filter(|&other| memory.bytes[other] == 1)
            .collect()
    }

    #[test]
    fn small_ram_repeats_wherever_a14_is_high() {
        let every = |step| {
            (0x4001..0x8000)
                .step_by(step)
                .chain((0xC001..0x10000).step_by(step))
        };
        assert_eq!(shows_at(Ram::K1, 0x4401), Vec::from_iter(every(0x400)));
        assert_eq!(shows_at(Ram::K2, 0xC001), Vec::from_iter(every(0x800)));
    }

    #[test]
    fn each_larger_size_fills_in_another_mirror() {
        assert_eq!(shows_at(Ram::K16, 0x5000), [0x5000, 0xD000]);
        assert_eq!(shows_at(Ram::K16, 0x9000), []);
        assert_eq!(shows_at(Ram::K32, 0x9000), [0x9000]);
        assert_eq!(shows_at(Ram::K32, 0xD000), [0x5000, 0xD000]);
        assert_eq!(shows_at(Ram::K48, 0xD000), [0xD000]);
        assert_eq!(shows_at(Ram::K48, 0x2000), []);
        assert_eq!(shows_at(Ram::K56, 0x2000), [0x2000]);
        assert_eq!(shows_at(Ram::K56, 0x1FFF), []);
    }

    #[test]
    fn the_rom_shows_wherever_a14_is_low() {
        let rom: Vec<u8> = (0..0x2000).map(|address| (address >> 8) as u8).collect();
        let memory = map(&rom, Model::Zx81, Ram::K16);
        assert_eq!(
            [0x1234, 0x3234, 0x9234, 0xB234].map(|address| memory.read(address)),
            [0x12; 4]
        );
    }
}
