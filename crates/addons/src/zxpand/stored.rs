//! The controller's part of a saved state, which is its fields in order.
//!
//! The files are left out, as a real card's would be: a resumed run finds the folder as it is then.
//! Text and bytes of no fixed size follow their length, in 4 bytes.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::files::{Files, OpenFile, Slot};
use super::{BUFFER_SIZE, Controller};
use crate::fields::Fields;

impl Serialize for Controller {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        self.store(&mut bytes);
        bytes.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Controller {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Vec::<u8>::deserialize(deserializer)?;
        Fields::read_all(&bytes, Self::read).ok_or_else(|| D::Error::custom("impossible"))
    }
}

impl Controller {
    fn store(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.buffer);
        bytes.extend(self.write_at.to_le_bytes());
        bytes.extend(self.read_at.unwrap_or(u16::MAX).to_le_bytes());
        bytes.extend(self.eeprom);
        bytes.extend(self.joystick_keys);
        bytes.extend([
            u8::from(self.overlay_is_off),
            u8::from(self.ram_is_high),
            u8::from(self.stops_program) | u8::from(self.has_long_blocks) << 1,
            u8::from(self.serves_basic),
        ]);
        store_run(bytes, self.parameter.as_bytes());
        bytes.extend(
            [self.loading.start, self.loading.end]
                .map(u16::to_le_bytes)
                .concat(),
        );
        bytes.extend((self.listing.len() as u32).to_le_bytes());
        for (name, size) in self.listing.iter() {
            store_run(bytes, name.as_bytes());
            bytes.extend(size.unwrap_or(u32::MAX).to_le_bytes());
        }
        store_run(bytes, self.files.current.as_bytes());
        bytes.push(self.files.open.is_some().into());
        if let Some(open) = &self.files.open {
            store_run(bytes, open.path.as_bytes());
            bytes.extend(open.position.to_le_bytes());
            bytes.push(open.written.is_some().into());
            open.written.iter().for_each(|it| store_run(bytes, it));
        }
    }

    pub(crate) fn read(reader: &mut Fields) -> Option<Self> {
        let mut controller = Self::new(Slot::default());
        controller.buffer = reader.array()?;
        controller.write_at = reader.word()?;
        controller.read_at = Some(reader.word()?).filter(|&place| place != u16::MAX);
        controller.eeprom = reader.array()?;
        controller.joystick_keys = reader.array()?;
        controller.overlay_is_off = reader.flag()?;
        controller.ram_is_high = reader.flag()?;
        let [reading] = reader.array().filter(|&[bits]: &[u8; 1]| bits < 4)?;
        (controller.stops_program, controller.has_long_blocks) =
            (reading & 1 != 0, reading & 2 != 0);
        controller.serves_basic = reader.flag()?;
        controller.parameter = text(reader)?;
        controller.loading = reader.word()?..reader.word()?;
        let listing = (0..count(reader)?).map(|_| {
            let name = text(reader)?;
            Some((name, Some(count(reader)?).filter(|&size| size != u32::MAX)))
        });
        controller.listing = Arc::new(listing.collect::<Option<_>>()?);
        controller.files = Files {
            current: text(reader)?,
            open: reader.optional(|reader| {
                Some(OpenFile {
                    path: text(reader)?,
                    position: count(reader)?,
                    written: reader.optional(run)?,
                })
            })?,
            ..Files::default()
        };
        let furthest = controller.write_at.max(controller.read_at.unwrap_or(0));
        (usize::from(furthest) < BUFFER_SIZE).then_some(controller)
    }
}

fn store_run(bytes: &mut Vec<u8>, run: &[u8]) {
    bytes.extend((run.len() as u32).to_le_bytes());
    bytes.extend(run);
}

fn count(reader: &mut Fields) -> Option<u32> {
    reader.array().map(u32::from_le_bytes)
}

fn run(reader: &mut Fields) -> Option<Vec<u8>> {
    (0..count(reader)?).map(|_| reader.byte()).collect()
}

fn text(reader: &mut Fields) -> Option<String> {
    String::from_utf8(run(reader)?)
        .ok()
        .filter(|it| it.is_ascii())
}
