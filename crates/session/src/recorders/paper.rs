//! The printer's paper, as a PNG file.

use zeddy_addons::{PAPER_DOTS, Row};
use zeddy_machine::Picture;

use super::png::encode_strips;
use crate::recorders::output::Output;
use crate::run::observer::Observer;
use crate::{Emulator, Error};

/// Writes all that was printed, by every machine of the session.
pub struct PaperFile {
    output: Output,
    /// What was printed by machines that have since been replaced.
    torn_off: Vec<Row>,
    before_jump: Vec<Row>,
}

impl PaperFile {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            torn_off: Vec::new(),
            before_jump: Vec::new(),
        }
    }
}

impl Observer for PaperFile {
    fn leaving(&mut self, emulator: &mut Emulator) {
        self.before_jump = emulator.machine.paper();
    }

    fn begin(&mut self, emulator: &mut Emulator) {
        if emulator.machine.paper().is_empty() {
            self.torn_off.append(&mut self.before_jump);
        }
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        self.torn_off.extend(emulator.machine.paper());
        if self.torn_off.is_empty() {
            emulator.notify(format_args!(
                "nothing was printed, so {} is not written",
                self.output
            ));
            return Ok(());
        }
        self.output.write(&paper_png(&self.torn_off))
    }
}

/// The bytes of a PNG file of [`paper_picture`].
pub fn paper_png(paper: &[Row]) -> Vec<u8> {
    encode_strips(
        PAPER_DOTS,
        paper.len(),
        paper.chunks(1024).map(paper_picture),
    )
}

/// Paper as black dots on white.
pub fn paper_picture(paper: &[Row]) -> Picture {
    const BLACK: u32 = 0x000000;
    const WHITE: u32 = 0xFFFFFF;
    let dots = |&byte: &u8| {
        (0..8).map(move |place| {
            if byte << place & 0x80 != 0 {
                BLACK
            } else {
                WHITE
            }
        })
    };
    Picture {
        width: PAPER_DOTS,
        height: paper.len(),
        pixels: paper.as_flattened().iter().flat_map(dots).collect(),
    }
}
