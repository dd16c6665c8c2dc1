//! An assembler's names for addresses and constants, from any of these:
//!
//! ```text
//! start           EQU 04082H                          pasmo
//! 4082:           label start                         pasmo -d
//! game.start: EQU 0x00004082                          sjasmplus (--sym, --exp)
//! game.asm|7||0|0|16514|L|game,start,,+used           sjasmplus (--sld)
//! _main     = $4082 ; addr, public, , main_c, , ...   z88dk (.map)
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use zeddy_basic::sysvars;

use super::listing::Listing;
use crate::Error;
use crate::files::Files;
use crate::settings::number::parse_number;

/// A smaller constant is a count, a character or a port, and names nothing.
const MIN_ADDRESS: u16 = 0x100;
const ROM_END: u16 = 0x2000;

/// One name, as its file defines it.
struct Symbol {
    name: String,
    /// Only a constant can be negative.
    value: i32,
    /// Whether it marks a place in the program, and is not a constant. Many files don't say.
    is_label: Option<bool>,
    /// It is private to a module or a routine, so others may use the name too.
    is_local: bool,
}

impl Symbol {
    /// The definitions in a file's text.
    fn parse_all(text: &str) -> Result<Vec<Self>, String> {
        const FIX: &str = "give a z88dk .map, a sjasmplus .sld, or a symbol file from pasmo or \
                           sjasmplus, with lines such as `start EQU 04082H`";
        let mut symbols: Vec<Self> = Vec::new();
        if text.trim_start().starts_with("|SLD.data.version|") {
            symbols.extend(text.lines().filter_map(Self::in_sld));
        } else if text.contains(":\t\tlabel ") {
            symbols.extend(text.lines().filter_map(Self::in_pasmo_log));
        } else {
            for (number, line) in (1..).zip(text.lines()) {
                let (definition, remark) = line.split_once(';').unwrap_or((line, ""));
                if definition.trim().is_empty() {
                    continue;
                }
                let Some((name, value)) = split_definition(definition) else {
                    let start: String = line.trim().chars().take(40).collect();
                    return Err(format!("line {number}: `{start}` defines no symbol; {FIX}"));
                };
                // z88dk's remark begins with the kind and the scope: `addr, public, ...`.
                let mut fields = remark.split(',').map(str::trim);
                let kind = fields
                    .next()
                    .filter(|kind| ["addr", "const"].contains(kind));
                let is_local = fields.next() == Some("local");
                // The compiler's own labels would hide the name of the function that they are in.
                if is_local && is_compilers_label(name) && remark.contains("_compiler") {
                    continue;
                }
                symbols.extend(Self::new(
                    name,
                    value,
                    kind.map(|kind| kind == "addr"),
                    is_local,
                ));
            }
        }
        // pasmo gives its local labels serial numbers, and sjasmplus those in macros.
        symbols.retain(|it| !it.name.starts_with(|first: char| first.is_ascii_digit()));
        if symbols.is_empty() {
            return Err(format!("it holds no symbols; {FIX}"));
        }
        Ok(symbols)
    }

    /// Nothing for a constant that is wider than any address.
    fn new(name: &str, value: i64, is_label: Option<bool>, is_local: bool) -> Option<Self> {
        // sjasmplus writes -1 as 0xFFFFFFFF.
        let value = (i32::try_from(value).ok())
            .or(u32::try_from(value).ok().map(u32::cast_signed))
            .filter(|value| (-0x8000..0x10000).contains(value))?;
        let name = name.into();
        Some(Self {
            name,
            value,
            is_label,
            is_local,
        })
    }

    fn in_sld(line: &str) -> Option<Self> {
        let [.., value, "L", data] = line.trim().split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (traits, parts): (Vec<&str>, Vec<&str>) = data
            .split(',')
            .filter(|part| !part.is_empty())
            .partition(|part| part.starts_with('+'));
        let has = |wanted: &[&str]| traits.iter().any(|it| wanted.contains(it));
        let is_label = !has(&["+equ", "+struct_def", "+sizeof"]);
        Self::new(
            &parts.join("."),
            value.parse().ok()?,
            Some(is_label),
            has(&["+local"]),
        )
        .filter(|_| !has(&["+module", "+endmod"]))
    }

    fn in_pasmo_log(line: &str) -> Option<Self> {
        let hex = |digits: &str| i64::from_str_radix(digits.trim_end_matches(':'), 16).ok();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [address, "label", name] => Self::new(name, hex(address)?, Some(true), false),
            [address, "local", "label", name] => Self::new(name, hex(address)?, Some(true), true),
            [name, "EQU", value] => Self::new(name, hex(value)?, Some(false), false),
            _ => None,
        }
    }
}

