//! Files that hold a whole machine, which goes on from where it was and is not loaded.

use std::sync::Arc;

use zeddy_machine::saved::{MissingPart, Resumed, missing_parts};
use zeddy_machine::{Config, Machine};
use zeddy_tape::Snapshot;

use crate::load::board_roms;
use crate::load::roms::read_firmware;
use crate::load::source::{SavedMachine, Source};
use crate::settings::{Setting, SettingKey};
use crate::{Emulator, Error, Notice, Options, Remedy, phrase};

impl Emulator {
    /// Goes on from the source's machine, if it has one. Saying how the program is to start asks
    /// for the program alone.
    pub(crate) fn resume(source: &Arc<Source>, options: &Options) -> Option<Result<Self, Error>> {
        if options.start.overrides() {
            return None;
        }
        let resumed = match source.machine.as_ref()? {
            SavedMachine::State(bytes) => Self::resume_state(bytes, source, options),
            SavedMachine::Snapshot(snapshot) => Self::resume_snapshot(snapshot, source, options),
        };
        Some(resumed.map(|mut emulator| {
            if options.ramtop.is_some() {
                let notice = Notice::new("a saved machine keeps its own RAMTOP");
                emulator.notify(notice.about_file(&source.name));
            }
            emulator
        }))
    }

    fn resume_state(bytes: &[u8], source: &Source, options: &Options) -> Result<Self, Error> {
        let mut emulator = Self::load_state(bytes, options)
            .map_err(|error| Error::in_file(source.name.as_ref(), error))?;
        let (model, ram) = (emulator.machine.model(), emulator.machine.ram());
        if options.model.is_some_and(|it| it != model) || options.ram.is_some_and(|it| it != ram) {
            let cause = format!("a saved state keeps its own machine, a {model} with {ram}");
            emulator.notify(Notice::new(cause).about_file(&source.name));
        }
        if let Some(seed) = options.seed {
            emulator.machine.set_seed(seed);
            emulator.note_change();
        }
        if let Some(path) = &source.path {
            emulator.find_program_beside(path)?;
        }
        Ok(emulator)
    }

    fn resume_snapshot(
        snapshot: &Snapshot,
        source: &Arc<Source>,
        options: &Options,
    ) -> Result<Self, Error> {
        let name = &source.name;
        let mut config = Config::of_snapshot(snapshot);
        let needed = config.ram;
        config.model = options.model.unwrap_or(config.model);
        config.ram = options.ram.unwrap_or(needed);
        config.firmware = read_firmware(options)?;
        config.addons = config.addons | options.fitted_addons();
        if config.ram < needed {
            let problem = format!("this is a snapshot of {needed} of RAM");
            let advice = phrase!["use ", Remedy::set(Setting::Ram(Some(needed)))];
            return Err(Error::in_file(name.as_ref(), problem).advise(advice));
        }

        let boards = board_roms::read(options, config.model, &config.firmware)?;
        let (mut machine, resumed) = Machine::from_snapshot(config, snapshot);
        machine.fit_boards(&boards);
        machine.set_real_tape(options.real_tape);
        if options.addons.automatic {
            machine.watch_for_addons(false);
        }
        if let Some(seed) = options.seed {
            machine.set_seed(seed);
        }
        let mut emulator = Self::around(machine, Some(source.clone()), options.clone());
        emulator.open_card()?;
        emulator.timeline.note_launch(&emulator.machine);
        emulator.notices.extend(source.notes.iter().cloned());
        for part in missing_parts(snapshot, &boards) {
            emulator.notify(notice_of(part).about_file(name));
        }
        emulator.notices.extend(match resumed {
            Resumed::Exactly => None,
            Resumed::AtLine(line) => {
                let notice = Notice::new(format!("going on from the start of line {line}"));
                Some(notice.about_file(name).advise(phrase![
                    "with Sinclair's ROM (",
                    Remedy::Change(SettingKey::Rom),
                    ") a snapshot goes on from the very instruction"
                ]))
            }
            Resumed::Stopped => Some(Notice::new("its program was not running").about_file(name)),
        });
        Ok(emulator)
    }
}

fn notice_of(part: MissingPart) -> Notice {
    match part {
        MissingPart::Board(board) => Notice::new(format!(
            "its machine had {}, which is missing here",
            board.title
        ))
        .advise(phrase![
            "give it with ",
            Remedy::Choose(SettingKey::BoardRom)
        ]),
        MissingPart::Unknown(name) => Notice::new(format!(
            "its machine had {}, which is missing here, so it may not run",
            name.escape_debug()
        )),
    }
}
