//! Calling a machine-code routine from outside, and then leaving the machine to carry on.

use std::borrow::BorrowMut;

use zeddy_basic::{sysvars, word_at};
use zeddy_machine::{Event, Input, Probe};
use zeddy_z80::{Pair, Z80};

use crate::run::goal::EventCheck;
use crate::run::session::Session;
use crate::{Emulator, Error, ErrorKind};

/// The ROM's entry points that turn the display off, and on again if the mode is SLOW.
const DISPLAY_OFF: u16 = 0x02E7;
const DISPLAY_AS_BEFORE: u16 = 0x0207;
/// Where routines return to. It is inside the ROM's first instruction, so nothing else comes here.
const RETURN_ADDRESS: u16 = 0x0001;
/// The display file runs as code at its own address plus this.
const DISPLAY_ECHO: u16 = 0x8000;
const CDFLAG_DISPLAY_ON: u8 = 0x80;
const HALT: u8 = 0x76;

/// The registers that ZX81 machine code passes values in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// The accumulator.
    pub a: u8,
    /// The flags.
    pub f: u8,
    /// B is the high byte.
    pub bc: u16,
    /// D is the high byte.
    pub de: u16,
    /// H is the high byte.
    pub hl: u16,
}

/// What came of calling a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Returned {
    /// The registers as the routine left them.
    pub registers: Registers,
    /// IX as it left it.
    pub ix: u16,
    /// The time from the routine's first instruction to the end of its RET.
    pub t_states: u64,
}

/// A routine to call, and how.
pub struct Call<'a> {
    /// Its first instruction.
    pub address: u16,
    /// Sets the registers that the routine takes.
    pub prepare: &'a dyn Fn(&mut Z80),
    /// Its arguments on the stack, from just above the return address.
    pub stack: &'a [u8],
    /// Leaves the display running, and taking its share of the time.
    pub keeps_display: bool,
    /// The clock by which it must return.
    pub deadline: u64,
}

pub fn registers_in(set: &zeddy_z80::Registers) -> Registers {
    let [a, f] = set.pair(Pair::AF).to_be_bytes();
    let [bc, de, hl] = [Pair::BC, Pair::DE, Pair::HL].map(|pair| set.pair(pair));
    Registers { a, f, bc, de, hl }
}

impl Emulator {
    pub fn call(&mut self, address: u16, registers: Registers) -> Result<Returned, Error> {
        self.call_with(address, (registers, None), &[], false)
    }

    /// [`Self::call`], perhaps with IX too, and with the rest of a [`Call`].
    pub fn call_with(
        &mut self,
        address: u16,
        (registers, ix): (Registers, Option<u16>),
        stack: &[u8],
        keeps_display: bool,
    ) -> Result<Returned, Error> {
        let prepare = |cpu: &mut Z80| {
            cpu.main
                .set_pair(Pair::AF, u16::from_be_bytes([registers.a, registers.f]));
            cpu.main.set_pair(Pair::BC, registers.bc);
            cpu.main.set_pair(Pair::DE, registers.de);
            cpu.main.set_pair(Pair::HL, registers.hl);
            cpu.ix = ix.unwrap_or(cpu.ix);
        };
        let call = Call {
            address,
            prepare: &prepare,
            stack,
            keeps_display,
            deadline: self.deadline(),
        };
        let (cpu, t_states) = Session::new(self).call(&call, &mut Self::check)?;
        Ok(Returned {
            registers: registers_in(&cpu.main),
            ix: cpu.ix,
            t_states,
        })
    }
}

impl<E: BorrowMut<Emulator>> Session<E> {
    /// Gives the processor as the routine left it, and the T-states that the routine took.
    pub fn call(&mut self, call: &Call, check: EventCheck) -> Result<(Z80, u64), Error> {
        self.leave_display_routine(check)?;
        let interrupted = self.emulator().machine.cpu().clone();
        self.emulator_mut().catch_reports();
        let stops_display = self.emulator().display_is_on() && !call.keeps_display;
        if stops_display {
            self.invoke(DISPLAY_OFF, call.deadline, check)?;
            self.emulator_mut().machine.cpu_mut().main = interrupted.main;
        }
        (call.prepare)(self.emulator_mut().machine.cpu_mut());
        self.emulator_mut().push(call.stack);
        let start = self.emulator().t_states();
        self.invoke(call.address, call.deadline, check)?;
        let outcome = (
            self.emulator().machine.cpu().clone(),
            self.emulator().t_states().saturating_sub(start),
        );

        // IX and I are left alone if the routine could have meant them for the display.
        let cpu = self.emulator_mut().machine.cpu_mut();
        (cpu.iy, cpu.sp) = (interrupted.iy, interrupted.sp);
        if !call.keeps_display {
            cpu.ix = interrupted.ix;
        }
        if stops_display {
            self.invoke(DISPLAY_AS_BEFORE, self.emulator().deadline(), check)?;
        }
        let cpu = self.emulator_mut().machine.cpu_mut();
        (cpu.main, cpu.pc) = (interrupted.main, interrupted.pc);
        // AF' is not put back, since the display counts lines in it.
        for pair in [Pair::BC, Pair::DE, Pair::HL] {
            cpu.alternate
                .set_pair(pair, interrupted.alternate.pair(pair));
        }
        Ok(outcome)
    }

