//! How a paused program came to where it is: its Z80 calls, and then its GOSUBs.

use zeddy_machine::{Machine, T_STATES_PER_SECOND};
use zeddy_session::Emulator;

use crate::stacks;
use crate::stacks::RAM_START;
use crate::z80::calls::{ActiveCall, CallStack, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackFrame {
    Code {
        /// The instruction that is next, or the call that has yet to return.
        address: u16,
        /// Where its routine was entered, if that is known.
        entry: Option<u16>,
        /// It is inside an NMI.
        is_display: bool,
    },
    Basic(u16),
}

/// Innermost first. The interpreter's own calls are left out from under a program's.
pub(crate) fn frames(machine: &Machine, stack: Option<CallStack>) -> Vec<StackFrame> {
    let mut frames = Vec::new();
    if let Some(stack) = stack {
        let is_programs = |call: &ActiveCall| call.entry >= RAM_START || call.site >= RAM_START;
        let first = stack.calls().iter().position(is_programs);
        let calls = &stack.calls()[first.unwrap_or(0)..];
        let (mut entry, mut is_display) = (None, false);
        for call in calls {
            if entry.is_some() || first.is_none() || call.site >= RAM_START {
                frames.push(StackFrame::Code {
                    address: call.site,
                    entry,
                    is_display,
                });
            }
            entry = Some(call.entry);
            is_display |= call.nmi_since.is_some();
        }
        frames.push(StackFrame::Code {
            address: machine.cpu().pc,
            entry,
            is_display,
        });
        frames.reverse();
    }
    // A machine-code program may have put anything where BASIC keeps its place.
    let is_line = |line: &u16| zeddy_basic::program::line(machine.memory(), *line).is_some();
    let line = stacks::line(machine);
    if frames.is_empty() || line.as_ref().is_some_and(is_line) {
        let gosubs = stacks::gosubs(machine.memory()).into_iter();
        // A GOSUB that was typed as a command is at line 0.
        let mut has_ended = false;
        let has_code = !frames.is_empty();
        let gosubs = gosubs.take_while(|line| {
            !std::mem::replace(&mut has_ended, !is_line(line))
                && (is_line(line) || (*line == 0 && !has_code))
        });
        frames.extend(
            [line.unwrap_or(0)]
                .into_iter()
                .chain(gosubs)
                .map(StackFrame::Basic),
        );
    }
    frames
}

/// The stack of a machine that is paused, kept so that the next pause has little to replay.
#[derive(Default)]
pub(crate) struct KnownStacks(Vec<(u64, CallStack)>);

impl KnownStacks {
    /// Calls made longer ago than this, and than any known stack, are guessed.
    const REPLAYED: u64 = 8 * T_STATES_PER_SECOND;
    const MAX_KEPT: usize = 256;

    /// Follows the recent past again, so that running at full speed need not follow calls.
    pub(crate) fn now(&mut self, emulator: &Emulator) -> CallStack {
        let now = emulator.t_states();
        self.forget_after(now);
        let earliest = now.saturating_sub(Self::REPLAYED);
        let known = self
            .0
            .last()
            .filter(|(clock, _)| *clock >= earliest)
            .cloned();
        let (from, mut stack) =
            known.map_or((earliest, None), |(clock, stack)| (clock, Some(stack)));
        if from < now {
            let run = |machine: &mut Machine, end| {
                while machine.run_until(from.min(end)).is_some() {}
                while machine.clock() < end {
                    let stack = stack.get_or_insert_with(|| CallStack::guess(machine));
                    stack.follow(&Step::run(machine, |_, _, _| ()), machine);
                    machine.take_event();
                }
            };
            emulator.replay_history(from, now, || false, run);
        }
        let stack = stack.unwrap_or_else(|| CallStack::guess(emulator.machine()));
        self.forget_after(now.saturating_sub(1));
        self.0.drain(..self.0.len().saturating_sub(Self::MAX_KEPT));
        self.0.push((now, stack.clone()));
        stack
    }

    /// Must follow going back, since what comes after may now be different.
    pub(crate) fn forget_after(&mut self, clock: u64) {
        self.0.retain(|(known, _)| *known <= clock);
    }
}
