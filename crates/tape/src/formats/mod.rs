//! Tape files: telling their formats apart, and handing each to its reader or writer.

mod hex;
mod image;
mod sound;
mod t81;
mod tzx;
mod z81;
mod zip;

use std::io::{BufReader, Cursor, Read, Seek, SeekFrom, Write};

use zeddy_basic::text;

use crate::recognise::{Claim, Saved};
use crate::{Contents, Error, Listing, MAX_FILE_BYTES, Signal, Tape};
use sound::{compressed, wav};
pub use z81::Snapshot;
pub use zip::small_files_in_zip;

/// A kind of file that holds programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One program's memory, with no name. Also called .81.
    P,
    /// One program's name and memory.
    P81,
    /// One ZX80 program's memory. Also called .80.
    O,
    Tzx,
    /// EightyOne's tape.
    T81,
    /// Any of the above, spelled in hexadecimal.
    Hex,
    /// EightyOne's snapshot.
    Z81,
    Wav,
    Flac,
    Mp3,
    Ogg,
    /// An archive of any of the others, and of listings.
    Zip,
}

impl Format {
    /// The format that a file's extension names, in either letter case.
    pub fn of_file_name(file_name: &str) -> Option<Self> {
        Self::of_extension(file_name.rsplit_once('.')?.1)
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "p" | "81" => Self::P,
            "p81" => Self::P81,
            "o" | "80" => Self::O,
            "tzx" => Self::Tzx,
            "t81" => Self::T81,
            "hex" => Self::Hex,
            "z81" => Self::Z81,
            "wav" => Self::Wav,
            "flac" => Self::Flac,
            "mp3" => Self::Mp3,
            "ogg" | "oga" => Self::Ogg,
            "zip" => Self::Zip,
            _ => return None,
        })
    }

    /// Whether it is a program's bytes alone, with no signature.
    pub(crate) fn is_bare(self) -> bool {
        matches!(self, Self::P | Self::P81 | Self::O)
    }

    /// Whether [`write`] can write it.
    pub fn is_written(self) -> bool {
        matches!(self, Self::P | Self::P81 | Self::O | Self::Tzx | Self::Wav)
    }

    /// Whether a file with its extension is meant to hold a program. The others are shared with
    /// music, with compilers, with Intel's hex records, and with some emulators' notes.
    pub fn has_own_extension(self) -> bool {
        (self.is_written() && self != Self::O) || matches!(self, Self::T81 | Self::Zip)
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::P => "p",
            Self::P81 => "p81",
            Self::O => "o",
            Self::Tzx => "tzx",
            Self::T81 => "t81",
            Self::Hex => "hex",
            Self::Z81 => "z81",
            Self::Wav => "wav",
            Self::Flac => "flac",
            Self::Mp3 => "mp3",
            Self::Ogg => "ogg",
            Self::Zip => "zip",
        }
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, ".{}", self.extension())
    }
}

/// How much of a recording has been listened to. Other formats take no time to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done_bytes: u64,
    pub total_bytes: u64,
}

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

/// Behind these the readers are compiled once, here, and not again for each caller.
pub trait Stream: Read + Send + Sync {}
impl<T: Read + Send + Sync> Stream for T {}
pub trait Seekable: Stream + Seek {}
impl<T: Stream + Seek> Seekable for T {}

/// What the members of a zip share, so that together they keep to the limits for one file.
struct Reading<'a> {
    progress: &'a mut dyn FnMut(Progress),
    /// The T-states of sound so far.
    sound_t: u64,
    /// How much more of what is not sound may lie in compressed recordings.
    #[cfg_attr(not(feature = "compressed-sound"), expect(dead_code))]
    spare_bytes: u64,
}

fn open_any(
    mut source: &mut dyn Seekable,
    file_name: &str,
    progress: &mut dyn FnMut(Progress),
) -> Result<Contents, Error> {
    let file_bytes = source.seek(SeekFrom::End(0))?;
    source.rewind()?;
    let start = read_start(&mut source)?;
    let mut reading = Reading {
        progress,
        sound_t: 0,
        spare_bytes: MAX_FILE_BYTES,
    };
    let mut contents = if zip::SIGNATURES.iter().any(|it| start.starts_with(it)) {
        source.rewind()?;
        match read_as_named(&mut source, &mut Vec::new(), file_bytes, file_name)? {
            Some(tape) => tape.into(),
            None => zip::read(source, &mut reading)?,
        }
    } else {
        read_unzipped(
            &mut start.chain(source),
            file_bytes,
            file_name,
            &mut reading,
        )?
    };
    if contents.snapshot.is_none() {
        contents.tape.warn_of_damage();
    }
    Ok(contents)
}

