//! Pixels that come from RAM: true hi-res, and characters of the program's own.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::addon::{Addon, Fitted};
use crate::device::{Clue, Device};
use crate::watch::{Condition, Watcher};

/// The RAM of the Quicksilva character board.
pub const QS_CHARACTERS: Range<u16> = 0x8400..0x8800;
/// 32-48K, in which that lies.
pub(super) const HIGH: Range<u16> = 0x8000..0xC000;
pub(super) const CHARACTER_BYTES: u8 = 8;

/// How RAM answers in the refresh half of a display fetch, if it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    /// On the ULA's side, as the ROM's font does.
    Font { second_set: bool },
    /// With the byte at I and R.
    Bitmap,
}

/// WRX, UDG and CHR$128. They are three ways to read the same RAM, so one detector chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RamShapes {
    /// A bit for each value of I from $20 to $3F that has been shown since the last review.
    pub low_pages_shown: u32,
    /// The bytes of pixels that those have given.
    pub low_bytes_shown: u16,
    pub low_ram_is_bitmap: bool,
}

impl RamShapes {
    /// What becomes of RAM in `page` when I points there.
    #[inline]
    pub(crate) fn at(&self, page: u8, chosen: Fitted, is_watched: bool) -> Option<Shapes> {
        let at_8k = (0x20..0x40).contains(&page);
        let two_fonts = Shapes::Font {
            second_set: page & 1 != 0,
        };
        match is_watched {
            _ if at_8k && chosen.has(Addon::Chr128) => Some(two_fonts),
            _ if at_8k && chosen.has(Addon::Udg) => Some(Shapes::Font { second_set: false }),
            _ if chosen.has(Addon::Wrx) => Some(Shapes::Bitmap),
            true if at_8k && !self.low_ram_is_bitmap => Some(two_fonts),
            true => Some(Shapes::Bitmap),
            false => chosen.has(Addon::Chroma).then_some(Shapes::Bitmap),
        }
    }

    /// A bitmap runs on through neighbouring pages, where a font takes two and leaves I at one.
    fn review(&mut self, watcher: &mut Watcher) {
        const ODD_PAGES: u32 = 0xAAAA_AAAA;
        let pages = std::mem::take(&mut self.low_pages_shown);
        let bytes = std::mem::take(&mut self.low_bytes_shown);
        let is_bitmap = pages & pages >> 1 != 0;
        let lacks_ram = watcher
            .watch
            .need
            .is_some_and(|it| it.addon == Addon::LowRam);
        // This little may be just the end of one bitmap and the start of the next.
        if lacks_ram || (!is_bitmap && bytes <= 2 * 256) {
            return;
        }
        self.low_ram_is_bitmap = is_bitmap;
        let kinds = [Addon::Wrx, Addon::Udg, Addon::Chr128];
        if !kinds.into_iter().any(|addon| watcher.is_chosen(addon)) {
            watcher.plug_in(match is_bitmap {
                true => Addon::Wrx,
                false if pages & ODD_PAGES != 0 => Addon::Chr128,
                false => Addon::Udg,
            });
        }
    }
}

impl Device for RamShapes {
    const ADDON: Addon = Addon::Udg;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        match clue {
            Clue::Shown {
                page: page @ 0x20..0x40,
                from_ram,
                ..
            } => {
                self.low_pages_shown |= 1 << (page - 0x20);
                let count = from_ram.unwrap_or(0) as u16;
                self.low_bytes_shown = self.low_bytes_shown.saturating_add(count);
            }
            Clue::Shown {
                from_ram: Some(_),
                is_static_ram: false,
                ..
            } => watcher.plug_in(Addon::Wrx),
            Clue::Review if self.low_pages_shown != 0 => self.review(watcher),
            _ => {}
        }
    }
}

/// The Quicksilva character board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct QsCharacters {
    /// Those that were lost where its RAM would be, up to 255.
    pub writes: u8,
}

impl Device for QsCharacters {
    const ADDON: Addon = Addon::QsCharacters;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        match clue {
            Clue::LostWrite { access, .. } if QS_CHARACTERS.contains(&access.address) => {
                self.writes = self.writes.saturating_add(1);
            }
            Clue::Review
                if self.writes >= CHARACTER_BYTES
                    && watcher.has_written_only(QS_CHARACTERS, HIGH) =>
            {
                watcher.want(Self::ADDON, Condition::None);
            }
            _ => {}
        }
    }
}
