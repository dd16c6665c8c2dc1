//! A program that the user has typed or changed in the machine.

use zeddy_basic::charset::token;
use zeddy_basic::{Memory, image, program, sysvars, word_at};
use zeddy_machine::{Machine, T_STATES_PER_SECOND};

const CDFLAG_SLOW_WANTED: u8 = 0x40;
/// Enough to type a long pasted line, and list the program after it.
const LONGEST_ENTRY: u64 = 600 * T_STATES_PER_SECOND;

#[derive(Clone)]
pub(crate) struct Typed {
    /// A tape of it, made when it last changed.
    pub image: Vec<u8>,
    /// Whether the user has a file of it as it stands.
    pub is_saved: bool,
    lines: Vec<u8>,
}

impl Typed {
    /// `memory` holds the program of `image`.
    pub(crate) fn new(image: Vec<u8>, memory: &Memory) -> Self {
        Self {
            image,
            is_saved: false,
            lines: program::area(memory).into(),
        }
    }

    /// The program in a machine, if it has one.
    pub(crate) fn of(machine: &Machine) -> Option<Self> {
        let typed = Self::new(image_in(machine)?, &machine.basic_memory());
        Some(typed).filter(|it| !it.lines.is_empty())
    }

    /// The editor can take seconds over a line. If the run ends meanwhile, a copy finishes it.
    pub(crate) fn once_entered(machine: &Machine) -> Option<Self> {
        let mut copy = machine.clone();
        let deadline = copy.clock() + LONGEST_ENTRY;
        while copy.prompt().is_none() && copy.run_until(deadline).is_some() {}
        copy.prompt().and_then(|_| Self::of(&copy))
    }

    pub(crate) fn is_in(&self, machine: &Machine) -> bool {
        self.lines == program::area(&machine.basic_memory())
    }

    /// Whether `later` differs only within its remarks, as it does when code is POKEd there.
    pub(crate) fn is_poked_into(&self, later: &Self) -> bool {
        let [old, new] = [self, later].map(|it| program::Lines::new(&it.lines));
        self.lines.len() == later.lines.len()
            && old.zip(new).all(|(old, new)| {
                let is_remark = |line: &program::Line| line.bytes.first() == Some(&token::REM);
                old == new
                    || (is_remark(&old) && is_remark(&new) && old.bytes.len() == new.bytes.len())
            })
    }
}

/// The program as the bytes of a tape that does not start itself. A ZX80's is known by its content
/// when it is opened.
pub(crate) fn image_in(machine: &Machine) -> Option<Vec<u8>> {
    if machine.is_zx80_basic() {
        return Some(machine.program_in_memory(&[]).image().to_vec());
    }
    tape_image(&machine.basic_memory())
}

pub(crate) fn tape_image(memory: &Memory) -> Option<Vec<u8>> {
    let end = word_at(memory, sysvars::E_LINE);
    let mut bytes = memory
        .get(image::START.into()..end.into())
        .filter(|_| end > sysvars::PROGRAM)?
        .to_vec();
    image::clear_autostart(&mut bytes);
    // As during SAVE, the display is off and no key is waiting. Only the choice of mode is kept.
    bytes[image::offset(sysvars::CDFLAG)] &= CDFLAG_SLOW_WANTED;
    Some(bytes)
}
