//! Playing a path once more, to write it as a scenario.

use std::path::Path as FilePath;

use zeddy_basic::charset::token;
use zeddy_basic::screen::{self, Cells};
use zeddy_session::{Emulator, Error};

use super::fault::{Fault, FaultKind};
use super::outline::Line;
use super::path::{Action, Path};
use super::pins::Pins;
use super::script::{Script, spell_reply};
use super::shorten::Purpose;
use super::subject::Subject;
use super::targets::{Stage, Target, Targets};
use super::walk::{Ending, Point, Request, Walk};
use crate::check::paper;
use crate::check::screen::text_of;
use crate::pictures::CELL;
use crate::record::{self, spelling::quote};

const MAX_WAITS_AFTERWARDS: usize = 6;

pub(super) enum Written {
    /// A whole file.
    Fault {
        fault: Fault,
        inputs: Vec<String>,
        text: String,
    },
    /// A scenario of the suite, from below its name.
    Test {
        body: String,
        own: Targets,
        reaches: Targets,
    },
    LeftOut(String),
}

/// Writes a scenario, and runs it as `zeddy test` would from a `file` that has these settings.
pub(super) fn write(
    subject: &Subject,
    path: &Path,
    purpose: &Purpose,
    settings: &[String],
    file: &FilePath,
) -> Result<Written, Error> {
    let seed = String::from_iter(path.seed.map(|seed| format!("seed = {seed}\n")));
    let settings = settings.join("\n");
    Ok(match *purpose {
        Purpose::Fault(fault) => {
            let steps = fault_steps(subject, path, fault)?;
            let words = fault.describe(&subject.listing);
            let text = format!(
                "# Written by `zeddy explore`. It fails until this is mended:\n# {words}\n{settings}\n{seed}{steps}"
            );
            match record::fault_in(&text, file) {
                None => Written::LeftOut(format!("it did not fail with {words}")),
                Some(_) => Written::Fault {
                    fault,
                    inputs: inputs_in_words(path),
                    text,
                },
            }
        }
        Purpose::Reach(ref own) => {
            let (steps, reaches) = suite_steps(subject, path, own)?;
            let body = seed + &steps;
            let text = format!("{settings}\n[[scenario]]\nname = \"new\"\n{body}");
            match record::fault_in(&text, file) {
                Some(failure) => Written::LeftOut(failure),
                None => Written::Test {
                    body,
                    own: own.clone(),
                    reaches,
                },
            }
        }
    })
}

fn inputs_in_words(path: &Path) -> Vec<String> {
    let seed = |seed: u16| format!("seed {seed}");
    let mut actions = path.actions.clone();
    actions.dedup_by(|a, b| matches!((a, b), (Action::Hold { keys: a, .. }, Action::Hold { keys: b, .. }) if a == b));
    let inputs = actions.iter().filter_map(|action| match action {
        Action::Reply(codes) => Some(spell_reply(codes)),
        Action::Seed(value) => Some(seed(*value)),
        Action::Hold { keys, .. } => {
            (action.is_input()).then(|| format!("key {}", Vec::from_iter(keys.names()).join("+")))
        }
    });
    path.seed.map(seed).into_iter().chain(inputs).collect()
}

/// The steps that lead to a fault, and would pass without it.
fn fault_steps(subject: &Subject, path: &Path, fault: Fault) -> Result<String, Error> {
    let mut walk = Walk::start(subject, path.seed)?;
    let mut script = Script::new(walk.mark(), walk.emulator().frame_t_states());
    let everything = Targets::default().complement();
    for action in &path.actions {
        script.give(action);
        walk.play(action.clone(), &everything, &mut |emulator, point, _, _| {
            script.pass(point, emulator.t_states());
        });
    }
    // Once it is mended, a program that reads the keys itself might never wait.
    let polls = |line: &Line| line.calls_code || (line.reads_keys && line.command != token::PAUSE);
    let will_wait = script.ends_with_reply() && !walk.place.outline.lines.iter().any(polls);
    let hangs = fault.kind == FaultKind::Hang;
    script.run_past(walk.emulator().t_states(), will_wait && !hangs);
    if hangs {
        script.expect("expect.hangs = false".into());
    }
    Ok(script.text("[[step]]", &subject.listing))
}

