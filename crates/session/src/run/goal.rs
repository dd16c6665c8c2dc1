//! Running until something is so. The facade and the scenario runner both wait this way.

use std::borrow::BorrowMut;
use std::ops::RangeInclusive;

use zeddy_basic::{Memory, screen, word_at};
use zeddy_machine::{Activity, Event, Machine, Prompt, T_STATES_PER_SECOND};

use crate::run::pattern::Pattern;
use crate::run::session::{End, Session};
use crate::{Emulator, Error, ErrorKind};

/// Judges each event on the way to a goal, as [`Emulator::check`] does. An error ends the wait.
pub type EventCheck<'a> = &'a mut dyn FnMut(&mut Emulator, &Event) -> Result<(), Error>;

/// Where a run is to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The firmware waits for a key, and nothing is queued for it.
    Wait,
    /// It waits at an INPUT.
    Input,
    /// It waits with a report on the screen.
    Report,
    /// This is on the screen.
    Text(Pattern),
    /// This BASIC line is about to run.
    Line(u16),
    /// The instruction at this address is about to run.
    Address(u16),
    /// Memory holds all of these.
    Memory(Vec<MemoryValue>),
}

/// A byte or a word that is waited for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryValue {
    /// Its first byte.
    pub address: u16,
    /// It has two bytes, low first.
    pub is_word: bool,
    /// The values that will do.
    pub values: RangeInclusive<u16>,
}

impl MemoryValue {
    fn are_all_in(all: &[Self], memory: &Memory) -> bool {
        all.iter().all(|it| {
            let mask = if it.is_word { 0xFFFF } else { 0xFF };
            it.values.contains(&(word_at(memory, it.address) & mask))
        })
    }
}

impl Goal {
    fn describe(&self, emulator: &Emulator) -> String {
        match self {
            Self::Wait => "a wait for a key".into(),
            Self::Input => "an INPUT".into(),
            Self::Report => "a report".into(),
            Self::Text(pattern) => format!("the text {pattern}"),
            Self::Line(line) => emulator.line_name(*line),
            Self::Address(address) => format!("address ${address:04X}"),
            Self::Memory(_) => "those contents of memory".into(),
        }
    }
}

impl<E: BorrowMut<Emulator>> Session<E> {
    /// Runs until the program has loaded, and has started if it is to. The machine gives up a
    /// load that takes too long.
    pub fn finish_launch(&mut self) -> Result<(), Error> {
        while self.emulator().machine.is_launching() {
            self.advance_checked(u64::MAX, &mut Emulator::check)?;
        }
        Ok(())
    }

    /// [`Self::advance`], with the event judged by `check`.
    pub fn advance_checked(
        &mut self,
        deadline: u64,
        check: EventCheck,
    ) -> Result<Option<Event>, Error> {
        let event = self.advance(deadline)?;
        if let Some(event) = &event {
            check(self.emulator_mut(), event)?;
        }
        Ok(event)
    }

    /// Runs to the first instruction boundary at or after `clock`.
    pub fn run_to_clock(&mut self, clock: u64, check: EventCheck) -> Result<(), Error> {
        while self.advance_checked(clock, check)?.is_some() {}
        Ok(())
    }

    /// Runs to a goal. It is an error to come to `deadline`, or to a wait that nothing will end.
    pub fn run_to(&mut self, goal: &Goal, deadline: u64, check: EventCheck) -> Result<(), Error> {
        match *goal {
            Goal::Text(_) | Goal::Line(_) => self.emulator_mut().machine.watch_lines(true),
            Goal::Address(address) => {
                self.emulator_mut().machine.set_breakpoints(&[address]);
                let result = self.wait_for(goal, deadline, check);
                self.emulator_mut().machine.set_breakpoints(&[]);
                return result;
            }
            _ => {}
        }
        self.wait_for(goal, deadline, check)
    }

    /// [`Self::advance`], one instruction at a time, stopping as soon as `is_reached`.
    fn step_until(
        &mut self,
        deadline: u64,
        is_reached: &dyn Fn(&Machine) -> bool,
    ) -> Result<Option<Event>, End> {
        self.advance_with(deadline, &mut |machine, until| loop {
            let event = machine.take_event();
            if event.is_some() || machine.clock() >= until || is_reached(machine) {
                return event;
            }
            machine.step(&mut ());
        })
    }

