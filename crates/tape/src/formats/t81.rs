//! EightyOne's .t81: records of a 32-byte name, a 16-byte decimal length, and data.

use crate::recognise::{Claim, Saved};
use crate::{Error, Tape, name};

pub(super) const SIGNATURE: &[u8] = b"EO81";
const NAME_BYTES: usize = 32;
const HEADER_BYTES: usize = NAME_BYTES + 16;

pub(super) fn read(file: &[u8]) -> Result<Tape, Error> {
    let mut tape = Tape::default();
    let mut faults = Vec::new();
    let mut rest = &file[SIGNATURE.len()..];
    // A record starts with its name, so anything unprintable is padding after the last.
    while rest
        .first()
        .is_some_and(|first| (b' '..=b'~').contains(first))
        || is_record(rest)
    {
        let record = match next_record(&mut rest) {
            Ok(record) => record,
            Err(fault) => {
                let saved = rest
                    .get(HEADER_BYTES..)
                    .and_then(|data| Saved::named_or_bare(data, Claim::None));
                faults.push(fault.leaving(saved.and_then(|saved| saved.whole_lines(&[]))));
                break;
            }
        };
        if record.name.starts_with('<') && record.name != "<ZX80>" {
            continue;
        }
        match Saved::named_or_bare(record.data, Claim::Tape) {
            Some(saved) => match saved.program(&name::from_text(&record.name)) {
                Ok((program, tail)) => tape.push_with_tail(program, tail),
                Err(fault) => faults.push(fault),
            },
            None if tape.push_if_zx80(
                &name::from_text(record.name.trim_matches(['<', '>'])),
                record.data,
            ) => {}
            None => tape.push_data(record.data),
        }
    }
    tape.despite(faults, Error::NoProgramIn(".t81 tape"))
}

fn is_record(mut bytes: &[u8]) -> bool {
    next_record(&mut bytes).is_ok()
}

struct Record<'a> {
    name: String,
    data: &'a [u8],
}

fn next_record<'a>(rest: &mut &'a [u8]) -> Result<Record<'a>, Error> {
    let (header, after) = rest
        .split_at_checked(HEADER_BYTES)
        .ok_or_else(|| Error::cut_off("a record's header", rest.len(), HEADER_BYTES))?;
    let name = field(&header[..NAME_BYTES]);
    let length = match field(&header[NAME_BYTES..]).trim().parse() {
        // Its length is a time, and it has no data.
        _ if name == "<Silence>" => 0,
        Ok(length) => length,
        Err(_) => return Err(Error::Damaged(format!("the record {name:?} has no length"))),
    };
    let (data, after) = after
        .split_at_checked(length)
        .ok_or_else(|| Error::cut_off(format!("the record {name:?}"), after.len(), length))?;
    *rest = after;
    Ok(Record { name, data })
}

fn field(padded: &[u8]) -> String {
    let text = padded.iter().take_while(|&&byte| byte != 0);
    text.map(|&byte| char::from(byte)).collect()
}
