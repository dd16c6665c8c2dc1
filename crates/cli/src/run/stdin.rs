//! Standard input, read on a thread so that a signal can end the wait for a line.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyhow::Context;
use zeddy_session::Error;
use zeddy_session::{End, StopRequest};

const LOOK_FOR_SIGNAL: Duration = Duration::from_millis(20);

/// Nothing is read until the first line is wanted, since the input may be meant for another command.
#[derive(Default)]
pub(crate) struct StdinLines(Option<Receiver<io::Result<String>>>);

impl StdinLines {
    /// The next line, or `None` at the end.
    pub(crate) fn read(&mut self, stop: &StopRequest) -> anyhow::Result<Option<String>> {
        let lines = self.0.get_or_insert_with(|| {
            let (sender, receiver) = sync_channel(0);
            std::thread::spawn(move || {
                let mut lines = zeddy_basic::text::Lines::new(io::stdin().lock());
                std::iter::from_fn(|| lines.read().transpose())
                    .try_for_each(|line| sender.send(line))
            });
            receiver
        });
        while stop.cause().is_none() {
            match lines.recv_timeout(LOOK_FOR_SIGNAL) {
                Ok(line) => return line.map(Some).context("standard input"),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Error::from(End::Interrupted).into())
    }
}
