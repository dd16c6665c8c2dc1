//! Running a session forwards and backwards under control.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use zeddy_machine::{Event, Machine};
use zeddy_session::{Emulator, Error};
use zeddy_session::{End, Session};
use zeddy_session::{Remedy, phrase};

use super::backtrace::StackFrame;
use super::backtrace::{self, KnownStacks};
use super::breakpoint::Breakpoint;
use super::change::{self, Target};
use super::hits::HitCondition;
use super::reason::StopReason;
use super::reverse;
use super::search::Until;
use super::search::{Breakpoints, Rules, Search, arm};
use crate::expression::evaluation::{Evaluation, Expression, Location};
use crate::stacks;
use crate::symbols::debug_info::{DebugInfo, Scope};
use crate::z80::calls::CallStack;

/// The number of the breakpoint that [`Command::RunTo`] heads for. The user's count from 1.
const DESTINATION: u32 = 0;

/// Something that moves or changes the machine.
#[derive(Clone, Debug)]
pub enum Command {
    /// Runs on, so many times over. [`Debugger::advance`] does the running.
    Forward(Until, u32),
    /// Runs on to a place, unless something stops the program before.
    RunTo(Box<Breakpoint>),
    /// Goes back to where running forwards would last have stopped, so many times over.
    Backward(Until, u32),
    /// Goes back to where the history begins.
    Restart,
    /// Such as `A(3)=7` in BASIC, or `hl=screen` or `lives=3` in machine code.
    Assign(String, Scope),
    Store(Location, i64),
    Poke(u16, Vec<u8>),
}

/// The answer to a command that moves the machine.
#[derive(Clone, Debug, PartialEq)]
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
    pub info: DebugInfo,
    /// Stepping passes over NMIs, and so over the whole display.
    pub skips_display: bool,
    /// Set from a signal handler or another thread, this ends the command that is under way.
    pub pause_request: Arc<AtomicBool>,
    /// How many requests to pause or to end have yet to be taken from an editor. Going back takes
    /// no requests, so it gives up while there are any.
    pub waiting_interruptions: Arc<AtomicUsize>,
    /// Someone can type and watch, so neither a wait for a key nor a long run is a reason to stop.
    pub has_window: bool,
    points: Breakpoints,
    points_made: u32,
    motion: Option<Motion>,
    pause: Option<Pause>,
    has_paused: bool,
    /// The last stop was one that Z80 commands made, even if in the interpreter.
    stopped_in_code: bool,
    messages: Vec<String>,
    stacks: KnownStacks,
    /// Where the machine was left. If it is found elsewhere, a window has rewound or replaced it.
    clock: u64,
    /// The machine knows of all the breakpoints.
    is_armed: bool,
}

impl Debugger {
    /// Heads for the program's first line, where the history will begin.
    pub fn new(emulator: &Emulator, info: DebugInfo, has_window: bool) -> Self {
        let mut debugger = Self {
            info,
            skips_display: true,
            pause_request: Arc::default(),
            waiting_interruptions: Arc::default(),
            has_window,
            points: Breakpoints::new(),
            points_made: 0,
            motion: None,
            pause: None,
            has_paused: false,
            stopped_in_code: false,
            messages: Vec::new(),
            stacks: KnownStacks::default(),
            clock: 0,
            is_armed: false,
        };
        debugger.forward(emulator, Until::Line, 1);
        debugger
    }

