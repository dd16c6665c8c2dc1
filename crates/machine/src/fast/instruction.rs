//! One instruction on the fast path.
//!
//! It is the processor's own code, compiled once for each opcode with the opcode as a constant.
//! Its decoding, its T-states and the step of R then cost next to nothing.

use zeddy_addons::Addons;
use zeddy_z80::{Executor, Flow, HotRegisters};

use crate::bus::run::A6;
use crate::fast::Runner;
use crate::fast::bus::{Cycles, FastBus};

pub(crate) const UNPREFIXED: u8 = 0;
pub(crate) const BITS: u8 = 0xCB;
pub(crate) const EXTENDED: u8 = 0xED;
/// IX's prefix stands for IY's too, since they share their code.
pub(crate) const INDEXED: u8 = 0xDD;
pub(crate) const IY_PREFIX: u8 = 0xFD;
const IN: u8 = 0xDB;
const OUT: u8 = 0xD3;
const EI: u8 = 0xFB;
const LD_I_A: u8 = 0x47;
const LD_R_A: u8 = 0x4F;

const T_STATE: i64 = 1 << 16;
const LONGEST_PORT_INSTRUCTION: i64 = 12 * T_STATE;

/// Gives the macro `$then` every opcode.
macro_rules! with_opcodes {
    ($then:ident) => {
        $then! {
            0x00 0x01 0x02 0x03 0x04 0x05 0x06 0x07 0x08 0x09 0x0A 0x0B 0x0C 0x0D 0x0E 0x0F
            0x10 0x11 0x12 0x13 0x14 0x15 0x16 0x17 0x18 0x19 0x1A 0x1B 0x1C 0x1D 0x1E 0x1F
            0x20 0x21 0x22 0x23 0x24 0x25 0x26 0x27 0x28 0x29 0x2A 0x2B 0x2C 0x2D 0x2E 0x2F
            0x30 0x31 0x32 0x33 0x34 0x35 0x36 0x37 0x38 0x39 0x3A 0x3B 0x3C 0x3D 0x3E 0x3F
            0x40 0x41 0x42 0x43 0x44 0x45 0x46 0x47 0x48 0x49 0x4A 0x4B 0x4C 0x4D 0x4E 0x4F
            0x50 0x51 0x52 0x53 0x54 0x55 0x56 0x57 0x58 0x59 0x5A 0x5B 0x5C 0x5D 0x5E 0x5F
            0x60 0x61 0x62 0x63 0x64 0x65 0x66 0x67 0x68 0x69 0x6A 0x6B 0x6C 0x6D 0x6E 0x6F
            0x70 0x71 0x72 0x73 0x74 0x75 0x76 0x77 0x78 0x79 0x7A 0x7B 0x7C 0x7D 0x7E 0x7F
            0x80 0x81 0x82 0x83 0x84 0x85 0x86 0x87 0x88 0x89 0x8A 0x8B 0x8C 0x8D 0x8E 0x8F
            0x90 0x91 0x92 0x93 0x94 0x95 0x96 0x97 0x98 0x99 0x9A 0x9B 0x9C 0x9D 0x9E 0x9F
            0xA0 0xA1 0xA2 0xA3 0xA4 0xA5 0xA6 0xA7 0xA8 0xA9 0xAA 0xAB 0xAC 0xAD 0xAE 0xAF
            0xB0 0xB1 0xB2 0xB3 0xB4 0xB5 0xB6 0xB7 0xB8 0xB9 0xBA 0xBB 0xBC 0xBD 0xBE 0xBF
            0xC0 0xC1 0xC2 0xC3 0xC4 0xC5 0xC6 0xC7 0xC8 0xC9 0xCA 0xCB 0xCC 0xCD 0xCE 0xCF
            0xD0 0xD1 0xD2 0xD3 0xD4 0xD5 0xD6 0xD7 0xD8 0xD9 0xDA 0xDB 0xDC 0xDD 0xDE 0xDF
            0xE0 0xE1 0xE2 0xE3 0xE4 0xE5 0xE6 0xE7 0xE8 0xE9 0xEA 0xEB 0xEC 0xED 0xEE 0xEF
            0xF0 0xF1 0xF2 0xF3 0xF4 0xF5 0xF6 0xF7 0xF8 0xF9 0xFA 0xFB 0xFC 0xFD 0xFE 0xFF
        }
    };
}
pub(crate) use with_opcodes;

/// What passes from one instruction to the next in the host's registers.
#[derive(Clone, Copy)]
pub(crate) struct Live {
    /// The T-states past `Runner::end`, above 16 bits in which R counts. One addition moves both,
    /// and its sign says whether to go on.
    pub count: i64,
    pub pc: u16,
    pub hl: u16,
    pub bc_de: u32,
}

impl Live {
    /// Begins a run that is to stop at `end`.
    #[inline(always)]
    pub(crate) fn start(runner: &mut Runner, end: u64) -> Self {
        runner.end = end;
        runner.cpu.begin_instruction();
        let hot = runner.cpu.hot();
        let count = i64::from(hot.refresh_count) - (end - runner.hardware.clock) as i64 * T_STATE;
        Self::new(count, hot.pc, hot.hl, hot.bc_de)
    }

