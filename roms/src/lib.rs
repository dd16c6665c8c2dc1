//! The ZX81-compatible firmware of the zeddy emulator (internal).
//!
//! The image and its symbols are built from the Z80 source beside this crate by `assemble.sh`,
//! and committed so that building zeddy needs no assembler.

mod entries;
pub mod zxpand;

pub use entries::{ENTRIES, Entry, Kind};

/// The firmware, to be mapped from address 0.
pub const IMAGE: &[u8] = include_bytes!("../zeddy.rom");

/// The assembler's symbol file: one `name EQU 01234H` line for each label and constant.
pub const SYMBOLS: &str = include_str!("../zeddy.sym");

/// The addresses that a program may call or jump to in `image`, which is this firmware or an
/// earlier revision of it. Each does what the same address does in the original ROM.
pub fn entry_points(image: &[u8]) -> impl Iterator<Item = u16> + use<> {
    /// The first revision has padding or code here.
    const REVISION_ADDRESS: usize = 0x1DFE;
    let revision = match image.get(REVISION_ADDRESS) {
        Some(&revision @ 2..0x40) => revision,
        _ => 1,
    };
    ENTRIES
        .iter()
        .filter(move |entry| entry.is_routine() && entry.revision <= revision)
        .map(|entry| entry.address)
}

/// Whether programs may read the byte at `address`. Any other is code that only we have.
pub fn is_data(address: u16) -> bool {
    ENTRIES.iter().any(|entry| match entry.kind {
        Kind::Data(size) => address.wrapping_sub(entry.address) < size,
        _ => false,
    })
}

/// The address of `label` in [`IMAGE`].
///
/// # Panics
///
/// If the firmware has no such label. In a constant, that fails the build.
#[must_use]
pub const fn address(label: &str) -> u16 {
    let (symbols, label) = (SYMBOLS.as_bytes(), label.as_bytes());
    let mut at = 0;
    while at < symbols.len() {
        let names_label = line_names(symbols, at, label);
        while symbols[at] != b'\n' {
            at += 1;
        }
        if names_label {
            return value_before(symbols, at);
        }
        at += 1;
    }
    panic!("the firmware has no such label");
}

/// Whether the line that starts at `line` defines `label`.
const fn line_names(symbols: &[u8], line: usize, label: &[u8]) -> bool {
    let mut i = 0;
    while i < label.len() {
        if symbols[line + i] != label[i] {
            return false;
        }
        i += 1;
    }
    symbols[line + i].is_ascii_whitespace()
}

/// The four hexadecimal digits before the `H` of the line that ends at `end`.
const fn value_before(symbols: &[u8], mut end: usize) -> u16 {
    while symbols[end] != b'H' {
        end -= 1;
    }
    let mut value = 0;
    let mut at = end - 4;
    while at < end {
        let Some(digit) = (symbols[at] as char).to_digit(16) else {
            panic!("the symbol file is damaged");
        };
        value = value << 4 | digit as u16;
        at += 1;
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_image_fits_a_zx81_socket() {
        assert_eq!(IMAGE.len(), 8192);
    }

    #[test]
    fn programs_do_not_mistake_us_for_a_zxpand() {
        assert_eq!(IMAGE[0x1DFF], 0xFF);
    }

    #[test]
    fn labels_are_matched_whole() {
        const SCAN_KEYS: u16 = address("scan_keys");
        assert_eq!(SCAN_KEYS, 0x02BB);
        assert_ne!(address("hook_pause"), address("hook_pause_end"));
    }

    #[test]
    #[should_panic(expected = "no such label")]
    fn an_unknown_label_is_refused() {
        let _ = address("scan_key");
    }

    #[test]
    fn the_image_was_built_from_this_list() {
        for entry in ENTRIES {
            assert_eq!(address(entry.label), entry.address, "{}", entry.label);
        }
        let routines = ENTRIES.iter().filter(|entry| entry.is_routine());
        assert_eq!(entry_points(IMAGE).count(), routines.count());
    }

    #[test]
    fn the_first_revision_keeps_its_own_entry_points() {
        let mut image = IMAGE.to_vec();
        image[usize::from(address("revision"))] = 0xFF;
        assert_eq!(entry_points(&image).count(), 57);
    }
}
