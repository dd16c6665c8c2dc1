//! Playing one action after another, each as a scenario's step that is cut short where the program
//! next takes a reply, a key or a seed.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use zeddy_basic::charset::token;
use zeddy_basic::syntax::NodeKind;
use zeddy_basic::sysvars;
use zeddy_machine::{Activity, Event, FirmwareKind, Input, Keymap, Keys, Machine, Prompt};
use zeddy_session::{Emulator, Error, ErrorKind, Notice};

use super::fault::{Fault, FaultKind};
use super::outline::{Line, Outline};
use super::path::{Action, Path};
use super::subject::Subject;
use super::targets::{Stage, Target, Targets};
use crate::check::hang;
use crate::play::{Bookmark, ScenarioRun};
use crate::record::spelling::reply_text;
use crate::scenario::{Run, Step};

/// BASIC that asks for nothing is looked at this often.
pub(super) const BUSY_FRAMES: u64 = 250;
/// Machine code that has run for this long may be reading the keys.
const CODE_FRAMES: u64 = 10;
/// A program that is given no input is looked at this often.
const IDLE_FRAMES: u16 = 10;
/// A RAND in a loop would otherwise fill a scenario with seeds.
const MAX_SEEDS: usize = 4;
/// Setting the breakpoints afresh costs about as much as stopping at this many.
const MAX_STALE_BREAKPOINTS: u32 = 300;
/// A walk ends at any of these, which bounds a scenario's length and a saved state's memory.
const MAX_ACTIONS: usize = 1500;
const MAX_SAVES: usize = 8;
const MAX_PAPER_ROWS: usize = 4096;
const CODE_ADDRESSES: std::ops::Range<u16> = 0x2000..0x8000;
const BREAK_REPORT: u8 = 0xD;

/// What the program is ready for.
#[derive(Clone, Debug)]
pub(super) enum Request {
    Reply {
        is_numeric: bool,
    },
    /// A line that reads the keys is about to run.
    Key,
    /// It is in machine code or PAUSE, where a key may be seen at any time.
    AnyTime,
    Seed,
    /// Only time.
    Busy,
    Over(Ending),
}

#[derive(Clone, Debug)]
pub(super) enum Ending {
    Finished,
    Fault(Fault),
    /// The machine lacks something, such as a tape or a ROM, which is no fault of the program's.
    Obstacle(Error),
    /// The explorer itself pressed BREAK, gave a reply that was refused, or went on for too long.
    Abandoned,
}

/// A point that a step can run to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    Line(u16),
    Wait,
    Clock(u64),
}

/// Is shown each point on the way, with the line that has done its work since the one before.
pub(super) type Follower<'a> = &'a mut dyn FnMut(&Emulator, Point, Option<&Line>, &[Target]);

/// All that a walk has besides its machine.
#[derive(Clone)]
pub(super) struct Place {
    pub request: Request,
    pub path: Path,
    pub outline: Arc<Outline>,
    /// The place in the outline of the line that is running, or about to.
    pub line: Option<usize>,
    /// That line's outcome is still to come, and this is the one foreseen.
    unsettled: Option<Option<bool>>,
    /// The frames since the program was last ready for anything.
    pub busy_frames: u64,
    has_breakpoints: bool,
}

/// A saved walk, from which others can branch.
#[derive(Clone)]
pub(super) struct Fork {
    bookmark: Bookmark,
    pub place: Place,
}

/// What one action brought.
#[derive(Default)]
pub(super) struct Progress {
    /// Those that are new to this path.
    pub targets: Vec<Target>,
    /// How near it came to each outcome of an IF that is looked for.
    pub distances: BTreeMap<Target, f64>,
    pub has_drawn: bool,
    pub notices: Vec<Notice>,
}

pub(super) struct Walk<'a> {
    pub subject: &'a Subject,
    run: ScenarioRun<'a>,
    pub place: Place,
}

impl<'a> Walk<'a> {
    pub(super) fn start(subject: &'a Subject, seed: Option<u16>) -> Result<Self, Error> {
        let place = Place {
            request: Request::Busy,
            path: Path {
                seed,
                ..Path::default()
            },
            outline: subject.outline.clone(),
            line: None,
            unsettled: None,
            busy_frames: 0,
            has_breakpoints: false,
        };
        let run = subject.launch(seed)?;
        Ok(Self {
            subject,
            run,
            place,
        })
    }

    pub(super) fn resume(subject: &'a Subject, fork: &Fork) -> Self {
        let Fork { bookmark, place } = fork.clone();
        let run = subject.resume(bookmark);
        Self {
            subject,
            run,
            place,
        }
    }

