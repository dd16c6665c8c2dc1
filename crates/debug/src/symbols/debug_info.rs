//! All that is known of a program beyond its bytes: names for addresses, source lines, and C's
//! variables.

use std::cell::RefCell;
use std::collections::BTreeMap;

use zeddy_basic::{Memory, sysvars};
use zeddy_machine::{Firmware, Machine};
use zeddy_session::Symbols;
use zeddy_session::{Notice, Remedy, Wording, closest, phrase};

use super::c_variables::CVariables;
use super::source_map::SourceMap;
use crate::stacks;
use crate::z80::arithmetic::Term;
use crate::z80::disassembler::Instruction;
use crate::z80::registers::Register;

/// A name is not stretched over more bytes than this.
const MAX_OFFSET: u16 = 0x100;

#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    /// How the front end names a remedy.
    pub wording: Option<Wording>,
    pub source_map: SourceMap,
    pub symbols: Symbols,
    pub(crate) variables: CVariables,
    /// By address, the bytes in each value of the data that the source puts there.
    pub(crate) data_sizes: BTreeMap<u16, u16>,
}

/// Where an expression stands, which decides what C's names mean in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub pc: u16,
    /// How many C functions have pushed the frame pointer since the one at `pc` did.
    pub depth: usize,
}

impl Scope {
    pub fn at(pc: u16) -> Self {
        Self { pc, depth: 0 }
    }
}

impl DebugInfo {
    /// The system variables, and our firmware's labels if it is the one running.
    pub fn of_firmware(firmware: &Firmware) -> Self {
        let ours = Some(zeddy_roms::SYMBOLS).filter(|_| firmware.image() == zeddy_roms::IMAGE);
        let all = ours
            .and_then(|text| Symbols::parse(text).ok())
            .unwrap_or_default();
        // The firmware's constants are in capitals.
        let labels = all
            .names()
            .filter(|name| name.starts_with(|first: char| first.is_ascii_lowercase()));
        let labels = labels.filter_map(|name| Some((name, all.address(name)?)));
        let mut info = Self::default();
        for (name, address) in labels.chain(sysvars::ALL.iter().map(|it| (it.name, it.address))) {
            info.symbols.add_label(name, address, false);
        }
        info
    }

    /// Where both know of a name or an address, the other wins.
    pub fn extend(&mut self, other: Self) {
        self.symbols.extend(&other.symbols);
        self.source_map.extend(other.source_map);
        self.variables.extend(other.variables);
        self.data_sizes.extend(other.data_sizes);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.symbols.names().filter(|name| !name.starts_with("__"))
    }

    /// 1 for a label on a `db`, and 2 for one on a `dw`.
    pub fn data_size(&self, address: u16) -> Option<u16> {
        self.data_sizes.get(&address).copied()
    }

    /// The BASIC line of `@label` or `FILE:ROW`. Nothing for any other kind of place.
    pub(crate) fn listed_line(&self, place: &str) -> Result<Option<u16>, String> {
        let listing = self.symbols.listing.as_ref();
        let listing = listing.filter(|it| it.is_named_in(place) && !self.symbols.has(place));
        listing.map(|it| it.find(place)).transpose()
    }

    /// `line 10`, or `game.bas:4` if the listing gives the line no number.
    pub(crate) fn line_name(&self, line: u16) -> String {
        self.listed_place(line)
            .unwrap_or_else(|| format!("line {line}"))
    }

    pub(crate) fn listed_place(&self, line: u16) -> Option<String> {
        self.symbols.listing.as_ref()?.place(line)
    }

    /// A BASIC line with its number, or with its place and as it was written if it has none.
    pub fn basic_line(&self, memory: &Memory, line: u16) -> String {
        let numbered = stacks::short_line_text(memory, line);
        let Some((listing, place)) = self.symbols.listing.as_ref().zip(self.listed_place(line))
        else {
            return numbered;
        };
        let written = listing.written(line);
        let is_whole = numbered == stacks::line_text(memory, line);
        let text = match written.filter(|_| is_whole) {
            Some(row) => row,
            None => numbered.trim_start().split_once(' ').unwrap_or_default().1,
        };
        format!("{place}  {text}")
    }

    /// The program's own name that this one may be a slip for.
    pub(crate) fn suggestion(&self, name: &str) -> Option<&str> {
        let is_own = |name: &&str| self.symbols.address(name) >= Some(sysvars::PROGRAM);
        closest(name, self.names().filter(is_own))
    }

    pub(crate) fn unknown(&self, name: &str) -> String {
        if let Some(meant) = self.suggestion(name) {
            return format!("there is no such symbol as `{name}`; did you mean `{meant}`?");
        }
        let notice = Notice::new(format!("`{name}` is no number, register or symbol"));
        self.worded(&notice.advise(phrase![Remedy::AddSymbols, " adds symbols"]))
    }

    /// The variables of the C function at `pc`, or with no `pc`, the global ones.
    pub fn c_variables(&self, pc: Option<u16>) -> Vec<&str> {
        self.variables.names(pc).collect()
    }

    /// The C function that an address is in.
    pub fn c_function(&self, address: u16) -> Option<&str> {
        self.variables.function(address)
    }

    /// `label` or `label+offset` for a place in the code, if a label is near enough.
    pub fn label(&self, address: u16) -> Option<String> {
        match self.symbols.nearest(address)? {
            (name, 0) => Some(name.into()),
            // The last system variable does not run on into the program.
            (name, _) if address >= sysvars::PROGRAM && sysvars::find(name).is_some() => None,
            (name, offset) => (offset < MAX_OFFSET || self.c_function(address).is_some())
                .then(|| format!("{name}+{offset}")),
        }
    }

