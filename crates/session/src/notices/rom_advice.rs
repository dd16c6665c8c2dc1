//! Telling the user when another ROM would help a program, and when it would not.

use zeddy_addons::Addon;
use zeddy_basic::charset::token;
use zeddy_basic::program;
use zeddy_machine::{Activity, Event, Machine, Probe, RomNeed, Transfer};
use zeddy_z80::Pair;

use crate::notices::crash::hex_and_decimal;
use crate::settings::SettingKey;
use crate::{Emulator, ErrorKind, Notice, Remedy, phrase};

const BREAK: u8 = 0xD;
const PEEK: u16 = zeddy_roms::address("hook_peek");
const USR: u16 = zeddy_roms::address("hook_usr");
const ROM_END: u16 = 0x2000;
/// Programs copy or test the ROM as they start, so only this much of a run is looked at again.
const MAX_FRAMES: u64 = 6000;
/// About ten seconds of machine code, which has to be followed an instruction at a time.
const MAX_STEPS: u32 = 4_000_000;

/// The board whose manual has programs call `address`. A call to anywhere else is no evidence.
fn board_called_at(address: u16) -> Option<&'static str> {
    match address {
        8192 | 8619 => Some("an add-on board with a ROM at 8192, such as the Memotech HRG"),
        10240 | 10243 => Some("a Quicksilva or G007 hi-res board"),
        11904..=11949 if address % 5 == 11904 % 5 => Some("a dk'tronics or Kayde graphics board"),
        _ => None,
    }
}

impl Emulator {
    /// The error for a program that expects something else of the ROM.
    pub(crate) fn explain_need(&self, need: RomNeed) -> (ErrorKind, Notice) {
        let original = |cause: &str| {
            let notice = Notice::new(format!("this program needs the original ROM: {cause}"));
            let advice = phrase!["run it with ", Remedy::Choose(SettingKey::Rom)];
            (ErrorKind::NeedsOriginalRom, notice.advise(advice))
        };
        let hardware = |name: &str, address, remedy| {
            let notice = Notice::new(format!(
                "this program needs {name}: it calls that ROM at {}, and none is fitted",
                hex_and_decimal(address)
            ));
            (
                ErrorKind::NeedsHardware,
                notice.advise(phrase!["fit it with ", remedy]),
            )
        };
        match need {
            RomNeed::Entry(address) => original(&format!(
                "it enters the ROM at {}, where zeddy's firmware has no entry point",
                hex_and_decimal(address)
            )),
            RomNeed::PseudoHiRes => {
                original("its pseudo hi-res picture is drawn with the ROM's own bytes")
            }
            RomNeed::Zxpand(address) => hardware("the ZXpand", address, Remedy::Fit(Addon::Zxpand)),
            RomNeed::Board(address) => {
                let remedy = Remedy::Choose(SettingKey::BoardRom);
                let (kind, notice) = match board_called_at(address) {
                    Some(board) => hardware(board, address, remedy),
                    None => {
                        let advice = phrase!["if a ROM belongs there, fit it with ", remedy];
                        (ErrorKind::Reset, self.crash_notice(address).advise(advice))
                    }
                };
                let advice = "if it is a later part of a program, load the first part";
                (kind, notice.advise(advice))
            }
            RomNeed::Nowhere(address) => (ErrorKind::Reset, self.crash_notice(address)),
        }
    }

    /// What to tell the user, if this event may have come of reading our firmware's code as data.
    ///
    /// To watch every read would slow every run, so the start of the run is replayed to find out.
    pub(crate) fn rom_advice(&self, event: &Event) -> Option<Notice> {
        let may_have_read = match event {
            Event::Report(report) if report.code != 0 && report.code != BREAK => {
                let lines = program::area(self.memory());
                lines.contains(&token::PEEK) || lines.contains(&token::USR)
            }
            Event::Reset => true,
            _ => false,
        };
        if !(may_have_read && self.seeks_causes)
            || self.machine.firmware().image() != zeddy_roms::IMAGE
        {
            return None;
        }
        self.first_rom_read().map(|address| {
            Notice::new(format!(
                "the program has read the ROM's code as data, at ${address:04X} ({address}), and zeddy's firmware has other bytes there"
            )).advise(phrase!["try ", Remedy::Choose(SettingKey::Rom)])
        })
    }

    fn first_rom_read(&self) -> Option<u16> {
        let anchors = self.timeline.anchors_in_reach(self.t_states());
        let start = self.timeline.launch().into_iter().chain(anchors).next()?;
        let mut copy = self.copy_at(start, self.machine.addons().chosen());
        copy.machine.set_breakpoints(&[PEEK, USR]);
        let end = self
            .t_states()
            .min(start.clock() + MAX_FRAMES * self.frame_t_states());
        let mut reads = RomReads::default();
        self.catch_up(&mut copy, (end, end), |machine, until| {
            reads.run(machine, until)
        });
        reads.first
    }
}

/// Finds the first byte of the ROM's code that a program reads, by PEEK or from machine code.
#[derive(Default)]
struct RomReads {
    first: Option<u16>,
    steps: u32,
    is_program_running: bool,
}

impl RomReads {
    /// As [`Machine::run_until`], but it gives up when there is no more to learn.
    fn run(&mut self, machine: &mut Machine, until: u64) -> Option<Event> {
        while self.first.is_none() && self.steps < MAX_STEPS && machine.clock() < until {
            let event = if matches!(machine.activity(), Activity::MachineCode { .. }) {
                self.is_program_running = machine.cpu().pc >= ROM_END;
                self.steps += 1;
                machine.step(self);
                machine.take_event()
            } else {
                machine.run_until(until)
            };
            match event {
                Some(Event::Breakpoint(PEEK)) => self.note(machine.cpu().main.pair(Pair::BC)),
                Some(Event::Breakpoint(_)) | None => {}
                event => return event,
            }
        }
        None
    }

    fn note(&mut self, address: u16) {
        if address < ROM_END && !zeddy_roms::is_data(address) {
            self.first.get_or_insert(address);
        }
    }
}

impl Probe for RomReads {
    fn transfer(&mut self, kind: Transfer, address: u16, _value: u8) {
        if kind == Transfer::Read && self.is_program_running {
            self.note(address);
        }
    }
}
