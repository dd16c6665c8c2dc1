//! What `zcc -debug -m` adds to a map: a symbol for each line of C and for each label of assembler,
//! and one whose name spells out each C variable's type and place.
//!
//! ```text
//! __C_LINE_9_... = $419F ; addr, local, , sums_c, code_compiler, sums.c::square::1::1:9
//! __CDBINFO__S_3aG_24odd... = $0001                  which reads S:G$odd$0_0$0({1}SC:U),E,0,0
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::symbols::c_variables::CVariables;
use crate::symbols::source_map::{SourceLine, SourceMap};
use crate::z80::disassembler::{Instruction, disassemble};
use zeddy_basic::Memory;
use zeddy_session::{Symbols, parse_number};

use super::assembly::Assembly;
use super::locate::locate;

/// A line of a map that gives an address.
struct Entry<'a> {
    name: &'a str,
    address: u16,
    module: &'a str,
    section: &'a str,
    file: &'a str,
    /// For C inside a function: its name, how deep the block is, and the block's number.
    scope: Vec<&'a str>,
    line: u32,
}

impl<'a> Entry<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (definition, remark) = text.split_once(';')?;
        let (name, value) = definition.split_once('=')?;
        let [kind, _, _, module, section, place] =
            remark.splitn(6, ',').map(str::trim).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let name = Some(name.trim()).filter(|name| kind == "addr" || name.ends_with("_tail"))?;
        let (place, line) = place.rsplit_once(':').unwrap_or((place, "0"));
        let mut parts = place.split("::");
        Some(Self {
            name,
            address: parse_number(value.trim())?.try_into().ok()?,
            module,
            section,
            file: parts.next()?,
            scope: parts.collect(),
            line: line.parse().ok()?,
        })
    }

    /// A line outside any function is in no section.
    fn is_c_line(&self) -> bool {
        self.name.starts_with("__C_LINE_") && self.section.starts_with("code")
    }
}

pub(crate) fn read(text: &str, path: &Path, memory: &Memory) -> (SourceMap, CVariables) {
    let mut entries: Vec<Entry> = text.lines().filter_map(Entry::parse).collect();
    entries.sort_by_key(|entry| (entry.address, entry.line));
    name_functions(&mut entries);
    let (mut source_map, mut variables) = (SourceMap::default(), CVariables::default());
    let mut files = BTreeMap::new();
    for entry in entries.iter().filter(|it| it.is_c_line()) {
        files
            .entry(entry.file)
            .or_insert_with(|| source_map.add_file(&locate(entry.file, path)));
    }
    let line_of = |entry: &Entry| SourceLine {
        file: files[entry.file],
        number: entry.line,
    };
    move_lines_past_calls(
        &mut entries,
        |entry| source_map.text(line_of(entry)),
        memory,
    );
    entries.sort_by_key(|entry| (entry.address, entry.line));
    for (place, entry) in entries.iter().enumerate().filter(|(_, it)| it.is_c_line()) {
        let ends_it = |next: &&Entry| {
            next.is_c_line() || (next.module, next.section) != (entry.module, entry.section)
        };
        let later = entries[place..]
            .iter()
            .filter(|next| next.address > entry.address);
        let size = later
            .clone()
            .find(ends_it)
            .map_or(1, |next| next.address - entry.address);
        let line = line_of(entry);
        // Of lines at one address the last made the code, unless it is a brace.
        let is_brace = ["{", "}", ""].contains(&source_map.text(line).trim());
        if !(is_brace && source_map.code().contains_key(&entry.address)) {
            source_map.add_code(entry.address, size, line, None);
        }
        if let [function, _, block] = entry.scope[..] {
            variables.add_scope(entry.address, size, function, block.parse().unwrap_or(0));
        }
    }
    for (&address, code) in source_map.code_mut() {
        let function = |address| variables.scope(address).map(|(function, _)| function);
        code.is_prologue = variables.is_entry(address)
            && address
                .checked_add(code.size)
                .is_some_and(|next| function(next) == function(address));
    }
    let records = text
        .lines()
        .filter_map(|line| line.strip_prefix("__CDBINFO__")?.split([' ', '=']).next());
    records.for_each(|record| variables.add_record(&unescape(record)));

    // The lines of assembler between the labels are found as pasmo's are.
    let is_own_assembler =
        |it: &&Entry| it.name.starts_with("__ASM_LINE_") && !it.module.contains("crt");
    let modules: BTreeSet<_> = entries
        .iter()
        .filter(is_own_assembler)
        .map(|it| (it.module, it.file))
        .collect();
    for (module, file) in modules {
        let mut labels = Symbols::default();
        for entry in entries.iter().filter(|it| it.module == module) {
            labels.add_label(entry.name, entry.address, false);
        }
        let found = Assembly::read(&locate(file, path), &labels, memory).source_map;
        if !found.is_empty() {
            source_map.extend(found);
        }
    }
    (source_map, variables)
}

