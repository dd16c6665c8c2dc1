//! One run, whoever asks for it: the loop, its limits, the request to stop, and the observers.

use std::any::Any;
use std::borrow::BorrowMut;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use zeddy_machine::{Event, Machine, Picture, T_STATES_PER_SECOND};

use crate::run::observer::Observer;
use crate::{Emulator, Error, ErrorKind};

/// Asks sessions to end, from another thread or a signal handler. Clones share one request.
#[derive(Clone, Debug, Default)]
pub struct StopRequest(pub Arc<AtomicUsize>);

impl StopRequest {
    /// The number that whoever asked has stored, such as a signal's. Zero is no request.
    pub fn cause(&self) -> Option<usize> {
        Some(self.0.load(Ordering::Relaxed)).filter(|&cause| cause != 0)
    }
}

/// How long a run may be, counted from the end of its load. The machine bounds the load itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limit {
    /// The run is complete after this many frames.
    pub frames: Option<u32>,
    /// The run has failed after this many emulated seconds.
    pub seconds: Option<u32>,
}

/// Why a session will run no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It has had all its frames.
    Complete,
    /// It has had all its seconds.
    TimedOut,
    /// It was asked to stop.
    Interrupted,
}

impl From<End> for Error {
    fn from(end: End) -> Self {
        match end {
            End::Interrupted => Self::new(ErrorKind::Interrupted, "the run was interrupted"),
            End::Complete | End::TimedOut => Self::new(ErrorKind::Timeout, "the run's time is up"),
        }
    }
}

/// Runs an emulator. A front end's session owns it; the library's waits borrow theirs.
pub struct Session<E = Emulator> {
    pub emulator: E,
    pub limit: Limit,
    pub stop: StopRequest,
    /// An event that would take long to handle ends the advance early, and is left as
    /// [`Self::deferred`], so that a host can go on drawing meanwhile.
    pub defers_long_work: bool,
    deferred: Option<Event>,
    observers: Vec<Box<dyn Observer>>,
    /// The T-states run since the load, including any that were rewound.
    elapsed: u64,
    makes_sound: bool,
}

impl<E: BorrowMut<Emulator>> Session<E> {
    pub fn new(emulator: E) -> Self {
        Self {
            emulator,
            limit: Limit::default(),
            stop: StopRequest::default(),
            defers_long_work: false,
            deferred: None,
            observers: Vec::new(),
            elapsed: 0,
            makes_sound: false,
        }
    }

    pub(super) fn emulator(&self) -> &Emulator {
        self.emulator.borrow()
    }

    pub(super) fn emulator_mut(&mut self) -> &mut Emulator {
        self.emulator.borrow_mut()
    }

    pub fn add_observer(&mut self, mut observer: impl Observer) {
        let is_followed = self.observers.iter().any(|it| it.follows_instructions());
        assert!(
            !(is_followed && observer.follows_instructions()),
            "only one observer can step the machine"
        );
        observer.begin(self.emulator_mut());
        self.observers.push(Box::new(observer));
    }

    /// The observer of this type, if there is one.
    pub fn observer<T: Observer>(&mut self) -> Option<&mut T> {
        self.observers
            .iter_mut()
            .find_map(|observer| (observer.as_mut() as &mut dyn Any).downcast_mut())
    }

    /// Takes the observer of this type out of the session, without finishing it.
    pub fn remove_observer<T: Observer>(&mut self) -> Option<Box<T>> {
        let is_it = |observer: &mut Box<dyn Observer>| (observer.as_ref() as &dyn Any).is::<T>();
        let observer: Box<dyn Any> = self.observers.extract_if(.., is_it).next()?;
        observer.downcast().ok()
    }

    /// Tells the observers that a person is watching.
    pub fn note_watched(&mut self) {
        self.tell(|observer, _| observer.watched());
    }

    /// Whether [`Self::show`] is needed for every picture, and not only for the last.
    pub fn wants_pictures(&self) -> bool {
        self.observers.iter().any(|it| it.wants_pictures())
    }

    /// Tells the observers what a person has seen, and for how long.
    pub fn show(&mut self, picture: &Picture, time: Duration) {
        self.tell(|observer, _| observer.shown(picture, time));
    }

    /// Why the run is over, if it is.
    pub fn end(&self) -> Option<End> {
        if self.stop.cause().is_some() {
            return Some(End::Interrupted);
        }
        self.time_left()
            .filter(|&(left, _)| left == 0)
            .map(|(_, end)| end)
    }

    /// Runs to the first instruction boundary at or after `deadline`, or to an event. Tapes, files
    /// and add-ons have been dealt with: [`Event::TapeWanted`] means that none was found.
    pub fn advance(&mut self, deadline: u64) -> Result<Option<Event>, End> {
        self.advance_by(deadline, &mut Machine::run_until, false)
    }

    /// [`Self::advance`], with `run` in place of [`Machine::run_until`]. If that comes back early
    /// with no event, as a debugger does at a stop, so does this.
    pub fn advance_with(
        &mut self,
        deadline: u64,
        run: &mut dyn FnMut(&mut Machine, u64) -> Option<Event>,
    ) -> Result<Option<Event>, End> {
        self.advance_by(deadline, run, true)
    }

