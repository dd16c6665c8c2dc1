//! All that is worked out about a program, once, for each tool to read.

use super::addresses::{Access, accesses};
use super::flow::{Edge, Flow};
use super::program::Program;
use super::uses::Uses;
use super::values::Values;
use crate::charset::token::POKE;
use crate::sysvars;

pub(super) struct Facts {
    pub program: Program,
    pub uses: Uses,
    pub values: Values,
    pub flow: Flow,
    pub accesses: Vec<Access>,
    /// Whether it calls machine code or POKEs NXTLIN, and so may do what no line shows.
    pub has_hidden_ways: bool,
}

impl Facts {
    pub(super) fn of(program: Program) -> Self {
        let uses = Uses::of(&program);
        let values = Values::of(&program, &uses);
        let accesses = accesses(&program, &values);
        let steers = |it: &Access| {
            it.keyword == POKE && it.is_bounded() && it.may_touch_word(sysvars::NXTLIN)
        };
        Self {
            has_hidden_ways: (accesses.iter()).any(|it| it.calls_machine_code() || steers(it)),
            flow: Flow::of(&program, &values),
            program,
            uses,
            values,
            accesses,
        }
    }
}

/// For each line, the places of the lines that can run next. A RETURN has none, and a jump that
/// could go anywhere is taken to go on to the next line.
pub fn successors(program: Program) -> Vec<Vec<usize>> {
    let Facts { program, flow, .. } = Facts::of(program);
    let count = program.lines.len();
    let from = |(at, edges): (usize, &Vec<Edge>)| {
        let places = edges
            .iter()
            .map(|edge| if edge.to > count { at + 1 } else { edge.to });
        places.filter(|&place| place < count).collect()
    };
    flow.edges[..count].iter().enumerate().map(from).collect()
}
