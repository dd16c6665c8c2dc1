//! Telling compressed sound by its first bytes.

use crate::Format;

/// The format of compressed sound that starts with a signature.
pub(super) fn compressed_format(start: &[u8]) -> Option<Format> {
    match start {
        [b'f', b'L', b'a', b'C', ..] => Some(Format::Flac),
        [b'O', b'g', b'g', b'S', ..] => Some(Format::Ogg),
        [b'I', b'D', b'3', 2..=4, ..] => Some(Format::Mp3),
        _ => None,
    }
}

/// Whether a file is compressed sound, or is too large to be anything else that it might be.
pub(crate) fn is_streamed(start: &[u8], file_name: &str, is_large: bool) -> bool {
    compressed_format(start).is_some() || (is_large && may_be_mp3(start, file_name))
}

/// An MP3 with no tag has no signature. It starts with a frame, unless it was cut from another.
pub(crate) fn may_be_mp3(start: &[u8], file_name: &str) -> bool {
    const SYNC_AND_LAYER: u8 = 0b1110_0110;
    const LAYER_3: u8 = 0b1110_0010;
    matches!(start, [0xFF, second, ..] if second & SYNC_AND_LAYER == LAYER_3)
        || Format::of_file_name(file_name) == Some(Format::Mp3)
}