/// The names that an assembler or compiler gave to a program's addresses.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// Each with whether it is public, which beats any that are local.
    by_name: BTreeMap<String, (bool, Vec<u16>)>,
    /// Each with its claim: a public name is best, and then one that is not in capitals.
    labels: BTreeMap<u16, ((bool, bool), String)>,
    /// Those large enough to be addresses, such as a routine's in the ROM.
    constants: BTreeMap<u16, String>,
    /// The constants that are below zero. The others hold their low sixteen bits.
    negatives: BTreeSet<String>,
    /// What BASIC's lines are called.
    pub listing: Option<Listing>,
}

impl Symbols {
    /// Reads a z88dk map, or a pasmo or sjasmplus symbol file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&Files::disk().read_text(path)?)
            .map_err(|problem| Error::in_file(path, problem))
    }

    /// [`Self::read`] for a file's text.
    pub fn parse(text: &str) -> Result<Self, String> {
        let all = Symbol::parse_all(text)?;
        // What a program's file has below the RAM can only be constants. A ROM's has labels there.
        let is_program = all
            .iter()
            .any(|it| (sysvars::PROGRAM.into()..0x8000).contains(&it.value));
        let lowest_label = if is_program { ROM_END } else { MIN_ADDRESS };
        let mut symbols = Self::default();
        for Symbol {
            name,
            value,
            is_label,
            is_local,
        } in all
        {
            let Ok(value) = u16::try_from(value) else {
                symbols.add_name(&name, value as u16, is_local);
                symbols.negatives.insert(name);
                continue;
            };
            match is_label.unwrap_or(value >= lowest_label) {
                true => symbols.add_label(&name, value, is_local),
                false => symbols.add_constant(&name, value, is_local),
            }
        }
        Ok(symbols)
    }

    /// A local name is private to a module or a routine, so others may use it too.
    pub fn add_label(&mut self, name: &str, address: u16, is_local: bool) {
        self.add_name(name, address, is_local);
        let claim = (!is_local, name.contains(char::is_lowercase));
        if !is_generated(name)
            && self
                .labels
                .get(&address)
                .is_none_or(|known| known.0 < claim)
        {
            self.labels.insert(address, (claim, name.into()));
        }
    }

    /// A constant never names a place in the code.
    pub fn add_constant(&mut self, name: &str, value: u16, is_local: bool) {
        self.add_name(name, value, is_local);
        if !is_generated(name) && value >= MIN_ADDRESS {
            self.constants.entry(value).or_insert(name.into());
        }
    }

    fn add_name(&mut self, name: &str, value: u16, is_local: bool) {
        let (is_public, values) = self.by_name.entry(name.into()).or_default();
        if !is_local && !std::mem::replace(is_public, true) {
            values.clear();
        }
        if *is_public != is_local
            && let Err(place) = values.binary_search(&value)
        {
            values.insert(place, value);
        }
    }

    /// Adds another file's symbols. Where both have a name or an address, the other's wins.
    pub fn extend(&mut self, other: &Self) {
        self.labels.retain(|_, (_, name)| !other.has(name));
        self.constants.retain(|_, name| !other.has(name));
        self.negatives.retain(|name| !other.has(name));
        self.negatives.extend(other.negatives.clone());
        self.listing = other.listing.clone().or(self.listing.take());
        self.by_name.extend(other.by_name.clone());
        self.labels.extend(other.labels.clone());
        self.constants.extend(other.constants.clone());
    }

    /// Whether there is a name that is spelt just so.
    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The address of a name, if it has exactly one.
    pub fn address(&self, name: &str) -> Option<u16> {
        match self.addresses(name) {
            &[address] => Some(address),
            _ => None,
        }
    }

    /// [`Self::address`], but below zero for a constant such as `LEFT EQU -1`.
    pub fn value(&self, name: &str) -> Option<i64> {
        let address = self.address(name)?;
        Some(match self.negatives.contains(name) {
            true => address.cast_signed().into(),
            false => address.into(),
        })
    }

    /// Every address of a name: several if it is local to more than one module.
    ///
    /// A name that is not there as spelt is tried with C's leading underscore.
    pub fn addresses(&self, name: &str) -> &[u16] {
        let known = self
            .by_name
            .get(name)
            .or_else(|| self.by_name.get(&format!("_{name}")));
        known.map_or(&[], |(_, addresses)| addresses)
    }

    /// The last label at or below an address, and how far past it the address is.
    pub fn nearest(&self, address: u16) -> Option<(&str, u16)> {
        let (start, (_, name)) = self.labels.range(..=address).next_back()?;
        Some((name, address - start))
    }

    /// A constant that has this value, if it is large enough to be an address.
    pub fn constant(&self, value: u16) -> Option<&str> {
        self.constants.get(&value).map(String::as_str)
    }

    /// Every name, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }
}

/// z88dk makes a symbol for every source line and section, all with two underscores.
fn is_generated(name: &str) -> bool {
    name.starts_with("__")
}

/// sccz80's are such as `i_4`, and sdcc's `l_main_00103`. A name from C starts with `_`.
fn is_compilers_label(name: &str) -> bool {
    name.starts_with("i_") || name.starts_with("l_")
}

