//! The machine's side of its add-ons: fitting them, and taking their sound and paper.

use std::collections::BTreeMap;
use std::sync::Arc;

use zeddy_addons::{
    Addon, Addons, BoardRom, CHROMA_COLOURS, CardFolder, Change, Fitted, Mixer, News, ROLL_ROWS,
    Row,
};
use zeddy_basic::{sysvars, word_at};
use zeddy_z80::Pair;

use crate::bus::memory::{Memory, has_high_ram};
use crate::bus::ram::RAM_START;
use crate::{Checkpoint, Event, Machine, Ram, State};

const INT_HANDLER: std::ops::Range<u16> = 0x0038..0x0048;

impl Machine {
    pub fn addons(&self) -> &Addons {
        &self.state.hardware.addons
    }

    pub fn fitted(&self) -> Fitted {
        self.addons().fitted()
    }

    /// The size of RAM from $4000 up, with what the add-ons bring.
    pub fn ram_with_addons(&self) -> Ram {
        let brought = match self.fitted() {
            fitted if !fitted.has_high_ram() => Ram::K1,
            fitted if !fitted.has_top_ram() => Ram::K32,
            _ => Ram::K48,
        };
        self.ram().max(brought)
    }

    /// Whether anything reads [`crate::Input::Joystick`].
    pub fn has_joystick(&self) -> bool {
        self.fitted().has(Addon::Kempston) || self.fitted().has(Addon::Zxpand)
    }

    /// From now on, plugs in what the program asks for, or tells [`Event::AddonWanted`].
    pub fn watch_for_addons(&mut self, may_add_high_ram: bool) {
        self.state.hardware.addons.watch(may_add_high_ram);
        self.remap();
    }

    /// Forgets what is wanted, and fits these without starting again. What was in RAM stays, and
    /// new RAM has what the program has written there.
    pub fn fit_in_place(&mut self, addons: Fitted) {
        let new = addons - self.fitted();
        self.state.hardware.addons.settle_need(addons);
        if !new.is_empty() {
            let lacking = self
                .state
                .hardware
                .foreign_entry
                .filter(|&it| self.addons().has_kept_write(it));
            self.map_memory_again();
            // That was no crash, but a jump to the code that has now been put there.
            if lacking.is_some_and(|address| self.state.hardware.memory.is_ram(address)) {
                self.forget_foreign_entry();
                self.events
                    .retain(|it| !matches!(it, Event::NeedsOriginalRom(_)));
            }
        }
        if new.has(Addon::QsCharacters) {
            self.state.hardware.memory.prime_qs_characters();
        }
    }

    /// Gives the LOAD that is listening this much RAM, with RAMTOP at its end and the stack under
    /// that, and lets it look for its program again. Returns false, having done nothing, if the
    /// stack is there already or is not BASIC's.
    pub fn raise_ramtop(&mut self, ram: Ram) -> bool {
        /// The high byte of the mark under which GOSUB keeps its lines.
        const STACK_END: u8 = 0x3E;
        let (sp, error_sp) = (self.cpu().sp, word_at(self.memory(), sysvars::ERR_SP));
        let mut gosubs = (error_sp.saturating_add(3)..ram.top() - 1).step_by(2);
        let mark = gosubs.find(|&place| self.memory()[usize::from(place)] == STACK_END);
        let Some(end) = mark.filter(|_| sp <= error_sp).map(|mark| mark + 1) else {
            return false;
        };
        let stack = self.memory()[sp.into()..end.into()].to_vec();
        let rise = ram.top() - end;
        self.state.hardware.ram = self.ram().max(ram);
        self.map_memory_again();
        self.state.cpu.sp += rise;
        let memory = &mut self.state.hardware.memory;
        memory.write_all(sp + rise, &stack);
        memory.write_word(sysvars::ERR_SP, error_sp + rise);
        memory.write_word(sysvars::RAMTOP, ram.top());
        self.serve_load();
        true
    }

    /// Fits boards with a ROM, before the machine first runs.
    pub fn fit_boards(&mut self, roms: &[BoardRom]) {
        if !roms.is_empty() {
            self.state.hardware.addons.fit_boards(roms);
            self.map_memory_again();
        }
    }

    /// Gives a saved state's boards their ROMs, or else the checksum of one that it still lacks.
    pub fn restore_boards(&mut self, roms: &[BoardRom]) -> Result<(), u32> {
        self.state.hardware.addons.restore_boards(roms)?;
        self.map_memory_again();
        Ok(())
    }

    /// Puts a card in the ZXpand, whether that is fitted yet or not.
    pub fn insert_card(&mut self, card: Option<Arc<dyn CardFolder>>) {
        self.state.hardware.addons.insert_card(card);
    }

    /// See [`Addons::fail_card_write`].
    pub fn fail_card_write(&mut self, written: BTreeMap<String, Change>) {
        self.state.hardware.addons.fail_card_write(written);
    }

    /// Gives each row of each character a colour, and turns colour on. Chroma must be fitted.
    pub fn colour_by_code(&mut self, colours: &[u8; 1024], border: u8) {
        let hardware = &mut self.state.hardware;
        hardware.memory.write_all(CHROMA_COLOURS, colours);
        hardware.addons.colour_by_code(border);
        hardware.show_border(&mut self.peripherals);
    }

