//! Reading a line of JSON. It is respelt as TOML, so that the scenarios' reader gives it its meaning.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value;
use zeddy_session::Symbols;

use crate::read::{self, Node, Table};
use crate::record::spelling::quote;
use crate::scenario::Step;

/// What a line may have besides a step's keys.
const KEYS: [&str; 5] = ["get", "peek", "screenshot", "keep", "restore"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Variables,
    Registers,
}

#[derive(Default)]
pub(super) struct Request {
    pub restore: Option<String>,
    pub step: Step,
    /// It has some key of a step, or no key at all.
    pub has_step: bool,
    pub get: Vec<Detail>,
    /// Each range of memory, with the name that the script gave it.
    pub peek: Vec<(String, RangeInclusive<u16>)>,
    pub keep: Option<String>,
    pub screenshot: Option<String>,
}

impl Request {
    pub(super) fn read(line: &str, symbols: &[Arc<Symbols>]) -> Result<Self, String> {
        const EXAMPLE: &str = r#"each line is one object, such as {"reply": 5}"#;
        let Value::Object(entries) = serde_json::from_str(line)
            .map_err(|error| format!("this is not JSON: {error}; {EXAMPLE}"))?
        else {
            return Err(format!("this is no step; {EXAMPLE}"));
        };
        if entries.is_empty() {
            return Ok(Self {
                has_step: true,
                ..Self::default()
            });
        }
        let rows = entries.iter().map(|(key, value)| toml_entry(key, value));
        let toml = rows.collect::<Result<Vec<_>, _>>()?.join("\n");
        let request = read::lone_step(&toml, symbols, &KEYS, Self::of);
        request.map_err(|problem| problem.message)
    }

    fn of(step: Step, table: &Table, symbols: &[Arc<Symbols>]) -> read::Result<Self> {
        let details = [
            ("variables", Detail::Variables),
            ("registers", Detail::Registers),
        ];
        let range = |entry: Node| {
            let start = read::address_in_key(entry, symbols)?;
            let count = entry.integer(1..=0x10000 - u32::from(start))?;
            Ok((entry.key.to_owned(), start..=start + (count - 1) as u16))
        };
        let ranges = |node: Node| node.entries()?.into_iter().map(range).collect();
        Ok(Self {
            step,
            has_step: table.entries.iter().any(|it| !KEYS.contains(&it.key)),
            restore: table.read("restore", Node::word)?,
            get: (table.read("get", |node| node.each(|it| it.choice(&details)))?)
                .unwrap_or_default(),
            peek: table.read("peek", ranges)?.unwrap_or_default(),
            keep: table.read("keep", Node::word)?,
            screenshot: table.read("screenshot", |node| node.string().map(Into::into))?,
        })
    }
}

fn toml_entry(key: &str, value: &Value) -> Result<String, String> {
    Ok(format!("{} = {}", quote(key), toml_value(key, value)?))
}

fn toml_value(key: &str, value: &Value) -> Result<String, String> {
    let joined = |parts: Result<Vec<String>, String>| parts.map(|parts| parts.join(", "));
    Ok(match value {
        Value::Null => return Err(format!("`{key}` is null; give it a value or leave it out")),
        Value::String(text) => quote(text),
        Value::Array(items) => {
            format!(
                "[{}]",
                joined(items.iter().map(|it| toml_value(key, it)).collect())?
            )
        }
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| toml_entry(key, value));
            format!("{{ {} }}", joined(entries.collect())?)
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    })
}
