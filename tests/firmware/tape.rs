//! SAVE and LOAD by the real signal.

use std::sync::Arc;

use zeddy_basic::{charset, sysvars};
use zeddy_machine::{Probe, Transfer};
use zeddy_session::Source;
use zeddy_session::{Emulator, Model, Options, Ram};
use zeddy_tape::{Decoder, Program, Tape};
use zeddy_z80::Pair;

use crate::caller::{CODE, Caller};
use crate::support::{Desk, on_both_firmwares, original, ours};

const KEYS_PORT: u8 = 0xFE;
/// The display is off and the signal silent by this many frames into a SAVE.
const INTO_THE_SILENCE: u32 = 100;

/// A program that saves itself, and so starts by itself. It lowers RAMTOP to collapse the screen,
/// which keeps the tape short.
fn saver(name: &str, value: u8) -> String {
    format!(
        "5 POKE 16389,68\n6 CLS\n7 POKE 16389,128\n10 LET A={value}\n20 SAVE \"{name}\"\n30 PRINT A"
    )
}

/// The level that the last instruction gave the tape socket, if it gave it one.
#[derive(Default)]
struct Socket(Option<bool>);

impl Probe for Socket {
    fn transfer(&mut self, kind: Transfer, address: u16, _value: u8) {
        match kind {
            Transfer::Input if address as u8 == KEYS_PORT => self.0 = Some(false),
            Transfer::Output => self.0 = Some(true),
            _ => {}
        }
    }
}

/// The times at which the signal of a SAVE rises and falls, in turn.
fn record(listing: &str, options: &Options) -> Vec<u64> {
    let mut desk = Desk::starting(listing, options);
    desk.machine_mut().set_real_tape(true);
    desk.hold(&[], INTO_THE_SILENCE);
    let deadline = desk.0.deadline();
    let (machine, mut edges) = (desk.machine_mut(), Vec::new());
    while machine.cpu().pc != 0x0207 {
        assert!(machine.clock() < deadline, "SAVE never ended");
        let mut socket = Socket::default();
        machine.step(&mut socket);
        if socket.0 == Some(edges.len() % 2 == 0) {
            edges.push(machine.clock());
        }
    }
    edges
}

fn decode(edges: &[u64]) -> Program {
    let mut decoder = Decoder::default();
    for (index, &time) in edges.iter().enumerate() {
        assert!(decoder.edge(time, index % 2 == 0).is_none());
    }
    decoder.finish().expect("a whole program").program
}

/// Types a LOAD and runs until the firmware is about to listen.
fn start_loading(name: &str, options: &Options) -> Desk {
    let mut desk = Desk::new(options);
    desk.machine_mut().set_real_tape(true);
    desk.0.type_text(&format!("LOAD \"{name}\"\n")).unwrap();
    desk.run_to(desk.machine().firmware().table().unwrap().load);
    desk
}

/// Plays recorded edges straight into the machine, `stretch` times as slowly, with no deck between.
fn play(desk: &mut Desk, edges: &[u64], stretch: f64) {
    const LEAD_IN: u64 = 500_000;
    let machine = desk.machine_mut();
    let start = machine.clock() + LEAD_IN;
    let mut high = false;
    let times = edges
        .iter()
        .map(|edge| start + ((edge - edges[0]) as f64 * stretch) as u64);
    for time in times
        .chain([start + ((edges[edges.len() - 1] - edges[0]) as f64 * stretch) as u64 + LEAD_IN])
    {
        while machine.clock() < time {
            let mut socket = Socket::default();
            machine.step(&mut socket);
            // Both firmwares read the signal into A.
            if socket.0 == Some(false) && high {
                machine.cpu_mut().main[zeddy_z80::Register::A] |= 0x80;
            }
        }
        high = !high;
    }
}

