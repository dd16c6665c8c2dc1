//! What `print`, a condition and an editor evaluate: BASIC, or an assembler's arithmetic.
//!
//! A name such as `C` can be either's. In machine code it is a register, unless it is written in
//! capitals and BASIC has such a variable. In BASIC it is a variable.

use std::fmt;

use zeddy_basic::sysvars::{self, SystemVariable};
use zeddy_basic::{variables, word_at};
use zeddy_machine::Machine;

use super::basic::{BasicValue, Condition, evaluate};
use super::variable_part::VariablePart;
use crate::stacks;
use crate::symbols::debug_info::{DebugInfo, Scope};
use crate::z80::arithmetic::{Integer, Term};
use crate::z80::disassembler::hex;
use crate::z80::registers::Register;

/// More of an array than this is only counted, where it is not all that was asked for.
const ELEMENTS_SHOWN: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// One value, or the elements of an array, or none for a variable that does not exist.
    Basic(Vec<BasicValue>),
    SystemVariable(&'static SystemVariable, Vec<u8>),
    Integer(i64),
    /// A C array.
    Integers(Vec<i64>),
    /// A symbol for a place in RAM, and what is there: its byte, its word, or both if no source
    /// says which it has.
    Label {
        address: u16,
        byte: Option<u8>,
        word: Option<u16>,
    },
}

impl Evaluation {
    pub fn of_system_variable(variable: &'static SystemVariable, machine: &Machine) -> Self {
        let bytes = &machine.memory()[variable.address.into()..][..variable.size.into()];
        Self::SystemVariable(variable, bytes.into())
    }

    /// As it is displayed, but with a long array cut short.
    pub fn summary(&self) -> String {
        let (shown, count) = match self {
            Self::Basic(all) if all.len() > ELEMENTS_SHOWN => {
                (Self::Basic(all[..ELEMENTS_SHOWN].into()), all.len())
            }
            Self::Integers(all) if all.len() > ELEMENTS_SHOWN => {
                (Self::Integers(all[..ELEMENTS_SHOWN].into()), all.len())
            }
            _ => return self.to_string(),
        };
        format!("{shown} and {} more", count - ELEMENTS_SHOWN)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fn list(all: &[impl ToString]) -> String {
            format!(
                "{{{}}}",
                Vec::from_iter(all.iter().map(ToString::to_string)).join(", ")
            )
        }
        formatter.write_str(&match self {
            Self::Basic(values) => match &values[..] {
                [] => "nothing".into(),
                [value] => value.to_string(),
                values => list(values),
            },
            Self::SystemVariable(_, bytes) => match bytes[..] {
                [byte] => format!("{byte} (${byte:02X})"),
                [low, high] => format!("{0} (${0:04X})", u16::from_le_bytes([low, high])),
                _ => hex(bytes),
            },
            Self::Integer(number @ ..10) => number.to_string(),
            Self::Integer(number @ ..0x100) => format!("{number} (${number:02X})"),
            Self::Integer(number) => format!("{number} (${number:04X})"),
            Self::Integers(numbers) => list(numbers),
            &Self::Label {
                address,
                byte,
                word,
            } => {
                let number = |value: u16| Self::Integer(value.into());
                let held = match (byte.map(u16::from), word) {
                    (Some(byte), Some(word)) if byte != word => {
                        format!("the byte {}, or the word {}", number(byte), number(word))
                    }
                    (byte, word) => number(byte.or(word).unwrap_or(0)).to_string(),
                };
                format!("{}, which holds {held}", number(address))
            }
        })
    }
}

/// Where machine code keeps something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Register(Register),
    Memory { address: u16, size: u16 },
}

/// An expression that has been read both ways.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    text: String,
    /// It is a label on a byte.
    is_byte_label: bool,
    /// As a number in BASIC.
    condition: Result<Condition, String>,
    /// With the names that it uses.
    term: Result<(Term, Vec<String>), String>,
}

