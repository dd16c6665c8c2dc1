//! A path as the text of a scenario's steps. Each waits for the program if it can.

use std::collections::BTreeMap;

use zeddy_machine::{Input, Keys, T_STATES_PER_SECOND};
use zeddy_session::Listing;

use super::evaluate::number_in;
use super::path::Action;
use super::walk::Point;
use crate::record::spelling::{list, quote, reply_text, steps_for};
use crate::scenario::DEFAULT_TIMEOUT_SECONDS;
use crate::update::quote_screen;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Wait,
    Line {
        number: u16,
        times: u32,
    },
    /// So many T-states after the step's start.
    Later(u64),
}

#[derive(Clone, Default)]
struct Step {
    set_up: Vec<String>,
    replies: Vec<String>,
    until: Option<Until>,
    t_states: u64,
    expectations: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Script {
    steps: Vec<Step>,
    open: Step,
    /// The clock at which the open step began.
    mark: u64,
    arrivals: BTreeMap<u16, u32>,
    /// The latest point of the open step, and its clock.
    latest: Option<(Until, u64)>,
    held: Keys,
    frame: u64,
}

impl Script {
    pub(super) fn new(mark: u64, frame_t_states: u64) -> Self {
        Self {
            steps: Vec::new(),
            open: Step::default(),
            mark,
            arrivals: BTreeMap::new(),
            latest: None,
            held: Keys::NONE,
            frame: frame_t_states,
        }
    }

    /// The program has come to a point at which the open step could end.
    pub(super) fn pass(&mut self, point: Point, clock: u64) {
        self.latest = Some(match point {
            Point::Wait => (Until::Wait, clock),
            Point::Clock(clock) => (Until::Later(clock - self.mark), clock),
            Point::Line(number) => {
                let times = self.arrivals.entry(number).or_default();
                *times += 1;
                let times = *times;
                (Until::Line { number, times }, clock)
            }
        });
    }

    /// Ends the open step at the latest point, unless it has come to none.
    pub(super) fn close(&mut self) {
        if let Some((until, clock)) = self.latest.take() {
            (self.open.until, self.open.t_states) = (Some(until), clock - self.mark);
            self.steps.push(std::mem::take(&mut self.open));
            self.mark = clock;
            self.arrivals.clear();
        }
    }

    /// Expects the screen at the latest point. No input may have been given since.
    pub(super) fn expect_screen(&mut self, screen: &str) {
        self.expect(format!("expect.screen = {}", quote_screen(screen)));
    }

    pub(super) fn expect(&mut self, line: String) {
        self.close();
        if let Some(step) = self
            .steps
            .last_mut()
            .filter(|it| !it.expectations.contains(&line))
        {
            step.expectations.push(line);
        }
    }

    /// Takes an action that is played at the latest point.
    pub(super) fn give(&mut self, action: &Action) {
        let keys = match action {
            Action::Reply(_) => Keys::NONE,
            Action::Hold { keys, .. } => *keys,
            Action::Seed(_) => self.held,
        };
        if keys != self.held || !matches!(action, Action::Hold { .. }) {
            self.close();
        }
        let changes = steps_for(&Input::Hold(keys), std::mem::replace(&mut self.held, keys));
        self.open.set_up.extend(changes.concat());
        match action {
            Action::Reply(codes) => self.open.replies.push(spell_reply(codes)),
            Action::Seed(seed) => self.open.set_up.push(format!("poke.SEED.word = {seed}")),
            Action::Hold { .. } => {}
        }
    }

    /// Whether the latest input was a reply.
    pub(super) fn ends_with_reply(&self) -> bool {
        !self.open.replies.is_empty()
    }

    /// Makes the open step run until the program waits, or else well past `clock`.
    pub(super) fn run_past(&mut self, clock: u64, until_wait: bool) {
        const MARGIN_FRAMES: u64 = 50;
        let frames = (clock - self.mark).div_ceil(self.frame);
        let t_states = (frames + frames / 4 + MARGIN_FRAMES) * self.frame;
        let until = if until_wait {
            Until::Wait
        } else {
            Until::Later(t_states)
        };
        self.latest = Some((until, clock));
        self.close();
    }

    /// The steps that are closed, each under this header.
    pub(super) fn text(&self, header: &str, listing: &Listing) -> String {
        let mut joined: Vec<Step> = Vec::new();
        for mut step in self.steps.iter().cloned() {
            // Replies wait their turn, so one step can give many.
            let only_replies = step.set_up.is_empty()
                && !step.replies.is_empty()
                && !matches!(step.until, Some(Until::Later(_)));
            let leads_to_it =
                |it: &mut Step| it.until == Some(Until::Wait) && it.expectations.is_empty();
            if let Some(before) = joined.pop_if(|before| only_replies && leads_to_it(before)) {
                step.set_up = before.set_up;
                step.replies.splice(..0, before.replies);
                step.t_states += before.t_states;
            }
            joined.push(step);
        }
        let table = |step| format!("\n{header}\n{}\n", self.lines(step, listing).join("\n"));
        joined.into_iter().map(table).collect()
    }

    fn lines(&self, step: Step, listing: &Listing) -> Vec<String> {
        let name = |line: u16| (listing.reference(line)).map_or(line.to_string(), |it| quote(&it));
        let mut lines = step.set_up;
        if !step.replies.is_empty() {
            lines.push(format!("reply = {}", list(&step.replies)));
        }
        lines.extend(step.until.and_then(|until| {
            Some(match until {
                Until::Wait if !step.replies.is_empty() => return None,
                Until::Wait => "until = \"wait\"".into(),
                Until::Line { number, times: 1 } => format!("until.line = {}", name(number)),
                Until::Line { number, times } => {
                    format!("until = {{ line = {}, times = {times} }}", name(number))
                }
                Until::Later(time) if time % self.frame == 0 => {
                    format!("frames = {}", time / self.frame)
                }
                Until::Later(time) => format!("t_states = {time}"),
            })
        }));
        let seconds = 2 * step.t_states / T_STATES_PER_SECOND;
        if seconds > DEFAULT_TIMEOUT_SECONDS.into() {
            lines.push(format!("timeout = {seconds}"));
        }
        lines.extend(step.expectations);
        lines
    }
}

/// A whole number needs no quotes.
pub(super) fn spell_reply(codes: &[u8]) -> String {
    let text = reply_text(codes);
    match number_in(codes).is_some_and(|number| (number as i64).to_string() == text) {
        true => text,
        false => quote(&text),
    }
}
