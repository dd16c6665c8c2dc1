//! Running forwards and backwards under control.

use zeddy_basic::program::HIGHEST_STORED_LINE;
use zeddy_emulator::Emulator;
use zeddy_machine::{Event, Machine};

use crate::evaluate::assignment;
use crate::history::History;
use crate::points::Kind;
use crate::scan::{Points, Scan, current_line};
use crate::{Goal, Names, Point, Reason, stacks};

/// What one [`Debugger::advance`] came to.
#[derive(Debug, Default)]
pub struct Progress {
    /// The machine's events, for whoever else follows the run.
    pub events: Vec<Event>,
    /// Why the program is now paused. Empty if it runs on.
    pub reasons: Vec<Reason>,
}

pub struct Debugger {
    points: Points,
    points_made: u32,
    history: History,
    /// Absent while paused.
    scan: Option<Scan>,
    /// Stepping passes over NMIs, and so over the whole display.
    pub skips_display: bool,
    /// There is a window to type in, so waiting for a key is no reason to stop.
    pub has_keyboard: bool,
}

impl Debugger {
    /// Takes charge of an emulator, and heads for its first BASIC line.
    pub fn new(emulator: &mut Emulator) -> Self {
        let mut debugger = Self {
            points: Points::new(),
            points_made: 0,
            history: History::default(),
            scan: None,
            skips_display: true,
            has_keyboard: false,
        };
        debugger.adopt(emulator);
        debugger.resume(emulator, Goal::Line);
        debugger
    }

    /// Starts the history afresh, for an emulator that has been replaced or moved from outside.
    pub fn adopt(&mut self, emulator: &mut Emulator) {
        arm(emulator.machine_mut(), &self.points);
        self.history = History::default();
        self.history.record(emulator, true);
        if let Some(scan) = &mut self.scan {
            *scan = Scan::new(
                Goal::Continue,
                self.skips_display,
                &self.points,
                emulator.machine(),
            );
        }
    }

    pub fn points(&self) -> impl Iterator<Item = (u32, &Point)> {
        self.points.iter().map(|(&number, point)| (number, point))
    }

    /// Returns the point's number.
    pub fn add(&mut self, emulator: &mut Emulator, point: Point) -> u32 {
        self.points_made += 1;
        self.points.insert(self.points_made, point);
        arm(emulator.machine_mut(), &self.points);
        self.points_made
    }

    pub fn remove(&mut self, emulator: &mut Emulator, number: u32) -> Option<Point> {
        let point = self.points.remove(&number);
        arm(emulator.machine_mut(), &self.points);
        point
    }

    pub fn is_running(&self) -> bool {
        self.scan.is_some()
    }

    pub fn pause(&mut self) {
        self.scan = None;
    }

    /// Sets a goal. [`Self::advance`] does the running.
    pub fn resume(&mut self, emulator: &Emulator, goal: Goal) {
        self.scan = Some(Scan::new(
            goal,
            self.skips_display,
            &self.points,
            emulator.machine(),
        ));
    }

    /// Runs towards the goal, but not past `deadline` or an event.
    pub fn advance(&mut self, emulator: &mut Emulator, deadline: u64) -> Progress {
        let Some(scan) = &mut self.scan else {
            return Progress::default();
        };
        let is_stuck = |machine: &Machine| !self.has_keyboard && machine.prompt().is_some();
        let mut progress = Progress::default();
        // A key wait is still code, which can be stepped through.
        if !scan.is_by_instruction() && is_stuck(emulator.machine()) {
            progress.reasons.push(Reason::Waiting);
        } else {
            let (events, reasons) = scan.advance(emulator.machine_mut(), &self.points, deadline);
            progress = Progress {
                events: events
                    .into_iter()
                    .filter_map(|event| emulator.handle(event))
                    .collect(),
                reasons,
            };
            let troubles = progress
                .events
                .iter()
                .filter_map(|event| emulator.check(event).err());
            progress
                .reasons
                .extend(troubles.map(|error| Reason::Trouble(error.to_string())));
            self.history.record(emulator, false);
        }
        if !progress.reasons.is_empty() {
            self.pause();
        }
        progress
    }