impl Expression {
    pub(crate) fn new(text: &str, info: &DebugInfo, scope: Scope) -> Self {
        let text = text.trim();
        Self {
            text: text.into(),
            is_byte_label: info.symbols.address(text).and_then(|it| info.data_size(it)) == Some(1),
            condition: Condition::new(text),
            term: info.parse(text, scope),
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a whole array of C's.
    pub(crate) fn is_array(&self) -> bool {
        matches!(self.term, Ok((Term::Array { length: 1.., .. }, _)))
    }

    /// Fails if it could never be a condition.
    pub(crate) fn check(&self, is_in_code: bool) -> Result<(), String> {
        match (&self.condition, &self.term) {
            (Err(basic), Err(arithmetic)) => {
                Err(if is_in_code { arithmetic } else { basic }.clone())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn holds(&self, machine: &Machine, is_in_code: bool) -> Result<bool, String> {
        let basic = || {
            self.condition
                .as_ref()
                .map_err(Clone::clone)?
                .holds(machine)
        };
        self.either(machine, is_in_code, basic, |term| {
            Ok(term.value(Some(machine))? != 0)
        })
    }

    pub(crate) fn evaluate(
        &self,
        machine: &Machine,
        is_in_code: bool,
    ) -> Result<Evaluation, String> {
        // BASIC has no value for a whole array, and no names for the system variables.
        let whole = || {
            Some(
                VariablePart::parse(&self.text, machine)
                    .ok()?
                    .read(machine.memory()),
            )
        };
        let system_variable =
            sysvars::find(&self.text).map(|it| Evaluation::of_system_variable(it, machine));
        let basic = || match evaluate(machine, &self.text) {
            Ok(value) => Ok(Evaluation::Basic(vec![value])),
            Err(problem) => whole()
                .filter(|it| !it.is_empty())
                .map(Evaluation::Basic)
                .or(system_variable.clone())
                .ok_or(problem),
        };
        let is_one_name = matches!(&self.term, Ok((_, names)) if *names == [&*self.text]);
        self.either(machine, is_in_code, basic, |term| {
            let value = term.value(Some(machine))?;
            Ok(match (term, &system_variable) {
                (
                    Term::Array {
                        length: length @ 1..,
                        ..
                    },
                    _,
                ) => {
                    let element = |index: u16| {
                        term.clone()
                            .element(Term::Number(index.into()))
                            .value(Some(machine))
                    };
                    Evaluation::Integers((0..*length).map(element).collect::<Result<_, _>>()?)
                }
                (
                    Term::Number(_) | Term::WordLabel(_),
                    Some(found @ Evaluation::SystemVariable(variable, _)),
                ) if value == i64::from(variable.address) => found.clone(),
                (Term::Number(0x2000..=0xFFFF) | Term::WordLabel(_), _) if is_one_name => {
                    let (address, memory) = (value as u16, machine.memory());
                    let is_word = matches!(term, Term::WordLabel(_));
                    Evaluation::Label {
                        address,
                        byte: (!is_word).then(|| memory[usize::from(address)]),
                        word: (!self.is_byte_label).then(|| word_at(memory, address)),
                    }
                }
                _ => Evaluation::Integer(value),
            })
        })
    }

    /// The register or the bytes that it names, unless it is BASIC's. A label names one byte,
    /// unless it is known to be on a word.
    pub(crate) fn location(&self, machine: &Machine, is_in_code: bool) -> Option<Location> {
        let (term, names) = self.term.as_ref().ok()?;
        let is_variable = |name: &String| variables::find(machine.memory(), name).is_some();
        let is_basics = match is_in_code {
            true => {
                !names.is_empty() && names.iter().all(|name| is_capital_variable(name, machine))
            }
            false => {
                names.iter().any(is_variable) || !names.iter().any(|name| is_unlike_basic(name))
            }
        };
        let (start, size) = match term {
            _ if is_basics && self.condition.is_ok() => return None,
            Term::Register(register) => return is_in_code.then_some(Location::Register(*register)),
            Term::Memory(start, integer) => (&**start, integer.size.into()),
            Term::Array {
                start, length: 0, ..
            } if let Term::Memory(pointer, _) = &**start => (&**pointer, Integer::WORD.size.into()),
            Term::Array {
                start,
                element,
                length,
            } => (&**start, length.saturating_mul(element.size.into())),
            Term::WordLabel(_) => (term, 2),
            &Term::Number(address @ 0x2000..=0xFFFF) => {
                let system_variable = sysvars::find(&self.text);
                let system_variable = system_variable.filter(|it| address == it.address.into());
                (term, system_variable.map_or(1, |it| it.size))
            }
            _ => return None,
        };
        Some(Location::Memory {
            address: start.value(Some(machine)).ok()? as u16,
            size,
        })
    }

    fn either<T>(
        &self,
        machine: &Machine,
        is_in_code: bool,
        basic: impl FnOnce() -> Result<T, String>,
        arithmetic: impl FnOnce(&Term) -> Result<T, String>,
    ) -> Result<T, String> {
        let (term, names) = match &self.term {
            Ok(parsed) => parsed,
            Err(problem) if is_in_code && self.text.contains(char::is_lowercase) => {
                return basic().map_err(|_| problem.clone());
            }
            Err(_) => return basic(),
        };
        let is_basics = |name: &String| is_capital_variable(name, machine);
        let knows_basic = machine.firmware().table().is_some();
        if self.condition.is_err() || !knows_basic || (is_in_code && !names.iter().all(is_basics)) {
            return arithmetic(term);
        }
        // Between lines, a variable that is missing is not to be taken for a register or an address.
        let falls_back =
            !stacks::is_between_lines(machine) || names.iter().any(|name| is_unlike_basic(name));
        basic().or_else(|problem| {
            if falls_back && !names.is_empty() {
                arithmetic(term)
            } else {
                Err(problem)
            }
        })
    }
}

fn is_capital_variable(name: &str, machine: &Machine) -> bool {
    !name.contains(char::is_lowercase) && variables::find(machine.memory(), name).is_some()
}

/// Whether one of the machine's names is unlikely to have been meant as a BASIC variable.
fn is_unlike_basic(name: &str) -> bool {
    name.len() > 1 && sysvars::find(name).is_none()
}
