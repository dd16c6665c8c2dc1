//! The ZX Printer, and the TS2040 that imitates it.
//!
//! A belt carries a stylus across aluminised paper, which it burns black while the stylus is
//! powered. The software does all the timing: it waits for the paper's left edge, and then sets
//! the stylus at each pulse from an encoder disc. Nothing ticks here. The belt catches up with
//! the clock at each access.

use serde::{Deserialize, Serialize};

use crate::addon::Addon;
use crate::device::{Access, Clue, Device, PAPER_DOTS, Row, UNDRIVEN, World};
use crate::watch::Watcher;

/// The stylus is off the paper for a third of the time.
const BELT_DOTS: u64 = 384;
/// A dot takes 400 T at full speed. The slow motor moves the belt one step a T-state.
const DOT_STEPS: u64 = 800;
const BELT_STEPS: u64 = BELT_DOTS * DOT_STEPS;
/// Seven hours of printing, or 2,730 screens. It stops a motor that is left running from filling the memory.
pub const ROLL_ROWS: usize = 1 << 19;

const STYLUS_BIT: u8 = 0x80;
const STOP_BIT: u8 = 0x04;
const SLOW_BIT: u8 = 0x02;
const ABSENT_BIT: u8 = 0x40;
const EDGE_BIT: u8 = 0x80;
const ENCODER_BIT: u8 = 0x01;

/// The printer answers any port with A2 low.
fn is_addressed(port: u16) -> bool {
    port & 4 == 0
}
const USUAL_PORT: u8 = 0xFB;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Printer {
    /// The last byte written.
    pub control: u8,
    /// `EDGE_BIT` and `ENCODER_BIT`.
    pub latches: u8,
    /// How far the stylus was past the paper's left edge at `clock`.
    pub steps: u64,
    pub clock: u64,
    pub row: Row,
    /// The firmware has looked for a printer, and found none.
    pub was_sought: bool,
}

impl Default for Printer {
    fn default() -> Self {
        Self {
            control: STOP_BIT,
            latches: 0,
            steps: (BELT_DOTS - 64) * DOT_STEPS,
            clock: 0,
            row: [0; _],
            was_sought: false,
        }
    }
}

impl Printer {
    fn read_port(&mut self, clock: u64, paper: &mut Vec<Row>) -> u8 {
        self.run_until(clock, paper);
        !(EDGE_BIT | ABSENT_BIT | ENCODER_BIT) | self.latches | self.control & STYLUS_BIT
    }

    fn write_port(&mut self, value: u8, clock: u64, paper: &mut Vec<Row>) {
        self.run_until(clock, paper);
        (self.control, self.latches) = (value, 0);
    }

    pub(crate) fn run_until(&mut self, clock: u64, paper: &mut Vec<Row>) {
        let speed = match self.control {
            control if control & STOP_BIT != 0 => 0,
            control if control & SLOW_BIT != 0 => 1,
            _ => 2,
        };
        let elapsed = clock.saturating_sub(std::mem::replace(&mut self.clock, clock));
        let end = self.steps.saturating_add(elapsed.saturating_mul(speed));
        let first_dot = self.steps / DOT_STEPS;
        for dot in (first_dot..end / DOT_STEPS).take(ROLL_ROWS * BELT_DOTS as usize) {
            self.finish_dot((dot % BELT_DOTS) as usize, paper);
        }
        self.steps = end % BELT_STEPS;
    }

    fn finish_dot(&mut self, dot: usize, paper: &mut Vec<Row>) {
        self.latches |= ENCODER_BIT;
        if dot < PAPER_DOTS {
            self.row[dot / 8] |= (self.control & STYLUS_BIT) >> (dot % 8);
        }
        if dot == PAPER_DOTS - 1 {
            let row = std::mem::take(&mut self.row);
            if paper.len() < ROLL_ROWS {
                paper.push(row);
            }
        } else if dot == BELT_DOTS as usize - 1 {
            self.latches |= EDGE_BIT;
        }
    }
}

impl Device for Printer {
    const ADDON: Addon = Addon::Printer;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        let is_usual = |access: Access| access.address as u8 == USUAL_PORT;
        match clue {
            Clue::Input(it) if is_usual(it) && it.from_program => watcher.plug_in(Self::ADDON),
            // A printer would slow a BASIC program that runs well without one.
            Clue::Input(it) if is_usual(it) && !watcher.fitted.has(Self::ADDON) => {
                watcher.watch.news.printer_missed |= !std::mem::replace(&mut self.was_sought, true);
            }
            // Starting the motor comes before the first look at the printer.
            Clue::Output(it, value) if is_usual(it) && it.from_program && value & STOP_BIT == 0 => {
                watcher.plug_in(Self::ADDON);
            }
            _ => {}
        }
    }

    fn input(&mut self, access: Access, world: &mut World) -> u8 {
        if is_addressed(access.address) {
            self.read_port(access.clock, &mut world.outputs.paper)
        } else {
            UNDRIVEN
        }
    }

    fn output(&mut self, access: Access, value: u8, world: &mut World) {
        if is_addressed(access.address) {
            self.write_port(value, access.clock, &mut world.outputs.paper);
        }
    }

    fn is_possible(&self, _: bool) -> bool {
        self.steps < BELT_STEPS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_takes_47_ms_and_twice_that_on_the_slow_motor() {
        for (control, rows) in [(0, 211), (SLOW_BIT, 105), (STOP_BIT, 0)] {
            let (mut printer, mut paper) = (Printer::default(), Vec::new());
            printer.write_port(control, 0, &mut paper);
            printer.read_port(10 * 3_250_000, &mut paper);
            assert_eq!(paper.len(), rows);
        }
    }

    #[test]
    fn a_write_clears_the_latches_but_a_powered_stylus_shows_at_once() {
        let (mut printer, mut paper) = (Printer::default(), Vec::new());
        printer.write_port(0, 0, &mut paper);
        assert_eq!(printer.read_port(399, &mut paper), 0x3E);
        assert_eq!(printer.read_port(400, &mut paper), 0x3F);
        assert_eq!(printer.read_port(64 * 400, &mut paper), 0xBF);
        printer.write_port(0, 64 * 400, &mut paper);
        assert_eq!(printer.read_port(64 * 400, &mut paper), 0x3E);
        printer.write_port(STYLUS_BIT, 64 * 400, &mut paper);
        assert_eq!(printer.read_port(64 * 400, &mut paper), 0xBE);
    }
}
