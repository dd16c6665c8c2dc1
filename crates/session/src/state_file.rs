//! Saved states as files.
//!
//! A file is `ZEDDY STATE` and the byte 1A, a version (2 bytes), the length of the contents (4),
//! the contents in postcard's encoding, and a CRC-32 of all that (4). Numbers are low byte first.
//!
//! Version 2's contents are version 1's and then [`saved::v2::Extras`]. A state that version 1 can
//! hold is written as that, so that the first release can open it.

use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_machine::{Machine, saved};
use zeddy_tape::{Format, Program, Tape};

use crate::boot::roms::read_firmware;
use crate::program::{Origin, Source};
use crate::settings::SettingKey;
use crate::{Emulator, Error, ErrorKind, Options};
use crate::{Notice, Phrase, Remedy, phrase};

pub(crate) const MAGIC: &[u8; 12] = b"ZEDDY STATE\x1A";
const VERSION: u16 = 2;
const HEADER_SIZE: usize = MAGIC.len() + 6;
/// Room for two of the largest tapes.
const MOST_BYTES: u64 = 128 << 20;

/// Users' files hold these types, in this order, so they never change.
mod v1 {
    use super::{Deserialize, Serialize, saved};

    #[derive(Serialize, Deserialize)]
    pub struct Contents {
        pub machine: saved::v1::Machine,
        pub tape: Tape,
        pub source: Option<Source>,
    }

    #[derive(Serialize, Deserialize)]
    pub enum Tape {
        /// The name and the image of each.
        Programs(Vec<(Vec<u8>, Vec<u8>)>),
        /// For a tape that also holds signal for a program's own loader.
        Tzx(Vec<u8>),
        /// Only in version 2. As `Programs`, and whether each is a ZX80's.
        WithZx80(Vec<(Vec<u8>, Vec<u8>, bool)>),
    }

    /// The program that was loaded, for restarting it and for finding the files beside it.
    #[derive(Serialize, Deserialize)]
    pub struct Source {
        pub name: String,
        pub path: Option<String>,
        pub built_in: Option<String>,
        /// Absent if it is the tape in the deck.
        pub tape: Option<Tape>,
        pub index: u32,
    }
}

