//! The requests that read memory, as bytes and as instructions, and that write it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use zeddy_basic::Memory;
use zeddy_session::Emulator;
use zeddy_session::parse_number;

use super::Adapter;
use crate::client::{Reply, Request};
use zeddy_debug::{disassemble, hex};

const SIZE: i64 = 0x10000;
const LONGEST_INSTRUCTION: i64 = 4;

pub(super) fn reference(address: u16) -> String {
    format!("0x{address:04X}")
}

/// An editor that scrolls asks for addresses beyond either end of the memory.
pub(super) fn address(reference: &str, offset: i64) -> Result<i64, String> {
    let start =
        parse_number(reference).ok_or_else(|| format!("`{reference}` is not an address"))?;
    Ok(start.saturating_add(offset).clamp(-SIZE, 2 * SIZE))
}

fn start(request: &Request) -> Result<i64, String> {
    address(
        &request.required::<String>("memoryReference")?,
        request.optional("offset")?.unwrap_or(0),
    )
}

pub(super) fn read(emulator: &Emulator, request: &Request) -> Reply {
    let (start, count): (_, u32) = (start(request)?, request.required("count")?);
    let rest = usize::try_from(start)
        .ok()
        .and_then(|start| emulator.memory().get(start..))
        .unwrap_or_default();
    let bytes = &rest[..rest.len().min(count as usize)];
    let unreadable = if start < 0 {
        (-start).min(count.into()) as usize
    } else {
        count as usize - bytes.len()
    };
    Ok(
        json!({"address": format!("0x{:04X}", start.max(0)), "data": BASE64_STANDARD.encode(bytes), "unreadableBytes": unreadable}),
    )
}

pub(super) fn write(emulator: &mut Emulator, request: &Request) -> Reply {
    let bytes = BASE64_STANDARD.decode(request.required::<String>("data")?);
    let bytes = bytes.map_err(|error| format!("`data` is not base64: {error}"))?;
    let start = u16::try_from(start(request)?)
        .ok()
        .filter(|&start| i64::from(start) + bytes.len() as i64 <= SIZE);
    let start = start.ok_or("that is outside the memory")?;
    emulator.poke(start, &bytes);
    // The ROM takes no writes.
    let written = emulator.memory()[start.into()..]
        .iter()
        .zip(&bytes)
        .take_while(|(now, wanted)| now == wanted);
    Ok(json!({"bytesWritten": written.count()}))
}

impl Adapter {
    /// The protocol wants as many as were asked for, so there are blanks past the memory's ends.
    pub(super) fn disassemble(&self, emulator: &Emulator, request: &Request) -> Reply {
        let (memory, start) = (emulator.memory(), start(request)?);
        let first = request
            .optional::<i64>("instructionOffset")?
            .unwrap_or(0)
            .clamp(-SIZE, SIZE);
        let count: u16 = request.required("instructionCount")?;
        let before = addresses_before(memory, start, (-first).max(0));
        let addresses = before
            .into_iter()
            .chain(addresses_from(memory, start))
            .skip(first.max(0) as usize);
        let instructions = addresses.take(count.into()).map(|address| match address.try_into() {
            Ok(address) => self.instruction(memory, address),
            Err(_) => json!({"address": address.to_string(), "instruction": "", "presentationHint": "invalid"}),
        });
        Ok(json!({"instructions": Vec::from_iter(instructions)}))
    }

    fn instruction(&self, memory: &Memory, address: u16) -> Value {
        let (info, instruction) = (&self.console.debugger.info, disassemble(memory, address));
        let text = info.instruction_text(&instruction);
        let mut json = json!({"address": reference(address), "instructionBytes": hex(&instruction.bytes), "instruction": text});
        if let Some(label) = info.label(address).filter(|label| !label.contains('+')) {
            json["symbol"] = label.into();
        }
        if let Some((source, line)) = self.place_of(address) {
            (json["location"], json["line"]) = (source, self.client_line(line).into());
        }
        json
    }
}

fn addresses_from(memory: &Memory, start: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(start), |&address| {
        let length =
            u16::try_from(address).map_or(1, |address| disassemble(memory, address).bytes.len());
        Some(address + length as i64)
    })
}

/// Code can't be read backwards, so this reads on from an earlier place that leads to `end`.
fn addresses_before(memory: &Memory, end: i64, count: i64) -> Vec<i64> {
    let furthest = end - LONGEST_INSTRUCTION * (count + 2);
    let chain =
        |start| Vec::from_iter(addresses_from(memory, start).take_while(|&address| address <= end));
    let mut chains = (furthest..furthest + LONGEST_INSTRUCTION).map(chain);
    let mut found = chains
        .find(|chain| chain.last() == Some(&end))
        .unwrap_or_else(|| chain(furthest));
    found.retain(|&address| address < end);
    found.split_off(found.len().saturating_sub(count as usize))
}
