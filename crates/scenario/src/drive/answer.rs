//! What a script is told of the machine.

use serde_json::{Map, Value, json};
use zeddy_basic::variables::{self, Value as Stored};
use zeddy_basic::{Float, Memory, charset};

use super::request::{Detail, Request};
use crate::check::registers::Register;
use crate::check::state;
use crate::play::ScenarioRun;

/// What every answer has.
pub(super) fn status(run: &ScenarioRun) -> Map<String, Value> {
    let emulator = &run.session.emulator;
    let entries = [
        ("screen", json!(emulator.screen())),
        ("state", json!(state(emulator, &run.events).name())),
        ("report", json!(emulator.report().map(|it| it.to_string()))),
        ("line", json!(emulator.current_line())),
        ("t_states", json!(run.step_t_states())),
    ];
    Map::from_iter(entries.map(|(key, value)| (key.into(), value)))
}

/// What a request asks to be told.
pub(super) fn details(run: &ScenarioRun, request: &Request) -> Map<String, Value> {
    let machine = run.session.emulator.machine();
    let mut details = Map::new();
    if request.get.contains(&Detail::Variables) {
        details.insert("variables".into(), variables_json(&machine.basic_memory()));
    }
    if request.get.contains(&Detail::Registers) {
        let entry = |register: Register| match (register.get(run.cpu()), register.max()) {
            (flag, 1) => (register.name(), json!(flag == 1)),
            (value, _) => (register.name(), json!(value)),
        };
        details.insert("registers".into(), Register::all().map(entry).collect());
    }
    if !request.peek.is_empty() {
        let ranges = request.peek.iter().map(|(name, range)| {
            let bytes = &machine.memory()[usize::from(*range.start())..=usize::from(*range.end())];
            (name, json!(bytes))
        });
        details.insert("memory".into(), ranges.collect());
    }
    details
}

/// BASIC's variables by name. An array of numbers is `A()`, since there may be a number `A` too.
fn variables_json(memory: &Memory) -> Value {
    // A damaged variables area can hold a name twice, and BASIC finds the first.
    let all = variables::all(memory).into_iter().rev();
    all.map(|variable| match variable.value {
        Stored::NumberArray { .. } => (variable.name + "()", value_json(&variable.value)),
        _ => (variable.name, value_json(&variable.value)),
    })
    .collect()
}

/// A number, a string, or lists of them as deep as an array is.
pub fn value_json(value: &Stored) -> Value {
    match value {
        Stored::Number(value) | Stored::Loop { value, .. } => number(*value),
        Stored::String(codes) => json!(charset::to_text(codes)),
        Stored::NumberArray {
            dimensions,
            elements,
        } => nested(elements.iter().copied().map(number).collect(), dimensions),
        Stored::CharacterArray {
            dimensions,
            elements,
        } => {
            let (&width, outer) = dimensions.split_last().unwrap_or((&1, &[]));
            let rows = elements.chunks(width.max(1).into());
            nested(
                rows.map(|row| json!(charset::to_text(row))).collect(),
                outer,
            )
        }
    }
}

/// A whole number has no point, so that a script can use it as one.
fn number(value: Float) -> Value {
    let value = value.to_f64();
    match value as i64 {
        whole if whole as f64 == value => json!(whole),
        _ => json!(value),
    }
}

fn nested(mut items: Vec<Value>, dimensions: &[u16]) -> Value {
    for &size in dimensions.iter().rev() {
        items = items.chunks(size.max(1).into()).map(Value::from).collect();
    }
    items.into_iter().next().unwrap_or_default()
}
