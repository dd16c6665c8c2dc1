//! Where machine code's time goes. It follows each instruction from a USR on, and leaves BASIC and
//! the rows of the picture to the fast paths.

use std::collections::BTreeMap;
use std::path::PathBuf;

use zeddy_basic::{Memory, charset::token, sysvars, word_at};
use zeddy_machine::{Event, Machine};
use zeddy_session::Emulator;
use zeddy_session::Observer;
use zeddy_z80::{Bus, Z80};

use super::free_memory::FreeMemory;
use super::routines::Routines;
use crate::stacks;
use crate::stacks::RAM_START;
use crate::symbols::debug_info::DebugInfo;
use crate::symbols::source_map::SourceLine;
use crate::z80::calls::{CallStack, Step};
use crate::z80::opcodes;
use crate::z80::opcodes::Branch;

/// From here up, the ULA takes what is fetched for characters.
const DISPLAY_START: u16 = 0xC000;
const HALT: u8 = 0x76;
/// A move of SP by more than this is to another stack.
const LARGEST_FRAME: u16 = 0x400;

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub runs: u64,
    pub t_states: u64,
}

/// The most of the stack that has been in use.
#[derive(Clone, Copy, Default)]
pub(super) struct DeepestStack {
    pub bytes: u16,
    pub sp: u16,
    /// A node of [`Routines`].
    pub routine: usize,
    /// With what the display pushes.
    pub bytes_in_display: u16,
}

/// Which instructions count towards the deepest stack.
#[derive(Clone, Copy, PartialEq)]
enum Measured {
    All,
    /// None until this routine starts.
    Before(u16),
    UntilReturn,
    NoMore,
}

/// Something for the trace.
pub(super) enum Visit {
    Line(SourceLine),
    /// Of a routine that has no source.
    Call(u16),
}

pub struct CodeProfile {
    pub(super) info: DebugInfo,
    pub(super) routines: Routines,
    /// By address. The time is the instruction's own, with none of the display's.
    pub(super) instructions: Vec<Cost>,
    pub(super) display_t_states: u64,
    pub(super) deepest: DeepestStack,
    /// Only measured if it is there.
    pub(super) free: Option<FreeMemory>,
    /// With their clocks. Only kept if it is there.
    pub(super) visits: Option<Vec<(u64, Visit)>>,
    /// Only while instructions are followed.
    calls: Option<CallStack>,
    /// The clock and PC at which they were last left. A scenario's call moves them.
    left_at: (u64, u16),
    line_has_usr: bool,
    measured: Measured,
    /// What ran last, but for the display: its address, and its routine unless it was BASIC's.
    last: (u16, Option<usize>),
    /// SP where the program's stack starts, and SP now.
    stack: Option<(u16, u16)>,
}

impl CodeProfile {
    pub fn new(info: DebugInfo) -> Self {
        Self {
            info,
            routines: Routines::default(),
            instructions: vec![Cost::default(); 0x10000],
            display_t_states: 0,
            deepest: DeepestStack::default(),
            free: None,
            visits: None,
            calls: None,
            left_at: (0, 0),
            line_has_usr: false,
            measured: Measured::All,
            last: (0, None),
            stack: None,
        }
    }

    /// Measures the stack from now on or, given a routine, from its start to its return.
    pub fn measure_stack_afresh(&mut self, routine: Option<u16>) {
        (self.deepest, self.stack) = Default::default();
        self.measured = routine.map_or(Measured::All, Measured::Before);
    }

    /// Keeps the least free memory from now on, which costs speed.
    pub fn measure_free_memory(&mut self) {
        self.free.get_or_insert_default();
    }

    /// In bytes, if it is measured and a BASIC line has run.
    pub fn least_free_memory(&self) -> Option<u16> {
        Some(self.free.as_ref()?.least?.bytes)
    }

    /// In bytes, without what the display pushes.
    pub fn deepest_stack(&self) -> u16 {
        self.deepest.bytes
    }

    /// How often each line that made code has run, by its file and its number.
    pub fn line_counts(&self) -> BTreeMap<PathBuf, BTreeMap<u32, u64>> {
        let mut files = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (line, cost) in self.lines() {
            let path = self.info.source_map.file(line.file).path.clone();
            files
                .entry(path)
                .or_default()
                .insert(line.number, cost.runs);
        }
        files
    }

