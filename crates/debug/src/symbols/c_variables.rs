//! The variables of a C program, from the records that z88dk keeps of them:
//!
//! ```text
//! S:G$squares$0_0$0({8}DA4x,SI:S),E,0,0            a global array of four signed ints
//! S:Lsums.c.square$i$1_0$1({2}SI:S),B,1,-4         in block 1 of `square`, below the frame pointer
//! S:Lsums.add$calls$1_0$6({2}SI:S),E,0,0           sdcc's static local
//! S:Lsums.square$i$1_0$2({2}SI:S),R,0,0,[c,b]      sdcc's local in registers
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use zeddy_session::Symbols;

use crate::z80::arithmetic::{Integer, Term};
use crate::z80::registers::Register;

/// What a function pushes as it starts, and then points at what it pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FramePointer {
    /// sccz80's, with `-debug`.
    Word(u16),
    /// sdcc's: IY on a ZX81, whose display needs IX.
    Register(Register),
}

/// The code of one line of a function.
#[derive(Clone, Debug)]
pub(crate) struct CLine {
    pub size: u16,
    pub function: String,
    pub place: Place,
}

/// Where a line is in its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: u32,
    /// Blocks are numbered as they open.
    pub block: u32,
    /// How many are open. The function's own is 1.
    pub level: u32,
}

#[derive(Clone, Debug, Default)]
struct Function {
    frame_pointer: Option<FramePointer>,
    /// In the order of the source.
    places: Vec<Place>,
}

#[derive(Clone, Debug)]
struct CVariable {
    name: String,
    /// For a local: its function, and the lines that see it.
    local: Option<(String, RangeInclusive<u32>)>,
    storage: Storage,
    /// Such as `DA4x` and `SI:S`, from the outermost.
    types: Vec<String>,
}

#[derive(Clone, Debug)]
enum Storage {
    /// At an offset from the frame pointer.
    Frame(i64),
    /// At whichever of these symbols there is.
    Static(Vec<String>),
    /// In registers for a while, and the map does not say when.
    Registers,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CVariables {
    variables: Vec<CVariable>,
    /// The places in `variables` of those with each name.
    by_name: BTreeMap<String, Vec<usize>>,
    /// By address.
    lines: BTreeMap<u16, CLine>,
    functions: BTreeMap<String, Function>,
}

impl CVariables {
    /// `frame_pointer` tells what the function at an address sets up.
    pub(crate) fn new(
        lines: Vec<(u16, CLine)>,
        records: impl Iterator<Item = String>,
        frame_pointer: impl Fn(u16) -> Option<FramePointer>,
    ) -> Self {
        let mut all = Self::default();
        for (address, line) in lines {
            let function = all.functions.entry(line.function.clone());
            let function = function.or_insert_with(|| Function {
                frame_pointer: frame_pointer(address),
                places: Vec::new(),
            });
            function.places.push(line.place);
            all.lines.insert(address, line);
        }
        (all.functions.values_mut()).for_each(|function| function.places.sort());
        for record in records {
            if let Some(variable) = all.parse(&record) {
                all.add(variable);
            }
        }
        all
    }

    fn add(&mut self, variable: CVariable) {
        let places = self.by_name.entry(variable.name.clone()).or_default();
        places.push(self.variables.len());
        self.variables.push(variable);
    }

    fn parse(&self, record: &str) -> Option<CVariable> {
        let (head, rest) = record.strip_prefix("S:")?.split_once("({")?;
        let (types, place) = rest.split_once('}')?.1.split_once(')')?;
        let [owner, mut name, levels, block] = head.split('$').collect::<Vec<_>>()[..] else {
            return None;
        };
        // sdcc has such a record for each function too.
        if types.starts_with("DF") {
            return None;
        }
        let (level, sublevel) = levels.split_once('_').unwrap_or((levels, "0"));
        let [level, sublevel, block] = [level, sublevel, block].map(|it| it.parse::<u16>().ok());
        let (level, sublevel, block) = (u32::from(level?), u32::from(sublevel?), block?.into());
        let (function, storage) = match owner.strip_prefix('L').and_then(|it| it.rsplit('.').next())
        {
            Some(function) if let Some(offset) = place.strip_prefix(",B,1,") => {
                (Some(function), Storage::Frame(offset.parse().ok()?))
            }
            _ if let Some((function, own_name)) = self.static_local(name) => {
                let symbol = format!("_{}", std::mem::replace(&mut name, own_name));
                (Some(function), Storage::Static(vec![symbol]))
            }
            Some(function) if place.starts_with(",R") => (Some(function), Storage::Registers),
            Some(function) => {
                // sdcc's versions differ in what a level is worth.
                let levels = [10_000, 0x10000].map(|unit| level * unit + sublevel);
                let symbols = levels.map(|level| format!("_{function}_{name}_{level}_{block}"));
                (Some(function), Storage::Static(symbols.into()))
            }
            None => (None, Storage::Static(vec![format!("_{name}")])),
        };
        let local = match function {
            Some(function) => Some((function.into(), self.lines_of(function, block, level)?)),
            None => None,
        };
        Some(CVariable {
            name: name.into(),
            local,
            storage,
            types: types.split(',').map(Into::into).collect(),
        })
    }

