//! Watching a copy of the machine, an instruction at a time, for where its program reads the keys.
//!
//! There are four ways: INKEY$, the port, the firmware's scan called from machine code, and LAST_K,
//! where the firmware leaves its own scan once a frame. PAUSE and the joysticks count too.

use zeddy_addons::Fitted;
use zeddy_basic::{sysvars, word_at};

use crate::{Activity, Event, Keys, Machine, Model, Probe, Transfer};

/// Machine code that has run for this long is a program, and not a routine that BASIC calls.
const ROUTINE_FRAMES: u64 = 25;
/// Machine code may read at one place many times in a pass, so it is watched for this long.
const MACHINE_CODE_PASS_FRAMES: u64 = 12;
/// PAUSE takes no key until the firmware has seen a few frames with none.
const PAUSE_SETTLES_FRAMES: u64 = 7;
/// Effort is counted in frames on the fast path.
pub(crate) const WATCHED_FRAME_EFFORT: u32 = 8;
const ROM_END: u16 = 0x2000;
/// The Kempston interface's and the ZXpand's.
const JOYSTICK_PORTS: [u8; 2] = [0x1F, 0x07];

/// What a read can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Sight {
    AllKeys,
    /// The half-rows that this port selects.
    Port(u16),
    Joystick,
}

/// A place in a program that reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Site {
    pub sight: Sight,
    /// An instruction that runs once for each read.
    pub pc: u16,
    /// How far BASIC has got through its text, or 0 if the program is machine code.
    pub in_text: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Read {
    pub site: Site,
    /// The clock of the first read at the site.
    pub clock: u64,
    pub count: u32,
}

#[derive(Clone)]
pub(crate) struct Lookout {
    pub machine: Machine,
    /// In the order in which their sites were first seen.
    pub reads: Vec<Read>,
    /// When the program began to read again where it had read before.
    pub came_round: Option<u64>,
    /// The program has ended, or waits at INPUT.
    pub has_stopped: bool,
    pub began: u64,
    first_scan: u16,
}

impl Sight {
    pub(crate) fn takes_in(self, keys: Keys, has_joystick: bool) -> bool {
        match self {
            Self::AllKeys => !keys.is_empty(),
            Self::Port(port) => keys.scan(port) != Keys::NONE.scan(port),
            Self::Joystick => has_joystick,
        }
    }
}

impl Machine {
    /// Whether BASIC has charge of the program, so that SPACE is BREAK.
    pub fn is_in_basic(&self) -> bool {
        match self.activity() {
            _ if self.firmware().is_unknown() => false,
            Activity::MachineCode { since } => self.clock() - since < frames(self, ROUTINE_FRAMES),
            _ => true,
        }
    }
}

pub(crate) fn frames(machine: &Machine, count: u64) -> u64 {
    count * machine.model().frame_t_states()
}

/// Some machines take about twice as long over a frame.
pub(crate) fn frame_effort(machine: &Machine) -> u32 {
    match machine.model() == Model::Zx80 || machine.addons().has_circuit() {
        true => 2,
        false => 1,
    }
}

/// Does for a copy what a session would. Returns true if nothing that follows the event would be the
/// program's doing.
pub(crate) fn handle_in_copy(copy: &mut Machine, event: &Event) -> bool {
    if let (Event::AddonWanted, Some(need)) = (event, copy.addons().need()) {
        copy.fit_in_place(Fitted::NONE.with(need.addon));
    }
    matches!(
        event,
        Event::Report(_) | Event::Waiting(_) | Event::Reset | Event::NeedsOriginalRom(_)
    )
}

