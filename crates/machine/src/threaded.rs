//! Threaded code: a small function for each opcode, which ends by jumping to the next one's.
//!
//! Each is the processor's own code for that instruction, compiled with the opcode as a constant.
//! The hot registers and the time travel in the arguments, and so stay in the host's registers.
//! The ROM is decoded once, into a function for each address. Code anywhere else is decoded as it
//! runs, so nothing has to notice when it changes.

use std::sync::Arc;

use zeddy_z80::{Executor, Flow, HotRegisters};

use crate::fast::Runner;
use crate::fast_bus::{Cycles, FastBus};
use crate::run::A6;
use crate::zones::ROM;

/// The longest run, in T-states. An optimised build turns each function's last call into a jump,
/// and this bounds the stack of any other.
const LONGEST_RUN: u64 = 1024;

const UNPREFIXED: u8 = 0;
const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;
/// IX's prefix stands for IY's too, since they share their functions.
const INDEXED: u8 = 0xDD;
const IY_PREFIX: u8 = 0xFD;
const IN: u8 = 0xDB;
const OUT: u8 = 0xD3;
const EI: u8 = 0xFB;
const LD_R_A: u8 = 0x4F;

/// Takes the count, PC, HL, and BC with DE.
pub(crate) type Handler = fn(&mut Runner, Count, u16, u16, u32);

/// The T-states past the end of the run, above 16 bits in which R counts. One addition moves
/// both, and its sign says whether to go on.
type Count = i64;
const T_STATE: Count = 1 << 16;
const LONGEST_PORT_INSTRUCTION: Count = 12 * T_STATE;

/// The function for each address in the ROM, as far as `length`. Only the instructions that
/// `is_wanted` accepts, by their first two bytes, are decoded.
pub(crate) fn decode_rom(
    memory: &[u8; 0x10000],
    zones: &[u8; 0x10000],
    length: usize,
    is_wanted: impl Fn([u8; 2]) -> bool,
) -> Arc<[Handler]> {
    let handler = |address: usize| {
        let bytes = [memory[address], memory[address + 1]];
        if zones[address] != ROM || zones[address + 1] & ROM == 0 || !is_wanted(bytes) {
            return decode_and_run as Handler;
        }
        match bytes {
            [BITS, opcode] => decode::<BITS>(opcode),
            [EXTENDED, opcode] => decode::<EXTENDED>(opcode),
            [INDEXED | IY_PREFIX, opcode] => decode::<INDEXED>(opcode),
            [opcode, _] => decode::<UNPREFIXED>(opcode),
        }
    };
    (0..length).map(handler).collect()
}

/// Runs instructions until the clock reaches `end`, or one needs attention or defers a write;
/// `runner.last` is then that instruction's, and has yet to be settled. It also stops before a
/// port or a change of zone, and then `runner.last` takes no time.
#[inline(always)]
pub(crate) fn run(runner: &mut Runner, end: u64) {
    let end = end.min(runner.board.clock + if runner.cpu.iff1 { 1 } else { LONGEST_RUN });
    runner.end = end;
    runner.cpu.begin_instruction();
    let hot = runner.cpu.hot();
    let count = Count::from(hot.refresh_count) - (end - runner.board.clock) as Count * T_STATE;
    go_on(runner, count, hot.pc, hot.hl, hot.bc_de);
}

