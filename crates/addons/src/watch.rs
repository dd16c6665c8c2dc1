//! Telling what a program needs from what it does.
//!
//! An add-on that only answers a port is plugged in at the access that asks for it. One that
//! changes the memory map can't be, since writes have been lost by then: that is a [`Need`], and
//! the owner starts again with it fitted. All of this is state, and none of it looks at the
//! picture or the sound, so a run fits the same things at the same clocks however it is watched.

use zeddy_basic::sysvars;

use crate::ay::{self, Line, SoundBoard};
use crate::joystick::KEMPSTON_PORT;
use crate::{Access, Addon, AddonOutputs, Addons, Fitted, QS_CHARACTERS, chroma, printer, zxpand};

/// A character's worth.
const CHARACTER_WRITES: u8 = 8;
/// Ordinary programs scatter stray writes above and below their RAM. This many in a row, each
/// next to the last, are meant. Above RAM it takes more, since a block move may just overrun.
const LOW_BLOCK_WRITES: u8 = 16;
const HIGH_BLOCK_WRITES: u8 = u8::MAX;
/// A PUSH or a block move writes $7FFE no later than this after $7FFF, unless /WAIT holds it up.
const STACK_WRITE_T_STATES: u64 = 3;

/// An add-on that changes the memory map, and when the program first showed that it needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub addon: Addon,
    pub clock: u64,
    pub condition: Condition,
}

/// A sign may have been a slip. This is what a trial with the add-on must show for it to be kept.
/// The signs go from the surest to the weakest, and saved states hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// Nothing: the sign is sure.
    None = 0,
    /// The program runs differently.
    RunsDiffer = 1,
    /// The program reads back what it wrote there.
    ReadsBack = 2,
    /// The program gives up without it, and not with it.
    GivesUp = 3,
    /// The TV finds sync with it, and not without it.
    FindsSync = 4,
}

/// What the owner of the machine should hear of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct News {
    /// These have plugged themselves in.
    pub plugged: Fitted,
    /// The firmware looked for a printer and found none. Told once.
    pub printer_missed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Watch {
    /// Only the first of the surest is kept. What a program does after that may be a crash.
    pub need: Option<Need>,
    /// Those of the fitted add-ons that plugged themselves in.
    pub plugged: Fitted,
    pub news: News,
    pub printer_sought: bool,
    /// Writes that were lost at 8-16K, up to 255.
    pub low_writes: u8,
    /// The same at 32-48K, which is also where the Quicksilva character board would be.
    pub high_writes: u8,
    /// A bit for each 1K from $8000 to $BFFF in which a write was lost.
    pub high_pages_written: u16,
    /// A bit for each value of I from $20 to $3F that has been shown since the last review.
    pub low_pages_shown: u32,
    pub low_ram_is_bitmap: bool,
    pub qs_selected_at: u64,
    /// A bit for each register that the Quicksilva sound board would have had written.
    pub qs_registers_written: u16,
    pub may_add_high_ram: bool,
    /// The bytes of pixels that `low_pages_shown` have given.
    pub low_bytes_shown: u16,
    pub last_lost_write: u16,
    /// How many lost writes in a row have each been next to the last, up to 255.
    pub block_writes: u8,
    /// Writes at 48-64K that went to the RAM which shows there from lower down, up to 255.
    pub mirrored_writes: u8,
    pub has_seen_interrupts_on: bool,
}

impl Watch {
    fn wrote_only_to_qs_board(&self) -> bool {
        self.high_pages_written == high_page_bit(QS_CHARACTERS.start)
    }

    fn count_block_write(&mut self, address: u16) {
        let step = address.abs_diff(std::mem::replace(&mut self.last_lost_write, address));
        self.block_writes = if step == 1 {
            self.block_writes.saturating_add(1)
        } else {
            1
        };
    }
}

impl Addons {
    /// From now on, fits what the program asks for. That includes RAM above 32K if it may.
    pub fn watch(&mut self, may_add_high_ram: bool) {
        self.watch.get_or_insert_default().may_add_high_ram = may_add_high_ram;
    }

    /// The add-ons that did not plug themselves in.
    #[inline]
    pub fn chosen(&self) -> Fitted {
        self.fitted
            - self
                .watch
                .as_ref()
                .map_or(Fitted::NONE, |watch| watch.plugged)
    }

