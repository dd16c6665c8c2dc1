//! .zip: all the tapes in an archive, as one tape, and its listings.

use std::collections::HashSet;
use std::io::Read;

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder};

use super::detect::read_unzipped;
use super::sound;
use super::stream::{Budget, Seekable, Stream, read_start};
use crate::{Contents, Error, Format, Listing, MAX_FILE_BYTES, Program, Tape};

/// The second is an archive with nothing in it.
pub(super) const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

trait SharedReader: ReaderAt + Sync {}
impl<T: ReaderAt + Sync> SharedReader for T {}

struct Member {
    place: ZipArchiveEntryWayfinder,
    name: String,
    bytes: u64,
    checksum: u32,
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

    fn unpack<'a>(
        &self,
        archive: &'a ZipArchive<impl SharedReader>,
    ) -> Result<Box<dyn Stream + 'a>, Error> {
        let packed = archive.get_entry(self.place).map_err(broken)?.reader();
        Ok(match self.compression {
            _ if self.is_encrypted => return Err(self.cannot_unpack()),
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::new(packed)),
            _ => return Err(self.cannot_unpack()),
        })
    }

    fn read(
        &self,
        archive: &ZipArchive<impl SharedReader>,
        budget: &mut Budget,
    ) -> Result<Contents, Error> {
        // The limits were checked against stated sizes, so no more than that is unpacked.
        let mut file = CrcReader::new(self.unpack(archive)?.take(self.bytes.saturating_add(1)));
        let contents = read_unzipped(&mut file, self.bytes, &self.name, budget);
        let is_all_read = file.read(&mut [0]).is_ok_and(|count| count == 0);
        if is_all_read && file.crc().sum() != self.checksum {
            return Err(wrong_checksum());
        }
        contents
    }

    fn cannot_unpack(&self) -> Error {
        const METHODS: [(CompressionMethod, &str); 11] = [
            (CompressionMethod::SHRUNK, "Shrink"),
            (CompressionMethod::REDUCE1, "Reduce"),
            (CompressionMethod::REDUCE2, "Reduce"),
            (CompressionMethod::REDUCE3, "Reduce"),
            (CompressionMethod::REDUCE4, "Reduce"),
            (CompressionMethod::IMPLODED, "Implode"),
            (CompressionMethod::BZIP2, "bzip2"),
            (CompressionMethod::LZMA, "LZMA"),
            (CompressionMethod::ZSTD, "Zstandard (zstd)"),
            (CompressionMethod::XZ, "XZ"),
            (CompressionMethod::PPMD, "PPMd"),
        ];
        let kind = match METHODS.iter().find(|method| method.0 == self.compression) {
            _ if self.is_encrypted => "a zip with a password".to_owned(),
            Some((_, name)) => format!("a zip with {name} compression"),
            None => format!(
                "a zip with compression method {}",
                self.compression.as_u16()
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

pub(super) fn read(source: impl Seekable, budget: &mut Budget) -> Result<Contents, Error> {
    let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let archive = ZipArchive::from_seekable(source, &mut buffer).map_err(broken)?;
    let mut members = members(&archive, &mut buffer)?;
    // Manuals and cover scans lie beside the tapes. Only with no tape in sight are they opened.
    let has_tapes = members.iter().any(Member::is_named_as_tape);
    if has_tapes {
        members.retain(Member::is_worth_opening);
    }
    let members = within_limits(&archive, members)?;

    let (mut tapes, mut snapshots, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut faults, mut lesser_faults) = (Vec::new(), Vec::new());
    for member in &members {
        match member.read(&archive, budget) {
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

/// The files in a zip, for a caller that knows some which are not tapes.
pub struct Archive<'a> {
    members: Vec<Member>,
    unpack: Unpack<'a>,
}

/// It holds the open archive, whose type has no public name.
type Unpack<'a> = Box<dyn Fn(&Member) -> Result<Vec<u8>, Error> + Send + Sync + 'a>;

impl<'a> Archive<'a> {
    /// Nothing, unless `source` is a zip whose index can be read.
    pub fn open(mut source: impl Seekable + 'a) -> Option<Self> {
        let start = source
            .rewind()
            .and_then(|()| read_start(&mut source))
            .ok()?;
        SIGNATURES.iter().find(|it| start.starts_with(it))?;
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipArchive::from_seekable(source, &mut buffer).ok()?;
        let members = members(&archive, &mut buffer).ok()?;
        let unpack = Box::new(move |member: &Member| {
            let mut bytes = Vec::new();
            let mut file = CrcReader::new(member.unpack(&archive)?.take(member.bytes));
            file.read_to_end(&mut bytes)?;
            match file.crc().sum() == member.checksum {
                true => Ok(bytes),
                false => Err(wrong_checksum()),
            }
        });
        Some(Self { members, unpack })
    }

    /// Each file's path and size. Hidden ones are left out.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.members.iter().map(|it| (&*it.name, it.bytes))
    }

    /// The bytes of one of [`Self::files`], counted from 0. They are no more than its size.
    pub fn read(&self, index: usize) -> Result<Vec<u8>, Error> {
        (self.unpack)(&self.members[index])
    }
}

fn wrong_checksum() -> Error {
    Error::Damaged("it cannot be unpacked (its checksum is wrong)".into())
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

fn members(
    archive: &ZipArchive<impl SharedReader>,
    buffer: &mut [u8],
) -> Result<Vec<Member>, Error> {
    let (mut members, mut entries) = (Vec::new(), archive.entries(buffer));
    while let Some(file) = entries.next_entry().map_err(broken)? {
        let name = String::from_utf8_lossy(file.file_path().as_bytes());
        let name = name.replace(char::is_control, "?");
        // macOS adds a hidden twin of each file, with the same extension.
        let is_hidden = name
            .rsplit('/')
            .next()
            .is_some_and(|base| base.starts_with('.'));
        if !file.is_dir() && !is_hidden {
            members.push(Member {
                place: file.wayfinder(),
                name,
                bytes: file.uncompressed_size_hint(),
                checksum: file.crc32(),
                is_encrypted: file.flags().is_encrypted(),
                compression: file.compression_method(),
            });
        }
    }
    Ok(members)
}

/// Holds the members together to the limits for one file, before any is unpacked.
/// A large member that nothing marks as a tape is passed over, if there are others.
fn within_limits(
    archive: &ZipArchive<impl SharedReader>,
    members: Vec<Member>,
) -> Result<Vec<Member>, Error> {
    let (mut image_bytes, mut sound_t) = (0u64, 0u64);
    let (mut kept, mut passed_over) = (Vec::new(), None);
    for member in members {
        let mut file = member.unpack(archive).ok();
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
            passed_over.get_or_insert(member);
            continue;
        }
        sound::check_length(sound_t)?;
        if image_bytes > MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        }
        kept.push(member);
    }
    match passed_over {
        Some(first) if kept.is_empty() => Err(first.blame(Error::TooLarge)),
        _ => Ok(kept),
    }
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

fn broken(_: rawzip::Error) -> Error {
    Error::Damaged("the zip archive is cut off or its index is broken".into())
}