    fn invoke(&mut self, address: u16, deadline: u64, check: EventCheck) -> Result<(), Error> {
        self.emulator_mut().push(&RETURN_ADDRESS.to_le_bytes());
        self.emulator_mut().machine.cpu_mut().pc = address;
        if self.run_to_address(RETURN_ADDRESS, deadline, check)? {
            return Ok(());
        }
        let message = format!(
            "the routine at ${address:04X} did not return in the time allowed, and is at ${:04X}",
            self.emulator().machine.cpu().pc
        );
        Err(Error::new(ErrorKind::Timeout, message))
    }

    /// Returns false at the deadline. A report is an error, since it discards the return address.
    fn run_to_address(
        &mut self,
        address: u16,
        deadline: u64,
        check: EventCheck,
    ) -> Result<bool, Error> {
        self.emulator_mut().machine.set_breakpoints(&[address]);
        let result = loop {
            match self.advance_checked(deadline, check) {
                Err(error) => break Err(error),
                Ok(None) => break Ok(false),
                Ok(Some(Event::Breakpoint(found))) if found == address => break Ok(true),
                Ok(Some(Event::Report(report))) => {
                    // No line of BASIC gave it, so only the code has a meaning.
                    let meaning = report.meaning();
                    let message = format!(
                        "the routine did not return: it stopped with report {report} ({meaning})"
                    );
                    break Err(Error::new(ErrorKind::Stopped, message));
                }
                _ => {}
            }
        };
        self.emulator_mut().machine.set_breakpoints(&[]);
        result
    }

    /// Runs on, for less than a frame, if the processor may be in the midst of making the picture.
    fn leave_display_routine(&mut self, check: EventCheck) -> Result<(), Error> {
        // What is already queued is about the program, and must not be taken for the routine's.
        self.run_to_clock(0, check)?;
        let deadline =
            self.emulator().t_states() + 2 * self.emulator().machine.model().frame_t_states();
        let mut nmi = LastNmi(None);
        while !self.emulator().is_outside_display_routine() && self.emulator().t_states() < deadline
        {
            self.emulator_mut().machine.step(&mut nmi);
            self.run_to_clock(0, check)?;
            // The one NMI that the display routine takes ends a HALT. All others interrupt the program.
            let follows_halt =
                |pc: &u16| self.emulator().memory()[usize::from(pc.wrapping_sub(1))] == HALT;
            if let Some(pc) = nmi.0.take().filter(|pc| !follows_halt(pc)) {
                return self.run_to_address(pc, deadline, check).map(drop);
            }
        }
        Ok(())
    }
}

impl Emulator {
    /// A report returns through the word at ERR_SP. Between two lines that word is free stack,
    /// where the routine's own return address would be taken for it.
    fn catch_reports(&mut self) {
        let error_sp = word_at(self.memory(), sysvars::ERR_SP);
        if let Some(&table) = self.machine.firmware().table()
            && self.machine.cpu().sp == error_sp.wrapping_add(2)
        {
            self.push(&table.report.to_le_bytes());
        }
    }

    fn push(&mut self, bytes: &[u8]) {
        let cpu = self.machine.cpu_mut();
        cpu.sp = cpu.sp.wrapping_sub(bytes.len() as u16);
        let (address, bytes) = (cpu.sp, bytes.into());
        self.machine.apply(Input::Poke { address, bytes });
    }

    fn is_outside_display_routine(&self) -> bool {
        let cpu = self.machine.cpu();
        let table = self.machine.firmware().table();
        let is_at_hook = table.is_some_and(|table| [table.line, table.key_wait].contains(&cpu.pc));
        let is_in_program = (sysvars::PROGRAM..DISPLAY_ECHO).contains(&cpu.pc);
        let is_interruptible = !cpu.halted && !cpu.iff1 && cpu.accepts_nmi();
        is_interruptible
            && (is_at_hook || is_in_program || (!self.display_is_on() && cpu.pc < DISPLAY_ECHO))
    }

    fn display_is_on(&self) -> bool {
        self.memory()[usize::from(sysvars::CDFLAG)] & CDFLAG_DISPLAY_ON != 0
    }
}

/// Where the latest NMI will return to.
struct LastNmi(Option<u16>);

impl Probe for LastNmi {
    fn interrupt(&mut self, nmi: bool, pc: u16) {
        if nmi {
            self.0 = Some(pc);
        }
    }
}
