//! The debugger as a prompt has it: typed lines in, and text out.

mod commands;
mod points;
mod reasons;
mod views;

use zeddy_basic::sysvars;
use zeddy_machine::{Input, Machine};
use zeddy_session::{Emulator, Session};

use crate::engine::debugger::{Command, Debugger};
use crate::engine::search::Until;
use crate::expression::evaluation::{Evaluation, Location};
use crate::stacks;
use crate::symbols::debug_info::Scope;
use crate::symbols::toolchain;
use crate::z80::registers::Register;
use commands::{Action, Syntax};
pub use reasons::describe;

/// The text to show, or what was wrong with the command.
type Answer = Result<String, String>;

pub struct Console {
    pub debugger: Debugger,
    /// What an empty line does.
    repeat: String,
}

impl Console {
    pub fn new(debugger: Debugger) -> Self {
        let repeat = String::new();
        Self { debugger, repeat }
    }

    /// The words that can start a line, and those that can follow.
    pub fn words(&self) -> [Vec<String>; 2] {
        let commands = commands::ALL.iter().map(|it| it.name.into());
        let keywords = commands::TOPICS
            .into_iter()
            .chain(["register", "interrupts", "port"]);
        let names = self
            .debugger
            .info
            .names()
            .chain(Register::ALL.map(|it| it.name))
            .chain(keywords);
        [commands.collect(), names.map(Into::into).collect()]
    }

    /// Where and why the program has stopped, if it has since this was last called.
    pub fn take_pause(&mut self, emulator: &Emulator) -> Option<String> {
        let pause = self.debugger.take_pause()?;
        Some(views::pause(emulator, &self.debugger, &pause))
    }

    /// For an editor's console, which takes expressions too. There `c` is a variable and `start` a
    /// label, so that looking at a value never runs the program.
    pub fn is_command(&self, machine: &Machine, line: &str, scope: Scope) -> bool {
        let line = line.trim();
        let word = line.split_whitespace().next().unwrap_or_default();
        Syntax::named(word).is_some_and(|command| {
            let has_value = || self.debugger.evaluate(machine, line, scope).is_ok();
            line.len() > 1 && ((word.len() > 1 && command.only_looks()) || !has_value())
        })
    }

    /// Returns `None` to quit. A wrong command changes nothing.
    pub fn execute(&mut self, session: &mut Session, line: &str) -> Option<Answer> {
        let repeat = std::mem::take(&mut self.repeat);
        let line = Some(line.trim())
            .filter(|line| !line.is_empty())
            .unwrap_or(&repeat);
        let is_name = |character: char| character.is_alphanumeric() || character == '-';
        let (word, rest) = line.split_at(
            line.find(|character| !is_name(character))
                .unwrap_or(line.len()),
        );
        Some(
            match commands::find(if word.is_empty() { line } else { word }) {
                _ if line.is_empty() => Ok(String::new()),
                Ok(command) if command.action == Action::Quit => return None,
                Ok(command) => {
                    if matches!(
                        command.action,
                        Action::Forward(_) | Action::Backward(_) | Action::Until
                    ) {
                        self.repeat = line.into();
                    }
                    self.dispatch(session, command, rest.trim())
                }
                Err(problem) => Err(problem),
            },
        )
    }

