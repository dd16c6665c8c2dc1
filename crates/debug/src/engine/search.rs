//! Running a machine while looking for a reason to stop. Going forwards and searching the past
//! share this, so they stop at the same places.

use std::collections::BTreeMap;

use zeddy_machine::{Event, Machine};
use zeddy_z80::Pair;

use super::breakpoint::{Breakpoint, Kind};
use super::reason::StopReason;
use crate::expression::basic::BasicValue;
use crate::stacks;
use crate::symbols::source_map::SourceMap;
use crate::z80::calls::{CallStack, Step};
use crate::z80::opcodes;
use crate::z80::opcodes::Branch;

/// How far to run, if nothing else stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Or any other reason to stop.
    Breakpoint,
    /// The start of the next line, of BASIC or of a source file.
    Line,
    /// The same, but not inside a deeper GOSUB or call.
    LineOverCall,
    /// The same, but only a line further on, so that a loop runs to its end.
    LaterLine,
    /// The first line after this subroutine's RETURN, or the first source code after its RET.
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

/// By their numbers.
pub(crate) type Breakpoints = BTreeMap<u32, Breakpoint>;

/// What a search goes by, which may change while it is under way.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub points: &'a Breakpoints,
    pub source_map: &'a SourceMap,
    pub skips_display: bool,
}

#[derive(Clone)]
pub(crate) struct Search {
    pub until: Until,
    /// Why to stop where the machine is. It runs no further until they have been taken.
    pub reasons: Vec<StopReason>,
    /// What the breakpoints that log have had to say.
    pub messages: Vec<String>,
    /// The lines of source files count, as well as BASIC's.
    counts_source: bool,
    /// The depth at the start: GOSUBs, NMIs, SP, and SP on entry to the innermost routine.
    gosubs: usize,
    nmis: usize,
    stack_pointer: u16,
    base: u16,
    calls: CallStack,
    /// The routine has returned, though the place to stop may be yet to come.
    has_returned: bool,
    /// Watchpoints caught by the instruction that the NMI followed, to be told when it returns.
    held: Vec<StopReason>,
    /// A reason that waits for the program's own code, and the clock at which it waits no longer.
    put_off: Option<(StopReason, u64)>,
    /// When last at an LDIR or its like: PC, BC, the clock, and whether that was a repeat.
    repeating: Option<(u16, u16, u64, bool)>,
    /// The BASIC line and PC at the start.
    origin: (u16, u16),
    /// The past has had its hits counted.
    counts_hits: bool,
    line: u16,
    watched: BTreeMap<u32, Vec<BasicValue>>,
}

impl Search {
    /// `calls` need only be known to go back over a call, or to wait for a return.
    pub(crate) fn new(until: Until, rules: Rules, machine: &Machine, calls: CallStack) -> Self {
        let counts_source = match until {
            Until::Line => true,
            Until::LineOverCall | Until::LaterLine | Until::Return => stacks::is_in_code(machine),
            _ => false,
        };
        let mut search = Self {
            until,
            reasons: Vec::new(),
            messages: Vec::new(),
            counts_source: counts_source && !rules.source_map.is_empty(),
            gosubs: stacks::gosubs(machine.memory()).len(),
            nmis: calls.nmis(),
            stack_pointer: machine.cpu().sp,
            base: calls.base(),
            calls,
            has_returned: false,
            held: Vec::new(),
            put_off: None,
            repeating: None,
            origin: (stacks::current_line(machine), machine.cpu().pc),
            counts_hits: true,
            line: stacks::current_line(machine),
            watched: watched_values(rules.points, machine),
        };
        search.is_repeating(machine);
        search
    }

    /// Counts afresh from where the machine is.
    pub(crate) fn restart(&mut self, rules: Rules, machine: &Machine) {
        let messages = std::mem::take(&mut self.messages);
        let put_off = self.put_off.take();
        *self = Self {
            messages,
            put_off,
            ..Self::new(self.until, rules, machine, CallStack::default())
        };
    }