    fn map_memory_again(&mut self) {
        let State {
            hardware, firmware, ..
        } = &mut *self.state;
        let memory = Memory::new(firmware, hardware.model, hardware.ram, &hardware.addons);
        let old = std::mem::replace(&mut hardware.memory, memory);
        let memory = &mut hardware.memory;
        memory.copy_ram_from(&old);
        let has_ram = |address| memory.is_ram(address) && !memory.is_mirror(address);
        for (address, value) in hardware.addons.take_kept_writes(has_ram) {
            memory.write(address, value);
        }
        self.remap();
    }

    /// Makes this machine stop where `other` would: at its breakpoints, and at its lines.
    pub fn stop_like(&mut self, other: &Self) {
        self.watch_lines(other.watching_lines);
        self.set_breakpoints(&other.breakpoints);
    }

    /// Takes the place of a machine that has been brought from `origin` to about the same clock
    /// another way. The picture and the sound run on, and `events` are told next.
    pub fn become_replay(&mut self, replay: Self, origin: &Checkpoint, events: Vec<Event>) {
        self.restore(replay.state());
        self.tape = replay.tape;
        self.peripherals.signal = replay.peripherals.signal;
        let paper = &mut self.peripherals.addons.paper;
        paper.truncate(origin.rows_printed);
        paper.extend(replay.peripherals.addons.paper.iter().skip(paper.len()));
        self.events.extend(events);
    }

    /// Makes sound from now on, or stops. The machine's state is the same either way.
    pub fn set_sound(&mut self, is_on: bool) {
        if is_on != self.peripherals.addons.mixer.is_some() {
            self.peripherals.addons.mixer =
                is_on.then(|| Box::new(Mixer::new(self.addons().sound_chips(), self.clock())));
        }
    }

    /// Appends the sound since the last call, at [`zeddy_addons::SAMPLE_RATE`]. It piles up until then.
    pub fn take_sound(&mut self, samples: &mut Vec<f32>) {
        self.hear_tape();
        if let Some(mixer) = &mut self.peripherals.addons.mixer {
            mixer.take(self.state.clock(), samples);
        }
    }

    /// Whether the printer has used its whole roll, so that no more is kept.
    pub fn is_out_of_paper(&self) -> bool {
        self.peripherals.addons.paper.len() >= ROLL_ROWS
    }

    /// All that the printer has printed.
    pub fn paper(&self) -> Vec<Row> {
        self.addons().paper(self.clock(), &self.peripherals.addons)
    }

    /// Once a frame, and when a program ends.
    pub(crate) fn review_addons(&mut self) {
        self.hear_tape();
        let State { cpu, hardware, .. } = &mut *self.state;
        // The handler of /INT goes back to the row at HL, which is in the display file.
        let has_no_row = INT_HANDLER.contains(&cpu.pc) && cpu.main.pair(Pair::HL) < RAM_START;
        let is_in_code = cpu.iff1 && !cpu.halted && !cpu.after_ei && cpu.pc < RAM_START;
        if !hardware.ula.tv.locked && (has_no_row || is_in_code) {
            hardware.addons.notice_interrupts_left_on(hardware.clock);
        }
        let news = hardware.addons.review(hardware.clock);
        if hardware.addons.need().is_some() {
            self.events.push_back(Event::AddonWanted);
        } else if news != News::default() {
            self.events.push_back(Event::AddonNews(news));
        }
        self.events
            .extend(hardware.addons.take_card_news().map(Event::Card));
    }

    /// An instruction is about to run at a hook that is not the firmware's.
    pub(crate) fn notice_code(&mut self) {
        let State { cpu, hardware, .. } = &mut *self.state;
        let is_ram = hardware.memory.is_ram(cpu.pc);
        if !cpu.iff1 && hardware.addons.watches_code_at(cpu.pc, is_ram) {
            hardware.addons.notice_code(
                cpu.pc,
                has_high_ram(hardware.ram, hardware.addons.fitted()),
                hardware.clock,
            );
        }
    }

    /// The machine is about to be put in `state`.
    pub(crate) fn carry_sound_over_to(&mut self, state: &State) {
        self.hear_tape();
        if let Some(mixer) = &mut self.peripherals.addons.mixer {
            mixer.jump(
                self.state.clock(),
                state.hardware.addons.sound_chips(),
                state.clock(),
            );
        }
    }

    #[inline]
    fn hear_tape(&mut self) {
        let Some(mixer) = &mut self.peripherals.addons.mixer else {
            return;
        };
        let now = self.state.clock();
        let since = std::mem::replace(&mut mixer.tape_heard_until, now);
        let Some(origin) = self
            .state
            .hardware
            .tape_origin
            .filter(|_| self.state.deck.real_time)
        else {
            return mixer.hear_tape(false, since);
        };
        // The deck may have started since, in the silence before a program.
        let position = now.wrapping_sub(origin);
        let edges = self
            .peripherals
            .signal
            .edges_after(position.saturating_sub(now - since));
        for (time, is_high) in edges.take_while(|&(time, _)| time <= position) {
            mixer.hear_tape(is_high, time.wrapping_add(origin));
        }
    }
}
