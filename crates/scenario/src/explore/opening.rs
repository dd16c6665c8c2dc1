//! Finding the settings that a program needs before it will take any input.
//!
//! A tape's instructions were on paper, so nothing on it says "type RUN" or "lower RAMTOP first".
//! A program that stops for want of that has no fault, and all the rest of it would go untried.

use std::sync::Arc;

use zeddy_session::settings::Setting;
use zeddy_session::{Error, Notice, Options, Origin, Remedy, Source, StartChoice, phrase};

use super::fault::FaultKind;
use super::subject::Subject;
use super::walk::{Ending, Request, Walk};

/// A program that has read the keys, or only computed, for so many frames has started well.
const POLLING_FRAMES: u64 = 50;
const MAX_FRAMES: u64 = 3000;
/// This is a fault on the machine that was asked for, though more RAM would put it off.
const OUT_OF_MEMORY: FaultKind = FaultKind::Report(4);

/// The program with the settings that get it started, and a notice if they are not those given.
pub(super) fn prepare(
    source: &Arc<Source>,
    options: &Options,
) -> Result<(Subject, Option<Notice>), Error> {
    let subject = Subject::new(source.clone(), options);
    let (ending, notices) = open(&subject, options.seed)?;
    let is_faulty = match ending {
        None => return Ok((subject, None)),
        Some(Ending::Fault(fault)) if fault.kind == OUT_OF_MEMORY => return Ok((subject, None)),
        Some(ending) => matches!(ending, Ending::Fault(_)),
    };
    let advised = notices.iter().flat_map(Notice::remedies);
    let advised = advised.filter_map(|remedy| match remedy {
        Remedy::Set(settings) => Some(settings.clone()),
        _ => None,
    });
    let by_run =
        (is_faulty && starts_by_goto(source)).then(|| vec![Setting::Start(StartChoice::Run)]);

    for settings in advised.chain(by_run) {
        if !settings.iter().all(|it| is_ours_to_choose(it, options)) {
            continue;
        }
        let mut changed = options.clone();
        (settings.iter().cloned()).for_each(|it| it.configure(&mut changed));
        let other = Subject::new(source.clone(), &changed);
        let has_helped = match open(&other, options.seed) {
            Ok((None, _)) => true,
            Ok((Some(Ending::Finished), _)) => is_faulty,
            _ => false,
        };
        if has_helped {
            let notice = Notice::new("the program stopped before it took any input");
            let remedy = phrase!["it was played with ", Remedy::Set(settings)];
            return Ok((other, Some(notice.advise(remedy))));
        }
    }
    Ok((subject, None))
}

/// How the program ends with no input, if it does so at once, and what the user would be told.
fn open(subject: &Subject, seed: Option<u16>) -> Result<(Option<Ending>, Vec<Notice>), Error> {
    let mut walk = Walk::start(subject, seed)?;
    let notices = walk.idle(POLLING_FRAMES, MAX_FRAMES);
    match walk.place.request {
        Request::Over(ending) => Ok((Some(ending), notices)),
        _ => Ok((None, notices)),
    }
}

/// Whether GOTO is only zeddy's guess. A listing's variables are meant, and so is an autostart.
fn starts_by_goto(source: &Source) -> bool {
    let is_tape = matches!(source.origin, Origin::Tape) && source.cartridge.is_none();
    is_tape && source.program().holds_variables() && source.program().autostart_line().is_none()
}

/// What the user has given stands.
fn is_ours_to_choose(setting: &Setting, options: &Options) -> bool {
    match setting {
        Setting::Ram(_) => options.ram.is_none(),
        Setting::Ramtop(_) => options.ramtop.is_none(),
        Setting::Start(_) => options.start == StartChoice::Start,
        _ => false,
    }
}
