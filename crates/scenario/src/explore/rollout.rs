//! One run: from a saved state, a series of inputs drawn by chance, for as long as they bear fruit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use zeddy_basic::screen::{self, Cells};
use zeddy_machine::Activity;
use zeddy_session::Error;

use super::fault::{Fault, FaultKind};
use super::inputs::{Chooser, Site, site};
use super::knowledge::{Knowledge, News};
use super::path::{Action, Path};
use super::sights::{hash, sights};
use super::subject::Subject;
use super::walk::{BUSY_FRAMES, Ending, Fork, Request, Walk};

/// Other runs wait for this one's news, so none is long.
const MAX_FRAMES: u64 = 5000;
const MAX_ACTIONS: usize = 400;
/// Past this many, a state with no new target gives way to the next, since each takes memory.
const USUAL_FINDS: usize = 4;
/// A screen that is still for this long may belong to a program that hangs.
const STILL_FRAMES: u64 = 60;
/// The start of the program, as if it were a place where it takes an input.
const START: Site = (0, Some(0));

#[derive(Clone)]
pub(super) enum Origin {
    /// The program's start, with this seed.
    Launch(Option<u16>),
    Fork(Arc<Fork>),
}

pub(super) struct Job {
    pub origin: Origin,
    pub knowledge: Arc<Knowledge>,
    pub seed: u64,
}

/// A state in which a run had news.
pub(super) struct Find {
    pub news: News,
    pub fork: Arc<Fork>,
    pub site: Site,
    /// The choice that led to it, and where that was made.
    pub cause: (Site, Option<Action>),
}

#[derive(Default)]
pub(super) struct Harvest {
    pub finds: Vec<Find>,
    pub fault: Option<(Fault, Path)>,
    pub obstacle: Option<Error>,
    pub frames: u64,
}

pub(super) fn run(subject: &Subject, job: Job, stop: &AtomicBool) -> Harvest {
    let walk = match &job.origin {
        Origin::Launch(seed) => Walk::start(subject, *seed),
        Origin::Fork(fork) => Ok(Walk::resume(subject, fork)),
    };
    let walk = match walk {
        Ok(walk) => walk,
        Err(error) => {
            return Harvest {
                obstacle: Some(error),
                ..Harvest::default()
            };
        }
    };
    let is_resumed = matches!(job.origin, Origin::Fork(_));
    let mut rollout = Rollout {
        cause: (if is_resumed { site(&walk) } else { START }, None),
        must_go_on: matches!(walk.place.request, Request::Busy)
            && !matches!(job.origin, Origin::Launch(Some(_))),
        still: (cells(&walk), walk.place.path.frames),
        walk,
        knowledge: job.knowledge,
        chooser: Chooser::new(job.seed),
        news: News::default(),
        has_new_code: false,
        harvest: Harvest::default(),
    };
    rollout.play(stop);
    rollout.finish()
}

struct Rollout<'a> {
    walk: Walk<'a>,
    knowledge: Arc<Knowledge>,
    chooser: Chooser,
    /// Since the last find.
    news: News,
    cause: (Site, Option<Action>),
    /// It is the one run that carries on a long computation.
    must_go_on: bool,
    /// The screen, and the frame of the path since which it has been so.
    still: (Cells, u64),
    /// Since the last look for a hang.
    has_new_code: bool,
    harvest: Harvest,
}

