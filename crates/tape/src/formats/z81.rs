//! EightyOne's .z81 snapshot: text, with keys and hexadecimal values under `[HEADINGS]`.

use std::collections::BTreeMap;
use std::iter::Peekable;

use zeddy_basic::image;

use crate::{Error, Format, Program, Tape, name};

/// The machine as EightyOne left it. Its ROM is not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The ends of the RAM that was saved.
    pub first_address: u16,
    pub last_address: u16,
    /// All 65,536 addresses, with zeros where nothing was saved.
    pub memory: Box<zeddy_basic::Memory>,
    /// Each heading's keys and values.
    settings: BTreeMap<(String, String), String>,
}

impl Snapshot {
    /// A value, in capitals and with `_` for a space.
    pub fn setting(&self, heading: &str, key: &str) -> Option<&str> {
        let value = self.settings.get(&(heading.to_owned(), key.to_owned()));
        value.map(String::as_str)
    }

    /// A register or a switch. It is 0 if the file does not give it.
    pub fn number(&self, heading: &str, key: &str) -> u16 {
        self.setting(heading, key).and_then(hex).unwrap_or(0)
    }

    /// Takes a run of bytes, up to the first word that is no part of one. Gives its length.
    fn fill<'a>(
        &mut self,
        start: u16,
        words: &mut Peekable<impl Iterator<Item = &'a str>>,
    ) -> usize {
        let mut address = usize::from(start);
        loop {
            let count_in = |word: &str| usize::from_str_radix(word.strip_prefix('*')?, 16).ok();
            let count = words
                .next_if(|word| count_in(word).is_some())
                .map_or(Some(1), count_in);
            let byte = words.next_if(|word| word.len() == 2 && hex(word).is_some());
            let (Some(count), Some(byte)) = (count, byte.and_then(hex)) else {
                return address - usize::from(start);
            };
            let end = address.saturating_add(count).min(self.memory.len());
            self.memory[address..end].fill(byte as u8);
            address = end;
        }
    }
}

/// The address and size of each board's RAM.
const CHROMA_COLOURS: (u16, usize) = (0xC000, 0x4000);
const QUICKSILVA_SHAPES: (u16, usize) = (0x8400, 0x400);
/// A real file has under a hundred keys, and three runs of bytes.
const MAX_KEYS: usize = 1000;
/// Besides the registers and the ULA's signals, these keys have numbers that zeddy goes by.
const NUMBER_KEYS: [&str; 8] = [
    "8K_RAM_ENABLED",
    "M1NOT",
    "CHROMA_MODE",
    "ENABLED",
    "ZX_PRINTER",
    "ZXPAND",
    "ASSEMBLER",
    "MEMOCALC",
];
/// I points at the font, which in the ZX80's ROM is here.
const ZX80_FONT_PAGE: u16 = 0x0E;

pub(super) fn is_snapshot(text: &str) -> bool {
    let first = text.split_whitespace().next();
    matches!(first, Some("[MACHINE]" | "[CPU]"))
}

pub(super) fn read(text: &str, file_name: &str) -> Result<(Tape, Option<Box<Snapshot>>), Error> {
    let snapshot = parse(text)?;
    match snapshot.setting("MACHINE", "MODEL") {
        Some("ZX80") => return zx80_program(&snapshot, file_name),
        None if snapshot.number("CPU", "IR") >> 8 == ZX80_FONT_PAGE => {
            return zx80_program(&snapshot, file_name);
        }
        None | Some("ZX81" | "TS1000" | "TS1500" | "TK85" | "R470" | "ZX97LE") => {}
        Some(other) => {
            return Err(Error::Unsupported {
                kind: format!("a snapshot of another machine ({})", other.escape_debug()),
                fix: "open it in EightyOne",
            });
        }
    }
    let program = Program::in_memory(&name::from_file_name(file_name), &snapshot.memory);
    Ok((
        Tape::from(program).read_from(Format::Z81),
        Some(Box::new(snapshot)),
    ))
}

