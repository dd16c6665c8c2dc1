//! The two types of value, and what each operator takes, gives and binds.

use crate::charset::token::*;
use crate::charset::{EQUALS, GREATER, LESS, MINUS, PLUS, SLASH, STAR};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    String,
}

impl Type {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::String => "a string",
        }
    }
}

/// How tightly an operator binds; None if the code is no binary operator.
pub(crate) fn priority(code: u8, binary: bool) -> Option<u8> {
    Some(match (code, binary) {
        (NOT, false) => 4,
        (MINUS, false) => 9,
        (_, false) => 16,
        (POWER, _) => 10,
        (STAR | SLASH, _) => 8,
        (PLUS | MINUS, _) => 6,
        (EQUALS | LESS | GREATER | LESS_OR_EQUAL | GREATER_OR_EQUAL | NOT_EQUAL, _) => 5,
        (AND, _) => 3,
        (OR, _) => 2,
        _ => return None,
    })
}

/// The type of an operator's result, or what is wrong with its operands.
pub(super) fn result_type(code: u8, left: Option<Type>, right: Type) -> Result<Type, &'static str> {
    use Type::{Number, String};
    let is_comparison = left.is_some() && priority(code, true) == Some(5);
    match (code, left, right) {
        (CODE | VAL | LEN, None, String) => Ok(Number),
        (CODE | VAL | LEN, None, Number) => Err("needs a string, not a number"),
        (STR | CHR, None, Number) => Ok(String),
        (_, None | Some(Number), Number) => Ok(Number),
        (_, None, String) => Err("needs a number, not a string"),
        (AND, Some(String), Number) | (PLUS, Some(String), String) => Ok(String),
        (AND, ..) => Err("needs a number on its right"),
        (_, Some(String), String) if is_comparison => Ok(Number),
        _ if is_comparison || code == PLUS => Err("needs two numbers or two strings"),
        _ => Err("needs numbers, not strings"),
    }
}
