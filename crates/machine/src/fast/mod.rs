//! The fast path: the loop that chooses how to run many instructions with the checks made once.
//! Ordinary code goes to `dispatch`, the display to `scan_lines` and `row`, and a HALT is counted.
//!
//! Each is chosen by what the hardware is doing, and stops short of anything that it can't do
//! exactly. What is left goes to the plain path.

pub(crate) mod bus;
pub(crate) mod dispatch;
pub(crate) mod font_cache;
pub(crate) mod instruction;
pub(crate) mod rom_view;
pub(crate) mod row;
pub(crate) mod scan_lines;
pub(crate) mod zones;

use zeddy_ula::{HSYNC_T_STATES, Model, Ula};
use zeddy_z80::{Executor, Z80};

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::plain::PlainBus;
use crate::bus::run::{A6, answer_interrupts, is_at_hook, note_foreign_entry, step};
use crate::fast::bus::{Cycles, DeferredWrite, FastBus, after_wait};
use crate::fast::dispatch::Op;
use crate::fast::rom_view::RomView;
use crate::fast::zones::{DISPLAY, HOOK, PLAIN, ROM, Zones};

/// All that the fast path works on, behind one pointer.
pub(crate) struct Runner<'a> {
    pub cpu: Z80,
    pub hardware: &'a mut Hardware,
    pub peripherals: &'a mut Peripherals,
    pub zones: &'a Zones,
    /// Taken from the peripherals, to be one step nearer.
    pub rom_view: RomView,
    /// The threaded code for the lowest addresses.
    pub ops: &'a [Op],
    /// A run of instructions goes on while this table has `zone` at PC.
    pub zone_table: &'a [u8; 0x10000],
    pub zone: u8,
    /// The clock at which the run of instructions is to stop.
    pub end: u64,
    /// The cycles that have yet to be settled, and their writes.
    pub last: Cycles,
    pub deferred: [DeferredWrite; 2],
}

/// Runs at least one instruction, and on to a hook or the first boundary at or after `deadline`.
#[inline(never)]
pub(crate) fn run(
    cpu: &mut Z80,
    hardware: &mut Hardware,
    peripherals: &mut Peripherals,
    zones: &Zones,
    deadline: u64,
) {
    let mut runner = Runner {
        cpu: cpu.clone(),
        rom_view: std::mem::take(&mut peripherals.rom_view),
        hardware,
        peripherals,
        zones,
        zone_table: zones.table(),
        ops: &[],
        zone: 0,
        end: 0,
        last: Cycles::NONE,
        deferred: Default::default(),
    };
    runner.update_rom_view();
    runner.run(deadline);
    runner.peripherals.rom_view = runner.rom_view;
    *cpu = runner.cpu;
}

