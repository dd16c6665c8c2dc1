//! The cassette recorder, for a ROM whose SAVE can be followed only by its signal.

use zeddy_tape::Decoder;

/// Listens at the MIC socket, which carries the sync signal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    pub decoder: Decoder,
    pub heard: Option<zeddy_tape::Heard>,
}

impl Recorder {
    /// An OUT has ended a sync pulse, so the level rises.
    #[cold]
    pub(crate) fn rise(&mut self, clock: u64) {
        self.heard = self.decoder.edge(clock, true).or(self.heard.take());
    }
}
