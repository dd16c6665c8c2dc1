//! The add-ons' part of a saved state.
//!
//! The first byte is the layout's version. Numbers are little-endian, and a flag is 0 or 1. A
//! later layout gets a new version, and this one stays readable.
//!
//! | Bytes | Version 1 |
//! |---|---|
//! | 2 | The fitted add-ons, a bit each |
//! | 3 | Chroma's control byte, the joystick, the ZXpand's answer |
//! | 2 × 25 | The ZonX, then the Quicksilva: registers (16), selected, envelope's start (8) |
//! | 50 | The printer: control, latches, steps (8), clock (8), row (32) |
//! | 1 | A flag: the watch follows |
//! | 41 | The watch, in the order of its fields. No need is add-on $FF |
//!
//! Version 2 is written only for add-ons that version 1 can't hold. It is version 1 with more
//! add-ons and conditions, and then:
//!
//! | Bytes | Version 2 |
//! |---|---|
//! | 2 | If there is a watch, the rest of its fields |
//! | 1 | The number of boards with a ROM |
//! | 8 each | A board: its circuit, its ROM's address (2), size in K, and CRC-32 (4) |
//! | 1,026 or 3 | For a Memotech HRG: mode, a flag, RAM. For a Quicksilva: a flag, the next address |
//! | 1 | A flag: the ZXpand's controller follows, as `zxpand/stored.rs` lays it out |

use crate::ay::{self, Ay};
use crate::hi_res::QUICKSILVA_RAM;
use crate::printer::{BELT_STEPS, Printer};
use crate::watch::Watch;
use crate::zxpand::Controller;
use crate::{
    Addon, Addons, BoardRom, Circuit, Condition, Fitted, HiRes, Joystick, KnownBoard, Need, News,
};

const VERSION: u8 = 2;
const NO_NEED: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    #[error("its add-ons were saved by a later zeddy")]
    Newer,
    #[error("its add-ons are damaged")]
    Damaged,
}

impl Addons {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.oldest_version()];
        bytes.extend(self.fitted.bits().to_le_bytes());
        bytes.extend([
            self.chroma_control,
            self.joystick.bits(),
            self.zxpand_answer,
        ]);
        for chip in &self.sound_chips {
            bytes.extend(chip.registers);
            bytes.push(chip.selected);
            bytes.extend(chip.envelope_started_at.to_le_bytes());
        }
        bytes.extend([self.printer.control, self.printer.latches]);
        bytes.extend(self.printer.steps.to_le_bytes());
        bytes.extend(self.printer.clock.to_le_bytes());
        bytes.extend(self.printer.row);
        bytes.push(self.watch.is_some().into());
        if let Some(watch) = &self.watch {
            bytes.push(watch.need.map_or(NO_NEED, |need| need.addon as u8));
            bytes.extend(watch.need.map_or(0, |need| need.clock).to_le_bytes());
            bytes.push(watch.need.map_or(0, |need| need.condition as u8));
            bytes.extend(watch.plugged.bits().to_le_bytes());
            bytes.extend(watch.news.plugged.bits().to_le_bytes());
            bytes.extend([watch.news.printer_missed, watch.printer_sought].map(u8::from));
            bytes.extend([watch.low_writes, watch.high_writes]);
            bytes.extend(watch.high_pages_written.to_le_bytes());
            bytes.extend(watch.low_pages_shown.to_le_bytes());
            bytes.push(watch.low_ram_is_bitmap.into());
            bytes.extend(watch.qs_selected_at.to_le_bytes());
            bytes.extend(watch.qs_registers_written.to_le_bytes());
            bytes.push(watch.may_add_high_ram.into());
            bytes.extend(watch.low_bytes_shown.to_le_bytes());
            bytes.extend(watch.last_lost_write.to_le_bytes());
            bytes.push(watch.block_writes);
        }
        if self.oldest_version() > 1 {
            if let Some(watch) = &self.watch {
                bytes.extend([watch.mirrored_writes, watch.has_seen_interrupts_on.into()]);
            }
            self.store_boards(&mut bytes);
            bytes.push(self.zxpand.is_some().into());
            self.zxpand.iter().for_each(|it| it.store(&mut bytes));
        }
        bytes
    }

    fn store_boards(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.board_roms.len() as u8);
        for rom in &self.board_roms {
            bytes.push(rom.circuit as u8);
            bytes.extend(rom.address.to_le_bytes());
            bytes.push((rom.image.len() / 1024) as u8);
            bytes.extend(rom.checksum.to_le_bytes());
        }
        match &self.hi_res {
            Some(HiRes::Memotech {
                mode,
                is_at_top,
                ram,
            }) => {
                bytes.extend([*mode, u8::from(*is_at_top)]);
                bytes.extend(**ram);
            }
            Some(HiRes::Quicksilva { is_on, next }) => {
                bytes.push(u8::from(*is_on));
                bytes.extend(next.to_le_bytes());
            }
            Some(HiRes::G007) | None => {}
        }
    }

    /// The first version that can hold all this.
    fn oldest_version(&self) -> u8 {
        let is_newer = |addon: Addon| addon as u8 > Addon::HighRam as u8;
        let is_newer_watch = |watch: &Watch| {
            let is_newer = |it: Need| is_newer(it.addon) || it.condition > Condition::RunsDiffer;
            watch.mirrored_writes != 0
                || watch.has_seen_interrupts_on
                || watch.need.is_some_and(is_newer)
        };
        1 + u8::from(
            self.zxpand.is_some()
                || !self.board_roms.is_empty()
                || self.fitted.iter().any(is_newer)
                || self.watch.as_ref().is_some_and(is_newer_watch),
        )
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StoredError> {
        match bytes.split_first() {
            Some((&version @ 1..=VERSION, rest)) => Reader(rest)
                .addons(version)
                .filter(|addons| addons.oldest_version() == version)
                .ok_or(StoredError::Damaged),
            Some((&version, _)) if version > VERSION => Err(StoredError::Newer),
            _ => Err(StoredError::Damaged),
        }
    }
}

