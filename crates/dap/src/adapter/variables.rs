//! The requests that show and set variables, registers and expressions.

use serde_json::{Value, json};
use zeddy_basic::{sysvars, variables, word_at};
use zeddy_machine::Machine;
use zeddy_session::Emulator;
use zeddy_session::Session;

use super::{Adapter, memory};
use crate::client::{Reply, Request};
use zeddy_debug::{Command, Evaluation, Location, Register, Scope, VariablePart};

/// Something that the editor can open. Its reference is its place in the adapter's list, from 1.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Container {
    BasicVariables,
    /// Such as `A`, and the subscripts that have been chosen so far.
    BasicArray(String, Vec<u16>),
    Locals(Scope),
    /// C's globals, or an assembler's labels on data.
    Globals,
    CArray(String, Scope, usize),
    Registers,
    SystemVariables,
    Screen,
}

#[derive(Default)]
pub(super) struct Variable {
    /// It is an expression too, but for a row of the screen.
    name: String,
    value: String,
    /// Nothing for what is BASIC's.
    pub location: Option<Location>,
    children: Option<Container>,
}

impl Adapter {
    pub(super) fn scopes(&mut self, emulator: &Emulator, request: &Request) -> Reply {
        let scope = self.scope(emulator, request)?;
        let frame = self
            .frames
            .get(request.required::<usize>("frameId")?.wrapping_sub(1));
        let is_code = matches!(
            frame.ok_or("there is no such frame")?,
            zeddy_debug::StackFrame::Code { .. }
        );
        let mut scopes = vec![
            ("Locals", "locals", Container::Locals(scope)),
            ("Registers", "registers", Container::Registers),
            ("Globals", "", Container::Globals),
        ];
        scopes.retain(|(.., container)| !self.children(emulator, container).is_empty());
        let basic = (
            "Variables",
            if is_code { "" } else { "locals" },
            Container::BasicVariables,
        );
        scopes.insert(if is_code { scopes.len() } else { 0 }, basic);
        scopes.extend([
            ("System variables", "", Container::SystemVariables),
            ("Screen", "", Container::Screen),
        ]);
        let scopes = scopes.into_iter().map(|(name, hint, container)| {
            let mut json = json!({"name": name, "variablesReference": self.reference(Some(container)), "expensive": false});
            if !hint.is_empty() {
                json["presentationHint"] = hint.into();
            }
            json
        });
        Ok(json!({"scopes": Vec::from_iter(scopes)}))
    }

    pub(super) fn variables(&mut self, emulator: &Emulator, request: &Request) -> Reply {
        let container = self
            .container(request.required("variablesReference")?)?
            .clone();
        let variables = self
            .children(emulator, &container)
            .into_iter()
            .map(|variable| {
                let mut json = self.shown(emulator.machine(), &variable, "value");
                if container != Container::Screen {
                    json["evaluateName"] = variable.name.clone().into();
                }
                json["name"] = variable.name.into();
                json
            });
        Ok(json!({"variables": Vec::from_iter(variables)}))
    }

    pub(super) fn evaluate(&mut self, emulator: &Emulator, request: &Request) -> Reply {
        let (text, scope): (String, _) = (
            request.required("expression")?,
            self.scope(emulator, request)?,
        );
        let variable = self.expression(emulator.machine(), &text, scope)?;
        Ok(self.shown(emulator.machine(), &variable, "result"))
    }

    pub(super) fn set_variable(&mut self, session: &mut Session, request: &Request) -> Reply {
        let (reference, name): (_, String) = (
            request.required("variablesReference")?,
            request.required("name")?,
        );
        let scope = match *self.container(reference)? {
            Container::Screen => return Err("the screen can't be set here".into()),
            Container::Locals(scope) | Container::CArray(_, scope, _) => scope,
            _ => Scope::at(session.emulator.machine().cpu().pc),
        };
        let variable = self.variable(&session.emulator, reference, &name)?;
        // An array is refused by its name, where its bytes could be taken for one number.
        let location = variable.location.filter(|_| variable.children.is_none());
        self.set(session, &name, location, scope, request)?;
        let variable = self.variable(&session.emulator, reference, &name)?;
        Ok(self.shown(session.emulator.machine(), &variable, "value"))
    }

    pub(super) fn set_expression(&mut self, session: &mut Session, request: &Request) -> Reply {
        let (text, scope): (String, _) = (
            request.required("expression")?,
            self.scope(&session.emulator, request)?,
        );
        let shown = self
            .expression(session.emulator.machine(), &text, scope)
            .ok();
        let location = shown
            .filter(|it| it.children.is_none())
            .and_then(|it| it.location);
        self.set(session, &text, location, scope, request)?;
        let variable = self.expression(session.emulator.machine(), &text, scope)?;
        Ok(self.shown(session.emulator.machine(), &variable, "value"))
    }

    pub(super) fn variable(
        &self,
        emulator: &Emulator,
        reference: usize,
        name: &str,
    ) -> Result<Variable, String> {
        let children = self
            .children(emulator, self.container(reference)?)
            .into_iter();
        children
            .filter(|it| it.name.eq_ignore_ascii_case(name))
            .min_by_key(|it| it.name != name)
            .ok_or_else(|| format!("there is no `{name}` here"))
    }

    fn set(
        &mut self,
        session: &mut Session,
        name: &str,
        location: Option<Location>,
        scope: Scope,
        request: &Request,
    ) -> Result<(), String> {
        let value: String = request.required("value")?;
        let command = match location {
            Some(location) => {
                // The user may have changed only the first half of `200 ($C8)`.
                let value = value.split(" ($").next().unwrap_or_default();
                Command::Store(
                    location,
                    self.console
                        .debugger
                        .info
                        .integer(value, session.emulator.machine(), scope)?,
                )
            }
            None => Command::Assign(format!("{name}={value}"), scope),
        };
        self.console.debugger.execute(session, command)
    }