    /// Goes back to the last place where running towards `goal` would have stopped.
    pub fn reverse(&mut self, emulator: &mut Emulator, goal: Goal) -> Vec<Reason> {
        self.pause();
        let (now, frame) = (
            emulator.t_states(),
            emulator.machine().model().frame_t_states(),
        );
        let depth = stacks::gosubs(emulator.memory()).len();
        let mut end = now;
        let found = loop {
            let Some(mut start) = self.history.copy_before(end) else {
                break None;
            };
            if goal.is_z80() {
                // Stepping is slow, and a few frames are enough to come out of the display.
                start = end.saturating_sub(3 * frame).max(self.history.start());
            }
            if let Some(found) = self.last_stop(emulator, goal, depth, start, end.min(now - 1)) {
                break Some(found);
            }
            end = start;
        };
        let (clock, reasons) =
            found.unwrap_or((self.history.start(), vec![Reason::StartOfHistory]));
        self.history.go_back(emulator, clock);
        reasons
    }

    /// The last stop after `start`, and no later than `end`.
    fn last_stop(
        &self,
        emulator: &Emulator,
        goal: Goal,
        depth: usize,
        start: u64,
        end: u64,
    ) -> Option<(u64, Vec<Reason>)> {
        let (mut scan, mut last) = (None, None);
        // A watched variable needs the line before `start` to compare with, so begin a copy earlier.
        let from = if goal.is_z80() {
            start
        } else {
            self.history.copy_before(start).unwrap_or(start)
        };
        self.history
            .replay(emulator.input_log(), from, end, |machine, until| {
                while machine.run_until(from.min(until)).is_some() {}
                while machine.clock() < until {
                    let scan = scan.get_or_insert_with(|| {
                        arm(machine, &self.points);
                        let goal = if goal.is_z80() {
                            Goal::Instruction
                        } else {
                            goal
                        };
                        Scan::new(goal, self.skips_display, &self.points, machine)
                            .at_gosub_depth(depth)
                    });
                    let (_, reasons) = scan.advance(machine, &self.points, until);
                    if !reasons.is_empty() && (start + 1..=end).contains(&machine.clock()) {
                        last = Some((machine.clock(), reasons));
                    }
                }
            });
        last
    }

    /// Goes back to where the history begins.
    pub fn restart(&mut self, emulator: &mut Emulator) {
        self.pause();
        self.history.go_back(emulator, self.history.start());
    }

    /// Does `LET assignment`, such as `A(3)=7`. If it fails, nothing has changed.
    pub fn assign(&mut self, emulator: &mut Emulator, text: &str) -> Result<(), String> {
        let machine = emulator.machine();
        let between_lines = machine
            .firmware()
            .table()
            .is_some_and(|it| [it.line, it.report].contains(&machine.cpu().pc));
        assignment(machine, text, between_lines)?
            .into_iter()
            .for_each(|poke| emulator.apply(poke));
        Ok(())
    }

    pub fn set_register(
        &mut self,
        emulator: &mut Emulator,
        name: &str,
        value: u16,
    ) -> Result<(), String> {
        Names::set_register(emulator.machine_mut().cpu_mut(), name, value)?;
        self.history.record(emulator, true);
        Ok(())
    }

    /// The BASIC line that is about to run, or is running, or ran last.
    pub fn line(machine: &Machine) -> Option<u16> {
        Some(current_line(machine)).filter(|&line| line <= HIGHEST_STORED_LINE)
    }
}

/// Makes a machine tell of lines, and of the addresses that have breakpoints.
fn arm(machine: &mut Machine, points: &Points) {
    let address = |point: &Point| {
        if let Kind::Address(address) = point.kind {
            Some(address)
        } else {
            None
        }
    };
    machine.set_breakpoints(&points.values().filter_map(address).collect::<Vec<_>>());
    machine.watch_lines(true);
}