    /// The fitted add-ons, less those that are still to be told as [`News`].
    pub fn announced(&self) -> Fitted {
        self.fitted
            - self
                .watch
                .as_ref()
                .map_or(Fitted::NONE, |watch| watch.news.plugged)
    }

    #[inline]
    pub fn need(&self) -> Option<Need> {
        self.watch.as_ref()?.need
    }

    /// Forgets the need, and fits these. If they change the memory map, the owner must remap it.
    pub fn settle_need(&mut self, addons: Fitted) {
        self.fitted = self.fitted | addons;
        if let Some(watch) = &mut self.watch {
            watch.need = None;
        }
    }

    /// Weighs what has been seen. It is called once a frame, and when a program ends.
    #[inline]
    pub fn review(&mut self, clock: u64) -> News {
        let Some(watch) = &self.watch else {
            return News::default();
        };
        let has_low_pages = watch.low_pages_shown != 0;
        if watch.high_writes >= CHARACTER_WRITES && watch.wrote_only_to_qs_board() {
            self.want(Addon::QsCharacters, clock);
        }
        if has_low_pages {
            self.review_low_pages(clock);
        }
        match &mut self.watch {
            Some(watch) if watch.need.is_none() => std::mem::take(&mut watch.news),
            _ => News::default(),
        }
    }

    /// A bitmap runs on through neighbouring pages, where a font takes two and leaves I at one.
    fn review_low_pages(&mut self, clock: u64) {
        const ODD_PAGES: u32 = 0xAAAA_AAAA;
        let chosen = self.chosen();
        let Some(watch) = &mut self.watch else { return };
        let pages = std::mem::take(&mut watch.low_pages_shown);
        let (bytes, is_bitmap) = (
            std::mem::take(&mut watch.low_bytes_shown),
            pages & pages >> 1 != 0,
        );
        // Writes are lost there only if it is the ROM that shows.
        if watch.low_writes != 0 && !self.fitted.has_low_ram() {
            return self.want(Addon::LowRam, clock);
        }
        // This little may be just the end of one bitmap and the start of the next.
        if !is_bitmap && bytes <= 2 * 256 {
            return;
        }
        watch.low_ram_is_bitmap = is_bitmap;
        let addon = match is_bitmap {
            true => Addon::Wrx,
            false if pages & ODD_PAGES != 0 => Addon::Chr128,
            false => Addon::Udg,
        };
        if ![Addon::Wrx, Addon::Udg, Addon::Chr128]
            .into_iter()
            .any(|addon| chosen.has(addon))
        {
            self.plug_in(addon);
        }
    }

    /// `count` characters are being shown with I at `page`, which is RAM.
    #[inline]
    pub fn notice_ram_shown(&mut self, page: u8, count: usize, answers_by_itself: bool) {
        match (&mut self.watch, page) {
            (Some(watch), 0x20..0x40) => {
                watch.low_pages_shown |= 1 << (page - 0x20);
                watch.low_bytes_shown = watch.low_bytes_shown.saturating_add(count as u16);
            }
            _ if answers_by_itself => {}
            _ => self.plug_in(Addon::Wrx),
        }
    }

    /// Characters are being shown with I at `page`, which is ROM.
    #[inline]
    pub fn notice_rom_shown(&mut self, page: u8) {
        if let (Some(watch), 0x20..0x40) = (&mut self.watch, page) {
            watch.low_pages_shown |= 1 << (page - 0x20);
        }
    }

    /// Whether the machine is to call [`Self::notice_code`] before it runs code at `address`.
    pub fn watches_code_at(&self, address: u16, is_ram: bool) -> bool {
        self.watch.is_some()
            && self.board_rom_from(address).is_none()
            && match address {
                0x2000..0x4000 => !is_ram,
                0x8000..0xC000 => !is_ram || !self.fitted.has(Addon::M1Not),
                _ => false,
            }
    }

