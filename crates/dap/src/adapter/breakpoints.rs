//! The requests that set breakpoints.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::files::Files;
use zeddy_session::{Emulator, Listing, is_named_as_program};

use super::{Adapter, memory};
use crate::client::{Reply, Request};
use zeddy_debug::{Breakpoint, Location, SourceLine, Space, VariablePart};

/// These are also the reasons given for stopping at one.
const FUNCTION: &str = "function breakpoint";
const INSTRUCTION: &str = "instruction breakpoint";
const DATA: &str = "data breakpoint";

/// A breakpoint of any kind, as an editor asks for it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wanted {
    line: u32,
    name: String,
    instruction_reference: String,
    offset: i64,
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

/// A breakpoint, and what to tell the editor of where it went.
type Placed = Result<(Breakpoint, Value), String>;

impl Adapter {
    pub(super) fn set_source_breakpoints(
        &mut self,
        emulator: &Emulator,
        request: &Request,
    ) -> Reply {
        let source: Value = request.required("source")?;
        let path = source["path"].as_str().unwrap_or_default();
        self.paths.learn(path.as_ref());
        let file = self
            .console
            .debugger
            .info
            .source_map
            .find_file(path.as_ref());
        let listing = file
            .is_err()
            .then(|| self.listing_at(emulator, path.as_ref()))
            .flatten();
        self.set_breakpoints(path, emulator, request, |adapter, wanted| {
            let info = &adapter.console.debugger.info;
            let number = wanted.line.saturating_add(1) - adapter.client.first_line;
            let (point, line) = match (&listing, &file) {
                (Some(listing), _) => {
                    let found = listing.lines.line_from(number as usize);
                    let (line, row) = found.ok_or("there is no BASIC line here or below")?;
                    (Breakpoint::line(line, emulator.machine(), info)?, row as u32)
                }
                (_, &Ok(file)) => {
                    let (point, line) = Breakpoint::source_line(SourceLine { file, number }, info)?;
                    (point, line.number)
                }
                _ if path.is_empty() || is_named_as_program(path.as_ref()) => {
                    return Err("this is not the listing of the program that is running; if it has changed, build it again".into());
                }
                (_, Err(notice)) => return Err(info.worded(notice)),
            };
            Ok((point, json!({"source": source, "line": adapter.client_line(line)})))
        })
    }

    /// The running program's listing, if that is what a file holds. The user's own is shown from
    /// then on, in place of one that was written for the tape.
    fn listing_at(&mut self, emulator: &Emulator, path: &Path) -> Option<Listing> {
        if Files::disk().is_same(path, &self.listing.path) {
            return Some(self.listing.clone());
        }
        if self.tape_listings.holds(path) || !is_named_as_program(path) {
            return None;
        }
        let listing = emulator.source()?.listing_in(path, emulator.options())?;
        if self.tape_listings.holds(&self.listing.path) {
            self.listing = listing.clone();
        }
        Some(listing)
    }

    /// Each is named by a symbol, an address or a BASIC line's number or label.
    pub(super) fn set_function_breakpoints(
        &mut self,
        emulator: &Emulator,
        request: &Request,
    ) -> Reply {
        self.set_breakpoints(FUNCTION, emulator, request, |adapter, wanted| {
            let point = Breakpoint::named(
                &wanted.name,
                emulator.machine(),
                &adapter.console.debugger.info,
            )?;
            Ok((point, json!({})))
        })
    }

    pub(super) fn set_instruction_breakpoints(
        &mut self,
        emulator: &Emulator,
        request: &Request,
    ) -> Reply {
        self.set_breakpoints(INSTRUCTION, emulator, request, |_, wanted| {
            let address = memory::address(&wanted.instruction_reference, wanted.offset)?;
            let address = address
                .try_into()
                .map_err(|_| "that is outside the memory")?;
            Ok((
                Breakpoint::address(address),
                json!({"instructionReference": memory::reference(address)}),
            ))
        })
    }

