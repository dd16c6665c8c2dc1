//! The ZXpand: a memory card and a joystick behind one port.
//!
//! The top three bits of the port's address choose what a write does. A read gives the answer to
//! the last command, and after a command that leaves data, the bytes of the buffer in turn.

mod files;
mod folder;
mod name;
mod stored;
mod strings;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use zeddy_basic::charset::{INVERSE, token};
use zeddy_basic::{image, sysvars};

use crate::Joystick;
pub use files::Failure;
pub(crate) use files::Slot;
use files::{Files, IfExists, Outcome};
pub use folder::{
    CardFolder, Change, Entry, Kind, MAX_CARD_BYTES, is_name_character, is_short_name,
};
use name::{END_OF_TEXT, Request, before_zero, decode, encode};

/// The low byte of its ports.
pub(crate) const PORT: u8 = 0x07;
/// Bit 7 is high while it is busy.
pub(crate) const STATUS_PORT: u8 = 0x17;
const CONTROL_PORT: u16 = 0xE007;
const FILE_PORT: u16 = 0x8007;
const FOLDER_PORT: u16 = 0x6007;

const BUFFER_SIZE: usize = 512;
const DONE: u8 = 0x40;
const END_OF_FOLDER: u8 = 0x3F;
/// The unshifted keys in the order of the matrix, by which the joystick's keys are numbered.
const KEYS: &str = "ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";
const NO_KEY: u8 = 0xFF;

/// What the owner of the machine should hear of the card.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CardNews {
    /// There is something new in [`crate::Addons::card_changes`].
    pub has_changed: bool,
    /// The name that a program gave, and why the user may want to know that it failed.
    pub refusal: Option<(String, Failure)>,
}

/// The state of the ZXpand's controller, less its answer. A machine that only reads the joystick
/// has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Controller {
    buffer: [u8; BUFFER_SIZE],
    write_at: u16,
    /// Present while reads step through the buffer.
    read_at: Option<u16>,
    /// The settings that the real one keeps while it is off, and room for programs' own.
    eeprom: [u8; 256],
    /// The keys that the joystick stands for: fire, up, down, left and right.
    joystick_keys: [u8; 5],
    pub overlay_is_off: bool,
    ram_is_high: bool,
    /// The text after the colon in the last name that was opened.
    parameter: String,
    /// The next block that is read begins a program which is not to start itself.
    stops_program: bool,
    /// A whole block that is read fills the buffer, and not half of it.
    has_long_blocks: bool,
    /// Where the file that was last opened to be read is to go.
    loading: Range<u16>,
    /// The name of each entry that is still to be listed, last first, and a file's size.
    listing: Arc<Vec<(String, Option<u32>)>>,
    files: Files,
    /// BASIC's LOAD or SAVE is under way, so any failure is news.
    serves_basic: bool,
    refusal: Option<(String, Failure)>,
}

/// Where the settings are in the EEPROM.
const SETTINGS: usize = 4;
const OVERWRITE_SETTING: usize = 5;

/// The answer to a command that needs no state of the controller's, if this is one.
pub(crate) fn joystick_answer(port: u16, value: u8, joystick: Joystick) -> Option<u8> {
    match (port, value) {
        (CONTROL_PORT, 0xA0) => Some(joystick.zxpand_bits()),
        (CONTROL_PORT, 0xA2) => Some(joystick.bits()),
        // The two by which programs find the board, and its model.
        (CONTROL_PORT, 0xAA) => Some(0xF0),
        (CONTROL_PORT, 0x55) => Some(0x0F),
        (CONTROL_PORT, 0x1D) => Some(3),
        _ => None,
    }
}

/// Whether only a program that is written for the ZXpand would make this write. Others end VSYNC
/// through any port, with the high byte of its address equal to the value.
pub(crate) fn is_sure_sign(port: u16, value: u8) -> bool {
    matches!(
        (port, value),
        (CONTROL_PORT, 0..=2 | 0x1D | 0x55 | 0xA0..=0xBF)
            | (FILE_PORT | FOLDER_PORT, 0 | 1)
            | (0x0007, 1 | 0xFF)
    )
}