    fn dispatch(&mut self, session: &mut Session, command: &Syntax, text: &str) -> Answer {
        let usage = || format!("write `{}`", command.usage());
        let is_optional = command.arguments.starts_with('[') || command.action == Action::Input;
        if !is_optional && text.is_empty() != command.arguments.is_empty() {
            return Err(usage());
        }
        let count = match text {
            "" => Some(1),
            _ => text.parse().ok().filter(|&count: &u32| count > 0),
        };
        let (emulator, debugger) = (&mut session.emulator, &mut self.debugger);
        let machine = emulator.machine();
        match command.action {
            Action::Forward(until) => {
                debugger.execute(session, Command::Forward(until, count.ok_or_else(usage)?))?
            }
            Action::Backward(until) => {
                debugger.execute(session, Command::Backward(until, count.ok_or_else(usage)?))?
            }
            Action::Start => debugger.execute(session, Command::Restart)?,
            Action::Run => {
                debugger.execute(session, Command::Restart)?;
                debugger.execute(session, Command::Forward(Until::Breakpoint, 1))?;
            }
            Action::Until if text.is_empty() => {
                debugger.execute(session, Command::Forward(Until::LaterLine, 1))?
            }
            Action::Until => {
                let place = points::breakpoint(&debugger.info, machine, text)?;
                debugger.execute(session, Command::RunTo(place.into()))?;
            }
            Action::Break { .. } | Action::Watch { .. } => {
                return points::add(debugger, machine, command.action, text);
            }
            Action::Ignore => {
                let (number, count) = text.split_once(' ').ok_or_else(usage)?;
                let count = count.trim().parse().map_err(|_| usage())?;
                return points::ignore(debugger, number, count);
            }
            Action::Delete => points::delete(debugger, text)?,
            Action::Print => return self.print(emulator, text),
            Action::Set => self
                .set(session, text)
                .map_err(|problem| problem.unwrap_or_else(usage))?,
            Action::Poke => {
                let values = self.values(emulator, text)?;
                let bytes: Result<Vec<u8>, _> = values
                    .iter()
                    .skip(1)
                    .map(|&value| u8::try_from(value))
                    .collect();
                let bytes = bytes.map_err(|_| "a byte is from 0 to 255")?;
                let address = *values
                    .first()
                    .filter(|_| !bytes.is_empty())
                    .ok_or_else(usage)?;
                self.debugger
                    .execute(session, Command::Poke(address, bytes))?;
            }
            Action::List => return self.list(machine, text)?.ok_or_else(usage),
            Action::Backtrace => {
                let frames = debugger.backtrace(emulator);
                return Ok(views::backtrace(machine, &debugger.info, &frames));
            }
            Action::Info => return self.info(emulator, text)?.ok_or_else(usage),
            Action::Examine | Action::Disassemble => {
                let is_dump = command.action == Action::Examine;
                let (address, count) = match self.values(emulator, text)?[..] {
                    [] => (machine.cpu().pc, None),
                    [address] => (address, None),
                    [address, count] => (address, Some(count)),
                    _ => return Err(usage()),
                };
                return Ok(if is_dump {
                    views::dump(machine, address, count.unwrap_or(64))
                } else {
                    views::instructions(machine, &self.debugger.info, address, count.unwrap_or(10))
                });
            }
            Action::Screen => return Ok(emulator.screen().join("\n") + "\n"),
            Action::Input => emulator.apply(Input::Reply(
                zeddy_session::reply(text).map_err(|error| error.to_string())?,
            )),
            Action::Keys => emulator
                .type_text(text)
                .map_err(|error| error.to_string())?,
            Action::Symbols => debugger.info.extend(
                toolchain::read(emulator, text.as_ref()).map_err(|error| error.to_string())?,
            ),
            Action::Help => return commands::help(text),
            Action::Quit => {}
        }
        Ok(String::new())
    }

    fn values(&self, emulator: &Emulator, text: &str) -> Result<Vec<u16>, String> {
        let words = text
            .trim_start_matches('*')
            .split([' ', ','])
            .filter(|word| !word.is_empty());
        words
            .map(|word| self.debugger.info.value(word, emulator.machine()))
            .collect()
    }

    /// Nothing if the command is not in any of its forms.
    fn list(&self, machine: &Machine, text: &str) -> Result<Option<String>, String> {
        let info = &self.debugger.info;
        let (first, last) = text.split_once(',').map_or((text, None), |(first, last)| {
            (first.trim(), Some(last.trim()))
        });
        if let Some(first) = info.listed_line(first)? {
            // After `FILE:ROW`, a number alone is a row too.
            let file = text
                .rsplit_once(':')
                .filter(|_| !text.starts_with('@'))
                .map(|it| it.0);
            let last = match (last, file) {
                (None, _) => return Ok(views::listing(machine, info, &first.to_string())),
                (Some(last), Some(file)) if last.parse::<u32>().is_ok() => info
                    .listed_line(&format!("{file}:{last}"))
                    .unwrap_or(Some(u16::MAX - 1)),
                (Some(last), _) => info.listed_line(last)?.or(last.parse().ok()),
            };
            return Ok(
                last.and_then(|last| views::listing(machine, info, &format!("{first},{last}")))
            );
        }
        let line = match points::source_line(info, machine, first)? {
            None if first.is_empty() => info.source_map.line_at(machine.cpu().pc),
            None if first.parse::<u32>().is_err() => info
                .value(first.trim_start_matches('*'), machine)
                .ok()
                .and_then(|address| info.source_map.line_at(address)),
            line => line,
        };
        match (line, last.map(str::parse).transpose()) {
            (Some(line), Ok(last)) => {
                views::source(machine, &info.source_map, line, last).map(Some)
            }
            _ => Ok(views::listing(machine, info, text)),
        }
    }

