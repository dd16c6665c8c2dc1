//! Writes version 1.20, with the pulse lengths that other ZX81 tools write.

use std::io::Write;

use super::blocks::{CLOCKS_PER_SECOND, SIGNATURE, T_STATES_PER_MS, id};
use crate::signal::pulses_in;
use crate::tape::Recording;
use crate::{Error, T_STATES_PER_SECOND, Tape};

const VERSION: [u8; 2] = [1, 20];
const HIGH_CLOCKS: u16 = 530;
const LOW_CLOCKS: u16 = 520;
const GAP_CLOCKS: u16 = 4689;
const STARTS_HIGH: u8 = 3;
const SYMBOL_WIDTH: usize = 18;
const USUAL_PAUSE_MS: u16 = 3000;

pub(in crate::formats) fn write(tape: &Tape, out: &mut dyn Write) -> Result<(), Error> {
    out.write_all(&[SIGNATURE, &VERSION].concat())?;
    for note in tape.notes() {
        let latin1 = note
            .chars()
            .map(|character| u8::try_from(character).unwrap_or(b'?'));
        let text: Vec<u8> = latin1.take(u8::MAX.into()).collect();
        out.write_all(&[&[id::TEXT, text.len() as u8], &text[..]].concat())?;
    }
    let mut recordings = tape.recordings().peekable();
    while let Some((_, recording)) = recordings.next() {
        let silence = recordings.peek().and_then(|next| next.0);
        let pause_ms = silence.map_or(USUAL_PAUSE_MS, whole_ms);
        out.write_all(&match recording {
            Recording::Program(bytes) => bytes_block(&bytes, pause_ms),
            Recording::Data(bytes) => bytes_block(bytes, pause_ms),
            Recording::Edges(edges) => edge_blocks(edges, pause_ms),
        })?;
    }
    Ok(())
}

fn whole_ms(t_states: u64) -> u16 {
    u16::try_from(t_states / T_STATES_PER_MS).unwrap_or(u16::MAX)
}

fn bytes_block(bytes: &[u8], pause_ms: u16) -> Vec<u8> {
    let symbol = |bit: bool| {
        let mut lengths = [HIGH_CLOCKS, LOW_CLOCKS].repeat(pulses_in(bit) as usize);
        lengths.pop();
        lengths.push(GAP_CLOCKS);
        lengths.resize(SYMBOL_WIDTH, 0);
        let words = lengths.into_iter().flat_map(u16::to_le_bytes);
        std::iter::once(STARTS_HIGH)
            .chain(words)
            .collect::<Vec<u8>>()
    };
    let no_pilot = [0; 6];
    let body = [
        &pause_ms.to_le_bytes()[..],
        &no_pilot,
        &(bytes.len() as u32 * 8).to_le_bytes(),
        &[SYMBOL_WIDTH as u8, 2],
        &symbol(false),
        &symbol(true),
        bytes,
    ]
    .concat();
    [
        &[id::GENERALIZED],
        &(body.len() as u32).to_le_bytes()[..],
        &body,
    ]
    .concat()
}

/// Pulse sequences, with pauses for the lows that are too long for one.
fn edge_blocks(edges: &[u32], pause_ms: u16) -> Vec<u8> {
    fn sequences(lengths: &mut Vec<u16>, then_ms: u16, blocks: &mut Vec<u8>) {
        for lengths in std::mem::take(lengths).chunks(u8::MAX.into()) {
            blocks.extend([id::PULSES, lengths.len() as u8]);
            blocks.extend(lengths.iter().flat_map(|clocks| clocks.to_le_bytes()));
        }
        // A pause of 0 would mean "stop the tape".
        blocks.push(id::PAUSE);
        blocks.extend(then_ms.max(1).to_le_bytes());
    }
    let (mut blocks, mut lengths) = (Vec::new(), Vec::new());
    for (index, pair) in edges.windows(2).enumerate() {
        let t_states = u64::from(pair[1] - pair[0]);
        match u16::try_from((t_states * CLOCKS_PER_SECOND).div_ceil(T_STATES_PER_SECOND)) {
            Err(_) if index % 2 == 1 => sequences(&mut lengths, whole_ms(t_states), &mut blocks),
            clocks => lengths.push(clocks.unwrap_or(u16::MAX)),
        }
    }
    sequences(&mut lengths, pause_ms, &mut blocks);
    blocks
}
