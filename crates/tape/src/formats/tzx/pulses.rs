//! Plays the blocks that are not plain ZX81 bytes. What comes out may be a program all the
//! same. If not, it is kept as edges for a program's own loader.

use super::blocks::{Block, CLOCKS_PER_SECOND, Fields, T_STATES_PER_MS, bits, id};
use crate::{Decoder, Program, T_STATES_PER_SECOND, Tape};

/// A few bytes can ask for billions of pulses. This many is a quarter of an hour or more.
const MAX_STEPS: usize = 1 << 23;

#[derive(Default)]
pub(super) struct Pulses {
    /// The times of edges since the last flush, in the file's clocks.
    edges: Vec<u64>,
    clock: u64,
    steps: usize,
}

impl Pulses {
    pub(super) fn level(&self) -> bool {
        self.edges.len() % 2 == 1
    }

    /// Counts a step of work. Gives `None` once there have been too many.
    pub(super) fn spend(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps < MAX_STEPS).then_some(())
    }

    pub(super) fn hold(&mut self, level: bool, clocks: usize) -> Option<()> {
        if level != self.level() {
            self.spend()?;
            self.edges.push(self.clock);
        }
        self.clock += clocks as u64;
        Some(())
    }

    pub(super) fn pause(&mut self, ms: usize) {
        if ms > 0 {
            self.hold(false, ms * (CLOCKS_PER_SECOND / 1000) as usize);
        }
    }

    fn tone(&mut self, clocks: usize, half_pulses: usize) -> Option<()> {
        (0..half_pulses).try_for_each(|_| self.hold(!self.level(), clocks))
    }

    /// The Spectrum's way: one whole pulse for each bit, short or long.
    fn data(&mut self, lengths: [usize; 2], bytes: &[u8], last_bits: usize) -> Option<()> {
        used_bits(bytes, last_bits).try_for_each(|bit| self.tone(lengths[usize::from(bit)], 2))
    }

    /// Plays a block, if it is of a kind that makes sound.
    pub(super) fn play_block(&mut self, block: &Block) -> Option<()> {
        let mut fields = Fields(block.fixed);
        let mut field = |bytes| fields.number(bytes);
        match block.id {
            id::STANDARD_SPEED => {
                let is_header = block.body.first() < Some(&0x80);
                self.tone(2168, if is_header { 8063 } else { 3223 })?;
                self.tone(667, 1)?;
                self.tone(735, 1)?;
                self.data([855, 1710], block.body, 8)?;
                self.pause(field(2)?);
            }
            id::TURBO_SPEED => {
                let (pilot, sync) = (field(2)?, [field(2)?, field(2)?]);
                let lengths = [field(2)?, field(2)?];
                self.tone(pilot, field(2)?)?;
                sync.into_iter()
                    .try_for_each(|clocks| self.tone(clocks, 1))?;
                self.data(lengths, block.body, field(1)?)?;
                self.pause(field(2)?);
            }
            id::TONE => self.tone(field(2)?, field(2)?)?,
            id::PULSES => {
                for &word in block.body.as_chunks().0 {
                    self.tone(u16::from_le_bytes(word).into(), 1)?;
                }
            }
            id::PURE_DATA => {
                self.data([field(2)?, field(2)?], block.body, field(1)?)?;
                self.pause(field(2)?);
            }
            id::DIRECT_RECORDING => {
                let (clocks, pause_ms) = (field(2)?, field(2)?);
                used_bits(block.body, field(1)?).try_for_each(|level| self.hold(level, clocks))?;
                self.pause(pause_ms);
            }
            id::PAUSE => self.pause(field(2)?),
            _ => {}
        }
        Some(())
    }

    /// Moves what has been played to the tape. Returns the T-states of silence after it.
    pub(super) fn flush(&mut self, tape: &mut Tape) -> u64 {
        if self.level() {
            self.edges.push(self.clock);
        }
        if self.steps >= MAX_STEPS && !self.edges.is_empty() {
            tape.warnings
                .push("the tape has too many loose pulses; the last are left out".into());
        }
        let mut edges = std::mem::take(&mut self.edges);
        edges.iter_mut().for_each(|edge| *edge = t_states(*edge));
        let end = t_states(std::mem::take(&mut self.clock));

        let mut rest = &edges[..];
        let mut time = 0;
        for (program, start, last_pulse) in programs_in(&edges) {
            tape.push_edges(
                time,
                &rest[..rest.partition_point(|&edge| edge < start) & !1],
            );
            tape.push(program);
            time = last_pulse + T_STATES_PER_MS / 2;
            rest = &rest[rest
                .partition_point(|&edge| edge <= last_pulse)
                .next_multiple_of(2)..];
        }
        tape.push_edges(time, rest);
        end - edges.last().unwrap_or(&0)
    }
}

fn t_states(clocks: u64) -> u64 {
    clocks * (T_STATES_PER_SECOND / 250_000) / (CLOCKS_PER_SECOND / 250_000)
}

fn used_bits(bytes: &[u8], last_bits: usize) -> impl Iterator<Item = bool> + '_ {
    bits(bytes).take((bytes.len() * 8).saturating_sub(8 - last_bits.clamp(1, 8)))
}

fn programs_in(edges: &[u64]) -> Vec<(Program, u64, u64)> {
    let mut decoder = Decoder::default();
    let rising = edges.iter().step_by(2);
    let mut heard: Vec<_> = rising
        .filter_map(|&time| decoder.edge(time, true))
        .collect();
    heard.extend(decoder.finish());
    heard
        .into_iter()
        .map(|heard| (heard.program, heard.start, heard.end))
        .collect()
}