/// A ZX80's snapshot gives its program and variables, to be started again.
fn zx80_program(
    snapshot: &Snapshot,
    file_name: &str,
) -> Result<(Tape, Option<Box<Snapshot>>), Error> {
    let memory = &snapshot.memory[zeddy_basic::zx80::START.into()..];
    let program = Program::zx80(&name::from_file_name(file_name), memory)?;
    Ok((Tape::from(program).read_from(Format::Z81), None))
}

fn parse(text: &str) -> Result<Snapshot, Error> {
    let mut snapshot = Snapshot {
        first_address: 0,
        last_address: 0,
        memory: image::to_memory(&[]),
        settings: BTreeMap::new(),
    };
    let mut words = text.split_whitespace().peekable();
    let mut heading = "";
    let is_heading = |word: &&str| word.starts_with('[') && word.ends_with(']');
    let wrong = |word: &str, wanted: &str| {
        let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
        let line = zeddy_basic::text::with_newlines(before).split('\n').count();
        let shown = String::from_iter(word.chars().take(16).flat_map(char::escape_debug));
        Error::Damaged(format!(
            "line {line} has `{shown}` where {wanted} should be"
        ))
    };
    for _ in 0..MAX_KEYS {
        let Some(key) = words.next() else { break };
        if is_heading(&key) {
            heading = key.trim_matches(['[', ']']);
        } else if key == "MEMRANGE" {
            let [first, last] = [(); 2].map(|()| words.next().and_then(hex));
            let range = first
                .zip(last)
                .filter(|&(first, last)| first <= image::START && image::START < last);
            let (first, last) = range.ok_or_else(no_memory)?;
            let (found, expected) = (
                snapshot.fill(first, &mut words),
                usize::from(last - first) + 1,
            );
            if found < expected {
                // The last word of a file that was cut off may be half of a byte.
                if let (Some(word), Some(_)) =
                    (words.next_if(|word| !is_heading(word)), words.peek())
                {
                    return Err(wrong(word, "a byte of memory"));
                }
                return Err(Error::cut_off("the snapshot's memory", found, expected));
            }
            (snapshot.first_address, snapshot.last_address) = (first, last);
        } else if let Some(value) = words.next_if(|word| !is_heading(word)) {
            let is_number = matches!(heading, "CPU" | "ZX81") || NUMBER_KEYS.contains(&key);
            if is_number && hex(value).is_none() && words.peek().is_some() {
                let key = String::from_iter(key.chars().take(16).flat_map(char::escape_debug));
                return Err(wrong(value, &format!("the hexadecimal value of {key}")));
            }
            let value = value.to_ascii_uppercase();
            let board_ram = match (heading, key, value.as_str()) {
                ("COLOUR", "TYPE", "CHROMA") => Some(CHROMA_COLOURS),
                ("CHR$_GENERATOR", "ENABLED", _) => Some(QUICKSILVA_SHAPES),
                _ => None,
            };
            if let Some((start, size)) = board_ram
                && (1..size).contains(&snapshot.fill(start, &mut words))
                && let Some(word) = words.peek()
            {
                return Err(wrong(word, "a byte of the board's memory"));
            }
            snapshot
                .settings
                .insert((heading.into(), key.into()), value);
        }
    }
    if snapshot.last_address == 0 {
        return Err(no_memory());
    }
    if let Some(key) = ["PC", "SP"]
        .iter()
        .find(|key| snapshot.setting("CPU", key).is_none())
    {
        return Err(Error::Damaged(format!(
            "the snapshot has no {key} under [CPU]"
        )));
    }
    Ok(snapshot)
}

fn no_memory() -> Error {
    Error::Damaged("the snapshot has no MEMRANGE that holds the RAM".into())
}

fn hex(word: &str) -> Option<u16> {
    u16::from_str_radix(word, 16)
        .ok()
        .filter(|_| !word.starts_with('+'))
}
