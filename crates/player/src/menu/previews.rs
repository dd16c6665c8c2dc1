//! The previews that the open menu has asked for. One is made at a time, and never waited for.

use std::collections::VecDeque;
use std::rc::Rc;

use zeddy_session::Options;

use super::context::Context;
use crate::preview::{Preview, PreviewJob, Subject};
use crate::task::Task;

const MAX_KEPT: usize = 60;
/// A key that is held down passes over rows, and there is no need to begin on each.
const FRAMES_OF_REST: u32 = 4;

#[derive(Default)]
pub(super) struct Previews {
    made: VecDeque<(Subject, Rc<Preview>)>,
    making: Option<(Subject, Task<Option<Preview>>)>,
    rest: u32,
}

impl Previews {
    pub(super) fn get(&self, subject: &Subject) -> Option<Rc<Preview>> {
        let found = self.made.iter().find(|(known, _)| known == subject);
        found.map(|(_, preview)| Rc::clone(preview))
    }

    /// Goes on with the one being made, or begins on the first of those `wanted` that is lacking.
    pub(super) fn work(
        &mut self,
        wanted: &[&Subject],
        context: &Context,
        has_time: &dyn Fn() -> bool,
    ) {
        if self
            .making
            .take_if(|(it, _)| !wanted.contains(&&*it))
            .is_some()
        {
            self.rest = FRAMES_OF_REST;
        }
        if let Some((subject, mut task)) = self.making.take() {
            let preview = task.poll(has_time).pop().flatten();
            if preview.is_none() && !task.is_done() {
                return self.making = Some((subject, task));
            }
            self.made
                .push_front((subject, preview.unwrap_or_default().into()));
            self.made.truncate(MAX_KEPT);
        }
        self.rest = self.rest.saturating_sub(1);
        if let Some(&subject) = wanted
            .iter()
            .find(|it| self.rest == 0 && self.get(it).is_none())
        {
            let mut options = Options::default();
            options.files = context.host.files().unrecorded();
            options.rom = context.default_rom.cloned();
            let job = PreviewJob {
                subject: subject.clone(),
                loaded: context.emulator.source().cloned(),
                shelf: context.shelf.clone(),
                options,
            };
            self.making = Some((subject.clone(), Task::start(context.host, job.steps())));
        }
    }
}
