//! The responses to /INT and /NMI.

use crate::flags::PARITY;
use crate::{Bus, Executor, Register, Z80};

const MODE_1_ADDRESS: u16 = 0x0038;
const NMI_ADDRESS: u16 = 0x0066;

impl Z80 {
    /// No interrupt comes between a prefix and its opcode.
    #[inline(always)]
    pub fn accepts_nmi(&self) -> bool {
        self.pending_opcode.is_none()
    }

    #[inline(always)]
    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !self.after_ei && self.accepts_nmi()
    }

    /// [`Executor::nmi`].
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        self.execute(|executor| executor.nmi(bus));
    }

    /// [`Executor::interrupt`].
    pub fn interrupt(&mut self, bus: &mut impl Bus) {
        self.execute(|executor| executor.interrupt(bus));
    }
}

impl Executor<'_> {
    /// Responds to /NMI in 11 T. IFF2 keeps what IFF1 was, for RETN.
    #[inline(always)]
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        self.cpu.iff1 = false;
        let refresh = self.begin_response();
        bus.fetch(self.hot.pc, refresh);
        self.restart(bus, NMI_ADDRESS);
    }

    /// Responds to /INT: 13 T in mode 1, 19 in mode 2. Mode 0 runs the byte on the bus, which
    /// is taken to be a restart, as an undriven bus's FF is.
    #[inline(always)]
    pub fn interrupt(&mut self, bus: &mut impl Bus) {
        (self.cpu.iff1, self.cpu.iff2) = (false, false);
        if self.cpu.after_iff2_read {
            // The NMOS chip clears IFF2 before the instruction has copied it.
            self.set(Register::F, self.f() & !PARITY);
        }
        let refresh = self.begin_response();
        let data = bus.acknowledge_interrupt(self.hot.pc, refresh);
        match self.cpu.interrupt_mode {
            0 => self.restart(bus, u16::from(data & 0x38)),
            1 => self.restart(bus, MODE_1_ADDRESS),
            _ => {
                self.push_register(bus, self.hot.pc);
                self.jump_to(bus.read_word(u16::from_be_bytes([self.cpu.i, data])));
            }
        }
    }

    #[inline(always)]
    fn begin_response(&mut self) -> u16 {
        self.cpu.halted = false;
        self.cpu.begin_instruction();
        self.cpu.q = 0;
        self.next_refresh_address()
    }
}
