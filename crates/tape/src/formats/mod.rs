//! Tape files: opening and writing one of any format.

mod detect;
mod hex;
mod image;
mod sound;
mod stream;
mod t81;
mod tzx;
mod z81;
mod zip;

use std::io::{Cursor, Read, Seek, SeekFrom, Write};

use crate::{Contents, Error, Format, MAX_FILE_BYTES, Signal, Tape};
use detect::{read_as_named, read_unzipped};
pub use sound::wav::is_written_wav;
use sound::{compressed, wav};
use stream::{Budget, read_start};
pub use stream::{Progress, Seekable};
pub use z81::Snapshot;
pub use zip::Archive;

/// Reads a file of any format, which is told by its content.
///
/// `file_name` names a program that has no name of its own.
pub fn open(
    mut source: impl Read + Seek + Send + Sync,
    file_name: &str,
    mut progress: impl FnMut(Progress),
) -> Result<Contents, Error> {
    open_any(&mut source, file_name, &mut progress)
}

fn open_any(
    mut source: &mut dyn Seekable,
    file_name: &str,
    progress: &mut dyn FnMut(Progress),
) -> Result<Contents, Error> {
    let file_bytes = source.seek(SeekFrom::End(0))?;
    source.rewind()?;
    let start = read_start(&mut source)?;
    let mut budget = Budget {
        progress,
        sound_t: 0,
        spare_bytes: MAX_FILE_BYTES,
    };
    let mut contents = if zip::SIGNATURES.iter().any(|it| start.starts_with(it)) {
        source.rewind()?;
        match read_as_named(&mut source, &mut Vec::new(), file_bytes, file_name)? {
            Some(tape) => tape.into(),
            None => zip::read(source, &mut budget)?,
        }
    } else {
        compressed::check_ogg_length(source, &start, file_bytes)?;
        read_unzipped(&mut start.chain(source), file_bytes, file_name, &mut budget)?
    };
    if contents.snapshot.is_none() {
        contents.tape.warn_of_damage();
    }
    Ok(contents)
}

/// [`open`] for a tape file that is already in memory.
pub fn read_bytes(bytes: &[u8], file_name: &str) -> Result<Tape, Error> {
    open(Cursor::new(bytes), file_name, |_| {})?.into_tape()
}

/// Says why a tape cannot be written in a format, before anything is.
pub fn check_fit(tape: &Tape, format: Format) -> Result<(), Error> {
    let is_bare = format.is_bare();
    match (format, tape.programs()) {
        (_, [program]) if is_bare && program.is_zx80() != (format == Format::O) => {
            let machine = if program.is_zx80() { "ZX80" } else { "ZX81" };
            Err(Error::OtherMachine(format, machine, program.bare_format()))
        }
        (_, [_]) if is_bare => Ok(()),
        (_, programs) if is_bare => Err(Error::SeveralPrograms {
            format,
            count: programs.len(),
        }),
        (Format::Tzx, _) => Ok(()),
        (Format::Wav, _) => sound::check_length(Signal::new(tape).length()),
        _ => Err(Error::ReadOnly(format)),
    }
}

/// Writes a tape in one of the formats, a block at a time.
pub fn write(tape: &Tape, format: Format, mut out: impl Write) -> Result<(), Error> {
    check_fit(tape, format)?;
    match format {
        Format::Wav => wav::write(tape, &mut out)?,
        Format::Tzx => tzx::write(tape, &mut out)?,
        Format::P81 => out.write_all(&tape.programs()[0].tape_bytes())?,
        _ => out.write_all(tape.programs()[0].image())?,
    }
    Ok(out.flush()?)
}
