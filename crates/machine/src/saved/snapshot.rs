//! Going on from one of EightyOne's snapshots.

use zeddy_addons::Access;
use zeddy_basic::charset::{CURSOR, NEWLINE};
use zeddy_basic::{Memory, program, sysvars, word_at};
use zeddy_tape::Snapshot;
use zeddy_z80::Pair;

use crate::bus::ram::RAM_START;
use crate::{Activity, Config, FirmwareKind, Machine, Prompt};

const HALT: u8 = 0x76;
const CHROMA_PORT: u16 = 0x7FEF;

/// Where a snapshot goes on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumed {
    /// The very instruction.
    Exactly,
    /// Its registers and stack point into another ROM, so the line that was running starts again.
    AtLine(u16),
    /// No line was running.
    Stopped,
}

impl Machine {
    pub fn from_snapshot(config: Config, snapshot: &Snapshot) -> (Self, Resumed) {
        let listening = (config.firmware.kind() == FirmwareKind::Ours)
            .then(|| Self::listening(config.clone(), None))
            .flatten();
        if let Some(mut machine) = listening {
            let resumed = machine.restart_line(snapshot);
            return (machine, resumed);
        }
        let mut machine = Self::new(config);
        machine.restore_memory(snapshot);
        machine.restore_registers(snapshot);
        (machine, Resumed::Exactly)
    }

    fn restore_memory(&mut self, snapshot: &Snapshot) {
        let fitted = self.fitted();
        let parts = [
            (fitted.has_low_ram(), 0x2000, RAM_START - 1),
            (true, RAM_START, snapshot.last_address),
            (
                snapshot.number("CHR$_GENERATOR", "ENABLED") != 0,
                0x8400,
                0x87FF,
            ),
            (
                snapshot.setting("COLOUR", "CHROMA_MODE").is_some(),
                0xC000,
                0xFFFF,
            ),
        ];
        let hardware = &mut self.state.hardware;
        for (_, first, last) in parts.into_iter().filter(|part| part.0) {
            hardware
                .memory
                .write_all(first, &snapshot.memory[first.into()..=last.into()]);
        }
        let access = Access {
            address: CHROMA_PORT,
            clock: hardware.clock,
            from_program: false,
        };
        let mode = snapshot.number("COLOUR", "CHROMA_MODE") as u8;
        hardware
            .addons
            .output(access, mode, &mut self.peripherals.addons);
        hardware.show_border(&mut self.peripherals);
    }

    fn restore_registers(&mut self, snapshot: &Snapshot) {
        let register = |name: &str| snapshot.number("CPU", name);
        let cpu = &mut self.state.cpu;
        for (name, pair) in [
            ("AF", Pair::AF),
            ("BC", Pair::BC),
            ("DE", Pair::DE),
            ("HL", Pair::HL),
        ] {
            cpu.main.set_pair(pair, register(name));
            cpu.alternate.set_pair(pair, register(&format!("{name}_")));
        }
        [cpu.pc, cpu.sp, cpu.ix, cpu.iy] = ["PC", "SP", "IX", "IY"].map(register);
        let [i, r] = register("IR").to_be_bytes();
        cpu.i = i;
        cpu.set_r(r);
        cpu.interrupt_mode = register("IM").min(2) as u8;
        [cpu.iff1, cpu.iff2] = ["IF1", "IF2"].map(|name| register(name) != 0);
        // Where PC is left on the HALT, that only has to run again.
        let hardware = &mut self.state.hardware;
        cpu.halted = register("HT") != 0 && hardware.memory.read(cpu.pc) != HALT;

        // Old files have the second of each pair of names.
        let signal = |names: [&str; 2]| {
            snapshot.number("ZX81", names[0]) | snapshot.number("ZX81", names[1])
        };
        hardware.ula.nmi_enabled = snapshot.number("ZX81", "NMI") != 0;
        hardware.ula.in_vsync = signal(["SYNC", "HSYNC"]) == 0 && !hardware.ula.nmi_enabled;
        hardware.ula.line_counter = signal(["LINE", "ROW"]) as u8 & 7;

        // The places where the firmware says what it is doing have been passed.
        let memory = hardware.memory.bytes();
        self.state.activity = Activity::MachineCode {
            since: hardware.clock,
        };
        if is_in_editor(memory) {
            let prompt = Prompt::on_screen(memory).unwrap_or(Prompt::of_editor(memory));
            if let Prompt::Report(report) = prompt {
                self.state.report = Some(report);
            }
            self.state.activity = Activity::Waiting(prompt);
        }
    }

    /// Ends a LOAD that is listening as if it had loaded all of the snapshot's memory.
    fn restart_line(&mut self, snapshot: &Snapshot) -> Resumed {
        const FLAGS_RUNNING: u8 = 0x80;
        const CDFLAG_NOW_SLOW: u8 = 0x80;
        let statement_end = word_at(self.memory(), self.state.cpu.sp);
        self.restore_memory(snapshot);

        let saved = &*snapshot.memory;
        let is_running = !is_in_editor(saved) || Prompt::of_editor(saved) != Prompt::Command;
        let line = program::line(saved, word_at(saved, sysvars::PPC)).filter(|_| is_running);
        let next_line = line.map_or(word_at(saved, sysvars::D_FILE), |line| line.address);
        // Above this are only the GOSUBs, which are line numbers in any ROM.
        let stack = word_at(saved, sysvars::ERR_SP);
        let memory = &mut self.state.hardware.memory;
        memory.write_word(stack, statement_end);
        memory.write_word(sysvars::NXTLIN, next_line);
        memory.write(sysvars::FLAGS, memory.read(sysvars::FLAGS) | FLAGS_RUNNING);
        memory.write(sysvars::FLAGX, 0);
        if is_in_editor(saved) {
            let (address, position) = below_the_text(saved);
            memory.write_word(sysvars::DF_CC, address);
            memory.write_all(sysvars::S_POSN, &position);
        }
        memory.write(
            sysvars::CDFLAG,
            memory.read(sysvars::CDFLAG) & !CDFLAG_NOW_SLOW,
        );
        self.state.cpu.sp = stack;
        if let Some(table) = self.state.firmware.table() {
            self.state.cpu.pc = table.tape_done;
        }
        (self.state.activity, self.state.launch) = (Activity::Running, None);
        line.map_or(Resumed::Stopped, |line| Resumed::AtLine(line.number))
    }
}

/// DF_CC and S_POSN for the row below the last that has been printed on. While the editor prints
/// at the foot of the screen, the program's own position is not in the system variables.
fn below_the_text(memory: &Memory) -> (u16, [u8; 2]) {
    use zeddy_basic::screen::{COLUMNS, ROWS};
    let mut address = word_at(memory, sysvars::D_FILE).wrapping_add(1);
    let mut below = (address, 0);
    let rows = memory[address.into()..].split(|&code| code == NEWLINE);
    for (index, row) in rows.take(ROWS - 2).enumerate() {
        address = address.wrapping_add(row.len() as u16).wrapping_add(1);
        if row.iter().any(|&code| code != 0) {
            below = (address, index + 1);
        }
    }
    (below.0, [COLUMNS as u8 + 1, (ROWS - below.1) as u8])
}

/// Whether a command or a reply is being typed. At a report, the edit line is only a cursor.
fn is_in_editor(memory: &Memory) -> bool {
    let [start, end] =
        [sysvars::E_LINE, sysvars::STKBOT].map(|at| usize::from(word_at(memory, at)));
    let edit_line = memory.get(start..end).unwrap_or_default();
    edit_line.contains(&CURSOR) && edit_line.ends_with(&[NEWLINE])
}
