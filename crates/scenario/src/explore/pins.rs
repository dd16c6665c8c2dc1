//! Deciding where a scenario expects the screen: seldom, but always before the work of a line that
//! it is responsible for is wiped out.

use std::collections::BTreeSet;

use zeddy_basic::charset::token;
use zeddy_basic::screen::{COLUMNS, Cells, ROWS};
use zeddy_basic::syntax::NodeKind;

use super::outline::{Line, names_in};

#[derive(Default)]
pub(super) struct Pins {
    /// For each row, the cells that hold work which no expectation has seen yet.
    cells: [u32; ROWS],
    /// Some such work changed no cell, so it could be anywhere.
    has_unseen_work: bool,
    /// The variables that hold such work.
    variables: BTreeSet<String>,
}

impl Pins {
    pub(super) fn is_due(&self) -> bool {
        self.has_unseen_work || self.cells != [0; ROWS]
    }

    /// The screen has been pinned.
    pub(super) fn clear(&mut self) {
        (self.cells, self.has_unseen_work) = ([0; ROWS], false);
    }

    /// Whether some work was lost as the screen went from `before` to `after`, and `line` ran.
    pub(super) fn is_lost(&self, before: &Cells, after: &Cells, line: Option<&Line>) -> bool {
        if !self.is_due() {
            return false;
        }
        match line {
            Some(line) if line.command == token::CLS => true,
            Some(line) if line.command == token::SCROLL => {
                self.has_unseen_work || self.cells[0] != 0
            }
            // It may have written just what was there, or where the unseen work is.
            Some(line) if goes_back(line) && (before == after || self.has_unseen_work) => true,
            Some(line) if line.calls_code && self.has_unseen_work => true,
            _ => {
                (changes(before, after).zip(self.cells)).any(|(changed, held)| changed & held != 0)
            }
        }
    }

    /// Notes what a line has done. Returns true if that is work for this scenario to pin.
    pub(super) fn note(
        &mut self,
        before: &Cells,
        after: &Cells,
        line: &Line,
        is_own: bool,
    ) -> bool {
        let names = line.tree.action().into_iter().flat_map(names_in);
        let read = Vec::from_iter(names.filter(|name| self.variables.contains(*name)));
        if line.command == token::SCROLL {
            self.cells.rotate_left(1);
        }
        if !is_own && read.is_empty() {
            return false;
        }
        if line.command == token::LET {
            self.variables.extend(line.assigns().map(Into::into));
        }
        if line.draws() {
            self.variables.retain(|name| !read.contains(&name.as_str()));
            self.has_unseen_work |= before == after;
            (self.cells.iter_mut().zip(changes(before, after))).for_each(|(row, new)| *row |= new);
        }
        is_own || line.draws()
    }
}

/// Whether a line may draw above the place where the last one left off.
fn goes_back(line: &Line) -> bool {
    let is_placed = line
        .tree
        .nodes()
        .any(|it| *it.kind() == NodeKind::Position(token::AT));
    line.draws() && (is_placed || line.command != token::PRINT)
}

/// For each row, a bit for each cell that differs.
fn changes(before: &Cells, after: &Cells) -> impl Iterator<Item = u32> {
    let row = |(a, b): (&[u8; COLUMNS], &[u8; COLUMNS])| match a == b {
        true => 0,
        false => (a.iter().zip(b)).fold(0, |bits, (a, b)| bits << 1 | u32::from(a != b)),
    };
    before.iter().zip(after).map(row)
}
