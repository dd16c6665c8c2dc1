//! .tzx: a tape as blocks that describe its pulses. A ZX81 program is one generalized
//! data block; other kinds of block may carry data for a program's own loader.

mod blocks;
mod csw;
mod generalized;
mod order;
mod pulses;
mod writer;

use crate::recognise::{Claim, Saved};
use crate::{Error, Tape, name};
pub(super) use blocks::SIGNATURE;
use blocks::{Block, Fields, id};
use generalized::Generalized;
use order::Order;
use pulses::Pulses;
pub(super) use writer::write;

const HEADER_BYTES: usize = SIGNATURE.len() + 2;
const MAX_NOTES: usize = 100;

pub(super) fn read(file: &[u8], file_name: &str) -> Result<Tape, Error> {
    if file.len() < HEADER_BYTES {
        return Err(Error::cut_off("the .tzx header", file.len(), HEADER_BYTES));
    }
    let mut builder = TapeBuilder {
        tape: Tape::default(),
        pulses: Pulses::default(),
        default_name: name::from_file_name(file_name),
        refusal: Error::NoProgramIn(".tzx tape"),
    };
    let (mut order, rest) = Order::of(file, HEADER_BYTES);
    let mut faults: Vec<_> = order
        .by_ref()
        .filter_map(|block| builder.take(&block).err())
        .take(MAX_NOTES)
        .collect();
    builder.pulses.flush(&mut builder.tape);
    builder.tape.warnings.extend(order.warning());
    faults.extend(builder.fault_in_remains(rest, file.len() - rest.len()));
    builder.tape.despite(faults, builder.refusal)
}

struct TapeBuilder {
    tape: Tape,
    pulses: Pulses,
    default_name: Vec<u8>,
    /// What to say if no program turns up.
    refusal: Error,
}

impl TapeBuilder {
    /// What is wrong with the end of a file, where there are bytes that make no whole block.
    fn fault_in_remains(&self, mut rest: &[u8], offset: usize) -> Option<Error> {
        let (&block_id, is_first) = (rest.first()?, self.tape.programs().is_empty());
        if id::is_spectrum_data(block_id) && is_first {
            return Some(Error::Spectrum);
        }
        // After a program, an unknown block is padding.
        let fault = Block::next(&mut rest, offset).err();
        let fault = fault.filter(|_| id::is_known(block_id) || is_first)?;
        let body = rest.get(5..).filter(|_| block_id == id::GENERALIZED);
        let bytes = body.and_then(|body| Generalized::parse(body)?.zx81_bytes());
        let saved = bytes.and_then(|bytes| Saved::named_or_bare(bytes, Claim::None));
        Some(fault.leaving(saved.and_then(|saved| saved.whole_lines(&self.default_name))))
    }

    fn take(&mut self, block: &Block) -> Result<(), Error> {
        if id::is_spectrum_data(block.id) {
            self.refusal = Error::Spectrum;
            // A ZX81 tape opens with a ZX81 program, so there is no one to play this to.
            if self.tape.programs().is_empty() {
                return Ok(());
            }
        }
        match block.id {
            id::GENERALIZED => return self.take_generalized(block),
            id::TEXT => self.note("", block.body),
            id::ARCHIVE_INFO => _ = self.take_archive_info(Fields(block.body)),
            id::CSW => csw::play(block, &mut self.pulses)?,
            _ => _ = self.pulses.play_block(block),
        }
        Ok(())
    }

    fn take_generalized(&mut self, block: &Block) -> Result<(), Error> {
        let parsed = Generalized::parse(block.body).filter(|parsed| parsed.is_whole);
        if let Some(bytes) = parsed.as_ref().and_then(Generalized::zx81_bytes) {
            self.take_bytes(bytes)?;
        } else if let Some(parsed) = parsed.as_ref().filter(|parsed| parsed.fills_block) {
            parsed.play(&mut self.pulses);
        } else if let Some(bytes) = generalized::draft_bytes(block.body) {
            return self.take_bytes(&bytes);
        } else {
            return Err(block.makes_no_sense());
        }
        self.pulses
            .pause(parsed.map_or(0, |parsed| parsed.pause_ms));
        Ok(())
    }

    fn take_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let silence = self.pulses.flush(&mut self.tape);
        // After a program, what LOAD could not take may be meant for that program's loader.
        let is_first = self.tape.programs().is_empty();
        let saved = if is_first {
            Saved::named_or_bare(bytes, Claim::Tape)
        } else {
            Saved::named(bytes, Claim::Tape)
        };
        if let Some(saved) = saved {
            let (program, tail) = saved.program(&self.default_name)?;
            self.tape.push_with_tail(program, tail);
        } else if !self.tape.push_if_zx80(&self.default_name, bytes) {
            self.tape.push_silence(silence);
            self.tape.push_data(bytes);
        }
        Ok(())
    }

    fn take_archive_info(&mut self, mut fields: Fields) -> Option<()> {
        const LABELS: [&str; 9] = [
            "Title: ",
            "Publisher: ",
            "Author: ",
            "Year: ",
            "Language: ",
            "Type: ",
            "Price: ",
            "Loader: ",
            "Origin: ",
        ];
        for _ in 0..fields.number(1)? {
            let label = LABELS.get(fields.number(1)?).unwrap_or(&"");
            let length = fields.number(1)?;
            self.note(label, fields.bytes(length)?);
        }
        Some(())
    }

    fn note(&mut self, label: &str, latin1: &[u8]) {
        let printable = |&byte: &u8| {
            Some(char::from(byte))
                .filter(|c| !c.is_control())
                .unwrap_or(' ')
        };
        let text: String = latin1.iter().map(printable).collect();
        if !text.trim().is_empty() && self.tape.notes.len() < MAX_NOTES {
            self.tape.notes.push(format!("{label}{}", text.trim()));
        }
    }
}
