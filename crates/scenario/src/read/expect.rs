//! Reading a step's expectations.

use std::ops::RangeInclusive;

use toml::de::DeValue;
use zeddy_basic::screen::{COLUMNS, ROWS};
use zeddy_session::{Pattern, screen_codes};

use super::node::{Node, Result};
use super::values::{self, Names};
use crate::scenario::{Expectation, Sound, State, Value, Variant};

pub(super) const KEYS: [&str; 20] = [
    "text",
    "at",
    "absent",
    "screen",
    "snapshot",
    "picture",
    "report",
    "state",
    "hangs",
    "line",
    "variables",
    "memory",
    "registers",
    "t_states",
    "stack_depth",
    "free_memory",
    "saved",
    "sound",
    "paper",
    "one_of",
];

pub(super) fn read(node: Node, names: Names) -> Result<Vec<(usize, Expectation)>> {
    let mut expectations = Vec::new();
    for node in node.table(&KEYS)?.entries {
        let parts = match node.key {
            "text" | "at" | "absent" | "saved" | "paper" => node.each(Ok)?,
            "variables" | "memory" | "registers" => node.entries()?,
            _ => vec![node],
        };
        for part in parts {
            expectations.push((part.at, read_one(node.key, part, names)?));
        }
    }
    Ok(expectations)
}

fn read_one(kind: &str, node: Node, names: Names) -> Result<Expectation> {
    if node
        .value()
        .as_table()
        .is_some_and(|table| table.contains_key("one_of"))
        && kind != "one_of"
    {
        let choices = node.table(&["one_of"])?.require("one_of")?;
        let read_choice = |item: Node| Ok(vec![read_one(kind, item.with_key(node.key), names)?]);
        return choices.each(read_choice).map(Expectation::OneOf);
    }
    Ok(match kind {
        "one_of" => Expectation::OneOf(
            node.each(|choice| Ok(read(choice, names)?.into_iter().map(|(_, it)| it).collect()))?,
        ),
        "sound" => Expectation::Sound(match node.value().as_bool() {
            Some(true) => Sound::Any,
            Some(false) => Sound::Silence,
            None => Sound::Notes(node.each(pitch)?),
        }),
        "paper" if node.value().is_table() => {
            let picture = node.table(&["picture"])?.require("picture")?;
            Expectation::PaperPicture(file_name(picture, ".png")?)
        }
        "paper" => {
            node.parse::<Pattern>()?;
            Expectation::PaperText(node.word()?.trim_end().into())
        }
        "text" => Expectation::Text {
            pattern: node.parse()?,
            row: None,
            column: None,
        },
        "at" => {
            let table = node.table(&["row", "column", "text"])?;
            Expectation::Text {
                pattern: table.require("text")?.parse()?,
                row: Some(table.require("row")?.integer(0..=ROWS - 1)?),
                column: table.read("column", |node| node.integer(0..=COLUMNS - 1))?,
            }
        }
        "absent" => Expectation::Absent(node.parse()?),
        "screen" => Expectation::Screen {
            text: node.string()?.into(),
            span: node.span(),
        },
        "snapshot" => Expectation::Snapshot(file_name(node, ".txt")?),
        "picture" => Expectation::Picture(file_name(node, ".png")?),
        "report" => Expectation::Report(values::report(node, names)?),
        "state" => Expectation::State(node.choice(&State::NAMES)?),
        "hangs" => Expectation::Hangs(node.boolean()?),
        "line" => Expectation::Line(values::line(node, names)?),
        "variables" => variable(node)?,
        "memory" => {
            let (address, contents) = values::memory_entry(node, names)?;
            Expectation::Memory {
                name: node.key.into(),
                address,
                contents,
            }
        }
        "registers" => {
            let register = values::register(node)?;
            Expectation::Register(register, values::register_bounds(node, register, names)?)
        }
        "stack_depth" => Expectation::StackDepth(values::bounds(node, u16::MAX.into(), names)?),
        "free_memory" => Expectation::FreeMemory(values::bounds(node, u16::MAX.into(), names)?),
        "t_states" => Expectation::TStates(values::bounds(node, u64::MAX, names)?),
        _ => Expectation::Saved(node.string()?.into()),
    })
}

