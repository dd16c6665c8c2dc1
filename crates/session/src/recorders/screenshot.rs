//! A run's last picture, as a PNG file.

use std::time::Duration;

use zeddy_machine::{Border, Event, Picture};

use super::png::encode_png;
use crate::recorders::output::Output;
use crate::run::observer::Observer;
use crate::{Emulator, Error};

/// A TV that has lost sync takes longest over a frame, and the first that is drawn is partial.
const FRAMES_DRAWN: u64 = 4;

/// Writes the last frame of a run of so many frames, and otherwise the next one.
pub struct Screenshot {
    output: Output,
    border: Border,
    frames: Option<u64>,
    /// The clock at which those frames are over, once the load has ended.
    end: Option<u64>,
    /// What a window last showed, which is written in place of either.
    shown: Option<Picture>,
}

impl Screenshot {
    pub fn new(output: Output, border: Border, frames: Option<u32>) -> Self {
        Self {
            output,
            border,
            frames: frames.map(u64::from).filter(|&it| it >= FRAMES_DRAWN),
            end: None,
            shown: None,
        }
    }
}

impl Observer for Screenshot {
    fn begin(&mut self, emulator: &mut Emulator) {
        if let Some(frames) = self.frames.filter(|_| !emulator.machine.is_launching()) {
            self.end = Some(emulator.t_states() + frames * emulator.frame_t_states());
            self.advanced(emulator);
        }
    }

    fn event(&mut self, emulator: &mut Emulator, _: &Event) {
        if self.end.is_none() {
            self.begin(emulator);
        }
    }

    /// Drawing costs time, so it begins only when the end is near.
    fn advanced(&mut self, emulator: &mut Emulator) {
        let soon = emulator.t_states() + (FRAMES_DRAWN + 1) * emulator.frame_t_states();
        if self.end.is_some_and(|end| soon >= end) {
            emulator.machine.set_drawing(true);
        }
    }

    fn shown(&mut self, picture: &Picture, _: Duration) {
        self.shown = Some(picture.clone());
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        let machine = &emulator.machine;
        let is_over = self.end.is_some_and(|end| machine.clock() >= end);
        let picture = self.shown.take().unwrap_or_else(|| match machine.frame() {
            Some(frame) if is_over => frame.picture(machine.model(), self.border),
            _ => emulator.picture(self.border),
        });
        self.output.write(&encode_png(&picture))
    }
}
