//! A profile of machine code as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::code::{CodeProfile, Cost};
use crate::stacks::RAM_START;
use crate::z80::disassembler::disassemble;

/// Enough for a terminal. A file has them all.
const HOTTEST_LINES: usize = 20;

impl CodeProfile {
    /// `basic` is the time of all the BASIC lines, which includes that of the code that they call.
    pub(super) fn tables(
        &self,
        basic: u64,
        memory: &zeddy_basic::Memory,
        is_whole: bool,
    ) -> String {
        if self.routines.nodes.is_empty() {
            return String::new();
        }
        let total = basic.max(self.t_states());
        let time = |t_states: u64| {
            format!(
                "{t_states:>13}{:>6.1}%",
                100.0 * t_states as f64 / total.max(1) as f64
            )
        };

        let mut routines = BTreeMap::<u16, (Cost, u64)>::new();
        for (place, node) in self.routines.nodes.iter().enumerate() {
            let (own, _) = routines.entry(node.entry).or_default();
            own.runs += node.calls;
            own.t_states += node.t_states;
            for outer in self.routines.chain(Some(place)) {
                routines
                    .entry(self.routines.nodes[outer].entry)
                    .or_default()
                    .1 += node.t_states;
            }
        }
        let mut routines = Vec::from_iter(routines);
        routines.sort_by_key(|(_, (own, _))| Reverse(own.t_states));
        let mut text = String::from("\n    calls own T-states  share with callees  share\n");
        for (entry, (own, with_callees)) in routines {
            text += &format!(
                "{:>9}{}{}  {}\n",
                own.runs,
                time(own.t_states),
                time(with_callees),
                self.info.routine(entry)
            );
        }
        for (t_states, name) in [
            (self.display_t_states, "the display"),
            (total - self.t_states(), "BASIC"),
            (total, "in all"),
        ] {
            text += &format!("{:9}{}{:22}{name}\n", "", time(t_states), "");
        }

        let source_map = &self.info.source_map;
        let mut lines: Vec<(Cost, String)> = if source_map.is_empty() {
            let run = (0..=u16::MAX)
                .zip(&self.instructions)
                .filter(|(address, cost)| *address >= RAM_START && cost.t_states > 0);
            let text = |address| self.info.instruction_text(&disassemble(memory, address));
            run.map(|(address, &cost)| {
                (
                    cost,
                    format!("{}  {}", self.info.code_address(address), text(address)),
                )
            })
            .collect()
        } else {
            let run = self
                .lines()
                .into_iter()
                .filter(|(_, cost)| cost.t_states > 0);
            run.map(|(line, cost)| {
                (
                    cost,
                    format!(
                        "{}  {}",
                        source_map.place(line),
                        source_map.text(line).trim()
                    ),
                )
            })
            .collect()
        };
        lines.sort_by_key(|(cost, _)| Reverse(cost.t_states));
        text += "\n     runs own T-states  share\n";
        for (cost, line) in lines
            .iter()
            .take(if is_whole { usize::MAX } else { HOTTEST_LINES })
        {
            text += &format!("{:>9}{}  {line}\n", cost.runs, time(cost.t_states));
        }

        let deepest = self.deepest;
        text += &match deepest.bytes {
            0 => "\nThe deepest stack was 0 bytes.\n".into(),
            bytes => format!(
                "\nThe deepest stack was {bytes} bytes, down to ${:04X}, in {}.\n",
                deepest.sp,
                self.chain(deepest.routine, " > ")
            ),
        };
        if deepest.bytes_in_display > deepest.bytes {
            text += &format!(
                "With the display's interrupts it was {} bytes.\n",
                deepest.bytes_in_display
            );
        }
        text
    }

    /// A line for each chain of calls with its T-states, as flame graph tools read.
    pub(super) fn folded(&self, basic: u64) -> String {
        let nodes = self.routines.nodes.iter().enumerate();
        let chains = nodes.map(|(place, node)| (self.chain(place, ";"), node.t_states));
        let rest = [
            ("display".into(), self.display_t_states),
            ("BASIC".into(), basic.saturating_sub(self.t_states())),
        ];
        let all = chains.chain(rest).filter(|(_, t_states)| *t_states > 0);
        all.map(|(chain, t_states)| format!("{chain} {t_states}\n"))
            .collect()
    }

    fn t_states(&self) -> u64 {
        self.display_t_states
            + self
                .routines
                .nodes
                .iter()
                .map(|node| node.t_states)
                .sum::<u64>()
    }

    fn chain(&self, node: usize, separator: &str) -> String {
        let chain = self.routines.chain(Some(node));
        let mut names = Vec::from_iter(chain.map(|node| {
            let name = self.info.routine(self.routines.nodes[node].entry);
            // A folded stack has no escapes, and is divided at `;` and at the ends of lines.
            zeddy_session::printable_line(name).replace(';', ":")
        }));
        names.reverse();
        names.join(separator)
    }
}
