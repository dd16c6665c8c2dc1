//! The plain path: the bus one machine cycle at a time, with every rule checked in each.
//!
//! This is the definition of the machine. `fast` must agree with it to the T-state.

use zeddy_z80::Bus;

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::memory::Memory;
use crate::bus::video::RUNS_AS_CODE;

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
        }
    }

    /// Runs a cycle that samples /WAIT `sampled` T-states after it starts.
    #[inline(always)]
    pub(crate) fn cycle(&mut self, sampled: u64, t_states: u64, last_address: u16) {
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
    pub(crate) fn transferred(&mut self, kind: Transfer, address: u16, value: u8) -> u8 {
        self.probe.transfer(kind, address, value);
        value
    }
}

impl Bus for PlainBus<'_> {
    #[inline]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycle(1, 4, refresh);
        let byte = self.hardware.memory.read(Memory::fetch_address(address));
        self.transferred(Transfer::Fetch, address, byte);
        if byte & RUNS_AS_CODE == 0 && self.hardware.is_display_address(address) {
            self.show(address, refresh);
            return NOP;
        }
        byte
    }

    /// /HALT holds off /WAIT, and stops the ULA from taking the byte.
    #[inline]
    fn fetch_halted(&mut self, _address: u16, refresh: u16) {
        self.idle(refresh, 4);
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(1, 3, address);
        self.transferred(Transfer::Read, address, self.hardware.memory.read(address))
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(1, 3, address);
        self.transferred(Transfer::Write, address, value);
        self.hardware
            .write(address, value, self.hardware.clock, self.peripherals);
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
        self.hardware
            .ula
            .acknowledge_interrupt(self.hardware.clock, &mut self.peripherals.canvas);
        self.cycle(3, 6, refresh);
        UNDRIVEN
    }
}
