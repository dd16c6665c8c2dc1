//! The ZX80's bus: the ZX81's plain one with no NMI or /WAIT, and with sync clocked by fetches.
//!
//! The fast paths all count on a line timer, so a ZX80 takes none of them.

use zeddy_addons::Addons;
use zeddy_z80::{Bus, Z80};

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::plain::{PlainBus, Probe};
use crate::bus::run::A6;
use crate::fast::zones::{ROM, Zones};
use crate::{Event, Machine, State};

/// What is read where nothing answers.
pub(crate) const UNDRIVEN: u8 = 0x40;

impl Machine {
    #[inline(never)]
    pub(crate) fn run_zx80_until(&mut self, deadline: u64) -> Option<Event> {
        while self.events.is_empty() && self.clock() < deadline {
            let State { cpu, hardware, .. } = &mut *self.state;
            step(cpu, hardware, &mut self.peripherals, &self.zones, &mut ());
            self.between_instructions();
        }
        self.events.pop_front()
    }
}

/// Runs one instruction, and answers any interrupt that follows it.
#[inline(never)]
pub(crate) fn step(
    cpu: &mut Z80,
    hardware: &mut Hardware,
    peripherals: &mut Peripherals,
    zones: &Zones,
    probe: &mut dyn Probe,
) {
    hardware.in_program = zones.at(cpu.pc) & ROM == 0;
    let mut bus = Zx80Bus(PlainBus::new(hardware, peripherals, probe));
    cpu.step(&mut bus);
    if bus.0.address & A6 == 0 && cpu.accepts_interrupt() {
        bus.0.probe.interrupt(false, cpu.pc);
        cpu.interrupt(&mut bus);
    }
}

struct Zx80Bus<'a>(PlainBus<'a>);

impl Zx80Bus<'_> {
    fn clock_sync(&mut self) {
        let Hardware {
            zx80_sync,
            ula,
            clock,
            ..
        } = &mut *self.0.hardware;
        zx80_sync.fetch(*clock, ula, &mut self.0.peripherals.canvas);
    }
}

impl Bus for Zx80Bus<'_> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.clock_sync();
        self.0.fetch(address, refresh)
    }

    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.clock_sync();
        self.0.fetch_halted(address, refresh);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.0.input(port);
        let is_answered = port & 1 == 0 || (Addons::may_answer(port) && value != 0xFF);
        if is_answered { value } else { UNDRIVEN }
    }

    fn output(&mut self, port: u16, value: u8) {
        self.0.output(port, value);
        let ula = &mut self.0.hardware.ula;
        (ula.nmi_enabled, ula.nmi_pending) = (false, false);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.0.idle(address, t_states);
    }

    fn acknowledge_interrupt(&mut self, _address: u16, refresh: u16) -> u8 {
        let Hardware {
            zx80_sync,
            ula,
            clock,
            ..
        } = &mut *self.0.hardware;
        zx80_sync.acknowledge_interrupt(*clock, ula, &mut self.0.peripherals.canvas);
        self.0.idle(refresh, 6);
        UNDRIVEN
    }
}
