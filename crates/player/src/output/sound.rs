//! Collecting the machine's sound for the host to play.

use zeddy_session::Observer;

#[derive(Default)]
pub(crate) struct SoundBuffer {
    pub samples: Vec<f32>,
    pub is_wanted: bool,
}

impl Observer for SoundBuffer {
    fn wants_sound(&self) -> bool {
        self.is_wanted
    }

    fn sound(&mut self, samples: &[f32]) {
        self.samples.extend_from_slice(samples);
    }
}
