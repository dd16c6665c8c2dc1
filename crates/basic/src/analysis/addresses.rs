//! The addresses that a program reads, writes and calls.

use std::ops::Range;

use super::program::Program;
use super::values::{Value, Values};
use crate::charset::token::{PEEK, POKE, USR};
use crate::syntax::NodeKind;

/// Below this is the ROM, whose routines know nothing of a program's layout.
const END_OF_ROM: usize = 0x2000;

/// One PEEK, POKE or USR.
pub(super) struct Access {
    pub line: usize,
    pub keyword: u8,
    /// The bytes of the address's expression.
    pub span: Range<usize>,
    pub address: Value,
}

impl Access {
    pub(super) fn may_touch(&self, addresses: Range<usize>) -> bool {
        !addresses.is_empty()
            && (self.address).may_be_in(addresses.start as f64..=(addresses.end - 1) as f64)
    }

    /// [`Self::may_touch`] for the two bytes of a system variable.
    pub(super) fn may_touch_word(&self, address: u16) -> bool {
        self.may_touch(address.into()..usize::from(address) + 2)
    }

    /// Whether anything at all is known of the address.
    pub(super) fn is_bounded(&self) -> bool {
        let (low, high) = self.address.bounds();
        high - low < 0x4000.into()
    }

    pub(super) fn calls_machine_code(&self) -> bool {
        self.keyword == USR && self.may_touch(END_OF_ROM..0x10000)
    }
}

/// In the program's order, and within a line each after those in its own address.
pub(super) fn accesses(program: &Program, values: &Values) -> Vec<Access> {
    let mut accesses = Vec::new();
    for (index, line) in program.lines.iter().enumerate() {
        if !(line.bytes.iter()).any(|code| matches!(*code, PEEK | POKE | USR)) {
            continue;
        }
        let mut add = |keyword, span, address| {
            accesses.push(Access {
                line: index,
                keyword,
                span,
                address,
            });
        };
        let Some(tree) = &line.tree else {
            for keyword in [PEEK, POKE, USR] {
                if line.bytes.contains(&keyword) {
                    add(keyword, 0..line.bytes.len(), Value::Unknown);
                }
            }
            continue;
        };
        for statement in tree.statements() {
            values.visit(statement, |node, operands| {
                if let NodeKind::Unary(keyword @ (PEEK | USR))
                | NodeKind::Statement(keyword @ POKE) = *node.kind()
                {
                    add(keyword, node.children()[0].span(), operands[0].clone());
                }
            });
        }
    }
    accesses
}
