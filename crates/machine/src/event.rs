//! What goes into a running machine, and what it has to tell.

use zeddy_addons::{CardNews, Joystick, News};
use zeddy_basic::Report;
use zeddy_tape::Program;
use zeddy_ula::Keys;

use crate::{Prompt, Reply, Stroke};

/// Something that a user does. The same inputs at the same clocks give the same run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// Queues symbols, to be pressed when the firmware or the program is ready for each.
    Type(Vec<Stroke>),
    /// Queues the reply to an INPUT.
    Reply(Reply),
    /// Holds exactly these keys down, by position, from now on.
    Hold(Keys),
    /// Drops what is queued and stops the program, at INPUT too.
    Break,
    /// Drops what is queued, and rubs out the line being typed.
    ClearLine,
    /// Holds the joystick in this position from now on.
    Joystick(Joystick),
    Poke {
        address: u16,
        bytes: Vec<u8>,
    },
}

/// What a program expects of the ROM, and this machine lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomNeed {
    /// It entered the ROM's code here, where our firmware has no entry point.
    Entry(u16),
    /// It draws with the bytes of the original ROM, and has our firmware's.
    PseudoHiRes,
    /// It made this call to the ZXpand, whose ROM lies over the end of the font.
    Zxpand(u16),
    /// It called this address above the ROM, where boards put ROMs of their own.
    Board(u16),
    /// It has crashed, and come to this place, where there is no code. No ROM would help.
    Nowhere(u16),
}

impl RomNeed {
    /// What a call to `address` was meant for, when there is no entry point there.
    pub(crate) fn of_call(address: u16) -> Self {
        match address {
            ..0x1E00 => Self::Entry(address),
            0x1FF2..=0x1FFE if address.is_multiple_of(2) => Self::Zxpand(address),
            0x2000..0x4000 => Self::Board(address),
            _ => Self::Nowhere(address),
        }
    }
}

/// Why a run returned before its deadline. The machine can always run on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The load asked for by `Machine::load` is over, and the program has started if it was to.
    Ready,
    /// That load ended at the K cursor, with nothing loaded.
    LoadFailed,
    /// That load has left the machine with neither a program running nor a picture.
    LoadCrashed,
    /// The firmware waits for a key, and nothing is queued for it.
    Waiting(Prompt),
    /// A program or command has ended. The report is not yet on the screen.
    Report(Report),
    /// The editor refused a line, or a reply to INPUT.
    SyntaxError {
        in_input: bool,
    },
    /// LOAD wants a program that the deck does not hold. The name is in ZX81 codes.
    TapeWanted(Vec<u8>),
    Saved(Program),
    /// Stands in for [`Self::Saved`] when whoever keeps the files could not write it, and says why.
    SaveFailed(String),
    /// The processor came to address 0.
    Reset,
    /// Told once.
    NeedsOriginalRom(RomNeed),
    /// The program needs an add-on that changes the memory map. `Addons::need` says which.
    AddonWanted,
    /// Add-ons have plugged themselves in, or a printer was missed.
    AddonNews(News),
    /// The program has changed the ZXpand's card, or has been refused.
    Card(CardNews),
    /// This BASIC line is about to run. Told only after `Machine::watch_lines`.
    Line(u16),
    /// The instruction at a breakpoint is about to run.
    Breakpoint(u16),
}
