//! Taking out of a path every input that it can do without.

use std::sync::Arc;

use zeddy_basic::charset;
use zeddy_machine::Keys;

use super::evaluate::number_in;
use super::fault::{Fault, FaultKind};
use super::path::{Action, Path};
use super::subject::Subject;
use super::targets::Targets;
use super::walk::{BUSY_FRAMES, Ending, Fork, Request, Walk};

/// What a path is for.
pub(super) enum Purpose {
    Fault(Fault),
    Reach(Targets),
}

/// The simplest path with the same purpose that can be found in about this many frames. `forks` are
/// other states of the search, from the fewest inputs up.
pub(super) fn shorten(
    subject: &Subject,
    path: Path,
    purpose: &Purpose,
    forks: &[Arc<Fork>],
    frames: u64,
    has_time: &dyn Fn() -> bool,
) -> Path {
    let known = match purpose {
        Purpose::Fault(_) => Targets::default().complement(),
        Purpose::Reach(wanted) => wanted.complement(),
    };
    let mut shortener = Shortener {
        subject,
        purpose,
        known,
        has_time,
        frames_left: frames,
        best: path,
    };
    if matches!(purpose, Purpose::Fault(_)) {
        shortener.transplant(forks, frames / 2);
    }
    loop {
        let cost = shortener.best.cost();
        if shortener.pass().is_none() || shortener.best.cost() == cost {
            return shortener.best;
        }
    }
}

struct Shortener<'a> {
    subject: &'a Subject,
    purpose: &'a Purpose,
    known: Targets,
    has_time: &'a dyn Fn() -> bool,
    frames_left: u64,
    best: Path,
}

