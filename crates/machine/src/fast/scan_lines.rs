//! Scan lines that are the same as in the last frame, repeated without running them.
//!
//! A line of the picture is a row, as a rule a HALT, an /INT and its handler, which jumps to the
//! next row. If that handler works only on the main registers and its return address, then the same
//! registers, beam and length of row always give the same result. They come round again in each
//! frame, so the second time that a line is met, the plain path runs its handler, and we keep what
//! that did to the processor and the sync. The row's bytes are read afresh.

use std::ops::Range;

use zeddy_ula::{LINE_T_STATES, SteadyLine, Zx80Sync};
use zeddy_z80::{Pair, Register, Registers, Z80, flags};

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::run::A6;
use crate::fast::Runner;
use crate::fast::row::{Row, show_row};
use crate::fast::zones::{DISPLAY, ROM};

/// A handler that leaves these addresses is not repeated.
const HANDLER: Range<u16> = 0x38..0x100;
/// Its bytes, to the end of the longest instruction that it may have.
const HANDLER_BYTES: Range<usize> = HANDLER.start as usize..HANDLER.end as usize + 2;

/// A cache. It holds until the ROM or the zones change.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScanLines {
    /// By [`place`].
    lines: Vec<Option<ScanLine>>,
    /// The handler that they were run with, if a board may cover it.
    handler: Vec<u8>,
}

/// From the start of one row to the start of the next.
#[derive(Clone, Copy, Debug)]
struct ScanLine {
    before: RowStart,
    /// The bytes that are shown.
    length: u8,
    halts: bool,
    outcome: Outcome,
}

#[derive(Clone, Copy, Debug)]
enum Outcome {
    /// The line has been met only once.
    Unknown,
    Unrepeatable,
    Known(Effect),
}

#[derive(Clone, Copy, Debug)]
struct Effect {
    after: RowStart,
    /// DE before and after, if the handler uses it.
    de: Option<[u16; 2]>,
    memptr: u16,
    q: u8,
    t_states: u16,
    sync: SteadyLine,
}

/// All that a line depends on, besides its row and DE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // With its fields in this order it is compared in fewer pieces.
struct RowStart {
    /// With DE as 0. Under a picture whose rows are one line high, DE is whatever the program left.
    main: Registers,
    pc: u16,
    r: u8,
    /// The T-states since the beam left the left edge.
    beam: u8,
    /// If the handler ends in RET, this decides whether another /INT follows.
    is_stack_a6_high: bool,
}

impl RowStart {
    /// There is none unless the machine is as it is in the midst of a picture.
    #[inline(always)]
    fn of(runner: &Runner) -> Option<Self> {
        let Runner { cpu, hardware, .. } = runner;
        let is_steady = cpu.iff1
            && runner.is_interrupt_simple()
            && hardware.ula.is_steady()
            && hardware.zx80_sync == Zx80Sync::default()
            && hardware.memory.is_unwatched_word(cpu.sp.wrapping_sub(2));
        let mut main = cpu.main;
        main.set_pair(Pair::DE, 0);
        is_steady.then(|| Self {
            main,
            pc: cpu.pc,
            r: cpu.r(),
            beam: (hardware.clock - hardware.ula.tv.line_start) as u8,
            is_stack_a6_high: cpu.sp.wrapping_sub(1) & A6 != 0,
        })
    }
}

/// Each line of the TV has two places, since handlers pass on whatever carry the program left.
#[inline(always)]
fn place(hardware: &Hardware, row: &RowStart) -> usize {
    2 * usize::from(hardware.ula.tv.line) + usize::from(row.main[Register::F] & flags::CARRY)
}