impl Emulator {
    /// The whole machine as the bytes of a file, which [`Self::load_state`] reads.
    pub fn save_state(&self) -> Vec<u8> {
        let in_deck = self.machine.tape();
        let source = self.source.as_ref().map(|source| v1::Source {
            name: source.name.clone(),
            path: source.path.as_ref().and_then(|path| {
                // A web page has no current folder.
                let whole = std::path::absolute(path).unwrap_or_else(|_| path.clone());
                whole.to_str().map(Into::into)
            }),
            built_in: if let Origin::BuiltIn(it) = source.origin {
                Some(it.name.into())
            } else {
                None
            },
            tape: (source.tape != *in_deck).then(|| save_tape(&source.tape)),
            index: source.index as u32,
        });
        let contents = v1::Contents {
            machine: self.machine.to_saved(),
            tape: save_tape(in_deck),
            source,
        };
        let source_tape = self.source.as_ref().map(|source| &source.tape);
        let has_zx80_tape = source_tape
            .into_iter()
            .chain([in_deck])
            .any(|it| holds_zx80(it));
        let (version, contents) = if self.machine.fits_version_1() && !has_zx80_tape {
            (1, postcard::to_stdvec(&contents))
        } else {
            (
                VERSION,
                postcard::to_stdvec(&(contents, self.machine.saved_extras())),
            )
        };
        let contents = contents.expect("every length is known");
        let length = contents.len() as u32;
        let mut bytes = [
            &MAGIC[..],
            &version.to_le_bytes(),
            &length.to_le_bytes(),
            &contents,
        ]
        .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from the bytes of a saved state, exactly as if the run had never stopped.
    ///
    /// The state gives the model, the RAM and the add-ons. `options` gives the folder for SAVE,
    /// and the ROM if the state was saved on a user's.
    pub fn load_state(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        let fail = |problem: Notice| Error::new(ErrorKind::File, problem);
        let (
            v1::Contents {
                machine,
                tape,
                source,
            },
            extras,
        ) = decode(bytes).map_err(fail)?;
        let tape = load_tape(tape).ok_or_else(|| fail(DAMAGED.into()))?;
        let mut source = source
            .map(|source| load_source(source, &tape).ok_or_else(|| fail(DAMAGED.into())))
            .transpose()?;
        let rom = options
            .rom
            .as_ref()
            .map(|_| read_firmware(options))
            .transpose()?;
        let machine =
            Machine::from_saved(machine, extras, rom, tape).map_err(|error| match error {
                saved::ResumeError::NeedsRom(_) => fail(error.to_string().into()).advise(phrase![
                    "give that ROM with ",
                    Remedy::Change(SettingKey::Rom)
                ]),
                _ => fail(error.to_string().into()),
            })?;
        if let Some(source) = &mut source {
            Arc::make_mut(source).cartridge = machine.firmware().cartridge().cloned();
        }
        let options = options.clone().model(machine.model()).ram(machine.ram());
        let mut emulator = Self::around(machine, source, options);
        emulator.reconnect()?;
        Ok(emulator)
    }

    #[doc(hidden)]
    pub fn open_state(path: &Path, options: &Options) -> Result<Self, Error> {
        let bytes = options
            .files
            .read(path, MOST_BYTES)
            .map_err(|error| Error::in_file(path, error).advise(give_a_state()))?;
        Self::load_state(&bytes, options).map_err(|error| Error::in_file(path, error))
    }
}

/// All of a file, if it starts as a saved state does.
pub(crate) fn read_if_state(file: &mut (impl Read + Seek)) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes != MAGIC {
        return file.rewind().map(|()| None);
    }
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn give_a_state() -> Phrase {
    phrase![
        "give a file that ",
        Remedy::SaveState,
        " or the window wrote"
    ]
}

const DAMAGED: &str = "this saved state has been altered or damaged; use another copy";

fn decode(bytes: &[u8]) -> Result<(v1::Contents, Option<saved::v2::Extras>), Notice> {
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
    let contents = &checked[HEADER_SIZE..];
    let decoded = match version {
        ..=1 => postcard::from_bytes(contents).map(|contents| (contents, None)),
        _ => postcard::from_bytes(contents).map(|(contents, extras)| (contents, Some(extras))),
    };
    decoded.map_err(|_| DAMAGED.into())
}

fn holds_zx80(tape: &Tape) -> bool {
    tape.programs().iter().any(Program::is_zx80)
}

fn save_tape(tape: &Tape) -> v1::Tape {
    if holds_zx80(tape) {
        let saved = |it: &Program| (it.name().to_vec(), it.image().to_vec(), it.is_zx80());
        return v1::Tape::WithZx80(tape.programs().iter().map(saved).collect());
    }
    let mut tzx = Vec::new();
    if tape.holds_loader_data() && zeddy_tape::write(tape, Format::Tzx, &mut tzx).is_ok() {
        return v1::Tape::Tzx(tzx);
    }
    v1::Tape::Programs(
        tape.programs()
            .iter()
            .map(|it| (it.name().to_vec(), it.image().to_vec()))
            .collect(),
    )
}

fn load_tape(saved: v1::Tape) -> Option<Arc<Tape>> {
    let tape = match saved {
        v1::Tape::Programs(programs) => programs
            .iter()
            .map(|(name, image)| Program::new(name, image))
            .collect(),
        v1::Tape::WithZx80(programs) => programs
            .iter()
            .map(|(name, image, is_zx80)| match is_zx80 {
                true => Program::zx80(name, image),
                false => Program::new(name, image),
            })
            .collect(),
        v1::Tape::Tzx(bytes) => zeddy_tape::read_bytes(&bytes, "state.tzx"),
    };
    tape.ok().map(Arc::new)
}

fn load_source(saved: v1::Source, in_deck: &Arc<Tape>) -> Option<Arc<Source>> {
    let tape = saved
        .tape
        .map_or_else(|| Some(Arc::clone(in_deck)), load_tape)?;
    let index = saved.index as usize;
    let origin = saved
        .built_in
        .as_deref()
        .and_then(zeddy_programs::find)
        .map_or(Origin::Tape, Origin::BuiltIn);
    (index < tape.programs().len()).then(|| {
        Arc::new(Source {
            path: saved.path.map(Into::into),
            origin,
            index,
            ..Source::of_tape(&saved.name, tape)
        })
    })
}
