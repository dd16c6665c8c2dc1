//! BASIC's reports in words, the same for every front end.

use zeddy_basic::Report;
use zeddy_basic::diagnosis::{self, Extension};

use crate::settings::SettingKey;
use crate::{Emulator, Notice, Remedy, phrase};

impl Emulator {
    /// What the latest report means on the line that gave it, as a phrase in lower case.
    pub fn explain(&self, report: Report) -> String {
        match &self.explanation {
            Some((explained, words)) if *explained == report => words.clone(),
            _ if self.machine.is_zx80_basic() => report.meaning().into(),
            _ => diagnosis::explain(report, &self.machine.basic_memory(), self.is_extended()),
        }
    }

    /// What the program's author calls a line: `line 10`, or `game.bas:4` if it has no number.
    pub fn line_name(&self, line: u16) -> String {
        self.listing().line_name(line)
    }

    /// Looks into an error at once, since showing it wipes out the reply that may have caused it.
    pub(crate) fn note_report(&mut self, report: Report) {
        self.explanation = None;
        if report.is_error() {
            self.explanation = Some((report, self.explain(report)));
            self.notices.extend(self.extension_advice(report));
        }
    }

    /// How to get the add-on whose statement has given this report.
    fn extension_advice(&self, report: Report) -> Option<Notice> {
        if self.machine.is_zx80_basic() || self.is_extended() {
            return None;
        }
        let rom = match diagnosis::extension(report, &self.machine.basic_memory())? {
            Extension::ZxpandConfig => "the ZXpand's ROM",
            Extension::G007Plot => "the G007's ROM",
            Extension::Starred(_) => return None,
        };
        let notice = Notice::new(format!("{} needs {rom}", self.line_name(report.line)));
        Some(notice.advise(phrase![
            "give that with ",
            Remedy::Choose(SettingKey::BoardRom),
            ", and Sinclair's with ",
            Remedy::Change(SettingKey::Rom),
        ]))
    }

    fn is_extended(&self) -> bool {
        !self.options.board_roms.is_empty()
    }
}