/// Whether an instruction is known to do no more than use the main registers, jump, pop, turn
/// interrupts on or set R.
fn is_repeatable(opcode: u8, next: u8) -> bool {
    let is_register = |bits: u8| bits & 7 != 6;
    match opcode {
        // NOP, DJNZ, JR, JP, RET and EI
        0x00 | 0x10 | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 | 0xC3 | 0xE9 | 0xC9 | 0xFB => true,
        // EX DE,HL, and for BC, DE and HL: LD nn, INC, ADD to HL, and DEC
        0xEB => true,
        0x00..0x30 if matches!(opcode & 15, 1 | 3 | 9 | 11) => true,
        0xCB => is_register(next),
        // LD R,A
        0xED => next == 0x4F,
        // INC r, DEC r and LD r,n
        0x00..0x40 => matches!(opcode & 7, 4..=6) && is_register(opcode >> 3),
        // LD r,r
        0x40..0x80 => is_register(opcode) && is_register(opcode >> 3),
        // Arithmetic with a register
        0x80..0xC0 => is_register(opcode),
        // RET cc, JP cc, arithmetic with a byte, and POP
        0xC0.. => matches!(opcode & 7, 0 | 2 | 6) || opcode & 15 == 1,
    }
}

/// False only if one of those instructions neither reads nor changes D or E.
fn may_use_de(opcode: u8, next: u8) -> bool {
    let is_d_or_e = |bits: u8| bits & 6 == 2;
    match opcode {
        0xEB => true,
        0xCB => is_d_or_e(next),
        0x40..0xC0 => is_d_or_e(opcode) || is_d_or_e(opcode >> 3),
        _ => opcode >> 4 & 3 == 1,
    }
}

impl Runner<'_> {
    /// Runs what is at PC, where the ULA may take the bytes that are fetched.
    #[inline(always)]
    pub(crate) fn run_display(&mut self, end: u64, deadline: u64) {
        let (before, start) = (RowStart::of(self), self.hardware.clock);
        if before.is_some_and(|before| self.repeat_lines(before, deadline)) {
            return;
        }
        let Some(address) = show_row(&mut self.cpu, self.hardware, self.peripherals, end) else {
            return self.step_plainly();
        };
        match before.filter(|_| self.takes_simple_interrupt(address)) {
            Some(before) => self.finish_line(before, start, deadline),
            None => self.answer_interrupts(address),
        }
    }

    #[inline(always)]
    fn scan_lines(&mut self) -> &mut ScanLines {
        &mut self.peripherals.scan_lines[usize::from(self.cpu.i & 1)]
    }

    /// Answers the /INT that ends a row, and keeps account of the line.
    #[inline(never)]
    fn finish_line(&mut self, before: RowStart, start: u64, deadline: u64) {
        let (place, halts) = (place(self.hardware, &before), self.cpu.halted);
        let length = self.cpu.pc.wrapping_sub(before.pc) as u8 - u8::from(halts);
        let lines = &mut self.scan_lines().lines;
        lines.resize(lines.len().max(place + 1), None);
        let is_same = |it: &ScanLine| (it.before, it.length, it.halts) == (before, length, halts);
        let outcome = match lines[place].filter(is_same).map(|line| line.outcome) {
            Some(Outcome::Unknown) => self.follow_handler(start, deadline),
            known => {
                self.respond_to_interrupt();
                known.unwrap_or(Outcome::Unknown)
            }
        };
        self.scan_lines().lines[place] = Some(ScanLine {
            before,
            length,
            halts,
            outcome,
        });
    }

    /// Responds, and runs the handler for as long as it may yet turn out to be repeatable.
    #[cold]
    fn follow_handler(&mut self, start: u64, deadline: u64) -> Outcome {
        // The ULA has yet to hear of anything since the row began.
        let (ula, sp) = (self.hardware.ula.clone(), self.cpu.sp);
        let (de, mut uses_de) = (self.cpu.main.pair(Pair::DE), false);
        self.respond_to_interrupt();
        while self.zone_at_pc() == ROM && HANDLER.contains(&self.cpu.pc) {
            if self.hardware.clock >= deadline {
                return Outcome::Unknown;
            }
            let [opcode, next] =
                [0, 1].map(|it| self.rom_view.peek(self.cpu.pc + it, self.hardware));
            if !is_repeatable(opcode, next) || self.hardware.clock - start > 2 * LINE_T_STATES {
                return Outcome::Unrepeatable;
            }
            uses_de |= may_use_de(opcode, next);
            self.step_plainly();
            // Another /INT has come.
            if self.cpu.pc == HANDLER.start {
                return Outcome::Unrepeatable;
            }
        }
        let is_at_row = self.zone_at_pc() & !ROM == DISPLAY && self.cpu.accepts_interrupt();
        match (RowStart::of(self), self.hardware.ula.line_since(&ula)) {
            // With only one pop, nothing was read but the return address.
            (Some(after), Some(sync)) if is_at_row && self.cpu.sp == sp => Outcome::Known(Effect {
                after,
                de: uses_de.then_some([de, self.cpu.main.pair(Pair::DE)]),
                memptr: self.cpu.memptr,
                q: self.cpu.q,
                t_states: (self.hardware.clock - start) as u16,
                sync,
            }),
            _ => Outcome::Unrepeatable,
        }
    }

    /// Repeats as many lines as it can before `deadline`. Returns whether there were any.
    #[inline(always)]
    fn repeat_lines(&mut self, first: RowStart, deadline: u64) -> bool {
        let cache = &mut self.peripherals.scan_lines[usize::from(self.cpu.i & 1)];
        if let Some(handler) = self.rom_view.bytes().get(HANDLER_BYTES)
            && cache.handler != handler
        {
            cache.lines.clear();
            handler.clone_into(&mut cache.handler);
        }
        let lines = std::mem::take(&mut cache.lines);
        let (cpu, hardware) = (&mut self.cpu, &mut *self.hardware);
        let is_any = repeat(&lines, first, cpu, hardware, self.peripherals, deadline).is_some();
        self.scan_lines().lines = lines;
        is_any
    }
}