/// Each of these gives None when the time is up.
impl Shortener<'_> {
    /// Tries the last inputs from states that took fewer to reach, until `spare` frames are left.
    /// Where each move depends on the one before, none can be left out, and only another way helps.
    fn transplant(&mut self, forks: &[Arc<Fork>], spare: u64) -> Option<()> {
        let actions = self.best.actions.clone();
        let starts = (0..actions.len())
            .rev()
            .filter(|&it| actions[it].is_input());
        for (count, start) in (1..=3).zip(starts) {
            for fork in forks {
                if fork.place.path.cost().0 + count >= self.best.cost().0 {
                    break;
                }
                if matches!(fork.place.request, Request::Reply { .. })
                    == matches!(actions[start], Action::Reply(_))
                {
                    self.attempt(fork, &actions[start..])?;
                }
                (self.frames_left > spare).then_some(())?;
            }
        }
        Some(())
    }

    fn pass(&mut self) -> Option<()> {
        self.spend(0)?;
        if self.best.seed.is_some() {
            let start = Walk::start(self.subject, None).ok()?.fork();
            self.attempt(&start, &self.best.actions.clone())?;
        }
        let mut start = Walk::start(self.subject, self.best.seed).ok()?;
        let first_input = self.best.actions.iter().position(Action::is_input)?;
        self.follow(&mut start, first_input)?;
        let start = start.fork();
        let mut size = (self.best.actions.len() - first_input)
            .next_power_of_two()
            .max(2);
        while size > 1 {
            size /= 2;
            self.sweep(&start, size, &|rest| {
                vec![rest[size.min(rest.len())..].to_vec()]
            })?;
        }
        self.sweep(&start, 1, &|rest| {
            Vec::from_iter(
                simpler(&rest[0])
                    .into_iter()
                    .map(|it| [&[it], &rest[1..]].concat()),
            )
        })
    }

    /// At every `size`th action, tries what `edit` makes of the actions from there on.
    fn sweep(
        &mut self,
        start: &Fork,
        size: usize,
        edit: &dyn Fn(&[Action]) -> Vec<Vec<Action>>,
    ) -> Option<()> {
        let mut walk = Walk::resume(self.subject, start);
        'places: loop {
            let place = walk.place.path.actions.len();
            let rest = self.best.actions.get(place..).unwrap_or_default();
            if rest.is_empty() {
                return Some(());
            }
            if rest.iter().take(size).any(Action::is_input) {
                let fork = walk.fork();
                for actions in edit(rest) {
                    if self.attempt(&fork, &actions)? {
                        continue 'places;
                    }
                }
            }
            self.follow(&mut walk, place + size)?;
        }
    }

    /// Takes a walk along the best path, until it has played this many actions.
    fn follow(&mut self, walk: &mut Walk, count: usize) -> Option<()> {
        for place in walk.place.path.actions.len()..count.min(self.best.actions.len()) {
            self.play(walk, self.best.actions[place].clone())?;
        }
        Some(())
    }

    fn play(&mut self, walk: &mut Walk, action: Action) -> Option<()> {
        let before = walk.place.path.frames;
        walk.play(action, &self.known, &mut |_, _, _, _| {});
        self.spend(walk.place.path.frames - before)
    }

    fn spend(&mut self, frames: u64) -> Option<()> {
        self.frames_left = self.frames_left.saturating_sub(frames.max(1));
        (self.frames_left > 0 && (self.has_time)()).then_some(())
    }

    /// Plays those of the actions that the program asks for, with waits where it asks for none.
    /// Says whether that gave a better path.
    fn attempt(&mut self, fork: &Fork, mut actions: &[Action]) -> Option<bool> {
        let mut walk = Walk::resume(self.subject, fork);
        while !self.is_served_by(&walk) && walk.place.path.frames <= self.best.frames + BUSY_FRAMES
        {
            let action = match (&walk.place.request, actions.first()) {
                (Request::Over(_), _) | (Request::Reply { .. }, None) => break,
                (Request::Reply { is_numeric }, Some(Action::Reply(codes)))
                    if !is_numeric || number_in(codes).is_some() =>
                {
                    actions.split_off_first()?.clone()
                }
                (Request::Seed, Some(Action::Seed(_)))
                | (Request::Key | Request::AnyTime, Some(Action::Hold { .. })) => {
                    actions.split_off_first()?.clone()
                }
                (Request::Seed, _) => Action::Seed(1),
                (Request::Busy, next) => {
                    if next == Some(&Action::wait(0)) {
                        actions.split_off_first();
                    }
                    Action::wait(0)
                }
                (Request::Reply { .. }, Some(_)) | (_, Some(Action::Seed(_))) => {
                    actions.split_off_first();
                    continue;
                }
                (Request::Key | Request::AnyTime, _) => Action::wait(25),
            };
            self.play(&mut walk, action)?;
        }
        if matches!(
            self.purpose,
            Purpose::Fault(Fault {
                kind: FaultKind::Hang,
                ..
            })
        ) && !matches!(walk.place.request, Request::Over(_))
        {
            self.spend(walk.look_for_hang())?;
        }
        let is_better = self.is_served_by(&walk) && walk.place.path.cost() < self.best.cost();
        if is_better {
            self.best = walk.place.path;
        }
        Some(is_better)
    }

    fn is_served_by(&self, walk: &Walk) -> bool {
        match (self.purpose, &walk.place.request) {
            (Purpose::Fault(wanted), Request::Over(Ending::Fault(fault))) => wanted == fault,
            (Purpose::Fault(_), _) => false,
            (Purpose::Reach(wanted), _) => walk.place.path.reached.has_all(wanted),
        }
    }
}

/// What to try in an action's place: a shorter reply, or fewer keys.
fn simpler(action: &Action) -> Vec<Action> {
    match *action {
        Action::Reply(ref codes) if codes.len() > 1 => {
            let (middle, last) = (codes.len() / 2, codes.len() - 1);
            let one = &[charset::DIGIT_0 + 1][..];
            let parts = [
                one,
                &codes[..middle],
                &codes[middle..],
                &codes[..last],
                &codes[1..],
            ];
            parts.map(|part| Action::Reply(part.to_vec())).into()
        }
        Action::Hold { keys, frames } => {
            let each = (0..40)
                .map(|bit| Keys::from_bits(1 << bit))
                .filter(|&key| keys.contains(key));
            let hold = |key| Action::Hold {
                keys: keys.without(key),
                frames,
            };
            each.map(hold).collect()
        }
        _ => Vec::new(),
    }
}
