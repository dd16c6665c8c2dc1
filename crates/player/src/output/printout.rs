//! The printer's paper, which outlasts the machine that printed it.

use zeddy_addons::Row;
use zeddy_machine::Machine;
use zeddy_session::paper_png;

#[derive(Debug, Default)]
pub(crate) struct Printout {
    /// What was printed by each of the machines that have since been replaced.
    torn_off: Vec<Vec<Row>>,
    /// How much of the whole is in a file.
    pub saved_rows: usize,
}

impl Printout {
    /// Keeps what `old` has printed. If `new` is an earlier machine come back, it has its own
    /// paper again, and that must not be here twice.
    pub(crate) fn change_machine(&mut self, old: &Machine, new: &Machine) {
        self.torn_off
            .extend(Some(old.paper()).filter(|it| !it.is_empty()));
        let own = new.paper();
        let is_own = |sheet: &Vec<Row>| !own.is_empty() && sheet.starts_with(&own);
        if let Some(place) = self.torn_off.iter().rposition(is_own) {
            self.torn_off.remove(place);
        }
        self.saved_rows = self.saved_rows.min(self.whole(new).len());
    }

    pub(crate) fn whole(&self, machine: &Machine) -> Vec<Row> {
        [self.torn_off.concat(), machine.paper()].concat()
    }

    /// A PNG file of it all and its rows, if there are more than `rows`.
    pub(crate) fn png_if_longer(&self, machine: &Machine, rows: usize) -> Option<(Vec<u8>, usize)> {
        let paper = self.whole(machine);
        (paper.len() > rows).then(|| (paper_png(&paper), paper.len()))
    }
}