/// The steps that reach the targets of a path which are its `own`, and pin what they show. With
/// them is all that they reach, since they stop short of any fault.
fn suite_steps(subject: &Subject, path: &Path, own: &Targets) -> Result<(String, Targets), Error> {
    let mut walk = Walk::start(subject, path.seed)?;
    let mut writer = Writer {
        own,
        script: Script::new(walk.mark(), walk.emulator().frame_t_states()),
        pins: Pins::default(),
        screen: cells(walk.emulator()),
        has_new_code: false,
        awaits_paper: false,
        paper_rows: 0,
        reached: Vec::new(),
        last_needed: None,
    };
    let known = own.complement();
    // A program that is busy is given a little longer, to show what its work comes to.
    let afterwards = std::iter::repeat_n(Action::wait(0), MAX_WAITS_AFTERWARDS);
    for (place, action) in path.actions.iter().cloned().chain(afterwards).enumerate() {
        if place >= path.actions.len() && !matches!(walk.place.request, Request::Busy) {
            break;
        }
        writer.give(&action);
        walk.play(action, &known, &mut |emulator, point, line, targets| {
            writer.pass(emulator, point, line, targets);
        });
    }
    // A wait is the best place to end. Anywhere else, the sooner the better.
    let waits = matches!(
        walk.place.request,
        Request::Reply { .. } | Request::Over(Ending::Finished)
    );
    if let Some((script, screen, reached)) = writer.last_needed.take().filter(|_| !waits) {
        (writer.script, writer.screen) = (script, screen);
        writer.reached.truncate(reached);
    }
    if let Some(report) = walk.emulator().report().filter(|_| waits) {
        writer
            .script
            .expect(record::expect_report(report, &subject.listing));
    }
    writer.pin();
    let mut reached = Targets::default();
    writer
        .reached
        .into_iter()
        .for_each(|it| _ = reached.insert(it));
    Ok((
        writer.script.text("[[scenario.step]]", &subject.listing),
        reached,
    ))
}

struct Writer<'a> {
    own: &'a Targets,
    script: Script,
    pins: Pins,
    /// At the latest point.
    screen: Cells,
    /// Machine code of its own has run since the screen was pinned.
    has_new_code: bool,
    /// An LPRINT of its own has run, and its text has not yet come out.
    awaits_paper: bool,
    /// The rows of text that had come out before.
    paper_rows: usize,
    reached: Vec<Target>,
    /// The script, the screen and the count of targets, at the last point that had a purpose.
    last_needed: Option<(Script, Cells, usize)>,
}

impl Writer<'_> {
    fn give(&mut self, action: &Action) {
        // A reader wants to see what a reply answers.
        if self.pins.is_due() && matches!(action, Action::Reply(_)) {
            self.pin();
        }
        self.script.give(action);
    }

    fn pass(&mut self, emulator: &Emulator, point: Point, line: Option<&Line>, targets: &[Target]) {
        let (before, after) = (self.screen, cells(emulator));
        if self.pins.is_lost(&before, &after, line) {
            self.pin();
        }
        let all_own = self.own;
        let own = || targets.iter().filter(|it| all_own.contains(**it));
        let is_own = |line: &Line| own().any(|it| it.is_stage_of(line.number, Stage::Done));
        let is_work = line.is_some_and(|line| self.pins.note(&before, &after, line, is_own(line)));
        let mut is_needed = is_work || own().next().is_some();
        self.has_new_code |= own().any(|it| it.is_address());
        self.script.pass(point, emulator.t_states());
        self.screen = after;
        self.reached.extend(targets);
        if let Some(line) = line.filter(|line| line.command == token::LPRINT) {
            self.awaits_paper |= is_own(line);
            is_needed |= self.pin_paper(emulator);
        }
        if self.has_new_code && before != after && matches!(point, Point::Clock(_)) {
            self.pin();
        }
        if is_needed {
            self.last_needed = Some((self.script.clone(), after, self.reached.len()));
        }
    }

    /// Returns true if there was text to expect.
    fn pin_paper(&mut self, emulator: &Emulator) -> bool {
        let dots = emulator.machine().paper();
        let before = std::mem::replace(&mut self.paper_rows, dots.len() / CELL);
        let rows = self.awaits_paper.then(|| paper::read(&dots, emulator));
        let text = rows.map_or(String::new(), |rows| {
            rows[before.min(rows.len())..].join("\n")
        });
        let has_text = !text.trim().is_empty();
        if has_text {
            self.script
                .expect(format!("expect.paper = {}", quote(text.trim_end())));
            self.awaits_paper = false;
        }
        has_text
    }

    fn pin(&mut self) {
        self.script.expect_screen(&text_of(&self.screen));
        self.pins.clear();
        self.has_new_code = false;
    }
}

fn cells(emulator: &Emulator) -> Cells {
    screen::cells(&emulator.machine().basic_memory())
}
