//! The add-ons' part of a saved state.
//!
//! The first byte is the layout's version. Version 3, the one that is written, is [`Chunks`]: one
//! for each add-on that has any state, by its name, and those named here.

mod boards;
mod old;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::addon::{Addon, Fitted};
use crate::chunks::{ChunkError, Chunks};
use crate::connector::Addons;
use crate::devices::Devices;
use crate::fields::Fields;
use crate::joystick::Joystick;
use crate::watch::{Condition, Need, News, Watch};

const VERSION: u8 = 3;
const FITTED: &str = "fitted";
const JOYSTICK: &str = "joystick";
const BOARDS: &str = "boards";
const WATCH: &str = "watch";
const DAMAGED: ChunkError = ChunkError::Impossible("add-ons");

/// Users' files hold these fields, in this order. Add-ons go by their names.
#[derive(Serialize, Deserialize)]
struct StoredWatch {
    need: Option<(String, u64, Condition)>,
    plugged: Vec<String>,
    newly_plugged: Vec<String>,
    printer_missed: bool,
    may_add_high_ram: bool,
    is_suspended: bool,
    kept_writes: BTreeMap<u16, u8>,
}

impl Addons {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut chunks = Chunks::default();
        chunks.put(FITTED, &names(self.fitted));
        chunks.put(JOYSTICK, &self.joystick.bits());
        if !self.board_roms.is_empty() {
            chunks.put(BOARDS, &boards::store(self));
        }
        if let Some(watch) = &self.watch {
            chunks.put(WATCH, &store_watch(watch));
        }
        self.devices.store(&mut chunks);
        [vec![VERSION], chunks.to_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ChunkError> {
        let addons = match bytes.split_first() {
            Some((&VERSION, rest)) => Self::from_chunks(Chunks::from_bytes(rest).ok_or(DAMAGED)?)?,
            Some((&version @ 1..VERSION, rest)) => old::read(version, rest).ok_or(DAMAGED)?,
            _ => return Err(DAMAGED),
        };
        let is_possible = addons.devices.is_possible(addons.fitted);
        is_possible.then_some(addons).ok_or(DAMAGED)
    }

    fn from_chunks(mut chunks: Chunks) -> Result<Self, ChunkError> {
        let mut addons = Self {
            fitted: fitted(chunks.require(FITTED)?)?,
            joystick: Joystick::from_bits(chunks.require(JOYSTICK)?),
            watch: chunks.take(WATCH)?.map(read_watch).transpose()?,
            devices: Devices::take_from(&mut chunks)?,
            ..Self::default()
        };
        if let Some(bytes) = chunks.take::<Vec<u8>>(BOARDS)? {
            Fields::read_all(&bytes, |fields| boards::read(fields, &mut addons)).ok_or(DAMAGED)?;
        }
        chunks.finish().map(|()| addons)
    }
}

fn store_watch(watch: &Watch) -> StoredWatch {
    let need = |need: Need| (need.addon.name().into(), need.clock, need.condition);
    StoredWatch {
        need: watch.need.map(need),
        plugged: names(watch.plugged),
        newly_plugged: names(watch.news.plugged),
        printer_missed: watch.news.printer_missed,
        may_add_high_ram: watch.may_add_high_ram,
        is_suspended: watch.is_suspended,
        kept_writes: BTreeMap::clone(&watch.kept_writes),
    }
}

fn read_watch(stored: StoredWatch) -> Result<Watch, ChunkError> {
    let need = |(name, clock, condition)| {
        addon(name).map(|addon| Need {
            addon,
            clock,
            condition,
        })
    };
    Ok(Watch {
        need: stored.need.map(need).transpose()?,
        plugged: fitted(stored.plugged)?,
        news: News {
            plugged: fitted(stored.newly_plugged)?,
            printer_missed: stored.printer_missed,
        },
        may_add_high_ram: stored.may_add_high_ram,
        is_suspended: stored.is_suspended,
        kept_writes: stored.kept_writes.into(),
    })
}

fn names(fitted: Fitted) -> Vec<String> {
    fitted.iter().map(|addon| addon.name().into()).collect()
}

fn fitted(names: Vec<String>) -> Result<Fitted, ChunkError> {
    names.into_iter().map(addon).collect()
}

fn addon(name: String) -> Result<Addon, ChunkError> {
    let found = Addon::ALL.into_iter().find(|addon| addon.name() == name);
    found.ok_or(ChunkError::Unknown(name))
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

    /// What `busy` gave when version 1 was written.
    #[test]
    fn version_1_is_read_but_for_the_writes_that_it_did_not_keep() {
        let hex = concat!(
            "01c00c351877000000000000000000000000000e00000dc0d4010000000000000009000000",
            "000000000000000000000200000000000000000200602200000000000020bf020000000000",
            "ffe000000000000000000000000000000000000000000000000000000000000001006c0e03",
            "000000000001800480040000010102000200000000400d0300000000000400012000002001"
        );
        let byte = |place| u8::from_str_radix(&hex[place..][..2], 16).unwrap();
        let bytes = Vec::from_iter((0..hex.len()).step_by(2).map(byte));
        let mut expected = busy();
        expected.watch.as_mut().unwrap().kept_writes = Default::default();
        // It had one place for the last write of any area.
        expected.devices.high_ram.writes = expected.devices.low_ram.writes.clone();
        expected.devices.top_ram.writes = expected.devices.low_ram.writes.clone();
        expected.devices.top_ram.writes.count = 0;
        assert_eq!(Addons::from_bytes(&bytes), Ok(expected));
        for length in 0..bytes.len() {
            assert_eq!(Addons::from_bytes(&bytes[..length]), Err(DAMAGED));
        }
    }

    #[test]
    fn an_add_on_or_a_chunk_of_a_later_zeddy_is_named() {
        let chunks = Chunks::from_bytes(&busy().to_bytes()[1..]).unwrap();
        for (tag, name) in [(FITTED, "speech"), ("mouse", "mouse")] {
            let mut chunks = chunks.clone();
            chunks.put(tag, &vec![name]);
            let error = ChunkError::Unknown(name.into());
            assert_eq!(Addons::from_chunks(chunks), Err(error));
        }
    }

    #[test]
    fn damage_is_refused_or_else_harmless() {
        let good = busy().to_bytes();
        assert_eq!(Addons::from_bytes(&good), Ok(busy()));
        for length in 0..good.len() {
            assert_eq!(Addons::from_bytes(&good[..length]), Err(DAMAGED));
        }
        assert_eq!(
            Addons::from_bytes(&[&good[..], &[0]].concat()),
            Err(DAMAGED)
        );
        for bit in 0..good.len() * 8 {
            let mut bytes = good.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Ok(addons) = Addons::from_bytes(&bytes) {
                addons.paper(300_000, &AddonOutputs::default());
                assert_eq!(Addons::from_bytes(&addons.to_bytes()), Ok(addons));
            }
        }
    }
}
