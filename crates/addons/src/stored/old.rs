//! Versions 1 and 2 of the add-ons' part of a saved state, which are only read.
//!
//! | Bytes | Version 1 |
//! |---|---|
//! | 2 | The fitted add-ons, a bit each |
//! | 3 | Chroma's control byte, the joystick, the ZXpand's answer |
//! | 2 × 25 | The ZonX, then the Quicksilva: registers (16), selected, envelope's start (8) |
//! | 50 | The printer: control, latches, steps (8), clock (8), row (32) |
//! | 1 | A flag: the watch follows |
//! | 41 | The watch and the detectors, as [`watch`] reads them |
//!
//! | Bytes | Version 2 goes on |
//! |---|---|
//! | 2 | If there is a watch, the detectors of `topram` and `refresh-int` |
//! | | The boards with a ROM |
//! | 1 | A flag: the ZXpand's controller follows |

use super::boards;
use crate::addon::{Addon, Fitted};
use crate::ay::Ay;
use crate::connector::Addons;
use crate::devices::Devices;
use crate::fields::Fields;
use crate::joystick::Joystick;
use crate::watch::{Condition, Need, News, Watch};
use crate::zxpand::Controller;

/// The add-ons by their numbers in these versions.
const NUMBERED: [Addon; 15] = {
    use Addon::*;
    [
        LowRam,
        M1Not,
        Wrx,
        Udg,
        Chr128,
        QsCharacters,
        Chroma,
        Zonx,
        QsSound,
        Kempston,
        Zxpand,
        Printer,
        HighRam,
        TopRam,
        RefreshInt,
    ]
};
const NO_NEED: u8 = 0xFF;

pub(super) fn read(version: u8, bytes: &[u8]) -> Option<Addons> {
    Fields::read_all(bytes, |fields| {
        let mut addons = Addons::new(fitted(fields)?);
        let devices = &mut addons.devices;
        devices.chroma.control = fields.byte()?;
        addons.joystick = Joystick::from_bits(fields.byte()?);
        devices.zxpand.answer = fields.byte()?;
        (devices.zonx.chip, devices.qs_sound.chip) = (chip(fields)?, chip(fields)?);
        let printer = &mut devices.printer;
        [printer.control, printer.latches] = fields.array()?;
        (printer.steps, printer.clock) = (fields.long()?, fields.long()?);
        printer.row = fields.array()?;
        addons.watch = fields.optional(|fields| watch(fields, devices))?;
        if version > 1 {
            if addons.watch.is_some() {
                devices.top_ram.writes.count = fields.byte()?;
                devices.refresh_int.is_tried = fields.flag()?;
            }
            boards::read(fields, &mut addons)?;
            addons.devices.zxpand.controller = fields.optional(Controller::read)?.map(Box::new);
        }
        Some(addons)
    })
}

fn chip(fields: &mut Fields) -> Option<Ay> {
    Some(Ay {
        registers: fields.array()?,
        selected: fields.byte()?,
        envelope_started_at: fields.long()?,
    })
}

fn watch(fields: &mut Fields, devices: &mut Devices) -> Option<Watch> {
    let mut watch = Watch {
        need: match (fields.byte()?, fields.long()?, condition(fields)?) {
            (NO_NEED, ..) => None,
            (number, clock, condition) => Some(Need {
                addon: *NUMBERED.get(usize::from(number))?,
                clock,
                condition,
            }),
        },
        plugged: fitted(fields)?,
        news: News {
            plugged: fitted(fields)?,
            printer_missed: fields.flag()?,
        },
        ..Watch::default()
    };
    devices.printer.was_sought = fields.flag()?;
    [devices.low_ram.writes.count, devices.high_ram.writes.count] = fields.array()?;
    // A bit for each 1K from $8000 up in which a write was lost.
    if fields.word()? == 0b10 {
        devices.qs_characters.writes = devices.high_ram.writes.count;
    }
    devices.shapes.low_pages_shown = u32::from_le_bytes(fields.array()?);
    devices.low_ram.is_shown = devices.shapes.low_pages_shown != 0;
    devices.shapes.low_ram_is_bitmap = fields.flag()?;
    devices.qs_sound.selected_at = fields.long()?;
    devices.qs_sound.registers_written = fields.word()?;
    watch.may_add_high_ram = fields.flag()?;
    devices.shapes.low_bytes_shown = fields.word()?;
    let last_block = (fields.word()?, fields.byte()?);
    for writes in [
        &mut devices.low_ram.writes,
        &mut devices.high_ram.writes,
        &mut devices.top_ram.writes,
    ] {
        (writes.last_address, writes.in_block) = last_block;
    }
    Some(watch)
}

fn condition(fields: &mut Fields) -> Option<Condition> {
    use Condition::{FindsSync, GivesUp, None, ReadsBack, RunsDiffer};
    let number = usize::from(fields.byte()?);
    [None, RunsDiffer, ReadsBack, GivesUp, FindsSync]
        .get(number)
        .copied()
}

fn fitted(fields: &mut Fields) -> Option<Fitted> {
    let bits = fields.word()?;
    let numbered = (0..).zip(NUMBERED);
    let fitted = numbered.filter(|(number, _)| bits >> number & 1 != 0);
    Some(fitted.map(|(_, addon)| addon).collect())
}
