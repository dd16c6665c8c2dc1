//! The variables of a C program, from the records that z88dk keeps of them:
//!
//! ```text
//! S:G$squares$0_0$0({8}DA4x,SI:S),E,0,0            a global array of four signed ints
//! S:Lsums.c.square$i$1_0$1({2}SI:S),B,1,-4         in block 1 of `square`, below the frame pointer
//! ```

use std::collections::BTreeMap;

use zeddy_session::Symbols;

use crate::z80::arithmetic::{Integer, Term};
use crate::z80::registers::Register;

/// With `-debug`, each function starts by pushing this and pointing it at what it pushed.
const FRAME_POINTER: &str = "__debug_framepointer";

#[derive(Clone, Debug)]
struct CVariable {
    name: String,
    /// For a local: its function and its block.
    local: Option<(String, u32)>,
    storage: Storage,
    /// Such as `DA4x` and `SI:S`, from the outermost.
    types: Vec<String>,
}

#[derive(Clone, Debug)]
enum Storage {
    /// At an offset from the frame pointer.
    Frame(i64),
    /// At this symbol.
    Static(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CVariables {
    variables: Vec<CVariable>,
    /// From each line's address: its size, its function, and the last block to have been opened.
    scopes: BTreeMap<u16, (u16, String, u32)>,
}

impl CVariables {
    pub(crate) fn add_scope(&mut self, address: u16, size: u16, function: &str, block: u32) {
        self.scopes.insert(address, (size, function.into(), block));
    }

    pub(crate) fn add_record(&mut self, record: &str) {
        let parse = || {
            let (head, rest) = record.strip_prefix("S:")?.split_once("({")?;
            let (types, place) = rest.split_once('}')?.1.split_once(')')?;
            let [owner, name, _, block] = head.split('$').collect::<Vec<_>>()[..] else {
                return None;
            };
            let function = owner.strip_prefix('L').and_then(|it| it.rsplit('.').next());
            let (mut name, symbol) = (name, Storage::Static(format!("_{name}")));
            let (local, storage) = match (function, place.strip_prefix(",B,1,")) {
                (Some(function), Some(offset)) => (
                    Some((function.into(), block.parse().ok()?)),
                    Storage::Frame(offset.parse().ok()?),
                ),
                _ if let Some((function, own_name)) = self.static_local(name) => {
                    name = own_name;
                    (Some((function.into(), 0)), symbol)
                }
                // It is in a register for a while, and the map does not say when.
                (Some(_), None) => return None,
                (None, _) => (None, symbol),
            };
            let types = types.split(',').map(Into::into).collect();
            Some(CVariable {
                name: name.into(),
                local,
                storage,
                types,
            })
        };
        let variable = parse();
        self.variables.extend(variable);
    }

    /// sccz80 makes a static local a global called `st_FUNCTION_NAME`. The scopes must be known.
    fn static_local<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let rest = name.strip_prefix("st_")?;
        let is_function = |name: &str| self.scopes.values().any(|scope| scope.1 == name);
        let mut splits = rest
            .rmatch_indices('_')
            .map(|(at, _)| (&rest[..at], &rest[at + 1..]));
        splits.find(|(function, _)| is_function(function))
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.variables.extend(other.variables);
        self.scopes.extend(other.scopes);
    }

    /// The C function whose code is at an address, and the block.
    pub(crate) fn scope(&self, address: u16) -> Option<(&str, u32)> {
        let (start, (size, function, block)) = self.scopes.range(..=address).next_back()?;
        (address - start < *size).then_some((function, *block))
    }

    /// Whether a C function starts at this address.
    pub(crate) fn is_entry(&self, address: u16) -> bool {
        let function = |address| self.scope(address).map(|(function, _)| function);
        function(address).is_some() && function(address) != function(address.wrapping_sub(1))
    }

    /// The names of the locals that code at `pc` can see, or with no `pc`, of the globals.
    pub(crate) fn names(&self, pc: Option<u16>) -> impl Iterator<Item = &str> {
        let is_wanted = move |it: &&CVariable| match pc {
            Some(pc) => {
                it.local.is_some()
                    && self
                        .find(&it.name, pc)
                        .is_some_and(|found| std::ptr::eq(found, *it))
            }
            None => it.local.is_none(),
        };
        self.variables.iter().filter(is_wanted).map(|it| &*it.name)
    }

    /// The variable that code at `pc` means by a name, in a function that has `depth` others
    /// under way inside it. A structure or a float stands for its address.
    pub(crate) fn term(
        &self,
        name: &str,
        pc: u16,
        depth: usize,
        symbols: &Symbols,
    ) -> Option<Term> {
        let variable = self.find(name, pc)?;
        let address = match &variable.storage {
            // The function has yet to push the frame pointer.
            &Storage::Frame(offset) if self.is_entry(pc) => {
                Term::Register(Register::named("sp")?).plus(offset - 2)
            }
            &Storage::Frame(offset) => {
                let pointer = Term::Number(symbols.address(FRAME_POINTER)?.into());
                let frame =
                    (0..=depth).fold(pointer, |pointer, _| Term::memory(pointer, Integer::WORD));
                frame.plus(offset)
            }
            Storage::Static(symbol) => Term::Number(symbols.address(symbol)?.into()),
        };
        let types: Vec<&str> = variable.types.iter().map(String::as_str).collect();
        let element = types.get(1).and_then(|it| integer(it));
        let length = types[0]
            .strip_prefix("DA")
            .and_then(|it| it.trim_end_matches('x').parse().ok());
        Some(match (integer(types[0]), element, length) {
            (None, Some(element), Some(length)) => Term::Array {
                start: address.into(),
                element,
                length,
            },
            (Some(pointer), Some(element), _) => Term::Array {
                start: Term::memory(address, pointer).into(),
                element,
                length: 0,
            },
            (Some(integer), ..) => Term::memory(address, integer),
            // A sum is no place that `set` could take for one byte.
            _ => address.plus(0),
        })
    }

    fn find(&self, name: &str, pc: u16) -> Option<&CVariable> {
        let scope = self.scope(pc);
        let is_seen = |it: &&CVariable| {
            it.local.as_ref().is_none_or(|(function, block)| {
                scope.is_some_and(|scope| scope.0 == function && *block <= scope.1)
            })
        };
        let named = self
            .variables
            .iter()
            .filter(|it| it.name == name)
            .filter(is_seen);
        named.max_by_key(|it| it.local.as_ref().map(|local| local.1))
    }
}

fn integer(code: &str) -> Option<Integer> {
    let size = match code.get(..2)? {
        "SC" => 1,
        "SI" | "DG" => 2,
        "SL" => 4,
        _ => return None,
    };
    Some(Integer {
        size,
        is_signed: code.ends_with(":S"),
    })
}
