//! The kinds of file that zeddy writes, and how each is known when it is met again.
//!
//! A file that is not plainly one of these is the user's work. So a test here errs towards "no".

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::text::{decode, is_text};
use zeddy_tape::Format;

use crate::files::Files;
use crate::load::source::is_named_as_program;
use crate::load::state_file;
use crate::symbols::listing::LISTING_EXTENSIONS;

/// A file is judged by this much of its start.
const SAMPLE_BYTES: u64 = 1 << 20;
/// The last chunk of a recording of a run. Its format alone would not tell it from a cassette's, and
/// a sound editor drops a chunk that it does not know.
pub(crate) const SOUND_MARK: &[u8] = b"zedy\0\0\0\0";

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Tape(Format),
    /// Sound that zeddy did not write, which may be the only copy of a cassette.
    Cassette,
    Listing,
    Scenario,
    State,
    Picture,
    Animation,
    Sound,
    Memory,
    Profile,
    FoldedStacks,
    Junit,
    Coverage,
    GameLog,
}

impl Content {
    pub(crate) fn of_file(files: &Files, path: &Path) -> Option<Self> {
        let files = files.unrecorded();
        let bytes = files.read(path, SAMPLE_BYTES).ok()?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let extension = extension.to_str().unwrap_or_default();
        let format = || {
            let contents =
                zeddy_tape::open(files.open(path).ok()?, &path.to_string_lossy(), |_| {});
            contents.ok()?.into_tape().ok()?.format()
        };
        match &bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Picture),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Animation),
            _ if bytes.starts_with(state_file::MAGIC) => Some(Self::State),
            _ if bytes.starts_with(b"RIFF") && ends_with(&files, path, SOUND_MARK) => {
                Some(Self::Sound)
            }
            _ if zeddy_tape::is_written_wav(&bytes) => format().map(Self::Tape),
            _ if matches!(
                Format::of_extension(extension),
                Some(Format::Wav | Format::Flac | Format::Mp3 | Format::Ogg)
            ) && !is_text(&bytes) =>
            {
                Some(Self::Cassette)
            }
            _ if is_memory(&bytes) => Some(Self::Memory),
            _ if let Some(text) = Self::of_text(&bytes, extension) => Some(text),
            // Listening to a long recording would hold the command up.
            _ if bytes.len() as u64 == SAMPLE_BYTES && !is_named_as_program(path) => None,
            _ => match format()? {
                Format::Wav => Some(Self::Cassette),
                format => Some(Self::Tape(format)),
            },
        }
    }

    fn of_text(bytes: &[u8], extension: &str) -> Option<Self> {
        let text = is_text(bytes).then(|| decode(bytes))?;
        let first_lines = || text.lines().take(2);
        Some(match extension {
            _ if text.starts_with("     runs     T-states") => Self::Profile,
            _ if text.starts_with("TN:\nSF:") => Self::Coverage,
            _ if first_lines().any(|line| line.starts_with("<testsuites ")) => Self::Junit,
            _ if is_folded_stacks(&text) => Self::FoldedStacks,
            _ if is_game_log(&text) => Self::GameLog,
            "toml" => is_scenario(&text).then_some(Self::Scenario)?,
            _ if LISTING_EXTENSIONS.contains(&extension) || is_listing(&text) => Self::Listing,
            _ => return None,
        })
    }

    /// Such as "a listing".
    pub(crate) fn name(self) -> String {
        match self {
            Self::Tape(format) => return format!("a tape (.{})", format.extension()),
            Self::Cassette => "a tape, or other sound that zeddy did not write",
            Self::Listing => "a listing",
            Self::Scenario => "a scenario",
            Self::State => "a saved state",
            Self::Picture => "a PNG picture",
            Self::Animation => "a GIF",
            Self::Sound => "the sound of a run",
            Self::Memory => "a dump of memory",
            Self::Profile => "a profile",
            Self::FoldedStacks => "a profile's folded stacks",
            Self::Junit => "a JUnit report",
            Self::Coverage => "a coverage report",
            Self::GameLog => "a game's log",
        }
        .into()
    }
}

fn ends_with(files: &Files, path: &Path, mark: &[u8]) -> bool {
    let mut end = Vec::new();
    let read = files.open(path).and_then(|mut file| {
        file.seek(SeekFrom::End(-(mark.len() as i64)))?;
        file.read_to_end(&mut end)
    });
    read.is_ok() && end == mark
}

/// All that the processor sees, which begins with a ROM.
fn is_memory(bytes: &[u8]) -> bool {
    const ROM_ECHO: usize = 0x2000;
    // A ZX81 turns its NMI generator off, and a ZX80 begins to measure its RAM.
    let is_usual_rom = matches!(bytes, [0xD3, 0xFD, ..] | [0x21, 0xFF, 0x7F, ..]);
    let is_echoed =
        |rom: &[u8]| bytes[ROM_ECHO..].starts_with(rom) && rom.iter().any(|&it| it != rom[0]);
    bytes.len() == 0x10000 && (is_usual_rom || is_echoed(&bytes[..ROM_ECHO]))
}

fn is_folded_stacks(text: &str) -> bool {
    let chain = |line| str::rsplit_once(line, ' ').filter(|it| it.1.parse::<u64>().is_ok());
    let chains: Option<Vec<_>> = text.lines().map(chain).collect();
    // Time is spent outside machine code in all but the shortest of runs.
    chains.is_some_and(|chains| chains.iter().any(|it| matches!(it.0, "BASIC" | "display")))
}

/// Rows of tiles with `|` between them, and the tile that is moved.
fn is_game_log(text: &str) -> bool {
    let is_number = |tile: &str| tile.parse::<i32>().is_ok();
    text.lines().next().is_some_and(|row| row.contains('|'))
        && text.lines().all(|row| row.split('|').all(is_number))
}

/// Other tools' TOML has none of a scenario's keys at its top.
fn is_scenario(text: &str) -> bool {
    let lines = || text.lines().map(str::trim);
    let top = lines().take_while(|line| !line.starts_with('['));
    let keys = top.filter_map(|line| Some(line.split_once('=')?.0));
    let tables = lines().filter_map(|line| Some(line.strip_prefix("[[")?.split_once("]]")?.0));
    keys.chain(tables)
        .any(|key| matches!(key.trim(), "program" | "listing" | "scenario" | "step"))
}

/// A page of prose with a program in it is not only a listing.
fn is_listing(text: &str) -> bool {
    let rows = text.lines().map(str::trim);
    let rows = rows.filter(|row| !row.is_empty() && !row.starts_with('#'));
    listing::build(text.as_bytes(), &BuildOptions::default())
        .is_ok_and(|built| built.source_lines.rows.len() >= rows.count().max(1))
}
