//! Taking a machine through steps, whether they come from a scenario, a script or the explorer.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use zeddy_addons::Addon;
use zeddy_debug::CodeProfile;
use zeddy_machine::{Event, Input, Keys, T_STATES_PER_SECOND};
use zeddy_session::{Call, End, EventCheck, Goal, Session, StopRequest};
use zeddy_session::{Emulator, Error, ErrorKind};
use zeddy_z80::Z80;

use crate::check::sound::NoteFinder;
use crate::check::{Facts, check};
use crate::event_log::EventLog;
use crate::key_presser::KeyPresser;
use crate::outcome::Mismatch;
use crate::program::{self, SourceCache};
use crate::scenario::{Expectation, Incident, Run, Scenario, Step, Variant};
use crate::update::Snapshot;

/// Sees each event before it is judged, and may end the step there.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&mut Emulator, &Event) -> ControlFlow<()>;

/// A place between two steps, from which any number of runs can go on.
#[derive(Clone)]
pub(crate) struct Bookmark {
    emulator: Emulator,
    events: EventLog,
    mark: u64,
}

/// One variant of a scenario, being run.
pub(crate) struct ScenarioRun<'a> {
    scenario: &'a Scenario,
    variant: &'a Variant,
    pub session: Session,
    pub events: EventLog,
    /// With a list, snapshots are collected in it and not compared.
    pub snapshots: Option<Vec<Snapshot>>,
    pub started_at: u64,
    /// The clock that the next `frames` counts from. A run ends a little past its clock, and this
    /// keeps those overshoots from adding up.
    mark: u64,
    /// The processor as the latest call left it, until the machine runs on.
    returned: Option<Z80>,
    /// What the latest step that ran took.
    t_states: u64,
}

impl<'a> ScenarioRun<'a> {
    /// Loads the program, and stops before its first line.
    pub(crate) fn start(
        scenario: &'a Scenario,
        variant: &'a Variant,
        rom: Option<PathBuf>,
        save_dir: &Path,
        sources: &SourceCache,
        stop: &StopRequest,
    ) -> Result<Self, Error> {
        let mut options = scenario.options_for(variant, rom).save_dir(save_dir);
        if scenario
            .expects(|it| matches!(it, Expectation::PaperText(_) | Expectation::PaperPicture(_)))
        {
            options.addons.fitted = options.addons.fitted.with(Addon::Printer);
        }
        let program = scenario
            .program
            .as_ref()
            .map(|(_, program)| program::open(scenario, program, &options, sources));
        let emulator = Emulator::launch(program.transpose()?, &options)?;
        let mut run = Self::after_launch(scenario, variant, emulator, stop)?;
        if scenario.expects(|it| matches!(it, Expectation::Sound(_))) {
            run.session.add_observer(NoteFinder::default());
        }
        Ok(run)
    }

    /// Lets a machine that has just been launched load its program.
    pub(crate) fn after_launch(
        scenario: &'a Scenario,
        variant: &'a Variant,
        mut emulator: Emulator,
        stop: &StopRequest,
    ) -> Result<Self, Error> {
        emulator.machine_mut().watch_lines(true);
        let mut session = Session::new(&mut emulator);
        session.stop = stop.clone();
        session.finish_launch()?;
        let start = Bookmark {
            mark: emulator.t_states(),
            emulator,
            events: EventLog::default(),
        };
        Ok(Self::resume(scenario, variant, start, stop))
    }

