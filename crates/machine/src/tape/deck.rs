//! The cassette deck.
//!
//! With a firmware that has a table, LOAD and SAVE move their bytes at once. Otherwise, or when
//! asked, the deck plays the signal and the firmware listens. Like a patient owner, it presses
//! play only when something is listening, and stop when that part of the tape has gone by.

use std::ops::Range;
use std::sync::Arc;

use zeddy_basic::{charset, program, zx80};
use zeddy_tape::{Program, Signal, T_STATES_PER_SECOND, Tape, name};
use zeddy_z80::Pair;

use crate::firmware::ringo;
use crate::tape::progress::Launch;
use crate::{Activity, Event, Keymap, Machine, Ram};

const LONGEST_NAME: usize = 127;
/// The silence that is played before and after a sound.
const LEAD_IN: u64 = T_STATES_PER_SECOND / 2;
/// SAVE adds no more to a tape that holds this many programs.
const FULL_TAPE: usize = 256;
/// The place of a tape that has run out, once that has been told.
const RUN_OUT: u64 = u64::MAX;

impl Machine {
    /// Puts a tape in the deck, wound to a program. A LOAD that was waiting for one goes on.
    pub fn insert_tape(&mut self, tape: Arc<Tape>, program: usize) {
        self.change_tape(tape);
        self.state.deck.next_program = program;
        self.state.deck.playing_until = self.span_of(program).start;
        self.state.hardware.tape_origin = None;
        match self.firmware().load_address() {
            Some(load) if load == self.state.cpu.pc => self.serve_load(),
            _ if self.state.activity == Activity::Loading => {
                self.play_from(self.span_of(program).start)
            }
            _ => {}
        }
    }

    pub fn tape(&self) -> &Arc<Tape> {
        &self.tape
    }

    pub fn set_real_tape(&mut self, real_time: bool) {
        self.state.deck.real_time = real_time;
    }

    /// The program that the listening LOAD asks for. After [`Event::TapeWanted`], there is one
    /// only if it is too large for the machine.
    pub fn program_for_load(&self) -> Option<&Program> {
        self.firmware().load_address()?;
        self.index_for_load()
            .map(|index| &self.tape.programs()[index])
    }

    /// While the deck plays a signal: how much of this sound has gone by, and its length, in T-states.
    pub fn tape_progress(&self) -> Option<(u64, u64)> {
        let position = self.clock().wrapping_sub(self.state.hardware.tape_origin?);
        let end = self.state.deck.playing_until;
        // A program's own loader reads a sound that begins where the last program ended.
        let spans = self.peripherals.signal.program_spans().iter();
        let edges = spans.flat_map(|span| [span.start, span.end]);
        let start = edges.filter(|&edge| edge < end).max().unwrap_or(0);
        (position <= end).then(|| (position.saturating_sub(start), end - start))
    }

    /// LOAD has begun to listen.
    pub(crate) fn serve_load(&mut self) {
        // LOAD may come here again while it waits for a pulse. That must not wind the tape on.
        let current = self.state.deck.next_program.wrapping_sub(1);
        if self
            .tape_position()
            .is_some_and(|position| position < self.span_of(current).start)
        {
            return;
        }
        // A program that reaches above 32K needs RAMTOP raised, or it loads over the stack.
        let fits = |&index: &usize| {
            let (end, stack) = (self.tape.programs()[index].end_address(), self.cpu().sp);
            end <= self.ram_with_addons().top() && end <= stack.max(Ram::K16.top())
        };
        let found = self.index_for_load().filter(fits);
        self.state.hardware.tape_origin = None;
        let Some(index) = found else {
            return self.events.push_back(Event::TapeWanted(self.name_at_de()));
        };
        let span = self.span_of(index);
        if self.state.deck.real_time {
            self.play_from(span.start);
        } else {
            let program = &self.tape.programs()[index];
            let translated = self.is_ringo().then(|| ringo::program_for(program));
            let image = translated.as_ref().unwrap_or(program).image();
            self.state
                .hardware
                .memory
                .write_all(program.start_address(), image);
            self.state.deck.playing_until = span.end;
            // As the loop that listens leaves them. AF and HL are overwritten at once.
            let last_byte = image.last().copied().unwrap_or(0);
            self.state.cpu.main.set_pair(Pair::BC, last_byte.into());
            self.state.cpu.main.set_pair(Pair::DE, 0xFFFF);
            self.skip_signal();
        }
        self.state.deck.next_program = index + 1;
    }

    fn index_for_load(&self) -> Option<usize> {
        let (name, next) = (self.name_at_de(), self.state.deck.next_program);
        let index = self.tape.find(&name, next)?;
        if self.tape.programs()[index].is_zx80() != self.is_zx80_basic() {
            return None;
        }
        // A program that asks for whatever comes next does not mean the start of the tape,
        // where it would find itself, and do so for ever.
        let is_command = self.line_number() > program::HIGHEST_STORED_LINE;
        (index >= next || is_command || !name.is_empty()).then_some(index)
    }

    /// SAVE is about to send.
    pub(crate) fn serve_save(&mut self) {
        let saved = if self.is_zx80_basic() {
            // Its SAVE takes no name, so the program keeps that of the last one on the tape.
            let last = self
                .tape
                .programs()
                .get(self.state.deck.next_program.wrapping_sub(1));
            let name = last.map_or(name::from_text("PROGRAM"), |it| it.name().to_vec());
            Program::zx80(&name, &self.memory()[zx80::START.into()..])
        } else {
            Program::new(
                &self.name_at_de(),
                &self.basic_memory()[Program::ADDRESS.into()..],
            )
        };
        if let Ok(program) = saved {
            self.record(&program);
            self.events.push_back(Event::Saved(program));
        }
        if !self.state.deck.real_time {
            self.skip_signal();
        }
    }

