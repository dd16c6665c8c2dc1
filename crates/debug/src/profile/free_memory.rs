//! The least free memory of a run: the gap between the top of BASIC's memory and the stack.

use zeddy_basic::{program, sysvars, word_at};
use zeddy_machine::{Event, Machine};

use crate::stacks;

/// With less than this free, each instruction is looked at, since a few bytes then matter.
const TIGHT_BYTES: u16 = 2048;
/// Otherwise the fast paths run for this long between looks.
const SAMPLE_T_STATES: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LeastFree {
    pub bytes: u16,
    /// The BASIC line that was running.
    pub line: u16,
}

#[derive(Default)]
pub(super) struct FreeMemory {
    pub least: Option<LeastFree>,
    /// From a line's start to the report. The editor's needs are not the program's.
    is_running: bool,
}

impl FreeMemory {
    /// Looks at the machine as it stands, and gives what is free if a program is using it.
    pub(super) fn measure(&mut self, machine: &Machine) -> Option<u16> {
        if stacks::is_between_lines(machine) {
            self.is_running = stacks::is_at_line(machine)
                || self.is_running && machine.report().is_none() && machine.prompt().is_some();
        }
        let (word, sp) = (
            |address| word_at(machine.memory(), address),
            machine.cpu().sp,
        );
        let line = word(sysvars::PPC);
        // Machine code may have a stack of its own.
        let is_basics = self.is_running && sp <= word(sysvars::RAMTOP);
        let bytes = sp
            .checked_sub(word(sysvars::STKEND))
            .filter(|_| is_basics)?;
        if line <= program::HIGHEST_STORED_LINE && self.least.is_none_or(|it| bytes < it.bytes) {
            self.least = Some(LeastFree { bytes, line });
        }
        Some(bytes)
    }

    /// Takes the machine on as `run` would, and measures it on the way.
    pub(super) fn run(
        &mut self,
        machine: &mut Machine,
        end: u64,
        run: &mut dyn FnMut(&mut Machine, u64) -> Option<Event>,
    ) -> Option<Event> {
        loop {
            let start = machine.clock();
            let next = match self.measure(machine) {
                _ if !self.is_running || machine.prompt().is_some() => end,
                Some(..TIGHT_BYTES) => start + 1,
                _ => (start + 1).next_multiple_of(SAMPLE_T_STATES),
            };
            let event = run(machine, next.min(end));
            if event.is_some() || machine.clock() >= end || machine.clock() == start {
                return event;
            }
        }
    }
}
