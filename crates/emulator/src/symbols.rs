//! Addresses by name.

use std::path::Path;

use crate::error::Error;

/// The names that an assembler or compiler gave to a program's addresses.
#[derive(Clone, Debug, Default)]
pub struct Symbols(zeddy_session::Symbols);

impl Symbols {
    /// Reads a z88dk map, or a pasmo or sjasmplus symbol file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        zeddy_session::Symbols::read(path)
            .map(Self)
            .map_err(Error::of)
    }

    /// The address of a name, if it has exactly one.
    pub fn address(&self, name: &str) -> Option<u16> {
        self.0.address(name)
    }
}
