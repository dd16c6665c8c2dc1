//! Going backwards: the past is run again, a stretch at a time, to find where it would have stopped.

use std::collections::VecDeque;

use zeddy_machine::Machine;
use zeddy_session::Emulator;

use super::reason::StopReason;
use super::search::{Rules, Search};

/// The clock and the reasons of the stop that is `count` stops ago, or of a breakpoint since.
/// Nothing if it is cancelled.
pub(crate) fn find_stop(
    emulator: &Emulator,
    origin: &Search,
    rules: Rules,
    count: u32,
    is_cancelled: impl Fn() -> bool,
) -> Option<(u64, Vec<StopReason>)> {
    let (now, first) = (
        emulator.t_states(),
        emulator.timeline().start().unwrap_or(0),
    );
    let frame = emulator.frame_t_states();
    // Stepping is slow, so it tries a short stretch first. A lead-in lets it come out of the
    // display, and lets a watched variable be read between two lines.
    let (mut length, lead_in) = match origin.is_by_instruction() {
        true => (2 * frame, 2 * frame),
        false => (32 * frame, 64 * frame),
    };
    let (mut left, mut end) = (count.max(1) as usize, now);
    while end > first {
        let start = end.saturating_sub(length).max(first);
        let from = start.saturating_sub(lead_in);
        let (mut search, mut stops) = (None, VecDeque::new());
        let run = |machine: &mut Machine, to| {
            while machine.run_until(from.min(to)).is_some() {}
            while machine.clock() < to || machine.has_events() {
                let search = search.get_or_insert_with(|| origin.replayed(rules, machine));
                search.advance(machine, rules, to);
                search.messages.clear();
                let clock = machine.clock();
                if search.reasons.is_empty() || machine.has_events() {
                    continue;
                }
                let reasons = std::mem::take(&mut search.reasons);
                if start < clock && clock <= end && clock < now {
                    // Only the latest can matter, and none from before a breakpoint.
                    let spare = if reasons == [StopReason::Arrived] {
                        left - 1
                    } else {
                        0
                    };
                    stops.drain(..stops.len().saturating_sub(spare));
                    stops.push_back((clock, reasons));
                }
            }
        };
        emulator.replay_history(from, end.min(now - 1), &is_cancelled, run)?;
        left -= stops.len();
        match stops.pop_front() {
            Some(stop) if left == 0 || stop.1 != [StopReason::Arrived] => return Some(stop),
            _ => (end, length) = (start, (2 * length).min(256 * frame)),
        }
    }
    Some((first, vec![StopReason::StartOfHistory]))
}
