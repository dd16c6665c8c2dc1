//! Choosing a machine for a program, and powering it on. An instant load needs no boot. Otherwise
//! each kind of machine is booted once in a process, and cloned after that.

use std::sync::{Mutex, PoisonError};

use zeddy_addons::{BoardRom, Fitted};
use zeddy_basic::sysvars;
use zeddy_machine::{Config, Event, Machine, Ram};
use zeddy_tape::Program;

use crate::load::source::Source;
use crate::load::{board_roms, roms};
use crate::settings::Setting;
use crate::{Error, ErrorKind, Notice, Options, Remedy, phrase};

/// The original takes 2 s to test 16K. A ROM that has no cursor by now is left to carry on.
const BOOT_FRAMES: u64 = 500;
const KINDS_KEPT: usize = 16;

/// All that decides how a new machine is found.
#[derive(Clone, PartialEq, Eq)]
struct Boot {
    config: Config,
    boards: Vec<BoardRom>,
    /// In place of the RAMTOP that the firmware finds.
    ramtop: Option<u16>,
    /// It goes on from the K cursor until LOAD "" is listening.
    listens: bool,
}

/// A machine whose LOAD listens for `source`, or one at the K cursor if there is none. A ROM that
/// has done neither has had ample time to. It has `addons` as well as those in the options.
pub(crate) fn machine(
    source: Option<&Source>,
    options: &Options,
    addons: Fitted,
) -> Result<Machine, Error> {
    let (model, firmware) = roms::choose(source, options)?;
    let (ram, ramtop) = choose_memory(source, options)?;
    let config = Config {
        model,
        ram,
        firmware,
        addons: addons | options.fitted_addons(),
    };
    let boards = board_roms::read(options, config.model, &config.firmware)?;
    if config.firmware.cartridge().is_some() {
        let mut machine = Machine::new(config);
        machine.fit_boards(&boards);
        machine.start_cartridge();
        return Ok(machine);
    }
    let listens = source.is_some();
    if listens
        && !options.real_tape
        && let Some(mut machine) = Machine::listening(config.clone(), ramtop)
    {
        machine.fit_boards(&boards);
        return Ok(machine);
    }
    let boot = Boot {
        config,
        boards,
        ramtop,
        listens,
    };
    static BOOTED: Mutex<Vec<(Boot, Machine)>> = Mutex::new(Vec::new());
    let mut booted = BOOTED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, machine)) = booted.iter().find(|(known, _)| *known == boot) {
        return Ok(machine.clone());
    }
    let machine = power_on(&boot);
    booted.truncate(KINDS_KEPT);
    booted.insert(0, (boot, machine.clone()));
    Ok(machine)
}

/// The size of RAM, and RAMTOP if it is to be set.
fn choose_memory(source: Option<&Source>, options: &Options) -> Result<(Ram, Option<u16>), Error> {
    let kilobytes = source.map_or(0, |it| it.program().ram_needed_kb());
    let for_program = Ram::at_least(kilobytes);
    let for_ramtop = options.ramtop.map_or(Ram::K1, Ram::under);
    let needed = for_program.max(for_ramtop);
    let ram = options.ram.unwrap_or(needed.max(Ram::K16));
    let has = ram.kilobytes();
    let use_more_ram = phrase!["use ", Remedy::set(Setting::Ram(Some(needed)))];
    if let Some(source) = source
        && ram < for_program
    {
        let cause = format!("this program needs {kilobytes}K of RAM, and the machine has {has}K");
        let mut notice = Notice::new(cause).advise(use_more_ram);
        if source.program().fitted_to(has).is_ok() {
            notice = notice.or(phrase!["make a tape that fits with ", Remedy::Convert(ram)]);
        }
        return Err(Error::in_file(source.name.as_ref(), notice));
    }
    let Some(ramtop) = options.ramtop else {
        // The firmware looks for RAM only below $8000, so for a longer program an owner raised it.
        return Ok((ram, (for_program > Ram::K16).then(|| ram.top())));
    };
    let least = source.map_or(0, |it| least_ramtop(it.program()));
    let (problem, advice) = match least.max(Options::LOWEST_RAMTOP) {
        _ if ram < for_ramtop => (format!("is above the end of {has}K of RAM"), use_more_ram),
        least if ramtop < least => {
            let user = source.map_or("BASIC", |source| &source.name);
            let higher = Remedy::set(Setting::Ramtop(Some(least)));
            (
                format!("leaves no room for {user}"),
                phrase!["use ", higher, " or more"],
            )
        }
        _ => return Ok((ram, Some(ramtop))),
    };
    let name = source.map_or("", |it| &it.name);
    let message = Notice::new(format!("RAMTOP {ramtop} {problem}")).naming(name);
    Err(Error::new(ErrorKind::Argument, message).advise(advice))
}

/// The lowest RAMTOP under which a program can load and run.
fn least_ramtop(program: &Program) -> u16 {
    let end = usize::from(sysvars::ERR_NR) + program.ram_needed_bytes();
    u16::try_from(end).unwrap_or(u16::MAX)
}

fn power_on(boot: &Boot) -> Machine {
    let mut machine = Machine::new(boot.config.clone());
    machine.fit_boards(&boot.boards);
    let is_waiting = |event: &Event| matches!(event, Event::Waiting(_));
    run_to(&mut machine, is_waiting);
    if let Some(ramtop) = boot.ramtop {
        machine.set_ramtop(ramtop);
        run_to(&mut machine, is_waiting);
    }
    if boot.listens {
        machine.type_load();
        run_to(&mut machine, |event| matches!(event, Event::TapeWanted(_)));
    }
    machine
}

fn run_to(machine: &mut Machine, is_goal: fn(&Event) -> bool) {
    let deadline = machine.clock() + BOOT_FRAMES * machine.model().frame_t_states();
    while machine
        .run_until(deadline)
        .is_some_and(|event| !is_goal(&event))
    {}
}