    /// A data id is a BASIC variable, or `*ADDRESS,SIZE`.
    pub(super) fn set_data_breakpoints(&mut self, emulator: &Emulator, request: &Request) -> Reply {
        self.set_breakpoints(DATA, emulator, request, |_, wanted| {
            let access = wanted.access_type.as_deref().unwrap_or("write");
            let bytes = wanted
                .data_id
                .strip_prefix('*')
                .and_then(|rest| rest.split_once(','));
            let point = match bytes
                .and_then(|(start, size)| Some((start.parse().ok()?, size.parse().ok()?)))
            {
                Some((start, size)) => Breakpoint::bus(
                    Space::Memory,
                    start,
                    size,
                    access != "write",
                    access != "read",
                ),
                None if access == "write" => {
                    Breakpoint::variable(VariablePart::parse(&wanted.data_id, emulator.machine())?)
                }
                None => return Err("a BASIC variable can only be watched for changes".into()),
            };
            Ok((point, json!({})))
        })
    }

    pub(super) fn data_breakpoint_info(&self, emulator: &Emulator, request: &Request) -> Reply {
        let (machine, name): (_, String) = (emulator.machine(), request.required("name")?);
        let scope = self.scope(emulator, request)?;
        let location = if request.optional("asAddress")? == Some(true) {
            let address = self.console.debugger.info.value(&name, machine)?;
            Some(Location::Memory { address, size: 1 })
        } else if let Some(reference) = request.optional("variablesReference")?.filter(|&it| it > 0)
        {
            self.variable(emulator, reference, &name)?.location
        } else {
            self.console.debugger.location(machine, &name, scope)
        };
        let variable = VariablePart::parse(&name, machine);
        Ok(match (location, variable) {
            (Some(Location::Memory { address, size }), _) => {
                let id = format!("*{address},{}", request.optional("bytes")?.unwrap_or(size));
                json!({"dataId": id, "description": name, "accessTypes": ["write", "read", "readWrite"]})
            }
            (Some(Location::Register(_)), _) => {
                json!({"dataId": null, "description": "a register can't be watched"})
            }
            (None, Ok(part)) => {
                json!({"dataId": part.to_string(), "description": name, "accessTypes": ["write"], "canPersist": true})
            }
            (None, Err(problem)) => json!({"dataId": null, "description": problem}),
        })
    }

    pub(super) fn breakpoint_kind(&self, number: u32) -> &'static str {
        let has_it = |kind: &&str| {
            self.breakpoints
                .get(*kind)
                .is_some_and(|all| all.contains(&number))
        };
        [FUNCTION, INSTRUCTION]
            .into_iter()
            .find(has_it)
            .unwrap_or("breakpoint")
    }

    /// Replaces a group's breakpoints. One that can't be placed does not stop the others.
    fn set_breakpoints(
        &mut self,
        group: &str,
        emulator: &Emulator,
        request: &Request,
        place: impl Fn(&Self, &Wanted) -> Placed,
    ) -> Reply {
        let lines: Vec<u32> = request.optional("lines")?.unwrap_or_default();
        let by_line = || {
            lines
                .iter()
                .map(|&line| Wanted {
                    line,
                    ..Wanted::default()
                })
                .collect()
        };
        let all: Vec<Wanted> = request.optional("breakpoints")?.unwrap_or_else(by_line);
        for number in self.breakpoints.remove(group).unwrap_or_default() {
            self.console.debugger.remove(number);
        }
        let (mut answers, pc) = (Vec::new(), emulator.machine().cpu().pc);
        for wanted in all {
            let info = &self.console.debugger.info;
            let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
            let placed = place(self, &wanted).and_then(|(mut point, answer)| {
                if self.is_plain_run {
                    return Err("the program is running without debugging".into());
                }
                if let Some(count) = given(&wanted.hit_condition) {
                    point = point.counting(count.parse()?);
                }
                if let Some(message) = given(&wanted.log_message) {
                    point = point.logging(&message, info, pc);
                }
                if let Some(condition) = given(&wanted.condition) {
                    point = point.when(&condition, info, pc)?;
                }
                Ok((point, answer))
            });
            answers.push(match placed {
                Ok((point, mut answer)) => {
                    let number = self.console.debugger.add(point);
                    self.breakpoints
                        .entry(group.into())
                        .or_default()
                        .push(number);
                    (answer["id"], answer["verified"]) = (number.into(), true.into());
                    answer
                }
                Err(problem) => json!({"verified": false, "reason": "failed", "message": problem}),
            });
        }
        Ok(json!({"breakpoints": answers}))
    }
}