    /// Code is about to run at `address`, with interrupts off, so it is no row of text.
    /// `in_own_ram` says that it is in RAM which shows nowhere lower down.
    pub fn notice_code(&mut self, address: u16, in_own_ram: bool, clock: u64) {
        let Some(watch) = &self.watch else { return };
        match address {
            0x2000..0x4000 if watch.low_writes != 0 => self.want(Addon::LowRam, clock),
            0x8000..0xC000 if in_own_ram => self.want(Addon::M1Not, clock),
            0x8000..0xC000
                if watch.may_add_high_ram
                    && watch.high_pages_written & high_page_bit(address) != 0 =>
            {
                self.want(Addon::HighRam, clock);
            }
            _ => {}
        }
    }

    /// Interrupts are on away from the picture, and the TV has no sync.
    pub fn notice_interrupts_left_on(&mut self, clock: u64) {
        let is_new =
            |watch: &mut Watch| !std::mem::replace(&mut watch.has_seen_interrupts_on, true);
        if self.watch.as_mut().is_some_and(is_new) {
            self.want_if(Addon::RefreshInt, clock, Condition::FindsSync);
        }
    }

    pub(crate) fn notice_input(&mut self, access: Access) {
        let Some(watch) = &mut self.watch else { return };
        match (access.from_program, access.address as u8) {
            (true, KEMPSTON_PORT) => self.plug_in(Addon::Kempston),
            (true, printer::USUAL_PORT) => self.plug_in(Addon::Printer),
            (true, _) if access.address == chroma::PORT => self.want(Addon::Chroma, access.clock),
            // A printer would slow a BASIC program that runs well without one.
            (false, printer::USUAL_PORT) if !self.fitted.has(Addon::Printer) => {
                watch.news.printer_missed |= !std::mem::replace(&mut watch.printer_sought, true);
            }
            _ => {}
        }
    }

    pub(crate) fn notice_output(&mut self, access: Access, value: u8) {
        if self.watch.is_none() || !access.from_program {
            return;
        }
        let zonx = &mut self.sound_chips[SoundBoard::Zonx as usize];
        match (access.address, access.address as u8) {
            (chroma::PORT, _) => self.want(Addon::Chroma, access.clock),
            (port, zxpand::PORT) if zxpand::is_sure_sign(port, value) => {
                self.plug_in(Addon::Zxpand)
            }
            (_, 0xCF | 0xDF) => zonx.selected = value,
            (_, 0x0F | 0x1F) if usize::from(zonx.selected) < ay::REGISTERS => {
                self.plug_in(Addon::Zonx)
            }
            // Starting the motor comes before the first look at the printer.
            (_, printer::USUAL_PORT) if value & printer::STOP_BIT == 0 => {
                self.plug_in(Addon::Printer)
            }
            _ => {}
        }
    }

    /// Nothing took this write. POKE is the only thing that makes the firmware write up here.
    ///
    /// A doubtful sign costs a trial, so it is heeded only at a few counts.
    #[inline]
    pub(crate) fn notice_lost_write(&mut self, access: Access) {
        if self.board_rom_from(access.address).is_some() {
            return;
        }
        let is_meant = self.is_loading_from_card(access.address);
        let Some(watch) = &mut self.watch else { return };
        let (addon, condition) = match access.address {
            0x2000..0x4000 => {
                watch.count_block_write(access.address);
                let condition = match count(&mut watch.low_writes) {
                    _ if is_meant || watch.block_writes >= LOW_BLOCK_WRITES => Condition::None,
                    Some(1) if access.from_program => Condition::RunsDiffer,
                    Some(CHARACTER_WRITES | u8::MAX) => Condition::RunsDiffer,
                    _ => return,
                };
                (Addon::LowRam, condition)
            }
            0x8000..0xC000 => {
                watch.count_block_write(access.address);
                watch.high_pages_written |= high_page_bit(access.address);
                let condition = match count(&mut watch.high_writes) {
                    _ if watch.wrote_only_to_qs_board() || !watch.may_add_high_ram => return,
                    _ if is_meant || watch.block_writes == HIGH_BLOCK_WRITES => Condition::None,
                    Some(u8::MAX) => Condition::RunsDiffer,
                    // A search for the end of RAM is to find the usual end, if that will do.
                    Some(1) => Condition::GivesUp,
                    _ => return,
                };
                (Addon::HighRam, condition)
            }
            _ => return,
        };
        self.want_if(addon, access.clock, condition);
    }

