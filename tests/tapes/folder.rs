//! Making tapes in the folder that `zeddy` runs in.

use zeddy_basic::listing::{self, BuildOptions};
use zeddy_tape::{Format, Program, Tape, name};
pub(crate) use zeddy_test_support::Folder;

pub(crate) const MODELS: [&str; 2] = ["ts1000", "zx81"];

pub(crate) fn program(name: &str, listing: &str) -> Program {
    let options = BuildOptions {
        collapsed_screen: true,
        ..BuildOptions::default()
    };
    let built = listing::build(listing.as_bytes(), &options)
        .unwrap_or_else(|error| panic!("{}", error.render(name)));
    Program::new(&name::from_text(name), &built.image).unwrap()
}

/// A program that starts itself.
pub(crate) fn starting(name: &str, listing: &str) -> Program {
    program(name, &format!("#!basic-start=1\n{listing}"))
}

pub(crate) trait Tapes {
    /// Writes a tape in the format that its extension names.
    fn tape(&self, name: &str, tape: impl Into<Tape>);

    /// Writes `other.rom`: this ROM with one row of one graphic changed, so that it is unknown.
    fn unknown_rom(&self, image: &[u8]);
}

impl Tapes for Folder {
    fn tape(&self, name: &str, tape: impl Into<Tape>) {
        let mut bytes = Vec::new();
        let format = Format::of_file_name(name).unwrap();
        zeddy_tape::write(&tape.into(), format, &mut bytes).unwrap();
        self.write(name, bytes);
    }

    fn unknown_rom(&self, image: &[u8]) {
        let mut image = image.to_vec();
        image[0x1E41] ^= 1;
        self.write("other.rom", image);
    }
}
