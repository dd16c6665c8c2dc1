//! Trying each key on a copy of the machine, from one instant, to see which it answers to: those
//! that have a lasting effect, and those that lead to code of their own, as up does off a ladder.
//!
//! A key that a program ignores still changes its timing. So the copies are compared after the same
//! number of reads and not at the same clock, and all get the same "random" numbers from R.

use std::cmp::Reverse;

use zeddy_basic::{screen, sysvars, word_at};

use super::lookout::{Lookout, Sight, WATCHED_FRAME_EFFORT, frame_effort, frames, handle_in_copy};
use crate::{Event, Input, Keys, Machine};

const KEY_COUNT: usize = 40;
const RAM: std::ops::Range<usize> = 0x4000..0x8000;
const LD_A_R: [u8; 2] = [0xED, 0x5F];
const SHORTEST_HOLD_FRAMES: u64 = 12;
/// How much longer a program may take with a key than with none, before it counts as gone.
const SLACK_FRAMES_IN_BASIC: u64 = 150;
const SLACK_FRAMES_IN_MACHINE_CODE: u64 = 40;
/// Interrupts leave their litter this far under the stack.
const LITTER_BYTES: usize = 96;
/// A byte on which fewer keys agree only notes which key it was, or is noise.
const FEWEST_ALIKE: usize = 12;
const READS_PER_EFFORT: u32 = 100;
const BYTES_OF_ANOTHER_PAGE: usize = 200;

/// One copy, with its key.
pub(crate) struct Trial {
    pub key: Keys,
    pub machine: Machine,
    /// It did not come back to read the keys.
    pub has_left: bool,
    beats: u32,
    draws: u8,
    /// A bit for each BASIC line that has run, or for each address in [`RAM`].
    reached: [u64; 256],
}

/// A key that did what neither most keys nor no key did.
pub(crate) struct Exception {
    /// Its trial's, in [`Round::done`].
    pub place: usize,
    /// A hash of what it changed.
    pub effect: u32,
}

/// The trials of all the keys. The first is of none, and sets the measure for the rest.
pub(crate) struct Round {
    origin: Machine,
    /// The instruction that marks each read.
    beat: u16,
    hold: u64,
    traces_code: bool,
    /// The beats at which the key comes up and the trial ends.
    release_beat: u32,
    last_beat: u32,
    untried: Vec<Keys>,
    running: Option<Trial>,
    pub done: Vec<Trial>,
}

impl Round {
    /// From where a lookout has seen the program come round. None if it reads no keys.
    /// BASIC's lines are always traced, and machine code if that is asked for.
    pub(crate) fn after(lookout: Lookout, traces_code: bool) -> Option<Self> {
        let of_keys = lookout.reads.iter();
        let of_keys = of_keys.filter(|read| read.site.sight != Sight::Joystick);
        let pass = match of_keys.clone().next()? {
            first if first.site.in_text == 0 => 0,
            first => lookout.came_round? - first.clock,
        };
        // The rarest read is the likeliest to be made once in each pass of the main loop.
        let rarest = of_keys.min_by_key(|read| (read.count == 1, read.count))?;
        let (beat, mut origin) = (rarest.site.pc, lookout.machine);
        let code = origin.memory()[RAM].windows(2).zip(RAM);
        let draws = code.filter(|(bytes, _)| *bytes == LD_A_R);
        let stops = Vec::from_iter(draws.map(|(_, address)| address as u16).chain([beat]));
        origin.set_breakpoints(&stops);
        let traces_code = traces_code && (!origin.is_in_basic() || RAM.contains(&beat.into()));
        origin.watch_lines(!traces_code);
        let keys = (0..KEY_COUNT).map(|place| Keys::from_bits(1 << place));
        let is_break = |key: &Keys| *key == Keys::SPACE && origin.is_in_basic();
        Some(Self {
            beat,
            traces_code,
            hold: (pass * 2).max(frames(&origin, SHORTEST_HOLD_FRAMES)),
            release_beat: u32::MAX,
            last_beat: u32::MAX,
            untried: keys
                .filter(|it| !is_break(it))
                .chain([Keys::NONE])
                .collect(),
            running: None,
            done: Vec::new(),
            origin,
        })
    }