    fn advance_by(
        &mut self,
        deadline: u64,
        run: &mut dyn FnMut(&mut Machine, u64) -> Option<Event>,
        is_debugged: bool,
    ) -> Result<Option<Event>, End> {
        loop {
            if let Some(end) = self.end() {
                return Err(end);
            }
            let time_left = self.time_left().map(|(left, _)| left);
            let wants_sound = self.observers.iter().any(|it| it.wants_sound());
            let emulator = self.emulator.borrow_mut();
            let (start, frame) = (emulator.t_states(), emulator.frame_t_states());
            let slice = (frame - start % frame).min(time_left.unwrap_or(u64::MAX));
            let slice_end = deadline.min(start + slice);
            let is_counted = !emulator.machine.is_launching();

            if std::mem::replace(&mut self.makes_sound, wants_sound) || wants_sound {
                emulator.machine.set_sound(wants_sound);
            }
            let may_defer = self.defers_long_work && !is_debugged && self.deferred.is_none();
            let mut event = match self
                .observers
                .iter_mut()
                .find(|it| it.follows_instructions())
            {
                _ if self.deferred.is_some() => self.deferred.take(),
                Some(observer) => observer.run(&mut emulator.machine, slice_end, run, is_debugged),
                None => run(&mut emulator.machine, slice_end),
            };
            let is_cut_short = event.is_none() && emulator.t_states() < slice_end;
            let is_done = is_cut_short || (event.is_none() && slice_end == deadline);
            self.deferred = event.take_if(|it| may_defer && emulator.takes_long_over(it));
            let event = event.and_then(|event| emulator.handle(event));
            if self.deferred.is_none() {
                emulator.timeline.record(&emulator.machine, false);
            }

            let now = emulator.t_states();
            if is_counted {
                self.elapsed += now.saturating_sub(start);
            }
            self.pass_on_sound();
            if let Some(event) = &event {
                self.tell(|observer, emulator| observer.event(emulator, event));
            }
            if now > start && (now >= slice_end || is_cut_short) {
                self.tell(|observer, emulator| observer.advanced(emulator));
            }
            if event.is_some() || is_done || self.deferred.is_some() {
                return Ok(event);
            }
        }
    }

    /// The event that has yet to be given to [`Emulator::handle`]. The next advance does that,
    /// unless [`Self::conclude`] comes first.
    pub fn deferred(&self) -> Option<&Event> {
        self.deferred.as_ref()
    }

    /// Goes on with a copy of the emulator that has handled the deferred event, and gave `news`.
    pub fn conclude(&mut self, mut handled: Emulator, news: Option<&Event>) {
        self.deferred = None;
        handled.timeline.record(&handled.machine, false);
        *self.emulator_mut() = handled;
        if let Some(event) = news {
            self.tell(|observer, emulator| observer.event(emulator, event));
        }
    }

    /// Returns to an earlier clock, as [`Emulator::go_back`] does.
    pub fn go_back(&mut self, clock: u64) {
        self.jump(|emulator| emulator.go_back(clock));
    }

    /// Goes on with another machine. If history was being kept, it starts again from there.
    pub fn replace(&mut self, mut new: Emulator) {
        if self.emulator().timeline.start().is_some() {
            new.start_history();
        }
        self.jump(|emulator| *emulator = new);
    }

    /// Lets every observer write its file, and gives the errors of those that could not.
    pub fn finish(&mut self) -> Vec<Error> {
        self.pass_on_sound();
        let emulator = self.emulator.borrow_mut();
        self.observers
            .drain(..)
            .filter_map(|mut observer| observer.finish(emulator).err())
            .collect()
    }

    /// The T-states until the nearer limit, and how the run then ends.
    fn time_left(&self) -> Option<(u64, End)> {
        let emulator = self.emulator();
        if emulator.machine.is_launching() {
            return None;
        }
        let limits = [
            (self.limit.frames, emulator.frame_t_states(), End::Complete),
            (self.limit.seconds, T_STATES_PER_SECOND, End::TimedOut),
        ];
        let (length, end) = limits
            .into_iter()
            .filter_map(|(count, unit, end)| Some((u64::from(count?) * unit, end)))
            .min_by_key(|&(length, _)| length)?;
        Some((length.saturating_sub(self.elapsed), end))
    }

    fn jump(&mut self, change: impl FnOnce(&mut Emulator)) {
        self.deferred = None;
        self.pass_on_sound();
        self.tell(|observer, emulator| observer.leaving(emulator));
        change(self.emulator_mut());
        self.tell(|observer, emulator| observer.begin(emulator));
    }

    fn pass_on_sound(&mut self) {
        if !self.makes_sound {
            return;
        }
        let mut samples = Vec::new();
        self.emulator_mut().machine.take_sound(&mut samples);
        let listeners = self.observers.iter_mut().filter(|it| it.wants_sound());
        listeners.for_each(|observer| observer.sound(&samples));
    }

    fn tell(&mut self, news: impl Fn(&mut dyn Observer, &mut Emulator)) {
        for observer in &mut self.observers {
            news(observer.as_mut(), self.emulator.borrow_mut());
        }
    }
}
