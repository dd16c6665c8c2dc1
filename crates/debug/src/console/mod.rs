//! The debugger as a prompt has it: typed lines in, and text out.

mod commands;
mod views;

use zeddy_basic::sysvars;
use zeddy_emulator::Emulator;
use zeddy_emulator::internal::{self, Session, Symbols};
use zeddy_machine::Input;

use crate::{
    Breakpoint, Command, Debugger, REGISTERS, Space, Until, VariablePart, evaluate, stacks,
};
use commands::{Action, Syntax};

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
        let names = self.debugger.names.all().chain(REGISTERS).chain(keywords);
        [commands.collect(), names.map(Into::into).collect()]
    }

    /// Where and why the program has stopped, if it has since this was last called.
    pub fn take_pause(&mut self, emulator: &Emulator) -> Option<String> {
        let pause = self.debugger.take_pause()?;
        Some(views::pause(emulator.machine(), &self.debugger, &pause))
    }

    /// Returns `None` to quit. A wrong command changes nothing.
    pub fn execute(&mut self, session: &mut Session, line: &str) -> Option<Answer> {
        let repeat = std::mem::take(&mut self.repeat);
        let line = Some(line.trim())
            .filter(|line| !line.is_empty())
            .unwrap_or(&repeat);
        let is_name = |sign: char| sign.is_alphanumeric() || sign == '-';
        let (word, rest) = line.split_at(line.find(|sign| !is_name(sign)).unwrap_or(line.len()));
        Some(
            match commands::find(if word.is_empty() { line } else { word }) {
                _ if line.is_empty() => Ok(String::new()),
                Ok(command) if command.action == Action::Quit => return None,
                Ok(command) => {
                    if matches!(command.action, Action::Forward(_) | Action::Backward(_)) {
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
            Action::Break | Action::Watch { .. } => {
                return self.add_point(emulator, command.action, text);
            }
            Action::Delete => self.delete(text)?,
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
                emulator.poke(
                    *values
                        .first()
                        .filter(|_| !bytes.is_empty())
                        .ok_or_else(usage)?,
                    &bytes,
                );
            }
            Action::List => return views::listing(machine, text).ok_or_else(usage),
            Action::Backtrace => return Ok(views::backtrace(machine)),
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
                    views::instructions(machine, &self.debugger.names, address, count.unwrap_or(10))
                });
            }
            Action::Screen => return Ok(emulator.screen().join("\n") + "\n"),
            Action::Input => emulator.apply(Input::Reply(
                internal::reply(text).map_err(|error| error.to_string())?,
            )),
            Action::Keys => emulator
                .type_text(text)
                .map_err(|error| error.to_string())?,
            Action::Symbols => debugger
                .names
                .add(&Symbols::read(text.as_ref()).map_err(|error| error.to_string())?),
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
            .map(|word| self.debugger.names.value(word, emulator.machine()))
            .collect()
    }

    fn add_point(&mut self, emulator: &Emulator, action: Action, text: &str) -> Answer {
        let machine = emulator.machine();
        let split = text
            .to_ascii_lowercase()
            .find(" if ")
            .map(|place| (&text[..place], Some(&text[place + 4..])));
        let (place, condition) = split.unwrap_or((text, None));
        let (place, value) = (place.trim(), |text: &str| {
            self.debugger.names.value(text, machine)
        });
        let mut point =
            match (action, place.strip_prefix('*'), place.strip_prefix("port ")) {
                (Action::Watch { reads, writes }, Some(range), _) => {
                    let (start, size) = range.split_once(',').unwrap_or((range, "1"));
                    let (start, size) = (value(start)?, value(size)?.max(1));
                    Breakpoint::bus(
                        Space::Memory,
                        start..=start.saturating_add(size - 1),
                        reads,
                        writes,
                    )
                }
                (Action::Watch { reads, writes }, _, Some(port)) => {
                    Breakpoint::bus(Space::Ports, value(port)?..=value(port)?, reads, writes)
                }
                (Action::Watch { reads: true, .. }, ..) => return Err(
                    "only memory and ports can be watched for reads: write *ADDRESS or port PORT"
                        .into(),
                ),
                (Action::Watch { .. }, ..) => {
                    Breakpoint::variable(VariablePart::parse(place, machine)?)
                }
                (_, Some(address), _) => Breakpoint::address(value(address)?),
                _ => match place.parse() {
                    Ok(line) => Breakpoint::line(line, machine)?,
                    Err(_) => Breakpoint::address(value(place)?),
                },
            };
        if let Some(condition) = condition {
            point = point.when(condition)?;
        }
        let description = point.to_string();
        let kind = if action == Action::Break {
            "Breakpoint"
        } else {
            "Watchpoint"
        };
        Ok(format!(
            "{kind} {} {description}.\n",
            self.debugger.add(point)
        ))
    }

    fn delete(&mut self, text: &str) -> Result<(), String> {
        let all: Vec<u32> = self.debugger.breakpoints().keys().copied().collect();
        let known = |word: &str| {
            let number = word.parse().ok().filter(|number| all.contains(number));
            number.ok_or_else(|| {
                format!("there is no breakpoint {word}; `info breakpoints` numbers them")
            })
        };
        let named: Vec<u32> = text
            .split_whitespace()
            .map(known)
            .collect::<Result<_, _>>()?;
        for number in if text.is_empty() { all } else { named } {
            self.debugger.remove(number);
        }
        Ok(())
    }

    fn print(&self, emulator: &Emulator, text: &str) -> Answer {
        let machine = emulator.machine();
        let problem = match evaluate(machine, text) {
            Ok(answer) => return Ok(format!("{answer}\n")),
            Err(problem) => problem,
        };
        // BASIC has no value for a whole array, and no names for the system variables.
        let whole = VariablePart::parse(text, machine)
            .map(|place| place.read(machine.memory()))
            .unwrap_or_default();
        match sysvars::find(text) {
            _ if !whole.is_empty() => Ok(views::answers(&whole) + "\n"),
            Some(variable) => Ok(views::system_variable(machine, variable)),
            None => Err(problem),
        }
    }

    /// The error is `None` if the command is not in any of its forms.
    fn set(&mut self, session: &mut Session, text: &str) -> Result<(), Option<String>> {
        let (word, rest) = text.split_once(' ').unwrap_or_default();
        let command = match (word, rest.trim(), rest.split_once('=')) {
            ("interrupts", "on" | "off", _) => {
                self.debugger.skips_display = rest.trim() == "off";
                return Ok(());
            }
            ("register" | "reg", _, Some((name, value))) => {
                let value = self
                    .debugger
                    .names
                    .value(value, session.emulator.machine())?;
                Command::SetRegister(name.trim().into(), value)
            }
            ("var" | "variable", _, Some((name, _))) if !name.trim().is_empty() => {
                Command::Assign(rest.into())
            }
            _ if text.contains('=') => Command::Assign(text.into()),
            _ => return Err(None),
        };
        Ok(self.debugger.execute(session, command)?)
    }

    fn info(&self, emulator: &Emulator, text: &str) -> Result<Option<String>, String> {
        let machine = emulator.machine();
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let word = match word {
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
                .map(|it| views::variable(machine, it))
                .collect(),
            "loops" => stacks::loops(machine.memory())
                .iter()
                .map(|it| views::variable(machine, it))
                .collect(),
            "registers" => views::registers(machine),
            "sysvars" => sysvars::ALL
                .iter()
                .map(|it| views::system_variable(machine, it))
                .collect(),
            "beam" => views::beam(machine),
            _ => {
                views::address(
                    &self.debugger.names,
                    self.debugger.names.value(rest, machine)?,
                ) + "\n"
            }
        };
        Ok(Some(if rows.is_empty() {
            format!("No {topic}.\n")
        } else {
            rows
        }))
    }
}
