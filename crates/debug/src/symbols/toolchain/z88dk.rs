//! What `zcc -debug -m` adds to a map: a symbol for each line of C and for each label of assembler,
//! and one whose name spells out each C variable's type and place.
//!
//! ```text
//! __C_LINE_9_... = $419F ; addr, local, , sums_c, code_compiler, sums.c::square::1::1:9
//! __CDBINFO__S_3aG_24odd... = $0001                  which reads S:G$odd$0_0$0({1}SC:U),E,0,0
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::symbols::c_variables::{CLine, CVariables, FramePointer, Place};
use crate::symbols::source_map::{SourceLine, SourceMap};
use crate::z80::disassembler::{Instruction, disassemble};
use crate::z80::registers::Register;
use zeddy_basic::Memory;
use zeddy_session::{Symbols, parse_number};

use super::assembly::Assembly;
use super::locate::locate;

/// sdcc's lines count the depth of blocks in these.
const SDCC_LEVEL: u32 = 10_000;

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
        let mut parts = place.split("::").map(str::trim);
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

    fn c_line(&self, size: u16) -> Option<CLine> {
        let [function, level, block] = self.scope[..] else {
            return None;
        };
        let [level, block] = [level, block].map(|it| it.parse().unwrap_or(0));
        let place = Place {
            line: self.line,
            block,
            level: match level {
                ..SDCC_LEVEL => level,
                _ => level / SDCC_LEVEL,
            },
        };
        Some(CLine {
            size,
            function: function.into(),
            place,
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
    let (mut source_map, mut c_lines) = (SourceMap::default(), Vec::new());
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
    for entry in entries.iter().filter(|it| it.is_c_line()) {
        let ends_it = |next: &&Entry| {
            next.is_c_line() || (next.module, next.section) != (entry.module, entry.section)
        };
        let later = &entries[entries.partition_point(|it| it.address <= entry.address)..];
        let end = later.iter().find(ends_it);
        let size = end.map_or(1, |next| next.address - entry.address);
        let line = line_of(entry);
        // Of lines at one address the last made the code, unless it is a brace.
        let is_brace = ["{", "}", ""].contains(&source_map.text(line).trim());
        if !(is_brace && source_map.code().contains_key(&entry.address)) {
            source_map.add_code(entry.address, size, line, None);
        }
        c_lines.extend(entry.c_line(size).map(|line| (entry.address, line)));
    }
    let records = text
        .lines()
        .filter_map(|line| line.strip_prefix("__CDBINFO__")?.split([' ', '=']).next());
    let address_of = |name| Some(entries.iter().find(|it| it.name == name)?.address);
    let sccz80s = address_of("l_debug_push_frame").zip(address_of("__debug_framepointer"));
    let variables = CVariables::new(c_lines, records.map(unescape), |entry| {
        frame_pointer(entry, sccz80s, memory)
    });
    for (&address, code) in source_map.code_mut() {
        let function = |address| variables.function(address);
        code.is_prologue = variables.is_entry(address)
            && address
                .checked_add(code.size)
                .is_some_and(|next| function(next) == function(address));
    }

    // The lines of assembler between the labels are found as pasmo's are.
    let is_own_assembler =
        |it: &&Entry| it.name.starts_with("__ASM_LINE_") && !it.module.contains("crt");
    let modules: BTreeSet<_> = entries
        .iter()
        .filter(is_own_assembler)
        .map(|it| (it.module, it.file))
        .collect();
    let mut labels = BTreeMap::from_iter(modules.iter().map(|it| (it.0, Symbols::default())));
    for entry in &entries {
        if let Some(labels) = labels.get_mut(entry.module) {
            labels.add_label(entry.name, entry.address, false);
        }
    }
    for (module, file) in modules {
        let found = Assembly::read(&locate(file, path), &labels[module], memory).source_map;
        if !found.is_empty() {
            source_map.extend(found);
        }
    }
    (source_map, variables)
}

/// What the function at `entry` sets up. `sccz80s` has the routine that sccz80 calls to do so, and
/// its pointer. sdcc does it in line, or by a call to save bytes, or not at all.
fn frame_pointer(entry: u16, sccz80s: Option<(u16, u16)>, memory: &Memory) -> Option<FramePointer> {
    let first = disassemble(memory, entry);
    let called = first.target.filter(|_| first.text.starts_with("call"));
    if let Some((_, pointer)) = sccz80s.filter(|&(routine, _)| called == Some(routine)) {
        return Some(FramePointer::Word(pointer));
    }
    // sdcc's routine swaps the register for its own return address, and then does as the others.
    let swap = called.map(|routine| disassemble(memory, routine));
    let swap = swap.filter(|it| it.text.starts_with("ex (sp),"));
    let push = swap.map_or(first, |it| disassemble(memory, it.next_address()));
    let register = push.text.strip_prefix("push ")?;
    let load = disassemble(memory, push.next_address());
    let add = disassemble(memory, load.next_address());
    let is_set_up = register.starts_with('i') && add.text == format!("add {register},sp");
    (Register::named(register).filter(|_| is_set_up)).map(FramePointer::Register)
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
