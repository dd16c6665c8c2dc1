//! The previews that the open menu has asked for. One is made at a time, and never waited for.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError};

use super::context::Context;
use crate::preview::{Preview, PreviewJob, Subject};

const MAX_KEPT: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Previews {
    made: VecDeque<(Subject, Rc<Preview>)>,
    making: Option<(Subject, Receiver<Preview>)>,
}

impl Previews {
    pub(super) fn get(&self, subject: &Subject) -> Option<Rc<Preview>> {
        let found = self.made.iter().find(|(known, _)| known == subject);
        found.map(|(_, preview)| Rc::clone(preview))
    }

    /// Collects the one being made if it is done, and then starts on this one if it is lacking.
    pub(super) fn ask_for(&mut self, subject: &Subject, context: &Context) {
        if let Some((made, receiver)) = self.making.take() {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) => return self.making = Some((made, receiver)),
                preview => self
                    .made
                    .push_front((made, preview.unwrap_or_default().into())),
            }
            self.made.truncate(MAX_KEPT);
        }
        if self.get(subject).is_none() {
            let job = PreviewJob {
                subject: subject.clone(),
                loaded: context.emulator.source().cloned(),
                rom: context.emulator.options().rom.clone(),
                files: context.host.files().clone(),
            };
            self.making = Some((subject.clone(), context.host.start_preview(job)));
        }
    }
}
