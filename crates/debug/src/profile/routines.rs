//! The tree of which routine has called which, with the time that each took itself.
//!
//! A routine is whatever is called. The ROM's own calls are part of the one that the program made,
//! and a recursive call is part of the outer one.

use std::collections::{BTreeMap, BTreeSet};

use zeddy_basic::{Memory, word_at};

use crate::stacks::RAM_START;
use crate::symbols::debug_info::DebugInfo;
use crate::z80::calls::{ActiveCall, CallStack, Step};
use crate::z80::opcodes::Branch;

const JP: u8 = 0xC3;

/// One routine, as reached by one chain of calls.
pub(super) struct Node {
    pub entry: u16,
    pub caller: Option<usize>,
    pub calls: u64,
    pub t_states: u64,
}

#[derive(Default)]
pub(super) struct Routines {
    pub nodes: Vec<Node>,
    callees: BTreeMap<(Option<usize>, u16), usize>,
    /// The addresses that are known to be called.
    entries: BTreeSet<u16>,
    /// Each call under way, with its node unless it is the interpreter's.
    path: Vec<(ActiveCall, Option<usize>)>,
    /// Where the program was last entered. It stands in if the program throws its stack away.
    root: Option<usize>,
}

impl Routines {
    /// The node that an instruction belongs to, unless it is BASIC's.
    #[inline]
    pub(super) fn running(&mut self, pc: u16) -> Option<usize> {
        match self.path.last() {
            Some(&(_, Some(node))) => Some(node),
            _ if pc < RAM_START => None,
            _ => {
                self.root = self.root.or_else(|| Some(self.enter(None, pc)));
                self.root
            }
        }
    }

    #[inline]
    pub(super) fn charge(&mut self, node: usize, t_states: u64) {
        self.nodes[node].t_states += t_states;
    }

    /// A node, and then its callers.
    pub(super) fn chain(&self, node: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(node, |&node| self.nodes[node].caller)
    }

    pub(super) fn restart(&mut self, calls: &CallStack, memory: &Memory) {
        self.path.clear();
        for call in calls.calls() {
            self.push(call, memory);
        }
    }

    /// Takes account of a branch that `calls` has followed. Gives the routine that it entered.
    pub(super) fn follow(
        &mut self,
        calls: &CallStack,
        step: &Step,
        memory: &Memory,
        info: &DebugInfo,
    ) -> Option<u16> {
        let calls = &calls.calls()[..calls.calls().len() - calls.nmis()];
        let is_over =
            |path: &[(ActiveCall, _)]| match (path.last(), calls.get(path.len().wrapping_sub(1))) {
                (Some((known, _)), Some(call)) => {
                    (known.entry, known.base) != (call.entry, call.base)
                }
                (known, _) => known.is_some(),
            };
        while is_over(&self.path) {
            self.path.pop();
        }
        let mut entered = None;
        for call in &calls[self.path.len()..] {
            entered = self.push(call, memory);
        }
        if entered.is_some() || step.branch != Some(Branch::Jump) || step.pc < RAM_START {
            return entered;
        }
        // A jump to another routine stands for a call and a return.
        if self.entries.len() <= 1 {
            let sites = info
                .source_map
                .code()
                .keys()
                .filter(|&&site| Branch::is_long_call(memory, site));
            self.entries
                .extend(sites.map(|site| word_at(memory, site.wrapping_add(1))));
        }
        let (target, node) = (step.next_pc, self.running(step.pc)?);
        let is_routine = target < RAM_START || self.entries.contains(&target);
        if !is_routine || self.nodes[node].entry == target {
            return None;
        }
        let callee = Some(self.enter(self.nodes[node].caller, target));
        match self.path.last_mut() {
            Some((_, node @ Some(_))) => *node = callee,
            _ => self.root = callee,
        }
        Some(target)
    }

    fn push(&mut self, call: &ActiveCall, memory: &Memory) -> Option<u16> {
        let caller = self.running(call.site);
        if call.site < RAM_START && call.entry < RAM_START {
            self.path.push((*call, caller));
            return None;
        }
        // USR's address often has only a jump to the program's real start.
        let is_jump = caller.is_none() && memory[usize::from(call.entry)] == JP;
        let entry = if is_jump {
            word_at(memory, call.entry.wrapping_add(1))
        } else {
            call.entry
        };
        let node = self.enter(caller, entry);
        self.root = caller.and(self.root).or(Some(node));
        self.path.push((*call, Some(node)));
        Some(entry)
    }

    fn enter(&mut self, caller: Option<usize>, entry: u16) -> usize {
        let node = self
            .callees
            .get(&(caller, entry))
            .copied()
            .unwrap_or_else(|| {
                let outer = self
                    .chain(caller)
                    .find(|&outer| self.nodes[outer].entry == entry);
                let node = outer.unwrap_or(self.nodes.len());
                self.nodes.extend(outer.is_none().then_some(Node {
                    entry,
                    caller,
                    calls: 0,
                    t_states: 0,
                }));
                self.callees.insert((caller, entry), node);
                self.entries.insert(entry);
                node
            });
        self.nodes[node].calls += 1;
        node
    }
}
