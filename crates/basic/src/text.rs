//! From bytes to text, for everything that people write: listings, scenarios, symbols, settings
//! and standard input. Firefox's detector and decoders do the work.

use std::io::{self, BufRead};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};

/// How much of a file is looked at to tell text from other things.
const SAMPLE_SIZE: usize = 1024;
/// DOS and CP/M end a file with Ctrl-Z, and old disks fill its last sector with that or zeros.
const PADDING: [char; 2] = ['\x1A', '\0'];
/// A longer line is taken for input that has no lines at all, such as /dev/zero.
const LONGEST_LINE: usize = 16 << 20;

/// The likeliest encoding for a file from Britain. Its decoder obeys a byte order mark instead.
///
/// The detector is shown two bytes past the opening ASCII, which are enough to tell UTF-8. Given
/// more, its statistics for prose take a few of `INKEY$=“”` in Windows-1252 for Russian.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + 2)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// A file's text, from UTF-8, UTF-16 with its mark, or Windows-1252.
/// Its line ends are kept, and a disk's padding is not.
pub fn decode(bytes: &[u8]) -> String {
    #[cfg(not(target_family = "wasm"))]
    let (text, ..) = encoding_of(bytes).decode(bytes);
    // Firefox's tables for Chinese, Japanese and Korean would be a fifth of a web page's download.
    #[cfg(target_family = "wasm")]
    let text = {
        use encoding::{DecoderTrap, Encoding, all};
        let trap = DecoderTrap::Call(|_, stray, text| {
            (all::WINDOWS_1252.decode_to(stray, DecoderTrap::Replace, text)).is_ok()
        });
        (encoding::decode(bytes, trap, all::UTF_8).0).unwrap_or_default()
    };
    text.trim_end_matches(PADDING).to_owned()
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
    /// Chosen by the first bytes to arrive.
    decoder: Option<Decoder>,
    /// What has been decoded, and how much of that has been used.
    text: String,
    used: usize,
    after_return: bool,
    has_ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            decoder: None,
            text: String::new(),
            used: 0,
            after_return: false,
            has_ended: false,
        }
    }

    /// The next line, or none at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        while line.len() <= LONGEST_LINE {
            let rest = &self.text[self.used..];
            if rest.is_empty() && self.has_ended {
                line.truncate(line.trim_end_matches(PADDING).len());
                return Ok(Some(line).filter(|line| !line.is_empty()));
            } else if rest.is_empty() {
                self.refill()?;
            } else if std::mem::take(&mut self.after_return) && rest.starts_with('\n') {
                self.used += 1;
            } else if let Some(end) = rest.find(['\r', '\n']) {
                self.after_return = rest[end..].starts_with('\r');
                self.used += end + 1;
                return Ok(Some(line + &rest[..end]));
            } else {
                line += rest;
                self.used = self.text.len();
            }
        }
        Err(io::Error::other("it is not lines of text"))
    }

    fn refill(&mut self) -> io::Result<()> {
        let bytes = match self.reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            bytes => bytes?,
        };
        let decoder = self
            .decoder
            .get_or_insert_with(|| encoding_of(bytes).new_decoder());
        let room = decoder.max_utf8_buffer_length(bytes.len());
        (self.text, self.used) = (String::with_capacity(room.unwrap_or_default()), 0);
        self.has_ended = bytes.is_empty();
        let (_, taken, _) = decoder.decode_to_string(bytes, &mut self.text, self.has_ended);
        self.reader.consume(taken);
        Ok(())
    }
}
