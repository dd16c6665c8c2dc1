//! .zip: all the tapes in an archive, as one tape, and its listings.

use std::collections::HashSet;
use std::io::{BufReader, Read, Seek};

use ::zip::result::ZipError;
use ::zip::{CompressionMethod, ZipArchive};

use super::{Reading, Seekable, read_start, read_unzipped, sound};
use crate::{Contents, Error, Format, Listing, MAX_FILE_BYTES, Program, Tape};

/// The second is an archive with nothing in it.
pub(super) const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

struct Member {
    index: usize,
    name: String,
    bytes: u64,
    is_encrypted: bool,
    compression: CompressionMethod,
}

impl Member {
    fn is_named_as_tape(&self) -> bool {
        Format::of_file_name(&self.name)
            .is_some_and(|format| format.has_own_extension() && format != Format::Zip)
    }

    fn is_named_as_listing(&self) -> bool {
        self.has_extension(&["bas", "b81"])
    }

    /// Whether its name allows it to be a program, if it does not promise one.
    fn is_worth_opening(&self) -> bool {
        Format::of_file_name(&self.name).is_some_and(|format| format != Format::Zip)
            || self.is_named_as_listing()
            || self.has_extension(&["txt"])
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        let (_, own) = self.name.rsplit_once('.').unwrap_or_default();
        extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
    }

    fn read(
        &self,
        archive: &mut ZipArchive<impl Seekable>,
        reading: &mut Reading,
    ) -> Result<Contents, Error> {
        use CompressionMethod::{Deflate64, Deflated, Stored};
        if self.is_encrypted || !matches!(self.compression, Stored | Deflated | Deflate64) {
            return Err(self.cannot_unpack());
        }
        let file = archive.by_index(self.index).map_err(broken)?;
        // The limits were checked against stated sizes, so no more than that is unpacked.
        let mut file = file.take(self.bytes.saturating_add(1));
        read_unzipped(&mut file, self.bytes, &self.name, reading)
    }

    fn cannot_unpack(&self) -> Error {
        const METHODS: [(CompressionMethod, &str); 11] = [
            (CompressionMethod::SHRINK, "Shrink"),
            (CompressionMethod::REDUCE_1, "Reduce"),
            (CompressionMethod::REDUCE_2, "Reduce"),
            (CompressionMethod::REDUCE_3, "Reduce"),
            (CompressionMethod::REDUCE_4, "Reduce"),
            (CompressionMethod::IMPLODE, "Implode"),
            (CompressionMethod::BZIP2, "bzip2"),
            (CompressionMethod::LZMA, "LZMA"),
            (CompressionMethod::ZSTD, "Zstandard (zstd)"),
            (CompressionMethod::XZ, "XZ"),
            (CompressionMethod::PPMD, "PPMd"),
        ];
        let kind = match METHODS.iter().find(|method| method.0 == self.compression) {
            _ if self.is_encrypted => "a zip with a password".to_owned(),
            Some((_, name)) => format!("a zip with {name} compression"),
            #[expect(deprecated, reason = "nothing else gives the number")]
            None => format!(
                "a zip with compression method {}",
                self.compression.to_u16()
            ),
        };
        Error::Unsupported {
            kind,
            fix: "unpack it first",
        }
    }

    fn blame(&self, error: Error) -> Error {
        let source = Box::new(match error {
            Error::Io(error) => Error::Damaged(format!("it cannot be unpacked ({error})")),
            other => other,
        });
        Error::InZip {
            member: self.name.clone(),
            source,
        }
    }
}

pub(super) fn read(source: impl Seekable, reading: &mut Reading) -> Result<Contents, Error> {
    let mut archive = ZipArchive::new(BufReader::new(source)).map_err(broken)?;
    let mut members = members(&mut archive)?;
    // Manuals and cover scans lie beside the tapes. Only with no tape in sight are they opened.
    let has_tapes = members.iter().any(Member::is_named_as_tape);
    if has_tapes {
        members.retain(Member::is_worth_opening);
    }
    check_limits(&mut archive, &mut members)?;

    let (mut tapes, mut snapshots, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut faults, mut lesser_faults) = (Vec::new(), Vec::new());
    for member in &members {
        match member.read(&mut archive, reading) {
            Ok(mut contents) => match contents.listings.pop() {
                Some(listing) => texts.push((member, listing)),
                None => {
                    tapes.push(contents.tape);
                    snapshots.extend(contents.snapshot);
                }
            },
            Err(error) if member.is_named_as_tape() || member.is_named_as_listing() => {
                faults.push(member.blame(error));
            }
            Err(Error::NoProgram | Error::Empty) => {}
            // Music may lie beside a tape.
            Err(Error::NoSignal { .. }) if members.len() > 1 => {}
            Err(error) => lesser_faults.push(member.blame(error)),
        }
    }
    faults.append(&mut lesser_faults);
    let listings = listings_among(texts, tapes.is_empty(), members.len() == 1);
    let is_one_program = tapes.len() == 1 && listings.is_empty();
    let mut tape = join(tapes).read_from(Format::Zip);
    if listings.is_empty() {
        tape = tape.despite(faults, Error::NoProgramIn("zip archive"))?;
    } else {
        tape.warnings.extend(faults.iter().map(Error::to_string));
    }
    Ok(Contents {
        tape,
        listings,
        snapshot: snapshots.pop().filter(|_| is_one_program),
    })
}

