//! The facade: run, act, look.

use std::collections::VecDeque;
use std::sync::Arc;

use zeddy_basic::Report;
use zeddy_basic::charset;
use zeddy_tape::Tape;
use zeddy_ula::{Frame, Keys, LONGEST_FRAME_T_STATES, Model, T_STATES_PER_SECOND};
use zeddy_z80::Z80;

use crate::bus::hardware::Peripherals;
use crate::bus::run;
use crate::fast::zones::Zones;
use crate::input::keymap::Editor;
use crate::{Activity, Config, Event, Firmware, Input, Keymap, Probe, Prompt, Ram, State, fast};

#[derive(Clone)]
pub struct Machine {
    pub(crate) state: Box<State>,
    pub(crate) peripherals: Peripherals,
    pub(crate) tape: Arc<Tape>,
    pub(crate) zones: Zones,
    pub(crate) events: VecDeque<Event>,
    pub(crate) breakpoints: Vec<u16>,
    pub(crate) watching_lines: bool,
}

impl Machine {
    /// A machine at the instant of power-on. It draws no picture until asked.
    pub fn new(config: Config) -> Self {
        Self::from_state(State::at_power_on(config))
    }

    pub(crate) fn from_state(state: Box<State>) -> Self {
        Self {
            zones: Zones::new(&state.firmware, &state.hardware, &[]),
            state,
            peripherals: Peripherals::default(),
            tape: Arc::default(),
            events: VecDeque::new(),
            breakpoints: Vec::new(),
            watching_lines: false,
        }
    }

    /// Runs to the first instruction boundary at or after `deadline`, or to an event.
    pub fn run_until(&mut self, deadline: u64) -> Option<Event> {
        while self.events.is_empty() && self.clock() < deadline {
            let State {
                cpu,
                hardware,
                next_tick,
                ..
            } = &mut *self.state;
            fast::run(
                cpu,
                hardware,
                &mut self.peripherals,
                &self.zones,
                deadline.min(*next_tick),
            );
            self.between_instructions();
        }
        self.events.pop_front()
    }

    /// [`Self::run_until`] with no fast path: the measure that the fast paths are tested against.
    pub fn run_plainly_until(&mut self, deadline: u64) -> Option<Event> {
        while self.events.is_empty() && self.clock() < deadline {
            self.step(&mut ());
        }
        self.events.pop_front()
    }

    /// Runs one instruction, and the response to any interrupt that follows it. Whatever it has
    /// to tell is left for [`Self::take_event`].
    pub fn step(&mut self, probe: &mut dyn Probe) {
        let State { cpu, hardware, .. } = &mut *self.state;
        run::step(cpu, hardware, &mut self.peripherals, &self.zones, probe);
        self.between_instructions();
    }

    /// Whether a run would return an event at once.
    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn take_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    #[inline(always)]
    fn between_instructions(&mut self) {
        self.state.cpu.normalize();
        if run::is_at_hook(&self.state.cpu, &self.zones) {
            self.arrive_at_hook();
        }
        if self.clock() >= self.state.next_tick {
            self.tick();
        }
    }

    pub fn apply(&mut self, input: Input) {
        let (frame, state) = (self.model().frame_t_states(), &mut *self.state);
        let (typist, keymap) = (&mut state.typist, state.firmware.keymap());
        match input {
            Input::Type(strokes) => typist.queued.extend(strokes),
            Input::Reply(reply) => typist.replies.push_back(reply),
            Input::Hold(keys) => typist.held = keys,
            Input::Poke { address, bytes } => state.hardware.memory.write_all(address, &bytes),
            Input::Joystick(joystick) => state.hardware.addons.move_joystick(joystick),
            Input::Break => {
                typist.drop_queued();
                match state.activity {
                    Activity::Waiting(Prompt::Input { .. }) => {
                        let memory = state.hardware.memory.bytes();
                        typist.stop_input(Editor { keymap, memory });
                    }
                    Activity::Waiting(_) | Activity::Starting | Activity::Reporting(_) => {}
                    _ => typist.press_break(state.hardware.clock, frame),
                }
            }
            Input::ClearLine => {
                typist.drop_queued();
                let memory = state.hardware.memory.bytes();
                typist.clear_line(Editor { keymap, memory });
                let prompt = match keymap {
                    Keymap::Zx80 => Prompt::of_flags(memory[usize::from(zeddy_basic::zx80::FLAGX)]),
                    _ => Prompt::of_editor(memory),
                };
                if prompt == (Prompt::Input { numeric: false }) {
                    typist.type_urgently([charset::QUOTE, charset::QUOTE, charset::LEFT]);
                }
            }
        }
        self.update_keys();
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes back, or on, to a state. The tape in the deck and the breakpoints stay.
    pub fn restore(&mut self, state: &State) {
        self.carry_sound_over_to(state);
        (*self.state).clone_from(state);
        self.events.clear();
        self.remap();
        let hardware = &self.state.hardware;
        hardware
            .ula
            .tv
            .erase_ahead(hardware.clock, &mut self.peripherals.canvas);
        hardware.show_border(&mut self.peripherals);
    }

    /// Must follow any change to the firmware, the memory map or the breakpoints.
    pub(crate) fn remap(&mut self) {
        let caches = &mut self.peripherals;
        (caches.font, caches.scan_lines, caches.rom_view) = Default::default();
        let State {
            firmware, hardware, ..
        } = &*self.state;
        self.zones.update(firmware, hardware, &self.breakpoints);
    }

    /// Makes runs return [`Event::Breakpoint`] at these addresses, at no cost in speed.
    pub fn set_breakpoints(&mut self, addresses: &[u16]) {
        self.breakpoints = addresses.to_vec();
        self.remap();
    }

    /// Makes runs return [`Event::Line`] before each BASIC line.
    pub fn watch_lines(&mut self, watching: bool) {
        self.watching_lines = watching;
    }

    /// Draws the picture from now on, or stops. The machine's state is the same either way.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.peripherals.canvas.set_drawing(drawing);
    }