    fn container(&self, reference: usize) -> Result<&Container, String> {
        let container = self.containers.get(reference.wrapping_sub(1));
        container.ok_or_else(|| "those variables are from another pause".into())
    }

    fn reference(&mut self, container: Option<Container>) -> usize {
        self.containers.extend(container.clone());
        container.map_or(0, |_| self.containers.len())
    }

    /// `key` is what this response calls a value.
    fn shown(&mut self, machine: &Machine, variable: &Variable, key: &str) -> Value {
        let mut json = json!({key: variable.value, "variablesReference": self.reference(variable.children.clone())});
        match variable.location {
            Some(Location::Memory { address, .. }) => {
                json["memoryReference"] = memory::reference(address).into()
            }
            Some(Location::Register(pair)) if pair.is_pair() => {
                json["memoryReference"] = memory::reference(pair.get(machine.cpu())).into()
            }
            _ => {}
        }
        json
    }

    fn expression(&self, machine: &Machine, text: &str, scope: Scope) -> Result<Variable, String> {
        let value = self.console.debugger.evaluate(machine, text, scope)?;
        let array = text.trim().trim_end_matches("()").to_uppercase();
        let children = match &value {
            Evaluation::Integers(all) => Some(Container::CArray(text.into(), scope, all.len())),
            Evaluation::Basic(all) if all.len() > 1 && !array.contains('(') => {
                Some(Container::BasicArray(array, Vec::new()))
            }
            _ => None,
        };
        let location = self.console.debugger.location(machine, text, scope);
        Ok(Variable {
            name: text.into(),
            value: value.summary(),
            location,
            children,
        })
    }

    fn children(&self, emulator: &Emulator, container: &Container) -> Vec<Variable> {
        let (machine, info) = (emulator.machine(), &self.console.debugger.info);
        let stored = |name: &str, value: Evaluation, location| Variable {
            name: name.into(),
            value: value.summary(),
            location: Some(location),
            children: None,
        };
        match container {
            Container::BasicVariables => {
                let all = variables::all(machine.memory()).into_iter();
                all.map(|variable| basic_part(&variable, Vec::new()))
                    .collect()
            }
            Container::BasicArray(name, chosen) => {
                let Some(array) = variables::find(machine.memory(), &format!("{name}()")) else {
                    return Vec::new();
                };
                let size = array
                    .value
                    .dimensions()
                    .get(chosen.len())
                    .copied()
                    .unwrap_or(0);
                (1..=size)
                    .map(|subscript| basic_part(&array, [chosen, &[subscript][..]].concat()))
                    .collect()
            }
            Container::Locals(scope) => {
                let local = |name: &str| {
                    let shown = self.expression(machine, name, *scope);
                    shown.unwrap_or_else(|problem| Variable {
                        name: name.into(),
                        value: problem,
                        ..Variable::default()
                    })
                };
                let names = info.c_variables(Some(scope.pc));
                names.into_iter().map(local).collect()
            }
            Container::Globals if info.c_variables(None).is_empty() => {
                let data = |(name, address): (&str, u16)| {
                    let size = info.data_size(address).unwrap_or(1);
                    let word = word_at(machine.memory(), address);
                    let value = if size == 1 { word & 0xFF } else { word };
                    stored(
                        name,
                        Evaluation::Integer(value.into()),
                        Location::Memory { address, size },
                    )
                };
                info.data_labels().map(data).collect()
            }
            Container::Globals => {
                let global = |name| self.expression(machine, name, Scope::at(0)).ok();
                info.c_variables(None)
                    .into_iter()
                    .filter_map(global)
                    .collect()
            }
            Container::CArray(name, scope, length) => {
                let element = |index| {
                    self.expression(machine, &format!("{name}[{index}]"), *scope)
                        .ok()
                };
                (0..*length).filter_map(element).collect()
            }
            Container::Registers => {
                let register = |it: Register| {
                    stored(
                        it.name,
                        Evaluation::Integer(it.get(machine.cpu()).into()),
                        Location::Register(it),
                    )
                };
                Register::ALL.map(register).into()
            }
            Container::SystemVariables => {
                let location = |it: &sysvars::SystemVariable| Location::Memory {
                    address: it.address,
                    size: it.size,
                };
                sysvars::ALL
                    .iter()
                    .map(|it| {
                        stored(
                            it.name,
                            Evaluation::of_system_variable(it, machine),
                            location(it),
                        )
                    })
                    .collect()
            }
            Container::Screen => {
                let row = |(number, value)| Variable {
                    name: format!("{number:02}"),
                    value,
                    ..Variable::default()
                };
                emulator.screen().into_iter().enumerate().map(row).collect()
            }
        }
    }
}

/// A variable, or the part of an array that these subscripts choose.
fn basic_part(variable: &variables::Variable, subscripts: Vec<u16>) -> Variable {
    // The last subscript of an array of characters picks from a string.
    let depth = variable
        .value
        .dimensions()
        .len()
        .saturating_sub(variable.name.ends_with('$').into());
    let children = (subscripts.len() < depth)
        .then(|| Container::BasicArray(variable.name.clone(), subscripts.clone()));
    let part = VariablePart::of(variable, subscripts);
    let value = Evaluation::Basic(part.read_from(&variable.value)).summary();
    Variable {
        name: part.to_string(),
        value,
        location: None,
        children,
    }
}
