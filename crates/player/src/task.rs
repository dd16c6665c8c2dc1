//! Work that is too long for one frame. It goes to a thread where the host has them, and is
//! otherwise done a slice at a time.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::host::{Host, Job};

/// An iterator that runs out of the keys' way. Each of its steps should take a few milliseconds.
/// It stops at the next one when this is dropped.
pub(crate) struct Task<T> {
    results: Receiver<T>,
    /// Absent if the host has taken it.
    job: Option<Job>,
    is_done: bool,
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(
        host: &dyn Host,
        mut steps: impl Iterator<Item = T> + Send + 'static,
    ) -> Self {
        let (sender, results) = channel();
        let job = move || steps.next().is_some_and(|it| sender.send(it).is_ok());
        Self {
            results,
            job: host.spawn(Box::new(job)),
            is_done: false,
        }
    }

    /// What it has made since the last call. This never waits for a thread.
    pub(crate) fn poll(&mut self, has_time: &dyn Fn() -> bool) -> Vec<T> {
        while let Some(job) = &mut self.job {
            if !job() {
                self.job = None;
            } else if !has_time() {
                break;
            }
        }
        let mut results = Vec::new();
        loop {
            match self.results.try_recv() {
                Ok(result) => results.push(result),
                Err(error) => {
                    self.is_done = error == TryRecvError::Disconnected;
                    return results;
                }
            }
        }
    }

    /// Whether the last poll gave the last of its results.
    pub(crate) fn is_done(&self) -> bool {
        self.is_done
    }
}
