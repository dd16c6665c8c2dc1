//! Bytes to text, whole and as a stream.

use std::io::{self, BufReader, Read};

use encoding::all::WINDOWS_1252;
use encoding::{EncoderTrap, Encoding};
use zeddy_basic::text::{self, Lines};

fn lines_of(bytes: &[u8], chunk_size: usize) -> Vec<String> {
    let mut lines = Lines::new(BufReader::with_capacity(chunk_size, bytes));
    std::iter::from_fn(|| lines.read().unwrap()).collect()
}

#[test]
fn windows_1252_is_not_taken_for_another_code_page() {
    let signs = "£“”‘’–—…\u{A0}";
    let mut wrong = Vec::new();
    for before in ["", "10 ", "A$=", "PRINT", "print", "\"", "1"] {
        for first in signs.chars().chain("×÷éü©".chars()) {
            for second in (' '..='~')
                .chain("\r\n".chars())
                .chain(signs.chars().filter(|_| signs.contains(first)))
            {
                let text = format!("{before}{first}{second}\n").repeat(4);
                assert_eq!(text::decode(text.as_bytes()), text);
                if text::decode(&WINDOWS_1252.encode(&text, EncoderTrap::Strict).unwrap()) != text {
                    wrong.push(format!("{before}{first}{second}"));
                }
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn windows_1252_is_read_wherever_its_characters_are() {
    for gap in [0, 1, 1000, 100_000] {
        let filler = "1 CLS\n".repeat(gap);
        let text = format!("Cafés game\n{filler}10 IF INKEY$=“” THEN PRINT \"£5\"\n{filler}é");
        let bytes = WINDOWS_1252.encode(&text, EncoderTrap::Strict).unwrap();
        assert!(text::decode(&bytes) == text, "{gap}");
        assert!(lines_of(&bytes, 64).join("\n") == text, "{gap}");
    }
}

#[test]
fn a_stream_gives_the_same_lines_however_it_was_saved_or_arrives() {
    let text = "\u{FEFF}£5\r\n\r\n B \rC\nD\x1A\0";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let expected = ["£5", "", " B ", "C", "D"];
    for bytes in [
        Vec::from(text),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        for chunk_size in [1, 2, 3, 5, 100] {
            assert_eq!(lines_of(&bytes, chunk_size), expected);
        }
    }
    assert_eq!(lines_of(b"A\n\xA35\n", 100), ["A", "£5"]);
}

#[test]
fn a_line_is_returned_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it waited for more")
        }
    }
    for typed in ["5\n", "5\r"] {
        let mut lines = Lines::new(BufReader::new(typed.as_bytes().chain(Silent)));
        assert_eq!(lines.read().unwrap().unwrap(), "5");
    }
}

#[test]
fn zeros_and_control_codes_are_not_text() {
    for bytes in [
        &b""[..],
        &[0; 2000],
        b"\x1A",
        b"AB\0CD",
        b"\x89PNG\r\n\x1A\n\0\0\0\rI",
    ] {
        assert!(!text::is_text(bytes), "{bytes:?}");
    }
}

#[test]
fn windows_1252_that_is_also_utf_8_gets_an_error_that_names_the_cause() {
    for sign in "£“”‘’–—…\u{A0}".chars() {
        let text = format!("10 PRINT \"2×{sign}5\"");
        let bytes = WINDOWS_1252.encode(&text, EncoderTrap::Strict).unwrap();
        let error = crate::errors(bytes);
        assert!(error.contains("save the file as UTF-8"), "{error}");
    }
}