/// A sound chip comes only so near to a note.
fn pitch(node: Node) -> Result<RangeInclusive<f64>> {
    const TOLERANCE: f64 = 0.02;
    match value(node, false) {
        Ok(Value::Between(range)) => Ok(range),
        Ok(Value::Exactly(hertz) | Value::About(hertz)) if hertz > 0.0 => {
            Ok(hertz * (1.0 - TOLERANCE)..=hertz * (1.0 + TOLERANCE))
        }
        _ => Err(node.must_be("true, false, a pitch in hertz, { min, max }, or a list of pitches")),
    }
}

/// The ending is required so that a slip can't make an update overwrite a listing or a tape.
fn file_name(node: Node, ending: &str) -> Result<String> {
    let name = node.string()?;
    if !name.to_ascii_lowercase().ends_with(ending) {
        return Err(node.must_be(format!("the name of a {ending} file")));
    }
    let placeholders = Variant::default()
        .labels()
        .map(|(key, _)| format!("{{{key}}}"));
    if placeholders
        .iter()
        .fold(name.to_owned(), |name, known| name.replace(known, ""))
        .contains(['{', '}'])
    {
        return Err(node.problem(format!(
            "a file's name may hold only these in braces: {}",
            placeholders.join(" ")
        )));
    }
    Ok(name.into())
}

fn variable(node: Node) -> Result<Expectation> {
    let (name, subscripts) = variable_name(node)?;
    let value = value(node, name.ends_with('$'))?;
    Ok(Expectation::Variable {
        name,
        subscripts,
        value,
    })
}

/// The key is a name, perhaps with subscripts: `SCORE`, `A$`, `B(2,3)`.
pub(super) fn variable_name(node: Node) -> Result<(String, Vec<u16>)> {
    let key = node.key.replace(' ', "").to_ascii_uppercase();
    let (name, subscripts) = match key.split_once('(') {
        None => (&*key, Some(Vec::new())),
        Some((name, rest)) => {
            let list = rest.strip_suffix(')');
            (
                name,
                list.and_then(|list| {
                    list.split_terminator(',')
                        .map(|number| number.parse().ok())
                        .collect()
                }),
            )
        }
    };
    let letters = name
        .strip_suffix('$')
        .filter(|letter| letter.len() == 1)
        .unwrap_or(name);
    let is_name = letters.starts_with(|character: char| character.is_ascii_alphabetic())
        && letters
            .chars()
            .all(|character| character.is_ascii_alphanumeric());
    let subscripts = subscripts.filter(|_| is_name).ok_or_else(|| {
        node.problem(format!(
            "`{}` is not a variable; write SCORE, \"A$\" or \"B(2,3)\"",
            node.key
        ))
    })?;
    Ok((name.into(), subscripts))
}

fn value(node: Node, is_string: bool) -> Result<Value> {
    let number = |node: Node| node.as_number().ok_or_else(|| node.must_be("a number"));
    match node.value() {
        DeValue::Array(_) => node.each(|item| value(item, is_string)).map(Value::List),
        // A string can hold keywords, which are compared as they are spelt.
        _ if is_string => {
            screen_codes(node.string()?).map_err(|error| node.problem(error))?;
            Ok(Value::Text(node.string()?.into()))
        }
        DeValue::Table(_) => {
            let table = node.table(&["min", "max"])?;
            let min = table.read("min", number)?.unwrap_or(f64::NEG_INFINITY);
            Ok(Value::Between(
                min..=table.read("max", number)?.unwrap_or(f64::INFINITY),
            ))
        }
        DeValue::Integer(_) => number(node).map(Value::Exactly),
        _ => number(node).map(Value::About),
    }
}
