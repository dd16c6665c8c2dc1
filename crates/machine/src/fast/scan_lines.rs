//! Scan lines that are the same as in the last frame, repeated without running them.
//!
//! A line of text is a row, a HALT, an /INT and its handler, which jumps to the next row. If that
//! handler is in ROM, and works only on the main registers and its return address, then the same
//! registers and the same length of row always give the same result. They come round again in the
//! next frame, so we keep the result for each line of the TV. The characters are read afresh.

use zeddy_z80::{Register, Registers, Z80, flags};

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::run::A6;
use crate::fast::Runner;
use crate::fast::dispatch;
use crate::fast::row::{is_row, show_row};
use crate::fast::zones::{DISPLAY, ROM};

/// A handler that leaves the first 256 bytes is not repeated.
const HANDLERS_END: usize = 0x100;

/// A cache, by [`place`]. It holds until the ROM or the zones change.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScanLines(Vec<Option<ScanLine>>);

/// From the start of one row to the start of the next.
#[derive(Clone, Copy, Debug)]
struct ScanLine {
    before: RowStart,
    /// The characters before the HALT.
    length: u8,
    t_states_to_interrupt: u16,
    t_states: u16,
    after: RowStart,
    memptr: u16,
    q: u8,
}

/// All of the processor that a line depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RowStart {
    main: Registers,
    pc: u16,
    r: u8,
    /// If the handler ends in RET, this decides whether another /INT follows.
    is_stack_a6_high: bool,
}

impl RowStart {
    #[inline(always)]
    fn of(cpu: &Z80) -> Self {
        Self {
            main: cpu.main,
            pc: cpu.pc,
            r: cpu.r(),
            is_stack_a6_high: cpu.sp.wrapping_sub(1) & A6 != 0,
        }
    }
}

/// Each line of the TV has two places, since handlers pass on whatever carry the program left.
#[inline(always)]
fn place(hardware: &Hardware, row: &RowStart) -> usize {
    2 * usize::from(hardware.ula.tv.line) + usize::from(row.main[Register::F] & flags::CARRY)
}

/// Makes `table` the zones in which a handler is run to see if it can be repeated.
pub(crate) fn mark_repeatable_code(
    memory: &[u8; 0x10000],
    zones: &[u8; 0x10000],
    table: &mut [u8; 0x10000],
) {
    for (address, zone) in table[..HANDLERS_END].iter_mut().enumerate() {
        let repeats = zones[address] == ROM && is_repeatable(memory[address], memory[address + 1]);
        *zone = if repeats { ROM } else { 0 };
    }
}

/// Whether an instruction is known to do no more than use the main registers, jump, pop, turn
/// interrupts on or set R.
fn is_repeatable(opcode: u8, next: u8) -> bool {
    let is_register = |bits: u8| bits & 7 != 6;
    match opcode {
        // NOP, DJNZ, JR, JP, RET and EI
        0x00 | 0x10 | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 | 0xC3 | 0xE9 | 0xC9 | 0xFB => true,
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

impl Runner<'_> {
    /// Runs what is at PC, where the ULA may take the bytes that are fetched.
    #[inline(always)]
    pub(crate) fn run_display(&mut self, end: u64) {
        if self.cpu.iff1 && self.is_interrupt_simple() && self.repeat_lines(end) {
            return;
        }
        let (before, start) = (RowStart::of(&self.cpu), self.hardware.clock);
        let Some(address) = show_row(&mut self.cpu, self.hardware, self.peripherals, end) else {
            return self.step_plainly();
        };
        if self.cpu.halted && self.takes_simple_interrupt(address) {
            self.finish_line(before, start, end);
        } else {
            self.answer_interrupts(address);
        }
    }

    /// Answers the /INT that ends a row, and keeps the line if it can be repeated.
    #[inline(never)]
    fn finish_line(&mut self, before: RowStart, start: u64, end: u64) {
        let place = place(self.hardware, &before);
        let (return_address, sp, interrupted_at) = (self.cpu.pc, self.cpu.sp, self.hardware.clock);
        self.respond_to_interrupt();
        let handler_start = self.hardware.clock;
        if handler_start >= end || !self.hardware.memory.is_usual_word(self.cpu.sp) {
            return;
        }
        (self.zone_table, self.zone, self.ops) = (&self.zones.repeatable, ROM, &[]);
        dispatch::run(self, end);
        self.zone_table = self.zones.table();
        if self.hardware.clock == handler_start {
            return;
        }
        self.hardware.in_program = false;
        let address = self.last_address();
        let is_at_row = self.zone_at_pc() & !ROM == DISPLAY && self.cpu.accepts_interrupt();
        // With only one pop, nothing was read but the return address.
        if is_at_row && address & A6 != 0 && self.cpu.sp == sp {
            let lines = &mut self.peripherals.scan_lines.0;
            lines.resize(lines.len().max(place + 1), None);
            lines[place] = Some(ScanLine {
                before,
                length: (return_address.wrapping_sub(before.pc) - 1) as u8,
                t_states_to_interrupt: (interrupted_at - start) as u16,
                t_states: (self.hardware.clock - start) as u16,
                after: RowStart::of(&self.cpu),
                memptr: self.cpu.memptr,
                q: self.cpu.q,
            });
        }
        self.answer_interrupts(address);
    }

    /// Repeats as many lines as it can before `end`. Returns whether there were any.
    #[inline(always)]
    fn repeat_lines(&mut self, end: u64) -> bool {
        let lines = std::mem::take(&mut self.peripherals.scan_lines);
        let last = lines
            .repeat(&self.cpu, self.hardware, self.peripherals, end)
            .copied();
        self.peripherals.scan_lines = lines;
        let Some(line) = last else {
            return false;
        };
        let cpu = &mut self.cpu;
        (cpu.main, cpu.pc) = (line.after.main, line.after.pc);
        (cpu.memptr, cpu.q, cpu.iff2) = (line.memptr, line.q, true);
        cpu.set_r(line.after.r);
        cpu.begin_instruction();
        self.hardware.in_program = false;
        true
    }
}

impl ScanLines {
    /// Does to the board what the lines did, and returns the last of them.
    #[inline(never)]
    fn repeat(
        &self,
        cpu: &Z80,
        hardware: &mut Hardware,
        peripherals: &mut Peripherals,
        end: u64,
    ) -> Option<&ScanLine> {
        let stack = cpu.sp.wrapping_sub(2);
        if !hardware.memory.is_usual_word(stack) {
            return None;
        }
        let (mut last, mut row) = (None, RowStart::of(cpu));
        while let Some(Some(line)) = self.0.get(place(hardware, &row))
            && line.before == row
            && let (start, length) = (hardware.clock, usize::from(line.length))
            && start + u64::from(line.t_states) <= end
            && start + 4 * length as u64 <= hardware.ula.hsync_start
            && is_row(&hardware.memory, row.pc, length)
        {
            if length > 0 {
                let refresh = u16::from(cpu.i) << 8 | u16::from(row.r);
                hardware.count_shown(cpu.i, length);
                hardware.show(start, row.pc, length, refresh, peripherals);
            }
            let return_address = row.pc.wrapping_add(length as u16 + 1);
            hardware.memory.try_write_word(stack, return_address);
            let (ula, canvas) = (&mut hardware.ula, &mut peripherals.canvas);
            ula.acknowledge_interrupt(start + u64::from(line.t_states_to_interrupt), canvas);
            hardware.clock = start + u64::from(line.t_states);
            ula.advance_line(hardware.clock, canvas);
            (last, row) = (Some(line), line.after);
        }
        last
    }
}
