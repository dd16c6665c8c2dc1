//! The plain path: the bus one machine cycle at a time, with every rule checked in each.
//!
//! This is the definition of the machine. `fast` must agree with it to the T-state.

use zeddy_addons::Shown;
use zeddy_roms::zxpand;
use zeddy_z80::Bus;

use crate::bus::boards::STAND_IN;
use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::memory::Memory;
use crate::bus::video::RUNS_AS_CODE;
use crate::{Model, zx80};

pub(crate) const NOP: u8 = 0x00;
/// Nothing drives the data bus in the response to an interrupt.
pub(crate) const UNDRIVEN: u8 = 0xFF;

/// A kind of machine cycle that moves a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Fetch,
    Read,
    Write,
    Input,
    Output,
}

/// Watches the bus. The unit type watches nothing.
pub trait Probe {
    fn transfer(&mut self, _kind: Transfer, _address: u16, _value: u8) {}

    /// The processor is about to answer /NMI (true) or /INT, and will return to `pc`.
    fn interrupt(&mut self, _nmi: bool, _pc: u16) {}
}

impl Probe for () {}

pub(crate) struct PlainBus<'a> {
    pub hardware: &'a mut Hardware,
    pub peripherals: &'a mut Peripherals,
    pub probe: &'a mut dyn Probe,
    /// The address bus in the latest T-state. Its A6 is /INT.
    pub address: u16,
    /// I and R in the latest fetch.
    pub refresh: u16,
    /// A board may have a part in the reads below here. While it is 0, none has a part in any cycle.
    pub watched_end: u16,
    /// The instruction is in our code for the ZXpand's calls.
    pub is_in_stand_in: bool,
}

impl<'a> PlainBus<'a> {
    #[inline(always)]
    pub(crate) fn new(
        hardware: &'a mut Hardware,
        peripherals: &'a mut Peripherals,
        probe: &'a mut dyn Probe,
    ) -> Self {
        Self {
            hardware,
            peripherals,
            probe,
            address: u16::MAX,
            refresh: 0,
            watched_end: 0,
            is_in_stand_in: false,
        }
    }

    /// Runs a cycle that samples /WAIT `sampled` T-states after it starts.
    #[inline(always)]
    fn cycle(&mut self, sampled: u64, t_states: u64, last_address: u16) {
        self.hardware.advance_ula(self.peripherals);
        let sample_time = self.hardware.clock + sampled;
        let released = self
            .hardware
            .ula
            .wait_ends(sample_time)
            .unwrap_or(sample_time);
        self.hardware.clock = released + t_states - sampled;
        self.address = last_address;
    }

    #[inline(always)]
    fn byte_at(&mut self, address: u16) -> u8 {
        if address < self.watched_end {
            self.watched_byte_at(address)
        } else {
            self.hardware.memory.read(address)
        }
    }

    #[cold]
    fn watched_byte_at(&mut self, address: u16) -> u8 {
        self.hardware.tell_board_of_read(address);
        if self.is_in_stand_in && STAND_IN.contains(&address) {
            return zxpand::IMAGE[usize::from(address - STAND_IN.start)];
        }
        (self.hardware).seen_past_boards(address, (self.refresh >> 8) as u8)[0]
    }

    /// Offers a hi-res board a byte that has been fetched from the display file.
    #[inline(never)]
    fn show_on_board(&mut self, byte: u8, refresh: u16) -> Shown {
        let hardware = &mut *self.hardware;
        let Some(hi_res) = hardware.addons.hi_res_mut() else {
            return Shown::AsUsual;
        };
        let shown = hi_res.show(byte, refresh, hardware.memory.bytes());
        if let Shown::Pixels(pixels) = shown {
            hardware.advance_ula(self.peripherals);
            let canvas = &mut self.peripherals.canvas;
            (hardware.ula).shift_out(hardware.clock - 4, &[pixels], &[], canvas);
        }
        shown
    }

    #[inline(never)]
    fn show(&mut self, address: u16, refresh: u16) {
        self.hardware.advance_ula(self.peripherals);
        self.hardware.count_shown((refresh >> 8) as u8, 1);
        self.hardware.show(
            self.hardware.clock - 4,
            address,
            1,
            refresh,
            self.peripherals,
        );
    }

    #[inline(always)]
    fn transferred(&mut self, kind: Transfer, address: u16, value: u8) -> u8 {
        self.probe.transfer(kind, address, value);
        value
    }
}

impl Bus for PlainBus<'_> {
    #[inline]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.hardware
            .begin_fetch(self.hardware.clock, self.peripherals);
        self.refresh = refresh;
        self.cycle(1, 4, refresh);
        let byte = self.byte_at(Memory::fetch_address(address));
        self.transferred(Transfer::Fetch, address, byte);
        if !self.hardware.is_display_address(address) {
            return byte;
        }
        let shown = match self.watched_end {
            0 => Shown::AsUsual,
            _ => self.show_on_board(byte, refresh),
        };
        match shown {
            Shown::Pixels(_) => {}
            _ if byte & RUNS_AS_CODE != 0 => return byte,
            Shown::AsUsual => self.show(address, refresh),
            Shown::Blank => {}
        }
        NOP
    }

    /// /HALT holds off /WAIT, and stops the ULA from taking the byte.
    #[inline]
    fn fetch_halted(&mut self, _address: u16, refresh: u16) {
        self.hardware
            .begin_fetch(self.hardware.clock, self.peripherals);
        self.refresh = refresh;
        self.idle(refresh, 4);
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(1, 3, address);
        let byte = self.byte_at(address);
        self.transferred(Transfer::Read, address, byte)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(1, 3, address);
        self.transferred(Transfer::Write, address, value);
        if self.watched_end == 0 || !self.hardware.offer_write_to_board(address, value) {
            self.hardware
                .write(address, value, self.hardware.clock, self.peripherals);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.address = port;
        let value = self.hardware.input(port, self.peripherals);
        self.transferred(Transfer::Input, port, value)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.address = port;
        self.transferred(Transfer::Output, port, value);
        self.hardware.output(port, value, self.peripherals);
    }

    #[inline]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.hardware.clock += u64::from(t_states);
        self.address = address;
    }

    #[inline]
    fn acknowledge_interrupt(&mut self, _address: u16, refresh: u16) -> u8 {
        self.hardware.acknowledge_interrupt(self.peripherals);
        self.cycle(3, 6, refresh);
        match self.hardware.model {
            Model::Zx80 => zx80::UNDRIVEN,
            _ => UNDRIVEN,
        }
    }
}
