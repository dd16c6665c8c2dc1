//! A machine that a script drives: one step in as a line of JSON, and one line out.

mod answer;
mod request;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value};
use zeddy_debug::CodeProfile;
use zeddy_machine::Border;
use zeddy_session::{Emulator, Error, Goal, Notice, StopRequest, Symbols, Wording, encode_png};

use crate::check::sound::NoteFinder;
use crate::play::{Bookmark, ScenarioRun};
use crate::scenario::{Expectation, Run, Scenario, Step, Variant};
pub use answer::value_json;
use request::Request;

/// At 100 KB each.
const MAX_STATES: usize = 2000;

/// Writes a screenshot's PNG file, or says why it may not.
pub type PictureWriter<'a> = &'a mut dyn FnMut(&Path, &[u8]) -> Result<(), Error>;

/// Lets a machine that has just been launched load its program, and hands its driver to `script`.
pub fn drive<T>(
    emulator: Emulator,
    symbols: Vec<Arc<Symbols>>,
    wording: Wording,
    stop: &StopRequest,
    script: impl FnOnce(&mut Driver) -> T,
) -> Result<T, Error> {
    let scenario = Scenario::without_steps(emulator.options().clone());
    let variant = Variant::default();
    Ok(script(&mut Driver {
        run: ScenarioRun::after_launch(&scenario, &variant, emulator, stop)?,
        symbols,
        wording,
        states: BTreeMap::new(),
        has_begun: false,
    }))
}

pub struct Driver<'a> {
    run: ScenarioRun<'a>,
    symbols: Vec<Arc<Symbols>>,
    states: BTreeMap<String, Bookmark>,
    wording: Wording,
    has_begun: bool,
}

impl Driver<'_> {
    pub fn emulator_mut(&mut self) -> &mut Emulator {
        &mut self.run.session.emulator
    }

    /// Does what a line asks, and gives the line to send back, without its line end.
    pub fn answer(&mut self, line: &str, write_picture: PictureWriter) -> String {
        let mut answer = Map::new();
        let request = Request::read(line, &self.symbols).map_err(Notice::from);
        let result = request.and_then(|request| self.obey(request, &mut answer, write_picture));
        answer.insert("ok".into(), result.is_ok().into());
        if let Err(notice) = result {
            answer.insert("error".into(), notice.worded(self.wording).into());
        }
        answer.extend(answer::status(&self.run));
        Value::from(answer).to_string()
    }

    fn obey(
        &mut self,
        mut request: Request,
        answer: &mut Map<String, Value>,
        write_picture: PictureWriter,
    ) -> Result<(), Notice> {
        if let Some(name) = &request.keep
            && self.states.len() >= MAX_STATES
            && !self.states.contains_key(name)
        {
            return Err(format!(
                "{MAX_STATES} states are kept already; use one of their names again"
            )
            .into());
        }
        if let Some(name) = &request.restore {
            let state = self.states.get(name);
            let state = state.ok_or_else(|| format!("no state has been kept as \"{name}\""))?;
            self.run.go_back_to(state.clone());
        }
        // As in a scenario, starting the program is the first step's action if it has no other.
        let step = &mut request.step;
        if request.has_step && !std::mem::replace(&mut self.has_begun, true) && step.only_expects()
        {
            step.run = Run::Until {
                goal: Goal::Wait,
                times: 1,
            };
        }
        step.allowed.extend(step.expected_incidents());
        self.follow_what_is_expected(step)?;
        let played = self.run.play_step(step);
        answer.extend(answer::details(&self.run, &request));
        if let Err((_, mismatch)) = played {
            // They would otherwise answer some later INPUT, long after the script had given them up.
            self.emulator_mut().machine_mut().drop_replies();
            let lines = [mismatch.message].into_iter().chain(mismatch.diff);
            return Err(Vec::from_iter(lines).join("\n").into());
        }
        if let Some(name) = request.keep {
            self.states.insert(name, self.run.bookmark());
        }
        let Some(path) = request.screenshot else {
            return Ok(());
        };
        let picture = self.run.session.emulator.picture(Border::default());
        write_picture(Path::new(&path), &encode_png(&picture)).map_err(|error| Notice::from(&error))
    }

    /// Sound and the stack cost time to follow, so that begins with the first step that asks.
    fn follow_what_is_expected(&mut self, step: &Step) -> Result<(), Notice> {
        let session = &mut self.run.session;
        for expectation in step.expectations.iter().flat_map(|(_, it)| it.leaves()) {
            match expectation {
                Expectation::Sound(_) if session.observer::<NoteFinder>().is_none() => {
                    require_run(step, "sound")?;
                    session.add_observer(NoteFinder::default());
                }
                Expectation::StackDepth(_) | Expectation::FreeMemory(_)
                    if session.observer::<CodeProfile>().is_none() =>
                {
                    require_run(step, "the stack")?;
                    let mut profile = CodeProfile::new(Default::default());
                    profile.measure_free_memory();
                    session.add_observer(profile);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn require_run(step: &Step, subject: &str) -> Result<(), Notice> {
    match step.run {
        Run::No => {
            Err(format!("{subject} was not being followed; expect it in a step that runs").into())
        }
        _ => Ok(()),
    }
}
