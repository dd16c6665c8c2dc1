//! The strings that programs give the card, and the text that it gives back.

use zeddy_basic::charset::{self, INVERSE, token};

/// Ends the text that the card gives.
pub(super) const END_OF_TEXT: u8 = 0xFF;
/// Where a ZX81 program is loaded.
const PROGRAM_ADDRESS: u16 = 0x4009;
const ZX80_PROGRAM_ADDRESS: u16 = 0x4000;

/// The codes before the first space, which is zero.
pub(super) fn before_zero(codes: &[u8]) -> &[u8] {
    codes.split(|&code| code == 0).next().unwrap_or_default()
}

pub(super) fn decode(codes: &[u8]) -> String {
    let plain = |&code: &u8| charset::to_char(code & !INVERSE).filter(char::is_ascii);
    codes
        .iter()
        .map(|code| plain(code).unwrap_or('?'))
        .collect()
}

pub(super) fn encode(text: &str) -> Vec<u8> {
    let code = |character| match character {
        '\n' => charset::NEWLINE,
        'a'..='z' => charset::from_char(character).unwrap_or_default() | INVERSE,
        _ => charset::from_char(character).unwrap_or(charset::QUESTION_MARK),
    };
    text.chars().map(code).collect()
}

/// The number that `text` starts with, or zero.
pub(super) fn number(text: &str) -> u16 {
    let digits = text.chars().map_while(|character| character.to_digit(10));
    digits.fold(0, |sum: u16, digit| {
        sum.wrapping_mul(10).wrapping_add(digit as u16)
    })
}

/// What is given to open a file: `NAME;ADDRESS,LENGTH;X:TEXT`, of which only the name is needed.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Request {
    /// `+` or `>`, which say what to do with a file that exists already.
    pub prefix: Option<char>,
    /// With its extension.
    pub name: String,
    pub address: u16,
    pub has_address: bool,
    /// Zero for all there is.
    pub length: u16,
    pub turns_overlay_off: bool,
    /// `;E`, for blocks of 512 bytes.
    pub has_long_blocks: bool,
    /// For the program that is loaded.
    pub parameter: String,
    /// The program is not to start itself.
    pub stops: bool,
}

impl Request {
    pub(super) fn parse(codes: &[u8], is_zx80: bool) -> Self {
        let codes = before_zero(codes);
        let stopped = codes.strip_suffix(&[token::STOP]);
        let text = decode(stopped.unwrap_or(codes));
        let (text, parameter) = text.split_once(':').unwrap_or((&text, ""));
        let mut parts = text.split(';');
        let name = parts.next().unwrap_or_default();
        let prefix = name
            .chars()
            .next()
            .filter(|character| "+>".contains(*character));
        let name = &name[usize::from(prefix.is_some())..];
        let (extension, address) = match is_zx80 {
            true => (".O", ZX80_PROGRAM_ADDRESS),
            false => (".P", PROGRAM_ADDRESS),
        };
        let is_whole = name.starts_with('/') || super::files::split(name).1.contains('.');
        let mut request = Self {
            prefix,
            name: name.to_owned() + if is_whole { "" } else { extension },
            address,
            parameter: parameter.into(),
            stops: stopped.is_some(),
            ..Self::default()
        };
        for part in parts {
            if part.starts_with(|character: char| character.is_ascii_digit()) {
                (request.address, request.has_address) = (number(part), true);
                request.length = part.split_once(',').map_or(0, |(_, length)| number(length));
            }
            request.turns_overlay_off |= part.starts_with('X');
            request.has_long_blocks |= part.starts_with('E');
        }
        request
    }
}