    pub fn breakpoints(&self) -> &BTreeMap<u32, Breakpoint> {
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

    /// Lets a breakpoint be passed so many more times.
    pub(crate) fn ignore(&mut self, number: u32, count: u32) {
        if let Some(point) = self.points.get_mut(&number) {
            point.hit_condition = Some(HitCondition::From(point.hits.get() + u64::from(count) + 1));
        }
    }

    pub fn is_running(&self) -> bool {
        self.motion.is_some()
    }

    pub fn has_pause(&self) -> bool {
        self.pause.is_some()
    }

    /// The reasons to stop that there would have been on coming to where the machine is.
    pub fn reasons_here(&mut self, machine: &Machine) -> Vec<StopReason> {
        let mut search = Search::new(
            Until::Breakpoint,
            self.rules(),
            machine,
            CallStack::default(),
        );
        let line = stacks::is_at_line(machine).then(|| Event::Line(stacks::current_line(machine)));
        for event in line
            .into_iter()
            .chain([Event::Breakpoint(machine.cpu().pc)])
        {
            search.handle(&event, machine, &self.points);
        }
        self.messages.append(&mut search.messages);
        search.reasons
    }

    /// Where and why the last command stopped, once.
    pub fn take_pause(&mut self) -> Option<Pause> {
        self.pause.take()
    }

    /// What breakpoints have logged since this was last called.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// Whether the program is to be seen as machine code, where it has stopped.
    pub fn is_in_code(&self, machine: &Machine) -> bool {
        self.stopped_in_code || stacks::is_in_code(machine)
    }

    pub fn evaluate(
        &self,
        machine: &Machine,
        text: &str,
        scope: Scope,
    ) -> Result<Evaluation, String> {
        Expression::new(text, &self.info, scope).evaluate(machine, self.is_in_code(machine))
    }

    /// The register or the bytes that an expression names, unless it is BASIC's.
    pub fn location(&self, machine: &Machine, text: &str, scope: Scope) -> Option<Location> {
        Expression::new(text, &self.info, scope).location(machine, self.is_in_code(machine))
    }

    /// What `set` or `watch` means by an expression. A mistyped name is an error.
    pub(crate) fn target(
        &self,
        machine: &Machine,
        text: &str,
        scope: Scope,
    ) -> Result<Target, String> {
        Target::of(text, machine, &self.info, scope, self.is_in_code(machine))
    }

    /// Innermost first.
    pub fn backtrace(&mut self, emulator: &Emulator) -> Vec<StackFrame> {
        let calls = self
            .is_in_code(emulator.machine())
            .then(|| self.calls(emulator));
        backtrace::frames(emulator.machine(), calls)
    }

    /// If it fails, nothing has changed.
    pub fn execute(&mut self, session: &mut Session, command: Command) -> Result<(), String> {
        let emulator = &mut session.emulator;
        let is_in_source =
            stacks::is_in_code(emulator.machine()) && !self.info.source_map.is_empty();
        match command {
            Command::Forward(Until::Return, _)
                if !is_in_source && stacks::gosubs(emulator.memory()).is_empty() =>
            {
                return Err(
                    "the program is not in a subroutine; `finishi` leaves a Z80 routine".into(),
                );
            }
            Command::Forward(until, count) => self.forward(emulator, until, count),
            Command::RunTo(place) => {
                self.forward(emulator, Until::Breakpoint, 1);
                self.points.insert(DESTINATION, *place);
            }
            Command::Backward(until, count) => self.backward(session, until, count),
            Command::Restart => {
                self.points.values().for_each(|point| point.hits.set(0));
                self.go_back(session, 0, Vec::new(), false);
            }
            Command::Assign(text, scope) => self.assign(emulator, &text, scope)?,
            Command::Store(location, value) => change::store(emulator, location, value)?,
            Command::Poke(address, bytes) => change::poke(emulator, address, &bytes)?,
        }
        Ok(())
    }

    fn assign(&self, emulator: &mut Emulator, text: &str, scope: Scope) -> Result<(), String> {
        let (name, value) = text.split_once('=').unwrap_or_default();
        match self.target(emulator.machine(), name, scope)? {
            Target::Basic => change::assign(emulator, text),
            Target::Array(_) => Err(format!(
                "`{0}` is an array; set one element, such as {0}[0]",
                name.trim()
            )),
            Target::One(location) => {
                let value = self.info.integer(value, emulator.machine(), scope)?;
                change::store(emulator, location, value)
            }
        }
    }

    fn rules(&self) -> Rules<'_> {
        Rules {
            points: &self.points,
            source_map: &self.info.source_map,
            skips_display: self.skips_display,
        }
    }

    fn calls(&mut self, emulator: &Emulator) -> CallStack {
        self.has_jumped(emulator);
        self.stacks.now(emulator)
    }

    /// Whether a window has rewound or replaced the machine since this was last asked.
    fn has_jumped(&mut self, emulator: &Emulator) -> bool {
        let has_jumped = std::mem::replace(&mut self.clock, emulator.t_states()) != self.clock;
        if has_jumped {
            (self.stacks, self.is_armed) = (KnownStacks::default(), false);
        }
        has_jumped
    }

    fn forward(&mut self, emulator: &Emulator, until: Until, count: u32) {
        let awaits_return = until == Until::InstructionAfterReturn
            || (until == Until::Return && stacks::is_in_code(emulator.machine()));
        let calls = if awaits_return {
            self.calls(emulator)
        } else {
            CallStack::default()
        };
        self.has_jumped(emulator);
        self.points.remove(&DESTINATION);
        (self.pause, self.is_armed) = (None, false);
        self.motion = Some(Motion {
            search: Search::new(until, self.rules(), emulator.machine(), calls),
            count,
            timeout: emulator.deadline(),
        });
    }

    fn backward(&mut self, session: &mut Session, until: Until, count: u32) {
        let emulator = &session.emulator;
        let passes_calls = until == Until::LineOverCall && stacks::is_in_code(emulator.machine());
        let calls = if passes_calls {
            self.calls(emulator)
        } else {
            CallStack::default()
        };
        self.points.remove(&DESTINATION);
        let origin = Search::new(until, self.rules(), emulator.machine(), calls);
        let is_cancelled = || {
            self.pause_request.load(Ordering::Relaxed)
                || self.waiting_interruptions.load(Ordering::Relaxed) > 0
                || session.stop.cause().is_some()
        };
        match reverse::find_stop(emulator, &origin, self.rules(), count, is_cancelled) {
            Some((clock, reasons)) => self.go_back(session, clock, reasons, until.is_z80()),
            None => {
                self.pause_request.store(false, Ordering::Relaxed);
                self.stop(&mut session.emulator, vec![StopReason::Paused], false);
            }
        }
    }

