//! A recording in which each reply or command is given when the machine waits for it.

use zeddy_basic::charset::{self, NEWLINE, RUBOUT};
use zeddy_machine::{Input, Prompt, Stroke, T_STATES_PER_SECOND, keys_for};
use zeddy_session::Emulator;
use zeddy_session::{Goal, Session};

use super::played::{Play, noting};
use super::spelling::{Lines, allow, list, quote, reply_text, steps_for};
use crate::scenario::Incident;

/// Typing takes time too, which a session that was typed ahead may not have spent.
const SLACK_SECONDS: u64 = 60;

/// None if keys were held, or the machine does not come to wait for each input.
pub(super) fn steps(play: &Play) -> Option<Vec<Lines>> {
    let is_held = |(_, input): &(u64, Input)| matches!(input, Input::Hold(_) | Input::Joystick(_));
    if !play.ends_waiting() || play.inputs.iter().any(is_held) {
        return None;
    }
    let mut emulator = play.start.clone();
    let patience = play.end.t_states().saturating_sub(emulator.t_states())
        + SLACK_SECONDS * T_STATES_PER_SECOND;
    let run = |emulator: &mut Emulator| {
        let mut incidents = Vec::new();
        let deadline = emulator.t_states() + patience;
        Session::new(emulator)
            .run_to(&Goal::Wait, deadline, &mut noting(&mut incidents))
            .ok()?;
        Some(incidents)
    };
    let incidents = run(&mut emulator)?;
    let first = if is_at_input(&emulator) {
        "until = \"input\""
    } else {
        "until = \"wait\""
    };
    let mut steps = vec![
        [first.into()]
            .into_iter()
            .chain(allow(&incidents))
            .collect::<Lines>(),
    ];
    // The replies in the last step, while more can join them.
    let mut replies = Vec::new();
    let mut inputs = in_whole_lines(&play.inputs).into_iter().peekable();
    let mut is_mid_line = false;
    while let Some(input) = inputs.next() {
        let reply = reply_in(&input).filter(|_| is_at_input(&emulator) && !is_mid_line);
        let before = emulator.clone();
        emulator.apply(reply.as_deref().map_or(Some(input.clone()), |text| {
            zeddy_session::reply(text).ok().map(Input::Reply)
        })?);
        let incidents = run(&mut emulator)?;
        is_mid_line = incidents.contains(&Incident::Refusal);
        // A reply that was refused and cleared might as well never have been given.
        if is_mid_line && inputs.next_if_eq(&Input::ClearLine).is_some() {
            (emulator, is_mid_line) = (before, false);
            continue;
        }
        match reply {
            Some(text) => {
                steps.pop_if(|_| !replies.is_empty());
                replies.push(quote(&text));
                steps.push(vec![format!("reply = {}", list(&replies))]);
            }
            None => {
                steps.extend(steps_for(&input, Default::default()));
                replies.clear();
            }
        }
        // The last step's report is expected, and so needs no allowing.
        let is_expected = inputs.peek().is_none() && matches!(incidents[..], [Incident::Report(_)]);
        if let Some(line) = allow(&incidents).filter(|_| !is_expected) {
            steps.last_mut()?.push(line);
            replies.clear();
        }
    }
    Some(steps)
}

fn is_at_input(emulator: &Emulator) -> bool {
    matches!(emulator.machine().prompt(), Some(Prompt::Input { .. }))
}

/// Joins typed keys into lines, each with its NEWLINE, and takes out what was rubbed out.
fn in_whole_lines(inputs: &[(u64, Input)]) -> Vec<Input> {
    let rubouts = [
        Some(Stroke::Code(RUBOUT)),
        keys_for(RUBOUT).map(|(keys, _)| Stroke::Keys(keys)),
    ];
    let is_character = |stroke: &mut Stroke| matches!(stroke, Stroke::Code(code) if charset::is_displayable(*code));
    let (mut joined, mut line) = (Vec::new(), Vec::new());
    for (_, input) in inputs {
        let Input::Type(strokes) = input else {
            joined.extend([Input::Type(std::mem::take(&mut line)), input.clone()]);
            continue;
        };
        for stroke in strokes {
            if !(rubouts.contains(&Some(stroke.clone())) && line.pop_if(is_character).is_some()) {
                line.push(stroke.clone());
            }
            if *stroke == Stroke::Code(NEWLINE) {
                joined.push(Input::Type(std::mem::take(&mut line)));
            }
        }
    }
    joined.push(Input::Type(line));
    joined.retain(|input| *input != Input::Type(Vec::new()));
    joined
}

/// The text of a reply, or of a typed line that is nothing but characters.
fn reply_in(input: &Input) -> Option<String> {
    let strokes = match input {
        Input::Reply(reply) => return Some(reply_text(&reply.as_string)),
        Input::Type(strokes) => strokes.strip_suffix(&[Stroke::Code(NEWLINE)])?,
        _ => return None,
    };
    let codes = strokes.iter().map(|stroke| match *stroke {
        Stroke::Code(code) if charset::is_displayable(code) && code != charset::QUOTE => Some(code),
        _ => None,
    });
    codes
        .collect::<Option<Vec<_>>>()
        .map(|codes| reply_text(&codes))
}
