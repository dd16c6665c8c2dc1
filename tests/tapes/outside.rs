//! The same with Sinclair's ROM, and with real tapes.

use std::path::Path;

use zeddy_machine::{Activity, Config, Event, Firmware, Machine};
use zeddy_session::{Emulator, Options};
use zeddy_session::{Source, StartChoice};
use zeddy_tape::Format;
use zeddy_test_support::data;

use crate::folder::{Folder, Tapes};
use crate::{loading, saving};

fn original_rom() -> Vec<u8> {
    std::fs::read(data::original_rom()).unwrap()
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_loads_and_saves_needs_data() {
    let checks = [
        loading::every_format_loads,
        loading::a_wav_loads_by_ear,
        loading::load_finds_names_anywhere_on_the_tape,
        loading::an_own_loader_gets_the_signal,
        saving::a_saved_program_resumes,
    ];
    for check in checks {
        let folder = Folder::new();
        folder.write("zx81.rom", original_rom());
        check(&folder, "--rom zx81.rom");
    }
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn a_patched_original_rom_loads_and_saves_by_signal_needs_data() {
    let folder = Folder::new();
    folder.unknown_rom(&original_rom());
    loading::an_unknown_rom_loads_by_ear(&folder);
    saving::a_saved_program_resumes(&folder, "--rom other.rom");
}

/// `--real-tape` decodes a .wav and plays it afresh. Here the samples themselves go to the ROM.
#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_hears_the_samples_of_our_wav_needs_data() {
    let folder = Folder::new();
    folder.zeddy("convert fifteen a.wav").ends_with(0);
    let mut wav = hound::WavReader::open(folder.path("a.wav")).unwrap();
    let rate = u64::from(wav.spec().sample_rate);
    let levels: Vec<bool> = wav
        .samples::<i8>()
        .map(|sample| sample.unwrap() > 0)
        .collect();
    let changes = (1..levels.len()).filter(|&index| levels[index] != levels[index - 1]);
    let edges: Vec<u64> = changes
        .map(|index| index as u64 * zeddy_tape::T_STATES_PER_SECOND / rate)
        .collect();
    let mut tape = zeddy_tape::Tape::default();
    tape.push_edges(0, &edges);

    // Unknown to the deck, the ROM gets no help from it.
    folder.unknown_rom(&original_rom());
    let firmware = Firmware::from_image(&folder.read("other.rom")).unwrap();
    let mut machine = Machine::new(Config {
        firmware,
        ..Config::default()
    });
    let run_to = |machine: &mut Machine, is_goal: fn(&Event) -> bool| {
        let deadline = machine.clock() + 120 * zeddy_tape::T_STATES_PER_SECOND;
        while !is_goal(&machine.run_until(deadline).expect("timed out")) {}
    };
    run_to(&mut machine, |event| matches!(event, Event::Waiting(_)));
    machine.type_load();
    run_to(&mut machine, |event| matches!(event, Event::TapeWanted(_)));
    assert_eq!(machine.activity(), Activity::Loading);
    machine.load(tape.into(), Default::default());
    run_to(&mut machine, |event| *event == Event::Ready);

    let expected = zeddy_basic::image::to_memory(zeddy_programs::find("fifteen").unwrap().tape);
    assert_eq!(
        zeddy_basic::program::area(machine.memory()),
        zeddy_basic::program::area(&expected)
    );
}

#[test]
#[ignore = "needs a folder of tapes in ZEDDY_REAL_PROGRAMS"]
fn every_program_of_every_real_tape_loads_needs_data() {
    fn load_all(path: &Path, options: &Options) -> usize {
        if path.is_dir() {
            return path
                .read_dir()
                .unwrap()
                .map(|entry| load_all(&entry.unwrap().path(), options))
                .sum();
        }
        let name = path.to_string_lossy();
        let is_tape = Format::of_file_name(&name)
            .is_some_and(|it| it.has_own_extension() && it != Format::Zip);
        if !is_tape || name.contains("Spectrum") || path.metadata().unwrap().len() == 0 {
            return 0;
        }
        let source = Source::open(path, options).unwrap();
        for (index, program) in source.tape.programs().iter().enumerate() {
            let chosen = Source {
                index,
                ..source.clone()
            };
            let mut emulator = Emulator::launch(Some(chosen.into()), options).unwrap();
            emulator
                .finish_launch()
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            let expected = zeddy_basic::image::to_memory(program.image());
            let loaded = zeddy_basic::program::area(emulator.memory());
            assert!(
                loaded == zeddy_basic::program::area(&expected),
                "{name}, program {}",
                index + 1
            );
        }
        source.tape.programs().len()
    }
    let folder = data::real_programs();
    let mut options = Options::default();
    options.start = StartChoice::UnlessTape;
    for rom in [None, Some(data::original_rom())] {
        options.rom = rom;
        assert!(load_all(folder.as_ref(), &options) > 0, "no tapes found");
    }
}