fn split_definition(definition: &str) -> Option<(&str, i64)> {
    let is_gap =
        |character: char| character.is_whitespace() || character == ':' || character == '=';
    let words: Vec<&str> = definition
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    let is = |word: &str, directive: &str| word.eq_ignore_ascii_case(directive);
    let assigns = definition.contains('=');
    let (name, value) = match words[..] {
        [name, equ, value] if is(equ, "EQU") || is(equ, "DEFL") => (name, value),
        [defc, name, value] if is(defc, "DEFC") && assigns => (name, value),
        [name, value] if assigns => (name, value),
        _ => return None,
    };
    Some((name, parse_number(value)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const Z88DK: &str = "\
LIVES                           = $0003 ; const, local, , game_c, , game.c:2
__C_LINE_9_game_2ec             = $4200 ; addr, local, , game_c, code_compiler, game.c:9
loop                            = $4200 ; addr, local, , game_c, code_compiler, game.c:9
_main                           = $4200 ; addr, public, , game_c, code_compiler, game.c::main::0::0:8
loop                            = $4300 ; addr, local, , draw_asm, code_user, draw.asm:4
draw                            = $4210 ; addr, local, , game_c, code_compiler, game.c:12
draw                            = $42F0 ; addr, public, , draw_asm, code_user, draw.asm:2
";

    #[test]
    fn each_assemblers_file_is_read() {
        for text in [
            "start\t\tEQU 04082H\nend\t\tEQU 0C000H\n",
            "; File: game.asm\nstart: EQU 0x00004082\ngame.end: equ 0x0000C000\n",
            "start = $4082 ; addr, public, , game, , game.asm:1\n",
            "DEFC start = $4082\n",
            "LIVES\t\tEQU 0003\n\t\tORG 4082\n4082:\t\tlabel start\n4082:C9\t\tRET\n",
            "|SLD.data.version|1\ngame.asm|7||0|0|16514|L|,start,,+used\n",
        ] {
            assert_eq!(
                Symbols::parse(text).unwrap().address("start"),
                Some(16514),
                "{text}"
            );
        }
    }

    #[test]
    fn a_public_name_beats_a_local_one_and_two_locals_are_ambiguous() {
        let symbols = Symbols::parse(Z88DK).unwrap();
        assert_eq!(symbols.address("draw"), Some(0x42F0));
        assert_eq!(symbols.address("loop"), None);
        assert_eq!(symbols.addresses("loop"), [0x4200, 0x4300]);
    }

    #[test]
    fn a_negative_constant_keeps_its_value_and_names_no_address() {
        for text in [
            "LEFT: EQU 0xFFFFFFFF\nWIDE: EQU 0x00012345\n",
            "LEFT = $FFFFFFFFFFFFFFFF ; const, local, , game, , game.asm:7\n",
            "|SLD.data.version|1 \ngame.asm|7||0|-1|-1|L|,LEFT,,+equ \n",
        ] {
            let symbols = Symbols::parse(text).unwrap();
            assert_eq!(symbols.value("LEFT"), Some(-1), "{text}");
            assert_eq!(
                (symbols.value("WIDE"), symbols.constant(0xFFFF)),
                (None, None)
            );
        }
    }

    #[test]
    fn a_c_name_needs_no_underscore() {
        assert_eq!(Symbols::parse(Z88DK).unwrap().address("main"), Some(0x4200));
    }

    #[test]
    fn an_address_is_named_after_the_label_before_it_and_never_a_constant() {
        let symbols = Symbols::parse(Z88DK).unwrap();
        assert_eq!(symbols.nearest(0x4203), Some(("_main", 3)));
        assert_eq!(symbols.nearest(0x0010), None);
        assert_eq!(symbols.address("LIVES"), Some(3));
    }

    #[test]
    fn pasmos_constants_and_serial_numbers_are_no_labels() {
        let text = "00000000 EQU 04090H\nCH_SPACE EQU 00000H\nCLS EQU 00A2AH\nTOP EQU 04082H\nstart EQU 04082H";
        let symbols = Symbols::parse(text).unwrap();
        assert_eq!(symbols.nearest(0x4091), Some(("start", 15)));
        assert_eq!(symbols.nearest(0x0A2B), None);
        assert_eq!(
            (symbols.constant(0), symbols.constant(0x0A2A)),
            (None, Some("CLS"))
        );
        assert_eq!(symbols.address("CH_SPACE"), Some(0));
    }

    #[test]
    fn another_kind_of_file_is_refused_by_line() {
        let error = Symbols::parse("start EQU 1\n  ld a,1\n").unwrap_err();
        assert!(
            error.starts_with("line 2: `ld a,1` defines no symbol"),
            "{error}"
        );
        assert!(
            Symbols::parse("")
                .unwrap_err()
                .starts_with("it holds no symbols")
        );
    }
}
