//! Going from one instruction to the next.
//!
//! Where it can, this is threaded code: each opcode has a function, which ends by jumping to the
//! next one's. The ROM is decoded once, into a function for each address. Code anywhere else is
//! decoded as it runs, so nothing has to notice when it changes.
//!
//! That needs a host on which a last call with five arguments is a jump. Any other, such as
//! WebAssembly, has a loop around a `match`. So has a machine with a board that watches reads: the
//! comparison in each would cost the threaded code a quarter of its speed, for lack of registers.

use std::sync::Arc;

use crate::fast::Runner;
use crate::fast::instruction::{
    BITS, EXTENDED, INDEXED, IY_PREFIX, Live, UNPREFIXED, decline, execute, is_prefix, with_opcodes,
};
use crate::fast::zones::ROM;

const IS_THREADED: bool = cfg!(all(
    any(all(target_arch = "x86_64", unix), target_arch = "aarch64"),
    not(feature = "loop-dispatch")
));

/// The longest run, in T-states. It bounds the stack in a build that makes no calls into jumps.
/// In any other, stopping that often upsets the host's branch prediction, and costs a fifth.
const LONGEST_RUN: u64 = if cfg!(debug_assertions) { 1024 } else { 16384 };
/// Code from here up is decoded as it runs.
const DECODED_END: usize = 0x2000;

/// Runs an instruction, and those that follow. It takes the fields of [`Live`] one by one, since
/// a struct would be passed in memory.
pub(crate) type Op = fn(&mut Runner, i64, u16, u16, u32);

/// Runs instructions until the clock reaches `end`, or one needs attention or defers a write;
/// `runner.last` is then that instruction's, and has yet to be settled. It also stops before a
/// change of zone or an instruction for the plain path, and then `runner.last` takes no time.
#[inline(always)]
pub(crate) fn run(runner: &mut Runner, end: u64) {
    let longest = if runner.cpu.iff1 { 1 } else { LONGEST_RUN };
    let live = Live::start(runner, end.min(runner.hardware.clock + longest));
    if runner.rom_view.is_in_use() {
        run_in_loop::<true>(runner, live.count, live.pc, live.hl, live.bc_de);
    } else if IS_THREADED {
        jump_to_next(runner, live);
    } else {
        run_in_loop::<false>(runner, live.count, live.pc, live.hl, live.bc_de);
    }
}

/// The function for each of the lowest addresses.
pub(crate) fn decode_rom(memory: &[u8; 0x10000], zones: &[u8; 0x10000]) -> Arc<[Op]> {
    if !IS_THREADED {
        return Arc::new([]);
    }
    let op = |address: usize| match memory[address] {
        _ if zones[address] != ROM || zones[address + 1] & ROM == 0 => decode_and_run,
        prefix if is_prefix(prefix) => decode_prefixed(prefix, memory[address + 1]),
        opcode => decode::<UNPREFIXED>(opcode),
    };
    (0..DECODED_END).map(op).collect()
}

#[inline(always)]
fn decode<const PREFIX: u8>(opcode: u8) -> Op {
    macro_rules! table {
        ($($opcode:literal)*) => { const { &[$(op::<PREFIX, $opcode> as Op),*] } };
    }
    with_opcodes!(table)[usize::from(opcode)]
}

#[inline(always)]
fn decode_prefixed(prefix: u8, opcode: u8) -> Op {
    match prefix {
        BITS => decode::<BITS>(opcode),
        EXTENDED => decode::<EXTENDED>(opcode),
        _ => decode::<INDEXED>(opcode),
    }
}

fn op<const PREFIX: u8, const OPCODE: u8>(
    runner: &mut Runner,
    count: i64,
    pc: u16,
    hl: u16,
    bc_de: u32,
) {
    if const { PREFIX == UNPREFIXED && is_prefix(OPCODE) } {
        let opcode = runner.hardware.memory.read(pc.wrapping_add(1));
        return decode_prefixed(OPCODE, opcode)(runner, count, pc, hl, bc_de);
    }
    let mut live = Live::new(count, pc, hl, bc_de);
    if execute::<PREFIX, false>(OPCODE, runner, &mut live) {
        jump_to_next(runner, live);
    } else {
        stop(runner, live.count, live.pc, live.hl, live.bc_de);
    }
}

#[inline(always)]
fn jump_to_next(runner: &mut Runner, live: Live) {
    let Live {
        count,
        pc,
        hl,
        bc_de,
    } = live;
    match runner.ops.get(usize::from(pc)) {
        Some(op) => op(runner, count, pc, hl, bc_de),
        None => decode_and_run(runner, count, pc, hl, bc_de),
    }
}

#[inline(never)]
fn decode_and_run(runner: &mut Runner, count: i64, pc: u16, hl: u16, bc_de: u32) {
    if runner.zone_table[usize::from(pc)] != runner.zone {
        decline(runner);
        return stop(runner, count, pc, hl, bc_de);
    }
    decode::<UNPREFIXED>(runner.hardware.memory.read(pc))(runner, count, pc, hl, bc_de)
}

#[inline(never)]
fn stop(runner: &mut Runner, count: i64, pc: u16, hl: u16, bc_de: u32) {
    Live::new(count, pc, hl, bc_de).stop(runner);
}

/// Inlining this would make a second copy of every instruction.
#[inline(never)]
fn run_in_loop<const WATCHED: bool>(runner: &mut Runner, count: i64, pc: u16, hl: u16, bc_de: u32) {
    let mut live = Live::new(count, pc, hl, bc_de);
    let (zones, zone) = (runner.zone_table, runner.zone);
    while if zones[usize::from(live.pc)] == zone {
        execute_any::<UNPREFIXED, WATCHED>(runner, &mut live)
    } else {
        decline(runner)
    } {}
    live.stop(runner);
}

#[inline(always)]
fn execute_any<const PREFIX: u8, const WATCHED: bool>(
    runner: &mut Runner,
    live: &mut Live,
) -> bool {
    let address = live.pc.wrapping_add((PREFIX != UNPREFIXED).into());
    let opcode = runner.rom_view.read::<WATCHED>(address, runner.hardware);
    // These are too rare to be worth a copy each in a web page's download.
    if const { PREFIX == EXTENDED || PREFIX == INDEXED } {
        return execute::<PREFIX, WATCHED>(opcode, runner, live);
    }
    macro_rules! arms {
        ($($opcode:literal)*) => {
            match opcode {
                BITS if const { PREFIX == UNPREFIXED } => execute_any::<BITS, WATCHED>(runner, live),
                EXTENDED if const { PREFIX == UNPREFIXED } => execute_any::<EXTENDED, WATCHED>(runner, live),
                INDEXED | IY_PREFIX if const { PREFIX == UNPREFIXED } => execute_any::<INDEXED, WATCHED>(runner, live),
                $($opcode => execute::<PREFIX, WATCHED>($opcode, runner, live),)*
            }
        };
    }
    with_opcodes!(arms)
}
