//! What was heard in a recording, and the tape that the best of it makes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Error, Program, T_STATES_PER_SECOND, Tape, Timestamp, name};

/// An unbroken run of bits, with its times in T-states.
#[derive(Debug)]
pub(crate) struct Finding {
    pub(super) start: u64,
    pub(super) end: u64,
    /// Its level, which goes up by one for each doubling.
    pub(super) doublings: u8,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Program {
        program: Program,
        tail: Vec<u8>,
        /// The times of bits that were neither clearly 0 nor clearly 1.
        unclear_bits: Vec<u64>,
        /// Bits of noise at the two ends.
        stray_bits: usize,
    },
    /// The start of a program, without a sound end.
    Broken(Fault),
    /// Regular bits with no program's header.
    Data(Vec<u8>),
}

#[derive(Debug)]
pub(super) struct Fault {
    pub name: Vec<u8>,
    pub good_bytes: usize,
    pub expected_bytes: usize,
    pub at: u64,
    /// The signal went wrong, as opposed to stopping.
    pub garbled: bool,
    /// The lines before the fault.
    pub whole_lines: Option<Program>,
}

impl Fault {
    fn into_error(self) -> Error {
        let (what, fix) = if self.garbled {
            (
                "is garbled",
                "clean the tape head, adjust the volume and record it again",
            )
        } else {
            ("breaks off", "record it again, all the way to its end")
        };
        Error::Recording {
            at: Timestamp(self.at),
            problem: format!(
                "\"{}\" {what} after {} of its {} bytes; {fix}",
                name::to_text(&self.name),
                self.good_bytes,
                self.expected_bytes
            ),
        }
        .leaving(self.whole_lines)
    }
}

impl Finding {
    /// Orders rival accounts of one stretch of tape, best first.
    fn rank(&self) -> impl Ord + use<> {
        match &self.content {
            Content::Program {
                unclear_bits,
                stray_bits,
                ..
            } => (0, unclear_bits.len(), *stray_bits, Reverse(0)),
            Content::Broken(fault) => (1, 0, 0, Reverse(fault.good_bytes)),
            Content::Data(bytes) => (2, 0, 0, Reverse(bytes.len())),
        }
    }
}

/// Keeps the best account of each stretch of tape, in order of time.
fn best_of(mut findings: Vec<Finding>) -> impl Iterator<Item = Finding> {
    findings.sort_by_key(Finding::rank);
    let mut best = BTreeMap::<u64, Finding>::new();
    for finding in findings {
        let before = best.range(..=finding.end).next_back();
        if before.is_none_or(|(_, before)| before.end < finding.start) {
            best.insert(finding.start, finding);
        }
    }
    best.into_values()
}

/// Makes a tape of what all ears heard on all channels of a recording that is `length` long.
/// With no whole program, the error is the first fault.
pub(crate) fn assemble(findings: Vec<Finding>, length: u64) -> Result<Tape, Error> {
    /// A broken program's remains follow it at about this rate at the slowest.
    const REMAINS_T_PER_BYTE: u64 = T_STATES_PER_SECOND / 25;

    /// Compression leaves a faint, regular ripple in silence. Data is about as loud as programs.
    const FAINT_DOUBLINGS: u8 = 4;

    let is_program = |finding: &&Finding| !matches!(finding.content, Content::Data(_));
    let programs = findings.iter().filter(is_program);
    let faintest = programs.map(|finding| finding.doublings).min().unwrap_or(0);
    let mut tape = Tape::default();
    let mut faults = Vec::new();
    let (mut last_end, mut remains_until) = (0, 0);
    for Finding {
        start,
        end,
        doublings,
        content,
    } in best_of(findings)
    {
        match content {
            Content::Program {
                program,
                tail,
                unclear_bits,
                ..
            } => {
                if let Some(&first) = unclear_bits.first() {
                    tape.warnings.push(format!(
                        "at {} in the recording, \"{}\" has an unclear bit ({} in all); \
                         if it misbehaves, record it again",
                        Timestamp(first),
                        program.name_text(),
                        unclear_bits.len()
                    ));
                }
                tape.push_with_tail(program, &tail);
                remains_until = 0;
            }
            Content::Broken(fault) => {
                remains_until = start + fault.expected_bytes as u64 * REMAINS_T_PER_BYTE;
                faults.push(fault.into_error());
            }
            Content::Data(_) if faintest.saturating_sub(doublings) > FAINT_DOUBLINGS => continue,
            Content::Data(_) if start < remains_until => {}
            Content::Data(bytes) if tape.push_if_zx80(&name::from_text("ZX80"), &bytes) => {}
            Content::Data(bytes) => {
                faults.push(Error::Recording {
                    at: Timestamp(start),
                    problem: format!(
                        "there are {} bytes with no program's header; unless they are for a \
                         program's own loader, record again from before the start",
                        bytes.len()
                    ),
                });
                tape.push_silence(start - last_end);
                tape.push_data(&bytes);
            }
        }
        last_end = end;
    }
    let length = Timestamp(length);
    tape.despite(faults, Error::NoSignal { length })
}
