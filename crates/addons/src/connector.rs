//! The one seam between the machine and its add-ons.

use std::sync::Arc;

use crate::addon::{Addon, Fitted};
use crate::ay::{self, Ay, SoundBoard};
use crate::board_rom::{BoardRom, Circuit};
use crate::device::{Access, AddonOutputs, Clue, Row, World};
use crate::devices::{Colour, Devices, Shapes};
use crate::hi_res::HiRes;
use crate::joystick::Joystick;
use crate::sound::SoundChips;
use crate::watch::{Need, News, Watch, Watcher};

/// No add-on brings RAM below here.
const LOWEST_RAM: u16 = 0x2000;

/// The add-ons that are fitted, with their state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Addons {
    pub(crate) fitted: Fitted,
    pub(crate) devices: Devices,
    pub(crate) joystick: Joystick,
    pub(crate) board_roms: Vec<BoardRom>,
    /// The circuit of one of those boards.
    pub(crate) hi_res: Option<HiRes>,
    /// Present while add-ons are fitted as the program asks for them.
    pub(crate) watch: Option<Watch>,
}

impl Addons {
    pub fn new(fitted: Fitted) -> Self {
        Self {
            fitted,
            ..Self::default()
        }
    }

    #[inline]
    pub fn fitted(&self) -> Fitted {
        self.fitted
    }

    #[inline]
    pub fn colour(&self) -> Option<Colour> {
        self.devices.chroma.colour()
    }

    /// Turns Chroma's colour on, by character code, if Chroma is fitted.
    pub fn colour_by_code(&mut self, border: u8) {
        if self.fitted.has(Addon::Chroma) {
            self.devices.chroma.colour_by_code(border);
        }
    }

    /// Fits these boards, to a machine that has none. The owner must remap its memory.
    pub fn fit_boards(&mut self, roms: &[BoardRom]) {
        self.board_roms = roms.to_vec();
        self.hi_res = roms.iter().find_map(|rom| HiRes::new(rom.circuit));
        if roms.iter().any(|rom| rom.circuit == Circuit::Zxpand) {
            self.fitted = self.fitted.with(Addon::Zxpand);
        }
    }

    /// A saved state has only the checksums of its boards' ROMs. This gives them their contents, or
    /// else gives the checksum of one that is not among `roms`. The owner must remap its memory.
    pub fn restore_boards(&mut self, roms: &[BoardRom]) -> Result<(), u32> {
        for rom in &mut self.board_roms {
            let is_same =
                |it: &&BoardRom| (it.checksum, it.image.len()) == (rom.checksum, rom.image.len());
            rom.image = roms.iter().find(is_same).ok_or(rom.checksum)?.image.clone();
        }
        Ok(())
    }

    /// The bytes of a board's ROM from `address` on, if one is in the memory map there.
    pub fn board_rom_from(&self, address: u16) -> Option<&[u8]> {
        let mut mapped = self
            .board_roms
            .iter()
            .filter(|rom| rom.circuit != Circuit::Zxpand);
        mapped.find_map(|rom| rom.bytes_from(address))
    }

    /// Whether a hi-res board has RAM of its own at `address`.
    pub fn has_board_ram_at(&self, address: u16) -> bool {
        self.hi_res
            .as_ref()
            .is_some_and(|it| it.ram().contains(&address))
    }

    #[inline(always)]
    pub fn hi_res(&self) -> Option<&HiRes> {
        self.hi_res.as_ref()
    }

    #[inline(always)]
    pub fn hi_res_mut(&mut self) -> Option<&mut HiRes> {
        self.hi_res.as_mut()
    }

    /// Whether a board steps between the processor and the memory.
    #[inline]
    pub fn has_circuit(&self) -> bool {
        self.board_roms
            .iter()
            .any(|rom| rom.circuit != Circuit::None)
    }

    pub fn joystick(&self) -> Joystick {
        self.joystick
    }

    pub fn move_joystick(&mut self, joystick: Joystick) {
        self.joystick = joystick;
    }

