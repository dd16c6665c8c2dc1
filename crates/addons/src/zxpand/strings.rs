//! The strings of CONFIG and ZXPAND, which the ZXpand's ROM hands to the controller whole.
//!
//! Where the processor has to act, the controller answers with a few instructions for it to run.

use zeddy_basic::charset::{INVERSE, NEWLINE};
use zeddy_basic::sysvars;

use super::files::{Failure, Outcome};
use super::name::{END_OF_TEXT, Request, before_zero, decode, encode, number};
use super::{Controller, DONE, OVERWRITE_SETTING, PORT, SETTINGS, key_number, status};

/// The first byte of a result says what follows.
const NOTHING: u8 = 0;
const TEXT: u8 = 1;
const CODE: u8 = 2;

/// A result of ZXPAND is put in the printer's buffer: its kind, a status, a length and an address,
/// and then text or code.
const RESULT: u16 = sysvars::PRBUFF;
const RESULT_HEADER: usize = 5;
/// The ROM takes this much of a result. Code in it can fetch what follows.
const RESULT_SIZE: usize = 32;

/// The ROM is still reading the reply when the controller gives it, so the overlay may go only when
/// this runs. `OUT (n),A` puts A on the high address lines too, where $F0 picks the control port.
///
/// ```text
/// LD A,$F0; OUT (PORT),A; RET
/// ```
const TURN_OVERLAY_OFF: [u8; 5] = [0x3E, 0xF0, 0xD3, PORT, 0xC9];

/// What an owner does with two POKEs and NEW. BASIC keeps IY at the system variables.
///
/// ```text
/// LD (IY+RAMTOP),low; LD (IY+RAMTOP+1),high; JP NEW
/// ```
fn new_with_ramtop(ramtop: u16) -> Vec<u8> {
    /// The documented entry point, in any ROM.
    const NEW: u16 = 0x03C3;
    let offsets = (sysvars::RAMTOP - sysvars::ERR_NR) as u8..;
    let poke = |(byte, offset)| [0xFD, 0x36, offset, byte];
    let pokes = ramtop.to_le_bytes().into_iter().zip(offsets).flat_map(poke);
    pokes.chain([0xC3]).chain(NEW.to_le_bytes()).collect()
}

impl Controller {
    /// Obeys a CONFIG string, such as `M=L`.
    pub(super) fn configure(&mut self) -> Outcome {
        let codes = self.buffer;
        let text = decode(before_zero(&codes));
        let setting = text.chars().next().unwrap_or_default();
        let value = text.get(1..).map(|rest| rest.trim_start_matches('='));
        let value = value.filter(|value| !value.is_empty());
        let mut result = vec![NOTHING];
        let mut say = |text: &str| result = [vec![TEXT], encode(text), vec![END_OF_TEXT]].concat();
        match (setting, value) {
            // CAT asks for this at the end of a page.
            ('0', _) => say("\nPRESS break OR ANY OTHER KEY"),
            ('V', _) => say("ZXPAND+ IN ZEDDY"),
            ('D', folder) => self.files.enter(folder.unwrap_or("/"))?,
            ('M', None) => say(if self.ram_is_high { "16-48K" } else { "8-40K" }),
            ('M', Some(place @ ("L" | "H"))) => self.ram_is_high = place == "H",
            ('C', None) => say(&format!("{:02X}", self.eeprom[SETTINGS])),
            ('C', Some(digits)) => {
                self.eeprom[SETTINGS] =
                    u8::from_str_radix(digits, 16).or(Err(Failure::BadArgument))?;
            }
            ('O', None) => {
                say(["ERR", "BAK", "OVR", "ERR"][usize::from(self.eeprom[OVERWRITE_SETTING] & 3)])
            }
            ('O', Some(digit @ ("0" | "1" | "2"))) => {
                self.eeprom[OVERWRITE_SETTING] = number(digit) as u8
            }
            // A space is a key too, so these are taken from the codes.
            ('J', _) if text.starts_with("J=") => {
                let key = |place: usize| match codes[2 + place] & !INVERSE {
                    NEWLINE => '\n',
                    code => decode(&[code]).chars().next().unwrap_or_default(),
                };
                self.joystick_keys = [4, 0, 1, 2, 3].map(key).map(key_number);
            }
            ('X', _) => result = [&[CODE][..], &TURN_OVERLAY_OFF].concat(),
            ('R', Some(address)) => {
                result = [&[CODE][..], &new_with_ramtop(number(address))].concat()
            }
            _ => return Err(Failure::BadArgument),
        }
        self.give(0, &result);
        Ok(())
    }