    fn print(&self, emulator: &Emulator, text: &str) -> Answer {
        let machine = emulator.machine();
        Ok(
            match self
                .debugger
                .evaluate(machine, text, Scope::at(machine.cpu().pc))?
            {
                ref value @ Evaluation::SystemVariable(variable, _) => {
                    views::system_variable(variable, value)
                }
                value => format!("{value}\n"),
            },
        )
    }

    /// The error is `None` if the command is not in any of its forms.
    fn set(&mut self, session: &mut Session, text: &str) -> Result<(), Option<String>> {
        let (word, rest) = text.split_once(' ').unwrap_or_default();
        let scope = Scope::at(session.emulator.machine().cpu().pc);
        let command = match (word, rest.trim(), rest.split_once('=')) {
            ("interrupts", "on" | "off", _) => {
                self.debugger.skips_display = rest.trim() == "off";
                return Ok(());
            }
            ("register" | "reg", _, Some((name, value))) => {
                let value = self
                    .debugger
                    .info
                    .value(value, session.emulator.machine())?;
                let register = Register::named(name.trim()).ok_or_else(|| {
                    let all = Register::ALL.map(|it| it.name).join(" ");
                    format!("there is no register `{}`; use one of {all}", name.trim())
                })?;
                Command::Store(Location::Register(register), value.into())
            }
            ("var" | "variable", _, Some((name, _))) if !name.trim().is_empty() => {
                Command::Assign(rest.into(), scope)
            }
            _ if text.contains('=') => Command::Assign(text.into(), scope),
            _ => return Err(None),
        };
        Ok(self.debugger.execute(session, command)?)
    }

    fn info(&self, emulator: &Emulator, text: &str) -> Result<Option<String>, String> {
        let machine = emulator.machine();
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (info, scope) = (&self.debugger.info, Scope::at(machine.cpu().pc));
        let debugger = &self.debugger;
        let c_variables = |pc: Option<u16>| {
            let row = move |name| match debugger.evaluate(machine, name, scope) {
                Ok(value) => Some(format!("{name} = {}\n", value.summary())),
                Err(problem) => pc.map(|_| format!("{name}: {problem}\n")),
            };
            info.c_variables(pc).into_iter().filter_map(row)
        };
        let word = match word {
            "locals" if info.c_function(scope.pc).is_some() => {
                return Ok(Some(c_variables(Some(scope.pc)).collect()));
            }
            "line" => "symbol",
            "watchpoints" => "breakpoints",
            "locals" => "variables",
            word => word,
        };
        let Some(topic) = commands::TOPICS
            .into_iter()
            .find(|topic| topic.starts_with(word))
        else {
            return Ok(None);
        };
        let rows: String = match topic {
            "breakpoints" => self
                .debugger
                .breakpoints()
                .iter()
                .map(|(number, point)| format!("{number} {point}\n"))
                .collect(),
            "variables" => zeddy_basic::variables::all(machine.memory())
                .iter()
                .map(|it| views::variable(machine, info, it))
                .chain(c_variables(None).filter(|_| self.debugger.is_in_code(machine)))
                .collect(),
            "sources" => info
                .source_map
                .files()
                .iter()
                .map(|file| format!("{}\n", file.path.display()))
                .collect(),
            "loops" => stacks::loops(machine.memory())
                .iter()
                .map(|it| views::variable(machine, info, it))
                .collect(),
            "registers" => views::registers(machine),
            "sysvars" => sysvars::ALL
                .iter()
                .map(|it| views::system_variable(it, &Evaluation::of_system_variable(it, machine)))
                .collect(),
            "beam" => views::beam(machine),
            _ => {
                let address = info.value(rest, machine)?;
                info.data_address(address) + &info.at_line(address) + "\n"
            }
        };
        Ok(Some(if rows.is_empty() {
            format!("No {topic}.\n")
        } else {
            rows
        }))
    }
}