impl Controller {
    pub(crate) fn new(slot: Slot) -> Self {
        Self {
            buffer: [0; _],
            write_at: 0,
            read_at: None,
            eeprom: [0xFF; _],
            joystick_keys: ['0', '7', '6', '5', '8'].map(key_number),
            overlay_is_off: false,
            ram_is_high: false,
            parameter: String::new(),
            stops_program: false,
            has_long_blocks: false,
            loading: 0..0,
            listing: Arc::default(),
            files: Files {
                slot,
                ..Files::default()
            },
            serves_basic: false,
            refusal: None,
        }
    }

    pub(crate) fn insert(&mut self, slot: Slot) {
        self.files.slot = slot;
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = (&str, &Change)> {
        let changes = self.files.changes.iter();
        changes.map(|(path, change)| (path.as_str(), change))
    }

    /// From a change until the machine's owner has had the chance to write it, within a frame.
    pub(crate) fn is_busy(&self) -> bool {
        self.files.has_changed
    }

    /// Takes back all changes but those that were `written`. Gives the last command's new answer.
    pub(crate) fn fail_write(&mut self, written: BTreeMap<String, Change>) -> u8 {
        self.files.changes = written;
        self.files.open.take_if(|open| open.written.is_some());
        self.stop_reading();
        Failure::Full as u8
    }

    pub(crate) fn take_news(&mut self) -> CardNews {
        CardNews {
            has_changed: std::mem::take(&mut self.files.has_changed),
            refusal: self.refusal.take(),
        }
    }

    /// Whether BASIC's LOAD or SAVE means the card by this name, and not the tape.
    pub(crate) fn claims(&mut self, codes: &[u8], is_save: bool) -> bool {
        // The name has lost bit 7 of its last code, which STOP needs.
        let stopped = codes.strip_suffix(&[token::STOP & !INVERSE]);
        let request = Request::parse(stopped.unwrap_or(codes), false);
        let is_writable = self
            .files
            .slot
            .0
            .as_ref()
            .is_some_and(|it| it.is_writable());
        // The card's names end at a space, where a tape's go on.
        let is_whole = !codes.is_empty() && !codes.contains(&0);
        self.serves_basic = is_whole
            && (request.has_address
                || is_writable && (is_save || self.files.has_file(&request.name)));
        self.serves_basic
    }

    /// The answer has been read. Gives the next, if reads step through the buffer.
    pub(crate) fn next_answer(&mut self) -> Option<u8> {
        let place = self.read_at.as_mut()?;
        let byte = self.buffer[usize::from(*place)];
        *place = (*place + 1) % BUFFER_SIZE as u16;
        Some(byte)
    }

    pub(crate) fn stop_reading(&mut self) {
        self.read_at = None;
    }

    /// Takes a write, and gives the new answer if there is one.
    pub(crate) fn write(&mut self, port: u16, value: u8, joystick: Joystick) -> Option<u8> {
        const BURST_READ: u8 = 42;
        self.read_at = None;
        let count = usize::from(value.wrapping_sub(1)) + 1;
        let outcome = match (port >> 13, value) {
            (0, 0 | BURST_READ) => {
                self.read_at = Some(0);
                return self.next_answer();
            }
            (0, _) => {
                self.write_at = 0;
                return None;
            }
            (1, _) => return Some(*self.next_written()),
            (2, _) => {
                *self.next_written() = value;
                return None;
            }
            (3, 0) => self.open_folder(&decode(before_zero(&self.buffer))),
            (3, _) => return Some(self.list_next(value == 0xFF, 0).0),
            (4, _) => self.file_command(value),
            (5, 0) if self.has_long_blocks => self.read_block(BUFFER_SIZE),
            (5, _) => self.read_block(count),
            (6, _) => self.files.write(&self.buffer[..count]),
            _ => return self.control(value, joystick),
        };
        Some(status(outcome))
    }

    pub(crate) fn is_loading_at(&self, address: u16) -> bool {
        self.files.open.is_some() && self.loading.contains(&address)
    }

    fn next_written(&mut self) -> &mut u8 {
        let place = usize::from(self.write_at);
        self.write_at = (self.write_at + 1) % BUFFER_SIZE as u16;
        &mut self.buffer[place]
    }

    /// Leaves data in the buffer, to be read after the answer.
    fn give(&mut self, place: usize, bytes: &[u8]) {
        let room = self.buffer[place..].iter_mut();
        room.zip(bytes).for_each(|(cell, &byte)| *cell = byte);
        self.read_at = Some(0);
    }

    fn control(&mut self, command: u8, joystick: Joystick) -> Option<u8> {
        const FIRST_FREE_BYTE: u8 = 5;
        let places = (0..self.buffer[1]).map(|step| {
            let start = self.buffer[0].wrapping_add(FIRST_FREE_BYTE);
            (2 + usize::from(step), usize::from(start.wrapping_add(step)))
        });
        let places: Vec<_> = places.collect();
        match command {
            0x00 => return Some(status(self.configure())),
            0x01 => return Some(status(self.obey_string())),
            0x02 => {}
            0xA1 => {
                let switches = [
                    Joystick::FIRE,
                    Joystick::UP,
                    Joystick::DOWN,
                    Joystick::LEFT,
                    Joystick::RIGHT,
                ];
                let closed = switches.into_iter().position(|it| joystick.contains(it));
                return Some(closed.map_or(NO_KEY, |place| self.joystick_keys[place]));
            }
            0xAC => return Some(self.eeprom[SETTINGS]),
            0xAE => {
                places
                    .into_iter()
                    .for_each(|(to, from)| self.buffer[to] = self.eeprom[from]);
                self.read_at = Some(0);
            }
            0xAF => return Some(self.files.slot.0.is_some().into()),
            0xB0 | 0xF0 => self.overlay_is_off = true,
            0xB1 => self.overlay_is_off = false,
            0xB2 | 0xB3 => self.ram_is_high = command == 0xB3,
            0xBC => self.eeprom[SETTINGS] = self.buffer[0],
            0xBE => places
                .into_iter()
                .for_each(|(from, to)| self.eeprom[to] = self.buffer[from]),
            // Nothing is plugged into the serial port, so no bytes are waiting.
            0xC2 | 0xC3 | 0xC5 | 0xC7 => return Some(0),
            // The lamps, and serial output.
            _ => return None,
        }
        Some(DONE)
    }

    fn file_command(&mut self, command: u8) -> Outcome {
        const ZX80: u8 = 2;
        let request = Request::parse(&self.buffer, command & ZX80 != 0);
        let text = decode(before_zero(&self.buffer));
        let outcome = match command & !ZX80 {
            0x00 => self.open(&request),
            0x01 => self.create(&request),
            0x80 => self.files.close(),
            0xB0 => self.open(&Request::parse(&encode("MENU"), command & ZX80 != 0)),
            0xD0 => {
                let [a, b, c, d, ..] = self.buffer;
                self.files.seek(u32::from_le_bytes([a, b, c, d]))
            }
            0xE0 => {
                let (old, new) = text.split_once(';').ok_or(Failure::BadName)?;
                self.files.rename(old, new)
            }
            0xF0 => self.files.delete(&text),
            _ => Err(Failure::BadArgument),
        };
        let name = match command & !ZX80 {
            0x00 | 0x01 => &request.name,
            0xB0 => "MENU",
            _ => &text,
        };
        self.note_failure(name, outcome)
    }

    /// A program may go on as if nothing had failed, so what the user could mend is news.
    fn note_failure(&mut self, name: &str, outcome: Outcome) -> Outcome {
        let serves_basic = std::mem::take(&mut self.serves_basic);
        if let Err(failure) = outcome
            && (serves_basic
                || !matches!(
                    failure,
                    Failure::Exists | Failure::BadArgument | Failure::BadName
                ))
        {
            self.refusal = Some((name.into(), failure));
        }
        outcome
    }

    fn open(&mut self, request: &Request) -> Outcome {
        let size = self.files.open(&request.name)?;
        (self.parameter, self.stops_program) = (request.parameter.clone(), request.stops);
        self.has_long_blocks = request.has_long_blocks;
        let length = if request.length == 0 {
            size as u16
        } else {
            request.length
        };
        self.loading = request.address..request.address.saturating_add(length);
        self.describe_file(request, length, size);
        Ok(())
    }

    fn create(&mut self, request: &Request) -> Outcome {
        let if_exists = match (request.prefix, self.eeprom[OVERWRITE_SETTING] & 3) {
            (Some('+'), _) | (None, 1) => IfExists::BackUp,
            (Some(_), _) | (None, 2) => IfExists::Replace,
            _ => IfExists::Fail,
        };
        self.files.create(&request.name, if_exists)?;
        self.describe_file(request, request.length, 0);
        Ok(())
    }

    fn describe_file(&mut self, request: &Request, length: u16, size: u32) {
        let words = [length, request.address, request.turns_overlay_off.into()];
        let mut header = words.map(u16::to_le_bytes).concat();
        header.extend(size.to_le_bytes());
        header.resize(32, 0);
        self.give(0, &header);
    }

    fn read_block(&mut self, count: usize) -> Outcome {
        let read = self.files.read(&mut self.buffer[..count])?;
        if std::mem::take(&mut self.stops_program) && read > image::offset(sysvars::NXTLIN) {
            image::clear_autostart(&mut self.buffer);
        }
        self.read_at = Some(0);
        Ok(())
    }

    /// Begins to list a folder. `>NAME` enters one, and `+NAME` makes one.
    fn open_folder(&mut self, text: &str) -> Outcome {
        self.listing = Arc::default();
        if let Some(name) = text.strip_prefix('>') {
            return self.files.enter(name);
        }
        if let Some(name) = text.strip_prefix('+') {
            let outcome = self.files.make_folder(name);
            return self.note_failure(name, outcome);
        }
        let last = text.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, pattern) = match text.split_at(last) {
            (folder, pattern) if pattern.contains(['*', '?']) => (folder, pattern),
            _ => (text, "*"),
        };
        let entries = self.files.list(folder, pattern)?.into_iter().rev();
        let listed = |entry: Entry| match entry.kind {
            Kind::File { size, .. } => (entry.name, Some(size)),
            _ => (entry.name, None),
        };
        self.listing = Arc::new(entries.map(listed).collect());
        Ok(())
    }

