//! The display's fast paths: a row of characters at once, and a whole scan line from memory.
//!
//! A line of text is a row, a HALT, an /INT and its handler, which sets out on the next line. If
//! that handler is in ROM, and works only on the main registers and its return address, then the
//! same registers and the same length of row always give the same result. They come round again
//! in the next frame, so we keep the result for each line of the TV.

use std::sync::Arc;

use zeddy_z80::{Register, Registers, Z80, flags};

use crate::board::{Board, Outside};
use crate::fast::{Runner, fetches_until, skip_fetches};
use crate::font_cache::USUAL_ROW;
use crate::memory::Memory;
use crate::run::A6;
use crate::threaded::{self, Handler, decode_rom};
use crate::video::{LONGEST_ROW, RUNS_AS_CODE};
use crate::zones::{DISPLAY, ROM};

const HALT: u8 = 0x76;
/// The longest row and the code that follows it.
const ROW_WINDOW: usize = LONGEST_ROW + 1;
/// A handler that leaves the first page is not remembered.
const HANDLER_PAGE_SIZE: usize = 0x100;
/// Matches no address, so the threaded code stops at any instruction that has not been decoded.
const NO_ZONE: u8 = u8::MAX;

/// A cache, by [`place`]. It holds until the ROM or the zones change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines(Vec<Option<Line>>);

/// From the start of one row to the start of the next.
#[derive(Clone, Copy, Debug)]
struct Line {
    before: RowStart,
    /// The characters before the HALT.
    length: u8,
    /// The T-states to the /INT.
    row_t_states: u16,
    t_states: u16,
    after: RowStart,
    memptr: u16,
    q: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RowStart {
    main: Registers,
    pc: u16,
    r: u8,
}

impl RowStart {
    #[inline(always)]
    fn of(cpu: &Z80) -> Self {
        Self {
            main: cpu.main,
            pc: cpu.pc,
            r: cpu.r(),
        }
    }
}

/// Each line of the TV has two places, since handlers pass on whatever carry the program left.
#[inline(always)]
fn place(board: &Board, row: &RowStart) -> usize {
    2 * usize::from(board.ula.tv.line) + usize::from(row.main[Register::F] & flags::CARRY)
}

/// The threaded code for a handler whose result can be kept.
pub(crate) fn decode_handler(memory: &[u8; 0x10000], zones: &[u8; 0x10000]) -> Arc<[Handler]> {
    decode_rom(memory, zones, HANDLER_PAGE_SIZE, uses_only_main_registers)
}

/// It may also jump, pop, turn interrupts on and set R. This need not list every such instruction.
fn uses_only_main_registers(bytes: [u8; 2]) -> bool {
    let is_register = |bits: u8| bits & 7 != 6;
    match bytes {
        // LD r,r and arithmetic
        [opcode @ 0x40..0xC0, _] => is_register(opcode) && !(0x70..0x78).contains(&opcode),
        // INC r, DEC r and LD r,n
        [opcode @ 0x00..0x40, _] if matches!(opcode & 7, 4..=6) => is_register(opcode >> 3),
        // RET cc, POP, JP cc and arithmetic with a byte
        [opcode @ 0xC0..=0xFF, _] if matches!(opcode & 7, 0 | 2 | 6) || opcode & 15 == 1 => true,
        [0xCB, opcode] => is_register(opcode),
        // NOP, DJNZ, JR, JP, RET, EI and LD R,A
        [
            0x00 | 0x10 | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 | 0xC3 | 0xE9 | 0xC9 | 0xFB,
            _,
        ]
        | [0xED, 0x4F] => true,
        _ => false,
    }
}

impl Runner<'_> {
    /// PC is where the ULA may take what is fetched.
    #[inline(always)]
    pub fn run_display(&mut self, end: u64) {
        if self.cpu.iff1 && self.answers_usually() && self.repeat_lines(end) {
            return;
        }
        let (before, start) = (RowStart::of(&self.cpu), self.board.clock);
        let Some(address) = show_row(&mut self.cpu, self.board, self.outside, end) else {
            return self.step_plainly();
        };
        if self.cpu.halted && self.takes_usual_interrupt(address) {
            self.run_line_handler(before, start, end);
        } else {
            self.answer_interrupts(address);
        }
    }

    /// Answers the /INT that ends a line, and keeps the line if it can be repeated.
    #[inline(never)]
    fn run_line_handler(&mut self, before: RowStart, start: u64, end: u64) {
        let place = place(self.board, &before);
        let length = (self.cpu.pc.wrapping_sub(before.pc) - 1) as u8;
        let (row_t_states, sp) = ((self.board.clock - start) as u16, self.cpu.sp);
        self.respond_to_interrupt();
        let (has_usual_stack, handler_start) = (
            self.board.memory.is_ram(self.cpu.sp)
                && self.board.memory.is_ram(self.cpu.sp.wrapping_add(1)),
            self.board.clock,
        );
        if handler_start >= end {
            return;
        }
        (self.zone, self.handlers) = (NO_ZONE, &self.zones.line_code);
        threaded::run(self, end);
        if self.board.clock == handler_start {
            return;
        }
        self.board.in_program = false;
        let address = self.last_address();
        let is_at_row = self.zone_at_pc() & !ROM == DISPLAY && address & A6 != 0;
        // One pop, and so nothing was read but the return address.
        if is_at_row && has_usual_stack && self.cpu.sp == sp && self.cpu.accepts_interrupt() {
            let lines = &mut self.outside.lines.0;
            lines.resize(lines.len().max(place + 1), None);
            lines[place] = Some(Line {
                before,
                length,
                row_t_states,
                t_states: (self.board.clock - start) as u16,
                after: RowStart::of(&self.cpu),
                memptr: self.cpu.memptr,
                q: self.cpu.q,
            });
        }
        self.answer_interrupts(address);
    }