    /// A macro's time goes to the line that uses it, and its own lines only have their runs.
    pub(super) fn lines(&self) -> BTreeMap<SourceLine, Cost> {
        let source_map = &self.info.source_map;
        let mut lines = BTreeMap::<_, Cost>::new();
        for (&address, code) in source_map.code() {
            let start = usize::from(address);
            let own = self.instructions[start..].iter().take(code.size.into());
            let is_first = code.is_prologue || source_map.starts_line(address);
            let (runs, cost) = (
                self.instructions[start].runs,
                lines.entry(code.line).or_default(),
            );
            cost.runs += if is_first { runs } else { 0 };
            cost.t_states += own.map(|it| it.t_states).sum::<u64>();
            if let Some(definition) = code.definition {
                lines.entry(definition).or_default().runs += runs;
            }
        }
        lines
    }

    /// Whether machine code is running, or may be before the next BASIC line.
    fn may_be_in_code(&mut self, machine: &Machine) -> bool {
        if stacks::is_between_lines(machine) {
            let start = word_at(machine.memory(), sysvars::NXTLIN);
            let line = machine.memory().iter().skip(usize::from(start) + 4);
            let mut line = line.take(word_at(machine.memory(), start.wrapping_add(2)).into());
            self.line_has_usr = stacks::is_at_line(machine) && line.any(|&code| code == token::USR);
        }
        let is_under_way = self.calls.is_some() && self.last.1.is_some();
        let is_called = self.measured == Measured::Before(machine.cpu().pc);
        self.line_has_usr || is_under_way || is_called || stacks::is_in_code(machine)
    }

    /// `before` is the processor as it was at `start`.
    #[inline]
    fn count(
        &mut self,
        calls: &mut CallStack,
        step: &Step,
        before: &Z80,
        start: u64,
        machine: &Machine,
    ) {
        let (elapsed, memory) = (machine.clock() - start, machine.memory());
        // A halted processor has its PC past the HALT.
        let pc = step.pc.wrapping_sub(before.halted.into());
        let mut is_new = !before.halted;
        let mut own = 0;
        if calls.nmis() == 0 {
            is_new &= !(self.last.0 == pc && opcodes::repeats(memory, pc));
            self.last = (pc, self.routines.running(pc));
            if let Some(routine) = self.last.1 {
                own = if step.is_followed_by_nmi {
                    t_states_alone(before, memory).min(elapsed)
                } else {
                    elapsed
                };
                self.routines.charge(routine, own);
                self.measure_stack(step, routine);
            }
            if is_new
                && pc >= RAM_START
                && let Some(visits) = &mut self.visits
            {
                let line = self
                    .info
                    .source_map
                    .line_at(pc)
                    .filter(|_| self.info.source_map.starts_line(pc));
                visits.extend(line.map(|line| (start, Visit::Line(line))));
            }
        } else if let (Some(_), Some((top, _))) = (self.last.1, self.stack) {
            let bytes = Some(top.wrapping_sub(step.sp))
                .filter(|&bytes| bytes < self.deepest.bytes.saturating_add(LARGEST_FRAME));
            self.deepest.bytes_in_display = self.deepest.bytes_in_display.max(bytes.unwrap_or(0));
        }
        self.charge_display(elapsed - own);
        let cost = &mut self.instructions[usize::from(pc)];
        cost.runs += u64::from(is_new);
        cost.t_states += own;

        let was_in_nmi = calls.nmis() > 0;
        calls.follow(step, machine);
        if step.branch.is_some() && !was_in_nmi {
            let entered = self.routines.follow(calls, step, memory, &self.info);
            let entry = entered.filter(|&entry| self.info.source_map.line_at(entry).is_none());
            if let (Some(visits), Some(entry)) = (&mut self.visits, entry) {
                visits.push((machine.clock(), Visit::Call(entry)));
            }
        }
    }

    fn charge_display(&mut self, t_states: u64) {
        if self.last.1.is_some() {
            self.display_t_states += t_states;
        }
    }

    #[inline]
    fn measure_stack(&mut self, step: &Step, routine: usize) {
        match self.measured {
            Measured::Before(start) if start == step.pc => self.measured = Measured::UntilReturn,
            Measured::Before(_) | Measured::NoMore => return,
            Measured::All | Measured::UntilReturn => {}
        }
        let (top, sp) = self.stack.get_or_insert((step.sp, step.sp));
        let is_another = step.next_sp.abs_diff(*sp) > LARGEST_FRAME;
        *sp = step.next_sp;
        *top = if is_another { *sp } else { *top };
        if self.measured == Measured::UntilReturn
            && *sp > *top
            && step.branch == Some(Branch::Return)
        {
            self.measured = Measured::NoMore;
        }
        let bytes = top.saturating_sub(*sp);
        if bytes > self.deepest.bytes {
            self.deepest = DeepestStack {
                bytes,
                sp: *sp,
                routine,
                ..self.deepest
            };
        }
    }
}