impl Rollout<'_> {
    fn play(&mut self, stop: &AtomicBool) {
        let random = &mut self.chooser.random;
        let span = 100 << random.u32(..5);
        // Most runs soon give up on a program that is busy, and a few wait much longer.
        let patience = 20_000 / random.u64(4..=100);
        let (mut end, mut is_stalled) = (span, false);
        for _ in 0..MAX_ACTIONS {
            let (place, here) = (&self.walk.place, site(&self.walk));
            let habits = |site| self.knowledge.habits.get(&site);
            let goes_on = match place.request {
                Request::Over(_) => false,
                Request::Busy => {
                    let usual = habits(self.cause.0).map_or(0, |it| it.busy_frames);
                    self.must_go_on
                        || !self.news.is_empty()
                        || place.busy_frames < patience.max(usual + usual / 2)
                }
                _ => self.harvest.frames < end || self.cause.1.is_none(),
            };
            if !goes_on
                || (stop.load(Ordering::Relaxed) && !place.path.actions.is_empty())
                || self.harvest.frames > MAX_FRAMES
            {
                return;
            }
            let fruitful = habits(here).map_or(&[][..], |it| &it.fruitful);
            let action = self.chooser.choose(&self.walk, fruitful, is_stalled);
            if !matches!(place.request, Request::Busy) {
                self.must_go_on = false;
                // A key is often acted on only once it has come up.
                if action.is_input() || self.cause.1.is_none() {
                    self.cause = (here, Some(action.clone()));
                }
            }
            let (news, has_drawn) = self.take(action);
            is_stalled = !has_drawn && site(&self.walk) == here;
            if !news.targets.is_empty() {
                end = self.harvest.frames + span.max(2 * STILL_FRAMES);
            } else if !news.distances.is_empty() {
                end = end.max(self.harvest.frames + span / 2);
            }
            self.news.add(news);
            self.look_for_hang();
            if !matches!(self.walk.place.request, Request::Busy) && !self.news.is_empty() {
                self.keep();
            }
        }
    }

    /// Plays an action. Gives what was new in it, and whether it drew anything.
    fn take(&mut self, action: Action) -> (News, bool) {
        let before = self.walk.place.path.frames;
        let progress = (self.walk).play(action, &self.knowledge.reached, &mut |_, _, _, _| {});
        let place = &self.walk.place;
        self.harvest.frames += place.path.frames - before;
        let slices = (place.busy_frames / BUSY_FRAMES) as i64;
        let mut news = News {
            targets: progress.targets,
            distances: progress.distances,
            sights: match place.request {
                Request::Over(_) => Vec::new(),
                Request::Busy => vec![hash("busy", &[self.cause.0.0.into(), slices], &[])],
                _ => sights(&self.walk, progress.has_drawn),
            },
        };
        self.knowledge.sift(&mut news);
        if !news.is_empty() {
            Arc::make_mut(&mut self.knowledge).learn(&news);
        }
        self.has_new_code |= news.targets.iter().any(|it| it.is_address());
        (news, progress.has_drawn)
    }

    /// The look is slow, so it is made once for each screen that stays still, and after new code.
    fn look_for_hang(&mut self) {
        let (place, machine) = (&self.walk.place, self.walk.emulator().machine());
        let is_in_code = matches!(machine.activity(), Activity::MachineCode { .. });
        let is_busy = matches!(place.request, Request::Busy) && place.busy_frames >= BUSY_FRAMES;
        let may_hang = is_busy || (is_in_code && matches!(place.request, Request::AnyTime));
        if !may_hang {
            return;
        }
        let (screen, line) = (cells(&self.walk), site(&self.walk).0);
        if screen != self.still.0 {
            self.still = (screen, place.path.frames);
        }
        let still_frames = place.path.frames - self.still.1;
        // A computation may turn into a hang at any time, so it is looked at ever less often.
        let age = if is_busy {
            place.busy_frames.ilog2()
        } else {
            0
        };
        let sight = hash("still", &[line.into(), age.into()], screen.as_flattened());
        let kind = FaultKind::Hang;
        if still_frames < STILL_FRAMES || self.knowledge.faults.contains_key(&Fault { line, kind })
        {
            return;
        }
        if std::mem::take(&mut self.has_new_code) || !self.knowledge.has_seen(sight) {
            self.harvest.frames += self.walk.look_for_hang();
            let news = News {
                sights: vec![sight],
                ..News::default()
            };
            Arc::make_mut(&mut self.knowledge).learn(&news);
            self.news.add(news);
        }
    }

    fn keep(&mut self) {
        let finds = &mut self.harvest.finds;
        let is_full = finds.len() >= USUAL_FINDS;
        if let Some(lesser) = finds.pop_if(|last| is_full && last.news.targets.is_empty()) {
            let newer = std::mem::replace(&mut self.news, lesser.news);
            self.news.add(newer);
        }
        self.harvest.finds.push(Find {
            news: std::mem::take(&mut self.news),
            fork: Arc::new(self.walk.fork()),
            site: site(&self.walk),
            cause: self.cause.clone(),
        });
    }

    fn finish(mut self) -> Harvest {
        let place = &self.walk.place;
        match &place.request {
            Request::Over(Ending::Fault(fault)) => {
                let known = self.knowledge.faults.get(fault);
                if known.is_none_or(|&cost| place.path.cost() < cost) {
                    self.harvest.fault = Some((*fault, place.path.clone()));
                }
            }
            Request::Over(Ending::Obstacle(error)) => self.harvest.obstacle = Some(error.clone()),
            Request::Busy if self.must_go_on => {
                let sight = hash("later", &[place.path.frames as i64], &[]);
                self.news.sights.push(sight);
            }
            _ => {}
        }
        if !self.news.is_empty() {
            self.keep();
        }
        self.harvest
    }
}

fn cells(walk: &Walk) -> Cells {
    screen::cells(&walk.emulator().machine().basic_memory())
}
