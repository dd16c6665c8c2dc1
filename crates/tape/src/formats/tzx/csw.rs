//! The CSW block: a recording, kept as the number of samples from each edge to the next.

use std::io::{BufReader, Read};

use flate2::read::ZlibDecoder;

use super::blocks::{Block, CLOCKS_PER_SECOND, Fields};
use super::pulses::Pulses;
use crate::Error;

const PLAIN: usize = 1;
const DEFLATED: usize = 2;
/// A level that holds for this long is silence, whichever way up the recording is.
const SILENCE_CLOCKS: u64 = CLOCKS_PER_SECOND / 10;
const LONGEST_CLOCKS: u64 = 600 * CLOCKS_PER_SECOND;

pub(super) fn play(block: &Block, pulses: &mut Pulses) -> Result<(), Error> {
    let mut fields = Fields(block.body);
    // The last is a count of pulses, which the data shows too.
    let [
        Some(pause_ms),
        Some(sample_rate @ 1..),
        Some(compression),
        Some(_),
    ] = [2, 3, 1, 4].map(|bytes| fields.number(bytes))
    else {
        return Err(block.makes_no_sense());
    };
    let data: &mut dyn Read = match compression {
        PLAIN => &mut fields.0,
        DEFLATED => &mut ZlibDecoder::new(fields.0),
        _ => return Err(block.makes_no_sense()),
    };
    play_runs(BufReader::new(data), sample_rate as u64, pulses);
    pulses.pause(pause_ms);
    Ok(())
}

/// Each run is a byte, or a zero and then four.
fn play_runs(mut data: impl Read, sample_rate: u64, pulses: &mut Pulses) -> Option<()> {
    let mut remainder = 0;
    loop {
        let mut run = [0; 4];
        data.read_exact(&mut run[..1]).ok()?;
        if run[0] == 0 {
            data.read_exact(&mut run).ok()?;
        }
        let scaled = u64::from(u32::from_le_bytes(run)) * CLOCKS_PER_SECOND + remainder;
        let clocks = (scaled / sample_rate).min(LONGEST_CLOCKS);
        remainder = scaled % sample_rate;
        let level = !pulses.level() && clocks < SILENCE_CLOCKS;
        if level == pulses.level() {
            pulses.spend()?;
        }
        pulses.hold(level, clocks as usize)?;
    }
}
