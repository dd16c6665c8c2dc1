//! Telling a loop that nothing leaves, and that changes nothing, from one that waits or works.
//!
//! A copy of the machine must come back to the same line and memory with no change on the screen,
//! and go on doing so whatever is pressed and whatever the clock says.

use std::ops::Range;

use zeddy_basic::screen::{self, Cells};
use zeddy_basic::sysvars;
use zeddy_machine::{Event, Input, Keys, Machine};
use zeddy_session::Emulator;

/// The longest time round a loop of BASIC lines, and the time between looks at machine code.
const MAX_PERIOD_FRAMES: u64 = 600;
const CODE_PERIOD_FRAMES: u64 = 8;
/// Each key, and each value of the clock, is given for this long.
const TRIAL_FRAMES: u64 = 4;
const FIRST_RAM: usize = 0x2000;
/// What the display changes, whatever the program does.
const VOLATILE: [(u16, u16); 4] = [
    (sysvars::LAST_K, 2),
    (sysvars::DEBOUNCE, 1),
    (sysvars::FRAMES, 2),
    (sysvars::CDFLAG, 1),
];
/// How far on either side of SP the display's interrupts may leave their bytes.
const STACK_REACH: u16 = 48;

/// The lowest line of the loop if the program hangs, and the frames that it took to find out.
pub(crate) fn find(emulator: &Emulator) -> (Option<u16>, u64) {
    let mut machine = emulator.machine().checkpoint().to_machine();
    machine.watch_lines(true);
    machine.apply(Input::Hold(Keys::NONE));
    let mut trial = Trial {
        screen: screen::cells(&machine.basic_memory()),
        lowest_line: emulator.line().unwrap_or(0),
        stack: 0..0,
        machine,
    };
    let hangs = emulator.machine().prompt().is_none() && trial.run().is_some();
    let frames = (trial.machine.clock() - emulator.t_states()) / emulator.frame_t_states();
    (hangs.then_some(trial.lowest_line), frames)
}

struct Trial {
    machine: Machine,
    screen: Cells,
    lowest_line: u16,
    stack: Range<u16>,
}

/// Where the program is, unless it is in machine code, and what it holds.
type State = (Option<u16>, Vec<u8>);

impl Trial {
    /// None as soon as the program shows any life.
    fn run(&mut self) -> Option<()> {
        let line = self.advance()?;
        let sp = self.machine.cpu().sp;
        self.stack = sp.saturating_sub(STACK_REACH)..sp.saturating_add(STACK_REACH);
        let state = (line, self.memory());
        self.come_back_to(&state)?;

        // Between lines, SPACE is BREAK, which leaves any loop.
        let keys = (0..40).map(|bit| Keys::from_bits(1 << bit));
        let keys = keys.filter(|&key| line.is_none() || key != Keys::SPACE);
        let sticks = ["up+left+fire", "down+right", "none"].map(|it| it.parse().ok());
        let inputs = (keys.chain([Keys::NONE]).map(Input::Hold))
            .chain(sticks.into_iter().flatten().map(Input::Joystick))
            .chain((0x80..=0xFF).map(|high| Input::Poke {
                address: sysvars::FRAMES + 1,
                bytes: vec![high],
            }));
        for input in inputs {
            self.machine.apply(input);
            let end = self.after(TRIAL_FRAMES);
            while self.machine.clock() < end {
                self.advance()?;
            }
        }
        self.come_back_to(&state)
    }

    fn come_back_to(&mut self, (line, memory): &State) -> Option<()> {
        let deadline = self.after(line.map_or(CODE_PERIOD_FRAMES, |_| MAX_PERIOD_FRAMES));
        while self.advance()? != *line || self.memory() != *memory {
            (self.machine.clock() < deadline).then_some(())?;
        }
        Some(())
    }

    /// Runs to the next line, or for a while if none comes.
    fn advance(&mut self) -> Option<Option<u16>> {
        let line = match self.machine.run_until(self.after(CODE_PERIOD_FRAMES)) {
            Some(Event::Line(line)) => Some(line),
            Some(_) => return None,
            None => None,
        };
        self.lowest_line = self.lowest_line.min(line.unwrap_or(u16::MAX));
        (screen::cells(&self.machine.basic_memory()) == self.screen).then_some(line)
    }

    fn after(&self, frames: u64) -> u64 {
        self.machine.clock() + frames * self.machine.model().frame_t_states()
    }

    fn memory(&self) -> Vec<u8> {
        let mut memory = self.machine.memory()[..self.machine.ram().top().into()].to_vec();
        memory[..FIRST_RAM].fill(0);
        let volatile = VOLATILE.map(|(address, size)| address..address + size);
        for range in volatile.into_iter().chain([self.stack.clone()]) {
            let end = memory.len().min(range.end.into());
            memory[end.min(range.start.into())..end].fill(0);
        }
        memory
    }
}
