//! The printer's paper, which outlasts the machine that printed it.

use zeddy_addons::Row;
use zeddy_machine::Machine;
use zeddy_session::paper_png;

#[derive(Debug, Default)]
pub(crate) struct Printout {
    /// What was printed by machines that have since been replaced.
    torn_off: Vec<Row>,
    /// How much of the whole is in a file.
    pub saved_rows: usize,
}

impl Printout {
    /// Keeps what a machine has printed, before it is replaced.
    pub(crate) fn tear_off(&mut self, machine: &Machine) {
        self.torn_off.extend(machine.paper());
    }

    pub(crate) fn whole(&self, machine: &Machine) -> Vec<Row> {
        [&self.torn_off[..], &machine.paper()].concat()
    }

    /// A PNG file of it all and its rows, if there are more than `rows`.
    pub(crate) fn png_if_longer(&self, machine: &Machine, rows: usize) -> Option<(Vec<u8>, usize)> {
        let paper = self.whole(machine);
        (paper.len() > rows).then(|| (paper_png(&paper), paper.len()))
    }
}