on_both_firmwares! {
    fn an_instant_load_leaves_the_machine_as_a_real_one_does(options) {
        for (model, ram) in [(Model::Zx81, Ram::K16), (Model::Ts1000, Ram::K16), (Model::Zx81, Ram::K1)] {
            let options = options.clone().model(model).ram(ram);
            assert_eq!(after_loading(&options, false), after_loading(&options, true), "{model:?}, {ram}");
        }
    }

    fn save_sends_the_name_and_the_memory_in_pulses_of_the_usual_length(options) {
        let edges = record(&saver("AB", 1), &options);
        assert_eq!((edges[1] - edges[0], edges[2] - edges[1]), (492, 483));
        // A's top bit is 0, which takes four pulses.
        assert!((edges[8] - edges[7]).abs_diff(4872) < 10);
        let program = decode(&edges);
        assert_eq!(charset::to_text(program.name()), "AB");
        assert_eq!(program.autostart_line(), Some(30));
    }

    fn a_saved_program_loads_and_starts_on_a_slow_or_fast_deck(options) {
        let edges = record(&saver("A", 42), &options);
        for stretch in [0.8, 1.5] {
            let mut desk = start_loading("", &options);
            play(&mut desk, &edges, stretch);
            assert_eq!(desk.settle().rows(), ["0:42", "23:0/30"], "stretched by {stretch}");
        }
    }

    fn load_passes_over_programs_with_other_names(options) {
        let mut desk = start_loading("AB", &options);
        for (name, value) in [("A", 1), ("ABC", 2), ("AB", 3)] {
            play(&mut desk, &record(&saver(name, value), &options), 1.0);
        }
        assert_eq!(desk.settle().rows(), ["0:3", "23:0/30"]);
    }

    fn the_decks_signal_loads(options) {
        let program = decode(&record(&saver("A", 7), &options));
        let mut desk = start_loading("A", &options);
        desk.machine_mut().insert_tape(Arc::new(Tape::from(program)), 0);
        assert_eq!(desk.settle().rows(), ["0:7", "23:0/30"]);
    }

    fn a_loader_reads_a_byte_with_one_word_of_stack(options) {
        // Wait for a pulse, CALL $034C, and stay.
        const LOADER: [u8; 10] = [0xDB, 0xFE, 0x17, 0x30, 0xFB, 0xCD, 0x4C, 0x03, 0x18, 0xFE];
        let edges = record(&saver("KA", 1), &options);
        let Caller(mut desk) = Caller::new(&options);
        let below = desk.machine().cpu().sp - 6;
        desk.0.poke(CODE, &LOADER);
        desk.0.poke(below, &[0x55; 2]);
        let registers = &mut desk.machine_mut().cpu_mut().main;
        registers.set_pair(Pair::DE, 0x43F4);
        registers.set_pair(Pair::HL, 0x4000);
        play(&mut desk, &edges[..200], 1.0);
        let found = [Pair::BC, Pair::DE, Pair::HL].map(|pair| desk.machine().cpu().main.pair(pair));
        assert_eq!((found, desk.word(below)), ([0x30, 0x43F4, 0x4000], 0x5555));
    }

    fn silence_in_a_loaders_byte_acts_as_new_or_as_load(options) {
        let mut caller = Caller::new(&options);
        let desk = caller.begin(0x034C, &[(Pair::DE, 0x4000)]).settle();
        assert_eq!(desk.word(sysvars::D_FILE), sysvars::PROGRAM);
        let mut caller = Caller::new(&options);
        let desk = caller.begin(0x034C, &[(Pair::DE, 0xFFFF)]);
        desk.hold(&[], 20).hold(&["SPACE"], 2);
        assert_eq!(desk.0.report().unwrap().to_string(), "D/30");
    }

    fn a_tape_with_its_own_loader_runs(options) {
        let source = Source::from_bytes(include_bytes!("own-loader.tzx"), "own.tzx", &options);
        let mut desk = Desk(Emulator::launch(Some(source.unwrap().into()), &options).unwrap());
        assert_eq!(desk.settle().rows(), ["0:K", "23:0/20"]);
    }

    fn a_seed_spares_a_program_that_lies_in_the_system_variables(options) {
        let options = options.seed(0x1234);
        let source = Source::from_bytes(include_bytes!("../tapes/data/tiny.p"), "tiny.p", &options);
        let mut desk = Desk(Emulator::launch(Some(source.unwrap().into()), &options).unwrap());
        assert_eq!(desk.hold(&[], 50).word(sysvars::SEED), 0);
    }

    fn usr_836_and_837_load_a_program_without_starting_it(options) {
        let program = decode(&record(&saver("A", 7), &options));
        for address in [0x0344, 0x0345] {
            let mut desk = Desk::new(&options);
            desk.machine_mut().insert_tape(Arc::new(Tape::from(program.clone())), 0);
            assert_eq!(desk.keys(&format!("FAST\nRAND USR {address}\n")).rows(), ["23:C/0"]);
            assert_eq!(desk.keys("GOTO 30\n").rows(), ["0:7", "23:0/30"]);
        }
    }

    fn a_signal_that_breaks_off_acts_as_new(options) {
        let edges = record(&saver("A", 1), &options);
        let mut desk = start_loading("", &options);
        play(&mut desk, &edges[..edges.len() / 4 * 2], 1.0);
        assert_eq!(desk.settle().rows(), ["23:k"]);
        assert_eq!(desk.word(sysvars::D_FILE), sysvars::PROGRAM);
    }

    fn break_stops_load_and_save(options) {
        let mut loading = start_loading("", &options);
        loading.hold(&[], 20).hold(&["SPACE"], 2);
        assert_eq!(loading.0.report().unwrap().to_string(), "D/0");
        for frames in [INTO_THE_SILENCE, 330] {
            let mut saving = Desk::starting(&saver("A", 1), &options);
            saving.machine_mut().set_real_tape(true);
            saving.hold(&[], frames).hold(&["SPACE"], 2);
            assert_eq!(saving.settle().bottom_row(), "D/20");
        }
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn each_firmware_loads_the_signal_that_the_other_saves_needs_data() {
    for (writer, reader) in [(ours(), original()), (original(), ours())] {
        let mut desk = start_loading("SWAP", &reader);
        play(&mut desk, &record(&saver("SWAP", 99), &writer), 1.0);
        assert_eq!(desk.settle().rows(), ["0:99", "23:0/30"]);
    }
}

/// The registers, the system variables and the program, as the display starts after a load.
/// R and the two A registers depend on the very moment that the tape starts.
fn after_loading(options: &Options, real_tape: bool) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut options = options.clone();
    options.real_tape = real_tape;
    let source = Source::from_bytes(b"#!dfile-collapsed\n10 REM", "test.bas", &options).unwrap();
    let mut desk = Desk(Emulator::launch(Some(source.into()), &options).unwrap());
    desk.run_to(0x0220);
    let cpu = desk.machine().cpu();
    let pairs = [Pair::BC, Pair::DE, Pair::HL];
    let memory = &desk.0.memory()[sysvars::ERR_NR.into()..desk.word(sysvars::E_LINE).into()];
    (
        [cpu.main, cpu.alternate].map(|set| pairs.map(|pair| set.pair(pair))),
        [cpu.ix, cpu.iy, cpu.sp, desk.word(cpu.sp)],
        (cpu.i, cpu.interrupt_mode, cpu.iff1),
        memory.to_vec(),
    )
}
