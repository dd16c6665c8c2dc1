//! The marks of a state that make it worth going on from, though it has reached nothing new.

use zeddy_basic::variables::{self, Value};
use zeddy_basic::{Float, screen, sysvars};

use super::inputs::{site, words};
use super::walk::{Request, Walk};

/// A larger array holds a map or a picture, and no few things that can be told apart.
const MAX_ELEMENTS: usize = 64;

pub(super) fn hash(kind: &str, numbers: &[i64], bytes: &[u8]) -> u32 {
    let start = kind.bytes().chain(bytes.iter().copied()).map(i64::from);
    let mixed = (start.chain(numbers.iter().copied())).fold(0u64, |hash, it| {
        (hash.rotate_left(23) ^ it.cast_unsigned()).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    });
    (mixed >> 32) as u32
}

pub(super) fn sights(walk: &Walk, has_drawn: bool) -> Vec<u32> {
    let memory = walk.emulator().machine().basic_memory();
    let (line, caller) = site(walk);
    let mut sights = vec![hash(
        "site",
        &[line.into(), caller.map_or(-1, i64::from)],
        &[],
    )];
    match walk.place.request {
        Request::AnyTime => {
            let mut is_shown = [false; 256];
            let cells = screen::cells(&memory);
            (cells.as_flattened().iter()).for_each(|&code| is_shown[usize::from(code)] = true);
            let codes = (0..256).filter(|&code| is_shown[code]);
            sights.extend(codes.map(|code| hash("character", &[code as i64], &[])));
            sights.extend(words(&memory).iter().map(|word| hash("word", &[], word)));
            return sights;
        }
        Request::Reply { .. } => {
            let row = memory[usize::from(sysvars::S_POSN) + 1];
            sights.push(hash("row", &[line.into(), row.into()], &[]));
        }
        Request::Key if has_drawn => {}
        _ => return sights,
    }
    let deciding = &walk.place.outline.deciding;
    for variable in variables::all(&memory) {
        let (name, values) = match variable.value {
            Value::Number(value) => (variable.name, vec![value]),
            Value::NumberArray { elements, .. } if elements.len() <= MAX_ELEMENTS => {
                (variable.name + "()", elements)
            }
            _ => continue,
        };
        if deciding.contains(&name) {
            let values = (0..).zip(values);
            sights.extend(values.map(|(place, value)| hash(&name, &[place, class(value)], &[])));
        }
    }
    sights
}

/// A small whole number stands for itself, and any other for its sign and size.
fn class(value: Float) -> i64 {
    let number = value.to_f64();
    match number.fract() == 0.0 && number.abs() <= 64.0 {
        true => number as i64,
        false => (1000 + i64::from(value.to_bytes()[0])) * number.signum() as i64,
    }
}