    /// Puts the next entry at `place`, as a bare name or as a line with its size. Gives the
    /// answer, and the length of the text.
    fn list_next(&mut self, is_bare: bool, place: usize) -> (u8, usize) {
        const FOLDER_ATTRIBUTE: u8 = 0x10;
        self.read_at = Some(0);
        let Some((name, size)) = Arc::make_mut(&mut self.listing).pop() else {
            return (END_OF_FOLDER, 0);
        };
        let text = match (size, is_bare) {
            (None, true) => format!("<{name}>"),
            (None, false) => format!("{name}/"),
            (Some(_), true) => name,
            (Some(size @ ..=1024), false) => format!("{name:13}{size:4}B"),
            (Some(size), false) => format!("{name:13}{:4}K", size / 1024),
        };
        let mut bytes = encode(&text);
        bytes.extend(if is_bare {
            vec![0]
        } else {
            [encode("\n"), vec![END_OF_TEXT]].concat()
        });
        bytes.push(if size.is_none() { FOLDER_ATTRIBUTE } else { 0 });
        bytes.extend(size.unwrap_or(0).to_le_bytes());
        self.give(place, &bytes);
        (DONE, text.len())
    }
}

fn status(outcome: Outcome) -> u8 {
    outcome.map_or_else(|failure| failure as u8, |()| DONE)
}

fn key_number(key: char) -> u8 {
    KEYS.find(key).map_or(NO_KEY, |number| number as u8)
}
