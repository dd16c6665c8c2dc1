//! Following the firmware: at the places in its table, and once a frame.

use zeddy_basic::{Report, charset, program, sysvars, word_at};
use zeddy_roms::zxpand;
use zeddy_z80::{Pair, Register};

use crate::firmware::Hook;
use crate::input::keymap::Editor;
use crate::input::typist::{KeyReader, has_settled, waits_for_no_key};
use crate::tape::progress::Launch;
use crate::{Activity, Event, FirmwareKind, Machine, Prompt, RomNeed};

/// Machine code that has run this long is taken to be reading the keys, if only from LAST_K.
const MACHINE_CODE_POLLS_AFTER_FRAMES: u64 = 25;
/// A cartridge first clears the RAM and copies its program there, and would miss a key.
const CARTRIDGE_LOADER_FRAMES: u64 = 120;
/// Five screens. A program that changes display driver can show one screen of noise in passing.
const PSEUDO_HI_RES_BYTES: u64 = 5 * 32 * 192;
const SCREEN_FULL: u8 = 5;

impl Machine {
    /// The instruction at a hook or breakpoint is about to run.
    pub(crate) fn arrive_at_hook(&mut self) {
        let pc = self.state.cpu.pc;
        if self.breakpoints.contains(&pc) {
            self.events.push_back(Event::Breakpoint(pc));
        }
        let Some(hook) = self.state.firmware.hook_at(pc) else {
            self.notice_code();
            return self.check_for_crash();
        };
        let clock = self.clock();
        match hook {
            Hook::Line => self.begin_line(),
            Hook::KeyWait => {
                self.recover();
                self.note_failed_load();
                self.begin_wait(match self.state.activity {
                    Activity::Reporting(report) => Prompt::Report(report),
                    _ => Prompt::of_editor(self.memory()),
                });
            }
            Hook::KeyTaken => self.take_key(),
            Hook::Report => self.end_program(Report::from_memory(self.memory())),
            // The original's editor makes room on the screen by way of report 5.
            Hook::SyntaxError
                if self.firmware().kind() == FirmwareKind::Original
                    && self.state.cpu.main[Register::L] == SCREEN_FULL - 1 => {}
            // In a full memory the printing of a report can itself fail.
            Hook::SyntaxError if matches!(self.state.activity, Activity::Reporting(_)) => {}
            Hook::SyntaxError => self.state.activity = Activity::Refusing,
            Hook::Load => {
                self.state.activity = Activity::Loading;
                if !self.hand_to_card(false) {
                    self.serve_load();
                }
            }
            Hook::Save => {
                self.state.activity = Activity::Saving;
                if !self.hand_to_card(true) {
                    self.serve_save();
                }
            }
            // Machine code may call on PAUSE, and is still machine code afterwards.
            Hook::Pause | Hook::PauseEnd
                if matches!(self.state.activity, Activity::MachineCode { .. }) => {}
            Hook::Pause => self.state.activity = Activity::Paused,
            Hook::PauseEnd => self.state.activity = Activity::Running,
            Hook::Inkey => {
                self.state.interacted_at = Some(clock);
                let is_release_loop = self.is_typing() && self.waits_for_no_key();
                self.offer_keys(if is_release_loop {
                    KeyReader::Nobody
                } else {
                    KeyReader::Program
                });
            }
            Hook::Usr => {
                self.watch_display_file();
                self.state.interacted_at = Some(clock);
                self.state.activity = Activity::MachineCode { since: clock };
                let address = self.state.cpu.main.pair(Pair::BC);
                // If the program has put code there, RAM is about to be wanted.
                if self.zones.is_foreign_entry(address) && !self.addons().has_kept_write(address) {
                    self.state.hardware.foreign_entry.get_or_insert(address);
                }
                self.tell_rom_need();
            }
            Hook::Reset => {
                self.tell_rom_need();
                (self.state.activity, self.state.launch, self.state.report) =
                    (Activity::Starting, None, None);
                self.events.push_back(Event::Reset);
            }
            Hook::Cartridge => {
                self.state.activity = Activity::MachineCode { since: clock };
                let loading = CARTRIDGE_LOADER_FRAMES * self.model().frame_t_states();
                self.state.typist.busy_until = clock + loading;
            }
            Hook::Zx80 => self.arrive_at_zx80_hook(pc),
        }
    }

