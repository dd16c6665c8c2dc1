//! The kinds of value that several keys share: addresses, numbers, bytes and reports.

use std::sync::Arc;

use zeddy_basic::program::HIGHEST_STORED_LINE;
use zeddy_basic::sysvars;
use zeddy_session::Report;
use zeddy_session::{Symbols, parse_number, screen_codes};

use super::node::{Node, Result, closest};
use crate::check::registers::Register;
use crate::scenario::{Bounds, Contents, Incident, ReportPattern};

/// A scenario's symbol files. A later one's names win.
pub(super) type Names<'a> = &'a [Arc<Symbols>];

const BYTE: u64 = 0xFF;
const WORD: u64 = 0xFFFF;

/// A number, a symbol or a system variable, or a sum of them such as `board+4`.
fn evaluate(text: &str, names: Names) -> std::result::Result<i64, String> {
    let mut sum = 0i64;
    for (place, term) in text.trim().replace('-', "+-").split('+').enumerate() {
        let value = match term.trim().strip_prefix('-') {
            None if place == 0 && term.is_empty() && !text.trim().is_empty() => 0,
            None => evaluate_term(term.trim(), names)?,
            Some(term) => evaluate_term(term.trim(), names)?.saturating_neg(),
        };
        sum = sum.saturating_add(value);
    }
    Ok(sum)
}

fn evaluate_term(term: &str, names: Names) -> std::result::Result<i64, String> {
    if term.is_empty() {
        return Err("a number or a symbol is missing".into());
    }
    if let Some(number) = parse_number(term) {
        return Ok(number);
    }
    match names
        .iter()
        .rev()
        .find(|symbols| !symbols.addresses(term).is_empty())
    {
        Some(symbols) if let Some(value) = symbols.value(term) => return Ok(value),
        Some(symbols) => {
            let addresses: Vec<_> = symbols
                .addresses(term)
                .iter()
                .map(|address| format!("${address:04X}"))
                .collect();
            let addresses = addresses.join(", ");
            return Err(format!(
                "`{term}` is local to several modules ({addresses}); make one public"
            ));
        }
        None => {}
    }
    sysvars::find(term)
        .map(|variable| variable.address.into())
        .ok_or_else(|| {
            let system_names = sysvars::ALL.iter().map(|variable| variable.name);
            let symbol = closest(term, names.iter().flat_map(|symbols| symbols.names()));
            let system_variable =
                closest(term, system_names).filter(|_| term == term.to_uppercase());
            let help = match symbol.or(system_variable) {
                Some(name) => format!("did you mean `{name}`?"),
                None if names.iter().all(|it| it.names().next().is_none()) => {
                    "name the assembler's symbol file with `symbols`".into()
                }
                None => "the symbol files don't have it".into(),
            };
            format!("`{term}` is not a number, a system variable or a symbol; {help}")
        })
}

/// A whole number up to `max`. A negative one is taken in two's complement, as assemblers do.
pub(super) fn number(node: Node, max: u64, names: Names) -> Result<u64> {
    let value = match node.value().as_str() {
        Some(text) => Some(evaluate(text, names).map_err(|message| node.problem(message))?),
        None => node.as_integer(),
    };
    let wraps = |value: i64| matches!(max, BYTE | WORD) && value.unsigned_abs() <= max.div_ceil(2);
    match value {
        Some(value @ 0..) if value.cast_unsigned() <= max => Ok(value.cast_unsigned()),
        Some(value @ ..0) if wraps(value) => Ok(value.cast_unsigned() & max),
        _ if max == u64::MAX => Err(node.must_be("a whole number")),
        _ => Err(node.must_be(format!("a whole number from 0 to {max}"))),
    }
}

pub(super) fn address(node: Node, names: Names) -> Result<u16> {
    number(node, WORD, names).map(|address| address as u16)
}

/// The address that an entry's key stands for.
pub(crate) fn address_in_key(entry: Node, names: Names) -> Result<u16> {
    let address = evaluate(entry.key, names).map_err(|message| entry.problem(message))?;
    let outside = |_| entry.problem(format!("`{}` is outside memory", entry.key));
    address.try_into().map_err(outside)
}

/// A number, or `{ min, max }` with either left out.
pub(super) fn bounds(node: Node, max: u64, names: Names) -> Result<Bounds> {
    if !node.value().is_table() {
        return number(node, max, names).map(|value| Bounds {
            min: value,
            max: value,
        });
    }
    let table = node.table(&["min", "max"])?;
    let limit = |key| table.read(key, |node| number(node, max, names));
    let bounds = Bounds {
        min: limit("min")?.unwrap_or(0),
        max: limit("max")?.unwrap_or(max),
    };
    if bounds.min > bounds.max {
        return Err(node.problem("`min` is above `max`, so nothing could pass"));
    }
    Ok(bounds)
}

