//! The Z80's call stack. Memory does not tell a return address from any other word, so calls and
//! returns are followed as they happen.

use zeddy_basic::{Memory, sysvars, word_at};
use zeddy_machine::{Activity, Machine, Probe, Transfer};
use zeddy_z80::Pair;

use super::opcodes::{Branch, CALL_LENGTH};
use crate::stacks::{self, RAM_START};

const NMI_ENTRY: u16 = 0x0066;
/// How far up the stack [`CallStack::guess`] looks.
const GUESSED_BYTES: u16 = 1024;
/// A doubtful guess is believed if the routine that it calls starts this near before the next call.
const LONGEST_ROUTINE: u16 = 0x1000;
/// How far a routine may have read into the data that follows its call.
const LONGEST_INLINE_DATA: u16 = 0x100;

/// One instruction that has run, and the interrupt that followed it, if any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The instruction's address, and SP before it.
    pub pc: u16,
    pub sp: u16,
    /// PC and SP after it, and before any interrupt.
    pub next_pc: u16,
    pub next_sp: u16,
    /// How it left straight code, if it did.
    pub branch: Option<Branch>,
    pub is_followed_by_nmi: bool,
}

impl Step {
    /// Does [`Machine::step`], and tells `transfer` of each byte that is moved.
    pub(crate) fn run(machine: &mut Machine, transfer: impl FnMut(Transfer, u16, u8)) -> Self {
        struct Bus<F>(F, Option<(bool, u16)>);
        impl<F: FnMut(Transfer, u16, u8)> Probe for Bus<F> {
            fn transfer(&mut self, kind: Transfer, address: u16, value: u8) {
                self.0(kind, address, value);
            }

            fn interrupt(&mut self, nmi: bool, pc: u16) {
                self.1 = Some((nmi, pc));
            }
        }

        Self::around(machine, |machine| {
            let mut bus = Bus(transfer, None);
            machine.step(&mut bus);
            bus.1
        })
    }

    /// For an instruction that `run` runs, with no probe to tell of an interrupt.
    pub(crate) fn infer(machine: &mut Machine, run: impl FnOnce(&mut Machine)) -> Self {
        const DI: u8 = 0xF3;
        let cpu = machine.cpu();
        let takes_int = cpu.iff1 && (cpu.halted || machine.memory()[usize::from(cpu.pc)] != DI);
        Self::around(machine, |machine| {
            run(machine);
            let cpu = machine.cpu();
            let is_nmi = cpu.pc == NMI_ENTRY;
            (is_nmi || (takes_int && !cpu.iff1))
                .then(|| (is_nmi, word_at(machine.memory(), cpu.sp)))
        })
    }

    /// `run` gives the interrupt that followed: whether it was an NMI, and where it will return.
    #[inline]
    fn around(
        machine: &mut Machine,
        run: impl FnOnce(&mut Machine) -> Option<(bool, u16)>,
    ) -> Self {
        let cpu = machine.cpu();
        let (pc, sp) = (cpu.pc, cpu.sp);
        let branch = Branch::at(machine.memory(), pc).filter(|_| !cpu.halted);
        let interrupt = run(machine);
        let cpu = machine.cpu();
        let (next_pc, next_sp) = match interrupt {
            Some((_, pc)) => (pc, cpu.sp.wrapping_add(2)),
            None => (cpu.pc, cpu.sp),
        };
        let was_taken = |branch: &Branch| match branch {
            Branch::Call => next_sp == sp.wrapping_sub(2),
            Branch::Return => next_sp == sp.wrapping_add(2),
            Branch::Jump => next_pc != pc.wrapping_add(CALL_LENGTH),
            Branch::IndirectJump => true,
        };
        Self {
            pc,
            sp,
            next_pc,
            next_sp,
            branch: branch.filter(was_taken),
            is_followed_by_nmi: matches!(interrupt, Some((true, _))),
        }
    }
}

/// A routine that has been entered and has yet to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActiveCall {
    /// Where the routine starts.
    pub entry: u16,
    /// The instruction that called it. For an NMI, the one that it put off.
    pub site: u16,
    /// SP on entry.
    pub base: u16,
    /// The clock at which it began, if it is an NMI.
    pub nmi_since: Option<u64>,
    return_address: u16,
    /// Where the return address is now. A C function may move it, to take its arguments.
    slot: u16,
}

/// The calls under way, outermost first.
///
/// /INT makes no entry here: the display's handler drops its return address, and never returns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CallStack {
    calls: Vec<ActiveCall>,
    nmis: usize,
}

impl CallStack {
    /// For calls that were not seen: the words on the stack that lead to just after a program's CALL.
    pub(crate) fn guess(machine: &Machine) -> Self {
        let (memory, sp) = (machine.memory(), machine.cpu().sp);
        if !stacks::is_in_code(machine) {
            return Self::default();
        }
        let ramtop = Some(word_at(memory, sysvars::RAMTOP)).filter(|&top| top > sp);
        let furthest = sp
            .saturating_add(GUESSED_BYTES)
            .min(ramtop.unwrap_or(u16::MAX));
        // A program that has moved SP has a stack whose top is not known.
        let top = Some(word_at(memory, sysvars::ERR_SP)).filter(|top| (sp..furthest).contains(top));
        let mut calls = Vec::new();
        // In the ROM or the display, nothing is known of the innermost routine.
        let mut inner = Some(machine.cpu().pc).filter(|pc| (RAM_START..0xC000).contains(pc));
        for slot in sp..top.unwrap_or(furthest) {
            let return_address = word_at(memory, slot);
            let site = return_address.wrapping_sub(CALL_LENGTH);
            let entry = word_at(memory, site.wrapping_add(1));
            let leads_on = inner.is_none_or(|inner| inner.wrapping_sub(entry) < LONGEST_ROUTINE);
            let is_in_step = top.is_some_and(|top| (top - slot) % 2 == 0);
            let is_call = Branch::is_long_call(memory, site) && !is_rom_or_its_mirror(memory, site);
            if is_call && (leads_on || is_in_step) {
                calls.push(ActiveCall {
                    entry,
                    site,
                    base: slot,
                    nmi_since: None,
                    return_address,
                    slot,
                });
                inner = Some(site);
            }
        }
        calls.reverse();
        Self { calls, nmis: 0 }
    }