    /// What an add-on makes of RAM in `page` when I points there.
    #[inline]
    pub fn shapes(&self, page: u8) -> Option<Shapes> {
        let shapes = &self.devices.shapes;
        shapes.at(page, self.chosen(), self.watch.is_some())
    }

    pub fn sound_chips(&self) -> SoundChips {
        let chips = [
            (Addon::Zonx, self.devices.zonx.chip),
            (Addon::QsSound, self.devices.qs_sound.chip),
        ];
        SoundChips(chips.map(|(addon, chip)| match self.fitted.has(addon) {
            true => chip,
            false => Ay::default(),
        }))
    }

    /// Whether an access to `port` can concern an add-on. Those that make the picture do not.
    #[inline(always)]
    pub fn may_answer(port: u16) -> bool {
        (port as u8) < 0xFD
    }

    /// What a port read gives, when the bare machine would give `bare`.
    pub fn input(&mut self, access: Access, bare: u8, outputs: &mut AddonOutputs) -> u8 {
        self.notice(Clue::Input(access), access.clock);
        let world = &mut self.world(outputs);
        bare & self.devices.input(self.fitted, access, world)
    }

    pub fn output(&mut self, access: Access, value: u8, outputs: &mut AddonOutputs) {
        self.notice(Clue::Output(access, value), access.clock);
        let world = &mut self.world(outputs);
        self.devices.output(self.fitted, access, value, world);
    }

    /// A write that plain RAM did not take. `to_ram` says whether any RAM did.
    #[inline]
    pub fn write(&mut self, access: Access, value: u8, to_ram: bool, outputs: &mut AddonOutputs) {
        match access.address {
            ay::QS_DATA | ay::QS_SELECT => self.write_top(access, value, outputs),
            LOWEST_RAM.. if !to_ram && self.board_rom_from(access.address).is_none() => {
                self.keep_write(access, value);
                let controller = self.devices.zxpand.controller.as_ref();
                let clue = Clue::LostWrite {
                    access,
                    is_from_card: controller.is_some_and(|it| it.is_loading_at(access.address)),
                };
                self.notice(clue, access.clock);
            }
            _ => {}
        }
    }

    fn write_top(&mut self, access: Access, value: u8, outputs: &mut AddonOutputs) {
        let (fitted, world) = (self.fitted, &mut self.world(outputs));
        self.devices.write(fitted, access, value, world);
        self.notice(Clue::TopWrite(access, value), access.clock);
        // The Quicksilva sound board plugs itself in with a sound already set up.
        if let Some(mixer) = outputs.mixer.as_mut().filter(|_| self.fitted != fitted) {
            let chip = &self.devices.qs_sound.chip;
            mixer.load_chip(SoundBoard::Quicksilva, chip, access.clock);
        }
    }

    fn world<'a>(&self, outputs: &'a mut AddonOutputs) -> World<'a> {
        World {
            joystick: self.joystick,
            outputs,
        }
    }

    /// All that has been printed by `clock`.
    pub fn paper(&self, clock: u64, outputs: &AddonOutputs) -> Vec<Row> {
        let mut paper = outputs.paper.clone();
        self.devices.printer.clone().run_until(clock, &mut paper);
        paper
    }
}

/// Fitting what the program asks for.
impl Addons {
    /// From now on, fits what the program asks for. That includes RAM above 32K if it may.
    pub fn watch(&mut self, may_add_high_ram: bool) {
        self.watch.get_or_insert_default().may_add_high_ram = may_add_high_ram;
    }

    pub fn may_add_high_ram(&self) -> bool {
        self.watch.as_ref().is_some_and(|it| it.may_add_high_ram)
    }

    /// Stops taking what the processor does for a clue, since it has crashed, or starts again.
    pub fn suspend_watch(&mut self, is_suspended: bool) {
        if let Some(watch) = &mut self.watch {
            watch.is_suspended = is_suspended;
        }
    }