impl Runner<'_> {
    #[inline(always)]
    fn run(&mut self, deadline: u64) {
        loop {
            self.enter_zone();
            let end = deadline.min(sync_due(self.hardware));
            if end <= self.hardware.clock && self.passes_flyback() {
                continue;
            }
            if self.zone & PLAIN != 0
                || end <= self.hardware.clock
                || self.cpu.pending_opcode.is_some()
            {
                self.step_plainly();
            } else if self.cpu.halted {
                let count = fetches_until(&self.cpu, self.hardware.clock, end);
                let address = skip_fetches(&mut self.cpu, self.hardware, count);
                self.answer_interrupts(address);
            } else if self.zone & DISPLAY != 0 {
                self.run_display(end, deadline);
            } else {
                self.run_program(end, deadline);
            }
            if self.hardware.clock >= deadline || is_at_hook(&self.cpu, self.zones) {
                return;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn zone_at_pc(&self) -> u8 {
        self.zone_table[usize::from(self.cpu.pc)]
    }

    #[inline(always)]
    fn update_rom_view(&mut self) {
        self.rom_view.update(self.hardware, self.cpu.i);
    }

    #[inline(always)]
    fn enter_zone(&mut self) {
        self.zone = self.zone_at_pc() & !HOOK;
        self.hardware.in_program = self.zone & ROM == 0;
        self.ops = if self.zone == ROM {
            &self.zones.rom_ops
        } else {
            &[]
        };
    }

    /// Tells a ZX80's sync of the next fetch, if all that is due then is the TV's flyback, so that
    /// the instruction needs no plain step. Returns whether it did.
    #[inline(always)]
    fn passes_flyback(&mut self) -> bool {
        let hardware = &mut *self.hardware;
        let is_due = hardware.model == Model::Zx80
            && self.cpu.pending_opcode.is_none()
            && (1..=hardware.clock).contains(&hardware.zx80_sync.next_due(&hardware.ula));
        if is_due {
            hardware.begin_fetch(hardware.clock, self.peripherals);
        }
        is_due
    }

    /// Whether instructions can follow with nothing checked between them.
    #[inline(always)]
    fn is_straight(&self) -> bool {
        !self.cpu.iff1 && !self.cpu.halted && self.cpu.pending_opcode.is_none()
    }

    #[inline(never)]
    pub(crate) fn step_plainly(&mut self) {
        step(
            &mut self.cpu,
            self.hardware,
            self.peripherals,
            self.zones,
            &mut (),
        );
        self.update_rom_view();
    }

    /// The address on the bus when a run of instructions stopped, or as much of it as matters.
    #[inline(always)]
    pub(crate) fn last_address(&self) -> u16 {
        if self.last.ends_in_refresh || (self.hardware.has_refresh_int() && !self.last.sets_r) {
            self.cpu.refresh_address(u8::MAX)
        } else {
            self.last.last_address
        }
    }

    /// Runs ordinary code, and goes on into the handler of each NMI.
    #[inline(always)]
    fn run_program(&mut self, mut end: u64, deadline: u64) {
        loop {
            let start = self.hardware.clock;
            dispatch::run(self, end);
            if self.last.deferred != 0 {
                self.make_deferred_writes(true);
            }
            note_foreign_entry(&self.cpu, self.hardware, self.zones);
            let Ula {
                nmi_enabled,
                hsync_start: pulse,
                ..
            } = self.hardware.ula;
            if nmi_enabled {
                self.hardware.clock = after_wait(self.hardware.clock, self.last.starts, pulse);
            }
            if self.hardware.clock < end {
                let is_same_zone = self.zone_at_pc() == self.zone;
                // It has stopped before an instruction that it can't do, or began at a hook.
                if self.last.t_states == 0 && (is_same_zone || self.hardware.clock == start) {
                    return self.step_plainly();
                }
                // Only the limit on a run's length, or a deferred write, has stopped it.
                if is_same_zone && self.is_straight() {
                    continue;
                }
            }
            let takes_nmi = nmi_enabled && self.hardware.clock > pulse && self.cpu.accepts_nmi();
            if !takes_nmi || self.zone_at_pc() & (DISPLAY | PLAIN) != 0 {
                // A ZX80's flyback may have fallen due between the two fetches.
                if self.last.is_prefixed {
                    let second = self.hardware.clock + 4 - u64::from(self.last.t_states);
                    self.hardware.begin_fetch(second, self.peripherals);
                }
                return self.answer_interrupts(self.last_address());
            }
            // The response's first cycle is held until the pulse ends.
            self.hardware.clock = self.hardware.clock.max(pulse + HSYNC_T_STATES - 1);
            self.respond(true);
            // The ULA has yet to hear of the pulse, which has been answered.
            let Hardware { ula, clock, .. } = &mut *self.hardware;
            ula.advance_line(*clock, &mut self.peripherals.canvas);
            self.hardware.ula.nmi_pending = false;
            if self.hardware.clock >= deadline || self.zone_at_pc() != ROM {
                return;
            }
            self.enter_zone();
            end = deadline.min(self.hardware.ula.hsync_start + 1);
        }
    }

    /// `address` is as in [`answer_interrupts`].
    #[inline(always)]
    pub(crate) fn answer_interrupts(&mut self, address: u16) {
        let ula = &self.hardware.ula;
        let may_take_nmi =
            ula.nmi_pending || (ula.nmi_enabled && self.hardware.clock > ula.hsync_start);
        if may_take_nmi || (address & A6 == 0 && self.cpu.iff1) {
            self.answer_due_interrupts(address);
        } else {
            self.hardware.advance_ula(self.peripherals);
        }
    }

    #[inline(never)]
    fn answer_due_interrupts(&mut self, address: u16) {
        if self.takes_simple_interrupt(address) {
            return self.respond_to_interrupt();
        }
        let mut probe = ();
        let mut bus = PlainBus::new(self.hardware, self.peripherals, &mut probe);
        bus.address = address;
        answer_interrupts(&mut self.cpu, &mut bus);
        self.update_rom_view();
    }

    #[inline(always)]
    pub(crate) fn takes_simple_interrupt(&self, address: u16) -> bool {
        address & A6 == 0 && self.cpu.accepts_interrupt() && self.is_interrupt_simple()
    }

    /// Whether an /INT would be in mode 1, with no NMI or /WAIT to get in its way.
    #[inline(always)]
    pub(crate) fn is_interrupt_simple(&self) -> bool {
        self.cpu.interrupt_mode == 1
            && !self.hardware.ula.nmi_enabled
            && !self.hardware.ula.nmi_pending
    }

    /// The HSYNC that this causes begins after the response has ended.
    #[inline(always)]
    pub(crate) fn respond_to_interrupt(&mut self) {
        self.hardware.acknowledge_interrupt(self.peripherals);
        self.respond(false);
    }

    #[inline(always)]
    fn respond(&mut self, is_nmi: bool) {
        let mut bus = FastBus::<false>::new(
            self.hardware,
            self.peripherals,
            &self.rom_view,
            &mut self.deferred,
            0,
        );
        let mut executor = Executor::new(self.cpu.hot(), &mut self.cpu);
        if is_nmi {
            executor.nmi(&mut bus);
        } else {
            executor.interrupt(&mut bus);
        }
        let hot = executor.hot;
        self.cpu.set_hot(hot);
        let Cycles {
            t_states, deferred, ..
        } = bus.cycles;
        self.hardware.clock += u64::from(t_states);
        if deferred != 0 {
            self.last = Cycles {
                t_states,
                deferred,
                ..Cycles::NONE
            };
            self.make_deferred_writes(false);
        }
    }

    /// The clock is at the end of the last cycles, but has yet to allow for /WAIT.
    #[cold]
    fn make_deferred_writes(&mut self, is_instruction: bool) {
        for write in self.deferred.into_iter().take(self.last.deferred.into()) {
            let later = self.last.t_states - write.t_states;
            let mut clock = self.hardware.clock - u64::from(later);
            if self.hardware.ula.nmi_enabled {
                // Bit 0 would be the start of the next cycle.
                clock = after_wait(
                    clock,
                    self.last.starts >> later & !1,
                    self.hardware.ula.hsync_start,
                );
            }
            if !(is_instruction
                && self
                    .hardware
                    .offer_write_to_board(write.address, write.value))
            {
                self.hardware
                    .write(write.address, write.value, clock, self.peripherals);
            }
        }
        self.update_rom_view();
    }
}

/// The first clock at which the sync circuit has a part in what follows an instruction: an NMI,
/// or on a ZX80 a fetch that it may act on.
#[inline(always)]
fn sync_due(hardware: &Hardware) -> u64 {
    match &hardware.ula {
        Ula {
            nmi_pending: true, ..
        }
        | Ula {
            nmi_enabled: true,
            in_hsync: true,
            ..
        } => 0,
        Ula {
            nmi_enabled: true,
            hsync_start,
            ..
        } => hsync_start + 1,
        ula if hardware.model == Model::Zx80 => hardware.zx80_sync.next_due(ula),
        Ula { .. } => u64::MAX,
    }
}

/// How many 4 T fetches run before `end`, or before R takes A6 low and so raises /INT.
#[inline(always)]
pub(crate) fn fetches_until(cpu: &Z80, clock: u64, end: u64) -> u64 {
    let count = (end - clock - 1) / 4 + 1;
    match (cpu.iff1, u64::from(cpu.r() & 0x7F)) {
        (false, _) => count,
        (true, ..0x40) => 1,
        (true, r) => count.min(0x81 - r),
    }
}

/// Does `count` fetches that run nothing. Returns the low half of the last refresh address.
#[inline(always)]
pub(crate) fn skip_fetches(cpu: &mut Z80, hardware: &mut Hardware, count: u64) -> u16 {
    let last_address = cpu.refresh_address((count - 1) as u8) & 0xFF;
    cpu.skip_fetches(count);
    hardware.clock += 4 * count;
    last_address
}