/// What is left to read. Each method gives `None` for too few bytes or an impossible value.
pub(crate) struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn addons(mut self, version: u8) -> Option<Addons> {
        let mut addons = Addons {
            fitted: self.fitted()?,
            chroma_control: self.byte()?,
            joystick: self.joystick()?,
            zxpand_answer: self.byte()?,
            sound_chips: [self.chip()?, self.chip()?],
            printer: self.printer()?,
            watch: self.optional(Self::watch)?,
            ..Addons::default()
        };
        if version > 1 {
            if let Some(watch) = &mut addons.watch {
                (watch.mirrored_writes, watch.has_seen_interrupts_on) =
                    (self.byte()?, self.flag()?);
            }
            self.boards(&mut addons)?;
            addons.zxpand = self.optional(Controller::read)?.map(Box::new);
        }
        let colour_is_possible = addons.fitted.has(Addon::Chroma) || addons.chroma_control == 0;
        (self.0.is_empty() && colour_is_possible).then_some(addons)
    }

    /// Their ROMs are blank until [`Addons::restore_boards`].
    fn boards(&mut self, addons: &mut Addons) -> Option<()> {
        for _ in 0..self.byte()? {
            let (circuit, address) = (self.byte()?, self.word()?);
            let blank = vec![0; usize::from(self.byte()?) * 1024];
            let mut rom = match KnownBoard::ALL
                .iter()
                .find(|it| it.circuit as u8 == circuit)?
            {
                board if board.circuit == Circuit::None => BoardRom::at(&blank, address).ok()?,
                board => BoardRom::on_board(&blank, board)
                    .ok()
                    .filter(|it| it.address == address)?,
            };
            rom.checksum = u32::from_le_bytes(self.array()?);
            addons.board_roms.push(rom);
        }
        addons.hi_res = addons
            .board_roms
            .iter()
            .find_map(|rom| HiRes::new(rom.circuit));
        match &mut addons.hi_res {
            Some(HiRes::Memotech {
                mode,
                is_at_top,
                ram,
            }) => {
                (*mode, *is_at_top, **ram) = (self.byte()?, self.flag()?, self.array()?);
            }
            Some(HiRes::Quicksilva { is_on, next }) => {
                *is_on = self.flag()?;
                *next = self.word().filter(|it| QUICKSILVA_RAM.contains(it))?;
            }
            Some(HiRes::G007) | None => {}
        }
        Some(())
    }

    fn chip(&mut self) -> Option<Ay> {
        let chip = Ay {
            registers: self.array()?,
            selected: self.byte()?,
            envelope_started_at: self.long()?,
        };
        chip.registers
            .iter()
            .zip(ay::WIDTHS)
            .all(|(value, width)| value & !width == 0)
            .then_some(chip)
    }

    fn printer(&mut self) -> Option<Printer> {
        Some(Printer {
            control: self.byte()?,
            latches: self.byte()?,
            steps: self.long().filter(|&steps| steps < BELT_STEPS)?,
            clock: self.long()?,
            row: self.array()?,
        })
    }

    fn watch(&mut self) -> Option<Watch> {
        Some(Watch {
            need: match (self.byte()?, self.long()?, self.condition()?) {
                (NO_NEED, 0, Condition::None) => None,
                (number, clock, condition) => Some(Need {
                    addon: Addon::ALL
                        .into_iter()
                        .find(|&addon| addon as u8 == number)?,
                    clock,
                    condition,
                }),
            },
            plugged: self.fitted()?,
            news: News {
                plugged: self.fitted()?,
                printer_missed: self.flag()?,
            },
            printer_sought: self.flag()?,
            low_writes: self.byte()?,
            high_writes: self.byte()?,
            high_pages_written: self.word()?,
            low_pages_shown: u32::from_le_bytes(self.array()?),
            low_ram_is_bitmap: self.flag()?,
            qs_selected_at: self.long()?,
            qs_registers_written: self.word()?,
            may_add_high_ram: self.flag()?,
            low_bytes_shown: self.word()?,
            last_lost_write: self.word()?,
            block_writes: self.byte()?,
            ..Watch::default()
        })
    }

    fn condition(&mut self) -> Option<Condition> {
        use Condition::{FindsSync, GivesUp, None, ReadsBack, RunsDiffer};
        let number = usize::from(self.byte()?);
        [None, RunsDiffer, ReadsBack, GivesUp, FindsSync]
            .get(number)
            .copied()
    }

    fn fitted(&mut self) -> Option<Fitted> {
        Fitted::from_bits(self.word()?)
    }

    fn joystick(&mut self) -> Option<Joystick> {
        let bits = self.byte()?;
        Some(Joystick::from_bits(bits)).filter(|joystick| joystick.bits() == bits)
    }

    /// A flag, and if it is set, what `read` reads.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.flag()? {
            read(self).map(Some)
        } else {
            Some(None)
        }
    }

    pub fn word(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.byte().filter(|&byte| byte <= 1).map(|byte| byte == 1)
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn long(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*array)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Access, AddonOutputs};

    /// Add-ons in the midst of everything.
    fn busy() -> Addons {
        let (mut addons, mut outputs) = (
            Addons::new("chroma,printer".parse().unwrap()),
            AddonOutputs::default(),
        );
        let at = |address, clock| Access {
            address,
            clock,
            from_program: true,
        };
        addons.watch(true);
        addons.move_joystick(Joystick::UP | Joystick::FIRE);
        let writes = [
            (0x7FEF, 0x35),
            (0xE007, 0xA0),
            (0xDF, 13),
            (0x0F, 0xFE),
            (0xFB, 0x80),
            (0xFB, 0x02),
        ];
        for ((port, value), place) in writes.into_iter().zip(1..) {
            addons.output(at(port, place * 30_000), value, &mut outputs);
        }
        for (address, value, clock) in [
            (0x7FFF, 2, 200_000),
            (0x7FFE, 9, 200_100),
            (0x8400, 1, 200_200),
            (0x2000, 1, 200_300),
        ] {
            addons.write(at(address, clock), value, false, &mut outputs);
        }
        addons.notice_ram_shown(0x21, 32, false);
        addons
    }

    #[test]
    fn version_1_is_read_and_written_as_it_always_was() {
        let hex: String = busy()
            .to_bytes()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(
            hex,
            concat!(
                "01c00c351877000000000000000000000000000e00000dc0d4010000000000000009000000",
                "000000000000000000000200000000000000000200602200000000000020bf020000000000",
                "ffe000000000000000000000000000000000000000000000000000000000000001006c0e03",
                "000000000001800480040000010102000200000000400d0300000000000400012000002001"
            )
        );
        assert_eq!(Addons::from_bytes(&busy().to_bytes()), Ok(busy()));
    }

    #[test]
    fn damage_is_refused_or_else_kept_exactly() {
        let good = busy().to_bytes();
        for length in 0..good.len() {
            assert_eq!(
                Addons::from_bytes(&good[..length]),
                Err(StoredError::Damaged)
            );
        }
        assert_eq!(
            Addons::from_bytes(&[&good[..], &[0]].concat()),
            Err(StoredError::Damaged)
        );
        assert_eq!(Addons::from_bytes(&[VERSION + 1]), Err(StoredError::Newer));
        for bit in 0..good.len() * 8 {
            let mut bytes = good.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Ok(addons) = Addons::from_bytes(&bytes) {
                assert_eq!(addons.to_bytes(), bytes);
                addons.paper(300_000, &AddonOutputs::default());
            }
        }
    }
}
