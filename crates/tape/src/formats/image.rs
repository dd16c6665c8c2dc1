//! .p, .p81 and .o, the formats with no signature, and so also the files that are no tape.

use zeddy_basic::image::SYSTEM_SIZE;

use crate::recognise::{Claim, Saved, is_spectrum_tap, length_agrees};
use crate::{Error, Format, Program, Tape, name, zx80};

/// The tape in a file that is named as one of these formats, and ends where E_LINE says.
/// Nothing else in it counts, not even another format's signature.
pub(super) fn read_as_named(bytes: &[u8], file_name: &str) -> Option<Tape> {
    let format = Format::of_file_name(file_name)?;
    let name = name::from_file_name(file_name);
    let programs = match format {
        Format::P => {
            let program = Program::new(&name, bytes).ok()?;
            length_agrees(bytes, Some(program.image().len())).then(|| vec![program])
        }
        Format::O if length_agrees(bytes, zx80::stated_length(bytes)) => {
            Some(vec![Program::zx80(&name, bytes).ok()?])
        }
        Format::P81 => Saved::end_to_end(bytes)?
            .iter()
            .map(|saved| Program::new(saved.name, saved.memory).ok())
            .collect(),
        _ => None,
    };
    Some(Tape::from_iter(programs?).read_from(format))
}

pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<Tape, Error> {
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    let Some(saved) = Saved::named_or_bare(bytes, Claim::of_file_name(file_name)) else {
        let program = zx80::recognise(&name::from_file_name(file_name), bytes);
        let program = program.ok_or_else(|| refusal(bytes, file_name))?;
        return Ok(Tape::from(program).read_from(Format::O));
    };
    let (program, mut rest) = saved.program(&name::from_file_name(file_name))?;
    let mut tape = Tape::from(program);
    tape.format = Some(if saved.name.is_empty() {
        Format::P
    } else {
        Format::P81
    });
    // Some .p81 files are several programs end to end. Anything else after the end is junk.
    while tape.format == Some(Format::P81)
        && let Some(saved) = Saved::named(rest, Claim::Tape)
    {
        match saved.program(&[]) {
            Ok((program, tail)) => {
                tape.push(program);
                rest = tail;
            }
            Err(fault) => return tape.despite([fault], Error::NoProgram),
        }
    }
    Ok(tape)
}

/// Names the kinds of file that people may take for a tape, by their signatures.
pub(super) fn other_kind_of_file(start: &[u8]) -> Option<Error> {
    const TO_WAV: &str = "convert it to .wav with a sound editor or sox";
    const UNPACK: &str = "unpack it first";
    const OTHER_FILES: [(&[u8], &str, &str); 6] = [
        (b"FORM", "AIFF sound", TO_WAV),
        (
            b"Compressed Square Wave",
            "a CSW recording",
            "convert it to .wav",
        ),
        (b"\x1F\x8B", "a gzip archive", UNPACK),
        (b"7z\xBC\xAF", "a 7-Zip archive", UNPACK),
        (b"Rar!", "a RAR archive", UNPACK),
        (b"PK\x03\x04", "a zip inside a zip", UNPACK),
    ];
    let is_mp4 = start.get(4..8) == Some(b"ftyp");
    let found = OTHER_FILES
        .into_iter()
        .find(|file| start.starts_with(file.0));
    let (_, kind, fix) = found.or(is_mp4.then_some((b"", "MP4 or M4A sound", TO_WAV)))?;
    Some(Error::Unsupported {
        kind: kind.to_owned(),
        fix,
    })
}

/// Says what the bytes are, as they are no ZX81 program.
fn refusal(bytes: &[u8], file_name: &str) -> Error {
    if let Some(error) = other_kind_of_file(bytes) {
        error
    } else if is_spectrum_tap(bytes) {
        Error::Spectrum
    } else if Format::of_file_name(file_name) == Some(Format::O) {
        zx80::refusal(bytes)
    } else if bytes.len() < SYSTEM_SIZE
        && matches!(
            Format::of_file_name(file_name),
            Some(Format::P | Format::P81)
        )
    {
        Error::cut_off("the program's header", bytes.len(), SYSTEM_SIZE)
    } else {
        Error::NoProgram
    }
}
