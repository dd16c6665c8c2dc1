//! Running a machine while looking for a reason to stop. Going forwards and searching the past
//! share this, so they stop at the same places.

use std::collections::BTreeMap;

use zeddy_basic::{Report, word_at};
use zeddy_machine::{Event, Machine, Probe, Transfer};

use crate::breakpoint::{Breakpoint, Kind};
use crate::evaluate::BasicValue;
use crate::stacks;

/// How far to run, if nothing else stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Or any other reason to stop.
    Breakpoint,
    /// The start of the next BASIC line.
    Line,
    /// The same, but not inside a deeper GOSUB.
    LineOverGosub,
    /// The first line after this subroutine's RETURN.
    Return,
    Instruction,
    /// The same, but not inside a CALL or RST.
    InstructionOverCall,
    /// The first instruction after this Z80 routine has returned.
    InstructionAfterReturn,
}

impl Until {
    pub fn is_z80(self) -> bool {
        matches!(
            self,
            Self::Instruction | Self::InstructionOverCall | Self::InstructionAfterReturn
        )
    }
}

/// Why the program stopped. A number is that of a [`Breakpoint`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// It has run as far as it was asked to.
    Arrived,
    Breakpoint(u32),
    /// A point's condition could not be worked out.
    BadCondition {
        point: u32,
        problem: String,
    },
    /// `line` is the one that changed it.
    Changed {
        point: u32,
        line: u16,
        old: Vec<BasicValue>,
        new: Vec<BasicValue>,
    },
    Accessed {
        point: u32,
        by: u16,
        transfer: Transfer,
        address: u16,
        value: u8,
    },
    Report(Report),
    /// The machine waits for a key, and no one is there to press one.
    Waiting,
    /// The machine can't go on as it should, in words.
    Failed(String),
    /// The user asked.
    Paused,
    /// There is no more past to go back to.
    StartOfHistory,
}

/// By their numbers.
pub type Breakpoints = BTreeMap<u32, Breakpoint>;

pub(crate) struct Search {
    pub until: Until,
    /// Why to stop where the machine is. It runs no further until they have been taken.
    pub reasons: Vec<StopReason>,
    skips_display: bool,
    gosubs: usize,
    stack_pointer: u16,
    /// While an NMI is being passed over: the PC and SP that it will return to, and its clock.
    interrupted: Option<(u16, u16, u64)>,
    /// The call that is to be passed over has been made, or the awaited return has.
    passing: bool,
    /// Watchpoints caught by the instruction that the NMI followed, to be told when it returns.
    held: Vec<StopReason>,
    line: u16,
    watched: BTreeMap<u32, Vec<BasicValue>>,
}

impl Search {
    pub fn new(until: Until, skips_display: bool, points: &Breakpoints, machine: &Machine) -> Self {
        Self {
            until,
            reasons: Vec::new(),
            skips_display,
            gosubs: stacks::gosubs(machine.memory()).len(),
            stack_pointer: machine.cpu().sp,
            interrupted: None,
            passing: false,
            held: Vec::new(),
            line: stacks::current_line(machine),
            watched: watched_values(points, machine),
        }
    }

    /// Counts afresh from where the machine is.
    pub fn restart(&mut self, points: &Breakpoints, machine: &Machine) {
        *self = Self::new(self.until, self.skips_display, points, machine);
    }

    /// The same search on a machine from the past, with GOSUBs counted from the present depth.
    pub fn replayed(&self, points: &Breakpoints, past: &mut Machine) -> Self {
        arm(past, points);
        Self {
            gosubs: self.gosubs,
            ..Self::new(self.until, self.skips_display, points, past)
        }
    }

