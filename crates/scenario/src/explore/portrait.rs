//! A picture that shows what a program is like, which its title seldom does.
//!
//! Of the keys or replies that could be given, the one that runs the most new code is taken to
//! lead on. That is done again until the program moves by itself.

use std::cmp::Reverse;
use std::sync::Arc;

use zeddy_machine::{Activity, Border, Keys, Picture};
use zeddy_session::{Error, Options, Source};

use super::inputs::Chooser;
use super::opening;
use super::path::Action;
use super::subject::Subject;
use super::walk::{Ending, Request, Walk};

const MAX_INPUTS: usize = 4;
const REPLIES_TRIED: usize = 12;
const PRESS_FRAMES: u16 = 10;
/// How long an input is given to show what it leads to.
const TRIAL_FRAMES: u64 = 50;
/// How long a program is left alone once it reads the keys, and how long it may take to get there.
const SETTLE_FRAMES: u64 = 150;
const MAX_BUSY_FRAMES: u64 = 6000;

pub struct Portrait {
    pub picture: Picture,
    /// What the machine lacked for the program to go on.
    pub obstacle: Option<Error>,
}

pub fn portrait(source: Arc<Source>, options: &Options, border: Border) -> Result<Portrait, Error> {
    let (subject, _) = opening::prepare(&source, options)?;
    let mut walk = Walk::start(&subject, options.seed)?;
    walk.idle(SETTLE_FRAMES, MAX_BUSY_FRAMES);
    let obstacle = match &walk.place.request {
        Request::Over(Ending::Obstacle(error)) => Some(error.clone()),
        _ => None,
    };
    let mut pictures = vec![walk.emulator().picture(border)];
    while pictures.len() <= MAX_INPUTS
        && let Some(next) = lead_on(&subject, &walk)
    {
        walk = next;
        pictures.push(walk.emulator().picture(border));
        if is_under_way(&subject, &walk) {
            break;
        }
    }
    // The last is best, unless it is nearly empty.
    let most = pictures.iter().map(detail).max().unwrap_or(0);
    let last = pictures.iter().rposition(|it| detail(it) >= most / 8);
    Ok(Portrait {
        picture: pictures.swap_remove(last.unwrap_or(0)),
        obstacle,
    })
}

/// The walk after the input that does most, if any does more than none and keeps the program going.
fn lead_on<'a>(subject: &'a Subject, walk: &Walk) -> Option<Walk<'a>> {
    let fork = walk.fork();
    let trial = |action: Action| {
        let mut walk = Walk::resume(subject, &fork);
        walk.play_unwatched(action);
        walk.idle(TRIAL_FRAMES, TRIAL_FRAMES);
        walk
    };
    let is_in_code = matches!(
        walk.emulator().machine().activity(),
        Activity::MachineCode { .. }
    );
    let (actions, usual) = match walk.place.request {
        Request::Reply { .. } => {
            let mut chooser = Chooser::new(0);
            let replies = (0..REPLIES_TRIED).map(|_| chooser.choose(walk, &[], false));
            (Vec::from_iter(replies), walk.place.path.reached.clone())
        }
        Request::Key | Request::AnyTime => {
            let keys = (1..40).map(|bit| Keys::from_bits(1 << bit));
            let keys = keys.filter(|&keys| is_in_code || keys != Keys::SPACE);
            let frames = PRESS_FRAMES;
            let presses = keys.map(|keys| Action::Hold { keys, frames });
            (
                presses.collect(),
                trial(Action::wait(frames)).place.path.reached,
            )
        }
        _ => return None,
    };
    let gain = |walk: &Walk| walk.place.path.reached.without(&usual).iter().count();
    let mut walks = Vec::from_iter(actions.into_iter().map(trial).filter(|it| gain(it) > 0));
    walks.sort_by_cached_key(|walk| Reverse(gain(walk)));
    walks.into_iter().take(3).find_map(|mut walk| {
        walk.idle(SETTLE_FRAMES - TRIAL_FRAMES, MAX_BUSY_FRAMES);
        let has_gone_wrong =
            matches!(&walk.place.request, Request::Over(it) if !matches!(it, Ending::Finished));
        (!has_gone_wrong).then_some(walk)
    })
}

/// Whether the picture changes with no key pressed.
fn is_under_way(subject: &Subject, walk: &Walk) -> bool {
    let mut later = Walk::resume(subject, &walk.fork());
    later.idle(TRIAL_FRAMES, TRIAL_FRAMES);
    later.emulator().picture(Border::None) != walk.emulator().picture(Border::None)
}

/// How many pixels differ from the one before.
fn detail(picture: &Picture) -> usize {
    (picture.pixels.windows(2))
        .filter(|pair| pair[0] != pair[1])
        .count()
}