    fn wait_for(&mut self, goal: &Goal, deadline: u64, check: EventCheck) -> Result<(), Error> {
        let start = self.emulator().t_states();
        let (mut event, mut last_line_at) = (None, None);
        loop {
            let emulator = self.emulator();
            if emulator.has_taken_input()
                && emulator.has_reached(goal, event.as_ref(), last_line_at)
            {
                return Ok(());
            }
            // A key that is held may yet end the wait.
            if emulator.machine.prompt().is_some() && emulator.machine.held_keys().is_empty() {
                let message = format!(
                    "the program never came to {}: it {}",
                    goal.describe(emulator),
                    emulator.situation()
                );
                return Err(Error::new(ErrorKind::Stopped, message));
            }
            if emulator.t_states() >= deadline {
                let seconds = deadline.saturating_sub(start).div_ceil(T_STATES_PER_SECOND);
                let message = format!(
                    "the program did not come to {} in {seconds} s of emulated time: it {}",
                    goal.describe(emulator),
                    emulator.situation()
                );
                return Err(Error::new(ErrorKind::Timeout, message));
            }
            let next_look = emulator.t_states() + emulator.frame_t_states();
            event = match goal {
                // A value may last only from one instruction to the next.
                Goal::Memory(values) if emulator.has_taken_input() => {
                    let is_reached =
                        |machine: &Machine| MemoryValue::are_all_in(values, machine.memory());
                    self.step_until(deadline.min(next_look), &is_reached)?
                }
                _ => self.advance(deadline.min(next_look))?,
            };
            if let Some(event) = &event {
                check(self.emulator_mut(), event)?;
            }
            if matches!(event, Some(Event::Line(_))) {
                last_line_at = Some(self.emulator().t_states());
            }
        }
    }
}

impl Emulator {
    /// What the machine is doing, to follow "the program".
    pub fn situation(&self) -> String {
        let line = self.current_line();
        let at_line = line.map_or(String::new(), |line| {
            format!(" at {}", self.line_name(line))
        });
        match self.machine.prompt() {
            Some(Prompt::Input { .. }) => format!("waits for INPUT{at_line}"),
            Some(Prompt::Report(report)) => {
                format!(
                    "has stopped with report {report} ({})",
                    self.explain(report)
                )
            }
            Some(Prompt::Command) => "is not running, and the editor waits".into(),
            None if matches!(
                self.machine.activity(),
                Activity::Waiting(_) | Activity::Editing
            ) =>
            {
                format!("is still taking keys{at_line}")
            }
            None if self.machine.activity() == Activity::Starting => {
                "is gone, and the machine is starting again".into()
            }
            None => format!("is still running{at_line}"),
        }
    }

    /// Until the replies and commands have gone in, the screen is still the one that asked for them.
    fn has_taken_input(&self) -> bool {
        let is_editing = matches!(
            self.machine.activity(),
            Activity::Waiting(_) | Activity::Editing
        );
        self.machine.replies_left() == 0 && !(is_editing && self.machine.is_typing())
    }

    fn has_reached(&self, goal: &Goal, event: Option<&Event>, last_line_at: Option<u64>) -> bool {
        let prompt = self.machine.prompt();
        match goal {
            Goal::Wait => prompt.is_some(),
            Goal::Input => matches!(prompt, Some(Prompt::Input { .. })),
            Goal::Report => matches!(prompt, Some(Prompt::Report(_))),
            Goal::Line(line) => event == Some(&Event::Line(*line)),
            Goal::Address(address) => event == Some(&Event::Breakpoint(*address)),
            Goal::Memory(values) => MemoryValue::are_all_in(values, self.memory()),
            Goal::Text(pattern) => {
                // BASIC is left to finish its statement, so that no PRINT is caught half done.
                let is_recent = |clock| self.t_states() < clock + T_STATES_PER_SECOND;
                let is_in_statement = self.machine.activity() == Activity::Running
                    && !matches!(event, Some(Event::Line(_)))
                    && last_line_at.is_some_and(is_recent);
                !is_in_statement && pattern.is_on(&screen::cells(&self.machine.basic_memory()))
            }
        }
    }
}
