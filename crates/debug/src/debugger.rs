//! Running a session forwards and backwards under control.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use zeddy_emulator::internal::{End, Session};
use zeddy_emulator::{Emulator, Error, ErrorKind};
use zeddy_machine::{Event, Machine};

use crate::evaluate::assignment;
use crate::search::{Breakpoints, Search, arm};
use crate::{Breakpoint, Names, StopReason, Until, stacks};

/// Something that moves or changes the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Runs on, so many times over. [`Debugger::advance`] does the running.
    Forward(Until, u32),
    /// Goes back to where running forwards would last have stopped, so many times over.
    Backward(Until, u32),
    /// Goes back to where the history begins.
    Restart,
    /// Does a LET, such as `A(3)=7`.
    Assign(String),
    SetRegister(String, u16),
}

/// The answer to a command that moves the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pause {
    /// Empty at the start of the history.
    pub reasons: Vec<StopReason>,
    /// The place is best shown as an instruction, and not only as a line.
    pub is_at_instruction: bool,
}

/// A [`Command::Forward`] that is under way.
struct Motion {
    search: Search,
    count: u32,
    /// The clock at which it is given up, if there is no window.
    timeout: u64,
}

pub struct Debugger {
    pub names: Names,
    /// Stepping passes over NMIs, and so over the whole display.
    pub skips_display: bool,
    /// Set from a signal handler or another thread, this ends the command that is under way.
    pub pause_request: Arc<AtomicBool>,
    /// Someone can type and watch, so neither a wait for a key nor a long run is a reason to stop.
    has_window: bool,
    points: Breakpoints,
    points_made: u32,
    motion: Option<Motion>,
    pause: Option<Pause>,
    has_paused: bool,
    /// Where the machine was left. If it is found elsewhere, a window has rewound or replaced it.
    clock: u64,
    /// The machine knows of all the breakpoints.
    is_armed: bool,
}

impl Debugger {
    /// Heads for the program's first BASIC line, where the history will begin.
    pub fn new(emulator: &Emulator, names: Names, has_window: bool) -> Self {
        let mut debugger = Self {
            names,
            skips_display: true,
            pause_request: Arc::default(),
            has_window,
            points: Breakpoints::new(),
            points_made: 0,
            motion: None,
            pause: None,
            has_paused: false,
            clock: 0,
            is_armed: false,
        };
        debugger.forward(emulator, Until::Line, 1);
        debugger
    }

    pub fn breakpoints(&self) -> &Breakpoints {
        &self.points
    }

    /// Returns the breakpoint's number.
    pub fn add(&mut self, point: Breakpoint) -> u32 {
        self.points_made += 1;
        self.points.insert(self.points_made, point);
        self.is_armed = false;
        self.points_made
    }

    pub fn remove(&mut self, number: u32) {
        self.points.remove(&number);
    }

    pub fn is_running(&self) -> bool {
        self.motion.is_some()
    }

    /// Where and why the last command stopped, once.
    pub fn take_pause(&mut self) -> Option<Pause> {
        self.pause.take()
    }

    /// If it fails, nothing has changed.
    pub fn execute(&mut self, session: &mut Session, command: Command) -> Result<(), String> {
        let emulator = &mut session.emulator;
        match command {
            Command::Forward(Until::Return, _) if stacks::gosubs(emulator.memory()).is_empty() => {
                return Err(
                    "the program is not in a subroutine; `finishi` leaves a Z80 routine".into(),
                );
            }
            Command::Forward(until, count) => self.forward(emulator, until, count),
            Command::Backward(until, count) => {
                let (clock, reasons) = self.search_history(session, until, count);
                if clock < session.emulator.t_states() {
                    session.go_back(clock);
                }
                self.stop(&mut session.emulator, reasons, until.is_z80());
            }
            Command::Restart => {
                session.go_back(0);
                self.stop(&mut session.emulator, Vec::new(), false);
            }
            Command::Assign(text) => assignment(emulator.machine(), &text)?
                .into_iter()
                .for_each(|poke| emulator.apply(poke)),
            Command::SetRegister(name, value) => {
                Names::set_register(emulator.machine_mut().cpu_mut(), &name, value)?;
                emulator.note_change();
            }
        }
        Ok(())
    }

    fn forward(&mut self, emulator: &Emulator, until: Until, count: u32) {
        (self.pause, self.clock, self.is_armed) = (None, emulator.t_states(), false);
        self.motion = Some(Motion {
            search: Search::new(until, self.skips_display, &self.points, emulator.machine()),
            count,
            timeout: emulator.deadline(),
        });
    }

