//! Source lines for an assembler that writes none, such as pasmo.
//!
//! The source is read beside the code that it made. Each ORG and each label in the symbol file
//! gives an address; from there an instruction's length is that of the one in memory, and it is
//! given its line only if the two agree. After a line that can't be followed, nothing is claimed
//! until the next label.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::symbols::source_map::{SourceLine, SourceMap};
use crate::z80::arithmetic::constant;
use crate::z80::disassembler::disassemble;
use zeddy_basic::Memory;
use zeddy_session::Symbols;
use zeddy_session::files::Files;

use super::statement::Statement;

/// Macros, repeats, conditions and files within each other.
const MAX_NESTING: usize = 64;
/// Far more than fills 64K. It ends a repeat of a repeat of a repeat.
const MAX_STATEMENTS: usize = 500_000;
/// A long line counts as several, which ends a macro that keeps doubling its argument.
const STATEMENT_BYTES: usize = 64;

type Lines = Rc<[(SourceLine, String)]>;

/// What reading a source beside its code has found.
#[derive(Default)]
pub(crate) struct Assembly {
    pub source_map: SourceMap,
    pub symbols: Symbols,
    /// The instructions that are not the ones in memory.
    pub mismatches: Vec<SourceLine>,
}

impl Assembly {
    pub(super) fn read(path: &Path, known: &Symbols, memory: &Memory) -> Self {
        let mut assembler = Assembler {
            memory,
            folder: path.parent().unwrap_or(path).into(),
            known,
            values: BTreeMap::new(),
            found: Self::default(),
            address: None,
            macros: BTreeMap::new(),
            conditions: Vec::new(),
            locals: vec![BTreeSet::new()],
            outer_label: String::new(),
            depth: 0,
            statements_left: MAX_STATEMENTS,
        };
        assembler.read_file(path, None);
        let mut symbols = known.clone();
        symbols.extend(&assembler.found.symbols);
        Self {
            symbols,
            ..assembler.found
        }
    }
}

struct Assembler<'a> {
    memory: &'a Memory,
    folder: PathBuf,
    /// From the symbol file.
    known: &'a Symbols,
    /// What the source has defined so far.
    values: BTreeMap<String, i64>,
    found: Assembly,
    /// Where the next byte goes, if that is known.
    address: Option<u16>,
    macros: BTreeMap<String, (Vec<String>, Lines)>,
    /// Whether each IF that is open holds. Both arms of one that can't be worked out are read.
    conditions: Vec<Option<bool>>,
    /// The LOCAL names of the file, and then of each macro that is being expanded.
    locals: Vec<BTreeSet<String>>,
    /// The label that a `.local` one belongs to.
    outer_label: String,
    depth: usize,
    statements_left: usize,
}