    /// The same search on a machine from the past, with depths still counted from the present.
    pub(crate) fn replayed(&self, rules: Rules, past: &mut Machine) -> Self {
        arm(past, rules.points);
        Self {
            counts_source: self.counts_source,
            gosubs: self.gosubs,
            base: self.base,
            counts_hits: false,
            ..Self::new(self.until, rules, past, CallStack::guess(past))
        }
    }

    pub(crate) fn is_by_instruction(&self) -> bool {
        self.until.is_z80() || self.counts_source
    }

    /// Stops for a reason from outside. Most of the time goes to the display, so a program with
    /// source lines first runs on to one.
    pub(crate) fn stop_soon(&mut self, reason: StopReason, rules: Rules, machine: &Machine) {
        if !self.reasons.is_empty() || self.put_off.is_some() {
            return;
        }
        if rules.source_map.is_empty() || !stacks::is_in_code(machine) {
            self.reasons.push(reason);
        } else {
            self.put_off = Some((
                reason,
                machine.clock() + 2 * machine.model().frame_t_states(),
            ));
        }
    }

    /// [`Machine::run_until`], but it also ends where there is a reason to stop.
    pub(crate) fn advance(
        &mut self,
        machine: &mut Machine,
        rules: Rules,
        end: u64,
    ) -> Option<Event> {
        let is_on_bus = |point: &Breakpoint| matches!(point.kind, Kind::Bus { .. });
        let watches_bus = rules.points.values().any(is_on_bus);
        if self.is_by_instruction() || watches_bus || self.put_off.is_some() {
            while self.reasons.is_empty() && !machine.has_events() && machine.clock() < end {
                self.step(machine, rules, watches_bus);
            }
        }
        let event = machine.run_until(if self.reasons.is_empty() { end } else { 0 });
        if let Some(event) = &event {
            self.handle(event, machine, rules.points);
        }
        // Arriving is the least interesting of several reasons.
        self.reasons
            .sort_by_key(|reason| *reason == StopReason::Arrived);
        event
    }

    fn step(&mut self, machine: &mut Machine, rules: Rules, watches_bus: bool) {
        let mut caught = None;
        let step = Step::run(machine, |transfer, address, value| {
            if watches_bus && caught.is_none() {
                let point = rules
                    .points
                    .iter()
                    .find(|(_, point)| point.catches(transfer, address));
                caught = point.map(|(&number, _)| (number, transfer, address, value));
            }
        });
        let was_in_nmi = self.calls.nmis() > self.nmis;
        if let Some((point, transfer, address, value)) = caught {
            let reason = StopReason::Accessed {
                point,
                by: step.pc,
                transfer,
                address,
                value,
            };
            let reason = self.reach(point, rules.points, machine, reason);
            (if was_in_nmi {
                &mut self.reasons
            } else {
                &mut self.held
            })
            .extend(reason);
        }
        self.calls.follow(&step, machine);
        let (cpu, skips_nmi) = (machine.cpu(), rules.skips_display || self.counts_source);
        // With no call known, any return from the starting depth will do.
        self.has_returned |= match self.base {
            u16::MAX => {
                !was_in_nmi && step.branch == Some(Branch::Return) && step.sp >= self.stack_pointer
            }
            base => self.calls.base() > base,
        };
        if let Some((_, latest)) = self.put_off
            && (machine.clock() >= latest || (!cpu.halted && rules.source_map.starts_line(cpu.pc)))
        {
            self.reasons
                .extend(self.put_off.take().map(|(reason, _)| reason));
        }
        if (skips_nmi && self.calls.nmis() > self.nmis) || cpu.pending_opcode.is_some() {
            return;
        }
        self.reasons.append(&mut self.held);
        let is_no_deeper = self.calls.base() >= self.base;
        let arrived = match self.until {
            Until::Instruction => true,
            Until::InstructionOverCall => is_no_deeper,
            Until::InstructionAfterReturn => self.has_returned,
            _ if !self.counts_source || cpu.halted => false,
            Until::Return => self.has_returned && rules.source_map.line_at(cpu.pc).is_some(),
            Until::LaterLine if cpu.pc <= self.origin.1 && !self.has_returned => false,
            until => {
                (until == Until::Line || is_no_deeper)
                    && rules.source_map.starts_line(cpu.pc)
                    && !self.is_repeating(machine)
            }
        };
        self.reasons.extend(arrived.then_some(StopReason::Arrived));
    }