    /// Runs as many lines as are the same as last time. Returns whether there were any.
    #[inline(always)]
    fn repeat_lines(&mut self, end: u64) -> bool {
        let lines = std::mem::take(&mut self.outside.lines);
        let last = repeat_lines(&lines, &self.cpu, self.board, self.outside, end).copied();
        self.outside.lines = lines;
        let Some(Line {
            after, memptr, q, ..
        }) = last
        else {
            return false;
        };
        let cpu = &mut self.cpu;
        (cpu.main, cpu.pc, cpu.memptr, cpu.q, cpu.iff2) = (after.main, after.pc, memptr, q, true);
        cpu.set_r(after.r);
        cpu.begin_instruction();
        self.board.in_program = false;
        true
    }
}

/// Does to the board what the lines did, and returns the last of them.
#[inline(never)]
fn repeat_lines<'a>(
    lines: &'a Lines,
    cpu: &Z80,
    board: &mut Board,
    outside: &mut Outside,
    end: u64,
) -> Option<&'a Line> {
    let stack = cpu.sp.wrapping_sub(2);
    if !board.memory.is_usual_word(stack) {
        return None;
    }
    let (mut last, mut row) = (None, RowStart::of(cpu));
    while let Some(Some(line)) = lines.0.get(place(board, &row))
        && line.before == row
        && let (start, length) = (board.clock, usize::from(line.length))
        && start + u64::from(line.t_states) <= end
        && start + 4 * length as u64 <= board.ula.hsync_start
        && let Some(codes) =
            board.memory.bytes()[usize::from(Memory::fetch_address(row.pc))..].first_chunk()
        && displayable_length(codes) == length
        && codes[length] == HALT
    {
        if length > 0 {
            board.count_shown(cpu.i, length);
            board.show(
                start,
                row.pc,
                length,
                u16::from(cpu.i) << 8 | u16::from(row.r),
                outside,
            );
        }
        board
            .memory
            .try_write_word(stack, row.pc.wrapping_add(length as u16 + 1));
        board
            .ula
            .acknowledge_interrupt(start + u64::from(line.row_t_states), &mut outside.canvas);
        board.clock = start + u64::from(line.t_states);
        board.ula.advance_line(board.clock, &mut outside.canvas);
        (last, row) = (Some(line), line.after);
    }
    last
}

/// Shows the characters from PC on, as far as the next code, interrupt or HSYNC. If that code is
/// the HALT that ends a row, it waits there too.
#[inline(always)]
fn show_row(cpu: &mut Z80, board: &mut Board, outside: &mut Outside, end: u64) -> Option<u16> {
    let start = usize::from(Memory::fetch_address(cpu.pc));
    // What answers can change at each 16K.
    if board.ula.in_hsync
        || !board.is_display_address(cpu.pc)
        || start % 0x4000 > 0x4000 - ROW_WINDOW
    {
        return None;
    }
    let fetches = fetches_until(cpu, board.clock, end);
    let before_hsync = (board.ula.hsync_start - board.clock) / 4;
    let codes = board.memory.bytes()[start..].first_chunk()?;
    let count = (displayable_length(codes) as u64)
        .min(fetches)
        .min(before_hsync);
    let halts = count < fetches && codes[count as usize] == HALT && !board.ula.nmi_enabled;
    if count > 0 {
        board.count_shown(cpu.i, count as usize);
        board.show(
            board.clock,
            cpu.pc,
            count as usize,
            cpu.refresh_address(0),
            outside,
        );
    }
    if !halts {
        return (count > 0).then(|| skip_fetches(cpu, board, count));
    }
    (cpu.pc, cpu.halted) = (cpu.pc.wrapping_add(count as u16 + 1), true);
    Some(skip_fetches(cpu, board, fetches))
}

/// How many codes come before the first that runs, found eight at a time.
#[inline(always)]
fn displayable_length(codes: &[u8; ROW_WINDOW]) -> usize {
    let (words, _) = codes[..LONGEST_ROW].as_chunks::<8>();
    let usual = words[..USUAL_ROW / 8]
        .iter()
        .fold(0, |all, &word| all | u64::from_le_bytes(word));
    if usual & u64::from_le_bytes([RUNS_AS_CODE; 8]) == 0 && codes[USUAL_ROW] & RUNS_AS_CODE != 0 {
        return USUAL_ROW;
    }
    for (place, &word) in words.iter().enumerate() {
        let running = u64::from_le_bytes(word) & u64::from_le_bytes([RUNS_AS_CODE; 8]);
        if running != 0 {
            return place * 8 + running.trailing_zeros() as usize / 8;
        }
    }
    LONGEST_ROW
}
