//! The machine's side of its add-ons: fitting them, and taking their sound and paper.

use std::sync::Arc;

use zeddy_addons::{Addon, Addons, BoardRom, CHROMA_COLOURS, CardFolder, Fitted, Mixer, News, Row};
use zeddy_z80::Pair;

use crate::bus::memory::{Memory, has_high_ram};
use crate::bus::ram::RAM_START;
use crate::{Event, Machine, Ram, State};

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

    /// Forgets what is wanted, and fits these without starting again. What was in RAM stays.
    pub fn fit_in_place(&mut self, addons: Fitted) {
        self.state.hardware.addons.settle_need(addons);
        if !addons.is_empty() {
            self.map_memory_again();
        }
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
        for address in (0..=u16::MAX).rev().filter(|&address| old.is_ram(address)) {
            hardware.memory.write(address, old.read(address));
        }
        self.remap();
    }

    /// Makes this machine stop where `other` would: at its breakpoints, and at its lines.
    pub fn stop_like(&mut self, other: &Self) {
        self.watch_lines(other.watching_lines);
        self.set_breakpoints(&other.breakpoints);
    }

    /// Takes the place of a machine that has been brought to about the same clock another way.
    /// The picture and the sound run on, and `events` are told next.
    pub fn become_replay(&mut self, replay: Self, events: Vec<Event>) {
        self.restore(replay.state());
        self.tape = replay.tape;
        self.peripherals.signal = replay.peripherals.signal;
        self.peripherals.addons.paper = replay.peripherals.addons.paper;
        self.events.extend(events);
    }

    /// Makes sound from now on, or stops. The machine's state is the same either way.
    pub fn set_sound(&mut self, is_on: bool) {
        if is_on != self.peripherals.addons.mixer.is_some() {
            self.peripherals.addons.mixer =
                is_on.then(|| Box::new(Mixer::new(self.addons(), self.clock())));
        }
    }

    /// Appends the sound since the last call, at `addons::SAMPLE_RATE`. It piles up until then.
    pub fn take_sound(&mut self, samples: &mut Vec<f32>) {
        self.hear_tape();
        if let Some(mixer) = &mut self.peripherals.addons.mixer {
            mixer.take(self.state.clock(), samples);
        }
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
        if !cpu.iff1
            && hardware
                .addons
                .watches_code_at(cpu.pc, hardware.memory.is_ram(cpu.pc))
        {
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
            mixer.jump(self.state.clock(), &state.hardware.addons, state.clock());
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