    /// [`Machine::run_until`], but it also ends where there is a reason to stop.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        points: &Breakpoints,
        end: u64,
    ) -> Option<Event> {
        let mut reasons = std::mem::take(&mut self.reasons);
        let is_on_bus = |point: &Breakpoint| matches!(point.kind, Kind::Bus { .. });
        if self.until.is_z80() || points.values().any(is_on_bus) {
            while reasons.is_empty() && !machine.has_events() && machine.clock() < end {
                self.step(machine, points, &mut reasons);
            }
        }
        let event = machine.run_until(if reasons.is_empty() { end } else { 0 });
        if let Some(event) = &event {
            self.handle(event, machine, points, &mut reasons);
        }
        // Arriving is the least interesting of several reasons.
        reasons.sort_by_key(|reason| *reason == StopReason::Arrived);
        self.reasons = reasons;
        event
    }

    fn step(&mut self, machine: &mut Machine, points: &Breakpoints, reasons: &mut Vec<StopReason>) {
        let (pc, sp) = (machine.cpu().pc, machine.cpu().sp);
        let opcode = machine.memory()[usize::from(pc)];
        let mut bus = BusProbe {
            points,
            caught: None,
            nmi_from: None,
        };
        machine.step(&mut bus);
        if let Some((point, transfer, address, value)) = bus.caught {
            let list = if self.interrupted.is_some() {
                &mut *reasons
            } else {
                &mut self.held
            };
            let reason = StopReason::Accessed {
                point,
                by: pc,
                transfer,
                address,
                value,
            };
            list.extend(if_condition_holds(point, points, machine, reason));
        }
        let (cpu, clock) = (machine.cpu(), machine.clock());
        if self.interrupted.is_none() {
            let is_call = opcode == 0xCD || matches!(opcode & 0xC7, 0xC4 | 0xC7);
            self.passing |= is_call && self.until == Until::InstructionOverCall;
            if self.until == Until::InstructionAfterReturn
                && (opcode == 0xC9 || opcode & 0xC7 == 0xC0 || opcode == 0xE9)
            {
                self.passing = sp >= self.stack_pointer
                    && word_at(machine.memory(), sp) == bus.nmi_from.unwrap_or(cpu.pc);
            }
            self.interrupted = bus
                .nmi_from
                .filter(|_| self.skips_display)
                .map(|pc| (pc, cpu.sp.wrapping_add(2), clock));
        }
        // A display that never returns is not passed over for ever.
        let is_over = |(pc, sp, since)| {
            (cpu.pc, cpu.sp) == (pc, sp) || clock - since > 2 * machine.model().frame_t_states()
        };
        if self.interrupted.is_some_and(is_over) {
            self.interrupted = None;
        }
        if self.interrupted.is_none() {
            reasons.append(&mut self.held);
        }
        let arrived = match self.until {
            Until::Instruction => true,
            Until::InstructionOverCall => !self.passing || cpu.sp >= self.stack_pointer,
            Until::InstructionAfterReturn => self.passing,
            _ => false,
        };
        if arrived && self.interrupted.is_none() && cpu.pending_opcode.is_none() {
            reasons.push(StopReason::Arrived);
        }
    }

    fn handle(
        &mut self,
        event: &Event,
        machine: &Machine,
        points: &Breakpoints,
        reasons: &mut Vec<StopReason>,
    ) {
        let break_at = |kind: Kind, reasons: &mut Vec<StopReason>| {
            for (&number, _) in points.iter().filter(|(_, point)| point.kind == kind) {
                let reason = StopReason::Breakpoint(number);
                reasons.extend(if_condition_holds(number, points, machine, reason));
            }
        };
        match *event {
            Event::Breakpoint(address) => break_at(Kind::Address(address), reasons),
            Event::Line(line) => {
                self.check_variables(machine, points, reasons);
                break_at(Kind::Line(line), reasons);
                self.line = line;
                let depth = || stacks::gosubs(machine.memory()).len();
                let arrived = match self.until {
                    Until::Line => true,
                    Until::LineOverGosub => depth() <= self.gosubs,
                    Until::Return => depth() < self.gosubs,
                    _ => false,
                };
                reasons.extend(arrived.then_some(StopReason::Arrived));
            }
            Event::Report(report) => {
                self.check_variables(machine, points, reasons);
                reasons.push(StopReason::Report(report));
            }
            _ => {}
        }
    }

    fn check_variables(
        &mut self,
        machine: &Machine,
        points: &Breakpoints,
        reasons: &mut Vec<StopReason>,
    ) {
        for (point, new) in watched_values(points, machine) {
            if let Some(old) = self
                .watched
                .insert(point, new.clone())
                .filter(|old| *old != new)
            {
                let line = self.line;
                let reason = StopReason::Changed {
                    point,
                    line,
                    old,
                    new,
                };
                reasons.extend(if_condition_holds(point, points, machine, reason));
            }
        }
    }
}

/// Makes a machine tell of lines, and of the addresses that have breakpoints.
pub(crate) fn arm(machine: &mut Machine, points: &Breakpoints) {
    let addresses = points.values().filter_map(|point| match point.kind {
        Kind::Address(address) => Some(address),
        _ => None,
    });
    machine.set_breakpoints(&addresses.collect::<Vec<_>>());
    machine.watch_lines(true);
}

fn watched_values(points: &Breakpoints, machine: &Machine) -> BTreeMap<u32, Vec<BasicValue>> {
    points
        .iter()
        .filter_map(|(&number, point)| Some((number, point.place()?.read(machine.memory()))))
        .collect()
}

fn if_condition_holds(
    point: u32,
    points: &Breakpoints,
    machine: &Machine,
    reason: StopReason,
) -> Option<StopReason> {
    let condition = points[&point].condition.as_ref();
    match condition.map_or(Ok(true), |(_, condition)| condition.holds(machine)) {
        Ok(holds) => holds.then_some(reason),
        Err(problem) => Some(StopReason::BadCondition { point, problem }),
    }
}

struct BusProbe<'a> {
    points: &'a Breakpoints,
    caught: Option<(u32, Transfer, u16, u8)>,
    nmi_from: Option<u16>,
}

impl Probe for BusProbe<'_> {
    fn transfer(&mut self, transfer: Transfer, address: u16, value: u8) {
        if transfer != Transfer::Fetch && self.caught.is_none() {
            let point = self
                .points
                .iter()
                .find(|(_, point)| point.catches(transfer, address));
            self.caught = point.map(|(&number, _)| (number, transfer, address, value));
        }
    }

    fn interrupt(&mut self, nmi: bool, pc: u16) {
        self.nmi_from = nmi.then_some(pc);
    }
}