    pub(super) fn fork(&self) -> Fork {
        Fork {
            bookmark: self.run.bookmark(),
            place: self.place.clone(),
        }
    }

    pub(super) fn emulator(&self) -> &Emulator {
        &self.run.session.emulator
    }

    /// The clock that a step's `frames` would count from.
    pub(super) fn mark(&self) -> u64 {
        self.run.mark()
    }

    /// Plays an action that suits the request, looking out for all targets but the `known`.
    pub(super) fn play(&mut self, action: Action, known: &Targets, follower: Follower) -> Progress {
        let hold_frames = match action {
            Action::Hold { frames, .. } => frames.into(),
            _ => 0,
        };
        let first_step = self.step_for(&action, hold_frames);
        let (start, frame) = (self.run.mark(), self.emulator().frame_t_states());
        let polled = self
            .place
            .line
            .filter(|_| matches!(self.place.request, Request::Key));
        let was_busy = matches!(self.place.request, Request::Busy);
        self.place.path.actions.push(action);
        let mut leg = Leg {
            subject: self.subject,
            place: &mut self.place,
            known,
            follower,
            held_until: start + hold_frames * frame,
            polled: polled.into_iter().collect(),
            done: None,
            followed: 0,
            stale_breakpoints: 0,
            progress: Progress::default(),
        };
        let request = first_step
            .and_then(|step| leg.run(&mut self.run, step))
            .unwrap_or_else(|error| Request::Over(leg.place.ending_for(error)));
        let mut progress = leg.progress;
        progress.notices = self.run.session.emulator.take_notices();
        let frames = (self.emulator().t_states().saturating_sub(start)).div_ceil(frame);
        self.place.path.frames += frames;
        self.place.busy_frames = frames + if was_busy { self.place.busy_frames } else { 0 };
        self.place.request = match request {
            Request::Over(_) => request,
            _ if self.is_too_long() => Request::Over(Ending::Abandoned),
            _ => request,
        };
        progress
    }

    pub(super) fn play_unwatched(&mut self, action: Action) -> Progress {
        self.play(action, &Targets::default(), &mut |_, _, _, _| {})
    }

    /// Gives no input until the program has read the keys for `frames`, or for `max_frames` in all.
    pub(super) fn idle(&mut self, frames: u64, max_frames: u64) -> Vec<Notice> {
        let (start, mut polling, mut notices) = (self.place.path.frames, 0, Vec::new());
        while polling < frames && self.place.path.frames - start < max_frames {
            let before = self.place.path.frames;
            let action = match self.place.request {
                Request::Over(_) | Request::Reply { .. } => break,
                Request::Seed => Action::Seed(1),
                _ => Action::wait(IDLE_FRAMES),
            };
            notices.extend(self.play_unwatched(action).notices);
            if matches!(self.place.request, Request::Key | Request::AnyTime) {
                polling += (self.place.path.frames - before).clamp(1, 2 * u64::from(IDLE_FRAMES));
            }
        }
        notices
    }

    /// Ends the walk if the program hangs. Returns the frames that it took to find out.
    pub(super) fn look_for_hang(&mut self) -> u64 {
        let (line, frames) = hang::find(self.emulator());
        if let Some(line) = line {
            let kind = FaultKind::Hang;
            self.place.request = Request::Over(Ending::Fault(Fault { line, kind }));
        }
        frames
    }

    fn is_too_long(&self) -> bool {
        self.place.path.actions.len() >= MAX_ACTIONS
            || self.run.events.saved.len() > MAX_SAVES
            || self.emulator().machine().paper().len() > MAX_PAPER_ROWS
    }

    fn step_for(&self, action: &Action, hold_frames: u64) -> Result<Step, Error> {
        let is_timed = matches!(self.place.request, Request::AnyTime) && hold_frames > 0;
        let mut step = running_for(if is_timed { hold_frames } else { CODE_FRAMES });
        let held = self.emulator().machine().held_keys();
        match action {
            Action::Reply(codes) => {
                step.release = held;
                let reply = zeddy_session::reply(&reply_text(codes))?;
                step.inputs.push(Input::Reply(reply));
            }
            Action::Hold { keys, .. } => {
                (step.release, step.hold) = (held.without(*keys), keys.without(held));
            }
            Action::Seed(seed) => step.pokes.push(Input::Poke {
                address: sysvars::SEED,
                bytes: seed.to_le_bytes().into(),
            }),
        }
        Ok(step)
    }
}

fn running_for(frames: u64) -> Step {
    Step {
        run: Run::Frames(frames as u32),
        ..Step::default()
    }
}

impl Place {
    pub(super) fn line_number(&self) -> u16 {
        self.line.map_or(0, |it| self.outline.lines[it].number)
    }