    /// Puts a saved program on the tape, over any of the same name, so that LOAD gives it back.
    pub fn record(&mut self, program: &Program) {
        let mut tape = Tape::clone(&self.tape);
        let has_same_name = |old: &Program| name::matches(program.name(), old.name());
        match tape.programs().iter().rposition(has_same_name) {
            Some(index) => tape.replace(index, program.clone()),
            None if tape.programs().len() < FULL_TAPE => tape.push(program.clone()),
            None => return,
        }
        // What comes after the head may have moved, so find the head's place again.
        let last_played = self.state.deck.next_program.wrapping_sub(1);
        let since = self
            .state
            .deck
            .playing_until
            .saturating_sub(self.span_of(last_played).end);
        self.change_tape(Arc::new(tape));
        self.state.deck.playing_until = self.span_of(last_played).end.saturating_add(since);
        self.state.hardware.tape_origin = None;
    }

    /// Once a frame: stops the tape after a sound, and starts it for whatever listens.
    pub(crate) fn update_deck(&mut self) {
        let unknown = self.firmware().is_unknown();
        if unknown {
            self.update_recorder();
        }
        let state = &self.state;
        if let Some(position) = self.tape_position() {
            if position > state.deck.playing_until.saturating_add(LEAD_IN) {
                self.state.hardware.tape_origin = None;
                if unknown {
                    self.state.activity = Activity::Running;
                    self.advance_launch();
                }
            }
        } else if unknown && state.launch == Some(Launch::TypingLoad) {
            if !self.is_typing() && state.activity != Activity::Loading && self.is_listening() {
                self.state.activity = Activity::Loading;
                self.events.push_back(Event::TapeWanted(Vec::new()));
            }
        } else if self.may_be_listening() {
            self.serve_listener(unknown);
        }
    }

    /// Plays on for a program's own loader, or for the LOAD of an unknown ROM.
    fn serve_listener(&mut self, unknown: bool) {
        let position = self.state.deck.playing_until;
        if self.peripherals.signal.sound_from(position).is_some() {
            if self.is_listening() {
                self.play_from(position);
                if unknown {
                    self.state.activity = Activity::Loading;
                }
            }
        } else if unknown && position != RUN_OUT && self.is_listening() {
            self.state.deck.playing_until = RUN_OUT;
            self.events.push_back(Event::TapeWanted(Vec::new()));
        }
    }

    /// An unknown ROM's SAVE is heard as a recorder would hear it, from the signal.
    fn update_recorder(&mut self) {
        let clock = self.clock();
        let recorder = self.peripherals.recorder.get_or_insert_default();
        let heard = match self.state.activity {
            Activity::Waiting(_) => recorder.decoder.finish(),
            _ => recorder.decoder.wait_until(clock),
        };
        if let Some(heard) = recorder.heard.take().or(heard) {
            self.record(&heard.program);
            // A caller may stop at the report that followed it.
            self.events.push_front(Event::Saved(heard.program));
        }
    }

    pub(crate) fn change_tape(&mut self, tape: Arc<Tape>) {
        self.peripherals.signal = Arc::new(Signal::new(&tape));
        self.tape = tape;
    }

    fn is_ringo(&self) -> bool {
        self.firmware().keymap() == Keymap::Ringo
    }

    /// Where a program lies on the tape; at its very start if there is no such program.
    fn span_of(&self, index: usize) -> Range<u64> {
        let span = self.peripherals.signal.program_spans().get(index);
        span.map_or(0..0, |span| span.start..span.end)
    }

    /// The time into the tape, while it plays.
    fn tape_position(&self) -> Option<u64> {
        self.state
            .hardware
            .tape_origin
            .map(|origin| self.clock().wrapping_sub(origin))
    }

    /// Plays the next sound from `position` on.
    fn play_from(&mut self, position: u64) {
        let signal = &self.peripherals.signal;
        let Some(sound) = signal.sound_from(position) else {
            return;
        };
        // What follows straight on from a program has no silence before it.
        let follows_on = signal
            .program_spans()
            .iter()
            .any(|span| span.end == sound.start);
        let start = if follows_on {
            sound.start
        } else {
            sound.start.saturating_sub(LEAD_IN)
        };
        let start = if sound.start > position {
            start.max(position)
        } else {
            start
        };
        self.state.hardware.tape_origin = Some(self.state.hardware.clock.wrapping_sub(start));
        self.state.deck.playing_until = sound.end;
        self.state.deck.next_program = signal
            .program_spans()
            .partition_point(|span| span.start < sound.end);
    }

    fn skip_signal(&mut self) {
        if let Some(table) = self.state.firmware.table() {
            self.state.cpu.pc = table.tape_done;
        } else if self.is_zx80_basic() {
            self.skip_zx80_signal();
        }
    }

    /// The name that LOAD or SAVE was given, without the mark on its last character.
    pub(crate) fn name_at_de(&self) -> Vec<u8> {
        let address = self.state.cpu.main.pair(Pair::DE);
        if self.is_zx80_basic()
            || (self.state.activity == Activity::Loading && address & 0x8000 != 0)
        {
            return Vec::new();
        }
        let codes = self.memory()[address.into()..].iter().take(LONGEST_NAME);
        let last = codes.clone().position(|code| code & charset::INVERSE != 0);
        let codes = codes.take(last.map_or(LONGEST_NAME, |last| last + 1));
        codes.map(|code| code & !charset::INVERSE).collect()
    }
}