fn read_unzipped(
    mut source: &mut dyn Stream,
    file_bytes: u64,
    file_name: &str,
    reading: &mut Reading,
) -> Result<Contents, Error> {
    let mut bytes = read_start(&mut source)?;
    if let Some(tape) = read_as_named(source, &mut bytes, file_bytes, file_name)? {
        return Ok(tape.into());
    }
    if sound::is_wav(&bytes) {
        let source = BufReader::new(bytes.chain(source));
        return Ok(wav::read(source, file_bytes, reading)?.into());
    }
    let is_large = file_bytes > MAX_FILE_BYTES;
    if sound::is_streamed(&bytes, file_name, is_large) {
        return Ok(compressed::read(&mut bytes.chain(source), file_bytes, reading)?.into());
    }
    if is_large {
        return Err(image::other_kind_of_file(&bytes).unwrap_or(Error::TooLarge));
    }
    // The stated size is not trusted: a zip can understate it, and a device has none.
    source.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    if is_text(&bytes) {
        return read_text(bytes, file_name);
    }
    let tape = match read_binary(&bytes, file_name) {
        Err(Error::NoProgram) if sound::may_be_mp3(&bytes, file_name) => {
            compressed::read(&mut &bytes[..], file_bytes, reading)
        }
        other => other,
    };
    Ok(tape?.into())
}

/// [`image::read_as_named`], for a file of which `bytes` have been read. It may read more.
fn read_as_named(
    source: &mut dyn Stream,
    bytes: &mut Vec<u8>,
    file_bytes: u64,
    file_name: &str,
) -> std::io::Result<Option<Tape>> {
    if file_bytes > MAX_FILE_BYTES || !Format::of_file_name(file_name).is_some_and(Format::is_bare)
    {
        return Ok(None);
    }
    source.take(file_bytes).read_to_end(bytes)?;
    Ok(image::read_as_named(bytes, file_name))
}

fn is_text(bytes: &[u8]) -> bool {
    let is_signed = bytes.starts_with(tzx::SIGNATURE) || bytes.starts_with(t81::SIGNATURE);
    !is_signed
        && !Saved::named_or_bare(bytes, Claim::None).is_some_and(|saved| saved.has_end_mark())
        && crate::zx80::recognise(&[], bytes).is_none()
        && text::is_text(bytes)
}

fn read_binary(bytes: &[u8], file_name: &str) -> Result<Tape, Error> {
    if bytes.starts_with(tzx::SIGNATURE) {
        Ok(tzx::read(bytes, file_name)?.read_from(Format::Tzx))
    } else if bytes.starts_with(t81::SIGNATURE) {
        Ok(t81::read(bytes)?.read_from(Format::T81))
    } else {
        image::read(bytes, file_name)
    }
}

fn read_text(bytes: Vec<u8>, file_name: &str) -> Result<Contents, Error> {
    let text = text::decode(&bytes);
    if z81::is_snapshot(&text) {
        return z81::read(&text, file_name);
    }
    // A line number alone is hexadecimal too, but far too short to be a tape.
    let is_tape = |spelled: &Vec<u8>| {
        spelled.len() >= 32
            || Saved::named_or_bare(spelled, Claim::of_file_name(file_name)).is_some()
    };
    match hex::decode(&text).filter(is_tape) {
        Some(spelled) => Ok(read_binary(&spelled, file_name)?
            .read_from(Format::Hex)
            .into()),
        None => Ok(Contents {
            listings: vec![Listing {
                member: None,
                bytes,
            }],
            ..Contents::default()
        }),
    }
}

/// Enough of a file for any signature.
fn read_start(source: &mut impl Read) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(32).read_to_end(&mut start)?;
    Ok(start)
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
