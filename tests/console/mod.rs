//! A machine to type at, with either firmware, for the tests of the firmware itself.

// Each test file uses a different part.
#![allow(dead_code)]

use std::sync::Arc;

use zeddy_addons::Fitted;
use zeddy_basic::{Memory, Report, charset, sysvars, typing, word_at};
use zeddy_machine::{
    Config, Event, Firmware, Input, Load, Machine, Model, Prompt, Ram, Reply, Stroke,
};
use zeddy_tape::Program;
use zeddy_test_support::data;

/// Twenty minutes at 50 Hz.
const PATIENCE_FRAMES: u64 = 60_000;

/// The ROM that ZEDDY_ORIGINAL_ROM names.
pub(crate) fn original_firmware() -> Firmware {
    let path = data::original_rom();
    let image = std::fs::read(path).expect("ZEDDY_ORIGINAL_ROM is a readable file");
    Firmware::from_image(&image).expect("ZEDDY_ORIGINAL_ROM is a ZX81 ROM")
}

/// Why the machine is no longer busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Editor,
    Input,
    Report(Report),
    /// The line or the reply has the syntax marker in it.
    Refused,
    /// The program has run as many lines as it was allowed, and this one is next.
    LineLimit(u16),
    /// LOAD waits for a tape.
    Listening,
    Breakpoint,
    Reset,
    Hung,
}

#[derive(Clone)]
pub(crate) struct Console {
    pub machine: Machine,
    lines_left: usize,
}

impl Console {
    /// A 50 Hz machine at its first K cursor.
    pub(crate) fn boot(firmware: Firmware, ram: Ram) -> Self {
        Self::boot_with(firmware, ram, Fitted::default())
    }

    pub(crate) fn boot_with(firmware: Firmware, ram: Ram, addons: Fitted) -> Self {
        let machine = Machine::new(Config {
            model: Model::Zx81,
            ram,
            firmware,
            addons,
        });
        let mut console = Self {
            machine,
            lines_left: 0,
        };
        assert_eq!(console.run(), Stop::Editor);
        console
    }

    pub(crate) fn memory(&self) -> &Memory {
        self.machine.memory()
    }

    pub(crate) fn word(&self, address: u16) -> u16 {
        word_at(self.memory(), address)
    }

    /// The bytes between the addresses that two system variables hold.
    pub(crate) fn between(&self, start: u16, end: u16) -> &[u8] {
        let range = usize::from(self.word(start))..usize::from(self.word(end));
        self.memory().get(range).unwrap_or_default()
    }

    pub(crate) fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.machine.apply(Input::Poke {
            address,
            bytes: bytes.to_vec(),
        });
    }

    /// Enters a program line or a command, and runs until the machine waits again.
    pub(crate) fn enter(&mut self, text: &str) -> Stop {
        self.enter_codes(&codes(text))
    }

    /// Enters lines that must be accepted, and commands that must succeed.
    pub(crate) fn enter_all<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) {
        for line in lines {
            match self.enter(line) {
                Stop::Editor | Stop::Report(Report { code: 0, .. }) => {}
                stop => panic!("`{line}` gave {stop:?}"),
            }
        }
    }

    /// Puts the codes straight into the edit line and presses NEWLINE. The firmware still checks
    /// the syntax and works out the hidden numbers, but does not redraw the line for each key.
    pub(crate) fn enter_codes(&mut self, codes: &[u8]) -> Stop {
        let line = [codes, &[charset::CURSOR, charset::NEWLINE]].concat();
        let start = self.word(sysvars::E_LINE);
        let end = (start + line.len() as u16).to_le_bytes();
        self.poke(start, &line);
        self.poke(sysvars::STKBOT, &end);
        self.poke(sysvars::STKEND, &end);
        self.machine
            .apply(Input::Type(vec![Stroke::Code(charset::NEWLINE)]));
        self.run()
    }

    /// Loads a .p image by LOAD "", and does not start it.
    pub(crate) fn load(&mut self, image: &[u8]) -> Stop {
        let program = Program::new(&codes("A"), image).expect("a whole image");
        self.machine.type_load();
        assert_eq!(self.run(), Stop::Listening);
        self.machine.load(Arc::new(program.into()), Load::default());
        self.run()
    }

    /// Answers an INPUT key by key, and runs until the machine waits again.
    pub(crate) fn reply(&mut self, text: &str) -> Stop {
        let as_string = typing::string_reply(text).expect("a reply that can be typed");
        self.machine.apply(Input::Reply(Reply {
            as_number: codes(text),
            as_string,
        }));
        self.run()
    }

    /// Makes runs end with [`Stop::LineLimit`] once this many more lines have run.
    pub(crate) fn limit_lines(&mut self, lines: usize) {
        self.machine.watch_lines(true);
        self.lines_left = lines;
    }

    pub(crate) fn run(&mut self) -> Stop {
        let deadline =
            self.machine.clock() + PATIENCE_FRAMES * self.machine.model().frame_t_states();
        loop {
            return match self.machine.run_until(deadline) {
                None => Stop::Hung,
                Some(Event::Waiting(Prompt::Command)) => Stop::Editor,
                Some(Event::Waiting(Prompt::Input { .. })) => Stop::Input,
                Some(Event::Waiting(Prompt::Report(report))) => Stop::Report(report),
                Some(Event::SyntaxError { .. }) => Stop::Refused,
                Some(Event::Breakpoint(_)) => Stop::Breakpoint,
                Some(Event::TapeWanted(_)) => Stop::Listening,
                Some(Event::Reset) => Stop::Reset,
                Some(Event::Line(line)) if self.lines_left == 0 => Stop::LineLimit(line),
                Some(Event::Line(_)) => {
                    self.lines_left -= 1;
                    continue;
                }
                Some(_) => continue,
            };
        }
    }
}

pub(crate) fn codes(text: &str) -> Vec<u8> {
    typing::command(text).unwrap_or_else(|error| panic!("`{text}` cannot be typed: {error}"))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