    /// A write at 48-64K has gone to the RAM at 16-32K, which shows there too. That always makes a
    /// difference, and some programs mean it. One that keeps data up there reads it from there.
    pub fn notice_mirrored_write(&mut self, access: Access) {
        let Some(watch) = self.watch.as_mut().filter(|it| it.may_add_high_ram) else {
            return;
        };
        // That is how a stack is written, which a crash can take anywhere.
        let is_downwards = access.address == watch.last_lost_write.wrapping_sub(1);
        if is_downwards && !access.from_program {
            watch.mirrored_writes = u8::MAX;
        }
        watch.count_block_write(access.address);
        // A block here wrecks the system variables, and the crash would give signs of its own.
        let block = if access.address < 0x8000 + sysvars::PROGRAM {
            CHARACTER_WRITES
        } else {
            HIGH_BLOCK_WRITES
        };
        let condition = match (count(&mut watch.mirrored_writes), access.from_program) {
            _ if watch.block_writes == block && !is_downwards => Condition::None,
            (Some(CHARACTER_WRITES), false) => Condition::None,
            (Some(1), false) | (Some(CHARACTER_WRITES | u8::MAX), true) => Condition::ReadsBack,
            _ => return,
        };
        self.want_if(Addon::TopRam, access.clock, condition);
    }

    /// Whether a file from the ZXpand's card is being loaded here. The real one brings RAM, so a
    /// lost write is then a sure sign, however few the bytes.
    fn is_loading_from_card(&self, address: u16) -> bool {
        self.zxpand
            .as_ref()
            .is_some_and(|it| it.is_loading_at(address))
    }

    /// The board's two addresses are also the top of RAM, which the firmware tests and keeps its
    /// stack under. So it takes a whole sound to convince us: the enables, and a volume.
    pub(crate) fn notice_qs_sound(
        &mut self,
        access: Access,
        line: Line,
        value: u8,
        outputs: &mut AddonOutputs,
    ) {
        const ENABLES: u16 = 1 << ay::ENABLES;
        const VOLUMES: u16 = 0b111 << ay::VOLUMES;
        let Some(watch) = &mut self.watch else { return };
        let chip = &mut self.sound_chips[SoundBoard::Quicksilva as usize];
        match line {
            Line::Select => watch.qs_selected_at = access.clock,
            Line::Data
                if access.clock <= watch.qs_selected_at.saturating_add(STACK_WRITE_T_STATES) =>
            {
                chip.selected = u8::MAX
            }
            Line::Data => {}
        }
        match chip.write(line, value, access.clock) {
            Some(register) => watch.qs_registers_written |= 1 << register,
            // No program for the board selects a register that it does not have.
            None if usize::from(chip.selected) >= ay::REGISTERS => {
                (watch.qs_registers_written, chip.registers) = (0, [0; _]);
            }
            None => {}
        }
        if watch.qs_registers_written & ENABLES != 0 && watch.qs_registers_written & VOLUMES != 0 {
            if let Some(mixer) = &mut outputs.mixer {
                mixer.load_chip(SoundBoard::Quicksilva, chip, access.clock);
            }
            self.plug_in(Addon::QsSound);
        }
    }

    #[inline]
    pub(crate) fn plug_in(&mut self, addon: Addon) {
        if let Some(watch) = &mut self.watch
            && !self.fitted.has(addon)
        {
            self.fitted = self.fitted.with(addon);
            watch.plugged = watch.plugged.with(addon);
            watch.news.plugged = watch.news.plugged.with(addon);
        }
    }

    fn want(&mut self, addon: Addon, clock: u64) {
        self.want_if(addon, clock, Condition::None);
    }

    fn want_if(&mut self, addon: Addon, clock: u64, condition: Condition) {
        if let Some(watch) = &mut self.watch
            && !self.fitted.has(addon)
            && watch.need.is_none_or(|need| condition < need.condition)
        {
            watch.need = Some(Need {
                addon,
                clock,
                condition,
            });
        }
    }
}

/// Adds one, and gives the new count unless it was already at its limit.
fn count(writes: &mut u8) -> Option<u8> {
    *writes = writes.checked_add(1)?;
    Some(*writes)
}

fn high_page_bit(address: u16) -> u16 {
    1 << (address >> 10 & 15)
}