impl Observer for CodeProfile {
    fn begin(&mut self, emulator: &mut Emulator) {
        emulator.machine_mut().watch_lines(true);
        self.calls = None;
    }

    fn follows_instructions(&self) -> bool {
        true
    }

    fn run(
        &mut self,
        machine: &mut Machine,
        end: u64,
        run: &mut dyn FnMut(&mut Machine, u64) -> Option<Event>,
        is_debugged: bool,
    ) -> Option<Event> {
        if self.left_at != (machine.clock(), machine.cpu().pc) {
            self.calls = None;
        }
        if !self.may_be_in_code(machine) {
            self.calls = None;
            return match &mut self.free {
                Some(free) => free.run(machine, end, run),
                None => run(machine, end),
            };
        }
        let mut calls = self.calls.take().unwrap_or_else(|| {
            (self.last, self.stack) = ((0, None), None);
            let calls = CallStack::guess(machine);
            self.routines.restart(&calls, machine.memory());
            calls
        });
        let mut event = None;
        while event.is_none() && !machine.has_events() && machine.clock() < end {
            if let Some(free) = &mut self.free {
                free.measure(machine);
            }
            let (before, start) = (machine.cpu().clone(), machine.clock());
            if calls.nmis() > 0
                && !is_debugged
                && let Some(t_states) = rest_of_row(&before, machine.memory())
            {
                event = run(machine, end.min(start + t_states));
                self.charge_display(machine.clock() - start);
                continue;
            }
            let step = match is_debugged {
                true => Step::infer(machine, |machine| event = run(machine, start + 1)),
                false => Step::run(machine, |_, _, _| ()),
            };
            if machine.clock() == start {
                break;
            }
            self.count(&mut calls, &step, &before, start, machine);
        }
        (self.calls, self.left_at) = (Some(calls), (machine.clock(), machine.cpu().pc));
        event.or_else(|| run(machine, 0))
    }
}

/// For how long the processor will only be showing characters, or halted after them.
#[inline]
fn rest_of_row(cpu: &Z80, memory: &Memory) -> Option<u64> {
    if cpu.pc < DISPLAY_START {
        return None;
    }
    let row = &memory[usize::from(cpu.pc & 0x7FFF)..0x8000];
    let characters = if cpu.halted {
        0
    } else {
        row.iter()
            .take(0x40)
            .take_while(|&&code| code & 0x40 == 0)
            .count()
    };
    let halts = cpu.halted || row.get(characters) == Some(&HALT);
    // /INT comes when R takes A6 low.
    let fetches = match (cpu.iff1, usize::from(cpu.r() & 0x7F)) {
        (true, r @ 0x40..) if halts => 0x81 - r,
        (true, r @ 0x40..) => characters.min(0x81 - r),
        (true, _) => 0,
        (false, _) => characters,
    };
    (fetches > 0).then_some(4 * fetches as u64)
}

/// What an instruction takes when no NMI makes it wait, by running it again on a copy.
fn t_states_alone(cpu: &Z80, memory: &Memory) -> u64 {
    struct Timer<'a>(&'a Memory, u64);
    impl Timer<'_> {
        fn cycle(&mut self, t_states: u8, address: u16) -> u8 {
            self.1 += u64::from(t_states);
            self.0[usize::from(address)]
        }
    }
    #[rustfmt::skip]
    impl Bus for Timer<'_> {
        fn fetch(&mut self, address: u16, _: u16) -> u8 { self.cycle(4, address) }
        fn fetch_halted(&mut self, address: u16, _: u16) { self.cycle(4, address); }
        fn read(&mut self, address: u16) -> u8 { self.cycle(3, address) }
        fn write(&mut self, address: u16, _: u8) { self.cycle(3, address); }
        fn input(&mut self, port: u16) -> u8 { self.cycle(4, port) }
        fn output(&mut self, port: u16, _: u8) { self.cycle(4, port); }
        fn idle(&mut self, address: u16, t_states: u8) { self.cycle(t_states, address); }
        fn acknowledge_interrupt(&mut self, address: u16, _: u16) -> u8 { self.cycle(6, address) }
    }

    let mut timer = Timer(memory, 0);
    cpu.clone().step(&mut timer);
    timer.1
}
