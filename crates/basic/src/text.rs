//! From bytes to text, for everything that people write: listings, scenarios, symbols, settings
//! and standard input. One library call does the work, and gives the same text on every target.

use std::io::{self, BufRead, Read};

use encoding::all::{UTF_8, WINDOWS_1252};
use encoding::{DecoderTrap, EncoderTrap, Encoding, EncodingRef};

/// How much of a file is looked at to tell text from other things.
const SAMPLE_SIZE: usize = 1024;
/// DOS and CP/M end a file with Ctrl-Z, and old disks fill its last sector with that or zeros.
const PADDING: [char; 2] = ['\x1A', '\0'];
/// A longer line is taken for input that has no lines at all, such as /dev/zero.
const LONGEST_LINE: usize = 16 << 20;

/// How the library is to read bytes that are not Unicode. A detector of code pages will not do:
/// its statistics are for prose, and take `INKEY$=“”` in Windows-1252 for Russian.
const AS_WINDOWS_1252: DecoderTrap = DecoderTrap::Call(|_, bytes, text| {
    (WINDOWS_1252.decode_to(bytes, DecoderTrap::Replace, text)).is_ok()
});

/// The text, and its encoding: the one that a byte order mark names, or else `unmarked`.
fn decode_as(bytes: &[u8], unmarked: EncodingRef) -> (String, EncodingRef) {
    let (text, encoding) = encoding::decode(bytes, AS_WINDOWS_1252, unmarked);
    (text.unwrap_or_default(), encoding)
}

/// The text at a file's end.
fn without_padding(mut text: String) -> String {
    text.truncate(text.trim_end_matches(PADDING).len());
    text
}

/// A file's text, from UTF-8, UTF-16 with its mark, or Windows-1252.
/// Its line ends are kept, and a disk's padding is not.
pub fn decode(bytes: &[u8]) -> String {
    without_padding(decode_as(bytes, UTF_8).0)
}

/// Whether a file seems to be text rather than a tape. Only its start is looked at.
pub fn is_text(bytes: &[u8]) -> bool {
    let text = decode(&bytes[..bytes.len().min(SAMPLE_SIZE)]);
    let is_binary = |character| character < ' ' && !"\t\n\x0B\x0C\r\x1A\x1B".contains(character);
    // Quiet 8-bit sound has no other control code. In text it is only ever a stray.
    let deletes = text.matches('\x7F').count();
    !text.is_empty() && !text.contains(is_binary) && deletes <= SAMPLE_SIZE / 50
}

/// Text with each of its line ends as `\n`.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// The lines of a stream, without their ends. It waits for no more than the line that it returns,
/// so it can follow a person's typing.
pub struct Lines<R> {
    reader: R,
    encoding: EncodingRef,
    /// A return and a line feed in that encoding, which is known once the first line has arrived.
    line_ends: Option<[Vec<u8>; 2]>,
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            encoding: UTF_8,
            line_ends: None,
            after_return: false,
        }
    }

    /// The next line, or none at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            line.push(byte?);
            if line.len() > LONGEST_LINE {
                return Err(io::Error::other("it is not lines of text"));
            }
            if self.line_ends.is_none() && matches!(line[..], [.., b'\r' | b'\n']) {
                self.encoding = decode_as(&line, UTF_8).1;
                let encode = |end| self.encoding.encode(end, EncoderTrap::Strict);
                self.line_ends = Some(["\r", "\n"].map(|end| encode(end).unwrap_or_default()));
            }
            let is_whole = |end: &&Vec<u8>| line.len().is_multiple_of(end.len());
            let mut ends = self.line_ends.iter().flatten().filter(is_whole);
            let Some(end) = ends.find(|end| line.ends_with(end)) else {
                continue;
            };
            line.truncate(line.len() - end.len());
            let is_return = end.contains(&b'\r');
            let follows_return = std::mem::replace(&mut self.after_return, is_return);
            if is_return || !follows_return || !line.is_empty() {
                return Ok(Some(decode_as(&line, self.encoding).0));
            }
        }
        let last = without_padding(decode_as(&line, self.encoding).0);
        Ok(Some(last).filter(|line| !line.is_empty()))
    }
}
