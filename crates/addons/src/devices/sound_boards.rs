//! The two boards that carry an AY-3-8912.

use serde::{Deserialize, Serialize};

use crate::addon::Addon;
use crate::ay::{self, Ay, Line, SoundBoard};
use crate::device::{Access, Clue, Device, World};
use crate::watch::Watcher;

/// A PUSH or a block move writes $7FFE no later than this after $7FFF, unless /WAIT holds it up.
const STACK_WRITE_T_STATES: u64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Zonx {
    pub chip: Ay,
}

impl Device for Zonx {
    const ADDON: Addon = Addon::Zonx;

    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        match clue {
            Clue::Output(access, value) if access.from_program => match access.address as u8 {
                0xCF | 0xDF => self.chip.selected = value,
                0x0F | 0x1F if usize::from(self.chip.selected) < ay::REGISTERS => {
                    watcher.plug_in(Self::ADDON);
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// It answers when A0-A3 are high, and A7 chooses the line. That covers the ports of both its
    /// revisions. Port FF, which every display driver writes to, never gets this far.
    fn output(&mut self, access: Access, value: u8, world: &mut World) {
        let line = match access.address & 0x8F {
            0x8F => Line::Select,
            0x0F => Line::Data,
            _ => return,
        };
        let written = self.chip.write(line, value, access.clock);
        sound(&self.chip, SoundBoard::Zonx, written, access, world);
    }

    fn is_possible(&self, _: bool) -> bool {
        self.chip.is_possible()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct QsSound {
    pub chip: Ay,
    pub selected_at: u64,
    /// A bit for each register that would have been written, had the board been there.
    pub registers_written: u16,
}

impl Device for QsSound {
    const ADDON: Addon = Addon::QsSound;

    /// The board's two addresses are also the top of RAM, which the firmware tests and keeps its
    /// stack under. So it takes a whole sound to convince us: the enables, and a volume.
    #[inline(always)]
    fn detect(&mut self, clue: Clue, watcher: &mut Watcher) {
        const ENABLES: u16 = 1 << ay::ENABLES;
        const VOLUMES: u16 = 0b111 << ay::VOLUMES;
        let Clue::TopWrite(access, value) = clue else {
            return;
        };
        if watcher.fitted.has(Self::ADDON) {
            return;
        }
        let line = qs_line(access);
        if line == Line::Select {
            self.selected_at = access.clock;
        } else if access.clock <= self.selected_at.saturating_add(STACK_WRITE_T_STATES) {
            self.chip.selected = u8::MAX;
        }
        match self.chip.write(line, value, access.clock) {
            Some(register) => self.registers_written |= 1 << register,
            // No program for the board selects a register that it does not have.
            None if usize::from(self.chip.selected) >= ay::REGISTERS => {
                (self.registers_written, self.chip.registers) = (0, [0; _]);
            }
            None => {}
        }
        if self.registers_written & ENABLES != 0 && self.registers_written & VOLUMES != 0 {
            watcher.plug_in(Self::ADDON);
        }
    }

    fn write(&mut self, access: Access, value: u8, world: &mut World) {
        let written = self.chip.write(qs_line(access), value, access.clock);
        sound(&self.chip, SoundBoard::Quicksilva, written, access, world);
    }

    fn is_possible(&self, _: bool) -> bool {
        self.chip.is_possible()
    }
}

fn qs_line(access: Access) -> Line {
    match access.address {
        ay::QS_SELECT => Line::Select,
        _ => Line::Data,
    }
}

/// Tells the mixer of the register that has been written, if one has.
fn sound(chip: &Ay, board: SoundBoard, written: Option<usize>, access: Access, world: &mut World) {
    if let (Some(register), Some(mixer)) = (written, &mut world.outputs.mixer) {
        mixer.write_chip(board, register, chip.registers[register], access.clock);
    }
}