    /// [`Session::advance`], for the command that is under way. It comes back early at a stop.
    pub fn advance(&mut self, session: &mut Session, deadline: u64) -> Option<Event> {
        let Motion {
            search,
            count,
            timeout,
        } = self.motion.as_mut()?;
        if self.clock != session.emulator.t_states() {
            search.restart(&self.points, session.emulator.machine());
            self.is_armed = false;
        }
        if !std::mem::replace(&mut self.is_armed, true) {
            arm(session.emulator.machine_mut(), &self.points);
        }
        let outcome = session.advance_with(deadline, &mut |machine, end| loop {
            // A key wait is still code, which can be stepped through.
            let is_stuck = !self.has_window && !search.until.is_z80() && machine.prompt().is_some();
            if search.reasons.is_empty() && self.pause_request.swap(false, Ordering::Relaxed) {
                search.reasons.push(StopReason::Paused);
            } else if search.reasons.is_empty() && is_stuck {
                search.reasons.push(StopReason::Waiting);
            }
            let event = search.advance(machine, &self.points, end);
            let repeats =
                search.reasons == [StopReason::Arrived] && *count > 1 && !machine.has_events();
            if repeats {
                *count -= 1;
                search.restart(&self.points, machine);
            }
            if event.is_some() || !repeats {
                break event;
            }
        });
        let emulator = &mut session.emulator;
        self.clock = emulator.t_states();
        let is_late = !self.has_window && self.clock >= *timeout && search.reasons.is_empty();
        let failure = match &outcome {
            Err(End::Complete) => Some(Error::new(
                ErrorKind::Timeout,
                "the run has had all its --frames",
            )),
            Err(end) => Some(Error::from(*end)),
            Ok(_) if is_late => Some(emulator.timeout_error()),
            Ok(event) => event.as_ref().and_then(|event| emulator.check(event).err()),
        };
        search
            .reasons
            .extend(failure.map(|error| StopReason::Failed(error.to_string())));

        let machine = emulator.machine();
        let has_no_first_line = machine.prompt().is_some()
            || (machine.firmware().table().is_none() && !machine.is_launching());
        if !search.reasons.is_empty() && (outcome.is_err() || !machine.has_events()) {
            let (reasons, is_z80) = (std::mem::take(&mut search.reasons), search.until.is_z80());
            self.stop(emulator, reasons, is_z80);
        } else if !self.has_paused && has_no_first_line {
            self.stop(emulator, Vec::new(), true);
        }
        outcome.ok().flatten()
    }

    fn stop(&mut self, emulator: &mut Emulator, reasons: Vec<StopReason>, is_z80: bool) {
        if !std::mem::replace(&mut self.has_paused, true) {
            emulator.start_history();
        }
        let is_in_code = |reason: &StopReason| match reason {
            StopReason::Accessed { .. } | StopReason::Failed(_) | StopReason::Paused => true,
            StopReason::Breakpoint(_) | StopReason::BadCondition { .. } => {
                !stacks::is_at_line(emulator.machine())
            }
            _ => false,
        };
        self.motion = None;
        self.pause = Some(Pause {
            is_at_instruction: is_z80 || reasons.iter().any(is_in_code),
            reasons,
        });
    }

    /// The clock and the reasons of the stop that is `count` stops ago, or of a breakpoint since.
    fn search_history(
        &self,
        session: &Session,
        until: Until,
        count: u32,
    ) -> (u64, Vec<StopReason>) {
        let emulator = &session.emulator;
        let (now, first) = (
            emulator.t_states(),
            emulator.timeline().start().unwrap_or(0),
        );
        let is_cancelled =
            || self.pause_request.load(Ordering::Relaxed) || session.stop.cause().is_some();
        let origin = Search::new(until, self.skips_display, &self.points, emulator.machine());
        let (mut left, mut end) = (count as usize, now);
        // Stepping is slow, so it tries a short stretch of the past first, and then longer ones.
        let frame = emulator.frame_t_states();
        let mut length = frame * if until.is_z80() { 2 } else { 32 };
        while end > first {
            let start = end.saturating_sub(length).max(first);
            // A lead-in lets stepping come out of the display, and a watched variable be read.
            let lead_in = if until.is_z80() {
                2 * frame
            } else {
                64 * frame
            };
            let from = start.saturating_sub(lead_in);
            let (mut search, mut stops) = (None, VecDeque::new());
            emulator.replay_history(from, end.min(now - 1), |machine: &mut Machine, to| {
                while !is_cancelled() && machine.run_until(from.min(to)).is_some() {}
                while !is_cancelled() && (machine.clock() < to || machine.has_events()) {
                    let search =
                        search.get_or_insert_with(|| origin.replayed(&self.points, machine));
                    search.advance(machine, &self.points, to);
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
            });
            if is_cancelled() {
                self.pause_request.store(false, Ordering::Relaxed);
                return (now, vec![StopReason::Paused]);
            }
            left -= stops.len();
            match stops.pop_front() {
                Some(stop) if left == 0 || stop.1 != [StopReason::Arrived] => return stop,
                _ => (end, length) = (start, (2 * length).min(256 * frame)),
            }
        }
        (first, vec![StopReason::StartOfHistory])
    }
}
