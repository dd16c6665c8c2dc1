//! What happens between instructions, on the plain path and the fast one alike.

use zeddy_z80::Z80;

use crate::Model;
use crate::bus::boards::ROM_SIZE;
use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::plain::{PlainBus, Probe};
use crate::fast::zones::{DISPLAY, FONT_START, HOOK, ROM, Zones};

/// /INT is wired to this address line.
pub(crate) const A6: u16 = 0x40;

/// Runs one instruction on the plain path, and answers any interrupt that follows it.
#[inline(never)]
pub(crate) fn step(
    cpu: &mut Z80,
    hardware: &mut Hardware,
    peripherals: &mut Peripherals,
    zones: &Zones,
    probe: &mut dyn Probe,
) {
    let is_in_stand_in = hardware.enters_stand_in(cpu.pc);
    hardware.in_program = zones.at(cpu.pc) & ROM == 0 || is_in_stand_in;
    let mut bus = PlainBus {
        refresh: cpu.refresh_address(0),
        watched_end: (hardware.watched_reads_end()).max(u16::from(is_in_stand_in) * ROM_SIZE),
        is_in_stand_in,
        ..PlainBus::new(hardware, peripherals, probe)
    };
    cpu.step(&mut bus);
    if !is_in_stand_in {
        note_foreign_entry(cpu, bus.hardware, zones);
    }
    if bus.hardware.has_refresh_int() {
        bus.address = bus.refresh;
    }
    bus.watched_end = 0;
    answer_interrupts(cpu, &mut bus);
}

/// `bus.address` must be the address in the last T-state of the instruction that has just ended.
#[inline(always)]
pub(crate) fn answer_interrupts(cpu: &mut Z80, bus: &mut PlainBus) {
    bus.hardware.advance_ula(bus.peripherals);
    if bus.hardware.ula.nmi_pending && cpu.accepts_nmi() {
        bus.hardware.ula.nmi_pending = false;
        bus.probe.interrupt(true, cpu.pc);
        cpu.nmi(bus);
    } else if bus.address & A6 == 0 && cpu.accepts_interrupt() {
        bus.probe.interrupt(false, cpu.pc);
        cpu.interrupt(bus);
    }
    bus.hardware.advance_ula(bus.peripherals);
}

/// Whether the next step will run the instruction at a hook or a breakpoint.
#[inline(always)]
pub(crate) fn is_at_hook(cpu: &Z80, zones: &Zones) -> bool {
    zones.at(cpu.pc) & HOOK != 0 && !cpu.halted && cpu.pending_opcode.is_none()
}

/// Notes a program's first jump, call or return to where this ROM has no code for it.
#[inline(always)]
pub(crate) fn note_foreign_entry(cpu: &Z80, hardware: &mut Hardware, zones: &Zones) {
    if hardware.in_program && zones.at(cpu.pc) & ROM != 0 {
        check_entry(cpu, hardware, zones);
    }
}

#[inline(never)]
fn check_entry(cpu: &Z80, hardware: &mut Hardware, zones: &Zones) {
    if cpu.halted || hardware.foreign_entry.is_some() || hardware.model == Model::Zx80 {
        return;
    }
    let word_at = |address| zeddy_basic::word_at(hardware.memory.bytes(), address);
    let has_returned = word_at(cpu.sp.wrapping_sub(2)) == cpu.pc;
    // A return may go anywhere in the ROM's code, since a display driver resumes whatever NMI
    // interrupted.
    if has_returned && cpu.pc < FONT_START {
        return;
    }
    let is_in_echo = zones.at(cpu.pc) & DISPLAY != 0 && !cpu.iff1 && zones.is_guarded;
    if zones.is_foreign_entry(cpu.pc) || (has_returned && is_in_echo) {
        let is_called = word_at(word_at(cpu.sp).wrapping_sub(2)) == cpu.pc;
        hardware.foreign_entry = Some(cpu.pc);
        hardware.has_crashed = !is_called && (has_returned || cpu.pc >= ROM_SIZE);
    }
}
