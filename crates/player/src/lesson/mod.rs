//! A first lesson in BASIC, from PRINT to a game. It is typed in the firmware's own editor, and goes
//! on when the machine shows that a step has been done.

mod steps;

use zeddy_basic::charset::token;
use zeddy_basic::{Report, program, screen, typing};
use zeddy_machine::{Machine, Prompt};

use crate::keyboard::keys_of_keyword;
use steps::{Goal, STEPS, Step};

#[derive(Default)]
pub(crate) struct Lesson {
    place: usize,
    /// The report that the last step left has gone, so the next is this step's.
    is_begun: bool,
    is_playing: bool,
}

impl Lesson {
    /// Called once a frame.
    pub(crate) fn update(&mut self, machine: &Machine) {
        let prompt = machine.prompt();
        self.is_begun |= !matches!(prompt, Some(Prompt::Report(_)));
        if let Some(prompt) = prompt {
            self.is_playing = matches!(prompt, Prompt::Input { .. });
        }
        let Some(prompt @ (Prompt::Command | Prompt::Report(_))) = prompt else {
            return;
        };
        let ended_at = |line| self.is_begun && prompt == Prompt::Report(Report { code: 0, line });
        let printed = || screen::rows(&machine.basic_memory()).swap_remove(0);
        let is_done = match self.step().goal {
            Goal::Words => ended_at(0) && !printed().is_empty(),
            Goal::Number => ended_at(0) && printed().parse::<f64>().is_ok(),
            Goal::Line => self.step().is_typed(machine) == Some(true),
            Goal::RunTo(line) => ended_at(line),
            Goal::None => return,
        };
        // After NEW, or a line that was deleted, the game would not run.
        let is_lost = |step: &Step| step.goal == Goal::Line && step.is_typed(machine).is_none();
        let lost = STEPS[..self.place].iter().position(is_lost);
        if let Some(place) = lost.or(is_done.then_some(self.place + 1)) {
            (self.place, self.is_begun) = (place, false);
        }
    }

    fn step(&self) -> &'static Step {
        &STEPS[self.place]
    }

    pub(crate) fn is_over(&self) -> bool {
        self.step().goal == Goal::None
    }

    /// What is to be typed now, unless the game is being played.
    pub(crate) fn to_type(&self) -> Option<&'static str> {
        Some(self.step().to_type).filter(|_| !self.is_over() && !self.is_playing)
    }

    pub(crate) fn explanation(&self) -> String {
        let says = self.step().says;
        match self.is_over() {
            true => says.into(),
            false => format!("Step {} of {}. {says}", self.place + 1, STEPS.len() - 1),
        }
    }

    /// `enter` is the name of the user's key for NEWLINE. With `one_key`, it says where the keywords are.
    pub(crate) fn task(&self, machine: &Machine, enter: &str, one_key: bool) -> Option<String> {
        let Some(line) = self.to_type() else {
            return (!self.is_over()).then(|| format!("Type a number, and press {enter}."));
        };
        let mut task = format!("Type  {line}  and press {enter}.");
        let keymap = machine.firmware().keymap();
        for code in typing::command(line)
            .into_iter()
            .flatten()
            .filter(|_| one_key)
        {
            if let Some((word, keys)) = token::spelling(code).zip(keys_of_keyword(keymap, code)) {
                task += &format!(" {word} is {keys}.");
            }
        }
        Some(task)
    }
}

impl Step {
    /// Whether the program's line of this number is the step's, if it has one.
    fn is_typed(&self, machine: &Machine) -> Option<bool> {
        let (number, statement) = self.to_type.split_once(' ')?;
        let text = program::line(&machine.basic_memory(), number.parse().ok()?)?.text();
        Some(outline(&text) == outline(statement))
    }
}

/// A statement without its spaces, or the words in its strings, which are the learner's to choose.
fn outline(statement: &str) -> String {
    let outside = Vec::from_iter(statement.split('"').step_by(2));
    outside.join("\"").replace(' ', "")
}
