//! BASIC expressions, worked out by the firmware itself on a scratch copy of the memory.
//!
//! So the answer is the machine's own to the last bit, and the program is not disturbed.

use std::fmt;

use zeddy_basic::{Float, charset, variables};
use zeddy_machine::Machine;

use super::scratch::{run, tokenize};

const RESULT: &str = "DEBUGGERSANSWER";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BasicValue {
    Number(Float),
    Text(Vec<u8>),
}

impl fmt::Display for BasicValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(codes) => write!(formatter, "\"{}\"", charset::to_text(codes)),
        }
    }
}

pub(crate) fn evaluate(machine: &Machine, expression: &str) -> Result<BasicValue, String> {
    let lost = || "the expression destroyed the variables".to_owned();
    let as_number = tokenize(&format!("LET {RESULT}={expression}"));
    if let Ok(line) = as_number {
        return variables::number(run(machine, &line)?.memory(), RESULT)
            .map(BasicValue::Number)
            .ok_or_else(lost);
    }
    // A name that is in use may be an array, which would cut or pad the answer.
    let is_array = |name: &String| {
        variables::find(machine.memory(), name).is_some_and(|it| !it.value.dimensions().is_empty())
    };
    let name = ('A'..='Z')
        .map(|letter| format!("{letter}$"))
        .find(|name| !is_array(name))
        .ok_or("all 26 string names are arrays")?;
    let line = tokenize(&format!("LET {name}={expression}")).or(as_number)?;
    variables::string(run(machine, &line)?.memory(), &name)
        .map(BasicValue::Text)
        .ok_or_else(lost)
}

/// A number's expression, checked but not yet run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition(Vec<u8>);

impl Condition {
    pub(crate) fn new(expression: &str) -> Result<Self, String> {
        tokenize(&format!("LET {RESULT}={expression}")).map(Self)
    }

    pub(crate) fn holds(&self, machine: &Machine) -> Result<bool, String> {
        Ok(variables::number(run(machine, &self.0)?.memory(), RESULT)
            .is_some_and(|value| !value.is_zero()))
    }
}