    fn ending_for(&self, error: Error) -> Ending {
        match error.kind() {
            ErrorKind::Reset => self.fault(FaultKind::Crash),
            ErrorKind::Argument => Ending::Abandoned,
            _ => Ending::Obstacle(error),
        }
    }

    /// A crash may have written over PPC, so the line is the one that was seen to begin.
    fn fault(&self, kind: FaultKind) -> Ending {
        let line = self.line_number();
        Ending::Fault(Fault { line, kind })
    }
}

/// One action, while it is played.
struct Leg<'a> {
    subject: &'a Subject,
    place: &'a mut Place,
    known: &'a Targets,
    follower: Follower<'a>,
    held_until: u64,
    /// The lines that have looked at these keys.
    polled: Vec<usize>,
    /// The line that has done its work since the last point.
    done: Option<(Arc<Outline>, usize)>,
    /// How many of the targets the follower has been shown.
    followed: usize,
    stale_breakpoints: u32,
    progress: Progress,
}

impl Leg<'_> {
    fn run(&mut self, run: &mut ScenarioRun, mut step: Step) -> Result<Request, Error> {
        loop {
            let mut request = None;
            run.perform_watched(&step, &mut |emulator, event| {
                request = self.see(emulator, event);
                (request.as_ref()).map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
            })?;
            if let Some(request) = request {
                return Ok(request);
            }
            let emulator = &mut run.session.emulator;
            let (now, frame) = (emulator.t_states(), emulator.frame_t_states());
            let may_read_keys = match emulator.machine().activity() {
                Activity::MachineCode { since } => {
                    self.watch_code(emulator.machine_mut());
                    now >= since + CODE_FRAMES * frame
                }
                _ => emulator.machine().polls_keyboard() && !is_in_basic(emulator.machine()),
            };
            let is_overdue = now >= self.held_until + 2 * BUSY_FRAMES * frame;
            if (may_read_keys && now >= self.held_until) || is_overdue {
                self.pass(&run.session.emulator, Point::Clock(run.mark()));
                return Ok(match may_read_keys {
                    true => Request::AnyTime,
                    false => Request::Busy,
                });
            }
            step = running_for(CODE_FRAMES);
        }
    }

    fn see(&mut self, emulator: &mut Emulator, event: &Event) -> Option<Request> {
        let ending = match *event {
            Event::Line(number) => return self.begin_line(emulator, number),
            Event::Breakpoint(address) => {
                self.see_address(emulator.machine_mut(), address);
                return None;
            }
            Event::Report(report) if !report.is_error() => {
                self.settle(emulator, (report.code != 0).then_some(true));
                return None;
            }
            Event::Waiting(prompt) => {
                self.settle(emulator, Some(true));
                self.pass(emulator, Point::Wait);
                match prompt {
                    Prompt::Input { numeric } => {
                        return Some(Request::Reply {
                            is_numeric: numeric,
                        });
                    }
                    _ => Ending::Finished,
                }
            }
            Event::Report(report) if report.code != BREAK_REPORT => Ending::Fault(Fault {
                line: report.line,
                kind: FaultKind::Report(report.code),
            }),
            Event::Report(_) | Event::SyntaxError { .. } => Ending::Abandoned,
            Event::Reset => self.place.fault(FaultKind::Reset),
            _ => return None,
        };
        Some(Request::Over(ending))
    }

    fn begin_line(&mut self, emulator: &mut Emulator, number: u16) -> Option<Request> {
        let lines = &self.place.outline.lines;
        let below = self.place.line.and_then(|place| lines.get(place + 1));
        let has_jumped = below.is_none_or(|below| below.number != number);
        self.settle(emulator, has_jumped.then_some(true));
        let took_seed = (self.done.as_ref()).is_some_and(|(it, place)| it.lines[*place].takes_seed);
        self.find_line(emulator.machine(), number);
        let outline = self.place.outline.clone();
        let line = self.place.line.map(|place| (place, &outline.lines[place]));
        if let Some((_, line)) = line {
            self.reach(outline.target(line, Stage::Begun));
            self.place.unsettled = Some(self.foresee(emulator.machine(), &outline, line));
            if line.calls_code {
                self.watch_code(emulator.machine_mut());
            }
        }
        self.pass(emulator, Point::Line(number));

        let (now, frame) = (emulator.t_states(), emulator.frame_t_states());
        let is_overdue = now >= self.held_until + BUSY_FRAMES * frame;
        let Some((place, line)) = line else {
            return is_overdue.then_some(Request::Busy);
        };
        if took_seed && self.may_choose_seed() {
            return Some(Request::Seed);
        }
        // A key that was still down would be typed into the reply.
        if line.command == token::INPUT && emulator.machine().held_keys() != Keys::NONE {
            return Some(Request::Busy);
        }
        if line.reads_keys || line.calls_code {
            // Keys stay down through a run of tests, until the program goes round or shows something.
            let has_gone_round = self.polled.contains(&place);
            let is_first = self.polled.is_empty();
            let is_due = match line.reads_keys {
                true => {
                    is_first
                        || (now >= self.held_until && (has_gone_round || self.progress.has_drawn))
                }
                false => has_gone_round && now >= self.held_until + CODE_FRAMES * frame,
            };
            if is_due {
                return Some(Request::Key);
            }
            if !has_gone_round {
                self.polled.push(place);
            }
        }
        is_overdue.then_some(Request::Busy)
    }

    fn find_line(&mut self, machine: &Machine, number: u16) {
        let is_zx81 = machine.firmware().keymap() == Keymap::Zx81;
        let find = |outline: &Outline| outline.next_line(machine.memory(), number, is_zx81);
        self.place.line = find(&self.place.outline).or_else(|| {
            self.place.outline = self.subject.outline_of(&machine.basic_memory());
            find(&self.place.outline)
        });
    }

    fn may_choose_seed(&self) -> bool {
        let actions = self.place.path.actions.iter();
        actions.filter(|it| matches!(it, Action::Seed(_))).count() < MAX_SEEDS
            && self.place.outline.has(&NodeKind::Nullary(token::RND))
    }

    /// Notes how near a line is to an outcome that is looked for, and gives the one to expect.
    fn foresee(&mut self, machine: &Machine, outline: &Outline, line: &Line) -> Option<bool> {
        if !line.is_conditional {
            return Some(true);
        }
        let targets = [Stage::Done, Stage::Skipped].map(|stage| outline.target(line, stage));
        let shows_outcome = machine.firmware().kind() == FirmwareKind::Ours;
        if shows_outcome && targets.iter().all(|&it| self.known.contains(it)) {
            return None;
        }
        let distances = line.distances(&machine.basic_memory())?;
        for (target, distance) in targets
            .into_iter()
            .zip([distances.to_true, distances.to_false])
        {
            if !self.known.contains(target) {
                let least = self.progress.distances.entry(target).or_insert(distance);
                *least = least.min(distance);
            }
        }
        distances.holds()
    }

    /// The running line is over. `is_done` is what the way that it ended shows of its outcome.
    fn settle(&mut self, emulator: &Emulator, is_done: Option<bool>) {
        let (Some(place), Some(foreseen)) = (self.place.line, self.place.unsettled.take()) else {
            return;
        };
        let outline = self.place.outline.clone();
        let line = &outline.lines[place];
        let shown = || {
            line.went_past_then(emulator.memory())
                .filter(|_| line.is_conditional)
        };
        let Some(is_done) = is_done.or_else(shown).or(foreseen) else {
            return;
        };
        self.reach(outline.target(line, if is_done { Stage::Done } else { Stage::Skipped }));
        if is_done {
            self.progress.has_drawn |= line.draws() || line.command == token::CLS;
            self.done = Some((outline, place));
        }
    }

    fn reach(&mut self, target: Target) -> bool {
        let is_new = self.place.path.reached.insert(target);
        if is_new {
            self.progress.targets.push(target);
        }
        is_new
    }

    fn pass(&mut self, emulator: &Emulator, point: Point) {
        let done = self.done.take();
        let line = done.as_ref().map(|(outline, place)| &outline.lines[*place]);
        (self.follower)(
            emulator,
            point,
            line,
            &self.progress.targets[self.followed..],
        );
        self.followed = self.progress.targets.len();
    }

    /// A breakpoint on every address that has never run finds new code, and slows no other.
    fn watch_code(&mut self, machine: &mut Machine) {
        if !std::mem::replace(&mut self.place.has_breakpoints, true) {
            let sets = [self.known, &self.place.path.reached];
            let is_new = |&at: &u16| !sets.iter().any(|set| set.contains(Target::address(at)));
            machine.set_breakpoints(&Vec::from_iter(CODE_ADDRESSES.filter(is_new)));
        }
    }

    fn see_address(&mut self, machine: &mut Machine, address: u16) {
        self.stale_breakpoints += u32::from(!self.reach(Target::address(address)));
        if self.stale_breakpoints > MAX_STALE_BREAKPOINTS {
            (self.stale_breakpoints, self.place.has_breakpoints) = (0, false);
            self.watch_code(machine);
        }
    }
}

/// Whether BASIC is running a line, in a ROM whose lines can be followed.
fn is_in_basic(machine: &Machine) -> bool {
    machine.activity() == Activity::Running && !machine.firmware().is_unknown()
}