    fn go_back(
        &mut self,
        session: &mut Session,
        clock: u64,
        reasons: Vec<StopReason>,
        is_z80: bool,
    ) {
        self.has_jumped(&session.emulator);
        session.go_back(clock);
        self.clock = session.emulator.t_states();
        self.stacks.forget_after(self.clock);
        self.stop(&mut session.emulator, reasons, is_z80);
    }

    /// [`Session::advance`], for the command that is under way. It comes back early at a stop.
    pub fn advance(&mut self, session: &mut Session, deadline: u64) -> Option<Event> {
        let Motion {
            mut search,
            mut count,
            timeout,
        } = self.motion.take()?;
        if self.has_jumped(&session.emulator) {
            search.restart(self.rules(), session.emulator.machine());
        }
        if !std::mem::replace(&mut self.is_armed, true) {
            arm(session.emulator.machine_mut(), &self.points);
        }
        let rules = self.rules();
        if !self.has_window && self.clock >= timeout {
            let reason = StopReason::Failed(session.emulator.timeout_error().into());
            search.stop_soon(reason, rules, session.emulator.machine());
        }
        let outcome = session.advance_with(deadline, &mut |machine, end| loop {
            // A key wait is still code, which can be stepped through.
            let is_stuck = !self.has_window && !search.until.is_z80() && machine.prompt().is_some();
            if self.pause_request.swap(false, Ordering::Relaxed) {
                search.stop_soon(StopReason::Paused, rules, machine);
            } else if is_stuck && search.reasons.is_empty() {
                search.reasons.push(StopReason::Waiting);
            }
            let event = search.advance(machine, rules, end);
            let repeats =
                search.reasons == [StopReason::Arrived] && count > 1 && !machine.has_events();
            if repeats {
                count -= 1;
                search.restart(rules, machine);
            }
            if event.is_some() || !repeats {
                break event;
            }
        });
        let emulator = &mut session.emulator;
        self.clock = emulator.t_states();
        self.messages.append(&mut search.messages);
        let failure = match &outcome {
            Err(End::Complete) => {
                Some(phrase!["the run has had all its ", Remedy::LimitFrames].into())
            }
            Err(end) => Some(Error::from(*end).into()),
            Ok(event) => event
                .as_ref()
                .and_then(|it| Some(emulator.check(it).err()?.into())),
        };
        search.reasons.extend(failure.map(StopReason::Failed));

        let machine = emulator.machine();
        // A program that starts in machine code, or does not start, has no BASIC line to open at.
        let is_in_unknown_code = stacks::is_in_code(machine) && self.info.source_map.is_empty();
        let has_no_first_line =
            machine.prompt().is_some() || (is_in_unknown_code && !machine.is_launching());
        if !search.reasons.is_empty() && (outcome.is_err() || !machine.has_events()) {
            self.stop(emulator, search.reasons, search.until.is_z80());
        } else if !self.has_paused && has_no_first_line {
            self.stop(emulator, Vec::new(), true);
        } else {
            self.motion = Some(Motion {
                search,
                count,
                timeout,
            });
        }
        outcome.ok().flatten()
    }

    fn stop(&mut self, emulator: &mut Emulator, mut reasons: Vec<StopReason>, is_z80: bool) {
        if !std::mem::replace(&mut self.has_paused, true) {
            emulator.start_history();
        }
        let is_code_point = |reason: &StopReason| match reason {
            StopReason::Accessed { .. } => true,
            StopReason::Breakpoint(point) | StopReason::BadCondition { point, .. } => {
                self.points.get(point).is_some_and(Breakpoint::is_in_code)
            }
            _ => false,
        };
        let is_anywhere =
            |reason: &StopReason| matches!(reason, StopReason::Failed(_) | StopReason::Paused);
        self.stopped_in_code = (is_z80 && !reasons.is_empty()) || reasons.iter().any(is_code_point);
        let reached = Vec::from_iter(reasons.iter().filter_map(StopReason::breakpoint));
        self.points.retain(|number, point| {
            *number != DESTINATION && !(point.is_temporary && reached.contains(number))
        });
        for reason in &mut reasons {
            if *reason == StopReason::Breakpoint(DESTINATION) {
                *reason = StopReason::Arrived;
            }
        }
        self.motion = None;
        self.pause = Some(Pause {
            is_at_instruction: is_z80 || self.stopped_in_code || reasons.iter().any(is_anywhere),
            reasons,
        });
    }
}