    /// Once in each frame's worth of time.
    pub(crate) fn tick(&mut self) {
        self.state.next_tick += self.model().frame_t_states();
        if self.firmware().is_unknown() {
            self.watch_screen();
        }
        self.update_keys();
        self.review_addons();
        self.update_deck();
        self.end_overdue_launch();
        self.tell_rom_need();
    }

    pub(crate) fn take_key(&mut self) {
        self.state.activity = Activity::Editing;
        self.let_go_of_keys();
    }

    fn begin_line(&mut self) {
        self.state.activity = Activity::Running;
        self.advance_launch();
        self.state.report = None;
        if self.watching_lines {
            let address = word_at(self.memory(), sysvars::NXTLIN);
            let number = word_at(self.memory(), address).swap_bytes();
            // Past the last line is a NEWLINE, and a command is in the edit line.
            if number <= program::HIGHEST_STORED_LINE
                && address < word_at(self.memory(), sysvars::D_FILE)
            {
                self.events.push_back(Event::Line(number));
            }
        }
    }

    pub(crate) fn end_program(&mut self, report: Report) {
        self.review_addons();
        self.tell_rom_need();
        self.state.activity = Activity::Reporting(report);
        self.advance_launch();
        // The 0/0 of a load that we follow with RUN is no news.
        if self.state.launch.is_none() {
            self.state.report = Some(report);
            self.events.push_back(Event::Report(report));
        }
    }

    pub(crate) fn begin_wait(&mut self, prompt: Prompt) {
        // A BREAK that came after BASIC's last test for it must still stop the program.
        if self.state.typist.is_pressing_break() {
            self.let_go_of_keys();
            if let Prompt::Input { .. } = prompt {
                let state = &mut *self.state;
                let (keymap, memory) = (state.firmware.keymap(), state.hardware.memory.bytes());
                // The firmware may have seen that SPACE already, and will then type it.
                state.typist.type_urgently([charset::RUBOUT]);
                state.typist.stop_input(Editor { keymap, memory });
            }
        }
        if self.state.activity == Activity::Refusing {
            // What was queued is left alone until the caller has had the chance to drop it.
            self.state.activity = Activity::Waiting(prompt);
            self.events.push_back(Event::SyntaxError {
                in_input: prompt != Prompt::Command,
            });
            return;
        }
        self.state.activity = Activity::Waiting(prompt);
        // A key that was meant for the program must not be typed as well.
        self.let_go_of_keys();
        self.update_keys();
        if self.prompt().is_some() {
            self.events.push_back(Event::Waiting(prompt));
        }
    }

    /// With no table, the screen is the only sign of what the firmware is doing.
    fn watch_screen(&mut self) {
        let typist = &self.state.typist;
        let key_under_way = !typist.pressed.is_empty() || self.clock() < typist.busy_until;
        if self.state.activity == Activity::Loading {
            return;
        }
        if key_under_way {
            if self.state.activity != Activity::Starting {
                self.state.activity = Activity::Editing;
            }
            return;
        }
        if matches!(self.state.launch, Some(Launch::TypingStart(_))) {
            self.advance_launch();
        }
        match Prompt::on_screen(self.memory()) {
            Some(prompt) if self.state.activity == Activity::Waiting(prompt) => {}
            Some(prompt) => {
                if let Prompt::Report(report) = prompt {
                    self.end_program(report);
                }
                self.begin_wait(prompt);
            }
            None if self.state.activity == Activity::Starting => {}
            None => (self.state.activity, self.state.report) = (Activity::Running, None),
        }
    }

