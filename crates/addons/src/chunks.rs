//! The tagged chunks of a saved state. A new part of the machine takes a new tag, and leaves the
//! format's version as it is.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Values in postcard's encoding, by their tags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunks(BTreeMap<String, Vec<u8>>);

/// Why a saved state can't be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChunkError {
    /// The chunk or the add-on of this name is a later zeddy's.
    #[error("it holds {0:?}, which this zeddy does not know; upgrade zeddy")]
    Unknown(String),
    #[error("no machine could have its {0}; the file has been altered, so use another")]
    Impossible(&'static str),
}

impl Chunks {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        decode(bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn put(&mut self, tag: &'static str, value: &impl Serialize) {
        self.0.insert(tag.into(), encode(value));
    }

    /// Takes out a chunk that need not be there.
    pub fn take<T: DeserializeOwned>(
        &mut self,
        tag: &'static str,
    ) -> Result<Option<T>, ChunkError> {
        let decode = |bytes: Vec<u8>| decode(&bytes).ok_or(ChunkError::Impossible(tag));
        self.0.remove(tag).map(decode).transpose()
    }

    /// Takes out a chunk that must be there.
    pub fn require<T: DeserializeOwned>(&mut self, tag: &'static str) -> Result<T, ChunkError> {
        self.take(tag)?.ok_or(ChunkError::Impossible(tag))
    }

    /// Refuses any chunk that has not been taken, since the machine would be wrong without it.
    pub fn finish(self) -> Result<(), ChunkError> {
        let unknown = self.0.into_keys().next();
        unknown.map_or(Ok(()), |tag| Err(ChunkError::Unknown(tag)))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every length is known")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}