/// With sdcc every line says that its function is `x`. The name is that of the label before it.
fn name_functions(entries: &mut [Entry]) {
    let is_function = |it: &&Entry| {
        it.section.starts_with("code") && it.name.starts_with('_') && !it.name.starts_with("__")
    };
    let labels = entries.iter().filter(is_function);
    let labels = BTreeMap::from_iter(labels.map(|it| ((it.module, it.address), &it.name[1..])));
    for entry in entries {
        let mut before = labels.range((entry.module, 0)..=(entry.module, entry.address));
        if let ([function @ "x", ..], Some((_, name))) = (&mut entry.scope[..], before.next_back())
        {
            *function = name;
        }
    }
}

/// Whether the text is the map of a C program that was built with no lines.
pub(super) fn lacks_c_lines(text: &str) -> bool {
    let is_main = |line: &str| Entry::parse(line).is_some_and(|entry| entry.name == "_main");
    !text.contains("__C_LINE_") && text.lines().any(is_main)
}

/// sccz80, up to z88dk 2.4, marks the next line as soon as it comes to the arguments of a call.
/// So where a line lacks a call that its text has, the next mark is moved to after that call.
fn move_lines_past_calls<'a>(
    entries: &mut [Entry],
    text: impl Fn(&Entry) -> &'a str,
    memory: &Memory,
) {
    let labels: BTreeMap<&str, u16> = entries.iter().map(|it| (it.name, it.address)).collect();
    let lines: Vec<usize> = (0..entries.len())
        .filter(|&place| entries[place].is_c_line())
        .collect();
    for (place, pair) in lines.windows(2).enumerate() {
        let (line, next) = (&entries[pair[0]], &entries[pair[1]]);
        let after_next = lines.get(place + 2).map(|&it| entries[it].address);
        let end = after_next.unwrap_or(next.address.saturating_add(0x100));
        let before_brackets = text(line).rsplit('(').skip(1);
        let names = before_brackets.filter_map(|it| {
            it.trim_end()
                .rsplit(|character: char| !character.is_alphanumeric() && character != '_')
                .next()
        });
        // The library has forms of its functions that take their arguments in other ways.
        let forms = |name| {
            ["_{}", "{}", "{}_callee", "{}_fastcall"]
                .map(|form| labels.get(&*form.replace("{}", name)).copied())
        };
        let mut missing: Vec<_> = names.map(forms).collect();
        missing.retain(|forms| {
            forms.iter().any(Option::is_some) && !forms.contains(&Some(line.address))
        });
        let start = Some(disassemble(memory, line.address));
        let code =
            std::iter::successors(start, |last| Some(disassemble(memory, last.next_address())));
        let mut code = code
            .take_while(|it| (line.address..end).contains(&it.address))
            .peekable();
        let mut last_call = None;
        while !missing.is_empty()
            && let Some(instruction) = code.next()
        {
            let is_called = |forms: &[Option<u16>; 4]| {
                instruction.target.is_some() && forms.contains(&instruction.target)
            };
            if let Some(found) = missing.iter().position(is_called) {
                missing.remove(found);
                last_call = Some(instruction);
            }
        }
        let Some(mut last) = last_call.filter(|call| {
            missing.is_empty() && call.address >= next.address && next.line == line.line + 1
        }) else {
            continue;
        };
        let starts = |instruction: &Instruction, words: &[&str]| {
            words.iter().any(|it| instruction.text.starts_with(it))
        };
        while let Some(pop) = code.next_if(|it| starts(it, &["pop", "inc sp"])) {
            last = pop;
        }
        if text(line)
            .split('(')
            .next()
            .is_some_and(|it| it.contains('='))
        {
            last = code
                .take(4)
                .find(|it| starts(it, &["ld (", "push", "call"]))
                .unwrap_or(last);
        }
        entries[pair[1]].address = last.next_address();
    }
}

/// Each punctuation mark is written as `_` and two hexadecimal digits.
fn unescape(name: &str) -> String {
    let mut parts = name.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |mut text, part| {
        let (code, rest) = part.split_at_checked(2).unwrap_or_default();
        text.extend(u8::from_str_radix(code, 16).map(char::from));
        text + rest
    })
}
