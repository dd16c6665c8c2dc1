//! IN and OUT. Decoding is partial, so one access can reach the ULA and several add-ons.

use zeddy_addons::{Addon, Addons};
use zeddy_basic::sysvars;

use crate::bus::hardware::{Hardware, Peripherals};
use crate::{Model, zx80};

const UNUSED_BIT: u8 = 0x20;
const FIFTY_HZ_BIT: u8 = 0x40;
const TAPE_BIT: u8 = 0x80;

impl Hardware {
    /// Runs a whole input cycle.
    #[inline(never)]
    pub(crate) fn input(&mut self, port: u16, peripherals: &mut Peripherals) -> u8 {
        if let Some(hi_res) = self.hi_res_mut() {
            hi_res.input(port);
        }
        self.ula
            .read_port(self.clock + 1, port, &mut peripherals.canvas);
        self.finish_port_cycle();
        let bare = if port & 1 == 0 {
            self.read_ula(port, peripherals)
        } else {
            0xFF
        };
        self.sound_sync(peripherals);
        let value = if Addons::may_answer(port) {
            self.input_from_addons(port, bare, peripherals)
        } else {
            bare
        };
        let is_undriven = port & 1 != 0 && value == 0xFF;
        if is_undriven && self.model == Model::Zx80 {
            zx80::UNDRIVEN
        } else {
            value
        }
    }

    /// Runs a whole output cycle.
    #[inline(never)]
    pub(crate) fn output(&mut self, port: u16, value: u8, peripherals: &mut Peripherals) {
        if let Some(recorder) = peripherals.recorder.as_mut().filter(|_| self.ula.in_vsync) {
            recorder.rise(self.clock);
        }
        if let Some(hi_res) = self.hi_res_mut() {
            hi_res.output();
        }
        // With A0 high nothing turns the NMI generator on, and a ZX80 has none.
        let at_ula = port | u16::from(self.model == Model::Zx80);
        self.ula
            .write_port(self.clock + 1, at_ula, &mut peripherals.canvas);
        self.finish_port_cycle();
        self.sound_sync(peripherals);
        if Addons::may_answer(port) {
            self.output_to_addons(port, value, peripherals);
        }
    }

    #[cold]
    fn input_from_addons(&mut self, port: u16, bare: u8, peripherals: &mut Peripherals) -> u8 {
        if !self.in_program
            && !self.addons.fitted().has(Addon::Printer)
            && self.prints_by_accident()
        {
            return bare;
        }
        self.addons
            .input(self.access(port, self.clock), bare, &mut peripherals.addons)
    }

    /// Whether the firmware can have come to the printer with nothing to print: after a stray jump,
    /// or because a small program keeps a byte of its own in PR_CC.
    fn prints_by_accident(&self) -> bool {
        let place = self.memory.read(sysvars::PR_CC);
        self.foreign_entry.is_some() || !matches!(place, 0x3D..=0x5C | 0x80..)
    }

    #[cold]
    fn output_to_addons(&mut self, port: u16, value: u8, peripherals: &mut Peripherals) {
        self.addons.output(
            self.access(port, self.clock),
            value,
            &mut peripherals.addons,
        );
        self.show_border(peripherals);
    }

    #[inline(always)]
    fn sound_sync(&self, peripherals: &mut Peripherals) {
        if let Some(mixer) = &mut peripherals.addons.mixer {
            mixer.hear_sync(self.ula.in_vsync, self.in_program, self.clock);
        }
    }

    pub(crate) fn show_border(&self, peripherals: &mut Peripherals) {
        let border = self.addons.colour().map(|colour| colour.border);
        peripherals.canvas.set_border(self.ula.tv.line, border);
    }

    /// The access took effect in T2. /WAIT is sampled in the next T-state, the built-in wait.
    fn finish_port_cycle(&mut self) {
        let sampled = self.clock + 2;
        self.clock = self.ula.wait_ends(sampled).unwrap_or(sampled) + 2;
    }

    fn read_ula(&mut self, port: u16, peripherals: &Peripherals) -> u8 {
        // The firmware tests for BREAK after each line, on this half-row alone.
        const BREAK_ROW: u16 = 0x7F;
        if self.in_program || (self.ula.nmi_enabled && port >> 8 != BREAK_ROW) {
            self.keys_polled_at = Some(self.clock);
        }
        let mut value = self.keys.scan(port) | UNUSED_BIT;
        if self.model.is_50_hz() {
            value |= FIFTY_HZ_BIT;
        }
        if self
            .tape_origin
            .is_some_and(|origin| peripherals.signal.level_at(self.clock.wrapping_sub(origin)))
        {
            value |= TAPE_BIT;
        }
        value
    }
}
