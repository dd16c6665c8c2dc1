//! A recording in which each input comes at its own time.

use zeddy_basic::charset::NEWLINE;
use zeddy_machine::{Input, Keys, Stroke};

use super::played::Play;
use super::spelling::{Lines, steps_for};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precision {
    /// As `Frames`, but a line's text is typed at once, and only its NEWLINE is on time.
    Lines,
    Frames,
    TStates,
}

pub(super) fn steps(play: &Play, precision: Precision) -> Vec<Lines> {
    let (key, unit) = match precision {
        Precision::TStates => ("t_states", 1),
        _ => ("frames", play.start.machine().model().frame_t_states()),
    };
    let time_of = |clock: u64| (clock.saturating_sub(play.start.t_states()) + unit / 2) / unit;
    let inputs = if precision == Precision::Lines {
        in_lines(&play.inputs)
    } else {
        play.inputs.clone()
    };

    let mut steps = Vec::new();
    let (mut step, mut now, mut held) = (Lines::new(), 0, Keys::NONE);
    for (clock, input) in &inputs {
        for next in steps_for(input, held) {
            let wait = time_of(*clock).saturating_sub(now);
            now += wait;
            if wait > 0 || !step.is_empty() {
                step.push(format!("{key} = {wait}"));
                steps.push(step);
            }
            step = next;
        }
        if let Input::Hold(keys) = input {
            held = *keys;
        }
    }
    step.push(match play.ends_waiting() {
        true => "until = \"wait\"".into(),
        false => format!(
            "{key} = {}",
            time_of(play.end.t_states()).saturating_sub(now)
        ),
    });
    steps.push(step);
    steps
}

fn in_lines(inputs: &[(u64, Input)]) -> Vec<(u64, Input)> {
    let is_text = |strokes: &[Stroke]| !strokes.contains(&Stroke::Code(NEWLINE));
    let mut joined: Vec<(u64, Input)> = Vec::new();
    for (clock, input) in inputs {
        match (joined.last_mut(), input) {
            (Some((_, Input::Type(line))), Input::Type(more)) if is_text(line) && is_text(more) => {
                line.extend_from_slice(more)
            }
            _ => joined.push((*clock, input.clone())),
        }
    }
    joined
}
