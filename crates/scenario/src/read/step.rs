//! Reading a step: what it does, and how far it runs.

use zeddy_basic::charset;
use zeddy_machine::{Input, Keys, Stroke, keys_for};
use zeddy_session::{Goal, MemoryValue, string_expression};

use super::node::{Node, Result, Table};
use super::values::{self, Names};
use super::{expect, settings};
use crate::check::variables::label;
use crate::scenario::{Bounds, Contents, Run, Step};

pub(super) const KEYS: [&str; 20] = [
    "poke",
    "variables",
    "registers",
    "release",
    "hold",
    "joystick",
    "reply",
    "type",
    "press",
    "break",
    "clear_line",
    "call",
    "stack",
    "display",
    "frames",
    "t_states",
    "until",
    "timeout",
    "allow",
    "expect",
];
const ACTIONS: [&str; 6] = ["type", "press", "reply", "break", "clear_line", "call"];
const LENGTHS: [&str; 4] = ["frames", "t_states", "until", "call"];
/// A week of emulated time. It keeps the clock far from overflowing.
const MAX_T_STATES: u64 = 2_000_000_000_000;

pub(super) fn read(node: Node, names: Names) -> Result<Step> {
    of_table(&node.table_with(&KEYS, misplaced)?, node.at, names)
}

/// A step's table, which may have `more` keys.
pub(super) fn table<'a>(node: Node<'a>, more: &[&str]) -> Result<Table<'a>> {
    node.table_with(&[&KEYS, more].concat(), misplaced)
}

pub(super) fn of_table(table: &Table, at: usize, names: Names) -> Result<Step> {
    // A call may come with keys for the routine.
    let actions = match table.get("call") {
        Some(_) => &ACTIONS[2..],
        None => &ACTIONS,
    };
    let action = table.one_of(actions, "give each a step of its own")?;
    let length = table.one_of(&LENGTHS, "give each a step of its own")?;
    let mut step = Step {
        at: length.or(action).map_or(at, |node| node.at),
        ..Step::default()
    };
    for &node in &table.entries {
        match node.key {
            "poke" => {
                step.pokes = node
                    .entries()?
                    .into_iter()
                    .map(|entry| poke(entry, names))
                    .collect::<Result<_>>()?
            }
            "variables" => {
                for entry in node.entries()? {
                    let (name, subscripts) = expect::variable_name(entry)?;
                    assign(entry, &name, &subscripts, &mut step.assignments)?;
                }
            }
            "registers" => {
                for entry in node.entries()? {
                    let register = values::register(entry)?;
                    let value =
                        values::single(entry, values::register_bounds(entry, register, names)?)?;
                    step.registers.push((register, value));
                }
            }
            "release" if node.value().as_str() == Some("all") => {
                step.release = Keys::from_bits(u64::MAX)
            }
            "release" => step.release = all_keys(node)?,
            "hold" => step.hold = all_keys(node)?,
            "joystick" => step.joystick = Some(node.parse()?),
            "timeout" => step.timeout_seconds = Some(node.integer(1..=u32::MAX)?),
            "allow" => step.allowed = node.each(|node| values::incident(node, names))?,
            "expect" => step.expectations = expect::read(node, names)?,
            "display" | "stack" if table.get("call").is_none() => {
                return Err(node.problem(format!("`{}` goes only with `call`", node.key)));
            }
            _ => {}
        }
    }
    step.inputs = action.map(inputs).transpose()?.unwrap_or_default();
    step.run = match length {
        Some(length) => run(length, table, names)?,
        None if action.is_some() => Run::Until {
            goal: Goal::Wait,
            times: 1,
        },
        None => Run::No,
    };
    Ok(step)
}

fn misplaced(key: &str) -> Option<String> {
    if expect::KEYS.contains(&key) {
        return Some(format!("did you mean `expect.{key}`?"));
    }
    match key {
        "input" => Some("did you mean `reply`, or until = \"input\"?".into()),
        "keys" | "key" => Some("did you mean `type`, `press` or `hold`?".into()),
        _ => settings::keys()
            .any(|it| it == key)
            .then(|| "it belongs above the first step".into()),
    }
}

fn poke(entry: Node, names: Names) -> Result<Input> {
    let (address, contents) = values::memory_entry(entry, names)?;
    let bytes = match contents {
        Contents::Bytes(bytes) => bytes,
        Contents::Byte(bounds) => vec![values::single(entry, bounds)? as u8],
        Contents::Word(bounds) => values::single(entry, bounds)?.to_le_bytes().into(),
    };
    Ok(Input::Poke { address, bytes })
}

/// Adds what follows LET for a value, or for each element of a list.
fn assign(node: Node, name: &str, subscripts: &[u16], assignments: &mut Vec<String>) -> Result<()> {
    if node.value().is_array() {
        let mut place = 0;
        node.each(|item| {
            place += 1;
            assign(item, name, &[subscripts, &[place]].concat(), assignments)
        })?;
        return Ok(());
    }
    let value = if name.ends_with('$') {
        string_expression(&node.word()?).map_err(|error| node.problem(error))?
    } else {
        node.as_number().ok_or_else(|| node.must_be("a number"))?;
        node.typed()?
    };
    assignments.push(format!("{}={value}", label(name, subscripts)));
    Ok(())
}