    pub(crate) fn resume(
        scenario: &'a Scenario,
        variant: &'a Variant,
        bookmark: Bookmark,
        stop: &StopRequest,
    ) -> Self {
        let mut session = Session::new(bookmark.emulator);
        session.stop = stop.clone();
        Self {
            scenario,
            variant,
            started_at: session.emulator.t_states(),
            session,
            events: bookmark.events,
            snapshots: None,
            mark: bookmark.mark,
            returned: None,
            t_states: 0,
        }
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            emulator: self.session.emulator.clone(),
            events: self.events.clone(),
            mark: self.mark,
        }
    }

    pub(crate) fn go_back_to(&mut self, bookmark: Bookmark) {
        *self = Self::resume(self.scenario, self.variant, bookmark, &self.session.stop);
    }

    /// What the latest step that ran took.
    pub(crate) fn step_t_states(&self) -> u64 {
        self.t_states
    }

    /// The clock that the next step's `frames` or `t_states` counts from.
    pub(crate) fn mark(&self) -> u64 {
        self.mark
    }

    /// The processor, or what the latest step's routine left in it.
    pub(crate) fn cpu(&self) -> &Z80 {
        (self.returned.as_ref()).unwrap_or(self.session.emulator.machine().cpu())
    }

    /// Stops at the first thing that is wrong, and gives its place in the file.
    pub(crate) fn play(&mut self) -> Result<(), (usize, Mismatch)> {
        for step in &self.scenario.steps {
            self.play_step(step)?;
        }
        let last_step = self.scenario.steps.last().map_or(0, |step| step.at);
        self.check_replies_taken()
            .map_err(|error| (last_step, error.into()))
    }

    /// Performs a step, and checks what it expects.
    pub(crate) fn play_step(&mut self, step: &Step) -> Result<(), (usize, Mismatch)> {
        self.perform(step, &mut |_, _| ControlFlow::Continue(()))
            .map_err(|error| (step.at, error.into()))?;
        let heard = self
            .session
            .observer::<NoteFinder>()
            .cloned()
            .unwrap_or_default();
        let code = self.session.observer::<CodeProfile>();
        let least_free_memory = code.as_ref().and_then(|it| it.least_free_memory());
        let stack_depth = code.map_or(0, |code| code.deepest_stack().into());
        let cpu = self.cpu().clone();
        let facts = Facts {
            least_free_memory,
            stack_depth,
            heard: &heard,
            emulator: &self.session.emulator,
            cpu: &cpu,
            t_states: self.t_states,
            events: &self.events,
            file: &self.scenario.file,
            variant: self.variant,
        };
        step.expectations.iter().try_for_each(|(at, expectation)| {
            check(expectation, &facts, self.snapshots.as_mut()).map_err(|mismatch| (*at, mismatch))
        })
    }

    /// Performs a step as far as `watcher` lets it, and says whether that cut it short. If so, the
    /// run stands as if the step had been `until` that event.
    pub(crate) fn perform_watched(&mut self, step: &Step, watcher: Watcher) -> Result<bool, Error> {
        let mut is_cut_short = false;
        let result = self.perform(step, &mut |emulator, event| {
            let flow = watcher(emulator, event);
            is_cut_short = flow.is_break();
            flow
        });
        if is_cut_short {
            self.mark = self.session.emulator.t_states();
            return Ok(true);
        }
        result.map(|()| false)
    }

    fn perform(&mut self, step: &Step, watcher: Watcher) -> Result<(), Error> {
        self.give_inputs(step)?;
        if matches!(step.run, Run::No) {
            return Ok(());
        }
        let Self {
            scenario,
            session,
            events,
            ..
        } = self;
        if let Some(heard) = session.observer::<NoteFinder>() {
            heard.clear();
        }
        if let Some(code) = session.observer::<CodeProfile>() {
            code.measure_stack_afresh(match step.run {
                Run::Call { address, .. } => Some(address),
                _ => None,
            });
        }
        let start = session.emulator.t_states();
        let seconds = step
            .timeout_seconds
            .unwrap_or(scenario.options.timeout_seconds);
        let patience = u64::from(seconds) * T_STATES_PER_SECOND;
        let deadline = start + patience;
        let allowed = [&scenario.allowed[..], &step.allowed].concat();
        let mut judge = |emulator: &mut Emulator, event: &Event| match watcher(emulator, event) {
            ControlFlow::Continue(()) => events.note(emulator, event, &allowed),
            ControlFlow::Break(()) => Err(End::Complete.into()),
        };
        let frame = session.emulator.frame_t_states();
        let mut routine = None;
        match step.run {
            Run::No => {}
            Run::Frames(frames) => self.mark += u64::from(frames) * frame,
            Run::TStates(t_states) => self.mark += t_states,
            Run::Until { ref goal, times } => {
                let reached =
                    (0..times).try_for_each(|_| run_to(session, goal, patience, &mut judge));
                self.mark = session.emulator.t_states();
                if let Err(error) = reached {
                    return Err(self.explain(error, goal));
                }
            }
            Run::Call {
                address,
                ref stack,
                ref keys,
                keeps_display,
            } => {
                let prepare = |cpu: &mut Z80| set_registers(step, cpu);
                let call = Call {
                    address,
                    prepare: &prepare,
                    stack,
                    keeps_display,
                    deadline,
                };
                match call_with_keys(session, &call, keys, &mut judge) {
                    Ok(returned) => routine = Some(returned),
                    // The routine ended in a report that the step expects.
                    Err(error)
                        if error.kind() == ErrorKind::Stopped
                            && expects_report(&session.emulator, &allowed) =>
                    {
                        session.run_to(&Goal::Wait, deadline, &mut judge)?;
                    }
                    Err(error) if error.kind() == ErrorKind::Timeout && !keeps_display => {
                        return Err(advised(
                            error,
                            "if it waits for FRAMES or LAST_K, add display = true",
                        ));
                    }
                    Err(error) => return Err(error),
                }
                self.mark = session.emulator.t_states();
            }
        }
        if matches!(step.run, Run::Frames(_) | Run::TStates(_)) {
            session.run_to_clock(self.mark, &mut judge)?;
        }
        let elapsed = session.emulator.t_states().saturating_sub(start);
        self.t_states = routine.as_ref().map_or(elapsed, |(_, t_states)| *t_states);
        self.returned = routine.map(|(cpu, _)| cpu);
        Ok(())
    }

    fn give_inputs(&mut self, step: &Step) -> Result<(), Error> {
        if !step.assignments.is_empty() {
            zeddy_debug::reach_first_line(&mut self.session)?;
        }
        let emulator = &mut self.session.emulator;
        for poke in &step.pokes {
            emulator.apply(poke.clone());
            if let Input::Poke { address, bytes } = poke
                && !emulator.memory()[usize::from(*address)..].starts_with(bytes)
            {
                let message =
                    format!("the poke at {address} had no effect, since that is not all RAM");
                return Err(Error::new(ErrorKind::Argument, message));
            }
        }
        for assignment in &step.assignments {
            let pokes = zeddy_debug::assignment(emulator.machine(), assignment, "run `until.line`")
                .map_err(|problem| {
                    let name = assignment.split('=').next().unwrap_or_default();
                    Error::new(
                        ErrorKind::Argument,
                        format!("{name} could not be set: {problem}"),
                    )
                })?;
            pokes.into_iter().for_each(|poke| emulator.apply(poke));
        }
        if !step.registers.is_empty() && !matches!(step.run, Run::Call { .. }) {
            set_registers(step, emulator.machine_mut().cpu_mut());
            self.returned = None;
        }
        if !(step.release | step.hold).is_empty() {
            emulator.apply(Input::Hold(
                emulator.machine().held_keys().without(step.release) | step.hold,
            ));
        }
        if let Some(joystick) = step.joystick {
            emulator.apply(Input::Joystick(joystick));
        }
        self.events.is_refusing &= step.inputs.is_empty();
        step.inputs
            .iter()
            .for_each(|input| emulator.apply(input.clone()));
        Ok(())
    }

    fn check_replies_taken(&self) -> Result<(), Error> {
        let message = match self.session.emulator.machine().replies_left() {
            0 => return Ok(()),
            1 => "the program never asked for the last reply".into(),
            left => format!("the program never asked for the last {left} replies"),
        };
        Err(Error::new(ErrorKind::Stopped, message))
    }

    fn explain(&self, error: Error, goal: &Goal) -> Error {
        match error.kind() {
            ErrorKind::Stopped => self.check_replies_taken().err().unwrap_or(error),
            ErrorKind::Timeout
                if *goal == Goal::Wait && self.session.emulator.machine().polls_keyboard() =>
            {
                advised(
                    error,
                    "a program that reads the keys itself never waits, so give the step `frames` or `until`",
                )
            }
            ErrorKind::Timeout => advised(error, "if it needs longer, raise `timeout`"),
            _ => error,
        }
    }
}

