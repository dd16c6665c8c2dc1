//! Saved states as files.
//!
//! A state holds all that decides how the run goes on, and nothing of the disk that it was made
//! on. Only the newest version is written, and every version is read.

mod contents;
mod envelope;

use std::path::Path;
use std::sync::Arc;

use zeddy_addons::{ChunkError, Chunks};
use zeddy_machine::Machine;
use zeddy_machine::saved::ResumeError;
use zeddy_tape::Tape;

use contents::{Past, SavedSource, SavedTape, load_tape, save_tape, without_folders};
pub use envelope::path_in_old_state;
pub(crate) use envelope::{MAGIC, read_if_state};

use crate::load::board_roms;
use crate::load::roms::{naming_rom, read_firmware};
use crate::load::source::{Origin, Source};
use crate::run::timeline::Timeline;
use crate::settings::SettingKey;
use crate::{Emulator, Error, ErrorKind, Notice, Options, Remedy, phrase};

impl Emulator {
    /// The whole machine as the bytes of a file, which [`Self::load_state`] reads.
    pub fn save_state(&self) -> Vec<u8> {
        let mut tapes = vec![self.machine.tape().clone()];
        let mut number = |tape: &Arc<Tape>| {
            let known = tapes.iter().position(|it| it == tape);
            known.unwrap_or_else(|| {
                tapes.push(tape.clone());
                tapes.len() - 1
            }) as u32
        };
        let mut chunks = Chunks::default();
        chunks.put(contents::MACHINE, &self.machine.to_saved());
        if let Some(ramtop) = self.options.ramtop {
            chunks.put(contents::RAMTOP, &ramtop);
        }
        if let Some(source) = &self.source {
            let saved = SavedSource {
                name: without_folders(&source.name),
                built_in: match source.origin {
                    Origin::BuiltIn(it) => Some(it.name.into()),
                    _ => None,
                },
                tape: number(&source.tape),
                index: source.index as u32,
            };
            chunks.put(contents::PROGRAM, &saved);
        }
        let anchor = self.timeline.anchor();
        let then = anchor.checkpoint.to_machine();
        let inputs = self.timeline.inputs_since(anchor).iter();
        let past = Past {
            machine: then.to_saved(),
            tape: number(then.tape()),
            inputs: inputs
                .map(|(clock, input)| (*clock, input.into()))
                .collect(),
        };
        chunks.put(contents::PAST, &past);
        let tapes = Vec::from_iter(tapes.iter().map(|tape| save_tape(tape)));
        chunks.put(contents::TAPES, &tapes);
        envelope::encode(&chunks)
    }

    /// Goes on from the bytes of a saved state, exactly as if the run had never stopped.
    ///
    /// The state gives the model, the RAM and the add-ons. `options` gives the folder for SAVE,
    /// the ZXpand's card, and the ROM if the state was saved on a user's.
    pub fn load_state(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        let mut chunks = envelope::decode(bytes).map_err(|it| Error::new(ErrorKind::File, it))?;
        let saved = Saved::take_from(&mut chunks).map_err(refusal)?;
        chunks.finish().map_err(refusal)?;

        let rom = options.rom.as_ref().map(|_| read_firmware(options));
        let rom = rom.transpose()?;
        let resume = |chunks, tape| {
            let machine = Machine::from_saved(chunks, rom.clone(), tape_at(&saved.tapes, tape)?);
            let mut machine = machine.map_err(refusal)?;
            board_roms::restore(&mut machine, options).map(|()| machine)
        };
        let machine = resume(saved.machine, 0)?;
        let source = saved
            .source
            .map(|it| load_source(it, &saved.tapes, &machine));
        let mut options = options.clone().model(machine.model()).ram(machine.ram());
        options.ramtop = saved.ramtop;
        let mut emulator = Self::around(machine, source.transpose()?, options);
        emulator.open_card()?;
        if let Some(past) = saved.past {
            let inputs = past
                .inputs
                .into_iter()
                .map(|(clock, it)| (clock, it.into()));
            emulator.timeline =
                Timeline::since(&resume(past.machine, past.tape)?, inputs.collect());
        }
        emulator.timeline.add_anchor(&emulator.machine);
        Ok(emulator)
    }

    pub fn open_state(path: &Path, options: &Options) -> Result<Self, Error> {
        let bytes = options.files.read(path, envelope::MAX_BYTES);
        let bytes =
            bytes.map_err(|it| Error::in_file(path, it).advise(envelope::give_a_state()))?;
        let mut emulator =
            Self::load_state(&bytes, options).map_err(|it| Error::in_file(path, it))?;
        emulator.find_program_beside(path)?;
        Ok(emulator)
    }

    /// A state names its program but no folder, so the user's choice of `file` gives one: if the
    /// program is beside that, LOAD and the card read there, as they would had it been opened.
    pub fn find_program_beside(&mut self, file: &Path) -> Result<(), Error> {
        let is_lost =
            |it: &&mut Arc<Source>| it.path.is_none() && !matches!(it.origin, Origin::BuiltIn(_));
        if let Some(source) = self.source.as_mut().filter(is_lost) {
            let path = file.with_file_name(&source.name);
            Arc::make_mut(source).path = self.options.files.is_file(&path).then_some(path);
        }
        self.open_card()
    }
}

/// The chunks of a file, decoded.
struct Saved {
    machine: Chunks,
    tapes: Vec<Arc<Tape>>,
    source: Option<SavedSource>,
    ramtop: Option<u16>,
    past: Option<Past>,
}

impl Saved {
    fn take_from(chunks: &mut Chunks) -> Result<Self, ChunkError> {
        let tapes: Vec<SavedTape> = chunks.require(contents::TAPES)?;
        let tapes: Option<_> = tapes.into_iter().map(load_tape).collect();
        Ok(Self {
            machine: chunks.require(contents::MACHINE)?,
            tapes: tapes.ok_or(ChunkError::Impossible(contents::TAPES))?,
            source: chunks.take(contents::PROGRAM)?,
            ramtop: chunks.take(contents::RAMTOP)?,
            past: chunks.take(contents::PAST)?,
        })
    }
}

fn refusal(error: impl Into<ResumeError>) -> Error {
    let error = error.into();
    let cause = Notice::new(error.to_string());
    let notice = match error {
        ResumeError::NeedsRom(checksum) => naming_rom(cause, checksum).advise(phrase![
            "give that ROM with ",
            Remedy::Change(SettingKey::Rom)
        ]),
        ResumeError::Chunk(_) => cause,
    };
    Error::new(ErrorKind::File, notice)
}

fn tape_at(tapes: &[Arc<Tape>], number: u32) -> Result<Arc<Tape>, Error> {
    let tape = tapes.get(number as usize).cloned();
    tape.ok_or_else(|| refusal(ChunkError::Impossible(contents::TAPES)))
}

fn load_source(
    saved: SavedSource,
    tapes: &[Arc<Tape>],
    machine: &Machine,
) -> Result<Arc<Source>, Error> {
    let (tape, index) = (tape_at(tapes, saved.tape)?, saved.index as usize);
    if index >= tape.programs().len() {
        return Err(refusal(ChunkError::Impossible(contents::PROGRAM)));
    }
    let built_in = saved.built_in.as_deref().and_then(zeddy_programs::find);
    Ok(Arc::new(Source {
        origin: built_in.map_or(Origin::Tape, Origin::BuiltIn),
        index,
        cartridge: machine.firmware().cartridge().cloned(),
        ..Source::of_tape(&without_folders(&saved.name), tape)
    }))
}