#[inline(always)]
fn decode<const PREFIX: u8>(opcode: u8) -> Handler {
    macro_rules! handlers {
        ($($digit:literal)*) => { handlers!([$($digit)*] $($digit)*) };
        ($lows:tt $($high:literal)*) => { [$(handlers!(row $high $lows)),*] };
        (row $high:literal [$($low:literal)*]) => {
            [$(instruction::<PREFIX, { $high << 4 | $low }> as Handler),*]
        };
    }
    let handlers = const { &handlers!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    handlers.as_flattened()[usize::from(opcode)]
}

fn instruction<const PREFIX: u8, const OPCODE: u8>(
    runner: &mut Runner,

    count: Count,
    pc: u16,
    hl: u16,
    bc_de: u32,
) {
    if const { is_left_to_plain_path(PREFIX, OPCODE) } {
        return stop_before(runner, count, pc, hl, bc_de);
    }
    if const { PREFIX == UNPREFIXED && matches!(OPCODE, BITS | EXTENDED | INDEXED | IY_PREFIX) } {
        let opcode = runner.board.memory.read(pc.wrapping_add(1));
        let handler = match OPCODE {
            BITS => decode::<BITS>(opcode),
            EXTENDED => decode::<EXTENDED>(opcode),
            _ => decode::<INDEXED>(opcode),
        };
        return handler(runner, count, pc, hl, bc_de);
    }
    if const { uses_port(PREFIX, OPCODE) } {
        let operand = runner.board.memory.read(pc.wrapping_add(1));
        let (port, is_output) = match PREFIX {
            EXTENDED => ((bc_de >> 16) as u8, OPCODE & 1 == 1),
            _ => (operand, OPCODE == OUT),
        };
        // /WAIT may come at the end of the run, or as soon as the NMI generator is turned on.
        if count + LONGEST_PORT_INSTRUCTION >= 0 || (is_output && port & 1 == 0) {
            return stop_before(runner, count, pc, hl, bc_de);
        }
    }
    let refresh_count = count as u8;
    let hot = HotRegisters {
        pc,
        hl,
        bc_de,
        refresh_count,
    };
    let start = clock(runner, count);
    let mut executor = Executor::new(hot, &mut runner.cpu);
    let mut bus = FastBus::new(runner.board, runner.outside, &mut runner.deferred, start);
    let flow = match PREFIX {
        BITS => executor.run_bits(OPCODE, &mut bus),
        EXTENDED => executor.run_extended(OPCODE, &mut bus),
        INDEXED => executor.run_indexed(OPCODE, &mut bus),
        _ => executor.run(OPCODE, &mut bus),
    };
    let HotRegisters { pc, hl, bc_de, .. } = executor.hot;
    let Cycles {
        starts,
        t_states,
        deferred,
        last_address,
        ends_in_refresh,
    } = bus.cycles;
    let fetches = Count::from(executor.hot.refresh_count.wrapping_sub(refresh_count));
    let count = count.wrapping_add(Count::from(t_states) * T_STATE + fetches);
    if const { PREFIX == UNPREFIXED && OPCODE == EI } && count < 0 {
        // /INT may follow the next instruction, so the run ends there.
        runner.cpu.begin_instruction();
        runner.end = clock(runner, count) + 1;
        return go_on(runner, count | -T_STATE, pc, hl, bc_de);
    }
    if deferred == 0 && flow == Flow::Straight && count < 0 {
        return go_on(runner, count, pc, hl, bc_de);
    }
    std::hint::cold_path();
    // Working out a refresh address here would keep the old count in a register all the way.
    let ends_in_refresh = ends_in_refresh && !(PREFIX == EXTENDED && OPCODE == LD_R_A);
    let last_address = if ends_in_refresh {
        0
    } else {
        last_address & A6
    };
    runner.last = Cycles {
        starts,
        t_states,
        deferred,
        last_address,
        ends_in_refresh,
    };
    stop(runner, count, pc, hl, bc_de);
}

const fn uses_port(prefix: u8, opcode: u8) -> bool {
    matches!((prefix, opcode), (UNPREFIXED, IN | OUT))
        || (prefix == EXTENDED && opcode & 0xC6 == 0x40)
}

/// INI and its kin, and the opcodes after ED that do nothing.
const fn is_left_to_plain_path(prefix: u8, opcode: u8) -> bool {
    prefix == EXTENDED && opcode & 0xC0 != 0x40 && opcode & 0xE6 != 0xA0
}

#[inline(always)]
fn go_on(runner: &mut Runner, count: Count, pc: u16, hl: u16, bc_de: u32) {
    match runner.handlers.get(usize::from(pc)) {
        Some(handler) => handler(runner, count, pc, hl, bc_de),
        None => decode_and_run(runner, count, pc, hl, bc_de),
    }
}

#[inline(never)]
fn decode_and_run(runner: &mut Runner, count: Count, pc: u16, hl: u16, bc_de: u32) {
    if runner.zone_table[usize::from(pc)] != runner.zone {
        return stop_before(runner, count, pc, hl, bc_de);
    }
    decode::<UNPREFIXED>(runner.board.memory.read(pc))(runner, count, pc, hl, bc_de)
}

#[inline(never)]
fn stop_before(runner: &mut Runner, count: Count, pc: u16, hl: u16, bc_de: u32) {
    // With interrupts on, only EI is followed by more of the same run.
    runner.cpu.after_ei = runner.cpu.iff1;
    runner.last = Cycles::NONE;
    stop(runner, count, pc, hl, bc_de);
}

#[inline(never)]
fn stop(runner: &mut Runner, count: Count, pc: u16, hl: u16, bc_de: u32) {
    runner.cpu.set_hot(HotRegisters {
        pc,
        hl,
        bc_de,
        refresh_count: count as u8,
    });
    runner.board.clock = clock(runner, count);
}

#[inline(always)]
fn clock(runner: &Runner, count: Count) -> u64 {
    runner.end.wrapping_add_signed(count >> T_STATE.ilog2())
}