fn call_with_keys(
    session: &mut Session,
    call: &Call,
    keys: &[Keys],
    judge: EventCheck,
) -> Result<(Z80, u64), Error> {
    let presser = KeyPresser::new(&session.emulator, keys);
    session.add_observer(presser);
    let returned = session.call(call, judge);
    let presser = session.remove_observer::<KeyPresser>();
    let unpressed = presser.map_or(0, |presser| presser.stop(&mut session.emulator));
    if returned.is_ok() && unpressed > 0 {
        let message = format!(
            "the routine returned before {unpressed} of its keys were pressed; if it looks only once, use `hold`"
        );
        return Err(Error::new(ErrorKind::Stopped, message));
    }
    returned
}

/// Runs to a goal, with more time for as long as the program keeps taking replies.
fn run_to(
    session: &mut Session,
    goal: &Goal,
    patience: u64,
    judge: EventCheck,
) -> Result<(), Error> {
    loop {
        let replies = session.emulator.machine().replies_left();
        match session.run_to(goal, session.emulator.t_states() + patience, judge) {
            Err(error)
                if error.kind() == ErrorKind::Timeout
                    && session.emulator.machine().replies_left() < replies => {}
            result => return result,
        }
    }
}

fn expects_report(emulator: &Emulator, allowed: &[Incident]) -> bool {
    let report = emulator
        .report()
        .map(|report| Incident::Report(report.into()));
    report.is_some_and(|report| allowed.iter().any(|allowed| allowed.covers(report)))
}

fn advised(error: Error, advice: &str) -> Error {
    Error::new(error.kind(), format!("{error}; {advice}"))
}

fn set_registers(step: &Step, cpu: &mut Z80) {
    for (register, value) in &step.registers {
        register.set(cpu, *value);
    }
}
