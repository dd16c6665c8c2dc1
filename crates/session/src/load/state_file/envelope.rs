//! The bytes around a state's contents.
//!
//! A file is `ZEDDY STATE` and the byte 1A, a version (2 bytes), the length of the contents (4),
//! the contents in postcard's encoding, and a CRC-32 of all that (4). Numbers are low byte first.

use std::io::{self, Read, Seek};
use std::path::PathBuf;

use zeddy_addons::Chunks;

use super::contents::OldContents;
use crate::{Notice, Phrase, Remedy, phrase};

pub(crate) const MAGIC: &[u8; 12] = b"ZEDDY STATE\x1A";
const VERSION: u16 = 3;
const HEADER_SIZE: usize = MAGIC.len() + 6;
/// Room for three of the largest tapes.
pub(super) const MAX_BYTES: u64 = 192 << 20;

pub(super) fn encode(chunks: &Chunks) -> Vec<u8> {
    let contents = chunks.to_bytes();
    let length = (contents.len() as u32).to_le_bytes();
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &length, &contents].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// All of a file, if it starts as a saved state does.
pub(crate) fn read_if_state(file: &mut (impl Read + Seek)) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes != MAGIC {
        return file.rewind().map(|()| None);
    }
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

pub(super) fn give_a_state() -> Phrase {
    phrase![
        "give a file that ",
        Remedy::SaveState,
        " or the window wrote"
    ]
}

const DAMAGED: &str = "this saved state has been altered or damaged; use another copy";

/// The version and the contents.
fn open(bytes: &[u8]) -> Result<(u16, &[u8]), Notice> {
    let cut_off = || Notice::new("this saved state is cut off").advise("use a complete copy");
    if bytes.is_empty() || !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Notice::new("this is not a saved state").advise(give_a_state()));
    }
    let (&[.., v0, v1, l0, l1, l2, l3], _) = bytes
        .split_first_chunk::<HEADER_SIZE>()
        .ok_or_else(cut_off)?;
    let version = u16::from_le_bytes([v0, v1]);
    if version > VERSION {
        return Err(format!(
            "this saved state is of version {version}, and this zeddy reads up to {VERSION}; upgrade zeddy").into());
    }
    let size = HEADER_SIZE.saturating_add(u32::from_le_bytes([l0, l1, l2, l3]) as usize);
    let (checked, checksum) = bytes
        .split_at_checked(size)
        .filter(|(_, rest)| rest.len() >= 4)
        .ok_or_else(cut_off)?;
    if checksum != crc32fast::hash(checked).to_le_bytes() {
        return Err(DAMAGED.into());
    }
    Ok((version, &checked[HEADER_SIZE..]))
}

/// Where its program was, if this is a state of version 1 or 2. That may have been on another
/// disk, so it can tell whose state this is, but must never choose what is read.
pub fn path_in_old_state(bytes: &[u8]) -> Option<PathBuf> {
    let (_, contents) = open(bytes).ok().filter(|(version, _)| *version <= 2)?;
    let old: OldContents = postcard::from_bytes(contents).ok()?;
    old.into_path().map(Into::into)
}

/// The chunks of a file of any version.
pub(super) fn decode(bytes: &[u8]) -> Result<Chunks, Notice> {
    let (version, contents) = open(bytes)?;
    let upgrade = |(old, extras): (OldContents, _)| old.upgrade(&extras);
    let chunks = match version {
        ..=1 => postcard::from_bytes(contents)
            .ok()
            .map(|old| upgrade((old, Default::default()))),
        2 => postcard::from_bytes(contents).ok().map(upgrade),
        _ => Chunks::from_bytes(contents),
    };
    chunks.ok_or_else(|| DAMAGED.into())
}