    /// Runs a frame of one trial. Returns the effort that it took, or none once all are done.
    pub(crate) fn step(&mut self) -> Option<u32> {
        let mut trial = match self.running.take() {
            Some(trial) => trial,
            None => Trial::of(self.untried.pop()?, &self.origin),
        };
        let (start, before) = (self.origin.clock(), trial.beats);
        let deadline = trial.machine.clock() + frames(&self.origin, 1);
        let is_traced =
            self.traces_code && (trial.key.is_empty() || !trial.machine.held_keys().is_empty());
        while trial.beats < self.last_beat && !trial.has_left {
            match trial.run_until(deadline, is_traced) {
                Some(Event::Line(number)) => trial.reach(number.into()),
                Some(Event::Breakpoint(pc)) if pc == self.beat => self.count_beat(&mut trial),
                Some(Event::Breakpoint(_)) => trial.load_the_dice(),
                Some(event) => trial.has_left = handle_in_copy(&mut trial.machine, &event),
                None => break,
            }
        }
        let elapsed = trial.machine.clock() - start;
        // The program may be waiting for the key to come up.
        if elapsed > self.hold * 3 / 2 {
            trial.machine.apply(Input::Hold(Keys::NONE));
        }
        let slack = match self.origin.is_in_basic() {
            true => SLACK_FRAMES_IN_BASIC,
            false => SLACK_FRAMES_IN_MACHINE_CODE,
        };
        trial.has_left |= elapsed > self.hold * 3 + frames(&self.origin, slack);
        let effort = (trial.beats - before) / READS_PER_EFFORT
            + match is_traced {
                true => WATCHED_FRAME_EFFORT,
                false => frame_effort(&self.origin),
            };
        if trial.has_left || trial.beats >= self.last_beat {
            trial.machine.apply(Input::Hold(Keys::NONE));
            self.done.push(trial);
        } else {
            self.running = Some(trial);
        }
        Some(effort)
    }

    fn count_beat(&mut self, trial: &mut Trial) {
        trial.beats += 1;
        if trial.key.is_empty() {
            let elapsed = trial.machine.clock() - self.origin.clock();
            if elapsed >= self.hold * 2 && trial.beats > self.release_beat {
                self.last_beat = trial.beats;
            } else if elapsed >= self.hold {
                self.release_beat = self.release_beat.min(trial.beats);
            }
        } else if trial.beats == self.release_beat {
            trial.machine.apply(Input::Hold(Keys::NONE));
        }
    }

    pub(crate) fn exceptions(&self) -> Vec<Exception> {
        let (idle, trials) = (&self.done[0], &self.done[1..]);
        let stayed = Vec::from_iter((1..self.done.len()).filter(|&it| !self.done[it].has_left));
        if stayed.len() < FEWEST_ALIKE {
            return Vec::new();
        }
        let of_leaving = |it: &Trial| {
            it.has_left
                .then(|| crc32fast::hash(screen::cells(it.machine.memory()).as_flattened()))
        };
        let mut effects = Vec::from_iter(self.done.iter().map(of_leaving));
        let litter = self.litter(&self.done[stayed[0]].machine);
        let byte = |trial: &Trial, address: usize| trial.machine.memory()[address];
        for page in RAM.step_by(64).map(|start| start..start + 64) {
            let is_alike = |trial: &Trial| {
                trial.has_left
                    || trial.machine.memory()[page.clone()] == idle.machine.memory()[page.clone()]
            };
            if trials.iter().all(is_alike) {
                continue;
            }
            for address in page.filter(|it| !litter.iter().any(|range| range.contains(it))) {
                let (mut counts, unmoved) = ([0; 256], byte(idle, address));
                for &place in &stayed {
                    counts[usize::from(byte(&self.done[place], address))] += 1;
                }
                let commonest = (0..=255).min_by_key(|&it| Reverse(counts[usize::from(it)]));
                let Some(usual) = commonest.filter(|&it| counts[usize::from(it)] >= FEWEST_ALIKE)
                else {
                    continue;
                };
                for &place in &stayed {
                    let value = byte(&self.done[place], address);
                    if value != usual && value != unmoved {
                        let effect = effects[place].get_or_insert(0);
                        let mut hasher = crc32fast::Hasher::new_with_initial(*effect);
                        hasher.update(&[address as u8, value]);
                        *effect = hasher.finalize();
                    }
                }
            }
        }
        for place in self.pathfinders() {
            effects[place].get_or_insert(0);
        }
        let exception = |(place, effect): (usize, Option<u32>)| {
            Some(Exception {
                place,
                effect: effect?,
            })
        };
        effects
            .into_iter()
            .enumerate()
            .skip(1)
            .filter_map(exception)
            .collect()
    }

