//! The facts for a script. `docs/tapes.md` lists the keys, which later releases only add to.

use serde_json::{Value, json};
use zeddy_basic::variables::{Value as Stored, Variable};
use zeddy_scenario::drive::value_json;

use super::facts::{FileFacts, Kind, ProgramFacts, Start};

pub(super) fn file(facts: &FileFacts) -> Value {
    let mut object = match &facts.kind {
        Kind::Tape {
            format,
            programs,
            has_loader_data,
        } => json!({
            "kind": "tape",
            "format": format.extension(),
            "program_count": programs,
            "loader_data": has_loader_data,
        }),
        Kind::Cartridge { kilobytes, hash } => {
            json!({"kind": "cartridge", "kb": kilobytes, "hash": hash})
        }
        Kind::BuiltIn => json!({"kind": "built-in"}),
        Kind::State => json!({"kind": "state"}),
        Kind::Listing => json!({"kind": "listing"}),
    };
    object["file"] = json!(facts.name);
    object["notes"] = json!(facts.notes);
    object["programs"] = facts.programs.iter().map(program).collect();
    object
}

fn program(facts: &ProgramFacts) -> Value {
    let (autostart, command) = match facts.start {
        Start::Automatic { line, .. } => (Some(line), None),
        Start::Goto(line) => (None, Some(format!("GOTO {line}"))),
        Start::Run => (None, Some("RUN".into())),
        Start::None => (None, None),
    };
    json!({
        "number": facts.number,
        "name": facts.name,
        "hash": facts.hash,
        "bytes": facts.bytes,
        "lines": facts.lines.len(),
        "sizes": sizes(facts),
        "ram_kb": facts.kb_to_load,
        "ram_kb_with_arrays": facts.kb_with_arrays,
        "ram_kb_if_converted": facts.kb_if_converted,
        "autostart": autostart,
        "autostart_hidden": matches!(facts.start, Start::Automatic { is_hidden: true, .. }),
        "start_with": command,
        "variables": Value::from_iter(facts.variables.iter().map(variable)),
        "other_data_bytes": facts.other_data_bytes,
        "machine": facts.machine,
    })
}

fn sizes(facts: &ProgramFacts) -> Option<Value> {
    let sizes = facts.sizes.as_ref()?;
    let lines = facts.lines.iter().zip(&sizes.lines).map(|(text, size)| {
        json!({"number": size.number, "bytes": size.bytes, "hidden": size.hidden, "text": text.trim()})
    });
    let mut object = json!({
        "program": sizes.program,
        "hidden_numbers": sizes.hidden_numbers(),
        "variables": sizes.variables,
        "screen": sizes.screen,
        "system": sizes.system,
        "lines": Value::from_iter(lines),
    });
    for (kb, bytes) in facts.excesses {
        object[format!("over_{kb}k")] = json!(bytes);
    }
    Some(object)
}

fn variable(variable: &Variable) -> Value {
    let mut object = json!({"name": variable.name, "value": value_json(&variable.value)});
    match variable.value {
        Stored::Loop { limit, step, .. } => {
            object["limit"] = value_json(&Stored::Number(limit));
            object["step"] = value_json(&Stored::Number(step));
        }
        Stored::NumberArray { .. } | Stored::CharacterArray { .. } => {
            object["dimensions"] = json!(variable.value.dimensions());
        }
        Stored::Number(_) | Stored::String(_) => {}
    }
    object
}
