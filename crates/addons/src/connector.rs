//! The one seam between the machine and its add-ons.

use crate::ay::{self, Ay, Line, SoundBoard};
use crate::joystick::KEMPSTON_PORT;
use crate::printer::{self, Printer};
use crate::watch::Watch;
use crate::zxpand::{self, Controller, Slot};
use crate::{Addon, BoardRom, Circuit, Colour, Fitted, HiRes, Joystick, Mixer, Row, chroma};

/// A port or memory access, as the edge connector shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u16,
    /// T-states since power-on.
    pub clock: u64,
    /// Made by code in RAM, and not by the firmware.
    pub from_program: bool,
}

/// How RAM answers in the refresh half of a display fetch, if it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    /// On the ULA's side, as the ROM's font does.
    Font { second_set: bool },
    /// With the byte at I and R.
    Bitmap,
}

/// What the add-ons send to the world. It is not part of the machine's state.
#[derive(Clone, Debug, Default)]
pub struct AddonOutputs {
    /// Absent while no one listens.
    pub mixer: Option<Box<Mixer>>,
    pub paper: Vec<Row>,
}

/// The add-ons that are fitted, with their state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Addons {
    pub(crate) fitted: Fitted,
    pub(crate) chroma_control: u8,
    pub(crate) joystick: Joystick,
    /// What the ZXpand holds for the next read.
    pub(crate) zxpand_answer: u8,
    /// Present once the ZXpand has been asked for more than its joystick.
    pub(crate) zxpand: Option<Box<Controller>>,
    pub(crate) card: Slot,
    pub(crate) board_roms: Vec<BoardRom>,
    /// The circuit of one of those boards.
    pub(crate) hi_res: Option<HiRes>,
    /// By `SoundBoard`.
    pub(crate) sound_chips: [Ay; 2],
    pub(crate) printer: Printer,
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
        Colour::from_control(self.chroma_control)
    }

    /// Turns Chroma's colour on, by character code, if Chroma is fitted.
    pub fn colour_by_code(&mut self, border: u8) {
        if self.fitted.has(Addon::Chroma) {
            self.chroma_control = Colour::control_by_code(border);
        }
    }

    /// Fits these boards, to a machine that has none. The owner must remap its memory.
    pub fn fit_boards(&mut self, roms: &[BoardRom]) {
        self.board_roms = roms.to_vec();
        self.hi_res = roms.iter().find_map(|rom| HiRes::new(rom.circuit));
        if self.zxpand_overlay().is_some() {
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

    pub fn hi_res_mut(&mut self) -> Option<&mut HiRes> {
        self.hi_res.as_mut()
    }

    /// Whether an add-on may have a part in any machine cycle.
    pub fn watches_every_cycle(&self) -> bool {
        self.fitted.has(Addon::RefreshInt)
            || self
                .board_roms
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
        let chosen = self.chosen();
        let at_8k = (0x20..0x40).contains(&page);
        let two_fonts = Shapes::Font {
            second_set: page & 1 != 0,
        };
        match &self.watch {
            _ if at_8k && chosen.has(Addon::Chr128) => Some(two_fonts),
            _ if at_8k && chosen.has(Addon::Udg) => Some(Shapes::Font { second_set: false }),
            _ if chosen.has(Addon::Wrx) => Some(Shapes::Bitmap),
            Some(watch) if at_8k && !watch.low_ram_is_bitmap => Some(two_fonts),
            Some(_) => Some(Shapes::Bitmap),
            None => chosen.has(Addon::Chroma).then_some(Shapes::Bitmap),
        }
    }

    /// Whether an access to `port` can concern an add-on. Those that make the picture do not.
    #[inline(always)]
    pub fn may_answer(port: u16) -> bool {
        (port as u8) < 0xFD
    }

    /// What a port read gives, when the bare machine would give `bare`.
    pub fn input(&mut self, access: Access, bare: u8, outputs: &mut AddonOutputs) -> u8 {
        self.notice_input(access);
        let (port, fitted, mut value) = (access.address, self.fitted, bare);
        if fitted.has(Addon::Printer) && printer::is_addressed(port) {
            value &= self.printer.read(access.clock, &mut outputs.paper);
        }
        if fitted.has(Addon::Chroma) && port == chroma::PORT {
            value &= !chroma::COLOUR_BIT;
        }
        if fitted.has(Addon::Kempston) && port as u8 == KEMPSTON_PORT {
            value &= self.joystick.bits();
        }
        if fitted.has(Addon::Zxpand) && port as u8 == zxpand::PORT {
            value &= self.read_zxpand();
        }
        if fitted.has(Addon::Zxpand) && port as u8 == zxpand::STATUS_PORT {
            value = 0;
        }
        value
    }

    pub fn output(&mut self, access: Access, value: u8, outputs: &mut AddonOutputs) {
        self.notice_output(access, value);
        let (port, fitted) = (access.address, self.fitted);
        if fitted.has(Addon::Printer) && printer::is_addressed(port) {
            self.printer.write(value, access.clock, &mut outputs.paper);
        }
        if fitted.has(Addon::Chroma) && port == chroma::PORT {
            self.chroma_control = value;
        }
        if fitted.has(Addon::Zxpand) && port as u8 == zxpand::PORT {
            self.write_zxpand(port, value);
        }
        if fitted.has(Addon::Zonx)
            && let Some(line) = ay::zonx_line(port)
        {
            self.write_chip(SoundBoard::Zonx, line, value, access.clock, outputs);
        }
    }

    /// A write that plain RAM did not take. `to_ram` says whether any RAM did.
    #[inline]
    pub fn write(&mut self, access: Access, value: u8, to_ram: bool, outputs: &mut AddonOutputs) {
        match access.address {
            ay::QS_SELECT => self.write_qs_sound(access, Line::Select, value, outputs),
            ay::QS_DATA => self.write_qs_sound(access, Line::Data, value, outputs),
            _ if !to_ram => self.notice_lost_write(access),
            _ => {}
        }
    }

    fn write_qs_sound(
        &mut self,
        access: Access,
        line: Line,
        value: u8,
        outputs: &mut AddonOutputs,
    ) {
        if self.fitted.has(Addon::QsSound) {
            self.write_chip(SoundBoard::Quicksilva, line, value, access.clock, outputs);
        } else {
            self.notice_qs_sound(access, line, value, outputs);
        }
    }

    fn write_chip(
        &mut self,
        board: SoundBoard,
        line: Line,
        value: u8,
        clock: u64,
        outputs: &mut AddonOutputs,
    ) {
        let chip = &mut self.sound_chips[board as usize];
        if let (Some(register), Some(mixer)) = (chip.write(line, value, clock), &mut outputs.mixer)
        {
            mixer.write_chip(board, register, chip.registers[register], clock);
        }
    }

    /// All that has been printed by `clock`.
    pub fn paper(&self, clock: u64, outputs: &AddonOutputs) -> Vec<Row> {
        let mut paper = outputs.paper.clone();
        self.printer.clone().run_until(clock, &mut paper);
        paper
    }
}