/// An entry of `poke` or `expect.memory`: its key is the address.
pub(super) fn memory_entry(node: Node, names: Names) -> Result<(u16, Contents)> {
    let address = evaluate(node.key, names).map_err(|message| match node.value().is_table() {
        true => node.problem(format!(
            "{message} (a symbol with a dot in it needs quotes)"
        )),
        false => node.problem(message),
    })?;
    let contents = contents(node, names)?;
    let size = match &contents {
        Contents::Bytes(bytes) => bytes.len(),
        Contents::Byte(_) => 1,
        Contents::Word(_) => 2,
    };
    let address = u16::try_from(address)
        .ok()
        .filter(|&address| usize::from(address) + size <= 0x10000);
    let address = address.ok_or_else(|| {
        node.problem(format!(
            "`{}` reaches outside the 65,536 bytes of memory",
            node.key
        ))
    })?;
    Ok((address, contents))
}

fn contents(node: Node, names: Names) -> Result<Contents> {
    const FORMS: [&str; 3] = ["word", "hex", "text"];
    if node.value().is_array() {
        return node
            .each(|item| Ok(number(item, BYTE, names)? as u8))
            .map(Contents::Bytes);
    }
    if node.value().is_table() {
        let table = node.table(&[&FORMS[..], &["min", "max"]].concat())?;
        if let Some(form) = table
            .entries
            .iter()
            .copied()
            .find(|entry| FORMS.contains(&entry.key))
        {
            table.one_of(
                &["word", "hex", "text", "min", "max"],
                "give the contents one way",
            )?;
            return match form.key {
                "word" => bounds(form, WORD, names).map(Contents::Word),
                _ => written_bytes(form).map(Contents::Bytes),
            };
        }
    }
    bounds(node, BYTE, names).map(Contents::Byte)
}

fn written_bytes(node: Node) -> Result<Vec<u8>> {
    let text = node.string()?;
    let bytes = if node.key == "text" {
        Some(screen_codes(text).map_err(|error| node.problem(error))?)
    } else {
        let digits: Vec<_> = text
            .chars()
            .filter(|character| !character.is_whitespace())
            .map(|character| character.to_digit(16))
            .collect();
        digits
            .chunks(2)
            .map(|pair| Some((pair[0]? * 16 + (*pair.get(1)?)?) as u8))
            .collect()
    };
    let wanted = if node.key == "text" {
        "some text"
    } else {
        "pairs of hex digits, as in \"3E 01 C9\""
    };
    bytes
        .filter(|bytes| !bytes.is_empty())
        .ok_or_else(|| node.must_be(wanted))
}

/// The register or flag that is an entry's key.
pub(super) fn register(node: Node) -> Result<Register> {
    Register::named(node.key).ok_or_else(|| {
        let help = match closest(node.key, Register::names()) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!(
                "use one of {}",
                Register::names().collect::<Vec<_>>().join(" ")
            ),
        };
        node.problem(format!(
            "there is no register or flag `{}`; {help}",
            node.key
        ))
    })
}

/// A flag may be true or false.
pub(super) fn register_bounds(node: Node, register: Register, names: Names) -> Result<Bounds> {
    match node.value().as_bool().filter(|_| register.max() == 1) {
        Some(set) => Ok(Bounds {
            min: set.into(),
            max: set.into(),
        }),
        None => bounds(node, register.max().into(), names),
    }
}

/// The one value of bounds that are to be stored.
pub(super) fn single(node: Node, bounds: Bounds) -> Result<u16> {
    let problem = || node.problem("`min` and `max` are for expectations; give the value to store");
    (bounds.min == bounds.max)
        .then_some(bounds.min as u16)
        .ok_or_else(problem)
}

/// A BASIC line, by its number, or as `"@label"` or `"FILE:ROW"`.
pub(super) fn line(node: Node, names: Names) -> Result<u16> {
    match node.string() {
        Ok(place) => find_line(place, node, names),
        Err(_) => node.integer(0..=HIGHEST_STORED_LINE),
    }
}

fn find_line(place: &str, node: Node, names: Names) -> Result<u16> {
    let problem =
        "the program has no listing with labels or rows; give the line's number, with no quotes";
    let listing = names.iter().find_map(|symbols| symbols.listing.as_ref());
    let line = listing.ok_or_else(|| node.problem(problem))?.find(place);
    line.map_err(|problem| node.problem(problem))
}

pub(super) fn report(node: Node, names: Names) -> Result<ReportPattern> {
    report_pattern(node, names)?
        .ok_or_else(|| node.must_be("a report such as \"9/870\", or only its code, \"9\""))
}

pub(super) fn incident(node: Node, names: Names) -> Result<Incident> {
    let named = node.choice(&[("reset", Incident::Reset), ("refusal", Incident::Refusal)]);
    let report = report_pattern(node, names)?.map(Incident::Report);
    (named.ok().or(report)).ok_or_else(|| {
        node.must_be("\"reset\", \"refusal\", or a report such as \"2/150\" or \"2\"")
    })
}

/// Nothing if the value is no report at all.
fn report_pattern(node: Node, names: Names) -> Result<Option<ReportPattern>> {
    let text = node.word().unwrap_or_default();
    let (code, line) = match text.split_once('/') {
        Some((code, place)) if place.contains(['@', ':']) => {
            (code, Some(find_line(place, node, names)?))
        }
        Some(_) => return Ok(Report::parse(&text).map(Into::into)),
        None => (&*text, None),
    };
    let code = Report::parse(&format!("{code}/0")).map(|report| report.code);
    Ok(code.map(|code| ReportPattern { code, line }))
}
