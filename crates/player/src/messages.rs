//! News, which is shown for a few seconds, and problems, which stay.

use zeddy_session::settings::{Setting, SettingKey};
use zeddy_session::{Notice, Remedy, Wording};

use crate::remedy::has_button;

/// A message stays for a while, and for longer the more there is to read.
const MESSAGE_FRAMES: u32 = 180;
const FRAMES_PER_CHARACTER: u32 = 3;
/// One with a button must stay long enough to be acted on.
const REMEDY_FRAMES: u32 = 3600;
const MAX_MESSAGES: usize = 2;

#[derive(Debug, Default)]
pub struct Messages {
    /// With the frames that each has left.
    pub(crate) news: Vec<(Notice, u32)>,
    /// They stay until Esc, or until something else is loaded.
    pub(crate) problems: Vec<Notice>,
    /// What the host has yet to print.
    pub(crate) log: Vec<Notice>,
    /// A line of the host's own, such as a debugger's. It stays until the host changes it.
    pub host_line: Option<String>,
    /// The host can't show the menu, so it has fewer buttons.
    pub has_no_menu: bool,
    /// How the host's user would give a remedy when they next start it.
    pub wording: Option<Wording>,
}

impl Messages {
    pub fn say(&mut self, notice: impl Into<Notice>) {
        let (notice, news) = (notice.into(), &mut self.news);
        if news.iter().all(|(shown, _)| *shown != notice) {
            self.log.push(notice.clone());
        }
        news.retain(|(shown, _)| *shown != notice);
        news.drain(..news.len().saturating_sub(MAX_MESSAGES - 1));
        let frames = if notice.remedies().any(has_button) {
            REMEDY_FRAMES
        } else {
            MESSAGE_FRAMES + FRAMES_PER_CHARACTER * notice.to_string().len() as u32
        };
        news.push((notice, frames));
    }

    pub fn complain(&mut self, problem: impl Into<Notice>) {
        let problem = problem.into();
        self.log.push(problem.clone());
        self.problems = vec![problem];
    }

    pub(crate) fn report(&mut self, outcome: Result<impl Into<Notice>, impl Into<Notice>>) {
        match outcome {
            Ok(news) => self.say(news),
            Err(problem) => self.complain(problem),
        }
    }

    /// Whether a problem has arisen since the log was last taken.
    pub fn has_new_problem(&self) -> bool {
        self.problems.iter().any(|shown| self.log.contains(shown))
    }

    /// The messages and problems since this was last called.
    pub fn take_log(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.log)
    }

    /// A notice in brief, and without the advice that its buttons give.
    pub(crate) fn worded(&self, notice: &Notice) -> String {
        notice.clone().brief().worded(|remedy| match remedy {
            // Its button is one of `at_report`.
            Remedy::Set(settings) if matches!(settings[..], [Setting::Start(_)]) => None,
            _ if self.has_no_menu => self.wording?(remedy),
            // The words round these say which value to choose.
            Remedy::Change(SettingKey::Rom | SettingKey::BoardRom) => {
                Some("the button below".into())
            }
            Remedy::Change(SettingKey::SaveDir) => Some("folder".into()),
            Remedy::Change(key) if has_button(remedy) => Some(key.row().name.to_ascii_uppercase()),
            _ => None,
        })
    }

    pub(crate) fn age(&mut self, frames: u32) {
        self.news.retain_mut(|(_, left)| {
            *left = left.saturating_sub(frames);
            *left > 0
        });
    }

    /// Takes down news that is no longer true.
    pub(crate) fn withdraw(&mut self, notice: &Notice) {
        self.news.retain(|(shown, _)| shown != notice);
    }

    pub(crate) fn dismiss(&mut self) {
        self.news.clear();
        self.problems.clear();
    }
}