    /// Whether PC is at a block instruction that has already begun.
    fn is_repeating(&mut self, machine: &Machine) -> bool {
        let (pc, count) = (machine.cpu().pc, machine.cpu().main.pair(Pair::BC));
        if !opcodes::repeats(machine.memory(), pc) {
            return false;
        }
        let is_repeating = match self.repeating {
            Some((.., clock, answer)) if clock == machine.clock() => answer,
            Some((last_pc, last_count, ..)) => (last_pc, last_count.wrapping_sub(1)) == (pc, count),
            None => false,
        };
        self.repeating = Some((pc, count, machine.clock(), is_repeating));
        is_repeating
    }

    pub(crate) fn handle(&mut self, event: &Event, machine: &Machine, points: &Breakpoints) {
        match *event {
            Event::Breakpoint(address) if !self.is_repeating(machine) => {
                self.break_at(
                    |point| point.addresses().contains(&address),
                    machine,
                    points,
                );
            }
            Event::Line(line) => {
                self.check_variables(machine, points);
                self.break_at(|point| point.kind == Kind::Line(line), machine, points);
                self.line = line;
                let depth = || stacks::gosubs(machine.memory()).len();
                let arrived = match self.until {
                    Until::Line => true,
                    Until::LineOverCall => depth() <= self.gosubs,
                    Until::LaterLine if line > self.origin.0 => depth() <= self.gosubs,
                    Until::LaterLine | Until::Return => self.counts_source || depth() < self.gosubs,
                    _ => false,
                };
                self.reasons.extend(arrived.then_some(StopReason::Arrived));
            }
            Event::Report(report) => {
                self.check_variables(machine, points);
                self.reasons.push(StopReason::Report(report));
            }
            _ => {}
        }
    }

    fn break_at(
        &mut self,
        is_here: impl Fn(&Breakpoint) -> bool,
        machine: &Machine,
        points: &Breakpoints,
    ) {
        for (&number, _) in points.iter().filter(|(_, point)| is_here(point)) {
            let reason = self.reach(number, points, machine, StopReason::Breakpoint(number));
            self.reasons.extend(reason);
        }
    }

    fn check_variables(&mut self, machine: &Machine, points: &Breakpoints) {
        for (point, new) in watched_values(points, machine) {
            if let Some(old) = self
                .watched
                .insert(point, new.clone())
                .filter(|old| *old != new)
            {
                let line = self.line;
                let reason = self.reach(
                    point,
                    points,
                    machine,
                    StopReason::Changed {
                        point,
                        line,
                        old,
                        new,
                    },
                );
                self.reasons.extend(reason);
            }
        }
    }

    /// The reason to stop at a breakpoint that has been reached, if there is one.
    fn reach(
        &mut self,
        number: u32,
        points: &Breakpoints,
        machine: &Machine,
        reason: StopReason,
    ) -> Option<StopReason> {
        let point = &points[&number];
        let holds = point
            .condition
            .as_ref()
            .map(|it| it.holds(machine, point.is_in_code()));
        match holds {
            Some(Err(problem)) => Some(StopReason::BadCondition {
                point: number,
                problem,
            }),
            Some(Ok(false)) => None,
            _ if self.counts_hits && !point.hit() => None,
            _ if let Some(message) = point.message(machine) => {
                self.messages.push(message);
                None
            }
            _ => Some(reason),
        }
    }
}

/// Makes a machine tell of lines, and of the addresses that have breakpoints.
pub(crate) fn arm(machine: &mut Machine, points: &Breakpoints) {
    let addresses = points.values().flat_map(Breakpoint::addresses);
    machine.set_breakpoints(&addresses.copied().collect::<Vec<_>>());
    machine.watch_lines(true);
}

fn watched_values(points: &Breakpoints, machine: &Machine) -> BTreeMap<u32, Vec<BasicValue>> {
    points
        .iter()
        .filter_map(|(&number, point)| Some((number, point.watched()?.read(machine.memory()))))
        .collect()
}
