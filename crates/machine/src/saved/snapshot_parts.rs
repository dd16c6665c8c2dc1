//! The hardware that one of EightyOne's snapshots names.

use zeddy_addons::{Addon, BoardRom, Fitted, KnownBoard};
use zeddy_basic::sysvars;
use zeddy_tape::Snapshot;

use crate::bus::ram::RAM_START;
use crate::{Config, Model, Ram};

/// A part of the snapshot's machine that this one lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MissingPart {
    /// A board that only needs its ROM.
    Board(&'static KnownBoard),
    /// One that zeddy does not have, as the file names it.
    Unknown(String),
}

enum Part {
    Addon(Addon),
    Missing(MissingPart),
}

/// The hardware that a snapshot names.
fn parts(snapshot: &Snapshot) -> Vec<Part> {
    const CHOICES: [(&str, &str); 9] = [
        ("HIGH_RESOLUTION", "TYPE"),
        ("CHR$_GENERATOR", "TYPE"),
        ("COLOUR", "TYPE"),
        ("SOUND", "TYPE"),
        ("JOYSTICK", "TYPE"),
        ("SPEECH", "TYPE"),
        ("ROM_CARTRIDGE", "TYPE"),
        ("DRIVES", "FDC"),
        ("DRIVES", "IDE"),
    ];
    let is_on = |heading, key| snapshot.number(heading, key) != 0;
    let has_zxpand = is_on("INTERFACES", "ZXPAND");
    // A ZXpand brings RAM at 8-16K, whatever the switch for that says.
    let has_low_ram =
        is_on("MEMORY", "8K_RAM_ENABLED") || has_zxpand && snapshot.first_address < RAM_START;
    let switches = [
        (Addon::LowRam, has_low_ram),
        (Addon::Zxpand, has_zxpand),
        (Addon::M1Not, is_on("ADVANCED", "M1NOT")),
        (Addon::QsCharacters, is_on("CHR$_GENERATOR", "ENABLED")),
        (Addon::Printer, is_on("INTERFACES", "ZX_PRINTER")),
    ];
    let switched = switches
        .into_iter()
        .filter(|it| it.1)
        .map(|it| Part::Addon(it.0));
    let boards = ["ASSEMBLER", "MEMOCALC"]
        .into_iter()
        .filter(|key| is_on("INTERFACES", key));
    let chosen = CHOICES
        .into_iter()
        .filter_map(|(heading, key)| part_named(heading, snapshot.setting(heading, key)?));
    switched
        .chain(boards.filter_map(|key| part_named("INTERFACES", key)))
        .chain(chosen)
        .collect()
}

/// None for the plain machine's own parts, and for those that are only keys.
fn part_named(heading: &str, name: &str) -> Option<Part> {
    let letters = name.replace(|it: char| !it.is_ascii_alphanumeric(), "");
    let addon = match (heading, letters.as_str()) {
        (_, "NONE" | "SINCLAIR") | ("CHR$_GENERATOR", "QUICKSILVA") => return None,
        ("HIGH_RESOLUTION", "WRX") => Addon::Wrx,
        ("CHR$_GENERATOR", "CHR16") => Addon::Udg,
        ("CHR$_GENERATOR", "CHR128") => Addon::Chr128,
        ("COLOUR", "CHROMA") => Addon::Chroma,
        ("SOUND", name) if name.contains("ZONX") => Addon::Zonx,
        ("SOUND", name) if name.contains("QUICKSILVA") => Addon::QsSound,
        ("JOYSTICK", name) if name.contains("KEMPSTON") => Addon::Kempston,
        ("JOYSTICK", _) => return None,
        _ => {
            let board = KnownBoard::named(&letters.to_ascii_lowercase());
            let board = board
                .filter(|_| matches!(heading, "HIGH_RESOLUTION" | "CHR$_GENERATOR" | "INTERFACES"));
            let unknown = || MissingPart::Unknown(format!("{name} under [{heading}]"));
            return Some(Part::Missing(
                board.map_or_else(unknown, MissingPart::Board),
            ));
        }
    };
    Some(Part::Addon(addon))
}

/// What the snapshot's machine had, and one with these boards would not.
pub fn missing_parts(snapshot: &Snapshot, boards: &[BoardRom]) -> Vec<MissingPart> {
    let missing = parts(snapshot).into_iter().filter_map(|part| match part {
        Part::Missing(MissingPart::Board(board)) if boards.iter().any(|it| it.is_on(board)) => None,
        Part::Missing(part) => Some(part),
        Part::Addon(_) => None,
    });
    missing.collect()
}

impl Config {
    /// The machine that a snapshot was taken of, as far as zeddy has its parts.
    pub fn of_snapshot(snapshot: &Snapshot) -> Self {
        let kilobytes = usize::from(snapshot.last_address - RAM_START) / 1024 + 1;
        let mut sizes = Ram::ALL.into_iter();
        Self {
            model: Model::from_margin(snapshot.memory[usize::from(sysvars::MARGIN)]),
            ram: sizes
                .find(|ram| ram.kilobytes() >= kilobytes)
                .unwrap_or(Ram::K48),
            addons: parts(snapshot)
                .iter()
                .fold(Fitted::NONE, |all, part| match *part {
                    Part::Addon(addon) => all.with(addon),
                    Part::Missing(_) => all,
                }),
            ..Self::default()
        }
    }
}
