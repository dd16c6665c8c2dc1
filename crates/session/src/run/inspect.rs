//! Looking at the machine, without disturbing it.

use std::path::Path;

use zeddy_basic::program::{self, HIGHEST_STORED_LINE};
use zeddy_basic::{Report, charset, screen, sysvars, variables, word_at};
use zeddy_machine::{Border, Picture};

use crate::recorders::encode_png;
use crate::{Emulator, Error};

impl Emulator {
    pub fn screen(&self) -> Vec<String> {
        screen::rows(&self.machine.basic_memory())
    }

    pub fn report(&self) -> Option<Report> {
        self.machine.report()
    }

    pub fn line(&self) -> Option<u16> {
        Some(self.machine.line_number()).filter(|&line| line <= HIGHEST_STORED_LINE)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        variables::number(&self.machine.basic_memory(), name).map(|number| number.to_f64())
    }

    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        let elements = variables::number_array(&self.machine.basic_memory(), name)?;
        Some(elements.into_iter().map(|number| number.to_f64()).collect())
    }

    pub fn string(&self, name: &str) -> Option<String> {
        variables::string(&self.machine.basic_memory(), name).map(|codes| charset::to_text(&codes))
    }

    pub fn memory(&self) -> &[u8; 0x10000] {
        self.machine.memory()
    }

    pub fn t_states(&self) -> u64 {
        self.machine.clock()
    }

    pub fn save_screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let png = encode_png(&self.picture(Border::default()));
        self.options.files.write(path.as_ref(), &png)
    }

    /// [`Self::line`], except that between two lines it is the one about to run, and that a
    /// command has none.
    pub fn current_line(&self) -> Option<u16> {
        let table = self.machine.firmware().table();
        if table.is_some_and(|table| table.line == self.machine.cpu().pc) {
            let next = word_at(self.memory(), sysvars::NXTLIN);
            let line = program::lines(self.memory()).find(|line| line.address == next);
            return line.map(|line| line.number);
        }
        self.line()
            .filter(|&line| program::line(&self.machine.basic_memory(), line).is_some())
    }

    /// The next whole frame. It depends only on the state, not on whether anything was drawn.
    pub fn picture(&self, border: Border) -> Picture {
        self.machine
            .next_frame()
            .picture(self.machine.model(), border)
    }
}
