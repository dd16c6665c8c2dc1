//! A machine to sit at, with our firmware or the original.

// The editor's tests and the firmware's each use only part of this.
#![allow(dead_code)]

use zeddy_basic::word_at;
use zeddy_machine::{Event, Machine};
use zeddy_session::{Emulator, Model, Options, Ram};
use zeddy_test_support::data;

/// The keys that act, as [`Emulator::type_text`] spells them.
pub(crate) mod key {
    pub(crate) const UP: &str = r"\70";
    pub(crate) const DOWN: &str = r"\71";
    pub(crate) const LEFT: &str = r"\72";
    pub(crate) const RIGHT: &str = r"\73";
    pub(crate) const GRAPHICS: &str = r"\74";
    pub(crate) const EDIT: &str = r"\75";
    pub(crate) const RUBOUT: &str = r"\77";
    pub(crate) const FUNCTION: &str = r"\79";
}

pub(crate) const FRAME: u64 = 64_170;
const PATIENCE_SECONDS: u32 = 600;

/// A plain 16K ZX81 with our firmware.
pub(crate) fn ours() -> Options {
    let mut options = Options::default()
        .model(Model::Zx81)
        .ram(Ram::K16)
        .timeout_seconds(PATIENCE_SECONDS);
    options.addons = "none".parse().unwrap();
    options
}

/// The same with the ROM that ZEDDY_ORIGINAL_ROM names.
pub(crate) fn original() -> Options {
    ours().rom(data::original_rom())
}

/// Makes two tests of each function that takes [`Options`]. The one on the original ROM shows
/// that what we expect of our firmware is what a ZX81 does.
macro_rules! on_both_firmwares {
    ($(fn $name:ident($options:ident) $body:block)*) => {
        $(fn $name($options: zeddy_session::Options) $body)*

        mod on_ours {
            $(#[test]
            fn $name() {
                super::$name(crate::support::ours());
            })*
        }

        mod on_the_original_needs_data {
            $(#[test]
            #[ignore = "needs ZEDDY_ORIGINAL_ROM"]
            fn $name() {
                super::$name(crate::support::original());
            })*
        }
    };
}
pub(crate) use on_both_firmwares;

#[derive(Clone)]
pub(crate) struct Desk(pub Emulator);

impl Desk {
    /// At the K cursor.
    pub(crate) fn new(options: &Options) -> Self {
        Self(Emulator::power_on(options).unwrap())
    }

    /// With a listing started, and not yet run any further.
    pub(crate) fn starting(listing: &str, options: &Options) -> Self {
        Self(Emulator::from_listing(listing, options).unwrap())
    }

    /// With a listing run until it waits for a key.
    pub(crate) fn after(listing: &str, options: &Options) -> Self {
        let mut desk = Self::starting(listing, options);
        desk.settle();
        desk
    }

    /// Types, and runs until the machine waits again. Refused lines stay on the screen.
    pub(crate) fn keys(&mut self, text: &str) -> &mut Self {
        self.0.type_text(text).unwrap();
        self.settle()
    }

    pub(crate) fn settle(&mut self) -> &mut Self {
        let deadline = self.0.deadline();
        while self.machine().prompt().is_none() {
            let event = self.machine_mut().run_until(deadline);
            assert!(event.is_some(), "it never waited: {:?}", self.rows());
        }
        self
    }

    /// Runs to the next time that the instruction at `address` is about to run.
    pub(crate) fn run_to(&mut self, address: u16) -> u64 {
        let deadline = self.0.deadline();
        let machine = self.machine_mut();
        machine.set_breakpoints(&[address]);
        loop {
            match machine.run_until(deadline) {
                Some(Event::Breakpoint(_)) => break,
                Some(_) => {}
                None => panic!("it never came to ${address:04X}"),
            }
        }
        machine.set_breakpoints(&[]);
        machine.clock()
    }

    /// Holds keys down by position for a number of frames, and lets go.
    pub(crate) fn hold(&mut self, keys: &[&str], frames: u32) -> &mut Self {
        self.0.hold_keys(keys).unwrap();
        let end = self.machine().clock() + u64::from(frames) * FRAME;
        while self.machine_mut().run_until(end).is_some() {}
        self.0.hold_keys(&[]).unwrap();
        self
    }

    /// The rows that are not blank, each after its number: `23:0/10`.
    pub(crate) fn rows(&self) -> Vec<String> {
        let rows = self.0.screen().into_iter().enumerate();
        rows.filter(|(_, text)| !text.is_empty())
            .map(|(row, text)| format!("{row}:{text}"))
            .collect()
    }

    pub(crate) fn bottom_row(&self) -> String {
        self.0.screen().pop().unwrap()
    }

    pub(crate) fn byte(&self, address: u16) -> u8 {
        self.0.memory()[usize::from(address)]
    }

    pub(crate) fn word(&self, address: u16) -> u16 {
        word_at(self.0.memory(), address)
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.0.machine()
    }

    pub(crate) fn machine_mut(&mut self) -> &mut Machine {
        self.0.machine_mut()
    }
}