    /// The last frame that was completed while drawing.
    pub fn frame(&self) -> Option<&Frame> {
        self.peripherals.canvas.frame()
    }

    /// The next whole frame, drawn by a copy of the machine, so that this one does not move.
    pub fn next_frame(&self) -> Frame {
        let mut copy = self.checkpoint().to_machine();
        copy.set_drawing(true);
        // The first is only part of a frame. A TV that has lost sync needs two more to find it.
        // A ZX80 sends no sync while it computes, so even a frame that seems locked may be torn.
        let is_zx80 = self.model() == Model::Zx80;
        let max_frames = if is_zx80 { 6 } else { 4 };
        let end = self.clock() + (max_frames + 1) * LONGEST_FRAME_T_STATES;
        while copy.clock() < end {
            let is_steady = copy.is_in_sync() && self.is_in_sync() && !is_zx80;
            let wanted = if is_steady { 2 } else { max_frames };
            if copy.frames_shown() >= self.frames_shown() + wanted {
                break;
            }
            copy.run_until(copy.clock() + self.model().frame_t_states() / 4);
        }
        copy.frame().cloned().unwrap_or_default()
    }

    /// How many frames the TV has completed.
    pub fn frames_shown(&self) -> u64 {
        self.state.hardware.ula.tv.frames
    }

    /// Whether the TV's last frame was ended by a sync pulse.
    pub fn is_in_sync(&self) -> bool {
        self.state.hardware.ula.tv.locked
    }

    /// The beam's line in the frame, and its T-states into that line.
    pub fn beam(&self) -> (u16, u64) {
        let tv = &self.state.hardware.ula.tv;
        (tv.line, self.clock() - tv.line_start)
    }

    /// T-states since power-on.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.state.clock()
    }

    /// The 65,536 bytes that the processor sees.
    pub fn memory(&self) -> &[u8; 0x10000] {
        self.state.memory()
    }

    /// Whether the ULA takes what is fetched from `address` for the picture.
    pub fn is_display_address(&self, address: u16) -> bool {
        self.state.hardware.is_display_address(address)
    }

    pub fn cpu(&self) -> &Z80 {
        &self.state.cpu
    }

    pub fn cpu_mut(&mut self) -> &mut Z80 {
        &mut self.state.cpu
    }

    pub fn model(&self) -> Model {
        self.state.hardware.model
    }

    pub fn ram(&self) -> Ram {
        self.state.hardware.ram
    }

    pub fn firmware(&self) -> &Firmware {
        &self.state.firmware
    }

    pub fn activity(&self) -> Activity {
        self.state.activity
    }

    /// What the firmware waits for, if it waits and nothing is queued for it.
    pub fn prompt(&self) -> Option<Prompt> {
        let Activity::Waiting(prompt) = self.state.activity else {
            return None;
        };
        (!self.state.typist.has_work_at(prompt) && !self.is_launching()).then_some(prompt)
    }

    /// The report of the last program or command, until another line runs.
    pub fn report(&self) -> Option<Report> {
        self.state.report
    }

    /// Whether typed symbols are queued or being pressed. Replies that wait their turn don't count.
    pub fn is_typing(&self) -> bool {
        self.state.typist.has_work_at(Prompt::Command)
    }

    /// The replies that no INPUT has yet asked for.
    pub fn replies_left(&self) -> usize {
        self.state.typist.replies.len()
    }

    /// Forgets the replies that no INPUT has yet asked for.
    pub fn drop_replies(&mut self) {
        self.state.typist.replies.clear();
    }

    /// The keys held by [`Input::Hold`].
    pub fn held_keys(&self) -> Keys {
        self.state.typist.held
    }

    /// Every key that is down, held or being typed.
    pub fn keys_down(&self) -> Keys {
        self.state.hardware.keys
    }

    /// Whether the program reads the keys itself, so that they should be held and not queued: in
    /// PAUSE or machine code, or within a second of an INKEY$ or USR.
    pub fn polls_keyboard(&self) -> bool {
        let recent = |clock: Option<u64>| {
            clock.is_some_and(|clock| self.clock() - clock < T_STATES_PER_SECOND)
        };
        match self.state.activity {
            Activity::Paused | Activity::MachineCode { .. } => true,
            Activity::Running => {
                recent(self.state.interacted_at) || self.firmware().table().is_none()
            }
            _ => self.runs_another_system(),
        }
    }
}
