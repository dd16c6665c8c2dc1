//! The plain bus, as it is with a board that steps between the processor and the memory: a hi-res
//! board, or the ZXpand with its ROM. Only such a machine runs through here.

use std::ops::Range;

use zeddy_addons::{Addon, Addons, Shown};
use zeddy_roms::zxpand;
use zeddy_z80::{Bus, Z80};

use crate::bus::memory::Memory;
use crate::bus::plain::{NOP, PlainBus, Transfer};
use crate::bus::run::{answer_interrupts, note_foreign_entry};
use crate::bus::video::RUNS_AS_CODE;
use crate::fast::zones::Zones;

/// The addresses at which an instruction may have to run on this bus.
pub(crate) fn addresses(addons: &Addons) -> Range<usize> {
    if addons.watches_every_cycle() {
        0..0x10000
    } else if addons.may_stand_in_for_overlay() {
        zxpand::START.into()..usize::from(zxpand::START) + zxpand::IMAGE.len()
    } else {
        0..0
    }
}

/// Runs one instruction as [`crate::bus::run::step`] does. Returns false, having done nothing, if no
/// board has a part in it.
#[cold]
pub(crate) fn step(cpu: &mut Z80, plain: &mut PlainBus, zones: &Zones) -> bool {
    let hardware = &mut *plain.hardware;
    // Our code for the ZXpand's calls shows only to itself, so programs still find the font there.
    let is_in_calls = stand_in_byte(cpu.pc).is_some() && hardware.addons.runs_zxpand_call(cpu.pc);
    if !is_in_calls && !hardware.addons.watches_every_cycle() {
        return false;
    }
    hardware.in_program |= is_in_calls;
    let mut bus = InterceptedBus {
        plain,
        refresh: cpu.refresh_address(0),
        is_in_calls,
    };
    cpu.step(&mut bus);
    let refresh = bus.refresh;
    if plain.hardware.addons.fitted().has(Addon::RefreshInt) {
        plain.address = refresh;
    }
    if !is_in_calls {
        note_foreign_entry(cpu, plain.hardware, zones);
    }
    answer_interrupts(cpu, plain);
    true
}

fn stand_in_byte(address: u16) -> Option<u8> {
    let offset = address.checked_sub(zxpand::START)?;
    zxpand::IMAGE.get(usize::from(offset)).copied()
}

struct InterceptedBus<'a, 'b> {
    plain: &'a mut PlainBus<'b>,
    /// I and R in the latest fetch.
    refresh: u16,
    is_in_calls: bool,
}

impl InterceptedBus<'_, '_> {
    fn byte_at(&mut self, address: u16) -> u8 {
        let hardware = &mut *self.plain.hardware;
        let hi_res = hardware.addons.hi_res_mut();
        hi_res
            .and_then(|it| it.read(address, (self.refresh >> 8) as u8, hardware.memory.bytes()))
            .or_else(|| stand_in_byte(address).filter(|_| self.is_in_calls))
            .or_else(|| {
                hardware
                    .addons
                    .zxpand_overlay()?
                    .get(usize::from(address))
                    .copied()
            })
            .unwrap_or_else(|| hardware.memory.read(address))
    }
}

impl Bus for InterceptedBus<'_, '_> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.refresh = refresh;
        let byte = self.byte_at(Memory::fetch_address(address));
        let hardware = &mut *self.plain.hardware;
        let is_display = hardware.is_display_address(address);
        let shown = match hardware.addons.hi_res_mut() {
            _ if !is_display => Shown::Blank,
            Some(hi_res) => hi_res.show(byte, refresh, hardware.memory.bytes()),
            None => Shown::AsUsual,
        };
        if shown == Shown::AsUsual {
            return self.plain.fetch(address, refresh);
        }
        self.plain.cycle(1, 4, refresh);
        self.plain.transferred(Transfer::Fetch, address, byte);
        let PlainBus {
            hardware,
            peripherals,
            ..
        } = self.plain;
        match shown {
            Shown::Pixels(pixels) => {
                hardware.advance_ula(peripherals);
                hardware
                    .ula
                    .shift_out(hardware.clock - 4, &[pixels], &[], &mut peripherals.canvas);
                NOP
            }
            _ if is_display && byte & RUNS_AS_CODE == 0 => NOP,
            _ => byte,
        }
    }

    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.refresh = refresh;
        self.plain.fetch_halted(address, refresh);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.plain.cycle(1, 3, address);
        let byte = self.byte_at(address);
        self.plain.transferred(Transfer::Read, address, byte)
    }

    fn write(&mut self, address: u16, value: u8) {
        let hi_res = self.plain.hardware.addons.hi_res_mut();
        if hi_res.is_some_and(|it| it.write(address, value)) {
            self.plain.cycle(1, 3, address);
            self.plain.transferred(Transfer::Write, address, value);
        } else {
            self.plain.write(address, value);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        if let Some(hi_res) = self.plain.hardware.addons.hi_res_mut() {
            hi_res.input(port);
        }
        self.plain.input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        if let Some(hi_res) = self.plain.hardware.addons.hi_res_mut() {
            hi_res.output();
        }
        self.plain.output(port, value);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.plain.idle(address, t_states);
    }

    fn acknowledge_interrupt(&mut self, address: u16, refresh: u16) -> u8 {
        self.plain.acknowledge_interrupt(address, refresh)
    }
}
