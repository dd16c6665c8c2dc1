//! Running copies of a machine a little further, to see whether a doubtful add-on is needed.

use zeddy_addons::Need;
use zeddy_machine::{Event, Machine, Probe, RomNeed, Transfer};

use crate::notices::memory_advice::asks_for_memory;

/// How long a doubtful add-on has to show its worth.
const FRAMES: u64 = 100;
const TOP_RAM: u16 = 0xC000;

/// A clock before the instruction that gave the clue.
pub(super) fn start(need: Need) -> u64 {
    const LONGEST_INSTRUCTION: u64 = 100;
    need.clock.saturating_sub(LONGEST_INSTRUCTION)
}

pub(super) fn end(machine: &Machine, need: Need) -> u64 {
    need.clock + FRAMES * machine.model().frame_t_states()
}

pub(super) fn is_crash(event: &Event) -> bool {
    matches!(event, Event::NeedsOriginalRom(RomNeed::Nowhere(_)))
}

/// Whether two machines come to have different registers or different usual RAM, other than by a
/// crash of the one that has the add-on.
pub(super) fn runs_differ(mut fitted: Machine, mut bare: Machine, end: u64) -> bool {
    if std::iter::from_fn(|| fitted.run_until(end)).any(|event| is_crash(&event)) {
        return false;
    }
    while bare.run_until(end).is_some() {}
    fitted.cpu() != bare.cpu() || fitted.memory()[0x4000..0x8000] != bare.memory()[0x4000..0x8000]
}

pub(super) fn finds_sync(mut machine: Machine, end: u64) -> bool {
    while machine.run_until(end).is_some() {}
    machine.is_in_sync()
}

/// Whether the program comes to a dead end: a crash, a jump to itself, or a plea for memory.
pub(super) fn gives_up(mut machine: Machine, end: u64) -> bool {
    while let Some(event) = machine.run_until(end) {
        if event == Event::Reset || is_crash(&event) {
            return true;
        }
    }
    // The picture takes most of a frame, so the program is looked for throughout one.
    let frame_end = end + machine.model().frame_t_states();
    while machine.clock() < frame_end {
        let before = machine.cpu().clone();
        machine.step(&mut ());
        let after = machine.cpu();
        // A block move, or DJNZ, stays in one place too, but it counts.
        if !after.halted && after.pc == before.pc && after.main == before.main {
            return true;
        }
    }
    asks_for_memory(machine.memory())
}

/// Whether the program reads something that it has put at 48-64K, and nowhere else. Its stack does
/// not count, since a crash can take that anywhere.
pub(super) fn reads_back_top_ram(mut machine: Machine, end: u64) -> bool {
    // RAM starts as zeros, so any other byte has been written.
    let top = &machine.memory()[TOP_RAM.into()..];
    let mut probe = TopRam {
        is_written: top.iter().map(|&byte| byte != 0).collect(),
        read_back: Vec::new(),
    };
    while machine.clock() < end {
        let stack = machine.cpu().sp;
        machine.step(&mut probe);
        // Code that makes a picture is put at both addresses, so that it runs on any machine.
        let counts = |(address, value): (u16, u8)| {
            address.wrapping_sub(stack) > 1
                && value != machine.memory()[usize::from(address - 0x8000)]
        };
        if probe.read_back.drain(..).any(counts) {
            return true;
        }
    }
    false
}

struct TopRam {
    is_written: Vec<bool>,
    read_back: Vec<(u16, u8)>,
}

impl Probe for TopRam {
    fn transfer(&mut self, kind: Transfer, address: u16, value: u8) {
        match (kind, address.checked_sub(TOP_RAM).map(usize::from)) {
            (Transfer::Write, Some(offset)) => self.is_written[offset] = true,
            (Transfer::Read, Some(offset)) if self.is_written[offset] => {
                self.read_back.push((address, value));
            }
            _ => {}
        }
    }
}