    /// A block ends before the first line that is less deep.
    fn lines_of(&self, function: &str, block: u32, level: u32) -> Option<RangeInclusive<u32>> {
        if level <= 1 {
            return Some(0..=u32::MAX);
        }
        let places = self.functions.get(function)?.places.iter();
        let from_start = places.skip_while(|it| it.block < block);
        let mut inside = from_start.take_while(|it| it.level >= level);
        let first = inside.next()?.line;
        Some(first..=inside.last().map_or(first, |it| it.line))
    }

    /// sccz80 makes a static local a global called `st_FUNCTION_NAME`.
    fn static_local<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let rest = name.strip_prefix("st_")?;
        let mut splits = rest
            .rmatch_indices('_')
            .map(|(at, _)| (&rest[..at], &rest[at + 1..]));
        splits.find(|(function, _)| self.functions.contains_key(*function))
    }

    pub(crate) fn extend(&mut self, other: Self) {
        other.variables.into_iter().for_each(|it| self.add(it));
        self.lines.extend(other.lines);
        self.functions.extend(other.functions);
    }

    fn line_at(&self, address: u16) -> Option<&CLine> {
        let (start, line) = self.lines.range(..=address).next_back()?;
        (address - start < line.size).then_some(line)
    }

    /// The C function whose code is at an address.
    pub(crate) fn function(&self, address: u16) -> Option<&str> {
        self.line_at(address).map(|line| &*line.function)
    }

    /// Whether a C function starts at this address.
    pub(crate) fn is_entry(&self, address: u16) -> bool {
        let function = self.function(address);
        function.is_some() && function != self.function(address.wrapping_sub(1))
    }

    /// What the function at an address has pushed by then.
    pub(crate) fn frame_pointer(&self, address: u16) -> Option<FramePointer> {
        let function = self.functions.get(self.function(address)?)?;
        function.frame_pointer.filter(|_| !self.is_entry(address))
    }

    /// The names of the locals that code at `pc` can see, or with no `pc`, of the globals.
    pub(crate) fn names(&self, pc: Option<u16>) -> impl Iterator<Item = &str> {
        let is_wanted = move |it: &&CVariable| match (pc, &it.local) {
            (Some(pc), Some((function, _))) if self.function(pc) == Some(function) => {
                (self.find(&it.name, pc)).is_some_and(|found| std::ptr::eq(found, *it))
            }
            (pc, local) => pc.is_none() && local.is_none(),
        };
        self.variables.iter().filter(is_wanted).map(|it| &*it.name)
    }

    /// The variable that code at `pc` means by a name, or why it can't be found. `depth` frames
    /// have been pushed since that function's. A structure or a float stands for its address.
    pub(crate) fn term(
        &self,
        name: &str,
        pc: u16,
        depth: usize,
        symbols: &Symbols,
    ) -> Option<Result<Term, String>> {
        let variable = self.find(name, pc)?;
        let address = match &variable.storage {
            // The function has yet to push the frame pointer.
            &Storage::Frame(offset) if self.is_entry(pc) => {
                Term::Register(Register::named("sp")?).plus(offset - 2)
            }
            &Storage::Frame(offset) => {
                let follow = |pointer| Term::memory(pointer, Integer::WORD);
                let innermost = match self.frame_pointer(pc) {
                    Some(FramePointer::Word(address)) => follow(Term::Number(address.into())),
                    Some(FramePointer::Register(register)) => Term::Register(register),
                    None => {
                        return Some(Err(format!(
                            "`{name}` can't be found, since its function has no frame pointer"
                        )));
                    }
                };
                let frame = (0..depth).fold(innermost, |pointer, _| follow(pointer));
                frame.plus(offset)
            }
            Storage::Static(names) => {
                Term::Number(names.iter().find_map(|it| symbols.address(it))?.into())
            }
            Storage::Registers => {
                return Some(Err(format!(
                    "sdcc keeps `{name}` in registers; to see it, declare it volatile"
                )));
            }
        };
        Some(Ok(variable.at(address)))
    }

    /// Of the variables with a name that `pc` can see, the innermost.
    fn find(&self, name: &str, pc: u16) -> Option<&CVariable> {
        let here = self.line_at(pc);
        let is_seen = |it: &&CVariable| {
            it.local.as_ref().is_none_or(|(function, lines)| {
                here.is_some_and(|it| it.function == *function && lines.contains(&it.place.line))
            })
        };
        let named = self.by_name.get(name)?.iter();
        let seen = named.map(|&place| &self.variables[place]).filter(is_seen);
        seen.max_by_key(|it| it.local.as_ref().map(|(_, lines)| *lines.start()))
    }
}

impl CVariable {
    fn at(&self, address: Term) -> Term {
        let types: Vec<&str> = self.types.iter().map(String::as_str).collect();
        let element = types.get(1).and_then(|it| integer(it));
        let length = types[0]
            .strip_prefix("DA")
            .and_then(|it| it.trim_end_matches(char::is_alphabetic).parse().ok());
        match (integer(types[0]), element, length) {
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
        }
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