/// Arguments are pushed in the order given, so the last is nearest to the return address.
fn stack(node: Node, names: Names) -> Result<Vec<u8>> {
    let mut arguments = node.each(|item| match item.value().is_table() {
        true => Ok(vec![
            values::number(item.table(&["byte"])?.require("byte")?, 0xFF, names)? as u8,
        ]),
        false => Ok(values::address(item, names)?.to_le_bytes().into()),
    })?;
    arguments.reverse();
    Ok(arguments.concat())
}

fn keys_for_routine(node: Node) -> Result<Vec<Keys>> {
    if node.key == "press" {
        return node.each(chord);
    }
    let text = node.word()?.to_uppercase();
    let keys_of = |character: char| {
        let code = if character == '\n' {
            Some(charset::NEWLINE)
        } else {
            charset::from_char(character)
        };
        let keys = code.and_then(keys_for).map(|(keys, _)| keys);
        keys.ok_or_else(|| {
            node.problem(format!(
                "no key gives {character:?}; name the keys with `press`"
            ))
        })
    };
    text.chars().map(keys_of).collect()
}

fn memory_values(node: Node, names: Names) -> Result<Vec<MemoryValue>> {
    let mut all = Vec::new();
    for entry in node.entries()? {
        let (address, contents) = values::memory_entry(entry, names)?;
        let range = |bounds: Bounds| bounds.min as u16..=bounds.max as u16;
        let (is_word, ranges) = match contents {
            Contents::Byte(bounds) => (false, vec![range(bounds)]),
            Contents::Word(bounds) => (true, vec![range(bounds)]),
            Contents::Bytes(bytes) => (
                false,
                bytes.iter().map(|&it| it.into()..=it.into()).collect(),
            ),
        };
        let places = (address..=u16::MAX).zip(ranges);
        all.extend(places.map(|(address, values)| MemoryValue {
            address,
            is_word,
            values,
        }));
    }
    Ok(all)
}

/// Keys that are down together, as in `SHIFT+0`.
fn chord(node: Node) -> Result<Keys> {
    let word = node.word()?;
    let names: Vec<_> = word
        .split('+')
        .map(|name| if name == " " { name } else { name.trim() })
        .collect();
    zeddy_session::keys_named(&names).map_err(|error| node.problem(error))
}

fn all_keys(node: Node) -> Result<Keys> {
    Ok(node
        .each(chord)?
        .into_iter()
        .fold(Keys::NONE, |all, keys| all | keys))
}

fn inputs(node: Node) -> Result<Vec<Input>> {
    match node.key {
        "reply" => node.each(|item| {
            zeddy_session::reply(&item.typed()?)
                .map(Input::Reply)
                .map_err(|error| item.problem(error))
        }),
        "type" => {
            let strokes =
                zeddy_session::strokes(&node.word()?).map_err(|error| node.problem(error))?;
            Ok(vec![Input::Type(strokes)])
        }
        "press" => Ok(vec![Input::Type(
            node.each(|item| chord(item).map(Stroke::Keys))?,
        )]),
        "call" => Ok(Vec::new()),
        _ if node.value().as_bool() != Some(true) => Err(node.must_be("true")),
        "break" => Ok(vec![Input::Break]),
        _ => Ok(vec![Input::ClearLine]),
    }
}

fn run(node: Node, step: &Table, names: Names) -> Result<Run> {
    Ok(match node.key {
        "frames" => Run::Frames(node.integer(0..=u32::MAX)?),
        "t_states" => Run::TStates(node.integer(0..=MAX_T_STATES)?),
        "call" => Run::Call {
            address: values::address(node, names)?,
            stack: step
                .read("stack", |node| stack(node, names))?
                .unwrap_or_default(),
            keys: step
                .one_of(&["type", "press"], "give the routine's keys one way")?
                .map_or(Ok(Vec::new()), keys_for_routine)?,
            keeps_display: step.read("display", Node::boolean)?.unwrap_or(false),
        },
        _ => until(node, names)?,
    })
}

fn until(node: Node, names: Names) -> Result<Run> {
    const GOALS: [&str; 4] = ["text", "line", "address", "memory"];
    if !node.value().is_table() {
        let goal = node.choice(&[
            ("input", Goal::Input),
            ("report", Goal::Report),
            ("wait", Goal::Wait),
        ]);
        let wanted = "\"input\", \"report\", \"wait\", or a table such as { text = \"GO\" } or { line = 100 }";
        return Ok(Run::Until {
            goal: goal.map_err(|_| node.must_be(wanted))?,
            times: 1,
        });
    }
    let as_word = |key: &str| {
        matches!(key, "input" | "report").then(|| format!("did you mean until = \"{key}\"?"))
    };
    let table = node.table_with(&["text", "line", "address", "memory", "times"], as_word)?;
    let target = table.one_of(&GOALS, "a step runs to one thing")?;
    let target = target
        .ok_or_else(|| node.problem("`until` needs `text`, `line`, `address` or `memory`"))?;
    table.one_of(
        &["text", "memory", "times"],
        "only a line or an address can be counted",
    )?;
    let goal = match target.key {
        "text" => Goal::Text(target.parse()?),
        "memory" => Goal::Memory(memory_values(target, names)?),
        "line" => Goal::Line(values::line(target, names)?),
        _ => Goal::Address(values::address(target, names)?),
    };
    let times = table.read("times", |node| node.integer(1..=u32::MAX))?;
    Ok(Run::Until {
        goal,
        times: times.unwrap_or(1),
    })
}