    /// The trials that ran code which at most one other key led to.
    fn pathfinders(&self) -> impl Iterator<Item = usize> {
        // What has been reached at least once, twice and three times. With no key counts as three.
        let mut reached = [self.done[0].reached; 3];
        for trial in &self.done[1..] {
            for (word, bits) in trial.reached.into_iter().enumerate() {
                reached[2][word] |= reached[1][word] & bits;
                reached[1][word] |= reached[0][word] & bits;
                reached[0][word] |= bits;
            }
        }
        (1..self.done.len()).filter(move |&place| {
            let mut words = self.done[place].reached.iter().zip(&reached[2]);
            words.any(|(own, common)| own & !common != 0)
        })
    }

    /// Whether a trial has ended somewhere quite different from the one with no key.
    pub(crate) fn has_moved_on(&self, trial: &Trial) -> bool {
        let (idle, litter) = (self.done[0].machine.memory(), self.litter(&trial.machine));
        let changes = RAM.filter(|&address| idle[address] != trial.machine.memory()[address]);
        let changes = changes.filter(|address| !litter.iter().any(|it| it.contains(address)));
        trial.has_left || changes.count() > BYTES_OF_ANOTHER_PAGE
    }

    /// Memory whose contents depend on the timing, or on the firmware's own scan of the keys.
    fn litter(&self, machine: &Machine) -> [std::ops::Range<usize>; 4] {
        let variable = |address: u16, size| usize::from(address)..usize::from(address) + size;
        let stack = usize::from(machine.cpu().sp);
        let spare = match self.origin.is_in_basic() {
            true => word_at(machine.memory(), sysvars::STKBOT).into(),
            false => stack.saturating_sub(LITTER_BYTES),
        };
        [
            spare..stack,
            variable(sysvars::LAST_K, 3),
            variable(sysvars::FRAMES, 2),
            variable(sysvars::CDFLAG, 1),
        ]
    }
}

impl Trial {
    fn of(key: Keys, origin: &Machine) -> Self {
        let mut machine = origin.clone();
        machine.apply(Input::Hold(key));
        Self {
            key,
            machine,
            has_left: false,
            beats: 0,
            draws: 0,
            reached: [0; _],
        }
    }

    fn run_until(&mut self, deadline: u64, is_traced: bool) -> Option<Event> {
        while is_traced && !self.machine.has_events() && self.machine.clock() < deadline {
            self.reach(usize::from(self.machine.cpu().pc).wrapping_sub(RAM.start));
            self.machine.step(&mut ());
        }
        self.machine.run_until(deadline)
    }

    fn reach(&mut self, place: usize) {
        if let Some(word) = self.reached.get_mut(place / 64) {
            *word |= 1 << (place % 64);
        }
    }

    /// LD A,R is about to run. While interrupts are on, R is timing the picture.
    fn load_the_dice(&mut self) {
        if !self.machine.cpu().iff1 {
            self.draws = self.draws.wrapping_mul(77).wrapping_add(41);
            self.machine.cpu_mut().set_r(self.draws & 0x7F);
        }
    }
}
