//! Calling machine code, and reading the processor.

use zeddy_session::{self as session, Registers};
use zeddy_z80::Z80;

/// A routine to call with [`Emulator::call_with`](crate::Emulator::call_with), and what it takes.
///
/// ```
/// # use zeddy_emulator::{Call, Emulator, Options};
/// // POP DE; POP HL; PUSH HL; PUSH DE; ADD HL,HL; RET
/// let mut zx81 = Emulator::from_listing(r"1 REM \D1\E1\E5\D5\29\C9", &Options::default())?;
/// let returned = zx81.call_with(&Call::new(16514).push_word(21))?;
/// assert_eq!(returned.registers.hl, 42);
/// # Ok::<(), zeddy_emulator::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Call {
    pub(crate) address: u16,
    pub(crate) registers: Registers,
    pub(crate) ix: Option<u16>,
    /// From just above the return address.
    pub(crate) stack: Vec<u8>,
    pub(crate) keeps_display: bool,
}

impl Call {
    /// The routine at this address, with zero in each of the [`Registers`].
    pub fn new(address: u16) -> Self {
        Self {
            address,
            registers: Registers::default(),
            ix: None,
            stack: Vec::new(),
            keeps_display: false,
        }
    }

    /// Gives it these registers.
    #[must_use]
    pub fn registers(self, registers: Registers) -> Self {
        Self { registers, ..self }
    }

    /// Gives it this IX. The display jumps through IX, so this can't go with [`Self::with_display`].
    #[must_use]
    pub fn ix(self, ix: u16) -> Self {
        Self {
            ix: Some(ix),
            ..self
        }
    }

    /// Pushes an argument, after any earlier ones. It is taken off again when the routine returns.
    #[must_use]
    pub fn push_word(self, word: u16) -> Self {
        let [low, high] = word.to_le_bytes();
        self.push_byte(high).push_byte(low)
    }

    /// [`Self::push_word`] for an argument of one byte.
    #[must_use]
    pub fn push_byte(mut self, byte: u8) -> Self {
        self.stack.insert(0, byte);
        self
    }

    /// Leaves the display running, for a routine that waits for FRAMES or LAST_K.
    #[must_use]
    pub fn with_display(self) -> Self {
        Self {
            keeps_display: true,
            ..self
        }
    }
}

/// All the processor's registers, as [`Emulator::registers`](crate::Emulator::registers) finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllRegisters {
    /// AF, BC, DE and HL.
    pub main: Registers,
    /// AF', BC', DE' and HL'.
    pub alternate: Registers,
    /// The index register IX.
    pub ix: u16,
    /// The index register IY.
    pub iy: u16,
    /// The stack pointer.
    pub sp: u16,
    /// The address of the next instruction.
    pub pc: u16,
    /// The page of the font, or of a hi-res picture.
    pub i: u8,
}

impl AllRegisters {
    pub(crate) fn of(cpu: &Z80) -> Self {
        Self {
            main: session::registers_in(&cpu.main),
            alternate: session::registers_in(&cpu.alternate),
            ix: cpu.ix,
            iy: cpu.iy,
            sp: cpu.sp,
            pc: cpu.pc,
            i: cpu.i,
        }
    }
}
