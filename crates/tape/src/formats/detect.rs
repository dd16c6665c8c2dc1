//! Telling the format of a file that is not a zip, and handing it to its reader.

use std::io::{BufReader, Read};

use zeddy_basic::text;

use super::sound::{self, compressed, wav};
use super::stream::{Budget, Stream, read_start};
use super::{hex, image, t81, tzx, z81};
use crate::recognise::{Claim, Saved};
use crate::{Contents, Error, Format, Listing, MAX_FILE_BYTES, Tape};

pub(super) fn read_unzipped(
    mut source: &mut dyn Stream,
    file_bytes: u64,
    file_name: &str,
    budget: &mut Budget,
) -> Result<Contents, Error> {
    let mut bytes = read_start(&mut source)?;
    if let Some(tape) = read_as_named(source, &mut bytes, file_bytes, file_name)? {
        return Ok(tape.into());
    }
    if sound::is_wav(&bytes) {
        let source = BufReader::new(bytes.chain(source));
        return Ok(wav::read(source, file_bytes, budget)?.into());
    }
    let is_large = file_bytes > MAX_FILE_BYTES;
    if sound::is_streamed(&bytes, file_name, is_large) {
        return Ok(compressed::read(&mut bytes.chain(source), file_bytes, budget)?.into());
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
            compressed::read(&mut &bytes[..], file_bytes, budget)
        }
        other => other,
    };
    Ok(tape?.into())
}

/// [`image::read_as_named`], for a file of which `bytes` have been read. It may read more.
pub(super) fn read_as_named(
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
        let (tape, snapshot) = z81::read(&text, file_name)?;
        return Ok(Contents {
            snapshot,
            ..tape.into()
        });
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