/// Does what the lines from `first` on did, if there are any that can be repeated.
#[inline(never)]
fn repeat(
    lines: &[Option<ScanLine>],
    first: RowStart,
    cpu: &mut Z80,
    hardware: &mut Hardware,
    peripherals: &mut Peripherals,
    deadline: u64,
) -> Option<()> {
    let (stack, mut de) = (cpu.sp.wrapping_sub(2), cpu.main.pair(Pair::DE));
    let (mut last, mut start) = (None, &first);
    while let Some(Some(line)) = lines.get(place(hardware, start))
        && let Outcome::Known(effect) = &line.outcome
        && line.before == *start
        && effect.de.is_none_or(|[before, _]| before == de)
        && hardware.clock + u64::from(effect.t_states) <= deadline
        && let Some(row) = Row::at(start.pc, u16::from_le_bytes([start.r, cpu.i]), hardware)
        && let length = usize::from(line.length)
        && match line.halts {
            true => row.length == length && row.ends_in_halt,
            false => row.length >= length,
        }
    {
        row.show(length, hardware, peripherals);
        let return_address = start.pc.wrapping_add(length as u16 + u16::from(line.halts));
        if hardware.memory.read_word(stack) != return_address {
            hardware.memory.write_word(stack, return_address);
        }
        hardware.clock += u64::from(effect.t_states);
        hardware.ula.repeat_line(effect.sync);
        de = effect.de.map_or(de, |[_, after]| after);
        (last, start) = (Some(effect), &effect.after);
    }
    let Effect { memptr, q, .. } = *last?;
    (cpu.main, cpu.pc, cpu.memptr, cpu.q, cpu.iff2) = (start.main, start.pc, memptr, q, true);
    cpu.main.set_pair(Pair::DE, de);
    cpu.set_r(start.r);
    cpu.begin_instruction();
    hardware.in_program = false;
    Some(())
}