    /// Obeys a ZXPAND string, such as `OPEN FILE NAME`. Three letters of a word are enough.
    pub(super) fn obey_string(&mut self) -> Outcome {
        let last = self.buffer.iter().position(|code| code & INVERSE != 0);
        let text = decode(&self.buffer[..last.map_or(0, |last| last + 1)]);
        let words: Vec<&str> = text.split_whitespace().collect();
        let word = |place: usize| words.get(place).copied().unwrap_or_default();
        let short = |place: usize| word(place).get(..3).unwrap_or_default();
        let target = word(2).strip_prefix('*').map(number);
        let place = if target.is_some() {
            RESULT_SIZE
        } else {
            RESULT_HEADER
        };
        let (answer, length) = match (short(0), short(1)) {
            ("OPE", "FIL") => {
                let request = Request::parse(&encode(word(2)), false);
                let opened = self.files.open(&request.name).map(drop);
                let opened = self.note_failure(&request.name, opened);
                return self.give_result(NOTHING, status(opened), 0, None);
            }
            ("OPE", "CAT") => {
                let opened = self.open_folder(word(2));
                self.give(RESULT_HEADER, &(self.listing.len() as u16).to_le_bytes());
                return self.give_result(NOTHING, status(opened), 2, None);
            }
            ("GET", "CAT") => self.list_next(false, place),
            ("GET", "FIL") => {
                let read = self.files.read(&mut self.buffer[place..][..256]);
                (status(read.map(drop)), read.unwrap_or(0))
            }
            ("GET", "PAR") => {
                let codes = [encode(&self.parameter), vec![END_OF_TEXT]].concat();
                self.give(place, &codes);
                (DONE, codes.len() - 1)
            }
            // Nothing is plugged into the serial port.
            ("GET", "SER") => return self.give_result(NOTHING, DONE, 0, None),
            ("OPE" | "PUT" | "CLO", "SER" | "MID") | ("CLO", "FIL" | "CAT") => {
                return self.give_result(NOTHING, DONE, 0, None);
            }
            ("DEL" | "REN", _) => {
                let first = if matches!(word(1), "FIL" | "FILE") {
                    2
                } else {
                    1
                };
                let outcome = match short(0) {
                    "DEL" => self.files.delete(word(first)),
                    _ => self.files.rename(word(first), word(first + 1)),
                };
                self.note_failure(word(first), outcome)?;
                return self.give_result(NOTHING, DONE, 0, None);
            }
            // The card has one number for this and for an unknown command.
            _ => return Err(Failure::WriteProtected),
        };
        let kind = if target.is_some() { CODE } else { TEXT };
        self.give_result(kind, answer, length, target)
    }

    fn give_result(&mut self, kind: u8, answer: u8, length: usize, target: Option<u16>) -> Outcome {
        let address = target.unwrap_or(RESULT + RESULT_HEADER as u16);
        let [low, high] = address.to_le_bytes();
        self.give(0, &[kind, answer, length as u8, low, high]);
        if kind == CODE {
            // LD DE,address; LD L,length; XOR A; JP $1FFC
            let fetch = [0x11, low, high, 0x2E, length as u8, 0xAF, 0xC3, 0xFC, 0x1F];
            self.give(RESULT_HEADER, &fetch);
        }
        Ok(())
    }
}