impl Assembler<'_> {
    fn read_file(&mut self, path: &Path, caller: Option<SourceLine>) {
        let file = self.found.source_map.add_file(path);
        let text = self.found.source_map.file(file).lines();
        if text.is_empty() {
            self.address = None;
        }
        let lines = (1..)
            .zip(text)
            .map(|(number, text)| (SourceLine { file, number }, text.clone()));
        self.read_lines(&lines.collect::<Vec<_>>(), caller);
    }

    /// `caller` is the line that used the macro which these lines are from.
    fn read_lines(&mut self, mut lines: &[(SourceLine, String)], caller: Option<SourceLine>) {
        self.depth += 1;
        while self.may_read(1)
            && let Some((line, text)) = lines.split_off_first()
        {
            self.may_read(text.len() / STATEMENT_BYTES);
            let statement = Statement::parse(text, |word| self.macros.contains_key(word));
            if self.follow_condition(&statement) || self.conditions.contains(&Some(false)) {
                continue;
            }
            if statement.opens_block() {
                self.read_block(&statement, take_block(&mut lines), caller);
            } else {
                self.read_statement(&statement, *line, caller);
            }
        }
        self.depth -= 1;
    }

    /// Counts some statements against the limits, and says whether those allow more.
    fn may_read(&mut self, statements: usize) -> bool {
        let is_too_deep = self.depth + self.conditions.len() > MAX_NESTING;
        self.statements_left =
            self.statements_left
                .saturating_sub(if is_too_deep { usize::MAX } else { statements });
        self.statements_left > 0
    }

    /// Returns true if it was an IF, an ELSE or an ENDIF.
    fn follow_condition(&mut self, statement: &Statement) -> bool {
        let operand = statement.operand(0);
        let is_defined = self.values.contains_key(operand) || self.known.has(operand);
        let holds = match &*statement.word {
            "if" => self.value(operand).map(|value| value != 0),
            // The symbol file also has those that are defined further on.
            "ifdef" | "ifndef" if is_defined && !self.values.contains_key(operand) => None,
            "ifdef" => Some(is_defined),
            "ifndef" => Some(!is_defined),
            "else" => self.conditions.pop().flatten().map(|holds| !holds),
            "endif" => self.conditions.pop().flatten(),
            _ => return false,
        };
        if holds.is_none() && !self.conditions.contains(&Some(false)) {
            self.address = None;
        }
        if statement.word != "endif" {
            self.conditions.push(holds);
        }
        true
    }

    fn read_block(&mut self, statement: &Statement, body: Lines, caller: Option<SourceLine>) {
        self.may_read(body.len());
        let mut operands: Vec<String> = statement.operands.iter().map(|&it| it.into()).collect();
        if statement.word == "macro" {
            // Both `name MACRO a,b` and `MACRO name,a,b` are written.
            let first = statement.label.unwrap_or_else(|| statement.operand(0));
            let (name, parameter) = first.split_once(char::is_whitespace).unwrap_or((first, ""));
            if statement.label.is_none() && !operands.is_empty() {
                operands[0] = parameter.trim().into();
                operands.retain(|it| !it.is_empty());
            }
            self.macros.insert(name.into(), (operands, body));
            return;
        }
        self.define_label(statement.label);
        if statement.word == "irp" {
            for argument in statement.operands.iter().skip(1) {
                self.expand(&body, &operands[..1], &[argument], caller);
            }
        } else if let Some(count) = self.value(statement.operand(0)) {
            for _ in 0..count.min(self.statements_left as i64) {
                self.read_lines(&body, caller);
            }
        } else {
            self.address = None;
        }
    }

    fn expand(
        &mut self,
        body: &Lines,
        parameters: &[String],
        arguments: &[&str],
        caller: Option<SourceLine>,
    ) {
        let argument =
            |word: &str| Some(*arguments.get(parameters.iter().position(|it| it == word)?)?);
        let lines = body
            .iter()
            .map(|(line, text)| (*line, Statement::replace_words(text, argument)));
        self.locals.push(BTreeSet::new());
        self.read_lines(&lines.collect::<Vec<_>>(), caller);
        self.locals.pop();
    }

    fn read_statement(
        &mut self,
        statement: &Statement,
        line: SourceLine,
        caller: Option<SourceLine>,
    ) {
        let first = statement.operand(0);
        if let (Some(name), "equ" | "defl" | "=") = (statement.label, &*statement.word) {
            let value = self
                .known_value(name)
                .map(i64::from)
                .filter(|_| statement.word == "equ");
            return self.define(name, value.or_else(|| self.value(first)), first == "$");
        }
        if statement.word == "org" {
            self.address = self.value(first).and_then(|value| value.try_into().ok());
        }
        self.define_label(statement.label);
        let beside = |folder: &Path| {
            folder.join(first.trim_matches(['"', '\'', '<', '>']).replace('\\', "/"))
        };
        let own_folder = self.found.source_map.file(line.file).path.parent();
        let folders = [Some(&*self.folder), own_folder, self.folder.parent()];
        let file = || {
            folders
                .iter()
                .flatten()
                .map(|folder| beside(folder))
                .find(|path| Files::disk().is_file(path))
        };
        let size = match &*statement.word {
            "local" => {
                let names = statement.operands.iter().map(|&it| it.into());
                return self.innermost_locals().extend(names);
            }
            "endp" => return self.innermost_locals().clear(),
            "" | "org" | "proc" | "public" | "assert" | "device" | "warning" | "end" => return,
            "include" if let Some(path) = file() => return self.read_file(&path, caller),
            "incbin" => file().and_then(|path| {
                // It is part of the program, so no output may take its place.
                Files::disk().note_read(&path);
                Files::disk().metadata(&path).ok()?.bytes.try_into().ok()
            }),
            "db" | "defb" | "dm" | "defm" | "byte" => Some(statement.byte_count()),
            "dw" | "defw" | "word" => Some(2 * statement.operands.len() as i64),
            "ds" | "defs" | "block" => self.value(first),
            _ if let Some((parameters, body)) = self.macros.get(statement.spelling).cloned() => {
                return self.expand(
                    &body,
                    &parameters,
                    &statement.operands,
                    caller.or(Some(line)),
                );
            }
            _ if statement.is_instruction() => self.match_instruction(statement, line, caller),
            _ => None,
        };
        let end = self
            .address
            .zip(size)
            .and_then(|(address, size)| size.checked_add(address.into()));
        self.address = end.and_then(|end| end.try_into().ok());
    }

    /// Gives the instruction's length, if it is the one in memory.
    fn match_instruction(
        &mut self,
        statement: &Statement,
        line: SourceLine,
        caller: Option<SourceLine>,
    ) -> Option<i64> {
        let instruction = disassemble(self.memory, self.address?);
        if !statement.could_be(&instruction.text) {
            self.found.mismatches.push(line);
            return None;
        }
        let (start, size) = (instruction.address, instruction.bytes.len() as u16);
        self.found
            .source_map
            .add_code(start, size, caller.unwrap_or(line), caller.map(|_| line));
        Some(size.into())
    }

    fn define_label(&mut self, label: Option<&str>) {
        let Some(label) = label else { return };
        if !label.starts_with('.') {
            self.outer_label = label.into();
        }
        // z88dk's dot only marks a label, and sjasmplus's makes it a local one.
        let name = match label.strip_prefix('.') {
            Some(name) if self.known.has(name) => name.into(),
            Some(name) => format!("{}.{name}", self.outer_label),
            None => label.into(),
        };
        self.address = self.known_value(&name).or(self.address);
        self.define(&name, self.address.map(i64::from), true);
    }

    fn define(&mut self, name: &str, value: Option<i64>, is_label: bool) {
        let Some(value) = value else { return };
        self.values.insert(name.into(), value);
        let is_local = self.is_local(name) || name.contains('.');
        match value.try_into() {
            Ok(address) if is_label => self.found.symbols.add_label(name, address, is_local),
            Ok(value) => self.found.symbols.add_constant(name, value, is_local),
            Err(_) => {}
        }
    }

    fn innermost_locals(&mut self) -> &mut BTreeSet<String> {
        self.locals.last_mut().expect("the file's are never popped")
    }

    fn is_local(&self, name: &str) -> bool {
        self.locals.iter().any(|names| names.contains(name))
    }

    fn known_value(&self, name: &str) -> Option<u16> {
        self.known
            .address(name)
            .filter(|_| self.known.has(name) && !self.is_local(name))
    }

    fn value(&self, text: &str) -> Option<i64> {
        constant(text, &|name| {
            let known = if name == "$" {
                self.address
            } else {
                self.known_value(name)
            };
            self.values.get(name).copied().or(known.map(i64::from))
        })
    }
}

/// Takes the lines up to the ENDM that closes a block, and that too.
fn take_block(lines: &mut &[(SourceLine, String)]) -> Lines {
    let mut open = 1;
    let end = lines.iter().position(|(_, text)| {
        let statement = Statement::parse(text, |_| false);
        open += i32::from(statement.opens_block()) - i32::from(statement.closes_block());
        open == 0
    });
    let body = lines[..end.unwrap_or(lines.len())].into();
    *lines = &lines[end.map_or(lines.len(), |end| end + 1)..];
    body
}
