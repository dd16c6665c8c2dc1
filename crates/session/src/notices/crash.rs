//! Finding where a program that has crashed left its code.
//!
//! To note every jump would slow every run, so the last moments are made again to find out.

use std::ops::Range;

use zeddy_addons::Fitted;
use zeddy_basic::{sysvars, word_at};
use zeddy_machine::{Event, Machine, Probe};

use crate::{Emulator, Notice};

/// The machine tells of a crash within a frame or two.
const LAST_FRAMES: u64 = 4;
const ROM_END: u16 = 0x2000;

impl Emulator {
    /// What to say of a program that has come to `address`, where there is no code.
    pub(crate) fn crash_notice(&self, address: u16) -> Notice {
        let site = self.machine.crash_site().unwrap_or(just(address));
        let jump = self.find_jump(site);
        let to = jump.map_or(address, |jump| jump.to);
        let [display, variables] =
            [sysvars::D_FILE, sysvars::VARS].map(|it| word_at(self.memory(), it));
        let place = match (display..variables).contains(&to) {
            true => "which is in the display file",
            false => "where there is no code",
        };
        let from = match (jump.map(|jump| jump.from), self.line()) {
            (Some(Some(from)), _) => format!(", from {}", hex_and_decimal(from)),
            (Some(None), Some(line)) => format!(", from the USR in {}", self.line_name(line)),
            _ => String::new(),
        };
        let to = hex_and_decimal(to);
        format!("the program has crashed: it jumped to {to}, {place}{from}").into()
    }

    /// The last instruction of the program's own that ran before the reset that has just come.
    pub(crate) fn last_code_before_reset(&self) -> Option<u16> {
        self.find_jump(just(0))?.from
    }

    /// The jump by which the processor has just come into `site`.
    fn find_jump(&self, site: Range<usize>) -> Option<Jump> {
        let now = self.t_states();
        let latest = (self.timeline.anchors_in_reach(now).last()).filter(|_| self.seeks_causes)?;
        let mut copy = self.copy_at(latest, Fitted::NONE);
        let mut tracker = Tracker {
            site,
            since: now.saturating_sub(LAST_FRAMES * self.frame_t_states()),
            ..Tracker::default()
        };
        self.catch_up(&mut copy, (now, now), |machine, until| {
            tracker.run(machine, until)
        });
        tracker.jump
    }
}

pub(crate) fn hex_and_decimal(address: u16) -> String {
    format!("${address:04X} ({address})")
}

fn just(address: u16) -> Range<usize> {
    address.into()..usize::from(address) + 1
}

#[derive(Clone, Copy)]
struct Jump {
    /// The program's last instruction, unless USR went straight there.
    from: Option<u16>,
    to: u16,
}

#[derive(Default)]
struct Tracker {
    site: Range<usize>,
    /// The clock from which each instruction is followed.
    since: u64,
    last_code: Option<u16>,
    /// Where the instruction that has just run led, if an interrupt followed it.
    interrupted_at: Option<u16>,
    jump: Option<Jump>,
}

impl Tracker {
    /// As [`Machine::run_until`], but it gives up once the jump is found.
    fn run(&mut self, machine: &mut Machine, until: u64) -> Option<Event> {
        let mut event = machine.run_until(until.min(self.since));
        while event.is_none() && self.jump.is_none() && machine.clock() < until {
            self.step(machine);
            event = machine.take_event();
        }
        event
    }

    fn step(&mut self, machine: &mut Machine) {
        let pc = machine.cpu().pc;
        if machine.firmware().table().is_some_and(|it| it.usr == pc) {
            self.last_code = None;
        } else if pc >= ROM_END && !machine.is_display_address(pc) {
            self.last_code = Some(pc);
        }
        machine.step(self);
        let to = self.interrupted_at.take().unwrap_or(machine.cpu().pc);
        // The picture is made by running the display file, with interrupts on.
        if self.site.contains(&to.into()) && !machine.cpu().iff1 {
            let from = self.last_code;
            self.jump = Some(Jump { from, to });
        }
    }
}

impl Probe for Tracker {
    fn interrupt(&mut self, _nmi: bool, pc: u16) {
        self.interrupted_at = Some(pc);
    }
}
