//! Following the ZX80's ROM.

use zeddy_basic::program::HIGHEST_STORED_LINE;
use zeddy_basic::{Report, word_at, zx80};

use crate::firmware::zx80_rom::{
    EDITOR_HAS_KEY, EDITOR_WAITS, LINE, LINE_ACCEPTED, LOAD, NEWLINE_PRESSED, REPORT,
    REPORT_HAS_KEY, REPORT_WAITS, SAVE, TAPE_DONE,
};
use crate::tape::progress::Launch;
use crate::{Activity, Event, Machine, Prompt};

/// The ROM takes a key only after it has seen them all up for this long.
const KEYS_UP_FRAMES: u64 = 4;

impl Machine {
    pub(crate) fn arrive_at_zx80_hook(&mut self, pc: u16) {
        let editor = Prompt::of_flags(self.memory()[usize::from(zx80::FLAGX)]);
        match pc {
            EDITOR_WAITS => {
                // LOAD ends in the editor, with no report.
                if matches!(self.state.launch, Some(Launch::Listening(_))) {
                    self.advance_launch();
                }
                self.begin_zx80_wait(editor);
            }
            REPORT_WAITS => self.begin_zx80_wait(Prompt::Report(self.zx80_report())),
            EDITOR_HAS_KEY | REPORT_HAS_KEY => self.take_key(),
            NEWLINE_PRESSED => self.state.activity = Activity::Refusing,
            LINE_ACCEPTED => self.state.activity = Activity::Editing,
            LINE => {
                (self.state.activity, self.state.report) = (Activity::Running, None);
                self.advance_launch();
                let number = word_at(self.memory(), zx80::PPC);
                if self.watching_lines && editor == Prompt::Command && number <= HIGHEST_STORED_LINE
                {
                    self.events.push_back(Event::Line(number));
                }
            }
            REPORT => self.end_program(self.zx80_report()),
            LOAD => {
                self.state.activity = Activity::Loading;
                self.serve_load();
            }
            SAVE => {
                self.state.activity = Activity::Saving;
                self.serve_save();
            }
            _ => {}
        }
    }

    /// Ends a LOAD or SAVE that has only just begun.
    pub(crate) fn skip_zx80_signal(&mut self) {
        let cpu = &mut self.state.cpu;
        (cpu.pc, cpu.sp) = (TAPE_DONE, cpu.sp.wrapping_add(2));
    }

    fn begin_zx80_wait(&mut self, prompt: Prompt) {
        self.let_go_of_keys();
        self.state.typist.busy_until =
            self.clock() + KEYS_UP_FRAMES * self.model().frame_t_states();
        self.begin_wait(prompt);
    }

    fn zx80_report(&self) -> Report {
        let line = word_at(self.memory(), zx80::PPC);
        Report {
            code: self.memory()[usize::from(zx80::ERR_NR)].wrapping_add(1),
            line: if line <= HIGHEST_STORED_LINE { line } else { 0 },
        }
    }
}
