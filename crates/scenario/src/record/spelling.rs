//! Inputs as the lines of a step.

use zeddy_basic::charset::{self, INVERSE, NEWLINE};
use zeddy_machine::{Input, Keys, Stroke};

use crate::scenario::Incident;

/// A step's lines.
pub(crate) type Lines = Vec<String>;

const LINE_WIDTH: usize = 80;

/// The steps that give an input, when `held` keys are down. Only the last of them is to run.
pub(crate) fn steps_for(input: &Input, held: Keys) -> Vec<Lines> {
    let lines = match input {
        Input::Type(strokes) => {
            let is_chord = |stroke: &Stroke| matches!(stroke, Stroke::Keys(_));
            let runs = strokes.chunk_by(|a, b| is_chord(a) == is_chord(b));
            return runs.map(|strokes| vec![typing(strokes)]).collect();
        }
        Input::Reply(reply) => vec![format!("reply = {}", quote(&reply_text(&reply.as_string)))],
        Input::Hold(keys) => {
            let changes = [
                ("release", held.without(*keys)),
                ("hold", keys.without(held)),
            ];
            let changes = changes.into_iter().filter(|(_, keys)| !keys.is_empty());
            let names = |keys: Keys| keys.names().map(|name| quote(&name)).collect::<Vec<_>>();
            changes
                .map(|(key, keys)| format!("{key} = {}", list(&names(keys))))
                .collect()
        }
        Input::Joystick(joystick) => vec![format!("joystick = \"{joystick}\"")],
        Input::Break => vec!["break = true".into()],
        Input::ClearLine => vec!["clear_line = true".into()],
        Input::Poke { address, bytes } => vec![format!("poke.{address} = {bytes:?}")],
    };
    vec![lines]
}

/// The strokes are all chords, or none is.
fn typing(strokes: &[Stroke]) -> String {
    let (mut text, mut chords) = (String::new(), Vec::new());
    for stroke in strokes {
        match stroke {
            Stroke::Keys(keys) => chords.push(quote(&keys.names().collect::<Vec<_>>().join("+"))),
            Stroke::Code(code) => push_code(&mut text, *code),
            Stroke::Line { letters, .. } => {
                letters.iter().for_each(|&code| push_code(&mut text, code))
            }
        }
    }
    if chords.is_empty() {
        format!("type = {}", quote(&text))
    } else {
        format!("press = {}", list(&chords))
    }
}

pub(crate) fn reply_text(codes: &[u8]) -> String {
    let mut text = String::new();
    for &code in codes {
        push_code(
            &mut text,
            if code == charset::QUOTE_IMAGE {
                charset::QUOTE
            } else {
                code
            },
        );
    }
    text
}

fn push_code(text: &mut String, code: u8) {
    match (charset::to_char(code), charset::to_char(code & !INVERSE)) {
        _ if code == NEWLINE => text.push('\n'),
        (Some(glyph), _) => text.push(glyph),
        (_, Some(glyph)) => text.extend(['%', glyph]),
        _ => *text += &format!("\\{code:02X}"),
    }
}

/// A TOML string on one line. JSON's escapes are all TOML's too.
pub(crate) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// One value alone, or several as a list that is wrapped if it is long.
pub(crate) fn list(values: &[String]) -> String {
    let joined = values.join(", ");
    match values {
        [_] => joined,
        _ if joined.len() < LINE_WIDTH => format!("[{joined}]"),
        _ => {
            let widest = values
                .iter()
                .map(|value| value.len() + ", ".len())
                .max()
                .unwrap_or(1);
            let rows = values
                .chunks((LINE_WIDTH / widest).max(1))
                .map(|row| format!("    {},\n", row.join(", ")));
            format!("[\n{}]", rows.collect::<String>())
        }
    }
}

pub(crate) fn allow(incidents: &[Incident]) -> Option<String> {
    let names: Vec<_> = incidents
        .iter()
        .map(|incident| quote(&incident.to_string()))
        .collect();
    (!names.is_empty()).then(|| format!("allow = {}", list(&names)))
}
