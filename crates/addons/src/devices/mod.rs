//! Each add-on, with its own detector.

mod chroma;
mod kempston;
pub(crate) mod printer;
mod ram;
mod shapes;
mod sound_boards;
mod timing;
mod zxpand;

pub use chroma::Colour;
pub use shapes::{QS_CHARACTERS, Shapes};

use crate::addon::Fitted;
use crate::chunks::{ChunkError, Chunks};
use crate::device::{Access, Clue, Device, UNDRIVEN, World};
use crate::watch::Watcher;

/// Makes [`Devices`], whose methods go through each in turn with no dynamic dispatch.
macro_rules! devices {
    ($($field:ident: $device:ty,)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Devices {
            $(pub $field: $device,)*
        }

        impl Devices {
            /// Inlined, so that only the detectors which heed this kind of clue cost anything.
            #[inline(always)]
            pub(crate) fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
                $(self.$field.detect(clue, watcher);)*
            }

            pub(crate) fn input(&mut self, fitted: Fitted, access: Access, world: &mut World) -> u8 {
                let mut value = UNDRIVEN;
                $(if fitted.has(<$device>::ADDON) {
                    value &= self.$field.input(access, world);
                })*
                value
            }

            pub(crate) fn output(&mut self, fitted: Fitted, access: Access, value: u8, world: &mut World) {
                $(if fitted.has(<$device>::ADDON) {
                    self.$field.output(access, value, world);
                })*
            }

            pub(crate) fn write(&mut self, fitted: Fitted, access: Access, value: u8, world: &mut World) {
                $(if fitted.has(<$device>::ADDON) {
                    self.$field.write(access, value, world);
                })*
            }

            pub(crate) fn store(&self, chunks: &mut Chunks) {
                $(if self.$field != <$device>::default() {
                    chunks.put(<$device>::ADDON.name(), &self.$field);
                })*
            }

            pub(crate) fn take_from(chunks: &mut Chunks) -> Result<Self, ChunkError> {
                Ok(Self {
                    $($field: chunks.take(<$device>::ADDON.name())?.unwrap_or_default(),)*
                })
            }

            pub(crate) fn is_possible(&self, fitted: Fitted) -> bool {
                $(self.$field.is_possible(fitted.has(<$device>::ADDON)))&&*
            }
        }
    };
}

// Of two needs that are equally sure, the one that is higher here is met first.
devices! {
    qs_characters: shapes::QsCharacters,
    low_ram: ram::LowRam,
    high_ram: ram::HighRam,
    top_ram: ram::TopRam,
    m1not: timing::M1Not,
    refresh_int: timing::RefreshInt,
    shapes: shapes::RamShapes,
    chroma: chroma::Chroma,
    zonx: sound_boards::Zonx,
    qs_sound: sound_boards::QsSound,
    kempston: kempston::Kempston,
    zxpand: zxpand::Zxpand,
    printer: printer::Printer,
}