impl Lookout {
    pub(crate) fn new(machine: Machine) -> Self {
        Self {
            reads: Vec::new(),
            came_round: None,
            has_stopped: false,
            began: machine.clock(),
            first_scan: word_at(machine.memory(), sysvars::LAST_K),
            machine,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.came_round.is_some() || self.has_stopped
    }

    pub(crate) fn has_read_at(&self, site: Site) -> bool {
        self.reads.iter().any(|read| read.site == site)
    }

    pub(crate) fn run_until(&mut self, deadline: u64) {
        let table = self.machine.firmware().table().copied();
        let (inkey, pause_end) = table.map(|it| (it.inkey, it.pause_end)).unzip();
        while self.machine.clock() < deadline && !self.is_done() {
            let (pc, sp) = (self.machine.cpu().pc, self.machine.cpu().sp);
            let mut bus = Transfers::default();
            self.machine.step(&mut bus);
            if bus.port.is_some() || bus.last_k_bytes > 0 {
                self.judge(&bus, pc, sp, table.is_some());
            }
            let next = Some(self.machine.cpu().pc);
            if next == inkey || next == pause_end {
                self.note(Sight::AllKeys, self.machine.cpu().pc);
            }
            while let Some(event) = self.machine.take_event() {
                self.has_stopped |= handle_in_copy(&mut self.machine, &event);
            }
        }
        // A PAUSE is as good as a loop that waits for a key.
        let waited = self.machine.clock() - self.began;
        if let (Activity::Paused, Some(pc)) = (self.machine.activity(), pause_end)
            && self.machine.keys_down().is_empty()
            && waited >= frames(&self.machine, PAUSE_SETTLES_FRAMES)
            && !self.is_done()
        {
            self.note(Sight::AllKeys, pc);
            self.came_round = Some(self.machine.clock());
        }
    }

    /// Notes what the instruction at `pc` has read, unless it was the firmware's own business.
    fn judge(&mut self, bus: &Transfers, pc: u16, sp: u16, has_table: bool) {
        let machine = &self.machine;
        let is_in_code = !has_table || matches!(machine.activity(), Activity::MachineCode { .. });
        let caller = word_at(machine.memory(), sp);
        match bus.port {
            Some(port) if JOYSTICK_PORTS.contains(&(port as u8)) => self.note(Sight::Joystick, pc),
            Some(port) if port & 1 != 0 || !is_in_code => {}
            Some(port) if pc >= ROM_END => self.note(Sight::Port(port | 0xFF), pc),
            Some(port) if caller >= ROM_END && has_table => {
                self.note(Sight::Port(port | 0xFF), caller)
            }
            Some(_) => {}
            // The firmware reads both bytes at once, and PEEK only one.
            None if has_table && (pc >= ROM_END || bus.last_k_bytes == 1) => {
                let is_fresh = word_at(machine.memory(), sysvars::LAST_K) != self.first_scan
                    || machine.clock() - self.began > frames(machine, 9) / 8;
                if is_fresh {
                    self.note(Sight::AllKeys, pc);
                }
            }
            None => {}
        }
    }

    fn note(&mut self, sight: Sight, pc: u16) {
        let (machine, now) = (&self.machine, self.machine.clock());
        let is_in_text = machine.is_in_basic() && machine.firmware().table().is_some();
        let in_text = word_at(machine.memory(), sysvars::CH_ADD) * u16::from(is_in_text);
        let site = Site { sight, pc, in_text };
        let first = self.reads.first().map_or(now, |read| read.clock);
        let Some(earlier) = self.reads.iter_mut().find(|read| read.site == site) else {
            return self.reads.push(Read {
                site,
                clock: now,
                count: 1,
            });
        };
        earlier.count += 1;
        let is_another_statement = match machine.activity() {
            Activity::MachineCode { since } => since > earlier.clock,
            _ => is_in_text,
        };
        if is_another_statement || now - first >= frames(machine, MACHINE_CODE_PASS_FRAMES) {
            self.came_round = Some(now);
        }
    }
}

/// What one instruction did that may concern the keys.
#[derive(Default)]
struct Transfers {
    port: Option<u16>,
    last_k_bytes: u8,
}

impl Probe for Transfers {
    fn transfer(&mut self, kind: Transfer, address: u16, _: u8) {
        match kind {
            Transfer::Input => self.port = Some(address),
            Transfer::Read if address.wrapping_sub(sysvars::LAST_K) < 2 => self.last_k_bytes += 1,
            _ => {}
        }
    }
}
