//! The TS1510's cartridges: plain ROMs of 8K, 16K or 24K, with no paging.

use std::fmt;
use std::sync::Arc;

const PART_SIZE: usize = 0x2000;
/// Where each 8K goes.
const PLACES: [u16; 3] = [Cartridge::ENTRY, 0x8000, 0xA000];
/// The TS1500 runs a cartridge that starts with this byte.
const MARK: u8 = 0x01;

#[derive(Clone, PartialEq, Eq)]
pub struct Cartridge(Arc<[u8]>);

impl Cartridge {
    pub const ENTRY: u16 = 0x2000;
    pub const MAX_BYTES: usize = PLACES.len() * PART_SIZE;

    /// Recognises an image by its size and its first byte.
    pub fn from_image(image: &[u8]) -> Option<Self> {
        let fits = image.len() <= Self::MAX_BYTES && image.len().is_multiple_of(PART_SIZE);
        (fits && image.first() == Some(&MARK)).then(|| Self(image.into()))
    }

    pub fn image(&self) -> &[u8] {
        &self.0
    }

    /// The rest of the 8K that answers at `address`, if one does.
    pub(crate) fn bytes_from(&self, address: u16) -> Option<&[u8]> {
        let offset = usize::from(address) % PART_SIZE;
        let mut parts = PLACES.into_iter().zip(self.0.chunks(PART_SIZE));
        let (_, part) = parts.find(|&(place, _)| place == address - offset as u16)?;
        Some(&part[offset..])
    }
}

impl fmt::Debug for Cartridge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "Cartridge(CRC-32 {:08x})",
            crc32fast::hash(&self.0)
        )
    }
}
