//! Reading any machine of the family as if it were a ZX81.

use std::borrow::Cow;

use zeddy_basic::screen::{self, COLUMNS, Cells, ROWS};
use zeddy_basic::variables::END_MARKER;
use zeddy_basic::{Memory, charset, sysvars, word_at, zx80};
use zeddy_tape::Program;

use crate::bus::memory::Memory as MemoryMap;
use crate::firmware::ringo;
use crate::{Activity, FirmwareKind, Keymap, Machine};

/// The line of each row of text at which its characters are noted.
const MIDDLE_LINE: u8 = 3;
const T_STATES_PER_CHARACTER: u64 = 4;

/// A memory that is borrowed if it needs no translation.
pub struct BasicMemory<'a>(Cow<'a, [u8]>);

impl std::ops::Deref for BasicMemory<'_> {
    type Target = Memory;

    fn deref(&self) -> &Memory {
        self.0
            .first_chunk()
            .expect("it was made from a whole memory")
    }
}

impl Machine {
    /// The memory to give to `zeddy_basic`'s readers of the screen, the lines and the variables.
    /// On a ZX81 it is [`Self::memory`].
    pub fn basic_memory(&self) -> BasicMemory<'_> {
        let memory = self.memory();
        let translated: Box<[u8]> = match self.firmware().keymap() {
            Keymap::Ringo => ringo::as_zx81(memory),
            Keymap::Zx80 => {
                // Flicker-free games keep a display file of their own.
                let is_running = self.activity() == Activity::Running && self.is_in_sync();
                let shown = is_running.then(|| self.cells_shown()).flatten();
                zx80::as_zx81(memory, &shown.unwrap_or_else(|| zx80::cells(memory)))
            }
            Keymap::Zx81 if self.runs_another_system() => {
                let cells = self.cells_shown().unwrap_or([[charset::SPACE; _]; _]);
                screen::memory_showing(&[], &cells, [END_MARKER])
            }
            Keymap::Zx81 => return BasicMemory(Cow::Borrowed(memory)),
        };
        BasicMemory(Cow::Owned(translated.into()))
    }

    /// Whether it runs the ZX80's own ROM. A ZX80 can run others.
    pub fn is_zx80_basic(&self) -> bool {
        self.firmware().kind() == FirmwareKind::Zx80
    }

    /// The program in memory, as SAVE would write it as a command.
    pub fn program_in_memory(&self, name: &[u8]) -> Program {
        let on_zx80 = Program::zx80(name, &self.memory()[zx80::START.into()..]).ok();
        let on_zx80 = on_zx80.filter(|_| self.is_zx80_basic());
        on_zx80.unwrap_or_else(|| Program::in_memory(name, &self.basic_memory()))
    }

    /// PPC: the line that is running or that ran last, or a larger number for a command.
    pub fn line_number(&self) -> u16 {
        match self.firmware().kind() {
            FirmwareKind::Zx80 => word_at(self.memory(), zx80::PPC),
            _ if self.runs_another_system() => u16::MAX,
            _ => word_at(self.memory(), sysvars::PPC),
        }
    }

    /// Whether the ROM has had time to show a ZX81's cursor and has not, as a Forth never does.
    pub fn runs_another_system(&self) -> bool {
        /// The slowest of the known ROMs takes less than five seconds.
        const START_FRAMES: u64 = 400;
        self.firmware().kind() == FirmwareKind::Unknown
            && self.activity() == Activity::Starting
            && self.clock() >= START_FRAMES * self.model().frame_t_states()
    }

    /// The characters that a copy of the machine sends to the TV in its next whole frame. Of more
    /// than 24 rows, the last are kept.
    fn cells_shown(&self) -> Option<Cells> {
        let mut copy = self.checkpoint().to_machine();
        let (frame, mut shown) = (self.frames_shown() + 1, Vec::new());
        while copy.frames_shown() <= frame {
            let (cpu, hardware) = (copy.cpu(), &copy.state.hardware);
            let code = hardware.memory.read(MemoryMap::fetch_address(cpu.pc));
            if copy.frames_shown() == frame
                && hardware.ula.line_counter == MIDDLE_LINE
                && hardware.is_display_address(cpu.pc)
                && charset::is_displayable(code)
                && !cpu.halted
            {
                shown.push((copy.beam(), code));
            }
            copy.step(&mut ());
        }
        let lines = shown.iter().map(|&((line, _), _)| usize::from(line));
        let usual_top = usize::from(self.model().margin()) + 2;
        let top =
            (lines.clone().min()?.min(usual_top)).max((lines.max()? + 1).saturating_sub(8 * ROWS));
        let left = shown.iter().map(|&((_, time), _)| time).min()?;
        let mut cells = [[charset::SPACE; COLUMNS]; ROWS];
        for ((line, time), code) in shown {
            let column = ((time - left) / T_STATES_PER_CHARACTER) as usize;
            let row = usize::from(line).checked_sub(top).map(|lines| lines / 8);
            if let Some(cell) = row.and_then(|row| cells[row].get_mut(column)) {
                *cell = self.zx81_code(code);
            }
        }
        Some(cells)
    }

    fn zx81_code(&self, code: u8) -> u8 {
        match self.firmware().profile() {
            Some(profile) if profile.keymap == Keymap::Zx80 => zx80::to_zx81(code),
            Some(profile) if profile.shows_ascii => {
                let plain = charset::from_char(char::from(b' ' + (code & !charset::INVERSE)));
                plain.unwrap_or(charset::QUESTION_MARK) | code & charset::INVERSE
            }
            _ => code,
        }
    }
}