/// Tells listings from READMEs: by their extension, or by being mostly BASIC. With nothing else
/// to load, the text with the most BASIC is taken, and so is a file that is alone in its archive.
fn listings_among(
    texts: Vec<(&Member, Listing)>,
    has_no_tape: bool,
    is_alone: bool,
) -> Vec<Listing> {
    let (mut listings, mut others) = (Vec::new(), Vec::new());
    for (member, mut listing) in texts {
        listing.member = Some(member.name.clone());
        let (basic, lines) = listing.basic_lines();
        if member.is_named_as_listing() || basic * 2 > lines {
            listings.push(listing);
        } else if basic > 0 || is_alone {
            others.push((basic, listing));
        }
    }
    if has_no_tape && listings.is_empty() {
        let likeliest = others.into_iter().rev().max_by_key(|other| other.0);
        listings.extend(likeliest.map(|other| other.1));
    }
    listings
}

fn members(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<Member>, Error> {
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(broken)?;
        let name = String::from_utf8_lossy(file.name_raw()).replace(char::is_control, "?");
        // macOS adds a hidden twin of each file, with the same extension.
        let is_hidden = name
            .rsplit('/')
            .next()
            .is_some_and(|base| base.starts_with('.'));
        if !file.is_dir() && !is_hidden {
            members.push(Member {
                index,
                name,
                bytes: file.size(),
                is_encrypted: file.encrypted(),
                compression: file.compression(),
            });
        }
    }
    Ok(members)
}

/// Holds the members together to the limits for one file, before any is unpacked.
/// A large member that nothing marks as a tape is passed over, if there are others.
fn check_limits(
    archive: &mut ZipArchive<impl Read + Seek>,
    members: &mut Vec<Member>,
) -> Result<(), Error> {
    let (mut image_bytes, mut sound_t) = (0u64, 0u64);
    let mut passed_over = Vec::new();
    for member in members.iter() {
        let mut file = archive.by_index(member.index).ok();
        let start = file.as_mut().and_then(|file| read_start(file).ok());
        let start = start.unwrap_or_default();
        let is_large = member.bytes > MAX_FILE_BYTES;
        if let Some(file) = file.filter(|_| sound::is_wav(&start)) {
            let mut file = start.chain(file).take(u64::MAX);
            match sound::Header::read(&mut file, member.bytes) {
                Ok(header) => sound_t += header.length_of(header.data_bytes),
                Err(error @ Error::TooLong { .. }) => return Err(member.blame(error)),
                Err(_) => {}
            }
            // What comes before the sound counts as an image does.
            image_bytes += u64::MAX - file.limit();
        } else if sound::is_streamed(&start, &member.name, is_large) {
            // Its length shows only as it is heard, and it is held to the limits then.
        } else if !is_large {
            image_bytes += member.bytes;
        } else if member.is_named_as_tape() {
            return Err(member.blame(Error::TooLarge));
        } else {
            passed_over.push(member.index);
        }
        sound::check_length(sound_t)?;
        if image_bytes > MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        }
    }
    if let Some(first) = members
        .first()
        .filter(|_| passed_over.len() == members.len())
    {
        return Err(first.blame(Error::TooLarge));
    }
    members.retain(|member| passed_over.binary_search(&member.index).is_err());
    Ok(())
}

/// Archives often hold one game in several formats. Each is kept once, from the file that
/// holds the most, and that names its programs if there is a choice.
fn join(tapes: Vec<Tape>) -> Tape {
    let mut fullest_first: Vec<_> = tapes.iter().enumerate().collect();
    fullest_first.sort_by_key(|(_, tape)| {
        (
            std::cmp::Reverse(tape.segments.len()),
            tape.format == Some(Format::P),
        )
    });
    let mut seen = HashSet::new();
    let mut wanted = vec![false; tapes.len()];
    for (index, tape) in fullest_first {
        for image in tape.programs().iter().map(Program::image) {
            wanted[index] |= seen.insert(image);
        }
    }
    let mut joined = Tape::default();
    for (tape, _) in tapes.into_iter().zip(wanted).filter(|pair| pair.1) {
        joined.append(tape);
    }
    joined
}

fn broken(_: ZipError) -> Error {
    Error::Damaged("the zip archive is cut off or its index is broken".into())
}