    pub(crate) fn update_keys(&mut self) {
        self.offer_keys(self.listener());
    }

    fn listener(&self) -> KeyReader {
        let frames_since = |clock: u64| (self.clock() - clock) / self.model().frame_t_states();
        let polled = self
            .state
            .hardware
            .keys_polled_at
            .is_some_and(|clock| frames_since(clock) == 0);
        match self.state.activity {
            Activity::Waiting(prompt) if !self.firmware().is_unknown() => {
                KeyReader::Firmware(prompt)
            }
            Activity::Waiting(prompt) => KeyReader::Unknown(prompt),
            Activity::Paused if has_settled(self.memory()) => KeyReader::Program,
            Activity::MachineCode { since }
                if frames_since(since) >= MACHINE_CODE_POLLS_AFTER_FRAMES =>
            {
                KeyReader::Program
            }
            Activity::MachineCode { .. } if polled => KeyReader::Program,
            Activity::Running if polled && !self.waits_for_no_key() => KeyReader::Program,
            Activity::Starting if self.runs_another_system() => KeyReader::Program,
            _ => KeyReader::Nobody,
        }
    }

    fn waits_for_no_key(&self) -> bool {
        !self.is_zx80_basic() && waits_for_no_key(&self.basic_memory())
    }

    fn offer_keys(&mut self, listener: KeyReader) {
        let (frame, state) = (self.model().frame_t_states(), &mut *self.state);
        let (clock, memory) = (state.hardware.clock, state.hardware.memory.bytes());
        let editor = Editor {
            keymap: state.firmware.keymap(),
            memory,
        };
        // BASIC tests BREAK between lines, however slow a line is.
        if !(state.activity == Activity::Running && state.typist.is_pressing_break()) {
            state
                .typist
                .update(clock, frame, listener, editor, state.launch.is_some());
        }
        state.hardware.keys = state.typist.keys();
    }

    pub(crate) fn let_go_of_keys(&mut self) {
        self.state.typist.let_go();
        self.state.hardware.keys = self.state.typist.keys();
    }

    pub(crate) fn tell_rom_need(&mut self) {
        let hardware = &self.state.hardware;
        let pseudo_hi_res = hardware.rom_bytes_shown >= PSEUDO_HI_RES_BYTES
            && self.firmware().kind() == FirmwareKind::Ours;
        let need = hardware
            .foreign_entry
            .map(|address| match hardware.has_crashed {
                true => RomNeed::Nowhere(address),
                false => RomNeed::of_call(address),
            });
        if let Some(need) = need.or(pseudo_hi_res.then_some(RomNeed::PseudoHiRes))
            && !std::mem::replace(&mut self.state.rom_need_told, true)
        {
            self.events.push_back(Event::NeedsOriginalRom(need));
        }
    }

    /// LOAD is about to listen, or SAVE to send. If the name is for the ZXpand's card, and the
    /// ZXpand has no ROM to see to it, hands over to our code for it and returns true.
    fn hand_to_card(&mut self, is_save: bool) -> bool {
        let name = self.name_at_de();
        let (Some(table), state) = (self.firmware().table().copied(), &mut *self.state) else {
            return false;
        };
        let is_for_card = state.hardware.addons.card_claims(&name, is_save);
        if is_for_card {
            state.cpu.main.set_pair(Pair::HL, table.tape_done);
            state.cpu.pc = if is_save {
                zxpand::BASIC_SAVE
            } else {
                zxpand::BASIC_LOAD
            };
        }
        // The ZXpand's ROM has other code where SAVE was.
        let is_taken = is_for_card || (is_save && state.hardware.addons.zxpand_overlay().is_some());
        if is_taken {
            state.activity = Activity::Running;
        }
        is_taken
    }
}