    pub(crate) fn calls(&self) -> &[ActiveCall] {
        &self.calls
    }

    /// How many NMIs have yet to return. The display is made inside one.
    pub(crate) fn nmis(&self) -> usize {
        self.nmis
    }

    /// SP on entry to the innermost routine, which is lower the deeper that is.
    pub(crate) fn base(&self) -> u16 {
        self.calls.last().map_or(u16::MAX, |call| call.base)
    }

    /// Takes account of a step that `machine` has just made.
    #[inline]
    pub(crate) fn follow(&mut self, step: &Step, machine: &Machine) {
        if let Some(branch) = step.branch {
            self.follow_branch(branch, step, machine);
        }
        if step.is_followed_by_nmi {
            let slot = step.next_sp.wrapping_sub(2);
            self.push(
                NMI_ENTRY,
                step.next_pc,
                slot,
                Some(machine.clock()),
                step.next_pc,
            );
            self.nmis += 1;
        }
    }

    fn follow_branch(&mut self, branch: Branch, step: &Step, machine: &Machine) {
        let (
            memory,
            &Step {
                pc,
                sp,
                next_pc,
                next_sp,
                ..
            },
        ) = (machine.memory(), step);
        if self.nmis > 0 && self.end_nmi(step, machine) {
            return;
        }
        let is_return = |call: &mut ActiveCall| {
            call.nmi_since.is_none()
                && call.return_address == next_pc
                && (branch != Branch::Jump || call.slot < next_sp)
        };
        if branch != Branch::Call && self.calls.pop_if(is_return).is_some() {
            return;
        }
        self.drop_abandoned(
            if branch == Branch::Call { sp } else { next_sp },
            branch,
            machine,
        );
        // USR enters a program by a jump or a return, with the address in BC.
        let is_usr = pc < RAM_START
            && next_pc >= RAM_START
            && self.nmis == 0
            && machine.cpu().main.pair(Pair::BC) == next_pc
            && matches!(machine.activity(), Activity::MachineCode { .. });
        if branch == Branch::Call || is_usr {
            self.push(next_pc, pc, next_sp, None, word_at(memory, next_sp));
        }
    }

    /// A display driver does what it likes with the stack, so only the exact return ends an NMI,
    /// or a wait that no display would take.
    fn end_nmi(&mut self, step: &Step, machine: &Machine) -> bool {
        let longest = 2 * machine.model().frame_t_states();
        let is_over = |call: &ActiveCall| {
            call.nmi_since.is_some_and(|since| {
                (step.next_pc, step.next_sp) == (call.site, call.slot.wrapping_add(2))
                    || machine.clock().saturating_sub(since) > longest
            })
        };
        // The search starts inside, since a program's own calls may be many.
        let (mut unseen, mut outermost_over) = (self.nmis, None);
        for (place, call) in self.calls.iter().enumerate().rev() {
            unseen -= usize::from(call.nmi_since.is_some());
            if is_over(call) {
                outermost_over = Some((place, unseen));
            }
            if unseen == 0 {
                break;
            }
        }
        let Some((place, nmis)) = outermost_over else {
            return false;
        };
        self.calls.truncate(place);
        self.nmis = nmis;
        true
    }

    /// Forgets the routines whose return addresses have been popped for good.
    fn drop_abandoned(&mut self, sp: u16, branch: Branch, machine: &Machine) {
        let is_popped = |call: &ActiveCall| call.nmi_since.is_none() && call.slot < sp;
        while let [outer @ .., call] = &mut self.calls[..]
            && is_popped(call)
        {
            if word_at(machine.memory(), sp) == call.return_address && !is_at(outer, sp) {
                call.slot = sp;
                return;
            }
            // A routine that takes data from after its call keeps the address in a register.
            let holds_it = [Pair::HL, Pair::DE, Pair::BC].into_iter().any(|pair| {
                machine
                    .cpu()
                    .main
                    .pair(pair)
                    .wrapping_sub(call.return_address)
                    < LONGEST_INLINE_DATA
            });
            if holds_it && branch == Branch::Call && !outer.last().is_some_and(is_popped) {
                return;
            }
            self.calls.pop();
        }
    }

    fn push(
        &mut self,
        entry: u16,
        site: u16,
        slot: u16,
        nmi_since: Option<u64>,
        return_address: u16,
    ) {
        self.calls.push(ActiveCall {
            entry,
            site,
            base: slot,
            nmi_since,
            return_address,
            slot,
        });
    }
}

/// Whether the word at `slot` is the innermost of these calls' own return address.
fn is_at(calls: &[ActiveCall], slot: u16) -> bool {
    calls.last().is_some_and(|call| call.slot == slot)
}

fn is_rom_or_its_mirror(memory: &Memory, call: u16) -> bool {
    let in_rom = call % RAM_START;
    memory[usize::from(call)] == memory[usize::from(in_rom)]
        && word_at(memory, call.wrapping_add(1)) == word_at(memory, in_rom + 1)
}
