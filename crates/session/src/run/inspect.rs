//! Looking at the machine, without disturbing it.

use std::path::Path;

use zeddy_basic::program::{self, HIGHEST_STORED_LINE};
use zeddy_basic::{Report, charset, screen, sysvars, variables, word_at};
use zeddy_machine::{Border, Picture};

use crate::recorders::encode_png;
use crate::{Emulator, Error};

impl Emulator {
    /// The 24 rows of the screen, without trailing spaces.
    ///
    /// Inverse letters are in lower case, other inverse signs are in square brackets, and the
    /// graphics are Unicode blocks.
    pub fn screen(&self) -> Vec<String> {
        screen::rows(&self.machine.basic_memory())
    }

    /// The report of the last program or command, until another line runs.
    pub fn report(&self) -> Option<Report> {
        self.machine.report()
    }

    /// The BASIC line that is running, or that ran last.
    pub fn line(&self) -> Option<u16> {
        Some(self.machine.line_number()).filter(|&line| line <= HIGHEST_STORED_LINE)
    }

    /// The value of a numeric variable, such as `"SCORE"`.
    pub fn number(&self, name: &str) -> Option<f64> {
        variables::number(&self.machine.basic_memory(), name).map(|number| number.to_f64())
    }

    /// The elements of a numeric array, such as `"A"`. The last subscript varies fastest.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        let elements = variables::number_array(&self.machine.basic_memory(), name)?;
        Some(elements.into_iter().map(|number| number.to_f64()).collect())
    }

    /// A string, or a whole array of characters, such as `"A$"`, written as [`Self::screen`] is.
    pub fn string(&self, name: &str) -> Option<String> {
        variables::string(&self.machine.basic_memory(), name).map(|codes| charset::to_text(&codes))
    }

    /// The 65,536 bytes that the processor sees.
    pub fn memory(&self) -> &[u8; 0x10000] {
        self.machine.memory()
    }

    /// The processor's clock cycles since power-on. There are 3,250,000 in a second.
    pub fn t_states(&self) -> u64 {
        self.machine.clock()
    }

    /// The TV's next picture, without its border: 192 rows of 256 pixels, each `0xRRGGBB`.
    pub fn pixels(&self) -> Vec<Vec<u32>> {
        let picture = self.picture(Border::None);
        picture
            .pixels
            .chunks(picture.width)
            .map(Into::into)
            .collect()
    }

    /// The names of the add-ons that are fitted, whether they were asked for or fitted themselves.
    pub fn addons(&self) -> Vec<&'static str> {
        self.machine
            .fitted()
            .iter()
            .map(|addon| addon.name())
            .collect()
    }

    /// Writes the TV's picture as a PNG file.
    pub fn save_screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let png = encode_png(&self.picture(Border::default()));
        self.options.files.write(path.as_ref(), &png)
    }

    /// [`Self::line`], except that between two lines it is the one about to run, and that a
    /// command has none.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn picture(&self, border: Border) -> Picture {
        self.machine
            .next_frame()
            .picture(self.machine.model(), border)
    }
}