    /// The add-ons that did not plug themselves in.
    #[inline]
    pub fn chosen(&self) -> Fitted {
        self.fitted - self.watch.as_ref().map_or(Fitted::NONE, |it| it.plugged)
    }

    /// The fitted add-ons, less those that are still to be told as [`News`].
    pub fn announced(&self) -> Fitted {
        let news = self.watch.as_ref().map(|watch| watch.news.plugged);
        self.fitted - news.unwrap_or_default()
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

    /// Whether the program has written to `address`, where there is no RAM of its own.
    pub fn has_kept_write(&self, address: u16) -> bool {
        let watch = self.watch.as_ref();
        watch.is_some_and(|it| it.kept_writes.contains_key(&address))
    }

    /// The next such address above this one.
    pub fn next_kept_write(&self, address: u16) -> Option<u16> {
        let mut above = self
            .watch
            .as_ref()?
            .kept_writes
            .range(address.checked_add(1)?..);
        above.next().map(|(&address, _)| address)
    }

    /// Gives up the writes that were kept for each address that now `has_ram`.
    pub fn take_kept_writes(&mut self, has_ram: impl Fn(u16) -> bool) -> Vec<(u16, u8)> {
        let Some(watch) = &mut self.watch else {
            return Vec::new();
        };
        let kept = Arc::make_mut(&mut watch.kept_writes);
        kept.extract_if(.., |&address, _| has_ram(address))
            .collect()
    }

    /// Weighs what has been seen. It is called once a frame, and when a program ends.
    #[inline]
    pub fn review(&mut self, clock: u64) -> News {
        self.notice(Clue::Review, clock);
        match &mut self.watch {
            Some(watch) if watch.need.is_none() => std::mem::take(&mut watch.news),
            _ => News::default(),
        }
    }

    /// `count` characters are being shown with I at `page`, which is RAM.
    #[inline]
    pub fn notice_ram_shown(&mut self, page: u8, count: usize, is_static_ram: bool) {
        self.notice_shown(page, Some(count), is_static_ram);
    }

    /// Characters are being shown with I at `page`, which is ROM.
    #[inline]
    pub fn notice_rom_shown(&mut self, page: u8) {
        self.notice_shown(page, None, false);
    }

    #[inline(always)]
    fn notice_shown(&mut self, page: u8, from_ram: Option<usize>, is_static_ram: bool) {
        let clue = Clue::Shown {
            page,
            from_ram,
            is_static_ram,
        };
        // The fast paths show a row at once, so its clock must not reach the state.
        self.notice(clue, 0);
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
        let clue = Clue::Code {
            address,
            in_own_ram,
        };
        self.notice(clue, clock);
    }

    /// Interrupts are on away from the picture, and the TV has no sync.
    pub fn notice_interrupts_left_on(&mut self, clock: u64) {
        self.notice(Clue::InterruptsLeftOn, clock);
    }

    /// A write at 48-64K has gone to the RAM at 16-32K, which shows there too.
    pub fn notice_mirrored_write(&mut self, access: Access, value: u8) {
        self.keep_write(access, value);
        self.notice(Clue::MirroredWrite(access), access.clock);
    }

    fn keep_write(&mut self, access: Access, value: u8) {
        if let Some(watch) = &mut self.watch
            && watch.kept_writes.get(&access.address) != Some(&value)
        {
            Arc::make_mut(&mut watch.kept_writes).insert(access.address, value);
        }
    }

    #[inline(always)]
    fn notice(&mut self, clue: Clue, clock: u64) {
        if let Some((devices, mut watcher)) = self.detectors(clock) {
            devices.detect(clue, &mut watcher);
        }
    }

    /// The detectors and what they work on, while they are heeded.
    #[inline(always)]
    pub(crate) fn detectors(&mut self, clock: u64) -> Option<(&mut Devices, Watcher<'_>)> {
        let watcher = Watcher {
            watch: self.watch.as_mut().filter(|watch| !watch.is_suspended)?,
            fitted: &mut self.fitted,
            clock,
        };
        Some((&mut self.devices, watcher))
    }
}
