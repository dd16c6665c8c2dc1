//! News, which is shown for a few seconds, and problems, which stay.

use std::fmt::Display;

/// A message stays for a while, and for longer the more there is to read.
const MESSAGE_FRAMES: u32 = 180;
const FRAMES_PER_CHARACTER: u32 = 3;
/// One with a button must stay long enough to be acted on.
const REMEDY_FRAMES: u32 = 3600;
const MOST_MESSAGES: usize = 2;

#[derive(Debug, Default)]
pub struct Messages {
    /// With the frames that each has left.
    pub(crate) news: Vec<(String, u32)>,
    /// It stays until Esc, or until something else is loaded.
    pub(crate) problem: Option<String>,
    /// What the host has yet to print.
    pub(crate) log: Vec<String>,
    /// A line of the host's own, such as a debugger's. It stays until the host changes it.
    pub host_line: Option<String>,
    /// The host can't show the menu, so messages keep their advice about flags.
    pub has_no_menu: bool,
}

impl Messages {
    pub fn say(&mut self, message: impl Display) {
        let (message, news) = (message.to_string(), &mut self.news);
        if news.iter().all(|(shown, _)| *shown != message) {
            self.log.push(message.clone());
        }
        news.retain(|(shown, _)| *shown != message);
        news.drain(..news.len().saturating_sub(MOST_MESSAGES - 1));
        let frames = match crate::remedy::split(&message, None) {
            Some((_, buttons)) if !buttons.is_empty() => REMEDY_FRAMES,
            _ => MESSAGE_FRAMES + FRAMES_PER_CHARACTER * message.len() as u32,
        };
        news.push((message, frames));
    }

    pub fn complain(&mut self, problem: impl Display) {
        self.log.push(problem.to_string());
        self.problem = Some(problem.to_string());
    }

    pub(crate) fn report(&mut self, outcome: Result<String, String>) {
        match outcome {
            Ok(news) => self.say(news),
            Err(problem) => self.complain(problem),
        }
    }

    /// Whether a problem has arisen since the log was last taken.
    pub fn has_new_problem(&self) -> bool {
        self.problem.iter().any(|shown| self.log.contains(shown))
    }

    /// The messages and problems since this was last called.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    pub(crate) fn age(&mut self, frames: u32) {
        self.news.retain_mut(|(_, left)| {
            *left = left.saturating_sub(frames);
            *left > 0
        });
    }

    pub(crate) fn dismiss(&mut self) {
        self.news.clear();
        self.problem = None;
    }
}