    #[inline(always)]
    pub(crate) fn new(count: i64, pc: u16, hl: u16, bc_de: u32) -> Self {
        Self {
            count,
            pc,
            hl,
            bc_de,
        }
    }

    /// Ends the run.
    #[inline(always)]
    pub(crate) fn stop(self, runner: &mut Runner) {
        runner.cpu.set_hot(self.hot());
        runner.hardware.clock = self.clock(runner);
    }

    #[inline(always)]
    fn hot(self) -> HotRegisters {
        HotRegisters {
            pc: self.pc,
            hl: self.hl,
            bc_de: self.bc_de,
            refresh_count: self.count as u8,
        }
    }

    #[inline(always)]
    fn clock(self, runner: &Runner) -> u64 {
        runner
            .end
            .wrapping_add_signed(self.count >> T_STATE.ilog2())
    }
}

pub(crate) const fn is_prefix(opcode: u8) -> bool {
    matches!(opcode, BITS | EXTENDED | INDEXED | IY_PREFIX)
}

/// Runs the instruction at PC, unless it is one for the plain path. Returns whether the run may
/// go on. If `opcode` is a constant, every test of it is made by the compiler.
#[inline(always)]
pub(crate) fn execute<const PREFIX: u8, const WATCHED: bool>(
    opcode: u8,
    runner: &mut Runner,
    live: &mut Live,
) -> bool {
    // I, and an add-on's port, may change what a board shows.
    if is_left_to_plain_path(PREFIX, opcode) || (WATCHED && (PREFIX, opcode) == (EXTENDED, LD_I_A))
    {
        return decline(runner);
    }
    if uses_port(PREFIX, opcode) {
        let (port, is_output) = match PREFIX {
            EXTENDED => ((live.bc_de >> 16) as u8, opcode & 1 == 1),
            _ => (
                (runner.rom_view).read::<WATCHED>(live.pc.wrapping_add(1), runner.hardware),
                opcode == OUT,
            ),
        };
        // /WAIT may come at the end of the run, or as soon as the NMI generator is turned on.
        if live.count + LONGEST_PORT_INSTRUCTION >= 0 || (is_output && port & 1 == 0) {
            return decline(runner);
        }
        if WATCHED && is_output && Addons::may_answer(port.into()) {
            return decline(runner);
        }
    }
    let start = if uses_port(PREFIX, opcode) {
        live.clock(runner)
    } else {
        0
    };
    let mut executor = Executor::new(live.hot(), &mut runner.cpu);
    let mut bus = FastBus::<WATCHED>::new(
        runner.hardware,
        runner.peripherals,
        &runner.rom_view,
        &mut runner.deferred,
        start,
    );
    let flow = match PREFIX {
        BITS => executor.run_bits(opcode, &mut bus),
        EXTENDED => executor.run_extended(opcode, &mut bus),
        INDEXED => executor.run_indexed(opcode, &mut bus),
        _ => executor.run(opcode, &mut bus),
    };
    let (hot, cycles) = (executor.hot, &bus.cycles);
    let fetches = hot.refresh_count.wrapping_sub(live.count as u8);
    let step = i64::from(cycles.t_states) * T_STATE + i64::from(fetches);
    *live = Live::new(live.count.wrapping_add(step), hot.pc, hot.hl, hot.bc_de);
    if PREFIX == UNPREFIXED && opcode == EI && live.count < 0 {
        // /INT may follow the next instruction, so the run ends there.
        runner.cpu.begin_instruction();
        runner.end = live.clock(runner) + 1;
        live.count |= -T_STATE;
        return true;
    }
    if cycles.deferred == 0 && flow == Flow::Straight && live.count < 0 {
        return true;
    }
    std::hint::cold_path();
    // Working out a refresh address here would keep the old count in a register all the way.
    let sets_r = PREFIX == EXTENDED && opcode == LD_R_A;
    let ends_in_refresh = cycles.ends_in_refresh && !sets_r;
    runner.last = Cycles {
        last_address: if ends_in_refresh {
            0
        } else {
            cycles.last_address & A6
        },
        ends_in_refresh,
        sets_r,
        is_prefixed: PREFIX != UNPREFIXED,
        ..*cycles
    };
    false
}

/// Notes that the run stops before the instruction at PC.
#[inline(always)]
pub(crate) fn decline(runner: &mut Runner) -> bool {
    // With interrupts on, only EI is followed by more of the same run.
    runner.cpu.after_ei = runner.cpu.iff1;
    runner.last = Cycles::NONE;
    false
}

#[inline(always)]
fn uses_port(prefix: u8, opcode: u8) -> bool {
    matches!((prefix, opcode), (UNPREFIXED, IN | OUT))
        || (prefix == EXTENDED && opcode & 0xC6 == 0x40)
}

/// INI and its kin, and the opcodes after ED that do nothing.
#[inline(always)]
fn is_left_to_plain_path(prefix: u8, opcode: u8) -> bool {
    prefix == EXTENDED && opcode & 0xC0 != 0x40 && opcode & 0xE6 != 0xA0
}