    /// [`Self::label`] for what is called, read or written, which a constant may name too.
    pub fn name(&self, address: u16) -> Option<String> {
        let is_labelled = matches!(self.symbols.nearest(address), Some((_, 0)));
        let constant = self.symbols.constant(address).filter(|_| !is_labelled);
        constant.map(Into::into).or_else(|| self.label(address))
    }

    /// What to call the routine that starts at `entry`.
    pub fn routine(&self, entry: u16) -> String {
        let name = self
            .c_function(entry)
            .map(Into::into)
            .or_else(|| self.name(entry));
        name.unwrap_or_else(|| format!("${entry:04X}"))
    }

    /// [`Self::routine`] for the one that `address` is in, if that is known.
    pub fn routine_at(&self, address: u16, entry: Option<u16>) -> Option<String> {
        let function = self.c_function(address).map(Into::into);
        // An entry with no name, as a jump at 16514 often has, says less than the label before.
        let is_nameless = entry.is_some_and(|entry| self.routine(entry).contains('+'));
        let label = self
            .symbols
            .nearest(address)
            .filter(|_| is_nameless && self.label(address).is_some());
        function
            .or(label.map(|(name, _)| name.into()))
            .or(entry.map(|entry| self.routine(entry)))
    }

    /// Such as `$4084 <draw+2>`.
    pub fn code_address(&self, address: u16) -> String {
        format!("${address:04X}{}", in_brackets(self.label(address)))
    }

    /// The same for a place that is read or written.
    pub fn data_address(&self, address: u16) -> String {
        format!("${address:04X}{}", in_brackets(self.name(address)))
    }

    /// Such as ` at game.asm:12`, or nothing.
    pub fn at_line(&self, address: u16) -> String {
        let line = self.source_map.line_at(address);
        line.map_or(String::new(), |line| {
            format!(" at {}", self.source_map.place(line))
        })
    }

    /// Such as `call $4082 <draw>`.
    pub fn instruction_text(&self, instruction: &Instruction) -> String {
        instruction.text.clone()
            + &in_brackets(instruction.target.and_then(|target| self.name(target)))
    }

    /// The program's labels that no instruction is known to be at.
    pub fn data_labels(&self) -> impl Iterator<Item = (&str, u16)> {
        let labels = self
            .names()
            .filter_map(|name| Some((name, self.symbols.address(name)?)));
        labels.filter(|&(name, address)| {
            address >= sysvars::PROGRAM
                && self.source_map.line_at(address).is_none()
                && self.symbols.constant(address) != Some(name)
        })
    }

    /// The scope of the code at `pc`, while the calls at `inner` are under way inside it.
    pub fn outer_scope(&self, pc: u16, inner: &[u16]) -> Scope {
        let own = self.variables.frame_pointer(pc);
        let has_frame = |it: &&u16| own.is_some() && self.variables.frame_pointer(**it) == own;
        Scope {
            pc,
            depth: inner.iter().filter(has_frame).count(),
        }
    }

    /// An expression's value as machine code would have it.
    pub fn integer(&self, text: &str, machine: &Machine, scope: Scope) -> Result<i64, String> {
        self.parse(text, scope)?.0.value(Some(machine))
    }

    /// An expression for an address, a byte or a count. A C variable's name is its address here.
    pub fn value(&self, text: &str, machine: &Machine) -> Result<u16, String> {
        let scope = Scope::at(machine.cpu().pc);
        let lookup = |name: &str| match self.term(name, scope)? {
            Term::Memory(address, _) => Ok(*address),
            term => Ok(term),
        };
        match Term::parse(text, &lookup, true)?.value(Some(machine))? {
            value @ -0x8000..0x10000 => Ok(value as u16),
            _ => Err(format!("{} is not from 0 to 65535", text.trim())),
        }
    }

    pub fn worded(&self, notice: &Notice) -> String {
        notice.worded(self.wording.unwrap_or(Remedy::as_key))
    }

    /// Also gives the names that it uses.
    pub(crate) fn parse(&self, text: &str, scope: Scope) -> Result<(Term, Vec<String>), String> {
        let names = RefCell::new(Vec::new());
        let lookup = |name: &str| {
            names.borrow_mut().push(name.into());
            self.term(name, scope)
        };
        Ok((Term::parse(text, &lookup, true)?, names.into_inner()))
    }

    fn term(&self, name: &str, Scope { pc, depth }: Scope) -> Result<Term, String> {
        let variable = self.variables.term(name, pc, depth, &self.symbols);
        let register = Register::named(name).filter(|it| !(it.is_flag() && self.symbols.has(name)));
        // In C, `i` is more likely a variable than a register. `I` is still the register.
        let (in_c, elsewhere) = if self.c_function(pc).is_some() {
            (variable, None)
        } else {
            (None, variable)
        };
        if let Some(term) = in_c
            .or(register.map(|it| Ok(Term::Register(it))))
            .or(elsewhere)
        {
            return term;
        }
        let system_variable = sysvars::find(name).filter(|_| !self.symbols.has(name));
        match (system_variable, self.symbols.addresses(name)) {
            (Some(variable), _) => Ok(Term::Number(variable.address.into())),
            (_, &[address]) if self.data_size(address) == Some(2) => Ok(Term::WordLabel(address)),
            _ if let Some(value) = self.symbols.value(name) => Ok(Term::Number(value)),
            (_, []) => Err(self.unknown(name)),
            _ => Err(format!(
                "`{name}` names several addresses; give one by number"
            )),
        }
    }
}

fn in_brackets(name: Option<String>) -> String {
    name.map_or(String::new(), |name| format!(" <{name}>"))
}
