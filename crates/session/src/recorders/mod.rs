//! The observers that write a run's pictures, sound, paper, memory and state when it ends.

mod gif;
pub(crate) mod output;
mod paper;
mod png;
mod screenshot;
mod sound;

pub use gif::GifFile;
pub use paper::{PaperFile, paper_picture, paper_png};
pub use png::encode_png;
pub use screenshot::Screenshot;
pub use sound::SoundFile;

use crate::recorders::output::Output;
use crate::run::observer::Observer;
use crate::{Emulator, Error};

/// Writes the 65,536 bytes that the processor sees.
pub struct MemoryFile(pub Output);

impl Observer for MemoryFile {
    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        self.0.write(emulator.memory())
    }
}

/// Writes the machine's state.
pub struct StateFile(pub Output);

impl Observer for StateFile {
    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        self.0.write(&emulator.save_state())
    }
}
